"""The words of a Vosk model and how common each is, read from its stock grammar, `graph/Gr.fst`.

pynini can't open that file: it is of OpenFst's `ngram` type, an extension that the wheel leaves out.
"""

import struct
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from askaloud.support.errors import RecognizerError

_HEADER = b"\xd6\xfd\xb2\x7e\x05\0\0\0ngram\x08\0\0\0standard"
_HEADER_REST = struct.Struct("<iiQqqq")  # version, flags, properties, start, states, arcs
_HAS_INPUT_SYMBOLS, _HAS_OUTPUT_SYMBOLS = 1, 2


@dataclass(frozen=True, slots=True)
class VoskLexicon:
    labels: dict[str, int]  # as `HCLr.fst` numbers the words
    frequencies: dict[str, float]


def read_lexicon(path: Path) -> VoskLexicon:
    try:
        data = path.read_bytes()
        flags = _HEADER_REST.unpack_from(data, len(_HEADER))[1]
        if not data.startswith(_HEADER) or not flags & _HAS_INPUT_SYMBOLS:
            raise ValueError("not an n-gram with its words")
        symbols, offset = _symbol_table(data, len(_HEADER) + _HEADER_REST.size)
        if flags & _HAS_OUTPUT_SYMBOLS:
            _, offset = _symbol_table(data, offset)
        unigrams = _unigrams(data, offset)
    except (OSError, ValueError, struct.error) as error:
        raise RecognizerError(f"{path} is damaged, or not the grammar of a small Vosk model.") from error
    # The rest are markers: <eps>, [unk], !SIL, #0.
    labels = {symbol.decode(): label for symbol, label in symbols.items() if symbol[0] not in b"<[!#"}
    return VoskLexicon(labels, {word: unigrams[label] for word, label in labels.items() if label in unigrams})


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


def _unigrams(data: bytes, offset: int) -> dict[int, float]:
    """The arcs of state 0. The layout is three bitmaps, then labels, then weights (Sorensen and Allauzen)."""

    def bitmap_bytes(bits: int) -> int:
        return (bits + 63) // 64 * 8

    states, arcs, finals = struct.unpack_from("<QQQ", data, offset)
    arc_bitmap = offset + 24 + bitmap_bytes(2 * states + 1)
    arc_labels = arc_bitmap + bitmap_bytes(arcs + states + 1) + bitmap_bytes(states) + 4 * (states + 1)
    arc_costs = arc_labels + 4 * (arcs + states + 1 + finals)
    # After a leading zero, each state has a one for each of its arcs, then a zero.
    bits = np.unpackbits(np.frombuffer(data, np.uint8, arcs // 8 + 1, arc_bitmap), bitorder="little")
    count = int(bits[1:].argmin())
    labels, costs = (
        np.frombuffer(data, "<i4", count, arc_labels),
        np.frombuffer(data, "<f4", count, arc_costs),
    )
    return dict(zip(labels.tolist(), np.exp(-costs).tolist(), strict=True))
