"""`askaloud train`: grow a domain's model."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Mapping
from pathlib import Path

from askaloud.commands.options import add_database_option, add_jobs_option


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", help="a domain folder, or the name of a shipped domain")
    parser.add_argument(
        "--examples", type=Path, action="append", default=[], metavar="FILE", help="outside examples"
    )
    parser.add_argument(
        "--forget", action="append", default=[], metavar="NAME", help="drop a recorded source"
    )
    parser.add_argument("--folds", type=int, metavar="K", help="cross-validate in K folds; 0 skips it")
    add_database_option(parser)
    add_jobs_option(parser, default=None)


def run(arguments: Namespace) -> int:
    from askaloud import train

    report = train(
        arguments.folder,
        arguments.examples,
        db=arguments.db,
        forget=arguments.forget,
        folds=arguments.folds,
        jobs=arguments.jobs,
        progress=True,
    )
    for place, reason in report.unusable:
        print(f"unusable: {place}: {reason}", file=sys.stderr)
    for note in respelling_notes(report.respelled):
        print(note, file=sys.stderr)
    print(f"Trained on {report.examples:,} examples ({len(report.unusable):,} more were unusable) "
          f"and {report.generated:,} from templates.")  # fmt: skip
    if score := report.validation:
        print(f"Cross-validated frames, on {score.cases:,} examples: {score.right / score.cases:.1%} right, "
              f"{score.wrong / score.cases:.1%} wrong.")  # fmt: skip
    print(f"Wrote {report.model}.")
    return 0


def respelling_notes(respelled: Mapping[str, str]) -> Iterator[str]:
    for name, alias in respelled.items():
        remedy = f"is heard as '{alias}'" if alias else "can't be spoken; give it an alias"
        yield f"not in the acoustic model: {name!r} {remedy}"
