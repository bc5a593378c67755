"""What the database says about its own tables, and what their rows show. Each fact is fetched once."""

import datetime as dt
import re
import warnings
from collections.abc import Callable, Iterable, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass
from decimal import Decimal
from functools import cache, cached_property
from itertools import product, starmap
from typing import Any, Literal, TypeVar
from uuid import UUID

import sqlalchemy as sa

from askaloud.core import written
from askaloud.core.frame import bare, table_of
from askaloud.sqlgen.sql_names import plain_names
from askaloud.sqlgen.tables import Select, plain_table
from askaloud.sqlgen.text import Expression, Quoted, as_text, matches

_Named = TypeVar("_Named")
Connect = Callable[[], AbstractContextManager[sa.Connection]]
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
# By the database and the name of SQLAlchemy's class: the values' kind, and their `Column.written`.
_OWN_TYPES: dict[tuple[str, str], tuple[Kind, str]] = {
    ("postgresql", "CHAR"): ("text", written.PADDED),
    ("postgresql", "MONEY"): ("number", written.MONEY),
    ("postgresql", "INTERVAL"): ("number", written.INTERVAL),
    ("postgresql", "ARRAY"): ("text", written.ARRAY),
    ("duckdb", "INTERVAL"): ("number", written.INTERVAL),
    ("duckdb", "ARRAY"): ("text", written.ARRAY),
    ("mysql", "BIT"): ("integer", written.BIT),
    ("mysql", "YEAR"): ("integer", ""),
}
_SYSTEM_SCHEMAS = ("information_schema", "pg_catalog", "performance_schema", "mysql", "sys")
_USUAL_SEARCH_PATH = '"$user", public'
_PARTITIONS = """
    SELECT n.nspname, c.relname FROM pg_inherits i
    JOIN pg_class c ON c.oid = i.inhrelid JOIN pg_namespace n ON n.oid = c.relnamespace
    WHERE c.relispartition
"""
_SHADOWS = "data idx content docsize config segments segdir stat node parent rowid"  # of FTS and R*Tree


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
    """Tables outside the default schema are called "schema.table". Views count as tables.

    Names are those of a domain. `sql_names` has the database's own, for those met so far that differ.
    """

    def __init__(self, connect: Connect, dialect: str) -> None:
        self.connect = connect
        self.dialect = dialect
        self.sql_names: dict[str, str] = {}
        self._inspected = cache(self._inspect)
        self._column_names = cache(self._name_columns)
        self._types = cache(self._column_types)
        self.columns = cache(self._columns)
        self.row_count = cache(self._row_count)
        self.census = cache(self._census)
        self.strays = cache(self._strays)

    @cached_property
    def default_schema(self) -> str | None:
        with self.connect() as connection:
            return "main" if self.dialect == "duckdb" else connection.dialect.default_schema_name

    @cached_property
    def tables(self) -> dict[str, bool]:
        """Each table's name, and whether it is a view."""
        return {table: is_view for table, (_, _, is_view) in self._places.items()}

    @cached_property
    def _places(self) -> dict[str, tuple[str, str, bool]]:
        """For each table: its schema and its name as SQL has them, and whether it is a view."""
        found: dict[str, tuple[str, str, bool]] = {}
        with self.connect() as connection:
            inspector: Any = sa.inspect(connection)
            for schema, prefix in self._named("", self._schema_names(connection)).items():
                tables, views = inspector.get_table_names(schema), inspector.get_view_names(schema)
                if self.dialect == "postgresql":
                    tables += inspector.get_foreign_table_names(schema)
                    views += inspector.get_materialized_view_names(schema)
                names = self._named("" if schema == self.default_schema else prefix, sorted(tables + views))
                found |= {table: (schema, name, name in views) for name, table in names.items()}
        return found

    def _schema_names(self, connection: sa.Connection) -> list[str]:
        if self.dialect == "duckdb":  # its inspector would add the other catalogs, and their names
            own = (
                "SELECT schema_name FROM duckdb_schemas() WHERE database_name = current_database() ORDER BY 1"
            )
            return list(connection.exec_driver_sql(own).scalars())
        names = sa.inspect(connection).get_schema_names()
        return [name for name in names if name not in _SYSTEM_SCHEMAS or name == self.default_schema]

    def _named(self, owner: str, names: Iterable[str]) -> dict[str, str]:
        """The domain's full name for each of a table's columns, or of a schema's tables."""
        full = {name: f"{owner}.{plain}" if owner else plain for name, plain in plain_names(names).items()}
        self.sql_names |= {ours: name for name, ours in full.items() if bare(ours) != name}
        return full

    def _name_columns(self, table: str) -> dict[str, str]:
        return self._named(table, (column["name"] for column in self._inspected("get_columns", table)))

    def table(self, name: str, columns: Iterable[str] = ()) -> sa.TableClause:
        self._column_names(name)  # which fills `sql_names`
        return plain_table(name, columns, self.sql_names)

    def column(self, name: str) -> Expression:
        return self.table(table_of(name), [name]).c[0]

    @cached_property
    def usual_schemas(self) -> tuple[str, ...]:
        """The schemas that the connection is meant for, in order. With none, it is meant for all."""
        if self.dialect == "postgresql":
            path, schemas = self._rows(
                sa.text("SELECT current_setting('search_path'), current_schemas(false)")
            )[0]
            return () if path == _USUAL_SEARCH_PATH else tuple(schemas)
        return (self.default_schema,) if self.dialect == "mysql" and self.default_schema else ()

    @cached_property
    def copies(self) -> set[str]:
        """The tables that only hold another's rows over again: partitions, and search indexes."""
        if self.dialect == "postgresql":
            return set(filter(None, starmap(self.find_table, self._rows(sa.text(_PARTITIONS)))))
        if self.dialect != "sqlite":
            return set()
        virtual = dict(
            self._rows(sa.text("SELECT name, sql FROM sqlite_master WHERE sql LIKE 'CREATE VIRTUAL%'"))
        )
        endings = product(virtual, _SHADOWS.split())
        shadows = {table for name, ending in endings if (table := self.find_table("", f"{name}_{ending}"))}
        virtual = {self.find_table("", name): sql for name, sql in virtual.items()}
        plain = [
            name for name, is_view in self.tables.items() if not (is_view or name in {*virtual, *shadows})
        ]

        def names(table: str) -> set[str]:
            return {column["name"].lower() for column in self._inspected("get_columns", table)}

        return shadows | {
            name
            for name, sql in virtual.items()
            if not re.search(r"(?i)using\s+fts[345]\b", sql)
            or re.search(r"(?i)\bcontent\s*=", sql)
            or any(names(name) <= names(other) for other in plain)
        }

    def draws_on(self, view: str, tables: Iterable[str]) -> bool:
        """Whether the view's definition, if we may read it, selects from one of the tables."""
        names = "|".join(re.escape(self._places[table][1]) for table in tables)
        source = rf"""(?i)(?:\bfrom|\bjoin|,)[\s(]*(?:[^\s.,()]+\.)*["`\[]?(?:{names})(?![\w.])"""
        return bool(names and re.search(source, self._inspected("get_view_definition", view) or ""))

    def _inspect(self, question: str, table: str) -> Any:
        schema, name, _ = self._places.get(table) or (table_of(table), bare(table), False)
        with self.connect() as connection, warnings.catch_warnings():
            warnings.simplefilter("ignore")  # a type that SQLAlchemy lacks is just "other"
            ask = getattr(sa.inspect(connection), question)
            return ask(name, schema if table_of(table) else None, postgresql_ignore_search_path=True)

    def _column_types(self, table: str) -> dict[str, tuple[Kind, str]]:
        columns, names = self._inspected("get_columns", table), self._column_names(table)
        return {names[column["name"]]: _kind(column["type"], self.dialect) for column in columns}

    def _columns(self, table: str) -> dict[str, Kind]:
        return {column: kind for column, (kind, _) in self._types(table).items()}

    def kind(self, column: str) -> Kind:
        return self.columns(table_of(column))[column]

    def own_type(self, column: str) -> str:
        """For `Column.written`, if the column has a type of the database's own."""
        return self._types(table_of(column))[column][1]

    def primary_key(self, table: str) -> tuple[str, ...]:
        names = self._inspected("get_pk_constraint", table)["constrained_columns"]
        return tuple(filter(None, (self.find_column(table, name) for name in names)))

    def foreign_keys(self, table: str) -> list[list[tuple[str, str]]]:
        """For each key, its pairs of this table's column and the one referred to."""
        keys = []
        for key in self._inspected("get_foreign_keys", table):
            schema, name = key["referred_schema"] or self._places[table][0], key["referred_table"]
            other = self.find_table(schema, name) or self.find_table("", name)
            if other is not None:
                near = [self.find_column(table, name) for name in key["constrained_columns"]]
                far = [self.find_column(other, name) for name in key["referred_columns"]]
                far = far or [*self.primary_key(other)]
                if len(near) == len(far) and all(near + far):
                    keys.append([(str(a), str(b)) for a, b in zip(near, far, strict=True)])
        return keys

    def find_table(self, schema: str, name: str) -> str | None:
        """The table that SQL would mean by this name, whatever its letter case. No schema is the default."""
        return _caseless(name, _caseless(schema or self.default_schema or "", self._by_schema) or {})

    @cached_property
    def _by_schema(self) -> dict[str, dict[str, str]]:
        found: dict[str, dict[str, str]] = {}
        for table, (schema, name, _) in self._places.items():
            found.setdefault(schema, {})[name] = table
        return found

    def find_column(self, table: str, name: str) -> str | None:
        return _caseless(name, self._column_names(table))

    def _row_count(self, table: str) -> int:
        return self._count(self.table(table))

    def _census(self, column: str) -> Census:
        value = self.column(column)
        blank = sa.case((as_text(value) == Quoted(""), 1))
        counts = (sa.func.count(counted) for counted in (value, value.distinct(), blank))
        return Census(*self._rows(sa.select(sa.func.count(), *counts))[0])

    def _strays(self, column: str, other: str) -> int:
        """How many distinct values of `column` are missing from `other`."""
        near, far = self.column(column), self.column(other)
        return self._count(sa.select(near).where(near.is_not(None)).except_(sa.select(far)).subquery())

    def combinations(self, *columns: str) -> int:
        """How many distinct rows these columns of one table have."""
        return self._count(sa.select(self.table(table_of(columns[0]), columns)).distinct().subquery())

    def has_match(self, column: str, pattern: str) -> bool:
        """Whether the regular expression is found in any of the column's values, put in lower case."""
        value = self.column(column)
        return bool(
            self._rows(sa.select(value).where(matches(sa.func.lower(as_text(value)), pattern)).limit(1))
        )

    def _count(self, rows: sa.FromClause) -> int:
        return int(self._rows(sa.select(sa.func.count()).select_from(rows))[0][0])

    def _rows(self, select: Select | sa.TextClause) -> list[Any]:
        with self.connect() as connection:
            return list(connection.execute(select))


def _caseless(name: str, names: Mapping[str, _Named]) -> _Named | None:
    alike = (found for known, found in names.items() if known.casefold() == name.casefold())
    return names.get(name) or next(alike, None)


def _kind(column_type: Any, dialect: str) -> tuple[Kind, str]:
    while type(column_type).__name__ == "DOMAIN":
        column_type = column_type.data_type
    if own := _OWN_TYPES.get((dialect, type(column_type).__name__.upper())):
        is_list_of_others = own[1] == written.ARRAY and _kind(column_type.item_type, dialect)[0] == "other"
        return ("other", "") if is_list_of_others else own
    if isinstance(column_type, sa.types.NullType):
        return "untyped" if dialect == "sqlite" else "other", ""  # in SQLite a column need not have a type
    return _KINDS.get(column_type.python_type, "other"), ""
