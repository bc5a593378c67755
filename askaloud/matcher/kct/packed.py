"""A forest's trees as flat arrays: the form that is stored, and that answers quickly."""

from __future__ import annotations

import json
import zlib
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeAlias

import msgspec
import numpy as np

from askaloud.matcher.kct.corpus import Array
from askaloud.matcher.kct.nodes import Node
from askaloud.matcher.kct.pairs import PairScores
from askaloud.matcher.kct.questions import LENGTH, TESTS, Region, TreeQuestion, part_bounds
from askaloud.matcher.kct.sample import Sample

# Questions filed by region, then by symbol, so that only those about a sample's own symbols are tried.
# An entry is [kind, number, the question's id, the Index of the regions that it opens].
Index: TypeAlias = dict[str, dict[str, list[list[Any]]]]
NO_SYMBOL = ""  # files the questions of length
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
        entries: dict[TreeQuestion, list[Any]] = {}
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
        labels, priors, index, depth, label, *pairs = _decoded(text)
        # A tree with n questions has n + 1 leaves, so it takes 4(2n + 1) + 2(n + 1) bytes.
        nodes = (len(arrays) - len(label)) // 5
        question, scores = np.frombuffer(arrays, "<u4", nodes), np.frombuffer(arrays[4 * nodes :], "<f2")
        packed = cls._assemble(labels, priors, index, depth, label, question, scores)
        return replace(packed, pairs=pairs[0]) if pairs else packed

    def answers(self, sample: Sample) -> Array:
        """By id, 1 for each question that holds of the sample."""
        held: list[int] = []
        bounds = sample.bounds()
        for part, questions in self.index.items():
            if part in bounds:
                find_holding(questions, *bounds[part], sample.positions, held)
        answers = np.zeros(len(self.question) + 1, np.uint8)
        answers.put(held, 1)
        return answers

    def tree_scores(self, sample: Sample) -> Array:
        """What each tree adds to its label's score."""
        following = self.no_child + self.answers(sample).take(self.question)
        scores: Array = self.score[leaves_reached(following, slice(len(self.label)), self.depth)]
        return scores

    def scores(self, sample: Sample) -> Array:
        scores: Array = self.priors + np.bincount(self.label, self.tree_scores(sample), len(self.labels))
        return scores

    def tree_of_nodes(self) -> Array:
        inner = np.flatnonzero(self.question)
        no, tree = self.no_child[inner], np.arange(len(self.question))
        for _ in range(self.depth):
            tree[no] = tree[no + 1] = tree[inner]
        return tree

    def with_only(self, labels: Collection[str]) -> Packed:
        """Without the other labels' trees. The questions keep their ids."""
        is_wanted = np.array([label in labels for label in self.labels])
        nodes = np.flatnonzero(is_wanted[self.label][self.tree_of_nodes()])
        return replace(
            self,
            labels=tuple(label for label in self.labels if label in labels),
            priors=self.priors[is_wanted],
            label=(is_wanted.cumsum() - 1)[self.label[is_wanted[self.label]]],
            question=self.question[nodes],
            no_child=nodes.searchsorted(self.no_child[nodes]),
            score=self.score[nodes],
        )

    def questions(self) -> dict[int, TreeQuestion]:
        """By id."""
        return dict(_questions(self.index, None))

    def roots(self) -> list[Node[float]]:
        questions = self.questions()
        nodes = [Node(score) for score in self.score.tolist()]
        for node, number, no in zip(nodes, self.question.tolist(), self.no_child.tolist(), strict=True):
            if number != _LEAF:
                node.split = questions[number], nodes[no + 1], nodes[no]
        return nodes[: len(self.label)]


def leaves_reached(following: Array, roots: Array | slice, depth: int) -> Array:
    """`following` is the node to which each node's answer leads."""
    nodes: Array = following[roots]
    for _ in range(depth - 1):
        nodes = following.take(nodes)
    return nodes


def find_holding(
    questions: dict[str, list[list[Any]]], start: int, end: int, positions: dict[str, int], held: list[Any]
) -> None:
    """Add the id of each question that holds in this region, and in the regions that those open."""
    region = (1 << end) - (1 << start)
    for symbol in questions.keys() & positions.keys() if region else ():
        if found := positions[symbol] & region:
            first, last = (found & -found).bit_length() - 1, found.bit_length() - 1
            for kind, number, question, opened in questions[symbol]:
                if kind == "M" or (kind != LENGTH and TESTS[kind](first, last, start, end, number)):
                    held.append(question)
                    for part in opened:
                        inner_start, inner_end = part_bounds(kind, part, first, last, start, end)
                        find_holding(opened[part], inner_start, inner_end, positions, held)
    if NO_SYMBOL in questions:
        for kind, most, question, _ in questions[NO_SYMBOL]:
            if kind == LENGTH and end - start <= most:
                held.append(question)


def _file(question: TreeQuestion, index: Index, entries: dict[TreeQuestion, list[Any]]) -> list[Any]:
    if question not in entries:
        part, opener = question.region
        regions = _file(opener, index, entries)[3] if opener else index
        (symbol,) = question.symbols or (NO_SYMBOL,)
        entries[question] = [question.kind, question.number, len(entries) + 1, {}]
        regions.setdefault(part, {}).setdefault(symbol, []).append(entries[question])
    return entries[question]


def _questions(index: Index, opener: TreeQuestion | None) -> Iterator[tuple[int, TreeQuestion]]:
    for part, by_symbol in index.items():
        for symbol, entries in by_symbol.items():
            for kind, number, identity, opened in entries:
                question = TreeQuestion(
                    Region(part, opener), kind, () if kind == LENGTH else (symbol,), number
                )
                yield identity, question
                yield from _questions(opened, question)


def _decoded(text: bytes) -> Any:
    """msgspec takes half the time, which a cold start feels. But it refuses a lone surrogate."""
    try:
        return msgspec.json.decode(text)
    except msgspec.DecodeError:
        return json.loads(text)
