"""Playing a recording in a room, and mixing noise into it at a given signal-to-noise ratio."""

from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from askaloud.evaluation.plan import RunPlan
from askaloud.pipeline.batch.fingerprint import file_digest
from askaloud.recognizer.audio import Samples, as_wav, read_audio
from askaloud.support.errors import InputError

LONGEST_NOISE = 3600  # seconds
LONGEST_ROOM = 20  # seconds; a cathedral rings for ten
FRAME = 2048  # samples. The ratio is between the loudest frames, so that pauses don't change it.


def is_altered(plan: RunPlan, condition: str) -> bool:
    return bool(plan.room) or plan.speech[condition] is not None


def under_condition(speech: Samples, plan: RunPlan, condition: str, seed: int) -> Samples:
    """The recording under one of the plan's spoken conditions. The room is part of them all."""
    if plan.room:
        speech = reverberate(speech, read_sound(plan.room, plan.digests["room"], LONGEST_ROOM))
    if (snr := plan.speech[condition]) is not None:
        speech = mix(speech, read_sound(plan.noise, plan.digests["noise"], LONGEST_NOISE), snr, seed)
    return speech


@lru_cache(maxsize=2)
def read_sound(path: str, digest: str, most_seconds: int) -> Samples:
    """A noise, or a room's impulse response."""
    if file_digest(Path(path)) != digest:
        raise InputError(f"'{path}' has changed since this run began.")
    sound = read_audio(path, most_seconds)
    if not sound.any():
        raise InputError(f"'{path}' is silent, so it can't serve as noise or as a room.")
    return sound


def reverberate(speech: Samples, response: Samples) -> Samples:
    size = len(speech) + len(response)
    padded = 1 << size.bit_length()  # the transform is slow at most other sizes
    return _halved(np.fft.irfft(np.fft.rfft(speech, padded) * np.fft.rfft(response, padded))[:size])


def mix(speech: Samples, noise: Samples, snr: float, seed: int) -> Samples:
    """The seed picks the stretch of noise. Noise that is too short is repeated."""
    spare = len(noise) - len(speech)
    start = np.random.default_rng(seed).integers(spare if spare > 0 else len(noise))
    stretch = noise.take(np.arange(start, start + len(speech)), mode="wrap")
    if not (loudness := _peak_energy(stretch)):
        raise InputError("The stretch of noise for this recording is silent. Use noise without long gaps.")
    return _halved(speech + stretch * np.sqrt(_peak_energy(speech) / loudness / 10 ** (snr / 10)))


def as_recording(samples: Samples) -> bytes:
    return as_wav(np.floor(samples * 32768).clip(-32768, 32767).astype(np.int16).tobytes())


def _halved(samples: NDArray[np.floating]) -> Samples:
    """With its peak at half of full scale."""
    halved: Samples = (samples / (2 * np.abs(samples).max() or 1)).astype(np.float32)
    return halved


def _peak_energy(samples: Samples) -> float:
    size = min(FRAME, len(samples))
    frames = samples[: len(samples) // size * size].reshape(-1, size)
    return float(np.square(frames, dtype=np.float64).sum(axis=1).max())
