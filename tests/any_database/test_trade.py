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
        ("what has Yeti Tearoom bought", "SELECT 'Polaris'"),
        ("which clients spent more than Condor Hostel", "SELECT 'Amber Theatre'"),
        ("compare takings in 2023 and 2024", rows("2023, 380", "2024, 270")),
        ("which manufacturer's lanterns brought in the most revenue", "SELECT 'Glimmerby'"),
        ("which lanterns have sold but have no reviews", rows("'Reed Glow'", "'Polaris'")),
        ("which clients are yet to make their first purchase", "SELECT 'Birch Sauna'"),
        ("how many reviews gave 4 stars and up", "SELECT 2"),
        ("what is the dearest thing", "SELECT 'Emperor'"),
    ],
)
def test_what_the_wording_implies(lanterns, question, sql):
    check(lanterns, lanterns.ask(question, TODAY), sql)


@pytest.mark.parametrize(
    "question",
    [
        "which orders were only partly shipped",
        "which lantern has the highest brightness",
        "lanterns dearer than the average of their series",
        "percentage change in takings between 2023 and 2024",
        "how many reviews were written late",
        "split the revenue by weather",
        "takings before discounts",
        "clients under 3",
        "what is the parcel number of order 3",
    ],
)
def test_a_word_that_changes_the_answer_is_not_passed_over(built_from, question):
    with Asker(db=built_from(Path(__file__).with_name("lanterns.sql"))) as asker:
        assert asker.ask(question, TODAY).status == "rejected"


@pytest.fixture(scope="module")
def punts(built_from):
    with Asker(db=built_from(Path(__file__).with_name("punts.sql")), guess=True) as asker:
        yield asker


@pytest.mark.parametrize(
    ("question", "sql"),
    [
        ("how many punts were returned in May 2023", "SELECT 2"),
        ("how many different punts were returned in May 2023", "SELECT 1"),
        ("how many rentals were returned late", "SELECT 2"),
        ("when did Alder College last rent a punt", "SELECT '2023-05-12'"),
        ("total fees per year for the Kingcup", rows("2022, 60", "2023, 90")),
        ("which schools rented the Kingcup", "SELECT 'Alder College'"),
        ("who should I talk to at Dove Inn", "SELECT 'Tam Lisle'"),
        ("list the sales reps", rows("'Bram', 'Tully'", "'Ines', 'Marlow'")),
        ("customers with no rental after 2023-06-01", rows("'Alder College'", "'Dove Inn'")),
        ("how many managers do we have", "SELECT 2"),
        ("the earliest hire date of the managers", "SELECT '2015-02-01'"),
        ("who has no manager", "SELECT 'Orla', 'Finch'"),
        ("what does the Meadowsweet cost a day", "SELECT 38"),
    ],
)
def test_a_hire_firms_wording(punts, question, sql):
    check(punts, punts.ask(question, TODAY), sql)


@pytest.mark.parametrize(
    "question",
    [
        "which punts were never hired",
        "customers who made a rental in 2022",
        "how many new customers joined in 2023",
    ],
)
def test_a_word_that_the_frame_implies_is_no_cause_to_refuse(punts, question):
    assert punts.understand(question, TODAY).accepted
