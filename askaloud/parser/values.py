"""The grammars' paths to typed values."""

import datetime as dt
from collections.abc import Callable, Iterable
from decimal import Decimal

from askaloud.grammars.grammar import GrammarPath
from askaloud.parser import clocks
from askaloud.parser.calendar import Calendar, Fields
from askaloud.parser.clocks import Impossible
from askaloud.parser.sentence import Meaning, Value

# In the order that a span lists its meanings.
LABELS = ("number", "ordinal", "price", "time", "interval", "duration", "date", "dates", "code", "impossible")


def meanings_of(
    phrase: str, paths: Iterable[GrammarPath], calendar: Calendar, currency: str | None
) -> tuple[Meaning, ...]:
    """What a phrase can mean. It is impossible only if it has no other meaning."""

    def price(fields: Fields) -> int | float | None:
        return number(fields) if currency in (None, fields.get("currency", currency)) else None

    rules: dict[str, tuple[str, Callable[..., Value | None]]] = {
        "number": ("number", number),
        "ordinal": ("ordinal", number),
        "price": ("price", price),
        "time": ("time", clocks.clock),
        "interval": ("interval", clocks.interval),
        "duration": ("duration", _duration),
        "date": ("date", calendar.date),
        "day": ("date", calendar.day),
        "weekday": ("date", calendar.weekday),
        "shift": ("date", calendar.shift),
        "month": ("dates", calendar.month),
        "quarter": ("dates", calendar.quarter),
        "year": ("dates", calendar.year),
        "period": ("dates", calendar.period),
        "so_far": ("dates", calendar.so_far),
        "rolling": ("dates", calendar.rolling),
        "part": ("dates", calendar.part),
        "days": ("dates", calendar.days),
    }
    found, fault = [], ""
    for path in paths:
        label, read = rules[path.rule]
        try:
            if (value := read(*path.parts)) is not None:
                found.append(Meaning(label, value))
        except Impossible as error:
            fault = f"'{phrase}' is not a possible {'date' if 'date' in label else 'time'}: {error}."
        except (OverflowError, ValueError):  # from datetime, whose years run from 1 to 9999
            fault = f"'{phrase}' goes beyond the calendar."
    if fault and not found:
        return (Meaning("impossible", fault),)
    return tuple(sorted(dict.fromkeys(found), key=lambda meaning: LABELS.index(meaning.label)))


def number(fields: Fields) -> int | float:
    size = Decimal(fields["value"]) * int(fields.get("scale", 1)) + Decimal(fields.get("cents", 0)) / 100
    number = -size if "sign" in fields else size
    return int(number) if number == int(number) else float(number)


def _duration(fields: Fields) -> dt.timedelta:
    return dt.timedelta(**{unit: float(count) for unit, count in fields.items()})
