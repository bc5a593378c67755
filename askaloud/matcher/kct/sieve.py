"""Scoring many samples without walking the trees (after QuickScorer, Lucchese et al. 2015).

Each leaf of a tree is one bit, with a question's NO leaves below its YES leaves. A question that holds
strikes out its NO leaves, wherever it is asked, and the lowest bit left is the leaf that a walk would reach.
The order of the strokes does not matter, so samples with the same tokens share that part of the work.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from askaloud.matcher.kct.corpus import Array
from askaloud.matcher.kct.packed import Packed
from askaloud.matcher.kct.pairs import PairScorer
from askaloud.matcher.kct.sample import Sample

MOST_LEAVES = 32  # each leaf is one bit of a 32-bit integer
_VIEWS_KEPT = 256  # the tokens of a few sentences, each with every focus
_LOTS_KEPT = 1024  # the sets of facts of a long question
_BATCH = 512  # samples, so that the arrays stay in the processor's cache


class Sieve:
    def __init__(self, packed: Packed) -> None:
        self._packed = packed
        trees, inner = len(packed.label), np.flatnonzero(packed.question)
        no = packed.no_child[inner]
        leaves, first = np.ones_like(packed.question), np.zeros_like(packed.question)
        tree = packed.tree_of_nodes()
        for _ in range(packed.depth):
            leaves[inner] = leaves[no] + leaves[no + 1]
        for _ in range(packed.depth):
            first[no], first[no + 1] = first[inner], first[inner] + leaves[no]
        if (width := int(leaves.max(initial=1))) > MOST_LEAVES:
            raise ValueError(f"Only trees of up to {MOST_LEAVES} leaves can score many samples at once.")
        bits = np.uint16 if width <= 16 else np.uint32
        # Row 0 belongs to no question, and strikes nothing.
        self._spared = np.full((packed.question.max(initial=0) + 1, trees), np.iinfo(bits).max, bits)
        struck = ((1 << leaves[no]) - 1 << first[no]).astype(bits)
        np.bitwise_and.at(self._spared, (packed.question[inner], tree[inner]), np.invert(struck))
        leaf = np.flatnonzero(packed.question == 0)
        self._scores = np.zeros(trees * width, np.float32)
        self._scores[tree[leaf] * width + first[leaf]] = packed.score[leaf]
        self._tree_starts = np.arange(trees) * width - 1
        self._labels = np.eye(len(packed.labels), dtype=np.float32)[packed.label]
        self._facts = {fact: entries[0][2] for fact, entries in packed.index.get("facts", {}).items()}
        self._pairs = PairScorer(packed.pairs)
        self._lot = lru_cache(_LOTS_KEPT)(self._spared_by_facts)
        self._view = lru_cache(_VIEWS_KEPT)(self._spared_by_tokens)

    def scores(self, samples: Sequence[Sample]) -> Array:
        if len(samples) > _BATCH:
            return np.concatenate(
                [self.scores(samples[at : at + _BATCH]) for at in range(0, len(samples), _BATCH)]
            )
        spared = np.empty((len(samples), self._spared.shape[1]), self._spared.dtype)
        for row, sample in zip(spared, samples, strict=True):
            row[:] = self._spared_by_facts(sample.facts)
            if sample.tokens:
                row &= self._view(sample.tokens, sample.focus)
        return self._scored(spared, [(sample.facts,) for sample in samples])

    def scores_of_facts(self, samples: Sequence[Sequence[frozenset[str]]]) -> Array:
        """Each sample is as many sets of facts. A set that comes again is not looked up again."""
        lots = np.array([[self._lot(facts) for facts in sample] for sample in samples])
        return self._scored(np.bitwise_and.reduce(lots, axis=1), samples)

    def _scored(self, spared: Array, facts: Sequence[Sequence[frozenset[str]]]) -> Array:
        # x ^ (x - 1) has one bit for each place up to and including x's lowest.
        leaves = self._tree_starts + np.bitwise_count(spared ^ (spared - 1))
        scores: Array = self._scores.take(leaves) @ self._labels + self._packed.priors
        if self._packed.pairs:
            scores[:, 0] += list(map(self._pairs.score, facts))
        return scores

    def _spared_by_facts(self, facts: frozenset[str]) -> Array:
        asked = [0, *filter(None, map(self._facts.get, facts))]
        spared: Array = np.bitwise_and.reduce(self._spared.take(asked, axis=0))
        return spared

    def _spared_by_tokens(self, tokens: tuple[tuple[str, ...], ...], focus: int | None) -> Array:
        asked = self._packed.answers(Sample(tokens, focus)).nonzero()[0]
        spared: Array = np.bitwise_and.reduce(self._spared.take(asked, axis=0))
        return spared
