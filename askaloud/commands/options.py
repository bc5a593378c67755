"""Options that several commands share."""

import datetime as dt
import os
from argparse import ArgumentParser, ArgumentTypeError


def add_domain_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--domain", metavar="NAME_OR_FOLDER", help="default: a survey of --db, or else the demo's"
    )
    add_database_option(parser)
    parser.add_argument("--engine", choices=("vosk", "sphinx"), help="default: vosk if its model is there")


def add_database_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--db", metavar="URL_OR_PATH", help="a file, a folder or a server (default: the domain's own)"
    )


def add_today_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--today", type=_iso_date, metavar="YYYY-MM-DD", help='the day that "tomorrow" follows'
    )


def add_jobs_option(parser: ArgumentParser, default: int | None = 1) -> None:
    """Without a default, there is one job for each core, up to four."""
    default = default or min(os.cpu_count() or 1, 4)
    parser.add_argument(
        "--jobs", type=positive, default=default, metavar="N", help="processes (default: %(default)s)"
    )


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"'{text}' is not a whole number above zero")
    return int(text)


def _iso_date(text: str) -> dt.date:
    try:
        return dt.date.fromisoformat(text)
    except ValueError:
        raise ArgumentTypeError(f"'{text}' is not a date such as 2025-03-31") from None
