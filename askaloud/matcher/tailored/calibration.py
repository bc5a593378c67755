"""From the product of the trees' probabilities to the probability that the rows are right.

The decisions are far from independent, and many do not change the rows, so the product is too low where it is
low. It is too high where it is high, as people don't always mean what they say.
`benchmarks/typed_calibration.py` fits the weights on questions and dialogues that a model has not seen.
"""

import math
from dataclasses import dataclass

_SUREST = 0.999  # keeps the log odds finite


def log_odds(probability: float) -> float:
    bounded = min(max(probability, 1 - _SUREST), _SUREST)
    return math.log(bounded / (1 - bounded))


@dataclass(frozen=True, slots=True)
class Calibration:
    """A logistic regression on the product's log odds, and on the logarithm of how well the words fit."""

    intercept: float
    of_product: float
    of_fit: float

    def of(self, product: float, fit: float) -> float:
        score = self.intercept + self.of_product * log_odds(product) + self.of_fit * math.log(fit)
        return 1 / (1 + math.exp(-score))


QUESTIONS = Calibration(0.62, 0.64, 0.62)
FOLLOW_UPS = Calibration(1.5, 0.5, 0.5)
