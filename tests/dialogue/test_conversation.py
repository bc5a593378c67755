"""What an interface does with a conversation: chips, rows, state and speech."""

import math
import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from askaloud.recognizer.hypothesis import Hypothesis
from askaloud.support.errors import InputError

START = "flights from Seattle to Miami"


def ids(answer):
    return [row[answer.columns.index("flight.flight_id")] for row in answer.rows]


def test_chips_show_what_was_inherited(talk):
    assert not any(chip.inherited for chip in talk(START).chips)
    chips = talk("only the nonstop ones").chips
    assert [chip.text for chip in chips if not chip.inherited] == ["nonstop"]
    assert [chip.removable for chip in chips] == [False, True, True, True]


def test_removing_a_chip_asks_again_and_can_be_undone(talk):
    whole, narrowed = talk(START), talk("only the nonstop ones")
    assert talk.conversation.remove(3).rows == whole.rows != narrowed.rows
    assert talk.conversation.undo().rows == narrowed.rows


@pytest.mark.parametrize("index", [0, 3, -1])
def test_a_chip_that_is_not_there_is_an_error(talk, index):
    talk(START)
    with pytest.raises(InputError, match="no chip"):
        talk.conversation.remove(index)


@pytest.mark.parametrize("turn", ["when does that one arrive", "what time does it leave", "just this one"])
def test_a_selected_row_is_the_one_meant(talk, turn):
    wanted = ids(talk(START))[4]
    talk.conversation.select(4)
    answer = talk(turn)
    assert answer.slots["flight.flight_id"] == wanted and len(answer.rows) == 1


def test_that_one_needs_a_selection(talk):
    assert "Which one" in talk(START, "when does that one arrive").reason


@pytest.mark.parametrize(
    ("turn", "nth"), [("the first one", 0), ("tell me about the third one", 2), ("the last one", -1)]
)
def test_ordinals_count_the_rows_as_the_user_sorted_them(talk, turn, nth):
    backwards = ids(talk(START))[::-1]
    talk.conversation.arrange(range(len(backwards))[::-1])
    assert ids(talk(turn)) == [backwards[nth]]


@pytest.mark.parametrize(("turn", "nth"), [("the second one", 4), ("the last one", 5), ("the eighth one", 7)])
def test_ordinals_count_on_the_page_that_is_shown(talk, turn, nth):
    listed = ids(talk(START))
    talk.conversation.arrange(range(len(listed)), page=range(3, 6))
    assert ids(talk(turn)) == [listed[nth]]


def test_a_state_goes_on_elsewhere_and_leaves_the_original_alone(flights, talk):
    talk(START, "how about Denver")
    state = talk.conversation.state
    fork = flights.conversation(pickle.loads(pickle.dumps(state)))
    assert fork.ask("to").slots == {"origin": "SEATTLE", "destination": "DENVER"}
    assert talk.conversation.state is state


def test_every_answer_has_a_summary(flights):
    listed = flights.ask(START)
    assert listed.summary == f"There are {len(listed.rows)} flights from SEATTLE to MIAMI."
    assert flights.ask(f"how many {START}").summary == listed.summary
    assert flights.ask(f"{START} under $2").summary.startswith("There are no flights from SEATTLE")
    refused = flights.ask("flights to Reykjavik")
    assert refused.summary == refused.reason


def test_a_follow_up_is_explained_by_its_own_trees(flights, talk):
    paths = flights.explain(talk(START, "swap Miami for Denver"))
    assert any(title.startswith("dialogue manner: instead") and path for title, path in paths.items())


def test_predictions_favour_a_follow_up_and_spare_a_fresh_question(flights, talk):
    talk(START)
    state, own = talk.conversation.state, flights.hearing.scorer

    def gain(text):
        return flights.predictor.log_probability(text, state) - own.parse(text).log_probability

    assert gain("keep only the evening ones") > math.log(10)
    assert gain("show me the fares from denver to chicago") > math.log(0.5)


def test_predictions_decide_between_close_hypotheses(flights, talk):
    talk(START)
    hypotheses = [
        Hypothesis(text, -language + lead, language)
        for text, lead in (("ground time", 2), ("count them", 0))
        for language in [flights.hearing.scorer.parse(text).log_probability]
    ]
    assert flights.predictor.rescore(hypotheses, talk.conversation.state)[0].text == "count them"
    assert talk.conversation.ask_heard(hypotheses).chips[0].text == "number of flights"


WORDS = (
    "only not the ones them it Delta Miami 5pm first second back undo instead any day there how many or , ?"
)


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.lists(st.lists(st.sampled_from(WORDS.split()), max_size=6).map(" ".join), max_size=3))
def test_any_turns_give_answers_or_refusals(flights, turns):
    conversation = flights.conversation()
    conversation.ask(START)
    for turn in turns:
        answer = conversation.ask(turn)
        assert answer.summary and (answer.status == "answered") == (answer.reason is None)
