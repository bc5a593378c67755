"""Whether a file's answer depends on what was heard before it, and whether memory grows. Linux only.

    python benchmarks/speech_steadiness.py CASES.jsonl [--files 2000] [--every N] [--db URL]

The cases are answered over and over in one process, in a new order each time.
"""

import argparse
import datetime as dt
import json
import os
import random
from itertools import count, islice
from pathlib import Path

from askaloud import Asker


def megabytes(pid):
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 2**20


def main():
    options = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    options.add_argument("cases", type=Path)
    options.add_argument("--files", type=int, default=2000)
    options.add_argument("--every", type=int, default=1)
    options.add_argument("--db", metavar="SQLALCHEMY_URL")
    arguments = options.parse_args()
    cases = [json.loads(line) for line in arguments.cases.read_text().splitlines()][:: arguments.every]
    shuffled = (case for seed in count() for case in random.Random(seed).sample(cases, len(cases)))
    first, changed = {}, 0
    with Asker(db=arguments.db) as asker:
        for number, case in enumerate(islice(shuffled, arguments.files), 1):
            answer = asker.ask_audio(
                arguments.cases.parent / case["audio"], dt.date.fromisoformat(case["today"])
            )
            line = hash(answer.to_line())
            changed += first.setdefault(case["audio"], line) != line
            if number == 50 or number % 200 == 0:
                own, worker = megabytes(os.getpid()), megabytes(asker.hearing.recognizer.worker().pid)
                print(
                    f"{number:5} files: {own:.0f} MB, worker {worker:.0f} MB, {changed} changed", flush=True
                )


if __name__ == "__main__":
    main()
