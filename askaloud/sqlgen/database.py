"""A user's database: frames go in, rows come out, and nothing is ever written."""

from __future__ import annotations

import os
import re
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import sqlalchemy as sa

from askaloud.core.domain import Domain
from askaloud.core.frame import Frame, Scalar
from askaloud.sqlgen.connection import file_states, files_of, parse_url, without_password, written_path
from askaloud.sqlgen.engines import read_only_engine
from askaloud.sqlgen.shape import shape_and_values
from askaloud.sqlgen.spellings import respelled, with_spellings
from askaloud.sqlgen.statement import build_statement, distinct_values
from askaloud.sqlgen.typed import with_dates_as_written
from askaloud.support.errors import DatabaseError, InputError

if TYPE_CHECKING:
    from askaloud.sqlgen.schema import Schema

Row = tuple[Any, ...]
QUESTION_SECONDS = 10  # about as long as a person waits for an answer
SURVEY_SECONDS = 120  # looking a large table over takes longer than any question should
_MOST_SECONDS = 86_400  # the databases count milliseconds in 32 bits
_SHAPES_KEPT = 2048  # compiled statements; a bound, so that a server does not grow for ever
_SPELLINGS_SECONDS = 60  # how long we trust that a server has got no new spelling of a name
_STOPPED = re.compile(r"(?i)^interrupted$|^interrupt error|max_statement_time|statement execution time")


@dataclass(frozen=True, slots=True)
class Result:
    sql: str
    parameters: Mapping[str, Scalar]
    columns: tuple[str, ...]  # "table.column" or "count(table.*)"
    rows: list[Row]  # as the driver gives them: PostgreSQL's may hold Decimal, date and UUID
    asked: tuple[int, ...]  # the columns that answer the question; the others are context
    truncated: bool = False


@dataclass(frozen=True, slots=True)
class _Compiled:
    """A statement for any frame of one shape."""

    sql: str
    parameters: Mapping[str, Scalar]  # those that are not the frame's
    order: Sequence[str] | None  # of the parameters, for a driver that takes them by position
    columns: tuple[str, ...]
    asked: tuple[int, ...]
    secret: frozenset[int]  # the columns whose values no one may see


