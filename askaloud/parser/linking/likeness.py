"""How surely a word of a question stands for a word in a name, from 0 to 1."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from askaloud.grammars.language import load_language
from askaloud.grammars.lexicon import load_lexicon

Scores: TypeAlias = NDArray[np.float32]
Usage: TypeAlias = Mapping[str, Mapping[str, float]]  # a word -> name words that it stood for in examples

# These only put the kinds of evidence in order. The forests learn what each level is worth.
SAME_WORD, SHORTENED, LISTED, SLIP = 1.0, 0.86, 0.76, 0.84
_RELATED = {"same": 0.58, "derived": 0.68, "pertains": 0.5, "kin": 0.32}
_IN_THESAURUS, _A_SIBLING = 0.62, 0.15  # "pupil" is close to "teacher", and never means it
_PART_OF_PHRASE, _SKELETON, _INITIAL, _SAME_STEM, _INSIDE = 0.55, 0.72, 0.5, 0.66, 0.55
# Even unrelated words' vectors have a cosine of about the first, so only what lies above it counts.
_UNRELATED_COSINE, _COSINE_SCALE, _BOTH_AGREE = 0.22, 1.15, 0.3
_DEGREES = ("comparative", "superlative")
# A bonus for words of one sort, and a factor for spellings that agree by chance: "mountaineer", "mountain".
_PERSON, _SAME_SORT, _UNLIKE = "person", 0.08, 0.6
BEST_GUESS = 0.8  # nothing that is only related scores as a spelling does
_ABBREVIATION_RANK = 3000  # a short word rarer than this is likelier an abbreviation than itself
_WORDS_KEPT = 4096  # in the cache; a bound, so that a server does not grow for ever


class Likeness:
    """Compares words with all the `words` of one catalog."""

    def __init__(self, words: Sequence[str], language: str, usage: Usage) -> None:
        self._words, self._usage = words, usage
        self._lexicon = lexicon = load_lexicon(language)
        self._function_words = load_language(language).function_words
        self._places: dict[str, list[int]] = {}
        self._by_initial: dict[str, list[tuple[int, str, bool]]] = {}
        for at, word in enumerate(words):
            for base in {word, *lexicon.form(word).bases}:
                self._places.setdefault(base, []).append(at)
            if word not in self._function_words or len(word) == 1:
                self._by_initial.setdefault(word[0], []).append((at, word, self._is_abbreviation(word)))
        self._sorts = np.array([lexicon.form(word).sort for word in words])
        self._participles = [at for at, word in enumerate(words) if lexicon.form(word).inflection == "past"]
        self._listed, self._thesaurus = (
            self._meant_by(load_language(language).lists(table)) for table in ("synonyms", "thesaurus")
        )
        self._siblings: dict[str, list[str]] = {}
        for group in load_language(language).lists("siblings").values():
            if own := [word for word in group if word in self._places]:
                for word in group:
                    self._siblings.setdefault(word, []).extend(own)
        shortenings = load_language(language).lists("shortenings")
        self._long_forms = {short: full.split() for full, found in shortenings.items() for short in found}
        content = [[len(word) > 2 and word not in self._function_words] for word in words]
        self._vectors = np.array([lexicon.vector(word) for word in words]) * np.array(content, np.float32)
        self.of = lru_cache(_WORDS_KEPT)(self._of)

    def of_pair(self, first: str, second: str) -> Scores | None:
        """For two words that are listed as one phrase, such as "family name" or "bring in"."""
        phrase = f"{first}_{(self._lexicon.form(second).bases or (second,))[0]}"
        verbs = (first, *self._lexicon.form(first).bases)
        listed = [word for verb in verbs for word in self._listed.get(f"{verb} {second}", ())]
        if phrase not in self._lexicon.ranks and first + second not in self._places and not listed:
            return None
        scores = self._related(phrase)
        self._raise(scores, listed, SHORTENED)  # two words together seldom mean anything else
        self._raise(scores, [first + second], SAME_WORD)
        return scores

    def of_initials(self, initials: str) -> list[int]:
        """The places of the acronyms that these letters spell."""
        return self._places.get(initials, []) if self._is_abbreviation(initials) else []

    def _of(self, word: str) -> Scores:
        bases = (word, *self._lexicon.form(word).bases)
        scores = np.zeros(len(self._words), np.float32)
        if word not in self._function_words:
            near = (
                np.maximum(self._vectors @ self._lexicon.vector(word) - _UNRELATED_COSINE, 0) * _COSINE_SCALE
            )
            related = self._related(word)
            for other, strength in self._usage.get(bases[:2][-1], {}).items():
                self._raise(related, [other], strength)
            for other in (other for base in bases for other in self._siblings.get(base, ())):
                for evidence in (near, related):
                    evidence[self._places[other]] = np.minimum(evidence[self._places[other]], _A_SIBLING)
            self._raise(
                related, (other for base in bases for other in self._thesaurus.get(base, ())), _IN_THESAURUS
            )
            scores = np.maximum(near, related) + _BOTH_AGREE * np.minimum(near, related)
            if sort := self._lexicon.form(word).sort:
                scores += _SAME_SORT * (self._sorts == sort) * (scores > 0)
            scores = np.minimum(scores, np.float32(BEST_GUESS))
            for at, other, short in self._by_initial.get(word[0], ()):
                spelled = _by_spelling(word, other, short, known=len(bases) > 1)
                # "Lon" stands for a noun, and never for "longest".
                spelled *= _UNLIKE if short and self._lexicon.form(word).inflection in _DEGREES else 1
                # A mountaineer is no mountain.
                is_unlike = sort == _PERSON and self._sorts[at] != _PERSON and not short
                scores[at] = max(scores[at], spelled * (_UNLIKE if is_unlike else 1))
        self._raise(scores, (other for base in bases for other in self._listed.get(base, ())), LISTED)
        self._raise(scores, self._long_forms.get(word, ()), SHORTENED)
        self._raise(scores, bases, SAME_WORD)
        if self._lexicon.form(word).inflection != "past":  # "orders" are not the date "ordered on"
            scores[self._participles] = np.minimum(scores[self._participles], BEST_GUESS)
        return scores

    def _meant_by(self, table: Mapping[str, Sequence[str]]) -> dict[str, list[str]]:
        """The table turned round, for this catalog's words alone."""
        meant: dict[str, list[str]] = {}
        for word in (word for word in table if word in self._places):
            for other in table[word]:
                meant.setdefault(other, []).append(word)
        return meant

    def _related(self, word: str) -> Scores:
        scores = np.zeros(len(self._words), np.float32)
        for other, relation in self._lexicon.related(word).items():
            if other in self._places:
                self._raise(scores, [other], _RELATED[relation])
            elif "_" in other and relation == "same" and self._places.keys() >= set(other.split("_")):
                self._raise(scores, other.split("_"), _PART_OF_PHRASE)
        return scores

    def _raise(self, scores: Scores, words: Iterable[str], least: float) -> None:
        for word in words:
            for at in self._places.get(word, ()):
                scores[at] = max(scores[at], least)

    def _is_abbreviation(self, word: str) -> bool:
        bases = self._lexicon.form(word).bases
        rare = not bases or (len(word) <= 4 and self._lexicon.ranks[bases[0]] > _ABBREVIATION_RANK)
        return word.isalpha() and (rare or len(word) <= 2)


