"""`askaloud chat`: a typed conversation."""

import sys
from argparse import ArgumentParser, Namespace
from contextlib import suppress

from askaloud.commands.options import add_domain_options, add_today_option, positive


def add_arguments(parser: ArgumentParser) -> None:
    add_domain_options(parser)
    add_today_option(parser)
    parser.add_argument(
        "--rows", type=positive, default=15, metavar="N", help="print at most N rows (default: %(default)s)"
    )


def run(arguments: Namespace) -> int:
    from askaloud import Asker
    from askaloud.commands.talk import PROMPT, Talk

    at_terminal = sys.stdin.isatty()
    if at_terminal:
        with suppress(ImportError):
            import readline  # noqa: F401  (it gives `input` editing and history)
    with Asker(arguments.domain, arguments.db, engine=arguments.engine) as asker:
        talk = Talk(asker, arguments.today, arguments.rows)
        if at_terminal:
            talk.greet("Type a question, then narrow it down.")
        sys.stdin.reconfigure(errors="replace")  # type: ignore[union-attr]
        with suppress(EOFError, KeyboardInterrupt):
            while talk.take(input(PROMPT * at_terminal)):
                pass
    if at_terminal:
        print()
    return 0
