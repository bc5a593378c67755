"""From a draft to its frame: choose the subject and the joins that need the least nesting."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from itertools import combinations

from askaloud.core.conditions import (
    conjuncts,
    nested_frames,
)
from askaloud.core.domain import Domain
from askaloud.core.frame import AllOf, Frame, table_of
from askaloud.core.joins import parse_hop, ways_from
from askaloud.core.roles import roles_in
from askaloud.sqlgen.database import Database
from askaloud.sqlgen.from_sql.aliases import (
    aliases_of,
    factored,
    joins_both_ways,
    real,
    with_comparisons_apart,
    with_declared_joins,
    with_usual_columns,
    without_detours,
    without_twins,
)
from askaloud.sqlgen.from_sql.canonical import canonical
from askaloud.sqlgen.from_sql.naming import Namer, Unnamed
from askaloud.sqlgen.from_sql.paths import (
    direct_way,
    extended,
    in_order,
    with_counted_tables,
)
from askaloud.support.errors import UnusableExample

_MOST_JOINS_CHOSEN = 3  # every combination is tried, so more would take long


def resolve(draft: Frame, domain: Domain, database: Database, subject: str = "") -> Frame:
    """The draft's frame, about the table `subject` if the draft has it."""
    draft = with_usual_columns(draft, domain)
    draft = draft if domain.nested else with_declared_joins(draft, domain)
    draft = replace(draft, where=conjuncts(factored(AllOf(draft.where), domain)))
    draft = with_comparisons_apart(without_twins(draft, domain), domain)
    draft = with_counted_tables(draft, domain, database.schema)
    roots = _roots(draft, domain, subject)
    # Any column of a role's row has a name, but only a join or a nested frame can be asked for in words.
    for through_roles in (False, True):
        frames: dict[str, Frame] = {}
        for root in roots:
            if frames and not _is_worth_trying(root, frames, domain):
                continue
            tidy = without_twins(without_detours(draft, root), domain)
            if found := _flattest(tidy, root, domain, database, through_roles):
                frames[root] = found
        if frames:
            return min(frames.values(), key=lambda frame: (_is_apart(frame, domain), _size(frame)))
    raise UnusableExample("The SQL joins its tables in a way that domain.toml doesn't list.")


def _roots(draft: Frame, domain: Domain, subject: str) -> list[str]:
    """The aliases that the question may be about, likeliest first."""
    everything = in_order(aliases_of(draft))
    totalled = [
        part.column
        for shown in draft.show
        for part in shown.parts()
        if part.aggregate in ("count", "sum", "avg")
    ]
    shown = [attribute.column for attribute in draft.show]
    named = [column for column in shown if real(column) in domain.table(real(table_of(column))).naming]
    wanted = [alias for alias in everything if real(alias) == subject]
    kept = [draft.subject] if draft.subject and draft.group else []
    return list(dict.fromkeys((*wanted, *kept, *map(table_of, totalled + named + shown), *everything)))


def _size(frame: Frame) -> int:
    return len(list(nested_frames(frame)))


def _is_apart(frame: Frame, domain: Domain) -> bool:
    """Whether it needs nesting only because none of the domain's joins reaches its subject."""
    return not domain.nested and _size(frame) > 1 and len(ways_from(domain, frame.subject)) == 1


def _is_worth_trying(root: str, frames: Mapping[str, Frame], domain: Domain) -> bool:
    """Whether a less likely root may do better than these. With a table joined to itself, a role may."""
    if all(_is_apart(frame, domain) for frame in frames.values()):
        return True
    has_own_role = any(
        table_of(role) == real(root) == table_of(domain.column(role).target) for role in roles_in(domain)
    )
    return has_own_role and all(f.subject == real(root) and _size(f) > 1 for f in frames.values())


def _flattest(
    draft: Frame, root: str, domain: Domain, database: Database, through_roles: bool
) -> Frame | None:
    """The frame by the shortest ways, unless one that takes the SQL's own joins needs less nesting."""

    def named(via: tuple[str, ...]) -> Frame | None:
        try:
            frame = Namer(draft, root, via, domain, database, resolve, through_roles).frame()
        except Unnamed:
            return None
        return canonical(frame, domain, database.schema)

    usual = named(())
    if usual and (domain.nested or _size(usual) == 1):
        return usual
    via = _joins_taken(draft, root, domain)
    return min(filter(None, (usual, named(via) if via else None)), key=_size, default=None)


def _joins_taken(draft: Frame, root: str, domain: Domain) -> tuple[str, ...]:
    """The fewest of the domain's joins that put the most aliases on the frame's own ways."""
    paths = extended({root: ()}, draft.where)
    linked = {real(near) for near, _ in joins_both_ways(draft.where)}
    # One end is enough: two columns that refer to one key may be joined without that key's table.
    joins = [
        j for j in domain.joins if any(linked.issuperset(e) for e in (parse_hop(j).near, parse_hop(j).far))
    ]

    def on_way(via: tuple[str, ...]) -> int:
        ways = ways_from(domain, real(root), via)
        return sum(direct_way(ways.get(real(alias), ())) == direct_way(path) for alias, path in paths.items())

    best: tuple[str, ...] = ()
    for size in range(1, _MOST_JOINS_CHOSEN + 1):
        if on_way(best) < len(set(map(real, paths))):
            best = max((best, *combinations(joins, size)), key=on_way)
    return best
