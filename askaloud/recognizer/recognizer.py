"""Audio to N-best lists, with either engine."""

import threading
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from pathlib import Path

from askaloud.recognizer.audio import RATE, Audio, Resampler, Samples, read_audio
from askaloud.recognizer.counts import UNKNOWN
from askaloud.recognizer.engine import Engine
from askaloud.recognizer.hypothesis import Hypothesis, pooled, ranked
from askaloud.recognizer.language_model import LanguageModel
from askaloud.recognizer.look import Look
from askaloud.recognizer.loudness import CLEAN_DECIBELS, ends_loudly, noise_depth, tidy, to_pcm
from askaloud.recognizer.process import WorkerProcess
from askaloud.recognizer.scorer import MemberFinder, Scorer
from askaloud.recognizer.stream import Stream
from askaloud.recognizer.worker.protocol import OTHER_TALK, Alternatives, Message
from askaloud.support.errors import RecognizerError
from askaloud.support.storage import cached_folder, content_hash

LAST_WORD = RATE * 6 // 10  # samples: without so many, a recording that breaks off loses a word
OTHER_WORD = -5.5  # the usual log probability of a word of other talk, or of its end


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
        self.prepare("recordings")
        phrases = MemberFinder(language.classes)
        self._search = Scorer(self._folder / "search.arpa", phrases)
        self.scorer = Scorer(self._folder / "rescoring.arpa", phrases)

    def hear(self, audio: Audio) -> tuple[Hypothesis, ...]:
        """The N-best list for a whole recording, best first; empty if nothing was said."""
        return next(self.listen(audio))

    def listen(self, audio: Audio) -> Iterator[tuple[Hypothesis, ...]]:
        """The list of `hear`, then better ones, each of which costs another pass over the recording."""
        recording = read_audio(audio)
        if not len(samples := tidy(recording)):
            yield ()
            return
        depth = noise_depth(samples)
        quickest, *others = (
            look for look in self.engine.looks if look.noise_beyond < depth <= look.noise_within
        )
        latest = first = self._decode(samples, quickest, depth)
        cut = False
        if first and ends_loudly(recording):  # it may be a clatter after the last word
            shortened = self._decode(tidy(recording[:-LAST_WORD]), quickest, depth)
            cut = not shortened or shortened[0].text.split()[-2:] != first[0].text.split()[-2:]
        yield tuple(replace(entry, breaks_off=cut) for entry in first)
        for look in others:
            # Each look is more careful than the last, so the earliest would only spoil the vote.
            before, latest = latest, self._decode(samples, look, depth)
            yield tuple(replace(entry, breaks_off=cut) for entry in pooled([before, latest]))

    def stream(self, rate: int = RATE, channels: int = 1) -> Stream:
        """Begin one turn of live audio."""
        return Stream(self.worker(), self._request("streams"), Resampler(rate, channels), self._rank)

    def prepare(self, use: str) -> None:
        """Have the worker start loading for "recordings" or for "streams"."""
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

    def _decode(self, samples: Samples, look: Look, depth: float) -> tuple[Hypothesis, ...]:
        if not len(samples):
            return ()
        pcm = to_pcm(look.cleaning(samples) if depth < CLEAN_DECIBELS else samples)
        rehearsal, rest = self.engine.encode(pcm, look)
        request = self._request("recordings") | {"last": True, "rehearsal": len(rehearsal)}
        return self._rank(self.worker().call(request, rehearsal + rest))

    def _request(self, use: str) -> Message:
        return {"folder": str(self._folder), "use": use, "utterance": next(self._utterances)}

    def _compile(self, folder: Path) -> None:
        search, rescoring = self._language.models()
        (folder / "search.arpa").write_text(search.arpa(), encoding="utf-8")
        (folder / "rescoring.arpa").write_text(rescoring.arpa(), encoding="utf-8")
        self.engine.compile(self._language, search, folder)

    def _rank(self, alternatives: Alternatives) -> tuple[Hypothesis, ...]:
        """Swap the search n-gram's part of each score for the rescoring n-gram's."""
        hypotheses: dict[str, Hypothesis] = {}
        for marked, score in sorted(alternatives, key=lambda found: -found[1]):
            text, is_other = marked.removeprefix(OTHER_TALK).strip(), marked.startswith(OTHER_TALK)
            if not text and not hypotheses:
                return ()
            if not text or text in hypotheses:
                continue
            parse, words = self.scorer.parse(text), len(text.split())
            if is_other:  # no n-gram of ours had a part in its score
                language = searched = OTHER_WORD * (words + 1)
            else:
                language = parse.log_probability
                members = language - self.scorer.score_symbols(parse.symbols)
                searched = self._search.score_symbols(parse.symbols) + members
            acoustic = score - self.engine.language_weight * searched + self.engine.word_bonus * words
            hypotheses[text] = Hypothesis(text, acoustic, language, parse.symbols.count(UNKNOWN), is_other)
        return ranked(hypotheses.values())
