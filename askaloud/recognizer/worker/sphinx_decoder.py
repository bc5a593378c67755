"""Decoding with PocketSphinx."""

import math
import re
from itertools import islice
from pathlib import Path

import pocketsphinx

from askaloud.recognizer.worker.protocol import Alternatives

PATHS = 30  # many differ only in their silences
SCORE_SHIFT = 1024  # path scores are kept divided by this
END_OF_TURN_FRAMES = 80


class Decoder:
    def __init__(self, folder: str, use: str) -> None:
        self._decoder = pocketsphinx.Decoder(
            lm=None,
            lmctl=str(Path(folder, "model.lmctl")),
            lmname="domain",
            dict=str(Path(folder, "words.dict")),
            silprob=0.05,
            loglevel="FATAL",
        )
        self._heard = bytearray()

    def feed(self, pcm: bytes) -> tuple[str, bool]:
        if pcm:
            if not self._heard:
                self._decoder.start_utt()
            self._heard += pcm
            self._decoder.process_raw(pcm)
        if not self._heard or not (best := self._decoder.hyp()) or not best.hypstr:
            return "", False
        last_word = max(part.end_frame for part in self._decoder.seg() if part.word[0] not in "<[")
        return _words(best.hypstr), self._decoder.n_frames() - last_word > END_OF_TURN_FRAMES

    def finish(self, pcm: bytes) -> Alternatives:
        if self._heard:
            self._decoder.end_utt()
        # A stream is decoded again: normalising over the whole utterance is much the more accurate.
        pcm, self._heard = bytes(self._heard) + pcm, bytearray()
        if not pcm:
            return []
        self._decoder.reinit_feat()  # forget the noise and the channel of the utterance before
        self._decoder.start_utt()
        self._decoder.process_raw(pcm, full_utt=True)
        self._decoder.end_utt()
        if not (best := self._decoder.hyp()) or not best.hypstr:
            return []
        scale = SCORE_SHIFT / self._decoder.config["bestpathlw"]
        scores: dict[str, float] = {}
        for path in islice(self._decoder.nbest(), PATHS):
            if path and path.score:
                words = _words(path.hypstr)
                scores[words] = max(scores.get(words, -math.inf), math.log(path.score) * scale)
        return list(scores.items())


def _words(text: str) -> str:
    """Undo the spelling of class members: "saint|louis|3#"."""
    return re.sub(r"\|\d+#", "", text).replace("|", " ")
