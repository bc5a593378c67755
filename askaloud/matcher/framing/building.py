"""From an outline to its frame."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from askaloud.core.conditions import all_of, any_of, conjuncts, negated
from askaloud.core.frame import (
    Attribute,
    Condition,
    Constraint,
    Formula,
    Frame,
    Not,
    Operator,
    table_of,
)
from askaloud.core.measures import at_filter_grain
from askaloud.core.roles import through
from askaloud.matcher.absurdity import is_absurd
from askaloud.matcher.framing.grouping import grouped, ranked, tidied, within_groups
from askaloud.matcher.framing.pieces import (
    Unfit,
    attributes_for,
    column_for,
    contents_of,
    identity_of,
    subject_of,
    target_of,
)
from askaloud.matcher.framing.quotients import against_totals, as_a_share, as_an_average_total
from askaloud.matcher.outline import SHOWING, TESTING, TOP, Grain, Joint, Mode, Outline, Part, Role
from askaloud.matcher.reading import Refusal
from askaloud.matcher.values import with_ranges
from askaloud.parser.linking.catalog import ROWS, TERM, Catalog, Item

NOTHING_ASKED = Refusal("asks_the_database", "I didn't find a question about this database in that.")
MUDDLED = Refusal("parts_fit_together", "I can't make out how the parts of that fit together.")
_OPPOSITE: dict[str, Operator] = {"<": ">=", "<=": ">", ">": "<=", ">=": "<"}


@dataclass(slots=True)
class _Unit:
    """Tests that one mode covers: alternatives, each of which is tests that must all hold."""

    first: Part
    alternatives: list[list[Condition]]


def build_frame(outline: Outline, catalog: Catalog) -> Frame | Refusal:
    shown = [_lifted(part, outline, catalog) for part in outline.parts if part.role in SHOWING]
    if not (shown := shown or _rows_of_a_kind(outline, catalog)):
        return NOTHING_ASKED
    if is_absurd(outline, shown, catalog):
        return MUDDLED
    try:
        frame = _Builder(outline, catalog).clause(TOP, shown)
    except Unfit:
        return MUDDLED
    frame = _converted(at_filter_grain(frame, catalog.domain), shown)
    plain = frame.show and not frame.group and not any(attribute.is_total for attribute in frame.show)
    return replace(frame, distinct=True) if outline.distinct and plain else frame


def _rows_of_a_kind(outline: Outline, catalog: Catalog) -> list[Part]:
    """In "the longest yawl" a value is the noun, and stands for its rows. A value alone asks nothing."""
    tables = {part.target.table for part in outline.parts if part.target}
    tested = (part.target for part in outline.parts if part.role == Role.TEST and part.scope == TOP)
    kind = next((item for item in tested if item and item.holds in ("name", TERM)), None)
    if outline.follows or not kind or len(outline.parts) < 2:
        return []
    if kind.table in catalog.labels and (rows := contents_of(kind.table, catalog)) and rows.table in tables:
        return [Part(Role.SHOW, None, rows)]
    is_a_row = len(tables) > 1 and (catalog.names_its_rows(kind) or catalog.spec(kind).via)
    return [] if is_a_row else [Part(Role.SHOW, None, catalog.rows_of(kind.table))]


def _lifted(part: Part, outline: Outline, catalog: Catalog) -> Part:
    """The ids of those who lack something can't be found in the table of what they lack."""
    lacking = {
        other.target.table
        for other in outline.parts
        if other.role == Role.LACKS and other.target and other.target.holds == ROWS
    }
    if part.target and part.target.table in lacking:
        return replace(part, target=catalog.get(catalog.original(part.target.name)) or part.target)
    return part


def _converted(frame: Frame, shown: Sequence[Part]) -> Frame:
    factors = {target_of(part).name: part.factor for part in shown if part.factor != 1}

    def converted(attribute: Attribute) -> Attribute:
        if (factor := factors.get(attribute.column)) is None or attribute.aggregate == "count":
            return attribute
        step = (
            Formula("*", attribute, factor)
            if factor > 1
            else Formula("/", attribute, float(f"{1 / factor:.9g}"))
        )
        return Attribute(attribute.column, formula=step)

    return replace(frame, show=tuple(map(converted, frame.show))) if factors else frame


