"""Build askaloud/grammars/en/lexicon.npz, the word relations that link a question to a schema.

    python tools/make_lexicon.py /usr/share/wordnet

It needs WordNet 3.0 (Debian's wordnet-base), a Vosk model for its word frequencies, and the packages
onnxruntime, tokenizers<0.23 and huggingface_hub. The encoder runs here, and never when asking.
"""

import argparse
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from askaloud.recognizer.vosk_lexicon import read_lexicon
from askaloud.recognizer.vosk_models import model_file, vosk_model_folder

TARGET = Path(__file__).parents[1] / "askaloud/grammars/en/lexicon.npz"
ENCODER = "Xenova/all-MiniLM-L6-v2"
FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
MOST_WORDS, DIMENSIONS = 32_000, 128
USUAL_SENSES = 4  # rarer senses link words that nobody confuses
# WordNet's pointers: derived from, attribute of, pertains to, similar to; then kind of, and has the kind.
RELATIONS = {"+": "derived", "=": "derived", "\\": "pertains", "&": "kin", "@": "kin", "~": "kin"}
# Its lexicographer files of nouns, by number.
SORTS = {7: "attribute", 14: "group", 15: "place", 18: "person", 21: "money", 23: "quantity", 28: "time"}


@dataclass
class Synset:
    sort: str
    words: list[str]
    pointers: list[tuple[str, tuple[str, str], int, int]]  # symbol, synset, and the word at each end or 0


def lines(path: Path) -> Iterator[list[str]]:
    return (line.split() for line in path.read_text("latin-1").splitlines() if not line.startswith(" "))


def read_synsets(folder: Path) -> dict[tuple[str, str], Synset]:
    synsets = {}
    for pos, name in FILES.items():
        for cells in lines(folder / f"data.{name}"):
            end = 4 + 2 * int(cells[3], 16)
            words = [re.sub(r"\(.*", "", word).lower() for word in cells[4:end:2]]
            pointers = []
            for at in range(end + 1, end + 1 + 4 * int(cells[end]), 4):
                symbol, offset, far, ends = cells[at : at + 4]
                pointers.append(
                    (symbol, (far.replace("s", "a"), offset), int(ends[:2], 16), int(ends[2:], 16))
                )
            synsets[pos, cells[0]] = Synset(SORTS.get(int(cells[1]), ""), words, pointers)
    return synsets


def read_senses(folder: Path) -> dict[str, dict[str, list[tuple[str, str]]]]:
    senses: dict[str, dict[str, list[tuple[str, str]]]] = defaultdict(dict)
    for pos, name in FILES.items():
        for cells in lines(folder / f"index.{name}"):
            senses[cells[0]][pos] = [(pos, offset) for offset in cells[-int(cells[2]) :]]
    return dict(senses)


def embed(words: list[str]) -> np.ndarray:
    import onnxruntime
    from huggingface_hub import hf_hub_download
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(hf_hub_download(ENCODER, "tokenizer.json"))
    tokenizer.no_padding()
    session = onnxruntime.InferenceSession(hf_hub_download(ENCODER, "onnx/model.onnx"))
    pieces = [encoding.ids for encoding in tokenizer.encode_batch(words)]
    by_length = defaultdict(list)
    for at, ids in enumerate(pieces):
        by_length[len(ids)].append(at)
    vectors = np.zeros((len(words), 384), np.float32)
    for places in by_length.values():
        for start in range(0, len(places), 256):
            ids = np.array([pieces[at] for at in places[start : start + 256]])
            inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": 0 * ids}
            vectors[places[start : start + 256]] = session.run(None, inputs)[0].mean(axis=1)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    vectors -= vectors.mean(axis=0)
    vectors = vectors @ np.linalg.svd(vectors[:12_000], full_matrices=False)[2][:DIMENSIONS].T
    return np.round(vectors / np.abs(vectors).max(axis=1, keepdims=True) * 31).astype(np.int8)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wordnet", type=Path)
    folder = parser.parse_args().wordnet
    synsets, senses = read_synsets(folder), read_senses(folder)
    tagged: Counter[tuple[str, str]] = Counter()
    for key, _, count in lines(folder / "cntlist.rev"):
        word, _, rest = key.partition("%")
        tagged[word, "nvara"[int(rest[0]) - 1]] += int(count)
    heard = read_lexicon(model_file(vosk_model_folder(), "graph/Gr.fst")).frequencies

    def frequency(word: str) -> float:
        return sum(heard.get(word + ending, 0) for ending in ("", "s", "ed", "d"))

    known = (word for word in senses if word.isalpha() and frequency(word))
    words = sorted(known, key=lambda word: (-frequency(word), word))[:MOST_WORDS]
    kept = set(words)
    pairs = sorted(word for word in senses if word.count("_") == 1 and kept.issuperset(word.split("_")))
    kept.update(pairs)

    def related(word: str) -> dict[str, set[str]]:
        found: dict[str, set[str]] = defaultdict(set)
        for keys in senses[word].values():
            for rank, key in enumerate(keys[:USUAL_SENSES]):
                synset = synsets[key]
                found["same"].update(synset.words)
                for symbol, far, near_word, far_word in synset.pointers:
                    relation = RELATIONS.get(symbol)
                    if relation and (not near_word or synset.words[near_word - 1] == word):
                        others = synsets[far].words
                        if relation != "kin":
                            own = far_word and relation == "derived"
                            found[relation].update(others[far_word - 1 : far_word] if own else others)
                        elif rank < 2:
                            found[relation].update(other for other in others if "_" not in other)
        return {relation: (others & kept) - {word} for relation, others in found.items()}

    rows = []
    for word in (*words, *pairs):
        found = related(word)
        if "_" in word and not found["same"]:
            continue
        parts = sorted(senses[word], key=lambda pos: -tagged[word, pos] - len(senses[word][pos]))
        sort = synsets[senses[word]["n"][0]].sort if "n" in senses[word] else ""
        relations = ("same",) if "_" in word else ("same", "derived", "pertains", "kin")
        lists = (" ".join(sorted(found.get(relation, ()))) for relation in relations)
        rows.append("\t".join((word, "".join(parts), sort, *lists)))
    irregular = [
        f"{form}\t{base}\t{pos}"
        for pos, name in FILES.items()
        for form, base, *_ in lines(folder / f"{name}.exc")
        if base in kept and form.isalpha() and form != base
    ]

    def text(found: list[str]) -> np.ndarray:
        return np.frombuffer("\n".join(found).encode(), np.uint8)

    np.savez_compressed(TARGET, entries=text(rows), irregular=text(irregular), vectors=embed(words))


if __name__ == "__main__":
    main()
