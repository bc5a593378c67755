"""Accounting for "not": a frame that passes over one answers the opposite question."""

import re
from collections.abc import Callable, Iterator, Mapping

from askaloud.matcher.claims import Claim
from askaloud.matcher.tailored.effects import REACH, Gap
from askaloud.matcher.tailored.outline import AND, BACK, SCRAPPED, Outline
from askaloud.matcher.tailored.placing import Places
from askaloud.parser.listed_words import listed_words
from askaloud.parser.sentence import Sentence

_BY_ITSELF = 0.4  # a word that gives a condition this often needs no negation for it
_ALL_THE_SAME = 0.7  # a condition as likely as this with the negation left out does not depend on it
_HAS_SOME = re.compile(r"\S+ (> 0|known)")  # a global label that says that there is such a thing


def lost_negations(outline: Outline, places: Places, language: str) -> Iterator[Gap]:
    """Those before a value or a superlative."""
    lists, words = listed_words(language, "syntax"), [token.text for token in outline.sentence]
    for at, token in enumerate(outline.sentence):
        is_an_exception = " ".join(words[at : at + 2]) in lists.get("exception", ())
        goes_on = any(word in lists.get("of", ()) for word in words[at + 2 : at + 3])  # "leave out OF"
        if "negation" in token.kinds or (is_an_exception and not goes_on):
            yield from _lost_negation(outline, at, places)


def idle_negations(
    outline: Outline,
    links: Callable[[int], Mapping[str, float]],
    votes: Callable[[str, Sentence], Mapping[str, float]],
) -> Iterator[Gap]:
    """Those before a word whose global condition would be the same without them: "no weekends".

    `links` gives the parts of a frame that a word goes with, and `votes` a forest's votes on a sentence.
    """
    sentence = outline.sentence
    for at in (at for at, token in enumerate(sentence) if "negation" in token.kinds):
        denied, affirmed = _denied_words(sentence, at), (*sentence[:at], *sentence[at + 1 :])
        linked = [(strength, part) for word in denied for part, strength in links(word).items()]
        for name, label in outline.conditions().items():
            strength, own = max((link for link in linked if link[1].startswith(f"{name}: ")), default=(0, ""))
            if strength > _BY_ITSELF:  # "not nonstop" does ask for stops
                is_idle = own == f"{name}: {label}"
            else:  # but "no layover" can't
                is_idle = bool(own) and bool(
                    _HAS_SOME.fullmatch(label) or votes(name, affirmed).get(label, 0) > _ALL_THE_SAME
                )
            if is_idle:
                yield Claim.NEGATION, range(at, denied.stop)


def _lost_negation(outline: Outline, at: int, places: Places) -> Iterator[Gap]:
    """What comes next must be negated, or be a bound ("no later than"), or correct an earlier value."""
    sentence, uses, roles = outline.sentence, outline.uses, outline.roles()
    corrects = any(uses[other]["mode"] == SCRAPPED for other in roles if other < at)
    for next_ in range(at + 1, min(at + REACH + 2, len(sentence))):
        token = sentence[next_]
        if token.after_pause or corrects or "correction" in token.kinds:
            return
        if next_ in roles:
            is_affirmed = uses[next_]["mode"] in (AND, BACK) and uses[next_]["test"] == "="
            if is_affirmed:
                yield Claim.NEGATION, range(at, next_ + 1)
            return
        if (end := places.superlative_end(sentence, next_)) and outline.rankings():
            yield Claim.NEGATION, range(at, end)
        if not token.kinds:
            return  # it rules out a word of the domain, which the keywords hold to account


def _denied_words(sentence: Sentence, at: int) -> range:
    """What the negation at `at` is about, up to the first word that is not the language's: "want a meal"."""
    end = at + 1
    for token in sentence[at + 1 : at + REACH + 1]:
        if token.after_pause or not {"correction", "negation"}.isdisjoint(token.kinds):
            break
        end += 1
        if not token.kinds:
            break
    return range(at + 1, end)
