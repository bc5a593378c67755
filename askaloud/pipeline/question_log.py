"""A log of questions, kept only when the user names a file for it. It holds no answers, rows or audio."""

import datetime as dt
from collections.abc import Iterator
from pathlib import Path

from askaloud.pipeline.records import BadRecord, append_record, read_records, read_today
from askaloud.support.errors import InputError

_TEXT_KEYS = ("text", "question", "transcript")


def log_question(path: Path, text: str, today: dt.date) -> None:
    append_record(path, {"text": text, "today": today.isoformat()})


def read_log(path: Path) -> Iterator[tuple[str, dt.date] | InputError]:
    """Each question and its day. The input or output of `askaloud batch` will do for a log."""
    for number, record in read_records(path, _TEXT_KEYS):
        if isinstance(record, BadRecord):
            yield record
            continue
        text = next((record[key] for key in _TEXT_KEYS if record.get(key)), None)
        # A turn of a dialogue may lean on earlier ones, so it is no example by itself.
        if isinstance(text, str) and text.strip() and record.get("dialogue") is None:
            try:
                yield text.strip(), read_today(record) or dt.date.today()
            except InputError as error:
                yield InputError(f"Line {number}: {error}")
