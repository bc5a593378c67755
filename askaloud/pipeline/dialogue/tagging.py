"""Asking the dialogue's forests about one turn."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import dropwhile, groupby, pairwise

from askaloud.matcher.kct import Sample
from askaloud.matcher.reading import Decision
from askaloud.matcher.tailored.vocabulary import Vocabulary
from askaloud.parser.listed_words import listed_words
from askaloud.parser.sentence import Sentence, Token
from askaloud.pipeline.dialogue import labels
from askaloud.pipeline.dialogue.lexicon import governs, is_harmless
from askaloud.pipeline.dialogue.model import DialogueModel

PREFIX = "dialogue "  # tells these forests from the matcher's in a reading's decisions
ANY_TURN = "any"  # the kind under which the glue of plain follow-ups is listed
WINDOW = 2  # words on either side; the forests for the whole turn have said what lies beyond
# Glue is kept from the matcher, so a harmless word needs the first, and a word in new company the second.
LIKELY_GLUE, SURELY_GLUE = 0.8, 0.95
# Doubt between these seldom changes the frame.
_ALIKE_MANNERS = (
    (labels.PLAIN, labels.INSTEAD, labels.WITHIN),
    (labels.ALSO, labels.INCLUDE),
    (labels.WITHOUT, labels.REMOVE),
)
WORTH_A_TRY = 0.1  # a target or a device that the trees thought this likely, if the first leads nowhere


@dataclass(frozen=True, slots=True)
class Tagged:
    """A follow-up as the forests see it."""

    sentence: Sentence
    parts: tuple[str, ...]
    manner: str
    target: str
    device: str
    probability: float
    decisions: tuple[Decision, ...]

    def runs(self) -> list[tuple[str, Sentence]]:
        """Each stretch of words with one part."""
        grouped = groupby(zip(self.parts, self.sentence, strict=True), key=lambda pair: pair[0])
        return [(part, tuple(token for _, token in pairs)) for part, pairs in grouped]


class TurnTagger:
    def __init__(self, model: DialogueModel, vocabulary: Vocabulary, language: str) -> None:
        self._forests, self.lexicon, self._vocabulary = model.forests, model.lexicon, vocabulary
        self._lists, places = listed_words(language, "syntax"), listed_words(language, "places")
        self._asking_for_more = self._lists.get("asking for more", ())
        self._ends = {*places["first"], *places["last"]}
        self._idle = {word for kind in ("article", "row", "asking") for word in places.get(kind, ())}

    def sample(self, sentence: Sentence, recalled: Collection[int] = ()) -> Sample:
        return Sample(self.lexicon.symbols(sentence, self._vocabulary, recalled))

    def knows(self, token: Token) -> bool:
        return self.lexicon.is_glue(token) or not self._vocabulary.is_unknown(token)

    def ranked(self, forest: str, sample: Sample) -> list[Decision]:
        """Every label of the forest, the likeliest first."""
        votes = self._forests[forest].probabilities(sample) if forest in self._forests else {}
        return [
            Decision(PREFIX + forest, sample, label, votes[label])
            for label in sorted(votes, key=lambda label: -votes[label])
        ]

    def taggings(self, sentence: Sentence, sample: Sample) -> Iterator[Tagged]:
        """The likeliest, then those with the runner-up for the target or the device."""
        manners, targets, devices = (
            self.ranked(f, sample) for f in (labels.MANNER, labels.TARGET, labels.DEVICE)
        )
        if _opens_with_no(sentence):
            manners = [manner for manner in manners if manner.label != labels.WITHOUT]
            manners[0] = replace(manners[0], probability=1 - sum(m.probability for m in manners[1:]))
        if (
            targets[0].label == labels.SAME
            and " ".join(t.text for t in sentence[:2]) in self._asking_for_more
        ):
            targets = [
                replace(targets[0], label=labels.OTHER)
            ]  # "when does" can't be answered with the same rows
        choices = [(targets[0], devices[0])]
        choices += [(other, devices[0]) for other in targets[1:2] if other.probability >= WORTH_A_TRY]
        choices += [(targets[0], other) for other in devices[1:2] if other.probability >= WORTH_A_TRY]
        for target, device in choices:
            tagged = self._tag(sentence, sample, manners[0], target, device)
            if self._has_only_content(tagged):
                tagged = _as_content(tagged, target.probability)
            elif _only_negates(tagged):
                parts = (labels.GLUE, *[labels.CONTENT] * (len(sentence) - 1))
                probability = tagged.probability / device.probability  # the device no longer counts
                tagged = replace(
                    tagged, parts=parts, manner=labels.WITHOUT, device=labels.GLUE, probability=probability
                )
            yield tagged
        if "negation" in sentence[0].kinds and not any(t.meanings or t.after_pause for t in sentence[1:]):
            yield _as_content(tagged, target.probability)  # "no stops", where "stops" alone says nothing

    def _has_only_content(self, tagged: Tagged) -> bool:
        """Whatever the trees say: "with stops" lets nothing go, and "no A, no B" corrects nothing."""
        sentence, lists = tagged.sentence, self._lists
        negated = [
            before for before, token in pairwise(sentence) if "negation" in before.kinds and token.meanings
        ]
        if len(negated) > 1 and negated[0] is sentence[0]:
            return not sentence[1].after_pause
        if negated[:1] == [sentence[0]] and _goes_on_to_another_kind(sentence):
            return labels.DROPPED not in tagged.parts
        words = [token.text for token in sentence]
        kept = [word for word, part in zip(words, tagged.parts, strict=True) if part != labels.DROPPED]
        if any(word in self._ends and word not in kept for word in words):  # "whichever leaves last"
            return True
        only_asks = set(kept) <= {*lists.get("having", ()), *self._idle} and labels.DROPPED in tagged.parts
        has = any(word in lists.get("having", ()) and word not in lists.get("and", ()) for word in words)
        lets_go = any("negation" in t.kinds or t.text in lists.get("any", ()) for t in sentence)
        return only_asks and has and not lets_go

    def _tag(
        self, sentence: Sentence, sample: Sample, manner: Decision, target: Decision, device: Decision
    ) -> Tagged:
        kinds = kinds_of_turn(manner.label, target.label, device.label)
        voted = [self.ranked(labels.PART, word_sample(sample, at, kinds))[0] for at in range(len(sentence))]
        if device.label != labels.GLUE and all(decision.label != labels.DEVICE for decision in voted):
            at = self._likeliest_device(voted)  # the turn has one, so some word must be it
            voted[at] = replace(voted[at], label=labels.DEVICE, probability=device.probability)
        voted = [replace(d, label=device.label) if d.label == labels.DEVICE else d for d in voted]
        parts = tuple(
            decision.label if self._may_be(voted, sentence, at, kinds) else labels.CONTENT
            for at, decision in enumerate(voted)
        )
        parts = tuple(
            labels.GLUE if part == labels.CONTENT and self._is_known_glue(sentence, at, kinds) else part
            for at, part in enumerate(_bridged(parts, sentence))
        )
        telling = [
            d for d, part in zip(voted, parts, strict=True) if part not in (labels.CONTENT, labels.GLUE)
        ]
        alike = next((group for group in _ALIKE_MANNERS if manner.label in group), (manner.label,))
        probability = sum(d.probability for d in self.ranked(labels.MANNER, sample) if d.label in alike)
        probability = max(probability, manner.probability)
        probability *= target.probability * device.probability
        probability *= min((d.probability for d in telling if d.label == labels.DROPPED), default=1)
        decisions = (manner, target, device, *telling)
        return Tagged(sentence, parts, manner.label, target.label, device.label, probability, decisions)

    def _likeliest_device(self, voted: Sequence[Decision]) -> int:
        shares = [self._forests[labels.PART].probabilities(d.sample).get(labels.DEVICE, 0) for d in voted]
        return shares.index(max(shares))

    def _is_known_glue(self, sentence: Sentence, at: int, kinds: Sequence[str]) -> bool:
        """Whether it is an opening "no,", or the templates had it as glue in such a turn and such company."""
        if at == 0 and _opens_with_no(sentence):
            return True
        token = sentence[at]
        if token.kinds or token.meanings or set(kinds).isdisjoint(self.lexicon.glue.get(token.text, ())):
            return False
        return all(self.lexicon.was_glue_beside(sentence, at))

    def _may_be(self, voted: Sequence[Decision], sentence: Sentence, at: int, kinds: Sequence[str]) -> bool:
        """Whatever the trees say, a word is kept from the matcher only where it is known to be fit for that.

        "Cancel" is glue in "cancel the price limit", which drops something, and not in "cancel my order".
        """
        token, part, probability = sentence[at], voted[at].label, voted[at].probability
        if part == labels.ROW and "question" in token.kinds:
            return False
        if part == labels.DROPPED or (part == labels.ROW and token.whole_number("ordinal") > 0):
            return True  # such words must then name a condition or a row
        before_content = any(later.label == labels.CONTENT for later in voted[at + 1 : at + 3])
        if "about" in token.kinds and before_content and not self.lexicon.was_glue_beside(sentence, at)[0]:
            return False  # "what about five", but "about five"
        if is_harmless(token):
            return part != labels.GLUE or not before_content or probability >= LIKELY_GLUE
        governing = governs(token) and before_content and part == labels.GLUE
        allowed = {part, *kinds, *[labels.OTHER] * (labels.LIST in kinds), *[ANY_TURN] * (not governing)}
        if allowed.isdisjoint(self.lexicon.glue.get(token.text, ())):
            return False
        same_left, same_right = self.lexicon.was_glue_beside(sentence, at)
        return same_right if governing else same_left or same_right or probability >= SURELY_GLUE


def _as_content(tagged: Tagged, probability: float) -> Tagged:
    """With every word left to the matcher."""
    parts = (labels.CONTENT,) * len(tagged.sentence)
    return replace(tagged, parts=parts, manner=labels.PLAIN, device=labels.GLUE, probability=probability)


def _goes_on_to_another_kind(sentence: Sentence) -> bool:
    """Whether a pause parts "no X" from a value that can't take its place: "no mornings, Friday"."""
    rest = dropwhile(lambda token: not token.after_pause, sentence[1:])
    later, own = ({m.label for token in tokens for m in token.meanings} for tokens in (rest, sentence[1:2]))
    return not sentence[1].after_pause and bool(later) and own.isdisjoint(later)


