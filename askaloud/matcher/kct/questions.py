"""The questions that a tree may ask, and the regions of a sample that they ask about.

A known structure is a list of regions. A YES answer cuts the region that was asked about into smaller ones,
so each region is named by the question that opened it, and every question has a meaning of its own,
wherever in a tree it stands. A gap, written "+", may be empty.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from askaloud.matcher.kct.sample import ORDINAL, Sample


class Region(NamedTuple):
    part: str  # a root region of `Sample.bounds`, or one of the `PARTS` of `opener`
    opener: TreeQuestion | None = None


class TreeQuestion(NamedTuple):
    region: Region
    kind: str  # a key of `TESTS`, or LENGTH
    symbols: tuple[str, ...] = ()  # a token matches when it carries any of them
    number: int = 0  # a distance or a length

    def opened(self) -> tuple[Region, ...]:
        """The regions that a YES answer makes known, from left to right."""
        return tuple(Region(part, self) for part in PARTS.get(self.kind, ()))


SENTENCE, FACTS, LEFT, FOCUS, RIGHT = map(Region, ("sentence", "facts", "left", "focus", "right"))
LENGTH = "length"  # does the gap hold at most `number` tokens?

# Each test sees the first and last matching positions in the region [start, end), and the question's number.
# They are written to work on integers, when asking, and on arrays, when growing.
TESTS: dict[str, Callable[[Any, Any, Any, Any, int], Any]] = {
    "J": lambda first, last, start, end, _: end - start == 1,  # joins the gap's edges
    "L": lambda first, last, start, end, _: first == start,  # at its left edge
    "R": lambda first, last, start, end, _: last == end - 1,  # at its right edge
    "U": lambda first, last, start, end, _: first == last,  # unique
    "T": lambda first, last, start, end, _: last == first + 1,  # adjacent twins
    "N": lambda first, last, start, end, _: last > first + 1,  # two, not adjacent
    "M": lambda first, last, start, end, _: first <= last,  # one or more
    "P": lambda first, last, start, end, _: (first == start) & (last == end - 1),  # partitions a match
    "early": lambda first, last, start, end, reach: first < start + reach,
    "late": lambda first, last, start, end, reach: last >= end - reach,
}

PARTS = {
    "J": ("match",),
    "L": ("match", "after"),
    "R": ("before", "match"),
    "U": ("before", "match", "after"),
    "T": ("before", "match", "after"),
    "N": ("before", "match", "between", "after"),
    "M": ("before", "match", "after"),
}


def part_bounds(kind: str, part: str, first: Any, last: Any, start: Any, end: Any) -> tuple[Any, Any]:
    """Where one part lies after a YES answer, for integers or arrays."""
    if kind == "L":
        last = first
    elif kind == "R":
        first = last
    if part == "before":
        return start, first
    if part == "after":
        return last + 1, end
    return (first, last + 1) if part == "match" else (first + 1, last)


def holds(question: TreeQuestion, sample: Sample) -> bool:
    if question.kind == LENGTH:
        bounds = _bounds(question.region, sample)
        return bounds is not None and bounds[1] - bounds[0] <= question.number
    return _match(question, sample) is not None


def _bounds(region: Region, sample: Sample) -> tuple[int, int] | None:
    if region.opener is None:
        return sample.bounds().get(region.part)
    match = _match(region.opener, sample)
    return match and part_bounds(region.opener.kind, region.part, *match)


def _match(question: TreeQuestion, sample: Sample) -> tuple[int, int, int, int] | None:
    if (bounds := _bounds(question.region, sample)) is None:
        return None
    start, end = bounds
    found = 0
    for symbol in question.symbols:
        found |= sample.positions.get(symbol, 0)
    found &= (1 << end) - (1 << start)
    match = (found & -found).bit_length() - 1, found.bit_length() - 1, start, end
    return match if found and TESTS[question.kind](*match, question.number) else None


def describe(question: TreeQuestion, known: Mapping[Region, TreeQuestion] | None = None) -> str:
    """The question as a pattern, such as "<+ M(from) FOCUS +>", within the YES answers already `known`."""
    if question.region == FACTS:
        facts = (fact if fact.startswith(ORDINAL) else f"given {fact}" for fact in question.symbols)
        return " or ".join(facts)
    answers = dict(known or {})
    asked: TreeQuestion | None = question
    while asked is not None:
        root = asked.region
        answers[root] = asked
        asked = root.opener
    roots = (SENTENCE,) if root == SENTENCE else (LEFT, FOCUS, RIGHT)
    return "<" + " ".join(filter(None, (_pattern(region, answers) for region in roots))) + ">"


def _pattern(region: Region, answers: Mapping[Region, TreeQuestion]) -> str:
    question = answers.get(region)
    if region == FOCUS:
        return f"FOCUS={_name(question)}" if question else "FOCUS"
    if question is None:
        return "+"
    if question.kind == LENGTH:
        return _short_gap(question.number)
    if question.kind == "early":
        return f"{_short_gap(question.number - 1)} {_name(question)} +"
    if question.kind == "late":
        return f"+ {_name(question)} {_short_gap(question.number - 1)}"
    parts = (
        _matched(question, answers) if part.part == "match" else _pattern(part, answers)
        for part in question.opened()
        if part.part != "between"
    )
    return " ".join(filter(None, parts))


def _matched(question: TreeQuestion, answers: Mapping[Region, TreeQuestion]) -> str:
    """The tokens that a question found, as narrowed by later questions about them."""
    name, shape = _name(question), question
    while later := answers.get(Region("match", shape)):
        if later.kind == "P":
            name = _name(later)
            break
        shape = later
    if shape.kind == "N":
        return " ".join(filter(None, (name, _pattern(Region("between", shape), answers), name)))
    return {"M": f"M({name})", "T": f"{name} {name}"}.get(shape.kind, name)


def _name(question: TreeQuestion) -> str:
    names = [f'"{symbol}"' if " " in symbol else symbol for symbol in question.symbols]
    return names[0] if len(names) == 1 else "{" + ", ".join(names) + "}"


def _short_gap(most: int) -> str:
    return f"+{{0,{most}}}" if most else ""
