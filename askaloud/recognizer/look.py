"""One pass of an engine over a recording."""

from typing import NamedTuple


class Look(NamedTuple):
    hop: float  # milliseconds from one frame to the next
    denoise: bool  # if the recording is noisy
    use: str = "recordings"  # names the engine's search settings
    noise_within: float | None = None  # decibels of the speech; in quieter recordings this look is left out
