"""A frame must survive the trip to an outline and back."""

import datetime as dt

import pytest

from askaloud.core.frame import Constraint, Frame
from askaloud.core.notation import read_condition
from askaloud.matcher.tailored.framing import frame_from_labels
from askaloud.matcher.tailored.inventory import Inventory
from askaloud.support.errors import UnusableExample
from askaloud.training.tailored.alignment import ColumnUsage, align

TODAY = dt.date(2025, 1, 15)
FROM_TAMPA, TO_MIAMI = "flight.origin_city = 'TAMPA'", "flight.destination_city = 'MIAMI'"


def aligned(flights, text, conditions):
    frame = Frame("flight", where=tuple(map(read_condition, conditions)))
    return frame, align(frame, flights.parser.parse(text, TODAY), flights.domain)


@pytest.mark.parametrize(
    ("text", "conditions", "uses"),
    [
        ("to miami from tampa", [FROM_TAMPA, TO_MIAMI], ["destination = and", "origin = and"]),
        ("near 6", ["flight.departure_time between 1730..1830"], ["departure around and pm"]),
        ("tomorrow", ["flight.day = 'THURSDAY'"], ["day = and"]),
        ("except delta", ["not flight.airline_code = 'DL'"], ["airline = not"]),
        (
            "tampa or miami",
            [f"{FROM_TAMPA} or flight.origin_city = 'MIAMI'"],
            ["origin = and", "origin = or"],
        ),
        (
            "from 90 dollars to 200 dollars",
            ["fare.one_direction_cost between 90..200"],
            ["price >= and", "price <= and"],
        ),
        ("nonstop from tampa", ["flight.stops = 0", FROM_TAMPA], ["origin = and"]),
    ],
)
def test_round_trip(flights, text, conditions, uses):
    frame, alignment = aligned(flights, text, conditions)
    outline, globals_ = ColumnUsage([alignment]).outline(alignment, flights.domain)
    labels = [
        [outline.uses[at].get(key) for key in ("role", "test", "mode", "half")] for at in outline.roles()
    ]
    assert [" ".join(filter(None, found)) for found in labels] == uses
    rebuilt = frame_from_labels(outline, Inventory.of([outline], globals_), flights.domain)
    assert set(rebuilt.where) == set(frame.where)


@pytest.mark.parametrize("text", ["on thursdays", "every thursday"])
def test_a_recurring_day_is_not_one_date(flights, text):
    sentence = flights.parser.parse(text, TODAY)
    frame = Frame("sale", where=(Constraint("sale.day", "=", dt.date(2025, 1, 16)),))
    alignment = align(frame, sentence, flights.domain)
    outline, globals_ = ColumnUsage([alignment]).outline(alignment, flights.domain)
    assert "not every" in frame_from_labels(outline, Inventory.of([outline], globals_), flights.domain).reason


def test_a_missed_value_never_becomes_a_global_constraint(flights):
    _, good = aligned(flights, "from tampa", [FROM_TAMPA])
    _, bad = aligned(flights, "from denver", [FROM_TAMPA])
    with pytest.raises(UnusableExample, match="'denver' does not give"):
        ColumnUsage([good, bad]).outline(bad, flights.domain)


def test_an_example_that_leaves_out_a_value_teaches_nothing(flights):
    _, good = aligned(flights, "from tampa to miami", [FROM_TAMPA, TO_MIAMI])
    _, slip = aligned(flights, "from tampa to miami", [FROM_TAMPA])
    with pytest.raises(UnusableExample, match="does nothing with 'miami'"):
        ColumnUsage([*[good] * 50, slip]).outline(slip, flights.domain)
