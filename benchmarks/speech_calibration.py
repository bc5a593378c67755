"""Fit the weights of askaloud/pipeline/speech/calibration.py.

    python benchmarks/speech_corpus.py EXAMPLES.jsonl CLIPS --every 7
    askaloud train COPY_OF_THE_DOMAIN --examples CLIPS/rest.jsonl
    python benchmarks/speech_calibration.py CLIPS/cases.jsonl COPY_OF_THE_DOMAIN [--db URL] [--engine sphinx]

A clip is heard right if it gives the frame that its words give when typed. Needs the `peers` extra.
"""

import argparse
import datetime as dt
import json
from functools import partial
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_predict

from askaloud import Asker
from askaloud.pipeline.speech.choosing import choose_listening

# A quarter of the clips have an unknown name or wish put in. Far fewer of people's questions do.
UNANSWERABLE_WEIGHT = 0.3


def observe(asker, case, folder, engine):
    """The evidence, whether it was heard right, and a weight; None if the clip was refused."""
    understand = partial(asker.understand, today=dt.date.fromisoformat(case["today"]))
    typed = understand(case["text"])
    choice = choose_listening(asker.hearing.listen(folder / case["audio"]), understand, engine)
    if not choice or not choice.reading.accepted or not (typed.accepted or case.get("reject")):
        return None
    right = typed.accepted and choice.reading.frame == typed.frame
    return choice.evidence, right, UNANSWERABLE_WEIGHT if case.get("reject") else 1


def fit(observations):
    evidence, right, weights = map(np.array, zip(*filter(None, observations), strict=True))
    model = LogisticRegression().fit(evidence, right, weights)
    held = cross_val_predict(
        model, evidence, right, method="predict_proba", params={"sample_weight": weights}
    )
    gaps = np.bincount((held[:, 1] * 10).astype(int), (held[:, 1] - right) * weights)
    print(f"{len(right)} clips answered, {sum(~right)} of them misheard")
    print(f"expected calibration error, cross-validated: {abs(gaps).sum() / weights.sum():.3f}")
    print("weights:", tuple(round(float(weight), 2) for weight in (*model.intercept_, *model.coef_[0])))


def main():
    options = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    options.add_argument("cases", type=Path)
    options.add_argument("domain", help="trained without the spoken examples")
    options.add_argument("--db", metavar="SQLALCHEMY_URL")
    options.add_argument("--engine", default="vosk")
    options.add_argument("--every", type=int, default=1)
    arguments = options.parse_args()
    cases = [json.loads(line) for line in arguments.cases.read_text().splitlines()][:: arguments.every]
    with Asker(arguments.domain, arguments.db, engine=arguments.engine) as asker:
        fit([observe(asker, case, arguments.cases.parent, arguments.engine) for case in cases])


if __name__ == "__main__":
    main()
