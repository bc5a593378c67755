"""The ways between tables, and what the domain says about their rows."""

from __future__ import annotations

from collections import deque
from dataclasses import dataclass
from functools import cache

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


@cache
def _ways_from(start: str, joins: tuple[str, ...]) -> dict[str, Way]:
    leaving = _hops_by_start(joins)
    ways: dict[str, Way] = {start: ()}
    waiting = deque([start])
    while waiting:
        here = waiting.popleft()
        for hop in leaving.get(here, ()):
            if hop.end not in ways:
                ways[hop.end] = (*ways[here], hop)
                waiting.append(hop.end)
    return ways


def ways_from(domain: Domain, start: str) -> dict[str, Way]:
    """The shortest way to each table that can be reached, nearest first. Together they form a tree."""
    return _ways_from(start, domain.joins)


def way(domain: Domain, start: str, end: str) -> Way:
    found = ways_from(domain, start).get(end)
    if found is None:
        raise DomainError(f"No joins in domain.toml lead from {start} to {end}.")
    return found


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
