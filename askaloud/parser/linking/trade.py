"""Who is who in a firm's tables: its buyers, its staff, its suppliers, and what it sells."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

PARTIES = ("buyer", "staff", "supplier")  # each is a row of name_words.tsv, and of senses.tsv for its verbs
BUYER, STAFF, SUPPLIER = PARTIES
GOODS = "goods"


@dataclass(frozen=True, slots=True)
class Looks:
    """What can be told of one table."""

    name: Sequence[str]  # its words, without inflections
    column_words: Collection[str]
    holds_people: bool
    is_priced: bool
    is_sold_with: bool  # each row of the firm's takings has one of its rows


def parts_in_trade(tables: Mapping[str, Looks], kinds: Mapping[str, Sequence[str]]) -> dict[str, str]:
    """For the tables that have one: a party, or GOODS. `kinds` is name_words.tsv."""
    parts = {table: part for table, looks in tables.items() if (part := _by_its_words(looks, kinds))}
    rest = {table: looks for table, looks in tables.items() if looks.is_sold_with and table not in parts}
    # Whatever a trade calls those who pay it, they are the other people on its bills.
    people = [table for table, looks in rest.items() if looks.holds_people]
    if len(people) == 1 and BUYER not in parts.values():
        parts[people[0]] = BUYER
    return parts | {
        table: GOODS for table, looks in rest.items() if looks.is_priced and not looks.holds_people
    }


def _by_its_words(looks: Looks, kinds: Mapping[str, Sequence[str]]) -> str:
    is_employed = not set(kinds["employment"]).isdisjoint((*looks.column_words, *looks.name[:-1]))
    if looks.holds_people and is_employed:
        return STAFF
    return next((party for party in PARTIES if looks.name[-1] in kinds[party]), "")
