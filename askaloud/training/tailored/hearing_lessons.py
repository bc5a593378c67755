"""What a domain's recognizer learns from: its examples, and the variations that speakers make on them."""

from collections.abc import Sequence
from random import Random

from askaloud.core.domain import Domain
from askaloud.matcher.tailored.nesting.phrase import InnerPhrase, unfolded
from askaloud.matcher.tailored.outline import UNKNOWN_WORD, TailoredOutline
from askaloud.parser import Parser
from askaloud.parser.sentence import Token
from askaloud.pipeline.speech.hearing import count_ngrams
from askaloud.recognizer.counts import UNKNOWN
from askaloud.training.tailored.lessons import Lessons, phrases_of, vocabulary_of
from askaloud.training.tailored.variations import Varier
from askaloud.training.templates import Templates

# Small talk, corrections and requests that must be refused, which have to be heard for what they are.
VARIATIONS = 1000
VARIATIONS_WEIGHT = 0.08  # of all of them together, where the examples weigh 1


def count_lessons(
    lessons: Lessons,
    templates: Templates,
    parser: Parser,
    domain: Domain,
    followups: Sequence[tuple[Sequence[Token | str], float]] = (),
) -> bytes:
    """The recognizer's n-gram counts."""
    outlines = [outline for _, outline in lessons.taught]
    varier = Varier(
        outlines, vocabulary_of(outlines, templates, domain), phrases_of(templates, parser), Random(0)
    )
    weight = VARIATIONS_WEIGHT * sum(outline.weight for outline in outlines) / VARIATIONS
    weighted = [(o, o.weight) for o in outlines] + [(o, weight) for o in varier.variations(VARIATIONS)]
    sentences = [(_class_words(o, domain), weight) for o, weight in weighted]
    names = (
        (use["label"], token)
        for example, outline in lessons.taught
        if example.place  # a template draws its names at random
        for token, use in zip(outline.sentence, outline.uses, strict=True)
        if use.get("label") in domain.classes
    )
    return count_ngrams([*sentences, *followups], parser, domain, names)


def _class_words(outline: TailoredOutline, domain: Domain) -> list[Token | str]:
    """The sentence for the n-gram, with each name's class in its place."""
    words: list[Token | str] = []
    for token, use in zip(outline.sentence, outline.uses, strict=True):
        if isinstance(token, InnerPhrase):
            words += unfolded(token.inner)
        elif UNKNOWN_WORD in use:
            words.append(UNKNOWN)
        else:
            words.append(label if (label := use.get("label", "")) in domain.classes else token)
    return words
