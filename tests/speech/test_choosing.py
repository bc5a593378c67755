import pytest

from askaloud.core.frame import Constraint, Frame
from askaloud.matcher.reading import Reading, Refusal
from askaloud.pipeline.speech.choosing import choose, choose_listening
from askaloud.pipeline.speech.mishearing import as_heard
from askaloud.recognizer.hypothesis import Hypothesis, pooled


def to(town):
    return Frame("train", where=(Constraint("train.to", "=", town),))


READINGS = {
    "to boston": Reading((), to("boston"), 1.0),
    "to denver": Reading((), to("denver"), 1.0),
    "into denver": Reading((), to("denver"), 1.0),
    "two denver": Reading((), to("denver"), 0.1),
    "to lisbon": Reading((), None, 1.0, Refusal("words_are_known", "I don't know 'lisbon'.")),
    "not to denver": Reading((), Frame("train", where=(Constraint("train.to", "!=", "denver"),)), 1.0),
}


def listed(scores, **marks):
    return [Hypothesis(text, score, -8, text.count("lisbon"), **marks) for text, score in scores.items()]


def chosen(scores, understand=READINGS.get, **marks):
    return choose(listed(scores, **marks), understand)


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


@pytest.mark.parametrize("behind", [9, 3.5])
def test_a_hypothesis_too_far_behind_to_raise_a_doubt_is_not_read(behind):
    read = []
    chosen({"to denver": 0, "to boston": -behind}, lambda text: read.append(text) or READINGS[text])
    assert read == ["to denver"]


@pytest.mark.parametrize(
    ("rival", "doubt", "offered"),
    [
        ("to boston", "'denver' or 'boston'", ["to denver", "to boston"]),
        ("not to denver", "whether I heard 'not'.", ["to denver", "not to denver"]),
        ("to lisbon", "'denver' or 'lisbon'", ["to denver"]),
    ],
)
def test_a_close_rival_is_asked_about_and_a_distant_one_is_not(rival, doubt, offered):
    reading = as_heard(chosen({"to denver": 0, rival: -0.1}))
    assert doubt in reading.refusal.reason
    assert list(reading.offers) == [READINGS[text] for text in offered]
    assert as_heard(chosen({"to denver": 0, rival: -2.9})) == READINGS["to denver"]


def test_an_unknown_name_is_refused_with_the_known_one_that_it_may_have_been():
    reading = as_heard(chosen({"to lisbon": 0, "to boston": -1.2}))
    assert (reading.refusal.reason, reading.offers) == ("I don't know 'lisbon'.", (READINGS["to boston"],))


def test_other_talk_is_offered_no_question():
    reading = as_heard(chosen({"to denver": 0, "to boston": -0.1}, other_talk=True))
    assert (reading.accepted, reading.offers) == (False, ())


def test_it_listens_again_only_in_doubt():
    again = listed({"to boston": 0})
    for first, heard in (({"to denver": 0}, "to denver"), ({"to denver": 0, "to boston": -1}, "to boston")):
        assert choose_listening([listed(first), again], READINGS.get, "vosk").hypothesis.text == heard


def test_a_small_doubt_is_worth_a_second_pass_but_no_third():
    lists = iter([listed({"to denver": 0, "to boston": -2})] * 4)
    assert choose_listening(lists, READINGS.get, "vosk").heard < 0.9
    assert len(list(lists)) == 2


def test_two_lists_agree_on_what_both_rank_high():
    first, second = listed({"a": -50, "b": -51}), listed({"c": 9, "b": 8, "a": 3})
    scores = {entry.text: round(entry.score, 1) for entry in pooled([first, second, []])}
    assert list(scores.items()) == [("b", -1), ("a", -1.8), ("c", -2.1)]


def test_the_clearest_wording_stands_for_its_meaning():
    assert chosen({"two denver": 0, "to denver": -1}).reading.probability == 1


def test_garbled_words_are_a_lesser_rival_than_an_unknown_name():
    readings = READINGS | {"to to": READINGS["to lisbon"]}
    garbled, named = (chosen({"to denver": 0, rival: -0.3}, readings.get) for rival in ("to to", "to lisbon"))
    assert as_heard(garbled).accepted
    assert not as_heard(named).accepted
