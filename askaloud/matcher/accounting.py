"""Accounting for every word, so that no rows come back for a question with a part left out."""

from collections.abc import Mapping

from askaloud.matcher.kct import Forest, Sample
from askaloud.matcher.keywords import Keywords, keyword_positions
from askaloud.matcher.outline import FILLER, NONE, SCRAPPED, Outline
from askaloud.matcher.reading import Decision, Refusal
from askaloud.matcher.variations import ACTION, NAME, THING
from askaloud.matcher.vocabulary import Symbols, Vocabulary
from askaloud.parser.sentence import Sentence

# The least probability of being filler at which a word may be passed over.
UNKNOWN_FILLER = 0.5
KEYWORD_FILLER = 0.08


class Accountant:
    """Checks one sentence."""

    def __init__(
        self,
        sentence: Sentence,
        symbols: Symbols,
        vocabulary: Vocabulary,
        keywords: Keywords,
        forests: Mapping[str, Forest],
    ) -> None:
        self._sentence, self._symbols = sentence, symbols
        self._vocabulary, self._keywords, self._forests = vocabulary, keywords, forests
        self.decisions: list[Decision] = []
        self.probability = 1.0  # that the verdict on the unknown words is right

    def impossible_value(self) -> Refusal | None:
        for token in self._sentence:
            if token.meanings and all(meaning.label == "impossible" for meaning in token.meanings):
                return Refusal("value_is_possible", str(token.meanings[0].value))
        return None

    def unknown_word(self) -> Refusal | None:
        """Refuse for the unknown word that most surely matters, unless all are filler."""
        unknown = [at for at, token in enumerate(self._sentence) if self._vocabulary.is_unknown(token)]
        votes = {at: self._vote("stranger", at) for at in unknown}
        if not votes:
            return None
        at = min(votes, key=lambda at: votes[at].get(FILLER, 0))
        filler = votes[at].pop(FILLER, 0)
        passed = filler >= UNKNOWN_FILLER
        label = FILLER if passed else max(votes[at], key=votes[at].__getitem__, default=THING)
        self.probability = filler if passed else 1 - filler
        self.decisions.append(Decision("stranger", Sample(self._symbols, at), label, self.probability))
        if passed:
            return None
        start, end = at, at + 1
        while start - 1 in unknown or (
            start and self._sentence[start - 1].capitalised and label.startswith(NAME)
        ):
            start -= 1
        while end in unknown:
            end += 1
        words = " ".join(token.written for token in self._sentence[start:end])
        return Refusal("words_are_known", _unknown_reason(label, words))

    def unused_word(self, outline: Outline) -> Refusal | None:
        """Refuse for a value or a keyword that this outline passes over."""
        kept = [at for at in outline.roles() if outline.uses[at]["mode"] != SCRAPPED]
        if not kept and all(token.kinds or self._vocabulary.is_unknown(token) for token in self._sentence):
            words = self._vocabulary.words
            if not any(words.get(token.text) for token in self._sentence):
                return Refusal("asks_the_database", "I didn't find a question in that.")
        for at, token in enumerate(self._sentence):
            if token.meanings and at not in kept and not self._may_be_idle(outline, at, kept):
                return Refusal(
                    "values_are_used", f"I don't see how '{token.written}' fits into the question."
                )
        for at, accounted in keyword_positions(outline, self._symbols, self._keywords):
            if not accounted and self._vote("keyword", at).get(FILLER, 0) < KEYWORD_FILLER:
                written = self._sentence[at].written
                return Refusal("keywords_are_used", f"I don't see how '{written}' fits into the question.")
        return None

    def _may_be_idle(self, outline: Outline, at: int, kept: list[int]) -> bool:
        token, role = self._sentence[at], outline.uses[at]["role"]
        if role != NONE:  # scrapped, so something must have taken its place
            return any(outline.uses[other]["role"] == role for other in kept)
        repeated = any(self._sentence[other].meanings == token.meanings for other in kept)
        return repeated or self._vocabulary.is_idle_word(token)

    def _vote(self, name: str, at: int) -> dict[str, float]:
        forest = self._forests.get(name)
        return dict(forest.probabilities(Sample(self._symbols, at))) if forest else {}


def _unknown_reason(label: str, words: str) -> str:
    if label.startswith(NAME):
        return f"I don't know the {label.removeprefix(NAME).replace('_', ' ')} '{words}'."
    if label == ACTION:
        return f"I can only look things up, and I don't know what to do with '{words}'."
    return f"This database has nothing that I know of about '{words}'."
