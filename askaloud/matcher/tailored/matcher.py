"""The matcher: the likeliest frame that accounts for every word and breaks no rule."""

from __future__ import annotations

import heapq
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import count, islice
from math import prod
from typing import ClassVar, TypeVar

from askaloud.core.conditions import in_any_order
from askaloud.core.frame import Frame
from askaloud.matcher.claims import LEAVES_OUT
from askaloud.matcher.kct import Sample
from askaloud.matcher.kct.panel import Panel, Poll
from askaloud.matcher.reading import (
    LEAST_CONFIDENCE,
    Agreement,
    Decision,
    Doubt,
    Reading,
    Refusal,
    impossible_value,
)
from askaloud.matcher.tailored.accounting import Accountant
from askaloud.matcher.tailored.calibration import QUESTIONS
from askaloud.matcher.tailored.decisions import decide_outline, panel_of
from askaloud.matcher.tailored.folding import read_nested
from askaloud.matcher.tailored.framing import frame_from_labels
from askaloud.matcher.tailored.keywords import links_of
from askaloud.matcher.tailored.knowledge import Knowledge
from askaloud.matcher.tailored.outline import NONE, REJECT, TailoredOutline
from askaloud.matcher.tailored.rules import broken_tailored_rule
from askaloud.matcher.tailored.vocabulary import Symbols
from askaloud.matcher.tailored.weekdays import with_other_days
from askaloud.parser.sentence import Sentence, as_written

# A rejected frame gives way to another only if the trees thought that one nearly as likely. Otherwise
# a real contradiction would be "mended" into a question that nobody asked.
NEARLY_AS_LIKELY = 0.05
MOST_OUTLINES = 12  # each costs a pass through the forests
_SURE = 0.6  # a reading with this confidence is answered whatever its rivals give
_MOST_RIVALS = 3  # each costs a query

NO_QUESTION = Refusal("asks_the_database", "That doesn't sound like a question for this database.")

AnyReading = TypeVar("AnyReading", bound=Reading)
_Forced = Mapping[tuple[str, int | None], str]  # decisions held to a label other than the trees' first

# Given a forest's name, a sample and a way to ask that forest, returns the votes that are to count.
Steer = Callable[[str, Sample, Callable[[Sample], Mapping[str, float]]], Mapping[str, float]]


