"""Damaged caches, racing processes, and disks that take no more."""

import os
import resource
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from askaloud import Asker
from askaloud.core.domain import SHIPPED
from askaloud.recognizer.vosk_models import vosk_model_is_there
from askaloud.support.storage import cached_folder, replacing


def test_the_next_writer_removes_what_a_kill_left_but_not_a_live_draft(tmp_path):
    script = (
        "import os, sys, pathlib; from askaloud.support.storage import replacing\n"
        "with replacing(pathlib.Path(sys.argv[1])) as new: new.write_text('half'); os.kill(os.getpid(), 9)"
    )
    (first := tmp_path / "first").write_text("old")
    subprocess.run([sys.executable, "-c", script, first], check=False)
    assert first.read_text() == "old"
    assert len(list(tmp_path.iterdir())) == 2
    with replacing(first) as live:
        live.write_text("new")
        with replacing(tmp_path / "second") as other:
            other.write_text("new")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"first": "new", "second": "new"}


def test_many_that_fill_one_cache_share_one_whole_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("ASKALOUD_CACHE", str(tmp_path))
    together = threading.Barrier(4, timeout=30)

    def build(folder):
        together.wait()
        (folder / "graph").write_text("whole")

    def read(_):
        return (cached_folder("test", "key", build) / "graph").read_text()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(read, range(4))) == ["whole"] * 4
    assert len(list(tmp_path.iterdir())) == 1


@pytest.mark.skipif(not vosk_model_is_there(), reason="needs the Vosk model")
def test_a_damaged_speech_graph_is_built_again(garden, tmp_path, monkeypatch):
    def heard():
        with Asker(garden, engine="vosk") as asker:
            return [hypothesis.text for hypothesis in asker.hearing.hear(SHIPPED / "flights" / "demo.flac")]

    (garden / "domain.toml").write_text((garden / "domain.toml").read_text() + "[speech]\nbackground = 300\n")
    monkeypatch.setenv("ASKALOUD_CACHE", str(tmp_path / "cache"))
    before = heard()
    (graph,) = tmp_path.glob("cache/vosk-*/graph/HCLG.fst")
    graph.write_bytes(graph.read_bytes()[:1000])
    assert heard() == before != []


def run(*arguments, limit=None, **environment):
    return subprocess.run(
        [sys.executable, "-B", "-m", "askaloud", *arguments],  # a limit on size would cut bytecode short
        env=os.environ | environment,
        preexec_fn=limit and (lambda: resource.setrlimit(limit[0], (limit[1],) * 2)),
        capture_output=True,
        text=True,
        check=False,
    )


def test_a_disk_that_takes_no_more_keeps_the_old_model(garden):
    before = {path.name: path.read_bytes() for path in garden.iterdir()}
    done = run("train", garden, "--jobs", "1", limit=(resource.RLIMIT_FSIZE, 2000))
    assert (done.returncode, done.stderr) == (
        2,
        f"askaloud: Can't write {garden}/model.zip: File too large.\n",
    )
    assert {path.name: path.read_bytes() for path in garden.iterdir()} == before


def test_a_record_that_fits_only_in_part_is_reported(garden, tmp_path):
    (log := tmp_path / "log.jsonl").write_text("\n" * 1990)
    done = run("ask", "--domain", garden, "show plants", "--log", log, limit=(resource.RLIMIT_FSIZE, 2000))
    assert (done.returncode, done.stderr) == (2, f"askaloud: Can't write {log}: File too large.\n")


def test_a_cache_that_cannot_be_made_costs_no_answer_and_leaves_nothing(garden, tmp_path):
    (spare := tmp_path / "spare").mkdir()
    unusable = f"{garden}/domain.toml/cache"
    done = run(
        "ask", "--domain", garden, "show plants in crimson", ASKALOUD_CACHE=unusable, TMPDIR=str(spare)
    )
    assert "poppy" in done.stdout
    assert not list(spare.iterdir())


def test_a_file_larger_than_memory_is_one_line(garden):
    os.truncate(garden / "templates.txt", 8 << 30)  # sparse
    done = run("check", garden, limit=(resource.RLIMIT_AS, 3 << 30))
    assert (done.returncode, done.stderr) == (2, "askaloud: There is not enough memory.\n")


def test_other_users_get_no_new_access(tmp_path, monkeypatch):
    monkeypatch.setenv("ASKALOUD_CACHE", str(tmp_path / "cache"))
    assert not cached_folder("names", "key", lambda folder: None).parent.stat().st_mode & 0o077
    (private := tmp_path / "names.jsonl").touch(0o600)
    with replacing(private) as draft:
        draft.write_text("new")
    assert not private.stat().st_mode & 0o077
