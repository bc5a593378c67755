"""Fit the weights of askaloud/matcher/tailored/calibration.py, and measure the present ones.

askaloud train COPY_OF_THE_DOMAIN --examples SOME.jsonl
python benchmarks/typed_calibration.py THE_REST.jsonl COPY_OF_THE_DOMAIN [--db URL]
"""

import argparse
import datetime as dt
import json
from pathlib import Path

import numpy as np

from askaloud import Asker
from askaloud.matcher.tailored.calibration import INTERCEPT, SLOPE, log_odds
from askaloud.sqlgen.from_sql import gives_rows_of


def observations(asker, cases):
    """The confidence of each sound reading, and whether it is right."""
    for case in cases:
        reading = asker.understand(case["text"], dt.date.fromisoformat(case["today"]))
        if reading.accepted:
            yield reading.probability, gives_rows_of(reading.frame, case["sql"], asker.database)


def fitted(odds, right):
    """The intercept and slope of a logistic regression, by Newton's method."""
    features, weights = np.column_stack((np.ones(len(odds)), odds)), np.zeros(2)
    for _ in range(25):
        chances = 1 / (1 + np.exp(-features @ weights))
        curvature = features.T * (chances * (1 - chances)) @ features
        weights += np.linalg.solve(curvature, features.T @ (right - chances))
    return weights


def main():
    options = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    options.add_argument("cases", type=Path)
    options.add_argument("domain", help="trained without these cases")
    options.add_argument("--db", metavar="SQLALCHEMY_URL")
    arguments = options.parse_args()
    cases = [case for case in map(json.loads, arguments.cases.read_text().splitlines()) if "skip" not in case]
    with Asker(arguments.domain, arguments.db) as asker:
        confidence, right = map(np.array, zip(*observations(asker, cases), strict=True))
    gaps = np.bincount((confidence * 10).astype(int), confidence - right)
    print(f"{len(right)} readings; expected calibration error {abs(gaps).sum() / len(right):.3f}")
    intercept, slope = fitted([(log_odds(p) - INTERCEPT) / SLOPE for p in confidence], right)
    print(f"fitted intercept {intercept:.2f}, slope {slope:.2f}")


if __name__ == "__main__":
    main()
