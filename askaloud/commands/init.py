"""`askaloud init`: write a domain folder for a database."""

import shlex
from argparse import ArgumentParser, Namespace
from collections.abc import Sized
from pathlib import Path

from askaloud.commands.terminal import say, warn


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", help="where to write the domain")
    parser.add_argument("--db", required=True, metavar="URL_OR_PATH", help="a file, a folder or a server")
    parser.add_argument("--only", nargs="+", default=(), metavar="TABLE", help="such as orders or 'sales.*'")
    parser.add_argument(
        "--locale", default="en-US", help="for dates such as 03/04/2025 (default: %(default)s)"
    )
    parser.add_argument("--examples", type=Path, metavar="FILE", help="questions with SQL, as JSONL or CSV")


def run(arguments: Namespace) -> int:
    from askaloud.training.creating import init

    created = init(
        arguments.folder, arguments.db, arguments.examples, only=arguments.only, locale=arguments.locale
    )
    domain, folder = created.domain, shlex.quote(arguments.folder)
    for name, why in created.left_out.items():
        warn(f"left out: {name}: {why}")
    for note in created.notes:
        warn(f"note: {note}")
    tables, joins = _so_many(domain.tables, "table", "tables"), _so_many(domain.joins, "join", "joins")
    classes = _so_many(domain.classes, "class", "classes")
    print(f"Wrote {Path(arguments.folder, 'domain.toml')}: {tables}, {joins} and {classes} of names.")
    if created.password_dropped:
        print("The password is not saved. Put it in PGPASSWORD or MYSQL_PWD for the next commands.")
    print(f"Next:\n  askaloud train {folder}" if arguments.examples else "Try:")
    for question in domain.examples:
        say(f"  askaloud ask --domain {folder} {shlex.quote(question)}")
    return 0


def _so_many(things: Sized, one: str, many: str) -> str:
    return f"{len(things)} {one if len(things) == 1 else many}"
