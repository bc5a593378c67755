"""What to draw for an answer: bars for groups, a line for time, or a few numbers by themselves."""

import datetime as dt
import math
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from askaloud.core.domain import Domain
from askaloud.core.frame import Attribute, Frame
from askaloud.core.nouns import share_in
from askaloud.core.sayings import listed, say
from askaloud.core.wording import attribute_words
from askaloud.pipeline.answer import Answer
from askaloud.pipeline.replies.presenting import Row, cell_words, is_number, with_real_date

MOST_BARS = 30  # more can't be read, least of all on a phone
MOST_POINTS = 1500  # four years of days
MOST_SERIES = 6  # as many as the page has colours that can be told apart
MOST_FIGURES = 4  # more large numbers are no longer seen at a glance
UNKNOWN = "(unknown)"
_PERIOD = re.compile(r"(?P<year>[12]\d{3})(?:-Q(?P<quarter>[1-4])|-(?P<month>\d\d)(?:-(?P<day>\d\d))?)?")


def chart_of(answer: Answer, domain: Domain) -> dict[str, Any] | None:
    """None where a table says it as well. The answer must have been `presented`."""
    frame, attributes = answer.frame, answer.attributes
    if frame is None or answer.sql is None or answer.truncated or not answer.rows:
        return None
    if len(answer.rows) > 1 and not (frame.group or (frame.limit and frame.order)):
        return None
    ranked = [ranking.attribute for ranking in (*frame.order, *frame.best)]
    measures = [
        attributes.index(attribute)
        for attribute in (*frame.show, *ranked, *(tested for tested, _, _ in frame.having))
        if attribute in attributes
        and (attribute.is_total or not frame.group)
        and _is_amount(attribute, (row[attributes.index(attribute)] for row in answer.rows), domain)
    ]
    if len(answer.rows) == 1:
        shown = list(dict.fromkeys(measures))
        is_plain = not frame.group and 0 < len(shown) <= MOST_FIGURES and set(shown) == set(answer.asked)
        return _figures(answer, shown, domain) if is_plain else None
    if not measures:
        return None
    # What the lines are ranked by explains their order, so it is drawn before anything else.
    measure = next((at for at in measures if attributes[at] in ranked), measures[0])
    return _Plot(answer, frame, measure, domain).drawn()


def _figures(answer: Answer, shown: Sequence[int], domain: Domain) -> dict[str, Any]:
    figures = []
    for at in shown:
        attribute, value = answer.attributes[at], answer.rows[0][at]
        is_percentage = (share := share_in(attribute)) and share[1] and value is not None
        text = f"{value:.3g}%" if is_percentage else cell_words(value, attribute, domain) or UNKNOWN
        figures.append({"name": attribute_words(attribute, domain), "text": text})
    return {"kind": "figures", "figures": figures}