def _by_spelling(word: str, other: str, short: bool, known: bool) -> float:
    """For words with one first letter. `short` tells that the other may be an abbreviation."""
    if len(other) == 1:
        return _INITIAL
    if word.startswith(other):
        return SHORTENED if short else _INSIDE * (len(other) > 2)
    if (short or not known) and min(len(word), len(other)) > 4 and one_slip_apart(word, other):
        return SLIP
    if short and len(other) < len(word) and _is_skeleton(other.removesuffix("s") or other, word):
        return _SKELETON if len(other) > 2 else _INITIAL
    if not known and len(word) > 2 and (other.startswith(word) or _is_skeleton(word, other)):
        return _SKELETON
    return _SAME_STEM * (len(word) > 5 and word[:6] == other[:6])


def _is_skeleton(short: str, word: str) -> bool:
    letters = iter(word)
    return all(letter in letters for letter in short)


def one_slip_apart(word: str, other: str) -> bool:
    at = next(
        (n for n, (a, b) in enumerate(zip(word, other, strict=False)) if a != b), min(len(word), len(other))
    )
    rest, other_rest = word[at:], other[at:]
    swapped = rest[1::-1] + rest[2:]
    return other_rest in (rest[1:], swapped) or other_rest[1:] in (rest, rest[1:])
