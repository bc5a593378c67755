"""The FROM and WHERE of a statement: a frame's tables, each joined once, and the tests of their rows."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache, lru_cache
from typing import Any

import sqlalchemy as sa

from askaloud.core.conditions import COMPARISONS, columns_in, columns_of, nested_frames, tables_in
from askaloud.core.domain import Domain, join_pairs
from askaloud.core.frame import AllOf, AnyOf, Attribute, Condition, Constraint, Frame, Not, table_of
from askaloud.core.joins import Hop, Way, declared_way, way, ways_from
from askaloud.sqlgen.typed import comparable, contains, period_of, typed

Expression = sa.ColumnElement[Any]
Select = sa.Select[*tuple[Any, ...]]
ROW_NUMBER = "row number"


def plain_table(name: str, columns: Iterable[str]) -> sa.TableClause:
    """A table known by its names alone. All are quoted, as no list of reserved words is complete."""
    schema, _, table = name.rpartition(".")
    return sa.table(
        sa.quoted_name(table, True),
        *(sa.column(sa.quoted_name(bare(column), True)) for column in columns),
        schema=sa.quoted_name(schema, True) if schema else None,
    )


def bare(column: str) -> str:
    return column.rpartition(".")[2]


class Catalog:
    """Hands out the tables of one statement. The domain and the frame name every column it may need."""

    def __init__(self, frame: Frame, domain: Domain, dialect: str, answers: Callable[..., Select]):
        self.domain = domain
        self.dialect = dialect
        self.answers = answers  # builds a nested frame's statement
        self._uses: Counter[str] = Counter()
        names = {column for inner in nested_frames(frame) for column in columns_of(inner)}
        for table in domain.tables.values():
            names.update(table.naming, table.show, table.order)
        joins = domain.joins
        for name in names & domain.columns.keys():
            if (spec := domain.columns[name]).target:
                joins += spec.via
                names.add(spec.target)
        self._columns: dict[str, list[str]] = defaultdict(list)
        for name in sorted(names.union(*map(_joined_columns, joins))):
            table_name, _, column = name.rpartition(".")
            if column != "*" and not domain.column(name).target:
                self._columns[table_name].append(name)

    def table(self, name: str, *, numbered: bool = False) -> sa.FromClause:
        self._uses[bare(name)] += 1
        return _table_use(name, tuple(self._columns[name]), self._uses[bare(name)], numbered)


@cache
def _joined_columns(join: str) -> tuple[str, ...]:
    return tuple(column for pair in join_pairs(join) for column in pair)


@lru_cache(1024)
def _table_use(name: str, columns: tuple[str, ...], use: int, numbered: bool) -> sa.FromClause:
    """A table's first or later use in a statement. These are slow to make, so statements share them."""
    alias = f"{bare(name)} {use}"
    table: sa.FromClause = plain_table(name, columns)
    if numbered:
        table = sa.select(sa.func.row_number().over().label(ROW_NUMBER), table).subquery(alias)
    elif use > 1:
        table = table.alias(alias)
    table.c.keys()  # filled on first use, which must not fall to two threads at once
    return table


