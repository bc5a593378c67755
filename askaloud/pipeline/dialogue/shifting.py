""" "And the month before": a stretch of the calendar that is counted from the last question's."""

import datetime as dt
from dataclasses import replace

from askaloud.core.frame import Constraint, Frame
from askaloud.matcher.reading import Refusal
from askaloud.parser.calendar import MONTHS_IN, months_later
from askaloud.parser.sentence import Sentence
from askaloud.pipeline.dialogue.replying import reply_words

_DAY = dt.timedelta(1)
_DAYS_IN = {"day": 1, "week": 7}


def shift_in(sentence: Sentence, language: str) -> tuple[Sentence, str, int] | None:
    """The rest of the sentence, the unit and the step, which is 1 or -1."""
    words = reply_words(language)
    text = f" {' '.join(token.text for token in sentence)} "
    for way, step in (("earlier", -1), ("later", 1)):
        for unit in (*MONTHS_IN, *_DAYS_IN):
            for phrase in (form.format(name) for form in words.get(way, ()) for name in words[unit]):
                if f" {phrase} " in text:
                    said = set(phrase.split())
                    rest = tuple(token for token in sentence if said.isdisjoint(token.text.split()))
                    return rest, unit, step
    return None


def shifted(frame: Frame, unit: str, step: int) -> Frame | Refusal:
    """The frame with its one day, week, month, quarter or year moved by a step."""
    moves = {
        test: moved
        for test in frame.where
        if isinstance(test, Constraint) and (moved := _moved(test, unit, step))
    }
    if len(moves) != 1:
        return Refusal("reference_is_clear", f"Which {unit} do you mean? We haven't spoken of just one.")
    return replace(frame, where=tuple(moves.get(test, test) for test in frame.where))  # type: ignore[arg-type]


def _moved(test: Constraint, unit: str, step: int) -> Constraint | None:
    first, last = test.value if isinstance(test.value, tuple) else (test.value, test.value)
    if test.operator not in ("=", "between") or not (type(first) is type(last) is dt.date):
        return None
    if not dt.MINYEAR < first.year <= last.year < dt.MAXYEAR - 1:
        return None
    if days := _DAYS_IN.get(unit):
        is_whole, start = (last - first).days + 1 == days, first + days * step * _DAY
        end = start + (days - 1) * _DAY
    else:
        months = MONTHS_IN[unit]
        is_whole = first.day == 1 and months_later(first, months) - _DAY == last
        start = months_later(first, months * step)
        end = months_later(start, months) - _DAY
    value = (start, end) if isinstance(test.value, tuple) else start
    return Constraint(test.column, test.operator, value) if is_whole else None
