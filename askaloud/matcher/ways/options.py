"""The ways that a question may mean. Those that nobody would are never offered to the forest."""

from collections.abc import Sequence
from itertools import pairwise

from askaloud.core.joins import Way, owners_of, way_between, ways_from
from askaloud.matcher.symbols import HINTS, SAYS, SUGGESTS, Question
from askaloud.matcher.ways.said import explained, table_strength, unsaid_parties
from askaloud.matcher.ways.walks import Via, Walks

_MOST_OF_A_NAME = 0.7  # of its words' weight, which one word of two seldom reaches


class Options:
    def __init__(self, question: Question, walks: Walks, subject: str, tables: Sequence[str]) -> None:
        self._question, self._walks, self._subject, self._tables = question, walks, subject, tables
        self._catalog, self._domain = question.catalog, question.catalog.domain

    def found(self) -> list[Via]:
        """The shortest ways first, then each that takes another way to one of the tables."""
        # "Takings of SHOPS in Wales" go by the shop's address, though the payer's is nearer.
        stops = [
            t for t in self._domain.tables if t in self._tables or table_strength(self._question, t) >= SAYS
        ]
        vias: list[Via] = [()]
        for table in self._tables:
            through = (via for stop in stops for via in self._walks.through(self._subject, stop, table))
            others = (*self._walks.detours(self._subject, table), *through)
            vias += (via for via in others if via not in vias and not self._is_needless(table, via))
        if len(vias) == 1:
            return vias
        for is_unmeant in (self._bypasses_a_noun, self._strays, self._bypasses_the_deal):
            vias = [via for via in vias if not is_unmeant(via)] or vias
        passed = {via: self._walks.passed(self._subject, self._tables, via) for via in vias}
        return [
            via for via in vias if not any(self._adds_nothing(passed[via], way) for way in passed.values())
        ]

    def _way_to(self, table: str, via: Via) -> Way:
        return self._walks.passed(self._subject, [table], via)

    def _is_needless(self, table: str, via: Via) -> bool:
        """A buyer's town is that of their own address, unless some word speaks of their shop's."""
        question, usual, detour = self._question, self._way_to(table, ()), self._way_to(table, via)
        if len(usual) == 1 < len(detour) and not self._is_spoken_of(detour):
            return True
        if len(detour) <= len(usual) or not self._walks.narrows(usual):
            return False
        if unsaid_parties(question, usual[:-1]) and not unsaid_parties(question, detour[:-1]):
            return False  # a payment's shop may be the one that lent, and not the payer's own
        return explained(question, detour) < explained(question, usual) + HINTS**2

    def _is_spoken_of(self, detour: Way) -> bool:
        """Whether words name a table on the way, or a join. Half a name won't do: many share a word."""
        ends = {column for hop in detour[:1] + detour[-1:] for column in (*hop.near, *hop.far)}
        names = [f"{hop.end}.*" for hop in detour[:-1]]
        names += [
            name for name in ends if (item := self._catalog.get(name)) and self._catalog.spec(item).words
        ]
        items = filter(None, map(self._catalog.get, names))
        return any(self._question.linked.coverage[:, item.number].max() >= _MOST_OF_A_NAME for item in items)

    def _bypasses_a_noun(self, via: Via) -> bool:
        """In "sales to buyers in Peru" the way to Peru leads through the buyers."""
        ways = ways_from(self._domain, self._subject, via)
        for at, values in enumerate(self._question.linked.values):
            if not (values and (noun := self._question.table_described_by(at)) and noun in ways):
                continue
            holders = {item.table for item in values} & owners_of(self._domain, noun)
            for table in holders.intersection(self._tables):
                is_passed = noun in (self._subject, *self._tables, *(hop.end for hop in ways[table]))
                if not (is_passed and self._walks.narrows(way_between(ways, noun, table))):
                    return True
        return False

    def _strays(self, via: Via) -> bool:
        """Whether it fans out at a table that no word speaks of, where another way is straight.

        A buyer's country is not one that their orders went to, nor is a sale's maker any from that country.
        """
        walks, deals = self._walks, () if self._question.has_sense("paying") else self._catalog.deals
        for table in self._tables:
            way = self._way_to(table, via)
            turns = (
                before.end
                for before, after in pairwise(way)
                if before.end in deals or (walks.narrows((before,)) and not walks.narrows((after,)))
            )
            is_unsaid = any(
                t not in self._tables and table_strength(self._question, t) < SUGGESTS for t in turns
            )
            others = (self._way_to(table, other) for other in ((), *walks.detours(self._subject, table)))
            if is_unsaid and not walks.is_straight(way) and any(map(walks.is_straight, others)):
                return True
        return False

    def _bypasses_the_deal(self, via: Via) -> bool:
        """Who "bought" a thing is not found among its reviews."""
        linked, hops = self._question.linked, self._walks.passed(self._subject, self._tables, via)
        is_bought = any(
            "paying" in senses and form.inflection != "plural"
            for senses, form in zip(linked.senses, linked.forms, strict=True)
        )
        is_dealt = not self._catalog.deals.isdisjoint((self._subject, *(hop.end for hop in hops)))
        return is_bought and not is_dealt and not self._walks.is_straight(hops)

    def _adds_nothing(self, hops: Way, other: Way) -> bool:
        """In a firm: whether the other way does without some of its tables, and leaves out no word."""
        if not (self._catalog.deals and {hop.end for hop in other} < {hop.end for hop in hops}):
            return False
        gain = explained(self._question, hops) - explained(self._question, other)
        return gain < SUGGESTS**2 and not self._walks.narrows(tuple(hop for hop in hops if hop not in other))
