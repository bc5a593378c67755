"""Engines that the database itself keeps from writing, and that give up on a slow query."""

import math
import os
import re
import sqlite3
import time
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from askaloud.support.errors import DatabaseError
from askaloud.support.extras import require_extra

_STEPS_BETWEEN_CLOCK_CHECKS = 20_000
_STATEMENTS_KEPT = 512  # prepared, on each connection; questions come in more shapes than the usual 128
_GRACE_SECONDS = 2  # for a live server to say that it stopped the query itself
# SQLAlchemy takes what follows the first @ for the host, even if that is the rest of a password.
_STRAY_AT = re.compile(r"://[^:]*:.*@.*@|\?.*=.*@")
_SECRET_KEY = re.compile("passw|pwd|secret|scram_", re.IGNORECASE)


def parse_url(text: str, base: Path) -> sa.URL:
    """Check an SQLAlchemy URL or a file's path, and make a relative path start at `base`."""
    # Text that may be a mistyped URL is a path only if it is there: a message would repeat its password.
    if "://" not in text and (not re.search("[:=@]", text) or os.path.exists(base / text)):  # noqa: PTH110
        return sa.URL.create("sqlite", database=str((base / Path(text).expanduser()).resolve()))
    try:
        url = sa.make_url(text)
    except (sa.exc.ArgumentError, ValueError):
        # The text may hold a password, so neither it nor the library's message is repeated.
        raise DatabaseError(
            "The database should be a file's path, or a URL such as postgresql://user@host/name."
        ) from None
    if url.get_backend_name() == "sqlite":
        return sa.URL.create("sqlite", database=str((base / (url.database or "")).resolve()))
    if url.get_backend_name() not in ("postgresql", "postgres"):
        raise DatabaseError(f"askaloud reads SQLite and PostgreSQL, not {url.get_backend_name()}.")
    if _STRAY_AT.search(text):
        raise DatabaseError("An @ in the database URL's password or options must be written as %40.")
    return url.set(drivername="postgresql")


def without_password(url: sa.URL) -> str:
    query = {key: value for key, value in url.query.items() if not _SECRET_KEY.search(key)}
    public = sa.URL.create(url.drivername, url.username, None, url.host, url.port, url.database, query)
    return public.render_as_string()


def read_only_engine(url: sa.URL, seconds: float) -> sa.Engine:
    return (
        _sqlite(Path(url.database or ""), seconds)
        if url.drivername == "sqlite"
        else _postgresql(url, seconds)
    )


def _sqlite(path: Path, seconds: float) -> sa.Engine:
    def identity() -> tuple[int, int]:
        if not path.is_file():
            raise DatabaseError(f"There is no SQLite database at {path}.")
        status = path.stat()
        return status.st_dev, status.st_ino

    identity()

    engine = sa.create_engine("sqlite://", poolclass=sa.QueuePool, max_overflow=-1, paramstyle="named")

    @sa.event.listens_for(engine, "do_connect")
    def connect(_dialect: object, record: Any, *_rest: object) -> sqlite3.Connection:
        record.info["file"] = identity()
        connection = sqlite3.connect(
            f"{path.as_uri()}?mode=ro",
            seconds,
            uri=True,
            check_same_thread=False,
            cached_statements=_STATEMENTS_KEPT,
        )
        connection.execute("PRAGMA query_only = ON")
        return connection

    @sa.event.listens_for(engine, "checkout")
    def follow_file(_connection: object, record: Any, _proxy: object) -> None:
        # An open connection would go on answering from a file that has been replaced or deleted.
        if record.info["file"] != identity():
            raise sa.exc.DisconnectionError

    @sa.event.listens_for(engine, "before_cursor_execute")
    def start_clock(_connection: sa.Connection, cursor: Any, *_rest: object) -> None:
        deadline = time.monotonic() + seconds
        cursor.connection.set_progress_handler(
            lambda: time.monotonic() > deadline, _STEPS_BETWEEN_CLOCK_CHECKS
        )

    return engine


def _postgresql(url: sa.URL, seconds: float) -> sa.Engine:
    require_extra("postgresql", "psycopg")
    from askaloud.sqlgen.impatient import ImpatientConnection

    engine = sa.create_engine(
        url.set(drivername="postgresql+psycopg"),
        pool_pre_ping=True,
        pool_timeout=seconds,
        connect_args={"connect_timeout": math.ceil(seconds)},
    )

    @sa.event.listens_for(engine, "do_connect")
    def connect(_dialect: object, _record: object, arguments: Any, keywords: Any) -> object:
        connection = ImpatientConnection.connect(*arguments, **keywords)
        connection.patience = seconds + _GRACE_SECONDS
        return connection

    @sa.event.listens_for(engine, "connect")
    def restrict(connection: Any, _record: object) -> None:
        connection.execute(
            "SELECT set_config('statement_timeout', %s, false)", [str(math.ceil(1000 * seconds))]
        )
        connection.execute("SET DateStyle = ISO")
        connection.commit()
        connection.read_only = True  # every transaction now begins as READ ONLY

    return engine
