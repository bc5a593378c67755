"""The words of a Vosk model and how common they and their pairs are, from its stock grammar, `graph/Gr.fst`.

pynini can't open that file: it is of OpenFst's `ngram` type, an extension that the wheel leaves out.
"""

import struct
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from askaloud.recognizer.counts import END, START
from askaloud.recognizer.vosk_models import PUBLISHED, model_file
from askaloud.support.errors import RecognizerError

_HEADER = b"\xd6\xfd\xb2\x7e\x05\0\0\0ngram\x08\0\0\0standard"
_HEADER_REST = struct.Struct("<iiQqqq")  # version, flags, properties, start, states, arcs
SENTENCES_PER_WORD = 0.1  # a sentence of everyday talk has about ten words
# A language's commonest words are each over 1 in 100 of its own text, and under 1 in 10,000 of another's.
_COMMON = 1e-3
_USUAL = 0.3  # of a word's occurrences
_SET_PHRASE = 15  # times as often as its words would meet by chance
_HAS_INPUT_SYMBOLS, _HAS_OUTPUT_SYMBOLS = 1, 2  # flags in OpenFst's header


@dataclass(frozen=True, slots=True)
class Pairs:
    """Bigrams, by their words' labels. Label 0 is the start of a sentence, or its end."""

    firsts: NDArray[np.int32]
    seconds: NDArray[np.int32]
    probabilities: NDArray[np.float32]  # of the second, after the first


@dataclass(frozen=True)
class VoskLexicon:
    labels: dict[str, int]  # as `HCLr.fst` numbers the words
    frequencies: dict[str, float]
    pairs: Pairs

    def is_of(self, language: str) -> bool:
        expected = PUBLISHED[language].commonest if language in PUBLISHED else ()
        return all(self.frequencies.get(word, 0) >= _COMMON for word in expected)

    def commonest(self, most: int) -> dict[str, float]:
        return dict(sorted(self.frequencies.items(), key=lambda entry: -entry[1])[:most])

    def commonest_pairs(self, common: Collection[str], most: int) -> dict[tuple[str, str], float]:
        """Among these words. Each has the probability of its second word after its first."""
        names = {self.labels[word]: word for word in common}
        firsts, seconds, probabilities = self.pairs.firsts, self.pairs.seconds, self.pairs.probabilities
        shares = np.zeros(max(firsts.max(initial=0), seconds.max(initial=0), *names) + 1)
        shares[[0, *names]] = [SENTENCES_PER_WORD, *(self.frequencies[word] for word in common)]
        joint = shares[firsts] * probabilities * (shares[seconds] > 0)
        kept = np.argsort(-joint, kind="stable")[: min(most, np.count_nonzero(joint))]
        return {
            (names.get(first, START), names.get(second, END)): probability
            for first, second, probability in zip(
                *(column[kept].tolist() for column in (firsts, seconds, probabilities)), strict=True
            )
        }

    def usual_phrases(self, words: Iterable[str]) -> list[str]:
        """The pairs in which these words mostly stand second: "new orleans" for "orleans"."""
        joint, of_seconds = self._joint(), self._shares[self.pairs.seconds]
        return list(self._phrases(self._among(self.pairs.seconds, words) & (joint > _USUAL * of_seconds)))

    def phrases_like(self, names: Iterable[str]) -> dict[str, float]:
        """Set phrases that begin or end as one of these names does, and how common each is.

        "Fort Worth" gives "fort knox", and "Kansas City" gives "carson city".
        """
        parts = [name.split() for name in names if " " in name]
        alike = self._among(self.pairs.firsts, (words[0] for words in parts))
        alike |= self._among(self.pairs.seconds, (words[-1] for words in parts))
        is_set = self.pairs.probabilities > _SET_PHRASE * self._shares[self.pairs.seconds]
        return self._phrases(alike & is_set & (self.pairs.firsts > 0) & (self.pairs.seconds > 0))

    @cached_property
    def _shares(self) -> NDArray[np.float64]:
        """The frequencies, by label."""
        shares = np.zeros(max(self.pairs.firsts.max(), self.pairs.seconds.max(), *self.labels.values()) + 1)
        shares[[self.labels[word] for word in self.frequencies]] = list(self.frequencies.values())
        return shares

    def _joint(self) -> NDArray[np.float64]:
        return self._shares[self.pairs.firsts] * self.pairs.probabilities

    def _among(self, labels: NDArray[np.int32], words: Iterable[str]) -> NDArray[np.bool_]:
        return np.isin(labels, [self.labels[word] for word in words if word in self.frequencies])

    def _phrases(self, chosen: NDArray[np.bool_]) -> dict[str, float]:
        names = {label: word for word, label in self.labels.items()}
        columns = (self.pairs.firsts, self.pairs.seconds, self._joint())
        return {
            f"{names[first]} {names[second]}": frequency
            for first, second, frequency in zip(*(column[chosen].tolist() for column in columns), strict=True)
            if first in names and second in names
        }


