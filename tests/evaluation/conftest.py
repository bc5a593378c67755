import json

import pytest

from askaloud import Asker
from askaloud.cli import main
from askaloud.core.domain import SHIPPED


@pytest.fixture(scope="session")
def bundled():
    """The bundled cases, with paths that hold wherever a manifest of them is put."""
    folder = SHIPPED / "flights/corpus"
    cases = map(json.loads, (folder / "manifest.jsonl").read_text().splitlines())
    return [case | {"audio": str(folder / case["audio"])} for case in cases]


@pytest.fixture(scope="session")
def flights():
    with Asker() as asker:
        yield asker


@pytest.fixture
def manifest(tmp_path):
    def write(cases, name="cases.jsonl"):
        (tmp_path / name).write_text("".join(json.dumps(case) + "\n" for case in cases))
        return tmp_path / name

    return write


@pytest.fixture
def figures(tmp_path):
    """Runs a command, and gives what its --json wrote."""

    def run(*words):
        assert main([*map(str, words), "--json", str(tmp_path / "figures.json")]) == 0
        return json.loads((tmp_path / "figures.json").read_text(), parse_constant=pytest.fail)

    return run


@pytest.fixture
def refusal(capsys):
    """Runs a command that must fail, and gives its one line."""

    def run(*words):
        capsys.readouterr()
        assert main(list(map(str, words))) == 2
        (line,) = capsys.readouterr().err.splitlines()
        return line

    return run
