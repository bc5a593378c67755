"""What is particular to each database."""

import datetime as dt
import os
import shutil
import sqlite3
import subprocess
import tempfile
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest
import sqlalchemy as sa

from askaloud import init
from askaloud.core.domain import load_domain
from askaloud.core.frame import Attribute, Constraint, Frame
from askaloud.sqlgen.database import Database
from askaloud.support.errors import DatabaseError, InputError

ENDLESS = "SELECT max(b0.id + b19.id) FROM " + ", ".join(f"book b{n}" for n in range(20))
NOBODY = 65534


def keys(database, table, *test):
    return sorted(row[0] for row in database.run(Frame(table, where=(Constraint(*test),))).rows)


def test_the_time_limit_is_a_setting(domain, sqlite_url, monkeypatch):
    for variable, limit in (("", "0.1"), ("0.2", "0.2")):
        monkeypatch.setenv("ASKALOUD_TIME_LIMIT", variable)
        with (
            Database(replace(domain, time_limit=0.1), sqlite_url) as database,
            pytest.raises(DatabaseError, match=f"more than {limit} seconds"),
            database.connect() as connection,
        ):
            connection.exec_driver_sql(ENDLESS).all()
    monkeypatch.setenv("ASKALOUD_TIME_LIMIT", "soon")
    with pytest.raises(InputError, match="ASKALOUD_TIME_LIMIT is 'soon'"):
        Database(domain, sqlite_url)


def test_postgresql_types(postgresql_url, create, surveyed):
    script = """
        CREATE DOMAIN positive AS INTEGER CHECK (VALUE > 0);
        CREATE TYPE mood AS ENUM ('calm', 'Calm', 'wild');
        CREATE TABLE hire (
            id INTEGER PRIMARY KEY, fee MONEY, lasted INTERVAL, oars positive, extras TEXT[], craft CHAR(9),
            ends DATE, began TIMESTAMPTZ, sea mood, drift NUMERIC
        );
        INSERT INTO hire VALUES
            (1, 12.5, '90 minutes', 2, '{map,flask}', 'skiff', 'infinity', '-infinity', 'calm', 'NaN'),
            (2, 1000, '1 day', 8, '{}', 'gig', '2020-05-01', '2020-04-30 10:00Z', 'Calm', 3);
        INSERT INTO hire (id, craft, ends) VALUES (3, 'GIG', '2020-05-01');
    """
    database = surveyed(create(postgresql_url, script))
    assert not database.domain.left_out
    assert keys(database, "hire", "hire.fee", "<", 12.75) == [1]
    assert database.domain.column("hire.lasted").stored == "seconds"
    assert keys(database, "hire", "hire.lasted", "=", 5400) == [1]
    assert keys(database, "hire", "hire.oars", ">", 4) == [2]
    assert keys(database, "hire", "hire.extras", "contains", "flask") == [1]
    assert keys(database, "hire", "hire.ends", ">", dt.date(2030, 1, 1)) == [1]
    assert keys(database, "hire", "hire.sea", "=", "calm") == [1, 2]
    assert keys(database, "hire", "hire.drift", ">", 1) == [2]
    assert [craft.lower() for (craft,) in database.values(["hire.craft"])] == ["gig", "skiff"]
    assert database.values(["hire.ends"]) == [(dt.date(2020, 5, 1),), ("infinity",)]


@pytest.mark.parametrize(
    ("server", "column", "moment"),
    [
        ("postgresql", "TIMESTAMPTZ", "'2020-12-31 20:00Z'"),
        ("mysql", "TIMESTAMP", "FROM_UNIXTIME(1609444800)"),
    ],
)
def test_a_day_is_the_users_and_not_the_servers(request, create, surveyed, zone, server, column, moment):
    script = (
        f"CREATE TABLE hire (id INTEGER PRIMARY KEY, began {column}); INSERT INTO hire VALUES (1, {moment})"
    )
    database = surveyed(create(request.getfixturevalue(f"{server}_url"), script))
    assert keys(database, "hire", "hire.began", "=", dt.date(2021, 1, 1)) == [1]
    assert database.values(["hire.year"]) == [("2021",)]


