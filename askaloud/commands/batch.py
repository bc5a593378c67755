"""`askaloud batch`: a JSONL file of questions."""

from argparse import ArgumentParser, Namespace
from contextlib import closing
from pathlib import Path

from askaloud.commands.options import add_domain_options, add_jobs_option


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("input", type=Path, metavar="INPUT.jsonl", help="lines with id, and text or audio")
    add_worker_options(parser)
    parser.add_argument(
        "--guess",
        action="store_true",
        help="for benchmarks: answer with the likeliest reading, and never ask back",
    )


def add_worker_options(parser: ArgumentParser) -> None:
    add_domain_options(parser)
    add_jobs_option(parser)
    parser.add_argument("--cluster", metavar="ADDRESS", help="a Dask scheduler, to use in place of --jobs")


def run(arguments: Namespace) -> int:
    from askaloud.pipeline.batch.executors import open_executor
    from askaloud.pipeline.batch.executors.interface import AskerOptions
    from askaloud.pipeline.batch.lines import answer_lines

    settings = AskerOptions(arguments.domain, arguments.db, arguments.engine, guess=arguments.guess)
    with closing(open_executor(settings, arguments.jobs, arguments.cluster)) as executor:
        for line in answer_lines(arguments.input, executor):
            print(line, flush=True)
    return 0
