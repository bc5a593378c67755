"""Find the joins: those that the database declares, and those that names and values give away."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from askaloud.core.domain import Table
from askaloud.core.frame import table_of
from askaloud.core.written import MISSING
from askaloud.sqlgen.schema import Schema
from askaloud.survey.profile import Profile
from askaloud.survey.tally import Hashes
from askaloud.survey.wording import Wording

Link = tuple[tuple[str, str], ...]  # pairs of a column and the one that it refers to

# How well a column's name points to a key.
_NOT_AT_ALL, _BY_ROLE, _BY_ABBREVIATION, _BY_KEY, _BY_TABLE, _BY_BOTH = range(6)
_STRAYS_WITH_NAME = 0.2  # real data has orphans
_STRAYS_WITHOUT_NAME = 0.05  # with no name to go by, the values must fit better
_FEWEST_VALUES_WITHOUT_NAME = 3  # one or two values fit some key by chance
_SPARSE = 0.1  # of the numbers in its range, a key has so few that no other column hits them by chance
_YEARS_END = 2200  # numbers below it may be years, which fit each other by chance
_NO_VALUE = np.fromiter(map(hash, MISSING), np.int64)  # "n/a" refers to nothing


def declared_links(
    tables: Mapping[str, object], profiles: Mapping[str, Profile], schema: Schema
) -> list[Link]:
    keys = (tuple(key) for table in tables for key in schema.foreign_keys(table))
    usable = (key for key in keys if all(a != b and a in profiles and b in profiles for a, b in key))
    return list(dict.fromkeys(usable))


def hidden_links(
    declared: list[Link],
    tables: Mapping[str, Table],
    profiles: Mapping[str, Profile],
    schema: Schema,
    wording: Wording,
) -> list[Link]:
    finder = _Finder(tables, profiles, schema, wording)
    links = list(declared)
    taken = {near for link in links for near, _ in link}
    for column in profiles.values():
        if column.column not in taken and column.sort in ("number", "name", "text"):
            key = next(finder.keys_for(column), None)
            if key and ((key, column.column),) not in links:
                links.append(((column.column, key),))
    joined = {frozenset(map(table_of, link[0])) for link in links}
    for link in finder.links_by_name():
        if (ends := frozenset(map(table_of, link[0]))) not in joined and link[0][0] not in taken:
            links.append(link)
            joined.add(ends)
    referring = {near for link in links for near, _ in link}
    # Tables keyed by references, such as figures by shop and year, are siblings: none refers to the other.
    composite = (
        link
        for link in finder.composite_links()
        if frozenset(map(table_of, link[0])) not in joined and referring.isdisjoint(far for _, far in link)
    )
    return [*links[len(declared) :], *composite]


def unused_links(links: Sequence[Link], profiles: Mapping[str, Profile]) -> list[Link]:
    """References that no row fills in, beside one to the same table that rows do. They only raise doubts."""

    def ends(link: Link) -> tuple[str, ...]:
        return tuple(map(table_of, link[0]))

    used = [link for link in links if link[0][0] in profiles and profiles[link[0][0]].census.known]
    return [link for link in links if len(link) == 1 and link not in used and ends(link) in map(ends, used)]


def likeliest_first(
    links: Sequence[Link], tables: Mapping[str, Table], profiles: Mapping[str, Profile], wording: Wording
) -> list[Link]:
    """Among equal ways the earlier join wins. A sale's country is the buyer's, and not the seller's.

    A plain reference comes before one with a role: a shop's staff are those who work there, not its manager.
    """
    ends = {tuple(map(table_of, link[0])) for link in links}

    def rank(link: Link) -> int:
        near, far = link[0]
        if near not in profiles or table_of(far) not in tables:
            return 1
        thing = tables[table_of(far)].words[0]
        role = role_in(profiles[near], thing, wording)
        is_mutual = (table_of(far), table_of(near)) in ends
        if role and (is_mutual or thing in profiles[near].words):
            return 2
        return 0 if wording.looks_like("buyer", thing) else 1

    return sorted(links, key=rank)


def role_in(reference: Profile, thing: str, wording: Wording) -> str:
    """What a reference's name says besides where it leads: "manager" for manager_staff_id."""
    words = wording.singular(wording.without("identifier", reference.words)).split()
    return " ".join(word for word in words if word not in thing.split())


