"""Choose the columns that stand beside a table's rows in an answer."""

from collections.abc import Mapping, Sequence

from askaloud.core.domain import Column, Table, join_pairs
from askaloud.core.frame import table_of
from askaloud.sqlgen.schema import Schema
from askaloud.survey.links import Link
from askaloud.survey.profile import Profile
from askaloud.survey.wording import Wording

_MOST_COLUMNS_SHOWN = 7  # more would not fit across a terminal


def shown_columns(
    columns: Sequence[Profile],
    tables: Mapping[str, Table],
    links: Sequence[Link],
    roles: Mapping[str, Column],
    schema: Schema,
    wording: Wording,
) -> tuple[str, ...]:
    """A person's given name, then the most telling in the table's order, with a name for each reference."""
    name = table_of(columns[0].column)
    table = tables[name]
    stand_ins = {link[0][0]: tables[table_of(link[0][1])].name for link in links if len(link) == 1}
    stand_ins |= {join_pairs(role.via[0])[0][0]: column for column, role in [*roles.items()][::-1]}

    def dullness(column: Profile) -> int:
        if column.column in (table.given, table.date) or wording.looks_like("amount", column.words):
            return 0
        is_sparse = 2 * (column.census.known - column.census.blank) < column.census.rows
        is_long = column.sort == "text" and not wording.looks_like("contact_detail", column.words)
        return 2 if is_sparse or is_long or wording.looks_like("dull", column.words) else 1

    def is_wanted(column: Profile) -> bool:
        if column.column in table.naming:  # a line's key says which product, but only by its number
            return len(table.key) > 1 and bool(stand_ins.get(column.column))
        return not column.census.rows or any(str(value).strip() for value in column.sample)

    wanted = sorted(filter(is_wanted, columns), key=lambda column: column.column != table.given)
    if table.shared_key == "parts":
        things = schema.combinations(*table.key)
        own = (column for column in wanted if not stand_ins.get(column.column))
        wanted = [column for column in own if schema.combinations(*table.key, column.column) == things]
    best = {column.column for column in sorted(wanted, key=dullness)[:_MOST_COLUMNS_SHOWN]}
    return tuple(dict.fromkeys(stand_ins.get(c.column) or c.column for c in wanted if c.column in best))