class Rows:
    """The subject's rows, joined to other tables as they are asked for."""

    def __init__(self, catalog: Catalog, subject: str, numbered: Collection[str] = ()) -> None:
        self._catalog = catalog
        self._domain = catalog.domain
        self._subject = subject
        self._numbered = numbered
        self._tables = {subject: catalog.table(subject, numbered=subject in numbered)}
        self._declared: dict[Way, sa.FromClause] = {}
        self._mentioned: set[str] = set()  # tables that the question speaks of
        self._repeated: set[str] = set()  # columns that it tests more than once
        self._tests: list[Expression] = []
        self._source: sa.FromClause = self._tables[subject]

    @property
    def is_joined(self) -> bool:
        return isinstance(self._source, sa.Join)

    def select(self, *columns: Expression) -> Select:
        return sa.select(*columns).select_from(self._source).where(*self._tests).correlate(None)

    def table(self, name: str, *, optional: bool = True) -> sa.FromClause:
        """Join a table. One that is `optional` drops no row, so ask for the required ones first."""
        for hop in way(self._domain, self._subject, name):
            if hop.end not in self._tables:
                joined = self._catalog.table(hop.end, numbered=hop.end in self._numbered)
                self._tables[hop.end] = self._join(self._tables[hop.start], hop, joined, optional)
        return self._tables[name]

    def column(self, name: str, *, optional: bool = True) -> Expression:
        table = self.table(table_of(name), optional=optional)
        via = declared_way(self._domain, name)
        for length, hop in enumerate(via, 1):
            if via[:length] not in self._declared:
                self._declared[via[:length]] = self._join(table, hop, self._catalog.table(hop.end), optional)
            table = self._declared[via[:length]]
        spec = self._domain.column(name)
        stored = spec.target or name
        value = typed(table.c[bare(stored)], self._domain.column(stored), self._catalog.dialect)
        return period_of(value, spec.period, self._catalog.dialect) if spec.period else value

    def keep(self, conditions: Sequence[Condition], spoken_of: Collection[str] = ()) -> None:
        """Keep the rows that meet all conditions. `spoken_of` are the tables that are shown or ranked."""
        for table in sorted(_required_tables(AllOf(tuple(conditions)))):
            self.table(table, optional=False)
        tested = Counter(columns_in(*conditions))
        self._mentioned = {self._subject, *spoken_of, *map(table_of, tested)}
        self._repeated = {column for column, times in tested.items() if times > 1}
        self._tests += [self._test(condition, conditions, spoken_of) for condition in conditions]

    def keep_extreme(self, column: Expression, greatest: bool) -> None:
        top = self.select(extreme(column, greatest)).scalar_subquery()
        # Not "=", for which SQLite would first build an index of the whole column.
        self._tests.append(column >= top if greatest else column <= top)

    def _join(self, near: sa.FromClause, hop: Hop, far: sa.FromClause, optional: bool) -> sa.FromClause:
        self._source = self._source.join(far, _equal(near, hop, far), isouter=optional)
        return far

    def _test(
        self, condition: Condition, siblings: Sequence[Condition], spoken_of: Collection[str]
    ) -> Expression:
        if isinstance(condition, Constraint):
            return self._constraint(condition)
        if isinstance(condition, Not):
            anchor = negation_anchor(self._domain, self._subject, condition, siblings, spoken_of)
            # A test of NULL is neither true nor false, yet a person counts it among "not".
            return self._holds_for(anchor, condition.condition).is_not(sa.true())
        if isinstance(condition, AnyOf):
            return sa.or_(
                sa.false(), *(self._test(part, siblings, spoken_of) for part in condition.conditions)
            )
        siblings = (*siblings, *condition.conditions)
        return sa.and_(sa.true(), *(self._test(part, siblings, spoken_of) for part in condition.conditions))

    def _holds_for(self, anchor: str, condition: Condition) -> Expression:
        """Whether the condition holds for the anchor's row, with any of the rows that join it."""
        spec, tables = self._domain.table(anchor), tables_in(condition)
        first_hops = {way(self._domain, anchor, table)[:1] for table in tables}
        if spec.shared_key != "parts" and len(first_hops) == 1 and (only := first_hops.pop()):
            link = only[0]
        elif spec.shared_key == "parts" or (tables - {anchor} and spec.key and not spec.shared_key):
            link = Hop(spec.key, spec.key)
        else:
            return sa.Grouping(self._test(condition, (), tables))
        others = Rows(self._catalog, link.end)
        others.keep([condition])
        far = [others.column(column) for column in link.far]
        return _one_of([self.column(column) for column in link.near], others.select(*far))

    def _constraint(self, constraint: Constraint) -> Expression:
        via = declared_way(self._domain, constraint.column)
        if not via or isinstance(constraint.value, Attribute):
            return self._compare(self.column(constraint.column), constraint)
        owner = table_of(constraint.column)
        on_way = ways_from(self._domain, owner).get(via[0].end) == via[:1]
        if on_way and via[0].end in self._mentioned and constraint.column not in self._repeated:
            via = via[1:]  # the question speaks of a row on the way, so the way goes through that row
            if not via:
                return self._compare(self.column(self._domain.column(constraint.column).target), constraint)
        # Each constraint on a declared column looks for a row of its own: a way may be taken twice.
        tables = [self._catalog.table(hop.end) for hop in via]
        source = tables[0]
        for near, hop, far in zip(tables, via[1:], tables[1:], strict=False):
            source = source.join(far, _equal(near, hop, far))
        target = tables[-1].c[bare(self._domain.column(constraint.column).target)]
        found = sa.select(*(tables[0].c[bare(column)] for column in via[0].far)).select_from(source)
        found = found.where(self._compare(target, constraint)).correlate(None)
        test = _one_of([self.column(column) for column in via[0].near], found)
        # SQLite expects 25 values from any subquery, and would start its search elsewhere.
        return (
            sa.func.likelihood(test, sa.literal_column("0.001"))
            if self._catalog.dialect == "sqlite"
            else test
        )

    def _compare(self, column: Expression, constraint: Constraint) -> Expression:
        test, value = constraint.operator, constraint.value
        if test == "known":
            return column.is_not(None)
        if isinstance(value, Frame):
            answers = self._catalog.answers(value, self._catalog)
            if test == "=":
                return column.in_(answers)
            # "Greater than those" means greater than each of them.
            bound = sa.select(extreme(answers.subquery().c[0], greatest=test.startswith(">")))
            return compare(column, test, bound.scalar_subquery())
        if isinstance(value, Attribute):
            return compare(column, test, self.column(value.column))
        names = [str(name) for name in (value if isinstance(value, tuple) else (value,))]
        column = comparable(column, {name.partition("_")[0] for name in names}, self._catalog.dialect)
        values = [parameter(name) for name in names]
        if test == "contains":
            return contains(column, values[0], self._catalog.dialect)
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


