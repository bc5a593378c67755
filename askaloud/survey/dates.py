"""Dates that are stored as text or as numbers: in which forms they are written."""

import datetime as dt
import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import lru_cache

from askaloud.core import written

_ISO = re.compile(f"({written.ISO_CLOCK})({written.ISO_OFFSET})?")
_PARTS = re.compile(r"(9+|a{3,9})([-/. ])(9{1,2}|a{3,9})(, |[-/. ])(9+)(?:(,? )99?:99(:99)?(?:( ?)(aa))?)?")
_MONTH_FORMS = {
    "9999-99": "%Y-%m",
    "9999/99": "%Y/%m",
    "99/9999": "%m/%Y",
    "9/9999": "%m/%Y",
    "aaa 9999": "%b %Y",
}
_MONTH_FORMS |= {f"{'a' * letters} 9999": "%B %Y" for letters in range(4, 10)}
_SHAPE = str.maketrans("012345678" + "".join(map(chr, (*range(65, 91), *range(97, 123)))), "9" * 9 + "a" * 52)
_DOUBTFUL_YEARS = range(2045, 2069)  # as two digits, these are likelier a birth than a plan
# Unix seconds: what passes for a date by its size alone, and what does in a column that is surely of dates.
_LIKELY, _POSSIBLE = (6e8, 4.2e9), (1e8, 1e10)
_DAYS_FROM_1970 = (-6000, 40_000)  # from 1953, so that no year passes for a spreadsheet's day


@dataclass(slots=True)
class DateTexts:
    """The texts of a column that are dates."""

    rows: int = 0
    forms: Counter[str] = field(default_factory=Counter)  # that are certain, and their rows
    either: set[tuple[str, ...]] = field(default_factory=set)  # month first and day first, where both fit
    separators: set[str] = field(default_factory=set)  # between an ISO day and its time
    offsets: set[str] = field(default_factory=set)
    has_doubtful_century: bool = False

    def take(self, text: str, rows: int) -> bool:
        if iso := _ISO.fullmatch(text):
            try:
                dt.datetime.fromisoformat(iso[1])
            except ValueError:
                return False
            self.forms[written.ISO] += rows
            self.separators.add(text[10:11])
            self.offsets.add(iso[2] or "")
        else:
            moments = ((form, written.read_moment(text, form)) for form in _forms_of(text.translate(_SHAPE)))
            fitting = {form: moment for form, moment in moments if moment}
            if not fitting:
                return False
            if len(fitting) > 1:
                self.either.add(tuple(fitting))
            else:
                self.forms.update(dict.fromkeys(fitting, rows))
            form, moment = fitting.popitem()
            self.has_doubtful_century |= "%y" in form and moment.year in _DOUBTFUL_YEARS
        self.rows += rows
        return True

    @property
    def orders(self) -> set[bool]:
        """What the values that can be read only one way show: True for month first, False for day first."""
        return {form.startswith("%m") for form in self.forms if re.match("%m.%d|%d.%m", form)}

    @property
    def is_doubtful(self) -> bool:
        """With a short year or no day, the texts are as likely versions, scores or seasons."""
        return any("%y" in form or form in _MONTH_FORMS.values() for form in self.written(True))

    @property
    def is_plain_iso(self) -> bool:
        """Whether the texts, compared as text, are in the order of time."""
        one_style = len(self.separators - {""}) < 2 and self.written(True) == (written.ISO,)
        one_style &= " UTC" not in self.offsets  # which SQLite's date functions don't know
        return one_style and (len(self.offsets) == 1 or self.separators == {""})

    def written(self, month_first: bool) -> tuple[str, ...]:
        """For `Column.written`, the commonest form first."""
        forms = [form for form, _ in self.forms.most_common()]
        forms += sorted(pair[0 if month_first else 1] for pair in self.either)
        if len(self.offsets) > 1 and self.offsets - {"", "Z", " UTC", "+00:00"}:
            forms[forms.index(written.ISO)] = written.ISO_WITH_OFFSETS
        return tuple(dict.fromkeys(forms))


@lru_cache(4096)
def _forms_of(shape: str) -> tuple[str, ...]:
    """The formats that a text may have, given with 9 for each digit and a for each letter."""
    if shape in _MONTH_FORMS:
        return (_MONTH_FORMS[shape],)
    if not (parts := _PARTS.fullmatch(shape)):
        return ()
    first, one, second, two, third, gap, seconds, space, half = parts.groups()
    clock = f"{gap}{'%I' if half else '%H'}:%M{':%S' if seconds else ''}{f'{space}%p' if half else ''}"
    name = next(("%b" if len(part) == 3 else "%B" for part in (first, second) if "a" in part), "")
    year = {2: "%y", 4: "%Y"}.get(len(third))
    if not name and (one != two or one == " "):
        return ()
    if first == "9999":
        orders = [("%Y", name or "%m", "%d")]
    elif name:
        orders = [(name, "%d", year or "") if "a" in first else ("%d", name, year or "")]
    else:
        orders = [("%m", "%d", year or ""), ("%d", "%m", year or "")]
    return tuple(f"{a}{one}{b}{two}{c}{clock if gap else ''}" for a, b, c in orders if c)


def numeric_forms(numbers: Collection[float], surely_dates: bool, may_count_days: bool) -> tuple[str, ...]:
    """The forms in which these numbers, which include a column's extremes, are all dates; or none."""
    if not (numbers := [number for number in numbers if number]):
        return ()
    if all(number % 1 == 0 and 19e6 < number < 1e8 for number in numbers):  # eight digits, from 1900 on
        return ("%Y%m%d",) * all(written.read_moment(str(int(number)), "%Y%m%d") for number in numbers)
    for form, start in written.DAY_COUNTS.items() if surely_dates or may_count_days else ():
        if all(_DAYS_FROM_1970[0] < number - start < _DAYS_FROM_1970[1] for number in numbers):
            return (form,)

    def unit_of(number: float, bounds: tuple[float, float]) -> str:
        units = written.UNIX_UNITS.items()
        return next((form for form, unit in units if bounds[0] <= number / unit <= bounds[1]), "")

    units = {unit_of(number, _LIKELY) for number in numbers}
    if surely_dates:
        units = (units | {unit_of(max(map(abs, numbers)), _POSSIBLE)}) - {""}
    return () if "" in units else tuple(form for form in written.UNIX_UNITS if form in units)
