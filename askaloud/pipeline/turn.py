"""One live turn of a conversation: words while they are said, and the answer as soon as they stop.

The engine needs about a second of silence to be sure that the speaker has finished. We spend that second
on a draft: what was said so far is answered as a recording would be, in a copy of the conversation. If no
more words come, the draft is the answer and nothing is left to do.
"""

from __future__ import annotations

import datetime as dt
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

from askaloud.recognizer.audio import as_wav
from askaloud.recognizer.stream import Progress
from askaloud.support.errors import InputError

if TYPE_CHECKING:
    from askaloud.pipeline.answer import Answer
    from askaloud.pipeline.asker import Asker
    from askaloud.pipeline.dialogue.conversation import Conversation

LONGEST_TURN = 50  # seconds; at 60 the engine would end the turn in the middle of a sentence
PAUSE = 0.5  # seconds of quiet before a draft: by then the engine has shown the last word
QUIET = 0.25  # of the turn's loudest peak
LONGEST_WAIT, KEPT_OF_WAIT = 8, 2  # seconds; of a silence before the first word, only the end is kept


@dataclass(frozen=True, slots=True)
class _Draft:
    words: str
    begun_from: object  # the conversation's state, which a typed line or a click may change meanwhile
    conversation: Conversation
    answer: Future[Answer]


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
        self._drafter = ThreadPoolExecutor(1)  # so that a slow query holds up no words
        self._draft: _Draft | None = None
        self.progress = Progress()

    def feed(self, pcm: bytes) -> Progress:
        """Take any number of bytes of interleaved, little-endian 16-bit samples."""
        if len(self._pcm) + len(pcm) > self._bytes_in(LONGEST_TURN):
            raise InputError(f"The turn is longer than the limit of {LONGEST_TURN} seconds.")
        self._pcm += pcm
        progress = self.progress = self._stream.feed(pcm)
        self._loudest = max(self._loudest, progress.level)
        if progress.level > QUIET * self._loudest:
            self._quiet_since = self._stream.seconds
        if not progress.words:
            if self._stream.seconds > LONGEST_WAIT:
                self._forget_the_wait()
        elif self._stream.seconds - self._quiet_since >= PAUSE and not progress.ended and not self._drafted:
            self._start_draft()
        return progress

    def finish(self) -> Answer:
        """Answer the turn, and move the conversation on."""
        with self:
            # Before `ended`, the engine's words lag the sound, so a draft may lack the last of them.
            if self._draft and self._drafted and self.progress.ended:
                answer = self._draft.answer.result()
                self._conversation.state = self._draft.conversation.state
                return answer
            return self._conversation.ask_heard(self._stream.finish(), self._today)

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
    def _drafted(self) -> bool:
        draft, state = self._draft, self._conversation.state
        return draft is not None and draft.words == self.progress.words and draft.begun_from is state

    def _start_draft(self) -> None:
        if self._draft:
            self._draft.answer.cancel()
        state = self._conversation.state
        copy = self._asker.conversation(state)
        recording = as_wav(bytes(self._pcm[: self._whole_bytes]), self._rate, self._channels)
        answer = self._drafter.submit(copy.ask_audio, recording, self._today)
        self._draft = _Draft(self.progress.words, state, copy, answer)

    def _forget_the_wait(self) -> None:
        del self._pcm[: self._whole_bytes - self._bytes_in(KEPT_OF_WAIT)]
        self._stream.close()
        self._stream = self._asker.hearing.stream(self._rate, self._channels)
        self._loudest = self._stream.feed(bytes(self._pcm)).level
        self._quiet_since, self._draft = self._stream.seconds, None

    @property
    def _whole_bytes(self) -> int:
        """A chunk may end in the middle of a sample."""
        return len(self._pcm) - len(self._pcm) % (2 * self._channels)

    def _bytes_in(self, seconds: int) -> int:
        return 2 * self._channels * self._rate * seconds
