"""Outlines that nobody would mean. Without them, the others get their share of the confidence."""

from collections.abc import Sequence
from itertools import pairwise

from askaloud.core.conditions import columns_in
from askaloud.core.frame import AllOf, Constraint
from askaloud.matcher.outline import TESTING, TOP, Joint, Mode, Outline, Part, Role
from askaloud.parser.linking.catalog import ROWS, Catalog


def is_absurd(outline: Outline, shown: Sequence[Part], catalog: Catalog) -> bool:
    outer = (part for part in outline.parts if part.scope == TOP)
    return (
        any(_contradicts(part, shown, catalog) for part in outer)
        or _answers_itself(outline, shown, catalog)
        or _has_an_idle_alternative(outline.parts)
        or _has_an_idle_nest(outline.parts)
    )


def _has_an_idle_alternative(parts: Sequence[Part]) -> bool:
    """ "Spring or all of that year" is just the year."""
    tests = [part for part in parts if part.role == Role.TEST]
    for one, other in pairwise(tests):
        spans = [getattr(part.condition, "value", None) for part in (one, other)]
        are_spans = all(isinstance(span, tuple) for span in spans) and one.operator == other.operator == "="
        if other.joint == Joint.OR and one.target is other.target and are_spans:
            (start, end), (other_start, other_end) = spans  # type: ignore[misc]
            if (start <= other_start and other_end <= end) or (other_start <= start and end <= other_end):
                return True
    return False


def _has_an_idle_nest(parts: Sequence[Part]) -> bool:
    """ "Longer than 3 hours" is not longer than those that are longer than 3 hours."""
    for nest in (part for part in parts if part.role == Role.NEST and not part.aggregate):
        inside = [part for part in parts if part.scope == nest.at]
        if len(inside) == 1 and inside[0].role == Role.TEST and inside[0].target is nest.target:
            return not inside[0].aggregate
    return False


def _contradicts(part: Part, shown: Sequence[Part], catalog: Catalog) -> bool:
    """What is lacking can't be shown or counted, and no row lacks its own key."""
    if part.role != Role.LACKS or not (item := part.target):
        return False
    targets = [other.target for other in shown if other.target]
    if item.holds == ROWS or (item.name,) == catalog.domain.table(item.table).key:
        return all(other.table == item.table for other in targets)
    return all(other is item for other in targets)


def _answers_itself(outline: Outline, shown: Sequence[Part], catalog: Catalog) -> bool:
    """Nobody asks for the colour of the red ones, or how many rows have a name that only one can have."""
    tests = [part for part in outline.parts if part.role in TESTING and part.scope == TOP]
    if len(shown) != 1 or any(part.joint != Joint.AND for part in tests) or not (asked := shown[0].target):
        return False
    for test in (part for part in tests if part.role == Role.TEST and part.mode == Mode.PLAIN):
        item = test.target
        if (
            isinstance(test.condition, AllOf)
            and {*(asked.columns or [asked.name])} <= {*columns_in(test.condition)}
            and shown[0].role == Role.SHOW
        ):
            return True  # both of a person's names were given
        if item and shown[0].role == Role.COUNT and asked is catalog.rows_of(item.table):
            is_one_row = (item.name,) == catalog.domain.table(item.table).key and test.operator == "="
            if (
                is_one_row
                and item.holds == "id"
                and item.name not in catalog.refers_to
                and not test.aggregate
            ):
                return True
        if item is asked and item.holds == "flag" and shown[0].role == Role.SHOW:
            return True
        if (
            not item
            or item.holds != "name"
            or not isinstance(test.condition, Constraint)
            or test.operator != "="
        ):
            continue
        if catalog.names_its_rows(item):
            if (
                shown[0].role == Role.COUNT
                and asked is catalog.rows_of(item.table)
                and catalog.spec(item).unique
            ):
                return True
        elif (
            shown[0].role == Role.SHOW
            and asked is item
            and item.name not in catalog.domain.table(item.table).key
        ):
            return True
    return False
