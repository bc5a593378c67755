"""Reading a follow-up's content with the matcher, so that every guard on a question holds for it too.

The content is made into a short question, and the matcher's forests are told what the context has settled.
"""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache

from askaloud.matcher.kct import Sample
from askaloud.matcher.reading import Reading
from askaloud.matcher.tailored.matcher import TailoredMatcher, among
from askaloud.matcher.tailored.outline import NONE, REJECT
from askaloud.matcher.tailored.vocabulary import Symbols
from askaloud.parser.sentence import Sentence

# The matcher has seen few questions as short as these, and doubts them for that alone.
SURELY_NO_QUESTION = 0.9


@dataclass(frozen=True, slots=True)
class Fragment:
    sentence: Sentence
    # Words from the context that most questions have. The forests for the whole sentence see them at
    # `anchor_at`, so that it looks like the questions that they were grown on; they get no roles.
    anchor: Sentence = ()
    anchor_at: int = 0
    subject: str | None = None  # if it is settled
    shows: bool = True  # False if the fragment can't ask for attributes
    roles: Mapping[int, Collection[str]] = field(default_factory=dict)  # those left open, by position
    half: str | None = None  # of the day, for a time said without one


def read_fragment(fragment: Fragment, matcher: TailoredMatcher) -> Reading:
    sentence, at = fragment.sentence, fragment.anchor_at
    plain = matcher.vocabulary.symbols(sentence)
    anchored = matcher.vocabulary.symbols((*sentence[:at], *fragment.anchor, *sentence[at:]))
    steering = _Steering(fragment, plain, anchored)
    reading = matcher.steered(steering.votes).read_plainly(sentence)
    decisions = (
        replace(decision, sample=steering.seen(decision.sample))
        for decision in reading.decisions
        if not (decision.forest == "subject" and fragment.subject)
    )
    return replace(reading, decisions=tuple(decisions))


@dataclass(frozen=True, slots=True)
class _Steering:
    """Holds the forests' votes to what the context has settled."""

    fragment: Fragment
    plain: Symbols
    anchored: Symbols

    def seen(self, sample: Sample) -> Sample:
        if sample.focus is None and sample.tokens == self.plain and self.fragment.anchor:
            return _sample(self.anchored, sample.facts)
        return sample

    def votes(
        self, name: str, sample: Sample, ask: Callable[[Sample], Mapping[str, float]]
    ) -> Mapping[str, float]:
        fragment = self.fragment
        if sample.tokens != self.plain:  # a phrase inside the fragment, which is a question of its own
            return ask(sample)
        votes = ask(self.seen(sample))
        if name == "subject" and votes.get(REJECT, 0) < SURELY_NO_QUESTION:
            return among(votes, [fragment.subject] if fragment.subject else votes.keys() - {REJECT})
        if name == "show 1" and not fragment.shows:
            return {NONE: 1.0}
        if name == "half" and fragment.half:
            return {fragment.half: 1.0}
        if name == "role" and sample.focus is not None and sample.focus in fragment.roles:
            return among(votes, fragment.roles[sample.focus])
        return votes


@lru_cache(maxsize=16)
def _sample(symbols: Symbols, facts: frozenset[str]) -> Sample:
    """Many forests ask about one sample, which keeps its index."""
    return Sample(symbols, None, facts)
