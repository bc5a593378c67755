"""`askaloud batch`: a JSONL file of questions."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from askaloud.commands.options import add_domain_options, add_jobs_option


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("input", type=Path, metavar="INPUT.jsonl", help="lines with id, and text or audio")
    add_domain_options(parser)
    add_jobs_option(parser)


def run(arguments: Namespace) -> int:
    from askaloud.pipeline.batch import Settings, answer_lines

    settings = Settings(arguments.domain, arguments.db, arguments.engine)
    for line in answer_lines(arguments.input, settings, arguments.jobs):
        print(line, flush=True)
    return 0
