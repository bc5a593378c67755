"""Decoding with Vosk."""

import json
from functools import cache
from pathlib import Path

import vosk

from askaloud.recognizer.worker.protocol import Alternatives

ALTERNATIVES = 10  # the right sentence is nearly always among so many

vosk.SetLogLevel(-1)


@cache
def _model(folder: Path) -> vosk.Model:
    return vosk.Model(model_path=str(folder))


class Decoder:
    def __init__(self, folder: str, use: str) -> None:
        self._recognizer = vosk.KaldiRecognizer(_model(Path(folder, use)), 16_000)
        self._recognizer.SetMaxAlternatives(ALTERNATIVES)

    def feed(self, pcm: bytes) -> tuple[str, bool]:
        # An endpoint is only advice: the utterance goes on for as long as nobody asks for its result.
        ended = self._recognizer.AcceptWaveform(pcm)
        words = json.loads(self._recognizer.PartialResult()).get("partial", "")
        return words, bool(ended and words)

    def finish(self, rehearsal: bytes, pcm: bytes) -> Alternatives:
        if rehearsal:
            self._recognizer.AcceptWaveform(rehearsal)
            self._recognizer.Result()
        if pcm:
            self._recognizer.AcceptWaveform(pcm)
        # FinalResult, unlike Result, also forgets the speaker, so no utterance depends on the one before.
        result = json.loads(self._recognizer.FinalResult()) or {}
        return [(found["text"].strip(), found["confidence"]) for found in result.get("alternatives", ())]
