"""Reading a turn in the light of a conversation's state, without changing that state."""

import datetime as dt
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from itertools import takewhile

from askaloud.matcher.kct import Forest, Sample
from askaloud.matcher.reading import NO_CHANGE, Decision, Reading, Refusal
from askaloud.matcher.tailored.matcher import Matcher
from askaloud.parser import Parser
from askaloud.parser.sentence import Sentence
from askaloud.pipeline.dialogue import clarifying, labels
from askaloud.pipeline.dialogue.dropping import recalled
from askaloud.pipeline.dialogue.following import FollowUp
from askaloud.pipeline.dialogue.lexicon import Lexicon, is_harmless
from askaloud.pipeline.dialogue.model import DialogueModel
from askaloud.pipeline.dialogue.references import date_said
from askaloud.pipeline.dialogue.replying import NEITHER
from askaloud.pipeline.dialogue.state import (
    Context,
    Rows,
    State,
    TurnReading,
    as_turn,
    going_back,
    starting_over,
)
from askaloud.pipeline.dialogue.tagging import ANY_TURN, PREFIX, Tagger

NO_CONTEXT = Refusal("reference_is_clear", "There is no earlier answer to go on from. Ask a whole question.")
_REFUSED_MOVES = {
    labels.VAGUE: Refusal("change_is_clear", "Please give me a value to compare with."),
    labels.CHAT: NO_CHANGE,
    labels.ACT: Refusal("asks_the_database", "That isn't something that I can look up in this database."),
}
SURE_OF_MOVE = 0.6
COMPLETE_ODDS = 20  # for a turn that fills every slot its subject needs; against one that fills only some
NAMED_ODDS = 4  # where questions need no slot, for a turn that names its table
_FLOOR = 1e-4
# These refusals may only show that the forests took the turn the wrong way, so their runner-up gets a try.
_FAULTS_OF_TAGGING = (
    "turn_asks_something",
    "condition_was_there",
    "keywords_are_used",
    "value_was_there",
    "attributes_fit_constraints",
)
_ANY_DAY = dt.date(2000, 1, 1)  # for our own words, which hold no dates


