from pathlib import Path

import pytest

from askaloud import Asker
from askaloud.sqlgen.from_sql import run_reference, same_rows


@pytest.fixture(scope="module")
def harbour_file(built_from):
    return built_from(Path(__file__).with_name("harbour.sql"))


@pytest.fixture(scope="module")
def harbour(harbour_file):
    with Asker(db=harbour_file) as asker:
        yield asker


@pytest.fixture(scope="module")
def gives(harbour):
    """Checks that an answer has the rows of some SQL."""

    def check(answer, sql):
        assert answer.status == "answered", answer.reason
        wanted = run_reference(sql, harbour.database)
        assert wanted
        assert same_rows(answer, wanted, ordered="ORDER BY" in sql), answer.understood

    return check
