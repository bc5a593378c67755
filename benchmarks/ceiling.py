"""The ceiling on accuracy: how many examples' frames give back the rows of their own SQL.

    python benchmarks/ceiling.py EXAMPLES.jsonl... [--domain NAME_OR_FOLDER] [--show] [--every N]

Each file's database is the .sqlite file beside it, which is surveyed unless a domain is named. Also compares
the CPU time from frame to rows with that of the examples' own SQL.
"""

import argparse
import json
import time
from collections import Counter
from pathlib import Path

from askaloud.core.conditions import nested_frames
from askaloud.core.domain import Domain, load_domain
from askaloud.sqlgen.database import SURVEY_SECONDS, Database
from askaloud.sqlgen.from_sql import frame_from_sql, run_reference, same_rows
from askaloud.sqlgen.from_sql.usage import Usage, usage_in
from askaloud.support.errors import AskaloudError
from askaloud.survey.survey import survey

seconds = Counter()


def timed(name, work, *arguments):
    start = time.process_time()
    try:
        return work(*arguments)
    finally:
        seconds[name] += time.process_time() - start


def surveyed(url, statements):
    with Database(Domain(Path()), url, seconds=SURVEY_SECONDS) as database:
        return survey(database, usage_in(statements, database) if statements else Usage()).domain


def outcome_of(example, database):
    try:
        frame = timed("SQL to frame", frame_from_sql, example["sql"], database.domain, database)
        result = timed("frame to rows", database.run, frame)
        wanted = timed("reference SQL", run_reference, example["sql"], database)
    except AskaloudError as error:
        return "unusable", error
    if not same_rows(result, wanted, bool(example.get("ordered"))):
        return "other order" if same_rows(result, wanted) else "other rows", frame
    return "same rows", frame


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("examples", type=Path, nargs="+")
    parser.add_argument("--domain", help="use this domain in place of a survey")
    parser.add_argument("--as-init", action="store_true", help="let the survey see the examples' SQL")
    parser.add_argument("--show", action="store_true", help="print each example that falls short")
    parser.add_argument("--every", type=int, default=1, help="take every Nth example")
    args = parser.parse_args()

    outcomes, flat = Counter(), 0
    for path in args.examples:
        lines = map(json.loads, path.read_text(encoding="utf-8").splitlines())
        examples = [example for example in lines if "sql" in example and "skip" not in example]
        url = f"sqlite:///{next(path.parent.glob('*.sqlite'))}"
        statements = [example["sql"] for example in examples if args.as_init]
        with Database(
            load_domain(args.domain) if args.domain else surveyed(url, statements), url
        ) as database:
            for example in examples[:: args.every]:
                outcome, detail = outcome_of(example, database)
                outcomes[outcome] += 1
                if outcome == "same rows":
                    flat += len(list(nested_frames(detail))) == 1
                elif args.show:
                    print(f"{outcome}: {example.get('id', '')} {example['text']}")
                    print(f"    {example['sql']}\n    {detail}")
    for outcome, count in outcomes.most_common():
        print(f"{outcome}: {count} of {outcomes.total()} ({count / outcomes.total():.1%})")
    print(f"same rows with no nested frame: {flat} ({flat / outcomes.total():.1%})")
    for name, spent in seconds.items():
        print(f"{name}: {1000 * spent / outcomes.total():.2f} ms each")


if __name__ == "__main__":
    main()
