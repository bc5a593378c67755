"""Files of records, as people save them: JSON lines, or a table with a header row."""

import csv
import datetime as dt
import io
import json
import os
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from askaloud.core.written import NO, YES, read_moment
from askaloud.support.errors import InputError, StorageError

Record = dict[str, Any]

LONGEST_LINE = 1_000_000  # characters
_TICK = "x"  # a yes in a spreadsheet
_ONE_A_LINE = "Each line must be one whole object."
_DAY_FORMS = ("%Y %m %d", "%m %d %Y", "%d %m %Y", "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y", "%d %b %y")
_UNDECODED = re.compile("[\0\udc80-\udcff]")  # what "surrogateescape" makes of bad bytes, and UTF-16 of ASCII


class BadRecord(InputError):
    """A line that can't be read. It is handed on in the record's place, so that the rest still are."""

    def __init__(self, message: str, id: object = None) -> None:
        super().__init__(message)
        self.id = id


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


def read_records(path: Path, headings: Collection[str]) -> Iterator[tuple[int, Record | BadRecord]]:
    """Each record with its line number and lower-case keys. A table's header must have one of `headings`."""
    is_table = path.suffix.lower() in (".csv", ".tsv")
    return _table(read_text(path), path, headings) if is_table else _json_lines(path)


def _json_lines(path: Path) -> Iterator[tuple[int, Record | BadRecord]]:
    """One line is in memory at a time, and a bad byte spoils only its own."""
    try:
        with path.open(encoding="utf-8", errors="surrogateescape") as file:
            for number, line in enumerate(iter(lambda: file.readline(LONGEST_LINE + 1), ""), 1):
                if len(line.rstrip("\n")) > LONGEST_LINE:
                    while line and not line.endswith("\n"):
                        line = file.readline(LONGEST_LINE)
                    yield number, BadRecord(f"Line {number} has more than {LONGEST_LINE:,} characters.")
                elif number == 1 and line.startswith(("\udcff\udcfe", "\udcfe\udcff")):
                    raise InputError(f"{path} is UTF-16 text. Save it as UTF-8.")
                elif line := line.lstrip("\ufeff").strip():  # files joined by `cat` keep their marks
                    yield number, _json_record(line, number)
    except OSError as error:
        raise InputError(f"Can't read {path}: {error.strerror}.") from error


def _json_record(line: str, number: int) -> Record | BadRecord:
    record: Record | BadRecord = BadRecord(f"Line {number} is not a JSON object.")
    try:
        if isinstance(parsed := json.loads(line), dict):
            record = {key.strip().lower(): value for key, value in parsed.items()}
    except (ValueError, RecursionError) as error:
        record = BadRecord(f"Line {number} is not valid JSON: {getattr(error, 'msg', error)}. {_ONE_A_LINE}")
    if _UNDECODED.search(line):
        known = record.get("id") if isinstance(record, dict) else None
        return BadRecord(f"Line {number} is not UTF-8 text. Save the file as UTF-8.", known)
    return record


def _table(text: str, path: Path, headings: Collection[str]) -> Iterator[tuple[int, Record | BadRecord]]:
    lines = io.StringIO(text)
    header, separator, above = _header(lines, path, headings)
    # Strict, or a quote that is never closed would swallow the rows below it without a word.
    rows = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    while True:
        number = above + rows.line_num + 1
        try:
            cells = [cell.strip() for cell in next(rows)]
        except StopIteration:
            return
        except csv.Error as error:
            last = above + rows.line_num
            yield number, BadRecord(f"Lines {number} to {last} can't be read; check their quotes ({error}).")
            continue
        if any(cells[len(header) :]):
            yield number, BadRecord(f"Line {number} has more cells than the header.")
        elif record := {name: cell for name, cell in zip(header, cells, strict=False) if cell}:
            yield number, record


def _header(lines: io.StringIO, path: Path, headings: Collection[str]) -> tuple[list[str], str, int]:
    """The column names, the separator that they show, and their line. Whatever stands above is a title."""
    for separator in ",;\t|":
        lines.seek(0)
        rows = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        cleaned = ([cell.strip().lower() for cell in row] for row in rows)
        with suppress(csv.Error):
            if header := next((row for row in cleaned if not set(headings).isdisjoint(row)), None):
                if twice := [name for name in header if name and header.count(name) > 1]:
                    raise InputError(f"{path} has two columns named {twice[0]}.")
                return header, separator, rows.line_num
    raise InputError(f"{path} has no header row with a column named {' or '.join(headings)}.")


def is_binary(path: Path) -> bool:
    """A database or a recording, named by mistake where text is to be written."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return b"\0" in file.read(512)


def append_record(path: Path, record: Record) -> None:
    """Add a JSON line in one write, so that processes never mix theirs. A new file is its owner's alone."""
    if is_binary(path):
        raise InputError(f"{path} is not a text file, so no line is added to it.")
    line = json.dumps(record, ensure_ascii=False).encode(errors="backslashreplace") + b"\n"
    try:
        _append(path, line)
    except OSError as error:
        raise StorageError(error.errno, error.strerror, str(path)) from error


def _append(path: Path, line: bytes) -> None:
    with open(path, "a+b", buffering=0, opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        if size := file.seek(0, os.SEEK_END):
            file.seek(size - 1)
            if file.read(1) != b"\n":  # an editor or a kill left the last line open
                line = b"\n" + line
        while line:  # a disk that fills up takes a part without complaint, and refuses only the rest
            line = line[file.write(line) :]


def read_today(record: Record) -> dt.date | None:
    """As JSON or a spreadsheet writes it. Nothing says whether 06/11/2025 is in June or in November."""
    given = str(record.get("today") or "").strip()
    if not given:
        return None
    with suppress(ValueError):
        return dt.datetime.fromisoformat(given).date()
    parts = " ".join(re.findall(r"[^\s,./-]+", re.sub(r"\s\d?\d:\d\d.*", "", given)))
    days = {moment.date() for form in _DAY_FORMS if (moment := read_moment(parts, form))}
    if len(days) != 1:
        why = "which could be two days. Write it as" if days else "not a date such as"
        raise InputError(f"today is '{record['today']}', {why} 2025-03-31.")
    return days.pop()


def is_skipped(record: Record) -> bool:
    """`skip` holds a reason, or a yes or no."""
    return str(record.get("skip") or "no").strip().lower() not in NO


def read_flag(record: Record, key: str) -> bool:
    """A yes or no, as JSON or a spreadsheet writes it. Nothing means no."""
    given = str(record.get(key) or "no").strip().lower()
    if given not in (*YES, _TICK, *NO):
        raise InputError(f"{key} is '{record[key]}', not true or false.")
    return given not in NO
