"""PostgreSQL: every transaction is read-only and has its own settings, so none outlasts it in a pooler."""

import datetime as dt
import math
import time
from typing import Any

import psycopg
import sqlalchemy as sa
from psycopg.adapt import Loader

from askaloud.sqlgen.engines.grace import GRACE_SECONDS
from askaloud.support.zone import local_zone

_SETTINGS = """
    SELECT set_config('statement_timeout', %s, true), set_config('DateStyle', 'ISO', true),
        set_config('TimeZone', %s, true)
"""


def engine_for(url: sa.URL, seconds: float) -> sa.Engine:
    engine = sa.create_engine(
        url.set(drivername="postgresql+psycopg"),
        pool_pre_ping=True,
        pool_timeout=seconds,
        connect_args={
            "connect_timeout": math.ceil(seconds),
            "client_encoding": "utf8",  # or an SQL_ASCII database would give bytes
            "prepare_threshold": None,  # a prepared statement would stay behind in a pooler's connection
        },
    )
    settings = (str(math.ceil(1000 * seconds)), local_zone())

    @sa.event.listens_for(engine, "do_connect")
    def connect(_dialect: object, _record: object, arguments: Any, keywords: Any) -> object:
        connection = _TimedConnection.connect(*arguments, **keywords)
        connection.patience = seconds + GRACE_SECONDS
        connection.read_only = True  # every transaction begins as READ ONLY
        for name in ("date", "timestamp", "timestamptz"):
            connection.adapters.register_loader(name, _MomentLoader)
        return connection

    @sa.event.listens_for(engine, "begin")
    def restrict(connection: sa.Connection) -> None:
        connection.exec_driver_sql(_SETTINGS, settings, {"stream_results": False})

    return engine


class _MomentLoader(Loader):
    """Gives what Python has no date for, such as "infinity" or a year BC, as text rather than as an error."""

    def load(self, data: Any) -> dt.date | str:
        text = bytes(data).decode()
        try:
            return (dt.datetime if ":" in text else dt.date).fromisoformat(text)
        except ValueError:
            return text


class _TimedConnection(psycopg.Connection[Any]):
    """Has a clock of its own: the server's is no use once it is frozen or gone."""

    patience = math.inf  # seconds for each exchange with the server

    def wait(self, gen: Any, *arguments: Any, **keywords: Any) -> Any:
        return super().wait(self._timed(gen), *arguments, **keywords)

    def _timed(self, exchange: Any) -> Any:
        """psycopg resumes an exchange several times a second, even when nothing has arrived."""
        deadline, ready = time.monotonic() + self.patience, None
        try:
            while time.monotonic() < deadline:
                ready = yield exchange.send(ready)
        except StopIteration as finished:
            return finished.value
        self.pgconn.finish()
        raise psycopg.OperationalError(f"no answer came in {self.patience:g} seconds")
