"""Takes the steady part of the noise out of a recording, by spectral subtraction."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from askaloud.recognizer.audio import Samples

HOP = 256  # windows of 32 ms that overlap by half
QUIET_SHARE = 20  # per cent of the windows: the quietest, which show what the noise is like
LEAST_GAIN = 0.35  # cutting deeper would take weak consonants with the noise


def denoised(samples: Samples) -> Samples:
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
