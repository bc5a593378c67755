"""How a Vosk model pronounces its words, and which of its sounds stands for a phone after another phone.

A model ships neither as a table, so both are read off the paths of its `graph/HCLr.fst`.
"""

import struct
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from askaloud.recognizer.transducer import EPSILON, Numbers, Transducer, read_transducer

SILENCE = 1  # Kaldi's recipes make it the first phone
LONGEST_WORD = 64  # steps; a path that goes on for longer is no word
_TUPLES = b"<Tuples> "  # begins the table of sounds in final.mdl


@dataclass(frozen=True, slots=True)
class Phones:
    """A sound is what Kaldi calls a transition id. A phone is one sound, then any number of another."""

    words: Numbers  # the label of each pronunciation, in rising order
    pronunciations: Numbers  # a row of phones for each, filled up with zeros
    onsets: Numbers  # the sound that begins a phone, by the phone before and the phone
    holds: Numbers  # the sound that goes on from each onset
    phone_of: Numbers  # by sound


def read_phones(model: Path, graph: Path) -> Phones | None:
    """None for a model of another design, such as one whose sounds depend on the next phone as well."""
    try:
        phone_of, holds = _sounds(model.read_bytes())
        return _off_the_paths(read_transducer(graph), phone_of, holds)
    except (ValueError, IndexError, struct.error):
        return None


def _sounds(model: bytes) -> tuple[Numbers, Numbers]:
    """Row n of the table has the sounds 2n + 1, which holds, and 2n + 2, which begins."""
    offset = model.index(_TUPLES) + len(_TUPLES)
    number = np.dtype([("size", "u1"), ("value", "<i4")])
    count = np.frombuffer(model, number, 1, offset)["value"][0]
    rows = np.frombuffer(model, number, 4 * count, offset + number.itemsize)["value"].reshape(-1, 4)
    phones, states, _, held_outputs = rows.T
    if states.any():
        raise ValueError("phones of several states")
    # Holds that the network scores alike are made one, so that the search can merge their paths.
    _, firsts, kinds = np.unique(held_outputs * (phones.max() + 1) + phones, True, True)
    return np.r_[0, phones.repeat(2)], np.r_[0, (2 * firsts[kinds] + 1).repeat(2)]


def _off_the_paths(graph: Transducer, phone_of: Numbers, holds: Numbers) -> Phones:
    """Follow every path from the start to the first final state, which is the end of a word."""
    graph = graph.only((graph.arcs["label"] % 2 == 0) | (graph.arcs["label"] >= len(phone_of)))
    onsets = np.zeros((phone_of.max() + 1,) * 2, np.int32)
    endings = np.full(len(onsets), -1)  # a state after each phone that ends a word

    def note(before: Numbers, sounds: Numbers) -> Numbers:
        """The sounds' phones. Labels past the last sound only tell homophones apart, and have none."""
        phones: Numbers = np.where(sounds < len(phone_of), phone_of.take(sounds, mode="clip"), 0)
        places, sounds = (before[phones > 0], phones[phones > 0]), sounds[phones > 0]
        onsets[places] = np.where(onsets[places], onsets[places], sounds)
        if (onsets[places] != sounds)[places[0] > 0].any():
            raise ValueError("sounds that depend on more than the phone before")
        return phones

    states, words, lasts = np.array([graph.start]), np.array([EPSILON]), np.array([0])
    said, found = np.zeros((1, LONGEST_WORD), np.uint16), []
    for step in range(LONGEST_WORD):
        places, arcs = graph.leaving(states)
        phones = note(lasts[places], arcs["label"])
        states, words, said = arcs["target"], words[places] | arcs["output"], said[places]
        said[:, step], lasts = phones, np.where(phones, phones, lasts[places])
        ended = np.isfinite(graph.finals[states])
        endings[lasts[ended]] = states[ended]
        found.append((words[ended], said[ended]))
        states, words, said, lasts = states[~ended], words[~ended], said[~ended], lasts[~ended]
    lasts = np.flatnonzero(endings >= 0)
    places, arcs = graph.leaving(endings[lasts])
    note(lasts[places], arcs["label"])
    words, said = map(np.concatenate, zip(*found, strict=True))
    if len(states) or endings[SILENCE] < 0 or ((said[:, :-1] == 0) & (said[:, 1:] > 0)).any():
        raise ValueError("paths that are not words")
    onsets[:, SILENCE] = onsets[:, SILENCE].max()  # it sounds the same after anything
    order = np.argsort(words, kind="stable")
    order = order[(words[order] != EPSILON) & (said[order, 0] > 0)]
    return Phones(words[order], said[order, : said.any(axis=0).sum() + 1], onsets, holds, phone_of)
