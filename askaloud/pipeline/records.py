"""Files of records, as people save them: JSON lines, or a table with a header row."""

import csv
import datetime as dt
import io
import json
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

from askaloud.errors import InputError

Record = dict[str, Any]


def read_text(path: Path) -> str:
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not UTF-8 text (byte {error.start}). Save it as UTF-8.") from error
    except OSError as error:
        raise InputError(f"Can't read {path}: {error.strerror}.") from error
    if "\0" in text:
        raise InputError(f"{path} is not UTF-8 text. Save it as UTF-8.")
    return text


def read_records(path: Path, headings: Collection[str]) -> Iterator[tuple[int, Record | InputError]]:
    """Each record with its line number and lower-case keys. A table's header must have one of `headings`."""
    text = read_text(path)
    return _table(text, path, headings) if path.suffix.lower() in (".csv", ".tsv") else json_lines(text)


def json_lines(text: str) -> Iterator[tuple[int, Record | InputError]]:
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            try:
                record = json.loads(line)
            except (ValueError, RecursionError) as error:
                yield number, InputError(f"Line {number} is not valid JSON: {error}.")
                continue
            if isinstance(record, dict):
                yield number, {key.strip().lower(): value for key, value in record.items()}
            else:
                yield number, InputError(f"Line {number} is not a JSON object.")


def _table(text: str, path: Path, headings: Collection[str]) -> Iterator[tuple[int, Record | InputError]]:
    try:
        # The header row tells the separator, and whatever stands above it is a title.
        for separator in ",;\t|":
            rows = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
            cleaned = ([cell.strip().lower() for cell in row] for row in rows)
            if header := next((row for row in cleaned if not set(headings).isdisjoint(row)), None):
                break
        else:
            raise InputError(f"{path} has no header row with a column named {' or '.join(headings)}.")
        if twice := [name for name in header if name and header.count(name) > 1]:
            raise InputError(f"{path} has two columns named {twice[0]}.")
        for row in rows:
            if any(map(str.strip, row[len(header) :])):
                yield rows.line_num, InputError(f"Line {rows.line_num} has more cells than the header.")
            elif record := {
                name: cell.strip() for name, cell in zip(header, row, strict=False) if cell.strip()
            }:
                yield rows.line_num, record
    except csv.Error as error:
        raise InputError(f"{path} is not a readable table: {error}.") from error


def read_today(record: Record) -> dt.date | None:
    try:
        return dt.date.fromisoformat(str(record["today"])) if record.get("today") else None
    except ValueError:
        raise InputError(f"today is '{record['today']}', not a date such as 2025-03-31.") from None
