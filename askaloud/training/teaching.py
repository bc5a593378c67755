"""From an example to what each forest should have said about it."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, product
from sys import intern
from typing import Any

from askaloud.core.frame import AnyOf, Condition, Constraint, Frame
from askaloud.core.joins import row_identity
from askaloud.matcher import decisions
from askaloud.matcher.completing import completed
from askaloud.matcher.decisions import Decider, Facts, Option
from askaloud.matcher.details import NO_AGGREGATE
from askaloud.matcher.framing.building import build_frame
from askaloud.matcher.kct import Sample
from askaloud.matcher.outline import SHOWING, TOP, Grain, Outline, Part, Role
from askaloud.matcher.reading import Refusal
from askaloud.matcher.symbols import SAYS
from askaloud.parser.linking.catalog import Item
from askaloud.support.errors import UnusableExample
from askaloud.training.alignment import SURE, Placed, adapted, joined, placed
from askaloud.training.judging import Reference, RowJudge
from askaloud.training.needs import Need, Style, needs_of

_HINTED = (0.2, 0.35)  # the least fit of a shown column, and of a count
_MOST_TRIES = 24  # of grains and ways, for one outline


@dataclass(slots=True)
class Lesson:
    """Every decision that leads to one example's frame."""

    labelled: list[tuple[str, Sample, str]] = field(default_factory=list)  # a forest, a sample and its label
    chosen: list[tuple[str, list[Sample], int]] = field(default_factory=list)  # rivals, and the right one


def lesson_for(decider: Decider, frame: Frame, reference: Reference, judge: RowJudge) -> Lesson:
    """Raises `UnusableExample` unless some outline gives a frame with the reference's rows."""
    catalog, fault, tried = decider.question.catalog, None, set()
    styles = sorted(Style, key=lambda style: catalog.domain.nested and style != Style.NESTED)
    for style, loosely in product(styles, (True, False)):
        try:
            needs = adapted(decider.question, needs_of(frame, reference.headings, decider.question, style))
            for need in () if loosely else needs:
                need.others = ()
            if (key := (loosely, *map(repr, needs))) in tried:
                continue
            tried.add(key)
            first = None
            for outline, lesson in _lessons(decider, frame, _outline(decider, needs, loosely)):
                for built in _frames(outline, decider):
                    first = first or built
                    if isinstance(built, Frame) and judge.is_right(built, reference):
                        return lesson
            raise UnusableExample(
                f"its words give other rows than its SQL, as: {getattr(first, 'reason', first)}"
            )
        except UnusableExample as error:
            fault = fault or error
    raise fault or UnusableExample("it has no outline")


def _frames(outline: Outline, decider: Decider) -> Iterator[Frame | Refusal]:
    catalog = decider.question.catalog
    yield build_frame(outline, catalog)
    if (whole := completed(outline, decider.question, decider.earlier)) != outline:
        yield build_frame(whole, catalog)


def _outline(decider: Decider, needs: Sequence[Need], loosely: bool) -> Outline:
    question, earlier = decider.question, decider.earlier
    found = placed(question, needs)
    unsure = [need for need in needs if need not in found or found[need][1] < SURE]
    # A condition is kept whole, so one of its tests without a word takes the others with it.
    whole = {id(need.source) for need in unsure if need.source}
    inherited = [
        n for n in needs if (n in unsure or id(n.source) in whole) and any(_gives(old, n) for old in earlier)
    ]
    kept = []
    if inherited:
        said_again = [need for need in needs if need.part.role not in SHOWING]
        kept = [old for old in earlier if any(_gives(old, need) for need in (*inherited, *said_again))]
    # A column that no word hints at is the SQL's own addition, if the rows are right without it.
    shown = [need for need in needs if need.part.role in SHOWING]
    faint = [
        n for n in shown if loosely and (n not in found or found[n][1] < _HINTED[n.part.role == Role.COUNT])
    ]
    unsaid = [
        n
        for n in unsure
        if n.part.role in (Role.SHOW, Role.COUNT) and (n.optional or n in faint[: len(shown) - 1])
    ]
    if len(shown) == 1 and shown[0] not in found:
        unsaid += shown  # a value may stand for its rows
    unsaid = [need for need in unsaid if need not in inherited]
    if inherited or unsaid:
        needs = [need for need in needs if need not in (*inherited, *unsaid)]
        found = placed(question, needs)
    for need in needs:
        if need not in found and not need.optional:
            what = need.part.condition or f"{need.part.role} {need.part.target or need.part.count}"
            raise UnusableExample(f"no word says: {what}")
    follows = bool(kept) or (bool(earlier) and _points_back(decider, found))
    return Outline((*kept, *joined(needs, found, inherited)), follows)