def shared_codes(profiles: Mapping[str, Profile], schema: Schema, wording: Wording) -> set[str]:
    """Each code that is unique in one table alone, and that others repeat under the same name.

    The table that it is named after may have whole rows twice, as an export does.
    """

    def is_unique(column: Profile) -> bool:
        table = table_of(column.column)
        if column.census.unique or wording.singular(wording.words(table)) != wording.without(
            "identifier", column.words
        ):
            return column.census.unique
        return schema.combinations(*(c for c in profiles if table_of(c) == table)) == column.census.distinct

    namesakes: dict[str, list[Profile]] = defaultdict(list)
    for column in profiles.values():
        if wording.looks_like("identifier", column.words) and not wording.looks_like("bare", column.words):
            namesakes[column.words].append(column)
    found = set()
    for columns in namesakes.values():
        if len(columns) > 1 and len(unique := list(filter(is_unique, columns))) == 1:
            others = (c for c in columns if c is not unique[0] and c.sort == unique[0].sort)
            if any(strays(other, unique[0], schema) <= _STRAYS_WITH_NAME for other in others):
                found.add(unique[0].column)
    return found


def strays(column: Profile, other: Profile, schema: Schema, *, exactly: bool = False) -> float:
    """The share of the column's distinct values that the other lacks, in any spelling or `exactly`."""
    near, far = ((c.tally.exact if exactly else c.tally.folded) for c in (column, other))
    if near is None or far is None:
        return schema.strays(column.column, other.column) / max(schema.census(column.column).distinct, 1)
    return _share_missing(near if exactly else near[~np.isin(near, _NO_VALUE)], far)


def _share_missing(near: Hashes, far: Hashes) -> float:
    if not (len(near) and len(far)):
        return float(len(near) > 0)
    return int(np.count_nonzero(far.take(far.searchsorted(near), mode="clip") != near)) / len(near)