class _Builder:
    def __init__(self, outline: Outline, catalog: Catalog) -> None:
        self._outline, self._catalog = outline, catalog

    def clause(self, scope: int, shown: Sequence[Part]) -> Frame:
        parts = [part for part in self._outline.parts if part.scope == scope and part.role not in SHOWING]
        if any(part.role == Role.VERSUS for part in parts):
            raise Unfit
        show = tuple(
            dict.fromkeys(attribute for part in shown for attribute in attributes_for(self._catalog, part))
        )
        frame = Frame(subject_of(shown), show, via=self._outline.via.get(scope, ()))
        tests = [part for part in parts if part.role in TESTING]
        of_groups = [part for part in tests if part.of_totals or (part.aggregate and part.role == Role.TEST)]
        where = list(self._conditions([part for part in tests if part not in of_groups], shown, frame))
        if any(part.role == Role.SHARE for part in shown):
            return as_a_share(self._catalog, frame, where, parts, self._outline.grain)
        frame = replace(frame, where=with_ranges(conjuncts(*where)))
        frame = replace(frame, having=tuple(self._having(of_groups, shown, frame)))
        if any(part.role == Role.PER for part in parts):
            return as_an_average_total(self._catalog, frame, parts, self._outline.grain)
        frame = within_groups(self._catalog, ranked(self._catalog, frame, parts), shown)
        frame = grouped(self._catalog, frame, shown, self._outline.grain)
        # Only the subject's rows, shown as "table.*", are shown with all their details.
        return frame if any(part.role == Role.WHOLE for part in shown) else tidied(self._catalog, frame)

    def _conditions(self, tests: Sequence[Part], shown: Sequence[Part], frame: Frame) -> Iterator[Condition]:
        units: list[_Unit] = []
        for part in tests:
            condition = self._condition(part)
            if units and part.joint == Joint.OR:
                units[-1].alternatives.append([condition])
            elif units and part.joint == Joint.WITH:
                units[-1].alternatives[-1].append(condition)
            else:
                units.append(_Unit(part, [[condition]]))
        for unit in units:
            condition = any_of(all_of(with_ranges(tests)) for tests in unit.alternatives)
            if unit.first.mode == Mode.NOT:
                condition = negated(condition)
            if unit.first.mode == Mode.NEVER:
                condition = Not(
                    self._of_some_row(condition, identity_of(self._catalog, shown, Grain.VALUES), frame)
                )
            elif unit.first.joint == Joint.BOTH:
                condition = self._of_some_row(
                    condition, identity_of(self._catalog, shown, self._outline.grain), frame
                )
            yield condition

    def _condition(self, part: Part) -> Condition:
        if part.condition:
            return part.condition
        if part.role == Role.TEST:
            raise Unfit
        item = target_of(part)
        column = column_for(self._catalog, item)
        if part.role != Role.NEST:
            there = Constraint(column, "=", self._catalog.spec(item).yes) if item.holds == "flag" else None
            if item.holds == "number" and self._catalog.spec(item).range[:1] == (0,):
                there = Constraint(column, ">", 0)  # "with no children" is a zero
            there = there or Constraint(column, "known")
            return there if part.role == Role.HAS else Not(there)
        inside = [other for other in self._outline.parts if other.scope == part.at]
        if (
            len(inside) == 1
            and inside[0].role == Role.VERSUS
            and not part.aggregate
            and inside[0].target is not item
        ):
            return Constraint(column, part.operator, _other_side(self._catalog, item, target_of(inside[0])))  # type: ignore[arg-type]
        answer = Part(Role.AGGREGATE if part.aggregate else Role.SHOW, part.at, self._catalog.get(column))
        inner = self.clause(part.at or 0, [replace(answer, aggregate=part.aggregate)])
        if not (part.aggregate or inner.where or inner.best or inner.group or inner.limit):
            raise Unfit
        return Constraint(column, part.operator, replace(inner, show=inner.show or (Attribute(column),)))  # type: ignore[arg-type]

    def _of_some_row(self, condition: Condition, column: str, frame: Frame) -> Constraint:
        via = frame.via if table_of(column) == frame.subject else ()
        return Constraint(
            column, "=", Frame(table_of(column), (Attribute(column),), conjuncts(condition), via=via)
        )

    def _having(
        self, tests: Sequence[Part], shown: Sequence[Part], frame: Frame
    ) -> Iterator[tuple[Attribute, Operator, Any]]:
        for part in tests:
            if part.of_totals:
                inside = [self._condition(other) for other in self._outline.parts if other.scope == part.at]
                part = against_totals(self._catalog, part, shown, frame, inside)
            test = part.condition
            if not isinstance(test, Constraint) or part.joint == Joint.OR or isinstance(test.value, tuple):
                raise Unfit
            operator = test.operator if part.mode == Mode.PLAIN else _OPPOSITE.get(test.operator)
            if operator is None:
                raise Unfit
            yield attributes_for(self._catalog, part)[0], operator, test.value


def _other_side(catalog: Catalog, item: Item, other: Item) -> Attribute:
    """In "older than their MANAGER" it is the same column of the role's row."""
    spec = catalog.spec(other)
    if item.holds == ROWS:
        raise Unfit
    if spec.via and table_of(spec.target) == item.table and not catalog.spec(item).via:
        if catalog.spec(item).formula:
            raise Unfit
        return Attribute(through(catalog.domain, other.name, item.name))
    is_unlike = any(
        catalog.is_money(one) and catalog.is_no_money(two) for one, two in ((item, other), (other, item))
    )
    if is_unlike or _comparable_as(catalog, item) != _comparable_as(catalog, other):
        raise Unfit
    return Attribute(other.name)


def _comparable_as(catalog: Catalog, item: Item) -> str:
    if item.holds == "period":
        return "date" if catalog.spec(item).period == "day" else "number"
    return {"text": "name", "id": "number"}.get(item.holds, item.holds)
