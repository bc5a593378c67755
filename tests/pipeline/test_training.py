"""Training a small domain that has nothing to do with the shipped ones."""

import json
import shutil
import sqlite3
import zipfile
from contextlib import closing

import pytest

from askaloud import AskaloudError, Asker, train
from askaloud.cli import main

DOMAIN = """
database = "sqlite:///plants.sqlite"
[tables.plant]
key = ["name"]
[classes.colour]
column = "plant.colour"
[training]
variations = 600
"""
PLANTS = [("fern", "green", 40), ("poppy", "red", 60), ("rose", "red", 90), ("iris", "blue", 70)]


def examples():
    for opening in ("show", "list", "which are the", "i want"):
        yield f"{opening} plants", "SELECT name FROM plant"
        for colour in ("green", "red", "blue"):
            yield f"{opening} {colour} plants", f"SELECT name FROM plant WHERE colour = '{colour}'"
            yield (
                f"{opening} tall {colour} plants",
                f"SELECT name FROM plant WHERE colour = '{colour}' AND cm > 65",
            )
    yield "purple plants", "SELECT name FROM nowhere"


def run_sql(folder, statement, rows=((),)):
    with closing(sqlite3.connect(folder / "plants.sqlite")) as database, database:
        database.executemany(statement, rows)


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    root = tmp_path_factory.mktemp("garden")
    (folder := root / "domain").mkdir()
    (folder / "domain.toml").write_text(DOMAIN)
    run_sql(folder, "CREATE TABLE plant (name TEXT, colour TEXT, cm INTEGER)")
    run_sql(folder, "INSERT INTO plant VALUES (?, ?, ?)", PLANTS)
    (root / "outside.jsonl").write_text(
        "".join(json.dumps({"text": t, "sql": s}) + "\n" for t, s in examples())
    )
    return root, train(folder, [root / "outside.jsonl"])


@pytest.fixture
def folder(trained, tmp_path):
    return shutil.copytree(trained[0], tmp_path / "copy") / "domain"


def names(folder, question):
    with Asker(folder) as asker:
        answer = asker.ask(question)
    return (
        sorted(row[answer.asked[0]] for row in answer.rows) if answer.status == "answered" else answer.reason
    )


def test_a_span_and_a_global_constraint_are_learned(folder):
    assert names(folder, "find red plants") == ["poppy", "rose"]
    assert names(folder, "find tall red plants") == ["rose"]
    assert "prickly" in names(folder, "find prickly red plants")


def test_another_database_is_asked_with_its_own_names(folder):
    (folder / "domain.toml").write_text(DOMAIN.replace("sqlite:///plants.sqlite", "postgresql:///plants"))
    run_sql(folder, "INSERT INTO plant VALUES ('tulip', 'yellow', 30)")
    with Asker(folder, f"sqlite:///{folder}/plants.sqlite") as asker:
        assert asker.ask("show yellow plants").rows == [("tulip",)]


def test_the_report_names_unusable_examples_and_validates(trained):
    report = trained[1]
    assert [place for place, _ in report.unusable] == ["outside.jsonl:29"]
    assert report.examples == report.validation.cases == 28
    assert report.validation.right >= 24


def test_the_same_input_gives_the_same_bytes_whatever_the_jobs(folder):
    before = (folder / "model.zip").read_bytes()
    train(folder, folds=0, jobs=2)
    assert (folder / "model.zip").read_bytes() == before


def test_single_trees_can_be_the_learner(folder):
    (folder / "domain.toml").write_text(DOMAIN + "turns = 0")
    assert main(["train", str(folder), "--learner", "tree", "--folds", "0", "--jobs", "1"]) == 0
    assert names(folder, "show red plants") == ["poppy", "rose"]
    assert names(folder, "list tall red plants") == ["rose"]
    with Asker(folder) as asker:
        assert asker.explain(asker.ask("list tall red plants"))
        assert all(len(forest.trees) == len(forest.labels) for forest in asker.matcher.forests.values())

    (folder / "domain.toml").write_text(DOMAIN + "starter = true\nlearner = 'tree'")
    with pytest.raises(AskaloudError, match="starter to false"):
        train(folder)


def test_a_missing_source_keeps_the_old_model(folder):
    before = (folder / "model.zip").read_bytes()
    (folder.parent / "outside.jsonl").unlink()
    with pytest.raises(AskaloudError, match=r"outside\.jsonl, which is missing"):
        train(folder)
    with pytest.raises(AskaloudError, match="no usable examples"):
        train(folder, forget=["outside.jsonl"])
    assert (folder / "model.zip").read_bytes() == before


def test_refresh_makes_a_new_row_askable(folder):
    run_sql(folder, "INSERT INTO plant VALUES ('tulip', 'yellow', 30)")
    assert "yellow" in names(folder, "show yellow plants")
    assert main(["refresh", str(folder)]) == 0
    assert names(folder, "show yellow plants") == ["tulip"]


def test_a_damaged_or_newer_model_is_named(folder):
    model = folder / "model.zip"
    model.write_bytes(model.read_bytes()[:500])
    with pytest.raises(AskaloudError, match="damaged"):
        Asker(folder)
    with zipfile.ZipFile(model, "w") as archive:
        archive.writestr("manifest.json", '{"format": 99}')
    with pytest.raises(AskaloudError, match="format 99"):
        Asker(folder)
