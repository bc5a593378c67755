"""The `[tables]` of a proposed domain: what tells a table's rows apart, and what people call each."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from askaloud.core.domain import Table
from askaloud.sqlgen.schema import Schema
from askaloud.survey.profile import Profile
from askaloud.survey.wording import Wording

_NEARLY_ALL = 0.98  # of the rows; a few dates are missing by accident
_ANY_OTHER = "other"  # in `Wording.usual_dates`
_ROWS_TO_TRUST = 30  # in a shorter table, any column may be unique by chance


def describe_table(
    name: str,
    columns: Sequence[Profile],
    secret: Collection[str],
    shared_codes: Collection[str],
    schema: Schema,
    wording: Wording,
) -> Table:
    words = wording.singular(wording.without("table_noise", wording.without("noise", wording.words(name))))
    also = wording.synonyms.get(words, [])
    if wording.looks_like("holdings", words) and not any(_is_measured(column, wording) for column in columns):
        also = [*also, wording.phrases["copy"]]  # with no quantity, each row is one of the things held
    table = Table(words=(words, *also), date=_usual_date(words, columns, wording))
    key = schema.primary_key(name)
    is_declared = key and set(key) <= {column.column for column in columns}
    columns = [column for column in columns if column.column not in secret]
    label = _label(words, columns, wording)
    if not is_declared:
        repeated = tuple(c.column for c in columns if c.column in shared_codes and not c.census.unique)
        key = repeated or _guessed_key(words, columns, label, shared_codes, wording)
        table = replace(table, shared_key="parts" if repeated else "")
    if label is None:
        tag = _tag(words, [column for column in columns if column.column not in key], wording) if key else ""
        return replace(table, key=key, name=tag)
    table = replace(table, order=(label.column,))
    if key == (label.column,):
        return replace(table, key=key)
    if key:
        return replace(table, key=key, name=label.column, given=_given(label, columns, wording))
    # Rows with one name are one thing if they agree in all that is measured, but events are never one.
    measures = [column for column in columns if column.sort == "number"]
    if measures and any(c.sort == "date" or wording.looks_like("paid", c.words) for c in columns):
        return replace(table, name=label.column, given=_given(label, columns, wording))
    is_one_thing = measures and (
        schema.combinations(label.column, *(column.column for column in measures))
        == label.census.distinct
        < schema.combinations(*(column.column for column in columns))
    )
    return replace(table, key=(label.column,), shared_key="parts" if is_one_thing else "namesakes")


def _is_measured(column: Profile, wording: Wording) -> bool:
    return column.sort == "number" and not wording.looks_like("identifier", column.words)


def _usual_date(thing: str, columns: Sequence[Profile], wording: Wording) -> str:
    """The date of the thing itself, as an order has in "ordered", or else the likeliest by its name."""

    def rank(date: Profile) -> float:
        event, noun = wording.event(date.column), thing.rpartition(" ")[2]
        if event in (noun, thing, wording.participle(f"{noun} date")):
            return -1
        fits = (n for n, pattern in enumerate(wording.usual_dates) if re.fullmatch(pattern, event))
        other = wording.usual_dates.index(_ANY_OTHER)
        place = next(fits, other)
        # What has yet to happen to many rows, such as being picked up, is not when they began.
        is_a_sequel = date.census.known < _NEARLY_ALL * date.census.rows
        return max(place, other + 0.5) if is_a_sequel and 0 < place <= other else place

    dates = sorted((column for column in columns if column.sort == "date"), key=rank)
    return dates[0].column if dates else ""


def _given(label: Profile, columns: Sequence[Profile], wording: Wording) -> str:
    """The given name that goes with the label, if that is a family name."""

    def owner(column: Profile) -> str:
        return wording.without("part_of_name", f"the {column.words}")

    given = (c for c in columns if c.sort == "name" and wording.looks_like("given_name", c.words))
    found = next((column.column for column in given if owner(column) == owner(label)), "")
    return found if wording.looks_like("family_name", label.words) else ""


def _tag(thing: str, columns: Sequence[Profile], wording: Wording) -> str:
    """What people call a row that has no name: a van by its plate, and an office by its town."""
    for column in columns:
        is_tag = wording.looks_like("tag", column.words) or thing.endswith(f" {column.words}")
        is_tag |= wording.looks_like("premises", thing) and wording.looks_like("town", column.words)
        if is_tag and column.sort == "name" and column.census.unique:
            return column.column
    return ""


def _own(kind: str, thing: str, columns: Sequence[Profile], wording: Wording) -> list[Profile]:
    """The columns called just "id", say, or that after the table's name."""
    fitting = (column for column in columns if wording.looks_like(kind, column.words))
    return [
        c for c in fitting if " " not in c.words or wording.singular(wording.without(kind, c.words)) in thing
    ]


def _label(thing: str, columns: Sequence[Profile], wording: Wording) -> Profile | None:
    """The column by which people know a row."""
    names = [column for column in columns if column.sort == "name"]
    parts = [column for column in names if wording.looks_like("part_of_name", column.words)]
    whole = [c for c in names if wording.looks_like("name", c.words) and c not in parts]
    family = [column for column in parts if wording.looks_like("family_name", column.words)]
    given = [column for column in parts if wording.looks_like("given_name", column.words)]
    if any(_is_own_part(column, thing, wording) for column in family + given):
        whole = [
            column for column in whole if not wording.looks_like("title", column.words)
        ]  # a job, or "Dr"
    labels = _own("name", thing, whole, wording) + [column for column in names if column.words == thing]
    labels += [column for column in whole if wording.looks_like("full_name", column.words)]
    # Where an organisation has a person to contact, the person is not its name.
    labels += [column for column in family if _is_own_part(column, thing, wording)]
    labels += [column for column in whole if wording.looks_like("firm_name", column.words)]
    if any(wording.looks_like("contact", column.words) for column in whole + parts):
        labels += [column for column in names if wording.looks_like("firm_name", f"{column.words} name")]
    labels += [column for column in whole if column.census.unique] + family + parts[::-1]
    described = _own("description", thing, names, wording)
    labels += [
        c for c in described if " " in c.words or (wording.looks_like("goods", thing) and c.census.unique)
    ]
    return labels[0] if labels else None


def _is_own_part(column: Profile, thing: str, wording: Wording) -> bool:
    owner = wording.without("part_of_name", column.words)
    return owner == column.words or thing.startswith(owner) or owner.endswith(thing)


def _guessed_key(
    thing: str,
    columns: Sequence[Profile],
    label: Profile | None,
    shared_codes: Collection[str],
    wording: Wording,
) -> tuple[str, ...]:
    unique = [c for c in columns if c.census.unique and not c.tally.has_spellings]
    guesses = _own("identifier", thing, unique, wording)
    if columns[:1] == unique[:1] != [] and wording.looks_like("reference_end", columns[0].words):
        guesses += [
            column for column in unique[:1] if " " not in column.words and column.words[0] == thing[:1]
        ]  # "sid"
    guesses += [column for column in unique if column.column in shared_codes]
    is_long = bool(columns) and columns[0].census.rows >= _ROWS_TO_TRUST
    if is_long:
        guesses += [c for c in columns[:1] if c in unique and wording.looks_like("identifier", c.words)]
    guesses += [column for column in unique if column is label]
    if label is None and is_long:
        guesses += [column for column in unique if wording.looks_like("identifier", column.words)]
        guesses += [column for column in columns[:1] if column in unique and column.sort in ("name", "text")]
    return tuple(column.column for column in guesses[:1])
