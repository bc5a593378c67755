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


@pytest.mark.parametrize("length", [LOUD_FRAMES * FRAME, RATE // 2, RATE, 3 * RATE + 1])
@pytest.mark.parametrize("hop", [10, 17])
def test_a_rehearsal_is_whole_chunks_and_changes_no_frame_after_it(length, hop):
    samples = np.random.default_rng(0).normal(0, 1000, length)
    (_, plain), (rehearsal, rest) = frames_of(samples, hop), frames_of(samples, hop, rehearsed=True)
    assert 0 < len(plain) <= length / FRAME
    assert len(rehearsal) == 0 or len(rehearsal) % CHUNK == LOOKAHEAD
    assert np.array_equal(np.r_[rehearsal[-LOOKAHEAD:], rest], plain)


@pytest.mark.parametrize(("seconds", "chunks"), [(3, 2), (3.5, 2), (4, 3)])
def test_a_last_chunk_is_filled_or_done_without(seconds, chunks):
    assert len(frames_of(np.zeros(int(seconds * RATE)), 17)[1]) == chunks * CHUNK
