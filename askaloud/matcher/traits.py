"""What holds of a table or column whatever the question, worked out once for a catalog."""

from __future__ import annotations

from collections import Counter
from functools import cache

import numpy as np

from askaloud.core.frame import table_of
from askaloud.core.joins import all_lead_to_one, ways_from
from askaloud.matcher.facts import Scale
from askaloud.matcher.outline import Role
from askaloud.parser.linking.catalog import FULL_NAME, LEFT_OUT, ROWS, TERM, Catalog, Item
from askaloud.parser.linking.trade import PARTIES
from askaloud.parser.linking.units import SECOND

_NOT_FOR = {
    Role.SHOW: (TERM,),
    Role.COUNT: (TERM, FULL_NAME),
    Role.AGGREGATE: (TERM, FULL_NAME, ROWS, "flag"),
    Role.SHARE: (TERM, FULL_NAME, "name", "text", "flag", "date", "time", "period", "id"),
    Role.PER: (TERM, FULL_NAME, "number", "text", "flag", "time"),
    Role.BEST: (TERM, FULL_NAME),
    Role.SORT: (TERM,),
    Role.HAS: (TERM, FULL_NAME),
    Role.LACKS: (TERM, FULL_NAME),
    Role.NEST: (TERM, FULL_NAME),
    Role.VERSUS: (TERM, FULL_NAME, ROWS),
}
_TABLES = Scale("tables", 2, 3, 5, 8, 12)
MEASURES = ("number", "date", "time")


class Traits:
    def __init__(self, catalog: Catalog) -> None:
        domain, items = catalog.domain, catalog.items
        tables = {table: catalog.rows_of(table).number for table in domain.tables}
        self.table = np.array([tables.get(item.table, item.number) for item in items])
        origins = (table_of(catalog.original(catalog.spec(item).target or item.name)) for item in items)
        self.origin = np.array(
            [tables.get(table, own) for table, own in zip(origins, self.table, strict=True)]
        )
        self.is_table = np.array([item.holds == ROWS for item in items])
        self.is_measure = np.array([item.holds in MEASURES for item in items])
        self.adds_up = np.array(
            [catalog.adds_up(item) and bool(catalog.spec(item).formula) for item in items]
        )
        self.is_id = np.array([item.holds == "id" for item in items])
        self.is_date = np.array([item.holds == "date" for item in items])
        self.dates_an_affair = any(item.holds == "date" and not catalog.is_of_birth(item) for item in items)
        self.allowed = {
            role: np.array([item.holds not in (LEFT_OUT, *kinds) for item in items])
            for role, kinds in _NOT_FOR.items()
        } | {Role.WHOLE: self.is_table}
        self.parents: dict[str, list[int]] = {table: [] for table in tables}
        for near, far in catalog.refers_to.items():
            if table_of(near) in tables and table_of(far) in tables:
                self.parents[table_of(near)].append(tables[table_of(far)])
        self._have_children = {parent for parents in self.parents.values() for parent in parents}
        self._kinds = Counter((item.table, item.holds) for item in items)
        self._with_formulas = {item.table for item in items if catalog.spec(item).formula}
        self._widest = Counter(item.table for item in items).most_common(1)[0][0]
        self.is_a_party = np.array(
            [
                item.holds == ROWS
                and (catalog.part_in_trade.get(item.table) in PARTIES or catalog.holds_people(item.table))
                for item in items
            ]
        )
        self.is_named_table = self.is_table & np.array(
            [bool(domain.table(item.table).name) for item in items]
        )
        self.dates_an_event = np.array(
            [
                item.holds == "date" and not domain.table(item.table).name and catalog.is_usual_date(item)
                for item in items
            ]
        )
        has_takings = bool(catalog.takings)
        # A firm's takings, and the dated tables that they are part of or pay for.
        self.of_events = [
            item
            for item in items
            if catalog.is_the("takings", item)
            or (
                item.holds == ROWS
                and item.table in catalog.deals
                and catalog.dating(item.table) == item.table
            )
        ]
        self.of_the_database = (*_TABLES(len(tables)), *["the database has takings"] * has_takings)
        self._priced = {item.table for item in items if catalog.is_a_price(item)}
        self._catalog = catalog
        self.of = cache(self._of)
        self.relation = cache(self._relation)

    def _of(self, item: Item) -> tuple[str, ...]:
        catalog = self._catalog
        table, spec = catalog.domain.table(item.table), catalog.spec(item)
        holds = {
            "is the key": (item.name,) == table.key,
            "names its rows": item.name == table.naming[-1] if table.naming else False,
            "refers": item.name in catalog.refers_to,
            "is declared": bool(spec.target),
            "is unique": spec.unique,
            "has gaps": spec.gaps,
            "is the first date": catalog.is_usual_date(item),
            "is additive": catalog.adds_up(item),
            "is a formula": bool(spec.formula),
            "holds years": catalog.holds_years(item),
            "is half a name": item.name in catalog.name_halves,
            "is a role": bool(spec.via),
            "is alone of its kind": self._kinds[item.table, item.holds] == 1,
            "holds money": catalog.is_money(item),
            "holds a duration": bool(SECOND.per(catalog.unit_of(item))),
            "is of birth": catalog.is_of_birth(item),
            "table has a formula": item.table in self._with_formulas,
            "table has a child": catalog.rows_of(item.table).number in self._have_children,
            "table has a parent": bool(self.parents.get(item.table)),
            "table has parents": len(self.parents.get(item.table, ())) > 1,
            "table is the widest": item.table == self._widest,
            "table has no name": not table.name,
            "table holds people": catalog.holds_people(catalog.items[self.origin[item.number]].table),
        }
        words = (f"name has {catalog.head_of((word,))}" for word in item.names[0] if item.holds != ROWS)
        origin = catalog.items[self.origin[item.number]]
        holds |= {f"is the {kind}": catalog.is_the(kind, item) for kind in ("takings", "units")}
        holds |= {
            f"table holds a {party}": catalog.part_in_trade.get(origin.table) == party for party in PARTIES
        }
        holds["table holds goods"] = bool(table.name) and item.table in self._priced
        if item.holds != LEFT_OUT:
            holds[f"table is called {catalog.head_of(origin.names[0])}"] = True
            holds[f"rows of {catalog.head_of(origin.names[0])}"] = item.holds in (ROWS, FULL_NAME)
        return (f"holds {item.holds}", *words, *(trait for trait, true in holds.items() if true))

    def _relation(self, start: str, end: str) -> tuple[int, str]:
        """How many joins lie between two tables, and what one row of the first has of the second."""
        hops = ways_from(self._catalog.domain, start).get(end)
        if not hops:
            return (9, "apart") if hops is None else (0, "itself")
        return len(hops), "one" if all_lead_to_one(self._catalog.domain, hops) else "many"
