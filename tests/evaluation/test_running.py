import json
import resource
import shutil
import sqlite3
import subprocess
import sys
import time
from pathlib import Path

import pytest

from askaloud import train
from askaloud.core.domain import SHIPPED
from askaloud.evaluation import folds
from askaloud.evaluation.corpus import CorpusCase
from askaloud.evaluation.saved import open_journal, read_run

COMMAND = [sys.executable, "-m", "askaloud", "bench"]


def untimed(figures):
    return [{k: v for k, v in trial.items() if not k.endswith("seconds")} for trial in figures["trials"]]


@pytest.fixture
def typed(bundled, manifest):
    return manifest([{key: value for key, value in case.items() if key != "audio"} for case in bundled[:12]])


def test_the_bundled_corpus_is_small_and_its_questions_are_mostly_answered(figures):
    assert sum(path.stat().st_size for path in (SHIPPED / "flights/corpus").iterdir()) < 1_000_000
    answers = figures("bench", "--typed")["conditions"]["NL"]["answers"]
    assert (answers["cases"], answers["error"]) == (32, 0)
    assert answers["right"] >= 75


def test_a_folder_without_references_gives_recognition_and_speed(bundled, figures, tmp_path):
    folder = tmp_path / "recordings"
    folder.mkdir()
    shutil.copy(bundled[3]["audio"], folder / "good.ogg")
    (folder / "good.txt").write_text("Anything from Denver to Miami after 4:30 pm?")
    (folder / "bad.wav").write_text("no audio")
    found = figures("bench", folder, "--trn", tmp_path / "trn")
    spoken = found["conditions"]["SLS"]
    assert (spoken["cases"], spoken["faults"], spoken["answers"]) == (2, 1, None)
    assert spoken["words"]["word_error"] < 40
    assert spoken["speed"]["real_time_factor"] > 0
    assert (tmp_path / "trn/ref.trn").read_text() == f"{bundled[3]['text']} (unknown-good)\n"


def test_a_killed_run_resumes_with_nothing_lost_or_done_twice(bundled, manifest, figures, tmp_path):
    path, saved = manifest(bundled[:8]), tmp_path / "run.jsonl"
    with subprocess.Popen([*COMMAND, path, "--save", saved]) as process:
        while not saved.exists() or saved.read_bytes().count(b"\n") < 3:
            assert process.poll() is None
            time.sleep(0.005)
        process.kill()
    kept = saved.read_bytes().rpartition(b"\n")[0]
    resumed = figures("bench", path, "--save", saved)
    assert saved.read_bytes().startswith(kept)
    assert saved.read_bytes().count(b"\n") == 1 + 8
    assert untimed(resumed) == untimed(figures("bench", path, "--jobs", 2))


def test_a_run_resumes_after_the_disk_was_full_even_without_save(typed, figures, capsys):
    wanted = untimed(figures("bench", typed))
    full = subprocess.run(
        [*COMMAND, typed],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (9000, 9000)),
    )
    assert full.returncode == 2
    assert "Can't write" in full.stderr.splitlines()[-1]
    assert untimed(figures("bench", typed)) == wanted
    assert "Resuming" in capsys.readouterr().err


def test_a_dialogue_that_was_cut_short_gets_its_context_back(manifest, figures, tmp_path):
    texts = ("flights from chicago to denver", "only the ones on delta")
    path, saved = manifest([{"dialogue": "d", "text": text} for text in texts]), tmp_path / "run.jsonl"
    wanted = untimed(figures("bench", path, "--save", saved))
    assert "CHICAGO" in wanted[1]["frame"]
    saved.write_bytes(saved.read_bytes()[:-1])
    assert untimed(figures("bench", path, "--save", saved)) == wanted
    assert saved.read_bytes().count(b"\n") == 1 + 2


def test_a_saved_run_takes_no_other_results(bundled, manifest, figures, refusal, tmp_path):
    shutil.copy(bundled[0]["audio"], tmp_path / "a.ogg")
    path, saved = manifest([bundled[0] | {"audio": "a.ogg"}]), tmp_path / "run.jsonl"
    first = figures("bench", path, "--save", saved)
    kept = saved.read_bytes()
    assert figures("bench", saved) == first
    assert "conditions" in refusal("compare", path, "--save", saved)
    other = shutil.copytree(SHIPPED / "flights", tmp_path / "other")
    (other / "model.zip").write_bytes((other / "model.zip").read_bytes() + b"\0")
    assert "domain or its model" in refusal("bench", path, "--save", saved, "--domain", other)
    assert "would overwrite" in refusal("bench", path, "--json", saved)
    assert "would overwrite" in refusal("bench", path, "--csv", path)
    assert "not a saved run" in refusal("bench", path, "--save", tmp_path / "a.ogg")
    shutil.copy(bundled[1]["audio"], tmp_path / "a.ogg")
    assert "recordings" in refusal("bench", path, "--save", saved)
    assert saved.read_bytes() == kept
    saved.write_bytes(kept.replace(b": 1,", b": 99,", 1))
    assert "format 99" in refusal("bench", saved)


