"""Synthesise speech from a file of examples, for calibration and tuning.

    python benchmarks/speech_corpus.py EXAMPLES.jsonl FOLDER [--every 8]

Every Nth example is spoken and the others go to FOLDER/rest.jsonl, to train a model that has not met the
spoken ones. Some are spoken again with an unknown place or wish in them, and must be refused. The clips are
listed in FOLDER/cases.jsonl. Needs flite, and the `peers` extra for the Piper voices.
"""

import argparse
import datetime as dt
import json
import random
from functools import cache
from itertools import cycle
from pathlib import Path

import numpy as np

from askaloud import Asker
from askaloud.evaluation.acoustics import as_recording
from askaloud.evaluation.synthesis import synthesise
from askaloud.recognizer.audio import RATE

PIPER = ("en_US-ljspeech-medium", "en_US-john-medium")
BRITISH = "en_GB-cori-high"
VOICES = ("rms", *PIPER, "slt", "awb", *PIPER, "kal16", "rms", "slt", BRITISH)
SIGNAL_TO_NOISE = (None, 18, None, 12, None, 6, 12)  # in dB, between the loudest eighths of a second
PLACES = (
    "Lisbon, Madrid, Vienna, Brussels, Oslo, Dublin, Cairo, Mumbai, Sydney, Lima, Havana, Athens, Warsaw,"
    " Prague, Geneva, Milan, Munich, Seoul, Bangkok, Manila, Nairobi, Austin, Boise, Omaha, Tulsa, "
    "Raleigh, Buffalo, Richmond, Albany, Spokane, Anchorage, Savannah, Portland, Tucson, Reno, Dayton, "
    "Fresno, Madison, Calgary, Ottawa, Hong Kong, New Orleans, San Antonio, Buenos Aires, El Paso, Santa "
    "Fe, Cape Town, Little Rock, Dover"
)
WISHES = (
    "with free internet, with extra legroom, that allow dogs, with a window seat, with wheelchair access, "
    "with a movie, for my bicycle, with power outlets, that are delayed, with a lounge, for students, "
    "with a refund, using my points, without turbulence, with a crib"
)


@cache
def voice_file(name):
    """A Piper voice's model, fetched with its settings. Flite's go by their names."""
    if name not in (*PIPER, BRITISH):
        return name
    from huggingface_hub import hf_hub_download

    locale, speaker, quality = name.split("-")
    stem = f"en/{locale}/{speaker}/{quality}/{name}.onnx"
    hf_hub_download("rhasspy/piper-voices", f"{stem}.json")
    return hf_hub_download("rhasspy/piper-voices", stem)


def with_noise(speech, decibels, seed):
    """Add a hum or a hiss, with some clatter in it."""

    def peak(signal):
        return np.add.reduceat(signal**2, np.arange(0, len(signal), RATE // 8)).max()

    chance = np.random.default_rng(seed)
    spectrum = np.fft.rfft(chance.normal(size=len(speech)))
    slope = (np.fft.rfftfreq(len(speech), 1 / RATE) + 100) ** -chance.uniform(0.3, 1)
    noise, seconds = np.fft.irfft(spectrum * slope, len(speech)), np.arange(len(speech)) / RATE
    for start in chance.integers(len(speech), size=len(speech) // RATE):
        ring = np.sin(2 * np.pi * chance.uniform(300, 5000) * seconds) + chance.normal(size=len(speech))
        noise[start:] += (ring * np.exp(-30 * seconds) * noise.std() * chance.uniform(1, 5))[: -start or None]
    return speech + noise * np.sqrt(peak(speech) / peak(noise) / 10 ** (decibels / 10))


def cases(examples, parser, label, chance):
    for number, example in enumerate(examples):
        yield example
        refused = {"today": example.get("today"), "reject": True}
        sentence = parser.parse(example["text"], dt.date.today())
        places = [token.written for token in sentence if any(m.label == label for m in token.meanings)]
        if places and number % 4 == 0:
            yield refused | {
                "text": example["text"].replace(chance.choice(places), chance.choice(PLACES.split(", ")))
            }
        if places and number % 12 == 1:
            yield refused | {"text": f"{example['text']} {chance.choice(WISHES.split(', '))}"}


def main():
    options = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    options.add_argument("examples", type=Path)
    options.add_argument("folder", type=Path)
    options.add_argument("--every", type=int, default=8)
    options.add_argument("--domain", default="flights")
    options.add_argument("--places", default="city", help="the class whose names give way to unknown places")
    arguments = options.parse_args()

    lines = arguments.examples.read_text().splitlines()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    rest = [line for number, line in enumerate(lines) if number % arguments.every]
    (arguments.folder / "rest.jsonl").write_text("\n".join(rest) + "\n")
    held = [example for example in map(json.loads, lines[:: arguments.every]) if "skip" not in example]
    chance = random.Random(0)
    with Asker(arguments.domain) as asker, (arguments.folder / "cases.jsonl").open("w") as listing:
        spoken = cases(held, asker.parser, arguments.places, chance)
        for number, (case, voice, snr) in enumerate(zip(spoken, cycle(VOICES), cycle(SIGNAL_TO_NOISE))):
            words = " ".join(asker.parser.spoken(case["text"]))
            speech = synthesise(words, voice_file(voice))
            speech = with_noise(speech, snr, number) if snr else speech
            (arguments.folder / f"{number}.wav").write_bytes(as_recording(speech / abs(speech).max() / 2))
            clip = {"id": str(number), "text": words, "audio": f"{number}.wav", "voice": voice, "snr": snr}
            print(json.dumps(case | clip), file=listing, flush=True)


if __name__ == "__main__":
    main()
