"""Picked rows, and the options that a refusal offers."""

import pytest

START = "flights from Boston to Denver"


def ids(answer):
    return {row[answer.asked[0]] for row in answer.rows}


@pytest.mark.parametrize("turn", ["how much is that one?", "how much is that flight?", "what does it cost"])
def test_the_fares_of_a_selected_row(talk, turn):
    every = ids(talk(START, "what do they cost"))
    flight = talk(START).rows[2][0]
    talk.conversation.select(2)
    answer = talk(turn)
    assert (answer.frame.subject, answer.slots["flight.flight_id"]) == ("fare", flight)
    assert set() < ids(answer) < every


@pytest.mark.parametrize("about_it", ["tell me about that one", "how much is that one"])
@pytest.mark.parametrize(
    ("turn", "question"),
    [
        ("and the way back", "flights from Denver to Boston"),
        ("to Miami instead", "flights from Boston to Miami"),
        ("all of them", START),
    ],
)
def test_a_pick_is_lifted(talk, about_it, turn, question):
    talk(START)
    talk.conversation.select(1)
    assert "as picked" in [chip.text for chip in talk(about_it).chips]
    assert talk(turn).frame == talk(question).frame


@pytest.mark.parametrize("turn", ["how much is the last one", "how much is the quickest one"])
def test_how_much_asks_for_fares(talk, turn):
    assert talk(START, turn).frame.subject == "fare"


def test_the_last_one_is_a_row_whatever_is_asked_of_it(talk):
    last = talk(START).rows[-1][0]
    assert talk("when does the last one arrive").slots["flight.flight_id"] == last


def test_asking_whether_the_best_is_nonstop_brings_in_no_other(talk):
    best, nonstop = ids(talk(START, "the longest")), ids(talk(f"nonstop {START}"))
    answer = talk(START, "the longest", "is it nonstop")
    assert (answer.status, {row[0] for row in answer.rows}) == ("answered", best & nonstop)


def test_a_definition_is_a_fresh_question(talk):
    assert talk(START, "what does TW stand for").frame.subject == "airline"


def test_the_fares_of_a_pick_can_be_narrowed(talk):
    assert "as picked" in [chip.text for chip in talk(START, "how much is the second", "in coach").chips]


@pytest.mark.parametrize("narrowing", ["cheapest", "the first three"])
def test_which_of_them_ranks_only_those(talk, narrowing):
    those = ids(talk(START, narrowing))
    assert set() < ids(talk("which of them arrives last")) <= those


@pytest.mark.parametrize("turn", ["latest ones first", "in reverse order", "from latest to earliest"])
def test_sorting_keeps_every_row_and_ordinals_follow_it(talk, turn):
    rows = talk(START).rows
    assert talk(turn).rows == rows[::-1]
    assert talk("the first one").rows == rows[-1:]


def test_a_count_of_rows_follows_the_users_sorting(talk):
    rows = talk(START).rows
    talk.conversation.arrange([3, 1, 0, 2])
    assert ids(talk("just the first two")) == {rows[3][0], rows[1][0]}


@pytest.mark.parametrize(
    "turn",
    [
        "not the second one",
        "not the first one",
        "anything but the first",
        "all but the last",
        "skip the last two",
    ],
)
def test_a_place_that_is_ruled_out_is_not_given(talk, turn):
    assert talk(START, turn).status == "rejected"


@pytest.mark.parametrize("kind", ["direct", "nonstop", "weekend", "economy", "connecting"])
def test_nor_is_a_kind_of_flight(talk, kind):
    wanted, unwanted = talk(START, f"only {kind} flights"), talk(START, f"no {kind} flights")
    assert wanted.status == "answered"
    assert unwanted.status == "rejected" or unwanted.frame != wanted.frame


@pytest.mark.parametrize("phrase", ["with hammocks", "with a handy system", "before the concert"])
@pytest.mark.parametrize("reply", ["yes", "the first", "yes, that one"])
def test_the_question_is_offered_without_the_phrase(talk, phrase, reply):
    refused = talk(f"{START} {phrase} on Friday")
    assert phrase.split()[-1] in refused.reason
    assert refused.options == ("Flights from BOSTON to DENVER on Friday",)
    assert talk(reply).understood == refused.options[0]


def test_so_is_a_follow_up(talk):
    assert talk(START, "on Friday with hammocks").options == ("Flights from BOSTON to DENVER on Friday",)
    assert talk.conversation.choose(0).slots["day"] == "FRIDAY"


def test_another_question_in_the_same_words_is_no_reply(talk):
    assert talk(f"{START} with hammocks", "flights from Denver to Boston").slots["origin"] == "DENVER"


def test_a_follow_up_after_a_refusal_asks_which_question_it_builds_on(talk):
    asked = talk(START, "flights from Tampa to Miami with hammocks", "only Delta")
    assert asked.options == ("Flights from TAMPA to MIAMI on DL", "Flights from BOSTON to DENVER on DL")
    assert talk("the second").understood == asked.options[1]


def test_with_no_answer_so_far_it_is_not_read_alone(talk):
    asked = talk("flights from Tampa to Miami with hammocks", "only Delta")
    assert (asked.status, asked.options) == ("rejected", ("Flights from TAMPA to MIAMI on DL",))
