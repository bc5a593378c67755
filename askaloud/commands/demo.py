"""`askaloud demo`: from nothing to rows."""

from argparse import ArgumentParser, Namespace

from askaloud.commands import ANSWERED, REJECTED
from askaloud.commands.terminal import report
from askaloud.support.errors import RecognizerError


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--engine", choices=("vosk", "sphinx"), help="default: vosk, downloaded if need be")


def run(arguments: Namespace) -> int:
    from askaloud import Asker
    from askaloud.commands import setup
    from askaloud.commands.display import print_answer, print_stages
    from askaloud.recognizer.vosk_models import named_folder

    engine = arguments.engine
    if engine != "sphinx" and not named_folder("en"):  # a mistyped folder is an error, and no place to fill
        try:
            setup.fetch_model()
        except RecognizerError as error:
            if engine == "vosk":
                raise
            report(f"{error} The embedded engine will serve.")
            engine = "sphinx"
    with Asker(engine=engine) as asker:
        answer = asker.ask_audio(asker.domain.folder / "demo.flac")
        print_stages(answer, {})
        print_answer(answer, asker.domain)
    return ANSWERED if answer.status == "answered" else REJECTED
