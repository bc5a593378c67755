"""Columns as people expect to see them: money with two decimals, dates without a midnight, and so on."""

import datetime as dt
import math
import re
from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from functools import cache
from typing import Any

from askaloud.core.domain import Domain
from askaloud.core.frame import Attribute
from askaloud.core.nouns import noun
from askaloud.core.sayings import say
from askaloud.core.trips import next_days
from askaloud.core.value_wording import unit_of, value_words
from askaloud.core.written import read_moment
from askaloud.grammars.language import load_language

Row = Sequence[Any]

_LONG_NUMBER = re.compile(r"-?\d{4,}(\.\d+)?")
_MIDNIGHT = re.compile(r"\d{4}-\d\d-\d\d(?:[ T]00:00(?::00(?:\.0+)?)?)?")
_IDLE_FRACTION = re.compile(r"\d{4}-\d\d-\d\d[ T]\d\d:\d\d:\d\d\.0+")
_CENT = Decimal("0.01")
_NO_CENTS = 1e15  # a float this large holds none
_RESIDUE = 1e-9  # what is left of a sum of floats that should be zero
_SINGLE_PRECISION = 1e-7  # a price in a 4-byte float is off by this share


def presented(attributes: Sequence[Attribute], rows: Sequence[Row], domain: Domain) -> Sequence[Row]:
    """All values of a column take the same form, so one time of day keeps the midnights beside it."""
    changes: dict[int, Callable[[Any], Any]] = {}
    for place, attribute in enumerate(attributes):
        if _is_money(attribute, domain):
            if any(isinstance(row[place], float | Decimal) for row in rows):
                worked_out = attribute.aggregate in ("sum", "avg") or attribute.formula
                changes[place] = (
                    _rounded if worked_out or domain.column(attribute.column).formula else _padded
                )
        elif all(row[place] is None or _is_midnight(row[place]) for row in rows):
            changes[place] = _day
        elif all(row[place] is None or _IDLE_FRACTION.fullmatch(str(row[place])) for row in rows):
            changes[place] = lambda moment: moment and moment.partition(".")[0]
    return _ChangedRows(rows, changes) if changes else rows


class _ChangedRows(Sequence[Row]):
    """A row is changed when it is first read, since few rows of a long answer are ever looked at."""

    def __init__(self, rows: Sequence[Row], changes: Mapping[int, Callable[[Any], Any]]) -> None:
        self._rows, self._changes = rows, changes
        self._changed: list[Row | None] = [None] * len(rows)

    def __len__(self) -> int:
        return len(self._rows)

    def __getitem__(self, at: Any) -> Any:
        if isinstance(at, slice):
            return [self[index] for index in range(len(self))[at]]
        if self._changed[at] is None:
            cells = list(self._rows[at])
            for place, change in self._changes.items():
                cells[place] = change(cells[place])
            self._changed[at] = tuple(cells)
        return self._changed[at]


def is_number(value: object) -> bool:
    return isinstance(value, int | float | Decimal) and not isinstance(value, bool)


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"


def with_real_date(value: Any, column: str, domain: Domain) -> Any:
    """A date comes back as it was written, but "7/13/2024" can't be sorted, drawn or asked for."""
    forms = (form for form in domain.column(column).written if "%" in form and isinstance(value, str))
    moment = next(filter(None, (read_moment(value.strip(), form) for form in forms)), None)
    return value if moment is None else _day(moment) if _is_midnight(moment) else moment


def cell_words(value: object, attribute: Attribute, domain: Domain) -> str:
    """Sums and counts have their thousands marked. A year or a code must not."""
    words = value_words(value, unit_of(attribute), domain)
    is_long = not isinstance(value, str) and _LONG_NUMBER.fullmatch(words)
    is_amount = is_long and (attribute.aggregate in ("count", "sum") or _is_money(attribute, domain))
    return f"{Decimal(words):,}" if is_amount else words


def row_words(
    rows: Sequence[Row], attributes: Sequence[Attribute], shown: Sequence[int], domain: Domain
) -> list[list[str]]:
    """The `shown` cells of rows that have been `presented`."""
    later = next_days(attributes, domain)
    next_day = " " + say(domain.language, "value.next_day")
    return [
        [
            cell_words(row[at], attributes[at], domain) + next_day * (at in later and later[at](row))
            for at in shown
        ]
        for row in rows
    ]


@cache
def _money_names() -> re.Pattern[str]:
    words = load_language("en").lists("name_words")["money"]
    return re.compile(rf"\b(?:{'|'.join(words)})s?$")


def _is_money(value: Attribute | float, domain: Domain) -> bool:
    if not isinstance(value, Attribute) or value.aggregate == "count":
        return False
    if formula := value.formula:
        left, right = _is_money(formula.left, domain), _is_money(formula.right, domain)
        return left and not right if formula.sign == "/" else left or right
    return domain.column(value.column).cents or bool(
        _money_names().search(noun(value.column, domain).lower())
    )


def _rounded(value: Any) -> Any:
    """To cents, unless that would leave nothing of it."""
    if not is_number(value) or not math.isfinite(value) or abs(value) > _NO_CENTS:
        return value
    cents = Decimal(str(value)).quantize(_CENT, "ROUND_HALF_UP")
    return value if abs(value) > _RESIDUE and not cents else cents + 0  # adding drops the sign of -0.00


def _padded(value: Any) -> Any:
    """A stored price keeps any digits that it has past the cents."""
    cents = _rounded(value)
    return cents if cents is value or math.isclose(cents, value, rel_tol=_SINGLE_PRECISION) else value


def _is_midnight(value: object) -> bool:
    if isinstance(value, dt.datetime):
        return value.time() == dt.time()
    return isinstance(value, str) and bool(_MIDNIGHT.fullmatch(value))


def _day(value: dt.datetime | str | None) -> dt.date | str | None:
    return value.date() if isinstance(value, dt.datetime) else value and value[:10]
