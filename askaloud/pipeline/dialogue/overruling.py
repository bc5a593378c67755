"""Where a follow-up's words leave no doubt, they overrule the trees."""

from dataclasses import replace

from askaloud.core.domain import Domain
from askaloud.core.frame import Frame
from askaloud.matcher.reading import Refusal
from askaloud.parser.sentence import Token
from askaloud.pipeline.dialogue import labels, references
from askaloud.pipeline.dialogue.merging import shape_of, with_rivals
from askaloud.pipeline.dialogue.replying import reply_words
from askaloud.pipeline.dialogue.tagging import Tagged

LOST_NEGATION = Refusal("negation_is_claimed", "I can find the best, but I can't leave it out.")


def manner_of(tagged: Tagged, said: Frame, earlier: Frame, domain: Domain) -> str | Refusal:
    """How the conditions and superlatives that were `said` go with the earlier ones."""
    if said.best and labels.THEM in tagged.parts and not said.where:
        return labels.WITHIN
    denial = _denial(tagged)
    if not denial or (tagged.manner in (labels.WITHOUT, labels.REMOVE) and not said.best):
        return tagged.manner
    # A "no" is a correction only where there is something to correct.
    negation, denied = denial
    may_correct = negation.text in reply_words(domain.language)["no"]
    if said.best and not said.where and not (may_correct and earlier.best):
        return LOST_NEGATION
    slots = with_rivals(domain.slots_in(*said.where), domain)
    corrects = may_correct and not slots.isdisjoint(domain.slots_in(*earlier.where))
    is_affirmed = denied.meanings and [shape_of(condition) for condition in said.where] == ["="]
    return labels.WITHOUT if is_affirmed and not corrects else tagged.manner


def with_row_counted(tagged: Tagged, language: str) -> Tagged:
    """Whatever the trees took "the third one" for, it is a row."""
    pointing, parts = references.pointing_in(tagged.sentence, language), list(tagged.parts)
    if pointing and references.counts_rows(tagged.sentence[pointing]):
        parts[pointing] = [labels.ROW] * len(parts[pointing])
        return replace(tagged, parts=tuple(parts), device=labels.ROW)
    return tagged


def _denial(tagged: Tagged) -> tuple[Token, Token] | None:
    """A negation, and the word of the content that it stands straight before."""
    negation = None
    for part, token in zip(tagged.parts, tagged.sentence, strict=True):
        if "negation" in token.kinds:
            negation = token
        elif token.after_pause:
            negation = None
        elif negation and {"determiner", "preposition"}.isdisjoint(token.kinds):
            return (negation, token) if part == labels.CONTENT else None
    return None
