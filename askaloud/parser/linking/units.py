"""The unit that a word names, and the one that a column is kept in."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from askaloud.core.domain import Column
from askaloud.grammars.language import load_language

_LONGEST_AMBIGUOUS = 3  # letters: "min" is a unit at the end of a name, but not in "min price"


@dataclass(frozen=True, slots=True)
class Unit:
    measures: str
    size: float

    def per(self, other: "Unit | None") -> float | None:
        """How many of the other make one of this, if both measure the same."""
        return float(f"{self.size / other.size:.12g}") if other and other.measures == self.measures else None


SECOND, MONTH, YEAR, _FRACTION = Unit("time", 1), Unit("months", 1), Unit("months", 12), Unit("share", 1)


@cache
def units_of(language: str) -> Mapping[str, Unit]:
    rows = load_language(language).lists("units").items()
    return {name: Unit(key.split()[0], float(key.split()[1])) for key, names in rows for name in names}


def unit_of_column(words: Sequence[str], spec: Column, language: str) -> Unit | None:
    units = units_of(language)
    if spec.stored in units:
        return units[spec.stored]
    named = [
        units[word]
        for word in words
        if word in units and (len(word) > _LONGEST_AMBIGUOUS or word == words[-1])
    ]
    is_a_rate = not set(load_language(language).lists("cues")["each"]).isdisjoint(words)  # "cost per day"
    if len(named) == 1 and not is_a_rate:
        return named[0]
    is_a_fraction = bool(spec.range) and 0 <= spec.range[0] < spec.range[-1] < 1
    return _FRACTION if is_a_fraction else None
