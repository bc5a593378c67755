"""The database's tables as a statement uses them, known by the names in the domain alone."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import cache, lru_cache
from typing import Any

import sqlalchemy as sa

from askaloud.core.conditions import (
    columns_of,
    nested_frames,
)
from askaloud.core.domain import Domain, join_pairs
from askaloud.core.frame import (
    Frame,
    bare,
    table_of,
)
from askaloud.core.measures import spelled_out

Select = sa.Select[*tuple[Any, ...]]

ROW_NUMBER = "row number"


def plain_table(name: str, columns: Iterable[str], sql_names: Mapping[str, str]) -> sa.TableClause:
    """A table known by its names alone. All are quoted, as no list of reserved words is complete."""

    def quoted(part: str) -> sa.quoted_name:
        return sa.quoted_name(sql_names.get(part, bare(part)), True)

    def keyed(column: str) -> sa.ColumnClause[Any]:
        clause: sa.ColumnClause[Any] = sa.column(quoted(column))
        clause.key = bare(column)  # our code finds it by the domain's name
        return clause

    schema = table_of(name)
    return sa.table(quoted(name), *map(keyed, columns), schema=quoted(schema) if schema else None)


def every_column(domain: Domain, table: str) -> list[str]:
    """The table's real columns, as far as the domain knows them. It knows no secret."""
    joins = (*domain.joins, *(join for spec in domain.columns.values() for join in spec.via))
    known = dict.fromkeys((*domain.columns, *(column for join in joins for column in _joined_columns(join))))
    own = (name for name in known if table_of(name) == table)
    return [name for name in own if not (domain.column(name).target or domain.column(name).formula)]


class TableSupply:
    """Hands out the tables of one statement. The domain and the frame name every column it may need."""

    def __init__(self, frame: Frame, domain: Domain, dialect: str, answers: Callable[..., Select]):
        self.domain = domain
        self.dialect = dialect
        self.answers = answers  # builds a nested frame's statement
        self._uses: Counter[str] = Counter()
        names = {column for inner in nested_frames(frame) for column in columns_of(inner)}
        for name in [name for name in names if bare(name) == "*"]:
            names.update(every_column(domain, table_of(name)))
        for table in domain.tables.values():
            names.update(table.naming, table.show, table.order, filter(None, [table.given]))
        for name in [name for name in names if domain.column(name).formula]:
            names.remove(name)
            names.update(part.column for part in spelled_out(domain, name).parts() if not part.formula)
        joins = domain.joins
        for name in sorted(names):
            if (spec := domain.column(name)).target:
                joins += spec.via
                names.add(spec.target)
        names.update(spec.masked_by for spec in domain.columns.values() if spec.masked_by)
        self._columns: dict[str, list[str]] = defaultdict(list)
        for name in sorted(names.union(*map(_joined_columns, joins))):
            table_name, _, column = name.rpartition(".")
            if column != "*" and not domain.column(name).target:
                self._columns[table_name].append(name)

    def table(self, name: str, *, numbered: bool = False) -> sa.FromClause:
        self._uses[bare(name)] += 1
        sql_names = tuple(self.domain.sql_names.items())
        return _table_use(name, tuple(self._columns[name]), sql_names, self._uses[bare(name)], numbered)


@cache
def _joined_columns(join: str) -> tuple[str, ...]:
    return tuple(column for pair in join_pairs(join) for column in pair)


@lru_cache(1024)
def _table_use(
    name: str, columns: tuple[str, ...], sql_names: tuple[tuple[str, str], ...], use: int, numbered: bool
) -> sa.FromClause:
    """A table's first or later use in a statement. These are slow to make, so statements share them."""
    alias = f"{bare(name)} {use}"
    table: sa.FromClause = plain_table(name, columns, dict(sql_names))
    if numbered:
        table = sa.select(sa.func.row_number().over().label(ROW_NUMBER), table).subquery(alias)
    elif use > 1:
        table = table.alias(alias)
    table.c.keys()  # filled on first use, which must not fall to two threads at once
    return table
