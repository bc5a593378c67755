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
        "what will the revenue be tomorrow",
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
        ("whose sales were in 2024", "Sales whose"),
        ("rank the duck ones by price", "Price of"),
        ("the biggest customer", "most customers"),
        ("which brand has the most flavours", "highest flavour"),
        ("revenue for the first quarter, 2024", " or between"),
    ],
)
def test_a_near_question_is_not_answered_in_its_place(kennels, question, unasked):
    answer = kennels.ask(question, TODAY)
    assert answer.status == "rejected" or unasked not in answer.understood


def test_a_term_is_not_taken_for_the_name_of_a_column_in_it(built_from, tmp_path):
    script = tmp_path / "feed.sql"
    script.write_text("""
        CREATE TABLE feed (id INTEGER PRIMARY KEY, name TEXT);
        CREATE TABLE barn (id INTEGER PRIMARY KEY, name TEXT);
        CREATE TABLE stock (
            feed_id INTEGER REFERENCES feed (id), barn_id INTEGER REFERENCES barn (id),
            quantity_on_hand INTEGER, reorder_level INTEGER
        );
        INSERT INTO feed VALUES (1, 'Oats'), (2, 'Bran');
        INSERT INTO barn VALUES (1, 'Top Byre'), (2, 'Low Byre');
        INSERT INTO stock VALUES (1, 1, 3, 10), (2, 1, 40, 10), (2, 2, 1, 5);
    """)
    with Asker(db=built_from(script), guess=True) as asker:
        check(asker, asker.ask("feeds in Top Byre that are below reorder level"), "SELECT 'Oats'")
