"""The ways from one table to another, whatever the question."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from askaloud.core.domain import Domain
from askaloud.core.joins import Way, all_lead_to_one, parse_hop, via_for, ways_from

Via = tuple[str, ...]
_LONGEST_WAY, _LONGEST_DETOUR, _MOST_WAYS = 4, 2, 5  # joins, joins beyond the shortest way, ways to a table
_PAIRS_KEPT = 4096  # all those of 64 tables


class Walks:
    def __init__(self, domain: Domain) -> None:
        self._domain = domain
        hops = list(map(parse_hop, domain.joins))
        self._hops = [*hops, *(hop.reversed() for hop in hops)]
        self.detours = lru_cache(_PAIRS_KEPT)(self._detours)
        self.through = lru_cache(_PAIRS_KEPT)(self._through)

    def passed(self, subject: str, tables: Sequence[str], via: Via) -> Way:
        """Every join that is taken."""
        ways = ways_from(self._domain, subject, via)
        return tuple(dict.fromkeys(hop for table in tables for hop in ways.get(table, ())))

    def narrows(self, way: Way) -> bool:
        """Whether a row at its start has just one row at its end."""
        return all_lead_to_one(self._domain, way)

    def is_straight(self, way: Way) -> bool:
        return self.narrows(way) or self.narrows(tuple(hop.reversed() for hop in way))

    def _through(self, subject: str, stop: str, table: str) -> list[Via]:
        """The ways that go straight on from a stop, however long that makes them."""
        onwards = (self.passed(stop, [table], via) for via in ((), *self.detours(stop, table)))
        first, onward = (
            ways_from(self._domain, subject).get(stop),
            next(filter(self.is_straight, onwards), ()),
        )
        if not (first and onward):
            return []
        ways = (way + onward for way in self._walks(subject, stop, (), min(len(first) + 1, _LONGEST_WAY)))
        simple = (way for way in ways if len({subject, *(hop.end for hop in way)}) > len(way))
        return [via for way in simple if (via := via_for(self._domain, subject, [way]))]

    def _detours(self, subject: str, table: str) -> list[Via]:
        shortest = ways_from(self._domain, subject).get(table)
        if not shortest:
            return []
        longest = min(len(shortest) + _LONGEST_DETOUR, _LONGEST_WAY)
        ways = sorted(self._walks(subject, table, (), longest), key=len)[:_MOST_WAYS]
        return [via for way in ways if (via := via_for(self._domain, subject, [way]))]

    def _walks(self, here: str, end: str, behind: Way, longest: int) -> Iterator[Way]:
        if here == end:
            yield behind
            return
        left = ways_from(self._domain, end).get(here)
        if left is None or len(behind) + len(left) > longest:
            return
        for hop in self._hops:
            if hop.start == here and hop.end != here and all(hop.end != earlier.start for earlier in behind):
                yield from self._walks(hop.end, end, (*behind, hop), longest)
