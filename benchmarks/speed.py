"""CPU time of each feature through each interface, at a usual size and at ten times that. Linux only.

    python benchmarks/speed.py [PART ...] [--corpus CORPUS.jsonl --sqlite DATABASE.sqlite]

The parts start, typed, lengths, batches and server use the flights domain. The corpus is of that domain, and
its lines have `text`, `sql` and `today`. The default is the small one that ships with it.
The parts sources, terminal, folders, calls and page use an invented shop, and ten times its rows and names.
"""

import argparse
import asyncio
import compileall
import datetime as dt
import http.client
import io
import json
import os
import sqlite3
import tempfile
import wave
from collections import Counter
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import cycle, islice
from pathlib import Path

import live
import numpy as np
import psutil
import speed_any_database
from metering import SCALES, command, compare, python, write_lines
from names import timed

import askaloud
from askaloud import Asker
from askaloud.core.domain import SHIPPED
from askaloud.recognizer.audio import RATE, read_audio
from askaloud.recognizer.loudness import tidy

FLIGHTS = SHIPPED / "flights"
ROUND = 50  # questions before the reference has its turn, so that both meet the same load on the machine
QUESTION = "show me the flights from seattle to denver tomorrow morning"


@dataclass(frozen=True)
class Setting:
    cases: list[dict]
    sqlite: Path
    scratch: Path

    @property
    def url(self):
        return f"sqlite:///{self.sqlite}"


def each(work, process, times):
    """The mean CPU seconds that a process and its workers spend on `work`, once they are warm."""
    work()
    before = live.cpu_seconds(process)
    for _ in range(times):
        work()
    return ((live.cpu_seconds(process) - before) / times,)


def recording(scale):
    """The bundled question, said `scale` times, as a WAV file."""
    samples = np.tile(read_audio(FLIGHTS / "demo.flac"), scale)
    with wave.open(file := io.BytesIO(), "wb") as writer:
        writer.setparams((1, 2, RATE, 0, "NONE", ""))
        writer.writeframes((samples * 32767).astype("<i2").tobytes())
    return file.getvalue()


def start(_setting):
    ways = {
        "import numpy, pynini, sqlalchemy": partial(python, "-c", "import numpy, pynini, sqlalchemy"),
        "askaloud --help": partial(command, "--help"),
        "askaloud ask, typed": partial(command, "ask", QUESTION),
        "askaloud ask, spoken": partial(command, "ask", FLIGHTS / "demo.flac"),
    }
    rounds = [[run() for run in ways.values()] for _ in range(5)]
    least = [min(costs) for costs in zip(*rounds, strict=True)]
    for name, (seconds, megabytes) in zip(ways, least, strict=True):
        print(f"{name:46}{1000 * seconds:9.1f} ms{seconds / least[0][0]:6.2f} x{megabytes:6.0f} MB")


def typed(setting):
    """The first pass meets each question for the first time. The second finds every statement compiled."""
    cases = [case for case in setting.cases if "sql" in case]
    reference = sqlite3.connect(f"{setting.sqlite.as_uri()}?mode=ro", uri=True)

    def rows_of(sql):
        return reference.execute(sql).fetchall()

    with Asker("flights", setting.url) as asker, closing(reference):
        asker.ask(QUESTION)
        for title in ("first pass", "second pass"):
            spent = Counter()
            for start in range(0, len(cases), ROUND):
                for case in cases[start : start + ROUND]:
                    today = dt.date.fromisoformat(case["today"])
                    answer, seconds = timed(partial(asker.ask, case["text"], today))
                    spent.update(answer.seconds, ours=seconds)
                for case in cases[start : start + ROUND]:
                    spent["theirs"] += timed(partial(rows_of, case["sql"]))[1]
            ours, theirs, each_ms = spent.pop("ours"), spent.pop("theirs"), 1000 / len(cases)
            print(f"{title}: {ours * each_ms:.2f} ms, reference SQL {theirs * each_ms:.2f} ms", end="")
            stages = ", ".join(f"{stage} {seconds * each_ms:.2f}" for stage, seconds in spent.items())
            print(f": {ours / theirs:.2f} x (wall ms: {stages})")


