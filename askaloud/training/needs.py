"""An example's frame as the parts that an outline needs, before any has a word."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from itertools import count

from askaloud.core.conditions import columns_in, conjuncts, is_filter, negated
from askaloud.core.domain import THROUGH
from askaloud.core.frame import AllOf, AnyOf, Attribute, Condition, Constraint, Frame, Not, table_of
from askaloud.core.joins import row_identity
from askaloud.core.nouns import share_in
from askaloud.matcher.outline import Mode, Part, Role
from askaloud.matcher.symbols import Question
from askaloud.parser.linking.catalog import FULL_NAME, ROWS, TERM, Catalog, Item
from askaloud.support.errors import UnusableExample


class Style(Enum):
    """What to make of "is one of that frame's answers". SQL alone doesn't tell; the rows do."""

    FLAT = auto()  # the inner frame's parts are the outer one's
    APART = auto()  # they hold of some row with the same answer: "both", "never"
    NESTED = auto()


@dataclass(eq=False, slots=True)
class Need:
    part: Part
    others: tuple[Item, ...] = ()  # targets that would do as well
    optional: bool = False  # the question may well not say it
    unit: int = 0  # tests with one unit share a mode
    alternative: int = 0  # within a unit, tests with different ones are joined by "or"
    apart: bool = False  # its unit may hold of another row
    nest: Need | None = None  # whose inner phrase it is in
    source: Condition | None = field(default=None, repr=False)  # the outermost condition that it comes from


def needs_of(frame: Frame, headings: Sequence[str], question: Question, style: Style) -> list[Need]:
    """`headings` are the names of the reference's columns, which tell a row's key from its name."""
    catalog = question.catalog
    terms = [item for values in question.linked.values for item in values if item.holds == TERM]
    taker = _Taker(catalog, style, frame, terms)
    shares = [share[0] for share in map(share_in, frame.show) if share and share[1]]
    if len(shares) == sum(shown.is_total for shown in frame.show) == 1:
        (part,), plain = shares, tuple(shown for shown in frame.show if not shown.is_total)
        whole = Need(Part(Role.SHARE, None, catalog.get(part.column), part.aggregate))
        groups = taker.shown(replace(frame, show=(*plain, Attribute(part.column, part.aggregate))), headings)
        shown = [need for need in groups if need.part.role == Role.SHOW]
        return [whole, *shown, *taker.restricting(replace(frame, where=(*frame.where, *part.where)), None)]
    if len(frame.show) == 1 and (needs := _as_an_average_total(frame.show[0], catalog)):
        return [*needs, *taker.restricting(frame, None)]
    return [*taker.shown(frame, headings), *taker.restricting(frame, None)]


def _as_an_average_total(shown: Attribute, catalog: Catalog) -> list[Need]:
    sides = shown.operands
    if not shown.formula or shown.formula.sign != "/" or len(sides) != 2 or sides[1].aggregate != "count":
        return []
    total, each = (catalog.get(side.column) for side in sides)
    if not (total and each) or any(side.formula or side.where for side in sides):
        return []
    parts = {"sum": Part(Role.AGGREGATE, None, total, "avg"), "count": Part(Role.COUNT, None, total, "count")}
    part = parts.get(sides[0].aggregate or "")
    return [Need(part), Need(Part(Role.PER, None, each))] if part else []


