"""A forest of small KCTs whose scores add up, and its stored form."""

from __future__ import annotations

import json
import math
import zlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import Any, Self

import numpy as np

from askaloud.matcher.kct.boosting import Booster, Settings
from askaloud.matcher.kct.corpus import Array, Choices, Corpus, Labelling, as_corpus
from askaloud.matcher.kct.nodes import Node, ShownTree, digraph
from askaloud.matcher.kct.packed import Packed
from askaloud.matcher.kct.pairs import PairScores
from askaloud.matcher.kct.sample import Sample, SampleLike, as_sample
from askaloud.matcher.kct.sieve import Sieve
from askaloud.matcher.kct.weighing import Reason, reasons_for_choice, reasons_for_label
from askaloud.support.errors import DomainError

_HEADER = b"askaloud forests 1"
_UNSEEN = 1e-3  # the weight of a label whose samples are all left out
CHOSEN = "chosen"  # the one label of a forest that chooses among samples


class Forest:
    """Boosted KCTs. The keywords are the fields of `Settings`; `trees` is the most for each label."""

    def __init__(self, **settings: Any) -> None:
        self.settings = replace(Settings(), **settings)
        self._stored: bytes | None = None

    def fit(
        self,
        samples: Corpus | Iterable[SampleLike],
        labels: Sequence[str],
        weights: Sequence[float] | None = None,
        after: Forest | None = None,
    ) -> Self:
        """With `after`, boosting goes on from that forest's scores, and its trees come first in this one."""
        corpus = as_corpus(samples)
        labelling = Labelling(corpus, labels, weights, after.labels if after else ())
        start = np.empty((len(labelling.labels), corpus.size))
        if after:
            start[:] = after.scores(corpus.samples).T
            priors = after.packed.priors
        else:
            totals = np.maximum(np.bincount(labelling.label, labelling.weight), _UNSEEN)
            start[:] = (priors := np.log(totals / totals.sum()))[:, None]
        return self._keep(
            labelling.labels, priors, after, Booster(corpus, self.settings).grow(labelling, start)
        )

    def fit_choices(
        self,
        samples: Corpus | Iterable[SampleLike],
        right: Sequence[Sequence[bool]],
        weights: Sequence[float] | None = None,
        after: Forest | None = None,
        start: Sequence[float] | None = None,
    ) -> Self:
        """Learn to choose among rivals. The samples come in runs, and `right` marks those of each run.

        `start` is a score that each sample gets from elsewhere, and that the caller will go on adding.
        """
        corpus = as_corpus(samples)
        choices = Choices(corpus, right, weights, start)
        if after:
            choices.start += after.scores(corpus.samples)[corpus.row_of_sample, 0]
        return self._keep((CHOSEN,), np.zeros(1), after, Booster(corpus, self.settings).grow_choices(choices))

    def _keep(
        self,
        labels: tuple[str, ...],
        priors: Array,
        after: Forest | None,
        trees: Iterable[tuple[int, Node[float]]],
    ) -> Self:
        earlier = zip(after.packed.label.tolist(), after.packed.roots(), strict=True) if after else ()
        packed = Packed.from_trees(labels, priors, [*earlier, *trees])
        self._stored = replace(packed, pairs=after.packed.pairs if after else {}).to_bytes()
        for stale in ("packed", "_sieve", "trees"):
            vars(self).pop(stale, None)
        return self

    def with_pairs(self, pairs: PairScores) -> Forest:
        """This forest for choosing, with scores for pairs of facts beside its trees."""
        return Forest.from_bytes(replace(self.packed, pairs=pairs).to_bytes())

    def to_bytes(self) -> bytes:
        if self._stored is None:
            raise ValueError("The forest has not been fitted.")
        return self._stored

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        """A forest that is unpacked when first used."""
        forest = cls()
        forest._stored = data
        return forest

    @cached_property
    def packed(self) -> Packed:
        return Packed.from_bytes(self.to_bytes())

    @cached_property
    def _sieve(self) -> Sieve:
        return Sieve(self.packed)

    @property
    def labels(self) -> tuple[str, ...]:
        return self.packed.labels

    @cached_property
    def trees(self) -> list[ShownTree[float]]:
        """Every tree in the order of growth, each with its own `explain`, `to_text` and `to_dot`."""
        return [
            ShownTree(root, partial(_caption, self.labels[label]), cumulative=False)
            for label, root in zip(self.packed.label, self.packed.roots(), strict=True)
        ]

    def probabilities(self, sample: SampleLike) -> dict[str, float]:
        return shares_of(self.labels, self.packed.scores(as_sample(sample)).tolist())

    def scores(self, samples: Sequence[Sample]) -> Array:
        """Each sample's score for each label. It is quickest where samples differ in their facts alone."""
        return self._sieve.scores(samples)

    def scores_of_facts(self, samples: Sequence[Sequence[frozenset[str]]]) -> Array:
        """As `scores`, for samples with no tokens whose facts come in sets that many of them share."""
        return self._sieve.scores_of_facts(samples)

    def predict(self, sample: SampleLike) -> str:
        return self.labels[self.packed.scores(as_sample(sample)).argmax()]

    def explain(self, sample: SampleLike, label: str | None = None) -> list[str]:
        """The path through the tree that does most to put `label`, or the winner, ahead of its best rival."""
        sample, packed = as_sample(sample), self.packed
        if not self.trees:
            return [f"{self.predict(sample)} (no question was worth asking)"]
        chosen, rival = self._contest(sample, label)
        side = (packed.label == chosen).astype(int) - (packed.label == rival)
        support = np.where(side, side * packed.tree_scores(sample), -np.inf)
        return self.trees[support.argmax()].explain(sample)

    def reasons(self, sample: SampleLike, label: str | None = None) -> list[Reason]:
        """The questions, in all trees, that weigh most between `label`, or the winner, and its best rival."""
        sample = as_sample(sample)
        return (
            reasons_for_label(self.packed, sample, *self._contest(sample, label)) if self.labels[1:] else []
        )

    def reasons_for_choice(self, sample: Sample, rival: Sample) -> list[Reason]:
        """The questions that weigh most between the sample and its rival."""
        return reasons_for_choice(self.packed, sample, rival)

    def _contest(self, sample: Sample, label: str | None) -> tuple[int, int]:
        ranked = np.argsort(-self.packed.scores(sample), kind="stable").tolist()
        chosen = ranked.pop(ranked.index(self.labels.index(label)) if label in self.labels else 0)
        return chosen, ranked[0]

    def to_text(self) -> str:
        priors = "\n".join(map(_caption, self.labels, self.packed.priors))
        return "\n\n".join([priors, *(tree.to_text() for tree in self.trees)])

    def to_dot(self) -> str:
        return digraph(self.trees)