def lengths(setting):
    with Asker("flights", setting.url) as asker:
        texts = [" ".join([QUESTION] * scale) for scale in SCALES]
        for title, ask in (("ask", asker.ask), ("conversation", lambda text: asker.conversation().ask(text))):
            costs = [min(timed(partial(ask, text))[1:] for _ in range(10)) for text in texts]
            compare(f"Python {title}, 10 -> 100 words", costs)
        hear = [partial(asker.ask_audio, recording(scale)) for scale in SCALES]
        compare("Python ask_audio, audio length", [each(work, psutil.Process(), 5) for work in hear])


def batches(setting):
    for name in ("batch", "bench"):
        costs = []
        for scale in SCALES:
            cases = enumerate(islice(cycle(setting.cases), 100 * scale))
            lines = (
                {"id": n} | {k: case[k] for k in ("text", "sql", "today") if k in case} for n, case in cases
            )
            costs.append(
                command(name, write_lines(setting.scratch / "cases.jsonl", lines), "--db", setting.url)
            )
        compare(f"askaloud {name}, 100 -> 1,000 typed lines", costs)


def server(setting):
    """The server's own CPU time. live.py measures how long a speaker waits."""
    with live.serving(["--db", setting.url]) as (port, process):
        connection = http.client.HTTPConnection("127.0.0.1", port)

        def post(route, body, kind):
            connection.request("POST", f"/api/{route}", body, {"Content-Type": kind, **live.AUTHORIZED})
            json.load(connection.getresponse())["status"]

        async def stream(pcm):
            async with live.connect(
                f"ws://127.0.0.1:{port}/api/stream?rate={RATE}",
                additional_headers=live.AUTHORIZED,
                proxy=None,
            ) as socket:
                size = round(2 * RATE * live.CHUNK_SECONDS)
                for offset in range(0, len(pcm), size):
                    await socket.send(pcm[offset : offset + size])
                await socket.send("end")
                while json.loads(await socket.recv())["type"] != "answer":
                    pass

        uploads = [partial(post, "audio", recording(scale), "audio/wav") for scale in SCALES]
        compare("HTTP, audio length", [each(work, process, 5) for work in uploads])
        # With no silence between the repetitions, the turn goes on to the end.
        said = (tidy(read_audio(FLIGHTS / "demo.flac")) * 32767).astype("<i2").tobytes()
        costs = [each(lambda n=scale: asyncio.run(stream(said * n)), process, 2) for scale in SCALES]
        compare("WebSocket, audio length", costs)
        # Last, when the speech worker has surely finished loading.
        connection.close()  # it has idled too long, and opens again by itself
        texts = [json.dumps({"text": " ".join([QUESTION] * scale)}) for scale in SCALES]
        asks = [partial(post, "ask", text, "application/json") for text in texts]
        compare("HTTP, 10 -> 100 words", [each(work, process, 50) for work in asks])


def main():
    parts = {
        part.__name__: part for part in (start, typed, lengths, batches, server, *speed_any_database.PARTS)
    }
    options = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    options.add_argument("parts", nargs="*", default=list(parts), metavar="PART")
    options.add_argument("--corpus", type=Path, default=FLIGHTS / "corpus/manifest.jsonl")
    options.add_argument("--sqlite", type=Path, default=FLIGHTS / "demo.sqlite")
    arguments = options.parse_args()
    if unknown := set(arguments.parts) - parts.keys():
        options.error(f"There is no part called {min(unknown)}.")
    cases = list(map(json.loads, arguments.corpus.read_text().splitlines()))
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # as askaloud sets it, so the bare imports get it too
    compileall.compile_dir(Path(askaloud.__file__).parent, quiet=1)  # as an install does
    print(
        f"{len(cases)} questions, {os.cpu_count()} cores, load average {os.getloadavg()[0]:.1f} at the start"
    )
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["ASKALOUD_CACHE"] = str(Path(scratch, "cache"))  # so that earlier runs lend nothing
        command("ask", QUESTION)  # compiles the grammars
        for name in arguments.parts:
            print(f"\n{name}")
            parts[name](Setting(cases, arguments.sqlite.resolve(), Path(scratch)))


if __name__ == "__main__":
    main()
