"""Choosing the question that makes a node's children purest, by the Gini criterion."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from askaloud.matcher.kct.corpus import Array, Corpus, Hits, Placement, ranges
from askaloud.matcher.kct.questions import FACTS, FOCUS, LENGTH, TESTS, Region, TreeQuestion
from askaloud.matcher.kct.sample import ORDINAL

_NO_GAIN = 1e-9  # a gain this small is a rounding error
_FEWEST_MOVED = 2  # a symbol joins a set only on the evidence of this many distinct samples


@dataclass(frozen=True, slots=True)
class Repertoire:
    """Which questions a tree may ask, beside J, L, R, U, T, N and M."""

    sets: bool = False  # about sets of symbols, with P questions to partition them
    ordinals: bool = True  # "is the focus the second of its kind?"
    lengths: bool = False  # "is this gap at most n tokens long?"


class Search:
    """The search at one node. `counts` holds each label's weight in each of the node's rows."""

    def __init__(self, corpus: Corpus, counts: Array, repertoire: Repertoire) -> None:
        self._corpus, self._repertoire = corpus, repertoire
        self._counts = counts[:, counts.any(axis=0)]
        self._totals = self._counts.sum(axis=0)
        # Nearly every row has one label, so tallies go over the entries that are not zero.
        row, self._label = self._counts.nonzero()
        self._weight = self._counts[row, self._label]
        self._labels_in_row = np.bincount(row, minlength=len(counts))
        self._first_entry = self._labels_in_row.cumsum() - self._labels_in_row

    def best(self, structure: dict[Region, Placement]) -> TreeQuestion | None:
        if len(self._totals) < 2:
            return None
        hits = {region: self._askable(region, where) for region, where in structure.items()}
        found = [
            each for region in structure for each in self._single(region, structure[region], hits[region])
        ]
        if self._repertoire.sets:  # the best question of each kind is the seed of a set
            seeds = {question.kind: (gain, question) for gain, question in sorted(found, key=_gain)}
            found += [
                self._widen(gain, seed, structure[seed.region], hits[seed.region])
                for gain, seed in seeds.values()
                if seed.symbols and (seed.kind == "P" or seed.region.part != "match")
            ]
        gain, question = max(found, key=_gain, default=(0, None))
        return question if gain > _NO_GAIN else None

    def _askable(self, region: Region, placement: Placement) -> Hits:
        hits = self._corpus.hits(placement)
        names = self._corpus.symbols
        if region == FACTS and not self._repertoire.ordinals:
            askable = [n for n in np.unique(hits.symbol) if not names[n].startswith(ORDINAL)]
        elif region.part == "match" and region.opener:  # P asks about a subset of what was matched
            askable = [n for n in np.unique(hits.symbol) if names[n] in region.opener.symbols]
        else:
            return hits
        return hits.select(np.isin(hits.symbol, askable))

    def _single(
        self, region: Region, placement: Placement, hits: Hits
    ) -> Iterator[tuple[float, TreeQuestion]]:
        """The best question of each kind about one region."""
        if region.part == "match" and region.opener:
            kinds = "P" if len(region.opener.symbols) > 1 else ""
            if region.opener.kind == "M":
                whole = self._corpus.occurrences(region.opener.symbols, placement)
                for kind in "UTN":
                    gain = self._gains(self._counts[whole.owner[whole.passing(kind)]].sum(axis=0)[None])
                    yield gain[0], TreeQuestion(region, kind, region.opener.symbols)
        elif region in (FACTS, FOCUS):
            kinds = "P"
        else:
            kinds = "MLRUTNJ"
            if self._repertoire.lengths:
                rows = np.arange(len(placement.rows))
                lengths, yes = self._tally(placement.end - placement.start, rows, np.ones(len(rows)))
                gains = self._gains(yes[0].cumsum(axis=0))
                yield gains.max(), TreeQuestion(region, LENGTH, (), int(lengths[gains.argmax()]))
        if kinds and len(hits.owner):
            symbols, yes = self._tally(hits.symbol, hits.owner, *map(hits.passing, kinds))
            for kind, gains in zip(kinds, self._gains(yes), strict=True):
                yield (
                    gains.max(),
                    TreeQuestion(region, kind, (self._corpus.symbols[symbols[gains.argmax()]],)),
                )

    def _widen(
        self, gain: float, question: TreeQuestion, placement: Placement, hits: Hits
    ) -> tuple[float, TreeQuestion]:
        """Add to the question's set whichever symbol helps most, until none does."""
        while True:
            current = self._corpus.occurrences(question.symbols, placement)
            first, last = placement.end.copy(), placement.start - 1
            first[current.owner], last[current.owner] = current.first, current.last
            before = np.zeros(len(first), int)
            before[current.owner] = current.passing(question.kind)
            outermost = np.minimum(hits.first, first[hits.owner]), np.maximum(hits.last, last[hits.owner])
            change = TESTS[question.kind](*outermost, hits.start, hits.end, 0) - before[hits.owner]
            moved = change != 0
            moved &= np.bincount(hits.symbol, moved)[hits.symbol] >= _FEWEST_MOVED
            if not moved.any():
                return gain, question
            symbols, (shift,) = self._tally(hits.symbol[moved], hits.owner[moved], change[moved])
            gains = self._gains(self._counts[before > 0].sum(axis=0) + shift)
            if gains.max() <= gain + _NO_GAIN:
                return gain, question
            wider = sorted([*question.symbols, self._corpus.symbols[symbols[gains.argmax()]]])
            gain, question = gains.max(), question._replace(symbols=tuple(wider))

    def _tally(self, keys: Array, owners: Array, *factors: Array) -> tuple[Array, Array]:
        """The distinct keys, and for each factor, key and label, the owners' weight times the factor."""
        used = np.bincount(keys) > 0
        distinct, width = used.nonzero()[0], len(self._totals)
        many = self._labels_in_row[owners]
        entry = ranges(self._first_entry[owners], many)
        source = np.arange(len(owners)).repeat(many)
        cell, weight = (used.cumsum() - 1)[keys[source]] * width + self._label[entry], self._weight[entry]
        totals = [np.bincount(cell, weight * factor[source], len(distinct) * width) for factor in factors]
        return distinct, np.reshape(totals, (len(factors), -1, width))

    def _gains(self, yes: Array) -> Array:
        """The fall in weighted impurity, for each line of label weights that a YES child might get."""
        gains: Array = _purity(yes) + _purity(self._totals - yes) - _purity(self._totals[None])
        return gains.round(9)


def _purity(counts: Array) -> Array:
    purity: Array = np.einsum("...i,...i", counts, counts) / np.maximum(
        np.einsum("...i->...", counts), _NO_GAIN
    )
    return purity


def _gain(found: tuple[float, TreeQuestion | None]) -> float:
    return found[0]
