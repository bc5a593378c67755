"""Dates that are stored as text or as numbers. SQLite gets ISO text, and the others a date or a timestamp."""

import re
from collections.abc import Sequence

import sqlalchemy as sa

from askaloud.core import written
from askaloud.sqlgen.text import Expression, Quoted, as_text, numeral, start_of, trimmed, where_it_fits

_POSTGRESQL = {"Y": "YYYY", "y": "YY", "m": "MM", "d": "DD", "b": "Mon", "B": "Month", "p": "AM"}
_POSTGRESQL |= {"H": "HH24", "I": "HH12", "M": "MI", "S": "SS"}
_DIRECTIVES = {
    "postgresql": _POSTGRESQL,
    "mysql": {"B": "%M", "M": "%i", "I": "%h"},
    "duckdb": {},
}


def typed_date(value: Expression, forms: Sequence[str], dialect: str) -> Expression:
    """A value that fits none of the forms is NULL."""
    readings = [(_in_sqlite if dialect == "sqlite" else _elsewhere)(value, form, dialect) for form in forms]
    moment = sa.func.coalesce(*readings) if len(readings) > 1 else readings[0]
    if dialect == "sqlite":
        # The day is the one that was written, yet what happened later sorts later.
        return moment.collate("instant") if written.ISO_WITH_OFFSETS in forms else moment
    has_clock = any("%" not in form or "%M" in form for form in forms)
    return sa.cast(moment, sa.DateTime if has_clock else sa.Date)


def _in_sqlite(value: Expression, form: str, dialect: str) -> Expression:
    if form in written.UNIX_UNITS:
        return sa.func.datetime(_unix_seconds(value, form, dialect), Quoted("unixepoch"), Quoted("localtime"))
    if form in written.DAY_COUNTS:
        return sa.func.datetime(_unix_seconds(value, form, dialect), Quoted("unixepoch"))
    text = trimmed(value)
    if "%" in form:
        return sa.func.read_date(text, Quoted(form))
    spaced = sa.func.replace(_utc_as_offset(text), Quoted("T"), Quoted(" "))
    is_iso = text.bool_op("GLOB")(Quoted("[1-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9]*"))
    return sa.case((is_iso, spaced if form == written.ISO_WITH_OFFSETS else _without_utc(spaced)))


def _utc_as_offset(text: Expression) -> Expression:
    for name in (" UTC", "Z"):
        text = sa.func.replace(text, Quoted(name), Quoted("+00:00"))
    return text


def _without_utc(text: Expression) -> Expression:
    return sa.func.replace(text, Quoted("+00:00"), Quoted(""))


def _elsewhere(value: Expression, form: str, dialect: str) -> Expression:
    """Moments that name their zone come in the session's zone, which is the user's."""
    text = trimmed(value)
    if form in written.DAY_COUNTS:
        return _after_1970(_unix_seconds(value, form, dialect), dialect)
    if form in written.UNIX_UNITS:
        seconds = _unix_seconds(value, form, dialect)
        if dialect == "mysql":  # its from_unixtime knows no time before 1970
            return sa.func.coalesce(sa.func.from_unixtime(seconds), _after_1970(seconds, dialect))
        return sa.cast(sa.func.to_timestamp(seconds), sa.DateTime)
    if "%" in form:
        if "%d" not in form:  # a month stands for its first day, where MySQL would make it day 0
            text, form = as_text(text).concat(Quoted(" 1")), f"{form} %d"
        own = re.sub("%(.)", lambda key: _DIRECTIVES[dialect].get(key[1], key[0]), form)
        function = {"postgresql": "to_timestamp", "mysql": "str_to_date", "duckdb": "try_strptime"}[dialect]
        moment = sa.cast(getattr(sa.func, function)(text, Quoted(own)), sa.DateTime)
        return where_it_fits(text, written.date_pattern(form), moment)
    clock = start_of(text, written.ISO_CLOCK, dialect)
    plain = where_it_fits(text, f"{written.ISO_CLOCK}{written.ISO_OFFSET}?", sa.cast(clock, sa.DateTime))
    if form == written.ISO:
        return plain
    zoned = f"[1-9][-0-9]{{9}}[ T][0-9:.]{{5,}}{written.ISO_OFFSET}"  # a bare day has no instant
    return sa.func.coalesce(where_it_fits(text, zoned, _in_our_zone(text, clock, dialect)), plain)


def _after_1970(seconds: Expression, dialect: str) -> Expression:
    """With no regard to zones."""
    if dialect == "mysql":
        return sa.func.timestampadd(sa.text("SECOND"), seconds, Quoted("1970-01-01 00:00:00"))
    return sa.func.timezone(Quoted("UTC"), sa.func.to_timestamp(seconds))


def _in_our_zone(text: Expression, clock: Expression, dialect: str) -> Expression:
    offset = sa.func.trim(_utc_as_offset(sa.func.substr(text, sa.func.length(clock) + numeral(1))))
    if dialect != "mysql":
        with_seconds = as_text(sa.cast(clock, sa.DateTime))  # DuckDB takes no offset after the minutes
        return sa.cast(
            sa.cast(sa.func.concat(with_seconds, offset), sa.TIMESTAMP(timezone=True)), sa.DateTime
        )
    digits = sa.func.replace(offset, Quoted(":"), Quoted(""))
    with_colon = sa.func.insert(
        sa.func.rpad(digits, numeral(5), Quoted("0")), *map(numeral, (4, 0)), Quoted(":")
    )
    return sa.func.convert_tz(sa.cast(clock, sa.DateTime), with_colon, sa.text("@@session.time_zone"))


def _unix_seconds(value: Expression, form: str, dialect: str) -> Expression:
    """NULL for zero, which programs write for "never", and for a number too large to be in this unit."""
    if dialect == "sqlite":
        count: Expression = sa.case((sa.cast(value, sa.Numeric) == value, sa.cast(value, sa.Numeric)))
    else:
        count = where_it_fits(trimmed(value), written.NUMERAL, sa.cast(as_text(value), sa.Numeric(24, 6)))
    count = sa.func.nullif(count, numeral(0))
    if form in written.DAY_COUNTS:
        return sa.func.round((count - numeral(written.DAY_COUNTS[form])) * numeral(86_400))
    unit = written.UNIX_UNITS[form]
    seconds = count if unit == 1 else count.op("/")(numeral(float(unit)))
    return sa.case((sa.func.abs(count) < numeral(written.UNIX_END * unit), seconds))
