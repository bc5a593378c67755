"""One conversation as a client sees it: the rows on show, and the questions that led to them."""

import asyncio
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass

from askaloud.pipeline.answer import Answer
from askaloud.pipeline.asker import Asker
from askaloud.pipeline.dialogue.conversation import Conversation
from askaloud.pipeline.dialogue.labels import FRESH, UNDO
from askaloud.pipeline.dialogue.state import MOST_UNDONE, TurnReading
from askaloud.pipeline.replies.marking import Mark, marks_of
from askaloud.web.faults import Fault
from askaloud.web.replies import answer_line
from askaloud.web.table import PAGE_ROWS, ShownTable

Step = Callable[[Conversation], Answer]


@dataclass(frozen=True, slots=True)
class Said:
    """One item of a trail."""

    text: str
    is_question: bool  # and not the name of something that was pressed
    marks: Sequence[Mark]


class Session:
    """Hold `lock` while using it. Its methods may take time, so call them in a thread."""

    def __init__(self, asker: Asker) -> None:
        self._asker, self.conversation = asker, asker.conversation()
        self.version = 0  # counts every change, so that a client can tell whether it has missed one
        self.last: Answer | None = None  # the latest answer, even if it is a refusal
        self.table: ShownTable | None = None  # the latest rows, as the client is showing them
        self._said: Said | None = None  # what `last` is the answer to
        self._trails: list[tuple[Said, ...]] = []  # one for each answer that Undo can go back to
        self.used, self.lock = time.monotonic(), asyncio.Lock()

    def shown(self) -> ShownTable:
        if self.table is None:
            raise Fault(409, "This conversation holds no rows now. Ask the question again.")
        return self.table

    def take(
        self, step: Step, raw: bool, question: str | None = None, action: str = "", **more: object
    ) -> str:
        """Answer, and give the reply. A step has a typed `question`, an `action`'s name, or is spoken."""
        offered = [option.reading.frame for option in self.conversation.state.options]
        answer = step(self.conversation)
        self.version += 1
        text = action or (answer.transcript or "" if question is None else question)
        if self._said and not action and answer.status == "answered" and answer.frame in offered:
            text = _question_behind(answer, text, self._said.text)
        self.last = answer
        self._said = Said(text, not action, [Mark(text)] if action else marks_of(text, answer, self._asker))
        if answer.status == "answered":
            self.table = ShownTable(answer, self._asker.domain)
            self._extend_trail(_move(answer), self._said)
            if not raw and len(answer.rows) > PAGE_ROWS:
                self._arrange(raw)
        elif answer.started_over:
            self.table, self._trails = None, []
        return self._line(answer, raw, **more)

    def draft_line(self, answer: Answer, raw: bool) -> str:
        """An answer that the conversation has not taken, and may never take."""
        text = answer.transcript or ""
        marks = [asdict(mark) for mark in marks_of(text, answer, self._asker)]
        trail = [{"text": text, "is_question": True}]
        return answer_line(answer, self._asker.domain, raw, type="draft", trail=trail, marks=marks)

    def sort(self, column: int, descending: bool, raw: bool) -> None:
        self.shown().sort(column, descending)
        self._arrange(raw)

    def turn_to(self, offset: int) -> None:
        self.shown().turn_to(offset)
        self._arrange(raw=False)

    def select(self, row: int) -> None:
        self.conversation.select(row)
        self.shown().selected = row
        self.version += 1

    def reset(self) -> None:
        self.conversation.reset()
        self.last = self.table = self._said = None
        self._trails = []
        self.version += 1

    def forget_rows(self) -> None:
        self.conversation.forget_rows()
        self.last = self.table = None

    def replies(self) -> list[str]:
        """What a client must show to catch up: the rows, and any refusal that came after them."""
        refusals = [self.last] if self.last and self.last.status != "answered" else []
        return [
            self._line(answer, False) for answer in (*([self.table.answer] if self.table else ()), *refusals)
        ]

    def _arrange(self, raw: bool) -> None:
        """A client that takes raw rows may show them all. Any other shows one page."""
        table = self.shown()
        self.version += 1
        if table.has_rows:
            page = None if raw else range(table.offset, table.offset + PAGE_ROWS)
            self.conversation.arrange(table.order, page)

    def _extend_trail(self, move: str, said: Said) -> None:
        if move == UNDO:
            self._trails.pop()
            return
        earlier = self._trails[-1] if self._trails and move != FRESH else ()
        self._trails = [*self._trails, (*earlier, said)[-MOST_UNDONE:]][-MOST_UNDONE:]

    def _line(self, answer: Answer, raw: bool, **more: object) -> str:
        is_answered = answer.status == "answered"
        trail = self._trails[-1] if is_answered else [self._said] if self._said else []
        more |= {
            "version": self.version,
            "follows": is_answered and len(trail) > 1,
            "can_undo": len(self._trails) > 1,
            "trail": [{"text": said.text, "is_question": said.is_question} for said in trail],
            "marks": [asdict(mark) for said in trail[-1:] for mark in said.marks],
        }
        return answer_line(answer, self._asker.domain, raw, self.table if is_answered else None, **more)


def _question_behind(answer: Answer, text: str, refused: str) -> str:
    """ "Yes" or a press answers the question that was refused. Other words are a question of their own."""
    words = answer.reading.sentence if answer.reading else ()
    return text if text and all(token.written.lower() in text.lower() for token in words) else refused


def _move(answer: Answer) -> str:
    return answer.reading.move if isinstance(answer.reading, TurnReading) else FRESH
