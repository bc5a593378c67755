"""The grammars' paths for dates and date ranges to their values, as seen from one day."""

import datetime as dt
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import TypeAlias

from askaloud.parser.clocks import Impossible
from askaloud.parser.sentence import DateRange

Fields: TypeAlias = Mapping[str, str]

_DAY = dt.timedelta(days=1)
MONTHS_IN = {"month": 1, "quarter": 3, "year": 12}
_SATURDAY = 5  # days after Monday
_LEAP_YEAR = 2000  # so that February 29 exists when no year is said
_LONGEST_WAIT = 8  # years from one 29 February to the next
_YEARS_AHEAD = 20  # how far a two-digit year may lie in the future


@dataclass(frozen=True, slots=True)
class Calendar:
    """Each public method reads the grammar rule of its name."""

    today: dt.date
    lean: int  # 1 if a bare "Monday" is the coming one, -1 if the last one. Today counts as both.
    month_first: bool

    def date(self, fields: Fields) -> dt.date:
        """With a weekday too, a date ahead whose year is open is the first that falls on that weekday."""
        day = self._date(fields)
        weekday = int(fields.get("weekday", day.weekday()))
        if (
            self.lean > 0
            and not fields.keys() & {"year", "years", "months"}
            and fields.get("direction") != "-1"
        ):
            while day.weekday() != weekday:
                day = replace(self, today=day + _DAY)._date(fields)
        if day.weekday() != weekday:
            raise Impossible(f"{day.day} {day:%B} {day.year} is a {day:%A}")
        return day

    def _date(self, fields: Fields) -> dt.date:
        if "left" in fields:
            names = ("month", "day") if self.month_first else ("day", "month")
            fields = {**fields, names[0]: fields["left"], names[1]: fields["right"]}
        day = int(fields["day"])
        if "months" in fields:
            start = _month_start(self.today, int(fields["months"]))
            return _existing(start.year, start.month, day)
        if "month" not in fields:
            return self.day(fields)
        month = int(fields["month"])
        if (year := self._year(fields)) is not None:
            return _existing(year, month, day)
        _existing(_LEAP_YEAR, month, day)
        lean = int(fields.get("direction", 0)) or int(fields.get("days", 0)) or self.lean
        years = range(self.today.year - _LONGEST_WAIT, self.today.year + _LONGEST_WAIT + 1)
        return self._nearest((dt.date(y, month, day) for y in years if day <= _length(y, month)), lean)

    def day(self, fields: Fields) -> dt.date:
        day = int(fields["day"])
        months = (_month_start(self.today, shift) for shift in range(-2, 3))
        days = (start.replace(day=day) for start in months if day <= _length(start.year, start.month))
        return self._nearest(days, int(fields.get("direction", 0)) or self.lean)

    def weekday(self, fields: Fields) -> dt.date:
        ahead = int(fields["weekday"]) - self.today.weekday()
        if "weeks" in fields:
            return self.today + (ahead + 7 * int(fields["weeks"])) * _DAY
        direction = int(fields.get("direction", 0))
        lean = direction or self.lean
        return self.today + lean * ((lean * ahead) % 7 or 7 * abs(direction)) * _DAY

    def shift(self, fields: Fields) -> dt.date | None:
        if "only" in fields and self.lean < 0:
            return None  # of things past, "in three days" tells how long they took
        sign = -1 if "sign" in fields else 1
        days, weeks, months, years = (
            int(fields.get(unit, 0)) for unit in ("days", "weeks", "months", "years")
        )
        return months_later(self.today, sign * (months + 12 * years)) + sign * (days + 7 * weeks) * _DAY

    def month(self, fields: Fields) -> DateRange:
        return self._months_of_year(fields, int(fields["month"]), 1)

    def quarter(self, fields: Fields) -> DateRange:
        return self._months_of_year(fields, 3 * int(fields["quarter"]) - 2, int(fields.get("months", 3)))

    def year(self, fields: Fields) -> DateRange:
        return self._months_of_year(fields, 1, 12)

    def period(self, fields: Fields) -> DateRange:
        """This, last or next week, month and so on, whole. Weeks start on Monday."""
        unit, direction = fields["unit"], int(fields.get("direction", 0))
        if months := MONTHS_IN.get(unit):
            return _months(
                _month_start(self.today, direction * months - (self.today.month - 1) % months), months
            )
        monday = self.today + (7 * direction - self.today.weekday()) * _DAY
        return DateRange(monday + _SATURDAY * (unit == "weekend") * _DAY, monday + 6 * _DAY)

    def so_far(self, fields: Fields) -> DateRange:
        return DateRange(self.period(fields).first, self.today)

    def rolling(self, fields: Fields) -> DateRange | None:
        """So many days, weeks or months that end or start with today."""
        unit, direction, count = fields["unit"], int(fields["direction"]), int(fields["count"])
        if unit == "weekend" or not count:
            return self.period(fields) if count == 1 else None
        if months := MONTHS_IN.get(unit):
            beyond = months_later(self.today, direction * count * months)
        else:
            beyond = self.today + direction * count * (7 if unit == "week" else 1) * _DAY
        return DateRange(*sorted((self.today, beyond - direction * _DAY)))

    def days(self, first: Fields, last: Fields) -> DateRange | None:
        """Days of one month. What is said at one end holds for both."""
        end = self.date({**first, **last})
        start = _existing(end.year, end.month, int(first["day"]))
        return DateRange(start, end) if start < end else None

    def part(self, fields: Fields) -> DateRange:
        """The first, second or last so many days of a month."""
        month = self.month(fields) if "month" in fields else self.period({**fields, "unit": "month"})
        nth, length = int(fields["nth"]), int(fields["length"]) * _DAY
        first = month.first + (nth - 1) * length if nth > 0 else month.last + _DAY - length
        return DateRange(first, first + length - _DAY)

    def _months_of_year(self, fields: Fields, month: int, count: int) -> DateRange:
        year, direction = self._year(fields), fields.get("direction")
        if year is None:
            year = self.today.year
            lean = self.lean if direction is None else int(direction)
            current = month <= self.today.month < month + count
            if (current and direction is not None) or (not current and lean * (month - self.today.month) < 0):
                year += lean
        return _months(_existing(year, month, 1), count)

    def _year(self, fields: Fields) -> int | None:
        if "years" in fields:
            return self.today.year + int(fields["years"])
        if "year" not in fields:
            return None
        year, latest = int(fields["year"]), self.today.year + _YEARS_AHEAD
        return latest - (latest - year) % 100 if len(fields["year"]) == 2 else year

    def _nearest(self, days: Iterable[dt.date], lean: int) -> dt.date:
        if lean > 0:
            return min(day for day in days if day >= self.today)
        return max(day for day in days if day <= self.today)


def _existing(year: int, month: int, day: int) -> dt.date:
    if not 1 <= month <= 12:
        raise Impossible(f"there is no month {month}")
    if not 1 <= day <= _length(year, month):
        raise Impossible(f"that month has no day {day}")
    return dt.date(year, month, day)


def _month_start(day: dt.date, months_later: int) -> dt.date:
    year, month = divmod(day.year * 12 + day.month - 1 + months_later, 12)
    return dt.date(year, month + 1, 1)


def months_later(day: dt.date, count: int) -> dt.date:
    start = _month_start(day, count)
    return start.replace(day=min(day.day, _length(start.year, start.month)))


def _months(start: dt.date, count: int) -> DateRange:
    return DateRange(start, _month_start(start, count) - _DAY)


def _length(year: int, month: int) -> int:
    return _months(dt.date(year, month, 1), 1).last.day
