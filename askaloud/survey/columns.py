"""The `[columns]` of a proposed domain: what each is called and holds, and the columns worth declaring."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from decimal import Decimal

from askaloud.core.domain import Column, Table
from askaloud.core.frame import table_of
from askaloud.survey.links import Link
from askaloud.survey.profile import YES, Profile
from askaloud.survey.wording import Wording


def describe(column: Profile, table: Table, wording: Wording) -> Column:
    words, thing = column_words(column, table, wording), table.words[0]
    blanks = bool(column.census.blank) and column.column not in table.key
    gaps = blanks or column.census.known < column.census.rows
    spec = Column(words, holds=column.sort, gaps=gaps, blanks=blanks, unique=column.census.unique)  # type: ignore[arg-type]
    if column.sort == "flag":
        yes = next((value for value in column.sample if str(value).lower() in YES), True)
        return replace(spec, yes=yes, say=wording.phrases["flag"].format(words[0]))
    if (column.column,) == table.key and table.name:
        spec = replace(spec, words=(thing,), hidden=column.sort != "name")
    elif column.column in table.naming[-1:] and not wording.looks_like("part_of_name", words[0]):
        # A restatement must say whose name it is.
        spec = replace(
            spec,
            words=tuple(dict.fromkeys((f"{thing} {words[0]}".replace(f"{thing} {thing}", thing), *words))),
        )
    if column.sort != "number":
        return spec
    if numbers := [float(value) for value in column.sample if _is_finite(value)]:
        spec = replace(spec, range=(min(numbers), max(numbers)))
    if wording.looks_like("identifier", column.words) or (column.column,) == table.key:
        return replace(spec, holds="id")
    return replace(spec, stored=wording.durations.get(wording.unit(column.column), ""))


def _is_finite(value: object) -> bool:
    return isinstance(value, int | float | Decimal) and math.isfinite(value)


def column_words(column: Profile, table: Table, wording: Wording) -> tuple[str, ...]:
    plain = wording.without("unit", wording.without("noise", column.words))
    short = plain.removeprefix(f"{table.words[0]} ")
    if (
        column.sort == "name"
        and column.column not in table.naming
        and not wording.looks_like("part_of_name", short)
    ):
        short = wording.without("name", short)
    return tuple(dict.fromkeys((short, plain, *wording.synonyms.get(short, ()))))


def roles(
    links: Sequence[Link], tables: Mapping[str, Table], profiles: Mapping[str, Profile], wording: Wording
) -> dict[str, Column]:
    """A table that refers to itself, or twice to another, gets a declared column for each reference."""
    single = [link[0] for link in links if len(link) == 1]
    between = Counter((table_of(near), table_of(far)) for near, far in single)
    declared = {}
    for near, far in single:
        here, there = table_of(near), table_of(far)
        if (between[here, there] > 1 or here == there) and (target := tables[there].name):
            words = wording.without("identifier", profiles[near].words)
            role = Column((words,), holds="name", via=(f"{near} = {far}",), target=target)
            declared[_free_name(here, words, profiles)] = role
    return declared


def periods(profiles: Mapping[str, Profile], wording: Wording) -> dict[str, Column]:
    """The year, month and day of each table's first date, to group by."""
    firsts = {table_of(c.column): c.column for c in reversed(list(profiles.values())) if c.sort == "date"}
    return {
        _free_name(table, period, profiles): Column((wording.phrases[period],), target=date, period=period)
        for table, date in sorted(firsts.items())
        for period in ("year", "month", "day")
    }


def _free_name(table: str, words: str, profiles: Mapping[str, Profile]) -> str:
    name = f"{table}.{words.replace(' ', '_')}"
    while name.casefold() in map(str.casefold, profiles):
        name += "_"
    return name
