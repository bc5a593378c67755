"""Mends a slip of one letter, and leaves real words alone: Bolton is not Boston."""

import re
from collections.abc import Collection
from functools import cached_property, lru_cache
from importlib.util import find_spec
from pathlib import Path
from string import ascii_lowercase

from askaloud.grammars.cache import WORDS_KEPT
from askaloud.grammars.language import Language
from askaloud.parser.gazetteer import Gazetteer

_SHORTEST, _LONGEST = 3, 30  # letters in a word worth mending


class Slips:
    def __init__(self, language: Language, gazetteer: Gazetteer, known_words: Collection[str]) -> None:
        self._language, self._gazetteer, self._known = language, gazetteer, known_words
        self.mended = lru_cache(WORDS_KEPT)(self._mended)

    def _mended(self, word: str) -> tuple[str, ...]:
        """The words of names that `word` may be a slip for."""
        if word in self._known or word in self._language.kinds:
            return ()
        if not (_SHORTEST <= len(word) <= _LONGEST and word.isalpha()) or word in self._gazetteer.vocabulary:
            return ()
        near = sorted(self._gazetteer.vocabulary.intersection(_one_slip_from(word)))
        if near and (sound := self._sound(word)):  # a real word, unless it is just another spelling
            return tuple(other for other in near if self._sound(other) == sound)
        return tuple(near)

    def _sound(self, word: str) -> bytes | None:
        """The word's pronunciation, if the dictionary lists it."""
        found = self._sections.get(word[:2].encode(), b"")
        _, listed, rest = found.partition(f"\n{word} ".encode())
        return rest[: rest.index(b"\n")] if listed else None

    @cached_property
    def _sections(self) -> dict[bytes, bytes]:
        """The language's pronouncing dictionary, cut up by the first two letters of its words."""
        package, _, inside = self._language.settings.get("dictionary", "").partition("/")
        spec = find_spec(package) if package else None
        if not spec or not spec.origin:
            return {}
        text = b"\n" + (Path(spec.origin).parent / inside).read_bytes()
        sections: dict[bytes, bytes] = {}
        for run in re.finditer(rb"\n(..).*(?:\n\1.*)*+", text):
            sections[run[1]] = sections.get(run[1], b"") + run[0] + b"\n"
        return sections


def _one_slip_from(word: str) -> list[str]:
    """Every word with a letter dropped, swapped, added or changed. The first letter stays."""
    cuts = [(word[:at], word[at:]) for at in range(1, len(word) + 1)]
    return [
        *(head + tail[1:] for head, tail in cuts),
        *(head + tail[1::-1] + tail[2:] for head, tail in cuts),
        *(head + letter + tail for head, tail in cuts for letter in ascii_lowercase),
        *(head + letter + tail[1:] for head, tail in cuts for letter in ascii_lowercase),
    ]
