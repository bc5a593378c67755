"""Figures as tables of text, the same for the terminal and the report."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, get_args

from askaloud.evaluation.difference import Difference
from askaloud.evaluation.figures import STAGES, Figures, Summary
from askaloud.evaluation.outcome import SPOKEN, TYPED, Stage
from askaloud.evaluation.saved import Run

UNFINISHED = "UNFINISHED"  # begins a fact about a run that was stopped early
NOT_APPLICABLE = "-"


@dataclass(frozen=True, slots=True)
class ReportTable:
    headings: Sequence[str]  # the first is the table's title
    rows: Sequence[Sequence[str]]


# A row's name, and how to write its cell from one part of a condition's figures.
_Rows = Mapping[str, Callable[[Any], str | None]]
_ANSWERS: _Rows = {
    "Right": lambda a: f"{a.right:.1f}%",
    "  95% interval": lambda a: "{:.1f} to {:.1f}".format(*a.right_interval),
    "Wrong": lambda a: f"{a.wrong:.1f}%",
    "  dangerous": lambda a: f"{a.dangerous:.1f}%",
    "No answer": lambda a: f"{a.no_answer:.1f}%",
    "Error": lambda a: f"{a.error:.1f}%" if a.counts["error"] else None,
    "Weighted error": lambda a: f"{a.weighted_error:.1f}",
    "Concept error": lambda a: _written(a.concept_error, "{:.1f}%"),
    "Calibration error": lambda a: _written(a.calibration_error, "{:.3f}"),
}
_WORDS: _Rows = {
    "Word error": lambda w: f"{w.word_error:.2f}%",
    "  sub / del / ins": lambda w: f"{w.substitutions:.1f} / {w.deletions:.1f} / {w.insertions:.1f}",
    "  N-best oracle": lambda w: f"{w.oracle_error:.2f}%",
    "Sentence error": lambda w: f"{w.sentence_error:.1f}%",
    "Perplexity": lambda w: _written(w.perplexity, "{:.1f}"),
    "Out of vocabulary": lambda w: _written(w.out_of_vocabulary, "{:.2f}%"),
}


def _stage_cell(stage: str) -> Callable[[Any], str | None]:
    return lambda speed: _written(speed.stage_ms[stage] or None, "{:.1f}")


_SPEED: _Rows = {
    "Real-time factor": lambda s: _written(s.real_time_factor, "{:.3f}"),
    "ms: p50 / p90 / p99": lambda s: " / ".join(f"{ms:.0f}" for ms in s.latency_ms.values()),
    **{f"  mean in {stage}": _stage_cell(stage) for stage in (*STAGES, "other")},
}
_CONTRAST: _Rows = {
    "Right both ways": lambda c: str(c.both_right),
    "  though misheard": lambda c: str(c.harmless),
    "Malign: right only as NL": lambda c: str(c.malign),
    "Benign: right only as SLS": lambda c: str(c.benign),
    "Right neither way": lambda c: str(c.both_fail),
    "Robustness": lambda c: _written(c.robustness, "{:.2f}"),
}
_SPEAKER: Mapping[str, Callable[[Figures], str | None]] = {
    "Right": lambda f: f"{f.answers.right:.1f}%" if f.answers else None,
    "Wrong": lambda f: f"{f.answers.wrong:.1f}%" if f.answers else None,
    "Weighted": lambda f: f"{f.answers.weighted_error:.1f}" if f.answers else None,
    "Word error": lambda f: f"{f.words.word_error:.2f}%" if f.words else None,
    "Real time": lambda f: _written(f.speed.real_time_factor, "{:.3f}") if f.speed else None,
}


def describe_run(run: Run) -> list[str]:
    plan, done = run.plan, run.done
    facts = [f"{done:,} cases" if done == plan.cases else f"{UNFINISHED}: {done:,} of {plan.cases:,} cases"]
    facts += [f"domain {plan.domain}", plan.engine and f"engine {plan.engine}"]
    facts += ["synthetic speech" * plan.synthetic, plan.room and f"room {Path(plan.room).name}"]
    facts += [plan.folds and f"cross-validated, folds: {plan.folds}", "" if plan.scored else "no references"]
    return list(filter(None, facts))


def run_tables(summary: Summary) -> dict[str, ReportTable]:
    """Those that the run has anything to put in."""
    conditions = summary.conditions
    blamed = [stage for stage in get_args(Stage) if any(stage in f.blame for f in conditions.values())]
    tables = {
        "answers": _table("Answers", _ANSWERS, {name: f.answers for name, f in conditions.items()}),
        "words": _table("Recognition", _WORDS, {name: f.words for name, f in conditions.items()}),
        "speed": _table("Speed", _SPEED, {name: f.speed for name, f in conditions.items()}),
        "contrast": _table("Against NL", _CONTRAST, summary.contrasts),
        "blame": ReportTable(
            ["Failures by stage", *conditions],
            [[stage, *(str(f.blame.get(stage, 0)) for f in conditions.values())] for stage in blamed],
        ),
        "speakers": _speakers(summary),
    }
    return {name: table for name, table in tables.items() if table.rows}


def speaker_tables(summary: Summary) -> list[ReportTable]:
    """The run's tables again, with a column for each speaker."""
    return list(run_tables(Summary(_by_speaker(summary)[1], {}, {})).values())


def difference_table(difference: Difference) -> ReportTable:
    rows = [
        [
            f"{condition} {name.replace('_', ' ')}",
            *(f"{found.before:.2f}", f"{found.after:.2f}", f"{found.change:+.2f}"),
            "{:+.2f} to {:+.2f}".format(*found.interval),
            "<0.001" if found.p < 0.001 else f"{found.p:.3f}",
        ]
        for condition, changes in difference.conditions.items()
        for name, found in changes.measures.items()
    ]
    return ReportTable(["In percent", "Before", "After", "Change", "95% interval", "p"], rows)


def describe_difference(difference: Difference) -> list[str]:
    facts = [
        f"{UNFINISHED}: the {name} run has {done:,} of {cases:,} cases"
        for name, (done, cases) in difference.unfinished.items()
    ]
    facts += [f"{difference.cases:,} cases in both"]
    facts += [f"{difference.unpaired:,} unpaired, left out"] if difference.unpaired else []
    return [*facts, f"differing in: {'; '.join(difference.differs_in) or 'nothing'}"]


def _table(title: str, rows: _Rows, parts: Mapping[str, object]) -> ReportTable:
    columns = {name: part for name, part in parts.items() if part}
    cells = {name: [cell(part) for part in columns.values()] for name, cell in rows.items()}
    return ReportTable(
        [title, *columns],
        [[name, *(cell or NOT_APPLICABLE for cell in row)] for name, row in cells.items() if any(row)],
    )


def _by_speaker(summary: Summary) -> tuple[str, dict[str, Figures]]:
    condition = SPOKEN if SPOKEN in summary.conditions else TYPED
    return condition, {speaker: figures[condition] for speaker, figures in summary.speakers.items()}


def _speakers(summary: Summary) -> ReportTable:
    condition, speakers = _by_speaker(summary)
    columns = {name: cell for name, cell in _SPEAKER.items() if any(map(cell, speakers.values()))}
    rows = [
        [speaker, str(figures.cases), *(cell(figures) or NOT_APPLICABLE for cell in columns.values())]
        for speaker, figures in speakers.items()
    ]
    return ReportTable([f"{condition} by speaker", "Cases", *columns], rows)


def _written(value: float | None, form: str) -> str | None:
    return None if value is None else form.format(value)
