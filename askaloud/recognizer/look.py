"""One pass of an engine over a recording."""

import math
from collections.abc import Callable
from typing import NamedTuple

from askaloud.recognizer.audio import Samples


class Look(NamedTuple):
    hop: float  # milliseconds from one frame to the next, roughly
    cleaning: Callable[[Samples], Samples]  # what is done to a noisy recording first
    # It is taken only if the noise is beyond so many decibels of the speech, and within so many.
    noise_beyond: float = -math.inf
    noise_within: float = math.inf
    rehearsed: bool = False  # the engine first hears it all once, to get used to the voice and the noise
