"""Ask a database a question aloud and get the rows, or an honest refusal."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from askaloud.core.frame import Frame as Frame
    from askaloud.pipeline.answer import Answer as Answer
    from askaloud.pipeline.asker import Asker as Asker
    from askaloud.pipeline.dialogue.conversation import Conversation as Conversation
    from askaloud.support.errors import AskaloudError as AskaloudError
    from askaloud.training.creating import init as init
    from askaloud.training.training import train as train

# Loaded on first use: the Vosk worker imports this package and must never load pynini.
_HOMES = {
    "Answer": "pipeline.answer",
    "AskaloudError": "support.errors",
    "Asker": "pipeline.asker",
    "Conversation": "pipeline.dialogue.conversation",
    "Frame": "core.frame",
    "init": "training.creating",
    "train": "training.training",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'askaloud' has no attribute '{name}'")
    return getattr(import_module(f"askaloud.{_HOMES[name]}"), name)
