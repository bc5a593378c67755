"""Grows all the matcher's forests, from nothing or from the shipped ones.

The last two forests judge what the others propose, so they must see proposals for questions that the others
never saw. The cases are therefore dealt into folds, and each fold is tried on forests grown without it.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from sys import intern
from typing import Any, TypeVar

from askaloud.core.frame import Frame
from askaloud.matcher.claims import LEAVES_OUT
from askaloud.matcher.kct import Corpus, Forest, Sample
from askaloud.matcher.ranking import (
    RANK,
    RIGHT,
    TREES_SHARE,
    TRUST,
    WRONG,
    Ranked,
    is_undecided,
    rank,
    sense_of,
    with_agreement,
)
from askaloud.matcher.reading import Agreement, Doubt, Refusal
from askaloud.matcher.refusing import refusal_of
from askaloud.matcher.whole_facts import rank_samples
from askaloud.pipeline.comparing import agreement
from askaloud.support.errors import UnusableExample
from askaloud.support.forking import forked_map
from askaloud.training.cases import Case, Source
from askaloud.training.forests import Plan, Taught, grow_forests
from askaloud.training.judging import RowJudge
from askaloud.training.teaching import lesson_for

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")
Forests = Mapping[str, Forest]
Progress = Callable[[Iterable[Any], int, str], Iterable[Any]]  # results, how many, and the step's name
_ALL = -1  # the fold that is left out of the forests that are kept: none


def quietly(results: Iterable[Any], total: int, step: str) -> Iterable[Any]:
    return results


@dataclass(frozen=True, slots=True)
class Attempt:
    """The frames that were proposed for one case. Each field but the first two has an entry for each."""

    case: Case
    source: int  # the place of its source
    frames: Sequence[Frame] = ()
    samples: Sequence[Sample] = ()
    log_probabilities: Sequence[float] = ()
    senses: Sequence[tuple[Hashable, ...]] = ()
    right: Sequence[bool] = ()
    exact: Sequence[bool] = ()  # right without help from context columns, if any frame is
    refusals: Sequence[Refusal | None] = ()


@dataclass(frozen=True, slots=True)
class _First:
    """The frame that was ranked first, as the last forest sees it."""

    trial: Attempt
    sample: Sample
    is_right: bool


@dataclass(frozen=True, slots=True)
class HeldOutResult:
    """What became of a case, with no forest grown on its fold."""

    trial: Attempt
    first: int | None = None  # the frame that was ranked first
    confidence: float = 0.0
    is_right: bool = False

    def is_answered(self, least_confidence: float, guess: bool = False) -> bool:
        refusal = self.first is None or self.trial.refusals[self.first]
        if guess:
            return not refusal or (isinstance(refusal, Refusal) and refusal.rule == LEAVES_OUT)
        return not refusal and self.confidence >= least_confidence


@dataclass(frozen=True, slots=True)
class Grown:
    forests: Forests
    unusable: Sequence[tuple[Case, str]]
    outcomes: Sequence[HeldOutResult]  # none if there were no folds


class Grower:
    def __init__(self, plan: Plan, folds: int, jobs: int, progress: Progress = quietly) -> None:
        """With fewer than two `folds`, cases are tried on the forests that learned them."""
        self._plan, self._jobs, self._progress = plan, jobs, progress
        self._folds = list(range(folds)) if folds > 1 else []

    def grow(self, sources: Sequence[Source]) -> Grown:
        taught, unusable = self.teach(sources)
        deciding = self.grow_deciding(taught, [_ALL, *self._folds])
        del taught
        judging, outcomes = self.grow_judging(self.try_out(sources, deciding), sources)
        return Grown({**deciding[_ALL], **judging}, unusable, outcomes)

    def teach(self, sources: Sequence[Source]) -> tuple[list[Taught], list[tuple[Case, str]]]:
        numbers = _numbers(sources)
        found = self._map(lambda n: _teach(sources[n], numbers[n]), range(len(sources)), "Aligning")
        return [each for taught, _ in found for each in taught], [
            each for _, unusable in found for each in unusable
        ]

    def grow_deciding(self, taught: Sequence[Taught], folds: Sequence[int]) -> dict[int, Forests]:
        """The forests that decide an outline, grown without each of these folds."""

        def grow(name: str) -> dict[int, bytes]:
            return {
                fold: forest.to_bytes()
                for fold, forest in grow_forests(name, taught, self._plan, folds).items()
            }

        names = [name for name in self._plan.settings if name not in (RANK, TRUST)]
        forests = {fold: dict(self._plan.start) for fold in folds}
        for name, grown in zip(names, self._map(grow, names, "Growing"), strict=True):
            for fold, stored in grown.items():
                forests[fold][name] = Forest.from_bytes(stored)
        return dict(forests)

    def try_out(self, sources: Sequence[Source], deciding: Mapping[int, Forests]) -> list[Attempt]:
        jobs = sorted({(n, case.fold) for n, source in enumerate(sources) for case in source.cases})

        def run(job: tuple[int, int]) -> list[Attempt]:
            n, fold = job
            cases = [case for case in sources[n].cases if case.fold == fold and case.scored]
            return _try_out(replace(sources[n], cases=cases), n, deciding.get(fold) or deciding[_ALL])

        return [trial for trials in self._map(run, jobs, "Trying") for trial in trials]

    def grow_judging(
        self, trials: Sequence[Attempt], sources: Sequence[Source]
    ) -> tuple[Forests, list[HeldOutResult]]:
        """The forests that rank frames and trust the first, and how they do on folds that they never saw."""
        numbers = _numbers(sources)
        rankers = self._rankers(trials, numbers)
        ranked = [
            (t, rank(rankers.get(t.case.fold, rankers[_ALL]), t.samples, t.log_probabilities, t.senses))
            for t in trials
            if t.samples
        ]
        compared = self._compared(ranked, sources)
        firsts = [_First(trial, found.trust, trial.right[found.order[0]]) for trial, found in ranked]
        trusters = self._trusters([*firsts, *compared.values()], numbers)
        outcomes = [HeldOutResult(trial) for trial in trials if self._folds and not trial.samples]
        for n, (trial, found) in enumerate(ranked if self._folds else ()):
            first, truster = firsts[n], trusters[trial.case.fold]
            trust = truster.probabilities(first.sample)[RIGHT]
            if n in compared and is_undecided(trust):
                first, trust = compared[n], truster.probabilities(compared[n].sample)[RIGHT]
            outcomes.append(HeldOutResult(trial, found.order[0], trust, first.is_right))
        return {RANK: rankers[_ALL], TRUST: trusters[_ALL]}, outcomes

    def _compared(
        self, ranked: Sequence[tuple[Attempt, Ranked]], sources: Sequence[Source]
    ) -> dict[int, _First]:
        """For each trial in doubt, what the last forest is asked once the rivals have been run."""
        doubts: dict[int, dict[int, Doubt]] = {}
        for n, (trial, found) in enumerate(ranked):
            if not trial.refusals[found.order[0]] and (doubt := found.doubt(trial.frames)):
                doubts.setdefault(trial.source, {})[n] = doubt

        def run(source: int) -> list[tuple[int, Agreement, bool]]:
            with sources[source].open() as database:
                judge, judged = RowJudge(database), []
                for n, doubt in doubts[source].items():
                    trial, first = ranked[n][0], ranked[n][1].order[0]
                    if agreed := agreement(trial.frames[first], doubt, database.domain, judge.result):
                        is_right = trial.right[first]
                        if agreed.frame != trial.frames[first]:
                            is_right, _ = judge.verdict(agreed.frame, trial.case.reference, trial.case.frame)
                        judged.append((n, agreed, is_right))
                return judged

        compared = {}
        for n, agreed, is_right in chain(*self._map(run, list(doubts), "Comparing")):
            trial, found = ranked[n]
            sample = with_agreement(trial.frames[found.order[0]], doubts[trial.source][n], agreed)
            compared[n] = _First(trial, sample, is_right)
        return compared

    def _rankers(self, trials: Sequence[Attempt], numbers: Sequence[int]) -> dict[int, Forest]:
        kept = [trial for trial in trials if any(trial.exact) and not all(trial.exact)]
        known = [TREES_SHARE * each for trial in kept for each in trial.log_probabilities]
        marks, after = [trial.exact for trial in kept], self._plan.start.get(RANK)
        return self._by_fold(
            RANK,
            [(sample, numbers[trial.source]) for trial in kept for sample in trial.samples],
            [trial.case for trial in kept],
            lambda forest, corpus, weights: forest.fit_choices(corpus, marks, weights, after, known),
        )

    def _trusters(self, firsts: Sequence[_First], numbers: Sequence[int]) -> dict[int, Forest]:
        labels, after = [RIGHT if first.is_right else WRONG for first in firsts], self._plan.start.get(TRUST)
        return self._by_fold(
            TRUST,
            [(first.sample, numbers[first.trial.source]) for first in firsts],
            [first.trial.case for first in firsts],
            lambda forest, corpus, weights: forest.fit(corpus, labels, weights, after),
        )

    def _by_fold(
        self,
        name: str,
        samples: Sequence[tuple[Sample, int]],
        cases: Sequence[Case],
        fit: Callable[[Forest, Corpus, list[float]], Forest],
    ) -> dict[int, Forest]:
        """A forest without each fold, and one with all. The samples come with their databases' numbers."""
        plan, folds = self._plan, [_ALL, *self._folds]
        if not samples:
            return dict.fromkeys(folds, plan.start[name])
        corpus = Corpus([sample for sample, _ in samples], [n for _, n in samples], plan.least_sources)

        def grow(fold: int) -> bytes:
            weights = [case.weight * (case.fold != fold) for case in cases]
            return (
                fit(Forest(**plan.settings[name]), corpus, weights) if any(weights) else plan.start[name]
            ).to_bytes()

        return dict(
            zip(folds, map(Forest.from_bytes, self._map(grow, folds, f"Growing {name}")), strict=True)
        )

    def _map(self, work: Callable[[_Item], _Result], items: Sequence[_Item], step: str) -> list[_Result]:
        return list(self._progress(forked_map(work, items, self._jobs), len(items), step))


