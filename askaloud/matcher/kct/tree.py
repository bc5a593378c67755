"""One KCT, grown as Kuhn grew his: by Gini, with iterative expansion and pruning (Gelfand et al.)."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Self

import numpy as np

from askaloud.matcher.kct.corpus import Array, Corpus, Labelling, Placement, as_corpus
from askaloud.matcher.kct.forest import Forest
from askaloud.matcher.kct.gini import Repertoire, Search
from askaloud.matcher.kct.nodes import Node, ShownTree
from askaloud.matcher.kct.packed import Packed
from askaloud.matcher.kct.questions import FACTS, FOCUS, LEFT, RIGHT, SENTENCE, Region, TreeQuestion
from askaloud.matcher.kct.sample import SampleLike, as_sample

Structure = dict[Region, Placement]  # a known structure, and where it lies in the samples at a node
_MOST_CYCLES = 10  # growth settles in three or four
_BORROWED = 1.0  # a node's probabilities count its parent's as this many samples
_LEAST_SHARE = 1e-12  # down a long path a share can dwindle to zero, which has no logarithm


class Tree:
    """A single-symbol KCT, or with `sets` a set-membership one. Samples with a focus give a substring KCT."""

    def __init__(
        self,
        *,
        sets: bool = False,
        ordinals: bool = True,
        lengths: bool = False,
        prune: bool = True,
        seed: int = 0,
    ) -> None:
        self._repertoire = Repertoire(sets, ordinals, lengths)
        self._prune, self._seed = prune, seed
        self._root: Node[Array] | None = None  # a node's value is the weight of each label that reached it
        self.labels: tuple[str, ...] = ()

    def fit(
        self,
        samples: Corpus | Iterable[SampleLike],
        labels: Sequence[str],
        weights: Sequence[float] | None = None,
    ) -> Self:
        corpus = as_corpus(samples)
        labelling = Labelling(corpus, labels, weights)
        everything = _Data(corpus, labelling, np.arange(len(corpus)))
        root = Node(everything.counts.sum(axis=0))
        if self._prune:
            # Dealt out label by label, so that both halves see each label.
            order = np.lexsort((np.random.default_rng(self._seed).random(len(corpus)), labelling.label))
            growing, pruning = _Data(corpus, labelling, order[::2]), _Data(corpus, labelling, order[1::2])
            size = 0
            for _ in range(_MOST_CYCLES):
                growing.expand(root, self._repertoire)
                pruning.prune(root)
                growing, pruning = pruning, growing
                if size == (size := sum(1 for _ in root.walk())):
                    break
        else:
            everything.expand(root, self._repertoire)
        for node, structure in everything.descend(root):
            node.value = everything.counts[structure[FACTS].rows].sum(axis=0)
        self._root, self.labels = root, labelling.labels
        return self

    @property
    def root(self) -> Node[Array]:
        if self._root is None:
            raise ValueError("The tree has not been fitted.")
        return self._root

    def probabilities(self, sample: SampleLike) -> dict[str, float]:
        shares = self.root.value / self.root.value.sum()
        for node in self.root.path(as_sample(sample))[1:]:
            shares = _smoothed(node.value, shares)
        return dict(zip(self.labels, shares.tolist(), strict=True))

    def predict(self, sample: SampleLike) -> str:
        probabilities = self.probabilities(sample)
        return max(probabilities, key=probabilities.__getitem__)

    def as_forest(self) -> Forest:
        """A forest with the same probabilities, which a model can store. The tree must not have `sets`.

        Each label gets a copy of the tree, whose leaves hold the logarithm of that label's probability.
        """
        shares = {self.root: self.root.value / self.root.value.sum()}
        for node in self.root.walk():
            for child in node.split[1:] if node.split else ():
                shares[child] = _smoothed(child.value, shares[node])
        scores = np.log(np.maximum(list(shares.values()), _LEAST_SHARE))
        trees = []
        for label, column in enumerate(scores.T.tolist()):
            copies = {node: Node(score) for node, score in zip(shares, column, strict=True)}
            for node, copy in copies.items():
                if node.split:
                    question, yes, no = node.split
                    copy.split = question, copies[yes], copies[no]
            trees.append((label, copies[self.root]))
        return Forest.from_bytes(Packed.from_trees(self.labels, np.zeros(len(trees)), trees).to_bytes())

    def explain(self, sample: SampleLike) -> list[str]:
        return self._drawing().explain(as_sample(sample))

    def to_text(self) -> str:
        return self._drawing().to_text()

    def to_dot(self) -> str:
        return self._drawing().to_dot()

    def _drawing(self) -> ShownTree[Array]:
        return ShownTree(self.root, self._caption, cumulative=True)

    def _caption(self, counts: Array) -> str:
        return f"{self.labels[counts.argmax()]} ({counts.max():g} of {counts.sum():g})"


def _smoothed(counts: Array, parent_shares: Array) -> Array:
    shares: Array = (counts + _BORROWED * parent_shares) / (counts.sum() + _BORROWED)
    return shares


class _Data:
    """Some of the training samples, on their way down a tree."""

    def __init__(self, corpus: Corpus, labelling: Labelling, chosen: Array) -> None:
        self._corpus = corpus
        self.counts = np.zeros((corpus.size, len(labelling.labels)))
        np.add.at(self.counts, (labelling.row[chosen], labelling.label[chosen]), labelling.weight[chosen])
        roots = (FACTS, FOCUS, LEFT, RIGHT) if corpus.focused else (FACTS, SENTENCE)
        rows = np.unique(labelling.row[chosen])
        self._structure = {region: corpus.root(region).select(rows) for region in roots}

    def descend(self, root: Node[Array]) -> Iterator[tuple[Node[Array], Structure]]:
        """Each node before its children, which the caller may give it meanwhile."""
        waiting = [(root, self._structure)]
        while waiting:
            node, structure = waiting.pop()
            yield node, structure
            if node.split:
                question, *children = node.split
                waiting += zip(children, self._divide(structure, question), strict=True)

    def expand(self, root: Node[Array], repertoire: Repertoire) -> None:
        """Split the leaves until they are pure. Nodes that were there keep their labels."""
        old = set(root.walk()) if root.split else set()
        for node, structure in self.descend(root):
            counts = self.counts[structure[FACTS].rows]
            if node not in old:
                node.value = counts.sum(axis=0)
            if node.split is None and (question := Search(self._corpus, counts, repertoire).best(structure)):
                node.split = question, Node(node.value), Node(node.value)

    def prune(self, root: Node[Array]) -> None:
        """Cut each branch that makes no fewer errors on these samples than a leaf would."""
        reached = [(node, self.counts[known[FACTS].rows].sum(axis=0)) for node, known in self.descend(root)]
        errors: dict[Node[Array], float] = {}
        for node, counts in reversed(reached):
            errors[node] = counts.sum() - counts[node.value.argmax()]
            if node.split:
                below = errors[node.split[1]] + errors[node.split[2]]
                if below < errors[node] - 1e-9:
                    errors[node] = below
                else:
                    node.split = None

    def _divide(self, structure: Structure, question: TreeQuestion) -> tuple[Structure, Structure]:
        rows, opened = self._corpus.answer(question, structure[question.region])
        answers = np.isin(structure[FACTS].rows, rows)
        yes = {region: where.select(answers) for region, where in structure.items()}
        if opened:
            del yes[question.region]
            if question.region.part == "match":  # the gaps beside it are known already
                opened = {region: at for region, at in opened.items() if region.part in ("match", "between")}
        return yes | opened, {region: where.select(~answers) for region, where in structure.items()}
