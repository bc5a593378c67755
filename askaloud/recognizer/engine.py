"""What the recognizer needs from a speech engine, outside the worker process that runs it."""

from collections.abc import Container, Sequence
from pathlib import Path
from typing import Protocol

from askaloud.recognizer.language_model import LanguageModel
from askaloud.recognizer.look import Look
from askaloud.recognizer.ngram import NgramModel
from askaloud.recognizer.sphinx_engine import SphinxEngine
from askaloud.recognizer.vosk_engine import VoskEngine
from askaloud.recognizer.vosk_models import (
    named_folder,
    setup_command,
    variable_for,
    vosk_model_folder,
    vosk_model_is_there,
)
from askaloud.support.errors import RecognizerError


class Engine(Protocol):
    name: str
    language_weight: float  # how many times its scores count the n-gram's log probability
    word_bonus: float  # added for each word, if it tends to drop them
    looks: Sequence[Look]  # the ways in which it goes through a recording, the quickest first

    def key(self) -> str:
        """Changes whenever the acoustic model or the search settings do."""

    def files(self) -> list[Path]:
        """Those of its model that were not installed with the package."""

    def lexicon(self) -> Container[str]:
        """The words that it can pronounce."""

    def compile(self, language: LanguageModel, model: NgramModel, folder: Path) -> None:
        """Write all that the worker loads."""

    def encode(self, pcm: bytes, look: Look) -> tuple[bytes, bytes]:
        """A whole recording as the worker takes it: a rehearsal, which may be empty, and then the rest."""


def find_engine(name: str | None = None, language: str = "en") -> Engine:
    """The engine of that name. With none: Vosk if a model is there or is named, or else PocketSphinx."""
    if name not in ("vosk", "sphinx", None):
        raise RecognizerError(f"There is no speech engine '{name}': choose vosk or sphinx.")
    if name == "sphinx":
        if language != "en":
            raise RecognizerError(f"Speech in '{language}' needs Vosk: PocketSphinx hears only English.")
        return SphinxEngine()
    if vosk_model_is_there(language):
        return VoskEngine(vosk_model_folder(language), language)
    # The plain variable may name a model of any language. VoskEngine checks that it is of this one.
    for owner in (language, "en"):
        if named := named_folder(owner):
            if not named.is_dir():
                raise RecognizerError(
                    f"{variable_for(owner)} names {named}, which is no folder. Correct it, unset it, or "
                    f"run `{setup_command(owner)}` to download a model there."
                )
            return VoskEngine(named, language)
    if name is None and language == "en":
        return SphinxEngine()
    raise RecognizerError(f"There is no Vosk model for '{language}': run `{setup_command(language)}`.")
