"""Example files: questions with their SQL, frame or slots, or marked as ones to refuse."""

import datetime as dt
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from askaloud.core.domain import Domain
from askaloud.core.frame import Constraint, Frame, from_json
from askaloud.pipeline.records import Record, is_skipped, read_flag, read_records, read_today
from askaloud.sqlgen.database import Database
from askaloud.sqlgen.from_sql import frame_from_sql, gives_rows_of
from askaloud.support.errors import DatabaseError, InputError, UnusableExample
from askaloud.training.well_typed import is_of_type

# The day of examples that name none. It is fixed so that the same examples always give the same model.
DEFAULT_TODAY = dt.date(2025, 6, 11)
_HABIT_SHARE, _HABIT_EXAMPLES = 0.9, 20  # so common, in so many, it is a habit and not a meaning


@dataclass(frozen=True, slots=True)
class Example:
    text: str
    frame: Frame | None  # None for a question to refuse
    today: dt.date = DEFAULT_TODAY
    place: str = ""  # its file and line; empty if it came from a template


@dataclass(frozen=True, slots=True)
class Unusable:
    place: str
    reason: str


def example_files(domain: Domain) -> list[Path]:
    found = domain.folder.glob("*examples*")
    return sorted(path for path in found if path.suffix.lower() in (".jsonl", ".csv", ".tsv"))


def read_examples(path: Path, domain: Domain, database: Database | None) -> Iterator[Example | Unusable]:
    records = list(read_records(path, ("text", "question")))
    habit = _distinct_is_a_habit(record for _, record in records if not isinstance(record, InputError))

    @lru_cache(maxsize=4096)
    def frame_of(sql: str) -> Frame:
        if database is None:
            raise UnusableExample("it has SQL, but the domain has no database")
        frame = frame_from_sql(sql, domain, database)
        frame = replace(frame, distinct=False) if habit and frame.limit is None else frame
        try:
            if not gives_rows_of(frame, sql, database):
                raise UnusableExample(f"its SQL gives other rows than the nearest frame, which is: {frame}")
        except DatabaseError as error:
            raise UnusableExample(f"its rows can't be checked. {error}") from error
        return frame

    for number, record in records:
        place = f"{path.name}:{number}"
        try:
            if isinstance(record, InputError):
                raise record
            text = record.get("text", record.get("question"))
            if not isinstance(text, str) or not text.strip():
                raise UnusableExample("it has no text")
            if is_skipped(record):
                raise UnusableExample(f"it is marked skip: {record['skip']}")
            if read_flag(record, "reject"):
                frame = None
            else:
                frame = frame_of(str(record["sql"])) if record.get("sql") else given_frame(record, domain)
            yield Example(text, frame, read_today(record) or DEFAULT_TODAY, place)
        except (InputError, UnusableExample) as error:
            yield Unusable(place, str(error))


def _distinct_is_a_habit(records: Iterable[Record]) -> bool:
    """Some authors begin every statement with SELECT DISTINCT. Then it says nothing about the question."""
    marks = [bool(re.match(r"(?i)\W*select\s+distinct\b", str(r["sql"]))) for r in records if r.get("sql")]
    return len(marks) >= _HABIT_EXAMPLES and sum(marks) >= _HABIT_SHARE * len(marks)


def given_frame(record: Record, domain: Domain) -> Frame:
    try:
        if "slots" in record:
            columns = {domain.slot(name): name for name in domain.columns}
            where = tuple(Constraint(columns[slot], "=", value) for slot, value in record["slots"].items())
            frame = Frame(next(iter(domain.tables)), where=where)
        else:
            frame = from_json(record.get("frame"))
        if isinstance(frame, Frame):
            if not is_of_type(frame, Frame):
                raise TypeError("a part is of the wrong type")
            return frame
    except (AttributeError, KeyError, RecursionError, StopIteration, TypeError, ValueError) as error:
        raise UnusableExample(f"its frame or slots don't fit the domain: {error}") from error
    raise UnusableExample("it has none of sql, frame, slots or reject")