class TurnReader:
    """One serves all of an `Asker`'s conversations. With no dialogue in the model, every turn is fresh."""

    def __init__(self, files: Mapping[str, bytes], matcher: Matcher, parser: Parser) -> None:
        model = DialogueModel.from_files(files) if files else None
        self._forests = model.forests if model else {}
        self.tagger = Tagger(model, matcher.vocabulary) if model else None
        self._matcher = matcher
        self._parse = lru_cache(maxsize=256)(lambda text: parser.parse(text, _ANY_DAY))

    def read(self, sentence: Sentence, state: State, today: dt.date) -> TurnReading:
        tagger, context = self.tagger, state.context
        if tagger is None or not sentence:
            return self._fresh(sentence)
        if state.options and (reply := self._reply(sentence, state, tagger)):
            return reply
        sample = tagger.sample(
            sentence, recalled(sentence, context.frame.where, self._matcher) if context else ()
        )
        move = tagger.ranked(labels.MOVE, sample)[0]
        if _is_command(move, sentence, tagger.lexicon):
            reading = going_back(state) if move.label == labels.UNDO else starting_over()
        elif context is None:
            reading = self._opening(sentence, sample, move, tagger)
        elif move.label in _REFUSED_MOVES:
            reading = TurnReading(sentence, None, 1.0, _REFUSED_MOVES[move.label])
        else:
            reading = self._fresh_or_follow_up(sentence, sample, context, state.rows, today, tagger)
        return replace(reading, sentence=reading.sentence or sentence, decisions=(move, *reading.decisions))

    def forest(self, name: str) -> Forest:
        """The one that a decision names."""
        return self._forests[name.removeprefix(PREFIX)]

    def _opening(self, sentence: Sentence, sample: Sample, move: Decision, tagger: Tagger) -> TurnReading:
        """A first turn is a fresh question, unless it points at something that was never said."""
        if move.label == labels.FOLLOW and move.probability >= SURE_OF_MOVE:
            tagged = next(tagger.taggings(sentence, sample))
            pointing = not {labels.THEM, labels.IT, labels.ROW, labels.BACK, labels.DROPPED}.isdisjoint(
                tagged.parts
            )
            if pointing and not self._stands_alone(sentence):
                return TurnReading(sentence, None, 1.0, NO_CONTEXT)
        return self._fresh(_without_preamble(sentence, tagger.lexicon))

    def _stands_alone(self, sentence: Sentence) -> bool:
        reading = self._matcher.read(sentence)
        return bool(reading.accepted and reading.frame and reading.frame.where)

    def _fresh(self, sentence: Sentence) -> TurnReading:
        reading = self._matcher.read(sentence)
        rivals = clarifying.rival_readings(reading, self._matcher)
        if len(rivals) > 1:
            return clarifying.asking_which([_as_fresh(rival) for rival in rivals], self._matcher.domain)
        return _as_fresh(reading)

    def _fresh_or_follow_up(
        self, sentence: Sentence, sample: Sample, context: Context, rows: Rows, today: dt.date, tagger: Tagger
    ) -> TurnReading:
        """The trees' vote is weighed with how complete the turn would be as a question of its own."""
        votes = {decision.label: decision.probability for decision in tagger.ranked(labels.MOVE, sample)}
        as_fresh, as_follow_up = (max(votes.get(move, 0), _FLOOR) for move in (labels.FRESH, labels.FOLLOW))
        if as_fresh * COMPLETE_ODDS > as_follow_up:
            fresh = self._fresh(_without_preamble(sentence, tagger.lexicon))
            as_fresh *= self._odds_of_standing_alone(fresh, context, tagger.lexicon)
            if as_fresh > as_follow_up:
                return fresh
        reading = self._follow_up(sentence, sample, context, rows, today, tagger)
        return replace(
            reading, probability=reading.probability * (as_follow_up / (as_fresh + as_follow_up)) ** 0.5
        )

    def _odds_of_standing_alone(self, fresh: Reading, context: Context, lexicon: Lexicon) -> float:
        if fresh.frame is None:
            return 1
        if not (needed := set(lexicon.expected.get(fresh.frame.subject, ()))):
            named = fresh.accepted and any(token.text in lexicon.tables for token in fresh.sentence)
            return NAMED_ODDS if named and not lexicon.expected else 1
        own, earlier = (self._matcher.domain.slots_in(*frame.where) for frame in (fresh.frame, context.frame))
        if needed <= own:
            return COMPLETE_ODDS if fresh.accepted else 1
        if not (needed <= earlier and own <= {*needed, *lexicon.details}):
            return 1
        return 1 / COMPLETE_ODDS if needed & own else 0

    def _follow_up(
        self, sentence: Sentence, sample: Sample, context: Context, rows: Rows, today: dt.date, tagger: Tagger
    ) -> TurnReading:
        def read(words: Sentence) -> TurnReading:
            refused = []
            for tagged in tagger.taggings(words, sample):
                reading = FollowUp(tagged, context, rows, today, self._matcher, tagger, self._parse).read()
                if not reading.refusal or reading.refusal.rule not in _FAULTS_OF_TAGGING:
                    return reading
                refused.append(reading)
            return refused[0]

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
            reply = tagger.ranked(labels.REPLY, tagger.sample(sentence))[0].label
            if reply == labels.NO_REPLY or not _is_all_glue(sentence, labels.REPLY, tagger.lexicon):
                return None
            if reply == labels.NEITHER:
                return TurnReading(sentence, None, 1.0, NEITHER)
            if reply not in labels.NTH[: len(state.options)]:
                return clarifying.offering(state.options, sentence)
            chosen = state.options[labels.NTH.index(reply)]
        # The doubt between the options is gone, and what they had in common stays.
        return replace(chosen.reading, probability=min(sum(o.reading.probability for o in state.options), 1))


def _is_command(move: Decision, sentence: Sentence, lexicon: Lexicon) -> bool:
    sure = move.label in (labels.UNDO, labels.RESTART) and move.probability >= SURE_OF_MOVE
    return sure and _is_all_glue(sentence, move.label, lexicon)


def _is_all_glue(sentence: Sentence, kind: str, lexicon: Lexicon) -> bool:
    return all(
        is_harmless(token) or {kind, ANY_TURN} & set(lexicon.glue.get(token.text, ())) for token in sentence
    )


def _without_preamble(sentence: Sentence, lexicon: Lexicon) -> Sentence:
    """The question after an announcement such as "another search", which the matcher would not know."""
    lead = list(takewhile(lambda token: labels.FRESH in lexicon.glue.get(token.text, ()), sentence))
    last = max((at for at, token in enumerate(lead) if not is_harmless(token)), default=-1)
    paused = next(
        (at for at in range(last + 1, min(len(lead) + 1, len(sentence))) if sentence[at].after_pause), 0
    )
    if last < 0 or not (paused or (len(lead) > 1 and lexicon.was_glue_beside(sentence, 1)[0])):
        return sentence
    return sentence[paused or max(last + 1, 2) :] or sentence


def _as_fresh(reading: Reading) -> TurnReading:
    return replace(as_turn(reading, labels.FRESH), date=date_said(reading))
