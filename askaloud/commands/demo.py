"""`askaloud demo`: from nothing to rows."""

from argparse import ArgumentParser, Namespace

from askaloud.commands import ANSWERED, REJECTED


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--engine", choices=("vosk", "sphinx"), help="default: vosk, downloaded if need be")


def run(arguments: Namespace) -> int:
    from askaloud import Asker
    from askaloud.commands import setup
    from askaloud.commands.display import print_answer, print_stages

    if arguments.engine != "sphinx":
        setup.fetch_model()
    with Asker(engine=arguments.engine) as asker:
        answer = asker.ask_audio(asker.domain.folder / "demo.flac")
        print_stages(answer, {})
        print_answer(answer, asker.domain)
    return ANSWERED if answer.status == "answered" else REJECTED
