"""A language's word relations: base forms, parts of speech, synonyms and vectors.

`tools/make_lexicon.py` builds the English file. Its words are in order of frequency.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from askaloud.grammars.cache import WORDS_KEPT
from askaloud.grammars.language import load_language
from askaloud.support.errors import DomainError

RELATIONS = ("same", "derived", "pertains", "kin")


@dataclass(frozen=True, slots=True)
class Form:
    """What can be told of a word without its sentence."""

    bases: tuple[str, ...]  # those that the lexicon lists, the likeliest first; none for an unknown word
    part: str = ""  # of speech: n, v, a or r
    inflection: str = ""  # a name from inflections.tsv, such as "plural" or "superlative"
    sort: str = ""  # of a noun: person, place, time and so on


class Lexicon:
    def __init__(self, code: str) -> None:
        if not has_lexicon(code):
            raise DomainError(f"Without templates, a domain can't be in the language '{code}' yet.")
        with np.load(_path(code)) as stored:
            self._entries: list[str] = stored["entries"].tobytes().decode().split("\n")
            irregular = stored["irregular"].tobytes().decode().split("\n")
            self._vectors = stored["vectors"]
        self.ranks = {entry[: entry.index("\t")]: rank for rank, entry in enumerate(self._entries)}
        self._irregular = {form: (base, part) for form, base, part in map(str.split, irregular[::-1])}
        self._inflections = load_language(code).rows("inflections")
        self.form = lru_cache(WORDS_KEPT)(self._form)
        self.related = lru_cache(WORDS_KEPT)(self._related)

    def vector(self, word: str) -> NDArray[np.float32]:
        """Of length 1, or all zero for an unknown word."""
        bases = self.form(word).bases
        if not bases or self.ranks[bases[0]] >= len(self._vectors):
            return np.zeros(self._vectors.shape[1], np.float32)
        vector: NDArray[np.float32] = self._vectors[self.ranks[bases[0]]].astype(np.float32)
        return vector / np.linalg.norm(vector)

    def nearest(self, directions: NDArray[np.float32], least_cosine: float) -> list[str]:
        """The words that are near any of these vectors of length 1, the nearest first."""
        vectors, words = self._vectors.astype(np.float32), list(self.ranks)
        cosines = (vectors @ directions.T).max(axis=1) / np.linalg.norm(vectors, axis=1)
        return [
            words[rank] for rank in np.argsort(-cosines, kind="stable")[: (cosines >= least_cosine).sum()]
        ]

    def past_forms(self, base: str) -> list[str]:
        """Of a verb; none for another word."""
        if base not in self.ranks or "v" not in self._cells(base)[1]:
            return []
        irregular = [form for form, listed in self._irregular.items() if listed == (base, "v")]
        regular = [
            base.removesuffix(replaced) + ending
            for ending, replacement, _, name in self._inflections
            if name == "past"
            and base.endswith(replaced := replacement.strip("-"))
            and not (replaced == "y" and base[-2] in "aeiou")  # "played", but "supplied"
        ]
        return [form for form in irregular if self.form(form).inflection == "past"] or regular[:1]

    def _cells(self, word: str) -> list[str]:
        return self._entries[self.ranks[word]].split("\t")

    def _form(self, word: str) -> Form:
        found = [Form((base,), part, name, self._cells(base)[2]) for base, part, name in self._stems(word)]
        if word in self.ranks:
            _, parts, sort, *_ = self._cells(word)
            # "Years" and "highest" have their own entries, yet are inflections. "Owner" is none.
            inflected = (
                found
                and (found[0].inflection != "comparative" or parts[0] != "n")
                and found[0].part in (self._cells(found[0].bases[0])[1][0], "n")
            )
            found.insert(len(found) if inflected else 0, Form((word,), parts[0], "", sort))
            if found[0].bases == (word,):
                found = [form for form in found if form.inflection not in ("comparative", "superlative")]
        if not found:
            return Form(())
        bases = tuple(dict.fromkeys(form.bases[0] for form in found))
        return Form(bases, found[0].part, found[0].inflection, found[0].sort)

    def _stems(self, word: str) -> Iterator[tuple[str, str, str]]:
        listed = self._irregular.get(word)
        if listed:
            rules = [(ending, name) for ending, _, part, name in self._inflections if part == listed[1]]
            names = [name for ending, name in rules if word.endswith(ending)] or [n for _, n in rules[-1:]]
            if names:
                yield *listed, names[0]
        for ending, replacement, part, name in self._inflections:
            stem = word.removesuffix(ending) + replacement.strip("-")
            if (
                word.endswith(ending)
                and len(stem) > 1
                and stem in self.ranks
                and part in self._cells(stem)[1]
            ):
                yield stem, part, name

    def _related(self, word: str) -> Mapping[str, str]:
        """Each related word, with its closest relation. A phrase has "_" between its two words."""
        found: dict[str, str] = {}
        for base in self.form(word).bases:
            for relation, words in zip(RELATIONS, self._cells(base)[3:], strict=False):
                for other in words.split():
                    found.setdefault(other, relation)
        return found


def has_lexicon(code: str) -> bool:
    return _path(code).is_file()


def _path(code: str) -> Path:
    return Path(__file__).parent / code / "lexicon.npz"


@cache
def load_lexicon(code: str) -> Lexicon:
    return Lexicon(code)
