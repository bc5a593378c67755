import io
import json
import sqlite3
from contextlib import closing

import pytest

from askaloud import Asker, train
from askaloud.cli import main
from askaloud.pipeline.records import append_record

DOMAIN = """
database = "sqlite:///shop.sqlite"
tables.toy = {key = ["name"]}
classes.colour = {column = "toy.colour"}
training = {generated = 150, variations = 200, turns = 0}
"""
TEMPLATES = """
[question]
<ask> toys => subject toy
<ask> $colour toys => subject toy; toy.colour = $1
"""


@pytest.fixture
def shop(tmp_path):
    (tmp_path / "domain.toml").write_text(DOMAIN)
    (tmp_path / "templates.txt").write_text(TEMPLATES)
    with closing(sqlite3.connect(tmp_path / "shop.sqlite")) as database:
        database.executescript(
            "create table toy (name text primary key, colour text);"
            "insert into toy values ('kite', 'red'), ('yoyo', 'blue');"
        )
    train(tmp_path, folds=0)
    return tmp_path


def review(shop, monkeypatch, questions, replies):
    log = shop / "log.jsonl"
    for question in questions:
        main(["ask", question, "--domain", str(shop), "--log", str(log)])
    monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{reply}\n" for reply in replies)))
    assert main(["review", str(shop), str(log)]) == 0
    kept = shop / "reviewed-examples.jsonl"
    return list(map(json.loads, kept.read_text().splitlines())) if kept.exists() else []


@pytest.mark.parametrize("correction", ["show red toys", "SELECT name FROM toy WHERE colour = 'red'"])
def test_a_correction_is_learned(shop, monkeypatch, capsys, correction):
    questions = ["list blue toys", "show red playthings", "show blue playthings"]
    kept = review(shop, monkeypatch, questions, [correction, "1", "q"])
    assert [example["text"] for example in kept] == ["show red playthings"]
    assert "(2 like it)" in capsys.readouterr().out
    train(shop, folds=0)
    with Asker(shop) as asker:
        assert [row[0] for row in asker.ask("list the blue playthings").rows] == ["yoyo"]


def test_a_judged_wording_is_not_offered_again(shop, monkeypatch, capsys):
    (kept,) = review(shop, monkeypatch, ["burn the red toys"], ["r"])
    assert kept["reject"]
    assert review(shop, monkeypatch, ["burn the blue toys"], ["r"]) == [kept]
    assert "2 logged, 0 with" in capsys.readouterr().out


def test_what_training_could_not_use_is_not_kept(shop, monkeypatch, capsys):
    replies = ["SELECT size FROM nowhere", "flibber jabber", "show blue toys", "1"]
    assert review(shop, monkeypatch, ["show red playthings"], replies) == []
    assert "Training could not use that" in capsys.readouterr().out


def test_a_shipped_domain_is_never_written_to(tmp_path, capsys):
    (log := tmp_path / "log.jsonl").write_text('{"transcript": "a latte"}\nnot json\n')
    assert main(["review", "coffee", str(log)]) != 0
    errors = capsys.readouterr().err
    assert "--into" in errors
    assert "Line 2" in errors


def test_a_log_is_private_and_survives_an_open_last_line(tmp_path):
    append_record(log := tmp_path / "log.jsonl", {"text": "é"})
    log.write_bytes(log.read_bytes().rstrip())
    append_record(log, {"text": "two\nlines"})
    assert [json.loads(line)["text"] for line in log.read_text("utf-8").splitlines()] == ["é", "two\nlines"]
    assert log.stat().st_mode & 0o077 == 0
