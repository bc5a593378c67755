"""One person's conversation with a domain."""

from __future__ import annotations

import datetime as dt
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from askaloud.errors import InputError
from askaloud.matcher.reading import Reading
from askaloud.pipeline.answer import Answer
from askaloud.pipeline.dialogue.chips import chips_of, without_chip

if TYPE_CHECKING:
    from askaloud.pipeline.asker import Asker, Audio
    from askaloud.recognizer.hypothesis import Hypothesis

MOST_UNDONE = 5


class Conversation:
    """Make one with `Asker.conversation()`. It is cheap, and takes one turn at a time."""

    def __init__(self, asker: Asker, state: tuple[Answer, ...] | None = None) -> None:
        self._asker = asker
        self.state = state or ()
        self._selected: int | None = None

    def ask(self, text: str, today: dt.date | None = None) -> Answer:
        return self._keep(self._asker.ask(text, today))

    def ask_audio(self, audio: Audio, today: dt.date | None = None) -> Answer:
        return self._keep(self._asker.ask_audio(audio, today))

    def ask_heard(self, hypotheses: Sequence[Hypothesis], today: dt.date | None = None) -> Answer:
        asker = self._asker
        return self._keep(asker.answer_heard(hypotheses, lambda text: asker.understand(text, today), {}))

    def remove(self, chip_index: int) -> Answer:
        last = self.state[-1] if self.state else None
        if not (last and last.frame and 0 < chip_index < len(last.chips)):
            raise InputError(f"The last answer has no chip {chip_index} that can be removed.")
        frame = without_chip(last.frame, chip_index)
        answer = self._asker.answer(Reading((), frame, last.confidence), last.confidence, {})
        return self._keep(replace(answer, chips=chips_of(frame, self._asker.domain, last.frame)))

    def select(self, row_index: int) -> None:
        if not (self.state and 0 <= row_index < len(self.state[-1].rows)):
            raise InputError(f"The last answer has no row {row_index}.")
        self._selected = row_index

    def arrange(self, row_indices: Sequence[int]) -> None:
        self._order = tuple(row_indices)

    def undo(self) -> Answer:
        if len(self.state) < 2:
            reason = "There is no earlier answer to go back to."
            return Answer("rejected", reason=reason, summary=reason)
        self.state = self.state[:-1]
        return self.state[-1]

    def reset(self) -> None:
        self.state = ()

    def _keep(self, answer: Answer) -> Answer:
        if answer.status == "answered":
            self.state = (*self.state, replace(answer, reading=None))[-MOST_UNDONE:]
        return answer
