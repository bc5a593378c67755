"""Many questions: one JSON line out for each line in, in order."""

from __future__ import annotations

import datetime as dt
import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from askaloud.pipeline.answer import Answer
from askaloud.pipeline.asker import Asker
from askaloud.pipeline.batch.executors.interface import Executor
from askaloud.pipeline.batch.executors.schedule import run_in_order
from askaloud.pipeline.batch.job import Job
from askaloud.pipeline.records import BadRecord, Record, read_records
from askaloud.support.errors import InputError


def answer_lines(path: Path, executor: Executor) -> Iterator[str]:
    today = dt.date.today()  # fixed once, or a run that passes midnight would depend on its speed
    records = read_records(path, ("text", "audio"))
    return run_in_order((_Line.of(record, path.parent, today) for _, record in records), executor)


@dataclass(frozen=True, slots=True)
class _Line:
    id: str  # as JSON text, which can be sent to a worker however deeply it nests
    question: Job | str  # or why the line holds none

    @classmethod
    def of(cls, record: Record | BadRecord, folder: Path, today: dt.date) -> _Line:
        if isinstance(record, BadRecord):
            return cls(json.dumps(record.id), str(record))
        try:
            return cls(json.dumps(record.get("id")), Job.of(record, folder, today))
        except InputError as error:
            return cls(json.dumps(record.get("id")), str(error))

    @property
    def dialogue(self) -> str | None:
        return None if isinstance(self.question, str) else self.question.dialogue

    def run(self, asker: Asker, state: Any) -> tuple[str, Any]:
        if isinstance(self.question, str):
            raise InputError(self.question)
        answer, state = self.question.ask(asker, state)
        return answer.to_line({"id": json.loads(self.id)}), state

    def failed(self, reason: str) -> str:
        return Answer("error", reason=reason).to_line({"id": json.loads(self.id)})

    def packed(self) -> _Line:
        return self if isinstance(self.question, str) else replace(self, question=self.question.packed())
