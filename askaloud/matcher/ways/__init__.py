"""The ways that may join a question's tables, and what the forest is told of each."""

from collections.abc import Sequence

from askaloud.core.joins import leads_to_one, ways_from
from askaloud.matcher.facts import Scale
from askaloud.matcher.symbols import Question
from askaloud.matcher.ways.options import Options
from askaloud.matcher.ways.said import explained, table_strength, unsaid_parties
from askaloud.matcher.ways.walks import Via, Walks
from askaloud.parser.linking.catalog import Catalog
from askaloud.parser.linking.trade import PARTIES

_EXTRA, _PASSED = Scale("more joins", 1, 2), Scale("least said table", 0.3, 0.55, 0.85)
_SAID = Scale("explains more", -1, -0.5, -0.2, -0.05, 0.05, 0.2, 0.5, 0.8)


class Ways:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog, self._domain = catalog, catalog.domain
        self._walks = Walks(self._domain)
        self.passed = self._walks.passed

    def options(self, question: Question, subject: str, tables: Sequence[str]) -> list[Via]:
        return Options(question, self._walks, subject, tables).found()

    def facts(
        self, question: Question, subject: str, tables: Sequence[str], via: Via, own_names: bool
    ) -> list[str]:
        hops, usual = self.passed(subject, tables, via), self.passed(subject, tables, ())
        facts = [*["the shortest"] * (not via), *_EXTRA(len(hops) - len(usual))]
        facts += _SAID(explained(question, hops) - explained(question, usual))
        if between := [hop.end for hop in hops if hop.end not in tables and hop.end in self._domain.tables]:
            facts += _PASSED(min(table_strength(question, table) for table in between))
        for table in tables:
            way = ways_from(self._domain, subject, via).get(table, ())
            facts.append("way " + "".join("1" if leads_to_one(self._domain, hop) else "n" for hop in way))
            facts += ["is straight" if self._walks.is_straight(way) else "fans out"]
        inner = tuple(hop for hop in hops if hop.end in between)
        facts += (f"passes an unsaid {party}" for party in unsaid_parties(question, inner))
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
