"""`askaloud review`: judge logged questions, the least certain first."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from askaloud.commands.options import add_database_option, positive
from askaloud.commands.terminal import say, warn
from askaloud.support.errors import InputError, UnusableExample

if TYPE_CHECKING:
    from askaloud.core.domain import Domain
    from askaloud.training.review import LoggedQuestion, Review

_HELP = """For each question, type one of:
  a number   that reading is right
  words      the same question, put so that it is understood
  SELECT …   the SQL that answers it
  r          it should be refused
  Enter      skip it
  q          stop"""


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", help="a domain folder, or the name of a shipped domain")
    parser.add_argument("log", type=Path, help="from `ask --log`, or the input or output of `batch`")
    parser.add_argument("--into", type=Path, metavar="FILE.jsonl", help="default: a file in the folder")
    parser.add_argument("--most", type=positive, default=20, metavar="N", help="questions (default: 20)")
    add_database_option(parser)


def run(arguments: Namespace) -> int:
    from askaloud import Asker
    from askaloud.pipeline.question_log import read_log
    from askaloud.training.review import Review

    questions = []
    for item in read_log(arguments.log):
        if isinstance(item, InputError):
            warn(f"skipped: {item}")
        else:
            questions.append(item)
    with Asker(arguments.folder, arguments.db) as asker:
        review = Review(asker, arguments.into)
        doubts = review.doubts(questions)
        print(f"{len(questions):,} logged, {len(doubts):,} with a wording that the examples lack.")
        if doubts:
            print(_HELP)
        kept = 0
        try:
            for doubt in doubts[: arguments.most]:
                kept += _judge(doubt, review, asker.domain)
        except EOFError:
            print()
    if kept:
        outside = f" --examples {arguments.into}" if arguments.into else ""
        print(f"Added {kept} to {review.path}. Now run: askaloud train {arguments.folder}{outside}")
    return 0


def _judge(doubt: LoggedQuestion, review: Review, domain: Domain) -> bool:
    """Ask until there is a verdict that can be kept, or the question is skipped."""
    from askaloud.core.wording import restate

    print()
    say(f'"{doubt.text}"' + (f" ({doubt.times} like it)" if doubt.times > 1 else ""))
    if doubt.reading.refusal:
        say(f"  Refused: {doubt.reading.refusal.reason}")
    choices = review.choices(doubt)
    for number, frame in enumerate(choices, 1):
        say(f"  {number}. {restate(frame, domain)}")
    while reply := input("> ").strip():
        numbered = {str(number): frame for number, frame in enumerate(choices, 1)}
        if reply.lower() == "q":
            raise EOFError
        try:
            if reply.lower() == "r" or reply in numbered:
                review.keep(doubt, numbered.get(reply))
                return True
            # A correction may itself be misread, so it is only one more reading to choose.
            choices.append(review.meaning_of(reply, doubt.today))
            say(f"  {len(choices)}. {restate(choices[-1], domain)}")
        except (InputError, UnusableExample) as error:
            say(f"  {error}")
    return False
