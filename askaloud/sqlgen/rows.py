"""The FROM and WHERE of a statement: a frame's tables, each joined once, and the tests of their rows."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

import sqlalchemy as sa

from askaloud.core.conditions import (
    COMPARISONS,
    columns_in,
    negation_anchor,
    tables_in,
)
from askaloud.core.domain import Domain
from askaloud.core.frame import (
    TEXT_TESTS,
    AllOf,
    AnyOf,
    Attribute,
    Condition,
    Constraint,
    Frame,
    Not,
    bare,
    table_of,
)
from askaloud.core.joins import Hop, Way, declared_way, leads_to_one, way, way_between
from askaloud.core.measures import spelled_out
from askaloud.sqlgen.arithmetic import worked_out
from askaloud.sqlgen.tables import Select, TableSupply
from askaloud.sqlgen.text import Expression
from askaloud.sqlgen.typed import comparable, contains, joinable, period_of, typed
from askaloud.support.errors import DomainError


class JoinedRows:
    """The subject's rows, joined to other tables as they are asked for, along `ways`."""

    def __init__(
        self,
        supply: TableSupply,
        subject: str,
        ways: Mapping[str, Way],
        numbered: Collection[str] = (),
        start: sa.FromClause | None = None,
    ) -> None:
        """`start` holds some of the subject's rows, to stand in for its table."""
        self._supply = supply
        self._domain = supply.domain
        self._subject = subject
        self._ways = ways
        self._numbered = numbered
        self._tables = {
            subject: supply.table(subject, numbered=subject in numbered) if start is None else start
        }
        self._declared: dict[Way, sa.FromClause] = {}
        self._optional: set[str] = set()  # tables of which a line may have no row
        self._mentioned: set[str] = set()  # tables that the question speaks of
        self._repeated: set[str] = set()  # columns that it tests more than once
        self._tests: list[Expression] = []
        self._source: sa.FromClause = self._tables[subject]

    def select(self, *columns: Expression) -> Select:
        return sa.select(*columns).select_from(self._source).where(*self._tests).correlate(None)

    def repeats(self, table: str) -> bool:
        """Whether the joins made so far may put one of the table's rows on several lines."""
        ways = (*(way_between(self._ways, table, other) for other in self._tables), *self._declared)
        return not all(leads_to_one(self._domain, hop) for hops in ways for hop in hops)

    def presence(self, table: str) -> Expression | None:
        """A column that is NULL just on the lines that have no row of the table, if there can be any."""
        return self.stored(self._ways[table][-1].far[0]) if table in self._optional else None

    def table(self, name: str, *, optional: bool = True) -> sa.FromClause:
        """Join a table. One that is `optional` drops no row, so ask for the required ones first."""
        if name not in self._ways:
            raise DomainError(f"No joins in domain.toml lead from {self._subject} to {name}.")
        for hop in self._ways[name]:
            if hop.end not in self._tables:
                joined = self._supply.table(hop.end, numbered=hop.end in self._numbered)
                self._tables[hop.end] = self._join(self._tables[hop.start], hop, joined, optional)
                self._optional.update([hop.end] if optional else [])
        return self._tables[name]

    def stored(self, name: str) -> Expression:
        """A real column just as it is stored, which is how joins and keys compare it."""
        return self.table(table_of(name)).c[bare(name)]

    def column(self, name: str, *, optional: bool = True) -> Expression:
        owner = table_of(name)
        table = self.table(owner, optional=optional)
        if self._domain.column(name).formula:
            return self._worked_out(spelled_out(self._domain, name), lambda part: self._operand(owner, part))
        return self._typed(self._follow(table, declared_way(self._domain, name), optional), name)

    def value(self, attribute: Attribute, *, optional: bool = True) -> Expression:
        """The attribute's column or formula on one line, before any aggregate is taken."""
        return self._worked_out(attribute, lambda part: self.column(part.column, optional=optional))

    def meets(self, conditions: Sequence[Condition], spoken_of: Collection[str]) -> Expression:
        """Whether a line meets the conditions. No line is dropped."""
        return self._test(AllOf(tuple(conditions)), (), spoken_of)

    def keep_where(self, test: Expression) -> None:
        self._tests.append(test)

    def keep(self, conditions: Sequence[Condition], spoken_of: Collection[str] = ()) -> None:
        """Keep the rows that meet all conditions. `spoken_of` are the tables that are shown or ranked."""
        for table in sorted(_required_tables(AllOf(tuple(conditions)))):
            self.table(table, optional=False)
        tested = Counter(columns_in(*conditions))
        self._mentioned = {self._subject, *spoken_of, *map(table_of, tested)}
        self._repeated = {column for column, times in tested.items() if times > 1}
        self._tests += [self._test(condition, conditions, spoken_of) for condition in conditions]

    def keep_extreme(self, column: Expression, greatest: bool, place: int) -> None:
        if place > 1:
            values = self.select(column).where(column.is_not(None)).distinct()
            ranked = values.order_by(column.desc() if greatest else column)
            self._tests.append(column == ranked.offset(place - 1).limit(1).scalar_subquery())
            return
        top = self.select(extreme(column, greatest)).scalar_subquery()
        # Not "=", for which SQLite would first build an index of the whole column.
        self._tests.append(column >= top if greatest else column <= top)

    def keep_extreme_within(self, group: Expression, column: Expression, greatest: bool) -> None:
        self._tests.append(
            _one_of((group, column), self.select(group, extreme(column, greatest)).group_by(group))
        )

    def _worked_out(self, attribute: Attribute, column: Callable[[Attribute], Expression]) -> Expression:
        def known(part: Attribute) -> Expression | None:
            return None if part.formula else column(part)

        return worked_out(attribute, known, self._domain, self._supply.dialect)

    def _operand(self, owner: str, part: Attribute) -> Expression:
        """A measure's column, in the row that the owner's row leads to, whichever way the frame takes."""
        table = table_of(part.column)
        hops = way(self._domain, owner, table)
        if table in self._ways and way_between(self._ways, owner, table) == hops:
            return self.column(part.column)
        hops += declared_way(self._domain, part.column)
        return self._typed(self._follow(self.table(owner), hops, True), part.column)

    def _follow(self, table: sa.FromClause, via: Way, optional: bool) -> sa.FromClause:
        """Join tables of their own for a way that need not be the frame's."""
        for length, hop in enumerate(via, 1):
            if via[:length] not in self._declared:
                self._declared[via[:length]] = self._join(table, hop, self._supply.table(hop.end), optional)
            table = self._declared[via[:length]]
        return table

    def _typed(self, table: sa.FromClause, name: str) -> Expression:
        spec = self._domain.column(name)
        stored = spec.target or name
        value = typed(table.c[bare(stored)], self._domain.column(stored), self._supply.dialect)
        return period_of(value, spec.period) if spec.period else value

    def _join(self, near: sa.FromClause, hop: Hop, far: sa.FromClause, optional: bool) -> sa.FromClause:
        self._source = self._source.join(far, _equal(near, hop, far, self._domain), isouter=optional)
        return far

    def _test(
        self, condition: Condition, siblings: Sequence[Condition], spoken_of: Collection[str]
    ) -> Expression:
        if isinstance(condition, Constraint):
            return self._constraint(condition)
        if isinstance(condition, Not):
            anchor = negation_anchor(self._ways, self._subject, condition, siblings, spoken_of)
            if self._compares_own_columns(denied := condition.condition, anchor):
                return sa.not_(self._test(denied, (), ()))  # what is missing differs from nothing
            # A test of NULL is neither true nor false, yet a person counts it among "not".
            return self._holds_for(anchor, condition.condition).is_not(sa.true())
        if isinstance(condition, AnyOf):
            return sa.or_(
                sa.false(), *(self._test(part, siblings, spoken_of) for part in condition.conditions)
            )
        siblings = (*siblings, *condition.conditions)
        return sa.and_(sa.true(), *(self._test(part, siblings, spoken_of) for part in condition.conditions))

    def _compares_own_columns(self, test: Condition, anchor: str) -> bool:
        """Whether it says that two values are equal, of each of which the anchor's row has one."""
        if not (isinstance(test, Constraint) and test.operator == "=" and isinstance(test.value, Attribute)):
            return False
        ways = (
            way_between(self._ways, anchor, table_of(column)) + declared_way(self._domain, column)
            for column in columns_in(test)
        )
        return all(leads_to_one(self._domain, hop) for hops in ways for hop in hops)

    def _holds_for(self, anchor: str, condition: Condition) -> Expression:
        """Whether the condition holds for the anchor's row, with any of the rows that join it."""
        spec, tables = self._domain.table(anchor), tables_in(condition)
        first_hops = {way_between(self._ways, anchor, table)[:1] for table in tables}
        if spec.shared_key != "parts" and len(first_hops) == 1 and (only := first_hops.pop()):
            link = only[0]
        elif spec.shared_key == "parts" or (tables - {anchor} and spec.key and not spec.shared_key):
            link = Hop(spec.key, spec.key)
        else:
            return sa.Grouping(self._test(condition, (), tables))
        ways = {table: way_between(self._ways, link.end, table) for table in self._ways}
        others = JoinedRows(self._supply, link.end, ways)
        others.keep([condition])
        far = [others.column(column) for column in link.far]
        return _one_of([self.column(column) for column in link.near], others.select(*far))

    def _constraint(self, constraint: Constraint) -> Expression:
        via = declared_way(self._domain, constraint.column)
        if not via or isinstance(constraint.value, Attribute):
            return self.compare(self.column(constraint.column), constraint)
        owner = table_of(constraint.column)
        on_way = via[0].end in self._ways and way_between(self._ways, owner, via[0].end) == via[:1]
        if on_way and via[0].end in self._mentioned and constraint.column not in self._repeated:
            via = via[1:]  # the question speaks of a row on the way, so the way goes through that row
            if not via:
                return self.compare(self.column(self._domain.column(constraint.column).target), constraint)
        # Each constraint on a declared column looks for a row of its own: a way may be taken twice.
        tables = [self._supply.table(hop.end) for hop in via]
        source = tables[0]
        for near, hop, far in zip(tables, via[1:], tables[1:], strict=False):
            source = source.join(far, _equal(near, hop, far, self._domain))
        target = self._typed(tables[-1], constraint.column)
        found = sa.select(*(tables[0].c[bare(column)] for column in via[0].far)).select_from(source)
        found = found.where(self.compare(target, constraint)).correlate(None)
        test = _one_of([joinable(self.stored(c), self._domain.column(c)) for c in via[0].near], found)
        # SQLite expects 25 values from any subquery, and would start its search elsewhere.
        return (
            sa.func.likelihood(test, sa.literal_column("0.001")) if self._supply.dialect == "sqlite" else test
        )

    def compare(self, column: Expression, constraint: Constraint) -> Expression:
        test, value = constraint.operator, constraint.value
        if test == "known":
            return column.is_not(None)
        if isinstance(value, Frame):
            answers = self._supply.answers(value, self._supply)
            if test == "=":
                return column.in_(answers)
            # "Greater than those" means greater than each of them.
            bound = sa.select(extreme(answers.subquery().c[0], greatest=test.startswith(">")))
            return compare(column, test, bound.scalar_subquery())
        if isinstance(value, Attribute):
            return compare(column, test, self.value(value))
        names = [str(name) for name in (value if isinstance(value, tuple) else (value,))]
        values = [parameter(name) for name in names]
        if test in TEXT_TESTS:
            return contains(column, values[0], self._supply.dialect)
        column = comparable(column, {name.partition("_")[0] for name in names}, self._supply.dialect)
        return column.between(values[0], values[1]) if test == "between" else compare(column, test, values[0])


