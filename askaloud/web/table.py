"""An answer's rows for a person: in a chosen order, a page at a time or as CSV."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from functools import cached_property
from typing import Any

from askaloud.core.domain import Domain
from askaloud.core.trips import next_days
from askaloud.core.value_wording import unit_of, value_words
from askaloud.pipeline.answer import Answer
from askaloud.pipeline.replies.presenting import is_number, row_words, shortened, with_real_date
from askaloud.support.errors import InputError
from askaloud.support.spreadsheet import csv_text
from askaloud.web.chart import chart_of

PAGE_ROWS = 100  # a browser lays out so many with no pause
LONGEST_CELL = 1000  # characters on the page; an export has them all
_DAY = 2400  # as a clock time is stored


class ShownTable:
    def __init__(self, answer: Answer, domain: Domain) -> None:
        self.answer, self.has_rows = answer, answer.sql is not None
        if not self.has_rows:  # a domain with no database answers with slots
            slots = [(name, str(value)) for name, value in answer.slots.items()]
            answer = replace(answer, columns=("slot", "value"), rows=slots)
        self._stored_rows = answer.rows
        self._presented, self._domain = answer.presented(domain), domain
        self._rows, self._attributes = self._presented.rows, answer.attributes
        self._columns, self._headings = answer.shown_columns(domain), answer.headings(domain)
        self.order: Sequence[int] = range(len(answer.rows))
        self.offset = 0
        self.selected: int | None = None
        self._sorted_by: dict[str, Any] | None = None

    @cached_property
    def chart(self) -> dict[str, Any] | None:
        return chart_of(self._presented, self._domain)

    def sort(self, column: int, descending: bool = False) -> None:
        """`column` counts in the table's own columns, which leave out bare row ids."""
        if column >= len(self._columns):
            raise InputError(f"The table has no column {column}.")
        at = self._columns[column]
        unit = unit_of(self._attributes[at])
        values = [with_real_date(row[at], unit, self._domain) for row in self._stored_rows]
        if is_next_day := next_days(self._attributes, self._domain).get(at):
            values = [row[at] + _DAY if is_next_day(row) else row[at] for row in self._stored_rows]
        self.order, self.offset = _sorted(values, descending), 0
        self._sorted_by = {"column": column, "descending": descending}

    def turn_to(self, offset: int) -> None:
        if offset >= max(len(self.order), 1):
            raise InputError(f"The table has only {len(self.order):,} rows.")
        self.offset = offset

    def page(self, offset: int | None = None) -> dict[str, Any]:
        """Without an offset, the page that is on show."""
        offset = self.offset if offset is None else offset
        indices = self.order[offset : offset + PAGE_ROWS]
        cells = row_words([self._rows[n] for n in indices], self._attributes, self._columns, self._domain)
        return {
            "headings": self._headings,
            "numeric": list(map(self._holds_amounts, self._columns)),
            "rows": [
                {"index": index, "cells": [shortened(cell, LONGEST_CELL) for cell in row]}
                for index, row in zip(indices, cells, strict=True)
            ],
            "total": len(self.order),
            "offset": offset,
            "sorted": self._sorted_by,
            "selected": self.selected,
        }

    def csv(self) -> str:
        units = {at: unit_of(self._attributes[at]) for at in self._columns}
        rows = (
            [_exported(row[at], value_words(row[at], unit, self._domain)) for at, unit in units.items()]
            for row in map(self._rows.__getitem__, self.order)
        )
        return csv_text([self._headings, *rows])

    def _holds_amounts(self, at: int) -> bool:
        is_a_time = self._domain.column(unit_of(self._attributes[at])).stored == "hhmm"
        return not is_a_time and any(is_number(row[at]) for row in self._rows[:PAGE_ROWS])


def _sorted(values: Sequence[Any], descending: bool) -> list[int]:
    """By stored value, so that 9:00 comes before 10:00. Empty cells come last either way."""

    def key(index: int) -> tuple[bool, Any]:
        value = values[index]  # one SQLite column can hold both numbers and text
        return (False, value) if is_number(value) else (True, str(value).casefold())

    known = [value is not None and value == value for value in values]  # NaN differs from itself
    order = sorted((index for index, is_known in enumerate(known) if is_known), key=key, reverse=descending)
    return order + [index for index, is_known in enumerate(known) if not is_known]


def _exported(value: object, cell: str) -> object:
    """A number keeps every digit, and is not mistaken for text that begins with a minus sign."""
    is_plain_number = isinstance(value, float | Decimal) or (isinstance(value, int) and cell == str(value))
    return value if is_plain_number else cell
