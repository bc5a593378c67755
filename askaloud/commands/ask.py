"""`askaloud ask`: one question."""

import datetime as dt
from argparse import ArgumentParser, Namespace
from pathlib import Path

from askaloud.commands import ANSWERED, ERROR, REJECTED
from askaloud.commands.options import add_domain_options, add_today_option, positive
from askaloud.recognizer.formats import AUDIO_SUFFIXES
from askaloud.support.errors import AskaloudError


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("question", nargs="+", help="the question's words, or an audio file")
    add_domain_options(parser)
    add_today_option(parser)
    parser.add_argument("--log", type=Path, metavar="FILE.jsonl", help="keep the words for `askaloud review`")
    parser.add_argument("--json", action="store_true", help="print the answer as one JSON line")
    parser.add_argument(
        "--explain", action="store_true", help="show hypotheses, tags, decisions, frame and SQL"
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
            is_file = isfile(question) or question.lower().endswith(AUDIO_SUFFIXES)  # noqa: PTH113
            answer = (asker.ask_audio if is_file else asker.ask)(question, arguments.today)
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
