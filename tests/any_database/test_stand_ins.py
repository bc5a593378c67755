"""A measure, a sum or a wording that the frame lacks is not answered by the nearest one that it has."""

from pathlib import Path

import pytest

from askaloud import Asker

from .test_business import TODAY, check


@pytest.fixture(scope="module")
def path(built_from):
    return built_from(Path(__file__).with_name("kennels.sql"))


@pytest.fixture(scope="module")
def kennels(path):
    with Asker(db=path) as asker:
        yield asker


@pytest.fixture(scope="module")
def guessing(path):
    with Asker(db=path, guess=True) as asker:
        yield asker


@pytest.mark.parametrize(
    "question",
    [
        "which is the heaviest product",
        "total commission on sales in 2024",
        "how much tax was in our sales",
        "how much did we spend in 2024",
        "products whose price is over twice the cost",
        "the difference in price and cost of Senior Mix",
        "female customers in Ludlow",
        "customers born in May",
        "total revenue by postcode",
        "how many sales will there be next month",
    ],
)
def test_what_the_database_lacks_is_refused(kennels, question):
    answer = kennels.ask(question, TODAY)
    assert answer.status == "rejected", answer.understood


@pytest.mark.parametrize(
    ("question", "sql"),
    [
        ("how many inspections failed", "SELECT 1"),
        ("which brands never have the flavour duck", "SELECT 'Houndly'"),
        ("what is the average sale", "SELECT 30"),
        ("what is the average fee per inspection", "SELECT 40"),
        ("which products have zero sales", "SELECT 'Gravy Bones'"),
        ("how many stays had more nights than a week", "SELECT 2"),
        ("products whose name ends with the letter x", "SELECT 'Senior Mix'"),
        ("how many stays were there in 2024", "SELECT 2"),
    ],
)
def test_the_right_measure_is_taken(guessing, question, sql):
    check(guessing, guessing.ask(question, TODAY), sql)


@pytest.mark.parametrize(
    ("question", "unasked"),
    [
        ("the value of sales per town", "Number of"),
        ("our record month for revenue", "Total revenue of sale lines, per"),
        ("what is in sale 3", "Sales whose"),
        ("the total price of all 4 products", " is 4"),
        ("the biggest customer", "most customers"),
        ("which brand has the most flavours", "highest flavour"),
        ("revenue for the first quarter, 2024", " or between"),
    ],
)
def test_a_near_question_is_not_answered_in_its_place(kennels, question, unasked):
    answer = kennels.ask(question, TODAY)
    assert answer.status == "rejected" or unasked not in answer.understood
