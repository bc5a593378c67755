"""What each column holds and how it is written, judged by its type, its name and all its values."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any, Literal

from askaloud.core import written
from askaloud.core.domain import Duration
from askaloud.parser.locale import Locale
from askaloud.sqlgen.schema import Census, Schema
from askaloud.survey.dates import numeric_forms
from askaloud.survey.numbers import NumberTexts
from askaloud.survey.tally import Tally
from askaloud.survey.wording import Wording

# "name" is text that can be said; "text" is any other, such as prose or an address on the web.
Sort = Literal["name", "text", "number", "flag", "date", "time", "other"]

_LONGEST_NAME = 8  # words
_TIME = re.compile(r"\d\d:\d\d(:\d\d(\.\d+)?)?")
_NOT_MIDNIGHT = re.compile(r"[ T](?!0?0:00)\d\d?:\d\d")
_DIGIT = re.compile(r"\d")
_FIGURE = re.compile(r"^\W{0,3}\d[\W\d]*[^\W\d]{0,3}$")  # "5-9", "9:30 AM", "120k"
_WHOLE_DATE = re.compile(
    r"(?=.*\b(19|20)\d\d\b)(.*\b\d\d?\D+\d\d?\b|(?=.*[A-Za-z]{3}).*\b\d\d?(st|nd|rd|th)?\b)"
)
_UNSAYABLE = re.compile(
    r"\S+@\S+|.*\w://\S+|\S+\.(gif|jpe?g|png|pdf)|[-+()\d\s./:,]*|[0-9a-fA-F-]{32,}|[\[{].*[\]}]"
)
_MOSTLY = 0.8  # of a text column's rows: the rest are then strays among its numbers or dates
_HALF = 0.5  # enough, where its name or its type says the same
_MOST_WORDS_AMONG_NUMBERS = 3  # distinct; more of them are values in their own right
_LAST_YEAR = 9999  # a greater number in a column of dates is no year


@dataclass(frozen=True, slots=True)
class Profile:
    column: str
    words: str
    tally: Tally
    sort: Sort
    written: tuple[str, ...] = ()
    yes: str | int | bool = True
    range: tuple[float, ...] = ()
    unreadable: str = ""  # why the sort is "other"
    unit: str = ""  # a word that is written beside its numbers
    implied_unit: Duration | Literal[""] = ""  # of a length of time whose name gives none
    is_unordered: bool = False
    note: str = ""  # a guess that the owner should know of

    @property
    def census(self) -> Census:
        return self.tally.census

    @property
    def sample(self) -> Sequence[Any]:
        return self.tally.sample

    @property
    def has_clock(self) -> bool:
        """Whether its dates have a time of day."""
        is_unix = not written.UNIX_UNITS.keys().isdisjoint(self.written)
        return is_unix or any(_NOT_MIDNIGHT.search(str(value)) for value in self.sample)


@dataclass(frozen=True, slots=True)
class Profiler:
    schema: Schema
    wording: Wording
    locale: Locale
    month_first: bool | None  # what the database's other dates show, if they agree
    decimal_comma: bool | None  # and its other numbers

    def profile(self, column: str, tally: Tally) -> Profile:
        plain = Profile(column, self.wording.words(column), tally, "other")
        if tally.is_binary:
            return replace(plain, unreadable="its values can't be compared or said")
        own = self.schema.own_type(column)
        if own == written.ARRAY:
            return replace(plain, sort="text", written=(own,))
        found = self._flag(plain) or self._date(plain) or self._number(plain) or self._text(plain)
        if found.range and not (own or found.unit or self.wording.duration(found.words)):
            unit = self.wording.implied_duration(column, found.range[-1])
            found = replace(found, implied_unit=unit, note=f"taken to be in {unit}") if unit else found
        return replace(found, written=(own,)) if own and not found.written else found

    def _flag(self, column: Profile) -> Profile | None:
        tally, is_declared = column.tally, self.schema.kind(column.column) == "boolean"
        words = {value: str(value).strip(" ").lower() for value in column.sample}
        yes, no = ([value for value in words if words[value] in side] for side in (written.YES, written.NO))
        said = {words[value].removesuffix(".0") for value in yes + no}
        if not set(words.values()) <= {*written.YES, *written.NO, *written.MISSING}:
            return None
        if not is_declared:
            has_words = not said.isdisjoint(("yes", "no", "true", "false", "y"))
            is_clear = has_words or bool(yes and no)
            is_clear |= bool(said) and self.wording.looks_like("flag", column.words)
            is_vote = {"1", "-1"} <= said and not has_words
            if not is_clear or is_vote or self.wording.looks_like("no_flag", column.words):
                return None
        is_plain = len(yes) < 2 and len(no) < 2 and tally.missing == column.census.blank and "-1" not in said
        if is_declared and self.schema.dialect != "sqlite":
            return replace(column, sort="flag")
        if is_plain and yes:
            return replace(column, sort="flag", yes=yes[0] if isinstance(yes[0], str) else 1)
        if is_plain and not any(isinstance(value, str) for value in no):
            return replace(column, sort="flag", yes=1)
        return replace(column, sort="flag", yes=1, written=(written.YES_OR_NO,))

    def _date(self, column: Profile) -> Profile | None:
        tally, dates = column.tally, column.tally.dates
        is_declared = self.schema.kind(column.column) == "date"
        if is_declared and (self.schema.dialect != "sqlite" or not tally.texts + tally.numbers):
            return replace(column, sort="date", written=(written.ISO,) if tally.missing else ())
        is_named = self.wording.looks_like("moment", column.words)
        is_named &= not self.wording.looks_like("identifier", column.words)
        numeric: tuple[str, ...] = ()
        may_be_moment = is_declared or is_named or self.wording.looks_like("event", column.words)
        if may_be_moment and not tally.with_point.signs:
            surely = is_declared or self.wording.looks_like("date", column.words)
            # "finished_on" names a day, so a number of the size of a spreadsheet's days is one.
            numeric = numeric_forms(
                _some_numbers(tally), surely, self.wording.looks_like("day", column.words)
            )
        dated = dates.rows + (tally.numbers + tally.with_point.rows if numeric else 0)
        values = tally.texts + tally.numbers
        if tally.is_words or not dated or dated < values * (_HALF if is_declared or is_named else _MOSTLY):
            is_lost = is_declared and tally.numbers == values and tally.greatest > _LAST_YEAR
            is_lost |= (is_declared or is_named) and _mostly(_WHOLE_DATE, column.sample)
            return (
                replace(column, unreadable="its dates are in a form that I don't know") if is_lost else None
            )
        if dates.is_doubtful and not (
            is_declared or is_named or self.wording.looks_like("month", column.words)
        ):
            return None
        if dated + tally.wordy < values:
            return replace(column, unreadable="some of its values can't be read as dates")
        if len(dates.orders) > 1:
            return replace(column, unreadable="some of its dates have the day first, and some the month")
        if dates.has_doubtful_century:
            return replace(column, unreadable="its two-digit years could be in either century")
        return self._with_date_forms(replace(column, sort="date", note=_strays_note(tally)), numeric)

    def _with_date_forms(self, column: Profile, numeric: tuple[str, ...]) -> Profile:
        tally, dates = column.tally, column.tally.dates
        is_clean = not (numeric or tally.wordy or tally.is_padded) and tally.missing == column.census.blank
        if self.schema.dialect == "sqlite" and is_clean and dates.is_plain_iso:
            return column  # as it stands, so that an index can serve
        month_first = next(iter(dates.orders), self.month_first)
        if month_first is None:
            month_first = self.locale.month_first
            if dates.either:
                order = "month" if month_first else "day"
                column = replace(
                    column, note=f"its dates fit both orders; by the locale, the {order} is first"
                )
        forms = dates.written(month_first)
        if self.schema.dialect != "sqlite" and dates.separators == {""}:  # days, with no time to show
            forms = tuple("%Y-%m-%d" if form == written.ISO else form for form in forms)
        return replace(column, written=forms + numeric)

    def _number(self, column: Profile) -> Profile | None:
        tally, kind = column.tally, self.schema.kind(column.column)
        is_declared = kind in ("integer", "number")
        if not tally.texts and (tally.numbers or is_declared or kind == "untyped"):
            has_strays = tally.missing > column.census.blank or tally.has_infinities
            forms = (tally.with_point.form,) if has_strays and self.schema.dialect != "mysql" else ()
            return replace(column, sort="number", written=forms, range=_range(tally, tally.with_point))
        texts, is_guess = self._decimal_mark(tally)
        numbers, values = texts.rows + tally.numbers, tally.texts + tally.numbers
        is_id = self.wording.looks_like("identifier", column.words)
        is_amount = is_declared or self.wording.looks_like("amount", column.words)
        has_one_stray = numbers > 1 and tally.wordy == 1 == values - numbers  # however short the table
        if (
            tally.is_words
            or not numbers
            or numbers < values * (_HALF if is_amount or has_one_stray else _MOSTLY)
        ):
            return None
        is_code = self.wording.looks_like("code", column.words) or texts.has_codes
        is_code |= texts.has_leading_zeros and (is_id or not self.wording.looks_like("amount", column.words))
        is_code |= not is_amount and bool(texts.word or (numbers < values and is_id))
        if is_code or (not is_amount and tally.wordy and tally.strays > _MOST_WORDS_AMONG_NUMBERS):
            return None
        if numbers + tally.wordy < values or not self._has_one_unit(column, texts):
            is_quantity = is_declared or self.wording.looks_like("quantity", column.words)
            # As with room 12B, or with "5 ft" and "2 m", which can still be listed.
            if not is_quantity or (texts.word and not (is_declared or texts.has_bare_numbers)):
                return None
            return replace(column, unreadable="some of its values can't be read as numbers of one unit")
        note = f"its numbers fit both marks; by the locale, '{texts.point}' is the decimal one" * is_guess
        found = replace(column, sort="number", written=(texts.form,), range=_range(tally, texts))
        return replace(found, unit=texts.word, note=note or _strays_note(tally))

    def _has_one_unit(self, column: Profile, texts: NumberTexts) -> bool:
        """A word must be a known unit that every number has. An "m" may be millions."""
        if not (texts.word and texts.has_one_unit):
            return texts.has_one_unit
        is_unit = self.wording.looks_like("written_unit", texts.word)
        is_unit |= texts.word == "m" and self.wording.looks_like("extent", column.words)
        return is_unit and not (column.tally.numbers or texts.has_bare_numbers)

    def _decimal_mark(self, tally: Tally) -> tuple[NumberTexts, bool]:
        """The mark that fits more rows, and whether the locale had to choose between two that differ."""
        point, comma = tally.with_point, tally.with_comma
        if point.rows != comma.rows or tally.numbers or point.signs == comma.signs:
            return comma if comma.rows > point.rows else point, False
        if self.decimal_comma is not None:
            return comma if self.decimal_comma else point, False
        return comma if self.locale.decimal_comma else point, True

    def _text(self, column: Profile) -> Profile:
        kind = self.schema.kind(column.column)
        texts = [value for value in column.sample if isinstance(value, str) and value]
        if not texts:
            declared: dict[str, Sort] = {"time": "time", "text": "name"}
            return replace(column, sort=declared.get(kind, "text"))
        if all(map(_TIME.fullmatch, texts)):
            return replace(column, sort="time")
        lengths = sorted(len(text.split()) for text in texts)
        is_sayable = 2 * sum(_UNSAYABLE.fullmatch(text) is not None for text in texts) < len(texts)
        is_name = is_sayable and lengths[len(lengths) * 3 // 4] <= _LONGEST_NAME
        return replace(
            column, sort="name" if is_name else "text", is_unordered=self._is_unordered(column, texts)
        )

    def _is_unordered(self, column: Profile, texts: Sequence[str]) -> bool:
        """Figures sort as text only if they all have one shape, as 08:05 and 13:15 do."""
        if any(self.wording.looks_like(kind, column.words) for kind in ("identifier", "code", "name")):
            return False
        is_amount = self.wording.looks_like("amount", column.words)
        shapes = {re.sub(r"\d", "9", text) for text in texts}
        return len(shapes) > 1 and _mostly(_DIGIT if is_amount else _FIGURE, texts)


def _mostly(pattern: re.Pattern[str], values: Sequence[Any]) -> bool:
    return bool(values) and 2 * sum(pattern.search(str(value)) is not None for value in values) >= len(values)


def _some_numbers(tally: Tally) -> list[float]:
    """The extremes, and the commonest of those between."""
    digits = (
        value for value in tally.sample if isinstance(value, int | float | Decimal) or str(value).isdecimal()
    )
    return [
        number for number in (*_range(tally, tally.with_point), *map(float, digits)) if math.isfinite(number)
    ]


def _range(tally: Tally, texts: NumberTexts) -> tuple[float, ...]:
    least, greatest = min(tally.least, texts.least), max(tally.greatest, texts.greatest)
    return (float(least), float(greatest)) if least <= greatest else ()


def _strays_note(tally: Tally) -> str:
    return f"{tally.wordy:,} of its rows hold words, which are read as no value" if tally.wordy else ""