class _Plot:
    def __init__(self, answer: Answer, frame: Frame, measure: int, domain: Domain) -> None:
        self._rows, self._frame, self._measure, self._domain = answer.rows, frame, measure, domain
        self._attributes = attributes = answer.attributes
        shown = [at for at in answer.shown_columns(domain) if at != measure and not attributes[at].is_total]
        self._naming = [at for at in shown if at in answer.naming_columns(domain)] or shown[:1]
        self._grouped = [at for at, attribute in enumerate(attributes) if str(attribute) in frame.group]

    def drawn(self) -> dict[str, Any] | None:
        if not self._naming:
            return None
        # The top five months are a ranking, and no course of time.
        is_ranking = self._frame.limit and any(r.attribute.is_total for r in self._frame.order)
        times = [] if is_ranking else [at for at in self._grouped if self._holds_periods(at)]
        name = attribute_words(self._attributes[self._measure], self._domain)
        by = [attribute_words(self._attributes[at], self._domain) for at in self._naming]
        title = self._say("title", name[0].upper() + name[1:], listed(by, self._domain.language))
        plot = (len(times) == 1 and self._line(times[0])) or self._bars()
        return {"title": title, "note": "", **plot}

    def _bars(self) -> dict[str, Any]:
        order = list(range(len(self._rows)))
        is_by_size = not self._frame.order and (
            len(order) > MOST_BARS or any(isinstance(row[self._naming[0]], str) for row in self._rows)
        )
        if is_by_size:
            order.sort(key=lambda index: -(_number(self._rows[index][self._measure]) or 0))
        note = self._say("largest" if is_by_size else "first", MOST_BARS, f"{len(order):,}")
        return {
            "kind": "bar",
            "labels": [self._label(self._rows[index], self._naming) for index in order[:MOST_BARS]],
            "series": [{"name": "", "points": list(map(self._point, order[:MOST_BARS]))}],
            "note": note * (len(order) > MOST_BARS),
        }

    def _line(self, time: int) -> dict[str, Any] | None:
        """One line for each value of the other groups, if they are few."""
        dated = [index for index, row in enumerate(self._rows) if row[time] is not None]
        said = sorted({self._period(self._rows[index], time) for index in dated})
        periods = list(islice(_periods(said[0], said[-1]), MOST_POINTS + 1))
        lines: dict[tuple[str, ...], dict[str, int]] = {}
        for index in dated:
            key = tuple(str(self._rows[index][at]) for at in self._grouped if at != time)
            lines.setdefault(key, {})[self._period(self._rows[index], time)] = index
        fits = 1 < len(periods) <= MOST_POINTS and set(periods).issuperset(said)
        if not fits or len(lines) > MOST_SERIES or sum(map(len, lines.values())) < len(dated):
            return None
        others = [at for at in self._naming if at != time]
        series = [
            {
                "name": self._label(self._rows[next(iter(line.values()))], others),
                "points": [self._point(line[when]) if when in line else self._gap() for when in periods],
            }
            for line in lines.values()
        ]
        note = self._say("undated") * (len(dated) < len(self._rows))
        return {"kind": "line", "labels": periods, "series": series, "note": note}

    def _say(self, name: str, *words: object) -> str:
        return say(self._domain.language, f"chart.{name}", *words)

    def _holds_periods(self, at: int) -> bool:
        attribute, spec = self._attributes[at], self._domain.column(self._attributes[at].column)
        is_time = spec.period or spec.holds == "date" or "year" in attribute_words(attribute, self._domain)
        values = [self._period(row, at) for row in self._rows if row[at] is not None] if is_time else []
        return bool(values) and all(map(_PERIOD.fullmatch, values))

    def _period(self, row: Row, at: int) -> str:
        return str(with_real_date(row[at], self._attributes[at].column, self._domain))

    def _point(self, index: int) -> dict[str, Any]:
        value = self._rows[index][self._measure]
        text = cell_words(value, self._attributes[self._measure], self._domain) or UNKNOWN
        return {"value": _number(value), "text": text, "row": index}

    def _gap(self) -> dict[str, Any]:
        """A period with no line had a count or sum of nothing, unless the question dropped some lines."""
        frame, total = self._frame, self._attributes[self._measure]
        is_whole = not (frame.having or frame.best or frame.limit)
        is_zero = total.aggregate in ("count", "sum") and is_whole and not self._tests_times()
        return {"value": 0 if is_zero else None, "text": "none", "row": None}

    def _tests_times(self) -> bool:
        """Whether a condition may cut periods out of the middle, as "in 2021 or 2023" does."""
        plain = {id(condition) for condition in self._frame.where}
        specs = ((test, self._domain.column(test.column)) for test in self._frame.constraints())
        return any((spec.period or spec.holds == "date") and id(test) not in plain for test, spec in specs)

    def _label(self, row: Row, columns: Sequence[int]) -> str:
        return " · ".join(
            cell_words(row[at], self._attributes[at], self._domain) or UNKNOWN for at in columns
        )


def _periods(first: str, last: str) -> Iterator[str]:
    """Every year, quarter, month or day from one to the other, written as they are."""
    parts = _PERIOD.fullmatch(first)
    assert parts
    year, period = int(parts["year"]), first
    try:
        day = dt.date(year, int(parts["month"] or 3 * int(parts["quarter"] or 1)), int(parts["day"] or 1))
    except ValueError:  # "2023-24" is a season
        return
    months = 1 if parts["month"] else 3 if parts["quarter"] else 12
    while period <= last:
        yield period
        later = 12 * day.year + day.month - 1 + months
        day = day + dt.timedelta(1) if parts["day"] else dt.date(later // 12, later % 12 + 1, 1)
        period = f"{day.year}-Q{day.month // 3}" if parts["quarter"] else day.isoformat()[: len(first)]


def _is_amount(attribute: Attribute, values: Iterator[object], domain: Domain) -> bool:
    """Ids and clock times are stored as numbers, but their size means nothing."""
    spec = domain.column(attribute.column)
    is_label = attribute.aggregate != "count" and (spec.holds in ("id", "flag") or spec.stored == "hhmm")
    known = [value for value in values if value is not None]
    return not is_label and bool(known) and all(_number(value) is not None for value in known)


def _number(value: Any) -> float | None:
    return float(value) if is_number(value) and math.isfinite(value) else None
