"""Reading a turn in the light of a conversation's state, without changing that state."""

import datetime as dt
from collections.abc import Mapping
from dataclasses import fields, replace
from functools import lru_cache

from askaloud.errors import DomainError
from askaloud.matcher.kct import Forest
from askaloud.matcher.matcher import Matcher
from askaloud.matcher.reading import Reading, Refusal
from askaloud.parser import Parser
from askaloud.parser.sentence import Sentence
from askaloud.pipeline.dialogue import clarifying, labels
from askaloud.pipeline.dialogue.following import FollowUp
from askaloud.pipeline.dialogue.model import DialogueModel
from askaloud.pipeline.dialogue.references import date_said
from askaloud.pipeline.dialogue.state import State, TurnReading
from askaloud.pipeline.dialogue.tagging import PREFIX, Tagger

STARTED_OVER = Refusal("started_over", "Starting over. What would you like to know?")
NOTHING_TO_UNDO = Refusal("turn_can_be_undone", "There is no earlier answer to go back to.")
NO_CONTEXT = Refusal("reference_is_clear", "There is no earlier answer to go on from. Ask a whole question.")
NEITHER = Refusal("neither_was_meant", "Then please put it in other words.")
_REFUSED_MOVES = {
    labels.VAGUE: Refusal("change_is_clear", "Please give me a value to compare with."),
    labels.ACT: Refusal("asks_the_database", "That isn't something that I can look up in this database."),
}
SURE_OF_COMMAND = 0.6
_ANY_DAY = dt.date(2000, 1, 1)  # for our own words, which hold no dates


class TurnReader:
    """One serves all of an `Asker`'s conversations. With no dialogue in the model, every turn is fresh."""

    def __init__(self, files: Mapping[str, bytes], matcher: Matcher, parser: Parser) -> None:
        try:
            self.model = DialogueModel.from_files(files) if files else None
        except (KeyError, TypeError, ValueError) as error:
            raise DomainError(f"The model's dialogue is damaged ({error}): train it again.") from error
        self._matcher = matcher
        self._parse = lru_cache(maxsize=256)(lambda text: parser.parse(text, _ANY_DAY))

    def read(self, sentence: Sentence, state: State, today: dt.date) -> TurnReading:
        if self.model is None or not sentence:
            return self._fresh(sentence)
        tagger = Tagger(self.model, self._matcher.vocabulary)
        if state.options and (reply := self._reply(sentence, state, tagger)):
            return reply
        sample = tagger.sample(sentence)
        move = tagger.decide(labels.MOVE, sample)
        if (
            move.label in (labels.UNDO, labels.RESTART)
            and move.probability >= SURE_OF_COMMAND
            and all(tagger.is_glue(token) or (token.kinds and not token.meanings) for token in sentence)
        ):
            reading = going_back(state) if move.label == labels.UNDO else starting_over()
        elif move.label == labels.FRESH:
            reading = self._fresh(sentence)
        elif state.context is None:
            pointing = {labels.THEM, labels.ROW, labels.BACK, labels.DROPPED}
            reading = self._fresh(sentence)
            if not reading.accepted and not pointing.isdisjoint(tagger.tag(sentence, sample).parts):
                reading = replace(reading, refusal=NO_CONTEXT)
        elif move.label in _REFUSED_MOVES:
            reading = TurnReading(sentence, None, 1.0, _REFUSED_MOVES[move.label])
        else:
            reading = self._follow_up(sentence, state, today, tagger)
            reading = replace(reading, probability=reading.probability * move.probability**0.5)
        return replace(reading, sentence=reading.sentence or sentence, decisions=(move, *reading.decisions))

    def forest(self, name: str) -> Forest:
        """The one that a decision names."""
        assert self.model
        return self.model.forests[name.removeprefix(PREFIX)]

    def _fresh(self, sentence: Sentence) -> TurnReading:
        reading = self._matcher.read(sentence)
        rivals = clarifying.rival_readings(reading, self._matcher)
        if len(rivals) > 1:
            return clarifying.asking_which([_as_fresh(rival) for rival in rivals], self._matcher.domain)
        return _as_fresh(reading)

    def _follow_up(self, sentence: Sentence, state: State, today: dt.date, tagger: Tagger) -> TurnReading:
        model, context = self.model, state.context
        assert model and context

        def read(words: Sentence) -> TurnReading:
            tagged = tagger.tag(words, tagger.sample(words))
            return FollowUp(
                tagged, context, state.rows, today, self._matcher, tagger, model.lexicon, self._parse
            ).read()

        reading = read(sentence)
        if reading.refusal and reading.refusal.rule == "value_is_clear":
            rivals = clarifying.each_value(sentence, read)
            if len(rivals) > 1:
                return clarifying.asking_which(rivals, self._matcher.domain, context.frame)
        return reading

    def _reply(self, sentence: Sentence, state: State, tagger: Tagger) -> TurnReading | None:
        """None if the speaker has gone on to something else."""
        chosen = clarifying.named_by(sentence, state.options, self._parse, self._matcher)
        if chosen is None:
            reply = tagger.decide(labels.REPLY, tagger.sample(sentence))
            if reply.label == labels.NO_REPLY or not all(tagger.is_glue(t) or t.kinds for t in sentence):
                return None
            if reply.label == labels.NEITHER:
                return TurnReading(sentence, None, 1.0, NEITHER)
            if reply.label not in labels.NTH[: len(state.options)]:
                return clarifying.offering(state.options, sentence)
            chosen = state.options[labels.NTH.index(reply.label)]
        assert isinstance(chosen.reading, TurnReading)
        doubt = sum(option.reading.probability for option in state.options)
        return replace(chosen.reading, probability=min(doubt, 1.0))


def going_back(state: State) -> TurnReading:
    if len(state.contexts) < 2:
        return TurnReading((), None, 1.0, NOTHING_TO_UNDO)
    earlier = state.contexts[-2]
    return TurnReading((), earlier.frame, earlier.confidence, move=labels.UNDO)


def starting_over() -> TurnReading:
    return TurnReading((), None, 1.0, STARTED_OVER, move=labels.RESTART)


def _as_fresh(reading: Reading) -> TurnReading:
    own = {field.name: getattr(reading, field.name) for field in fields(Reading)}
    return TurnReading(**own, move=labels.FRESH, date=date_said(reading))
