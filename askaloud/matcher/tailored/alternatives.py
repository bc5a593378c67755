"""Accounting for "or" and "and": a frame must not take one side, nor run two journeys together."""

from collections.abc import Callable, Collection, Iterator

from askaloud.matcher.claims import LEAVES_OUT, Claim
from askaloud.matcher.reading import Refusal
from askaloud.matcher.tailored.effects import REACH, Gap, Links, is_plain
from askaloud.matcher.tailored.outline import AND, NONE, OR, SCRAPPED, WAY_BACK, TailoredOutline
from askaloud.parser.listed_words import listed_words

_COMPARING = frozenset(("before", "after", "about", "more", "less"))


def lost_choices(outline: TailoredOutline, language: str, links: Links) -> Iterator[Gap]:
    """ "To or from Rome" is two conditions, as are "in and out of Rome" and "leaving or reaching Rome".

    So is "direct or cheap", while "on or before Friday" is one.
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
        has_a_value = any(at < other <= at + REACH for other in roles) or "negation" in after.kinds
        takes_a_side = any(" or " not in part for part in parts & conditions)
        is_made_and = is_or and _joins_two_conditions(
            outline, at, lists.get("or so", ()), lambda n: not conditions.isdisjoint(links(n))
        )
        if ((joins_leads or joins_verbs) and has_a_value) or takes_a_side or is_made_and:
            yield Claim.ALTERNATIVE, range(at, at + 2)


def _joins_two_conditions(
    outline: TailoredOutline, at: int, vague: Collection[str], is_global: Callable[[int], bool]
) -> bool:
    """Whether the frame demands both sides of "on line X or in the morning". "Ten or less" has one side."""
    sentence, uses, roles = outline.sentence, outline.uses, outline.roles()

    def is_demanded(n: int) -> bool:
        return uses[n]["mode"] == AND if n in roles else is_plain(sentence, n) and is_global(n)

    if any(uses[n]["mode"] == SCRAPPED for n in roles) or not any(
        map(is_demanded, range(max(at - 2, 0), at))
    ):
        return False
    if "function" in sentence[at - 1].kinds:  # "at or after"
        return False
    ends_a_bound = not _COMPARING.isdisjoint(sentence[at + 1].kinds)
    for n in range(at + 1, min(at + REACH, len(sentence))):
        if is_demanded(n):
            return not ends_a_bound or (n in roles and uses[n]["test"] != "=" and n == at + 2)
        if n in roles or sentence[n].after_pause or sentence[n].text in vague:
            break
    return False


def several_routes(outline: TailoredOutline, language: str) -> Refusal | None:
    """What holds for each leg of a journey can't be said of all its rows together."""
    lists, sentence = listed_words(language, "syntax"), outline.sentence
    others = [at for at in outline.roles() if outline.uses[at]["mode"] == OR]
    words = {token.text for token in sentence[outline.roles()[0] : others[-1]]} if others else set()
    is_woven = len({outline.uses[at]["role"] for at in others}) > 1
    if others and not is_woven and not words.isdisjoint(lists.get("sequence", ())):
        return Refusal(LEAVES_OUT, "I can't tell where each part of that starts. Name both ends of each.")
    has_legs = (is_woven and words.isdisjoint(lists["or"])) or outline.whole.get(WAY_BACK, NONE) != NONE
    if has_legs and outline.whole.get("best 1", NONE) != NONE:
        return Refusal("superlative_has_one_route", "I can find the best of one route at a time.")
    return None
