"""What training learns about conversations, kept in the model file apart from the matcher."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from itertools import pairwise

from askaloud.matcher import kct
from askaloud.matcher.kct import Forest
from askaloud.matcher.vocabulary import PAUSE, UNKNOWN, Symbols, Vocabulary
from askaloud.parser.sentence import Sentence, Token

START, END = "<start>", "<end>"


@dataclass(frozen=True)
class Lexicon:
    """The words of a domain's conversations."""

    glue: Mapping[str, Sequence[str]]  # those seen outside a turn's content, and in which kinds of turn
    glue_pairs: Sequence[str]  # each of them, in brackets, with a neighbour that it then had
    tables: Sequence[str]  # those that name a table
    columns: Sequence[str]
    at_place: str  # the preposition that "there" holds
    expected: Mapping[str, Sequence[str]]  # subject -> the slots that most questions about it fill

    def is_glue(self, token: Token) -> bool:
        return "<glue>" in self._marks.get(token.text, ())

    def was_glue_beside(self, sentence: Sentence, at: int) -> tuple[bool, bool]:
        """Whether the word was seen as glue after the same word, and before the same word."""
        left, right = neighbour_pairs(sentence, at)
        return left in self._pairs, right in self._pairs

    def symbols(self, sentence: Sentence, vocabulary: Vocabulary) -> Symbols:
        """Each token's symbols, and as for the matcher each pair of neighbours, the two ends included."""
        own = [self._symbols(token, vocabulary) for token in sentence]
        pairs = [f"{left} {right}" for left, right in pairwise([START, *(found[0] for found in own), END])]
        return tuple(
            (*found, pairs[at], *([pairs[-1], END] if at == len(own) - 1 else []), *[START] * (at == 0))
            for at, found in enumerate(own)
        )

    def _symbols(self, token: Token, vocabulary: Vocabulary) -> list[str]:
        marks = self._marks.get(token.text, ())
        if token.meanings:
            labels = sorted({vocabulary.kinds.get(m.label, m.label) for m in token.meanings})
            symbols = [*[token.text] * self.is_glue(token), "<span>", *(f"<{label}>" for label in labels)]
        elif word := token.text if marks else vocabulary.known_form(token):
            sets = (*token.kinds, *vocabulary.words.get(word, ()))
            symbols = [word, *(f"@{name}" for name in sets), *(mark for mark in marks if mark != "<glue>")]
            symbols += ["<domain word>"] * (word in vocabulary.words and not token.kinds)
        else:
            symbols = [UNKNOWN]
        return [*dict.fromkeys(symbols), *[PAUSE] * token.after_pause]

    @cached_property
    def _pairs(self) -> frozenset[str]:
        return frozenset(self.glue_pairs)

    @cached_property
    def _marks(self) -> dict[str, list[str]]:
        marks: dict[str, list[str]] = {}
        for mark, words in (("<glue>", self.glue), ("<table>", self.tables), ("<column>", self.columns)):
            for word in words:
                marks.setdefault(word, []).append(mark)
        return marks


def neighbour_pairs(sentence: Sentence, at: int) -> tuple[str, str]:
    def word(n: int) -> str:
        return "" if not 0 <= n < len(sentence) else "<span>" if sentence[n].meanings else sentence[n].text

    return f"{word(at - 1)} [{sentence[at].text}]", f"[{sentence[at].text}] {word(at + 1)}"


@dataclass(frozen=True)
class DialogueModel:
    lexicon: Lexicon
    forests: Mapping[str, Forest]

    def to_files(self) -> dict[str, bytes]:
        return {
            "lexicon.json": json.dumps(asdict(self.lexicon)).encode(),
            "trees.bin": kct.dump(self.forests),
        }

    @classmethod
    def from_files(cls, files: Mapping[str, bytes]) -> DialogueModel:
        return cls(Lexicon(**json.loads(files["lexicon.json"])), kct.load(files["trees.bin"]))
