import io
import shutil
import subprocess
import wave
from functools import cache

import pytest

from askaloud.recognizer.counts import Counts
from askaloud.recognizer.engine import find_engine
from askaloud.recognizer.language_model import LanguageModel
from askaloud.recognizer.recognizer import Recognizer
from askaloud.recognizer.vosk_models import vosk_model_is_there

SENTENCES = (
    "show me trains from @town to @town",
    "is there a train to @town tomorrow morning",
    "how much is a ticket from @town to @town",
    "which trains does @company run",
)
TOWNS = ("boston", "denver", "chicago", "salt lake city", "new york", "new haven", "seattle")


@pytest.fixture(scope="session")
def language():
    counts = Counts.of([(sentence.split(), 1) for sentence in SENTENCES], order=3)
    classes = {"@town": dict.fromkeys(TOWNS, 1 / len(TOWNS)), "@company": {"silverrail": 0.5, "amtrak": 0.5}}
    return LanguageModel(counts.to_bytes(), classes, frozenset(classes))


@pytest.fixture(scope="session")
def spoken(tmp_path_factory):
    """Gives the path of a 16 kHz WAV file in which a synthetic voice says the text."""
    if not shutil.which("flite"):
        pytest.skip("flite is not installed")

    @cache
    def say(text, voice="rms"):
        path = tmp_path_factory.mktemp("spoken") / "clip.wav"
        subprocess.run(["flite", "-voice", voice, "-t", text, "-o", path], check=True)
        return path

    return say


@pytest.fixture(scope="session")
def vosk(language):
    if not vosk_model_is_there():
        pytest.skip("ASKALOUD_VOSK_MODEL names no model")
    recognizer = Recognizer(language, find_engine("vosk"))
    yield recognizer
    recognizer.close()


@pytest.fixture(scope="session")
def sphinx(language):
    recognizer = Recognizer(language, find_engine("sphinx"))
    yield recognizer
    recognizer.close()


@pytest.fixture(params=["vosk", "sphinx"])
def recognizer(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def wav():
    """Gives the bytes of a WAV file of these 16 kHz samples."""

    def encode(samples):
        file = io.BytesIO()
        with wave.open(file, "wb") as output:
            output.setparams((1, 2, 16_000, 0, "NONE", ""))
            output.writeframes((samples * 32767).astype("<i2").tobytes())
        return file.getvalue()

    return encode
