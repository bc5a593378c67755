"""From a recording to an answer, in the shipped flights domain."""

import datetime as dt
from dataclasses import replace
from functools import partial

import numpy as np
import pytest

from askaloud import Asker
from askaloud.parser.sentence import Name
from askaloud.pipeline.speech.hearing import count_ngrams, respelled_names
from askaloud.pipeline.speech.hearing_classes import name_classes
from askaloud.pipeline.speech.kindred import kindred_words, likeness_to_a_name
from askaloud.recognizer.audio import RATE, read_audio
from askaloud.recognizer.counts import Counts
from askaloud.recognizer.denoising import denoised, without_rumble
from askaloud.recognizer.hypothesis import Hypothesis
from askaloud.recognizer.look import Look
from askaloud.recognizer.loudness import CLEAN_DECIBELS, noise_depth, tidy
from askaloud.recognizer.strange_names import proper_classes
from askaloud.recognizer.vosk_models import vosk_model_is_there

TODAY = dt.date(2025, 3, 3)


@pytest.fixture(scope="module")
def asker():
    if not vosk_model_is_there():
        pytest.skip("ASKALOUD_VOSK_MODEL names no model")
    with Asker(engine="vosk") as asker:
        yield asker


@pytest.mark.parametrize("engine", ["vosk", "sphinx"])
def test_both_engines_answer_the_demo_recording(asker, engine):
    with Asker(engine=engine) as listener:
        answer = listener.ask_audio(asker.domain.folder / "demo.flac", TODAY)
    assert answer.transcript == "which flights go from boston to chicago tomorrow after seven p m"
    assert answer.engine == engine
    assert answer.rows
    assert answer.rows == asker.ask("Boston to Chicago tomorrow after 7pm", TODAY).rows


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("i want to fly from denver to lisbon", "lisbon"),
        ("any flights from kalamazoo to denver", ""),
        ("flights from denver to miami with a swimming pool", "swimming"),
        ("turn on the kitchen lights", ""),
    ],
)
def test_what_the_database_lacks_is_refused(asker, spoken, text, named):
    answer = asker.ask_audio(spoken(text), TODAY)
    assert answer.status == "rejected"
    assert named in answer.reason


@pytest.mark.parametrize("voice", ["rms", "slt"])
@pytest.mark.parametrize(
    ("strange", "known"), [("bolton", "boston"), ("denmark", "denver"), ("san marcos", "san diego")]
)
def test_a_strange_name_is_not_taken_for_a_known_one_like_it(asker, spoken, strange, known, voice):
    answers = [asker.ask_audio(spoken(f"flights from {town} to miami", voice)) for town in (strange, known)]
    assert [answer.status for answer in answers] == ["rejected", "answered"]


def test_only_proper_names_have_strange_ones_beside_them(language):
    classes = language.classes | {"@company": {"large": 0.5, "small": 0.5}}
    likeness = partial(likeness_to_a_name, language="en")
    assert proper_classes(replace(language, classes=classes, likeness_to_a_name=likeness)) == ["@town"]
    assert not proper_classes(language)


@pytest.mark.parametrize("text", ["my sister lost her keys", "do you like my hat"])
def test_talk_about_something_else_is_heard_as_such(asker, spoken, text):
    answer = asker.ask_audio(spoken(text, "awb"), TODAY)
    assert (answer.status, answer.options) == ("rejected", ())
    assert any(hypothesis.other_talk for hypothesis in answer.hypotheses)


