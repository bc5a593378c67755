"""A database that has had no training is asked aloud."""

import datetime as dt
import sqlite3
from contextlib import closing

import pytest

from askaloud import Asker
from askaloud.pipeline.speech.schema_classes import COLUMN, schema_classes
from askaloud.recognizer.counts import class_symbol
from askaloud.recognizer.vosk_models import vosk_model_is_there
from askaloud.training.cases import Case
from askaloud.training.spoken_lessons import spoken_lessons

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


def test_a_plural_abbreviation_can_be_spelled(boats, spoken):
    assert boats.ask_audio(spoken("show the eye dees of all boats")).transcript == "show the ids of all boats"


def test_a_name_is_expected_in_its_other_forms(boats):
    columns = schema_classes(boats.matcher.catalog, {}, boats.parser)[class_symbol(COLUMN)]
    assert {"prices", "priced", "skippered", "flags"} <= columns.keys()
    assert "idaho" not in columns


def test_listed_columns_are_counted_one_by_one(boats):
    sentence = boats.parse("give the skipper, length and built year", dt.date(2020, 1, 1))
    question = boats.matcher.decider(sentence, None).question
    (words, _), *_ = spoken_lessons([(question, Case("", "questions", None, None))], boats.domain)
    column = class_symbol(COLUMN)
    assert words[:5] == ["give", "the", column, column, "and"]
