"""`askaloud check`: find the mistakes in a domain folder."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Mapping

from askaloud.commands import ERROR
from askaloud.commands.options import add_database_option
from askaloud.commands.terminal import say


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", help="a domain folder, or the name of a shipped domain")
    add_database_option(parser)


def run(arguments: Namespace) -> int:
    from askaloud.training.checking import check

    findings = check(arguments.folder, arguments.db)
    # There may be hundreds of respellings, so what matters more comes after them.
    for line in (*_respelling_notes(findings.respelled), *findings.notes, *findings.mistakes):
        say(line)
    if findings.mistakes:
        return ERROR
    print("No mistakes found.")
    return 0


def _respelling_notes(respelled: Mapping[str, str]) -> Iterator[str]:
    for name, alias in respelled.items():
        remedy = f"is heard as '{alias}'" if alias else "can't be spoken; give it an alias"
        yield f"not in the acoustic model: {name!r} {remedy}"
