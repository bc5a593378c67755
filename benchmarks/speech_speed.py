"""CPU time of `askaloud batch`, audio to rows, beside what its peers need for transcripts alone.

    python benchmarks/speech_speed.py CASES.jsonl [--db URL] [--whisper MODEL] [--every N]
        [--room FILE] [--noise FILE --snr DB]

Each system runs in a process of its own on one thread, and its start-up and its workers count. Cases have
`audio` and `text`. Whisper needs the `peers` extra.
"""

import argparse
import json
import os
import re
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import jiwer

from askaloud.evaluation.acoustics import LONGEST_NOISE, as_recording, mix, reverberate
from askaloud.recognizer.audio import RATE, read_audio
from askaloud.recognizer.vosk_models import vosk_model_folder

# The peers are given decoded samples, so reading the audio files costs them nothing.
STOCK_VOSK = """
import json, sys, vosk
vosk.SetLogLevel(-1)
recognizer = vosk.KaldiRecognizer(vosk.Model(sys.argv[1]), 16000)
for path in sys.argv[2:]:
    parts, file = [], open(path, "rb")
    while chunk := file.read(8000):
        if recognizer.AcceptWaveform(chunk):
            parts.append(recognizer.Result())
    words = " ".join(json.loads(part)["text"] for part in [*parts, recognizer.FinalResult()])
    print(json.dumps({"transcript": words}))
"""
WHISPER = """
import json, sys, faster_whisper, numpy
model = faster_whisper.WhisperModel(sys.argv[1], device="cpu", compute_type="int8", cpu_threads=1)
for path in sys.argv[2:]:
    samples = numpy.fromfile(path, "<i2").astype("float32") / 32768
    parts, _ = model.transcribe(samples, language="en", beam_size=1)
    print(json.dumps({"transcript": " ".join(part.text for part in parts)}))
"""


def measure(command, cache):
    """Transcripts, CPU seconds and wall seconds."""
    environment = os.environ | {"ASKALOUD_CACHE": str(cache), "OPENBLAS_NUM_THREADS": "1"}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package has its bytecode
    before, start = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]), time.perf_counter()
    lines = subprocess.run(
        [sys.executable, *command], env=environment, stdout=subprocess.PIPE, check=True
    ).stdout
    wall, cpu = time.perf_counter() - start, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
    heard = [json.loads(line)["transcript"] or "" for line in lines.splitlines()]
    return [re.sub(r"[^\w' ]", " ", text.lower()) for text in heard], cpu, wall


def main():
    options = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    options.add_argument("cases", type=Path)
    options.add_argument("--db", metavar="SQLALCHEMY_URL")
    options.add_argument(
        "--whisper", metavar="MODEL", help="a faster-whisper model, such as tiny, or its folder"
    )
    options.add_argument("--every", type=int, default=1)
    options.add_argument("--room", type=Path, help="an impulse response")
    options.add_argument("--noise", type=Path)
    options.add_argument("--snr", type=float, default=18)
    arguments = options.parse_args()
    room, noise = (path and read_audio(path, LONGEST_NOISE) for path in (arguments.room, arguments.noise))
    cases = [json.loads(line) for line in arguments.cases.read_text().splitlines()][:: arguments.every]

    with tempfile.TemporaryDirectory() as scratch:
        listing, raw, seconds = Path(scratch, "input.jsonl"), [], 0
        with listing.open("w") as file:
            for number, case in enumerate(cases):
                audio = (arguments.cases.parent / case["audio"]).resolve()
                samples = read_audio(audio)
                if arguments.room or arguments.noise:
                    samples = reverberate(samples, room) if arguments.room else samples
                    samples = mix(samples, noise, arguments.snr, number) if arguments.noise else samples
                    (audio := Path(scratch, f"{number}.wav")).write_bytes(as_recording(samples))
                print(json.dumps({"id": number, "audio": str(audio), "today": case.get("today")}), file=file)
                seconds += len(samples) / RATE
                raw.append(Path(scratch, f"{number}.raw"))
                (samples * 32767).astype("<i2").tofile(raw[-1])
        batch = ["-m", "askaloud", "batch", listing, *(["--db", arguments.db] if arguments.db else [])]
        systems = {
            "stock Vosk": ["-c", STOCK_VOSK, vosk_model_folder(), *raw],
            "askaloud, empty cache": batch,
            "askaloud": batch,
            "askaloud --jobs 2": [*batch, "--jobs", "2"],
        } | ({"Whisper": ["-c", WHISPER, arguments.whisper, *raw]} if arguments.whisper else {})
        print(f"{len(cases)} files, {seconds:.0f} s of audio")
        print(f"{'':24}{'word error':>11}{'CPU s':>8}{'of stock':>10}{'wall/CPU':>10}")
        stock = None
        for name, command in systems.items():
            heard, cpu, wall = measure(command, Path(scratch, "cache"))
            stock = stock or cpu
            error = jiwer.wer([case["text"] for case in cases], heard)
            print(f"{name:24}{error:11.2%}{cpu:8.1f}{cpu / stock:10.2f}{wall / cpu:10.2f}", flush=True)


if __name__ == "__main__":
    main()
