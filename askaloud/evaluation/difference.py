"""Two saved runs, case by case: what was fixed, what broke, and whether chance could explain it."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from askaloud.evaluation.figures import PENALTY, percent
from askaloud.evaluation.outcome import TYPED, Outcome
from askaloud.evaluation.saved import Run
from askaloud.evaluation.statistics import bootstrap_interval, sign_test
from askaloud.evaluation.words import transcribed, word_errors
from askaloud.support.errors import InputError

Pair = tuple[Outcome, Outcome]


@dataclass(frozen=True, slots=True)
class Change:
    """In percent, and in points."""

    before: float
    after: float
    change: float
    interval: tuple[float, float]
    p: float


@dataclass(frozen=True, slots=True)
class Changes:
    measures: Mapping[str, Change]
    fixed: Sequence[str]  # ids
    broken: Sequence[str]
    changed: Sequence[str]  # from one failure to another, as from no answer to a wrong one

    @property
    def by_kind(self) -> Mapping[str, Sequence[str]]:
        """Every case whose verdict changed, the worst news first."""
        return {"broken": self.broken, "changed": self.changed, "fixed": self.fixed}


@dataclass(frozen=True, slots=True)
class Difference:
    cases: int
    unpaired: int  # cases that only one run has, or that differ between them
    differs_in: Sequence[str]
    conditions: Mapping[str, Changes]
    unfinished: Mapping[str, tuple[int, int]]  # "earlier" or "later" -> its cases done, and in all


def paired(before: Run, after: Run) -> dict[str, Pair]:
    """The cases that have the same id, words and reference. Their recordings may differ."""

    def asked(outcome: Outcome) -> object:
        return outcome.case.text, outcome.case.sql, outcome.case.slots, outcome.case.reject

    old = {outcome.case.id: outcome for outcome in before.outcomes}
    same = (new for new in after.outcomes if new.case.id in old and asked(old[new.case.id]) == asked(new))
    return {new.case.id: (old[new.case.id], new) for new in same}


def compare_runs(before: Run, after: Run) -> Difference:
    pairs = list(paired(before, after).values())
    if not pairs:
        raise InputError("The two runs have no case in common.")
    shared = [condition for condition in after.plan.conditions if condition in before.plan.conditions]
    if not shared:
        had = " and ".join(", ".join(run.plan.conditions) for run in (before, after))
        raise InputError(f"The two runs have no condition in common: they have {had}.")
    ids = {outcome.case.id for run in (before, after) for outcome in run.outcomes}
    return Difference(
        len(pairs),
        len(ids) - len(pairs),
        after.plan.differences(before.plan),
        {name: _changes([p for p in pairs if all(name in o.trials for o in p)], name) for name in shared},
        {
            name: (run.done, run.plan.cases)
            for name, run in (("earlier", before), ("later", after))
            if run.done < run.plan.cases
        },
    )


def _changes(pairs: Sequence[Pair], condition: str) -> Changes:
    def is_right(outcome: Outcome) -> bool:
        return outcome.trials[condition].verdict == "right"

    measures = {}
    if judged := [pair for pair in pairs if all(outcome.trials[condition].verdict for outcome in pair)]:
        measures["right"] = _change(judged, is_right)
        measures["wrong"] = _change(judged, lambda o: o.trials[condition].verdict == "wrong")
        measures["weighted_error"] = _change(judged, lambda o: PENALTY[o.trials[condition].verdict or ""])
    counted = {outcome.number for outcome in transcribed([new for old, new in pairs if old.said])}
    if counted and condition != TYPED:
        measures["word_error"] = _change(
            [pair for pair in pairs if pair[1].number in counted],
            lambda outcome: word_errors(outcome.said, outcome.trials[condition].transcript),
            lambda outcome: len((outcome.said or "").split()),
        )
    return Changes(
        measures,
        fixed=[new.case.id for old, new in judged if is_right(new) and not is_right(old)],
        broken=[new.case.id for old, new in judged if is_right(old) and not is_right(new)],
        changed=[
            new.case.id
            for old, new in judged
            if old.trials[condition].verdict != new.trials[condition].verdict
            and not (is_right(old) or is_right(new))
        ],
    )


def _change(
    pairs: Sequence[Pair], count: Callable[[Outcome], int], size: Callable[[Outcome], int] = lambda _: 1
) -> Change:
    # The turns of a dialogue stand or fall together, so they are drawn, and tested, as one.
    units: defaultdict[object, list[Pair]] = defaultdict(list)
    for pair in pairs:
        units[pair[1].case.dialogue or pair[1].number].append(pair)
    shifts = [sum(count(new) - count(old) for old, new in unit) for unit in units.values()]
    sizes = [sum(size(new) for _, new in unit) for unit in units.values()]
    low, high = bootstrap_interval(shifts, sizes)
    return Change(
        percent(sum(count(old) for old, _ in pairs), sum(sizes), 2),
        percent(sum(count(new) for _, new in pairs), sum(sizes), 2),
        percent(sum(shifts), sum(sizes), 2),
        (percent(low, 1, 2), percent(high, 1, 2)),
        sign_test(sum(shift > 0 for shift in shifts), sum(shift < 0 for shift in shifts)),
    )
