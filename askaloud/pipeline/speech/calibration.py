"""The probability that what was heard means what was said: a logistic regression on the N-best list.

No feature depends on a domain's words or tables, so the same weights serve every domain.
`benchmarks/speech_calibration.py` fits them.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple


class Evidence(NamedTuple):
    margin: float  # log odds of the chosen meaning against all the others in the list
    spread: float  # log of the whole list's mass over that of its first entry: noise makes a list flat


# For each engine: a constant, then a weight for each piece of evidence.
WEIGHTS: dict[str, tuple[float, ...]] = {
    "vosk": (-0.43, 0.88, -0.06),
    "sphinx": (-0.17, 0.6, -0.95),
}


def heard_right(evidence: Evidence, weights: Sequence[float]) -> float:
    log_odds = sum(weight * value for weight, value in zip(weights, (1, *evidence), strict=True))
    return (1 + math.tanh(log_odds / 2)) / 2
