"""`askaloud setup`: download the Vosk model."""

from argparse import ArgumentParser, Namespace

from askaloud.recognizer.download import download_model
from askaloud.recognizer.vosk_models import (
    PUBLISHED,
    named_folder,
    variable_for,
    vosk_model_folder,
    vosk_model_is_there,
)
from askaloud.support.errors import RecognizerError


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--language", choices=PUBLISHED, default="en", help="default: %(default)s")
    parser.add_argument("--url", help="a zipped small Vosk model, to take the place of the makers' own")
    parser.add_argument("--sha256", metavar="DIGEST", help="download anew, and refuse any other digest")


def run(arguments: Namespace) -> int:
    fetch_model(arguments.language, arguments.url, arguments.sha256)
    print(f"The Vosk model is in {vosk_model_folder(arguments.language)}")
    return 0


def fetch_model(language: str = "en", url: str | None = None, sha256: str | None = None) -> None:
    """Download the model, unless one of the language is there and no other is asked for."""
    from askaloud.recognizer.vosk_lexicon import is_foreign

    folder, is_ours = vosk_model_folder(language), not named_folder(language)
    if vosk_model_is_there(language):
        if not (url or sha256 or is_foreign(folder, language)):
            return
        if not is_ours:
            raise RecognizerError(
                f"{variable_for(language)} names {folder}, whose model I won't overwrite. Unset it, or "
                "name a new folder."
            )
    from tqdm import tqdm

    with tqdm(desc="Vosk model", unit="B", unit_scale=True, leave=False, disable=None) as bar:

        def show(done: int, total: int | None) -> None:
            bar.total = total
            bar.update(done - bar.n)

        download_model(
            folder, url or PUBLISHED[language].url, sha256, show, overwrite=is_ours, language=language
        )
