"""The few building blocks that every grammar is written in.

A grammar reads normalised words, each followed by one space, and writes a path: the name of a rule, then
fields, as in "date month=3 day=5". It only spells values out. Calendars and clocks are the parser's job.
"""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

import pynini
from pynini.lib import byte, pynutil

Fst: TypeAlias = pynini.Fst

DIGIT = byte.DIGIT
END = pynutil.delete(" ")  # of a word
write = pynutil.insert
skip = pynutil.delete


def either(*choices: Fst | str) -> Fst:
    return pynini.union(*choices).optimize()


def maybe(part: Fst) -> Fst:
    return pynini.closure(part, 0, 1)


def digits(least: int, most: int | None = None) -> Fst:
    """Copies a run of digits."""
    return pynini.closure(DIGIT, least, most or least)


def say(*phrases: str) -> Fst:
    """Reads any one of the phrases, and writes nothing."""
    return either(*(skip(f"{phrase} ") for phrase in phrases))


def lookup(rows: Iterable[Sequence[str]]) -> Fst:
    """Reads a phrase and writes its value. Each row is a value, then its phrases with commas between."""
    pairs = [(f"{phrase.strip()} ", value) for value, phrases in rows for phrase in phrases.split(",")]
    return pynini.string_map(pairs).optimize()


def field(name: str, value: Fst | str) -> Fst:
    """Writes a field: with a fixed value, or with what the grammar `value` writes."""
    return write(f" {name}={value}") if isinstance(value, str) else write(f" {name}=") + value


def rule(name: str, *forms: Fst) -> Fst:
    return write(name) + either(*forms)


def padded(number: Fst, width: int) -> Fst:
    """Fills what `number` writes with zeros on the left."""
    return (number @ either(*(write("0" * (width - n)) + digits(n) for n in range(1, width + 1)))).optimize()


def within(number: Fst, low: int, high: int) -> Fst:
    """Keeps the paths of `number` from `low` to `high`, with or without a zero before a single digit."""
    values = [spelling for n in range(low, high + 1) for spelling in {str(n), f"{n:02}"}]
    return (number @ pynini.string_map(values)).optimize()
