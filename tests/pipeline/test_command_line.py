import json
import os
import re
import sqlite3
import subprocess
import sys
import wave
from contextlib import closing
from pathlib import Path

import pytest

import askaloud
from askaloud.cli import COMMANDS, main
from askaloud.matcher.kct.questions import FACTS, FOCUS, LEFT, SENTENCE, Region, TreeQuestion
from askaloud.pipeline.replies.reason_wording import question_words

PACKAGE = Path(askaloud.__file__).parent


def python(code):
    return subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, timeout=120, check=True
    )


@pytest.mark.parametrize("engine", ["sphinx", "vosk"])
def test_demo_goes_from_audio_to_rows(engine, capsys):
    if engine == "vosk" and "ASKALOUD_VOSK_MODEL" not in os.environ:
        pytest.skip("needs a Vosk model")
    assert main(["demo", "--engine", engine]) == 0
    printed = capsys.readouterr().out
    assert all(title in printed for title in ("Hypotheses", "Tags", "Frame", "SQL", f"({engine})"))
    assert re.search(r"\b[A-Z]{3} +[A-Z]{3} +\d\d:\d\d", printed)


def test_ask_prints_json_that_follows_today(capsys):
    assert main(["ask", "Boston to Denver tomorrow", "--json", "--today", "2030-02-01"]) == 0
    answer = json.loads(capsys.readouterr().out)
    assert answer["slots"] == {"origin": "BOSTON", "destination": "DENVER", "day": "SATURDAY"}
    assert {row[answer["columns"].index("flight.to_airport")] for row in answer["rows"]} == {"DEN"}


def test_explain_shows_the_trees_behind_each_role(capsys):
    assert main(["ask", "Boston to Denver", "--explain"]) == 0
    assert re.search(r"role of 'denver': destination .*\n +\S", capsys.readouterr().out)


def test_trees_are_listed_and_drawn(capsys):
    assert main(["trees"]) == main(["trees", "role", "--dot"]) == 0
    printed = capsys.readouterr().out
    assert "subject: " in printed
    assert "digraph" in printed
    assert main(["trees", "nonesuch"]) == 2


def test_silence_and_an_empty_question_are_refused_in_one_line(tmp_path, capsys):
    with wave.open(str(tmp_path / "quiet.wav"), "wb") as file:
        file.setparams((1, 2, 16000, 0, "NONE", ""))
        file.writeframes(bytes(32000))
    for question in (str(tmp_path / "quiet.wav"), ""):
        assert main(["ask", question]) == 1
        assert re.fullmatch(r"No answer\. .+\n", capsys.readouterr().out)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["absent.wav"], "absent.wav"),
        (["empty.wav"], "empty.wav"),
        (["words.wav"], "words.wav"),
        (["Boston to Denver", "--db", "sqlite:///absent.sqlite"], "absent.sqlite"),
        (["Boston to Denver", "--domain", "absent"], "absent"),
        (["flights " * 300], "limit"),
    ],
)
def test_a_fault_is_one_line_that_names_its_cause(arguments, cause, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("empty.wav").touch()
    Path("words.wav").write_text("not a recording")
    assert main(["ask", *arguments]) == 2
    printed = capsys.readouterr()
    assert (printed.out, printed.err.count("\n")) == ("", 1)
    assert cause in printed.err
    assert not Path("absent.sqlite").exists()


def test_help_loads_no_heavy_library():
    code = f"""
import contextlib, sys
from askaloud.cli import main
for command in {[[], *([name] for name in COMMANDS)]}:
    with contextlib.suppress(SystemExit):
        main([*command, "--help"])
print("loaded:", sorted(sys.modules.keys() & {{"numpy", "pynini", "sqlalchemy"}}))
"""
    assert python(code).stdout.endswith("loaded: []\n")


@pytest.mark.parametrize("first", ["pynini", "askaloud.recognizer.recognizer"])
def test_no_import_order_hangs(first):
    code = f"""
import {first}, askaloud
with askaloud.Asker() as asker:
    print(asker.ask_audio(asker.domain.folder / "demo.flac").status)
"""
    assert python(code).stdout == "answered\n"


def test_engine_code_names_nothing_of_a_shipped_domain():
    named = re.compile(r"flight|airline|airport|\bfare[._]|aircraft|ground_service|coffee", re.IGNORECASE)
    default_domain = re.compile(r"\"flights\"")
    lines = ((path, line) for path in PACKAGE.rglob("*.py") for line in path.read_text().splitlines())
    assert [(path.name, line) for path, line in lines if named.search(default_domain.sub("", line))] == []


@pytest.mark.parametrize("command", [("ask", "flights to Miami", "--log"), ("bench", "--json")])
def test_a_database_named_as_an_output_is_left_alone(command, tmp_path, capsys):
    content = (PACKAGE / "domains/flights/demo.sqlite").read_bytes()
    (database := tmp_path / "flights.db").write_bytes(content)
    assert main([*command, str(database), "--db", f"sqlite:///{database}"]) == 2
    assert str(database) in capsys.readouterr().err
    assert database.read_bytes() == content


def test_a_single_question_loads_no_dialogue_or_training():
    script = (
        "import sys; from askaloud.cli import main; main(['ask', 'Boston to Denver']); print(*sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert "askaloud.pipeline.asker" in loaded
    assert not re.search(r"askaloud\.(pipeline\.dialogue|training)", loaded)


@pytest.mark.parametrize(
    ("question", "words"),
    [
        (TreeQuestion(LEFT, "R", ("from",)), "“from” comes just before it"),
        (TreeQuestion(FOCUS, "M", ("TABLE!",)), "it is a table's name"),
        (
            TreeQuestion(Region("after", TreeQuestion(SENTENCE, "M", ("to",))), "early", ("<city>",), 2),
            "a city comes within 2 words after “to”",
        ),
        (TreeQuestion(FACTS, "M", ("holds date",)), "it holds date values"),
        (TreeQuestion(FACTS, "M", ("newly added ≥ 0.5",)), "newly added is at least 0.5"),
    ],
)
def test_a_tree_question_is_put_in_words(question, words):
    assert question_words(question) == words


def test_a_column_s_name_cannot_drive_the_terminal(tmp_path, capsys):
    with closing(sqlite3.connect(path := tmp_path / "club.sqlite")) as database, database:
        database.execute('CREATE TABLE members (name TEXT, "\x1b[2J password" TEXT)')
        database.execute("INSERT INTO members VALUES ('Ada', 'x')")
    assert main(["init", str(tmp_path / "club"), "--db", str(path)]) == 0
    warnings = capsys.readouterr().err
    assert "[2J password" in warnings
    assert "\x1b" not in warnings
