"""One person's conversation with a domain."""

from __future__ import annotations

import datetime as dt
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from askaloud.core.frame import Frame
from askaloud.matcher.reading import Refusal
from askaloud.parser.sentence import Sentence
from askaloud.pipeline.answer import ASKS_FOR_HELP, Answer
from askaloud.pipeline.dialogue.labels import FOLLOW, FRESH, RESTART, UNDO
from askaloud.pipeline.dialogue.opening_lines import rows_behind
from askaloud.pipeline.dialogue.replying import says, taken_option
from askaloud.pipeline.dialogue.state import (
    MOST_UNDONE,
    Context,
    Option,
    Rows,
    State,
    TurnReading,
    as_turn,
    going_back,
)
from askaloud.pipeline.replies.chips import count_chips, with_inherited, without_chip
from askaloud.pipeline.replies.helping import overview
from askaloud.pipeline.replies.offering import offered
from askaloud.support.errors import InputError
from askaloud.support.timing import timed

if TYPE_CHECKING:
    from askaloud.pipeline.asker import Asker
    from askaloud.recognizer.audio import Audio
    from askaloud.recognizer.hypothesis import Hypothesis

AFTER_A_REFUSAL = Refusal(
    "context_is_clear", "I couldn't answer your last question, so I must ask which one this builds on."
)


