"""Accounting for every word, so that no rows come back for a question with a part left out."""

from collections.abc import Iterator
from dataclasses import replace

from askaloud.core.frame import Frame
from askaloud.matcher.claims import Claim, gap_refusal
from askaloud.matcher.kct import Sample
from askaloud.matcher.reading import NO_PLACE, Decision, Refusal
from askaloud.matcher.tailored.alternatives import lost_choices, several_routes
from askaloud.matcher.tailored.clauses import clause_around, word_in_context
from askaloud.matcher.tailored.describing import Descriptions
from askaloud.matcher.tailored.effects import Gap, lost_effects
from askaloud.matcher.tailored.keywords import (
    claimed_words,
    keyword_positions,
    links_of,
    wordless_parts,
)
from askaloud.matcher.tailored.knowledge import Knowledge
from askaloud.matcher.tailored.measures import in_asked_order, lost_attributes, lost_extremes, lost_sort_keys
from askaloud.matcher.tailored.negations import Negations, idle_negations
from askaloud.matcher.tailored.outline import (
    ACTION,
    FILLER,
    NAME,
    NONE,
    SCRAPPED,
    THING,
    UNKNOWN_WORD,
    TailoredOutline,
)
from askaloud.matcher.tailored.vocabulary import Symbols
from askaloud.matcher.values import is_listed_range
from askaloud.parser.sentence import Sentence, as_written

# The least probability of being filler at which a word may be passed over.
UNKNOWN_FILLER = 0.5
KEYWORD_FILLER = 0.01  # low, since a doubt above it still lowers the confidence
# Below these, passing over a word counts against a reading. A lost "not" turns the question round.
SURELY_FILLER, SURELY_IDLE_NEGATION = 0.125, 0.7
_NEARLY_ALWAYS = 0.7  # a word that has an effect this often is no filler beside the values
SHOWS_ANOTHER = 0.05  # how well a frame fits that shows what no example with its asked noun does


