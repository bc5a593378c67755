"""Ways to make a noisy recording easier to hear."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from askaloud.recognizer.audio import RATE, Samples

HOP = 256  # windows of 32 ms that overlap by half
QUIET_SHARE = 20  # per cent of the windows: the quietest, which show what the noise is like
LEAST_GAIN = 0.35  # cutting deeper would take weak consonants with the noise
# Samples. Their mean has what is below 250 Hz: much noise, and little that a voice says only there.
RUMBLE_SPAN = RATE // 400
MOST_GAIN = 2  # or the peaks of what is left would be clipped
RAISING = 0.93  # of a recording's length. At 0.87 more words are lost than are gained.


def without_rumble(samples: Samples) -> Samples:
    """The same volume, with the low notes turned down by 12 dB an octave."""
    rumble = np.pad(samples.astype(float), (RUMBLE_SPAN + 1, RUMBLE_SPAN - 1))
    for _ in range(2):  # a running mean
        sums = rumble.cumsum()
        rumble = (sums[RUMBLE_SPAN:] - sums[:-RUMBLE_SPAN]) / RUMBLE_SPAN
    kept: Samples = samples - rumble.astype(np.float32)
    return kept * min(samples.std() / (kept.std() + 1e-9), MOST_GAIN)


def denoised(samples: Samples) -> Samples:
    """Without the steady part of the noise, by spectral subtraction."""
    taper = np.sqrt(np.hanning(2 * HOP + 1)[:-1])  # applied twice, it sums to one across the overlap
    padded = np.pad(samples, (HOP, 2 * HOP), "reflect")
    spectra = np.fft.rfft(sliding_window_view(padded, 2 * HOP)[::HOP] * taper)
    power = abs(spectra) ** 2
    energy = power.sum(axis=1)
    noise = power[energy <= np.percentile(energy, QUIET_SHARE)].mean(axis=0)
    for axis in (0, 1):  # or lone bins would survive as chirps
        power = (np.roll(power, 1, axis) + power + np.roll(power, -1, axis)) / 3
    gain = np.sqrt(np.maximum(1 - noise / (power + 1e-12), LEAST_GAIN**2))
    windows = np.fft.irfft(spectra * gain) * taper
    joined: Samples = (windows[1:, :HOP] + windows[:-1, HOP:]).astype(np.float32).ravel()
    return joined[: len(samples)]


def raised(samples: Samples) -> Samples:
    """Without rumble, and a little higher and faster, as from a smaller speaker."""
    size = 1 << len(samples).bit_length()  # the transform is slow at most other sizes
    spectrum = np.fft.rfft(without_rumble(samples), size)
    faster = np.fft.irfft(spectrum, round(RAISING * 128) * size // 128)  # a size of small factors
    return (faster[: round(RAISING * len(samples))] * RAISING).astype(np.float32)


def cleaned(samples: Samples) -> Samples:
    return denoised(without_rumble(samples))
