import datetime as dt

import pytest

from askaloud import Asker

MONDAY = dt.date(2026, 3, 2)


@pytest.fixture(scope="module")
def voli():
    with Asker("voli") as asker:
        yield asker


def test_a_question_gives_its_rows(voli):
    answer = voli.ask("Domani devo andare a Filadelfia da Denver dopo le tre del pomeriggio", MONDAY)
    wanted = {"origin": "DENVER", "destination": "PHILADELPHIA", "day": "TUESDAY", "departure >": 1500}
    assert answer.slots == wanted
    departures = [row[answer.columns.index("flight.departure_time")] for row in answer.rows]
    assert min(departures) > 1500


def test_the_questions_to_try_have_rows(voli):
    assert all(voli.ask(text, MONDAY).rows for text in voli.domain.examples)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("voli da Miami a Lisbona", "Lisbona"),
        ("voli da Miami a Boston il 30 febbraio", "no day 30"),
        ("voli da Miami a Boston sotto i 200 euro", "euro"),
    ],
)
def test_a_refusal_names_its_cause(voli, text, cause):
    answer = voli.ask(text, MONDAY)
    assert answer.status == "rejected"
    assert cause in answer.reason
