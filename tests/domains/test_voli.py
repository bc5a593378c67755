import datetime as dt
from pathlib import Path

import pytest

import askaloud
from askaloud import Asker
from askaloud.core.sayings import sayings
from askaloud.parser.sentence import as_written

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


def test_the_answer_is_in_italian(voli):
    answer = voli.ask("voli senza scali da Boston a Denver domani dopo le tre del pomeriggio", MONDAY)
    assert answer.understood == "Voli da BOSTON a DENVER per martedì in partenza dopo le 15:00 senza scali"
    assert answer.summary.startswith(("Ci sono", "C'è"))


def test_italian_has_every_saying_and_its_reasons_are_real():
    english, italian = sayings("en"), dict(sayings("it"))
    reasons = dict(italian.pop("reasons"))
    assert {name: set(keys) for name, keys in italian.items()} == {
        name: set(keys) for name, keys in english.items()
    }
    source = "".join(path.read_text() for path in Path(askaloud.__file__).parent.rglob("*.py"))
    del reasons["I don't know the place '{}'."]  # one case of the next
    assert [
        text
        for text in reasons
        if max(text.split("{}"), key=len).strip("' ").removesuffix("date:").removesuffix("time:")
        not in source
    ] == []


def test_the_questions_to_try_have_rows(voli):
    assert all(voli.ask(text, MONDAY).rows for text in voli.domain.examples)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("voli da Miami a Lisbona", "Non conosco la località 'Lisbona'"),
        ("voli da Miami a Boston il 30 febbraio", "quel mese non ha il giorno 30"),
        ("voli da Miami a Boston sotto i 200 euro", "euro"),
    ],
)
def test_a_refusal_names_its_cause(voli, text, cause):
    answer = voli.ask(text, MONDAY)
    assert answer.status == "rejected"
    assert cause in answer.reason


def test_help_is_in_italian(voli):
    assert voli.conversation().ask("aiuto").reason.startswith("Puoi chiedere di voli (origine come ")


def test_a_refusal_quotes_a_split_word_once(voli):
    assert as_written(voli.parse("dopo delle 9", MONDAY)) == "dopo delle 9"
