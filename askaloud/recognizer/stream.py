"""One spoken turn, decoded while it is being said."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from askaloud.recognizer.audio import MAX_SECONDS, RATE, Resampler
from askaloud.recognizer.hypothesis import Hypothesis
from askaloud.recognizer.loudness import to_pcm
from askaloud.recognizer.process import WorkerProcess
from askaloud.recognizer.worker.protocol import Alternatives, Message
from askaloud.support.errors import InputError

# The engine gets blocks of one size, so the result does not depend on how the caller cut the audio.
BLOCK_BYTES = 2 * RATE * 80 // 1000


@dataclass(frozen=True, slots=True)
class Progress:
    words: str = ""  # the best guess so far
    ended: bool = False  # something was said, and the speaker has stopped
    level: float = 0.0  # the peak of the last chunk; full scale is 1


class Stream:
    """Feed it until `ended`, or until the user says so; then finish it. Use it from one thread at a time."""

    def __init__(
        self,
        worker: WorkerProcess,
        request: Message,
        resampler: Resampler,
        rank: Callable[[Alternatives], tuple[Hypothesis, ...]],
    ) -> None:
        self._worker, self._request, self._resampler, self._rank = worker, request, resampler, rank
        self._unsent = b""
        self._samples = 0
        self._words, self._ended = "", False
        self._open = True

    def feed(self, pcm: bytes) -> Progress:
        """Take any number of bytes of interleaved, little-endian 16-bit samples."""
        if not self._open:
            raise InputError("This turn is over: open another stream.")
        samples = self._resampler.feed(pcm)
        if self._samples + len(samples) > MAX_SECONDS * RATE:
            raise InputError(f"The turn is longer than the limit of {MAX_SECONDS} seconds.")
        audio = self._unsent + to_pcm(samples, self._samples)
        self._samples += len(samples)
        whole = len(audio) - len(audio) % BLOCK_BYTES
        self._unsent = audio[whole:]
        for start in range(0, whole, BLOCK_BYTES):
            block = audio[start : start + BLOCK_BYTES]
            self._words, self._ended = self._worker.call(self._request | {"last": False}, block)
        return Progress(self._words, self._ended, float(abs(samples).max(initial=0)))

    @property
    def seconds(self) -> float:
        return self._samples / RATE

    def finish(self) -> tuple[Hypothesis, ...]:
        """The N-best list, best first; empty if nothing was said."""
        if not self._open:
            raise InputError("This turn is over: open another stream.")
        self._open = False
        return self._rank(self._worker.call(self._request | {"last": True}, self._unsent))

    def close(self) -> None:
        """Give the decoder back, if `finish` has not."""
        if self._open:
            self._open = False
            self._worker.submit(self._request | {"last": True})

    def __enter__(self) -> Stream:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __del__(self) -> None:
        self.close()
