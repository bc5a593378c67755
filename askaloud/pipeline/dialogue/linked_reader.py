"""Reading a turn with the matcher for any database, whose forests decide what is kept from the last one."""

import datetime as dt
from dataclasses import replace

from askaloud.core.frame import Frame
from askaloud.matcher.matcher import Matcher
from askaloud.matcher.reading import Reading, Refusal
from askaloud.parser.sentence import Sentence, Token
from askaloud.pipeline.dialogue.labels import FOLLOW, FRESH
from askaloud.pipeline.dialogue.references import pointing_in, row_meant
from askaloud.pipeline.dialogue.replying import reply_words, says
from askaloud.pipeline.dialogue.shifting import shift_in, shifted
from askaloud.pipeline.dialogue.state import State, TurnReading, as_turn, going_back, starting_over


class LinkedTurnReader:
    def __init__(self, matcher: Matcher) -> None:
        self._matcher, self._language = matcher, matcher.domain.language

    def read(self, sentence: Sentence, state: State, today: dt.date) -> TurnReading:
        if says(sentence, "undo", self._language):
            return going_back(state)
        if says(sentence, "restart", self._language):
            return starting_over()
        if state.context is None:
            return as_turn(self._matcher.read(sentence), FRESH)
        if pointing := pointing_in(sentence, self._language):
            return self._about_a_row(sentence, pointing, state, state.context.frame)
        if (shift := shift_in(sentence, self._language)) and self._matcher.only_asks(shift[0]):
            moved = shifted(state.context.frame, *shift[1:])
            if isinstance(moved, Refusal):
                return TurnReading(sentence, None, 1.0, moved)
            return TurnReading(sentence, moved, state.context.confidence, move=FOLLOW)
        is_fresh = self._matcher.starts_afresh(sentence)
        reading = self._matcher.read(sentence, None if is_fresh else state.context.frame)
        return as_turn(reading, FOLLOW if reading.follows else FRESH)

    def _about_a_row(self, sentence: Sentence, pointing: slice, state: State, earlier: Frame) -> TurnReading:
        picked = row_meant(sentence[pointing], state.rows, earlier, self._language)
        if isinstance(picked, Refusal):
            return TurnReading(sentence, None, 1.0, picked)
        # A group's line keeps the conditions that its totals were taken under.
        kept = (
            replace(earlier, best=(), order=(), limit=None)
            if earlier.group
            else Frame(earlier.subject, earlier.show)
        )
        frame = replace(kept, where=(*kept.where, *picked)) if picked else earlier
        it = reply_words(self._language)["it"][0]
        rest = (*sentence[: pointing.start], Token(it, it), *sentence[pointing.stop :])
        reading = self._matcher.read(rest, frame)
        if self._matcher.only_asks(rest):
            reading = Reading(sentence, frame, state.context.confidence if state.context else 1.0)
        elif reading.frame and not set(picked) <= set(reading.frame.where):
            return TurnReading(
                sentence, None, 1.0, Refusal("reference_is_clear", "I can't tell what to do with that row.")
            )
        return as_turn(reading, FOLLOW)
