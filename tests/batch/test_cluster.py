"""A real scheduler and two real worker processes, on the loopback interface."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

import askaloud
from askaloud.cli import main
from askaloud.core.domain import SHIPPED
from askaloud.pipeline.batch.executors import open_executor
from askaloud.pipeline.batch.executors.interface import AskerOptions
from askaloud.pipeline.batch.lines import answer_lines
from askaloud.support.errors import AskaloudError

distributed = pytest.importorskip("distributed")
CORPUS = SHIPPED / "flights/corpus"


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cluster")
    environment = {**os.environ, "PYTHONPATH": str(Path(askaloud.__file__).parents[1])}
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]

    def start(*words):
        command = [sys.executable, "-m", "dask", *words, *local, "--scheduler-file", "scheduler.json"]
        return subprocess.Popen(command, cwd=folder, env=environment, stderr=subprocess.DEVNULL)

    processes = [start("scheduler", "--port", "0")]
    processes += [start("worker", "--nthreads", "1", "--no-nanny") for _ in range(2)]
    try:
        with distributed.Client(scheduler_file=str(folder / "scheduler.json"), timeout=120) as client:
            client.wait_for_workers(2, 120)
            address = client.scheduler.address
        yield address, processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_killing_a_worker_mid_run_changes_no_result(cluster, tmp_path):
    address, workers = cluster
    lines = [{"audio": str(CORPUS / f"q0{n}.ogg"), "today": "2025-06-11"} for n in range(1, 5)]
    lines += [{"dialogue": 1, "text": "flights from chicago to denver"}]
    lines += [{"text": "flights from dallas to miami"}] * 12 + [{"audio": "missing.wav"}]
    lines += [{"dialogue": 1, "text": "only the ones on delta"}]
    path = tmp_path / "input.jsonl"
    path.write_text("".join(json.dumps({"id": n, **line}) + "\n" for n, line in enumerate(lines)))
    with closing(open_executor(AskerOptions())) as executor:
        wanted = list(answer_lines(path, executor))
    with closing(open_executor(AskerOptions(), cluster=address)) as executor:
        results = answer_lines(path, executor)
        first = next(results)
        workers[0].kill()
        assert [first, *results] == wanted


def test_bench_runs_on_the_cluster(cluster, tmp_path):
    shutil.copy(CORPUS / "q01.ogg", tmp_path)
    (tmp_path / "manifest.jsonl").write_text((CORPUS / "manifest.jsonl").read_text().splitlines()[0])
    assert (
        main(["compare", str(tmp_path), "--cluster", cluster[0], "--json", str(tmp_path / "out.json")]) == 0
    )
    trials = json.loads((tmp_path / "out.json").read_text())["trials"]
    assert [(trial["condition"], trial["verdict"]) for trial in trials] == [("NL", "right"), ("SLS", "right")]


def test_a_worker_with_another_database_is_refused(cluster, tmp_path):
    database = Path(shutil.copy(SHIPPED / "flights/demo.sqlite", tmp_path))
    (tmp_path / "input.jsonl").write_text('{"text": "flights from dallas to miami"}')
    with closing(open_executor(AskerOptions(db=f"sqlite:///{database}"), cluster=cluster[0])) as executor:
        database.write_bytes(database.read_bytes() + bytes(4096))
        with pytest.raises(AskaloudError, match="database is not the same"):
            list(answer_lines(tmp_path / "input.jsonl", executor))
