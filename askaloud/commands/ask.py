"""`askaloud ask`: one question."""

import datetime as dt
import re
from argparse import ArgumentParser, Namespace
from pathlib import Path

from askaloud.commands import ANSWERED, ERROR, REJECTED
from askaloud.commands.options import add_domain_options, add_today_option, positive
from askaloud.errors import AskaloudError

_AUDIO_NAME = re.compile(r".*\.(wav|flac|mp3|ogg|oga|opus|m4a|mp4|aac|webm|aiff?)", re.IGNORECASE | re.DOTALL)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("question", nargs="+", help="the question's words, or an audio file")
    add_domain_options(parser)
    add_today_option(parser)
    parser.add_argument("--log", type=Path, metavar="FILE.jsonl", help="keep the words for `askaloud review`")
    parser.add_argument("--json", action="store_true", help="print the answer as one JSON line")
    parser.add_argument(
        "--explain", action="store_true", help="show hypotheses, tags, tree paths, frame and SQL"
    )
    parser.add_argument(
        "--rows", type=positive, default=40, metavar="N", help="print at most N rows (default: 40)"
    )


def run(arguments: Namespace) -> int:
    from os.path import isfile

    from askaloud import Answer, Asker
    from askaloud.commands.display import print_answer, print_stages
    from askaloud.pipeline.question_log import log_question

    question = " ".join(arguments.question)
    try:
        with Asker(arguments.domain, arguments.db, engine=arguments.engine) as asker:
            # A missing "x.wav" is a missing file, not a strange question.
            ask = asker.ask_audio if isfile(question) or _AUDIO_NAME.fullmatch(question) else asker.ask  # noqa: PTH113
            answer = ask(question, arguments.today)
            if arguments.log and (words := answer.transcript if answer.engine else question):
                log_question(arguments.log, words, arguments.today or dt.date.today())
            if arguments.json:
                print(answer.to_line({"explanation": asker.explain(answer)} if arguments.explain else {}))
            else:
                if arguments.explain:
                    print_stages(answer, asker.explain(answer))
                print_answer(answer, asker.domain, arguments.rows)
    except AskaloudError as error:
        if not arguments.json:
            raise
        print(Answer("error", reason=str(error)).to_line())
        return ERROR
    return ANSWERED if answer.status == "answered" else REJECTED
