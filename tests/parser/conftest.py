import datetime as dt
from functools import cache

import pytest

from askaloud.parser import Parser
from askaloud.parser.sentence import Clock, ClockRange, DateRange, Name

TODAY = dt.date(2024, 3, 13)  # a Wednesday
PLACES = [
    "Boston",
    "Denver",
    "St. Louis",
    "San Francisco",
    "Kansas City",
    "Washington",
    "Toronto",
    "São Paulo",
]
NAMES = [
    *(Name(place, "city", place) for place in [*PLACES, "Marton", "Merton", "Rome", "Pittsburgh", "東京"]),
    *(Name(state, "state", state) for state in ["Washington", "Kansas"]),
    *(Name(place, "place", place) for place in ["O'Hare", "Gate [2.5]", "LaGuardia", "Main Street", "Will"]),
    *(Name(code, "port", code, code=True) for code in ["BOS", "DEN", "DC", "USA", "ER"]),
    *(Name(code, "firm", code, code=True) for code in ["US", "AS", "IN", "DL", "EA"]),
    *(Name(code, "kind", code, code=True) for code in ["QX", "M", "M80", "AP/57", "737", "D9S"]),
    *(
        Name(item, "item", item)
        for item in ["cherry", "Beverages", "12 ounce", "AT&T", "USAir", "afternoon", "late afternoon"]
    ),
]


@pytest.fixture(scope="session")
def parser_for():
    return cache(lambda **settings: Parser(NAMES, known_words={"denser"}, **settings))


@pytest.fixture(scope="session")
def tagged(parser_for):
    """A sentence on one line: each span with meanings in brackets, an unsure time with a question mark."""

    def value(of):
        if isinstance(of, Clock):
            return f"{of.minutes // 60}:{of.minutes % 60:02}{'' if of.sure else '?'}"
        if isinstance(of, ClockRange):
            return f"{value(of.start)}-{value(of.end)}"
        return f"{of.first}..{of.last}" if isinstance(of, DateRange) else str(of)

    def token(of):
        meanings = [
            m.label if m.label == "impossible" else f"{m.label}={value(m.value)}" for m in of.meanings
        ]
        return f"[{' '.join(meanings)}]" if meanings else of.text

    return lambda text, **settings: " ".join(map(token, parser_for(**settings).parse(text, TODAY)))
