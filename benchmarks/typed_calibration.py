"""Fit the weights of askaloud/matcher/tailored/calibration.py, and measure the present ones.

askaloud train COPY_OF_THE_DOMAIN --examples SOME.jsonl
python benchmarks/typed_calibration.py THE_REST.jsonl COPY_OF_THE_DOMAIN [--db URL]
python benchmarks/typed_calibration.py benchmarks/dialogues/calibration.txt flights [--db URL]
"""

import argparse
import datetime as dt
import json
from dataclasses import astuple
from pathlib import Path

import numpy as np
from dialogue import judged_turns, read_dialogues

from askaloud import Asker
from askaloud.matcher.tailored.calibration import FOLLOW_UPS, QUESTIONS, log_odds
from askaloud.sqlgen.from_sql import gives_rows_of


def questions(asker, path):
    """Each sound reading, and whether it is right."""
    for case in map(json.loads, path.read_text().splitlines()):
        reading = asker.ask(case["text"], dt.date.fromisoformat(case["today"])).reading
        if reading.accepted and "skip" not in case:
            yield reading, gives_rows_of(reading.frame, case["sql"], asker.database)


def follow_ups(asker, path):
    for _, answer, _, outcome in judged_turns(asker, read_dialogues(path)):
        if answer.status == "answered" and answer.reading.move == "follow" and answer.reading.outline:
            yield answer.reading, outcome == "right"


def fitted(features, right):
    """The weights of a logistic regression, by Newton's method."""
    weights = np.zeros(features.shape[1])
    for _ in range(25):
        chances = 1 / (1 + np.exp(-features @ weights))
        curvature = features.T * (chances * (1 - chances)) @ features
        weights += np.linalg.solve(curvature, features.T @ (right - chances))
    return weights


def report(observations, calibration):
    confidence, fit, right = np.array([(r.probability, r.fit, is_right) for r, is_right in observations]).T
    gaps = np.bincount((confidence * 10).astype(int), confidence - right)
    print(f"{len(right)} readings; expected calibration error {abs(gaps).sum() / len(right):.3f}")
    intercept, of_product, of_fit = astuple(calibration)
    products = (np.array([*map(log_odds, confidence)]) - intercept - of_fit * np.log(fit)) / of_product
    print(
        "fitted weights", fitted(np.column_stack((np.ones(len(fit)), products, np.log(fit))), right).round(2)
    )


def main():
    options = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    options.add_argument("cases", type=Path, help="questions with SQL in .jsonl, or dialogues in .txt")
    options.add_argument("domain", help="trained without these cases")
    options.add_argument("--db", metavar="SQLALCHEMY_URL")
    arguments = options.parse_args()
    observe, calibration = (
        (follow_ups, FOLLOW_UPS) if arguments.cases.suffix == ".txt" else (questions, QUESTIONS)
    )
    with Asker(arguments.domain, arguments.db, guess=True) as asker:
        report(observe(asker, arguments.cases), calibration)


if __name__ == "__main__":
    main()
