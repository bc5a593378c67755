"""How soon a database with no domain folder answers, beside the bare imports. Linux only.

    python benchmarks/new_database.py DATABASE.sqlite "QUESTION" [--warm FOLDER ...]

Each folder for --warm holds one .sqlite file and a questions.jsonl, whose lines have `text`.
"""

import argparse
import compileall
import json
import os
import sqlite3
import statistics
import tempfile
from contextlib import closing
from functools import partial
from pathlib import Path

from metering import command, python
from names import timed
from survey_cost import wide

import askaloud
from askaloud import Asker

RUNS = 3


def first_answer(database, question, scratch):
    """The grammars are compiled already, and nothing is cached of this database."""
    os.environ["ASKALOUD_CACHE"] = tempfile.mkdtemp(dir=scratch)
    command("ask", "flights from Boston to Denver")
    return command("ask", "--db", database, question)


def warm_seconds(folder):
    texts = [json.loads(line)["text"] for line in (folder / "questions.jsonl").read_text().splitlines()]
    with Asker(db=next(folder.glob("*.sqlite"))) as asker:
        asker.ask(texts[0])
        return [timed(partial(asker.ask, text))[1] for text in texts[1:]]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("database", type=Path)
    parser.add_argument("question")
    parser.add_argument("--warm", type=Path, nargs="+", default=[], metavar="FOLDER")
    arguments = parser.parse_args()
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # as askaloud sets it, so the bare imports get it too
    compileall.compile_dir(Path(askaloud.__file__).parent, quiet=1)  # as an install does
    imports, _ = min(python("-c", "import numpy, pynini, sqlalchemy") for _ in range(RUNS))
    print(f"imports: {1000 * imports:.0f} ms")
    if arguments.warm:
        seconds = [each for folder in arguments.warm for each in warm_seconds(folder)]
        median, slow = statistics.median(seconds), statistics.quantiles(seconds, n=20)[-1]
        print(
            f"{len(seconds)} warm questions: median {1000 * median:.1f} ms, {median / imports:.3f} x; "
            f"95th percentile {1000 * slow:.1f} ms"
        )
    with tempfile.TemporaryDirectory() as scratch:
        wide(many := Path(scratch, "60 tables.sqlite"))
        with closing(sqlite3.connect(many)) as connection:
            connection.execute("ALTER TABLE part59 RENAME TO sprockets")
        for database, question in (
            (arguments.database, arguments.question),
            (many, "how many sprockets are there"),
        ):
            seconds, megabytes = min(first_answer(database, question, scratch) for _ in range(RUNS))
            print(f"{database.name}: {1000 * seconds:.0f} ms, {seconds / imports:.1f} x, {megabytes:.0f} MB")


if __name__ == "__main__":
    main()
