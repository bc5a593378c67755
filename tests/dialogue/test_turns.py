"""Follow-ups on the shipped flights model. Each is checked by its chips, which spell out the whole frame."""

import pytest

START = "United flights from Seattle to Miami on Friday"
BASE = {"flights", "on UA", "from SEATTLE", "to MIAMI", "on Friday"}

# The turns after START, the chips that they add, and those that they take away.
CASES = (
    (["keep just the nonstop ones"], {"nonstop"}, set()),
    (["it must arrive before 6pm"], {"arriving before 18:00"}, set()),
    (["after 1pm", "only those before 8pm"], {"leaving after 13:00", "leaving before 20:00"}, set()),
    (["leaving after 1pm", "make that 3pm"], {"leaving after 15:00"}, set()),
    (["arriving before 4pm", "how about before 7pm"], {"arriving before 19:00"}, set()),
    (["nothing before 9am"], {"leaving at or after 09:00"}, set()),
    (["the airline doesn't matter", "no Continental"], {"not on CO"}, {"on UA"}),
    (["no Continental"], {"on CO"}, {"on UA"}),
    (["just the cheapest", "which of these arrives last"], {"the cheapest", "the last to arrive"}, set()),
    (["not on Friday"], {"on any day but Friday"}, {"on Friday"}),
    (["leaving after 1pm", "no, after 4pm"], {"leaving after 16:00"}, set()),
    (["after 1pm", "all day"], set(), set()),
    (["after 1pm", "all airlines"], {"leaving after 13:00"}, {"on UA"}),
    (["with a meal", "forget the meal"], set(), set()),
    (["no evenings"], {"not leaving between 18:00 and 22:00"}, set()),
    (["any airline", "no Delta", "no Continental"], {"not on DL", "not on CO"}, {"on UA"}),
    (["any airline", "not Delta", "Delta is okay after all"], set(), {"on UA"}),
    (["any day", "not on Monday", "Monday is fine"], set(), {"on Friday"}),
    (["any airline", "avoid Delta and TWA"], {"not on DL", "not on TW"}, {"on UA"}),
    (["after 1pm", "move it to 3pm"], {"leaving after 15:00"}, set()),
    (["about 3pm would be better"], {"leaving between 14:30 and 15:30"}, set()),
    (
        ["under $500", "two stops at most"],
        {"costing under 500 dollars one way", "with at most 2 stops"},
        set(),
    ),
    (["any airline", "neither TWA nor Delta"], {"not on DL", "not on TW"}, {"on UA"}),
    (["any airline", "no TWA, no Delta"], {"not on DL", "not on TW"}, {"on UA"}),
    (["nonstop", "with layovers"], {"with stops"}, set()),
    (["no layovers"], {"nonstop"}, set()),
    (["after 1pm", "whichever goes last"], {"leaving after 13:00", "the latest"}, set()),
    (["the following evening"], {"on Saturday", "leaving between 18:00 and 22:00"}, {"on Friday"}),
    (["after 6pm", "make that 8"], {"leaving after 20:00"}, set()),
    (["no evenings, on Sunday"], {"not leaving between 18:00 and 22:00", "on Sunday"}, {"on Friday"}),
    (["after 6pm", "but before 10"], {"leaving after 18:00", "leaving before 22:00"}, set()),
    (["three days later"], {"on Monday"}, {"on Friday"}),
    (["or the next day"], {"on Friday or on Saturday"}, {"on Friday"}),
    (["nonstop", "two stops at most"], {"with at most 2 stops"}, set()),
    (["what about other carriers"], {"not on UA"}, {"on UA"}),
    (["other carriers too"], set(), {"on UA"}),
    (["any airline", "no TWA", "okay, include TWA"], set(), {"on UA"}),
    (["nothing with a connection"], {"direct"}, set()),
    (["switch it to Sunday"], {"on Sunday"}, {"on Friday"}),
    (["what about the following day"], {"on Saturday"}, {"on Friday"}),
    (["on June 3 instead", "and on the 5th?"], {"on Thursday"}, {"on Friday"}),
    (["Boston rather than Seattle"], {"from BOSTON"}, {"from SEATTLE"}),
    (["set the origin to Chicago"], {"from CHICAGO"}, {"from SEATTLE"}),
    (["to Denver instead", "what about Dallas"], {"to DALLAS"}, {"to MIAMI"}),
    (["add Delta as well"], {"on UA or on DL"}, {"on UA"}),
    (["add Delta as well", "take out United"], {"on DL"}, {"on UA"}),
    (["the airline doesn't matter"], set(), {"on UA"}),
    (["any airline is okay", "exclude American"], {"not on AA"}, {"on UA"}),
    (["it doesn't have to be Friday"], set(), {"on Friday"}),
    (["how many results are there"], {"number of flights"}, {"flights"}),
    (["count them", "show them again"], set(), set()),
    (["which of these is the quickest"], {"the shortest"}, set()),
    (["just the cheapest", "and the most expensive?"], {"the dearest"}, set()),
    (["just the cheapest", "show all of them again"], set(), set()),
    (["what do these cost"], {"fares"}, {"flights"}),
    (["and the trip back?"], {"from MIAMI", "to SEATTLE"}, {"from SEATTLE", "to MIAMI", "on Friday"}),
    (["can I get a taxi over there"], {"ground transport options", "by TAXI", "in MIAMI"}, BASE),
    (["flights from Denver to Chicago"], {"flights", "from DENVER", "to CHICAGO"}, BASE),
    (["another question: fares from Denver to Chicago"], {"fares", "from DENVER", "to CHICAGO"}, BASE),
    (["just the nonstop ones", "undo the last change"], set(), set()),
)


