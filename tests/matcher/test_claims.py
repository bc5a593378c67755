"""A word that is added to an answered question changes the frame, or the question is refused."""

import datetime as dt
from dataclasses import dataclass
from itertools import product

import pytest

from askaloud import Asker

TODAY = dt.date(2025, 1, 15)


@dataclass(frozen=True)
class Wording:
    questions: tuple[str, ...]  # each has "{before}" at its noun and "{after}" at its end
    before: tuple[str, ...]
    after: tuple[str, ...]


RESTRICTIONS = (
    *("with a handy system", "with the usual choice of colours", "that are ideal", "at a suitable spot"),
    *("before the concert", "during the festival", "without bother", "with a zorb"),
)
WORDINGS = {
    "flights": Wording(
        (
            "show the {before} flights from Tampa to Miami {after}",
            "what are the {before} fares from Houston to Newark on Friday {after}",
            "list the {before} Delta flights out of Memphis in the morning {after}",
        ),
        (
            "second",
            "third cheapest",
            "first four",
            "two latest",
            "handy",
            "short",
            "nonstop",
            "non Continental",
            "3",
        ),
        (
            *RESTRICTIONS,
            *(
                "with layovers",
                "that have meals",
                "but not via Denver",
                "other than the quickest",
                "after supper",
            ),
            *(
                "except the earliest",
                "with 2.5 stops",
                "for five people",
                "longest first",
                "and their durations",
                "with restrictions",
                "sorted by airline",
                "or under 90 dollars",
                "after Tuesday",
                "with their aircraft",
                "and what planes are used",
            ),
        ),
    ),
    "coffee": Wording(
        ("I'd like a {before} latte {after}", "make me a {before} small mocha with soy milk {after}"),
        ("third", "decent", "dark roast", "standard", "double shot"),
        (*RESTRICTIONS, "without sugar", "and no brown sugar", "with sweetener"),
    ),
    "voli": Wording(
        (
            "mostrami i {before} voli da Tampa a Miami {after}",
            "cerco i {before} voli da Boston a Denver domani {after}",
        ),
        ("primi tre", "ultimi due", "zorbi"),
        (
            "senza scali",
            "tranne Delta",
            "dopo il lavoro",
            "con un servizio utile",
            "non di sera",
            "con meno uno scali",
        ),
    ),
}


@pytest.fixture(scope="module", params=WORDINGS)
def asked(request):
    with Asker(request.param) as asker:
        yield asker, WORDINGS[request.param]


def test_an_added_word_is_never_passed_over(asked):
    asker, wording = asked
    additions = [*product(wording.before, [""]), *product([""], wording.after)]
    passed_over = []
    for question in wording.questions:
        plain = asker.ask(question.format(before="", after=""), TODAY)
        assert plain.status == "answered", question
        for text in (question.format(before=before, after=after) for before, after in additions):
            answer = asker.ask(text, TODAY)
            passed_over += [text] * (answer.status == "answered" and answer.frame == plain.frame)
    assert passed_over == []


def test_nor_is_it_in_a_follow_up(flights):
    wording, conversation = WORDINGS["flights"], flights.conversation()
    conversation.ask("flights from Tampa to Miami", TODAY)
    state, passed_over = conversation.state, []
    plain = flights.conversation(state).ask("only the Sunday ones", TODAY)
    turns = [f"only the {words} Sunday ones" for words in wording.before]
    for turn in (*turns, *(f"only the Sunday ones {words}" for words in wording.after)):
        answer = flights.conversation(state).ask(turn, TODAY)
        passed_over += [turn] * (answer.status == "answered" and answer.frame == plain.frame)
    assert (plain.status, passed_over) == ("answered", [])


@pytest.mark.parametrize(
    ("words", "places"),
    [
        ("the third earliest flight", slice(2, 3)),
        ("the fourth flight", slice(3, 4)),
        ("the first four flights", slice(4)),
        ("the 2 earliest flights", slice(2)),
        ("the last two flights", slice(None, -3, -1)),
        ("the penultimate flight", slice(-2, -1)),
        ("the third from last flight", slice(-3, -2)),
    ],
)
def test_places_in_the_order(flights, words, places):
    conversation = flights.conversation()
    rows = conversation.ask("flights from Boston to Denver").rows
    assert conversation.ask(words).rows == flights.ask(f"{words} from Boston to Denver").rows == rows[places]


def test_the_rows_that_are_counted_need_not_be_those_shown(flights):
    conversation = flights.conversation()
    conversation.ask("flights from Boston to Denver")
    fares = conversation.ask("how much is the second one").rows
    assert flights.ask("fares for the second earliest flight from Boston to Denver").rows == fares


def test_ruling_out_a_day_keeps_the_daily_flights(flights):
    def ids(words):
        return {row[0] for row in flights.ask(f"flights from Boston to Denver {words}").rows}

    assert ids("daily") and ids("daily") <= ids("but not on Thursday")
    assert not ids("daily") & ids("that don't run on Thursday")
