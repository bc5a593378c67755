"""Choosing among a recognizer's hypotheses by what they mean."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from askaloud.frame import Frame
from askaloud.recognizer.hypothesis import Hypothesis

if TYPE_CHECKING:
    from askaloud.matcher.reading import Reading

SCORE_SCALE = 0.7  # makes the differences between scores into log odds
MARGIN = 4.0  # a hypothesis that scores this much less than the best is not read
MOST_READINGS = 5
# People ask more sound questions than unsound ones, so a refused hypothesis counts for less. It still
# counts: a clear "to Lisbon" outweighs a faint "to Boston".
REFUSED_WEIGHT = 0.3


@dataclass(frozen=True, slots=True)
class Candidate:
    hypothesis: Hypothesis
    reading: Reading
    weight: float


@dataclass(frozen=True, slots=True)
class Choice:
    hypothesis: Hypothesis
    reading: Reading
    confidence: float  # that the reading's frame is what was asked
    candidates: tuple[Candidate, ...]  # every hypothesis that was read


def choose(hypotheses: Sequence[Hypothesis], understand: Callable[[str], Reading]) -> Choice:
    """Pool the hypotheses that mean the same, and take the heaviest pool. All refusals are one pool."""
    best = hypotheses[0].score
    candidates = []
    pools: defaultdict[Frame | None, list[Candidate]] = defaultdict(list)
    for hypothesis in hypotheses[:MOST_READINGS]:
        if best - hypothesis.score <= MARGIN:
            reading = understand(hypothesis.text)
            sense = reading.probability if reading.accepted else REFUSED_WEIGHT
            candidates.append(
                Candidate(hypothesis, reading, math.exp(SCORE_SCALE * (hypothesis.score - best)) * sense)
            )
            pools[reading.frame if reading.accepted else None].append(candidates[-1])
    pool = max(pools.values(), key=_weight)
    chosen = pool[0]
    share = _weight(pool) / (_weight(candidates) or 1)
    return Choice(chosen.hypothesis, chosen.reading, share * chosen.reading.probability, tuple(candidates))


def _weight(candidates: Sequence[Candidate]) -> float:
    return sum(candidate.weight for candidate in candidates)
