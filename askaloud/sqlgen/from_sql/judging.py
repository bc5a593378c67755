"""Run an example's own SQL, and say whether a result gives its rows."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import Any, Protocol

from askaloud.core.conditions import attributes_of, columns_behind, columns_in, nested_frames
from askaloud.core.domain import Domain
from askaloud.core.frame import Frame
from askaloud.sqlgen.database import Database
from askaloud.support.errors import DatabaseError, InputError

MOST_ROWS = 1_000_000
_QUERY = re.compile(r"(?:[\s(]|--[^\n]*|/\*.*?\*/)*+(?:select|with|values)\b", re.IGNORECASE | re.DOTALL)
_LIMIT = re.compile(r"\b(?:limit|fetch)\s", re.IGNORECASE)

PlainRow = tuple[str | None, ...]


class Answered(Protocol):
    """A `Result` or an `Answer`."""

    @property
    def rows(self) -> Sequence[Sequence[Any]]: ...

    @property
    def asked(self) -> Sequence[int]: ...


def run_reference(sql: str, database: Database) -> list[PlainRow]:
    """The connection can't write to tables, but ATTACH, VACUUM INTO or COMMIT would get round that."""
    if not _QUERY.match(sql):
        raise InputError("The reference SQL is not a SELECT.")
    try:
        with database.connect() as connection:
            # A server-side cursor takes one query and nothing after it, as SQLite always does.
            streaming = connection.execution_options(stream_results=True, no_parameters=True)
            with streaming.exec_driver_sql(sql) as result:
                rows = result.fetchmany(MOST_ROWS + 1)
    except DatabaseError as error:
        raise DatabaseError(f"The reference SQL can't be run. {error}") from None
    if len(rows) > MOST_ROWS:
        raise InputError(f"The reference SQL gives more than {MOST_ROWS:,} rows.")
    return _plain_rows(rows)


def gives_rows_of(frame: Frame, sql: str, database: Database) -> bool:
    """Whether the frame gives the SQL's rows, but for ties at a LIMIT and the domain's tidying of values."""
    wanted = run_reference(sql, database)
    if _agrees(frame, sql, wanted, database):
        return True
    untidied = _as_stored(frame, database.domain)
    return untidied != database.domain and _agrees(frame, sql, wanted, database.described_by(untidied))


def _as_stored(frame: Frame, domain: Domain) -> Domain:
    """The domain with values read as plain SQL reads them.

    A column that the frame tests keeps its form, since the frame's value must be right for that form.
    """
    tested: set[str] = set()
    for inner in nested_frames(frame):
        own = (
            test for attribute in attributes_of(inner) for part in attribute.parts() for test in part.where
        )
        tested.update(columns_in(*inner.where, *own), *(columns_behind(a) for a, _, _ in inner.having))
    columns = {name: replace(spec, blanks=False, spellings=False) for name, spec in domain.columns.items()}
    tested.update([domain.column(name).target for name in tested])
    columns |= {name: replace(columns[name], written=(), cents=False) for name in columns.keys() - tested}
    return replace(domain, columns=columns)


def _agrees(frame: Frame, sql: str, wanted: list[PlainRow], database: Database) -> bool:
    result = database.run(frame)
    if same_rows(result, wanted):
        return True
    if not (wanted and _LIMIT.search(sql)):
        return False
    if frame.limit is None:  # a superlative keeps the ties, of which the SQL takes any one
        return bool(frame.best) and holds_rows(result, wanted)
    keys = [result.columns.index(str(r.attribute)) for r in frame.order if str(r.attribute) in result.columns]
    if len(keys) < len(frame.order) or len(result.rows) < frame.limit:
        return False
    every, last = database.run(replace(frame, limit=None)), result.rows[-1]
    tied = [row for row in every.rows if all(row[key] == last[key] for key in keys)]
    return holds_rows(replace(result, rows=result.rows + tied), wanted)


def same_rows(
    result: Answered, reference_rows: Iterable[Sequence[Any]], ordered: bool = False, *, loosely: bool = False
) -> bool:
    """Whether the reference's columns are among the result's, and one of them among those `asked`.

    One more column may be asked, but unless `loosely`, not one that makes more answers of the same rows.
    """
    wanted = _plain_rows(reference_rows)
    if not wanted or not result.rows:
        return not wanted and not result.rows
    if len(result.asked) > len(wanted[0]) + 1 or len(result.rows) < len(wanted):
        return False
    given = _Columns(result.rows)
    if not loosely and len(given.rows(result.asked)) > len(wanted):
        return False
    return any(
        not set(result.asked).isdisjoint(choice) and (not ordered or given.rows(choice) == wanted)
        for choice in given.places(wanted, result.asked, exactly=True)
    )


def holds_rows(result: Answered, reference_rows: Iterable[Sequence[Any]]) -> bool:
    """Whether the result has all of the reference's rows, whatever else it has."""
    wanted = _plain_rows(reference_rows)
    return not wanted or any(_Columns(result.rows).places(wanted, result.asked, exactly=False))


class _Columns:
    """A result's columns, each made plain only when it is looked at, which most context never is."""

    def __init__(self, rows: Sequence[Sequence[Any]]) -> None:
        self._raw = list(zip(*rows, strict=True))
        self._plain: dict[int, list[str | None]] = {}

    def column(self, place: int) -> list[str | None]:
        if place not in self._plain:
            self._plain[place] = list(map(_plain, self._raw[place]))
        return self._plain[place]

    def rows(self, places: Sequence[int]) -> list[PlainRow]:
        return list(dict.fromkeys(zip(*map(self.column, places), strict=True)))

    def places(
        self, wanted: list[PlainRow], likeliest: Sequence[int], exactly: bool
    ) -> Iterator[tuple[int, ...]]:
        """Each choice of columns that has the wanted rows: just those, or at least those."""
        fits = set.__eq__ if exactly else set.__le__
        order = sorted(range(len(self._raw)), key=lambda place: place not in likeliest)
        candidates = [
            [
                place
                for place in order
                if (not exactly or _plain(self._raw[place][0]) in values)
                and fits(values, set(self.column(place)))
            ]
            for values in map(set, zip(*wanted, strict=True))
        ]
        return (choice for choice in product(*candidates) if fits(set(wanted), set(self.rows(choice))))


def _plain_rows(rows: Iterable[Sequence[Any]]) -> list[PlainRow]:
    return list(dict.fromkeys(tuple(map(_plain, row)) for row in rows))


def _plain(value: Any) -> str | None:
    """Neither a value's type nor its letter case counts, nor a fraction's 13th digit."""
    if value is None:
        return None
    if isinstance(value, str) and value[:1].isalpha() and value[0] not in "iInN":  # "inf" and "nan"
        return value.casefold()  # a failed float() is the slowest step of judging
    try:
        number = float(value)
    except (TypeError, ValueError, OverflowError):
        return str(value).casefold()
    return str(int(number)) if number.is_integer() else f"{number:.12g}"
