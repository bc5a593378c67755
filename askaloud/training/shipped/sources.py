"""The databases to learn from. Each is a folder with one SQLite file, and questions with their SQL."""

import datetime as dt
import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from functools import cache
from pathlib import Path
from random import Random

from askaloud.core.domain import Domain
from askaloud.core.frame import Frame
from askaloud.pipeline.names import read_names
from askaloud.sqlgen.database import Database
from askaloud.sqlgen.from_sql import frame_from_sql
from askaloud.support.errors import AskaloudError, InputError
from askaloud.survey.survey import survey
from askaloud.training.cases import Case, Source, as_spoken
from askaloud.training.examples import DEFAULT_TODAY
from askaloud.training.judging import Reference, RowJudge

BUSINESS = "business"
KINDS = ("questions", "reworded", "dialogues", BUSINESS, "terse", "followups")  # the files of a folder
_SECONDS = 1  # a frame that takes longer on these small databases is no right one
_SPOKEN_SHARE = 0.2  # of the questions, worded as a recognizer would give them
# Trying a case costs ten times as much as learning from it, so of the plentiful kinds only some are tried.
_TRIED_SHARES = {"reworded": 0.5, "dialogues": 0.5, BUSINESS: 0.85}
_TWO_SPEAKERS = " | "  # marks a turn that holds a clarification and its reply


def read_source(folder: Path, fold: int) -> Source:
    if (path := next(folder.glob("*.sqlite"), None)) is None:
        raise InputError(f"{folder} holds no .sqlite file.")
    path = path.resolve()
    with Database(Domain(folder), f"sqlite:///{path}") as database:
        domain = survey(database).domain
    with Database(domain) as database:
        cases = list(_cases(folder, path, database, fold))
        return Source(folder.name, domain, read_names(domain, database), cases, seconds=_SECONDS)


def _cases(folder: Path, path: Path, database: Database, fold: int) -> Iterator[Case]:
    judge, random = RowJudge(database), Random(folder.name)
    is_invented = (folder / f"{BUSINESS}.jsonl").exists()  # its names come round again

    @cache
    def read(sql: str, ordered: bool, skipped: bool) -> tuple[Frame | None, Reference | None]:
        try:
            with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as connection:
                cursor = connection.execute(sql)
                headings = [column[0] for column in cursor.description]
                reference = Reference(cursor.fetchall(), headings, ordered, namesakes=is_invented)
        except sqlite3.Error:
            return None, None
        try:
            frame = frame_from_sql(sql, database.domain, database)
        except AskaloudError:
            return None, reference
        return frame, judge.reference_of(frame, reference.headings) if skipped else reference

    for kind in KINDS:
        file = folder / f"{kind}.jsonl"
        last: dict[str, Frame] = {}
        for record in map(json.loads, file.read_text(encoding="utf-8").splitlines() if file.exists() else ()):
            today = dt.date.fromisoformat(record["today"]) if "today" in record else DEFAULT_TODAY
            if record.get("reject"):
                yield Case(record["text"], kind, None, None, today=today, fold=fold)
                continue
            frame, reference = read(record["sql"], bool(record.get("ordered")), "skip" in record)
            earlier, text = last.get(record.get("dialogue")), record["text"]
            if "dialogue" in record and frame:
                last[record["dialogue"]] = frame
            if reference and _TWO_SPEAKERS not in text:
                text = as_spoken(text, random) if random.random() < _SPOKEN_SHARE else text
                scored = "skip" not in record and random.random() < _TRIED_SHARES.get(kind, 1)
                yield Case(text, kind, frame, reference, earlier, scored, today=today, fold=fold)
