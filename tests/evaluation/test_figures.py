"""Every expected figure here can be worked out by hand."""

import csv
import io
import math
from dataclasses import replace

import numpy as np
import pytest

from askaloud.evaluation import exports
from askaloud.evaluation.acoustics import FRAME, mix
from askaloud.evaluation.corpus import CorpusCase
from askaloud.evaluation.difference import compare_runs
from askaloud.evaluation.figures import robustness, summarise
from askaloud.evaluation.outcome import Outcome, Trial
from askaloud.evaluation.plan import RunPlan
from askaloud.evaluation.report.page import difference_page
from askaloud.evaluation.saved import Run
from askaloud.evaluation.statistics import bootstrap_interval, sign_test, wilson_interval

PLAN = RunPlan("corpus", "domain", "", "vosk", 4, True, "2025-01-01", typed=True, spoken=True)


def outcome(number, typed, spoken, heard="a b c d", confidence=0.95, **case):
    def trial(verdict, **more):
        status = "rejected" if verdict == "no_answer" else "answered"
        return Trial(status, verdict, confidence=confidence, seconds={"total": 0.2, "sql": 0.05}, **more)

    trials = {"NL": trial(typed), "SLS": trial(spoken, transcript=heard, hypotheses=[heard, "a b c d"])}
    case = CorpusCase(
        str(number), "a b c d", "x.wav", **{"speaker": "ab"[number % 2], "sql": "given", **case}
    )
    return Outcome(number, case, trials, "a b c d", 5 * math.log(1 / 8), unknown_words=1, audio_seconds=2)


RUN = Run(
    PLAN,
    [
        outcome(0, "right", "right", "a b c d e"),
        outcome(1, "right", "wrong", "a x c d", confidence=0.55),
        outcome(2, "no_answer", "right"),
        outcome(3, "wrong", "no_answer", "a b"),
    ],
)


def test_a_run_of_four():
    summary = summarise(RUN)
    answers, words, speed = (
        getattr(summary.conditions["SLS"], part) for part in ("answers", "words", "speed")
    )
    assert (answers.right, answers.wrong, answers.no_answer, answers.weighted_error) == (50, 25, 25, 75)
    assert answers.calibration_error == round((0.55 + 2 * 0.05) / 3, 3)
    assert answers.risk == [(50, 0), (75, 33.3)]
    assert (words.word_error, words.substitutions, words.deletions, words.insertions) == (
        25,
        6.25,
        12.5,
        6.25,
    )
    assert (words.sentence_error, words.oracle_error, words.oracle_error_by_depth[1]) == (75, 0, 25)
    assert (words.perplexity, words.out_of_vocabulary) == (8, 25)
    assert (speed.real_time_factor, speed.stage_ms["sql"], speed.stage_ms["other"]) == (0.1, 50, 150)
    contrast = summary.contrasts["SLS"]
    assert (contrast.both_right, contrast.harmless, contrast.malign, contrast.benign, contrast.both_fail) == (
        1,
    ) * 5
    assert contrast.robustness == round(16 / 13, 2)
    assert [figures["SLS"].answers.right for figures in summary.speakers.values()] == [100, 0]


def test_robustness_gives_the_figures_in_kuhns_table():
    assert robustness(40.5, 56.9, 0.889) == 0.80
    assert robustness(12.2, 19.7, 0.961) == 0.64
    assert robustness(0, 0, 1) is None


def test_statistics():
    assert sign_test(0, 0) == sign_test(4, 4) == 1
    assert sign_test(9, 1) == sign_test(1, 9) == 22 / 1024
    assert wilson_interval(10, 10) == pytest.approx((0.7225, 1), abs=1e-4)
    reach = 1.96 * math.sqrt(0.25 / 400)
    assert bootstrap_interval([0, 1] * 200, [1] * 400) == pytest.approx((0.5 - reach, 0.5 + reach), abs=0.006)


def test_two_runs_are_paired_by_id_and_reference():
    later = [
        outcome(1, "right", "right"),
        outcome(0, "right", "wrong", "a b c d e"),
        outcome(3, "wrong", "right"),
        outcome(2, "right", "right", sql="another question"),
    ]
    difference = compare_runs(RUN, Run(replace(PLAN, digests={"noise": "x"}), later))
    assert (difference.cases, difference.unpaired, difference.differs_in) == (3, 1, ["noise"])
    spoken = difference.conditions["SLS"]
    assert (spoken.fixed, spoken.broken) == (["1", "3"], ["0"])
    assert (spoken.measures["right"].change, spoken.measures["word_error"].change) == (33.33, -25)
    assert difference.conditions["NL"].measures["right"].interval == (0, 0)


def test_every_changed_verdict_is_reported_and_a_stopped_run_is_marked():
    before = Run(
        PLAN, [outcome(n, "right", v) for n, v in enumerate(["no_answer", "wrong", "wrong", "right"])]
    )
    after = Run(PLAN, [outcome(n, "right", v) for n, v in enumerate(["wrong", "no_answer", "wrong"])])
    difference = compare_runs(before, after)
    assert (difference.conditions["SLS"].changed, difference.unfinished) == (["0", "1"], {"later": (3, 4)})
    assert "no_answer,wrong" in exports.difference_csv(before, after, difference)
    page = difference_page(before, after, difference, "two runs")
    assert "no answer → wrong" in page and "UNFINISHED: the later run has 3 of 4 cases" in page


def test_the_turns_of_a_dialogue_are_not_separate_evidence():
    def p(**case):
        runs = (Run(PLAN, [outcome(n, v, v, **case) for n in range(8)]) for v in ("wrong", "right"))
        return compare_runs(*runs).conditions["NL"].measures["right"].p

    assert (p(), p(dialogue="one")) == (2 / 256, 1)


def test_text_stays_text_in_csv_and_trn():
    run = Run(PLAN, [outcome(0, "right", "right", "=1+(2)", speaker="@a b-c")])
    row = list(csv.DictReader(io.StringIO(exports.run_csv(run).removeprefix("\ufeff"))))[1]
    assert (row["transcript"], row["speaker"], row["word_errors"]) == ("'=1+(2)", "'@a b-c", "4")
    assert exports.trn_files(run) == {"ref.trn": "a b c d (.a.b.c-0)\n", "sls.trn": "=1+2 (.a.b.c-0)\n"}


@pytest.mark.parametrize("noise_frames", [1, 9])
def test_noise_is_mixed_at_the_ratio_of_the_loudest_frames(noise_frames):
    speech = np.repeat(np.float32([0, 0.3, 0.1]), FRAME)
    mixed = mix(speech, np.full(noise_frames * FRAME, 0.7, np.float32), 20, seed=1)
    assert (mixed[FRAME] - mixed[0]) / mixed[0] == pytest.approx(10, rel=1e-4)
