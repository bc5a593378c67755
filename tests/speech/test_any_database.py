"""A database that has had no training is asked aloud."""

import sqlite3
from contextlib import closing

import pytest

from askaloud import Asker
from askaloud.recognizer.vosk_models import vosk_model_is_there

BOATS = """
CREATE TABLE boats (
    boat_id INTEGER PRIMARY KEY, name TEXT, skipper TEXT, flag TEXT, built_year INTEGER, length REAL,
    mpg REAL, price INTEGER
);
INSERT INTO boats VALUES
    (1, 'Zephyrine', 'Janessa Holt', 'USA', 1995, 7.5, 12, 350),
    (2, 'Kestrel', 'Ludie Okuneva', 'UK', 2010, 12.25, 8, 1500),
    (3, 'Quorrin', 'Peter Shaw', 'NZL', 2009, 9.1, 20, 125000),
    (4, 'St. Elmo', 'Mary Price', 'USA', 1987, 3.5, 30, 24000);
"""


@pytest.fixture(scope="module")
def boats(tmp_path_factory):
    if not vosk_model_is_there():
        pytest.skip("ASKALOUD_VOSK_MODEL names no model")
    path = tmp_path_factory.mktemp("boats") / "boats.sqlite"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(BOATS)
    with Asker(db=path) as asker:
        yield asker


@pytest.mark.parametrize(
    ("said", "value"),
    [
        ("what is the price of the boat named zephyrine", 350),
        ("what is the price of the boat whose skipper is Ludie Okuneva", 1500),
        ("what is the price of the boat whose skipper is Janessa Holt", 350),
        ("how many boats were built after nineteen ninety four", 3),
        ("how many boats have a length over seven point six", 2),
        ("how many boats have a price above a hundred and twenty thousand", 1),
        ("what is the average M.P.G. of the boats", 17.5),
        ("how many boats have the flag U.S.A.", 2),
    ],
)
def test_names_numbers_and_abbreviations_can_be_said(boats, spoken, said, value):
    answer = boats.ask_audio(spoken(said))
    assert [[row[n] for n in answer.asked] for row in answer.rows] == [[value]], answer.transcript
