import os
import shutil
import sqlite3
import subprocess
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from askaloud.core.domain import load_domain
from askaloud.sqlgen.database import Database

HERE = Path(__file__).parent
PASSWORD = "tulip-lantern"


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
            subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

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


@pytest.fixture(scope="session", params=["sqlite", "postgresql"])
def url(request):
    return request.getfixturevalue(f"{request.param}_url")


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
