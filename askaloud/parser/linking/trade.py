"""Who is who in a firm's tables: its buyers, its staff, its suppliers, and what it sells."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

PARTIES = ("buyer", "staff", "supplier")  # each is a row of name_words.tsv, and of senses.tsv for its verbs
BUYER, STAFF, SUPPLIER = PARTIES
GOODS = "goods"
_JOINS_TO_A_BUYER = 2  # from a line of a bill, by way of the bill
_JOINS_TO_GOODS = 3  # from a payment, by way of the loan and the copy that was lent
_DEAL, _CATEGORY = "deal", "category"


@dataclass(frozen=True, slots=True)
class Looks:
    """What can be told of one table."""

    name: Sequence[str]  # its words, without inflections
    column_words: Collection[str]
    holds_people: bool
    is_priced: bool
    is_a_label: bool  # it holds nothing to speak of but its name
    # Joins from a row of the firm's takings to its one row of this table, if it has just one.
    from_takings: int | None


def parts_in_trade(tables: Mapping[str, Looks], kinds: Mapping[str, Sequence[str]]) -> dict[str, str]:
    """For the tables that have one: a party, or GOODS. `kinds` is name_words.tsv."""
    parts = {table: part for table, looks in tables.items() if (part := _by_its_words(looks, kinds))}
    rest = {table: looks for table, looks in tables.items() if table not in parts}
    # Whatever a trade calls those who pay it, they are the other people on its bills.
    people = [
        table for table, looks in rest.items() if looks.holds_people and _is_within(looks, _JOINS_TO_A_BUYER)
    ]
    if len(people) == 1 and BUYER not in parts.values():
        parts[people[0]] = BUYER
    priced = {table: looks for table, looks in rest.items() if looks.is_priced and not looks.holds_people}
    near, far = (
        [t for t, looks in priced.items() if _is_within(looks, n)]
        for n in (_JOINS_TO_A_BUYER, _JOINS_TO_GOODS)
    )
    return parts | dict.fromkeys(near or far, GOODS)


def tables_of_a_kind(
    kind: str, tables: Mapping[str, Looks], parts: Mapping[str, str], kinds: Mapping[str, Sequence[str]]
) -> list[str]:
    """For a row of trade_names.tsv. `parts` are those of `parts_in_trade`."""
    if kind in (*PARTIES, GOODS):
        return [table for table, part in parts.items() if part == kind]
    if all(looks.from_takings is None for looks in tables.values()):
        return []
    return [
        table
        for table, looks in tables.items()
        if looks.name[-1] in kinds[kind]
        and parts.get(table) in (None, SUPPLIER)
        # What the firm itself buys is no deal in this sense, and a gym's classes are no categories.
        and (kind not in (_DEAL, _CATEGORY) or looks.from_takings is not None)
        and (kind != _CATEGORY or looks.is_a_label)
    ]


def _is_within(looks: Looks, joins: int) -> bool:
    return 0 < (looks.from_takings or 0) <= joins


def _by_its_words(looks: Looks, kinds: Mapping[str, Sequence[str]]) -> str:
    is_employed = not set(kinds["employment"]).isdisjoint((*looks.column_words, *looks.name[:-1]))
    if looks.holds_people and is_employed:
        return STAFF
    return next((party for party in PARTIES if looks.name[-1] in kinds[party]), "")