def shares_of(labels: Sequence[str], scores: Sequence[float]) -> dict[str, float]:
    """The softmax."""
    best = max(scores, default=0)
    odds = [math.exp(score - best) for score in scores]
    total = sum(odds)
    return {label: share / total for label, share in zip(labels, odds, strict=True)}


def _caption(label: str, score: float) -> str:
    return f"{label} {score:+.2f}"


def dump(forests: Mapping[str, Forest]) -> bytes:
    """A line with the format, a line with a checksum, a line of names and sizes, and the forests."""
    stored = {name: forests[name].to_bytes() for name in sorted(forests)}
    sizes = json.dumps({name: len(data) for name, data in stored.items()}).encode()
    body = b"".join([sizes, b"\n", *stored.values()])
    return b"%s\n%d\n%s" % (_HEADER, zlib.crc32(body), body)


def load(data: bytes) -> dict[str, Forest]:
    header, _, rest = data.partition(b"\n")
    checksum, _, body = rest.partition(b"\n")
    if header != _HEADER:
        raise DomainError("The model's trees are not in the format that this askaloud reads: train it again.")
    if checksum != b"%d" % zlib.crc32(body):
        raise DomainError("The model's trees are damaged: train it again.")
    offset = body.index(b"\n") + 1
    forests = {}
    for name, size in json.loads(body[:offset]).items():
        forests[name] = Forest.from_bytes(body[offset : offset + size])
        offset += size
    return forests
