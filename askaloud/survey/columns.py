"""The `[columns]` of a proposed domain: what each is called and holds, and the columns worth declaring."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from askaloud.core import written
from askaloud.core.domain import Column, Table
from askaloud.core.frame import table_of
from askaloud.survey.links import Link, role_in
from askaloud.survey.profile import Profile
from askaloud.survey.secrets import are_random
from askaloud.survey.wording import Wording


def describe_column(column: Profile, table: Table, wording: Wording, *, is_key: bool) -> Column:
    """A key's values must stay apart, so they are neither respelled nor masked."""
    words, thing = column_words(column, table, wording), table.words[0]
    tally, is_text = column.tally, column.sort in ("name", "text")
    blanks = bool(column.census.blank) and column.column not in table.key and (is_text or not column.written)
    is_code = wording.looks_like("identifier", column.words) and not wording.looks_like("code", column.words)
    spellings = (
        column.sort == "name" and tally.has_spellings and not (is_key or (is_code and column.census.unique))
    )
    has_strays = not is_text and bool(tally.missing or (tally.wordy and column.sort != "flag"))
    spec = Column(
        words,
        holds=column.sort,  # type: ignore[arg-type]
        gaps=blanks or has_strays or column.census.known < column.census.rows,
        blanks=blanks,
        written=column.written,
        spellings=spellings,
        unordered=column.is_unordered,
        masked=bool(tally.secrets.total) and not (is_key and are_random(column.sample)),
        unique=column.census.unique and not spellings,
    )
    if column.sort == "flag":
        return replace(spec, yes=column.yes, say=wording.phrases["flag"].format(words[0]))
    if (column.column,) == table.key and table.name:
        spec = replace(spec, words=(thing,), hidden=column.sort != "name")
    elif column.column in table.naming[-1:] and not wording.looks_like("part_of_name", words[0]):
        # A restatement must say whose name it is.
        whose = f"{thing} {words[0]}".replace(f"{thing} {thing}", thing)
        spec = replace(spec, words=tuple(dict.fromkeys((whose, *words))))
    return _as_number(spec, column, table, wording) if column.sort == "number" else spec


def _as_number(spec: Column, column: Profile, table: Table, wording: Wording) -> Column:
    spec = replace(spec, range=() if spec.masked else column.range)
    is_code = any(wording.looks_like(kind, column.words) for kind in ("identifier", "code"))
    if is_code or (column.column,) == table.key:
        return replace(spec, holds="id")
    if wording.looks_like("cents", column.words):
        return replace(spec, cents=True, range=tuple(end / 100 for end in spec.range))
    is_interval = column.written == (written.INTERVAL,)
    unit = "seconds" if is_interval else wording.duration(f"{column.words} {column.unit}".strip())
    return replace(spec, stored=unit or column.implied_unit)


def as_stored(key: Profile, dialect: str) -> Profile:
    """A key of digits in text is not made a number, which would make its index useless."""
    if key.sort != "number" or not key.tally.texts:
        return key
    if dialect != "sqlite":
        return replace(key, sort="text", written=())
    # SQLite compares such text with numbers by itself.
    return key if key.tally.missing + key.tally.wordy > key.census.blank else replace(key, written=())


def reference(column: Profile) -> Column | None:
    """A number that only refers to another table has no words, and is listed just if it needs reading."""
    if not (column.written or column.census.blank):
        return None
    return Column(holds="id", hidden=True, written=column.written, blanks=not column.written)


def column_words(column: Profile, table: Table, wording: Wording) -> tuple[str, ...]:
    plain = wording.without("unit", wording.without("cents", wording.without("noise", column.words)))
    short = plain.removeprefix(f"{table.words[0]} ")
    if wording.looks_like("misleading_alone", short):
        short = plain
    if column.sort == "name" and column.column not in table.naming:
        if table.given and wording.looks_like("job", short) and not _are_honorifics(column, wording):
            return tuple(dict.fromkeys((short, plain, *wording.synonyms[wording.phrases["job"]])))
        if not wording.looks_like("part_of_name", short) and not wording.looks_like("needs_its_name", short):
            short = wording.without("name", short)
    return tuple(dict.fromkeys((short, plain, *wording.synonyms.get(short, ()))))


def _are_honorifics(column: Profile, wording: Wording) -> bool:
    return any(wording.looks_like("honorific", wording.words(str(v).replace(".", ""))) for v in column.sample)


def roles(
    links: Sequence[Link], tables: Mapping[str, Table], profiles: Mapping[str, Profile], wording: Wording
) -> dict[str, Column]:
    """A table that refers to itself, or twice to another, gets a declared column for each reference.

    So does a reference that is named after someone's post, such as a customer's sales rep.

    A person's given name gets one more, so that a question can say the whole name.
    """
    single = [link[0] for link in links if len(link) == 1]
    between = Counter((table_of(near), table_of(far)) for near, far in single)
    declared = {}
    for near, far in single:
        here, there = table_of(near), table_of(far)
        words = wording.without("identifier", wording.words(near))
        post = role_in(profiles[near], tables[there].words[0], wording) if near in profiles else ""
        is_a_post = wording.looks_like("post", post)
        if (between[here, there] > 1 or here == there or is_a_post) and (target := tables[there].name):
            words = post if is_a_post else words
            called = tuple(dict.fromkeys(wording.roles.get(words, [words])))
            role = Column(called, holds="name", via=(f"{near} = {far}",), target=target)
            declared[free_name(here, words, profiles)] = role
            if given := tables[there].given:
                part = wording.phrases["given_name"]
                name = free_name(here, f"{words} {part}", profiles)
                declared[name] = replace(role, words=(f"{called[0]} {part}",), target=given)
    return declared


def periods(
    tables: Mapping[str, Table], profiles: Mapping[str, Profile], wording: Wording
) -> dict[str, Column]:
    """Each date's year, quarter, month and day, to group by. A table's usual date has the plain names."""
    dates = [column for column in profiles.values() if column.sort == "date"]
    declared: dict[str, Column] = {}
    for date in dates:
        table = table_of(date.column)
        is_usual, event = date.column == tables[table].date, wording.event(date.column)
        has_others = sum(table_of(other.column) == table for other in dates) > 1
        for period in ("year", "quarter", "month", "day"):
            word = wording.phrases[period]
            words = (f"{event} {word}", word) if has_others else (word, f"{event} {word}")
            name = free_name(table, word if is_usual else words[0], {**profiles, **declared})
            declared[name] = Column(words, target=date.column, period=period)
    return declared


def free_name(table: str, words: str, taken: Mapping[str, object]) -> str:
    name = f"{table}.{words.replace(' ', '_')}"
    while name.casefold() in map(str.casefold, taken):
        name += "_"
    return name
