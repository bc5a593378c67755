"""Decide what no answer may hold: whole columns, single values, and rows of a table of settings."""

from collections.abc import Collection, Mapping, Sequence

from askaloud.core.frame import table_of
from askaloud.core.secrets import SECRET_SETTING
from askaloud.sqlgen.schema import Schema
from askaloud.survey.links import Link
from askaloud.survey.profile import Profile
from askaloud.survey.secrets import are_long_numbers, are_random, are_tokens
from askaloud.survey.wording import Wording

_ROW_NUMBERS = 1_000_000  # an id below this only counts rows, whatever it is the id of


def is_secret(column: Profile, wording: Wording) -> bool:
    """By its name, or by most of its values."""
    words, table = column.words, wording.singular(wording.words(table_of(column.column)))
    if column.sort in ("flag", "date", "time"):  # "has pin", "password changed at"
        return False
    if wording.looks_like("secret_content", words) and wording.looks_like("secret", table):
        return True
    if wording.looks_like("bare", words):  # the number of a card, the id of a session
        words = f"{table} {words}"
    is_small = column.sort == "number" and max(column.range, default=0) < _ROW_NUMBERS
    if column.sort == "number" and wording.looks_like("count", words):
        return False
    if wording.looks_like("secret", words) and not (is_small and wording.looks_like("row_id", words)):
        return True
    if wording.looks_like("maybe_secret", words) and are_tokens(column.sample):
        return not wording.looks_like("reference", words)
    if wording.looks_like("maybe_secret_number", words) and are_long_numbers(column.sample):
        return True
    scanned = column.census.distinct if column.tally.texts else len(column.sample)
    return 2 * column.tally.secrets.total >= max(scanned, 1) and not are_random(column.sample)


def spread(secret: Collection[str], links: Sequence[Link]) -> set[str]:
    """A column that joins a secret one holds the same values."""
    found, pairs = set(secret), [set(pair) for link in links for pair in link]
    while more := [pair for pair in pairs if len(pair & found) == 1 and pair - found]:
        found.update(*more)
    return found


def settings_masks(columns: Sequence[Profile], schema: Schema, wording: Wording) -> Mapping[str, str]:
    """In a table of names and values with a secret among them: each column to mask, and the one of names."""
    is_settings = wording.looks_like("settings", wording.words(table_of(columns[0].column)))
    texts = [column for column in columns if column.sort in ("name", "text")]
    values = [c for c in (columns if is_settings else texts) if wording.looks_like("setting_value", c.words)]
    names = [c for c in texts if c not in values and wording.looks_like("setting_name", c.words)]
    if is_settings and not (values and names):  # then a value is whatever follows its name
        names = [column for column in texts if column not in values]
    for name in names:
        masked = values or (columns[columns.index(name) + 1 :] if is_settings else ())
        if masked and schema.has_match(name.column, SECRET_SETTING):
            return {column.column: name.column for column in (name, *masked)}
    return {}
