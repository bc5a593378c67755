"""Judging frames by their rows, so that no example is learned from a frame that answers another question."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from askaloud.core.conditions import nested_frames
from askaloud.core.frame import Frame
from askaloud.sqlgen.agreeing import same_rows
from askaloud.sqlgen.database import Database, Result
from askaloud.support.errors import AskaloudError

_TELLING = 4  # letters; a shorter value may be a flag, which has other spellings
_RESULTS_KEPT = 512  # paraphrases come together, and propose the same frames


@dataclass(frozen=True, slots=True)
class Reference:
    rows: Sequence[Sequence[Any]]
    headings: Sequence[str] = ()  # of the columns, as the database names them
    ordered: bool = False
    namesakes: bool = False  # two rows may have one name, which the reference then gives once


class RowJudge:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.result = lru_cache(_RESULTS_KEPT)(self._result)

    def is_right(self, frame: Frame, reference: Reference) -> bool:
        result = self.result(frame)
        loosely = reference.namesakes and not frame.show
        return result is not None and same_rows(result, reference.rows, reference.ordered, loosely=loosely)

    def verdict(self, frame: Frame, reference: Reference | None, wanted: Frame | None) -> tuple[bool, bool]:
        """Whether it is right, and whether the asked columns alone make it so, without their context."""
        if wanted and not _may_be(frame, wanted):
            return False, False
        if not reference or not self.is_right(frame, reference) or (result := self.result(frame)) is None:
            return False, False
        rows = [tuple(row[n] for n in result.asked) for row in result.rows]
        return True, same_rows(
            replace(result, rows=rows, asked=tuple(range(len(result.asked)))),
            reference.rows,
            reference.ordered,
        )

    def reference_of(self, frame: Frame, headings: Sequence[str] = ()) -> Reference | None:
        """The frame's own answer, for an example whose SQL gives none to go by."""
        if (result := self.result(frame)) is None:
            return None
        places = [n for n in result.asked if not headings or _is_headed(result.columns[n], headings)]
        rows = [[row[n] for n in places or result.asked] for row in result.rows]
        return Reference(rows, headings)

    def _result(self, frame: Frame) -> Result | None:
        try:
            return self._database.run(frame)
        except AskaloudError:
            return None


def _may_be(frame: Frame, wanted: Frame) -> bool:
    """A frame that lacks a wanted name, total, superlative or test is right by luck, if at all."""

    def names(outer: Frame) -> set[str]:
        tests = (test for inner in nested_frames(outer) for test in inner.constraints())
        return {
            test.value.casefold()[:_TELLING]
            for test in tests
            if isinstance(test.value, str) and len(test.value) > _TELLING
        }

    def is_totalled(outer: Frame) -> bool:
        return any(attribute.aggregate in ("count", "avg") for attribute in outer.show)

    def picks(outer: Frame) -> bool:
        extremes = (
            shown.aggregate in ("min", "max") for inner in nested_frames(outer) for shown in inner.show
        )
        return any(inner.best or inner.limit for inner in nested_frames(outer)) or any(extremes)

    def bounds(outer: Frame) -> bool:
        return any(
            inner.having or any(test.operator not in ("=", "known") for test in inner.constraints())
            for inner in nested_frames(outer)
        )

    return (
        names(wanted) <= names(frame)
        and (is_totalled(frame) or bool(frame.group) or not is_totalled(wanted))
        and (picks(frame) or not (wanted.best or wanted.limit))
        and (bounds(frame) or not wanted.having)
        and (
            bool(frame.where or frame.having) or not any(t.operator != "known" for t in wanted.constraints())
        )
    )


def _is_headed(column: str, headings: Sequence[str]) -> bool:
    return column.endswith(")") or column.rpartition(".")[2].casefold() in map(str.casefold, headings)
