"""What a case's answer should be, and whether an answer is that."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from askaloud.core.conditions import conjuncts
from askaloud.core.domain import Domain
from askaloud.core.frame import Frame, constraints_in
from askaloud.evaluation.corpus import CorpusCase
from askaloud.evaluation.outcome import Concept, Verdict
from askaloud.pipeline.answer import Answer, slots_of
from askaloud.pipeline.asker import Asker
from askaloud.sqlgen.agreeing import PlainRow, holds_rows, same_rows
from askaloud.sqlgen.from_sql import frame_from_sql
from askaloud.sqlgen.from_sql.judging import run_reference
from askaloud.support.errors import AskaloudError, InputError
from askaloud.training.examples import given_frame


@dataclass(frozen=True, slots=True)
class ExpectedAnswer:
    case: CorpusCase
    domain: Domain
    rows: Sequence[PlainRow] | None = None
    frame: Frame | None = None  # None also when no frame expresses the SQL

    @classmethod
    def of(cls, case: CorpusCase, asker: Asker) -> ExpectedAnswer:
        rows = frame = None
        if case.slots is not None and not case.reject:
            with suppress(AskaloudError):
                frame = given_frame({"slots": case.slots}, asker.domain)
        elif case.sql is not None and not case.reject:
            if asker.database is None:
                raise InputError("The case has SQL, but the domain has no database. Name one with --db.")
            rows = run_reference(case.sql, asker.database)
            with suppress(AskaloudError):
                frame = frame_from_sql(case.sql, asker.domain, asker.database)
        return cls(case, asker.domain, rows, frame)

    def judge(self, answer: Answer) -> Verdict | None:
        if not self.case.has_reference:
            return None
        if answer.status == "error":
            return "error"
        if self.case.reject:
            return "right" if answer.status == "rejected" else "wrong"
        if answer.status == "rejected":
            return "no_answer"
        if self.rows is None:
            return "right" if answer.slots == self.case.slots else "wrong"
        return "right" if same_rows(answer, self.rows, loosely=self.case.loosely) else "wrong"

    def is_left_out_of(self, answer: Answer) -> bool:
        """Cettolo's test for a dangerous error: the data asked for are not all among the data given."""
        if self.case.reject:
            return True
        if self.rows is None:  # fewer constraints select more
            return any((self.case.slots or {}).get(name) != value for name, value in answer.slots.items())
        return not holds_rows(answer, self.rows)

    @property
    def concepts(self) -> list[Concept] | None:
        if self.case.slots is not None and not self.case.reject:
            return _slot_concepts(self.case.slots)
        return self.concepts_of(self.frame) if self.frame else None

    def concepts_of(self, frame: Frame | None) -> list[Concept]:
        """A frame in the terms that this reference uses."""
        if frame is None:
            return []
        by_slots = self.case.slots is not None
        return (
            _slot_concepts(slots_of(frame, self.domain)) if by_slots else _frame_concepts(frame, self.domain)
        )


def concept_errors(wanted: Sequence[Concept], given: Sequence[Concept]) -> int:
    """Substitutions, deletions and insertions. Two concepts about the same thing are a substitution."""
    ours, theirs = Counter(map(tuple, wanted)), Counter(map(tuple, given))
    missing, extra = (
        Counter(about for about, _ in left.elements()) for left in (ours - theirs, theirs - ours)
    )
    return (missing | extra).total()


def _slot_concepts(slots: Mapping[str, Any]) -> list[Concept]:
    return [(name, f"{name} = {value}") for name, value in sorted(slots.items())]


def _frame_concepts(frame: Frame, domain: Domain) -> list[Concept]:
    concepts: list[Concept] = [("show", f"show {shown}") for shown in frame.show or (frame.subject,)]
    for condition in sorted(conjuncts(*frame.where), key=str):
        concepts.append((domain.slot(next(constraints_in(condition)).column), str(condition)))
    concepts += [("best", str(ranking)) for ranking in frame.best]
    concepts += [("group", f"per {column}") for column in frame.group]
    concepts += [("having", " ".join(map(str, test))) for test in frame.having]
    concepts += [("order", f"{ranking} first") for ranking in frame.order]
    return concepts + [("limit", f"at most {frame.limit}")] * (frame.limit is not None)
