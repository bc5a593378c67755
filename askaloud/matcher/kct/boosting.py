"""Growing a forest: many small YES/NO trees, each of which mends the errors of those before it.

A tree belongs to one label and adds to its score; the scores' softmax gives the probabilities. Questions
are chosen as by Gini, which is the variance of a label's indicator, but on what remains of that indicator
once the earlier trees have spoken (Newton boosting).
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from askaloud.matcher.kct.candidates import Candidates, Excerpt
from askaloud.matcher.kct.corpus import Array, Choices, Corpus, Labelling
from askaloud.matcher.kct.nodes import Node
from askaloud.matcher.kct.questions import TreeQuestion

_LARGEST_STEP = 4.0  # a Newton step overshoots where a probability is near 0 or 1
_SURELY_SEARCHED = 0.1  # rows with a smaller error than this are sampled, in proportion to it
_FEWEST_SEARCHED = 300  # rows; in a smaller sample, the best question would be chance
_PATIENCE = 3  # a label is finished after this many rounds in a row without a useful tree


@dataclass(frozen=True, slots=True)
class Settings:
    trees: int = 30  # for each label, at most
    leaves: int = 6  # in each tree, at most
    rate: float = 0.4  # the share of each tree's advice that is taken
    smoothing: float = 0.5  # pulls a leaf with little evidence towards zero
    least_gain: float = 0.2  # a question must earn this much
    symbol_share: float = 0.5  # each tree may ask about this share of the symbols, drawn at random
    nesting: int = 2  # how many times over a gap may be cut into smaller ones
    lengths: bool = True  # ask how long gaps are
    searched: int = 2000  # questions are tried on about this many samples at most, the worst judged first
    seed: int = 0


@dataclass(slots=True)
class _Leaf:
    """A leaf of the growing tree, with the best question for it."""

    node: Node[float]
    rows: Array  # the searched rows that reach it
    errors: Array  # their gradients and curvatures, as two lines
    sums: dict[Excerpt, Array]  # the same, totalled over each question's YES rows
    gain: float = 0.0
    choice: tuple[Excerpt, int] | None = None


class Booster:
    def __init__(self, corpus: Corpus, settings: Settings) -> None:
        self._corpus, self._settings = corpus, settings
        self._random = np.random.default_rng(settings.seed)

    def grow(self, labelling: Labelling, start: Array) -> Iterator[tuple[int, Node[float]]]:
        """Each tree, with the number of its label. `start` holds each label's score for each row."""
        if len(start) == 1:
            return
        weight = np.bincount(labelling.row, labelling.weight, self._corpus.size)
        candidates = Candidates.of(self._corpus, self._settings.lengths)
        members = {label: np.flatnonzero(labelling.label == label) for label in range(len(start))}
        if len(members) == 2:  # one score is enough to tell two labels apart
            del members[int(np.bincount(labelling.label, labelling.weight).argmax())]
        odds = np.exp(start)
        idle = dict.fromkeys(members, 0)
        for _ in range(self._settings.trees):
            total = odds.sum(axis=0)
            for label in [label for label in members if idle[label] < _PATIENCE]:
                probability = odds[label] / total
                expected = weight * probability
                own = members[label]
                gradient = np.bincount(labelling.row[own], labelling.weight[own], len(expected)) - expected
                curvature = np.maximum(expected * (1 - probability), 0)
                root = self._grow_tree(candidates, gradient, curvature)
                idle[label] = 0 if root.split else idle[label] + 1
                if root.split:
                    others = np.maximum(total - odds[label], total * 1e-12)
                    odds[label] *= self._set_scores(root, candidates, gradient, curvature)
                    total = others + odds[label]
                    yield label, _tidied(root)

    def grow_choices(self, choices: Choices) -> Iterator[tuple[int, Node[float]]]:
        """Trees that score a sample against its rivals. Any of the right ones may win."""
        candidates = Candidates.of(self._corpus, self._settings.lengths)
        row, sizes, size = choices.row, choices.sizes, self._corpus.size
        firsts, weight = sizes.cumsum() - sizes, choices.weight.repeat(sizes)
        odds = np.exp(choices.start - np.maximum.reduceat(choices.start, firsts).repeat(sizes))
        right = np.flatnonzero(choices.right)
        group = np.arange(len(sizes)).repeat(sizes)[right]
        idle = 0
        for _ in range(self._settings.trees):
            probability = odds / np.add.reduceat(odds, firsts).repeat(sizes)
            error = -weight * probability
            curvature = np.bincount(row, error * (probability - 1), size)
            error[right] += weight[right] * odds[right] / np.bincount(group, odds[right])[group]
            gradient = np.bincount(row, error, size)
            root = self._grow_tree(candidates, gradient, curvature)
            idle = 0 if root.split else idle + 1
            if root.split:
                odds *= self._set_scores(root, candidates, gradient, curvature)[row]
                yield 0, _tidied(root)
            elif idle == _PATIENCE:
                return

    def _grow_tree(self, candidates: Candidates, gradient: Array, curvature: Array) -> Node[float]:
        """Split the most promising leaf, again and again."""
        rows, errors = self._sample(gradient, curvature)
        allowed = self._random.random(len(self._corpus.symbols) + 1) < self._settings.symbol_share
        root = Node(0.0)
        leaves = [self._first_leaf(root, rows, errors, candidates.root.excerpt(rows, allowed))]
        if leaves[0].choice is None:  # the only useful symbol may have been left out
            everything = candidates.root.excerpt(rows, np.ones_like(allowed))
            leaves = [self._first_leaf(root, rows, errors, everything)]
        while (leaf := max(leaves, key=lambda leaf: leaf.gain)).choice:
            table, candidate = leaf.choice
            question = table.question(candidate)
            yes, no = Node(0.0), Node(0.0)
            leaf.node.split = question, yes, no
            if len(leaves) + 1 >= self._settings.leaves:
                break
            leaves = [other for other in leaves if other is not leaf]
            for child in self._children(leaf, question, (yes, no), candidates, allowed):
                self._choose(child)
                leaves.append(child)
        return root

    def _first_leaf(self, node: Node[float], rows: Array, errors: Array, table: Excerpt) -> _Leaf:
        leaf = _Leaf(node, rows, errors, {table: table.sums(rows, errors)})
        self._choose(leaf)
        return leaf

    def _sample(self, gradient: Array, curvature: Array) -> tuple[Array, Array]:
        """Rows drawn in proportion to their error, and weighted to stand for all. Most have next to none."""
        error = np.maximum(np.abs(gradient), curvature)
        total = error.sum() + 1e-12
        threshold = np.clip(_SURELY_SEARCHED, total / self._settings.searched, total / _FEWEST_SEARCHED)
        rows = np.flatnonzero(self._random.random(len(error), np.float32) * threshold < error)
        return rows, np.array([gradient[rows], curvature[rows]]) / np.minimum(error[rows] / threshold, 1)

    def _children(
        self,
        leaf: _Leaf,
        question: TreeQuestion,
        nodes: tuple[Node[float], Node[float]],
        candidates: Candidates,
        allowed: Array,
    ) -> tuple[_Leaf, _Leaf]:
        answers = (candidates.bits(question)[leaf.rows >> 3] << (leaf.rows & 7)) & 128 > 0
        yes, no = (
            _Leaf(node, leaf.rows[chosen], leaf.errors[:, chosen], {})
            for node, chosen in zip(nodes, (answers, ~answers), strict=True)
        )
        smaller, larger = (yes, no) if len(yes.rows) < len(no.rows) else (no, yes)
        for table, sums in leaf.sums.items():
            smaller.sums[table] = table.sums(smaller.rows, smaller.errors)
            larger.sums[table] = sums - smaller.sums[table]
        if _nesting(question) < self._settings.nesting and (opened := candidates.opened_by(question)):
            gaps = opened.excerpt(yes.rows, allowed)
            yes.sums[gaps] = gaps.sums(yes.rows, yes.errors)
        return yes, no

    def _choose(self, leaf: _Leaf) -> None:
        smoothing = self._settings.smoothing
        gradient, curvature = leaf.errors.sum(axis=1)
        unsplit = gradient**2 / (curvature + smoothing)
        for table, (yes_gradient, yes_curvature) in leaf.sums.items():
            if not len(yes_gradient):
                continue
            merit = yes_gradient**2 / (yes_curvature + smoothing)
            merit += (gradient - yes_gradient) ** 2 / (curvature + smoothing - yes_curvature)
            # Rounding makes equally good questions tie, so that the plainest is taken.
            rounded = merit.astype(np.float32)
            best = int(rounded.argmax())
            gain = float(rounded[best]) - unsplit
            if gain > max(leaf.gain * 1.0001, self._settings.least_gain, unsplit * 1e-5):
                leaf.gain, leaf.choice = gain, (table, best)

    def _set_scores(
        self, root: Node[float], candidates: Candidates, gradient: Array, curvature: Array
    ) -> Array:
        """Give each leaf its score, judged on all rows. Returns the factor by which each row's odds grow."""
        leaves, leaf = _leaves_reached(root, candidates, len(gradient))
        pulls, resistances = (np.bincount(leaf, line, len(leaves)) for line in (gradient, curvature))
        steps = np.clip(pulls / (resistances + self._settings.smoothing), -_LARGEST_STEP, _LARGEST_STEP)
        scores = (self._settings.rate * steps).astype(np.float16).astype(float)  # as they will be stored
        for node, score in zip(leaves, scores.tolist(), strict=True):
            node.value = score
        factor: Array = np.exp(scores).take(leaf)
        return factor


