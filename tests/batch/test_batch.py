import json
import os
import shutil
import sqlite3
import subprocess
import sys
import time

import psutil
import pytest

from askaloud.cli import main
from askaloud.core.domain import SHIPPED
from askaloud.pipeline.asker import Asker
from askaloud.pipeline.records import LONGEST_LINE

CORPUS = SHIPPED / "flights/corpus"
ROUTE = {"origin": "SEATTLE", "destination": "MIAMI"}
QUESTION = "flights from seattle to miami"


@pytest.fixture
def batch(tmp_path, capsys):
    def run(lines, *options):
        path = tmp_path / "input.jsonl"
        encoded = (line if isinstance(line, bytes) else json.dumps(line).encode() for line in lines)
        path.write_bytes(b"\n".join(encoded))
        assert main(["batch", str(path), *options]) == 0
        return [json.loads(line, parse_constant=pytest.fail) for line in capsys.readouterr().out.splitlines()]

    return run


def test_each_bad_line_is_one_error_and_the_rest_go_on(batch):
    lines = [
        (b'\xef\xbb\xbf{"ID": "marked", "Text": "flights from seattle to miami"}\r', "marked", None),
        (b"{broken", None, "not valid JSON"),
        (b"[1]", None, "not a JSON object"),
        (b"[" * 100_000, None, "not valid JSON"),
        (b'{"id": "byte", "text": "caf\xe9"}', "byte", "not UTF-8"),
        (b"x" * (3 * LONGEST_LINE), None, "characters"),
        (b'{"id": NaN}', "NaN", "neither text nor audio"),
        ({"id": [1], "text": 7}, [1], "not a string"),
        ({"id": 2, "text": QUESTION, "today": "soon"}, 2, "not a date"),
        ({"id": 3, "audio": "missing.wav"}, 3, "missing.wav"),
        ({"id": 4, "text": QUESTION, "audio": None, "other": 1}, 4, None),
    ]
    answers = batch([line for line, _, _ in lines], "--engine", "sphinx")
    assert [answer["id"] for answer in answers] == [name for _, name, _ in lines]
    for answer, (_, _, cause) in zip(answers, lines, strict=True):
        if cause:
            assert answer["status"] == "error"
            assert cause in answer["reason"]
        else:
            assert answer["slots"] == ROUTE


def test_a_crash_or_an_exception_costs_only_its_line(batch, monkeypatch):
    ask = Asker.ask

    def faulty(self, text, today=None):
        if text == "crash":
            os.kill(os.getpid(), 9)
        if text == "raise":
            raise KeyError("unforeseen")
        return ask(self, text, today)

    monkeypatch.setattr(Asker, "ask", faulty)
    answers = batch([{"id": text, "text": text} for text in (QUESTION, "crash", "raise", QUESTION)])
    assert [answer["status"] for answer in answers] == ["answered", "error", "error", "answered"]
    assert "died" in answers[1]["reason"]
    assert "unforeseen" in answers[2]["reason"]


def test_interleaved_dialogues_stay_apart_whatever_the_jobs(batch):
    turns = [
        ("a", QUESTION),
        ("b", "flights from chicago to denver"),
        (None, "flights from dallas to miami"),
        ("a", "x" * 5000),
        ("b", "only the ones on delta"),
        ("a", "only the ones on united"),
    ]
    lines = [{"id": n, "dialogue": name, "text": text} for n, (name, text) in enumerate(turns)]
    answers = batch(lines)
    assert answers[4]["slots"].items() > {"origin": "CHICAGO", "destination": "DENVER"}.items()
    assert answers[5]["slots"].items() > ROUTE.items()
    assert batch(lines, "--jobs", "3") == answers


def test_recordings_give_the_same_whatever_the_jobs_and_leave_no_process(batch, tmp_path):
    before = psutil.Process().children(recursive=True)
    shutil.copy(CORPUS / "q01.ogg", tmp_path)
    lines = [{"id": n, "audio": path} for n, path in enumerate(["q01.ogg", str(CORPUS / "q05.ogg")] * 2)]
    answers = batch(lines)
    assert "seattle to miami" in answers[0]["transcript"]
    assert batch(lines, "--jobs", "2") == answers
    assert set(psutil.Process().children(recursive=True)) <= set(before)


def test_infinity_in_a_row_is_valid_json(batch, tmp_path):
    path = shutil.copy(SHIPPED / "flights/demo.sqlite", tmp_path)
    with sqlite3.connect(path) as database:
        database.execute("UPDATE flight SET flight_number = 9e999")
    (answer,) = batch([{"text": QUESTION}], "--db", f"sqlite:///{path}")
    assert "Infinity" in answer["rows"][0]


@pytest.mark.parametrize(
    ("options", "cause"),
    [(["--domain", "nowhere"], "nowhere"), (["--db", "sqlite:///nowhere.db", "--jobs", "2"], "nowhere.db")],
)
def test_a_fault_in_the_setup_is_one_line(tmp_path, capfd, options, cause):
    (tmp_path / "input.jsonl").write_text(json.dumps({"text": QUESTION}))
    assert main(["batch", str(tmp_path / "input.jsonl"), *options]) == 2
    out, err = capfd.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert cause in err


def test_workers_leave_when_the_parent_is_killed(tmp_path):
    path = tmp_path / "input.jsonl"
    path.write_text((json.dumps({"audio": str(CORPUS / "q01.ogg")}) + "\n") * 1000)
    command = [sys.executable, "-m", "askaloud", "batch", path]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as parent:
        parent.stdout.readline()
        family = psutil.Process(parent.pid).children(recursive=True)
        parent.kill()
    assert len(family) >= 2  # a worker and its speech engine

    def alive(process):
        try:
            return process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    for _ in range(600):
        if not any(map(alive, family)):
            return
        time.sleep(0.1)
    pytest.fail("a worker outlived its parent")
