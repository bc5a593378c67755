"""Working on text, in each database's SQL."""

from typing import Any

import sqlalchemy as sa
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.visitors import InternalTraversal

Expression = sa.ColumnElement[Any]


class Quoted(sa.ColumnElement[str]):
    """Text within the SQL. With parameters, a server can't see that SELECT and GROUP BY say the same."""

    inherit_cache = True
    _traverse_internals = [("content", InternalTraversal.dp_string)]  # noqa: RUF012
    type = sa.Text()

    def __init__(self, content: str) -> None:
        self.content = content


@compiles(Quoted)
def _quote(element: Quoted, compiler: Any, **_options: Any) -> str:
    return str(compiler.render_literal_value(element.content, sa.Text()))


def numeral(value: float) -> Expression:
    return sa.literal_column(repr(value))


def as_text(value: Expression) -> Expression:
    return sa.cast(value, sa.Text)


def trimmed(value: Expression) -> Expression:
    return sa.func.trim(as_text(value))


def matches(text: Expression, pattern: str) -> Expression:
    """Whether the regular expression is found anywhere in the text."""
    return text.regexp_match(Quoted(pattern))


def where_it_fits(text: Expression, pattern: str, value: Expression) -> Expression:
    """The value where all of the text fits the pattern, and elsewhere NULL."""
    return sa.case((matches(text, f"^(?:{pattern})$"), value))


def start_of(text: Expression, pattern: str, dialect: str) -> Expression:
    """As much of the text's start as fits the pattern. Not for SQLite."""
    function = {"postgresql": "substring", "duckdb": "regexp_extract", "mysql": "regexp_substr"}[dialect]
    found: Expression = getattr(sa.func, function)(text, Quoted(f"^{pattern}"))
    return found
