"""Synthetic recordings of typed questions, by Flite or Piper."""

import io
import re
import shutil
import subprocess
import tempfile
import wave
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from tqdm import tqdm

from askaloud.evaluation.acoustics import as_recording
from askaloud.evaluation.corpus import CorpusCase
from askaloud.pipeline.asker import LONGEST_QUESTION
from askaloud.pipeline.batch.fingerprint import file_digest
from askaloud.recognizer.audio import RATE, Samples, read_audio
from askaloud.support.errors import InputError
from askaloud.support.extras import require_extra
from askaloud.support.storage import cache_root, content_hash, replacing

SYNTHETIC = "synthetic "  # begins the name of each such speaker
SILENCE = RATE // 5  # samples on each side, as when somebody presses a button and then speaks
_LETTERS = re.compile(r"(?<!')\b[a-z]( [a-z]\b(?!'))+")


def spoken_cases(cases: Sequence[CorpusCase], voices: Sequence[str]) -> list[CorpusCase]:
    """Give a recording to each case that has a transcript alone. The voices take turns."""
    digests = {voice: _digest(voice) for voice in voices}
    (folder := cache_root() / "synthetic-speech-1").mkdir(exist_ok=True)
    speakers: dict[object, str] = {}  # one person says all the turns of a dialogue
    spoken = []
    for number, case in enumerate(tqdm(cases, "Speaking", leave=False, disable=None)):
        if case.text and not case.audio and not case.problem:
            voice = speakers.setdefault(case.dialogue or number, voices[len(speakers) % len(voices)])
            path = folder / f"{content_hash(case.text, digests[voice])}.wav"
            try:
                if not path.is_file():
                    recording = as_recording(synthesise(case.text, voice))
                    with replacing(path) as draft:
                        draft.write_bytes(recording)
                case = replace(case, audio=str(path), speaker=SYNTHETIC + Path(voice).stem)
            except InputError as error:
                case = replace(case, problem=f"It can't be spoken: {error}")
        spoken.append(case)
    return spoken


def synthesise(text: str, voice: str) -> Samples:
    """`voice` is a name of Flite's, or the path of a Piper model. It reads figures in its own way."""
    if len(text) > LONGEST_QUESTION:
        raise InputError(f"The question has {len(text):,} characters; the limit is {LONGEST_QUESTION:,}.")
    # A transcript's "a m" is to be spelled, and not begin with the article.
    text = _LETTERS.sub(lambda run: run[0].upper().replace(" ", ".") + ".", text)
    speech = read_audio(_by_piper(text, voice) if _is_piper(voice) else _by_flite(text, voice))
    return np.pad(speech, SILENCE)


def _is_piper(voice: str) -> bool:
    return voice.endswith(".onnx")


def _digest(voice: str) -> str:
    """What decides how the voice sounds. A voice that is not there is an error before any is used."""
    if _is_piper(voice):
        require_extra("voices", "piper")
        if missing := [name for name in (voice, f"{voice}.json") if not Path(name).is_file()]:
            raise InputError(f"A Piper voice is two files, and there is no {missing[0]}.")
        return file_digest(Path(voice))
    if not shutil.which("flite"):
        raise InputError("Speaking needs the program flite (Debian: apt install flite), or a Piper voice.")
    # Flite would take an unknown name for its default voice, or for an address to fetch.
    listed = subprocess.run(["flite", "-lv"], capture_output=True, text=True, check=True).stdout
    if voice not in (known := listed.partition(":")[2].split()):
        raise InputError(
            f"There is no voice '{voice}'. Choose from {', '.join(known)}, or a Piper .onnx file."
        )
    return voice


def _by_flite(text: str, voice: str) -> bytes:
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "said.wav")
        subprocess.run(["flite", "-voice", voice, "-t", text.replace("\0", " "), "-o", path], check=True)
        return path.read_bytes()


def _by_piper(text: str, voice: str) -> bytes:
    model, file = _piper_model(voice), io.BytesIO()
    with wave.open(file, "wb") as recording:
        recording.setparams((1, 2, model.config.sample_rate, 0, "NONE", ""))
        model.synthesize_wav(text, recording, set_wav_format=False)
    return file.getvalue()


@cache
def _piper_model(path: str) -> Any:
    from piper import PiperVoice

    return PiperVoice.load(path)
