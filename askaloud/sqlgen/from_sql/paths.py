"""How a draft's joins lead from one alias to the others, and whose rows it counts."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from askaloud.core.conditions import (
    map_attributes,
)
from askaloud.core.domain import Domain
from askaloud.core.frame import Attribute, Condition, Frame, table_of
from askaloud.core.joins import Hop, Way, all_lead_to_one, declared_way, leads_to_one
from askaloud.sqlgen.from_sql.aliases import (
    aliases_of,
    counts_lines,
    joins_both_ways,
    real,
    renamed,
)
from askaloud.sqlgen.schema import Schema

Paths = dict[str, Way]  # how each alias is reached from the root, in hops between aliases


def extended(paths: Paths, conditions: tuple[Condition, ...]) -> Paths:
    """Add the aliases that the joins among `conditions` reach."""
    links: dict[str, dict[str, list[tuple[str, str]]]] = defaultdict(lambda: defaultdict(list))
    for near, far in joins_both_ways(conditions):
        links[table_of(near)][table_of(far)].append((near, far))
    paths = dict(paths)
    waiting = list(paths)
    for here in waiting:
        for there, pairs in links[here].items():
            if there not in paths:
                paths[there] = (*paths[here], Hop(*zip(*sorted(set(pairs)), strict=True)))
                waiting.append(there)
    return paths


def real_hop(hop: Hop) -> Hop:
    return Hop(tuple(map(real, hop.near)), tuple(map(real, hop.far)))


@lru_cache(4096)
def direct_way(hops: Way) -> Way:
    """The same way between real tables, without those that it enters and leaves by one column."""
    direct: list[Hop] = []
    for hop in map(real_hop, hops):
        hop = Hop(*zip(*sorted(zip(hop.near, hop.far, strict=True)), strict=True))
        if direct and direct[-1].far == hop.near:
            hop = Hop(direct.pop().near, hop.far)
        direct.append(hop)
    return tuple(direct)


def in_order(aliases: Iterable[str]) -> list[str]:
    return sorted(aliases, key=lambda alias: (alias.rpartition("#")[2].rjust(5), alias))


def with_counted_tables(draft: Frame, domain: Domain, schema: Schema) -> Frame:
    """COUNT(*) over a join counts the rows of the table that has the most of them. So does a formula."""
    # A table that a declared column passes through belongs to that column, and isn't what is counted.
    ways = (declared_way(domain, name) for name in domain.columns)
    passed = {hop.end for hops in ways if len(hops) > 1 or not all_lead_to_one(domain, hops) for hop in hops}

    def fan_out(alias: str) -> tuple[int, int]:
        last_hops = [real_hop(path[-1]) for path in extended({alias: ()}, draft.where).values() if path]
        many = [hop for hop in last_hops if not leads_to_one(domain, hop)]
        return sum(len(hop.far) > 1 or not schema.census(hop.far[0]).unique for hop in many), len(many)

    def at_finest(part: Attribute) -> Attribute:
        columns = [operand.column for operand in part.operands]
        return replace(part, column=min(columns, key=lambda c: fan_out(table_of(c)))) if columns else part

    if counts_lines(draft):
        grouped = set(map(table_of, draft.group))
        counted = min(
            in_order(aliases_of(draft)), key=lambda a: (real(a) in passed, fan_out(a), a in grouped)
        )
        draft = renamed(draft, lambda column: f"{counted}.*" if column == ".*" else column)
    return map_attributes(draft, at_finest)