def is_foreign(model: Path, language: str) -> bool:
    """Whether the model in this folder is plainly of another language. Damage is the engine's to report."""
    try:
        return not read_lexicon(model_file(model, "graph/Gr.fst")).is_of(language)
    except RecognizerError:
        return False


def read_lexicon(path: Path) -> VoskLexicon:
    try:
        data = path.read_bytes()
        flags = _HEADER_REST.unpack_from(data, len(_HEADER))[1]
        if not data.startswith(_HEADER) or not flags & _HAS_INPUT_SYMBOLS:
            raise ValueError("not an n-gram with its words")
        symbols, offset = _symbol_table(data, len(_HEADER) + _HEADER_REST.size)
        if flags & _HAS_OUTPUT_SYMBOLS:
            _, offset = _symbol_table(data, offset)
        unigrams, pairs = _ngrams(data, offset)
    except (OSError, ValueError, IndexError, struct.error) as error:
        raise RecognizerError(f"{path} is damaged, or not the grammar of a small Vosk model.") from error
    # The rest are markers: <eps>, [unk], !SIL, #0.
    labels = {symbol.decode(): label for symbol, label in symbols.items() if symbol[0] not in b"<[!#"}
    frequencies = {word: unigrams[label] for word, label in labels.items() if label in unigrams}
    return VoskLexicon(labels, frequencies, pairs)


def _symbol_table(data: bytes, offset: int) -> tuple[dict[bytes, int], int]:
    read_length, read_label = struct.Struct("<I").unpack_from, struct.Struct("<q").unpack_from
    offset += 8 + read_length(data, offset + 4)[0] + 8  # past the magic number, the name and the next label
    (size,) = read_label(data, offset)
    offset += 8
    symbols = {}
    for _ in range(size):
        end = offset + 4 + read_length(data, offset)[0]
        symbols[data[offset + 4 : end]] = read_label(data, end)[0]
        offset = end + 8
    return symbols, offset


def _ngrams(data: bytes, offset: int) -> tuple[dict[int, float], Pairs]:
    """The layout is three bitmaps, then labels, then weights (Sorensen and Allauzen).

    State 0 has no history. Next come its children in the tree of histories, which have one word each.
    """
    states, arcs, finals = struct.unpack_from("<QQQ", data, offset)
    offset += 24

    def take(kind: str, count: int) -> NDArray[Any]:
        nonlocal offset
        array = np.frombuffer(data, kind, count, offset)
        offset += array.nbytes
        return array

    tree, arc_bits, is_final = (
        np.unpackbits(take("u1", (bits + 63) // 64 * 8), bitorder="little")
        for bits in (2 * states + 1, arcs + states + 1, states)
    )
    last_words, labels = take("<i4", states + 1), take("<i4", arcs)
    _backoffs, final_costs, costs = take("<f4", states + 1), take("<f4", finals), take("<f4", arcs)
    children = int(tree[2:].argmin())  # after a one and a zero that stand for the root itself
    # After a leading zero, each state has a one for each of its arcs, then a zero.
    counts = np.diff(np.flatnonzero(arc_bits == 0)[: children + 2]) - 1
    root, end = counts[0], counts.sum()
    ending = np.flatnonzero(is_final[1 : children + 1]) + 1
    pairs = Pairs(
        np.r_[np.repeat(last_words[1 : children + 1], counts[1:]), last_words[ending]],
        np.r_[labels[root:end], np.zeros(len(ending), np.int32)],
        np.exp(-np.r_[costs[root:end], final_costs[int(is_final[0]) :][: len(ending)]]),
    )
    return dict(zip(labels[:root].tolist(), np.exp(-costs[:root]).tolist(), strict=True)), pairs
