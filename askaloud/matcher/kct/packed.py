"""A forest's trees as flat arrays: the form that is stored, and that answers quickly."""

from __future__ import annotations

import json
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeAlias

import numpy as np

from askaloud.matcher.kct.corpus import Array
from askaloud.matcher.kct.nodes import Node
from askaloud.matcher.kct.pairs import PairScores
from askaloud.matcher.kct.questions import LENGTH, TESTS, Question, Region, part_bounds
from askaloud.matcher.kct.sample import Sample

# Questions filed by region, then by symbol, so that only those about a sample's own symbols are tried.
# An entry is [kind, number, the question's id, the Index of the regions that it opens].
Index: TypeAlias = dict[str, dict[str, list[list[Any]]]]
_NO_SYMBOL = ""  # files the questions of length
_LEAF = 0  # the id of a question that never holds


@dataclass(frozen=True, slots=True)
class Packed:
    labels: tuple[str, ...]
    priors: Array
    index: Index
    depth: int
    label: Array  # of each tree. Tree n has node n as its root.
    question: Array  # of each node
    no_child: Array  # the YES child comes next. A leaf is its own child.
    score: Array
    pairs: PairScores = field(default_factory=dict)  # only a forest that chooses has any

    @classmethod
    def from_trees(
        cls, labels: tuple[str, ...], priors: Array, trees: Sequence[tuple[int, Node[float]]]
    ) -> Packed:
        index: Index = {}
        entries: dict[Question, list[Any]] = {}
        nodes = [(root, 0) for _, root in trees]
        questions = []
        for node, depth in nodes:
            if node.split:
                question, yes, no = node.split
                nodes += (no, depth + 1), (yes, depth + 1)
            questions.append(_file(question, index, entries)[2] if node.split else _LEAF)
        scores = [node.value for node, _ in nodes if not node.split]
        deepest = nodes[-1][1] if nodes else 0
        return cls._assemble(labels, priors, index, deepest, [label for label, _ in trees], questions, scores)

    @classmethod
    def _assemble(
        cls, labels: Any, priors: Any, index: Index, depth: int, label: Any, question: Any, leaf_scores: Any
    ) -> Packed:
        question = np.array(question, np.intp)
        inner = question != _LEAF
        # In breadth-first order, the children's places follow from which nodes have any.
        no_child = np.where(inner, len(label) + 2 * (inner.cumsum() - 1), np.arange(len(question)))
        score = np.zeros(len(question))
        score[~inner] = leaf_scores
        priors = np.round(priors, 4)
        return cls(tuple(labels), priors, index, depth, np.array(label, np.intp), question, no_child, score)

    def to_bytes(self) -> bytes:
        head = [self.labels, self.priors.tolist(), self.index, self.depth, self.label.tolist()]
        text = json.dumps([*head, self.pairs] if self.pairs else head, separators=(",", ":")).encode()
        scores = self.score[self.question == _LEAF].astype("<f2")
        return zlib.compress(text + b"\n" + self.question.astype("<u4").tobytes() + scores.tobytes(), 9)

    @classmethod
    def from_bytes(cls, data: bytes) -> Packed:
        text, _, arrays = zlib.decompress(data).partition(b"\n")
        labels, priors, index, depth, label, *pairs = json.loads(text)
        # A tree with n questions has n + 1 leaves, so it takes 4(2n + 1) + 2(n + 1) bytes.
        nodes = (len(arrays) - len(label)) // 5
        question, scores = np.frombuffer(arrays, "<u4", nodes), np.frombuffer(arrays[4 * nodes :], "<f2")
        packed = cls._assemble(labels, priors, index, depth, label, question, scores)
        return replace(packed, pairs=pairs[0]) if pairs else packed

    def answers(self, sample: Sample) -> Array:
        """By id, 1 for each question that holds of the sample."""
        answers = bytearray(len(self.question) + 1)
        bounds = sample.bounds()
        for part, questions in self.index.items():
            if part in bounds:
                _answer(questions, *bounds[part], sample.positions, answers)
        return np.frombuffer(answers, np.uint8)

    def tree_scores(self, sample: Sample) -> Array:
        """What each tree adds to its label's score."""
        following = self.no_child + self.answers(sample).take(self.question)
        nodes = following[: len(self.label)]
        for _ in range(self.depth - 1):
            nodes = following[nodes]
        scores: Array = self.score[nodes]
        return scores

    def scores(self, sample: Sample) -> Array:
        scores: Array = self.priors + np.bincount(self.label, self.tree_scores(sample), len(self.labels))
        return scores

    def questions(self) -> dict[int, Question]:
        """By id."""
        return dict(_questions(self.index, None))

    def roots(self) -> list[Node[float]]:
        questions = self.questions()
        nodes = [Node(score) for score in self.score.tolist()]
        for node, number, no in zip(nodes, self.question.tolist(), self.no_child.tolist(), strict=True):
            if number != _LEAF:
                node.split = questions[number], nodes[no + 1], nodes[no]
        return nodes[: len(self.label)]


def _answer(
    questions: dict[str, list[list[Any]]], start: int, end: int, positions: dict[str, int], answers: bytearray
) -> None:
    """Mark each question that holds in this region, and in the regions that those open."""
    region = (1 << end) - (1 << start)
    for symbol in questions.keys() & positions.keys() if region else ():
        if found := positions[symbol] & region:
            first, last = (found & -found).bit_length() - 1, found.bit_length() - 1
            for kind, number, question, opened in questions[symbol]:
                if kind == "M" or (kind != LENGTH and TESTS[kind](first, last, start, end, number)):
                    answers[question] = 1
                    for part in opened:
                        inner_start, inner_end = part_bounds(kind, part, first, last, start, end)
                        _answer(opened[part], inner_start, inner_end, positions, answers)
    if _NO_SYMBOL in questions:
        for kind, most, question, _ in questions[_NO_SYMBOL]:
            if kind == LENGTH and end - start <= most:
                answers[question] = 1


def _file(question: Question, index: Index, entries: dict[Question, list[Any]]) -> list[Any]:
    if question not in entries:
        part, opener = question.region
        regions = _file(opener, index, entries)[3] if opener else index
        (symbol,) = question.symbols or (_NO_SYMBOL,)
        entries[question] = [question.kind, question.number, len(entries) + 1, {}]
        regions.setdefault(part, {}).setdefault(symbol, []).append(entries[question])
    return entries[question]


def _questions(index: Index, opener: Question | None) -> Iterator[tuple[int, Question]]:
    for part, by_symbol in index.items():
        for symbol, entries in by_symbol.items():
            for kind, number, identity, opened in entries:
                question = Question(Region(part, opener), kind, () if kind == LENGTH else (symbol,), number)
                yield identity, question
                yield from _questions(opened, question)
