"""Samples indexed as arrays, so that a question is put to all of them at once."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from askaloud.matcher.kct.questions import LENGTH, TESTS, Region, TreeQuestion, part_bounds
from askaloud.matcher.kct.sample import Sample, SampleLike, as_sample

Array: TypeAlias = NDArray[Any]


class Placement(NamedTuple):
    """Where a region lies in the samples that have it."""

    rows: Array  # ascending
    start: Array
    end: Array

    def select(self, chosen: Array) -> Placement:
        return Placement(self.rows[chosen], self.start[chosen], self.end[chosen])


class Hits(NamedTuple):
    """Each symbol that occurs in a placement, once for each sample, in the samples' order."""

    owner: Array  # an index into the placement
    symbol: Array
    first: Array
    last: Array
    start: Array
    end: Array

    def passing(self, kind: str, number: int = 0) -> Array:
        passed: Array = TESTS[kind](self.first, self.last, self.start, self.end, number)
        return passed

    def select(self, chosen: Array) -> Hits:
        return Hits(*(column[chosen] for column in self))


class Corpus:
    """Samples indexed once, for any number of trees and forests. Equal samples share a row."""

    def __init__(self, samples: Iterable[SampleLike], sources: Sequence[int] = (), least: int = 1) -> None:
        """With each sample's source, a symbol is left out unless it comes from at `least` so many."""
        distinct: dict[Sample, int] = {}
        rows = [distinct.setdefault(as_sample(sample), len(distinct)) for sample in samples]
        if not rows:
            raise ValueError("There are no samples to learn from.")
        self.row_of_sample = np.array(rows)
        self.size = len(distinct)
        self.focused = any(sample.focus is not None for sample in distinct)
        if self.focused and any(sample.focus is None for sample in distinct):
            raise ValueError("Either every sample has a focus or none has.")
        self.samples = list(distinct)  # one for each row
        self._roots = _root_placements(self.samples)
        source = np.zeros(self.size, int)
        source[rows[: len(sources)]] = sources
        self._index([sample.places() for sample in distinct], source, least)
        self.shared: dict[str, Any] = {}  # what learners work out about the samples, whatever their labels

    def __len__(self) -> int:
        return len(self.row_of_sample)

    def _index(self, samples: list[tuple[tuple[str, ...], ...]], source: Array, least: int) -> None:
        places = list(chain.from_iterable(samples))
        self.symbols = sorted(set(chain.from_iterable(places)))
        self._ids = {symbol: number for number, symbol in enumerate(self.symbols)}
        lengths = np.array([len(sample) for sample in samples])
        widths = np.array([len(place) for place in places])
        symbol = np.fromiter(map(self._ids.__getitem__, chain.from_iterable(places)), np.int32)
        row = np.repeat(np.repeat(np.arange(self.size), lengths), widths)
        position = np.repeat(ranges(np.zeros_like(lengths), lengths).astype(np.int32), widths)
        if least > 1:
            seen = np.zeros((len(self.symbols), source.max() + 1), bool)
            seen[symbol, source[row]] = True
            kept = (seen.sum(axis=1) >= least)[symbol]
            symbol, row, position = symbol[kept], row[kept], position[kept]

        by_row = np.argsort(row * len(self.symbols) + symbol, kind="stable")
        self._symbol, self._position = symbol[by_row], position[by_row]
        self._row_start = np.searchsorted(row, np.arange(self.size + 1))
        by_symbol = np.argsort(symbol, kind="stable")
        self._posted_row, self._posted_position = row[by_symbol], position[by_symbol]
        self._symbol_start = np.searchsorted(symbol[by_symbol], np.arange(len(self.symbols) + 1))

    def root(self, region: Region) -> Placement:
        return self._roots[region]

    def hits(self, placement: Placement) -> Hits:
        begin = self._row_start[placement.rows]
        counts = self._row_start[placement.rows + 1] - begin
        entry = ranges(begin, counts)
        owner = np.repeat(np.arange(len(counts)), counts)
        position = self._position[entry]
        inside = np.flatnonzero((position >= placement.start[owner]) & (position < placement.end[owner]))
        return _hits(placement, owner[inside], self._symbol[entry[inside]], position[inside])

    def matches(self, question: TreeQuestion, placement: Placement) -> Hits:
        """The samples of the placement that answer YES, each with its outermost matching positions."""
        hits = self.occurrences(question.symbols, placement)
        return hits.select(hits.passing(question.kind, question.number))

    def occurrences(self, symbols: Sequence[str], placement: Placement) -> Hits:
        """Hits of the symbols, taken as one."""
        spans = [slice(*self._symbol_start[self._ids[symbol] :][:2]) for symbol in symbols]
        row = np.concatenate([self._posted_row[span] for span in spans])
        position = np.concatenate([self._posted_position[span] for span in spans])
        if len(spans) > 1:
            order = np.lexsort((position, row))
            row, position = row[order], position[order]
        owner, present = find_rows(placement.rows, row, self.size)
        position = position[present]
        inside = (position >= placement.start[owner]) & (position < placement.end[owner])
        return _hits(placement, owner[inside], np.zeros(np.count_nonzero(inside), np.int32), position[inside])

    def answer(self, question: TreeQuestion, placement: Placement) -> tuple[Array, dict[Region, Placement]]:
        """The rows that answer YES, and where the regions that this opens lie in them."""
        if question.kind == LENGTH:
            return placement.rows[placement.end - placement.start <= question.number], {}
        owner, _, *match = self.matches(question, placement)
        rows = placement.rows[owner]
        return rows, {
            region: Placement(rows, *part_bounds(question.kind, region.part, *match))
            for region in question.opened()
        }


