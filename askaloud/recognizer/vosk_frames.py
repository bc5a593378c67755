"""A recording as frames laid end to end, since Vosk's cost goes with their number.

Vosk fixes the hop when it loads a model. Ours is told that frames don't overlap, so that one copy of it can
be given any frames: few where a sound is steady, and more where it changes.
"""

import math

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from askaloud.recognizer.audio import RATE
from askaloud.recognizer.look import Look
from askaloud.recognizer.loudness import FRAME

CHUNK = 96  # frames that the network takes at once. Each chunk costs a copy of its weights; 120 hears worse.
# A last chunk is done without if it has less than so much of a chunk, and of the recording.
SPARED_CHUNK, SPARED_SHARE = 0.3, 0.12
# Frames. The network runs on a chunk once it has some 30 more. So a rehearsal of whole chunks and this much
# of what follows is searched exactly to its own end, and none of its words are left over.
LOOKAHEAD = 60
REHEARSAL_HOP = 20  # milliseconds. It need only tell speech from noise.
BY_CHANGE = 0.6  # of the frames go where the sound changes. With more, long vowels would seem short.
FAINT = 0.003  # of a band's mean power: what changes below that is not speech
_TAPER = np.hanning(256).astype(np.float32)
_BANDS = (2, 6, 10, 15, 22, 31, 43, 60, 85)  # the first bin of each, about evenly spaced in mels
_SMOOTHING = np.array([1, 3, 4, 3, 1]) / 12  # over half a short phone


def framed(pcm: bytes, frame_length: float, look: Look) -> tuple[bytes, bytes]:
    """A rehearsal, which may be empty, and the rest. `frame_length` is in milliseconds."""
    frames = sliding_window_view(np.frombuffer(pcm, "<i2"), round(frame_length * RATE / 1000))
    usual = frames[::FRAME]  # closer than these, they would make speech seem slow to the model
    change = _change(usual)

    def filling_chunks(hop: float) -> int:
        """The last chunk costs the same however empty it is, so it is filled or done without."""
        chunks = len(frames) * 1000 / RATE / hop / CHUNK
        return CHUNK * math.ceil(chunks - min(SPARED_CHUNK, SPARED_SHARE * chunks))

    def spread(count: int) -> bytes:
        density = change
        for _ in range(3):  # what one stretch can't take goes to the others
            density = np.minimum(density * count / density.sum(), 1)
        reached = density.cumsum()
        places = np.interp(np.linspace(reached[0], reached[-1], count), reached, np.arange(len(usual)))
        return bytes(frames[(places * FRAME).astype(int)])

    count = filling_chunks(look.hop)
    heard = spread(count) if count < len(usual) else bytes(usual)
    ahead = LOOKAHEAD * frames[0].nbytes
    if not look.rehearsed or len(heard) <= ahead:
        return b"", heard
    return spread(filling_chunks(REHEARSAL_HOP)) + heard[:ahead], heard[ahead:]


def _change(frames: NDArray[np.int16]) -> NDArray[np.float64]:
    """How many frames each one's place deserves, by how fast the spectrum changes there. The mean is 1."""
    middles = frames[:, (frames.shape[1] - len(_TAPER)) // 2 :][:, : len(_TAPER)]
    power = np.add.reduceat(abs(np.fft.rfft(middles * _TAPER)) ** 2, _BANDS, axis=1)
    levels = np.pad(np.log(power + FAINT * power.mean(axis=0) + 1), ((3, 3), (0, 0)), "edge")
    change = np.convolve(np.sqrt(((levels[2:] - levels[:-2]) ** 2).mean(axis=1)), _SMOOTHING, "valid") + 1e-9
    return np.asarray(1 - BY_CHANGE + BY_CHANGE * change / change.mean())
