"""What tailored trees do when they can't decide between two frames."""

from dataclasses import replace

import pytest

from askaloud.core.notation import read_condition
from askaloud.matcher.kct import Sample
from askaloud.matcher.reading import Doubt


@pytest.mark.parametrize(
    ("condition", "status"), [("flight.stops >= 0", "answered"), ("flight.stops = 0", "rejected")]
)
def test_a_doubt_is_idle_if_the_rival_has_the_same_rows(flights, condition, status):
    sure = flights.understand("flights from Boston to Denver")
    rival = replace(sure.frame, where=(*sure.frame.where, read_condition(condition)))
    unsure = replace(sure, probability=0.4, doubt=Doubt(Sample(()), 0.1, ((rival, 0.8),)))
    assert flights.answer(unsure, unsure.probability, {}).status == status
