"""An answer's rows for a person: in a chosen order, a page at a time or as CSV."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Any

from askaloud.core.domain import Domain
from askaloud.pipeline.answer import Answer
from askaloud.support.errors import InputError
from askaloud.support.spreadsheet import csv_text

PAGE_ROWS = 100
LONGEST_CELL = 1000  # characters on the page; an export has them all


class Table:
    def __init__(self, answer: Answer, domain: Domain) -> None:
        self.has_rows = answer.sql is not None
        if not self.has_rows:  # a domain with no database answers with slots
            slots = [(name, str(value)) for name, value in answer.slots.items()]
            answer = replace(answer, columns=("slot", "value"), rows=slots)
        self._answer, self._domain = answer.presented(domain), domain
        self._columns = answer.shown_columns(domain)
        self.order: Sequence[int] = range(len(answer.rows))

    def sort(self, column: int, descending: bool = False) -> None:
        """`column` counts in the table's own columns, which leave out bare row ids."""
        if column >= len(self._columns):
            raise InputError(f"The table has no column {column}.")
        self.order = _sorted([row[self._columns[column]] for row in self._answer.rows], descending)

    def page(self, offset: int = 0) -> dict[str, Any]:
        indices = self.order[offset : offset + PAGE_ROWS]
        headings, cells = self._worded(indices)
        sample = self._answer.rows[:PAGE_ROWS]
        return {
            "headings": headings,
            "numeric": [any(_is_number(row[column]) for row in sample) for column in self._columns],
            "rows": [
                {"index": index, "cells": list(map(_short, row))}
                for index, row in zip(indices, cells, strict=True)
            ],
            "total": len(self.order),
        }

    def csv(self) -> str:
        order = self.order  # once, since another thread may sort meanwhile
        headings, cells = self._worded(order)
        stored = (self._answer.rows[index] for index in order)
        rows = (
            [_exported(row[column], cell) for column, cell in zip(self._columns, worded, strict=True)]
            for row, worded in zip(stored, cells, strict=True)
        )
        return csv_text([headings, *rows])

    def _worded(self, indices: Sequence[int]) -> tuple[list[str], list[list[str]]]:
        return replace(self._answer, rows=[self._answer.rows[index] for index in indices]).table(self._domain)


def _sorted(values: Sequence[Any], descending: bool) -> list[int]:
    """By stored value, so that 9:00 comes before 10:00. Empty cells come last either way."""

    def key(index: int) -> tuple[bool, Any]:
        value = values[index]  # one SQLite column can hold both numbers and text
        return (False, value) if _is_number(value) else (True, str(value).casefold())

    known = [value is not None and value == value for value in values]  # NaN differs from itself
    order = sorted((index for index, is_known in enumerate(known) if is_known), key=key, reverse=descending)
    return order + [index for index, is_known in enumerate(known) if not is_known]


def _exported(value: object, cell: str) -> object:
    """A number keeps every digit, and is not mistaken for text that begins with a minus sign."""
    is_plain_number = isinstance(value, float | Decimal) or (isinstance(value, int) and cell == str(value))
    return value if is_plain_number else cell


def _is_number(value: object) -> bool:
    return isinstance(value, int | float | Decimal) and not isinstance(value, bool)


def _short(cell: str) -> str:
    return cell if len(cell) <= LONGEST_CELL else f"{cell[:LONGEST_CELL]}…"
