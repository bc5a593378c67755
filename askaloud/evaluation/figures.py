"""A run's figures. Shares are percentages, and a part is None when the corpus can't give it."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from statistics import fmean
from typing import get_args

import numpy as np

from askaloud.evaluation.outcome import DEPTHS, SPOKEN, TYPED, Outcome, Stage, Trial
from askaloud.evaluation.reference import concept_errors
from askaloud.evaluation.saved import Run
from askaloud.evaluation.statistics import wilson_interval
from askaloud.evaluation.words import count_edits, transcribed, word_errors

PENALTY = {"right": 0, "wrong": 2, "no_answer": 1, "error": 1}  # the weights of the ATIS evaluations
STAGES = ("recognizer", "parser", "matcher", "sql")
CALIBRATION_BINS = 10  # the usual number, so that figures can be compared
_MOST_POINTS = 200  # of a curve; a plot shows no more


@dataclass(frozen=True, slots=True)
class Answers:
    cases: int
    counts: Mapping[str, int]
    right: float
    right_interval: tuple[float, float]
    wrong: float
    no_answer: float
    error: float
    weighted_error: float
    dangerous: float
    concept_error: float | None
    calibration_error: float | None  # from 0 to 1
    calibration: Sequence[tuple[float, float, int]]  # each bin's mean confidence, share right and size
    risk: Sequence[
        tuple[float, float]
    ]  # the share of cases answered, and of those wrong, as the threshold falls
    right_by_depth: Mapping[int, float]
    oracle_by_depth: Mapping[int, float]


@dataclass(frozen=True, slots=True)
class Words:
    recordings: int
    words: int
    word_error: float
    correct: float
    substitutions: float
    deletions: float
    insertions: float
    sentence_error: float
    oracle_error: float
    oracle_error_by_depth: Mapping[int, float]
    perplexity: float | None
    out_of_vocabulary: float | None


@dataclass(frozen=True, slots=True)
class Speed:
    stage_ms: Mapping[str, float]  # means
    latency_ms: Mapping[str, float]  # percentiles
    real_time_factor: float | None


@dataclass(frozen=True, slots=True)
class Figures:
    cases: int
    faults: int
    answers: Answers | None
    words: Words | None
    speed: Speed | None
    blame: Mapping[str, int]


@dataclass(frozen=True, slots=True)
class Contrast:
    """Kuhn's count of what recognition does to understanding."""

    both_right: int
    both_fail: int
    malign: int  # right when typed, not when spoken
    benign: int  # right when spoken, not when typed
    harmless: int  # among those right both ways, the ones that were misheard
    robustness: float | None


@dataclass(frozen=True, slots=True)
class Summary:
    conditions: Mapping[str, Figures]
    contrasts: Mapping[str, Contrast]  # each spoken condition against the typed one
    speakers: Mapping[str, Mapping[str, Figures]]


def summarise(run: Run) -> Summary:
    def by_condition(outcomes: Sequence[Outcome]) -> dict[str, Figures]:
        return {condition: measure(outcomes, condition) for condition in run.plan.conditions}

    conditions = by_condition(run.outcomes)
    compared = run.plan.speech if run.plan.typed and run.plan.scored else ()
    speakers = defaultdict(list)
    for outcome in run.outcomes:
        if outcome.case.speaker:
            speakers[outcome.case.speaker].append(outcome)
    return Summary(
        conditions,
        {name: _contrast(run.outcomes, name, conditions[TYPED], conditions[name]) for name in compared},
        {speaker: by_condition(speakers[speaker]) for speaker in sorted(speakers)},
    )


def measure(outcomes: Sequence[Outcome], condition: str = SPOKEN) -> Figures:
    outcomes = [outcome for outcome in outcomes if condition in outcome.trials]
    trials = [outcome.trials[condition] for outcome in outcomes]
    blame = Counter(trial.blame for trial in trials)
    return Figures(
        len(trials),
        sum(trial.status == "error" for trial in trials),
        _answers([outcome for outcome in outcomes if outcome.trials[condition].verdict], condition),
        None if condition == TYPED else _words(transcribed(outcomes), condition),
        _speed([outcome for outcome in outcomes if outcome.trials[condition].seconds], condition),
        {stage: blame[stage] for stage in get_args(Stage) if blame[stage]},
    )


def robustness(typed_error: float, spoken_error: float, words_correct: float) -> float | None:
    """Kuhn's figure 9.9: NL weighted error over SLS weighted error, over the share of words heard rightly."""
    return round(typed_error / (spoken_error * words_correct), 2) if spoken_error and words_correct else None


def percent(part: float, whole: float, digits: int = 1) -> float:
    return round(100 * part / whole, digits)


def _answers(outcomes: Sequence[Outcome], condition: str) -> Answers | None:
    if not outcomes:
        return None
    trials = [outcome.trials[condition] for outcome in outcomes]
    cases = len(trials)
    counts = {verdict: sum(trial.verdict == verdict for trial in trials) for verdict in PENALTY}
    framed = [(o.concepts, o.trials[condition].concepts) for o in outcomes if o.concepts]
    concepts = sum(len(wanted) for wanted, _ in framed)
    answered = [trial for trial in trials if trial.status == "answered"]
    bins = _calibration(answered)
    gaps = sum(abs(confidence - right) * size for confidence, right, size in bins)
    low, high = wilson_interval(counts["right"], cases)
    listed = [trial for trial in trials if trial.right_at]
    # What has no list, being typed or a fault, fares the same at any depth.
    anyway = sum(trial.verdict == "right" for trial in trials if not trial.right_at)
    depths = list(enumerate(DEPTHS)) if listed else []
    return Answers(
        cases=cases,
        counts=counts,
        right=percent(counts["right"], cases),
        right_interval=(percent(low, 1), percent(high, 1)),
        wrong=percent(counts["wrong"], cases),
        no_answer=percent(counts["no_answer"], cases),
        error=percent(counts["error"], cases),
        weighted_error=percent(_penalty(counts), cases),
        dangerous=percent(sum(trial.dangerous for trial in trials), cases),
        concept_error=percent(sum(concept_errors(*pair) for pair in framed), concepts) if framed else None,
        calibration_error=round(gaps / len(answered), 3) if answered else None,
        calibration=bins,
        risk=_risk(answered, cases),
        right_by_depth={n: percent(anyway + sum(t.right_at[at] for t in listed), cases) for at, n in depths},
        oracle_by_depth={
            n: percent(
                anyway + sum(t.right_at[at] or (t.first_right or math.inf) <= n for t in listed), cases
            )
            for at, n in depths
        },
    )


