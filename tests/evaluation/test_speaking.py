"""Typed questions made into speech, and speech put in a room."""

import shutil

import numpy as np
import pytest

from askaloud.evaluation.acoustics import as_recording, reverberate
from askaloud.evaluation.corpus import CorpusCase
from askaloud.evaluation.synthesis import spoken_cases
from askaloud.recognizer.audio import RATE

needs_flite = pytest.mark.skipif(not shutil.which("flite"), reason="flite is not installed")


def test_a_room_adds_its_echo():
    heard = reverberate(np.float32([1, -1, 0]), np.float32([1, 0, 0.5]))
    assert heard == pytest.approx([0.5, -0.5, 0.25, -0.25, 0, 0], abs=1e-6)


@needs_flite
def test_typed_questions_are_compared_with_their_speech_in_one_command(
    bundled, manifest, figures, tmp_path, capsys
):
    typed = manifest([{key: case[key] for key in ("text", "sql", "today")} for case in bundled[:3]])
    found = figures("compare", typed, "--speak", "--voices", "rms,awb")
    assert "synthetic speech" in capsys.readouterr().out
    assert [found["conditions"][name]["answers"]["right"] for name in ("NL", "SLS")] == [100, 100]
    cave = tmp_path / "cave.wav"
    cave.write_bytes(as_recording(np.random.default_rng(0).uniform(-0.5, 0.5, RATE).astype(np.float32)))
    drowned = figures("compare", typed, "--speak", "--room", cave)
    assert [drowned["conditions"][name]["answers"]["right"] for name in ("NL", "SLS")] == [100, 0]


@needs_flite
def test_voices_take_turns_but_keep_to_a_dialogue():
    cases = [
        CorpusCase("a", "one", dialogue="d"),
        CorpusCase("b", "two"),
        CorpusCase("c", "-o three", dialogue="d"),
    ]
    spoken = spoken_cases(
        [*cases, CorpusCase("d", "four", "mine.wav"), CorpusCase("e", "long " * 500)], ["rms", "slt"]
    )
    assert [case.speaker for case in spoken[:3]] == ["synthetic rms", "synthetic slt", "synthetic rms"]
    assert spoken[3].audio == "mine.wav"
    assert "limit" in spoken[4].problem


@needs_flite
@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--speak", "--voices", "rms,nobody"], "no voice 'nobody'"),
        (["--voices", "rms"], "is for --speak"),
        (["--speak", "--typed"], "does not apply"),
        (["--room", "missing.wav"], "not a file"),
        (["--room", "missing.wav", "--typed"], "needs recordings"),
    ],
)
def test_a_bad_option_is_named(refusal, options, cause):
    assert cause in refusal("bench", *options)
