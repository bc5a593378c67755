"""SQLite: the file is opened read-only, and gets the few functions that SQLite lacks."""

import datetime as dt
import re
import sqlite3
import time
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from askaloud.core.written import read_moment
from askaloud.sqlgen.connection import file_states
from askaloud.support.errors import DatabaseError

_STEPS_BETWEEN_CLOCK_CHECKS = 20_000  # each check is a call into Python
_STATEMENTS_KEPT = 512  # prepared, on each connection; questions come in more shapes than the usual 128
_DATES_KEPT = 20_000  # every day of fifty years
_CANT_MAKE_FILES = ("SQLITE_CANTOPEN", "SQLITE_READONLY_DIRECTORY", "SQLITE_READONLY_CANTINIT")


def engine_for(url: sa.URL, seconds: float) -> sa.Engine:
    path = Path(url.database or "")

    def identity(frozen: bool) -> object:
        if not path.is_file():
            raise DatabaseError(f"There is no SQLite database at {path}.")
        status = path.stat()
        return file_states(url) if frozen else (status.st_dev, status.st_ino)

    identity(False)

    engine = sa.create_engine("sqlite://", poolclass=sa.QueuePool, max_overflow=-1, paramstyle="named")

    @sa.event.listens_for(engine, "do_connect")
    def connect(_dialect: object, record: Any, *_rest: object) -> sqlite3.Connection:
        record.info.update(frozen=False, file=identity(False))
        try:
            return _open(path, "mode=ro", seconds)
        except sqlite3.OperationalError as error:
            if error.sqlite_errorname not in _CANT_MAKE_FILES or Path(f"{path}-wal").exists():
                raise
        # Reading in WAL mode needs files beside the database, which a read-only folder forbids. With no log
        # there, the file is whole; we read it as it stands, and open it anew whenever it has changed.
        record.info.update(frozen=True, file=identity(True))
        return _open(path, "mode=ro&immutable=1", seconds)

    @sa.event.listens_for(engine, "checkout")
    def follow_file(_connection: object, record: Any, _proxy: object) -> None:
        # An open connection would go on answering from a file that has been replaced or deleted.
        if record.info["file"] != identity(record.info["frozen"]):
            raise sa.exc.DisconnectionError

    @sa.event.listens_for(engine, "before_cursor_execute")
    def start_clock(_connection: sa.Connection, cursor: Any, *_rest: object) -> None:
        deadline = time.monotonic() + seconds
        cursor.connection.set_progress_handler(
            lambda: time.monotonic() > deadline, _STEPS_BETWEEN_CLOCK_CHECKS
        )

    return engine


def _open(path: Path, options: str, seconds: float) -> sqlite3.Connection:
    connection = sqlite3.connect(
        f"{path.as_uri()}?{options}",
        timeout=seconds,
        uri=True,
        check_same_thread=False,
        cached_statements=_STATEMENTS_KEPT,
    )
    try:
        connection.execute("PRAGMA query_only = ON")
        connection.execute("PRAGMA schema_version")  # the first read of the file
    except sqlite3.Error:
        connection.close()
        raise
    # SQLite stores any bytes as text, and one bad name must not make its whole table unreadable.
    connection.text_factory = partial(str, encoding="utf-8", errors="replace")
    connection.create_function("unicode_lower", 1, _lower, deterministic=True)
    connection.create_function("read_date", 2, _read_date, deterministic=True)
    connection.create_collation("instant", _by_instant)
    return connection


def _lower(text: str | None) -> str | None:
    return text and text.lower()


@lru_cache(_DATES_KEPT)
def _read_date(text: str | None, form: str) -> str | None:
    moment = read_moment(text or "", form)
    return str(moment if "%M" in form else moment.date()) if moment else None


def _by_instant(left: str, right: str) -> int:
    """Two moments that have offsets compare in time. A bare day compares with the day that was written."""
    one, other = _instant(left), _instant(right)
    return (one > other) - (one < other) if one and other else (left > right) - (left < right)


@lru_cache(_DATES_KEPT)
def _instant(text: str) -> dt.datetime | None:
    try:
        moment = dt.datetime.fromisoformat(re.sub(" (?=[-+])", "", text))
    except ValueError:
        return None
    return moment if moment.tzinfo else None
