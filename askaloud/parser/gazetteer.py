"""The domain's names, sorted by key, so that a look-up hardly feels how many there are.

A key is a name's words run together, with numbers in figures. "AP/57", "ap57" and "a p fifty seven" share
one, and so do "La Guardia" and "LaGuardia".
"""

import json
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

from askaloud.grammars.cache import WORDS_KEPT, compiled
from askaloud.grammars.language import Language
from askaloud.parser.built_ins import BuiltIns
from askaloud.parser.name_file import decode_names
from askaloud.parser.sentence import Meaning, Name
from askaloud.parser.words import Splitter, Word, plain_text
from askaloud.support.storage import content_hash

_KEY_SOURCES = ("gazetteer.py", "built_ins.py", "words.py")


@dataclass(frozen=True, slots=True)
class Entry:
    meaning: Meaning
    pieces: tuple[str, ...]  # the key, word by word
    code: bool
    proper: bool  # listed with a capital


class Gazetteer:
    def __init__(self, names: bytes, language: Language, splitter: Splitter, built_ins: BuiltIns) -> None:
        self._splitter, self._built_ins = splitter, built_ins
        abbreviations = language.lists("abbreviations")
        self._short = {word: short for short, words in abbreviations.items() for word in words}
        sources = (Path(__file__).with_name(source).read_bytes() for source in _KEY_SOURCES)
        key = content_hash(language.fingerprint, names, *sources)
        lines, self._vocabulary = compiled("names", key, lambda: self._compile(decode_names(names)))
        self._lines = tuple(lines.decode().split("\n"))
        self.entries = lru_cache(WORDS_KEPT)(self._entries)

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        """The words that the names are made of."""
        return frozenset(self._vocabulary.decode().split())

    def piece(self, words: Sequence[Word], start: int) -> tuple[int, str]:
        """The piece of a key that starts at this word, and where it ends."""
        end, figure = self._built_ins.figure(words, start)
        return (end, figure) if figure else (start + 1, self.piece_for(words[start].text))

    def piece_for(self, word: str) -> str:
        text = word.replace("'", "")
        return self._short.get(text, text)

    def has_prefix(self, key: str) -> bool:
        index = bisect_left(self._lines, key)
        return index < len(self._lines) and self._lines[index].startswith(key)

    def _entries(self, key: str) -> tuple[Entry, ...]:
        lines = self._lines[bisect_left(self._lines, f"{key}\t") : bisect_left(self._lines, f"{key}\n")]
        rows = (json.loads(line.partition("\t")[2]) for line in lines)
        return tuple(Entry(Meaning(*meaning), tuple(pieces), *flags) for meaning, pieces, *flags in rows)

    def _compile(self, names: Iterable[Name]) -> list[bytes]:
        rows: dict[str, list[str]] = {}
        vocabulary: set[str] = set()
        for name in names:
            words = self._splitter.split(plain_text(name.phrase.encode(errors="replace").decode()))
            words = words if name.code else self._splitter.expand(words) or words
            pieces, start = [], 0
            while start < len(words):
                start, piece = self.piece(words, start)
                pieces.append(piece)
            if pieces:
                row = [(name.label, name.value), pieces, name.code, name.phrase != name.phrase.lower()]
                rows.setdefault("".join(pieces), []).append(json.dumps(row, separators=(",", ":")))
                vocabulary.update(() if name.code else pieces)
        lines = sorted({f"{key}\t{row}" for key, listed in rows.items() for row in listed})
        return ["\n".join(lines).encode(), " ".join(sorted(vocabulary)).encode()]
