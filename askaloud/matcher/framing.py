"""From an outline to its frame."""

import datetime as dt
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from askaloud.core.conditions import all_of, any_of, columns_in, conjuncts, negated
from askaloud.core.frame import (
    Attribute,
    Condition,
    Constraint,
    Formula,
    Frame,
    Not,
    Operator,
    Ranking,
    table_of,
)
from askaloud.core.joins import row_identity
from askaloud.core.measures import at_filter_grain, average_per, percentage
from askaloud.core.roles import through
from askaloud.matcher.absurdity import is_absurd
from askaloud.matcher.outline import RANKING, SHOWING, TESTING, TOP, Grain, Joint, Mode, Outline, Part, Role
from askaloud.matcher.reading import Refusal
from askaloud.matcher.values import with_ranges
from askaloud.parser.linking.catalog import ROWS, TERM, Catalog, Item

NOTHING_ASKED = Refusal("asks_the_database", "I didn't find a question about this database in that.")
MUDDLED = Refusal("parts_fit_together", "I can't make out how the parts of that fit together.")
_OPPOSITE: dict[str, Operator] = {"<": ">=", "<=": ">", ">": "<=", ">=": "<"}


class _Unfit(Exception):
    """Ends the building of a frame from however deep inside it."""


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
    except _Unfit:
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
    factors = {_target(part).name: part.factor for part in shown if part.factor != 1}

    def converted(attribute: Attribute) -> Attribute:
        if (factor := factors.get(attribute.column)) is None or attribute.aggregate == "count":
            return attribute
        step = (
            Formula("*", attribute, factor) if factor > 1 else Formula("/", attribute, round(1 / factor, 6))
        )
        return Attribute(attribute.column, formula=step)

    return replace(frame, show=tuple(map(converted, frame.show))) if factors else frame


def subject_of(shown: Sequence[Part]) -> str:
    """The table whose rows are counted or added up, or else the first that is shown."""
    totalled = [part for part in shown if part.aggregate in ("count", "sum", "avg")]
    return _target((*totalled, *sorted(shown, key=lambda part: part.sets_apart))[0]).table


def grain_matters(parts: Sequence[Part], catalog: Catalog) -> bool:
    """Whether the shown values and the rows that hold them could give different answers."""
    plain = [_target(part) for part in parts if part.role == Role.SHOW]
    if not plain or len(row_identity(catalog.domain, plain[0].table)) != 1:
        return False
    if all(item.name in catalog.refers_to for item in plain):
        return False
    if any(item.holds == ROWS or catalog.spec(item).unique for item in plain):
        return False
    matched = (p for p in parts if p.scope == TOP and (p.aggregate or p.joint == Joint.BOTH))
    return any(part.role != Role.NEST and _target(part).table != plain[0].table for part in matched)


