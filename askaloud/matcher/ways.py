"""The ways that may join a question's tables, where there is more than one."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from askaloud.core.joins import Way, leads_to_one, owners_of, parse_hop, via_for, way_between, ways_from
from askaloud.matcher.facts import Scale
from askaloud.matcher.symbols import HINTS, SAYS, SUGGESTS, Question
from askaloud.parser.linking.catalog import Catalog
from askaloud.parser.linking.trade import PARTIES

Via = tuple[str, ...]
_LONGEST_WAY, _LONGEST_DETOUR, _MOST_WAYS = 4, 2, 5  # joins, joins beyond the shortest way, ways to a table
_MOST_OF_A_NAME = 0.7  # of its words' weight, which one word of two seldom reaches
_EXTRA, _PASSED = Scale("more joins", 1, 2), Scale("least said table", 0.3, 0.55, 0.85)
_SAID = Scale("explains more", -1, -0.5, -0.2, -0.05, 0.05, 0.2, 0.5, 0.8)


class Ways:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog, self._domain = catalog, catalog.domain
        hops = list(map(parse_hop, self._domain.joins))
        self._hops = [*hops, *(hop.reversed() for hop in hops)]
        self._to = lru_cache(4096)(self._detours)

    def options(self, question: Question, subject: str, tables: Sequence[str]) -> list[Via]:
        """The shortest ways first, then each that takes another way to one of the tables."""
        vias = (
            via
            for table in tables
            for via in (*self._to(subject, table), *self._through_the_said(question, subject, table, tables))
            if not self._is_needless(question, subject, table, via)
        )
        found = list(dict.fromkeys([(), *vias]))
        for is_unmeant in (self._bypasses_a_noun, self._strays, self._bypasses_the_deal):
            found = [
                via for via in found if found[1:] and not is_unmeant(question, subject, tables, via)
            ] or found
        passed = {via: self.passed(subject, tables, via) for via in found}
        return [
            via
            for via in found
            if not any(self._adds_nothing(question, passed[via], o) for o in passed.values())
        ]

    def _adds_nothing(self, question: Question, hops: Way, other: Way) -> bool:
        """Whether the other way does without some of its tables, and no word is the worse for that."""
        is_within = {hop.end for hop in other} < {hop.end for hop in hops}
        fans_out = not all(leads_to_one(self._domain, hop) for hop in hops if hop not in other)
        is_a_firm = bool(self._catalog.deals)
        return (
            is_a_firm
            and is_within
            and fans_out
            and self._explained(question, hops) < self._explained(question, other) + SUGGESTS**2
        )

    def _bypasses_a_noun(self, question: Question, subject: str, tables: Sequence[str], via: Via) -> bool:
        """In "sales to buyers in Peru" the way to Peru leads through the buyers."""
        ways = ways_from(self._domain, subject, via)
        for at, values in enumerate(question.linked.values):
            if values and (noun := question.table_described_by(at)) in ways and noun:
                for table in (
                    {item.table for item in values} & owners_of(self._domain, noun) & {*tables} & ways.keys()
                ):
                    is_passed = noun in (subject, *tables, *(hop.end for hop in ways[table]))
                    onward = way_between(ways, noun, table)
                    if not (is_passed and all(leads_to_one(self._domain, hop) for hop in onward)):
                        return True
        return False

    def _bypasses_the_deal(self, question: Question, subject: str, tables: Sequence[str], via: Via) -> bool:
        """Who "bought" a thing is not found among its reviews."""
        is_bought = any(
            "paying" in senses and form.inflection != "plural"
            for senses, form in zip(question.linked.senses, question.linked.forms, strict=True)
        )
        hops = self.passed(subject, tables, via)
        is_dealt = not self._catalog.deals.isdisjoint((subject, *(hop.end for hop in hops)))
        return is_bought and not is_dealt and not self._is_straight(hops)

    def _through_the_said(
        self, question: Question, subject: str, table: str, tables: Sequence[str]
    ) -> Iterator[Via]:
        """However long it is: "takings of SHOPS in Wales" go by the shop's address, and not the payer's."""
        ways = ways_from(self._domain, subject)
        for stop in (stop for stop in ways if stop not in (subject, table)):
            if stop in tables or question.anywhere[self._catalog.rows_of(stop).number] >= SAYS:
                onward = ways_from(self._domain, stop).get(table, ())
                firsts = self._walks(subject, stop, (), min(len(ways[stop]) + 1, _LONGEST_WAY))
                for way in ((*first, *onward) for first in firsts if onward):
                    is_simple = len({subject, *(hop.end for hop in way)}) > len(way)
                    if (
                        is_simple
                        and self._is_straight(onward)
                        and (via := via_for(self._domain, subject, [way]))
                    ):
                        yield via

    def _strays(self, question: Question, subject: str, tables: Sequence[str], via: Via) -> bool:
        """Whether it fans out at a table that no word speaks of, where another way is straight.

        A buyer's country is not one that their orders went to, nor is a sale's maker any from that country.
        """
        ways, catalog = ways_from(self._domain, subject, via), self._catalog
        for table, way in ((table, ways.get(table, ())) for table in tables):
            turns = [
                before.end
                for before, after in pairwise(way)
                if (before.end in catalog.deals and not question.has_sense("paying"))
                or (leads_to_one(self._domain, before) and not leads_to_one(self._domain, after))
            ]
            is_unsaid = any(
                turn not in tables and question.anywhere[catalog.rows_of(turn).number] < SUGGESTS
                for turn in turns
                if turn in self._domain.tables
            )
            others = (self.passed(subject, [table], other) for other in ((), *self._to(subject, table)))
            if is_unsaid and not self._is_straight(way) and any(map(self._is_straight, others)):
                return True
        return False

    def _is_straight(self, way: Way) -> bool:
        """Whether a row at one end has just one row at the other."""
        back = [hop.reversed() for hop in way]
        return any(all(leads_to_one(self._domain, hop) for hop in hops) for hops in (way, back))

    def _is_needless(self, question: Question, subject: str, table: str, via: Via) -> bool:
        """A buyer's town is that of their own address, unless some word speaks of their shop's."""
        usual, detour = (self.passed(subject, [table], each) for each in ((), via))
        if len(usual) == 1 < len(detour) and not self._is_spoken_of(question, detour):
            return True
        if len(detour) <= len(usual) or not all(leads_to_one(self._domain, hop) for hop in usual):
            return False
        if self._unsaid_parties(question, usual[:-1]) and not self._unsaid_parties(question, detour[:-1]):
            return False  # a payment's shop may be the one that lent, and not the payer's own
        return self._explained(question, detour) < self._explained(question, usual) + HINTS**2

    def _unsaid_parties(self, question: Question, hops: Way) -> list[str]:
        parts = self._catalog.part_in_trade
        passed = (hop.end for hop in hops if parts.get(hop.end) in PARTIES)
        return [
            parts[end] for end in passed if question.anywhere[self._catalog.rows_of(end).number] < SUGGESTS
        ]

    def _is_spoken_of(self, question: Question, detour: Way) -> bool:
        """Whether words name a table on the way, or a join. Half a name won't do: many share a word."""
        ends = {column for hop in detour[:1] + detour[-1:] for column in (*hop.near, *hop.far)}
        names = [f"{hop.end}.*" for hop in detour[:-1]]
        names += [
            name for name in ends if (item := self._catalog.get(name)) and self._catalog.spec(item).words
        ]
        items = filter(None, map(self._catalog.get, names))
        return any(question.linked.coverage[:, item.number].max() >= _MOST_OF_A_NAME for item in items)

    def passed(self, subject: str, tables: Sequence[str], via: Via) -> Way:
        """Every join that is taken."""
        ways = ways_from(self._domain, subject, via)
        return tuple(dict.fromkeys(hop for table in tables for hop in ways.get(table, ())))

    def facts(
        self, question: Question, subject: str, tables: Sequence[str], via: Via, own_names: bool
    ) -> list[str]:
        hops, usual = self.passed(subject, tables, via), self.passed(subject, tables, ())
        facts = [*["the shortest"] * (not via), *_EXTRA(len(hops) - len(usual))]
        facts += _SAID(self._explained(question, hops) - self._explained(question, usual))
        if between := [hop.end for hop in hops if hop.end not in tables and hop.end in self._domain.tables]:
            facts += _PASSED(min(question.anywhere[self._catalog.rows_of(table).number] for table in between))
        for table in tables:
            way = ways_from(self._domain, subject, via).get(table, ())
            facts.append("way " + "".join("1" if leads_to_one(self._domain, hop) else "n" for hop in way))
            facts += ["is straight" if self._is_straight(way) else "fans out"]
        inner = tuple(hop for hop in hops if hop.end in between)
        facts += (f"passes an unsaid {party}" for party in self._unsaid_parties(question, inner))
        if self._catalog.deals:
            passing = "passes a deal" if self._catalog.deals.intersection(between) else "passes no deal"
            facts += [passing, *[f"{passing}, and a verb is of buying"] * question.has_sense("paying")]
        for table in between:
            facts += (
                f"passes a {party}" for party in PARTIES if self._catalog.part_in_trade.get(table) == party
            )
        if own_names:
            joins = [f"from {hop.near[0]} to {hop.far[0]}" for hop in hops]
            facts += (*joins, f"joins {subject} to {' '.join(tables)} {' '.join(joins)}")
            facts += (f"{word} with {join}" for word in question.words for join in joins)
        return facts

    def _explained(self, question: Question, hops: Way) -> float:
        """How much of the sentence the tables and columns on the way could account for."""
        names = {name for hop in hops for name in (*hop.near, *hop.far, f"{hop.start}.*", f"{hop.end}.*")}
        numbers = [item.number for item in map(self._catalog.get, names) if item]
        said = question.linked.likeness[:, numbers].max(axis=1, initial=0)
        return float((said**2 * (said >= HINTS)).sum())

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
