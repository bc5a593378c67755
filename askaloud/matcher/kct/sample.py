"""What a tree classifies: a sequence of tokens, perhaps with one of them marked."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TypeAlias

# Ordinal questions are asked as facts that start with this, such as "FOCUS is CITY no. 2".
ORDINAL = "FOCUS is "


@dataclass(frozen=True)
class Sample:
    tokens: tuple[tuple[str, ...], ...]  # a question about a symbol holds of each token that carries it
    focus: int | None = None  # the token that a substring tree classifies
    facts: frozenset[str] = frozenset()  # symbols with no position

    def __post_init__(self) -> None:
        if self.focus is not None and not 0 <= self.focus < len(self.tokens):
            raise ValueError(f"The focus {self.focus} is outside the {len(self.tokens)} tokens.")

    @cached_property
    def positions(self) -> dict[str, int]:
        """Each symbol's positions, one bit each. Facts stand one place past the last token."""
        positions, bit = _token_positions(self.tokens).copy(), 1 << len(self.tokens)
        for symbol in (*self.facts, *self._ordinals()):
            positions[symbol] = positions.get(symbol, 0) | bit
        return positions

    def places(self) -> tuple[tuple[str, ...], ...]:
        """The symbols at each position: the tokens, then the facts."""
        return (*self.tokens, (*self.facts, *self._ordinals()))

    def bounds(self) -> dict[str, tuple[int, int]]:
        """Where each root region starts and ends."""
        end = len(self.tokens)
        bounds = {"sentence": (0, end), "facts": (end, end + 1)}
        if (focus := self.focus) is not None:
            bounds |= {"left": (0, focus), "focus": (focus, focus + 1), "right": (focus + 1, end)}
        return bounds

    def _ordinals(self) -> Iterator[str]:
        if self.focus is None:
            return
        positions = _token_positions(self.tokens)
        for symbol in self.tokens[self.focus]:
            if (places := positions[symbol]) & (places - 1):  # a lone one is better asked about on the focus
                after = (places >> self.focus + 1).bit_count()
                yield from _ordinal_facts(symbol, places.bit_count() - after, after + 1)


@lru_cache(4096)
def _ordinal_facts(symbol: str, place: int, from_the_end: int) -> tuple[str, str]:
    return f"{ORDINAL}{symbol} no. {place}", f"{ORDINAL}{symbol} no. {from_the_end} from the end"


@lru_cache(32)  # the many samples about one sentence come together
def _token_positions(tokens: tuple[tuple[str, ...], ...]) -> dict[str, int]:
    positions: dict[str, int] = {}
    for at, symbols in enumerate(tokens):
        for symbol in symbols:
            positions[symbol] = positions.get(symbol, 0) | 1 << at
    return positions


SampleLike: TypeAlias = Sample | Sequence[str]


def as_sample(sample: SampleLike) -> Sample:
    if isinstance(sample, Sample):
        return sample
    if isinstance(sample, str):
        raise TypeError("A sample is a sequence of words, not one string: split it first.")
    return Sample(tuple((word,) for word in sample))
