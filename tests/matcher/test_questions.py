import datetime as dt
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

TODAY = dt.date(2025, 1, 15)


def rows_of(name):
    lines = (Path(__file__).parent / name).read_text().splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]


@pytest.mark.parametrize(("question", "understood"), rows_of("cases.tsv"))
def test_question_is_understood(flights, question, understood):
    answer = flights.ask(question, TODAY)
    assert (answer.status, answer.understood) == ("answered", understood)


@pytest.mark.parametrize(("question", "rule", "words"), rows_of("refusals.tsv"))
def test_question_is_refused_with_its_cause(flights, question, rule, words):
    answer = flights.ask(question, TODAY)
    assert (answer.status, answer.sql, answer.rows) == ("rejected", None, ())
    assert words in answer.reason
    assert rule in ("", answer.reading.refusal.rule)


def test_a_sound_question_that_matches_nothing_has_no_rows(flights):
    answer = flights.ask("flights from Boston to Denver for under 2 dollars")
    assert (answer.status, list(answer.rows)) == ("answered", [])


WORDS = "flights from to boston denver tampa not or and back no 5 7pm monday $40 cheapest first "
WORDS += "how many via delta between under nonstop fares morning , ? -> top 3 zebra"


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.one_of(st.text(max_size=60), st.lists(st.sampled_from(WORDS.split()), max_size=14).map(" ".join)))
def test_any_text_gives_an_answer_or_a_refusal(flights, text):
    answer = flights.ask(text, TODAY)
    assert bool(answer.sql) == (answer.status == "answered")
    assert bool(answer.reason) == (answer.status == "rejected")
    assert 0 <= answer.confidence <= 1


def test_a_model_number_after_a_superlative_is_no_count(flights):
    understood = flights.ask("the last 737 from Tampa to Miami").understood
    assert understood.startswith("Flights with aircraft type 737 from TAMPA to MIAMI")
