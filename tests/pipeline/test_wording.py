from decimal import Decimal
from pathlib import Path

import pytest

from askaloud.core.domain import Domain
from askaloud.core.wording import value_words


@pytest.mark.parametrize(
    ("value", "words"),
    [
        (7.355, "7.355"),
        (-122.3088165, "-122.3088165"),
        (0.00125, "0.00125"),
        (120.0, "120"),
        (0.1 + 2.2, "2.3"),
        (100 / 3, "33.33"),
        (12_345_678_901.25, "12345678901.25"),
        (1e15, "1000000000000000"),
        (Decimal("12.50"), "12.50"),
        (Decimal("33.3333333333333333"), "33.33"),
    ],
)
def test_a_number_is_shown_as_stored_unless_it_runs_on(value, words):
    assert value_words(value, "sample.reading", Domain(Path())) == words
