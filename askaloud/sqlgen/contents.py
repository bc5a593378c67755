"""A column's distinct values and their counts, read so that no table is too large for memory."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from askaloud.core.frame import table_of
from askaloud.sqlgen.schema import Census, Connect, Schema
from askaloud.sqlgen.tables import Select, plain_table
from askaloud.sqlgen.text import Expression, as_text, numeral
from askaloud.sqlgen.typed import from_own_type
from askaloud.support.errors import DatabaseError

_CELLS_AT_ONCE = 300_000  # up to here, counting in Python beats a query for each column
_BATCH = 20_000  # values in memory at once
_ROWS_IN_A_PART = 1_000_000  # a larger table is counted in parts, to bound the memory
_FEW = 10  # numbers: so few may be the spellings of a flag, and then none may be missed


@dataclass(frozen=True, slots=True)
class Contents:
    """Every text is given. Of many numbers or dates, only the first rows' and the extremes are."""

    batches: Iterable[Mapping[Any, int]]  # of values but NULL, and their counts; no value comes twice
    census: Census | None = None  # where some are not given; its `distinct` is too low unless all are unique


def whole_columns(schema: Schema, table: str, columns: Sequence[str]) -> Iterator[tuple[str, Contents]]:
    """Those of the columns that can be read together, which is none if the table is large."""
    width = _CELLS_AT_ONCE // max(schema.row_count(table), 1)
    for start in range(0, len(columns), width) if width else ():
        group = columns[start : start + width]
        with suppress(DatabaseError):  # `one_column` will tell which is at fault
            with schema.connect() as connection:
                rows = connection.execute(sa.select(*_values(schema, group))).all()
            cells = list(zip(*rows, strict=True)) or [()] * len(group)
            for column, values in zip(group, cells, strict=True):
                yield column, Contents([_counted(values)])


def one_column(schema: Schema, column: str) -> Contents:
    (value,) = _values(schema, [column])
    kind, table = schema.kind(column), table_of(column)
    rows = schema.row_count(table)
    if kind in ("text", "boolean"):
        return Contents(_batches(schema.connect, value, rows))
    with schema.connect() as connection:
        first = _counted(connection.scalars(sa.select(value).where(value.is_not(None)).limit(_BATCH)))
        ends = () if kind == "identifier" else (sa.func.min(value), sa.func.max(value))
        known, *extremes = connection.execute(sa.select(sa.func.count(value), *ends)).one()
        # In SQLite any column may hold text, which then is its greatest value.
        if len(first) <= _FEW or any(isinstance(extreme, str | bytes) for extreme in extremes):
            return Contents(_batches(schema.connect, value, rows))
        distinct = len(first)
        if (column,) == schema.primary_key(table):
            distinct = known
        elif distinct == first.total():
            counts = _in_parts(sa.select(sa.func.count(value.distinct())), value, rows, schema.dialect)
            distinct = sum(connection.execute(count).scalar_one() for count in counts)
    return Contents([dict.fromkeys(extremes, 1) | first], Census(rows, known, distinct))


def value_counts(connect: Connect, sql_names: Mapping[str, str], column: str) -> Iterator[tuple[Any, int]]:
    """Each value as text, which is how its spellings are compared."""
    for batch in _batches(connect, as_text(plain_table(table_of(column), [column], sql_names).c[0])):
        yield from batch.items()


def _values(schema: Schema, columns: Sequence[str]) -> list[Expression]:
    table = schema.table(table_of(columns[0]), columns)
    return [
        # With no type, SQLAlchemy leaves each value as the driver gives it.
        sa.type_coerce(from_own_type(value, form, schema.dialect), sa.types.NULLTYPE) if form else value
        for value, form in zip(table.c, map(schema.own_type, columns), strict=True)
    ]


def _counted(values: Iterable[Any]) -> Counter[Any]:
    counts = Counter(values)
    del counts[None]
    return counts


def _in_parts(select: Select, value: Expression, rows: int, dialect: str) -> list[Select]:
    """DuckDB tells values apart in our own memory, so it gets a share of them at a time."""
    parts = rows // _ROWS_IN_A_PART + 1
    if dialect != "duckdb" or parts == 1:
        return [select]
    # As parameters, the numbers would make it calculate in 128 bits, which is far slower.
    return [select.where(sa.func.hash(value) % numeral(parts) == numeral(part)) for part in range(parts)]


def _batches(connect: Connect, value: Expression, rows: int = 0) -> Iterator[dict[Any, int]]:
    with connect() as connection:
        # A collation that ignores case would hide the other spellings.
        exact: dict[str, list[Expression]] = {
            "sqlite": [value.collate("BINARY")],
            "mysql": [value, sa.cast(value, sa.LargeBinary)],
        }
        select = sa.select(value, sa.func.count()).where(value.is_not(None))
        select = select.group_by(*exact.get(connection.dialect.name, [value]))
        for part in _in_parts(select, value, rows, connection.dialect.name):
            with connection.execute(part.execution_options(stream_results=True)) as result:
                yield from map(dict, result.partitions(_BATCH))
