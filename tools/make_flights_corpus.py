"""Synthesise the recordings of the bundled corpus from its manifest, and a babble to use as noise.

    python tools/make_flights_corpus.py

It needs Flite. Each case's `speaker` is the name of a Flite voice.
"""

import json
import subprocess
import tempfile
from pathlib import Path

import av
import numpy as np

from askaloud.recognizer.audio import RATE, read_audio

FOLDER = Path(__file__).parents[1] / "askaloud/domains/flights/corpus"
BIT_RATE = 24_000
BABBLE_SECONDS = 12


def speak(text, voice):
    with tempfile.NamedTemporaryFile(suffix=".wav") as file:
        subprocess.run(["flite", "-voice", voice, "-t", text, "-o", file.name], check=True)
        return read_audio(file.name)


def save(samples, path):
    with av.open(path, "w", format="ogg", options={"fflags": "+bitexact"}) as container:
        stream = container.add_stream("libopus", RATE, layout="mono", bit_rate=BIT_RATE)
        frame = av.AudioFrame.from_ndarray(samples[np.newaxis], format="flt", layout="mono")
        frame.sample_rate = RATE
        container.mux([*stream.encode(frame), *stream.encode(None)])


def babble(recordings):
    """Every recording at once, each backwards so that no word of it can be made out."""
    random, length = np.random.default_rng(0), BABBLE_SECONDS * RATE
    mixed = sum(np.roll(np.pad(r[::-1], (0, length - len(r))), random.integers(length)) for r in recordings)
    return (mixed / np.abs(mixed).max() / 2).astype(np.float32)


def main():
    cases = [json.loads(line) for line in (FOLDER / "manifest.jsonl").read_text().splitlines()]
    recordings = [speak(case["text"], case["speaker"]) for case in cases]
    for case, samples in zip(cases, recordings, strict=True):
        save(samples, FOLDER / case["audio"])
    save(babble(recordings), FOLDER / "babble.ogg")


if __name__ == "__main__":
    main()
