"""A user's database: frames go in, rows come out, and nothing is ever written."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from askaloud.core.domain import Domain
from askaloud.core.frame import Frame, Scalar
from askaloud.sqlgen.connection import parse_url, read_only_engine, without_password
from askaloud.sqlgen.schema import Schema
from askaloud.sqlgen.shape import split
from askaloud.sqlgen.statement import build, distinct_values
from askaloud.support.errors import DatabaseError

Row = tuple[Any, ...]
QUESTION_SECONDS = 10
SURVEY_SECONDS = 120  # looking a large table over takes longer than any question should
_SHAPES_KEPT = 2048


@dataclass(frozen=True, slots=True)
class Result:
    sql: str
    parameters: Mapping[str, Scalar]
    columns: tuple[str, ...]  # "table.column" or "count(table.*)"
    rows: list[Row]  # as the driver gives them: PostgreSQL's may hold Decimal, date and UUID
    asked: tuple[int, ...]  # the columns that answer the question; the others are context
    truncated: bool = False


class Database:
    """Safe to share between threads. `url` overrides the domain's, and starts at the working directory."""

    def __init__(
        self,
        domain: Domain,
        url: str | None = None,
        *,
        seconds: float = QUESTION_SECONDS,
        max_rows: int = 100_000,
    ):
        if not (url or domain.database):
            raise DatabaseError(f"The domain {domain.folder.name} names no database.")
        self.domain = domain
        self._url = parse_url(url, Path.cwd()) if url else parse_url(domain.database, domain.folder)
        self._seconds = seconds
        self._max_rows = max_rows
        self._engine = read_only_engine(self._url, seconds)
        self._compiled = lru_cache(_SHAPES_KEPT)(self._compile)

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
        return Schema(self.connect, loosely_typed=self._engine.dialect.name == "sqlite")

    def run(self, frame: Frame) -> Result:
        shape, values = split(frame, self.domain)
        blank = self._compiled(shape)
        parameters = {**blank.parameters, **values}
        with self.connect() as connection:
            rows = list(map(tuple, connection.exec_driver_sql(blank.sql, parameters).all()))
        truncated = len(rows) > self._max_rows
        return Result(blank.sql, parameters, blank.columns, rows[: self._max_rows], blank.asked, truncated)

    def values(self, columns: Sequence[str]) -> list[Row]:
        """The distinct rows of these real or declared columns, in order. The first is never NULL."""
        with self.connect() as connection:
            rows = connection.execute(distinct_values(columns, self.domain, self._engine.dialect.name))
            return list(map(tuple, rows))

    def close(self) -> None:
        self._engine.dispose()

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
        except (sa.exc.SQLAlchemyError, UnicodeError) as error:
            raise DatabaseError(self._explain(getattr(error, "orig", None) or error)) from None

    def _explain(self, error: BaseException) -> str:
        cause = str(error).partition("\n")[0].rstrip(".")
        if cause == "interrupted" or getattr(error, "sqlstate", None) == "57014":
            return f"The database took more than {self._seconds:g} seconds, so the query was stopped."
        return f"The database {self.url} failed: {cause}."

    def _compile(self, shape: Frame) -> Result:
        """The result of any frame of this shape, but for its values and rows."""
        statement = build(shape, self.domain, self._engine.dialect.name)
        select = statement.select
        if shape.limit is None or shape.limit > self._max_rows:
            select = select.limit(self._max_rows + 1)  # the extra row tells that there are more
        compiled = select.compile(self._engine)
        return Result(
            str(compiled), compiled.params or {}, tuple(map(str, statement.columns)), [], statement.asked
        )
