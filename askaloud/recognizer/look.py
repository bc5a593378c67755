"""One pass of an engine over a recording."""

from collections.abc import Callable
from typing import NamedTuple

from askaloud.recognizer.audio import Samples


class Look(NamedTuple):
    hop: float  # the most milliseconds from one frame to the next
    cleaning: Callable[[Samples], Samples]  # what is done to a noisy recording first
    noise_within: float | None = None  # decibels of the speech; in quieter recordings this look is left out
