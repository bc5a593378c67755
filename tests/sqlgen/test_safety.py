"""Nothing is written, nothing runs for ever, and no password gets out."""

import datetime as dt
import os
import pickle
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
import sqlalchemy as sa

from askaloud.core.frame import Constraint, Frame
from askaloud.pipeline.batch.executors.interface import AskerOptions
from askaloud.pipeline.batch.job import Job
from askaloud.sqlgen.database import Database
from askaloud.support.errors import DatabaseError, InputError


@pytest.mark.parametrize(
    "sql", ["DELETE FROM tag", "CREATE TABLE more (x INTEGER)", "UPDATE book SET title = 'x'"]
)
def test_the_database_itself_refuses_to_write(library, sql):
    with pytest.raises(DatabaseError, match=r"(?i)read[- ]?only"), library.connect() as connection:
        connection.exec_driver_sql(sql)
    assert len(library.run(Frame("tag")).rows) == 3


def test_a_query_without_end_is_stopped(domain, url):
    endless = "SELECT max(b0.id + b19.id) FROM " + ", ".join(f"book b{n}" for n in range(20))
    with Database(domain, url, seconds=0.2) as database:
        with pytest.raises(DatabaseError, match=r"more than 0\.2 seconds"), database.connect() as connection:
            connection.exec_driver_sql(endless).all()
        assert len(database.run(Frame("author")).rows) == 4


@pytest.mark.parametrize(("most", "truncated"), [(3, True), (4, False)])
def test_the_row_cap(domain, url, most, truncated):
    with Database(domain, url, max_rows=most) as database:
        result = database.run(Frame("author"))
    assert (len(result.rows), result.truncated) == (most, truncated)


def test_threads_get_their_own_rows(library):
    def ask(number):
        return library.run(Frame("book", where=(Constraint("book.id", "=", number),))).rows[0][0]

    wanted = [1, 2, 3, 4, 5] * 20
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(ask, wanted)) == wanted


def test_a_missing_file_is_not_created(domain, tmp_path):
    with pytest.raises(DatabaseError, match="no SQLite database"):
        Database(domain, f"sqlite:///{tmp_path}/absent.sqlite")
    assert not list(tmp_path.iterdir())


def test_a_path_does_as_well_as_a_url(domain, sqlite_url, monkeypatch):
    path = Path(sqlite_url.removeprefix("sqlite:///"))
    monkeypatch.chdir(path.parent)
    for written in (str(path), path.name):
        with Database(domain, written) as database:
            assert len(database.run(Frame("author")).rows) == 4


def test_a_file_that_is_no_database(domain):
    with pytest.raises(DatabaseError, match="not a database"):
        Database(domain, f"sqlite:///{Path(__file__)}").run(Frame("author"))


def test_a_dropped_connection_is_replaced(domain, postgresql_url):
    with Database(domain, postgresql_url) as database:
        with pytest.raises(DatabaseError), database.connect() as connection:
            connection.exec_driver_sql("SELECT pg_terminate_backend(pg_backend_pid())")
        assert len(database.run(Frame("author")).rows) == 4


def test_no_message_holds_a_password(domain, postgresql_url, tmp_path):
    wrong = sa.make_url(postgresql_url).set(password="hunter2").render_as_string(hide_password=False)
    for url in (
        wrong,
        f"postgresql://owner@/postgres?host={tmp_path}&password=hunter2",
        f"postgresql://owner:a@hunter2@/postgres?host={tmp_path}",
        f"postgresql://owner:a@/hunter2@/postgres?host={tmp_path}",
        f"postgresql://owner@/postgres?host={tmp_path}&PWD=hunter2",
        f"postgresql://?password=hunter2@/postgres?host={tmp_path}",
        "owner:hunter2",
        "oracle://owner:hunter2@/name",
        f"mysql://owner:hunter2@/name?unix_socket={tmp_path}/none",
    ):
        with pytest.raises(DatabaseError) as raised:
            Database(domain, url).run(Frame("author"))
        assert "hunter2" not in str(raised.value)
        assert "\n" not in str(raised.value)


def test_nesting_has_a_limit(library):
    frame = Frame("book")
    for _ in range(20):
        frame = Frame("book", where=(Constraint("book.id", "=", frame),))
    with pytest.raises(InputError, match="nested"):
        library.run(frame)


def test_a_frozen_server_is_given_up(domain, postgresql_url):
    with Database(domain, postgresql_url, seconds=0.2) as database:
        with pytest.raises(DatabaseError, match="no answer"), database.connect() as connection:
            backend = connection.exec_driver_sql("SELECT pg_backend_pid()").scalar()
            os.kill(backend, signal.SIGSTOP)
            try:
                connection.exec_driver_sql("SELECT 1")
            finally:
                os.kill(backend, signal.SIGCONT)
        assert database.run(Frame("book")).rows


def test_no_password_is_sent_to_a_cluster(postgresql_url, monkeypatch):
    distributed = pytest.importorskip("distributed")
    from askaloud.pipeline.batch.executors.cluster import ClusterExecutor

    options = {"processes": False, "host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    password, sent = sa.make_url(postgresql_url).password, []
    monkeypatch.setattr(distributed.Client, "submit", lambda _client, *task, **_: sent.append(task))
    with (
        distributed.LocalCluster(n_workers=1, protocol="tcp", scheduler_port=0, **options) as cluster,
        closing(
            ClusterExecutor(AskerOptions("coffee", postgresql_url), cluster.scheduler_address)
        ) as executor,
    ):
        executor.submit(0, Job(dt.date(2025, 1, 1), "a latte"), None)
    assert b"postgresql://owner" in pickle.dumps(sent)
    assert password.encode() not in pickle.dumps(sent)
