import csv
import io
from decimal import Decimal
from pathlib import Path

import pytest

from askaloud import Answer
from askaloud.core.domain import Domain
from askaloud.web.table import ShownTable


def table(values):
    answer = Answer("answered", sql="SELECT", columns=("thing.value",), rows=[(value,) for value in values])
    return ShownTable(answer, Domain(Path()))


@pytest.mark.parametrize(
    ("value", "exported"),
    [
        ("=1+1", "'=1+1"),
        (" +1", "' +1"),
        ("-A1", "'-A1"),
        ("@SUM(A1)", "'@SUM(A1)"),
        ("\tx", "'\tx"),
        ("a;=1+1", "a;'=1+1"),
        ('say "é",\n- twice', 'say "é",\n- twice'),
        (-5, "-5"),
        (-1234.56789, "-1234.56789"),
        (Decimal("-0.10"), "-0.10"),
        (None, ""),
    ],
)
def test_export_keeps_values_and_disarms_formulas(value, exported):
    assert list(csv.reader(io.StringIO(table([value]).csv()))) == [["value"], [exported]]


def test_a_mixed_column_sorts_with_empty_cells_last():
    mixed = table([None, "b", 10, "A", 9.5])
    mixed.sort(0)
    assert mixed.order == [4, 2, 3, 1, 0]
    mixed.sort(0, descending=True)
    assert mixed.order == [1, 3, 2, 4, 0]


def test_a_domain_with_no_database_shows_its_slots():
    page = ShownTable(Answer("answered", slots={"size": "large"}), Domain(Path())).page()
    assert (page["headings"], page["rows"][0]["cells"]) == (["slot", "value"], ["size", "large"])