class Conversation:
    """Make one with `Asker.conversation()`. It is cheap, and takes one turn at a time.

    All that it remembers is in `state`, from which another conversation can go on, in any process.
    """

    def __init__(self, asker: Asker, state: State | None = None) -> None:
        self._asker = asker
        self.state = state or State()

    def ask(self, text: str, today: dt.date | None = None) -> Answer:
        """Answer a typed turn. A refusal, or a fault, leaves the context as it was."""
        seconds: dict[str, float] = {}
        reading = self._understand(text, today, seconds)
        answer = self._asker.answer(reading, reading.probability, seconds)
        return self._go_on(replace(answer, transcript=" ".join(self._asker.parser.spoken(text))))

    def ask_audio(self, audio: Audio, today: dt.date | None = None) -> Answer:
        return self._answer_heard(self._asker.hearing.listen(audio), today)

    def ask_heard(self, hypotheses: Sequence[Hypothesis], today: dt.date | None = None) -> Answer:
        """Answer the N-best list of a stream."""
        return self._answer_heard([hypotheses], today)

    def remove(self, chip_index: int) -> Answer:
        """Ask the last question again without one of its chips."""
        context = self.state.context
        if context is None or not 0 < chip_index < count_chips(context.frame):
            raise InputError(f"The last answer has no chip {chip_index} that can be removed.")
        frame = without_chip(context.frame, chip_index)
        refusal = self._asker.matcher.broken_rule(frame)
        return self._answer(
            TurnReading((), frame, context.confidence, refusal, move=FOLLOW, date=context.date)
        )

    def choose(self, option_index: int) -> Answer:
        """Take one of the last refusal's `options`."""
        if not 0 <= option_index < len(self.state.options):
            raise InputError(f"The last answer has no option {option_index}.")
        return self._answer(replace(self.state.options[option_index].reading, probability=1.0))

    def select(self, row_index: int) -> None:
        """Let "that one" mean this one of the last answer's `rows`."""
        self._check_rows([row_index])
        self.state = replace(self.state, rows=replace(self.state.rows, selected=row_index))

    def arrange(self, row_indices: Sequence[int], page: range | None = None) -> None:
        """Let "the second one" count the last answer's `rows` in this order, as the user has sorted them.

        `page` is the part of that order which the user sees.
        """
        self._check_rows(row_indices)
        self.state = replace(self.state, rows=replace(self.state.rows, order=tuple(row_indices), page=page))

    def open_line(self, row_index: int) -> Answer:
        """Answer with the rows that one line of the last answer totals."""
        self._check_rows([row_index])
        context, database = self.state.context, self._asker.database
        if context is None or database is None:
            raise InputError("The last answer has no rows.")

        def run(frame: Frame) -> list[object]:
            result = database.run(frame)
            return [row[result.columns.index(str(frame.show[0]))] for row in result.rows]

        found = rows_behind(context.frame, self.state.rows, row_index, self._asker.domain, run)
        if isinstance(found, Refusal):
            return self._answer(TurnReading((), None, 1.0, found))
        return self._answer(TurnReading((), found, context.confidence, move=FOLLOW, date=context.date))

    def undo(self) -> Answer:
        """Go back to the answer before the last."""
        return self._answer(going_back(self.state))

    def reset(self) -> None:
        self.state = State()

    def forget_rows(self) -> None:
        """Free the memory that a large answer holds. Follow-ups still work, but no row can be pointed at."""
        self.state = replace(self.state, rows=Rows())

    def _check_rows(self, indices: Sequence[int]) -> None:
        for index in indices:
            if not 0 <= index < len(self.state.rows.keys):
                raise InputError(f"The last answer has no row {index}.")

    def _understand(self, text: str, today: dt.date | None, seconds: dict[str, float]) -> TurnReading:
        today, reader = today or dt.date.today(), self._asker.turn_reader
        sentence = self._asker.parse(text, today, seconds)
        language = self._asker.domain.language
        if says(sentence, "help", language):
            reply = Refusal(ASKS_FOR_HELP, overview(self._asker.topics, self._asker.examples, language))
            return TurnReading(sentence, None, 1.0, reply)
        with timed(seconds, "matcher"):
            state = self.state
            if state.options and (taken := taken_option(sentence, state.options, language)):
                return taken
            reading = reader.read(sentence, state, today)
            if state.refused and (asked := self._asking_which_question(sentence, reading, today)):
                return asked
        return reading

    def _asking_which_question(
        self, sentence: Sentence, reading: TurnReading, today: dt.date
    ) -> TurnReading | None:
        """After a refused question, a follow-up may build on that one, or on the last that was answered."""
        proposed = [option.reading for option in self.state.options[:1] if option.is_proposed]
        states = [State((Context(each.frame, date=each.date),)) for each in proposed if each.frame]
        readings = [*(self._asker.turn_reader.read(sentence, state, today) for state in states), reading]
        offers = tuple(each for each in readings if each.accepted and each.move == FOLLOW)
        if not offers or (self.state.context and reading.move == FRESH):
            return None
        return replace(offers[0], refusal=AFTER_A_REFUSAL, offers=offers)

    def _answer_heard(self, lists: Iterable[Sequence[Hypothesis]], today: dt.date | None) -> Answer:
        seconds: dict[str, float] = {}
        state = self.state
        if (state.context or state.options) and (predictor := self._asker.predictor):
            lists = (predictor.rescore(hypotheses, state) for hypotheses in lists)
        return self._go_on(
            self._asker.answer_listening(lists, lambda text: self._understand(text, today, seconds), seconds)
        )

    def _answer(self, reading: TurnReading) -> Answer:
        return self._go_on(self._asker.answer(reading, reading.probability, {}))

    def _go_on(self, answer: Answer) -> Answer:
        """Move the state on, and mark what the answer inherited."""
        reading, state = answer.reading, self.state
        if not isinstance(reading, TurnReading):  # nothing was heard
            return answer
        if answer.status != "answered" or answer.frame is None:
            options = reading.options or tuple(
                Option(
                    words,
                    offer
                    if isinstance(offer, TurnReading)
                    else as_turn(offer, FOLLOW if offer.follows else FRESH),
                    not n,
                )
                for n, (words, offer) in enumerate(offered(reading, self._asker.domain).items())
                if answer.options
            )
            refused = reading.move == FRESH and not (state.context and reading.frame == state.context.frame)
            self.state = (
                State() if reading.move == RESTART else replace(state, options=options, refused=refused)
            )
            return replace(answer, options=tuple(option.words for option in options))
        context = Context(answer.frame, answer.confidence, reading.date, reading.changed)
        contexts = state.contexts[:-1] if reading.move == UNDO else (*state.contexts, context)
        self.state = State(contexts[-MOST_UNDONE:], self._rows_of(answer))
        if reading.move == FRESH or state.context is None:
            return answer
        earlier = answer.frame if reading.move == UNDO else state.context.frame
        return replace(answer, chips=with_inherited(answer.chips, answer.frame, earlier))

    def _rows_of(self, answer: Answer) -> Rows:
        frame = answer.frame
        key = (frame.group or self._asker.domain.table(frame.subject).key) if frame else ()
        key = key if set(key) <= set(answer.columns) else ()
        at = [answer.columns.index(column) for column in key]
        return Rows(key, tuple(tuple(row[n] for n in at) for row in answer.rows))
