import getpass
import os
import shutil
import sqlite3
import subprocess
import tempfile
import threading
import time
from contextlib import ExitStack, closing
from pathlib import Path

import pytest
import sqlalchemy as sa

from askaloud.core.domain import Domain, load_domain
from askaloud.sqlgen.database import Database
from askaloud.survey.survey import survey
from askaloud.survey.writing import domain_toml

HERE = Path(__file__).parent
PASSWORD = "tulip-lantern"
IN_UTC = {**os.environ, "TZ": "UTC"}


@pytest.fixture(scope="session")
def sqlite_url(tmp_path_factory):
    path = tmp_path_factory.mktemp("library") / "my library #1.sqlite"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript((HERE / "library.sql").read_text(encoding="utf-8"))
    return f"sqlite:///{path}"


@pytest.fixture(scope="session")
def postgresql_url():
    """A server of our own, on a socket in its own folder, with the library and a second schema."""
    psycopg = pytest.importorskip("psycopg")
    initdb = shutil.which("initdb") or next(Path("/usr/lib/postgresql").glob("*/bin/initdb"), None)
    if initdb is None:
        pytest.skip("PostgreSQL's initdb is not installed")
    programs = Path(initdb).resolve().parent
    user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL won't run as root
    with tempfile.TemporaryDirectory() as folder:

        def run(program, *arguments):
            command = [programs / program, "-D", f"{folder}/data", *arguments]
            subprocess.run(command, user=user, cwd=folder, env=IN_UTC, check=True, stdout=subprocess.DEVNULL)

        Path(folder, "password").write_text(PASSWORD)
        if user:
            for path in (folder, f"{folder}/password"):
                shutil.chown(path, user)
        run("initdb", "-Uowner", "-Apassword", "--pwfile=password", "-EUTF8", "--no-locale", "--no-sync")
        run("pg_ctl", "start", "-w", "-l", "log", "-o", f"-k {folder} -c listen_addresses= -F")
        try:
            url = f"postgresql://owner:{PASSWORD}@/postgres?host={folder}"
            with psycopg.connect(url) as connection:
                connection.execute((HERE / "library.sql").read_text(encoding="utf-8"))
                connection.execute("""
                    CREATE SCHEMA "Back Room";
                    CREATE TABLE "Back Room".shelf (
                        id UUID PRIMARY KEY, book_id INTEGER REFERENCES book, aisle TEXT, notes JSON
                    );
                    INSERT INTO "Back Room".shelf VALUES
                        (gen_random_uuid(), 3, 'north', '{}'), (gen_random_uuid(), 5, 'south', '{}');
                """)
            yield url
        finally:
            run("pg_ctl", "stop", "-m", "immediate")


@pytest.fixture(scope="session")
def mysql_url():
    """A MariaDB or MySQL server of our own, on a socket in its own folder, with the library."""
    pymysql = pytest.importorskip("pymysql")
    server = shutil.which("mysqld", path=f"{os.environ['PATH']}:/usr/sbin")
    server = server or shutil.which("mariadbd", path=f"{os.environ['PATH']}:/usr/sbin")
    if server is None:
        pytest.skip("Neither MariaDB's nor MySQL's server is installed")
    is_mariadb = "MariaDB" in subprocess.check_output([server, "--version"], text=True)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "data").mkdir()
        options = [f"--datadir={folder}/data", f"--socket={folder}/socket", f"--user={getpass.getuser()}"]
        options += ["--skip-networking", "--innodb-log-file-size=4M", "--innodb-flush-log-at-trx-commit=0"]
        options += ["--character-set-server=utf8mb4"]
        options += [] if is_mariadb else ["--mysqlx=OFF", "--skip-log-bin"]
        installer = (
            ["mariadb-install-db", "--no-defaults"]
            if is_mariadb
            else [server, "--no-defaults", "--initialize-insecure"]
        )
        subprocess.run([*installer, *options], check=True, capture_output=True)
        with subprocess.Popen(
            [server, "--no-defaults", *options], env=IN_UTC, stderr=subprocess.PIPE, text=True
        ) as process:
            try:
                assert any("ready for connections" in line for line in process.stderr)
                threading.Thread(target=process.stderr.read, daemon=True).start()
                with pymysql.connect(unix_socket=f"{folder}/socket") as root, root.cursor() as cursor:
                    cursor.execute(f"CREATE USER owner@localhost IDENTIFIED BY '{PASSWORD}'")
                    cursor.execute("GRANT ALL ON *.* TO owner@localhost")
                    cursor.execute("CREATE DATABASE library")
                url = f"mysql://owner:{PASSWORD}@/library?unix_socket={folder}/socket"
                run_script(url, (HERE / "library.sql").read_text(encoding="utf-8"))
                yield url
            finally:
                process.kill()