@dataclass(frozen=True)
class TailoredMatcher(Knowledge):
    steer: Steer | None = None
    least_confidence: ClassVar[float] = LEAST_CONFIDENCE

    def read(self, sentence: Sentence) -> Reading:
        """The best accepted reading, or else the best reading with its refusal."""
        return offering_the_rest(self._read_whole(sentence), sentence, self._read_whole)

    def read_plainly(self, sentence: Sentence) -> Reading:
        """As the trees have it: with no places in an order, and nothing offered in its stead."""
        if self.inventory.phrases:
            return read_nested(sentence, self, self.readings)
        return self.read_flat(sentence)

    @cached_property
    def _panel(self) -> Panel:
        return panel_of(self.forests, self.inventory)

    def steered(self, steer: Steer) -> TailoredMatcher:
        other = replace(self, steer=steer)
        vars(other).update(places=self.places, asks=self.asks, _panel=self._panel)  # these are slow to make
        return other

    def _read_whole(self, sentence: Sentence) -> Reading:
        placing = self.places.find(sentence)

        def completed(reading: Reading) -> Reading:
            if not (reading.accepted and reading.frame):
                return reading
            frame = with_other_days(reading.frame, sentence, self.domain)
            placed = placing.applied_alone(frame, sentence, self.domain) if placing else frame
            if isinstance(placed, Refusal):
                return replace(reading, refusal=placed, offers=())
            offers = tuple(offer for offer in map(completed, reading.offers) if offer.accepted)
            doubt = reading.doubt if placed == reading.frame else None
            return replace(reading, frame=placed, offers=offers, doubt=doubt)

        plain = self.read_plainly(placing.reduced(sentence) if placing else sentence)
        reading = completed(plain)
        if reading.accepted or not plain.accepted:
            return reading
        as_said = self.read_plainly(sentence)  # a domain's examples may have taught the trees such a phrase
        return as_said if as_said.frame and as_said.frame.limit else reading

    def broken_rule(self, frame: Frame) -> Refusal | None:
        return broken_tailored_rule(frame, self.domain, self.inventory)

    def reconsidered(
        self, reading: Reading, agreement: Callable[[Frame, Doubt], Agreement | None]
    ) -> Reading:
        """With the confidence that it has once its rivals are run: those with the same rows are no rivals."""
        frame, doubt = reading.frame, reading.doubt
        agreed = agreement(frame, doubt) if frame and doubt and reading.accepted else None
        if not (doubt and agreed and agreed.share):
            return reading
        confidence = QUESTIONS.of(doubt.share + agreed.share, reading.fit)
        frame = agreed.frame if confidence >= self.least_confidence else frame
        return replace(reading, frame=frame, probability=confidence, doubt=None)

    def read_flat(self, sentence: Sentence) -> Reading:
        seen = []
        for reading in self.readings(sentence):
            seen.append(reading)
            # No later one can do better, and there is no call for rivals.
            if reading.accepted and reading.fit == 1 and QUESTIONS.of(reading.probability, 1) >= _SURE:
                break
        if not any(reading.accepted for reading in seen) and (family := self._called_for(seen[0])):
            seen.append(next(self.readings(sentence, family)))
        return _pooled([reading for reading in seen if reading.accepted]) or seen[0]

    def _called_for(self, reading: Reading) -> str | None:
        """The global forest that could claim the phrase for which the reading was refused."""
        if not (reading.outline and reading.refusal and reading.refusal.rule == LEAVES_OUT):
            return None
        strengths: dict[str, float] = defaultdict(float)
        for token in self.vocabulary.symbols(reading.refusal.words):
            for part, strength in links_of(token, self.keywords).items():
                strengths[part.partition(":")[0]] += strength
        idle = (name for name in self.inventory.families if reading.outline.whole.get(name) == NONE)
        return max((name for name in idle if name in strengths), key=strengths.__getitem__, default=None)

    def readings(self, sentence: Sentence, needed: str | None = None) -> Iterator[Reading]:
        """One or more readings, the likeliest first, each with the rule that it breaks, if any.

        `needed` is a forest that must give some condition.
        """
        symbols = self.vocabulary.symbols(sentence)
        accountant = Accountant(sentence, symbols, self)
        if refusal := impossible_value(sentence) or accountant.unknown_word():
            yield Reading(sentence, None, accountant.probability, refusal, None, tuple(accountant.decisions))
            return
        for outline, decisions in islice(self._outlines(sentence, symbols, needed), MOST_OUTLINES):
            probability = accountant.probability * prod(decision.probability for decision in decisions)
            built = (
                NO_QUESTION
                if outline.subject == REJECT
                else frame_from_labels(outline, self.inventory, self.domain)
            )
            frame, refusal = (None, built) if isinstance(built, Refusal) else (built, None)
            fit = 1.0
            if frame is not None:
                fit, unused = accountant.account(outline, frame)
                refusal, frame = self.broken_rule(frame) or unused, accountant.in_asked_order(frame)
            made = (*accountant.decisions, *decisions)
            yield Reading(sentence, frame, probability, refusal, outline, made, fit)
            if outline.subject == REJECT:
                return

    def _outlines(
        self, sentence: Sentence, symbols: Symbols, needed: str | None
    ) -> Iterator[tuple[TailoredOutline, list[Decision]]]:
        """Lawler's k-best search: each outline proposes those that depart from it at one later decision."""
        votes: dict[tuple[str, Sample], dict[str, float]] = {}
        poll, tie_break = Poll(self._panel), count()
        waiting: list[tuple[float, int, _Forced, int]] = [(-1.0, next(tie_break), {}, 0)]
        while waiting:
            promise, _, forced, settled = heapq.heappop(waiting)
            outline, decisions = self._outline(sentence, symbols, forced, poll, votes, needed)
            yield outline, decisions
            for n, decision in enumerate(decisions[settled:], settled + 1):
                for label, probability in votes[decision.forest, decision.sample].items():
                    odds = -promise * probability / decision.probability
                    if label != decision.label and odds >= NEARLY_AS_LIKELY:
                        departure = {**forced, (decision.forest, decision.sample.focus): label}
                        heapq.heappush(waiting, (-odds, next(tie_break), departure, n))

    def _outline(
        self,
        sentence: Sentence,
        symbols: Symbols,
        forced: _Forced,
        poll: Poll,
        votes: dict[tuple[str, Sample], dict[str, float]],
        needed: str | None,
    ) -> tuple[TailoredOutline, list[Decision]]:
        decisions = []

        def decide(name: str, sample: Sample, allowed: Collection[str] | None) -> str:
            if name not in self.forests or (allowed is not None and len(allowed) == 1):
                return NONE if not allowed or NONE in allowed else next(iter(allowed))
            if (vote := votes.get((name, sample))) is None:
                ask = partial(poll.probabilities, name, labels=allowed)
                shares = self.steer(name, sample, ask) if self.steer else ask(sample)
                allowed = sorted(shares.keys() - {NONE}) if name == needed else allowed
                vote = votes[name, sample] = among(shares, allowed)
            label = forced.get((name, sample.focus)) or max(vote, key=vote.__getitem__)
            decisions.append(Decision(name, sample, label, vote[label]))
            return label

        return decide_outline(sentence, symbols, self.inventory, decide, self.asks.facts(sentence)), decisions


