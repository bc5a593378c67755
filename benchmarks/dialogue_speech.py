"""What the dialogue's predictions do to perplexity, word error and answers, on synthetic speech in noise.

python benchmarks/dialogue_speech.py DIALOGUES... [--db URL] [--noise FILE --snr 6]

DIALOGUES is a JSONL file with `dialogue` and `text`, or a file such as dialogues/flights.txt. Each turn is
heard in the state that the typed turns before it left, and is right if it gives the typed turn's frame.
Without --noise only perplexity is measured. Needs flite.
"""

import argparse
import io
import json
import math
import subprocess
import tempfile
import wave
from collections import Counter, defaultdict
from itertools import groupby
from pathlib import Path

import jiwer
import numpy as np
from dialogue import TODAY, read_dialogues

from askaloud import Asker
from askaloud.recognizer.audio import RATE, read_audio

VOICES = ("slt", "rms", "awb", "kal16")
FRAME = 2048  # the ratio is between the loudest frames of speech and noise


def turns_of(path):
    if path.suffix != ".jsonl":
        return [[turn for turn, _ in dialogue] for dialogue in read_dialogues(path)]
    lines = map(json.loads, path.read_text().splitlines())
    return [[line["text"] for line in group] for _, group in groupby(lines, lambda line: line["dialogue"])]


def recording(words, noise, snr, n):
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "turn.wav")
        subprocess.run(["flite", "-voice", VOICES[n % len(VOICES)], "-t", words, "-o", path], check=True)
        speech = read_audio(path)
    start = np.random.default_rng(n).integers(len(noise) - len(speech))
    added = noise[start : start + len(speech)]
    mixed = speech + added * math.sqrt(loudest(speech) / loudest(added) / 10 ** (snr / 10))
    file = io.BytesIO()
    with wave.open(file, "wb") as out:
        out.setparams((1, 2, RATE, 0, "NONE", ""))
        out.writeframes((mixed / np.abs(mixed).max() * 16000).astype("<i2").tobytes())
    return file.getvalue()


def loudest(samples):
    return (samples[: len(samples) // FRAME * FRAME].reshape(-1, FRAME) ** 2).sum(axis=1).max()


def word_errors(said, heard):
    counted = jiwer.process_words(said, heard or "")
    return counted.substitutions + counted.deletions + counted.insertions


def measure_turn(asker, state, typed, audio, totals):
    said = typed.transcript
    totals.update(turns=1, words=len(said.split()))
    totals["log without"] += asker.hearing.scorer.parse(said).log_probability
    totals["log with"] += asker.predictor.log_probability(said, state)
    if audio is None:
        return
    hypotheses = asker.hearing.hear(audio)

    def understand(text):
        return asker.turn_reader.read(asker.parse(text, TODAY), state, TODAY)

    for name, ranked in (("without", hypotheses), ("with", asker.predictor.rescore(hypotheses, state))):
        answer = asker.answer_listening([ranked], understand, {})
        totals[f"first {name}"] += word_errors(said, ranked[0].text if ranked else "")
        totals[f"chosen {name}"] += word_errors(said, answer.transcript)
        totals[f"right {name}"] += answer.status == "answered" and answer.frame == typed.frame
        totals[f"wrong {name}"] += answer.status == "answered" and answer.frame != typed.frame


def report(kind, totals):
    print(f"{kind} ({totals['turns']} turns)")
    for name in ("without", "with"):
        perplexity = math.exp(-totals[f"log {name}"] / (totals["words"] + totals["turns"]))
        line = f"  {name:8} perplexity {perplexity:6.2f}"
        if f"first {name}" in totals:
            first, chosen = (100 * totals[f"{key} {name}"] / totals["words"] for key in ("first", "chosen"))
            line += f"   word error {first:.1f}% first, {chosen:.1f}% chosen"
            line += f"   {totals[f'right {name}']} right, {totals[f'wrong {name}']} wrong"
        print(line)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("dialogues", type=Path, nargs="+")
    parser.add_argument("--domain", default="flights")
    parser.add_argument("--db")
    parser.add_argument("--noise", type=Path)
    parser.add_argument("--snr", type=float, default=6)
    args = parser.parse_args()
    noise = read_audio(args.noise, most_seconds=600) if args.noise else None
    totals = defaultdict(Counter)
    with Asker(args.domain, args.db) as asker:
        dialogues = [dialogue for path in args.dialogues for dialogue in turns_of(path)]
        # One conversation, so that each dialogue's opening question is a change of subject too.
        conversation = asker.conversation()
        for n, text in enumerate(text for dialogue in dialogues for text in dialogue):
            state, typed = conversation.state, conversation.ask(text, TODAY)
            if typed.status == "answered" and state.context:
                audio = None if noise is None else recording(typed.transcript, noise, args.snr, n)
                kind = "Changes of subject" if typed.reading.move == "fresh" else "Follow-ups"
                measure_turn(asker, state, typed, audio, totals[kind])
    for kind, counted in sorted(totals.items(), reverse=True):
        report(kind, counted)


if __name__ == "__main__":
    main()
