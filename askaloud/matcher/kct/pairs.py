"""Trees of just two questions, by the ten thousand: "is this fact there, and that one too?"

A grown tree spends its questions on what is common. That "bought" goes with a table of customers is rare, and
one of very many such things. So each pair of facts gets a small score, and all are fitted at once to the
errors that the grown trees still make.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeAlias

import numpy as np

from askaloud.matcher.kct.corpus import Array, ranges
from askaloud.matcher.kct.sample import Sample

PairScores: TypeAlias = Mapping[str, Mapping[str, float]]  # by the first fact, and then the second
AND = " & "
_OUT_OF_THE_RUNNING = 6  # in log odds behind the likeliest; such a rival has no error to learn from
_STEPS, _STEP, _MOMENTUM = 40, 0.12, 0.7  # of the descent, which has settled by then
# A source's samples repeat one another, so they overstate what they show. These did best on held-out sources.
_SMOOTHING, _SHARE_TAKEN = 2.0, 0.6
_LEAST_SCORE = 0.02  # smaller ones are most of the pairs, and change next to no choice
_LOTS_KEPT = 1024  # the sets of facts of a long question


class PairScorer:
    def __init__(self, scores: PairScores) -> None:
        self._scores, self._seconds = scores, frozenset[str]().union(*scores.values())
        self._known = lru_cache(_LOTS_KEPT)(self._known_in)

    def score(self, lots: Sequence[frozenset[str]]) -> float:
        """Of one sample, whose facts may come in several sets."""
        known = list(map(self._known, lots))
        seconds = [second for _, found in known for second in found]
        return sum(row.get(second, 0) for rows, _ in known for row in rows for second in seconds)

    def _known_in(self, facts: frozenset[str]) -> tuple[list[Mapping[str, float]], list[str]]:
        # Sorted, so that a sum is the same in every process.
        return [self._scores[fact] for fact in sorted(self._scores.keys() & facts)], sorted(
            self._seconds & facts
        )


def pairs_in(scores: PairScores, facts: frozenset[str]) -> dict[str, float]:
    """The score of each pair that holds, by its two facts written as one."""
    return {
        f"{first}{AND}{second}": scores[first][second]
        for first in sorted(scores.keys() & facts)
        for second in sorted(scores[first].keys() & facts)
    }


@dataclass(frozen=True, slots=True)
class Contest:
    """Rivals, as scored by trees that were not grown on them."""

    samples: Sequence[Sample]
    right: Sequence[bool]
    scores: Array
    source: int


class PairFitter:
    """Indexes the pairs once, for any number of fits."""

    def __init__(
        self,
        contests: Sequence[Contest],
        is_first: Callable[[str], bool],
        is_second: Callable[[str], bool],
        least_sources: int,
    ) -> None:
        running = [
            np.flatnonzero((c.scores > c.scores.max() - _OUT_OF_THE_RUNNING) | c.right) for c in contests
        ]
        self._contests = np.flatnonzero([len(rivals) > 1 for rivals in running])
        kept = [(contests[n], running[n]) for n in self._contests.tolist()]
        self._sizes = np.array([len(rivals) for _, rivals in kept])
        self._start = np.concatenate([contest.scores[rivals] for contest, rivals in kept])
        self._right = np.concatenate([np.array(contest.right)[rivals] for contest, rivals in kept])
        facts = [contest.samples[n].facts for contest, rivals in kept for n in rivals.tolist()]
        self._firsts, first, first_counts = _numbered(facts, is_first)
        self._seconds, second, second_counts = _numbered(facts, is_second)
        widths = second_counts.repeat(first_counts)
        partners = ranges((second_counts.cumsum() - second_counts).repeat(first_counts), widths)
        self._codes, pair = np.unique(
            first.repeat(widths) * len(self._seconds) + second[partners], return_inverse=True
        )
        row = np.arange(len(facts), dtype=np.int32).repeat(first_counts * second_counts)
        source = np.repeat([contest.source for contest, _ in kept], self._sizes)
        sources = source.max() + 1
        is_general = np.bincount(np.unique(pair * sources + source[row]) // sources) >= least_sources
        self._codes, self._row = self._codes[is_general], row[is_general[pair]]
        self._pair = (is_general.cumsum() - 1)[pair[is_general[pair]]]

    def fit(self, weights: Sequence[float]) -> PairScores:
        """`weights` has one for each contest."""
        sizes, firsts = self._sizes, self._sizes.cumsum() - self._sizes
        weight = np.asarray(weights)[self._contests].repeat(sizes)
        scores, speed, squares = np.zeros((3, len(self._codes)))
        for _ in range(_STEPS):
            total = self._start + np.bincount(self._row, scores[self._pair], len(self._start))
            odds = np.exp(total - np.maximum.reduceat(total, firsts).repeat(sizes))
            wanted, expected = (
                each / np.add.reduceat(each, firsts).repeat(sizes) for each in (odds * self._right, odds)
            )
            error = weight * (wanted - expected)
            gradient = np.bincount(self._pair, error[self._row], len(scores)) - _SMOOTHING * scores
            squares += gradient**2  # each pair's steps shrink at its own pace (AdaGrad)
            speed = _MOMENTUM * speed + (1 - _MOMENTUM) * gradient / np.sqrt(squares + 1)
            scores += _STEP * speed
        scores *= _SHARE_TAKEN
        found: dict[str, dict[str, float]] = {}
        telling = np.abs(scores) >= _LEAST_SCORE
        for code, score in zip(self._codes[telling].tolist(), scores[telling].tolist(), strict=True):
            first, second = divmod(code, len(self._seconds))
            found.setdefault(self._firsts[first], {})[self._seconds[second]] = round(score, 2)
        return found


def _numbered(
    samples: Iterable[frozenset[str]], is_wanted: Callable[[str], bool]
) -> tuple[list[str], Array, Array]:
    """The wanted facts in order; the numbers of each sample's, end to end; and how many each sample has."""
    samples = list(samples)
    facts = sorted(filter(is_wanted, frozenset[str]().union(*samples)))
    numbers = {fact: number for number, fact in enumerate(facts)}
    wanted = frozenset(facts)
    own = [sorted(map(numbers.__getitem__, wanted & sample)) for sample in samples]
    return facts, np.array([n for found in own for n in found]), np.array([len(found) for found in own])
