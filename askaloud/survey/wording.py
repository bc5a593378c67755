"""What a language's file in `languages/` knows about the names that people give to tables and columns."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from askaloud.core.domain import Duration
from askaloud.core.frame import bare, table_of
from askaloud.grammars.lexicon import has_lexicon, load_lexicon
from askaloud.parser.linking.identifiers import IdentifierReader
from askaloud.support.errors import DomainError

FOLDER = Path(__file__).parent / "languages"
_SHORTEST_CUT = 4  # letters; almost any three are a word in some dictionary


@dataclass(frozen=True, slots=True)
class Wording:
    """Patterns are regular expressions, tried on a name's words in lower case with spaces between them."""

    language: str
    short_words: list[str]  # the only ones into which a glued name may be cut
    usual_words: list[str]  # they win where two cuts are possible
    suffixes: list[str]  # words that only end another: bill-able
    whole_words: list[str]  # never cut
    patterns: Mapping[str, str]
    singulars: list[list[str]]  # pattern and replacement; the first that fits is used
    plurals: list[list[str]]
    abbreviations: Mapping[str, str]
    synonyms: Mapping[str, list[str]]
    durations: Mapping[Duration, str]  # the pattern for each unit
    usual_dates: list[str]  # patterns, likeliest first
    phrases: Mapping[str, str]
    participles: list[list[str]]
    roles: Mapping[str, list[str]]  # what to call a role whose own name is no noun
    implied_durations: list[dict[str, Any]]

    def words(self, name: str) -> str:
        """ "shop.OrderQty" is "order quantity", and so is "orderqty", as PostgreSQL folds it."""
        spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", " ", bare(name))
        pieces = re.findall(r"[^\W_]+", spaced.lower())
        words = (word for piece in pieces for word in self._unglued(piece))
        return " ".join(self.abbreviations.get(word, word) for word in words)

    def _unglued(self, piece: str) -> Sequence[str]:
        """It is cut only into whole words, since the cut is shown in answers."""
        if (
            piece in (*self.abbreviations, *self.whole_words)
            or not piece.isalpha()
            or not has_lexicon(self.language)
        ):
            return (piece,)
        words, lexicon = _reader(self.language).words(piece), load_lexicon(self.language)

        def is_whole(word: str) -> bool:
            is_listed = word in self.abbreviations or word in self.short_words
            return is_listed or (len(word) >= _SHORTEST_CUT and bool(lexicon.form(word).bases))

        return words if all(map(is_whole, words)) and words[-1] not in self.suffixes else (piece,)

    def looks_like(self, kind: str, words: str) -> bool:
        return re.search(rf"\b(?:{self.patterns[kind]})\b", words) is not None

    def without(self, kind: str, words: str) -> str:
        return " ".join(re.sub(rf"\b(?:{self.patterns[kind]})\b", "", words).split()) or words

    def participle(self, date: str) -> str:
        """What happened on the date with this name, if the name tells."""
        found = ((re.fullmatch(pattern, date), verb) for pattern, verb in self.participles)
        return next((match.expand(verb) for match, verb in found if match), "")

    def event(self, date: str) -> str:
        """What a date is the date of: "shipped" for shipped_at, and "birth" for date_of_birth."""
        return self.without("date_word", self.without("noise", self.words(date)))

    def duration(self, words: str) -> Duration | None:
        """The unit, if a column of numbers with this name holds lengths of time."""
        return next(
            (unit for unit, name in self.durations.items() if re.search(rf"\b(?:{name})\b", words)), None
        )

    def implied_duration(self, column: str, greatest: float) -> Duration | None:
        """The unit in which such a thing's length is kept by custom, if the numbers are of that size."""
        name = f"{self.singular(self.words(table_of(column)))} {self.words(column)}"
        fitting = (rule for rule in self.implied_durations if re.search(rf"\b(?:{rule['name']})$", name))
        return next((rule["unit"] for rule in fitting if rule["from"] <= greatest <= rule["to"]), None)

    def singular(self, words: str) -> str:
        return _inflected(words, self.singulars)

    def plural(self, words: str) -> str:
        return _inflected(words, self.plurals)


def _inflected(words: str, rules: list[list[str]]) -> str:
    return next(
        (re.sub(pattern, ending, words, count=1) for pattern, ending in rules if re.search(pattern, words)),
        words,
    )


@cache
def _reader(language: str) -> IdentifierReader:
    return IdentifierReader(language, load_wording(language).usual_words)


@cache
def load_wording(language: str) -> Wording:
    path = FOLDER / f"{language}.toml"
    if not path.is_file():
        raise DomainError(f"The survey can't read names in the language '{language}'.")
    return Wording(language, **tomllib.loads(path.read_text(encoding="utf-8")))
