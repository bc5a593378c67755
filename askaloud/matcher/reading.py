"""What the matcher made of one sentence, and why."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from askaloud.core.frame import Frame
from askaloud.matcher.kct import Sample
from askaloud.parser.sentence import Sentence

if TYPE_CHECKING:
    from askaloud.matcher.outline import Part
    from askaloud.matcher.tailored.outline import TailoredOutline

LEAST_CONFIDENCE = 0.5  # below it a refusal is the better bet, as a wrong answer costs twice as much


@dataclass(frozen=True, slots=True)
class Refusal:
    rule: str  # the name of the meta-rule that was broken
    reason: str  # a sentence that the user can act on
    words: Sentence = field(default=(), compare=False)  # a phrase without which the question might pass


NO_PLACE = "I don't see how '{}' fits into the question."
NO_CHANGE = Refusal("turn_asks_something", "I didn't find a question or a change in that.")


def impossible_value(sentence: Sentence) -> Refusal | None:
    for token in sentence:
        if token.meanings and all(meaning.label == "impossible" for meaning in token.meanings):
            return Refusal("value_is_possible", str(token.meanings[0].value))
    return None


@dataclass(frozen=True, slots=True)
class Decision:
    """One forest's answer."""

    forest: str
    sample: Sample  # what it was asked; `focus` is the token in question, if any
    label: str
    probability: float
    about: str = ""  # the words or the part in question, where the sample has no focus on them
    rival: Sample | None = None  # the runner-up, where the forest chose among samples


@dataclass(frozen=True, slots=True)
class Doubt:
    """Other frames that may be meant. If the database gives them the same rows, the doubt is idle."""

    trust: Sample  # what the last forest was asked
    share: float  # the first frame's, by the ranking
    rivals: tuple[tuple[Frame, float], ...]  # each with its share


@dataclass(frozen=True, slots=True)
class Agreement:
    frame: Frame  # the first, perhaps with one more column
    share: float  # of the rivals that its rows answer too


@dataclass(frozen=True, slots=True)
class Reading:
    sentence: Sentence
    frame: Frame | None  # kept even when a rule rejects it
    probability: float  # that the trees' decisions are all right
    refusal: Refusal | None = None
    outline: TailoredOutline | None = None
    decisions: tuple[Decision, ...] = ()
    fit: float = 1.0  # below 1 when the frame passes over a word that may have meant something
    offers: tuple[Reading, ...] = ()  # what may have been meant, if this one is refused or in doubt
    passed_over: str = ""  # words that the frame does nothing about, and that may be the cause of doubt
    doubt: Doubt | None = None
    follows: bool = False  # it builds on the last turn
    parts: tuple[Part, ...] = field(default=(), compare=False)  # from the matcher for any database

    @property
    def accepted(self) -> bool:
        return self.refusal is None
