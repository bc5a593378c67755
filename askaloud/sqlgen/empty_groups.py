"""Groups that have nothing to count: when no answer can hold them, and how to keep them if asked."""

from dataclasses import replace

from askaloud.core.conditions import COMPARISONS, attributes_of, columns_behind, tables_in
from askaloud.core.domain import Domain
from askaloud.core.frame import Attribute, Condition, Frame, table_of
from askaloud.core.joins import via_for, way_between, ways_from


def rules_out_empty_groups(frame: Frame) -> bool:
    """Whether the frame ranks or tests the totals of one table so that no group without rows of it stays."""
    terms = [term for attribute in attributes_of(frame) for term in attribute.terms() if term.aggregate]
    if len({table_of(term.column) for term in terms}) != 1:
        return False
    for ranking in frame.best[:1] or (frame.order[:1] if frame.limit else ()):
        total = ranking.attribute
        is_last = ranking.descending and ranking.place == 1
        if total.aggregate and (is_last or not _is_zero_when_empty(total)):
            return True
    return any(
        not _is_zero_when_empty(total) or (isinstance(value, int | float) and not COMPARISONS[test](0, value))
        for total, test, value in frame.having
        if total.aggregate
    )


def _is_zero_when_empty(total: Attribute) -> bool:
    return total.aggregate == "count" or (total.aggregate == "sum" and bool(total.where))


def with_every_group(frame: Frame, domain: Domain) -> Frame:
    """If the domain says so, "orders per customer" has the customers with none.

    "Late orders per customer" has not, or the few that were asked for would drown among zeros.
    """
    if not domain.empty_groups or frame.empty_groups is not None or len(frame.group) != 1:
        return frame
    home, totals = table_of(frame.group[0]), [shown for shown in frame.show if shown.is_total]
    is_per_row = frame.group[0] in domain.table(home).naming and home != frame.subject
    only_counts = totals and all(total.aggregate == "count" for total in totals)
    if not (is_per_row and only_counts) or frame.best or frame.having or frame.limit:
        return frame
    wider = replace(frame, empty_groups=True)
    turned, moved = from_the_groups(wider, domain)
    return wider if turned.subject == home and not moved else frame


def from_the_groups(frame: Frame, domain: Domain) -> tuple[Frame, tuple[Condition, ...]]:
    """The frame with the groups' table as its subject, and the conditions that its totals must take over.

    Left among the frame's own, a condition on what is counted would drop the groups that have none of it.
    """
    attributes = attributes_of(frame)
    terms = [term for attribute in attributes for term in attribute.terms()]
    tree = ways_from(domain, frame.subject, frame.via)
    home = table_of(frame.group[0]) if frame.group else ""
    if not frame.empty_groups or home not in tree:
        return frame, ()
    ways = {table: way_between(tree, home, table) for table in tree}

    def branches(term: Attribute) -> set[object]:
        return {ways[table_of(column)][:1] for column in columns_behind(term)}

    counted = {ways[table_of(term.column)][:1] for term in terms if term.aggregate}
    picks_rows = not all(
        a.is_total for a in (*(r.attribute for r in frame.best), *(h[0] for h in frame.having))
    )
    if len(counted) != 1 or () in counted or picks_rows:
        return frame, ()
    if any(branches(term) & counted for term in terms if not term.aggregate):
        return frame, ()
    moved = tuple(c for c in frame.where if any(ways[table][:1] in counted for table in tables_in(c)))
    kept = tuple(condition for condition in frame.where if condition not in moved)
    return replace(frame, subject=home, where=kept, via=via_for(domain, home, ways.values()) or ()), moved