def parameter(name: str) -> Expression:
    """A bound parameter with no type, which the database then takes from the column beside it."""
    return sa.Grouping(sa.bindparam(name, None, type_=_Untyped()))


class _Untyped(sa.types.UserDefinedType[Any]):
    cache_ok = True


def compare(left: Expression, test: str, right: Expression) -> Expression:
    result: Expression = COMPARISONS[test](left, right)
    return result


def extreme(column: Expression, greatest: bool) -> Expression:
    return sa.func.max(column) if greatest else sa.func.min(column)


def _required_tables(condition: Condition) -> set[str]:
    """The tables without whose rows the condition can't hold."""
    if isinstance(condition, Constraint):
        return tables_in(condition)
    if isinstance(condition, Not) or not condition.conditions:
        return set()
    parts = [_required_tables(part) for part in condition.conditions]
    return set.union(*parts) if isinstance(condition, AllOf) else set.intersection(*parts)


def _equal(near: sa.FromClause, hop: Hop, far: sa.FromClause, domain: Domain) -> Expression:
    return sa.and_(
        *(
            joinable(near.c[bare(a)], domain.column(a)) == joinable(far.c[bare(b)], domain.column(b))
            for a, b in zip(hop.near, hop.far, strict=True)
        )
    )


def _one_of(columns: Sequence[Expression], rows: Select) -> Expression:
    return (columns[0] if len(columns) == 1 else sa.tuple_(*columns)).in_(rows)
