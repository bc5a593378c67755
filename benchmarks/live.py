"""How quickly `askaloud serve` answers speech, and how many speakers it keeps up with.

    python benchmarks/live.py CORPUS.jsonl [--db URL] [--engine vosk|sphinx] [--turns 40] [--streams 20]

Each line of the corpus has `audio`, and may have `today`. Audio is streamed as a browser would send it: at
48 kHz, 80 ms at a time, in real time. Every ratio is taken within this one run.
"""

import argparse
import asyncio
import datetime as dt
import http.client
import json
import os
import random
import re
import secrets
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import psutil
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed

from askaloud import Asker
from askaloud.recognizer.audio import RATE, read_audio
from askaloud.recognizer.loudness import FRAME

STREAM_RATE, CHUNK_SECONDS, CLOSING_SILENCE = 48_000, 0.08, 4
SOFTEST_SPEECH = 0.02  # of the loudest: 34 dB down
TOKEN = secrets.token_urlsafe()
AUTHORIZED = {"Authorization": f"Bearer {TOKEN}"}


@dataclass(frozen=True)
class Clip:
    file: bytes
    pcm: bytes  # with the silence after it
    today: dt.date
    speech_ends: float  # seconds

    @classmethod
    def read(cls, folder: Path, line: dict, pause: float) -> "Clip":
        file = (folder / line["audio"]).read_bytes()
        samples = read_audio(file)
        levels = samples[: len(samples) // FRAME * FRAME].reshape(-1, FRAME).std(axis=1)
        first, last = np.flatnonzero(levels > levels.max() * SOFTEST_SPEECH)[[0, -1]]
        third = (last - first) // 3
        gap = (first + third + levels[first + third : last - third].argmin()) * FRAME
        samples = np.insert(samples, gap, np.zeros(round(pause * RATE)))
        count = len(samples) * STREAM_RATE // RATE
        resampled = np.fft.irfft(np.fft.rfft(samples), count) * STREAM_RATE / RATE
        pcm = (resampled.clip(-1, 1) * 32767).astype("<i2").tobytes()
        today = dt.date.fromisoformat(line["today"]) if "today" in line else dt.date.today()
        return cls(
            file, pcm + bytes(2 * STREAM_RATE * CLOSING_SILENCE), today, (last + 1) * FRAME / RATE + pause
        )


@dataclass
class Streamed:
    """When each kind of message last came, in seconds from the start of the audio."""

    times: dict[str, float] = field(default_factory=dict)
    answer: dict = field(default_factory=dict)
    rows_shown: float | None = None  # since when the answer's rows have been on show
    withdrawn: int = 0


@contextmanager
def serving(options: list[str]) -> Iterator[tuple[int, psutil.Process]]:
    command = [sys.executable, "-m", "askaloud", "serve", "--port", "0", *options]
    with subprocess.Popen(
        command, env={**os.environ, "ASKALOUD_TOKEN": TOKEN}, stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            yield int(re.search(r":(\d+)/", server.stdout.readline())[1]), psutil.Process(server.pid)
        finally:
            server.terminate()


def cpu_seconds(server: psutil.Process) -> float:
    return sum(sum(process.cpu_times()[:2]) for process in (server, *server.children(recursive=True)))


async def play(socket: ClientConnection, pcm: bytes, start: float) -> None:
    size = round(2 * STREAM_RATE * CHUNK_SECONDS)
    with suppress(ConnectionClosed):
        for number, offset in enumerate(range(0, len(pcm), size), 1):
            await asyncio.sleep(start + number * CHUNK_SECONDS - time.perf_counter())
            await socket.send(pcm[offset : offset + size])
        await socket.send("end")


async def stream(port: int, clip: Clip) -> Streamed:
    address = f"ws://127.0.0.1:{port}/api/stream?rate={STREAM_RATE}&today={clip.today}&raw=0&drafts=1"
    streamed = Streamed()
    async with connect(address, additional_headers=AUTHORIZED, proxy=None) as socket:
        start = time.perf_counter()
        playing = asyncio.create_task(play(socket, clip.pcm, start))
        async for text in socket:
            message, now = json.loads(text), time.perf_counter() - start
            streamed.times[message["type"]] = now
            streamed.withdrawn += message["type"] == "withdrawn"
            if message["type"] not in ("words", "ended"):
                if message.get("frame") != streamed.answer.get("frame") or streamed.rows_shown is None:
                    streamed.rows_shown = now
                streamed.answer = message
        playing.cancel()
    if "answer" not in streamed.times:
        sys.exit(f"A stream failed: {streamed.answer}")
    return streamed


async def crowd(port: int, clips: list[Clip], speakers: int, turns: int) -> list[tuple[int, Streamed]]:
    """Each speaker takes turn after turn with no break. Gives each turn's clip number and outcome."""

    async def speak(speaker: int) -> list[tuple[int, Streamed]]:
        await asyncio.sleep(random.Random(speaker).random())
        numbers = [(speaker * turns + turn) % len(clips) for turn in range(turns)]
        return [(number, await stream(port, clips[number])) for number in numbers]

    return [turn for spoken in await asyncio.gather(*map(speak, range(speakers))) for turn in spoken]


def time_whole_clips(asker: Asker, port: int, clips: list[Clip]) -> tuple[np.ndarray, list]:
    """Seconds for each clip to be decoded, answered in Python and answered over HTTP: the least of three."""
    connection = http.client.HTTPConnection("127.0.0.1", port)

    def upload(clip: Clip) -> object:
        connection.request("POST", f"/api/audio?today={clip.today}", clip.file, AUTHORIZED)
        return json.load(connection.getresponse())["frame"]

    ways = (lambda clip: asker.hearing.hear(clip.file), lambda c: asker.ask_audio(c.file, c.today), upload)
    seconds, frames = np.full((len(clips), len(ways)), np.inf), []
    for number, clip in enumerate(clips):
        for way, run in [*enumerate(ways)] * 3:
            start = time.perf_counter()
            result = run(clip)
            seconds[number, way] = min(seconds[number, way], time.perf_counter() - start)
        frames.append(result)
    return seconds, frames


def spread(seconds: list[float]) -> str:
    median, high, worst = 1000 * np.percentile(seconds, (50, 95, 100))
    return f"median {median:.1f} ms, 95th percentile {high:.1f} ms, worst {worst:.1f} ms"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--domain", default="flights")
    parser.add_argument("--db")
    parser.add_argument("--engine")
    parser.add_argument("--turns", type=int, default=40, help="how many clips to use")
    parser.add_argument("--streams", type=int, default=20)
    parser.add_argument("--pause", type=float, default=0, help="seconds of silence to put in mid-question")
    arguments = parser.parse_args()
    lines = arguments.corpus.read_text().splitlines()[: arguments.turns]
    clips = [Clip.read(arguments.corpus.parent, json.loads(line), arguments.pause) for line in lines]
    chosen = {name: getattr(arguments, name) for name in ("domain", "db", "engine")}
    options = [f"--{name}={value}" for name, value in chosen.items() if value]
    print(f"{len(clips)} clips, {os.cpu_count()} cores, load average {os.getloadavg()[0]:.1f} at the start")

    with serving(options) as (port, server), Asker(**chosen) as asker:
        seconds, frames = time_whole_clips(asker, port, clips)
        decoding, python, over_http = seconds.mean(axis=0)
        print(
            f"Python {1000 * python:.1f} ms, HTTP {1000 * over_http:.1f} ms: ratio {over_http / python:.2f}"
        )

        alone = [turn for _, turn in asyncio.run(crowd(port, clips, 1, len(clips)))]
        waits = [turn.times["answer"] - turn.times["ended"] for turn in alone if "ended" in turn.times]
        print(
            f"Detected end to rows, {len(waits)} turns: mean {1000 * np.mean(waits):.1f} ms, {spread(waits)}"
        )
        print(f"Decoding afterwards {1000 * decoding:.1f} ms: ratio {np.mean(waits) / decoding:.3f}")
        for title, times in (
            ("rows", [turn.rows_shown for turn in alone]),
            ("final answer", [turn.times["answer"] for turn in alone]),
        ):
            felt = [at - clip.speech_ends for at, clip in zip(times, clips, strict=True)]
            print(f"End of speech to {title}: {spread(felt)}")
        cut_short = sum(
            turn.times["answer"] < clip.speech_ends for turn, clip in zip(alone, clips, strict=True)
        )
        print(f"Drafts withdrawn: {sum(turn.withdrawn for turn in alone)}. Turns cut short: {cut_short}.")
        if not arguments.streams:
            return

        start, cpu, busy = time.perf_counter(), cpu_seconds(server), psutil.cpu_percent()
        together = asyncio.run(crowd(port, clips, arguments.streams, 8))
        cpu, wall, busy = cpu_seconds(server) - cpu, time.perf_counter() - start, psutil.cpu_percent()
        # A stream that fell behind would give its rows later than the same clip did alone.
        delays = [turn.times["answer"] - alone[number].times["answer"] for number, turn in together]
        audio = sum(alone[number].times["answer"] for number, _ in together)
        memory = sum(process.memory_info().rss for process in (server, *server.children(recursive=True)))
        print(f"{arguments.streams} streams, {len(together)} turns, later than alone by: {spread(delays)}")
        print(f"Server and worker: {cpu / audio:.3f} CPU s per stream second, {memory / 1e6:.0f} MB")
        print(f"That is {cpu / wall:.2f} cores; the whole machine was {busy:.0f}% busy")
        same = sum(turn.answer["frame"] == frames[number] for number, turn in together)
        print(f"The same frame as from the file: {same} of {len(together)}")


if __name__ == "__main__":
    main()
