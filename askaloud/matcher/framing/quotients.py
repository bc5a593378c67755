"""Shares, and averages of totals."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import replace

from askaloud.core.conditions import columns_in, conjuncts
from askaloud.core.frame import (
    Attribute,
    Condition,
    Constraint,
    Frame,
)
from askaloud.core.measures import average_per, percentage
from askaloud.matcher.framing.grouping import grouped, tidied
from askaloud.matcher.framing.pieces import (
    Unfit,
    target_of,
)
from askaloud.matcher.outline import TESTING, Grain, Part
from askaloud.parser.linking.catalog import ROWS, Catalog


def as_a_share(
    catalog: Catalog, frame: Frame, where: list[Condition], parts: Sequence[Part], grain: Grain
) -> Frame:
    totals = [attribute for attribute in frame.show if attribute.aggregate]
    if len(totals) != 1 or any(part.role not in TESTING or part.aggregate for part in parts):
        raise Unfit
    (whole,) = totals
    groups = [attribute.column for attribute in frame.show if not attribute.aggregate]
    # A period mostly only says when: "the share of rush orders in May", "each shop's share in May".
    tests = [test for test in where if not _is_a_period(catalog, test)] or ([] if groups else where)
    if tests:
        meeting = where.pop(where.index(tests[-1]))
        share = percentage(replace(whole, where=conjuncts(meeting)), whole)
    elif groups:
        share = percentage(whole, replace(whole, overall=True))
    else:
        raise Unfit
    frame = tidied(catalog, grouped(catalog, replace(frame, where=conjuncts(*where)), (), grain))
    return replace(frame, show=tuple(share if shown == whole else shown for shown in frame.show))


def _is_a_period(catalog: Catalog, test: Condition) -> bool:
    is_fixed = isinstance(test, Constraint) and isinstance(test.value, dt.date | tuple)
    return is_fixed and catalog.domain.column(next(columns_in(test))).holds == "date"


def as_an_average_total(catalog: Catalog, frame: Frame, parts: Sequence[Part], grain: Grain) -> Frame:
    each, *others = (part for part in parts if part.role not in TESTING)
    totals = [attribute for attribute in frame.show if attribute.aggregate]
    if others or frame.having or len(totals) != 1 or totals[0].aggregate not in ("avg", "count"):
        raise Unfit
    (total,), item = totals, target_of(each)
    if item.holds == ROWS and item.table == frame.subject:
        raise Unfit  # that is the plain average
    if any(shown.column == item.name for shown in frame.show):
        raise Unfit  # each group would be one of them
    average = average_per(replace(total, aggregate="sum") if total.aggregate == "avg" else total, item.name)
    frame = tidied(catalog, grouped(catalog, frame, (), grain))
    return replace(frame, show=tuple(average if shown == total else shown for shown in frame.show))


def against_totals(
    catalog: Catalog, nest: Part, shown: Sequence[Part], frame: Frame, peer: Sequence[Condition]
) -> Part:
    """Each group's total against the average one, or against that of the row that `peer` picks out."""
    item, each = target_of(nest), target_of(shown[0])
    if item.table == each.table or (nest.aggregate == "avg") == bool(peer):
        raise Unfit
    total = Attribute(item.name, "count" if item.holds == ROWS else "sum")
    is_row = each.holds == ROWS or each.columns or catalog.names_its_rows(each)
    average = average_per(total, f"{each.table}.*" if is_row else each.name)
    inner = Frame(item.table, (total if peer else average,), conjuncts(*frame.where, *peer), via=frame.via)
    return replace(nest, aggregate=total.aggregate, condition=Constraint(item.name, nest.operator, inner))  # type: ignore[arg-type]
