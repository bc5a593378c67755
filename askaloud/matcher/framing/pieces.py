"""The columns that one part of an outline stands for."""

from collections.abc import Sequence

from askaloud.core.frame import (
    Attribute,
    table_of,
)
from askaloud.core.joins import leads_to_one, row_identity, ways_from
from askaloud.core.roles import through
from askaloud.matcher.outline import Grain, Part, Role
from askaloud.parser.linking.catalog import ROWS, Catalog, Item
from askaloud.parser.linking.trade import BUYER, GOODS, STAFF

_TO_THE_GOODS = 2  # joins: from a maker through its ranges, or from a tag through its links


class Unfit(Exception):
    """Ends the building of a frame from however deep inside it."""


def target_of(part: Part) -> Item:
    if part.target is None:
        raise Unfit
    return part.target


def subject_of(shown: Sequence[Part]) -> str:
    """The table whose rows are counted or added up, or else the first that is shown."""
    totalled = [part for part in shown if part.aggregate in ("count", "sum", "avg")]
    return target_of((*totalled, *sorted(shown, key=lambda part: part.sets_apart))[0]).table


def attributes_for(catalog: Catalog, part: Part) -> list[Attribute]:
    item = target_of(part)
    if part.role == Role.WHOLE:
        return [Attribute(item.name)]
    if part.through:
        return [Attribute(through(catalog.domain, part.through.name, item.name))]
    if part.aggregate == "count" and (item.name,) == row_identity(catalog.domain, item.table):
        item = catalog.rows_of(item.table)
    return [Attribute(column, part.aggregate) for column in item.columns or (item.name,)]


def column_for(catalog: Catalog, item: Item) -> str:
    """The item's column, or one that every row of its table has."""
    if item.holds != ROWS:
        return item.columns[-1] if item.columns else item.name
    joined = (near for near in catalog.refers_to if table_of(near) == item.table)
    for column in (*catalog.domain.table(item.table).key, *joined):
        return column
    raise Unfit


def identity_of(catalog: Catalog, shown: Sequence[Part], grain: Grain) -> str:
    """The column by which two rows give the same answer."""
    part = next((part for part in shown if not part.aggregate), shown[0])
    item = target_of(part)
    is_measured = part.aggregate not in (None, "count")
    by_rows, key = (
        grain == Grain.ROWS or is_measured or item.columns,
        row_identity(catalog.domain, item.table),
    )
    if is_measured and len(key) != 1:
        raise Unfit
    return key[0] if by_rows and len(key) == 1 else column_for(catalog, item)


def contents_of(table: str, catalog: Catalog) -> Item | None:
    """The one table of named rows that refer to this one's, or else the firm's goods."""
    domain, parts = catalog.domain, catalog.part_in_trade
    if parts.get(table) in (BUYER, STAFF, GOODS):
        return None
    below = {
        end: hops
        for end, hops in ways_from(domain, table).items()
        if hops and domain.table(end).name and not leads_to_one(domain, hops[0])
    }
    children = [end for end, hops in below.items() if len(hops) == 1]
    goods = [end for end, hops in below.items() if parts.get(end) == GOODS and len(hops) <= _TO_THE_GOODS]
    found = goods if len(goods) == 1 else children
    return catalog.rows_of(found[0]) if len(found) == 1 else None
