"""What a conversation remembers between turns. All of it is immutable, and can go to another process."""

from __future__ import annotations

import datetime as dt
from dataclasses import dataclass, fields

from askaloud.core.frame import Frame, Scalar
from askaloud.matcher.reading import Reading, Refusal
from askaloud.pipeline.dialogue.labels import RESTART, UNDO

MOST_UNDONE = 30  # turns that can be taken back; a bound on what a conversation keeps
STARTED_OVER = Refusal("started_over", "Starting over. What would you like to know?")
NOTHING_TO_UNDO = Refusal("turn_can_be_undone", "There is no earlier answer to go back to.")


@dataclass(frozen=True, slots=True)
class Context:
    """One answered turn, for the next to build on."""

    frame: Frame
    confidence: float = 1.0
    date: dt.date | None = None  # the last one said; a frame may keep only its weekday
    changed: tuple[str, ...] = ()  # the slots that this turn set, if it was a follow-up


@dataclass(frozen=True, slots=True)
class Rows:
    """Enough of the last answer to tell which row "that one" or "the third one" is."""

    columns: tuple[str, ...] = ()  # those that tell its rows apart; none if it has no such columns
    keys: tuple[tuple[Scalar | None, ...], ...] = ()
    order: tuple[int, ...] = ()  # as the user sees them, if that is not as they came
    selected: int | None = None
    page: range | None = None  # the places in that order which the user sees, if not all


@dataclass(frozen=True, slots=True)
class Option:
    """One of the meanings that a clarifying question offers."""

    words: str
    reading: TurnReading
    is_proposed: bool = False  # it was put as the likeliest, so "yes" takes it


@dataclass(frozen=True, slots=True)
class State:
    contexts: tuple[Context, ...] = ()  # the latest last
    rows: Rows = Rows()
    options: tuple[Option, ...] = ()  # while a clarifying question waits for its reply
    refused: bool = False  # the last turn was a whole new question, and got no answer

    @property
    def context(self) -> Context | None:
        return self.contexts[-1] if self.contexts else None


@dataclass(frozen=True, slots=True)
class TurnReading(Reading):
    """A turn's reading, with what it would do to the conversation."""

    move: str = ""
    date: dt.date | None = None
    changed: tuple[str, ...] = ()
    options: tuple[Option, ...] = ()


def as_turn(reading: Reading, move: str) -> TurnReading:
    return TurnReading(**{field.name: getattr(reading, field.name) for field in fields(Reading)}, move=move)


def going_back(state: State) -> TurnReading:
    if len(state.contexts) < 2:
        return TurnReading((), None, 1.0, NOTHING_TO_UNDO)
    earlier = state.contexts[-2]
    return TurnReading((), earlier.frame, earlier.confidence, move=UNDO)


def starting_over() -> TurnReading:
    return TurnReading((), None, 1.0, STARTED_OVER, move=RESTART)