class _Finder:
    def __init__(
        self, tables: Mapping[str, Table], profiles: Mapping[str, Profile], schema: Schema, wording: Wording
    ) -> None:
        self._tables, self._profiles, self._schema, self._wording = tables, profiles, schema, wording
        self._targets = {
            name: table
            for name, table in tables.items()
            if not table.shared_key or self._is_code(table.key[0])
        }
        keys = [profiles[table.key[0]] for table in self._targets.values() if len(table.key) == 1]
        # A key that is named after its own table is the original, and any like it are references.
        self._keys = sorted(keys, key=lambda key: tables[table_of(key.column)].words[0] not in key.words)
        self._stems = {name: self._stem(column.words) for name, column in profiles.items()}
        self._marked = {name for name, c in profiles.items() if wording.looks_like("reference_end", c.words)}

    def _is_code(self, column: str) -> bool:
        return self._wording.looks_like("identifier", self._profiles[column].words)

    def _stem(self, words: str) -> str:
        """What a column refers to, by its name: "customer" for "customer id"."""
        bare = self._wording.without("reference_end", self._wording.without("name", words))
        return self._wording.singular(bare)

    def keys_for(self, column: Profile) -> Iterator[str]:
        """The keys that the column may refer to, likeliest first."""
        is_own_key = (column.column,) == self._tables[table_of(column.column)].key
        if is_own_key and self._evidence(column, column) >= _BY_TABLE:
            return
        rated = [(self._evidence(column, key), key) for key in self._keys if self._can_join(column, key)]
        for evidence, key in sorted(rated, key=lambda pair: pair[0], reverse=True):
            if evidence >= _BY_KEY or (evidence == _BY_ABBREVIATION and not is_own_key):
                allowed = _STRAYS_WITH_NAME
            elif evidence == _BY_ROLE and column.census.known and not is_own_key:
                allowed = 0
            elif not is_own_key and self._is_telling(column, key):
                allowed = 0 if column.sort == "number" else _STRAYS_WITHOUT_NAME
            else:
                continue
            if strays(column, key, self._schema) <= allowed:
                yield key.column

    def _can_join(self, column: Profile, key: Profile) -> bool:
        kinds = {self._schema.kind(column.column), self._schema.kind(key.column)}
        # Only SQLite compares text with numbers.
        comparable = len(kinds) == 1 or kinds == {"integer", "number"} or self._schema.dialect == "sqlite"
        return key is not column and comparable and key.sort in ("number", "name", "text")

    def _evidence(self, column: Profile, key: Profile) -> int:
        stem, table = self._stems[column.column], self._tables[table_of(key.column)].words[0]
        glued_stem, glued_table = stem.replace(" ", ""), table.replace(" ", "")
        is_marked = column.column in self._marked
        same = column.words.replace(" ", "") == key.words.replace(" ", "")
        as_key = (same or f" {column.words}".endswith(f" {key.words}")) and self._is_specific(key)
        is_count = column.sort == "number" and not is_marked and column.words != stem  # "gardeners"
        is_same = glued_table in (glued_stem, column.words.removesuffix("id")) and not is_count
        if is_same or (f" {stem}".endswith(f" {table}") and (is_marked or column.sort != "number")):
            return _BY_BOTH if as_key else _BY_TABLE
        if as_key:
            return _BY_KEY
        if table_of(column.column) == table_of(key.column):
            return _BY_ROLE if self._wording.looks_like("superior", column.words) else _NOT_AT_ALL
        if (" id " in f"{column.words} " and f" {table} " in f" {column.words}") or column.words.endswith(
            f" {table}"
        ):
            return _BY_ROLE  # "club id 2", "winning pilot"
        is_short = len(glued_stem) >= 3 and (glued_table.startswith(glued_stem) or table.endswith(f" {stem}"))
        return _BY_ABBREVIATION if is_marked and is_short else _NOT_AT_ALL

    def _is_specific(self, key: Profile) -> bool:
        """ "id" and "name" are in every table, but "student id" and "sid" are not."""
        is_bare = self._wording.looks_like("bare", key.words)
        return not is_bare and (" " in key.words or key.column in self._marked or key.sort != "number")

    def _is_telling(self, column: Profile, key: Profile) -> bool:
        """Whether values alone can show a join. Small numbers are found in every key."""
        if column.census.distinct < _FEWEST_VALUES_WITHOUT_NAME or column.tally.folded is None:
            return False
        if key.tally.folded is None or column.sort != key.sort:
            return False
        if column.sort != "number":
            return not column.tally.with_point.rows
        least, greatest = key.range or (0, 0)
        is_round = all(str(value).endswith(("0", "5")) for value in column.sample)
        return greatest > _YEARS_END and key.census.distinct < _SPARSE * (greatest - least) and not is_round

    def links_by_name(self) -> Iterator[Link]:
        """To a row's name and not its key, as spreadsheets refer to each other."""
        labels = [self._profiles[table.name] for table in self._targets.values() if table.name]
        labels = [label for label in labels if label.census.unique and not label.tally.has_spellings]
        for column in self._profiles.values():
            for label in labels if column.sort == "name" and column.census.known else ():
                is_named = (
                    table_of(label.column) != table_of(column.column)
                    and self._evidence(column, label) >= _BY_TABLE
                )
                if is_named and strays(column, label, self._schema) <= _STRAYS_WITH_NAME:
                    yield ((column.column, label.column),)

    def composite_links(self) -> Iterator[Link]:
        """To a key of several columns, from a table that has a column named after each."""
        by_words = {(table_of(name), column.words): column for name, column in self._profiles.items()}
        for there, target in self._targets.items():
            far = [self._profiles[name] for name in target.key]
            for here, table in self._tables.items() if len(far) > 1 else ():
                near = [
                    by_words.get((here, f"{target.words[0]} {key.words}")) or by_words.get((here, key.words))
                    for key in far
                ]
                pairs = [(column, key) for column, key in zip(near, far, strict=True) if column]
                if here == there or len(pairs) < len(far) or {c.column for c, _ in pairs} == set(table.key):
                    continue
                if all(self._can_join(*pair) or pair[0].sort == pair[1].sort for pair in pairs) and all(
                    strays(*pair, self._schema) <= _STRAYS_WITHOUT_NAME for pair in pairs
                ):
                    yield tuple((column.column, key.column) for column, key in pairs)
