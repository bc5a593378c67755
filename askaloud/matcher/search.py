"""The likeliest outlines of a question, found by Lawler's k-best search over the forests' decisions."""

import heapq
import math
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

from askaloud.matcher.decisions import Decider, Facts, Option, sample_of_facts
from askaloud.matcher.kct import Forest, Sample
from askaloud.matcher.outline import Outline
from askaloud.parser.linking.catalog import Item

MOST_OUTLINES = 16  # each costs a pass through the forests
LEAST_ODDS = 0.015  # against the likeliest outline; ranking lifts the right one from further down once in 600

_Place = tuple[str, int | None]  # a forest, and what it was asked about


@dataclass(frozen=True, slots=True)
class Vote:
    """One forest's verdict on one thing, the likeliest option first."""

    forest: str
    about: int | None  # a token; for `keep` an earlier part, and for `way` a scope
    options: Sequence[Any]
    evidence: Sequence[Sample | Facts]  # what each option was scored on
    probabilities: Sequence[float]

    def sample(self, option: int) -> Sample:
        found = self.evidence[option]
        return found if isinstance(found, Sample) else sample_of_facts(found)


@dataclass(frozen=True, slots=True)
class Derivation:
    outline: Outline
    steps: Sequence[tuple[Vote, int]]  # each decision, and which of its options was taken

    @property
    def log_probability(self) -> float:
        return sum(math.log(vote.probabilities[taken]) for vote, taken in self.steps)


def derivations(decider: Decider, forests: Mapping[str, Forest]) -> Iterator[Derivation]:
    """Each outline proposes those that depart from it at one later decision."""
    judge, tie_break = _Forests(forests), count()
    waiting: list[tuple[float, int, dict[_Place, int], int]] = [(0, next(tie_break), {}, 0)]
    best = -math.inf
    for _ in range(MOST_OUTLINES):
        if not waiting or -waiting[0][0] < best + math.log(LEAST_ODDS):
            return
        _, _, judge.forced, settled = heapq.heappop(waiting)
        judge.steps = []
        found = Derivation(decider.outline(judge), judge.steps)
        yield found
        best = max(best, whole := found.log_probability)
        for n, (vote, _) in enumerate(found.steps[settled:], settled + 1):
            for other, probability in enumerate(vote.probabilities[1:], 1):
                if (odds := probability / vote.probabilities[0]) < LEAST_ODDS:
                    break
                departure = judge.forced | {(vote.forest, vote.about): other}
                heapq.heappush(waiting, (-whole - math.log(odds), next(tie_break), departure, n))


class _Forests:
    """Takes each forest's first option, unless another is `forced`. No forest is asked the same twice."""

    def __init__(self, forests: Mapping[str, Forest]) -> None:
        self._forests = forests
        self._votes: dict[Hashable, Vote] = {}
        self.forced: dict[_Place, int] = {}
        self.steps: list[tuple[Vote, int]] = []

    def label(self, forest: str, about: int | None, sample: Sample, allowed: Sequence[str]) -> str:
        key = (forest, about, sample.facts, sample.focus, allowed)
        if key not in self._votes:
            trees = self._forests[forest]
            known = dict(zip(trees.labels, trees.scores([sample])[0].tolist(), strict=True))
            scores = [known.get(label, -30) for label in allowed]
            self._votes[key] = _vote(forest, about, allowed, [sample] * len(allowed), scores)
        return str(self._take(self._votes[key]))

    def choice(
        self, forest: str, about: int, key: Hashable, rivals: Callable[[], Sequence[tuple[Option, Facts]]]
    ) -> Option | None:
        key = (forest, about, key)
        if key not in self._votes:
            if not (found := rivals()):
                return None
            options, facts = zip(*found, strict=True)
            scores = self._forests[forest].scores_of_facts(facts)[:, 0].tolist()
            self._votes[key] = _vote(forest, about, options, facts, scores)
        taken: Option = self._take(self._votes[key])
        return taken

    def hint(self, at: int) -> Item | None:
        return None

    def _take(self, vote: Vote) -> Any:
        taken = self.forced.get((vote.forest, vote.about), 0)
        self.steps.append((vote, taken))
        return vote.options[taken]


def _vote(
    forest: str,
    about: int | None,
    options: Sequence[Any],
    evidence: Sequence[Sample | Facts],
    scores: list[float],
) -> Vote:
    order = sorted(range(len(scores)), key=scores.__getitem__, reverse=True)
    odds = [math.exp(scores[n] - scores[order[0]]) + 1e-12 for n in order]
    total = sum(odds)
    return Vote(
        forest, about, [options[n] for n in order], [evidence[n] for n in order], [o / total for o in odds]
    )
