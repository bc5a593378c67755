"""How well a domain does with no examples: `init`, `train`, then model-labelled questions with SQL.

python benchmarks/own_database/run.py [shop|lab|cinema ...] [--show]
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

from askaloud import Asker, init, train

sys.path.append(str(Path(__file__).parents[1]))
from ceiling import same_answer


def measure(name, scratch, show):
    path, folder = scratch / f"{name}.sqlite", scratch / name
    MAKERS[name](path)
    start = time.process_time()
    init(folder, f"sqlite:///{path}")
    train(folder)
    seconds = time.process_time() - start
    reference, outcomes = sqlite3.connect(path), Counter()
    with Asker(folder) as asker:
        for case in map(json.loads, Path(__file__).with_name(f"{name}.jsonl").read_text().splitlines()):
            answer = asker.ask(case["text"], dt.date.fromisoformat(case["today"]))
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
    parser.add_argument("names", nargs="*", default=list(MAKERS))
    parser.add_argument("--show", action="store_true", help="print each question that is not right")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for database in arguments.names:
            measure(database, Path(folder), arguments.show)
