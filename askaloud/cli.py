"""The `askaloud` command: finds the subcommand, and turns faults into one line and an exit code."""

import argparse
import atexit
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from askaloud.commands import ERROR
from askaloud.commands.terminal import report
from askaloud.support.errors import AskaloudError

COMMANDS = {
    "demo": "set up what is missing, then answer a bundled recording",
    "setup": "download the Vosk speech model",

    "listen": "hold a conversation through the microphone",
    "chat": "hold a typed conversation",
    "serve": "serve the web page and the HTTP API",

    "ask": "answer one typed question or one recording",
    "batch": "answer a JSONL file of questions, one JSON line for each",

    "init": "write a domain folder for your own database",
    "check": "find mistakes in a domain folder",
    "train": "grow a domain's trees and n-gram from its examples",
    "review": "judge logged questions, the least certain first, and keep them as examples",
    "refresh": "pick up new names from the database, without training",
    "trees": "list, print or draw a domain's trees",

    "bench": "measure accuracy and speed on a corpus",
    "compare": "set typed beside spoken questions, or one saved run beside another",
}  # fmt: skip
# More new objects than a start makes. Every second search takes in the older ones too, or a server would
# keep its garbage for long.
_COLLECTION_THRESHOLDS = (250_000, 1)


def main(argv: Sequence[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    # We promise one core, and a BLAS thread pool costs more to start than it ever saves us.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imports and models make objects that live to the end. Searching them for garbage, time after time and
    # again at exit, would take a quarter of a short command's time.
    gc.set_threshold(*_COLLECTION_THRESHOLDS)
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):  # a name with an accent must not crash an ASCII terminal
        sys.stdout.reconfigure(errors="backslashreplace")
    parser = argparse.ArgumentParser("askaloud", description="Ask a database a question aloud.")
    subcommands = parser.add_subparsers(metavar="COMMAND", required=True)
    try:
        chosen = COMMANDS.keys() & argv[:1]  # only that one is imported, or even given a parser
        for name in chosen or COMMANDS:
            subparser = subcommands.add_parser(name, help=COMMANDS[name], description=COMMANDS[name])
            if chosen:
                command = import_module(f"askaloud.commands.{name}")
                command.add_arguments(subparser)
                subparser.set_defaults(run=command.run)
        arguments = parser.parse_args(argv)
        return int(arguments.run(arguments))
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except (AskaloudError, OSError) as error:
        report(error)
        return ERROR
    except MemoryError:
        report("There is not enough memory.")
        return ERROR
    except KeyboardInterrupt:
        return 130
