"""A recording as frames laid end to end, since Vosk's cost goes with their number.

Vosk fixes the hop when it loads a model. Ours is told that frames don't overlap, so that one copy of it can
be given any hop.
"""

import math

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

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


def framed(pcm: bytes, frame_length: float, look: Look) -> tuple[bytes, bytes]:
    """A rehearsal, which may be empty, and the rest. `frame_length` is in milliseconds."""
    frames = sliding_window_view(np.frombuffer(pcm, "<i2"), round(frame_length * RATE / 1000))

    def filling_chunks(hop: float) -> int:
        """The last chunk costs the same however empty it is, so it is filled or done without."""
        chunks = len(frames) * 1000 / RATE / hop / CHUNK
        return CHUNK * math.ceil(chunks - min(SPARED_CHUNK, SPARED_SHARE * chunks))

    def spread(count: int) -> bytes:
        return bytes(frames[np.linspace(0, len(frames) - 1, count).astype(int)])

    # Frames closer than the usual would make speech seem slow to the model.
    heard = spread(min(filling_chunks(look.hop), math.ceil(len(frames) / FRAME)))
    ahead = LOOKAHEAD * frames[0].nbytes
    if not look.rehearsed or len(heard) <= ahead:
        return b"", heard
    return spread(filling_chunks(REHEARSAL_HOP)) + heard[:ahead], heard[ahead:]