def _gives(old: Part, need: Need) -> bool:
    if old.is_last_answer:
        return _picks(old.condition) == _picks(need.source)
    if need.source is not None:
        return _unplaced(old.condition) == _unplaced(need.source) or (
            isinstance(need.source, AnyOf) and old.condition == need.part.condition
        )
    part = need.part
    alike = (old.role, old.aggregate, old.descending, old.count, old.condition)
    original = old.target and old.target.name
    same = old.target in (part.target, *need.others) or bool(part.target and original in part.target.columns)
    names_them = (
        old.target and part.target and old.role == Role.SHOW and old.target.table == part.target.table
    )
    same = same or bool(names_them and original and original.endswith("*") and need.others)
    return same and alike == (part.role, part.aggregate, part.descending, part.count, part.condition)


def _unplaced(test: Condition | None) -> Condition | None:
    """Without its table, since SQL may test a key or a reference to it."""
    return replace(test, column=test.column.rpartition(".")[2]) if isinstance(test, Constraint) else test


def _picks(test: Condition | None) -> object:
    """How the inner frame of a test picks its rows."""
    inner = test.value if isinstance(test, Constraint) and test.operator == "=" else None
    return isinstance(inner, Frame) and (inner.best, inner.having, inner.limit, inner.limit and inner.order)


def _points_back(decider: Decider, found: Placed) -> bool:
    """Whether the turn leaves it to the last one to say which table it is about."""
    question = decider.question
    tables = {part.target.table for part, _ in found.values() if part.target and part.role in SHOWING}
    said = any(question.anywhere[question.catalog.rows_of(table).number] >= SAYS for table in tables)
    return not said and question.has_cue("pronoun")


def _lessons(decider: Decider, frame: Frame, outline: Outline) -> Iterator[tuple[Outline, Lesson]]:
    """The outline with each grain and way, those of the example's own SQL first."""
    catalog = decider.question.catalog
    originals = map(catalog.original, frame.group)
    by_key = any((name,) == row_identity(catalog.domain, name.rpartition(".")[0]) for name in originals)
    waiting = [replace(outline, grain=Grain.ROWS if by_key else Grain.VALUES, via={TOP: frame.via})]
    for tries, wanted in enumerate(waiting):
        teacher = _Teacher(wanted, decider.earlier)
        yield decider.outline(teacher), teacher.lesson
        if tries < _MOST_TRIES:
            waiting += [other for other in teacher.others if other not in waiting][
                : _MOST_TRIES - len(waiting)
            ]


class _Teacher:
    """Answers for the forests as an outline does, and notes each question."""

    def __init__(self, outline: Outline, earlier: Sequence[Part]) -> None:
        self._outline, self._earlier = outline, earlier
        self._parts = {part.at: part for part in outline.parts if part.at is not None}
        self.lesson = Lesson()
        self.others: list[Outline] = []  # with another answer where the SQL leaves it open

    def label(self, forest: str, about: int | None, sample: Sample, allowed: Sequence[str]) -> str:
        label = self._answer(forest, about)
        if label not in allowed:
            raise UnusableExample(f"its {forest} can't be '{label}' there")
        self.lesson.labelled.append(
            (forest, replace(sample, facts=frozenset(map(intern, sample.facts))), str(label))
        )
        return label

    def choice(
        self, forest: str, about: int, key: Hashable, rivals: Callable[[], Sequence[tuple[Option, Facts]]]
    ) -> Option | None:
        found = rivals()
        options: list[Any] = [option for option, _ in found]
        wanted: object = self.hint(about)
        if forest == decisions.WAY:
            vias = self._outline.via
            wanted = vias.get(about, ()) if vias.get(about, ()) in options else options[0]
            self.others += [
                replace(self._outline, via={**vias, about: via}) for via in options if via != wanted
            ]
        if wanted not in options:
            raise UnusableExample(f"{wanted} can't be the target there")
        samples = [Sample((), None, frozenset(map(intern, chain(*facts)))) for _, facts in found]
        self.lesson.chosen.append((forest, samples, right := options.index(wanted)))
        return found[right][0]

    def hint(self, at: int) -> Item | None:
        return self._parts[at].target if at in self._parts else None

    def _answer(self, forest: str, about: int | None) -> str:
        outline = self._outline
        if forest == decisions.MOVE:
            return decisions.FOLLOW if outline.follows else decisions.FRESH
        if forest == decisions.GRAIN:
            self.others += [replace(outline, grain=grain) for grain in Grain if grain != outline.grain]
            return outline.grain
        if forest == decisions.KEEP:
            return decisions.KEPT if self._earlier[about or 0] in outline.parts else decisions.DROPPED
        part = self._parts.get(about or 0, Part(Role.NONE, about))
        inside = decisions.INSIDE_LAST if part.scope < (about or 0) else decisions.INSIDE_NEXT
        return {
            decisions.ROLE: part.role,
            decisions.AGGREGATE: part.aggregate or NO_AGGREGATE,
            decisions.DIRECTION: decisions.GREATEST if part.descending else decisions.LEAST,
            decisions.OPERATOR: part.operator,
            decisions.SCOPE: decisions.OUTSIDE if part.scope == TOP else inside,
            decisions.MODE: part.mode,
            decisions.JOINT: part.joint,
        }[forest]