class _Taker:
    def __init__(self, catalog: Catalog, style: Style, whole: Frame, terms: Sequence[Item]) -> None:
        """`terms` are those that the question says."""
        self._catalog, self._style, self._whole, self._terms = catalog, style, whole, terms
        self._units = count(1)
        self._terms_taken: list[Part] = []

    def shown(self, frame: Frame, headings: Sequence[str]) -> Iterator[Need]:
        show = frame.show or (() if frame.group and not headings else (Attribute(f"{frame.subject}.*"),))
        show = tuple(map(_unconverted, show))
        plain = [item for shown in show if not shown.aggregate for item in self._as_headed(shown, headings)]
        for column in frame.group:
            original = self._catalog.original(column)
            is_row = (original,) == row_identity(self._catalog.domain, table_of(original))
            tables = {item.table for item in plain} | {
                table_of(self._catalog.original(i.name)) for i in plain
            }
            if not (
                {table_of(column), table_of(original)} & tables
                and (is_row or not any(a.aggregate for a in show))
            ):
                whole = self._as_headed(Attribute(f"{table_of(original)}.*"), headings) if is_row else []
                whole = [item for item in whole if item.holds != ROWS]
                if column.rpartition(".")[2].casefold() in map(str.casefold, headings) or not whole:
                    whole = [
                        self._item(Attribute(column)),
                        *(item for item in whole if item.name != original),
                    ]
                plain += whole
        plain = list(dict.fromkeys(plain))
        for table in dict.fromkeys(item.table for item in plain):
            stored = [i for i in self._catalog.items if i.table == table and self._is_stored(i)]
            if len(stored) > 2 and set(stored) <= set(plain):
                plain = [item for item in plain if item not in stored]
                yield Need(Part(Role.WHOLE, None, self._catalog.rows_of(table)))
        for item in plain:
            original = self._catalog.original(item.name)
            names_rows = original in self._catalog.domain.table(table_of(original)).naming
            alone = sum(other.table == item.table for other in plain) == 1
            others = (
                (self._catalog.rows_of(table_of(original)),)
                if names_rows and (alone or item.holds == "id")
                else ()
            )
            only_groups = item.name in frame.group and item.name.rpartition(".")[2].casefold() not in map(
                str.casefold, headings
            )
            yield Need(Part(Role.SHOW, None, item), others, optional=only_groups and len(plain) > 1)
        for total in (shown for shown in show if shown.aggregate):
            role = Role.COUNT if total.aggregate == "count" else Role.AGGREGATE
            yield Need(Part(role, None, self._item(total), total.aggregate))

    def restricting(self, frame: Frame, nest: Need | None) -> Iterator[Need]:
        for condition in frame.where:
            if term := self._as_a_term(condition):
                if term not in self._terms_taken:  # one term may stand for several conditions
                    self._terms_taken.append(term)
                    yield Need(term, unit=next(self._units), nest=nest, source=condition)
                continue
            for need in self._unit(condition, frame, nest):
                need.source = condition
                yield need
        for total, operator, value in frame.having:
            if isinstance(value, Frame):
                average = Part(Role.NEST, None, self._item(total), "avg", operator=operator)
                yield Need(average, unit=next(self._units), nest=nest)
                continue
            test = Constraint(total.column, operator, value)
            part = Part(
                Role.TEST, None, self._item(total), total.aggregate, operator=operator, condition=test
            )
            yield Need(part, unit=next(self._units), nest=nest)
        for role, rankings in (
            (Role.BEST, frame.best),
            (Role.BEST if frame.limit else Role.SORT, frame.order),
        ):
            for ranking in rankings:
                total = ranking.attribute
                part = Part(role, None, self._item(total), total.aggregate, ranking.descending)
                yield Need(replace(part, count=ranking.place * (ranking.place > 1)), nest=nest)
        if frame.limit:
            yield Need(Part(Role.LIMIT, None, count=frame.limit), nest=nest)

    def _unit(self, condition: Condition, frame: Frame, nest: Need | None) -> Iterator[Need]:
        condition = self._with_flags_set(condition)
        mode = Mode.NOT if isinstance(condition, Not) else Mode.PLAIN
        condition = condition.condition if isinstance(condition, Not) else condition
        inner, apart = self._opened(condition), False
        if inner and not is_filter(inner):
            if mode == Mode.NOT or self._style != Style.FLAT:
                inner = None
            else:
                yield from self.restricting(inner, nest)
                return
        if inner:
            others = [other for other in frame.where if other != condition]
            again = not set(columns_in(*inner.where)).isdisjoint(columns_in(*others))
            apart = bool(inner.where) and (self._style == Style.APART or (again and mode == Mode.PLAIN))
            if not inner.where:
                condition = Constraint(f"{inner.subject}.*", "known")
            elif mode == Mode.PLAIN and not apart:
                yield from self.restricting(inner, nest)
                return
            else:
                shared = others if mode == Mode.PLAIN and set(others) < set(inner.where) else ()
                condition = AllOf(tuple(test for test in inner.where if test not in shared))
            mode = Mode.NEVER if apart and mode == Mode.NOT else mode
        unit = next(self._units)
        alternatives = self._alternatives(condition)
        for alternative, tests in enumerate(alternatives):
            for test in tests:
                own_mode = mode
                if (
                    isinstance(test := self._with_flags_set(test), Not)
                    and mode == Mode.PLAIN
                    and len(alternatives) == 1
                ):
                    test, own_mode = test.condition, Mode.NOT
                if not isinstance(test, Constraint):
                    raise UnusableExample("its conditions are nested too deeply for an outline")
                need = replace(self._test(test, own_mode), unit=unit, alternative=alternative, nest=nest)
                need.apart = apart and mode == Mode.PLAIN
                yield need
                if isinstance(test.value, Frame):
                    yield from self.restricting(_without_lone_extreme(test.value), need)
                elif isinstance(test.value, Attribute):
                    other = replace(test.value, column=test.value.column.partition(THROUGH)[0])
                    yield Need(Part(Role.VERSUS, None, self._item(other)), nest=need)

    def _as_a_term(self, condition: Condition) -> Part | None:
        """One that means the condition, or else one about the same columns. The rows tell if that will do."""
        for mode, meant in ((Mode.PLAIN, condition), (Mode.NOT, negated(condition))):
            for term in (term for term in self._terms if term.condition == meant):
                return Part(Role.TEST, None, term, condition=meant, mode=mode)
        columns = set(columns_in(condition))
        for term in self._terms:
            own = [set(columns_in(test)) for test in conjuncts(term.condition)] if term.condition else []
            if columns in own and (isinstance(condition, Constraint) or len(own) > 1):
                return Part(Role.TEST, None, term, condition=term.condition)
        return None

    def _alternatives(self, condition: Condition) -> list[Sequence[Condition]]:
        parts = conjuncts(condition)
        if len(parts) == 1 and isinstance(parts[0], AnyOf):
            branches = [(branch, self._opened(branch)) for branch in parts[0].conditions]
            return [
                inner.where if inner and is_filter(inner) else conjuncts(branch) for branch, inner in branches
            ]
        return [parts]

    def _opened(self, condition: Condition) -> Frame | None:
        """The inner frame, if this style may do without it."""
        if not isinstance(condition, Constraint) or not isinstance(condition.value, Frame):
            return None
        inner = condition.value
        bare = is_filter(inner) and not inner.where
        gives_a_total = any(shown.aggregate for shown in inner.show)
        return (
            inner
            if condition.operator == "=" and not gives_a_total and (bare or self._style != Style.NESTED)
            else None
        )

    def _test(self, test: Constraint, mode: Mode) -> Need:
        item = self._item(Attribute(test.column))
        if test.operator == "known":
            joined = test.column in self._catalog.refers_to and not self._catalog.spec(item).gaps
            is_rows = item.table != self._whole.subject and (
                joined or test.column in self._catalog.domain.table(item.table).key
            )
            target = self._catalog.rows_of(item.table) if is_rows else item
            role = Role.HAS if mode == Mode.PLAIN else Role.LACKS
            return Need(Part(role, None, target), optional=role == Role.HAS)
        if isinstance(test.value, Attribute):
            return Need(Part(Role.NEST, None, item, operator=test.operator, mode=mode))
        if not isinstance(test.value, Frame):
            return Need(Part(Role.TEST, None, item, operator=test.operator, condition=test, mode=mode))
        inner = test.value
        answer = inner.show[0] if inner.show else Attribute(f"{inner.subject}.*")
        if _without_lone_extreme(inner) is not inner:
            answer = Attribute(answer.column, "max" if inner.best[0].descending else "min")
        original = self._catalog.original(answer.column)
        if (original,) == self._catalog.domain.table(table_of(original)).key and not answer.aggregate:
            answer = Attribute(f"{table_of(original)}.*")
        return Need(
            Part(Role.NEST, None, self._item(answer), answer.aggregate, operator=test.operator, mode=mode)
        )

    def _with_flags_set(self, condition: Condition) -> Condition:
        """A flag's word stands for its "yes", so its "no" is a negation."""
        if isinstance(condition, Constraint) and condition.operator == "=":
            spec = self._catalog.domain.column(condition.column)
            if spec.holds == "flag" and not isinstance(condition.value, Frame | Attribute):
                yes = Constraint(condition.column, "=", spec.yes)
                return (
                    yes
                    if str(condition.value).lower() == str(spec.yes).lower() or condition.value == spec.yes
                    else Not(yes)
                )
        return condition

    def _as_headed(self, shown: Attribute, headings: Sequence[str]) -> list[Item]:
        item = self._item(shown)
        wanted = {f"{item.table}.{heading}".casefold() for heading in headings}
        table = self._catalog.domain.table(item.table)
        # A frame gives a row's key where the SQL gave its name.
        if (
            (item.name,) == table.key
            and item.name.casefold() not in wanted
            and table.name.casefold() in wanted
        ):
            return [self._item(Attribute(table.name))]
        if item.holds != ROWS:
            return [item]
        return [
            other
            for other in self._catalog.items
            if other.name.casefold() in wanted and self._is_stored(other)
        ] or [item]

    def _is_stored(self, item: Item) -> bool:
        spec = self._catalog.spec(item)
        return (
            self._catalog.get(item.name) is item
            and item.holds not in (ROWS, FULL_NAME, TERM)
            and not (spec.target or spec.formula)
        )

    def _item(self, attribute: Attribute) -> Item:
        if attribute.formula or attribute.where:
            raise UnusableExample("no outline holds arithmetic; declare a column with a formula for it")
        if (item := self._catalog.get(attribute.column)) is None:
            raise UnusableExample(f"domain.toml does not list {attribute.column}")
        return item


def _unconverted(shown: Attribute) -> Attribute:
    """Without a constant factor, which the matcher takes from the unit that is asked for."""
    step = shown.formula
    if not step or step.sign not in "*/" or not isinstance(step.left, Attribute) or shown.where:
        return shown
    if isinstance(step.right, Attribute) or (shown.aggregate and step.left.aggregate):
        return shown
    return replace(step.left, aggregate=shown.aggregate or step.left.aggregate)


def _without_lone_extreme(frame: Frame) -> Frame:
    """An inner "x of the row with the greatest x" is the nest's own aggregate, and no part beside it."""
    lone = len(frame.best) == 1 and frame.show == (frame.best[0].attribute,) and not frame.show[0].aggregate
    return replace(frame, best=()) if lone else frame