def test_sql_ascii_gives_text_and_loses_only_a_column_that_is_not(postgresql_url, create, surveyed):
    script = r"""
        CREATE TABLE inn (id INTEGER PRIMARY KEY, name TEXT, sign TEXT);
        INSERT INTO inn VALUES (1, 'Café', convert_from('\x43e9', 'SQL_ASCII'));
    """
    database = surveyed(create(postgresql_url, script, "ENCODING 'SQL_ASCII' TEMPLATE template0"))
    assert database.run(Frame("inn")).rows == [(1, "Café")]
    assert "invalid byte sequence" in database.domain.left_out["inn.sign"]


def test_foreign_tables_are_read_and_partitions_are_not(postgresql_url, create, surveyed):
    script = """
        CREATE EXTENSION file_fdw;
        CREATE SERVER files FOREIGN DATA WRAPPER file_fdw;
        CREATE FOREIGN TABLE edition (number INTEGER) SERVER files OPTIONS (filename 'PG_VERSION');
        CREATE TABLE tide (height INTEGER) PARTITION BY RANGE (height);
        CREATE TABLE tide_low PARTITION OF tide FOR VALUES FROM (0) TO (5);
    """
    database = surveyed(create(postgresql_url, script))
    assert set(database.domain.tables) == {"edition", "tide"}
    assert len(database.run(Frame("edition")).rows) == 1


def test_search_path_and_patterns_choose_the_tables(postgresql_url, create, surveyed):
    script = """
        CREATE SCHEMA sales; CREATE SCHEMA stock;
        CREATE TABLE public.item (id INTEGER PRIMARY KEY);
        CREATE TABLE stock.item (id INTEGER PRIMARY KEY);
        CREATE TABLE stock.bin (id INTEGER PRIMARY KEY);
        CREATE TABLE sales.item (id INTEGER PRIMARY KEY, place INTEGER REFERENCES stock.bin);
    """
    url = create(postgresql_url, script)
    on_path = surveyed(f"{url}&options=-csearch_path%3Dsales,stock").domain
    assert (set(on_path.tables), on_path.joins) == ({"item", "stock.bin"}, ("item.place = stock.bin.id",))
    assert set(surveyed(url, only=["STOCK.*", "public.item"]).domain.tables) == {
        "item",
        "stock.item",
        "stock.bin",
    }
    with pytest.raises(DatabaseError, match="no table that fits 'shelf'"):
        surveyed(url, only=["shelf"])


def test_no_setting_stays_behind_in_a_pooler(domain, postgresql_url):
    psycopg = pytest.importorskip("psycopg")
    if not (program := shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")):
        pytest.skip("PgBouncer is not installed")
    server = sa.make_url(postgresql_url)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "pooler.ini").write_text(
            f"[databases]\npostgres = host={server.query['host']} user=owner password={server.password}\n"
            f"[pgbouncer]\nunix_socket_dir = {folder}\nauth_type = any\n"
            "pool_mode = transaction\ndefault_pool_size = 1\n"
        )
        if user := NOBODY if os.geteuid() == 0 else None:  # it won't run as root
            shutil.chown(folder, user)
        with subprocess.Popen(
            [program, "pooler.ini"], cwd=folder, user=user, stderr=subprocess.PIPE
        ) as pooler:
            try:
                assert any(b"process up" in line for line in pooler.stderr)
                url = f"postgresql://owner@/postgres?host={folder}&port=6432"
                with Database(domain, url, seconds=3) as database:
                    assert [len(database.run(Frame("author")).rows) for _ in range(8)] == [4] * 8
                with psycopg.connect(url) as neighbour:
                    left = "SELECT current_setting('statement_timeout'), count(*) FROM pg_prepared_statements"
                    assert neighbour.execute(left).fetchone() == ("0", 0)
            finally:
                pooler.kill()


