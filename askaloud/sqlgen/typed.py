"""A stored column as the value that it stands for, in each database's SQL."""

from collections.abc import Collection
from typing import Any

import sqlalchemy as sa

from askaloud.core.domain import Column
from askaloud.sqlgen.shape import LIKE_ESCAPE

Expression = sa.ColumnElement[Any]
_ISO_LENGTHS = {"year": 4, "month": 7, "day": 10}


def typed(value: Expression, spec: Column, dialect: str) -> Expression:
    """To SQLite, empty text is greater than any number, earlier than any date, and a zero in an average."""
    if not spec.blanks:
        return value
    known = sa.func.nullif(value, sa.literal_column("''"))
    return sa.cast(known, sa.Text) if spec.holds in ("name", "text") else known  # so that '7' still equals 7


def comparable(column: Expression, kinds: Collection[str], dialect: str) -> Expression:
    """The column in the form of values of these kinds."""
    if dialect == "sqlite":  # its moments are text, in several formats
        moment = next((kind for kind in ("datetime", "time") if kind in kinds), None)
        return getattr(sa.func, moment)(column) if moment else column
    if "float" in kinds:  # widened directly, a REAL of 4.1 is 4.0999999
        return sa.cast(sa.cast(column, sa.Text), sa.Double)
    return sa.cast(column, sa.Time) if "time" in kinds else column


def period_of(date: Expression, period: str, dialect: str) -> Expression:
    """The start of a date in ISO form: "2024", "2024-03" or "2024-03-05"."""
    return sa.func.substr(sa.cast(date, sa.Text), sa.text(f"1, {_ISO_LENGTHS[period]}"))


def contains(text: Expression, pattern: Expression, dialect: str) -> Expression:
    """Whether the text fits a LIKE pattern, whatever its letter case."""
    return sa.cast(text, sa.Text).ilike(pattern, escape=LIKE_ESCAPE)
