"""What a word can't be about by plain sense, and who is who in a firm."""

from pathlib import Path

import pytest

from askaloud import Asker
from askaloud.matcher.outline import Role

from .test_business import TODAY, check


@pytest.fixture(scope="module")
def pottery(built_from):
    with Asker(db=built_from(Path(__file__).with_name("pottery.sql")), guess=True) as asker:
        yield asker


def test_the_parts_in_trade_are_told_from_the_schema(pottery):
    assert pottery.matcher.catalog.part_in_trade == {
        "employee": "staff",
        "customer": "buyer",
        "product": "goods",
    }


@pytest.mark.parametrize(
    ("question", "word", "role", "possible", "impossible"),
    [
        ("who bought an Egg Cup", "who", Role.SHOW, "customer.*", "employee.*"),
        ("who served Heron Inn", "who", Role.SHOW, "employee.*", "customer.*"),
        ("who paid a price of 40", "who", Role.SHOW, "customer.*", "product.price"),
        ("how many jugs left the kiln", "many", Role.AGGREGATE, "invoice_line.pieces", "product.price"),
        ("the heaviest product on invoices", "heaviest", Role.BEST, "product.weight", "invoice.*"),
    ],
)
def test_a_senseless_target_is_no_candidate(pottery, question, word, role, possible, impossible):
    decider = pottery.matcher.decider(pottery.parse(question, TODAY))
    candidates = {each.item.name for each in decider.targets.of(decider.question.words.index(word), role)}
    assert possible in candidates
    assert impossible not in candidates


@pytest.mark.parametrize(
    ("question", "sql"),
    [
        ("what did Quince Deli buy", "SELECT 'Tall Jug'"),
        ("who is our biggest customer", "SELECT 'Heron Inn'"),
        ("how many Rice Bowl did we sell", "SELECT 14"),
        ("when did Heron Inn last buy from us", "SELECT '2024-01-09'"),
        ("who has never bought anything", "SELECT 'Larch Lodge'"),
        ("how many clients are in Rye", "SELECT 2"),
        ("what is the second highest price of products", "SELECT 40"),
    ],
)
def test_a_verb_of_trade_says_which_table_and_measure(pottery, question, sql):
    check(pottery, pottery.ask(question, TODAY), sql)


def test_two_people_s_names_make_nobody_s(pottery):
    assert pottery.ask("when was Junia Pell hired").status == "answered"
    answer = pottery.ask("how many invoices did Junia Roake raise")
    assert answer.status == "rejected"
    assert "'Junia Roake'" in answer.reason


@pytest.mark.parametrize(
    "question",
    ["the second product", "third customer in Rye", "fourth employee", "the pieces of the third invoice"],
)
def test_an_ordinal_is_not_taken_for_an_id_an_amount_or_a_day(pottery, question):
    assert pottery.ask(question).status == "rejected"


def test_who_is_answered_by_the_person_s_own_row(pottery):
    answer = pottery.ask("who was hired in 2023")
    assert [[row[n] for n in answer.asked] for row in answer.rows] == [[3, "Pell"]]
