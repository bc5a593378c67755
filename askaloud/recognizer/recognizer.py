"""Audio to N-best lists, with either engine."""

import threading
from itertools import count
from pathlib import Path

from askaloud.recognizer.audio import RATE, Audio, Resampler, read_audio
from askaloud.recognizer.counts import UNKNOWN
from askaloud.recognizer.denoising import denoised
from askaloud.recognizer.engine import Engine
from askaloud.recognizer.hypothesis import Hypothesis, ranked
from askaloud.recognizer.language_model import LanguageModel
from askaloud.recognizer.loudness import is_noisy, tidy, to_pcm
from askaloud.recognizer.process import WorkerProcess
from askaloud.recognizer.scorer import Phrases, Scorer
from askaloud.recognizer.stream import Stream
from askaloud.recognizer.worker.protocol import Alternatives, Message
from askaloud.support.errors import RecognizerError
from askaloud.support.storage import cached_folder, content_hash


class Recognizer:
    """Safe to share between threads. If its worker dies, what it was hearing fails and another starts."""

    def __init__(self, language: LanguageModel, engine: Engine) -> None:
        self.engine, self._language = engine, language
        self._utterances = count()
        self._lock = threading.Lock()
        self._closed = False
        self._process = WorkerProcess(engine.name)
        # The code is an input too: the graph depends on how it is smoothed and compiled.
        code = [path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py"))]
        self._folder = cached_folder(
            engine.name, content_hash(language.key(), engine.key(), *code), self._compile
        )
        self.prepare("clean")
        phrases = Phrases(language.classes)
        self._search = Scorer(self._folder / "search.arpa", phrases)
        self.scorer = Scorer(self._folder / "rescoring.arpa", phrases)

    def hear(self, audio: Audio) -> tuple[Hypothesis, ...]:
        """The N-best list for a whole recording, best first; empty if nothing was said."""
        samples = tidy(read_audio(audio))
        if not len(samples):
            return ()
        use, samples = ("noisy", denoised(samples)) if is_noisy(samples) else ("clean", samples)
        return self._rank(self.worker().call(self._request(use) | {"last": True}, to_pcm(samples)))

    def stream(self, rate: int = RATE, channels: int = 1) -> Stream:
        """Begin one turn of live audio."""
        return Stream(self.worker(), self._request("streams"), Resampler(rate, channels), self._rank)

    def prepare(self, use: str) -> None:
        """Have the worker start loading for "clean" or "noisy" files, or for "streams"."""
        self._process.submit(self._request(use) | {"last": True})

    def worker(self) -> WorkerProcess:
        with self._lock:
            if self._closed:
                raise RecognizerError("The recognizer has been closed.")
            if not self._process.alive:
                self._process.close()
                self._process = WorkerProcess(self.engine.name)
            return self._process

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._process.close()

    def _request(self, use: str) -> Message:
        return {"folder": str(self._folder), "use": use, "utterance": next(self._utterances)}

    def _compile(self, folder: Path) -> None:
        search, rescoring = self._language.models()
        (folder / "search.arpa").write_text(search.arpa(), encoding="utf-8")
        (folder / "rescoring.arpa").write_text(rescoring.arpa(), encoding="utf-8")
        self.engine.compile(self._language, search, folder)

    def _rank(self, alternatives: Alternatives) -> tuple[Hypothesis, ...]:
        """Swap the search n-gram's part of each score for the rescoring n-gram's."""
        if not alternatives or not max(alternatives, key=lambda found: found[1])[0]:
            return ()
        hypotheses = []
        for text, score in alternatives:
            if text:
                parse = self.scorer.parse(text)
                members = parse.log_probability - self.scorer.score_symbols(parse.symbols)
                searched = self._search.score_symbols(parse.symbols) + members
                acoustic = score - self.engine.language_weight * searched
                acoustic += self.engine.word_bonus * len(text.split())
                hypotheses.append(
                    Hypothesis(text, acoustic, parse.log_probability, parse.symbols.count(UNKNOWN))
                )
        return ranked(hypotheses)
