"""Fills the report's templates. Jinja escapes all but the plots and our own style and script."""

import base64
import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import jinja2

from askaloud.evaluation import tables
from askaloud.evaluation.difference import Difference, paired
from askaloud.evaluation.figures import Summary
from askaloud.evaluation.outcome import SPOKEN, TYPED, Outcome, Trial
from askaloud.evaluation.report.clips import Clips
from askaloud.evaluation.report.plots import plots
from askaloud.evaluation.saved import Run
from askaloud.evaluation.words import alignment

MOST_CARDS = 2000  # more would make the page slow to open and to filter
KINDS = ("wrong", "no answer", "error", "misheard")  # the worst first
_HERE = Path(__file__).parent


@dataclass(frozen=True, slots=True)
class Card:
    kind: str
    condition: str
    outcome: Outcome
    trial: Trial
    words: Sequence[tuple[str, str, str]]  # the alignment; empty for a typed or untranscribed question
    audio: str | None
    earlier: Trial | None = None  # when two runs are compared


def run_page(run: Run, summary: Summary) -> str:
    listed = [
        (kind, condition, outcome)
        for condition in run.plan.conditions
        for outcome in run.outcomes
        if condition in outcome.trials and (kind := _kind(outcome, condition))
    ]
    # Failures come before mere mishearings, and clean speech before noise, in case the page runs out of room.
    listed.sort(
        key=lambda item: (item[0] == "misheard", item[1] not in (TYPED, SPOKEN), KINDS.index(item[0]))
    )
    clips = Clips(run.plan)
    return _render(
        "run.html",
        title=run.plan.corpus,
        facts=tables.describe_run(run),
        plan=run.plan,
        summary=summary,
        tables=tables.run_tables(summary),
        by_speaker=tables.speaker_tables(summary),
        plots=list(plots(summary, run.plan)),
        cards=[_card(*item, clips) for item in listed[:MOST_CARDS]],
        unlisted=max(0, len(listed) - MOST_CARDS),
    )


def difference_page(before: Run, after: Run, difference: Difference, title: str) -> str:
    pairs, clips = paired(before, after), Clips(after.plan)
    listed = [
        (kind, condition, pairs[name])
        for condition, changes in difference.conditions.items()
        for kind, names in changes.by_kind.items()
        for name in names
    ]
    listed.sort(key=lambda item: item[0] == "fixed")  # in case the page runs out of room
    return _render(
        "difference.html",
        title=title,
        facts=tables.describe_difference(difference),
        difference=difference,
        table=tables.difference_table(difference),
        cards=[
            _card(kind, condition, new, clips, old.trials[condition])
            for kind, condition, (old, new) in listed[:MOST_CARDS]
        ],
        unlisted=max(0, len(listed) - MOST_CARDS),
    )


def _kind(outcome: Outcome, condition: str) -> str | None:
    trial = outcome.trials[condition]
    if trial.failed:
        return (trial.verdict or "error").replace("_", " ")
    return "misheard" if condition != TYPED and outcome.said and outcome.said != trial.transcript else None


def _card(kind: str, condition: str, outcome: Outcome, clips: Clips, earlier: Trial | None = None) -> Card:
    trial = outcome.trials[condition]
    said = outcome.said if condition != TYPED and trial.transcript is not None else None
    words = alignment(said, trial.transcript or "") if said else []
    return Card(kind, condition, outcome, trial, words, clips.url(outcome, condition), earlier)


def _render(template: str, **values: object) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_HERE),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.tests["unfinished"] = lambda fact: fact.startswith(tables.UNFINISHED)
    style, script = ((_HERE / name).read_text(encoding="utf-8") for name in ("style.css", "filter.js"))
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    return environment.get_template(template).render(values, style=style, script=script, script_digest=digest)
