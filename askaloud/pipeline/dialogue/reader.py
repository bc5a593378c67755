"""Reading a turn in the light of a conversation's state, without changing that state."""

import datetime as dt
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from itertools import takewhile

from askaloud.matcher.kct import Forest, Sample
from askaloud.matcher.reading import NO_CHANGE, Decision, Reading, Refusal
from askaloud.matcher.tailored.matcher import TailoredMatcher, offering_the_rest
from askaloud.matcher.tailored.outline import NAME
from askaloud.parser import Parser
from askaloud.parser.listed_words import listed_words
from askaloud.parser.sentence import Sentence
from askaloud.pipeline.dialogue import clarifying, labels
from askaloud.pipeline.dialogue.dropping import asks_to_drop, recalled
from askaloud.pipeline.dialogue.following import FollowUp
from askaloud.pipeline.dialogue.lexicon import TurnLexicon, is_harmless
from askaloud.pipeline.dialogue.merging import Where
from askaloud.pipeline.dialogue.model import DialogueModel
from askaloud.pipeline.dialogue.overruling import LOST_NEGATION, rules_out, with_row_marked
from askaloud.pipeline.dialogue.placed_turns import only_asks_for, read_placed, with_every_row
from askaloud.pipeline.dialogue.pointing import rows_pointed_at, with_pick
from askaloud.pipeline.dialogue.references import date_said
from askaloud.pipeline.dialogue.replying import NEITHER, reply_words, says
from askaloud.pipeline.dialogue.state import (
    Context,
    Rows,
    State,
    TurnReading,
    as_turn,
    going_back,
    starting_over,
)
from askaloud.pipeline.dialogue.tagging import ANY_TURN, PREFIX, TurnTagger

NO_CONTEXT = Refusal("reference_is_clear", "There is no earlier answer to go on from. Ask a whole question.")
_REFUSED_MOVES = {
    labels.VAGUE: Refusal("change_is_clear", "Please give me a value to compare with."),
    labels.CHAT: NO_CHANGE,
    labels.ACT: Refusal("asks_the_database", "That isn't something that I can look up in this database."),
}
# A move needs the first to overrule the matcher, and the second where a mistake would cost a sound question.
SURE_OF_MOVE, SURELY_FOLLOWS = 0.6, 0.9
COMPLETE_ODDS = 20  # for a turn that fills every slot its subject needs; against one that fills only some
NAMED_ODDS = 4  # where questions need no slot, for a turn that names its table
_FLOOR = 1e-4  # a vote of zero would leave no odds to weigh
# These refusals may only show that the forests took the turn the wrong way, so their runner-up gets a try.
_FAULTS_OF_TAGGING = (
    "turn_asks_something",
    "condition_was_there",
    "keywords_are_used",
    "words_are_claimed",
    "value_was_there",
    "attributes_fit_constraints",
)
_ANY_DAY = dt.date(2000, 1, 1)  # for our own words, which hold no dates


