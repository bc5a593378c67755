"""Lines for a person. A name or a value from the database must not be able to drive the terminal."""

import sys


def say(line: str) -> None:
    print(_printable(line))


def warn(line: str) -> None:
    print(_printable(line), file=sys.stderr)


def report(fault: object) -> None:
    warn(f"askaloud: {fault}")


def _printable(line: str) -> str:
    return "".join(character if character.isprintable() else " " for character in line)