def negation_anchor(
    domain: Domain, subject: str, negation: Not, siblings: Sequence[Condition], spoken_of: Collection[str]
) -> str:
    """The table whose row a NOT speaks of: the last on the way to it that the question mentions otherwise.

    In "authors with no poems" that is the author. In "authors of long works that are not poems" it is the
    work. In "authors of plays but not of poems" the same column is tested twice, so it is the author again.
    """
    denied = set(columns_in(negation))
    affirmed = (sibling for sibling in siblings if not isinstance(sibling, Not | AllOf))
    affirmed = (sibling for sibling in affirmed if denied.isdisjoint(columns_in(sibling)))
    mentioned = {*spoken_of, *tables_in(*affirmed)}
    anchor = subject
    for hops in zip(*(way(domain, subject, table_of(column)) for column in denied), strict=False):
        if len(set(hops)) == 1 and hops[0].end in mentioned:
            anchor = hops[0].end
    return anchor


def _required_tables(condition: Condition) -> set[str]:
    """The tables without whose rows the condition can't hold."""
    if isinstance(condition, Constraint):
        return tables_in(condition)
    if isinstance(condition, Not) or not condition.conditions:
        return set()
    parts = [_required_tables(part) for part in condition.conditions]
    return set.union(*parts) if isinstance(condition, AllOf) else set.intersection(*parts)


def _equal(near: sa.FromClause, hop: Hop, far: sa.FromClause) -> Expression:
    return sa.and_(*(near.c[bare(a)] == far.c[bare(b)] for a, b in zip(hop.near, hop.far, strict=True)))


def _one_of(columns: Sequence[Expression], rows: Select) -> Expression:
    return (columns[0] if len(columns) == 1 else sa.tuple_(*columns)).in_(rows)
