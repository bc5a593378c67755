"""A join that only filters, as IN (SELECT ...). That repeats no row, so totals need not look for repeats."""

from collections import defaultdict
from dataclasses import replace

from askaloud.core.conditions import columns_of, tables_in
from askaloud.core.domain import Domain
from askaloud.core.frame import Attribute, Condition, Constraint, Frame, table_of
from askaloud.core.joins import Hop, via_for, way_between, ways_from


def with_semi_joins(frame: Frame, domain: Domain) -> Frame:
    ways = ways_from(domain, frame.subject, frame.via)
    declared = any(domain.column(name).via or domain.column(name).formula for name in columns_of(frame))
    compound = (condition for condition in frame.where if not isinstance(condition, Constraint))
    if declared or tables_in(*compound) - {frame.subject}:
        return frame  # which row these speak of depends on the other tables mentioned
    spoken_of = (ways[table_of(name)] for name in columns_of(replace(frame, where=())))
    needed = {hop for hops in spoken_of for hop in hops}

    def exits(condition: Condition) -> set[Hop | None]:
        """Where the ways to its tables leave those that the frame needs anyway."""
        return {
            next((hop for hop in ways[table] if hop not in needed), None) for table in tables_in(condition)
        }

    beyond: dict[Hop | None, list[Condition]] = defaultdict(list)
    for condition in frame.where:
        for hop in exits(condition):
            beyond[hop].append(condition)
    where = frame.where
    for hop, tests in beyond.items():
        if hop and len(hop.far) == 1 and all(exits(test) == {hop} for test in tests):
            onward = [way_between(ways, hop.end, table) for table in tables_in(*tests)]
            via = via_for(domain, hop.end, onward) or ()
            partners = Frame(hop.end, (Attribute(hop.far[0]),), tuple(tests), via=via)
            where = (*(test for test in where if test not in tests), Constraint(hop.near[0], "=", partners))
    return replace(frame, where=where)
