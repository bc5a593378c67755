"""Words that change a question must change its frame, or get it refused."""

import sqlite3
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from askaloud import Asker

# A question is the words before its noun, the noun, and those after it.
ASKED = (
    ("list the", "boats", ""),
    ("how many", "boats", "have a length over 6"),
    ("what is the average price of the", "boats", ""),
    ("show the", "owners", "from France"),
    ("count the", "repairs", "in 2024"),
    ("what is the age of the", "owners", "from Norway"),
)
BEFORE = ("second", "3rd", "non steel", "Portuguese", "stolen", "waiting", "wood", "two smallest")
AFTER = (
    "that are not insured",
    "except the Skua",
    "with a price under 20000",
    "that were sunk",
    "from Iceland",
    "without any repairs",
    "older than 50",
    "and their colour",
    "before March 2023",
    "in May",
)


@settings(max_examples=120, derandomize=True, deadline=None)
@given(st.sampled_from(ASKED), st.sampled_from(BEFORE + AFTER))
def test_more_words_give_another_frame_or_a_refusal(harbour, asked, more):
    start, noun, end = asked
    plain = harbour.ask(f"{start} {noun} {end}")
    assert plain.status == "answered", plain.reason
    longer = harbour.ask(f"{start} {more} {noun} {end}" if more in BEFORE else f"{start} {noun} {end} {more}")
    assert longer.status == "rejected" or longer.frame != plain.frame


@pytest.mark.parametrize("negation", ["not from", "outside", "except those from", "other than those from"])
def test_a_negation_is_never_turned_round(harbour, negation):
    answer = harbour.ask(f"show the owners {negation} France")
    assert not any("France" in row for row in answer.rows)


@pytest.mark.parametrize(
    ("question", "must_have"),
    [
        ("number of insured plastics", "plastic"),
        ("the longest plastic", "plastic"),
        ("compare the number of steel and wood boats", "per boat.hull_type"),
        ("total repair date per status", "sum("),
        ("how many statuses does the Skua have", "count("),
        ("what is the tax country of Colette Brunel", "tax"),
    ],
)
def test_a_word_has_its_effect_or_the_question_is_refused(harbour, question, must_have):
    answer = harbour.ask(question)
    assert answer.status == "rejected" or must_have in str(answer.frame)


def test_a_denied_word_is_no_missing_value(tmp_path):
    with closing(sqlite3.connect(tmp_path / "chores.sqlite")) as connection:
        connection.executescript("""
            CREATE TABLE chore (id INTEGER PRIMARY KEY, name TEXT, risky TEXT);
            INSERT INTO chore VALUES (1, 'Sweep', 'never'), (2, 'Prune', 'maybe'), (3, 'Reroof', 'very');
        """)
    with Asker(db=tmp_path / "chores.sqlite", guess=True) as asker:
        answer = asker.ask("which chores are not risky")
        assert answer.status == "rejected" or answer.rows


def test_half_of_a_key_is_not_counted_for_its_rows(tmp_path):
    with closing(sqlite3.connect(tmp_path / "pier.sqlite")) as connection:
        connection.executescript("""
            CREATE TABLE berth (pier TEXT, number INTEGER, depth REAL, PRIMARY KEY (pier, number));
            CREATE TABLE mooring (
                id INTEGER PRIMARY KEY, pier TEXT, number INTEGER,
                FOREIGN KEY (pier, number) REFERENCES berth (pier, number)
            );
            INSERT INTO berth VALUES ('A', 1, 3), ('B', 1, 4), ('B', 2, 5);
            INSERT INTO mooring VALUES (1, 'A', 1), (2, 'B', 1);
        """)
    with Asker(db=tmp_path / "pier.sqlite", guess=True) as asker:
        assert asker.ask("how many berths have moorings").rows == [(2,)]


def test_a_reference_to_the_same_table_is_not_read_backwards(tmp_path):
    with closing(sqlite3.connect(tmp_path / "choir.sqlite")) as connection:
        connection.executescript("""
            CREATE TABLE singer (
                id INTEGER PRIMARY KEY, name TEXT, age INTEGER, mentor_id INTEGER REFERENCES singer
            );
            INSERT INTO singer VALUES (1, 'Odile', 61, NULL), (2, 'Bruna', 40, 1), (3, 'Tamsin', 19, 2);
        """)
    with Asker(db=tmp_path / "choir.sqlite", guess=True) as asker:
        assert not any(19 in row for row in asker.ask("what is the age of the mentor of Bruna").rows)
        (row,) = asker.ask("what is the age of singers whose mentor is Bruna").rows
        assert 19 in row
