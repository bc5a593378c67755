"""`askaloud listen`: a spoken conversation."""

from argparse import ArgumentParser, Namespace
from contextlib import suppress

from askaloud.commands import chat


def add_arguments(parser: ArgumentParser) -> None:
    chat.add_arguments(parser)
    parser.add_argument("--device", metavar="NUMBER_OR_NAME", help="default: the system's microphone")
    parser.add_argument("--list-devices", action="store_true", help="list the microphones and stop")
    parser.add_argument("--push-to-talk", action="store_true", help="Enter starts a turn, and Enter ends it")


def run(arguments: Namespace) -> int:
    from askaloud import Asker
    from askaloud.commands.display import print_table
    from askaloud.commands.listening import Listener
    from askaloud.commands.microphone import list_devices
    from askaloud.commands.talk import Talk

    devices = list_devices()  # first, so that a machine with no microphone is told at once
    if arguments.list_devices:
        print_table(("number", "name", "rate", "default"), devices)
        return 0
    with Asker(arguments.domain, arguments.db, engine=arguments.engine) as asker, suppress(KeyboardInterrupt):
        talk = Talk(asker, arguments.today, arguments.rows)
        Listener(talk, arguments.device, arguments.push_to_talk).run()
    return 0
