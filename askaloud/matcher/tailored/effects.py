"""Words that call for an effect on the frame. No tree may pass one over as filler."""

from itertools import pairwise

from askaloud.core.conditions import nested_frames
from askaloud.core.frame import AnyOf, Frame
from askaloud.matcher.reading import NO_PLACE, Refusal
from askaloud.matcher.tailored.clauses import clause_around
from askaloud.parser.linking.linker import words_with_cues
from askaloud.parser.sentence import Sentence, Token

_LARGEST_COUNT = 100  # a greater number after a superlative names a model or a route
_BOUNDS = frozenset(("before", "after"))
_COMPARING = _BOUNDS | {"about", "more", "less"}


def lost_effect(sentence: Sentence, frame: Frame, language: str) -> Refusal | None:
    return lost_place_in_order(sentence, frame, language) or _lost_relation(sentence, frame)


def lost_place_in_order(sentence: Sentence, frame: Frame, language: str) -> Refusal | None:
    """An ordinal before a superlative, or a count after one, that the frame does nothing about."""
    superlatives = words_with_cues(language, "max", "min")
    used = {frame.limit, *(test.value for inner in nested_frames(frame) for test in inner.constraints())}
    for first, second in pairwise(sentence):
        words = f"{first.written} {second.written}"
        if second.after_pause:
            continue
        if _whole(first, "ordinal") > 1 and second.text in superlatives:
            return Refusal("ordinal_is_claimed", f"I can find the first or the top few, but not '{words}'.")
        count = _whole(second, "number")
        if first.text.split()[-1] in superlatives and 1 < count <= _LARGEST_COUNT and count not in used:
            return Refusal("values_are_used", NO_PLACE.format(words))
    return None


def _lost_relation(sentence: Sentence, frame: Frame) -> Refusal | None:
    frames = list(nested_frames(frame))
    has_a_bound = any(
        test.operator in ("<", "<=", ">", ">=", "between") for inner in frames for test in inner.constraints()
    )
    has_a_choice = any(isinstance(condition, AnyOf) for inner in frames for condition in inner.where)
    for at, token in enumerate(sentence[:-1]):
        following = sentence[at + 1]
        lost_bound = not _BOUNDS.isdisjoint(token.kinds) and "function" in token.kinds and not has_a_bound
        # "To or from Rome" is two conditions, but "on or before Friday" is one.
        lost_choice = (
            token.text == "or"
            and "preposition" in sentence[max(at - 1, 0)].kinds
            and _COMPARING.isdisjoint(following.kinds)
            and not has_a_choice
        )
        # In a clause with no value it may be an aside: "after the party, I'd like ...".
        if (lost_bound or lost_choice) and any(sentence[n].meanings for n in clause_around(sentence, at)):
            words = f"{token.written} {following.written}"
            return Refusal("keywords_are_used", NO_PLACE.format(words))
    return None


def _whole(token: Token, label: str) -> int:
    return next((m.value for m in token.meanings if m.label == label and isinstance(m.value, int)), 0)
