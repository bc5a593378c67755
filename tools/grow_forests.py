"""Grow the forests that ship in the package. The same folders give the same bytes.

    python tools/grow_forests.py SPIDER/*

Each folder holds one .sqlite file, and questions.jsonl, reworded.jsonl and dialogues.jsonl, whose lines have
`text` and `sql`. The invented databases in tools/practice are always learned from too.
"""

import argparse
import gc
import os
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from askaloud.matcher.matcher import Matcher
from askaloud.pipeline.model import save_model, shipped_path
from askaloud.training.shipped.shipping import grow_shipped
from askaloud.training.shipped.sources import KINDS
from askaloud.training.training import show_progress

_BINS = 10
_PRACTICE = [script.parent for script in Path(__file__).parent.glob("practice/*/database.sql")]


def built(source: Path, root: Path) -> Path:
    """A copy of a practice folder, with the database that its script makes."""
    folder = Path(shutil.copytree(source, root / source.name))
    with closing(sqlite3.connect(folder / "data.sqlite")) as database:
        database.executescript((folder / "database.sql").read_text(encoding="utf-8"))
    return folder


def calibration_error(confidences: list[tuple[float, bool]]) -> float:
    gaps = [0.0] * _BINS
    for confidence, right in confidences:
        gaps[min(int(confidence * _BINS), _BINS - 1)] += confidence - right
    return sum(map(abs, gaps)) / len(confidences)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--to", type=Path, default=shipped_path("en"), help="default: the package's own file")
    parser.add_argument("--jobs", type=int, default=2)
    arguments = parser.parse_args()
    gc.disable()  # millions of samples live to the end, and would be searched for garbage again and again
    with tempfile.TemporaryDirectory() as scratch:
        folders = [
            *sorted(arguments.folders),
            *(built(source, Path(scratch)) for source in sorted(_PRACTICE)),
        ]
        model, grown = grow_shipped(folders, arguments.jobs, show_progress)
    save_model(model, arguments.to, private=False)
    print(f"Wrote {arguments.to}. {len(grown.unusable):,} cases had no outline.")
    print("Each database, with forests grown on the two folds that it is not in:")
    for kind in KINDS:
        if not (outcomes := [outcome for outcome in grown.outcomes if outcome.trial.case.kind == kind]):
            continue
        answered = [outcome.is_right for outcome in outcomes if outcome.is_answered(Matcher.least_confidence)]
        guessed = sum(outcome.is_right for outcome in outcomes if outcome.is_answered(0, guess=True))
        error = calibration_error([(o.confidence, o.is_right) for o in outcomes if o.is_answered(0)])
        print(
            f"  {kind}: {len(outcomes):,} cases, {sum(answered) / len(outcomes):.1%} right, "
            f"{answered.count(False) / len(outcomes):.1%} wrong, "
            f"{guessed / len(outcomes):.1%} right when guessing, "
            f"calibration error {error:.3f}"
        )


if __name__ == "__main__":
    main()
