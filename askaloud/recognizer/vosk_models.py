"""Where each language's Vosk model lives, and where its files are within it."""

import os
from dataclasses import dataclass
from pathlib import Path

import platformdirs

MODEL_VARIABLE = "ASKALOUD_VOSK_MODEL"
# As today's models have them. Older ones are flat: the same files, with no folders around them.
VOSK_FILES = ("am/final.mdl", "conf/mfcc.conf", "graph/Gr.fst", "graph/HCLr.fst", "graph/disambig_tid.int")


@dataclass(frozen=True, slots=True)
class Published:
    name: str
    commonest: tuple[str, ...]  # words by which to tell any model of the language, since none names its own

    @property
    def url(self) -> str:
        return f"https://alphacephei.com/vosk/models/{self.name}.zip"


PUBLISHED = {
    "en": Published("vosk-model-small-en-us-0.15", ("the", "and", "of")),
    "it": Published("vosk-model-small-it-0.22", ("di", "che", "il")),
}


def variable_for(language: str) -> str:
    return MODEL_VARIABLE if language == "en" else f"{MODEL_VARIABLE}_{language.upper()}"


def setup_command(language: str) -> str:
    return "askaloud setup" + f" --language {language}" * (language != "en")


def named_folder(language: str) -> Path | None:
    """The folder that the user has named for this language's model."""
    named = os.environ.get(variable_for(language))
    return Path(named).expanduser() if named else None


def vosk_model_folder(language: str = "en") -> Path:
    name = PUBLISHED[language].name if language in PUBLISHED else f"vosk-model-{language}"
    return named_folder(language) or platformdirs.user_data_path("askaloud") / name


def vosk_model_is_there(language: str = "en") -> bool:
    return holds_model(vosk_model_folder(language))


def holds_model(folder: Path) -> bool:
    return all(model_file(folder, name).is_file() for name in VOSK_FILES)


def model_file(folder: Path, name: str) -> Path:
    """One of VOSK_FILES, in either layout."""
    is_flat = (folder / "final.mdl").is_file() and not (folder / "am").is_dir()
    return folder / (Path(name).name if is_flat else name)
