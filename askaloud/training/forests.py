"""Growing the forests that decide an outline, from lessons."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from askaloud.matcher import decisions
from askaloud.matcher.kct import Corpus, Forest, Sample
from askaloud.matcher.kct.pairs import Contest, PairFitter
from askaloud.matcher.ranking import RANK, TRUST
from askaloud.matcher.usual_words import is_of_a_kind, is_of_the_wording
from askaloud.training.teaching import Lesson

_USUAL: dict[str, Any] = {
    "trees": 100, "leaves": 8, "rate": 0.15, "smoothing": 1.5, "least_gain": 0.1, "symbol_share": 0.4,
    "nesting": 1, "lengths": False,
}  # fmt: skip
# Most of the work goes where most of the errors are: what a word does, and which column it means.
_SETTINGS: dict[str, dict[str, Any]] = {
    decisions.ROLE: _USUAL | {"trees": 120, "leaves": 16, "rate": 0.18, "nesting": 0, "searched": 7000},
    decisions.TARGET: _USUAL | {"trees": 500, "leaves": 32, "rate": 0.09, "smoothing": 4, "searched": 9000},
    decisions.KEEP: _USUAL | {"trees": 150, "leaves": 12, "rate": 0.12},
    decisions.MOVE: _USUAL | {"trees": 120, "rate": 0.12},
    decisions.WAY: _USUAL | {"leaves": 5, "rate": 0.1},
    **dict.fromkeys((decisions.OPERATOR, decisions.AGGREGATE, decisions.MODE), _USUAL),
    **dict.fromkeys((decisions.JOINT, decisions.DIRECTION), _USUAL),
    **dict.fromkeys((decisions.SCOPE, decisions.GRAIN), _USUAL | {"leaves": 5, "trees": 60}),
    # Many of their facts say much the same, so each tree sees few of them.
    RANK: {"trees": 500, "leaves": 16, "rate": 0.06, "smoothing": 14, "searched": 8000, "symbol_share": 0.15},
    TRUST: {
        "trees": 600,
        "leaves": 16,
        "rate": 0.04,
        "smoothing": 20,
        "searched": 8000,
        "symbol_share": 0.15,
    },
}


@dataclass(frozen=True, slots=True)
class Plan:
    settings: Mapping[str, Mapping[str, Any]]  # by forest
    start: Mapping[str, Forest]  # those that boosting goes on from
    least_sources: int  # a tree may only ask about symbols that so many databases have


# A word from fewer than three databases tells of those databases, and not of the language.
FROM_NOTHING = Plan(_SETTINGS, {}, 3)


def going_on_from(shipped: Mapping[str, Forest], trees: int) -> Plan:
    """Small trees, since there is little to learn from.

    The shipped forests are sure of which column a word means, so a domain needs many more trees to teach them
    another. Those that judge whole frames see each example once, and would learn it by heart.
    """
    small = _USUAL | {"leaves": 6, "rate": 0.25, "nesting": 0, "smoothing": 1, "symbol_share": 0.25}
    small["trees"] = 3 * trees // 2
    choosing = small | {"trees": 3 * trees, "leaves": 10, "rate": 0.3, "least_gain": 0.05, "smoothing": 0.5}
    judging = small | {"trees": trees, "rate": 0.12, "smoothing": 3, "least_gain": 0.5, "symbol_share": 0.4}
    own = dict.fromkeys(decisions.CHOOSING, choosing) | dict.fromkeys((RANK, TRUST), judging)
    return Plan({name: own.get(name, small) for name in _SETTINGS}, shipped, 1)


@dataclass(frozen=True, slots=True)
class Taught:
    lesson: Lesson
    weight: float = 1.0
    source: int = 0  # the number of its database
    fold: int = 0


def grow_forests(name: str, taught: Sequence[Taught], plan: Plan, folds: Sequence[int]) -> dict[int, Forest]:
    """A forest without each fold, if any lesson is left for it. They share one corpus, to save time."""
    after = plan.start.get(name)
    chooses = name in decisions.CHOOSING
    if chooses:
        runs = [
            (run, right, t)
            for t in taught
            for own, run, right in t.lesson.chosen
            if own == name and len(run) > 1
        ]
        owners = [t for *_, t in runs]
        samples = [(sample, t.source) for run, _, t in runs for sample in run]
        marks = [[n == right for n in range(len(run))] for run, right, _ in runs]
    else:
        rows = [(sample, label, t) for t in taught for own, sample, label in t.lesson.labelled if own == name]
        rows = [row for row in rows if not after or row[1] in after.labels]
        owners = [t for *_, t in rows]
        samples, labels = [(sample, t.source) for sample, _, t in rows], [label for _, label, _ in rows]
    if not samples:
        return {}
    corpus = Corpus([sample for sample, _ in samples], [source for _, source in samples], plan.least_sources)
    forests = {}
    for fold in folds:
        forest, weights = Forest(**plan.settings[name]), [t.weight * (t.fold != fold) for t in owners]
        if any(weights):
            forests[fold] = (
                forest.fit_choices(corpus, marks, weights, after)
                if chooses
                else forest.fit(corpus, labels, weights, after)
            )
    if name == decisions.TARGET and not after and all(t.fold in forests for t in owners):
        return _with_pairs(forests, runs, plan.least_sources)
    return forests


def _with_pairs(
    forests: Mapping[int, Forest], runs: Sequence[tuple[Sequence[Sample], int, Taught]], least_sources: int
) -> dict[int, Forest]:
    """Each run is scored by the forest that never saw its fold, so the pairs learn from real errors."""
    contests = [
        Contest(run, [n == right for n in range(len(run))], forests[t.fold].scores(run)[:, 0], t.source)
        for run, right, t in runs
    ]
    fitter = PairFitter(contests, is_of_the_wording, is_of_a_kind, least_sources)
    return {
        fold: forest.with_pairs(fitter.fit([t.weight * (t.fold != fold) for *_, t in runs]))
        for fold, forest in forests.items()
    }
