"""A dictionary and a class-based n-gram for PocketSphinx, whose English model comes in its own wheel."""

import re
from collections import defaultdict
from collections.abc import Container, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice, product
from pathlib import Path

from askaloud.recognizer.counts import UNKNOWN, is_class
from askaloud.recognizer.denoising import denoised
from askaloud.recognizer.language_model import LanguageModel
from askaloud.recognizer.look import Look
from askaloud.recognizer.ngram import NgramModel
from askaloud.recognizer.respelling import respell
from askaloud.support.errors import RecognizerError

MAX_CLASSES = 128  # PocketSphinx keeps a word's class in seven bits
MAX_PRONUNCIATIONS = 4  # of one phrase
# This acoustic model is often wrong, and some word of the background will then fit better than the right one.
UNKNOWN_DISCOUNT = 0.003


class SphinxEngine:
    name = "sphinx"
    language_weight = 1.0
    word_bonus = 0.0
    looks: Sequence[Look] = (Look(10, denoised),)

    def key(self) -> str:
        return repr((self._stock, (self._stock / "cmudict-en-us.dict").stat().st_mtime_ns))

    def files(self) -> list[Path]:
        return []

    def lexicon(self) -> Container[str]:
        return self._pronunciations

    def compile(self, language: LanguageModel, model: NgramModel, folder: Path) -> None:
        classes = language.with_background(model, self._frequencies())
        if len(classes) > MAX_CLASSES:
            raise RecognizerError(
                f"PocketSphinx takes at most {MAX_CLASSES} classes: use Vosk for this domain."
            )
        symbols = [ngram[0] for ngram in model.probabilities if len(ngram) == 1]
        entries = {word: self._pronounce(word) for word in symbols if not is_class(word) and word[0] != "<"}
        definitions, names = [], []
        for number, (symbol, members) in enumerate(classes.items()):
            lines = []
            for phrase, probability in members.items():
                # A member is one dictionary word, and belongs to one class. The worker undoes this spelling.
                word = f"{phrase.replace(' ', '|')}|{number}#"
                if spoken := self._pronounce(phrase):
                    entries[word] = spoken
                    lines.append(f"{word} {probability:.4e}")
            if lines:
                names.append(name := symbol.replace(UNKNOWN, "@@"))
                definitions += [f"LMCLASS {name}", *lines, f"END {name}"]
        dictionary = [
            f"{word}{f'({n})' if n > 1 else ''} {phones}"
            for word, spoken in entries.items()
            for n, phones in enumerate(spoken, 1)
        ]
        files = {
            "words.dict": dictionary,
            "classes.def": definitions,
            "sphinx.arpa": [_wary(model).arpa().replace(UNKNOWN, "@@")],  # PocketSphinx would never say <unk>
            "model.lmctl": ["{ classes.def }", f"sphinx.arpa domain {{ {' '.join(names)} }}"],
        }
        for name, lines in files.items():
            (folder / name).write_text("\n".join(lines) + "\n", encoding="utf-8")
        del self._pronunciations

    def encode(self, pcm: bytes, look: Look) -> tuple[bytes, bytes]:
        return b"", pcm

    def _pronounce(self, phrase: str) -> list[str]:
        words = [respell(word, self._pronunciations) for word in phrase.split()]
        if not all(words):
            return []
        choices = product(*(self._pronunciations[part] for parts in words for part in parts))
        return [" ".join(choice) for choice in islice(choices, MAX_PRONUNCIATIONS)]

    def _frequencies(self) -> dict[str, float]:
        import pocketsphinx

        logs = pocketsphinx.LogMath()
        general = pocketsphinx.NGramModel(pocketsphinx.Config(), logs, str(self._stock / "en-us.lm.bin"))
        words = (word for word in self._pronunciations if re.fullmatch("[a-z']+", word))
        return {word: frequency for word in words if (frequency := logs.exp(general.prob([word])))}

    @cached_property
    def _stock(self) -> Path:
        import pocketsphinx

        return Path(pocketsphinx.get_model_path("en-us"))

    @cached_property
    def _pronunciations(self) -> dict[str, list[str]]:
        pronunciations = defaultdict(list)
        for line in (self._stock / "cmudict-en-us.dict").read_text(encoding="utf-8").splitlines():
            word, _, phones = line.partition(" ")
            pronunciations[word.partition("(")[0]].append(phones)
        return dict(pronunciations)


def _wary(model: NgramModel) -> NgramModel:
    discounted = {
        ngram: p * UNKNOWN_DISCOUNT for ngram, p in model.probabilities.items() if ngram[-1] == UNKNOWN
    }
    return replace(model, probabilities={**model.probabilities, **discounted})
