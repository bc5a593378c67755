"""A span's typed value as a condition on one column, in the form that the column stores."""

import datetime as dt
import re
from collections.abc import Sequence
from typing import Any, get_args

from askaloud.core.domain import WEEKDAYS, Column, Duration
from askaloud.core.frame import AnyOf, Condition, Constraint
from askaloud.parser.sentence import Clock, ClockRange, DateRange, Value

AROUND = "around"
TESTS = ("=", "<", "<=", ">", ">=", AROUND, "contains")
_DAY, _NOON = 24 * 60, 12 * 60  # in minutes
_SECONDS_IN = {unit: dt.timedelta(**{unit: 1}).total_seconds() for unit in get_args(Duration)}
_LISTED_RANGE = re.compile(r"(-?\d+)\.\.(-?\d+)")  # how a word list gives a range: "0..1200"


def is_listed_range(value: object) -> bool:
    return isinstance(value, str) and _LISTED_RANGE.fullmatch(value) is not None


def is_unsure(value: Value) -> bool:
    """Whether the value is a time of day said without a.m. or p.m."""
    clock = value.start if isinstance(value, ClockRange) else value
    return isinstance(clock, Clock) and not clock.sure


def condition_for(name: str, column: Column, test: str, value: Value, half: str = "") -> Condition | None:
    """The condition that `test` and `value` put on a column, or None if the value doesn't suit it."""
    if column.stored == "weekday":
        return _on_weekdays(name, value) if test == "=" else None
    value = _settled(value, half)
    if value == Clock(0) and test in ("<", "<="):  # "before midnight" is the end of the day, not its start
        value, test = Clock(_DAY - 1), "<="
    if test == AROUND:
        if not column.around or (widened := _widened(value, column.around)) is None:
            return None
        test, value = "=", widened
    bounds = _stored_bounds(value, column)
    if bounds is None:
        return None
    low, high = bounds
    if test != "=" or low == high:
        return Constraint(name, test, low if test in ("<", ">=") else high)  # type: ignore[arg-type]
    if low > high:  # the range runs past midnight
        return AnyOf((Constraint(name, "<=", high), Constraint(name, ">=", low)))
    return Constraint(name, "between", (low, high))


def with_ranges(where: Sequence[Condition]) -> tuple[Condition, ...]:
    """Drop repeats, and make one range of a lower and an upper bound."""
    conditions = list(dict.fromkeys(where))
    bounds = {(c.column, c.operator): c for c in conditions if isinstance(c, Constraint)}
    for (column, operator), low in bounds.items():
        if operator == ">=" and (high := bounds.get((column, "<="))):
            conditions.remove(high)
            conditions[conditions.index(low)] = Constraint(column, "between", (low.value, high.value))  # type: ignore[arg-type]
    return tuple(conditions)


def _on_weekdays(name: str, value: Value) -> Condition | None:
    if isinstance(value, dt.date):
        return Constraint(name, "=", WEEKDAYS[value.weekday()])
    if not isinstance(value, DateRange):
        return None
    count = min((value.last - value.first).days + 1, len(WEEKDAYS))
    days = (WEEKDAYS[(value.first.weekday() + offset) % 7] for offset in range(count))
    return AnyOf(tuple(Constraint(name, "=", day) for day in days))


def _settled(value: Value, half: str) -> Value:
    if isinstance(value, Clock) and not value.sure:
        return Clock(value.minutes % _NOON + (_NOON if half == "pm" else 0))
    if isinstance(value, ClockRange) and not value.start.sure:
        start = value.start.minutes % _NOON + (_NOON if half == "pm" else 0)
        length = (value.end.minutes - start) % (_DAY if value.end.sure else _NOON)
        return ClockRange(Clock(start), Clock((start + length) % _DAY))
    return value


def _widened(value: Value, margin: int) -> Value | None:
    if isinstance(value, Clock):
        return ClockRange(Clock((value.minutes - margin) % _DAY), Clock((value.minutes + margin) % _DAY))
    return f"{value - margin}..{value + margin}" if isinstance(value, int) else None


def _stored_bounds(value: Value, column: Column) -> tuple[Any, Any] | None:
    if isinstance(value, str) and (listed := _LISTED_RANGE.fullmatch(value)):
        return int(listed[1]), int(listed[2])
    if isinstance(value, Clock | ClockRange):
        ends = (value, value) if isinstance(value, Clock) else (value.start, value.end)
        start, end = (divmod(clock.minutes % _DAY, 60) for clock in ends)
        if column.stored == "hhmm":
            return start[0] * 100 + start[1], end[0] * 100 + end[1]
        return dt.time(*start), dt.time(*end)
    unit = _SECONDS_IN.get(column.stored)
    if isinstance(value, dt.timedelta):
        amount = round(value.total_seconds() / unit, 6) if unit else None
        return None if amount is None else (int(amount) if amount.is_integer() else amount,) * 2
    if column.stored == "hhmm" or (unit and column.holds != "number"):  # a bare number is no duration
        return None
    return (value.first, value.last) if isinstance(value, DateRange) else (value, value)
