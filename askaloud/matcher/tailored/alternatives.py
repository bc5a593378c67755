"""Accounting for "or" and "and": a frame must not take one side, nor run two journeys together."""

from collections.abc import Callable, Collection, Iterator

from askaloud.matcher.claims import LEAVES_OUT, Claim
from askaloud.matcher.reading import Refusal
from askaloud.matcher.tailored.effects import REACH, Gap, is_plain
from askaloud.matcher.tailored.outline import NONE, OR, Outline
from askaloud.parser.listed_words import listed_words

_COMPARING = frozenset(("before", "after", "about", "more", "less"))


def lost_choices(outline: Outline, language: str, links: Callable[[int], Collection[str]]) -> Iterator[Gap]:
    """ "To or from Rome" is two conditions, as are "in and out of Rome" and "leaving or reaching Rome".

    So is "direct or cheap", while "on or before Friday" is one.
    `links` gives the parts of a frame that a word goes with.
    """
    lists, sentence, roles = listed_words(language, "syntax"), outline.sentence, outline.roles()
    if any(outline.uses[at]["mode"] == OR for at in roles):
        return
    conditions = {f"{name}: {label}" for name, label in outline.conditions().items()}
    for at in range(1, len(sentence) - 1):
        before, token, after = sentence[at - 1 : at + 2]
        is_or = token.text in lists["or"]
        if not (is_or or (token.text in lists.get("and", ()) and len(roles) == 1)):
            continue
        joins_own = is_or and not any(word.meanings or "function" in word.kinds for word in (before, after))
        parts = {*links(at - 1), *links(at + 1)} if joins_own else set()
        joins_leads = "preposition" in before.kinds and _COMPARING.isdisjoint(after.kinds)
        joins_verbs = any(part.startswith("role: ") for part in parts) and not is_plain(sentence, at + 2)
        has_a_value = any(at < other <= at + REACH for other in roles)
        takes_a_side = any(" or " not in part for part in parts & conditions)
        if ((joins_leads or joins_verbs) and has_a_value) or takes_a_side:
            yield Claim.ALTERNATIVE, range(at, at + 2)


def several_routes(outline: Outline, language: str) -> Refusal | None:
    """What holds for each leg of a journey can't be said of all its rows together."""
    lists, sentence = listed_words(language, "syntax"), outline.sentence
    others = [at for at in outline.roles() if outline.uses[at]["mode"] == OR]
    words = {token.text for token in sentence[outline.roles()[0] : others[-1]]} if others else set()
    is_woven = len({outline.uses[at]["role"] for at in others}) > 1
    if others and not is_woven and not words.isdisjoint(lists.get("sequence", ())):
        return Refusal(LEAVES_OUT, "I can't tell where each part of that starts. Name both ends of each.")
    has_legs = (is_woven and words.isdisjoint(lists["or"])) or outline.whole.get("way back", NONE) != NONE
    if has_legs and outline.whole.get("best 1", NONE) != NONE:
        return Refusal("superlative_has_one_route", "I can find the best of one route at a time.")
    return None
