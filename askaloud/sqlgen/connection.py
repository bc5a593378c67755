"""Where a database is: a server's URL, a file or a folder of files."""

import os
import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

import sqlalchemy as sa

from askaloud.support.errors import DatabaseError

TEXT_TABLES, WORKBOOKS, PARQUET = (".csv", ".tsv"), (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"), (".parquet",)
TABLE_FILES = (*TEXT_TABLES, *WORKBOOKS, *PARQUET)
_SERVERS = {"postgresql": "postgresql", "postgres": "postgresql", "mysql": "mysql", "mariadb": "mysql"}
# SQLAlchemy takes what follows the first @ for the host, even if that is the rest of a password.
_STRAY_AT = re.compile(r"://[^:]*:.*@.*@|\?.*=.*@")
_SECRET_KEY = re.compile("passw|pwd|secret|scram_", re.IGNORECASE)


def parse_url(text: str, base: Path) -> sa.URL:
    """Check a URL or a path, and make a relative path start at `base`.

    The result's driver is "sqlite", "postgresql", "mysql", or "duckdb", which also reads tables in files.
    """
    if (path := written_path(text, base)) is not None:
        path = (base / path).resolve()
        return sa.URL.create(_reader_of(path, text), database=str(path))
    url = _url(text)
    if url.get_backend_name() not in _SERVERS:
        raise DatabaseError(
            f"askaloud reads SQLite, PostgreSQL, MySQL, DuckDB and files, not {url.get_backend_name()}."
        )
    if _STRAY_AT.search(text):
        raise DatabaseError("An @ in the database URL's password or options must be written as %40.")
    return url.set(drivername=_SERVERS[url.get_backend_name()])


def written_path(text: str, base: Path) -> Path | None:
    """The path that the text gives, or None if it names a server."""
    if uri := re.match("(?:sqlite(?:[+]pysqlite)?:///)?(file:.*)", text):
        return Path(unquote(urlsplit(uri[1]).path))
    # Text that may be a mistyped URL is a path only if it is there: a message would repeat its password.
    if "://" not in text and (not re.search("[:=@]", text) or os.path.exists(base / text)):  # noqa: PTH110
        return Path(os.path.expanduser(text))  # noqa: PTH111
    url = _url(text)
    return Path(url.database or "") if url.get_backend_name() in ("sqlite", "duckdb") else None


def _url(text: str) -> sa.URL:
    try:
        return sa.make_url(text)
    except (sa.exc.ArgumentError, ValueError):
        # The text may hold a password, so neither it nor the library's message is repeated.
        raise DatabaseError(
            "The database should be a file's path, or a URL such as postgresql://user@host/name."
        ) from None


def _reader_of(path: Path, text: str) -> str:
    if scheme := re.match(r"(sqlite|duckdb)\S*://", text):
        return scheme[1]
    try:
        if path.is_dir() or path.suffix.lower() in (*TABLE_FILES, ".duckdb"):
            return "duckdb"
        if not path.is_file():
            return "sqlite"
        with path.open("rb") as file:  # both kinds of database are often called .db
            return "duckdb" if file.read(12)[8:] == b"DUCK" else "sqlite"
    except OSError as error:
        raise DatabaseError(f"Can't read {path}: {error.strerror}.") from None


def without_password(url: sa.URL) -> str:
    query = {key: value for key, value in url.query.items() if not _SECRET_KEY.search(key)}
    public = sa.URL.create(url.drivername, url.username, None, url.host, url.port, url.database, query)
    return public.render_as_string()


def files_of(url: sa.URL) -> list[Path]:
    """The files that hold the rows now. A server has none."""
    if url.drivername in _SERVERS:
        return []
    path = Path(url.database or "")
    if path.is_dir():  # "~$" starts the name of Excel's lock file
        tables = (file for file in path.iterdir() if file.suffix.lower() in TABLE_FILES and file.is_file())
        return sorted(file for file in tables if not file.name.startswith((".", "~$")))
    # A log holds the latest writes. A reader may leave an empty one behind.
    logs = (Path(f"{path}{ending}") for ending in ("-wal", ".wal"))
    return [file for file in (path, *logs) if file.is_file() and (file == path or file.stat().st_size)]


def file_states(url: sa.URL) -> tuple[tuple[Path, int, int, int], ...]:
    """Changes whenever one of the database's files does."""
    try:
        statuses = [(file, file.stat()) for file in files_of(url)]
    except OSError as error:
        raise DatabaseError(f"Can't read {error.filename}: {error.strerror}.") from None
    return tuple((file, status.st_ino, status.st_size, status.st_mtime_ns) for file, status in statuses)
