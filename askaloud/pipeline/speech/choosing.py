"""Choosing among a recognizer's hypotheses by what they mean. The database has no say in it."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from operator import attrgetter

from askaloud.core.frame import Frame
from askaloud.matcher.reading import Reading
from askaloud.pipeline.speech.calibration import WEIGHTS, Evidence, heard_right
from askaloud.recognizer.hypothesis import Hypothesis, masses

MARGIN = 4.0  # a hypothesis that scores this much less than the best is not read
NEGLIGIBLE = 0.045  # of the leading meaning. If the rest of a list weighs less, it can't undo being SURE.
MOST_READINGS = 6  # each costs a parse and a match
# What the trees make of a hypothesis shows whether anybody would say it, since a misheard sentence is mostly
# garbled. So an accepted one counts by this power of its probability, and a refused one for little.
SENSE_POWER, GARBLED_WEIGHT = 2, 0.2
UNKNOWN_WEIGHT = 0.7  # unless it has words from outside: "to Lisbon" is to outweigh a fainter "to Boston"
UNREAD_WEIGHT = 0.3  # what was not read may mean something else, but more often differs by an "a" or a "the"
UNLISTED = 0.005  # the mass of all that the search lost, where the best hypothesis has 1
SURE = 0.9  # of having heard right. Listening again when surer than this mends almost nothing.
FAIRLY_SURE = 0.7  # enough after a second pass: further ones then seldom change the answer
SURELY_OTHER = 0.9  # of the list's mass, on talk that is not meant for us


@dataclass(frozen=True, slots=True)
class Pool:
    """Hypotheses that mean the same, with the heaviest to stand for them. All refusals are one meaning."""

    hypothesis: Hypothesis
    reading: Reading
    weight: float  # by sound and n-gram, and by how far the trees believe that somebody would say it


@dataclass(frozen=True, slots=True)
class Choice:
    hypotheses: Sequence[Hypothesis]
    meanings: Sequence[Pool]  # the heaviest first
    evidence: Evidence
    heard: float  # the probability that the first meaning is that of the words said
    other_talk: float  # the share of the list that sounds like no question for this domain

    @property
    def hypothesis(self) -> Hypothesis:
        return self.meanings[0].hypothesis

    @property
    def reading(self) -> Reading:
        return self.meanings[0].reading

    @property
    def confidence(self) -> float:
        """That the reading's frame is what was asked."""
        return self.heard * self.reading.probability


def choose_listening(
    lists: Iterable[Sequence[Hypothesis]], understand: Callable[[str], Reading], engine: str
) -> Choice | None:
    """Take ever better lists for one recording until one leaves no doubt. None if nothing was said."""
    choice, understand = None, cache(understand)
    for passes, hypotheses in enumerate(lists, 1):
        if not hypotheses:
            break
        choice = choose(hypotheses, understand, engine)
        is_other_talk = choice.other_talk >= SURELY_OTHER and not choice.reading.accepted
        if is_other_talk or choice.heard >= (SURE if passes == 1 else FAIRLY_SURE):
            break
    return choice


def choose(
    hypotheses: Sequence[Hypothesis], understand: Callable[[str], Reading], engine: str = "vosk"
) -> Choice:
    listed = list(zip(hypotheses, masses(hypotheses), strict=True))
    pools: defaultdict[Frame | None, list[Pool]] = defaultdict(list)
    total = left = sum(mass for _, mass in listed)
    for hypothesis, mass in listed[:MOST_READINGS]:
        lead = max(map(_weight, pools.values()), default=0)
        if hypotheses[0].score - hypothesis.score > MARGIN or left < NEGLIGIBLE * lead:
            break
        left -= mass
        reading = understand(hypothesis.text)
        meaning = Pool(hypothesis, reading, mass * _meant(hypothesis, reading))
        pools[reading.frame if reading.accepted else None].append(meaning)
    pooled = (replace(max(pool, key=attrgetter("weight")), weight=_weight(pool)) for pool in pools.values())
    best, *rivals = meanings = sorted(pooled, key=lambda meaning: -meaning.weight)
    unread = UNREAD_WEIGHT * left + UNLISTED
    others = _weight(rivals) + unread * _meant(best.hypothesis, best.reading)
    evidence = Evidence(margin=math.log((best.weight + 1e-9) / (others + 1e-9)), spread=math.log(total))
    other_talk = sum(mass for hypothesis, mass in listed if hypothesis.other_talk) / total
    return Choice(hypotheses, meanings, evidence, heard_right(evidence, WEIGHTS[engine]), other_talk)


def _meant(hypothesis: Hypothesis, reading: Reading) -> float:
    if reading.accepted and reading.frame:
        return reading.probability**SENSE_POWER
    return UNKNOWN_WEIGHT if hypothesis.unknown or hypothesis.other_talk else GARBLED_WEIGHT


def _weight(meanings: Iterable[Pool]) -> float:
    return sum(meaning.weight for meaning in meanings)
