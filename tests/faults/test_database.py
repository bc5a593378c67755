"""A SQLite file that is locked, replaced or deleted while askaloud has it open."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from askaloud.core.domain import load_domain
from askaloud.core.frame import Frame
from askaloud.sqlgen.database import Database
from askaloud.support.errors import DatabaseError


@pytest.fixture
def database(garden):
    with Database(load_domain(garden), seconds=0.2) as database:
        assert len(database.run(Frame("plant")).rows) == 4
        yield database


def test_a_lock_fails_one_question_and_changes_nothing(garden, database):
    before = (garden / "plants.sqlite").read_bytes()
    with closing(sqlite3.connect(garden / "plants.sqlite")) as writer:
        writer.execute("BEGIN EXCLUSIVE")
        with pytest.raises(DatabaseError, match="locked"):
            database.run(Frame("plant"))
    assert len(database.run(Frame("plant")).rows) == 4
    assert (garden / "plants.sqlite").read_bytes() == before


def test_rows_come_from_the_file_that_is_there_now(garden, database):
    path = garden / "plants.sqlite"
    newer = shutil.copy(path, garden / "newer.sqlite")
    with closing(sqlite3.connect(newer)) as writer, writer:
        writer.execute("DELETE FROM plant WHERE name <> 'iris'")
    newer.replace(path)
    assert database.run(Frame("plant")).rows == [("iris", "blue", 70)]
    path.rename(newer)
    with pytest.raises(DatabaseError, match="no SQLite database"):
        database.run(Frame("plant"))
    newer.rename(path)
    assert len(database.run(Frame("plant")).rows) == 1
