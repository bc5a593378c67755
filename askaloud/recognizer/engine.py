"""What the recognizer needs from a speech engine, outside the worker process that runs it."""

import os
from collections.abc import Container
from pathlib import Path
from typing import Protocol

from askaloud.recognizer.download import MODEL_VARIABLE, vosk_model_folder, vosk_model_is_there
from askaloud.recognizer.language_model import LanguageModel
from askaloud.recognizer.ngram import NgramModel
from askaloud.recognizer.sphinx_engine import SphinxEngine
from askaloud.recognizer.vosk_engine import VoskEngine
from askaloud.support.errors import RecognizerError


class Engine(Protocol):
    name: str
    language_weight: float  # how many times its scores count the n-gram's log probability
    word_bonus: float  # added for each word, if it tends to drop them

    def key(self) -> str:
        """Changes whenever the acoustic model or the search settings do."""

    def lexicon(self) -> Container[str]:
        """The words that it can pronounce."""

    def compile(self, language: LanguageModel, model: NgramModel, folder: Path) -> None:
        """Write all that the worker loads."""


def find_engine(name: str | None = None, language: str = "en") -> Engine:
    """The engine of that name. With none: Vosk if its model is there, or else the embedded PocketSphinx."""
    if name not in ("vosk", "sphinx", None):
        raise RecognizerError(f"There is no speech engine '{name}': choose vosk or sphinx.")
    if language != "en" and (name == "sphinx" or not os.environ.get(MODEL_VARIABLE)):
        raise RecognizerError(
            f"Speech in '{language}' needs Vosk, with {MODEL_VARIABLE} set to a model of it."
        )
    if name == "vosk" or language != "en" or (name is None and vosk_model_is_there()):
        return VoskEngine(vosk_model_folder())
    return SphinxEngine()
