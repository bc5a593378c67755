"""A domain's files as people save, edit and damage them."""

import datetime as dt
import json
import random

import pytest

from askaloud import AskaloudError, Asker, train
from askaloud.cli import main
from askaloud.core.domain import load_domain
from askaloud.pipeline.records import read_today
from askaloud.pipeline.word_lists import word_list
from askaloud.support.errors import DomainError, InputError
from askaloud.training.checking import check
from askaloud.training.examples import read_examples
from askaloud.training.learning import gather
from askaloud.training.templates import read_rules


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


@pytest.mark.parametrize(
    "saved",
    [
        'red\tcrimson, dark rose\n12" pot\tbig\n',
        '\ufeffred\tcrimson, dark rose\r\n\t\r\n12" pot\tbig\t\r\n',
        '"# Colours, then names"\t\n"red"\t"crimson, dark rose"\n"12"" pot"\tbig\n',
        '# An "open quote\nValue\tAliases\nred\tcrimson; dark\xa0rose\n12" pot\tbig',
        'Colours\t\nValue\tAliases\t\nred\tcrimson, dark rose\nvalue\taliases\n12" pot\tbig\n',
        'red\tcrimson\tdark rose\n12" pot\tbig\n',
        'red\t"crimson\ndark rose"\n12" pot\tbig\n',
    ],
)
def test_every_form_of_a_word_list_is_read_alike(tmp_path, saved):
    (path := tmp_path / "list.tsv").write_bytes(saved.encode())
    assert list(word_list(path)) == [("red", ["crimson", "dark rose"]), ('12" pot', ["big"])]


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        ("red;crimson\n", "line 1: a tab"),
        ("Our colours\n\nred\nblue\n", "line 1 looks like a title"),
        ('red\t"crimson\nblue\tnavy\n', "line 1: a quote"),
        ('red\n"blue\ngreen\n', "line 2: a quote"),
        ("red\tcrimson, scarlet\nblue\tnavy\tchecked\n", "line 2 has a third column"),
        ("Aliases\tValue\ncrimson\tred\n", "wrong way round"),
        ("\tred\tcrimson\n", "first field is empty"),
    ],
)
def test_a_word_list_that_would_be_misread_is_refused(tmp_path, saved, cause):
    (path := tmp_path / "list.tsv").write_text(saved)
    with pytest.raises(DomainError, match=cause):
        list(word_list(path))


def test_stored_values_tell_a_value_from_a_comment_and_show_swapped_columns(tmp_path):
    (path := tmp_path / "list.tsv").write_text("#4 pot\tsmall\n#Bee\thoney\n#off\tunused\n")
    assert list(word_list(path, {"#bee"})) == [("#4 pot", ["small"]), ("#Bee", ["honey"])]
    path.write_text("crimson, scarlet\tRed\nnavy\tBlue\n")
    with pytest.raises(DomainError, match="wrong way round"):
        list(word_list(path, {"red", "blue"}))


@pytest.mark.parametrize(
    "today",
    ["2025-03-14", "2025/3/14", "14 Mar 2025", "March 14, 2025", "14-Mar-25", "3/14/2025 0:00", "14.03.2025"],
)
def test_today_as_a_spreadsheet_writes_it(today):
    assert read_today({"today": today}) == dt.date(2025, 3, 14)


def test_today_is_not_guessed():
    with pytest.raises(InputError, match="two days"):
        read_today({"today": "03/04/2025"})


def test_skip_may_say_no(tmp_path):
    (path := tmp_path / "examples.csv").write_text(
        "text,reject,skip\nhello,x,FALSE\nbye,x,TRUE\nhm,x,unclear\n"
    )
    kinds = [type(found).__name__ for found in read_examples(path, load_domain("coffee"), None)]
    assert kinds == ["Example", "Unusable", "Unusable"]


def test_an_alias_finds_its_value_in_any_form_and_check_names_one_that_does_not(garden):
    (garden / "colours.tsv").write_text("ROSE\u0301\tpink\nred crimson\n", encoding="utf-8")
    assert check(garden).notes == ["colours.tsv: not in plant.colour, so unused: 'red crimson'"]
    assert main(["refresh", str(garden)]) == 0
    with Asker(garden) as asker:
        assert asker.ask("show plants in pink").rows == [("rose", "rosé", 90)]