def _penalty(counts: Mapping[str, int]) -> int:
    return sum(PENALTY[verdict] * count for verdict, count in counts.items())


def _calibration(answered: Sequence[Trial]) -> list[tuple[float, float, int]]:
    bins = defaultdict(list)
    for trial in answered:
        bins[min(int(trial.confidence * CALIBRATION_BINS), CALIBRATION_BINS - 1)].append(trial)
    return [
        (
            round(fmean(t.confidence for t in held), 4),
            round(fmean(t.verdict == "right" for t in held), 4),
            len(held),
        )
        for _, held in sorted(bins.items())
    ]


def _risk(answered: Sequence[Trial], cases: int) -> list[tuple[float, float]]:
    ranked = sorted(answered, key=lambda trial: -trial.confidence)
    wrong = accumulate(trial.verdict != "right" for trial in ranked)
    # No threshold parts equal confidences, so each keeps only its last point.
    points = {
        trial.confidence: (percent(n, cases), percent(errors, n))
        for n, (trial, errors) in enumerate(zip(ranked, wrong, strict=True), 1)
    }
    return list(points.values())[:: -(len(points) // _MOST_POINTS + 1)][::-1]


def _words(outcomes: Sequence[Outcome], condition: str) -> Words | None:
    if not outcomes:
        return None
    said = [outcome.said or "" for outcome in outcomes]
    trials = [outcome.trials[condition] for outcome in outcomes]
    heard = [trial.transcript or "" for trial in trials]
    edits = count_edits(said, heard)
    lists = [
        [word_errors(words, hypothesis) for hypothesis in trial.hypotheses or [""]]
        for words, trial in zip(said, trials, strict=True)
    ]
    modelled = [outcome for outcome in outcomes if outcome.log_probability is not None]
    length = sum(len((outcome.said or "").split()) for outcome in modelled)
    surprise = -sum(outcome.log_probability or 0 for outcome in modelled)
    return Words(
        recordings=len(outcomes),
        words=edits.words,
        word_error=percent(edits.errors, edits.words, 2),
        correct=percent(edits.words - edits.substitutions - edits.deletions, edits.words, 2),
        substitutions=percent(edits.substitutions, edits.words, 2),
        deletions=percent(edits.deletions, edits.words, 2),
        insertions=percent(edits.insertions, edits.words, 2),
        sentence_error=percent(sum(map(str.__ne__, said, heard)), len(outcomes)),
        oracle_error=percent(sum(map(min, lists)), edits.words, 2),
        oracle_error_by_depth={
            n: percent(sum(min(row[:n]) for row in lists), edits.words, 2) for n in DEPTHS
        },
        # Each sentence's end is predicted too, and counts as a word.
        perplexity=round(math.exp(surprise / (length + len(modelled))), 1) if modelled else None,
        out_of_vocabulary=percent(sum(o.unknown_words for o in modelled), length, 2) if modelled else None,
    )


def _speed(outcomes: Sequence[Outcome], condition: str) -> Speed | None:
    if not outcomes:
        return None
    times = [outcome.trials[condition].seconds for outcome in outcomes]
    totals = [1000 * seconds["total"] for seconds in times]
    stages = {stage: fmean(1000 * seconds.get(stage, 0) for seconds in times) for stage in STAGES}
    stages["other"] = max(0, fmean(totals) - sum(stages.values()))
    heard = [outcome for outcome in outcomes if outcome.audio_seconds and condition != TYPED]
    spent = sum(outcome.trials[condition].seconds["total"] for outcome in heard)
    return Speed(
        {stage: round(mean, 2) for stage, mean in stages.items()},
        {f"p{rank}": round(float(np.percentile(totals, rank)), 1) for rank in (50, 90, 99)},
        round(spent / sum(outcome.audio_seconds for outcome in heard), 4) if heard else None,
    )


def _contrast(outcomes: Sequence[Outcome], condition: str, typed: Figures, spoken: Figures) -> Contrast:
    paired = [o for o in outcomes if TYPED in o.trials and o.trials[TYPED].verdict]
    rights = [(o.trials[TYPED].verdict == "right", o.trials[condition].verdict == "right") for o in paired]
    count = Counter(rights)
    harmless = sum(
        all(both) and bool(outcome.said) and outcome.said != outcome.trials[condition].transcript
        for outcome, both in zip(paired, rights, strict=True)
    )
    ratio = None
    if typed.answers and spoken.answers and spoken.words:
        errors = (_penalty(answers.counts) / answers.cases for answers in (typed.answers, spoken.answers))
        ratio = robustness(next(errors), next(errors), spoken.words.correct / 100)
    return Contrast(
        count[True, True], count[False, False], count[True, False], count[False, True], harmless, ratio
    )
