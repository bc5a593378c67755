"""Turns in which the trees pass over a word, or take it for another part than it plays."""

import pytest

START = "flights from Seattle to Miami on Friday"


@pytest.mark.parametrize("turn", ["forget it", "ok, scratch that", "never mind"])
def test_forgetting_with_nothing_named_takes_back_the_last_turn(talk, turn):
    assert talk(START, "only United", turn).understood == "Flights from SEATTLE to MIAMI on Friday"


@pytest.mark.parametrize("turn", ["forget it", "ignore it"])
def test_and_drops_no_condition_of_a_first_question(talk, turn):
    assert talk(START, turn).status == "rejected"


def test_a_verb_that_goes_with_an_hour_lets_no_city_go(talk):
    answer = talk(f"{START} arriving before 2pm", "we can arrive as late as 9pm")
    assert answer.status == "rejected" or answer.slots["destination"] == "MIAMI"


def test_as_early_as_an_hour_is_not_that_very_hour(talk):
    assert "departure" not in talk("flights from Seattle to Miami leaving as early as 7am").slots


def test_which_with_no_noun_chooses_among_the_last_rows(talk):
    assert talk(START, "which costs the most").understood.startswith("Flights")
    assert talk("which fare costs the least").understood.startswith("Fares")


def test_a_name_for_many_rows_does_not_get_the_best_one_again(talk):
    assert talk(START, "the cheapest", "show the list again").status == "rejected"
    assert talk("show that again").understood.endswith("the cheapest")


def test_a_definition_may_be_asked_for_before_the_name(talk):
    assert talk(START, "what is meant by the fare code Q").frame.subject == "fare_basis"


@pytest.mark.parametrize("words", [("departure", "arrival"), ("arrival", "departure")])
def test_columns_come_as_they_were_asked_for(talk, words):
    answer = talk("list the {} time and {} time of flights from Seattle to Miami".format(*words))
    assert [answer.columns[n] for n in answer.asked] == [f"flight.{word}_time" for word in words]
