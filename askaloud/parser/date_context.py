"""Dates that complete each other: "the 27th or 28th of June", "from November to February"."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from askaloud.grammars.grammar import GrammarPath
from askaloud.grammars.language import Language
from askaloud.parser.calendar import Calendar
from askaloud.parser.ranges import starts_range
from askaloud.parser.sentence import DateRange
from askaloud.parser.spans import Span
from askaloud.parser.values import meanings_of

_OPEN_RULES = ("date", "day", "weekday", "month", "quarter")  # those that may leave something unsaid


def complete_dates(spans: Sequence[Span], calendar: Calendar, language: Language) -> None:
    """Reads each date again in the light of its neighbour, and changes the spans' meanings to match."""
    dated = [index for index, span in enumerate(spans) if span.paths and _days(span)]
    for left, right in pairwise(dated):
        first, second = spans[left], spans[right]
        link = " ".join(span.text for span in spans[left + 1 : right])
        listed = link in language.setting("list_words") or (not link and second.words[0].pause == ",")
        if right == left + 2 and starts_range(spans, left, language):
            if _detail(second) > _detail(first):
                _read_from(first, second, -1, calendar)
            else:
                _read_from(second, first, 1, calendar)
        elif listed:
            vaguer, fuller = sorted((first, second), key=_detail)
            _borrow(vaguer, fuller, calendar)
        elif _rule(second) == "day" and _rule(first) == "date" and second.meanings[0].value not in (1, 2, 3):
            _read_from(second, first, 1, calendar)  # "out on June 5 and back on the 9th"


def _days(span: Span) -> DateRange | None:
    for meaning in span.meanings:
        if meaning.label == "date" and isinstance(meaning.value, dt.date):
            return DateRange(meaning.value, meaning.value)
        if isinstance(meaning.value, DateRange):
            return meaning.value
    return None


def _open_path(span: Span) -> GrammarPath | None:
    return next((path for path in span.paths if path.rule in _OPEN_RULES), None)


def _rule(span: Span) -> str:
    path = _open_path(span)
    return path.rule if path else ""


def _detail(span: Span) -> int:
    """How much of its date a span says itself: 0 a day, 1 the month too, 2 all of it."""
    path = _open_path(span)
    if not path or path.parts[0].keys() & {"year", "years", "months", "weeks", "direction", "days"}:
        return 2
    return 0 if path.rule in ("day", "weekday") else 1


def _read_from(span: Span, anchor: Span, lean: int, calendar: Calendar) -> None:
    """One end of a range is the nearest such date on its side of the other end."""
    path, days = _open_path(span), _days(anchor)
    if path and days and _detail(span) < 2:
        _reread(span, path, replace(calendar, today=days.first, lean=lean))


def _borrow(span: Span, lender: Span, calendar: Calendar) -> None:
    """An item of a list takes the month or the year that its neighbour gives."""
    path, days = _open_path(span), _days(lender)
    if not (path and days) or _rule(lender) not in ("date", "day", "month", "quarter"):
        return
    fields = {**path.parts[0], "year": f"{days.first.year:04}"}
    if path.rule == "day" and _rule(lender) in ("date", "day"):
        _reread(span, GrammarPath("date", ({**fields, "month": str(days.first.month)},)), calendar)
    elif _detail(span) == 1 and "year" in lender.paths[0].parts[0]:
        _reread(span, GrammarPath(path.rule, (fields,)), calendar)


def _reread(span: Span, path: GrammarPath, calendar: Calendar) -> None:
    (meaning,) = meanings_of(span.text, [path], calendar, None)
    kept = (old for old in span.meanings if old.label not in ("date", "dates"))
    span.meanings = (meaning,) if meaning.label == "impossible" else (*kept, meaning)
