"""`askaloud train`: grow a domain's model."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from askaloud.commands.options import add_database_option, add_jobs_option
from askaloud.commands.terminal import warn


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", help="a domain folder, or the name of a shipped domain")
    parser.add_argument(
        "--examples", type=Path, action="append", default=[], metavar="FILE", help="outside examples"
    )
    parser.add_argument(
        "--forget", action="append", default=[], metavar="NAME", help="drop a recorded source"
    )
    parser.add_argument("--folds", type=int, metavar="K", help="cross-validate in K folds; 0 skips it")
    parser.add_argument(
        "--learner",
        choices=("forest", "tree"),
        help="boosted forests, or Kuhn's one tree for each decision (default: the domain's own)",
    )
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
        learner=arguments.learner,
        jobs=arguments.jobs,
        progress=True,
    )
    for place, reason in report.unusable:
        warn(f"unusable: {place}: {reason}")
    if report.respelled:
        warn(f"{len(report.respelled):,} names are not in the acoustic model; `askaloud check` lists them.")
    if report.kept:
        print(f"The earlier model is kept as {report.kept}.")
    if report.model is None:
        print("There are no examples to learn from, so the shipped forests serve as they are.")
        return 0
    print(f"Trained on {report.examples:,} examples ({len(report.unusable):,} more were unusable) "
          f"and {report.generated:,} from templates.")  # fmt: skip
    if score := report.validation:
        print(f"Cross-validated frames, on {score.cases:,} examples: {score.right / score.cases:.1%} right, "
              f"{score.wrong / score.cases:.1%} wrong.")  # fmt: skip
    print(f"Wrote {report.model}.")
    return 0
