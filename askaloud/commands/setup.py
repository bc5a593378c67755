"""`askaloud setup`: download the Vosk model."""

import sys
from argparse import ArgumentParser, Namespace

from askaloud.recognizer.download import VOSK_URL, download_model, vosk_model_folder, vosk_model_is_there
from askaloud.support.errors import RecognizerError


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--url", default=VOSK_URL, help="a zipped small Vosk model (default: %(default)s)")
    parser.add_argument("--sha256", metavar="DIGEST", help="refuse a download with any other digest")


def run(arguments: Namespace) -> int:
    from askaloud.commands import ERROR

    if not fetch_model(arguments.url, arguments.sha256):
        return ERROR
    print(f"The Vosk model is in {vosk_model_folder()}")
    return 0


def fetch_model(url: str = VOSK_URL, sha256: str | None = None) -> bool:
    """Download the model unless it is there. A failure is one line on standard error."""
    if vosk_model_is_there():
        return True
    from tqdm import tqdm

    try:
        with tqdm(desc="Vosk model", unit="B", unit_scale=True, leave=False, disable=None) as bar:

            def show(done: int, total: int | None) -> None:
                bar.total = total
                bar.update(done - bar.n)

            download_model(vosk_model_folder(), url, sha256, show)
    except RecognizerError as error:
        print(f"askaloud: {error} The embedded engine will serve.", file=sys.stderr)
        return False
    return True