def _pooled(sound: Sequence[Reading]) -> Reading | None:
    """The best, with its confidence. If that is low, the other frames come with it, to be run or offered."""
    pools: dict[object, Reading] = {}
    for reading in sorted(sound, key=lambda reading: -reading.probability * reading.fit):
        meaning = reading.frame and in_any_order(reading.frame)
        first = pools.get(meaning)
        pools[meaning] = (
            replace(first, probability=first.probability + reading.probability) if first else reading
        )
    ranked = [replace(each, probability=QUESTIONS.of(each.probability, each.fit)) for each in pools.values()]
    if len(ranked) < 2 or ranked[0].probability >= _SURE:
        return next(iter(ranked), None)
    best, *others = pools.values()
    rivals = tuple((other.frame, other.probability) for other in others[:_MOST_RIVALS] if other.frame)
    return replace(ranked[0], offers=tuple(ranked), doubt=Doubt(Sample(()), best.probability, rivals))


def offering_the_rest(
    reading: AnyReading, sentence: Sentence, read: Callable[[Sentence], AnyReading]
) -> AnyReading:
    """Where one phrase is all that stands in the way, offer the question without it."""
    phrase = reading.refusal.words if reading.refusal else ()
    rest = tuple(token for token in sentence if not any(token is word for word in phrase))
    if not 0 < len(rest) < len(sentence):
        return reading
    other = read(rest)
    is_sound = other.accepted and other.probability >= LEAST_CONFIDENCE
    if not (is_sound and other.frame and other.frame.where):
        return reading
    return replace(reading, offers=(other,), passed_over=as_written(phrase))


def among(votes: Mapping[str, float], allowed: Collection[str] | None) -> dict[str, float]:
    floor = 1e-4  # an allowed label that got no vote is unlikely, not impossible
    shares = {label: max(votes.get(label, 0), floor) for label in allowed} if allowed else votes
    total = sum(shares.values())
    return {label: share / total for label, share in shares.items()}
