"""DuckDB: its own databases, and tables in files. It may open nothing but what the user named."""

import tempfile
import threading
from functools import lru_cache
from pathlib import Path
from typing import Any

import duckdb
import sqlalchemy as sa
from duckdb_sqlalchemy import ConnectionWrapper

from askaloud.sqlgen.connection import PARQUET, TABLE_FILES, file_states, files_of
from askaloud.sqlgen.engines.table_files import load_tables, quoted, text_literal
from askaloud.support.errors import DatabaseError

_CONFIG: dict[str, Any] = {
    "autoinstall_known_extensions": False,  # nothing is ever downloaded
    "autoload_known_extensions": False,
    "python_enable_replacements": False,
    "temp_directory": "",  # or it would spill the user's rows into the working directory
    "threads": 1,  # with no threads of its own, it survives a fork
}
_CATALOG = "askaloud data"


def engine_for(url: sa.URL, seconds: float) -> sa.Engine:
    is_database = any(file.suffix.lower() not in TABLE_FILES for file, *_ in file_states(url))
    source = _Source(url) if is_database else _last_loaded(url)
    source.files()
    engine = sa.create_engine("duckdb://", poolclass=sa.QueuePool, max_overflow=-1)

    @sa.event.listens_for(engine, "do_connect")
    def connect(_dialect: object, record: Any, *_rest: object) -> ConnectionWrapper:
        record.info["files"], connection = source.connect()
        return _ReadOnly(connection)

    @sa.event.listens_for(engine, "checkout")
    def follow_files(_connection: object, record: Any, _proxy: object) -> None:
        if record.info["files"] != file_states(url):
            raise sa.exc.DisconnectionError

    @sa.event.listens_for(engine, "before_cursor_execute")
    def start_clock(_connection: sa.Connection, cursor: Any, sql: str, *_rest: object) -> None:
        cursor.connection.allow_only_select(sql)
        cursor.connection.stop_after(seconds)

    @sa.event.listens_for(engine, "engine_disposed")
    def release(_engine: sa.Engine) -> None:
        if is_database:  # or its owner could not write to it
            source.release()

    return engine


class _ReadOnly(ConnectionWrapper):
    """Each transaction is read-only, and a query's clock runs until the next query or the rollback."""

    def __init__(self, connection: duckdb.DuckDBPyConnection) -> None:
        super().__init__(connection)
        self._native = connection
        self._clock: threading.Timer | None = None

    def begin(self) -> None:
        self._native.execute("BEGIN TRANSACTION READ ONLY")

    def allow_only_select(self, sql: str) -> None:
        """Even a read-only transaction lets COPY write over a file that we may read."""
        try:
            kinds = [statement.type for statement in self._native.extract_statements(sql)]
        except duckdb.Error as error:
            raise DatabaseError(str(error).partition("\n")[0]) from None
        if kinds != [duckdb.StatementType.SELECT]:
            raise DatabaseError("The database is read-only, and takes one statement at a time: a SELECT.")

    def stop_after(self, seconds: float) -> None:
        self._stop_clock()
        self._clock = threading.Timer(seconds, self._native.interrupt)
        self._clock.daemon = True
        self._clock.start()

    def rollback(self) -> None:
        self._stop_clock()
        super().rollback()

    def close(self) -> None:
        self._stop_clock()
        super().close()

    def _stop_clock(self) -> None:
        if self._clock:
            self._clock.cancel()
            self._clock.join()


class _Source:
    """One instance of DuckDB for all connections, made anew when a file has changed."""

    def __init__(self, url: sa.URL) -> None:
        self._url, self._path = url, Path(url.database or "")
        self._lock = threading.Lock()
        self._opened: tuple[object, duckdb.DuckDBPyConnection] | None = None

    def files(self) -> list[Path]:
        if file_states(self._url):
            return files_of(self._url)
        if self._path.is_dir():
            raise DatabaseError(f"The folder {self._path} has no CSV, TSV, Excel or Parquet file.")
        raise DatabaseError(f"There is no file {self._path}.")

    def connect(self) -> tuple[object, duckdb.DuckDBPyConnection]:
        with self._lock:
            states = file_states(self._url)
            if not self._opened or self._opened[0] != states:
                self._opened = states, self._open(self.files())
            connection = self._opened[1].cursor()
        connection.execute(f"USE {quoted(_CATALOG)}")
        return states, connection

    def release(self) -> None:
        self._opened = None

    def _open(self, files: list[Path]) -> duckdb.DuckDBPyConnection:
        instance = duckdb.connect(config=_CONFIG)
        if files[0].suffix.lower() in TABLE_FILES:
            # The rows go to disk, or a large file would fill the memory. Once open, the copy needs no name.
            with tempfile.TemporaryDirectory() as folder:
                copy = Path(folder, "tables.duckdb")
                with duckdb.connect(copy, config=_CONFIG | {"temp_directory": folder}) as loading:
                    load_tables(loading, files)
                _attach(instance, copy)
        else:
            _attach(instance, self._path)
        read_later = ", ".join(text_literal(file) for file in files if file.suffix.lower() in PARQUET)
        instance.execute(f"DETACH memory; SET allowed_paths = [{read_later}]")
        instance.execute("SET enable_external_access = false; SET lock_configuration = true")
        return instance


def _attach(instance: duckdb.DuckDBPyConnection, path: Path) -> None:
    instance.execute(f"ATTACH {text_literal(path)} AS {quoted(_CATALOG)} (TYPE duckdb, READ_ONLY)")
    instance.execute(f"USE {quoted(_CATALOG)}")


@lru_cache(1)
def _last_loaded(url: sa.URL) -> _Source:
    """A survey and the questions after it each open the database, and loading files is slow."""
    return _Source(url)
