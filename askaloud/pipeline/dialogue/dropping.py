"""Which earlier conditions some words name, when a turn says that they are to go."""

from dataclasses import dataclass

from askaloud.core.domain import Domain
from askaloud.core.frame import Condition, Not, constraints_in
from askaloud.core.nouns import noun
from askaloud.matcher.reading import Refusal
from askaloud.matcher.tailored.keywords import links_of
from askaloud.matcher.tailored.matcher import TailoredMatcher
from askaloud.matcher.values import TESTS, condition_for
from askaloud.parser.listed_words import listed_words
from askaloud.parser.sentence import Sentence, Token
from askaloud.pipeline.dialogue.labels import DROPPED, SLOT
from askaloud.pipeline.dialogue.merging import (
    Where,
    shape_of,
    with_rivals,
    without_condition,
    without_slots,
)
from askaloud.pipeline.dialogue.tagging import TurnTagger

# A word such as "time" names several slots. It names each that gets this share of the best one's vote.
NAMED_TOO = 0.15
SURELY_NAMED = 0.3  # with a weaker vote, the word must also be a name of the slot


@dataclass(frozen=True, slots=True)
class Dropped:
    where: Where  # what is left
    slots: frozenset[str]  # those that the words name, filled or not; a new value may be meant for them


def drop(words: Sentence, where: Where, tagger: TurnTagger, matcher: TailoredMatcher) -> Dropped | Refusal:
    domain, said = matcher.domain, " ".join(token.written for token in words)
    if refusal := unknown_word(words, tagger):
        return refusal
    values = [token for token in words if token.meanings and not tagger.lexicon.is_glue(token)]
    if values:
        slots: set[str] = set()
        for token in values:
            if not (given := _given_by(token, where, matcher)):
                return Refusal("value_was_there", f"'{token.written}' was no part of the last question.")
            for condition in given:
                where = without_condition(where, condition)
                slots |= domain.slots_in(condition)
        return Dropped(where, frozenset(slots))
    votes = {decision.label: decision.probability for decision in tagger.ranked(SLOT, tagger.sample(words))}
    best = max(votes.values(), default=0)
    exact = _slots_called(words, where, matcher)
    named = exact or {slot for slot, vote in votes.items() if vote >= NAMED_TOO * best}
    filled = domain.slots_in(*where)
    linked = _slots_linked(words, matcher) & filled
    vague = listed_words(domain.language, "syntax").get("vague noun", ())
    names_nothing = all(
        token.text in vague or "function" in token.kinds or asks_to_drop(token, tagger, matcher)
        for token in words
    )
    if (best < SURELY_NAMED or names_nothing) and not (exact or linked):
        return Refusal("keywords_are_used", f"I can't tell which part of the last question '{said}' is.")
    slots = with_rivals(named, domain) & filled or linked or {max(votes, key=votes.__getitem__)}
    # "Has a value at all" is a condition apart, which stays while there are limits on that value to drop.
    known = tuple(c for c in where if shape_of(c) == "known" and domain.slots_in(c) <= slots)
    rest = tuple(c for c in where if c not in known)
    left = without_slots(rest, slots, domain)
    return Dropped(left if left == rest else (*left, *known), frozenset(slots))


def asks_to_drop(token: Token, tagger: TurnTagger, matcher: TailoredMatcher) -> bool:
    """Whether it is a word such as "forget", which says that something is to go and not what."""
    return matcher.vocabulary.is_unknown(token) and DROPPED in tagger.lexicon.glue.get(token.text, ())


def roles_named(words: Sentence, matcher: TailoredMatcher) -> set[str]:
    """The roles that these words give to a value in a question."""
    return {
        part.removeprefix("role: ") for part in _parts_linked(words, matcher) if part.startswith("role: ")
    }


def without_hours(where: Where, domain: Domain) -> Dropped:
    """For "all day", which names no day."""
    slots = {domain.slot(name) for name, spec in domain.columns.items() if spec.stored == "hhmm"}
    return Dropped(without_slots(where, slots, domain), frozenset(slots))


def _slots_linked(words: Sentence, matcher: TailoredMatcher) -> set[str]:
    """The slots that these words fill in a question, with no value."""
    parts = _parts_linked(words, matcher)
    return {part.partition(":")[0].removeprefix("global ") for part in parts if part.startswith("global ")}


def _parts_linked(words: Sentence, matcher: TailoredMatcher) -> set[str]:
    return {part for token in matcher.vocabulary.symbols(words) for part in links_of(token, matcher.keywords)}


def _slots_called(words: Sentence, where: Where, matcher: TailoredMatcher) -> set[str]:
    """The filled slots whose column has just this name. Its own name means no other."""
    name = " ".join(token.text for token in words if "determiner" not in token.kinds)
    columns = (constraint.column for condition in where for constraint in constraints_in(condition))
    return {matcher.domain.slot(column) for column in columns if noun(column, matcher.domain) == name}


def unknown_word(words: Sentence, tagger: TurnTagger) -> Refusal | None:
    unknown = next((token for token in words if not tagger.knows(token)), None)
    if unknown is None:
        return None
    return Refusal("words_are_known", f"I don't know what to do with '{unknown.written}'.")


def recalled(sentence: Sentence, where: Where, matcher: TailoredMatcher) -> list[int]:
    """The positions of the values that gave earlier conditions."""
    return [at for at, token in enumerate(sentence) if token.meanings and _given_by(token, where, matcher)]


def _given_by(token: Token, where: Where, matcher: TailoredMatcher) -> list[Condition]:
    """The conditions, or the alternatives within them, that this value gives with some test."""
    columns = {constraint.column for condition in where for constraint in constraints_in(condition)}
    given = {
        condition_for(column, matcher.domain.column(column), test, meaning.value, half)
        for column in columns
        for meaning in token.meanings
        if meaning.label != "impossible"
        for test in TESTS
        for half in ("am", "pm")
    }
    parts = [part for condition in where for part in (condition, *getattr(condition, "conditions", ()))]
    return [part for part in parts if (part.condition if isinstance(part, Not) else part) in given]