class Accountant:
    """Checks one sentence."""

    def __init__(self, sentence: Sentence, symbols: Symbols, known: Knowledge) -> None:
        self._sentence, self._symbols = sentence, symbols
        self._vocabulary, self._keywords, self._forests = known.vocabulary, known.keywords, known.forests
        self._ignored, self._places = known.inventory.ignored, known.places
        self._asks, self._answers = known.asks, known.inventory.answers
        self._domain, self._language = known.domain, known.domain.language
        self.decisions: list[Decision] = []
        self.probability = 1.0  # that the verdict on the unknown words is right

    def unknown_word(self) -> Refusal | None:
        """Refuse for the unknown word that most surely matters, unless all are filler."""
        unknown = [at for at, token in enumerate(self._sentence) if self._vocabulary.is_unknown(token)]
        votes = {at: self._vote(UNKNOWN_WORD, at) for at in unknown}
        if not votes:
            return None
        at = min(votes, key=lambda at: votes[at].get(FILLER, 0))
        filler = votes[at].pop(FILLER, 0)
        passed = filler >= UNKNOWN_FILLER
        label = FILLER if passed else max(votes[at], key=votes[at].__getitem__, default=THING)
        self.probability = filler if passed else 1 - filler
        self.decisions.append(Decision(UNKNOWN_WORD, self._context(at), label, self.probability))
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
        refusal = Refusal("words_are_known", _unknown_reason(label, words))
        return refusal if label == ACTION else self._about(refusal, range(start, end))

    def account(self, outline: TailoredOutline, frame: Frame) -> tuple[float, Refusal | None]:
        """How well the outline fits the words, from 0 to 1, and the refusal if it leaves one out."""
        if refusal := self._unused_value(outline) or self._wordless_part(outline):
            return 0, refusal
        is_answered = self._asks.are_answered(outline, self._answers)
        if not is_answered and (refusal := self._asks.second_question(self._sentence)):
            return 0, refusal
        if refusal := several_routes(outline, self._language):
            return 0, refusal
        for claim, words in self._gaps(outline, frame):
            refusal = gap_refusal(claim, as_written(self._sentence[words.start : words.stop]))
            return 0, self._about(refusal, words) if claim == Claim.VALUE else refusal
        fit = 1.0 if is_answered else SHOWS_ANOTHER
        for at, accounted in keyword_positions(outline, self._symbols, self._keywords):
            filler = 1 if accounted else self._vote("keyword", at).get(FILLER, 0)
            if filler < KEYWORD_FILLER:
                refusal = Refusal("keywords_are_used", NO_PLACE.format(self._sentence[at].written))
                return 0, self._about(refusal, range(at, at + 1))
            negation = "negation" in self._sentence[at].kinds
            fit *= min(1, filler / (SURELY_IDLE_NEGATION if negation else SURELY_FILLER))
        return fit, None

    def in_asked_order(self, frame: Frame) -> Frame:
        return in_asked_order(frame, len(self._sentence), self._links, self._named)

    def _gaps(self, outline: TailoredOutline, frame: Frame) -> Iterator[Gap]:
        """What the outline leaves out that no tree may take for filler."""
        facts = frozenset({f"subject {outline.subject}"})

        def votes(name: str, sentence: Sentence) -> dict[str, float]:
            return self._forests[name].probabilities(Sample(self._vocabulary.symbols(sentence), facts=facts))

        sentence, language = self._sentence, self._language
        yield from Negations(outline, self._places, language, self._links, self._vocabulary.is_own).lost()
        yield from lost_effects(outline, self._places, self._domain)
        for claim, words in idle_negations(outline, self._links, votes):
            said = " ".join(token.text for token in self._sentence[words.start : words.stop])
            if said not in self._vocabulary.fixed_phrases.values():  # "non stop" is one word
                yield claim, words
        yield from lost_choices(outline, language, self._links)
        yield from lost_extremes(sentence, frame, self._places, language)
        yield from lost_attributes(sentence, frame, self._domain, self._links)
        yield from lost_sort_keys(sentence, frame, language, self._links, self._named)
        yield from ((Claim.VALUE, words) for words in self._lost_descriptions(outline, frame))

    def _lost_descriptions(self, outline: TailoredOutline, frame: Frame) -> Iterator[range]:
        sentence, vocabulary = self._sentence, self._vocabulary
        claimed, unused = claimed_words(outline, self._symbols, self._keywords)
        yield from (
            range(at, at + 1) for at in self._asks.nouns_left_out(sentence, frame) if at not in claimed
        )
        yield from (range(at, at + 1) for at in sorted(unused) if self._always_counts(outline, at))
        claimed = {
            at
            for at in claimed
            if at in outline.roles()
            or "function" not in sentence[at].kinds
            or "negation" in sentence[at].kinds
        }
        own = [at for at, token in enumerate(sentence) if vocabulary.is_own(token)]
        bare = [
            at for at in own if vocabulary.has_no_set(sentence[at]) and not self._asks.is_a_noun(sentence[at])
        ]
        yield from Descriptions(sentence, self._language, claimed, own, unused, bare).unclaimed()

    def _always_counts(self, outline: TailoredOutline, at: int) -> bool:
        """Whether it follows a value of its clause, and nearly always gives a condition or a ranking."""
        has_a_value = any(n in outline.roles() for n in range(clause_around(self._sentence, at).start, at))
        effects = (
            n for part, n in self._links(at).items() if part.startswith(("global ", "least ", "greatest "))
        )
        return has_a_value and not self._sentence[at].kinds and sum(effects) >= _NEARLY_ALWAYS

    def _links(self, at: int) -> dict[str, float]:
        return links_of(self._symbols[at], self._keywords)

    def _named(self, at: int) -> set[str]:
        return self._asks.named_by(self._sentence[at])

    def _about(self, refusal: Refusal, words: range) -> Refusal:
        kept = (
            at for at, token in enumerate(self._sentence) if token.meanings or self._vocabulary.is_own(token)
        )
        phrase = Descriptions(self._sentence, self._language, set(kept) - set(words)).around(words)
        return replace(refusal, words=self._sentence[phrase.start : phrase.stop])

    def _unused_value(self, outline: TailoredOutline) -> Refusal | None:
        kept = [at for at in outline.roles() if outline.uses[at]["mode"] != SCRAPPED]
        own = (token.text in self._vocabulary.words and not token.kinds for token in self._sentence)
        named = (at for at in kept if outline.uses[at]["label"] != "date")  # "today" is in any small talk
        if not any(own) and next(named, None) is None:
            return Refusal("asks_the_database", "I didn't find a question in that.")
        for at, token in enumerate(self._sentence):
            if token.meanings and at not in kept and not self._may_be_idle(outline, at, kept):
                refusal = Refusal("values_are_used", NO_PLACE.format(token.written))
                return replace(refusal, words=(token,))
        return None

    def _wordless_part(self, outline: TailoredOutline) -> Refusal | None:
        if wordless_parts(outline, self._symbols, self._keywords):
            return Refusal("parts_have_words", "I can't make out how the parts of that fit together.")
        return None

    def _may_be_idle(self, outline: TailoredOutline, at: int, kept: list[int]) -> bool:
        token, role = self._sentence[at], outline.uses[at]["role"]
        if role != NONE:  # scrapped, so something must have taken its place
            return any(outline.uses[other]["role"] == role for other in kept)
        repeated = any(self._sentence[other].meanings == token.meanings for other in kept)
        ignored = any(m.label in self._ignored.get(outline.subject, ()) for m in token.meanings)
        # Beside the values, a number that is no pronoun counts something: "two tickets to Rome".
        counts = any(m.label == "number" and m.value != 1 for m in token.meanings)
        is_beside = any(other in kept for other in clause_around(self._sentence, at))
        has_a_noun = any(map(self._asks.is_a_noun, self._sentence[at + 1 : at + 2]))
        is_apart = not (counts and (is_beside or has_a_noun))
        # A period of the day is a greeting, or goes with an hour or the earliest, or else it counts.
        is_a_greeting = at > 0 and "polite" in self._sentence[at - 1].kinds
        columns = [outline.uses[other]["column"] for other in kept] + [outline.whole.get("best 1", NONE)]
        is_timed = any(self._domain.column(column).stored == "hhmm" for column in columns)
        limits = any(is_listed_range(m.value) for m in token.meanings) and not (is_a_greeting or is_timed)
        return repeated or ignored or (self._vocabulary.is_idle_word(token) and is_apart and not limits)

    def _vote(self, name: str, at: int) -> dict[str, float]:
        forest = self._forests.get(name)
        return forest.probabilities(self._context(at)) if forest else {}

    def _context(self, at: int) -> Sample:
        return word_in_context(self._sentence, self._symbols, at)


def _unknown_reason(label: str, words: str) -> str:
    if label.startswith(NAME):
        return f"I don't know the {label.removeprefix(NAME).replace('_', ' ')} '{words}'."
    if label == ACTION:
        return f"I can only look things up, and I don't know what to do with '{words}'."
    return f"This database has nothing that I know of about '{words}'."