class TurnReader:
    """One serves all of an `Asker`'s conversations. With no dialogue in the model, every turn is fresh."""

    def __init__(self, files: Mapping[str, bytes], matcher: TailoredMatcher, parser: Parser) -> None:
        model = DialogueModel.from_files(files) if files else None
        self._forests = model.forests if model else {}
        self.tagger = TurnTagger(model, matcher.vocabulary, matcher.domain.language) if model else None
        self._matcher = matcher
        self._parse = lru_cache(maxsize=256)(lambda text: parser.parse(text, _ANY_DAY))

    def read(self, sentence: Sentence, state: State, today: dt.date) -> TurnReading:
        reading = self._read(sentence, state, today)
        if reading.move == labels.FRESH or self._stumbles_on_a_drop(reading):
            return reading
        return offering_the_rest(reading, sentence, lambda rest: self._read(rest, state, today))

    def _stumbles_on_a_drop(self, reading: TurnReading) -> bool:
        """Without its "forget", a turn would ask for the opposite, so the rest is not offered."""
        tagger, words = self.tagger, reading.refusal.words if reading.refusal else ()
        return tagger is not None and any(asks_to_drop(word, tagger, self._matcher) for word in words)

    def _read(self, sentence: Sentence, state: State, today: dt.date) -> TurnReading:
        tagger, context = self.tagger, state.context
        if tagger is None or not sentence:
            return self._fresh(sentence)
        if state.options and (reply := self._reply(sentence, state, tagger)):
            return reply
        if says(sentence, "undo", self._matcher.domain.language):
            return replace(going_back(state), sentence=sentence)
        if context and all(
            token.text in reply_words(self._matcher.domain.language)["padding"] for token in sentence
        ):
            return TurnReading(sentence, None, 1.0, NO_CHANGE)
        if context and (placed := self._by_place(sentence, context, state.rows, today, tagger)):
            return placed
        sample = self._sample(sentence, context, tagger)
        move = tagger.ranked(labels.MOVE, sample)[0]
        if _is_command(move, sentence, tagger.lexicon):
            reading = going_back(state) if move.label == labels.UNDO else starting_over()
        elif context is None:
            reading = self._opening(sentence, sample, move, state.refused, tagger)
        elif move.label in _REFUSED_MOVES:
            reading = TurnReading(sentence, None, 1.0, _REFUSED_MOVES[move.label])
        else:
            reading = self._fresh_or_follow_up(sentence, sample, context, state.rows, today, tagger)
        return replace(reading, sentence=reading.sentence or sentence, decisions=(move, *reading.decisions))

    def forest(self, name: str) -> Forest:
        """The one that a decision names."""
        return self._forests[name.removeprefix(PREFIX)]

    def _sample(self, sentence: Sentence, context: Context | None, tagger: TurnTagger) -> Sample:
        return tagger.sample(
            sentence, recalled(sentence, context.frame.where, self._matcher) if context else ()
        )

    def _by_place(
        self, sentence: Sentence, context: Context, rows: Rows, today: dt.date, tagger: TurnTagger
    ) -> TurnReading | None:
        """A follow-up that points at rows or counts places. No tree has a say in which those are."""
        domain, placing = self._matcher.domain, self._matcher.places.find(sentence)
        pointing = rows_pointed_at(sentence, placing, context, rows, domain)
        if pointing is None and placing is None:
            return with_every_row(sentence, context, domain)
        words = pointing.words if pointing else slice(placing.start, placing.end)  # type: ignore[union-attr]
        is_bare = only_asks_for(words, sentence, context.frame, domain)
        if not is_bare and self._is_no_follow_up(sentence, context, tagger):
            return None
        if rules_out(sentence[: words.start], domain.language):
            return TurnReading(sentence, None, 1.0, LOST_NEGATION)

        def read(said: Sentence, earlier: Context) -> TurnReading:
            return self._follow_up(said, self._sample(said, earlier, tagger), earlier, rows, today, tagger)

        if pointing is None:
            return read_placed(placing, sentence, context, domain, read) if placing else None
        if isinstance(pointing.picked, Refusal):
            return TurnReading(sentence, None, 1.0, pointing.picked)
        if is_bare:
            frame = with_pick(context.frame, pointing.picked)
            return TurnReading(sentence, frame, context.confidence, move=labels.FOLLOW, date=context.date)
        pointer = self._parse(listed_words(domain.language, "places")["the pick"][0])
        said = (*sentence[: words.start], *pointer, *sentence[words.stop :])
        sample = self._sample(said, context, tagger)
        if (move := tagger.ranked(labels.MOVE, sample)[0].label) in _REFUSED_MOVES:
            return TurnReading(sentence, None, 1.0, _REFUSED_MOVES[move])
        return self._follow_up(said, sample, context, rows, today, tagger, pointer, pointing.picked)

    def _is_no_follow_up(self, sentence: Sentence, context: Context, tagger: TurnTagger) -> bool:
        move = tagger.ranked(labels.MOVE, self._sample(sentence, context, tagger))[0]
        odds = self._odds_of_standing_alone(self._matcher.read(sentence), context, tagger.lexicon)
        return (
            odds > 1
            or (odds == 1 and move.label == labels.FRESH)
            or _is_command(move, sentence, tagger.lexicon)
        )

    def _opening(
        self, sentence: Sentence, sample: Sample, move: Decision, refused: bool, tagger: TurnTagger
    ) -> TurnReading:
        """A first turn is a fresh question, unless it points at something that was never said."""
        if move.label == labels.FOLLOW and move.probability >= SURE_OF_MOVE:
            tagged = next(tagger.taggings(sentence, sample))
            pointing = not {labels.THEM, labels.IT, labels.ROW, labels.BACK, labels.DROPPED}.isdisjoint(
                tagged.parts
            )
            # After a refusal, "only Delta" goes on from a question that we could not read.
            if (refused and move.probability >= SURELY_FOLLOWS) or (
                pointing and not self._stands_alone(sentence)
            ):
                return TurnReading(sentence, None, 1.0, NO_CONTEXT)
        return self._fresh(_without_preamble(sentence, tagger.lexicon))

    def _stands_alone(self, sentence: Sentence) -> bool:
        reading = self._matcher.read(sentence)
        return bool(reading.accepted and reading.frame and reading.frame.where)

    def _fresh(self, sentence: Sentence) -> TurnReading:
        reading = self._matcher.read(sentence)
        rivals = clarifying.each_value(reading, sentence, self._matcher.read)
        if len(rivals) > 1:
            return clarifying.asking_which([_as_fresh(rival) for rival in rivals], self._matcher.domain)
        return _as_fresh(reading)

    def _fresh_or_follow_up(
        self,
        sentence: Sentence,
        sample: Sample,
        context: Context,
        rows: Rows,
        today: dt.date,
        tagger: TurnTagger,
    ) -> TurnReading:
        """The trees' vote is weighed with how complete the turn would be as a question of its own."""
        votes = {decision.label: decision.probability for decision in tagger.ranked(labels.MOVE, sample)}
        as_fresh, as_follow_up = (max(votes.get(move, 0), _FLOOR) for move in (labels.FRESH, labels.FOLLOW))
        if as_fresh * COMPLETE_ODDS > as_follow_up:
            fresh = self._fresh(_without_preamble(sentence, tagger.lexicon))
            as_fresh *= self._odds_of_standing_alone(fresh, context, tagger.lexicon)
            if as_fresh > as_follow_up:
                return fresh
        if self._has_unknown_ends(sentence, context, tagger.lexicon):
            return self._fresh(sentence)
        follows = as_follow_up / (as_fresh + as_follow_up)
        return self._follow_up(sentence, sample, context, rows, today, tagger, follows=follows)

    def _has_unknown_ends(self, sentence: Sentence, context: Context, lexicon: TurnLexicon) -> bool:
        """Whether it has as many names as a whole question, though we don't know them all."""
        vocabulary, needed = self._matcher.vocabulary, len(lexicon.expected.get(context.frame.subject, ()))
        unknown = [
            at
            for at, token in enumerate(sentence)
            if vocabulary.is_unknown(token) and not lexicon.is_glue(token)
        ]
        if not unknown or needed < 2:
            return False
        known = sum(any(m.label in vocabulary.kinds for m in token.meanings) for token in sentence)
        if known + sum(at - 1 not in unknown for at in unknown) < needed:
            return False
        return any(decision.label.startswith(NAME) for decision in self._matcher.read(sentence).decisions)

    def _asks_for_a_definition(self, fresh: Reading, context: Context) -> bool:
        """ "What does XY stand for" names a row of another table by its key, and needs no context."""
        frame = fresh.frame
        if not (frame and fresh.accepted and fresh.probability >= SURELY_FOLLOWS and len(frame.where) == 1):
            return False
        columns = tuple(test.column for test in frame.constraints())
        is_by_key = (
            frame.subject != context.frame.subject
            and columns == self._matcher.domain.table(frame.subject).key
        )
        # The word that asks comes before the name or after it. "What about XY" has none.
        vocabulary, asks = self._matcher.vocabulary, self._matcher.asks
        telling = [token for token in fresh.sentence if "function" not in token.kinds]
        lead = takewhile(lambda token: "determiner" not in token.kinds, fresh.sentence)
        is_asked = any(map(vocabulary.is_own, telling[-1:])) or any(
            token in telling and not (token.meanings or asks.is_a_noun(token)) for token in lead
        )
        return is_by_key and "question" in fresh.sentence[0].kinds and is_asked

    def _odds_of_standing_alone(self, fresh: Reading, context: Context, lexicon: TurnLexicon) -> float:
        if fresh.frame is None:
            return 1
        if self._asks_for_a_definition(fresh, context):
            return COMPLETE_ODDS**2
        if not (needed := set(lexicon.expected.get(fresh.frame.subject, ()))):
            named = fresh.accepted and any(token.text in lexicon.tables for token in fresh.sentence)
            is_another = fresh.frame.where and fresh.frame.subject != context.frame.subject
            return NAMED_ODDS if named and (is_another or not lexicon.expected) else 1
        own, earlier = (self._matcher.domain.slots_in(*frame.where) for frame in (fresh.frame, context.frame))
        if needed <= own:
            return COMPLETE_ODDS if fresh.accepted else 1
        if not (needed <= earlier and own <= {*needed, *lexicon.details}):
            return 1
        return 1 / COMPLETE_ODDS if needed & own else 0

    def _follow_up(
        self,
        sentence: Sentence,
        sample: Sample,
        context: Context,
        rows: Rows,
        today: dt.date,
        tagger: TurnTagger,
        pointer: Sentence = (),
        picked: Where = (),
        follows: float = 1.0,  # the probability that the turn is a follow-up at all
    ) -> TurnReading:
        def read(words: Sentence) -> TurnReading:
            refused: list[TurnReading] = []
            for tagged in tagger.taggings(words, sample):
                marked = with_row_marked(tagged, pointer) if pointer else tagged
                marked = replace(marked, probability=marked.probability * follows)
                reading = FollowUp(
                    marked, context, rows, today, self._matcher, tagger, self._parse, picked
                ).read()
                if (
                    refused and reading.frame == context.frame
                ):  # a second try that changes nothing found nothing
                    continue
                if not reading.refusal or reading.refusal.rule not in _FAULTS_OF_TAGGING:
                    return reading
                refused.append(reading)
            return refused[0]

        reading = read(sentence)
        rivals = clarifying.each_value(reading, sentence, read)
        if len(rivals) > 1:
            return clarifying.asking_which(rivals, self._matcher.domain, context.frame)
        return reading

    def _reply(self, sentence: Sentence, state: State, tagger: TurnTagger) -> TurnReading | None:
        """None if the speaker has gone on to something else."""
        # A whole question that was proposed shares its words with too many other questions.
        parts = () if state.options[0].is_proposed else state.options
        chosen = clarifying.named_by(sentence, parts, self._parse, self._matcher) if parts else None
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


def _is_command(move: Decision, sentence: Sentence, lexicon: TurnLexicon) -> bool:
    sure = move.label in (labels.UNDO, labels.RESTART) and move.probability >= SURE_OF_MOVE
    return sure and _is_all_glue(sentence, move.label, lexicon)


def _is_all_glue(sentence: Sentence, kind: str, lexicon: TurnLexicon) -> bool:
    return all(
        is_harmless(token) or {kind, ANY_TURN} & set(lexicon.glue.get(token.text, ())) for token in sentence
    )


def _without_preamble(sentence: Sentence, lexicon: TurnLexicon) -> Sentence:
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
