import pytest

from askaloud.core.frame import Attribute, Constraint, Frame
from askaloud.matcher.reading import Reading, Refusal
from askaloud.pipeline.speech.choosing import choose
from askaloud.pipeline.speech.choosing_sense import grow_sense, sensible
from askaloud.recognizer.hypothesis import Hypothesis


def to(town):
    return Frame("train", where=(Constraint("train.to", "=", town),))


MENU = Frame("menu", (Attribute("menu.dish"),))
MENU_TO_DENVER = Frame("menu", MENU.show, to("denver").where)
READINGS = {
    "to boston": Reading((), to("boston"), 1.0),
    "to denver": Reading((), to("denver"), 1.0),
    "into denver": Reading((), to("denver"), 1.0),
    "two denver": Reading((), to("denver"), 0.1),
    "to lisbon": Reading((), None, 1.0, Refusal("words_are_known", "I don't know 'lisbon'.")),
    "dishes": Reading((), MENU, 1.0),
    "dishes denver": Reading((), MENU_TO_DENVER, 1.0),
}


def chosen(scores, understand=READINGS.get, **options):
    return choose([Hypothesis(text, score, -8) for text, score in scores.items()], understand, **options)


@pytest.mark.parametrize(
    ("scores", "text"),
    [
        ({"to lisbon": 0, "to boston": -3}, "to lisbon"),
        ({"to lisbon": 0, "to boston": -0.2}, "to boston"),
        ({"to boston": 0, "to denver": -0.2, "into denver": -0.3}, "to denver"),
        ({"two denver": 0, "to boston": -1}, "to boston"),
    ],
)
def test_the_heaviest_meaning_wins(scores, text):
    assert chosen(scores).hypothesis.text == text


def test_only_a_rival_meaning_lowers_the_confidence_much():
    alone, agreed, disputed = (
        chosen({"to denver": 0} | rival).confidence
        for rival in ({}, {"into denver": -0.1}, {"to boston": -0.1})
    )
    assert alone > 0.95
    assert agreed > 0.9
    assert disputed < 0.75


def test_a_hypothesis_far_behind_is_not_read():
    read = []
    chosen({"to denver": 0, "to boston": -9}, lambda text: read.append(text) or READINGS[text])
    assert read == ["to denver"]


def test_the_learned_rule_prefers_a_frame_whose_parts_go_together():
    sense = grow_sense([to("boston"), MENU] * 50)
    assert sensible(MENU_TO_DENVER, sense) < 0.2 < 0.8 < sensible(to("paris"), sense)
    close = {"dishes denver": 0, "dishes": -1}
    assert (chosen(close).reading.frame, chosen(close, sense=sense).reading.frame) == (MENU_TO_DENVER, MENU)
    assert grow_sense([MENU]) is None
