"""A firm in its manager's words: common names for tables, the join that is meant, and contrasts."""

from pathlib import Path

import pytest

from askaloud import Asker

from .test_business import TODAY, check


@pytest.fixture(scope="module")
def lanterns(built_from):
    with Asker(db=built_from(Path(__file__).with_name("lanterns.sql")), guess=True) as asker:
        yield asker


def rows(*values):
    return " UNION ALL ".join(f"SELECT {value}" for value in values)


@pytest.mark.parametrize(
    ("question", "sql"),
    [
        ("how many orders are there", "SELECT 5"),
        ("list the brands", "SELECT name FROM manufacturer"),
        ("revenue per category", rows("'Paper', 170", "'Storm', 170", "'Brass', 310")),
        ("how many lanterns are in the catalogue", "SELECT 5"),
    ],
)
def test_tables_go_by_their_common_names(lanterns, question, sql):
    check(lanterns, lanterns.ask(question, TODAY), sql)


@pytest.mark.parametrize(
    ("question", "sql"),
    [
        ("which clients are in Peru", "SELECT 'Condor Hostel'"),
        ("revenue from clients based in Latvia", "SELECT 440"),
        ("how many orders were shipped to Peru", "SELECT 2"),
        ("revenue per manufacturer", rows("'Wickworth', 165", "'Glimmerby', 485")),
        ("who bought a Bittern", rows("'Condor Hostel'", "'Amber Theatre'")),
        ("which clients reviewed the Bittern", "SELECT 'Yeti Tearoom'"),
        ("which client spent the most on Wickworth lanterns", "SELECT 'Condor Hostel'"),
    ],
)
def test_the_way_is_the_one_that_the_words_speak_of(lanterns, question, sql):
    check(lanterns, lanterns.ask(question, TODAY), sql)


@pytest.mark.parametrize(
    ("question", "sql"),
    [
        ("what is in the Fenlight series", rows("'Reed Glow'", "'Bittern'")),
        ("show everything by Glimmerby", rows("'Luna Moth'", "'Emperor'", "'Polaris'")),
        ("what was on order 3", rows("'Luna Moth'", "'Bittern'")),
        ("lanterns with Moth in the name", "SELECT 'Luna Moth'"),
        ("which sold more units, Emperor or Luna Moth", "SELECT 'Luna Moth'"),
        ("which brought in more revenue, Emperor or Luna Moth", "SELECT 'Emperor'"),
        ("who spent less, Condor Hostel or Amber Theatre", "SELECT 'Condor Hostel'"),
        ("average order value per year", rows(f"2023, {380 / 3}", "2024, 135")),
        ("clients who ordered in 2023 but not in 2024", "SELECT 'Yeti Tearoom'"),
        ("what percentage of shipped orders were late", "SELECT 25"),
        ("how many lanterns have missing panes", "SELECT 2"),
        ("how many sale lines were sold below the list price", "SELECT 2"),
        ("how many different people bought a Bittern", "SELECT 2"),
        ("how many hours does the Polaris burn", "SELECT 12"),
    ],
)
def test_what_the_wording_implies(lanterns, question, sql):
    check(lanterns, lanterns.ask(question, TODAY), sql)


@pytest.mark.parametrize(
    "question",
    ["which orders were only partly shipped", "which lantern has the highest brightness"],
)
def test_a_word_that_changes_the_answer_is_not_passed_over(built_from, question):
    with Asker(db=built_from(Path(__file__).with_name("lanterns.sql"))) as asker:
        assert asker.ask(question, TODAY).status == "rejected"
