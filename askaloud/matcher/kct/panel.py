"""Several forests that are asked about the same sentence, so that they share the work.

Forests ask many of the same questions. Here each is put to a sentence once, for all of them.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from typing import Any

import numpy as np

from askaloud.matcher.kct.corpus import Array
from askaloud.matcher.kct.forest import Forest, shares_of
from askaloud.matcher.kct.packed import NO_SYMBOL, Index, Packed, find_holding, leaves_reached
from askaloud.matcher.kct.sample import Sample

_SELECTIONS_KEPT = 256  # sets of labels; a domain has about one for each kind of value
_NOTHING_OPENED: Index = {}  # shared, so that it stays in the processor's cache
_Wanted = tuple[tuple[str, tuple[str, ...] | None], ...]  # forests, each with some labels or None for all


class Panel:
    """The forests named `together` are mostly asked about one sample, so all their trees are walked at once.

    Those named `apart` each get samples of their own. Any other forest is left to itself, and stays packed
    until it is asked.
    """

    def __init__(self, forests: Mapping[str, Forest], together: Iterable[str], apart: Iterable[str]) -> None:
        self.forests = forests
        self.together = {name: None for name in together if name in forests}
        self.members = {name: forests[name].packed for name in (*self.together, *apart) if name in forests}
        # The members' questions are numbered on from one another.
        counts = (int(packed.question.max(initial=0)) + 1 for packed in self.members.values())
        *firsts, self.question_count = accumulate(counts, initial=0)
        self._first_ids = dict(zip(self.members, firsts, strict=True))
        self._index: Index = defaultdict(dict)
        self._filed: set[str] = set()
        self.trees = lru_cache(_SELECTIONS_KEPT)(self._trees)

    def holding(self, part: str, start: int, end: int, positions: dict[str, int]) -> bytes:
        """The ids of the questions that hold in one root region, as the bytes of an array."""
        held: list[bytes] = []
        find_holding(self._index[part], start, end, positions, held)
        return b"".join(held)

    def file(self, symbols: Iterable[str]) -> None:
        """Merge the questions about symbols as they are met. To merge all would slow a cold start."""
        for symbol in {NO_SYMBOL, *symbols} - self._filed:
            about = (
                ({part: {symbol: filed[symbol]}}, self._first_ids[name])
                for name, packed in self.members.items()
                for part, filed in packed.index.items()
                if symbol in filed
            )
            for part, filed in _merged(about).items():
                self._index[part].update(filed)
            self._filed.add(symbol)

    def _trees(self, wanted: _Wanted) -> _Trees:
        return _Trees.of([(self.members[name], labels, self._first_ids[name]) for name, labels in wanted])


class Poll:
    """A panel's votes during the reading of one sentence."""

    def __init__(self, panel: Panel) -> None:
        self._panel = panel
        self._held: dict[object, dict[tuple[str, int, int], bytes]] = defaultdict(dict)  # by tokens
        self._joint: dict[Sample, dict[str, dict[str, float]]] = {}

    def probabilities(
        self, name: str, sample: Sample, labels: Collection[str] | None = None
    ) -> dict[str, float]:
        """As `Forest.probabilities`. Where only some `labels` matter, the others may be left out."""
        panel = self._panel
        if name not in panel.members:
            return panel.forests[name].probabilities(sample)
        if name not in panel.together:
            wanted = ((name, tuple(labels) if labels else None),)
            return panel.trees(wanted).probabilities(self._answers(sample))[0]
        if (joint := self._joint.get(sample)) is None:
            votes = panel.trees(tuple(panel.together.items())).probabilities(self._answers(sample))
            joint = self._joint[sample] = dict(zip(panel.together, votes, strict=True))
        return joint[name]

    def _answers(self, sample: Sample) -> Array:
        self._panel.file(sample.positions)
        known, held = self._held[sample.tokens], []
        for part, bounds in sample.bounds().items():
            if part == "facts" or (part, *bounds) not in known:
                known[part, *bounds] = self._panel.holding(part, *bounds, sample.positions)
            held.append(known[part, *bounds])
        answers = np.zeros(self._panel.question_count, np.uint8)
        answers[np.frombuffer(b"".join(held), np.intp)] = 1
        return answers


@dataclass(frozen=True, slots=True)
class _Trees:
    """Some labels' trees from one or more forests, with the arrays of `Packed` laid end to end."""

    labels: Sequence[Sequence[str]]  # of each forest
    depth: int
    priors: Array
    label: Array
    roots: Array
    question: Array
    no_child: Array
    score: Array

    @classmethod
    def of(cls, parts: Sequence[tuple[Packed, Collection[str] | None, int]]) -> _Trees:
        """Each part is a forest, the labels wanted of it, and the id of its first question."""
        labels: list[Sequence[str]] = []
        arrays, first_node = [], 0
        for whole, wanted, first_id in parts:
            packed = whole if wanted is None else whole.with_only(wanted)
            label, roots = packed.label + sum(map(len, labels)), np.arange(len(packed.label)) + first_node
            question, no_child = packed.question + first_id, packed.no_child + first_node
            arrays.append((packed.priors, label, roots, question, no_child, packed.score))
            labels.append(packed.labels)
            first_node += len(question)
        depth = max(packed.depth for packed, _, _ in parts)
        return cls(labels, depth, *map(np.concatenate, zip(*arrays, strict=True)))

    def probabilities(self, answers: Array) -> list[dict[str, float]]:
        leaves = leaves_reached(self.no_child + answers.take(self.question), self.roots, self.depth)
        totals = self.priors + np.bincount(self.label, self.score.take(leaves), len(self.priors))
        scores, start, votes = totals.tolist(), 0, []
        for labels in self.labels:
            votes.append(shares_of(labels, scores[start : (start := start + len(labels))]))
        return votes


def _merged(indexes: Iterable[tuple[Index, int]]) -> Index:
    """One index for several, each given with its first id. In place of an id, an entry has those of all."""
    alike: dict[tuple[str, str, str, int], list[Any]] = defaultdict(list)
    for index, first_id in indexes:
        for part, filed in index.items():
            for symbol, entries in filed.items():
                for kind, number, question, opened in entries:
                    alike[part, symbol, kind, number].append((question + first_id, opened, first_id))
    merged: Index = {}
    for (part, symbol, kind, number), same in alike.items():
        ids = np.array([question for question, _, _ in same], np.intp).tobytes()
        inner = [(opened, first_id) for _, opened, first_id in same if opened]
        entry = [kind, number, ids, _merged(inner) if inner else _NOTHING_OPENED]
        merged.setdefault(part, {}).setdefault(symbol, []).append(entry)
    return merged
