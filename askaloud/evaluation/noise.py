"""Mixing noise into a recording at a given signal-to-noise ratio."""

from functools import lru_cache
from pathlib import Path

import numpy as np

from askaloud.pipeline.batch.fingerprint import file_digest
from askaloud.recognizer.audio import Samples, as_wav, read_audio
from askaloud.support.errors import InputError

LONGEST_NOISE = 3600  # seconds
FRAME = 2048  # samples. The ratio is between the loudest frames, so that pauses don't change it.


@lru_cache(maxsize=1)
def read_noise(path: str, digest: str) -> Samples:
    if file_digest(Path(path)) != digest:
        raise InputError(f"'{path}' is not the noise that this run began with.")
    noise = read_audio(path, LONGEST_NOISE)
    if not noise.any():
        raise InputError(f"'{path}' is silent, so it can't serve as noise.")
    return noise


def mix(speech: Samples, noise: Samples, snr: float, seed: int) -> Samples:
    """The seed picks the stretch of noise. Noise that is too short is repeated."""
    spare = len(noise) - len(speech)
    start = np.random.default_rng(seed).integers(spare if spare > 0 else len(noise))
    stretch = noise.take(np.arange(start, start + len(speech)), mode="wrap")
    if not (loudness := _peak_energy(stretch)):
        raise InputError("The stretch of noise for this recording is silent. Use noise without long gaps.")
    mixed = speech + stretch * np.sqrt(_peak_energy(speech) / loudness / 10 ** (snr / 10))
    halved: Samples = (mixed / (2 * np.abs(mixed).max() or 1)).astype(np.float32)
    return halved


def as_recording(samples: Samples) -> bytes:
    return as_wav(np.floor(samples * 32768).astype(np.int16).tobytes())


def _peak_energy(samples: Samples) -> float:
    size = min(FRAME, len(samples))
    frames = samples[: len(samples) // size * size].reshape(-1, size)
    return float(np.square(frames, dtype=np.float64).sum(axis=1).max())
