"""Find the joins: those that the database declares, and those that names and values give away."""

from collections.abc import Iterator, Mapping

from askaloud.core.domain import Table
from askaloud.core.frame import table_of
from askaloud.sqlgen.schema import Schema
from askaloud.survey.profile import Profile
from askaloud.survey.wording import Wording

Link = tuple[tuple[str, str], ...]  # pairs of a column and the one that it refers to

_STRAYS_WITH_NAME = 0.2  # real data has orphans
_STRAYS_WITHOUT_NAME = 0.05
_FEWEST_VALUES_WITHOUT_NAME = 3


def find_links(
    tables: Mapping[str, Table], profiles: Mapping[str, Profile], schema: Schema, wording: Wording
) -> list[Link]:
    declared = [tuple(key) for table in tables for key in schema.foreign_keys(table)]
    links = [link for link in declared if all(column in profiles for pair in link for column in pair)]
    taken = {near for link in links for near, _ in link}
    keys = [
        profiles[table.key[0]] for table in tables.values() if len(table.key) == 1 and not table.shared_key
    ]
    keys = [key for key in keys if not schema.tables[table_of(key.column)]]  # nothing refers to a view
    # A key that is named after its own table is the original, and any like it are references.
    keys.sort(key=lambda key: tables[table_of(key.column)].words[0] not in key.words)
    for column in profiles.values():
        if column.column not in taken and column.sort in ("number", "name", "text"):
            own_key = (column.column,) == tables[table_of(column.column)].key
            for key in _candidates(column, own_key, keys, schema, wording):
                if ((key, column.column),) not in links:
                    links.append(((column.column, key),))
                break
    return links


def _candidates(
    column: Profile, own_key: bool, keys: list[Profile], schema: Schema, wording: Wording
) -> Iterator[str]:
    """The keys that the column may refer to, likeliest first."""
    stem = wording.singular(wording.without("name", wording.without("identifier", column.words)))

    def evidence(key: Profile) -> int:
        table = wording.singular(wording.without("noise", wording.words(table_of(key.column))))
        marked = column.sort != "number" or stem == table or wording.looks_like("identifier", column.words)
        if marked and f" {stem}".endswith(f" {table}"):
            return 2
        return int(column.words == key.words and " " in key.words)

    if own_key and evidence(column) == 2:
        return
    for key in sorted(keys, key=evidence, reverse=True):
        if (
            key == column
            or key.sort != column.sort
            or not _comparable(schema.kind(key.column), schema.kind(column.column))
        ):
            continue
        # Small numbers are found in every key, so for numbers the name has to agree as well.
        if evidence(key):
            allowed = _STRAYS_WITH_NAME
        elif column.sort == "name" and column.census.distinct >= _FEWEST_VALUES_WITHOUT_NAME and not own_key:
            allowed = _STRAYS_WITHOUT_NAME
            if key.census.distinct <= len(key.sample) and not set(column.sample) & set(key.sample):
                continue
        else:
            continue
        if schema.strays(column.column, key.column) <= allowed * column.census.distinct:
            yield key.column


def _comparable(kind: str, other: str) -> bool:
    return kind == other or "untyped" in (kind, other)
