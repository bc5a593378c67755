"""A stored column as the value that it stands for, in each database's SQL.

Tests, sorts, groups, totals and results all take a column through `typed`.
"""

from collections.abc import Collection
from typing import Any

import sqlalchemy as sa

from askaloud.core import written
from askaloud.core.domain import QUARTER_OF_YEAR, Column
from askaloud.core.frame import bare
from askaloud.core.secrets import SECRET_SETTING, SECRET_VALUE
from askaloud.sqlgen.shape import LIKE_ESCAPE
from askaloud.sqlgen.spellings import SpelledColumn
from askaloud.sqlgen.text import Expression, Quoted, as_text, matches, numeral, trimmed, where_it_fits
from askaloud.sqlgen.typed_dates import typed_date

_ISO_LENGTHS = {"year": 4, "month": 7, "day": 10}  # of "2024", "2024-03" and "2024-03-05"


def typed(stored: Expression, spec: Column, dialect: str) -> Expression:
    """`stored` is a table's column."""
    value = _read(joinable(stored, spec), spec, dialect)
    if spec.blanks:
        # To SQLite, empty text is greater than any number, earlier than any date, and a zero in an average.
        known = sa.func.nullif(value, Quoted(""))
        value = as_text(known) if spec.holds in ("name", "text") else known  # so that '7' still equals 7
    if spec.cents:
        value = value.op("/")(numeral(100.0))
    value = _without_secrets(value, stored, spec)
    if spec.holds != "date" or not spec.written or spec.masked or spec.masked_by:
        return value
    if written.ISO_WITH_OFFSETS in spec.written:
        forms = [written.ISO if form == written.ISO_WITH_OFFSETS else form for form in spec.written]
        return _WrittenDate(value, stored, typed_date(stored, forms, dialect))
    is_legible = all("%" in form and form not in ("%Y%m%d", "%Y-%m-%d") for form in spec.written)
    return _WrittenDate(value, stored, value) if is_legible else value


class _WrittenDate(sa.Grouping[Any]):
    """A date that its owner wrote for people to read, such as 5 March 2024, or with an offset of its own.

    It sorts by its instant, but falls on the day that `on_its_clock` has.
    """

    inherit_cache = True

    def __init__(self, value: Expression, stored: Expression, on_its_clock: Expression) -> None:
        super().__init__(value)
        self.stored, self.on_its_clock = stored, on_its_clock


def _on_its_clock(value: Expression) -> Expression:
    return value.on_its_clock if isinstance(value, _WrittenDate) else value


def with_dates_as_written(select: sa.Select[*tuple[Any, ...]]) -> sa.Select[*tuple[Any, ...]]:
    """For a whole answer: such dates are tested and sorted as dates, but come back as they were written."""

    def shown(value: Expression) -> Expression:
        if not isinstance(value, _WrittenDate):
            return value
        stored = sa.case((value.is_not(None), value.stored))
        return sa.func.min(stored) if select._group_by_clauses else stored

    return select.with_only_columns(*map(shown, select.selected_columns))


def joinable(stored: Expression, spec: Column) -> Expression:
    """The column as a join compares it: as it is stored, but with one spelling of each name."""
    others = spec.look_up().others if isinstance(spec, SpelledColumn) else {}
    if not others:
        return stored
    text = as_text(stored)
    usual = sa.case(*((Quoted(name), Quoted(better)) for name, better in others.items()), value=text)
    # IN is looked up at once, so only the rows that need it go through the list.
    return sa.case((text.in_([Quoted(name) for name in others]), usual), else_=text)


def _read(value: Expression, spec: Column, dialect: str) -> Expression:
    if not spec.written:
        return value
    form = spec.written[0]
    if form == written.YES_OR_NO:
        word = sa.func.lower(trimmed(value))
        sides = ((written.YES, 1), (written.NO, 0))
        return sa.case(*((word.in_([*map(Quoted, words)]), numeral(bit)) for words, bit in sides))
    if form in written.OWN_TYPES:
        return from_own_type(value, form, dialect)
    if number := written.number_form(form):
        return _number(value, number, dialect)
    return typed_date(value, spec.written, dialect)