def test_two_processes_never_write_one_run(typed, figures, refusal, tmp_path, monkeypatch):
    monkeypatch.setattr("askaloud.evaluation.saved._LOCK_SECONDS", 0)
    saved = tmp_path / "run.jsonl"
    figures("bench", typed, "--save", saved)
    with open_journal(saved, read_run(saved).plan):
        assert "Another askaloud" in refusal("bench", typed, "--save", saved)


def test_compare_names_what_a_change_broke(typed, figures, tmp_path):
    database = shutil.copy(SHIPPED / "flights/demo.sqlite", tmp_path)
    with sqlite3.connect(database) as connection:
        connection.execute("UPDATE city SET city_name = 'ELSEWHERE' WHERE city_name = 'PITTSBURGH'")
    runs = tmp_path / "before.jsonl", tmp_path / "after.jsonl"
    figures("bench", typed, "--save", runs[0])
    figures("bench", typed, "--save", runs[1], "--db", f"sqlite:///{database}")
    found = figures(
        "compare", *runs, "--csv", tmp_path / "changes.csv", "--report", tmp_path / "changes.html"
    )
    assert (found["differs_in"], found["conditions"]["NL"]["broken"]) == (["database"], ["q06"])
    assert "q06,NL,broken" in (tmp_path / "changes.csv").read_text()
    assert "0 fixed, 1 broken" in (tmp_path / "changes.html").read_text()


def test_a_missing_extra_is_one_line(typed, refusal, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert 'pip install ".[cluster]"' in refusal("batch", typed, "--cluster", "unused")
    monkeypatch.setitem(sys.modules, "jiwer", None)
    assert 'pip install ".[bench]"' in refusal("bench", typed)


def test_folds_keep_a_wording_a_dialogue_or_a_speaker_together():
    cases = [
        CorpusCase("0", "Red pears?", speaker="ann"),
        CorpusCase("1", "plums", speaker="bob", dialogue="d"),
        CorpusCase("2", "red pears", speaker="bob"),
        CorpusCase("3", "ripe ones", speaker="ann", dialogue="d"),
    ]
    assert folds.split(cases, "5") == [[0, 2], [1, 3]]
    assert folds.split(cases, "speaker") == [[0], [1, 2, 3]]


def test_a_fold_learns_from_the_others_and_never_from_itself(manifest, figures, tmp_path):
    domain = tmp_path / "stall"
    domain.mkdir()
    (domain / "fruits.tsv").write_text("apples\npears\nplums\n")
    (domain / "domain.toml").write_text(
        '[training]\nvariations = 0\nturns = 0\n[tables.sale]\n[classes.fruit]\naliases = "fruits.tsv"\n'
        '[columns."sale.fruit"]\nslot = "fruit"\n[columns."sale.ripe"]\nslot = "ripe"\n'
    )
    cases = [
        {"text": f"{opening} {fruit}", "slots": {"fruit": fruit}, "speaker": speaker}
        for speaker, fruit in (("ann", "apples"), ("bob", "pears"))
        for opening in ("give me", "give me some", "i want", "i want some", "some", "please give me")
    ]
    secret = {"text": "mellow plums", "slots": {"fruit": "plums", "ripe": "yes"}}
    (domain / "examples.jsonl").write_text((json.dumps(secret) + "\n") * 5)
    train(domain, folds=0)
    before = sorted(domain.iterdir())
    found = figures(
        "bench", manifest([*cases, secret | {"speaker": "ann"}]), "--domain", domain, "--folds", "speaker"
    )
    assert [trial["verdict"] == "right" for trial in found["trials"]] == [True] * len(cases) + [False]
    assert sorted(domain.iterdir()) == before


def test_a_run_saved_in_format_1_opens():
    saved = Path(__file__).with_name("format_1_run.jsonl")  # written at commit c381ed5
    shown = subprocess.run([*COMMAND, saved], capture_output=True, text=True, check=True).stdout
    assert "5 cases, domain flights" in shown
    assert "100.0%" in shown
