"""Decoding with PocketSphinx."""

import re
import tempfile
from pathlib import Path

import pocketsphinx

from askaloud.recognizer.worker.protocol import Alternatives
from askaloud.recognizer.worker.sphinx_lattice import best_paths

END_OF_TURN_FRAMES = 80  # of 10 ms; a shorter silence may be a pause within the question


class Decoder:
    def __init__(self, folder: str, use: str) -> None:
        self._decoder = pocketsphinx.Decoder(
            lm=None,
            lmctl=str(Path(folder, "model.lmctl")),
            lmname="domain",
            dict=str(Path(folder, "words.dict")),
            loglevel="FATAL",
        )
        self._model = self._decoder.get_lm("domain")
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

    def finish(self, _rehearsal: bytes, pcm: bytes) -> Alternatives:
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
        if not (lattice := self._decoder.get_lattice()):
            return [(_words(best.hypstr), 0.0)]
        with tempfile.TemporaryDirectory() as scratch:  # the only way to its nodes and edges
            lattice.write(str(path := Path(scratch, "lattice")))
            paths = best_paths(path.read_text(encoding="utf-8"), self._model.prob)
        # Where a phrase is in two classes, the better path comes last and stays.
        return list({_words(" ".join(words)): score for words, score in reversed(paths.items())}.items())


def _words(text: str) -> str:
    """Undo the spelling of class members: "saint|louis|3#"."""
    return re.sub(r"\|\d+#", "", text).replace("|", " ")