def from_own_type(value: Expression, form: str, dialect: str) -> Expression:
    if form == written.MONEY:
        return sa.cast(value, sa.Numeric)
    if form == written.INTERVAL:
        return sa.extract("epoch", value)
    if form == written.ARRAY:
        return sa.func.array_to_string(value, Quoted(", "))
    if form == written.BIT:
        return value + numeral(0)
    return sa.func.rtrim(as_text(value))


def _number(value: Expression, form: written.NumberForm, dialect: str) -> Expression:
    """NULL for text that is no number, which a bare cast would make zero or an error."""
    is_plain = dialect == "sqlite" and not (form.replacements or form.has_late_minus)
    text = value if is_plain else trimmed(value)
    for old, new in form.replacements:
        text = sa.func.replace(text, Quoted(old), Quoted(new))
    if form.has_late_minus:
        moved = Quoted("-").concat(as_text(sa.func.replace(text, Quoted("-"), Quoted(""))))
        text = sa.case((sa.func.substr(text, sa.func.length(text)) == Quoted("-"), moved), else_=text)
    if dialect == "sqlite":
        # Beside a cast, SQLite takes text for a number only if all of it is one.
        number = sa.cast(text, sa.Numeric)
        return sa.cast(sa.case((number == text, number)), sa.Numeric)
    exact = dialect == "postgresql"  # the others' decimals have a fixed number of places
    return where_it_fits(text, written.NUMERAL, sa.cast(text, sa.Numeric if exact else sa.Double))


def _without_secrets(value: Expression, stored: Expression, spec: Column) -> Expression:
    tests = [matches(as_text(stored), SECRET_VALUE)] if spec.masked else []
    if spec.masked_by:
        setting = stored.table.c[bare(spec.masked_by)]
        tests.append(matches(sa.func.lower(as_text(setting)), SECRET_SETTING))
    return sa.case((sa.or_(*tests), sa.null()), else_=value) if tests else value


def comparable(column: Expression, kinds: Collection[str], dialect: str) -> Expression:
    """The column in the form of values of these kinds."""
    column = _on_its_clock(column)
    if dialect == "sqlite":  # its moments are text, in several formats
        moment = next((kind for kind in ("datetime", "time") if kind in kinds), None)
        # Cut before any offset, or the time would be moved to UTC while its day stays as written.
        return getattr(sa.func, moment)(sa.func.substr(column, sa.text("1, 19"))) if moment else column
    if "float" in kinds:  # widened directly, a REAL of 4.1 is 4.0999999
        return sa.cast(as_text(column), sa.Double)
    return sa.cast(column, sa.Time) if "time" in kinds else column


def period_of(date: Expression, period: str) -> Expression:
    """The start of a date in ISO form: "2024", "2024-03" or "2024-03-05". A quarter is "2024-Q1"."""
    date = _on_its_clock(date)
    if period == QUARTER_OF_YEAR:
        month = sa.func.substr(as_text(date), sa.text("6, 2"))
        return sa.case(*((month <= Quoted(f"{3 * n:02}"), numeral(n)) for n in range(1, 5)))
    if period == "quarter":
        year, number = (as_text(period_of(date, part)) for part in ("year", QUARTER_OF_YEAR))
        return year.concat(Quoted("-Q")).concat(number)
    return sa.func.substr(as_text(date), sa.text(f"1, {_ISO_LENGTHS[period]}"))


def contains(text: Expression, pattern: Expression, dialect: str) -> Expression:
    """Whether the text fits a LIKE pattern, whatever its letter case."""
    text = as_text(text.stored if isinstance(text, _WrittenDate) else text)
    if dialect != "sqlite":
        return text.ilike(pattern, escape=LIKE_ESCAPE)
    # Its LIKE ignores the case of ASCII letters only. Calling Python is slow, so other text alone does.
    is_ascii = sa.func.length(text) == sa.func.length(sa.cast(text, sa.LargeBinary))
    lowered = sa.case((is_ascii, text), else_=sa.func.unicode_lower(text))
    return lowered.like(sa.func.unicode_lower(pattern), escape=LIKE_ESCAPE)