@pytest.fixture(scope="session")
def duckdb_url(tmp_path_factory):
    url = f"duckdb:///{tmp_path_factory.mktemp('library')}/library.db"
    run_script(url, (HERE / "library.sql").read_text(encoding="utf-8"))
    return url


def run_script(url, script):
    """Run standard SQL as the database's owner."""
    parts = sa.make_url(url)
    if parts.drivername == "sqlite":
        with closing(sqlite3.connect(parts.database)) as connection:
            connection.executescript(script)
    elif parts.drivername == "duckdb":
        with pytest.importorskip("duckdb").connect(parts.database) as connection:
            connection.execute(script)
    elif parts.drivername == "postgresql":
        with pytest.importorskip("psycopg").connect(
            url, autocommit=True, client_encoding="utf8"
        ) as connection:
            connection.execute(script)
    else:
        pymysql = pytest.importorskip("pymysql")
        options = {**parts.translate_connect_args(username="user"), **parts.query, "autocommit": True}
        options |= {"client_flag": pymysql.constants.CLIENT.MULTI_STATEMENTS, "sql_mode": "ANSI_QUOTES"}
        with pymysql.connect(**options) as connection, connection.cursor() as cursor:
            cursor.execute(script)
            while cursor.nextset():
                pass


def pytest_generate_tests(metafunc):
    """A module whose own SQL suits only some of the databases names them in `DATABASES`."""
    if "url" in metafunc.fixturenames:
        kinds = getattr(metafunc.module, "DATABASES", ("sqlite", "postgresql", "mysql", "duckdb"))
        metafunc.parametrize("url", kinds, indirect=True, scope="session")


@pytest.fixture(scope="session")
def url(request):
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture(scope="session")
def create(tmp_path_factory):
    """Makes a new database of the same kind as a URL's, from a script, and gives its URL."""

    def create(like, script, options=""):
        folder, parts = tmp_path_factory.mktemp("made"), sa.make_url(like)
        if parts.drivername in ("sqlite", "duckdb"):
            url = f"{parts.drivername}:///{folder}/data.db"
        else:
            run_script(like, f"CREATE DATABASE {folder.name} {options}")
            url = parts.set(database=folder.name).render_as_string(hide_password=False)
        run_script(url, script)
        return url

    return create


@pytest.fixture(scope="session")
def change():
    return run_script


@pytest.fixture(scope="session")
def surveyed(tmp_path_factory):
    """Opens a database as `init` would describe it, by way of a `domain.toml`."""
    with ExitStack() as opened:

        def surveyed(url, only=(), locale="en-US"):
            folder = tmp_path_factory.mktemp("domain")
            with Database(Domain(folder, locale=locale), str(url)) as database:
                found = survey(database, only=only)
            (folder / "domain.toml").write_text(domain_toml(found.domain), encoding="utf-8")
            database = opened.enter_context(Database(load_domain(folder), str(url)))
            database.notes = found.notes
            return database

        yield surveyed


@pytest.fixture
def zone(monkeypatch):
    """Puts the user in Tokyo, which has no summer time."""
    tzlocal = pytest.importorskip("tzlocal")
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "Asia/Tokyo")
        time.tzset()
        tzlocal.reload_localzone()
        yield
    time.tzset()
    tzlocal.reload_localzone()


@pytest.fixture(scope="session")
def domain():
    return load_domain(HERE)


@pytest.fixture(scope="session")
def library(domain, url):
    with Database(domain, url) as database:
        yield database


@pytest.fixture(scope="session")
def flights():
    with Database(load_domain("flights")) as database:
        yield database
