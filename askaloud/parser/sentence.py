"""What the parser hands on: words, some of them joined into spans with typed values."""

import datetime as dt
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from typing import TypeAlias


@dataclass(frozen=True, slots=True)
class Clock:
    minutes: int  # since midnight
    sure: bool = True  # False when neither a.m. nor p.m. was given: it may be twelve hours later


@dataclass(frozen=True, slots=True)
class ClockRange:
    start: Clock
    end: Clock


@dataclass(frozen=True, slots=True)
class DateRange:
    first: dt.date
    last: dt.date  # inclusive


Value: TypeAlias = str | int | float | dt.date | dt.timedelta | Clock | ClockRange | DateRange


@dataclass(frozen=True, slots=True)
class Meaning:
    """One thing that a span may mean.

    The built-in labels and their values: number (int or float), ordinal (int), price (int or float), time
    (Clock), interval (ClockRange), duration (timedelta), date (date; also weekdays and "tomorrow"), dates
    (DateRange), code (str; spelled letters that name nothing) and impossible (str: the reason). Any other
    label is one of the domain's entity classes, with the value that the database stores.
    """

    label: str
    value: Value


@dataclass(frozen=True, slots=True)
class Token:
    text: str  # lower case; a span may hold several words
    written: str  # as it stood in the question
    meanings: tuple[Meaning, ...] = ()  # every candidate, for the trees to choose from; none for a plain word
    kinds: tuple[str, ...] = ()  # the language's word sets that hold this word
    capitalised: bool = False  # its capital can't be put down to a sentence's start or to shouting
    after_pause: bool = False  # punctuation stood before it
    lead: str = field(default=" ", compare=False, kw_only=True)  # all between it and the last token
    quote: str = field(default="", compare=False, kw_only=True)  # the quoted text that it is part of
    today: dt.date | None = field(default=None, compare=False, kw_only=True)  # an age is counted back from it

    def whole_number(self, label: str) -> int:
        """Its value as a "number" or an "ordinal", or 0 if it is none."""
        return next((m.value for m in self.meanings if m.label == label and isinstance(m.value, int)), 0)


Sentence: TypeAlias = tuple[Token, ...]


def as_written(words: Sentence) -> str:
    """ "Aren't" is two tokens, and is written once. So is a word whose second half begins a span."""
    shared = {
        at for at, (a, b) in enumerate(pairwise(words)) if not b.lead and b.written.startswith(a.written)
    }
    kept = (token.written for at, token in enumerate(words) if at not in shared)
    return " ".join(written for written, _ in groupby(kept))


@dataclass(frozen=True, slots=True)
class Name:
    """One way to say a member of an entity class."""

    phrase: str  # as stored or listed: "ST. LOUIS"
    label: str
    value: str | int | float
    code: bool = False  # said letter by letter
