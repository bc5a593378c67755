"""The ceiling on accuracy: how many examples' frames give back the rows of their own SQL.

    python benchmarks/ceiling.py DOMAIN EXAMPLES.jsonl DATABASE.sqlite [--show] [--every N]

Also compares the CPU time from frame to rows with what SQLite needs for the examples' SQL.
"""

import argparse
import itertools
import json
import sqlite3
import time
from collections import Counter
from pathlib import Path

from askaloud.core.domain import load_domain
from askaloud.sqlgen.database import Database
from askaloud.sqlgen.from_sql import frame_from_sql
from askaloud.support.errors import AskaloudError


def same_answer(result, wanted):
    """Whether some of the result's columns, an asked one among them, hold exactly the wanted rows."""
    if not wanted or not result.rows:
        return not wanted and not result.rows
    columns = [set(column) for column in zip(*result.rows, strict=True)]
    fitting = [
        [i for i, values in enumerate(columns) if values == set(column)]
        for column in zip(*wanted, strict=True)
    ]
    answers = {tuple(row[i] for i in result.asked) for row in result.rows}
    return len(answers) <= len(wanted) and any(
        set(choice) & set(result.asked) and {tuple(row[i] for i in choice) for row in result.rows} == wanted
        for choice in itertools.product(*fitting)
    )


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("domain")
    parser.add_argument("examples", type=Path)
    parser.add_argument("sqlite", type=Path)
    parser.add_argument("--show", action="store_true", help="print each example that falls short")
    parser.add_argument("--every", type=int, default=1, help="take every Nth example")
    args = parser.parse_args()

    domain = load_domain(args.domain)
    database = Database(domain, f"sqlite:///{args.sqlite}")
    reference = sqlite3.connect(f"{args.sqlite.resolve().as_uri()}?mode=ro", uri=True)
    examples = [json.loads(line) for line in args.examples.read_text().splitlines()]
    examples = [example for example in examples if "sql" in example and "skip" not in example][:: args.every]
    outcomes, seconds = Counter(), Counter()

    def timed(name, work, *arguments):
        start = time.process_time()
        result = work(*arguments)
        seconds[name] += time.process_time() - start
        return result

    for example in examples:
        try:
            frame = timed("SQL to frame", frame_from_sql, example["sql"], domain, database)
            result = timed("frame to rows", database.run, frame)
            wanted = timed("reference SQL", lambda sql: set(reference.execute(sql)), example["sql"])
            outcome, detail = "same rows" if same_answer(result, wanted) else "other rows", frame
        except AskaloudError as error:
            outcome, detail = "unusable", error
        outcomes[outcome] += 1
        if args.show and outcome != "same rows":
            print(f"{outcome}: {example.get('id', '')} {example['text']}\n    {detail}")
    for outcome, count in outcomes.most_common():
        print(f"{outcome}: {count} of {len(examples)} ({count / len(examples):.1%})")
    for name, spent in seconds.items():
        print(f"{name}: {1000 * spent / len(examples):.2f} ms each")


if __name__ == "__main__":
    main()
