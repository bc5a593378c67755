"""Intervals and tests."""

import math
from collections.abc import Sequence

import numpy as np

RESAMPLES = 2000  # so that 50 of them lie beyond each end of a 95% interval
_Z = 1.959964  # for 95%


def wilson_interval(hits: int, trials: int) -> tuple[float, float]:
    """For one proportion. Unlike the bootstrap's, it has some width even when every trial is a hit."""
    middle = (hits + _Z**2 / 2) / (trials + _Z**2)
    reach = _Z * math.sqrt(hits * (trials - hits) / trials + _Z**2 / 4) / (trials + _Z**2)
    return max(0.0, middle - reach), min(1.0, middle + reach)


def bootstrap_interval(parts: Sequence[float], wholes: Sequence[float]) -> tuple[float, float]:
    """The 95% percentile interval of sum(parts) / sum(wholes), drawing the pairs anew. Always the same."""
    pairs = np.array([parts, wholes], dtype=float)
    random = np.random.default_rng(0)
    sums = np.array(
        [pairs[:, random.integers(len(parts), size=len(parts))].sum(axis=1) for _ in range(RESAMPLES)]
    )
    low, high = np.percentile(sums[:, 0] / sums[:, 1], [2.5, 97.5])
    return float(low), float(high)


def sign_test(better: int, worse: int) -> float:
    """The exact two-sided p-value that both are as likely. On right and wrong, this is McNemar's test."""
    changed = better + worse
    tail = sum(math.comb(changed, count) for count in range(min(better, worse) + 1))
    return min(1.0, 2 * tail / (1 << changed))
