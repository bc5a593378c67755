"""Each rule by which tailored trees refuse a turn, with turns that break it and the nearest that do not."""

import pytest

START = "flights from Seattle to Miami"

# The rule, the turns whose last breaks it, and a turn that is answered in that one's place.
CASES = (
    ("asks_the_database", ["could you please"], f"could you please list {START}"),
    ("value_suits_role", [f"{START} with more than Delta"], f"{START} with more than one stop"),
    (
        "parts_have_words",
        ["flights from Seattle Tampa Dallas to Miami"],
        "flights from Seattle or Tampa to Miami",
    ),
    ("keywords_are_used", [f"{START} on Friday", "forget the thing"], "forget the day"),
    ("change_is_clear", [START, "a little cheaper"], "under 400 dollars"),
    ("condition_was_there", [START, "any airline"], "only United"),
    ("value_was_there", [f"{START} on Friday", "forget about Monday"], "forget Friday"),
    ("turn_asks_something", [START, "thanks"], "thanks, how many are there"),
    ("reference_is_clear", [START, "the day after"], "the day after tomorrow"),
    ("rows_can_be_named", ["average fare from Seattle to Miami", "the first one"], "only United"),
    ("context_is_clear", [START, "flights from Tampa to Tartu", "on Sunday"], f"{START} on Sunday"),
    ("neither_was_meant", [f"{START} with hammocks", "no"], "yes"),
    ("turn_can_be_undone", [START, "undo"], "on Sunday"),
)


@pytest.mark.parametrize(("rule", "turns", "sound"), CASES, ids=[case[0] for case in CASES])
def test_a_rule_refuses_its_fault_and_no_more(flights, rule, turns, sound):
    conversation = flights.conversation()
    for turn in turns[:-1]:
        conversation.ask(turn)
    assert flights.conversation(conversation.state).ask(turns[-1]).reading.refusal.rule == rule
    assert conversation.ask(sound).status == "answered"
