"""Columns whose values have no order that a person would accept, such as "5-9" beside "10-20"."""

from askaloud.core.conditions import attributes_of, nested_frames
from askaloud.core.domain import Domain
from askaloud.core.frame import Frame

UNORDERED = "I can't compare by {}: its values are text that I can't read as numbers, dates or times."
_ORDER_TESTS = ("<", "<=", ">", ">=", "between")


def ordered_in_vain(frame: Frame, domain: Domain) -> str:
    """An `unordered` column that the frame ranks, bounds or calculates with, if there is one."""
    for inner in nested_frames(frame):
        parts = [part for attribute in attributes_of(inner) for part in attribute.parts()]
        columns = [
            ranking.attribute.column
            for ranking in inner.best + inner.order
            if not ranking.attribute.aggregate
        ]
        columns += (part.column for part in parts if part.aggregate not in (None, "count"))
        columns += (test.column for test in inner.constraints() if test.operator in _ORDER_TESTS)
        for column in columns:
            if domain.column(column).unordered:
                return column
    return ""
