"""The words of a domain's conversations, and the symbols by which the dialogue's trees see them."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from askaloud.matcher.tailored.vocabulary import PAUSE, UNKNOWN, Symbols, Vocabulary
from askaloud.parser.sentence import Sentence, Token
from askaloud.pipeline.dialogue.labels import CONTENT, DROPPED

START, END, SPAN, RECALLED = "<start>", "<end>", "<span>", "<said before>"
# The language's sets whose words change what a value beside them means.
_GOVERNING_SETS = frozenset(("negation", "less", "more", "before", "after", "most", "least", "average"))


@dataclass(frozen=True)
class TurnLexicon:
    glue: Mapping[str, Sequence[str]]  # the words seen outside a turn's content, and in which kinds of turn
    glue_pairs: Sequence[str]  # each of them with the neighbours that it then had
    tables: Sequence[str]  # the words that name a table
    columns: Sequence[str]
    at_place: str  # the preposition that "there" holds
    expected: Mapping[str, Sequence[str]]  # subject -> the slots that most questions about it fill
    details: Sequence[str]  # the other slots that such questions fill

    def is_glue(self, token: Token) -> bool:
        return token.text in self.glue

    def was_glue_beside(self, sentence: Sentence, at: int) -> tuple[bool, bool]:
        """Whether the word was seen as glue after the same word, and before the same word."""
        left, right = neighbour_pairs(sentence, at)
        return left in self._pairs, right in self._pairs

    def new_pairs(self, sentence: Sentence, parts: Sequence[str]) -> int:
        """How many of the words that are kept from the matcher were never seen before the next word."""
        kept = (at for at, part in enumerate(parts) if part not in (CONTENT, DROPPED))
        return sum(not self.was_glue_beside(sentence, at)[1] for at in kept)

    def symbols(self, sentence: Sentence, vocabulary: Vocabulary, recalled: Collection[int] = ()) -> Symbols:
        """Each token's symbols. `recalled` are the positions of values that the last question had."""
        own = [self._symbols(token, vocabulary) for token in sentence]
        pairs = [f"{left} {right}" for left, right in pairwise([START, *(found[0] for found in own), END])]
        for at, found in enumerate(own):
            found += [pairs[at]]
            found += (
                [RECALLED] * (at in recalled) + [START] * (at == 0) + [pairs[-1], END] * (at == len(own) - 1)
            )
        return tuple(tuple(dict.fromkeys(found)) for found in own)

    def _symbols(self, token: Token, vocabulary: Vocabulary) -> list[str]:
        marks = self._marks.get(token.text, [])
        if token.meanings:
            labels = sorted({vocabulary.kinds.get(m.label, m.label) for m in token.meanings})
            symbols = [*[token.text] * self.is_glue(token), SPAN, *(f"<{label}>" for label in labels)]
        elif word := token.text if marks or self.is_glue(token) else vocabulary.known_form(token):
            symbols = [
                word,
                *(f"@{name}" for name in (*token.kinds, *vocabulary.words.get(word, ()))),
                *marks,
            ]
            symbols += ["<domain word>"] * (word in vocabulary.words and not token.kinds)
        else:
            symbols = [UNKNOWN]
        return symbols + [PAUSE] * token.after_pause

    @cached_property
    def _pairs(self) -> frozenset[str]:
        return frozenset(self.glue_pairs)

    @cached_property
    def _marks(self) -> dict[str, list[str]]:
        marks: dict[str, list[str]] = {}
        for mark, words in (("<table>", self.tables), ("<column>", self.columns)):
            for word in words:
                marks.setdefault(word, []).append(mark)
        return marks


def neighbour_pairs(sentence: Sentence, at: int) -> tuple[str, str]:
    """A word after its neighbour and before its neighbour: "leave [out]" and "[out] <span>"."""
    left, own, right = (
        "" if not 0 <= n < len(sentence) else SPAN if sentence[n].meanings else sentence[n].text
        for n in (at - 1, at, at + 1)
    )
    return f"{left} [{own}]", f"[{own}] {right}"


def governs(token: Token) -> bool:
    return not _GOVERNING_SETS.isdisjoint(token.kinds)


def is_harmless(token: Token) -> bool:
    """Whether the language counts it among the words that mean little by themselves."""
    return any(not kind.startswith("hint_") for kind in token.kinds) and not (
        token.meanings or governs(token)
    )