@pytest.mark.parametrize(("turns", "added", "removed"), CASES, ids=[" / ".join(case[0]) for case in CASES])
def test_a_turn_edits_the_last_frame(talk, turns, added, removed):
    answer = talk(START, *turns)
    chips = {chip.text for chip in answer.chips}
    assert chips == (BASE - removed) | added, answer.reason


@pytest.mark.parametrize(
    ("turn", "cause"),
    [
        ("to Reykjavik instead", "Reykjavik"),
        ("only those with hammocks", "hammocks"),
        ("cancel my Friday flight", ""),
        ("forget the pillow requirement", "pillow"),
        ("leaving from Miami", "both"),
        ("make it June 31", "31"),
        ("which of them are on Delta", "both"),
        ("anything a bit later", "value"),
        ("not the cheapest", "out"),
        ("the earliest and the quickest", "quickest"),
        ("the hour before", ""),
        ("from or to Denver", "or to"),
        ("for three passengers", "three"),
        ("thank you", "question"),
    ],
)
def test_a_refusal_names_its_cause_and_keeps_the_context(talk, turn, cause):
    talk(START)
    before = talk.conversation.state
    answer = talk(turn)
    assert answer.status == "rejected" and cause in answer.reason and not answer.rows
    assert talk.conversation.state == before


def test_a_follow_up_with_nothing_before_it_is_refused(talk):
    assert talk("how many of them are there").status == "rejected"


def test_starting_over_forgets_everything(talk):
    assert talk(START, "let's start afresh").reading.refusal.rule == "started_over"
    assert talk.conversation.state.context is None


@pytest.mark.parametrize(
    ("reply", "chip"),
    [
        ("from", "from DENVER"),
        ("to Denver", "to DENVER"),
        ("the destination", "to DENVER"),
        ("leaving from Denver", "from DENVER"),
    ],
)
def test_a_value_with_two_roles_gets_a_question(talk, reply, chip):
    question = talk(START, "how about Denver")
    assert question.status == "rejected"
    assert "from DENVER" in question.reason and "to DENVER" in question.reason
    assert {chip, "on UA"} <= {chip.text for chip in talk(reply).chips}


def test_a_reply_may_count_the_options_or_leave_them(talk):
    talk(START, "how about Denver")
    second = talk.conversation.state.options[1].words
    assert second in {chip.text for chip in talk("the latter").chips}
    assert talk(START, "how about Denver", "neither").status == "rejected"
    assert {chip.text for chip in talk("how about Denver", "only the nonstop ones").chips} == BASE | {
        "nonstop"
    }


@pytest.mark.parametrize(("turn", "place"), [("the fourth one", 3), ("the third to last one", -3)])
def test_an_ordinal_counts_the_rows_and_the_way_back_lifts_the_pick(talk, turn, place):
    rows = talk("flights from Boston to Denver").rows
    assert talk(turn).rows == [rows[place]]
    assert talk("what about the way back").frame == talk("flights from Denver to Boston").frame


def test_the_evening_before_is_of_the_day_before(talk):
    talk(START)
    assert "on Thursday" in (understood := talk("the evening before").understood) and "18:00" in understood


def test_what_was_to_be_forgotten_is_not_offered(talk):
    talk(START)
    answer = talk("forget Monday")
    assert (answer.status, answer.options) == ("rejected", ())
