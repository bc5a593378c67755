"""Choosing among a recognizer's hypotheses by what they mean. The database has no say in it."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from askaloud.core.frame import Frame
from askaloud.matcher.kct import Forest
from askaloud.matcher.reading import Reading
from askaloud.pipeline.speech.calibration import WEIGHTS, Evidence, heard_right
from askaloud.pipeline.speech.choosing_sense import sensible
from askaloud.recognizer.hypothesis import Hypothesis

SCORE_SCALE = 0.7  # makes the differences between scores into log odds
MARGIN = 3.0  # a hypothesis that scores this much less than the best is not read
MOST_READINGS = 5
# People ask more sound questions than unsound ones, so a refused hypothesis counts for less. It still
# counts: a clear "to Lisbon" outweighs a faint "to Boston".
REFUSED_WEIGHT = 0.3
UNLISTED = 0.005  # the mass of all that the search lost, where the best hypothesis has 1


@dataclass(frozen=True, slots=True)
class Candidate:
    hypothesis: Hypothesis
    reading: Reading
    heard: float  # its mass by sound and n-gram, where the best hypothesis has 1
    meant: float  # how far the trees and the meta-rules believe that somebody would say it


@dataclass(frozen=True, slots=True)
class Choice:
    hypothesis: Hypothesis
    reading: Reading
    confidence: float  # that the reading's frame is what was asked
    evidence: Evidence


def choose(
    hypotheses: Sequence[Hypothesis],
    understand: Callable[[str], Reading],
    engine: str = "vosk",
    sense: Forest | None = None,
) -> Choice:
    """Pool the hypotheses that mean the same, and take the heaviest pool. All refusals are one pool."""
    best = hypotheses[0].score
    masses = [math.exp(SCORE_SCALE * (hypothesis.score - best)) for hypothesis in hypotheses]
    candidates = []
    pools: defaultdict[Frame | None, list[Candidate]] = defaultdict(list)
    for hypothesis, mass in zip(hypotheses[:MOST_READINGS], masses, strict=False):
        if best - hypothesis.score <= MARGIN:
            reading = understand(hypothesis.text)
            candidates.append(Candidate(hypothesis, reading, mass, _meant(reading, sense)))
            pools[reading.frame if reading.accepted else None].append(candidates[-1])
    pool = max(pools.values(), key=_weight)
    hypothesis, reading = pool[0].hypothesis, pool[0].reading
    # What was not read may mean something else, but more often it differs by an "a" or a "the".
    unread = REFUSED_WEIGHT * sum(masses[len(candidates) :]) + UNLISTED
    others = _weight(candidates) - _weight(pool) + unread * pool[0].meant
    evidence = Evidence(
        margin=math.log((_weight(pool) + 1e-9) / (others + 1e-9)),
        spread=math.log(sum(masses)),
    )
    confidence = heard_right(evidence, WEIGHTS[engine]) * reading.probability
    return Choice(hypothesis, reading, confidence, evidence)


def _meant(reading: Reading, sense: Forest | None) -> float:
    if not reading.accepted or reading.frame is None:
        return REFUSED_WEIGHT
    # The learned meta-rule only ever counts against a frame.
    return reading.probability * (min(1, 2 * sensible(reading.frame, sense)) if sense else 1)


def _weight(candidates: Iterable[Candidate]) -> float:
    return sum(candidate.heard * candidate.meant for candidate in candidates)
