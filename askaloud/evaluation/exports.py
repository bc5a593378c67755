"""Results for other programs: JSON, CSV and NIST's trn."""

import json
import re
from collections.abc import Iterator
from dataclasses import asdict
from urllib.parse import quote

from askaloud.evaluation.difference import Difference, paired
from askaloud.evaluation.figures import STAGES, Summary
from askaloud.evaluation.outcome import TYPED, Outcome
from askaloud.evaluation.reference import concept_errors
from askaloud.evaluation.saved import FORMAT, Run
from askaloud.evaluation.words import transcribed, word_errors
from askaloud.support.spreadsheet import csv_text

_BYTE_ORDER_MARK = "\ufeff"  # without it, Excel reads UTF-8 as a local code page


def run_json(run: Run, summary: Summary) -> str:
    data = {"format": FORMAT, "plan": asdict(run.plan), **asdict(summary), "trials": list(_trials(run))}
    return json.dumps(data, indent=1) + "\n"


def run_csv(run: Run) -> str:
    rows = list(_trials(run))
    return _BYTE_ORDER_MARK + csv_text([*map(list, rows[:1]), *(row.values() for row in rows)])


def difference_json(difference: Difference) -> str:
    return json.dumps({"format": FORMAT, **asdict(difference)}, indent=1) + "\n"


def difference_csv(before: Run, after: Run, difference: Difference) -> str:
    pairs = paired(before, after)
    rows: list[list[object]] = [
        ["id", "condition", "change", "text", "before", "after", "transcript_before", "transcript_after"]
    ]
    for condition, changes in difference.conditions.items():
        for change, ids in changes.by_kind.items():
            for name in ids:
                old, new = (outcome.trials[condition] for outcome in pairs[name])
                text = pairs[name][1].case.text
                rows.append(
                    [name, condition, change, text, old.verdict, new.verdict, old.transcript, new.transcript]
                )
    return _BYTE_ORDER_MARK + csv_text(rows)


def trn_files(run: Run) -> dict[str, str]:
    """By file name: the references, and each spoken condition's hypotheses, for `sclite -i spu_id`."""
    # Without transcripts there is nothing to score, but the hypotheses are still of use.
    outcomes = transcribed(run.outcomes) or [outcome for outcome in run.outcomes if outcome.case.audio]
    files = {"ref.trn": [(o.said, o) for o in outcomes]} if any(o.said for o in outcomes) else {}
    for condition in run.plan.speech:
        name = condition.lower().replace(" db", "db").replace(" ", "_")
        files[f"{name}.trn"] = [(outcome.trials[condition].transcript, outcome) for outcome in outcomes]
    return {name: "".join(_trn_line(*line) for line in lines) for name, lines in files.items()}


def _trn_line(words: str | None, outcome: Outcome) -> str:
    # sclite takes the speaker to end at the first - or _, and reads brackets and slashes as alternatives.
    speaker = re.sub(r"[^A-Za-z0-9]", ".", outcome.case.speaker) or "unknown"
    plain = re.sub(r"[(){}/;]", "", words or "")
    return " ".join([*plain.split(), f"({speaker}-{quote(outcome.case.id, safe='#')})\n"])


def _trials(run: Run) -> Iterator[dict[str, object]]:
    for outcome in run.outcomes:
        for condition in run.plan.conditions_of(outcome.case):
            trial = outcome.trials[condition]
            said = None if condition == TYPED else outcome.said
            yield {
                "id": outcome.case.id,
                "speaker": outcome.case.speaker,
                "condition": condition,
                "status": trial.status,
                "verdict": trial.verdict,
                "dangerous": trial.dangerous,
                "blame": trial.blame,
                "confidence": trial.confidence,
                "text": outcome.case.text,
                "transcript": trial.transcript,
                "words": said and len(said.split()),
                "word_errors": said and word_errors(said, trial.transcript),
                "reference_frame": "; ".join(text for _, text in outcome.concepts or ()),
                "frame": "; ".join(text for _, text in trial.concepts),
                "concept_errors": concept_errors(outcome.concepts, trial.concepts)
                if outcome.concepts
                else None,
                "reference_rows": outcome.rows,
                "rows": trial.rows,
                "reason": trial.reason,
                "audio_seconds": None if condition == TYPED else round(outcome.audio_seconds, 3),
                **{f"{stage}_seconds": trial.seconds.get(stage) for stage in (*STAGES, "total")},
            }