def test_templates_may_be_typed_loosely(tmp_path):
    (path := tmp_path / "t.txt").write_text(
        "[ Question ]  # start\n0,5:all\tplants => subject plant; # all\n5:30 pm"
    )
    lines = [(line.weight, line.words, line.effects) for line in read_rules(path)["question"]]
    assert lines == [(0.5, "all plants", "subject plant"), (1, "5:30 pm", "")]


DOUBLING = "".join(f"[r{n}]\n<r{n + 1}> <r{n + 1}>\n" for n in range(25)) + "[r25]\nx\n"


@pytest.mark.parametrize(
    ("file", "old", "new", "cause"),
    [
        ("templates.txt", "$colour =>", "$colour ->", "templates.txt:8: '->'"),
        ("templates.txt", "(show|list)", "(show|list", "templates.txt:3: '('"),
        ("templates.txt", "plant.cm >", "plant.height >", "'plant.height'"),
        ("templates.txt", "[question]", "[questions]", "no example"),
        ("templates.txt", "[wish]", "[wish]\n0: tall\n[other]", "weight above 0"),
        ("templates.txt", "[wish]", f"{DOUBLING}[wish]\n<r0>", "without end"),
        ("word_sets.tsv", "tall\ttall, high", "tall, high\ttall", "a set's name"),
        ("domain.toml", '"en-GB"', '"en"', "a language and a region"),
        ("domain.toml", "weight = 0.5", "weight = inf", "training.weight"),
        ("domain.toml", 'column = "bed.name"', 'column = "bed.*"', "classes.bed.column"),
    ],
    ids=lambda value: value[:20],
)
def test_check_names_a_mistake(garden, capsys, file, old, new, cause):
    edit(garden / file, old, new)
    assert main(["check", str(garden)]) == 2
    assert cause in "".join(capsys.readouterr())


def test_an_example_of_the_wrong_type_spoils_only_itself(garden):
    frame = {"type": "Frame", "subject": "plant"}
    records = [{"frame": frame | {"show": 3}}, {"slots": {"plant.cm": {"a": 1}}}, {"frame": frame}]
    (garden / "examples.jsonl").write_text("\n".join(json.dumps({"text": "plants"} | r) for r in records))
    unusable = gather(load_domain(garden)).unreadable
    assert [bad.place for bad in unusable if bad.place] == ["examples.jsonl:1", "examples.jsonl:2"]


def test_a_class_that_has_moved_needs_training(garden):
    edit(garden / "domain.toml", 'column = "bed.name"', 'column = "plant.name"')
    assert main(["refresh", str(garden)]) == 2
    with pytest.raises(DomainError, match="bed has a new column"):
        Asker(garden)
    train(garden)
    Asker(garden).close()


@pytest.mark.parametrize("content", ['{"format": 2}\n[]', '{"format": 1}\n[[5, "colour", null, false]]', ""])
def test_refresh_mends_a_damaged_names_file(garden, content):
    (garden / "names.jsonl").write_text(content)
    with pytest.raises(DomainError, match="askaloud refresh"):
        Asker(garden)
    assert main(["refresh", str(garden)]) == 0
    Asker(garden).close()


def test_a_model_with_a_changed_byte_answers_as_before_or_is_refused(garden):
    whole, chance, refused = (garden / "model.zip").read_bytes(), random.Random(0), 0
    for place in range(1, 300, 3):  # the archive's directory, where no checksum guards
        spoiled = bytearray(whole)
        spoiled[-place] = chance.randrange(256)
        (garden / "model.zip").write_bytes(spoiled)
        try:
            with Asker(garden) as asker:
                assert asker.ask("show plants in crimson").rows == [("poppy", "red", 60)]
        except AskaloudError:
            refused += 1
    assert refused


def test_arguments_of_the_wrong_type(flights):
    question = "flights from Tampa to Denver on March 5"
    assert (
        flights.ask(question, dt.datetime(2027, 1, 1, 9)).frame
        == flights.ask(question, dt.date(2027, 1, 1)).frame
    )
    for arguments in ((question.encode(),), (None,), (question, "2027-01-01")):
        with pytest.raises(InputError, match="must be a"):
            flights.ask(*arguments)
