"""What the database says about its own tables, and what their rows show. Each fact is fetched once."""

import datetime as dt
import warnings
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from decimal import Decimal
from functools import cache, cached_property
from typing import Any, Literal
from uuid import UUID

import sqlalchemy as sa

from askaloud.core.frame import table_of
from askaloud.sqlgen.rows import Select, plain_table

Kind = Literal["text", "integer", "number", "boolean", "date", "time", "identifier", "untyped", "other"]
_KINDS: dict[type, Kind] = {
    str: "text",
    int: "integer",
    float: "number",
    Decimal: "number",
    bool: "boolean",
    dt.date: "date",
    dt.datetime: "date",
    dt.time: "time",
    UUID: "identifier",
}


@dataclass(frozen=True, slots=True)
class Census:
    rows: int
    known: int  # rows where the column is not NULL
    distinct: int
    blank: int = 0  # known rows that hold empty text

    @property
    def unique(self) -> bool:
        return self.distinct == self.rows


class Schema:
    """Tables outside the default schema are called "schema.table". Views count as tables."""

    def __init__(
        self, connect: Callable[[], AbstractContextManager[sa.Connection]], loosely_typed: bool
    ) -> None:
        self._connect = connect
        self._loosely_typed = loosely_typed  # as in SQLite, where a column need not have a type
        self.columns = cache(self._columns)
        self.census = cache(self._census)
        self.strays = cache(self._strays)

    @cached_property
    def tables(self) -> dict[str, bool]:
        """Each table's name, and whether it is a view."""
        found: dict[str, bool] = {}
        with self._connect() as connection:
            inspector = sa.inspect(connection)
            for schema in inspector.get_schema_names():
                if schema == "information_schema":
                    continue
                prefix = "" if schema == inspector.default_schema_name else f"{schema}."
                views = inspector.get_view_names(schema)
                if connection.dialect.name == "postgresql":
                    views += inspector.get_materialized_view_names(schema)
                found |= {
                    prefix + name: name in views for name in sorted(inspector.get_table_names(schema) + views)
                }
        return found

    def _inspect(self, question: str, table: str) -> Any:
        schema, _, name = table.rpartition(".")
        with self._connect() as connection, warnings.catch_warnings():
            warnings.simplefilter("ignore", sa.exc.SAWarning)  # a type that SQLAlchemy lacks is just "other"
            return getattr(sa.inspect(connection), question)(name, schema or None)

    def _columns(self, table: str) -> dict[str, Kind]:
        return {
            f"{table}.{column['name']}": _kind(column["type"], self._loosely_typed)
            for column in self._inspect("get_columns", table)
        }

    def kind(self, column: str) -> Kind:
        return self.columns(table_of(column))[column]

    def primary_key(self, table: str) -> tuple[str, ...]:
        return tuple(
            f"{table}.{name}" for name in self._inspect("get_pk_constraint", table)["constrained_columns"]
        )

    def foreign_keys(self, table: str) -> list[list[tuple[str, str]]]:
        """For each key, its pairs of this table's column and the one referred to."""
        keys = []
        for key in self._inspect("get_foreign_keys", table):
            qualified = f"{key['referred_schema']}.{key['referred_table']}"
            other = self.find_table(qualified) or self.find_table(key["referred_table"])
            if other is not None:
                far = [self.find_column(other, name) for name in key["referred_columns"]] or self.primary_key(
                    other
                )
                near = [f"{table}.{name}" for name in key["constrained_columns"]]
                if len(near) == len(far) and all(far):
                    keys.append([(a, str(b)) for a, b in zip(near, far, strict=True)])
        return keys

    def find_table(self, name: str) -> str | None:
        """The table that SQL would mean by this name, whatever its letter case."""
        return name if name in self.tables else _caseless(name, self.tables)

    def find_column(self, table: str, name: str) -> str | None:
        column, columns = f"{table}.{name}", self.columns(table)
        return column if column in columns else _caseless(column, columns)

    def _census(self, column: str) -> Census:
        value = plain_table(table_of(column), [column]).c[0]
        blank = sa.case((sa.cast(value, sa.Text) == "", 1))
        counts = (sa.func.count(counted) for counted in (value, value.distinct(), blank))
        return Census(*self._rows(sa.select(sa.func.count(), *counts))[0])

    def _strays(self, column: str, other: str) -> int:
        """How many distinct values of `column` are missing from `other`."""
        near, far = (plain_table(table_of(name), [name]).c[0] for name in (column, other))
        missing = sa.select(near).where(near.is_not(None)).except_(sa.select(far)).subquery()
        return int(self._rows(sa.select(sa.func.count()).select_from(missing))[0][0])

    def combinations(self, *columns: str) -> int:
        """How many distinct rows these columns of one table have."""
        rows = sa.select(plain_table(table_of(columns[0]), columns)).distinct().subquery()
        return int(self._rows(sa.select(sa.func.count()).select_from(rows))[0][0])

    def sample(self, column: str, size: int) -> list[Any]:
        """The column's commonest values."""
        value = plain_table(table_of(column), [column]).c[0]
        select = (
            sa.select(value).where(value.is_not(None)).group_by(value).order_by(sa.func.count().desc(), value)
        )
        return [row[0] for row in self._rows(select.limit(size))]

    def _rows(self, select: Select) -> list[Any]:
        with self._connect() as connection:
            return list(connection.execute(select))


def _caseless(name: str, names: dict[str, Any]) -> str | None:
    return next((known for known in names if known.casefold() == name.casefold()), None)


def _kind(column_type: sa.types.TypeEngine[Any], loosely_typed: bool) -> Kind:
    if isinstance(column_type, sa.types.NullType):
        return "untyped" if loosely_typed else "other"
    return _KINDS.get(column_type.python_type, "other")
