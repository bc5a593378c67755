"""People, units, places in a ranking and totals, on a firm's database."""

import datetime as dt
from pathlib import Path

import pytest

from askaloud import Asker
from askaloud.sqlgen.from_sql import run_reference, same_rows

TODAY = dt.date(2024, 3, 10)


@pytest.fixture(scope="module")
def ferries(built_from):
    """It guesses, since these tests are about what a question is read as, and not how surely."""
    with Asker(db=built_from(Path(__file__).with_name("ferries.sql")), guess=True) as asker:
        yield asker


def check(asker, answer, sql):
    assert answer.status == "answered", answer.reason
    assert same_rows(answer, run_reference(sql, asker.database)), answer.understood


@pytest.mark.parametrize(
    ("question", "sql"),
    [
        ("how many orders are there", "SELECT 6"),
        ("what is the salary of Piet Corlett", "SELECT 52000"),
        ("what is the city of Piet Harlan", "SELECT 'San Remo'"),
        ("who is the manager of Nuala Brack", "SELECT 'Piet', 'Corlett'"),
        ("who reports to Piet Corlett", "SELECT last_name FROM crew WHERE manager_id = 2"),
        ("which crew are younger than 30", "SELECT 'Venn'"),
        ("orders more than a year ago", "SELECT 1"),
        (
            "compare the revenue of Seal Bank and Town Shuttle",
            "VALUES ('Seal Bank', 70), ('Town Shuttle', 80)",
        ),
        ("what is the salary of the manager of Osric Venn", "SELECT 52000"),
        ("how many passengers have orders", "SELECT 4"),
        ("crew born in the 1980s", "SELECT id FROM crew WHERE id IN (2, 5)"),
        ("who has the second highest salary", "SELECT 'Corlett'"),
        ("routes longer than 2 hours", "SELECT name FROM route WHERE duration_minutes > 120"),
        ("routes with a distance under 5000 metres", "SELECT 'Town Shuttle'"),
        ("what is the duration of the Seal Bank in hours", "SELECT 2.5"),
        ("what is the distance of outer skerry", "SELECT 96.5"),
        ("how many order lines have a discount over 20%", "SELECT 2"),
        ("how many orders are unpaid", "SELECT 2"),
        ("how many passengers have no children", "SELECT 2"),
        ("total revenue in the second half of 2023", "SELECT 120"),
        ("what is the average revenue per order", "SELECT 500.0 / 6"),
    ],
)
def test_question_gets_its_rows(ferries, question, sql):
    check(ferries, ferries.ask(question, TODAY), sql)


def test_a_unit_that_the_column_cannot_be_turned_into_is_not_passed_over(ferries):
    assert not ferries.understand("what is the distance of the Seal Bank in kilograms").accepted


def test_a_period_is_counted_from_the_last_question(ferries):
    conversation = ferries.conversation()
    check(ferries, conversation.ask("total revenue in February 2024", TODAY), "SELECT 90")
    check(ferries, conversation.ask("and the month before", TODAY), "SELECT 70")
    check(ferries, conversation.ask("what about the following month", TODAY), "SELECT 90")
    assert "Which year" in conversation.ask("and the year before", TODAY).reason


def test_a_test_of_the_top_few_does_not_rank_again(ferries):
    conversation = ferries.conversation()
    conversation.ask("top 2 routes by distance")
    check(ferries, conversation.ask("which of those have a duration under 200"), "SELECT 'Seal Bank'")
