"""Ranking and grouping, which follow from what is shown beside what is totalled."""

from collections.abc import Sequence
from dataclasses import replace

from askaloud.core.conditions import conjuncts
from askaloud.core.frame import (
    Attribute,
    Constraint,
    Frame,
    Ranking,
    table_of,
)
from askaloud.core.joins import row_identity
from askaloud.matcher.framing.pieces import Unfit, attributes_for, identity_of, target_of
from askaloud.matcher.outline import RANKING, TOP, Grain, Joint, Part, Role
from askaloud.parser.linking.catalog import ROWS, Catalog


def grain_matters(parts: Sequence[Part], catalog: Catalog) -> bool:
    """Whether the shown values and the rows that hold them could give different answers."""
    plain = [target_of(part) for part in parts if part.role == Role.SHOW]
    if not plain or len(row_identity(catalog.domain, plain[0].table)) != 1:
        return False
    if all(item.name in catalog.refers_to for item in plain):
        return False
    if any(item.holds == ROWS or catalog.spec(item).unique for item in plain):
        return False
    matched = (p for p in parts if p.scope == TOP and (p.aggregate or p.joint == Joint.BOTH))
    return any(part.role != Role.NEST and target_of(part).table != plain[0].table for part in matched)


def ranked(catalog: Catalog, frame: Frame, parts: Sequence[Part]) -> Frame:
    best, order = (
        tuple(
            dict.fromkeys(
                Ranking(attribute, part.descending, part.count or 1)
                for part in parts
                if part.role == role
                for attribute in attributes_for(catalog, part)
            )
        )
        for role in RANKING
    )
    limits = [part.count for part in parts if part.role == Role.LIMIT]
    if len(limits) > 1 or any(a.attribute.column.endswith("*") and not a.attribute.aggregate for a in best):
        raise Unfit
    if any(ranking.place > 1 for ranking in (*order, *(best if limits else ()))):
        raise Unfit
    if limits and (limits != [1] or not best):
        return replace(frame, order=tuple(dict.fromkeys(best + order)), limit=limits[0])
    # In "the oldest boat of the largest harbour" the harbour is chosen first.
    best = tuple(sorted(best, key=lambda ranking: table_of(ranking.attribute.column) == frame.subject))
    return replace(frame, best=best, order=order)


def within_groups(catalog: Catalog, frame: Frame, shown: Sequence[Part]) -> Frame:
    heading = next((target_of(part) for part in shown if part.sets_apart), None)
    if heading is None:
        return frame
    if (
        len(frame.best) != 1
        or frame.limit
        or (frame.best[0].place > 1 and not frame.best[0].attribute.aggregate)
    ):
        raise Unfit
    is_a_row = heading.holds == ROWS or heading.columns
    key = row_identity(catalog.domain, heading.table) if is_a_row else (heading.name,)
    if len(key) != 1 or (is_a_row and heading.table == frame.subject):
        raise Unfit
    return replace(frame, best=(replace(frame.best[0], within=key[0]),))


def grouped(catalog: Catalog, frame: Frame, shown: Sequence[Part], grain: Grain) -> Frame:
    plain = [attribute for attribute in frame.show if not attribute.aggregate]
    picks = frame.having or any(ranking.attribute.aggregate for ranking in frame.best + frame.order)
    if not plain and frame.order and not (frame.limit or picks):
        raise Unfit  # one total can't be sorted
    if not picks and len(plain) in (0, len(frame.show)):
        return frame
    if not plain:  # "how many shops have over ten orders": the groups are picked, and then counted
        column = identity_of(catalog, shown, Grain.VALUES)
        picked = replace(frame, show=(Attribute(column),), group=(column,))
        return Frame(frame.subject, frame.show, (Constraint(column, "=", picked),))
    counted = (*(r.attribute for r in frame.best + frame.order), *(test[0] for test in frame.having))
    totalled = {table_of(a.column) for a in counted if a.aggregate == "count"}
    # Where no row has two of what is counted, only the values can differ in their counts.
    counting = totalled | {table_of(a.column) for a in frame.show if a.aggregate == "count"}
    one_each = any(
        table_of(near) in counting
        and table_of(far) == table_of(plain[0].column)
        and catalog.domain.column(near).unique
        for near, far in catalog.refers_to.items()
    )
    by_grain = grain == Grain.ROWS and not one_each
    group: list[str] = []
    for attribute in plain:
        table = table_of(attribute.column)
        key = catalog.domain.table(table).key
        is_unique = catalog.domain.column(attribute.column).unique and table not in totalled
        whole = attribute.column.endswith("*") or is_unique
        by_rows = whole or (by_grain and table == table_of(plain[0].column))
        if attribute.column.endswith("*") and not key:
            raise Unfit
        group += key if by_rows and key else [attribute.column]
    if any(a.aggregate in ("sum", "avg") and group == [a.column] for a in (*counted, *frame.show)):
        raise Unfit  # nobody adds up a figure for each of its own values
    counts = (a for a in (*counted, *frame.show) if a.aggregate == "count" and a.column.endswith("*"))
    for table in (table_of(count.column) for count in counts):
        spec = catalog.domain.table(table)
        is_a_person = spec.given and {spec.given, spec.name} <= set(group)
        if is_a_person or (spec.key and not spec.shared_key and set(spec.key) <= set(group)):
            raise Unfit  # each group would count one row: its own
    totals = tuple(attribute for attribute in frame.show if attribute.aggregate)
    is_own = {Attribute(f"{frame.subject}.*")} == set(plain) and not catalog.domain.table(
        frame.subject
    ).shared_key
    if (
        is_own
        and not picks
        and all(a.aggregate == "avg" and table_of(a.column) == frame.subject for a in totals)
    ):
        return replace(frame, show=totals)  # "the average fee per booking" is one figure
    kind = catalog.domain.column(group[0])
    if (frame.best or frame.limit) and len(group) == 1 and kind.gaps and kind.holds == "name":
        # The commonest colour is a colour, even where most rows have none.
        frame = replace(frame, where=conjuncts(*frame.where, Constraint(group[0], "known")))
    return replace(frame, group=tuple(dict.fromkeys(group)))


def tidied(catalog: Catalog, frame: Frame) -> Frame:
    """The form that `from_sql` gives the same question."""
    show = frame.show
    if len(show) == 1 and show[0].aggregate in ("min", "max") and not (frame.group or frame.limit):
        plain = Attribute(show[0].column)
        best = dict.fromkeys((*frame.best, Ranking(plain, show[0].aggregate == "max")))
        return replace(frame, show=(plain,), best=tuple(best))
    if frame.group and any(attribute.aggregate for attribute in show) and not frame.best:
        keys = {Attribute(f"{table_of(column)}.*") for column in frame.group} | set(
            map(Attribute, frame.group)
        )
        if all(attribute.aggregate or attribute in keys for attribute in show):
            return replace(frame, show=tuple(attribute for attribute in show if attribute.aggregate))
    if len(show) > 1:
        return replace(
            frame, show=tuple(dict.fromkeys(each for shown in show for each in _by_name(catalog, shown)))
        )
    return replace(frame, show=()) if show == (Attribute(f"{frame.subject}.*"),) else frame


def _by_name(catalog: Catalog, shown: Attribute) -> list[Attribute]:
    """Beside other columns, rows go by their names and not by all their details."""
    table = catalog.domain.table(table_of(shown.column))
    if shown.aggregate or not shown.column.endswith("*") or not table.name:
        return [shown]
    return [Attribute(column) for column in (table.given, table.name) if column]
