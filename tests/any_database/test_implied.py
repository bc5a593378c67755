"""What a question means though no word is its part: a role's side, a period, that something is there."""

import datetime as dt
from pathlib import Path

import pytest

from askaloud import Asker
from askaloud.matcher.literals import value_for
from askaloud.matcher.sides import Side, side_of

from .test_business import check

TODAY = dt.date(2024, 3, 10)


@pytest.fixture(scope="module")
def pottery(built_from):
    with Asker(db=built_from(Path(__file__).with_name("pottery.sql")), guess=True) as asker:
        yield asker


def linked(asker, text):
    return asker.matcher.decider(asker.parse(text, TODAY)).question


@pytest.mark.parametrize(
    ("question", "sql"),
    [
        ("revenue in 2023", "SELECT 460"),
        ("which customer spent the most in 2023", "SELECT 'Heron Inn'"),
        ("monthly revenue in 2024", "VALUES ('2024-01', 320), ('2024-03', 20)"),
        ("which invoices are overdue", "SELECT 2"),
        ("how many invoices are outstanding", "SELECT 2"),
        ("which customers have unpaid invoices", "VALUES ('Tansy Tearoom'), ('Heron Inn')"),
        ("list the inactive customers", "SELECT 'Quince Deli'"),
        ("which customers spent more than average", "SELECT 'Heron Inn'"),
        ("which customers have fewer invoices than average", "VALUES ('Quince Deli'), ('Larch Lodge')"),
        ("the most expensive product for each glaze", "VALUES ('Tall Jug'), ('Bread Crock'), ('Rice Bowl')"),
        ("share of revenue by town", "VALUES ('Lewes', 15), ('Rye', 85)"),
        ("who manages Junia Pell", "SELECT 'Quayle'"),
        ("who works under Ferris Quayle", "VALUES ('Pell'), ('Roake')"),
        ("who bought a Bread Crock", "SELECT 'Heron Inn'"),
    ],
)
def test_question_gets_its_rows(pottery, question, sql):
    check(pottery, pottery.ask(question, TODAY), sql)


@pytest.mark.parametrize(
    ("question", "side"),
    [
        ("who manages Ferris Quayle", Side.OWNER),
        ("Ferris Quayle reports to whom", Side.OWNER),
        ("who does Ferris Quayle work for", Side.OWNER),
        ("name Ferris Quayle's boss", Side.OWNER),
        ("the manager of Ferris Quayle", Side.OWNER),
        ("whom does Ferris Quayle manage", Side.HOLDER),
        ("who reports to Ferris Quayle", Side.HOLDER),
        ("everyone managed by Ferris Quayle", Side.HOLDER),
        ("whose boss is Ferris Quayle", Side.HOLDER),
        ("list Ferris Quayle's reports", Side.HOLDER),
        ("who has the same manager as Ferris Quayle", None),
        ("when was Ferris Quayle hired", None),
    ],
)
def test_the_wording_tells_which_side_of_a_role_a_name_is_on(pottery, question, side):
    found = linked(pottery, question)
    at = next(at for at, token in enumerate(found.tokens) if "quayle" in token.text)
    assert side_of(found, at, "employee") == side


@pytest.mark.parametrize(
    ("question", "is_a_weight"),
    [
        ("products sold in 2023", False),
        ("2023 sales of products", False),
        ("products sold after 2023", False),
        ("products with a weight of 2023", True),
        ("products heavier than 2023", True),
    ],
)
def test_a_year_is_an_amount_only_where_it_is_said_as_one(pottery, question, is_a_weight):
    found = linked(pottery, question)
    weight = found.catalog.get("product.weight")
    assert (value_for(found, found.words.index("NUMBER"), weight) == 2023) == is_a_weight


def test_those_who_manage_nobody_are_not_those_without_a_manager(pottery):
    answer = pottery.ask("which employees manage nobody", TODAY)
    assert "Marwick" not in str(answer.rows)


def test_a_word_does_not_link_to_its_sibling(pottery):
    found = linked(pottery, "country city")
    town = found.catalog.get("customer.town").number
    assert found.strength[0, town] < 0.3 < found.strength[1, town]


@pytest.mark.parametrize("measure", ["tax", "commission", "mileage"])
def test_a_total_of_something_that_is_not_kept_is_refused(built_from, tmp_path, measure):
    script = tmp_path / "fair.sql"
    script.write_text(
        "CREATE TABLE takings (stall TEXT, amount REAL);"
        "INSERT INTO takings VALUES ('Jam', 4), ('Jam', 7), ('Tea', 2);"
    )
    with Asker(db=built_from(script)) as asker:
        assert asker.ask(f"total {measure} by stall").status == "rejected"
        check(asker, asker.ask("total amount by stall"), "VALUES ('Jam', 11), ('Tea', 2)")