def test_mysql_types_and_password(mysql_url, create, surveyed, monkeypatch, tmp_path):
    script = """
        CREATE TABLE hire (id INT KEY, paid BIT, season YEAR, starts TIME, ends DATE, insured BOOLEAN);
        INSERT INTO hire VALUES
            (1, 1, 2019, '09:30', '0000-00-00', 0), (2, 0, 2021, '14:00', '2021-06-01', 1);
    """
    url = sa.make_url(create(mysql_url, script))
    (tmp_path / ".my.cnf").write_text(f"[client]\npassword = {url.password}\n")
    public = url._replace(password=None).render_as_string().replace("mysql:", "mariadb:")
    monkeypatch.setenv("HOME", str(tmp_path))
    assert set(surveyed(public).domain.tables) == {"hire"}
    (tmp_path / ".my.cnf").unlink()
    monkeypatch.setenv("MYSQL_PWD", url.password)
    database = surveyed(public)
    assert keys(database, "hire", "hire.paid", "=", database.domain.column("hire.paid").yes) == [1]
    assert keys(database, "hire", "hire.insured", "=", database.domain.column("hire.insured").yes) == [2]
    assert keys(database, "hire", "hire.season", ">", 2020) == [2]
    assert keys(database, "hire", "hire.ends", "<", dt.date(2030, 1, 1)) == [2]
    assert database.run(Frame("hire", (Attribute("hire.starts", "min"),))).rows == [(dt.time(9, 30),)]


def test_duckdb_opens_no_other_file(domain, duckdb_url, tmp_path):
    (tmp_path / "other.csv").write_text("a\n1\n")
    with Database(domain, duckdb_url.removeprefix("duckdb:///")) as database:
        for sql in (f"FROM '{tmp_path}/other.csv'", "SET enable_external_access = true"):
            with pytest.raises(DatabaseError, match=r"disabled|read-only"), database.connect() as connection:
                connection.exec_driver_sql(sql)


@pytest.mark.parametrize("form", ["file:{}", "file://{}?mode=rw", "sqlite:///file:{}?mode=ro&uri=true"])
def test_sqlite_takes_a_file_url(domain, sqlite_url, form):
    path = Path(sqlite_url.removeprefix("sqlite:///")).as_uri().removeprefix("file://")
    with Database(domain, form.format(path)) as database:
        assert len(database.run(Frame("author")).rows) == 4


def test_a_wal_database_in_a_read_only_folder(domain, sqlite_url):
    me = os.geteuid()
    with tempfile.TemporaryDirectory() as folder:
        path = shutil.copy(sqlite_url.removeprefix("sqlite:///"), folder)

        def write(sql):
            Path(folder).chmod(0o755)
            with closing(sqlite3.connect(path)) as owner:
                owner.executescript(sql)
            Path(folder).chmod(0o555)

        def tags(database):
            os.seteuid(me or NOBODY)  # root may write anywhere
            try:
                return len(database.run(Frame("tag")).rows)
            finally:
                os.seteuid(me)

        write("PRAGMA journal_mode = WAL")
        with Database(domain, path) as database:
            assert tags(database) == 3
            write("DELETE FROM tag WHERE word = 'sad'")
            assert tags(database) == 1
        assert len(list(Path(folder).iterdir())) == 1


def test_bytes_that_are_no_text_spoil_only_their_own_name(sqlite_url, create, surveyed):
    script = "CREATE TABLE inn (name TEXT); INSERT INTO inn VALUES ('Anchor'), (CAST(x'43e9' AS TEXT))"
    assert surveyed(create(sqlite_url, script)).values(["inn.name"]) == [("Anchor",), ("C\ufffd",)]


def test_a_folder_and_its_database_move_together(sqlite_url, tmp_path, monkeypatch):
    (tmp_path / "old").mkdir()
    shutil.copy(sqlite_url.removeprefix("sqlite:///"), tmp_path / "old/books #1.db")
    monkeypatch.chdir(tmp_path)
    init("old/domain", "old/books #1.db")
    (tmp_path / "old").rename(tmp_path / "new")
    with Database(load_domain("new/domain")) as database:
        assert len(database.run(Frame("author")).rows) == 4
