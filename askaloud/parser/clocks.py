"""The grammars' paths for times and intervals to their values."""

from collections.abc import Mapping

from askaloud.parser.sentence import Clock, ClockRange

_NOON, _DAY = 12 * 60, 24 * 60  # in minutes
_LAST_SMALL_HOUR = 4  # "three at night" is a.m., "five in the evening" p.m.


class Impossible(Exception):
    """The words can only be a time or a date, and there is no such one. The message says why."""


def clock(fields: Mapping[str, str]) -> Clock | None:
    """None if the words are no time, but may be something else."""
    hour, minute = int(fields["hour"]), int(fields.get("minute", 0))
    half = fields.get("half") or fields.get("part")
    if fault := _fault(hour, minute, half):
        if "marked" in fields:
            raise Impossible(fault)
        return None
    if fields["hour"] == "0" and fields.keys() == {"hour"}:
        return None
    if half == "night":
        half = "am" if hour % 12 <= _LAST_SMALL_HOUR and hour <= 12 else "pm"
    if half in ("am", "pm") and hour <= 12:
        hour = hour % 12 + 12 * (half == "pm")
    sure = bool(half) or hour > 12 or fields["hour"].startswith("0")
    minutes = hour * 60 + minute + int(fields.get("past", 0)) - int(fields.get("to", 0))
    return Clock(minutes if minutes == _DAY else minutes % _DAY, sure)


def _fault(hour: int, minute: int, half: str | None) -> str:
    if minute > 59:
        return "an hour has only 60 minutes"
    if hour * 60 + minute > _DAY:
        return "a day has only 24 hours"
    if half == "am" and hour > 12:
        return f"hour {hour} is not in the morning"
    return ""


def interval(first: Mapping[str, str], last: Mapping[str, str]) -> ClockRange | None:
    """An end without a.m. or p.m. takes the one that makes the interval shortest."""
    if not any(end.keys() & {"marked", "half", "likely"} for end in (first, last)):
        return None  # "between 5 and 10" may be about anything
    start, end = clock(first), clock(last)
    if start is None or end is None:
        return None
    if not (start.sure or end.sure) and start.minutes < end.minutes:
        return ClockRange(start, end)
    starts = _choices(start) if end.sure else [start.minutes]
    begins, ends = min(
        ((a, b) for a in starts for b in _choices(end)), key=lambda pair: (pair[1] - pair[0]) % _DAY or _DAY
    )
    return ClockRange(Clock(begins % _DAY), Clock(ends or _DAY))


def _choices(time: Clock) -> list[int]:
    return [time.minutes] if time.sure else [time.minutes, (time.minutes + _NOON) % _DAY]
