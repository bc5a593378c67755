import sqlite3
from contextlib import closing

import pytest

from askaloud import Asker


@pytest.fixture(scope="session")
def flights():
    with Asker() as asker:
        yield asker


@pytest.fixture(scope="session")
def built_from(tmp_path_factory):
    """Makes a SQLite file of a script's name, in a folder of its own."""

    def build(script):
        path = tmp_path_factory.mktemp(script.stem) / f"{script.stem}.sqlite"
        with closing(sqlite3.connect(path)) as connection:
            connection.executescript(script.read_text())
        return path

    return build
