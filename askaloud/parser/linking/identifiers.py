"""The words in an identifier: "OrderQty", "order_qty" and "orderqty" are all order, qty."""

import math
import re
from collections.abc import Iterable
from functools import lru_cache

from askaloud.grammars.language import load_language
from askaloud.grammars.lexicon import load_lexicon
from askaloud.parser.words import fold

_BOUNDARY = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})|(?<=\d)(?=\D)|(?<=\D)(?=\d)|[\W_]+")
_SHORTEST_GLUED, _LONGEST_GLUED = 3, 40  # letters
# A cut is priced by how rare its pieces are, in nats. An abbreviation pays by the letter.
_PIECE, _OWN_WORD, _STRAY, _STRAY_LETTER = 3.0, 4.0, 7.0, 2.5
_WORDS_KEPT = 4096  # a question's words are cut too, and there is no end to those
_COMMON_SHORT_WORD = 2500  # the rank beyond which three letters are more likely an abbreviation


class IdentifierReader:
    def __init__(self, language: str, identifiers: Iterable[str]) -> None:
        """The words of the other `identifiers` are the likeliest pieces of a glued one."""
        self._lexicon, self._language = load_lexicon(language), load_language(language)
        pieces = {piece for identifier in identifiers for piece in _pieces(identifier)}
        self._own = {piece for piece in pieces if len(piece) > 2 and self._lexicon.form(piece).bases}
        self._own.update(self._language.lists("name_words")["light"])
        shortenings = self._language.lists("shortenings")
        self._long_forms = {short: words.split() for words, found in shortenings.items() for short in found}
        self._own.update(short for short in self._long_forms if len(short) > 2)
        self._unglued = lru_cache(_WORDS_KEPT)(self._unglue)

    def words(self, identifier: str) -> tuple[str, ...]:
        return tuple(word for piece in _pieces(identifier) for word in self._unglued(piece))

    def spelled_out(self, words: tuple[str, ...]) -> tuple[str, ...]:
        """With its common abbreviations in full."""
        whole = self._long_forms.get("".join(words))
        return tuple(whole or (full for word in words for full in self._long_forms.get(word, (word,))))

    def _unglue(self, piece: str) -> tuple[str, ...]:
        if self._lexicon.form(piece).bases or piece in self._language.function_words:
            return (piece,)
        if not (piece.isalpha() and _SHORTEST_GLUED <= len(piece) <= _LONGEST_GLUED):
            return (piece,)
        best: list[tuple[float, tuple[str, ...]]] = [(0, ())]
        for end in range(1, len(piece) + 1):
            cuts = ((best[start], piece[start:end]) for start in range(end))
            best.append(min((cost + self._cost(word), (*words, word)) for (cost, words), word in cuts))
        return best[-1][1]

    def _cost(self, word: str) -> float:
        if word in self._own:
            return _OWN_WORD
        if word in self._language.function_words and len(word) > 1:
            return _PIECE + _STRAY
        if bases := self._lexicon.form(word).bases:
            rank = self._lexicon.ranks[bases[0]]
            if len(word) > 3 or (len(word) == 3 and rank < _COMMON_SHORT_WORD):
                return _PIECE + math.log(rank + 100) * 0.7
        return _STRAY + _STRAY_LETTER * len(word)


def _pieces(identifier: str) -> list[str]:
    return [fold(piece) for piece in _BOUNDARY.split(identifier) if piece]