class _Builder:
    def __init__(self, outline: Outline, catalog: Catalog) -> None:
        self._outline, self._catalog, self._domain = outline, catalog, catalog.domain

    def clause(self, scope: int, shown: Sequence[Part]) -> Frame:
        parts = [part for part in self._outline.parts if part.scope == scope and part.role not in SHOWING]
        if any(part.role == Role.VERSUS for part in parts):
            raise _Unfit
        show = tuple(dict.fromkeys(attribute for part in shown for attribute in self._shown(part)))
        frame = Frame(subject_of(shown), show, via=self._outline.via.get(scope, ()))
        tests = [part for part in parts if part.role in TESTING]
        of_groups = [part for part in tests if part.of_totals or (part.aggregate and part.role == Role.TEST)]
        where = list(self._conditions([part for part in tests if part not in of_groups], shown, frame))
        if any(part.role == Role.SHARE for part in shown):
            return self._as_a_share(frame, where, parts)
        frame = replace(frame, where=with_ranges(conjuncts(*where)))
        frame = replace(frame, having=tuple(self._having(of_groups, shown, frame)))
        if any(part.role == Role.PER for part in parts):
            return self._as_an_average_total(frame, parts)
        frame = self._grouped(self._within(self._ranked(frame, parts), shown), shown)
        # Only the subject's rows, shown as "table.*", are shown with all their details.
        return frame if any(part.role == Role.WHOLE for part in shown) else self._tidied(frame)

    def _as_a_share(self, frame: Frame, where: list[Condition], parts: Sequence[Part]) -> Frame:
        totals = [attribute for attribute in frame.show if attribute.aggregate]
        if len(totals) != 1 or any(part.role not in TESTING or part.aggregate for part in parts):
            raise _Unfit
        (whole,) = totals
        groups = [attribute.column for attribute in frame.show if not attribute.aggregate]
        # A period mostly only says when: "the share of rush orders in May", "each shop's share in May".
        tests = [test for test in where if not self._is_a_period(test)] or ([] if groups else where)
        if tests:
            meeting = where.pop(where.index(tests[-1]))
            share = percentage(replace(whole, where=conjuncts(meeting)), whole)
        elif groups:
            share = percentage(whole, replace(whole, overall=True))
        else:
            raise _Unfit
        frame = self._tidied(self._grouped(replace(frame, where=conjuncts(*where)), ()))
        return replace(frame, show=tuple(share if shown == whole else shown for shown in frame.show))

    def _is_a_period(self, test: Condition) -> bool:
        is_fixed = isinstance(test, Constraint) and isinstance(test.value, dt.date | tuple)
        return is_fixed and self._domain.column(next(columns_in(test))).holds == "date"

    def _as_an_average_total(self, frame: Frame, parts: Sequence[Part]) -> Frame:
        each, *others = (part for part in parts if part.role not in TESTING)
        if others or frame.having or len(frame.show) != 1 or frame.show[0].aggregate not in ("avg", "count"):
            raise _Unfit
        (total,), item = frame.show, _target(each)
        if item.holds == ROWS and item.table == frame.subject:
            raise _Unfit  # that is the plain average
        total = replace(total, aggregate="sum") if total.aggregate == "avg" else total
        return replace(frame, show=(average_per(total, item.name),))

    def _shown(self, part: Part) -> list[Attribute]:
        item = _target(part)
        if part.role == Role.WHOLE:
            return [Attribute(item.name)]
        if part.through:
            return [Attribute(through(self._domain, part.through.name, item.name))]
        if part.aggregate == "count" and (item.name,) == row_identity(self._domain, item.table):
            item = self._catalog.rows_of(item.table)
        return [Attribute(column, part.aggregate) for column in item.columns or (item.name,)]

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
                condition = Not(self._of_some_row(condition, self._identity(shown, Grain.VALUES), frame))
            elif unit.first.joint == Joint.BOTH:
                condition = self._of_some_row(condition, self._identity(shown, self._outline.grain), frame)
            yield condition

    def _condition(self, part: Part) -> Condition:
        if part.condition:
            return part.condition
        if part.role == Role.TEST:
            raise _Unfit
        item = _target(part)
        column = self._column_for(item)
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
            return Constraint(column, part.operator, self._other_side(item, _target(inside[0])))  # type: ignore[arg-type]
        answer = Part(Role.AGGREGATE if part.aggregate else Role.SHOW, part.at, self._catalog.get(column))
        inner = self.clause(part.at or 0, [replace(answer, aggregate=part.aggregate)])
        if not (part.aggregate or inner.where or inner.best or inner.group or inner.limit):
            raise _Unfit
        return Constraint(column, part.operator, replace(inner, show=inner.show or (Attribute(column),)))  # type: ignore[arg-type]

    def _other_side(self, item: Item, other: Item) -> Attribute:
        """In "older than their MANAGER" it is the same column of the role's row."""
        spec = self._catalog.spec(other)
        if item.holds == ROWS:
            raise _Unfit
        if spec.via and table_of(spec.target) == item.table and not self._catalog.spec(item).via:
            return Attribute(through(self._domain, other.name, item.name))
        if (item.holds == "date") != (other.holds == "date"):
            raise _Unfit
        return Attribute(other.name)

    def _column_for(self, item: Item) -> str:
        """The item's column, or one that every row of its table has."""
        if item.holds != ROWS:
            return item.columns[-1] if item.columns else item.name
        joined = (near for near in self._catalog.refers_to if table_of(near) == item.table)
        for column in (*self._domain.table(item.table).key, *joined):
            return column
        raise _Unfit

    def _identity(self, shown: Sequence[Part], grain: Grain) -> str:
        """The column by which two rows give the same answer."""
        part = next((part for part in shown if not part.aggregate), shown[0])
        item = _target(part)
        is_measured = part.aggregate not in (None, "count")
        by_rows, key = (
            grain == Grain.ROWS or is_measured or item.columns,
            row_identity(self._domain, item.table),
        )
        if is_measured and len(key) != 1:
            raise _Unfit
        return key[0] if by_rows and len(key) == 1 else self._column_for(item)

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
                part = self._against_the_average(part, shown, frame)
            test = part.condition
            if not isinstance(test, Constraint) or part.joint == Joint.OR or isinstance(test.value, tuple):
                raise _Unfit
            operator = test.operator if part.mode == Mode.PLAIN else _OPPOSITE.get(test.operator)
            if operator is None:
                raise _Unfit
            yield self._shown(part)[0], operator, test.value

    def _against_the_average(self, nest: Part, shown: Sequence[Part], frame: Frame) -> Part:
        item, each = _target(nest), _target(shown[0])
        if item.table == each.table or any(part.scope == nest.at for part in self._outline.parts):
            raise _Unfit
        total = Attribute(item.name, "count" if item.holds == ROWS else "sum")
        is_row = each.holds == ROWS or each.columns or self._catalog.names_its_rows(each)
        average = average_per(total, f"{each.table}.*" if is_row else each.name)
        inner = Frame(item.table, (average,), frame.where, via=frame.via)
        return replace(nest, aggregate=total.aggregate, condition=Constraint(item.name, nest.operator, inner))  # type: ignore[arg-type]

    def _ranked(self, frame: Frame, parts: Sequence[Part]) -> Frame:
        best, order = (
            tuple(
                dict.fromkeys(
                    Ranking(attribute, part.descending, part.count or 1)
                    for part in parts
                    if part.role == role
                    for attribute in self._shown(part)
                )
            )
            for role in RANKING
        )
        limits = [part.count for part in parts if part.role == Role.LIMIT]
        if len(limits) > 1 or any(
            a.attribute.column.endswith("*") and not a.attribute.aggregate for a in best
        ):
            raise _Unfit
        if any(ranking.place > 1 for ranking in (*order, *(best if limits else ()))):
            raise _Unfit
        if limits and (limits != [1] or not best):
            return replace(frame, order=tuple(dict.fromkeys(best + order)), limit=limits[0])
        # In "the oldest boat of the largest harbour" the harbour is chosen first.
        best = tuple(sorted(best, key=lambda ranking: table_of(ranking.attribute.column) == frame.subject))
        return replace(frame, best=best, order=order)

    def _within(self, frame: Frame, shown: Sequence[Part]) -> Frame:
        heading = next((_target(part) for part in shown if part.sets_apart), None)
        if heading is None:
            return frame
        if (
            len(frame.best) != 1
            or frame.limit
            or (frame.best[0].place > 1 and not frame.best[0].attribute.aggregate)
        ):
            raise _Unfit
        is_a_row = heading.holds == ROWS or heading.columns
        key = row_identity(self._domain, heading.table) if is_a_row else (heading.name,)
        if len(key) != 1 or (is_a_row and heading.table == frame.subject):
            raise _Unfit
        return replace(frame, best=(replace(frame.best[0], within=key[0]),))

    def _grouped(self, frame: Frame, shown: Sequence[Part]) -> Frame:
        plain = [attribute for attribute in frame.show if not attribute.aggregate]
        picks = frame.having or any(ranking.attribute.aggregate for ranking in frame.best + frame.order)
        if not plain and frame.order and not (frame.limit or picks):
            raise _Unfit  # one total can't be sorted
        if not picks and len(plain) in (0, len(frame.show)):
            return frame
        if not plain:  # "how many shops have over ten orders": the groups are picked, and then counted
            column = self._identity(shown, Grain.VALUES)
            picked = replace(frame, show=(Attribute(column),), group=(column,))
            return Frame(frame.subject, frame.show, (Constraint(column, "=", picked),))
        counted = (*(r.attribute for r in frame.best + frame.order), *(test[0] for test in frame.having))
        totalled = {table_of(a.column) for a in counted if a.aggregate == "count"}
        # Where no row has two of what is counted, only the values can differ in their counts.
        counting = totalled | {table_of(a.column) for a in frame.show if a.aggregate == "count"}
        one_each = any(
            table_of(near) in counting
            and table_of(far) == table_of(plain[0].column)
            and self._domain.column(near).unique
            for near, far in self._catalog.refers_to.items()
        )
        by_grain = self._outline.grain == Grain.ROWS and not one_each
        group: list[str] = []
        for attribute in plain:
            table = table_of(attribute.column)
            key = self._domain.table(table).key
            is_unique = self._domain.column(attribute.column).unique and table not in totalled
            whole = attribute.column.endswith("*") or is_unique
            by_rows = whole or (by_grain and table == table_of(plain[0].column))
            if attribute.column.endswith("*") and not key:
                raise _Unfit
            group += key if by_rows and key else [attribute.column]
        for table in (
            table_of(a.column) for a in counted if a.aggregate == "count" and a.column.endswith("*")
        ):
            spec = self._domain.table(table)
            is_a_person = spec.given and {spec.given, spec.name} <= set(group)
            if is_a_person or (spec.key and not spec.shared_key and set(spec.key) <= set(group)):
                raise _Unfit  # each group would count one row: its own
        totals = tuple(attribute for attribute in frame.show if attribute.aggregate)
        is_own = {Attribute(f"{frame.subject}.*")} == set(plain) and not self._domain.table(
            frame.subject
        ).shared_key
        if (
            is_own
            and not picks
            and all(a.aggregate == "avg" and table_of(a.column) == frame.subject for a in totals)
        ):
            return replace(frame, show=totals)  # "the average fee per booking" is one figure
        kind = self._domain.column(group[0])
        if (frame.best or frame.limit) and len(group) == 1 and kind.gaps and kind.holds == "name":
            # The commonest colour is a colour, even where most rows have none.
            frame = replace(frame, where=conjuncts(*frame.where, Constraint(group[0], "known")))
        return replace(frame, group=tuple(dict.fromkeys(group)))

    def _tidied(self, frame: Frame) -> Frame:
        """The form that `from_sql` gives the same question."""
        show = frame.show
        if len(show) == 1 and show[0].aggregate in ("min", "max") and not (frame.group or frame.limit):
            plain = Attribute(show[0].column)
            best = dict.fromkeys((*frame.best, Ranking(plain, show[0].aggregate == "max")))
            return replace(frame, show=(plain,), best=tuple(best))
        if frame.group and any(attribute.aggregate for attribute in show) and not frame.best:
            keys = {Attribute(f"{table_of(column)}.*") for column in frame.group} | set(
                map(Attribute, frame.group)
            )
            if all(attribute.aggregate or attribute in keys for attribute in show):
                return replace(frame, show=tuple(attribute for attribute in show if attribute.aggregate))
        if len(show) > 1:
            return replace(
                frame, show=tuple(dict.fromkeys(each for shown in show for each in self._by_name(shown)))
            )
        return replace(frame, show=()) if show == (Attribute(f"{frame.subject}.*"),) else frame

    def _by_name(self, shown: Attribute) -> list[Attribute]:
        """Beside other columns, rows go by their names and not by all their details."""
        table = self._domain.table(table_of(shown.column))
        if shown.aggregate or not shown.column.endswith("*") or not table.name:
            return [shown]
        return [Attribute(column) for column in (table.given, table.name) if column]


def _target(part: Part) -> Item:
    if part.target is None:
        raise _Unfit
    return part.target
