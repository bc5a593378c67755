"""The ways between tables, and what the domain says about their rows."""

from __future__ import annotations

from collections import deque
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import combinations

from askaloud.core.domain import Domain, join_pairs
from askaloud.core.frame import table_of
from askaloud.support.errors import DomainError


@dataclass(frozen=True, slots=True)
class Hop:
    """One join, with a direction: each of `near` equals its partner in `far`."""

    near: tuple[str, ...]
    far: tuple[str, ...]

    @property
    def start(self) -> str:
        return table_of(self.near[0])

    @property
    def end(self) -> str:
        return table_of(self.far[0])

    def reversed(self) -> Hop:
        return Hop(self.far, self.near)


Way = tuple[Hop, ...]


@cache
def parse_hop(join: str) -> Hop:
    near, far = zip(*join_pairs(join), strict=True)
    return Hop(near, far)


@cache
def _hops_by_start(joins: tuple[str, ...]) -> dict[str, list[Hop]]:
    leaving: dict[str, list[Hop]] = {}
    for hop in map(parse_hop, joins):
        leaving.setdefault(hop.start, []).append(hop)
        leaving.setdefault(hop.end, []).append(hop.reversed())
    return leaving


@lru_cache(4096)
def _ways_from(start: str, joins: tuple[str, ...], via: tuple[str, ...]) -> dict[str, Way]:
    for join in via:
        if join not in joins:
            raise DomainError(f'domain.toml does not list the join "{join}".')
    leaving, forced = _hops_by_start(joins), _hops_by_start(via)
    ways: dict[str, Way] = {}
    waiting: deque[str] = deque()

    def reach(table: str, hops: Way) -> None:
        """A join that must be taken is taken at once, before a shorter way can get to its other end."""
        if table not in ways:
            ways[table] = hops
            waiting.append(table)
            for hop in forced.get(table, ()):
                reach(hop.end, (*hops, hop))

    reach(start, ())
    while waiting:
        here = waiting.popleft()
        for hop in leaving.get(here, ()):
            reach(hop.end, (*ways[here], hop))
    return dict(sorted(ways.items(), key=lambda item: len(item[1])))


def ways_from(domain: Domain, start: str, via: tuple[str, ...] = ()) -> dict[str, Way]:
    """The way to each table that can be reached, nearest first. Together they form a tree.

    It holds the joins in `via`, and otherwise the shortest ways.
    """
    return _ways_from(start, domain.joins, via)


def way(domain: Domain, start: str, end: str, via: tuple[str, ...] = ()) -> Way:
    found = ways_from(domain, start, via).get(end)
    if found is None:
        raise DomainError(f"No joins in domain.toml lead from {start} to {end}.")
    return found


def way_between(ways: Mapping[str, Way], start: str, end: str) -> Way:
    """The way from one table of a tree to another."""
    up, down = ways[start], ways[end]
    shared = sum(mine == theirs for mine, theirs in zip(up, down, strict=False))
    return (*(hop.reversed() for hop in reversed(up[shared:])), *down[shared:])


def join_of(domain: Domain, hop: Hop) -> str | None:
    """The join as the domain spells it, if it lists it."""
    return _spellings(domain.joins).get(_pairs(hop))


@cache
def _spellings(joins: tuple[str, ...]) -> dict[frozenset[frozenset[str]], str]:
    return {_pairs(parse_hop(join)): join for join in reversed(joins)}


def _pairs(hop: Hop) -> frozenset[frozenset[str]]:
    return frozenset(map(frozenset, zip(hop.near, hop.far, strict=True)))


def via_for(domain: Domain, start: str, wanted: Collection[Way]) -> tuple[str, ...] | None:
    """The fewest joins that make a frame about `start` take these ways, or None if no `via` does."""
    spelled = {hops[-1].end: [join_of(domain, hop) for hop in hops] for hops in wanted if hops}
    used = [join for join in domain.joins if any(join in joins for joins in spelled.values())]

    def gives(via: tuple[str, ...]) -> bool:
        ways = ways_from(domain, start, via)
        return all([join_of(domain, hop) for hop in ways.get(end, ())] == spelled[end] for end in spelled)

    if not gives(tuple(used)):
        return None
    return next(via for size in range(len(used) + 1) for via in combinations(used, size) if gives(via))


def declared_way(domain: Domain, column: str) -> Way:
    """The joins from a declared column's own table to its target; none for a real column."""
    here, hops = table_of(column), []
    for join in domain.column(column).via:
        hop = parse_hop(join)
        hops.append(hop if hop.start == here else hop.reversed())
        here = hops[-1].end
    return tuple(hops)


def row_identity(domain: Domain, table: str) -> tuple[str, ...]:
    """The columns that tell the table's rows apart, if any are known to."""
    spec = domain.table(table)
    return () if spec.shared_key else spec.key


def leads_to_one(domain: Domain, hop: Hop) -> bool:
    identity = row_identity(domain, hop.end)
    return bool(identity) and set(identity) <= set(hop.far)


def all_lead_to_one(domain: Domain, hops: Iterable[Hop]) -> bool:
    return all(leads_to_one(domain, hop) for hop in hops)


def owners_of(domain: Domain, table: str) -> set[str]:
    """The table, and all in which each of its rows has one row, by whatever way."""
    found, waiting = {table}, [table]
    while waiting:
        for hop in _hops_by_start(domain.joins).get(waiting.pop(), ()):
            if hop.end not in found and leads_to_one(domain, hop):
                found.add(hop.end)
                waiting.append(hop.end)
    return found
