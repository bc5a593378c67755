import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from askaloud.cli import main
from askaloud.recognizer import process
from askaloud.recognizer.audio import RATE, read_audio
from askaloud.recognizer.engine import find_engine
from askaloud.recognizer.recognizer import Recognizer
from askaloud.recognizer.vosk_models import vosk_model_folder
from askaloud.support.errors import InputError, RecognizerError

QUESTION = "how much is a ticket from new haven to chicago"


def pcm(path, rate=RATE, silence=0):
    samples = np.r_[read_audio(path), np.zeros(silence * RATE)]
    times = np.arange(len(samples) * rate // RATE) * RATE / rate
    return (np.interp(times, np.arange(len(samples)), samples) * 32767).astype("<i2").tobytes()


def test_four_sentences_are_enough_to_hear_a_fifth(recognizer, spoken):
    text = "is there a train from seattle to new york"
    hypotheses = recognizer.hear(spoken(text))
    assert (hypotheses[0].text, hypotheses[0].unknown) == (text, 0)
    assert [h.score for h in hypotheses] == sorted((h.score for h in hypotheses), reverse=True)


@pytest.mark.parametrize("town", ["lisbon", "madrid", "houston"])
def test_an_unknown_name_does_not_become_a_known_one(recognizer, spoken, town):
    best = recognizer.hear(spoken(f"show me trains from denver to {town}"))[0]
    assert best.text.startswith("show me trains from denver")
    assert best.unknown


def test_a_name_without_a_pronunciation_comes_back_as_itself(recognizer, spoken):
    assert "silverrail" not in recognizer.engine.lexicon()
    assert (
        recognizer.hear(spoken("which trains does silver rail run"))[0].text
        == "which trains does silverrail run"
    )


def test_a_bigram_with_a_large_class(vosk, language, spoken):
    words = [
        "north",
        "south",
        "east",
        "west",
        "red",
        "green",
        "black",
        "white",
        "stone",
        "river",
        "lake",
        "hill",
        "park",
        "wood",
        "field",
        "spring",
    ]
    towns = [" ".join(parts) for parts in product(words, repeat=3)]
    classes = language.classes | {"@town": dict.fromkeys(towns, 1 / len(towns))}
    large = Recognizer(replace(language, classes=classes, order=2, background=500), vosk.engine)
    text = "show me trains from north stone park to green river hill"
    assert large.hear(spoken(text))[0].text == text
    large.close()
    with pytest.raises(RecognizerError, match="closed"):
        large.hear(spoken(text))


def test_what_came_before_makes_no_difference(recognizer, spoken):
    first = recognizer.hear(spoken(QUESTION))
    recognizer.hear(spoken("play some loud music in the kitchen", "slt"))
    with recognizer.stream() as abandoned:
        abandoned.feed(pcm(spoken(QUESTION))[:20_000])
    assert recognizer.hear(spoken(QUESTION)) == first


def test_a_stream_shows_words_and_ends_by_itself(recognizer, spoken):
    audio, stream = pcm(spoken(QUESTION), 48_000, silence=3), recognizer.stream(48_000)
    progress = []
    for start in range(0, len(audio), 9_999):
        progress.append(stream.feed(audio[start : start + 9_999]))
        if progress[-1].ended:
            break
    assert progress[-1].ended
    assert any(step.words.startswith("how much") and "chicago" not in step.words for step in progress)
    assert stream.finish()[0].text == QUESTION
    with pytest.raises(InputError, match="over"):
        stream.feed(b"")


def test_a_silent_stream_never_ends_and_hears_nothing(recognizer):
    stream = recognizer.stream()
    assert not stream.feed(bytes(2 * RATE * 6)).ended
    assert stream.finish() == ()
    assert recognizer.stream().finish() == ()


def test_twenty_streams_at_once_do_not_mix(vosk, spoken):
    texts = [f"show me trains to {town}" for town in ("boston", "denver", "chicago", "seattle")] * 5
    turns = [(vosk.stream(), pcm(spoken(text))) for text in texts]

    def speak(turn):
        stream, audio = turn
        for start in range(0, len(audio), 3200):
            stream.feed(audio[start : start + 3200])
        return stream.finish()[0].text

    with ThreadPoolExecutor(len(turns)) as threads:
        assert list(threads.map(speak, turns)) == texts


def test_a_crash_fails_one_turn_and_the_next_is_heard(recognizer, spoken):
    stream = recognizer.stream()
    stream.feed(pcm(spoken(QUESTION))[:9000])
    os.kill(recognizer.worker().pid, signal.SIGKILL)
    with pytest.raises(RecognizerError, match="stopped"):
        stream.finish()
    assert recognizer.hear(spoken(QUESTION))[0].text == QUESTION


def test_a_stuck_worker_is_replaced(vosk, spoken, monkeypatch):
    os.kill(vosk.worker().pid, signal.SIGSTOP)
    with monkeypatch.context() as impatient, pytest.raises(RecognizerError, match="no answer"):
        impatient.setattr(process, "PATIENCE_SECONDS", 0.2)
        vosk.hear(spoken(QUESTION))
    assert vosk.hear(spoken(QUESTION))[0].text == QUESTION


def test_vosk_and_pynini_never_meet(vosk):
    for module, absent in (("recognizer", "vosk"), ("worker.vosk_decoder", "pynini")):
        code = f"import sys, askaloud.recognizer.{module}; assert '{absent}' not in sys.modules"
        subprocess.run([sys.executable, "-c", code], check=True, timeout=60)


def test_the_embedded_engine_serves_without_a_vosk_model(tmp_path, monkeypatch):
    monkeypatch.delenv("ASKALOUD_VOSK_MODEL", raising=False)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    assert find_engine().name == "sphinx"
    with pytest.raises(RecognizerError, match="askaloud setup"):
        find_engine("vosk")
    with pytest.raises(RecognizerError, match="needs Vosk"):
        find_engine("sphinx", "it")
    with pytest.raises(RecognizerError, match="setup --language it"):
        find_engine(None, "it")


def test_a_mistyped_model_folder_is_an_error(tmp_path, monkeypatch):
    monkeypatch.setenv("ASKALOUD_VOSK_MODEL", str(tmp_path / "vsok"))
    with pytest.raises(RecognizerError, match=r"ASKALOUD_VOSK_MODEL names .*vsok"):
        find_engine()
    assert find_engine("sphinx").name == "sphinx"


def test_the_demo_fetches_nothing_into_a_mistyped_folder(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("ASKALOUD_VOSK_MODEL", str(tmp_path / "vsok"))
    monkeypatch.setattr("askaloud.commands.setup.download_model", lambda *_, **__: pytest.fail("downloaded"))
    assert main(["demo"]) != 0
    assert "vsok, which is no folder" in capsys.readouterr().err


def test_a_model_of_another_language_is_refused(vosk, language, monkeypatch):
    monkeypatch.setenv("ASKALOUD_VOSK_MODEL_IT", str(vosk_model_folder()))
    with pytest.raises(RecognizerError, match="not for the language 'it'"):
        Recognizer(language, find_engine(None, "it"))


def test_a_flat_model_hears_the_same(vosk, language, spoken, tmp_path, monkeypatch):
    for path in (*vosk.engine.files(), vosk_model_folder() / "ivector"):
        (tmp_path / path.name).symlink_to(path)
    monkeypatch.setenv("ASKALOUD_VOSK_MODEL", str(tmp_path))
    with closing(Recognizer(language, find_engine())) as flat:
        assert flat.hear(spoken(QUESTION)) == vosk.hear(spoken(QUESTION))