def _leaves_reached(root: Node[float], candidates: Candidates, size: int) -> tuple[list[Node[float]], Array]:
    """The tree's leaves, and the number of each row's. Rows go down the tree eight to a byte."""
    leaves, reaching = [], []
    waiting = [(root, np.packbits(np.ones(size, bool)))]
    while waiting:
        node, rows = waiting.pop()
        if node.split:
            question, yes, no = node.split
            answers = candidates.bits(question)
            waiting += (yes, rows & answers), (no, rows & ~answers)
        else:
            leaves.append(node)
            reaching.append(rows)
    numbers = np.zeros(size, np.min_scalar_type(len(leaves)))
    for bit in reversed(range((len(leaves) - 1).bit_length())):
        having = np.bitwise_or.reduce([rows for n, rows in enumerate(reaching) if n >> bit & 1])
        numbers += numbers + np.unpackbits(having, count=size)
    return leaves, numbers.astype(np.intp)


def _tidied(node: Node[float]) -> Node[float]:
    """Without the questions whose answers come to the same, as when both steps were cut to the largest."""
    if node.split is None:
        return node
    question, yes, no = node.split[0], _tidied(node.split[1]), _tidied(node.split[2])
    return yes if not (yes.split or no.split) and yes.value == no.value else Node(0.0, (question, yes, no))


def _nesting(question: TreeQuestion) -> int:
    return 1 + _nesting(question.region.opener) if question.region.opener else 0
