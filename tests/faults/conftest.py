import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from askaloud import train

PLANTS = """
CREATE TABLE bed (id INTEGER PRIMARY KEY, name TEXT);
INSERT INTO bed VALUES (1, 'north'), (2, 'south');
CREATE TABLE plant (name TEXT PRIMARY KEY, colour TEXT, cm INTEGER, bed INTEGER);
INSERT INTO plant VALUES
    ('fern', 'green', 40, 1), ('poppy', 'red', 60, 1), ('rose', 'rosé', 90, 2), ('iris', 'blue', 70, 2);
"""


@pytest.fixture(scope="session")
def trained_garden(tmp_path_factory):
    folder = shutil.copytree(Path(__file__).with_name("garden"), tmp_path_factory.mktemp("faults") / "garden")
    with closing(sqlite3.connect(folder / "plants.sqlite")) as database:
        database.executescript(PLANTS)
    train(folder)
    return folder


@pytest.fixture
def garden(trained_garden, tmp_path):
    """A small trained domain to spoil."""
    return shutil.copytree(trained_garden, tmp_path / "garden")
