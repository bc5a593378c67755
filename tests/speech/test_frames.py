"""Which frames of a recording Vosk is given."""

import numpy as np
import pytest

from askaloud.recognizer.audio import RATE
from askaloud.recognizer.denoising import denoised
from askaloud.recognizer.look import Look
from askaloud.recognizer.loudness import FRAME, LOUD_FRAMES
from askaloud.recognizer.vosk_frames import CHUNK, LOOKAHEAD, framed

LENGTH = 25  # milliseconds


def frames_of(samples, hop, rehearsed=False):
    parts = framed(samples.astype("<i2").tobytes(), LENGTH, Look(hop, denoised, rehearsed=rehearsed))
    return [np.frombuffer(part, "<i2").reshape(-1, LENGTH * RATE // 1000) for part in parts]


def test_a_changing_sound_gets_more_frames_than_a_steady_one():
    times = np.arange(2 * RATE) / RATE
    steady = 9000 * np.sin(2 * np.pi * 500 * times)
    trill = 3000 * np.sin(2 * np.pi * np.where(times * 20 % 2 < 1, 300, 2000) * times)
    _, frames = frames_of(np.r_[steady, trill], 20)
    assert len(frames) % CHUNK == 0
    assert (frames.max(axis=1) < 4000).mean() > 0.65


@pytest.mark.parametrize("length", [LOUD_FRAMES * FRAME, RATE // 2, RATE, 3 * RATE + 1])
@pytest.mark.parametrize("hop", [10, 17])
def test_a_rehearsal_is_whole_chunks_and_changes_no_frame_after_it(length, hop):
    samples = np.random.default_rng(0).normal(0, 1000, length)
    (_, plain), (rehearsal, rest) = frames_of(samples, hop), frames_of(samples, hop, rehearsed=True)
    assert 0 < len(plain) <= length / FRAME
    assert len(rehearsal) == 0 or len(rehearsal) % CHUNK == LOOKAHEAD
    assert np.array_equal(np.r_[rehearsal[-LOOKAHEAD:], rest], plain)


def test_a_sound_that_never_changes_has_frames():
    assert len(frames_of(np.zeros(3 * RATE), 17)[1]) == 2 * CHUNK
