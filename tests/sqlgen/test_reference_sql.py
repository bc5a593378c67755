"""A benchmark's references are the only SQL from a user that we run, so both databases are tried."""

import pytest

from askaloud.sqlgen.from_sql import run_reference
from askaloud.support.errors import AskaloudError


def test_percent_signs_colons_and_a_semicolon_are_plain_sql(library):
    assert run_reference("/* a */ SELECT '5% :of', 2.0;", library) == [("5% :of", "2")]


def test_no_second_statement_gets_out_of_the_read_only_transaction(library):
    with pytest.raises(AskaloudError, match=r"one statement|multiple commands"):
        run_reference("SELECT 1; COMMIT; CREATE TABLE written (n integer)", library)
    with pytest.raises(AskaloudError, match="written"):
        run_reference("SELECT * FROM written", library)
