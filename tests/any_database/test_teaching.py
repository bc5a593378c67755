"""What a folder adds to the shipped forests: words and terms at once, and examples by training."""

import json
import shutil
from pathlib import Path

import pytest

from askaloud import AskaloudError, Asker, init, train
from askaloud.training.checking import check

FORMAT_1 = Path(__file__).with_name("format_1")  # written by `init` and `train` at commit c381ed5
LARGE = "FROM boat WHERE length > 12"
EXAMPLES = (
    ("list the whoppers", f"SELECT name {LARGE}"),
    ("how many whoppers are there", f"SELECT count(*) {LARGE}"),
    ("any steel whoppers", f"SELECT name {LARGE} AND hull_type = 'steel'"),
)


@pytest.fixture
def folder(harbour_file, tmp_path):
    return init(tmp_path / "harbour", str(harbour_file)).domain.folder


def write_examples(folder, examples):
    lines = (json.dumps({"text": text, "sql": sql}) + "\n" for text, sql in examples)
    (folder / "examples.jsonl").write_text("".join(lines))


def test_a_word_and_a_term_take_effect_with_no_training(folder, gives):
    settings = folder / "domain.toml"
    text = settings.read_text().replace('words = ["boat"]', 'words = ["boat", "tub"]')
    settings.write_text(text.replace("[terms]\n", '[terms]\n"good value" = "boat.price < 10000"\n'))
    with Asker(folder) as asker:
        gives(asker.ask("how many tubs are there"), "SELECT 8")
        gives(asker.ask("which boats are good value"), "SELECT name FROM boat WHERE price < 10000")
        gives(asker.ask("how many boats are not good value"), "SELECT 6")
    assert not (folder / "model.zip").exists()


def test_training_with_no_examples_grows_nothing(folder):
    assert train(folder).model is None
    assert not (folder / "model.zip").exists()


def test_examples_teach_a_term_and_leave_the_rest_alone(folder, gives):
    write_examples(folder, EXAMPLES)
    assert train(folder).examples == len(EXAMPLES)
    with Asker(folder) as asker:
        gives(asker.ask("list the wood whoppers"), "SELECT 'Razorbill'")
        gives(asker.ask("what is the average price of the whoppers"), "SELECT 74500")
        gives(asker.ask("the cheapest boat"), "SELECT 'Little Tern'")
        assert asker.ask("which boats are haunted").status == "rejected"


def test_check_names_an_example_that_training_cannot_use(folder):
    write_examples(folder, [("list the dearest boats", "SELECT name FROM boat ORDER BY price DESC LIMIT 4")])
    assert any("examples.jsonl:1" in note and "limit 4" in note for note in check(folder).notes)


@pytest.fixture
def stored(harbour_file, tmp_path):
    shutil.copytree(FORMAT_1, tmp_path, dirs_exist_ok=True)
    shutil.copy(harbour_file, tmp_path / "domain")
    return tmp_path / "domain"


def test_a_stored_folder_answers_as_it_is_and_training_keeps_its_model(stored, gives):
    old = (stored / "model.zip").read_bytes()
    for _ in range(2):
        with Asker(stored) as asker:
            gives(asker.ask("list the whoppers"), f"SELECT name {LARGE}")
            gives(asker.ask("how many owners are there"), "SELECT 6")
        if not (stored / "model-format-1.zip").exists():
            assert train(stored).kept.read_bytes() == old != (stored / "model.zip").read_bytes()


def test_a_missing_examples_file_is_named_and_nothing_changes(stored):
    (stored.parent / "outside.jsonl").unlink()
    before = {path: path.read_bytes() for path in stored.iterdir()}
    with pytest.raises(AskaloudError, match=r"outside\.jsonl"):
        train(stored)
    assert {path: path.read_bytes() for path in stored.iterdir()} == before