def test_a_recording_that_breaks_off_is_not_answered(asker, spoken, wav):
    start = len(read_audio(spoken("flights from memphis to tacoma")))
    cut = read_audio(spoken("flights from memphis to tacoma on monday morning"))[: start + RATE // 2]
    answer = asker.ask_audio(wav(cut), TODAY)
    assert answer.status == "rejected"
    assert "breaks off" in answer.reason


def test_a_clatter_after_the_last_word_is_no_break(asker, spoken, wav):
    speech = read_audio(spoken("flights from memphis to tacoma"))
    ring = np.sin(np.arange(RATE // 10) * 1.5) * speech.std()
    assert asker.ask_audio(wav(np.r_[speech, np.zeros(RATE), ring]), TODAY).status == "answered"


def test_a_doubted_recording_can_be_confirmed(asker):
    conversation = asker.conversation()
    close = [
        Hypothesis(f"flights from {town} to tacoma", score, -9)
        for town, score in (("newark", 0.3), ("new york", 0))
    ]
    asked = conversation.ask_heard(close, TODAY)
    assert "'newark' or 'new york'" in asked.reason
    assert conversation.choose(1).frame == asker.ask("flights from New York to Tacoma", TODAY).frame


def test_names_of_a_kind_with_the_databases_are_expected():
    towns = kindred_words([dict.fromkeys(("leeds", "bristol", "glasgow", "oxford"), 0.25)], "en")
    assert {"manchester", "edinburgh"} <= set(towns)
    assert "banana" not in towns


def test_noise_alone_is_refused_and_speech_in_it_is_answered(asker, spoken, wav):
    speech = read_audio(spoken("show me flights from memphis to tacoma on friday"))
    noise = np.random.default_rng(0).normal(0, speech.std() / 4, len(speech)).astype(np.float32)
    assert noise_depth(tidy(speech + noise)) < CLEAN_DECIBELS < noise_depth(tidy(speech))
    assert asker.ask_audio(wav(noise), TODAY).status == "rejected"
    answer = asker.ask_audio(wav(speech + noise), TODAY)
    assert answer.frame == asker.ask("Memphis to Tacoma on Friday", TODAY).frame


@pytest.mark.parametrize(("times_the_noise", "passes"), [(30, 3), (11, 4), (3, 2)])
def test_a_din_gets_only_the_careful_passes_and_faint_noise_not_the_last(
    asker, spoken, wav, times_the_noise, passes
):
    speech = read_audio(spoken("flights from memphis to tacoma"))
    noise = np.random.default_rng(0).normal(0, speech.std() / times_the_noise, len(speech))
    lists = list(asker.hearing.listen(wav(speech + noise)))
    assert [hypotheses[0].text for hypotheses in lists] == ["flights from memphis to tacoma"] * passes


@pytest.mark.parametrize("text", ["boston", "denver to miami", "show me all the fares from denver to miami"])
def test_no_word_of_a_rehearsal_is_left_over(asker, spoken, monkeypatch, text):
    monkeypatch.setattr(asker.hearing.recognizer.engine, "looks", [Look(10, denoised, rehearsed=True)])
    first, again = (asker.hearing.hear(spoken(text)) for _ in range(2))
    assert first[0].text == text
    assert first == again


def test_denoising_keeps_a_sound_and_lowers_the_noise():
    tone = np.r_[np.zeros(RATE), np.sin(np.arange(RATE) / 5) / 4].astype(np.float32)
    noise = np.random.default_rng(0).normal(0, 0.02, len(tone)).astype(np.float32)
    assert (denoised(tone + noise) - tone).std() < 0.6 * noise.std()


def test_a_rumble_is_turned_down_and_a_voice_is_not():
    rumble, voice = (
        np.sin(2 * np.pi * hertz * np.arange(RATE) / RATE, dtype=np.float32) for hertz in (50, 900)
    )
    kept = abs(np.fft.rfft(without_rumble(rumble + voice)))
    assert kept[50] < kept[900] / 15
    assert without_rumble(voice)[500:-500] == pytest.approx(voice[500:-500], abs=0.01)


def test_counts_hold_spoken_words_and_classes(asker):
    sentence = [*asker.parser.parse("I'd go at 5:30pm to", TODAY), "city"]
    counts = Counts.from_bytes(count_ngrams([(sentence, 2)], asker.parser, asker.domain)).ngrams
    assert counts["<s>", "i'd", "go"] == counts["m", "to", "@city"] == 2
    assert counts["at", "five", "thirty"] == counts["at", "@~digits", "@~tens"] == 1


def test_a_name_that_the_examples_say_is_likelier_and_the_others_stay_likely(asker):
    [leeds] = asker.parser.parse("Leeds", TODAY)
    counts = count_ngrams([(["town"], 1)], asker.parser, asker.domain, [("town", leeds)] * 98)
    names = [Name(town, "town", town) for town in ("Leeds", "York")]
    classes, _ = name_classes(names, counts, asker.parser, asker.domain)
    assert classes["@town"] == pytest.approx({"leeds": 0.794, "york": 0.206})


def test_names_without_a_pronunciation_are_listed(asker):
    names = [Name(phrase, "town", phrase) for phrase in ("Denver", "Silverrail", "東京")]
    assert respelled_names(names, asker.parser, asker.domain) == {"Silverrail": "silver rail", "東京": ""}
