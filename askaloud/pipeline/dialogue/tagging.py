"""Asking the dialogue's forests about one turn."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from askaloud.matcher.kct import Sample
from askaloud.matcher.reading import Decision
from askaloud.matcher.vocabulary import Vocabulary
from askaloud.parser.sentence import Sentence, Token
from askaloud.pipeline.dialogue.labels import (
    CONTENT,
    DEVICE,
    DROPPED,
    GLUE,
    LIST,
    MANNER,
    OTHER,
    PART,
    PLAIN,
    ROW,
    SAME,
    TARGET,
)
from askaloud.pipeline.dialogue.model import DialogueModel

PREFIX = "dialogue "  # tells these forests from the matcher's in a reading's decisions
ANY_TURN = "any"  # the kind under which the glue of plain follow-ups is listed
SURELY_GLUE = 0.95
_MEANINGFUL_SETS = frozenset(("negation", "less", "more", "before", "after", "most", "least", "average"))


@dataclass(frozen=True, slots=True)
class Tagged:
    """A follow-up as the forests see it."""

    sentence: Sentence
    parts: tuple[str, ...]
    manner: str
    target: str
    decisions: tuple[Decision, ...]

    def runs(self) -> list[tuple[str, Sentence]]:
        """Each stretch of words with one part."""
        grouped = groupby(zip(self.parts, self.sentence, strict=True), key=lambda pair: pair[0])
        return [(part, tuple(token for _, token in pairs)) for part, pairs in grouped]


class Tagger:
    def __init__(self, model: DialogueModel, vocabulary: Vocabulary) -> None:
        self._model, self._vocabulary = model, vocabulary

    def sample(self, sentence: Sentence) -> Sample:
        return Sample(self._model.lexicon.symbols(sentence, self._vocabulary))

    def is_glue(self, token: Token) -> bool:
        return self._model.lexicon.is_glue(token)

    def knows(self, token: Token) -> bool:
        return self.is_glue(token) or not self._vocabulary.is_unknown(token)

    def votes(self, forest: str, sample: Sample) -> dict[str, float]:
        found = self._model.forests.get(forest)
        return found.probabilities(sample) if found else {}

    def decide(self, forest: str, sample: Sample) -> Decision:
        votes = self.votes(forest, sample)
        label = max(votes, key=votes.__getitem__)
        return Decision(PREFIX + forest, sample, label, votes[label])

    def tag(self, sentence: Sentence, sample: Sample) -> Tagged:
        decisions = [self.decide(forest, sample) for forest in (MANNER, TARGET, DEVICE)]
        manner, target, device = (decision.label for decision in decisions)
        kinds, parts = kinds_of_turn(manner, target, device), list[str]()
        for at, token in enumerate(sentence):
            decision = self.decide(PART, word_sample(sample, at, parts, kinds))
            parts.append(decision.label if self._may_be(decision, sentence, at, kinds) else CONTENT)
            if parts[-1] not in (CONTENT, GLUE) or (parts[-1] == GLUE and not is_harmless(token)):
                decisions.append(decision)
        return Tagged(sentence, tuple(parts), manner, target, tuple(decisions))

    def _may_be(self, decision: Decision, sentence: Sentence, at: int, kinds: Sequence[str]) -> bool:
        """Whatever the trees say, a word is kept from the matcher only where it is known to be fit for that.

        "Cancel" is glue in "cancel the price limit", which drops something, and not in "cancel my order".
        """
        token, lexicon, part = sentence[at], self._model.lexicon, decision.label
        if part == DROPPED or (part == ROW and any(meaning.label == "ordinal" for meaning in token.meanings)):
            return True  # such words must then name a condition or a row
        same_left, same_right = lexicon.was_glue_beside(sentence, at)
        sure = decision.probability >= SURELY_GLUE
        if is_harmless(token):
            return same_left or same_right or sure
        if {ANY_TURN, *kinds, *[OTHER] * (LIST in kinds)}.isdisjoint(lexicon.glue.get(token.text, ())):
            return False
        if not _MEANINGFUL_SETS.isdisjoint(token.kinds) and any(
            t.meanings for t in sentence[at + 1 : at + 4]
        ):
            return same_right
        return same_left or same_right or sure


def kinds_of_turn(manner: str, target: str, device: str) -> list[str]:
    """The labels that set a follow-up apart from a plain one."""
    return [label for label in (manner, target, device) if label not in (PLAIN, SAME, GLUE)]


def word_sample(whole: Sample, at: int, parts_before: Sequence[str], kinds: Sequence[str]) -> Sample:
    facts = (*(f"just after {part}" for part in parts_before[-1:]), *(f"turn: {kind}" for kind in kinds))
    return Sample(whole.tokens, at, frozenset(facts))


def is_harmless(token: Token) -> bool:
    """Whether the language counts it among the words that mean little by themselves."""
    kinds = [kind for kind in token.kinds if not kind.startswith("hint_")]
    return bool(kinds) and not token.meanings and _MEANINGFUL_SETS.isdisjoint(kinds)
