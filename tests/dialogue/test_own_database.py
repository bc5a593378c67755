"""A database that nobody wrote follow-ups for."""

import sqlite3

import pytest

from askaloud import Asker, init, train

PLANTS = [
    ("Aster", "violet", 60), ("Tulip", "red", 40), ("Poppy", "red", 70), ("Iris", "violet", 90),
    ("Daisy", "white", 15), ("Lily", "white", 80), ("Dahlia", "red", 110), ("Crocus", "violet", 10),
]  # fmt: skip


@pytest.fixture(scope="module")
def garden(tmp_path_factory):
    folder = tmp_path_factory.mktemp("garden")
    with sqlite3.connect(folder / "garden.sqlite") as database:
        database.execute(
            "CREATE TABLE plants (id INTEGER PRIMARY KEY, name TEXT, colour TEXT, height INTEGER)"
        )
        database.executemany("INSERT INTO plants VALUES (NULL, ?, ?, ?)", PLANTS)
    init(folder / "domain", f"sqlite:///{folder / 'garden.sqlite'}")
    train(folder / "domain")
    with Asker(folder / "domain") as asker:
        yield asker


def test_follow_ups_come_with_no_extra_work(garden):
    conversation = garden.conversation()
    for turn, names in (
        ("list the red plants", "Tulip Poppy Dahlia"),
        ("only those with a height over 50", "Poppy Dahlia"),
        ("what about violet", "Aster Iris"),
        ("make it 70", "Iris"),
        ("any colour", "Iris Lily Dahlia"),
        ("show all plants", " ".join(name for name, _, _ in PLANTS)),
    ):
        answer = conversation.ask(turn)
        assert {row[answer.columns.index("plants.name")] for row in answer.rows} == set(names.split()), turn
