import pytest

from askaloud import Asker


@pytest.fixture(scope="session")
def flights():
    with Asker() as asker:
        yield asker
