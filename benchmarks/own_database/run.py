"""How well `init` and `train` do on an unseen database. Only lodging has examples to train on.

python benchmarks/own_database/run.py [shop|lab|cinema|clinic|lodging ...] [--show]
"""

import argparse
import datetime as dt
import json
import sqlite3
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from databases import MAKERS
from lodging import make_lodging, questions

from askaloud import Asker, init, train

sys.path.append(str(Path(__file__).parents[1]))
from ceiling import same_answer


def measure(name, scratch, show):
    path, folder = scratch / f"{name}.sqlite", scratch / name
    examples = None
    if name == "lodging":
        make_lodging(path)
        taught, cases = questions()
        examples = scratch / "lodging.jsonl"
        examples.write_text("".join(json.dumps(example) + "\n" for example in taught))
    else:
        MAKERS[name](path)
        cases = list(map(json.loads, Path(__file__).with_name(f"{name}.jsonl").read_text().splitlines()))
    start = time.process_time()
    init(folder, f"sqlite:///{path}", examples)
    train(folder, folds=0)
    seconds = time.process_time() - start
    reference, outcomes = sqlite3.connect(path), Counter()
    with Asker(folder) as asker:
        for case in cases:
            answer = asker.ask(case["text"], dt.date.fromisoformat(case.get("today", "2025-06-15")))
            if answer.status != "answered":
                outcome = "right" if case.get("reject") else "refused"
            elif case.get("reject"):
                outcome = "wrong"
            else:
                outcome = "right" if same_answer(answer, set(reference.execute(case["sql"]))) else "wrong"
            outcomes[outcome] += 1
            if show and outcome != "right":
                print(f"{outcome}: {case['text']}\n    {answer.frame} {answer.reason or ''}")
    counts = ", ".join(f"{outcomes[outcome]} {outcome}" for outcome in ("right", "wrong", "refused"))
    print(f"{name}: {counts}; init and train took {seconds:.0f} s of CPU")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("names", nargs="*", default=[*MAKERS, "lodging"])
    parser.add_argument("--show", action="store_true", help="print each question that is not right")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for database in arguments.names:
            measure(database, Path(folder), arguments.show)
