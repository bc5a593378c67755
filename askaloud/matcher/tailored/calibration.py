"""From the product of the trees' probabilities to the probability that the rows are right.

The decisions are far from independent, and many do not change the rows, so the product is too low where it is
low. It is too high where it is high, as people don't always mean what they say.
`benchmarks/typed_calibration.py` fits the two weights on questions that a model has not seen.
"""

import math

INTERCEPT, SLOPE = 0.4, 0.73  # of a logistic regression on the product's log odds
_SUREST = 0.999  # keeps the log odds finite


def log_odds(probability: float) -> float:
    bounded = min(max(probability, 1 - _SUREST), _SUREST)
    return math.log(bounded / (1 - bounded))


def calibrated(product: float) -> float:
    return 1 / (1 + math.exp(-INTERCEPT - SLOPE * log_odds(product)))