def _opens_with_no(sentence: Sentence) -> bool:
    """As in "no, after five", which corrects and does not exclude."""
    return len(sentence) > 1 and "negation" in sentence[0].kinds and sentence[1].after_pause


def _only_negates(tagged: Tagged) -> bool:
    """With nothing to take its place, "not" before an earlier value excludes it and does not just drop it."""
    first, *rest = tagged.sentence
    little = ("preposition", "determiner")
    said = [
        (t, part) for t, part in zip(rest, tagged.parts[1:], strict=True) if not set(little) & set(t.kinds)
    ]
    values = bool(said) and all(token.meanings and part == labels.DROPPED for token, part in said)
    return values and "negation" in first.kinds


def _bridged(parts: tuple[str, ...], sentence: Sentence) -> tuple[str, ...]:
    """A little word makes one name of two dropped words ("time of day"), and one list of two values."""
    bridged = list(parts)
    for at in range(1, len(parts) - 1):
        before, token, after = sentence[at - 1 : at + 2]
        beside = {parts[at - 1], parts[at + 1]}
        if beside == {labels.DROPPED} and "preposition" in token.kinds:
            bridged[at] = labels.DROPPED
        elif beside == {labels.CONTENT} and before.meanings and after.meanings and "function" in token.kinds:
            bridged[at] = labels.CONTENT
    return tuple(bridged)


def kinds_of_turn(manner: str, target: str, device: str) -> list[str]:
    """The labels that set a follow-up apart from a plain one."""
    return [
        label for label in (manner, target, device) if label not in (labels.PLAIN, labels.SAME, labels.GLUE)
    ]


def word_sample(whole: Sample, at: int, kinds: Sequence[str]) -> Sample:
    start = max(at - WINDOW, 0)
    return Sample(
        whole.tokens[start : at + WINDOW + 1], at - start, frozenset(f"turn: {kind}" for kind in kinds)
    )
