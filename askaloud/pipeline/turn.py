"""One live turn of a conversation: words while they are said, and the answer as soon as they stop.

The engine needs about a second of silence to be sure that the speaker has finished. We spend that second
on a draft: what was said so far is answered as a recording would be, in a copy of the conversation. If no
more words come, the draft is the answer and nothing is left to do. One that is complete and confident can be
shown meanwhile, and is taken back if the speaker goes on.
"""

from __future__ import annotations

import datetime as dt
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

from askaloud.grammars.language import load_language
from askaloud.recognizer.audio import as_wav
from askaloud.recognizer.stream import Progress
from askaloud.support.errors import InputError

if TYPE_CHECKING:
    from askaloud.pipeline.answer import Answer
    from askaloud.pipeline.asker import Asker
    from askaloud.pipeline.dialogue.conversation import Conversation

LONGEST_TURN = 50  # seconds; at 60 the engine would end the turn in the middle of a sentence
HUSH = 0.2  # seconds of quiet before a first draft: longer than any gap within a word
PAUSE = 0.5  # before a draft is held against the engine's words: by then it has shown the last of them
QUIET = 0.25  # of the turn's loudest peak, in noise
QUIETEST = 0.05  # the same where there is none, so that a soft syllable is no pause
ABOVE_NOISE = 3  # times the turn's lowest peak
LEAST_SHOWN = 0.8  # a draft's confidence: rows that are taken back are worse than a short wait
LONGEST_HOLD = 0.07  # seconds that `feed` waits for a draft, while the next chunk is still being said
MOST_REDRAFTED = 4  # times the turn's length, in all: each draft decodes it from the start
LONGEST_WAIT, KEPT_OF_WAIT = 8, 2  # seconds; of a silence before the first word, only the end is kept


@dataclass(frozen=True, slots=True)
class _Draft:
    words: str  # the engine's when it began, which lag the sound
    quiet_since: float
    begun_from: object  # the conversation's state, which a typed line or a click may change meanwhile
    conversation: Conversation
    answer: Future[Answer]
    stand_in: Answer | None  # an earlier draft in the same pause, so that the rows don't blink

    @property
    def ready(self) -> Answer | None:
        future = self.answer
        return (
            future.result() if future.done() and not future.cancelled() and not future.exception() else None
        )


class Turn:
    """Feed it until `ended`, or until the user says so; then finish it. Use it from one thread at a time."""

    def __init__(
        self,
        asker: Asker,
        conversation: Conversation,
        rate: int,
        channels: int = 1,
        today: dt.date | None = None,
    ) -> None:
        self._asker, self._conversation, self._today = asker, conversation, today
        self._rate, self._channels = rate, channels
        self._stream = asker.hearing.stream(rate, channels)
        self._pcm = bytearray()
        self._loudest = self._quiet_since = 0.0
        self._faintest = 1.0
        self._drafter = ThreadPoolExecutor(1)  # so that a slow query holds up no words
        self._draft: _Draft | None = None
        self._bytes_drafted = 0
        self.progress = Progress()

    def feed(self, pcm: bytes) -> Progress:
        """Take any number of bytes of interleaved, little-endian 16-bit samples."""
        if len(self._pcm) + len(pcm) > self._bytes_in(LONGEST_TURN):
            raise InputError(f"The turn is longer than the limit of {LONGEST_TURN} seconds.")
        self._pcm += pcm
        progress = self.progress = self._stream.feed(pcm)
        if progress.level and len(pcm) >= self._bytes_in(1) // 100:  # a few samples say nothing of the noise
            self._faintest = min(self._faintest, progress.level)
        self._loudest = max(self._loudest, progress.level)
        quiet = min(max(ABOVE_NOISE * self._faintest, QUIETEST * self._loudest), QUIET * self._loudest)
        if progress.level > quiet:
            self._quiet_since = self._stream.seconds
        if not progress.words:
            if self._stream.seconds > LONGEST_WAIT:
                self._forget_the_wait()
        elif not progress.ended:
            pause = self._stream.seconds - self._quiet_since
            if (pause >= HUSH and not self._is_current) or (pause >= PAUSE and self._is_outdated):
                self._start_draft()
            if self._draft and self._is_current:
                wait([self._draft.answer], min(LONGEST_HOLD, len(pcm) / self._bytes_in(1)))
        return progress

    @property
    def draft(self) -> Answer | None:
        """What the answer will be if nothing more is said, while that is worth showing."""
        answer = (self._draft.ready or self._draft.stand_in) if self._draft and self._is_current else None
        if answer is None or answer.status != "answered" or answer.confidence < LEAST_SHOWN:
            return None
        last_word = (answer.transcript or "").rpartition(" ")[2]
        return None if last_word in load_language(self._asker.domain.language).function_words else answer

    def finish(self) -> Answer:
        """Answer the turn, and move the conversation on."""
        with self:
            # Before `ended`, the engine's words lag the sound, so a draft may lack the last of them.
            if self._draft and self._drafted and self.progress.ended:
                answer = self._draft.answer.result()
                self._conversation.state = self._draft.conversation.state
                return answer
            if not self._whole_bytes:
                return self._conversation.ask_heard((), self._today)
            return self._conversation.ask_audio(self._recording(), self._today)

    def close(self) -> None:
        """Drop the turn and its audio. Unless it was finished, the conversation is as it was."""
        self._stream.close()
        self._drafter.shutdown(wait=False, cancel_futures=True)
        self._pcm.clear()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def _is_current(self) -> bool:
        """Whether there is a draft of the conversation as it stands, with no sound after it."""
        draft = self._draft
        return bool(
            draft and draft.quiet_since == self._quiet_since and draft.begun_from is self._conversation.state
        )

    @property
    def _drafted(self) -> bool:
        """Whether the draft has all the words, even those too soft to count as a sound."""
        if (draft := self._draft) is None or draft.begun_from is not self._conversation.state:
            return False
        if answer := draft.ready:
            if any(hypothesis.breaks_off for hypothesis in answer.hypotheses):
                return False
            if self._is_current and answer.transcript == self.progress.words:
                return True
        return draft.words == self.progress.words

    @property
    def _is_outdated(self) -> bool:
        return bool(self._draft and self._draft.answer.done() and not self._drafted)

    def _recording(self) -> bytes:
        return as_wav(bytes(self._pcm[: self._whole_bytes]), self._rate, self._channels)

    def _start_draft(self) -> None:
        if self._bytes_drafted > MOST_REDRAFTED * len(self._pcm):
            return
        self._bytes_drafted += len(self._pcm)
        if self._draft:
            self._draft.answer.cancel()
        state = self._conversation.state
        copy = self._asker.conversation(state)
        answer = self._drafter.submit(copy.ask_audio, self._recording(), self._today)
        self._draft = _Draft(self.progress.words, self._quiet_since, state, copy, answer, self.draft)

    def _forget_the_wait(self) -> None:
        del self._pcm[: self._whole_bytes - self._bytes_in(KEPT_OF_WAIT)]
        self._stream.close()
        self._stream = self._asker.hearing.stream(self._rate, self._channels)
        self._loudest = self._stream.feed(bytes(self._pcm)).level
        self._quiet_since, self._draft, self._bytes_drafted = self._stream.seconds, None, 0

    @property
    def _whole_bytes(self) -> int:
        """A chunk may end in the middle of a sample."""
        return len(self._pcm) - len(self._pcm) % (2 * self._channels)

    def _bytes_in(self, seconds: int) -> int:
        return 2 * self._channels * self._rate * seconds
