"""Evens out what should not matter in a recording: its volume and the length of its silences."""

import math
import random

import numpy as np
from numpy.typing import NDArray

from askaloud.recognizer.audio import RATE, Samples

FRAME = RATE // 100  # samples in 10 ms, the acoustic models' own step
LOUD_FRAMES = 12  # the level is that of the 12th loudest frame, so that a click does not set it
TARGET_LEVEL = 0.15  # root mean square of a loud frame
SILENT_LEVEL = 5e-5  # under two steps of a 16-bit sample
CLEAN_DECIBELS = 42  # noise this far below the speech is not worth treating
MARGIN_FRAMES = 12  # kept on each side of a sound, for weak consonants
SYLLABLE_FRAMES = 11  # levels are averaged over this long, so that a click is no speech
SYLLABLE_OVER_NOISE = 3  # times its power
SOFTEST_SYLLABLE = 1 / 30  # of the loudest one's power. In noise louder than this, no end is cut off.
END_FRAMES = 25  # kept before and after the speech, for a consonant that the noise hides
LAST_FRAMES = 5  # enough to reach back past the closure of a "t"
SPEECH_SHARE = 0.08  # of the level: a word that has been said to its end has died away to less
ABOVE_NOISE = 3  # times the floor, which babble seldom reaches

# Digital silence is unlike anything that an acoustic model was trained on. The engines' own dither would
# mend that, but differently on each run.
_DITHER = np.frombuffer(random.Random(0).randbytes(RATE), np.uint8) % 15 - np.float32(7)


def tidy(samples: Samples) -> Samples:
    """The recording at a standard volume with its silences cut short. Nothing is left of pure silence."""
    frames = samples[: len(samples) // FRAME * FRAME].reshape(-1, FRAME)
    if len(frames) < LOUD_FRAMES:
        return samples[:0]
    levels = frames.std(axis=1)
    loud, floor = _loud_and_floor(levels)
    if loud < SILENT_LEVEL:
        return samples[:0]
    # Silence is 40 dB under the speech, or near the noise floor if that is at least 26 dB under it.
    sounding = levels > np.clip(2 * floor, loud / 100, loud / 20)
    near_sound = np.convolve(sounding, np.ones(2 * MARGIN_FRAMES + 1))[MARGIN_FRAMES:-MARGIN_FRAMES] > 0
    kept = frames[near_sound & _amid_speech(levels)].ravel()
    levelled: Samples = (kept - kept.mean()) * np.float32(TARGET_LEVEL / loud)
    return levelled


def ends_loudly(samples: Samples) -> bool:
    """Whether the recording ends in the middle of a sound that is as loud as speech."""
    levels = samples[len(samples) % FRAME :].reshape(-1, FRAME).std(axis=1)
    if len(levels) < LOUD_FRAMES:
        return False
    loud, floor = _loud_and_floor(levels)
    return bool(levels[-LAST_FRAMES:].max() > max(loud * SPEECH_SHARE, floor * ABOVE_NOISE))


def noise_depth(samples: Samples) -> float:
    """How many decibels under its speech the quietest moments of a tidied recording are."""
    levels = np.sort(samples.reshape(-1, FRAME).std(axis=1))
    return 20 * math.log10(TARGET_LEVEL / max(levels[len(levels) // 25], SILENT_LEVEL))


def _amid_speech(levels: Samples) -> NDArray[np.bool_]:
    """The frames from before the first syllable to after the last. In noise, the rest is not silent."""
    power = np.convolve(levels**2, np.ones(SYLLABLE_FRAMES), "same")
    syllables = np.flatnonzero(
        power >= min(SYLLABLE_OVER_NOISE * np.percentile(power, 10), SOFTEST_SYLLABLE * power.max())
    )
    at = np.arange(len(levels))
    amid: NDArray[np.bool_] = (at >= syllables[0] - END_FRAMES) & (at <= syllables[-1] + END_FRAMES)
    return amid


def _loud_and_floor(levels: Samples) -> tuple[float, float]:
    ranked = np.sort(levels)
    return ranked[-LOUD_FRAMES], ranked[len(ranked) // 10]


def to_pcm(samples: Samples, position: int = 0) -> bytes:
    """Dithered 16-bit samples. `position` is how many came before these in the same stream."""
    dither = np.resize(np.roll(_DITHER, -position), len(samples))
    return bytes((samples * 32768 + dither).clip(-32768, 32767).astype("<i2"))
