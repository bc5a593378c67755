"""Propose the measures that people ask a business for: revenue, profit, units sold and stock value."""

import re
import tomllib
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from askaloud.core.domain import Column, Domain
from askaloud.core.frame import table_of
from askaloud.core.joins import leads_to_one, ways_from
from askaloud.core.measures import LINE_TOTAL
from askaloud.survey.columns import free_name
from askaloud.survey.wording import FOLDER, load_wording


def with_measures(domain: Domain) -> Domain:
    """Arithmetic becomes a declared column. A measure that is stored already just gains its words."""
    trade = trade_words(domain.language)
    return _Proposals(domain, trade).made() if trade else domain


@cache
def trade_words(language: str) -> dict[str, Any]:
    path = FOLDER / f"{language}.measures.toml"
    return tomllib.loads(path.read_text(encoding="utf-8")) if path.is_file() else {}


class _Proposals:
    def __init__(self, domain: Domain, trade: dict[str, Any]) -> None:
        self._domain = domain
        self._trade = trade
        self._wording = load_wording(domain.language)
        self._columns = dict(domain.columns)
        self._numbers: dict[str, dict[str, str]] = {}  # table -> column -> its words
        for name, spec in domain.columns.items():
            if spec.holds == "number" and not (spec.target or spec.formula):
                words = self._wording.without(
                    "unit", self._wording.without("cents", self._wording.words(name))
                )
                self._numbers.setdefault(table_of(name), {})[name] = words

    def made(self) -> Domain:
        kinds = self._trade["tables"]
        traded = [t for t in self._numbers if not self._is(t, f"{kinds['stock']}|{kinds['not_sold']}")]
        bought = [table for table in traded if self._is(table, kinds["buying"])]
        others = [table for table in traded if table not in bought]
        sold = list(dict.fromkeys(t for kind in kinds["selling"] for t in others if self._is(t, kind)))
        self._propose_sales(sold, others)
        for table in bought:
            if self._is(table, f"{kinds['line']}|order"):
                self._propose(table, self._line_value(table, "cost", "price"), "purchases")
        for table in self._numbers:
            self._propose_stock_values(table)

        shown = dict(self._domain.tables)
        for table in sold:  # an invoice comes with its amount
            if (amount := self._own(table, "amount")) and amount not in shown[table].show:
                shown[table] = replace(shown[table], show=(*shown[table].show, amount))
        return replace(self._domain, columns=self._columns, tables=shown)

    def _propose_sales(self, sold: Sequence[str], others: Sequence[str]) -> None:
        lines = [
            *sold,
            *(t for t in others if self._is(t, self._trade["tables"]["line"]) and self._serves(t)),
        ]
        # Only the finest place is the revenue: an invoice's total can't be shared out among products.
        itemised = next((table for table in lines if self._line_value(table, "price")), "")
        if itemised:
            self._propose_for_lines(itemised)
        elif amount := self._takings(sold, others):
            self._propose(table_of(amount), in_formula(amount, table_of(amount)), "revenue")
        if counted := next(filter(None, (self._own(table, "quantity") for table in (itemised, *lines))), ""):
            self._add_words(counted, self._trade["words"]["units_sold"])

    def _propose_for_lines(self, table: str) -> None:
        net, quantity = self._line_value(table, "price"), self._own(table, "quantity")
        gross = self._times(table, self._near(table, "price"), quantity)
        is_discounted = bool(gross) and net != gross and net.startswith(gross)  # what follows takes it off
        self._propose(table, net, "revenue", *self._trade["words"]["net_sales"] * is_discounted, LINE_TOTAL)
        if is_discounted:
            self._propose(table, gross, "gross_sales")
            self._propose(table, f"{gross} - ({net})", "discounts")
        if cost := self._times(table, self._near(table, "cost"), quantity):
            self._propose(table, f"{net} - {cost}", "profit")

    def _propose_stock_values(self, table: str) -> None:
        is_stock = self._is(table, self._trade["tables"]["stock"])
        held = self._own(table, "stock") or (self._own(table, "quantity") if is_stock else "")
        usual, at_cost = (self._near(table, *kinds) for kinds in (("price", "cost"), ("cost",)))
        self._propose(table, self._times(table, held, usual), "stock_value")
        if at_cost != usual:
            self._propose(table, self._times(table, held, at_cost), "stock_cost")

    @staticmethod
    def _times(table: str, *columns: str) -> str:
        """Nothing, if a column is missing."""
        return " * ".join(in_formula(column, table) for column in columns) if all(columns) else ""

    def _takings(self, sold: Sequence[str], traded: Sequence[str]) -> str:
        """The amount of a sale, or else the only charge that any dated row has, as for a hire or a repair."""
        amounts = (self._own(table, "amount") or self._own(table, "charge") for table in sold)
        dated = [table for table in traded if self._domain.table(table).date and self._parents(table)]
        charges = [charge for table in dated if (charge := self._own(table, "charge"))]
        events = (table for table in dated if not self._domain.table(table).name)
        charges = charges or [fee for table in events if (fee := self._own(table, "fee"))]
        return next(filter(None, amounts), charges[0] if len(charges) == 1 else "")

    def _is(self, table: str, pattern: str) -> bool:
        return bool(re.search(rf"\b(?:{pattern})s?\b", self._wording.words(table)))

    def _parents(self, table: str) -> list[str]:
        ways = ways_from(self._domain, table)
        return [end for end, hops in ways.items() if len(hops) == 1 and leads_to_one(self._domain, hops[0])]

    def _serves(self, table: str) -> bool:
        """Whether the table's rows are the lines of something that is sold."""
        kinds = "|".join(self._trade["tables"]["selling"])
        parents = self._parents(table)
        if any(self._is(parent, kinds) for parent in parents):
            return True
        # Whatever a trade calls its jobs, a line with its own quantity and price is what it charges for one.
        unsold = "|".join(self._trade["tables"][kind] for kind in ("buying", "stock", "not_sold"))
        is_priced = self._own(table, "quantity") and self._own(table, "price")
        return bool(parents and is_priced) and not any(self._is(parent, unsold) for parent in parents)

    def _own(self, table: str, kind: str) -> str:
        """The table's one column of this kind. Between two, a guess could give a plausible wrong number."""
        numbers = self._numbers.get(table, {})
        found = [name for name, words in numbers.items() if re.fullmatch(self._trade["columns"][kind], words)]
        if kind == "quantity" and not found:
            priced = re.fullmatch(
                self._trade["columns"]["counted_in"], numbers.get(self._own(table, "price"), "")
            )
            unit = self._wording.plural(priced[1] or priced[2]) if priced else ""
            found = [name for name, words in numbers.items() if words == unit]
        return found[0] if len(found) == 1 else ""

    def _near(self, table: str, *kinds: str) -> str:
        """The table's own column of the first kind that it has, or else that of a table it refers to."""
        for tables in ([table], self._parents(table)):
            for kind in kinds:
                if len(found := list(filter(None, (self._own(other, kind) for other in tables)))) == 1:
                    return found[0]
        return ""

    def _line_value(self, table: str, *prices: str) -> str:
        """The formula for what one line is worth, or nothing if that is in doubt."""
        quantity, price = self._own(table, "quantity"), self._near(table, *prices)
        if quantity and (amount := self._own(table, "amount")):
            return in_formula(amount, table)
        if not (gross := self._times(table, price, quantity)):
            return "" if quantity else self._single_item_value(table)
        discounts = [name for name in self._numbers[table] if "discount" in self._wording.words(name)]
        if len(discounts) != 1:
            return "" if discounts else gross
        spec, words = self._columns[discounts[0]], self._wording.words(discounts[0])
        discount = (
            f"({in_formula(discounts[0], table)} or 0)" if spec.gaps else in_formula(discounts[0], table)
        )

        def called(kind: str) -> bool:
            return bool(re.fullmatch(self._trade["columns"][kind], words))

        if called("discount_amount"):
            return f"{gross} - {discount}"
        if (called("discount") or called("discount_percent")) and spec.range and spec.range[-1] <= 1:
            return f"{gross} * (1 - {discount})"
        return f"{gross} * (1 - {discount} / 100)" if called("discount_percent") else ""

    def _single_item_value(self, table: str) -> str:
        """For lines that store nothing but what each one cost."""
        value = self._own(table, "amount") or self._own(table, "charge") or self._own(table, "price")
        is_line = self._is(table, self._trade["tables"]["line"]) and self._serves(table)
        return in_formula(value, table) if is_line and [value] == list(self._numbers[table]) else ""

    def _propose(self, table: str, formula: str, measure: str, *marks: str) -> None:
        """A word that names a real column already keeps that meaning."""
        taken = {word for spec in self._domain.columns.values() for word in spec.words[:1]}
        free = tuple(word for word in (*self._trade["words"][measure], *marks) if word not in taken)
        stored = next((name for name in self._numbers[table] if in_formula(name, table) == formula), "")
        if stored:
            self._add_words(stored, free)
        elif formula and free:
            self._columns[free_name(table, free[0], self._columns)] = Column(
                free, holds="number", formula=formula
            )

    def _add_words(self, column: str, words: Iterable[str]) -> None:
        spec = self._columns[column]
        self._columns[column] = replace(spec, words=tuple(dict.fromkeys((*spec.words, *words))))


def in_formula(column: str, table: str) -> str:
    """The column as a formula of that table names it."""
    name = column.rpartition(".")[2] if table_of(column) == table else column
    return f'"{column}"' if re.search(r"[-+*/()]|^[\d.]+$", name) else name