def _numbers(sources: Sequence[Source]) -> list[int]:
    names = list(dict.fromkeys(source.name for source in sources))
    return [names.index(source.name) for source in sources]


def _teach(source: Source, number: int) -> tuple[list[Taught], list[tuple[Case, str]]]:
    taught, unusable = [], []
    with source.open() as database:
        judge = RowJudge(database)
        for case, decider in source.deciders(source.matcher(), lambda case: case.frame):
            if case.frame and case.reference:
                try:
                    lesson = lesson_for(decider, case.frame, case.reference, judge)
                    taught.append(Taught(lesson, case.weight, number, case.fold))
                except UnusableExample as error:
                    unusable.append((case, str(error)))
    return taught, unusable


def _try_out(source: Source, number: int, forests: Forests) -> list[Attempt]:
    matcher, trials = source.matcher(forests), []
    with source.open() as database:
        judge = RowJudge(database)
        for case, decider in source.deciders(matcher, bool):
            question, proposals = decider.question, matcher.proposals(decider)
            if isinstance(proposals, Refusal):
                trials.append(Attempt(case, number))
                continue
            right, exact = zip(
                *(judge.verdict(proposal.frame, case.reference, case.frame) for proposal in proposals),
                strict=True,
            )
            trials.append(
                Attempt(
                    case,
                    number,
                    [proposal.frame for proposal in proposals],
                    # With equal facts as one object, samples take a tenth of the memory.
                    [
                        Sample((), None, frozenset(map(intern, s.facts)))
                        for s in rank_samples(decider, proposals)
                    ],
                    [proposal.log_probability for proposal in proposals],
                    [sense_of(proposal.frame, matcher.catalog) for proposal in proposals],
                    right,
                    exact if any(exact) else right,
                    [refusal_of(question, proposal) for proposal in proposals],
                )
            )
    return trials