class Database:
    """Safe to share between threads. `url` overrides the domain's, and starts at the working directory.

    `seconds` is the time for one query, unless the user has set a longer limit.
    """

    def __init__(
        self,
        domain: Domain,
        url: str | Path | None = None,
        *,
        seconds: float | None = None,
        max_rows: int = 100_000,
    ):
        if not (url or domain.database):
            raise DatabaseError(f"The domain {domain.folder.name} names no database.")
        self.domain = domain
        self._given = (str(url), Path.cwd()) if url else (domain.database, domain.folder)
        self._url = parse_url(*self._given)
        self._seconds = min(max(seconds or 0, _chosen_time_limit(domain)) or QUESTION_SECONDS, _MOST_SECONDS)
        self._max_rows = max_rows
        self._engine = read_only_engine(self._url, self._seconds)
        self._hurried: dict[float, Database] = {}
        self._has_spellings = any(spec.spellings for spec in domain.columns.values())
        self._prepared = lru_cache(1)(self._prepare)

    @property
    def dialect(self) -> str:
        """ "sqlite", "postgresql", "mysql", or "duckdb", which also reads tables in files."""
        return self._url.drivername

    @property
    def files(self) -> list[Path]:
        """The files that hold the rows now. A server has none."""
        return files_of(self._url)

    def url_from(self, folder: Path) -> str:
        """`url`, for a file in `folder` to keep. A relative path stays so, and both can be moved together."""
        path = written_path(*self._given)
        if path is None or path.is_absolute():
            return self.url
        return without_password(
            self._url.set(database=os.path.relpath(str(self._url.database), folder.resolve()))
        )

    @property
    def url(self) -> str:
        """Where the database is, without any password."""
        return without_password(self._url)

    @property
    def has_password(self) -> bool:
        return self._url.render_as_string() != self.url

    @cached_property
    def schema(self) -> Schema:
        """The tables and columns, looked up on first use. Answering a question doesn't need them."""
        from askaloud.sqlgen.schema import Schema  # a question needs none, and a cold start is to be short

        return Schema(self.connect, self.dialect)

    def run(self, frame: Frame) -> Result:
        domain, compiled_for = self._current()
        shape, values = shape_and_values(respelled(frame, domain) if self._has_spellings else frame, domain)
        compiled = compiled_for(shape)
        parameters = {**compiled.parameters, **values}
        bound = parameters if compiled.order is None else tuple(parameters[name] for name in compiled.order)
        with self.connect() as connection, connection.exec_driver_sql(compiled.sql, bound) as result:
            rows = list(result.cursor.fetchall())  # plain tuples, which SQLAlchemy would wrap one by one
        truncated = len(rows) > self._max_rows
        rows = rows[: self._max_rows]
        if compiled.secret:
            rows = [tuple(None if n in compiled.secret else v for n, v in enumerate(row)) for row in rows]
        return Result(compiled.sql, parameters, compiled.columns, rows, compiled.asked, truncated)

    def values(self, columns: Sequence[str]) -> list[Row]:
        """The distinct rows of these real or declared columns, in order. The first is never NULL."""
        if any(map(self._is_secret, columns)):
            return []
        select = distinct_values(columns, self._current()[0], self.dialect)
        with self.connect() as connection:
            return list(map(tuple, connection.execute(select)))

    def described_by(self, domain: Domain) -> Database:
        """The same connections under another domain. Closing either closes both."""
        other = copy(self)
        other.domain, other._prepared = domain, lru_cache(1)(other._prepare)
        return other

    def hurried(self, seconds: float) -> Database:
        """The same database, for queries that are only worth a short wait. It closes with this one."""
        if seconds not in self._hurried:
            other = copy(self)
            other._seconds, other._engine = seconds, read_only_engine(self._url, seconds)
            self._hurried.setdefault(seconds, other)
        return self._hurried[seconds]

    def close(self) -> None:
        for database in (self, *self._hurried.values()):
            database._engine.dispose()

    def __enter__(self) -> Database:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()

    @contextmanager
    def connect(self) -> Iterator[sa.Connection]:
        """A read-only connection, whose faults are raised as `DatabaseError`."""
        try:
            with self._engine.connect() as connection:
                yield connection
        except (sa.exc.SQLAlchemyError, self._engine.dialect.loaded_dbapi.Error, UnicodeError) as error:
            raise DatabaseError(self._explain(getattr(error, "orig", None) or error)) from None

    def _explain(self, error: BaseException) -> str:
        cause = str(error).partition("\n")[0].rstrip(".")
        if _STOPPED.search(cause) or getattr(error, "sqlstate", None) == "57014":
            return f"The database took more than {self._seconds:g} seconds, so the query was stopped."
        return f"The database {self.url} failed: {cause}."

    def _current(self) -> tuple[Domain, Callable[[Frame], _Compiled]]:
        """Statements hold the spellings of names, so they are made again when those may have changed."""
        if not self._has_spellings:
            return self._prepared(None)
        return self._prepared(file_states(self._url) or time.monotonic() // _SPELLINGS_SECONDS)

    def _prepare(self, _version: object) -> tuple[Domain, Callable[[Frame], _Compiled]]:
        with self.connect():  # from its first connection, SQLAlchemy learns what SQL the server takes
            domain = with_spellings(self.domain, self._value_counts)
        return domain, lru_cache(_SHAPES_KEPT)(partial(self._compile, domain))

    def _value_counts(self, column: str) -> Iterator[tuple[Any, int]]:
        from askaloud.sqlgen.contents import value_counts

        return value_counts(self.connect, self.domain.sql_names, column)

    def _compile(self, domain: Domain, shape: Frame) -> _Compiled:
        statement = build_statement(shape, domain, self.dialect)
        select = with_dates_as_written(statement.select)
        if shape.limit is None or shape.limit > self._max_rows:
            select = select.limit(self._max_rows + 1)  # the extra row tells that there are more
        compiled = select.compile(self._engine)
        secret = frozenset(
            place
            for place, column in enumerate(statement.columns)
            if column.aggregate != "count" and any(self._is_secret(part.column) for part in column.parts())
        )
        columns = tuple(map(str, statement.columns))
        return _Compiled(
            str(compiled), compiled.params or {}, compiled.positiontup, columns, statement.asked, secret
        )

    def _is_secret(self, column: str) -> bool:
        return self.domain.column(self.domain.column(column).target or column).secret


def _chosen_time_limit(domain: Domain) -> float:
    """Zero if the user has set none."""
    if not (text := os.environ.get("ASKALOUD_TIME_LIMIT")):
        return domain.time_limit
    try:
        if float(text) > 0:
            return float(text)
    except ValueError:
        pass
    raise InputError(f"ASKALOUD_TIME_LIMIT is '{text}', not a number of seconds above zero.")
