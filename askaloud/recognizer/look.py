"""One pass of an engine over a recording."""

from typing import NamedTuple


class Look(NamedTuple):
    hop: float  # milliseconds from one frame to the next
    denoise: bool  # if the recording is noisy
