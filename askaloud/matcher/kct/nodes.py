"""A tree's nodes: following them, and writing them out for a person to read."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Generic, TypeVar

from askaloud.matcher.kct.questions import PARTS, Region, TreeQuestion, describe, holds
from askaloud.matcher.kct.sample import Sample

Value = TypeVar("Value")
Known = dict[Region, TreeQuestion]


@dataclass(eq=False, slots=True)
class Node(Generic[Value]):
    value: Value
    split: tuple[TreeQuestion, Node[Value], Node[Value]] | None = (
        None  # the question, its YES and its NO child
    )

    def path(self, sample: Sample) -> list[Node[Value]]:
        """The nodes from this one to the sample's leaf."""
        nodes = [self]
        while split := nodes[-1].split:
            question, yes, no = split
            nodes.append(yes if holds(question, sample) else no)
        return nodes

    def walk(self) -> Iterator[Node[Value]]:
        """This node and all below it, each before its children."""
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            if node.split:
                waiting += node.split[:0:-1]


@dataclass(frozen=True, slots=True)
class ShownTree(Generic[Value]):
    """A tree in words. With `cumulative`, each pattern shows the whole known structure at its node."""

    root: Node[Value]
    caption: Callable[[Value], str]
    cumulative: bool

    def explain(self, sample: Sample) -> list[str]:
        lines = []
        known: Known = {}
        *inner, leaf = self.root.path(sample)
        for question in (node.split[0] for node in inner if node.split):
            answer = holds(question, sample)
            lines.append(f"{describe(question, known)}? {'yes' if answer else 'no'}")
            known = self._learn(known, question) if answer else known
        return [*lines, self.caption(leaf.value)]

    def to_text(self) -> str:
        return "\n".join(self._lines(self.root, {}, ""))

    def _lines(self, node: Node[Value], known: Known, indent: str) -> Iterator[str]:
        # NO chains are long, so they are written flat.
        keyword = "if"
        while node.split:
            question, yes, node = node.split
            line = f"{indent}{keyword} {describe(question, known)}:"
            if yes.split:
                yield line
                yield from self._lines(yes, self._learn(known, question), indent + "    ")
            else:
                yield f"{line} {self.caption(yes.value)}"
            keyword = "elif"
        yield indent + ("else: " if keyword == "elif" else "") + self.caption(node.value)

    def dot_statements(self, prefix: str) -> Iterator[str]:
        names = {node: f"{prefix}{number}" for number, node in enumerate(self.root.walk())}
        known: dict[Node[Value], Known] = {self.root: {}}
        for node, name in names.items():
            if node.split is None:
                yield f"{name} [label={_quoted(self.caption(node.value))}, style=rounded]"
                continue
            question, yes, no = node.split
            known[yes], known[no] = self._learn(known[node], question), known[node]
            yield f"{name} [label={_quoted(describe(question, known[node]) + '?')}]"
            yield f"{name} -> {names[yes]} [label=yes]"
            yield f"{name} -> {names[no]} [label=no]"

    def to_dot(self) -> str:
        return digraph([self])

    def _learn(self, known: Known, question: TreeQuestion) -> Known:
        shapes_the_pattern = question.kind in PARTS or question.kind == "P"
        return known | {question.region: question} if self.cumulative and shapes_the_pattern else known


def digraph(drawings: list[ShownTree[Value]]) -> str:
    statements = [line for n, drawing in enumerate(drawings) for line in drawing.dot_statements(f"t{n}n")]
    return "digraph {\n" + "".join(f"  {line};\n" for line in ["node [shape=box]", *statements]) + "}\n"


def _quoted(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;") + '"'