class Labelling:
    """The labels of a corpus, as one entry for each sample."""

    def __init__(
        self,
        corpus: Corpus,
        labels: Sequence[str],
        weights: Sequence[float] | None,
        known: Sequence[str] = (),
    ) -> None:
        self.weight = np.ones(len(corpus)) if weights is None else np.asarray(weights, float)
        if not len(corpus) == len(labels) == len(self.weight):
            raise ValueError(f"{len(corpus)} samples need as many labels and weights.")
        if not (np.isfinite(self.weight).all() and (self.weight >= 0).all() and self.weight.any()):
            raise ValueError("Weights must be positive numbers, or zero for a sample that is left out.")
        self.labels = tuple(known or sorted(set(labels)))
        numbers = {label: number for number, label in enumerate(self.labels)}
        self.label = np.array([numbers[label] for label in labels])
        self.row = corpus.row_of_sample


class Choices:
    """The samples of a corpus as runs of rivals, with the right ones marked."""

    def __init__(
        self,
        corpus: Corpus,
        right: Sequence[Sequence[bool]],
        weights: Sequence[float] | None,
        start: Sequence[float] | Array | None,
    ) -> None:
        self.sizes = np.array([len(run) for run in right])
        self.right = np.fromiter(chain.from_iterable(right), bool)
        self.weight = np.ones(len(right)) if weights is None else np.asarray(weights, float)
        self.start = np.zeros(len(self.right)) if start is None else np.array(start, float)
        self.row = corpus.row_of_sample
        if not len(corpus) == len(self.right) == len(self.start) or len(self.weight) != len(right):
            raise ValueError(f"{len(corpus)} samples need as many marks, and each run needs a weight.")
        if not all(map(any, right)):
            raise ValueError("Every run needs a right sample.")


def as_corpus(samples: Corpus | Iterable[SampleLike]) -> Corpus:
    return samples if isinstance(samples, Corpus) else Corpus(samples)


def ranges(begin: Array, counts: Array) -> Array:
    """`counts[i]` consecutive numbers from each `begin[i]`, end to end."""
    ends = counts.cumsum()
    numbers: Array = (begin - ends + counts).repeat(counts)
    numbers += np.arange(len(numbers))
    return numbers


def find_rows(rows: Array, wanted: Array, size: int) -> tuple[Array, Array]:
    """The indices in ascending `rows` of the wanted rows that it has, and which of the wanted those are."""
    if len(rows) in (0, size):
        present = np.full(len(wanted), len(rows) > 0)
        return wanted[present], present
    index = rows.searchsorted(wanted)
    present = rows.take(index, mode="clip") == wanted
    return index[present], present


def _hits(placement: Placement, owner: Array, symbol: Array, position: Array) -> Hits:
    """Join the runs of equal owner and symbol, within which positions ascend."""
    edge = np.ones(len(owner) + 1, bool)
    edge[1:-1] = (owner[1:] != owner[:-1]) | (symbol[1:] != symbol[:-1])
    edges = edge.nonzero()[0]
    heads, tails = edges[:-1], edges[1:] - 1
    owner = owner[heads]
    start, end = placement.start[owner], placement.end[owner]
    return Hits(owner, symbol[heads], position[heads], position[tails], start, end)


def _root_placements(samples: list[Sample]) -> dict[Region, Placement]:
    bounds = [sample.bounds() for sample in samples]
    rows = np.arange(len(samples))
    return {
        Region(part): Placement(rows, *np.array([each[part] for each in bounds], np.int32).T.copy())
        for part in bounds[0]
    }
