"""Run an example's own SQL, and say whether a result gives its rows."""

import re
from dataclasses import replace

from askaloud.core.conditions import attributes_of, columns_behind, columns_in, nested_frames
from askaloud.core.domain import Domain
from askaloud.core.frame import Frame
from askaloud.sqlgen.agreeing import PlainRow, holds_rows, plain_rows, same_rows
from askaloud.sqlgen.database import Database
from askaloud.support.errors import DatabaseError, InputError

MOST_ROWS = 1_000_000  # of a reference, which are all held in memory to be compared
_QUERY = re.compile(r"(?:[\s(]|--[^\n]*|/\*.*?\*/)*+(?:select|with|values)\b", re.IGNORECASE | re.DOTALL)
_LIMIT = re.compile(r"\b(?:limit|fetch)\s", re.IGNORECASE)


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
    return plain_rows(rows)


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
