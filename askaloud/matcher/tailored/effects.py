"""Words that call for an effect on the frame. No tree may pass one over as filler."""

from collections.abc import Collection, Iterator

from askaloud.core.domain import Domain
from askaloud.matcher.claims import Claim
from askaloud.matcher.tailored.outline import NONE, Outline
from askaloud.matcher.tailored.placing import Places, whole_number
from askaloud.matcher.values import is_listed_range
from askaloud.parser.listed_words import listed_words
from askaloud.parser.sentence import Sentence

Gap = tuple[Claim, range]

REACH = 4  # words between one and the value that it governs: "not ON ONE OF THE late ones"
_HOURS = 12


def lost_effects(outline: Outline, places: Places, domain: Domain) -> Iterator[Gap]:
    lists, sentence = listed_words(domain.language, "syntax"), outline.sentence
    for at, token in enumerate(sentence):
        pair = " ".join(word.text for word in sentence[at : at + 2])
        if "each" in token.kinds and _is_one_total(outline) and is_plain(sentence, at + 1):
            yield Claim.EACH, range(at, at + 2)
        elif token.text in lists["time lead"] and _is_a_name(outline, at + 1, domain):
            yield Claim.VALUE, range(at, at + 2)  # "after lunch" does not ask for lunch
        elif pair in lists.get("how many", ()) and outline.whole.get("show 1", NONE) == NONE:
            yield Claim.AMOUNT, range(at, at + 2)
        elif _counts_things(outline, at, lists["lead of an hour"]):
            yield Claim.VALUE, range(at, at + 2)
    yield from _lost_superlatives(outline, places, (*lists.get("and", ()), *lists["or"]))


def _counts_things(outline: Outline, at: int, leads: Collection[str]) -> bool:
    """Whether the trees took for an hour the number in "for four seats"."""
    token, following = outline.sentence[at], outline.sentence[at + 1 : at + 2]
    is_an_hour = outline.uses[at].get("label") == "time" and outline.uses[at]["test"] == "="
    has_a_noun = any(not (word.kinds or word.meanings or word.after_pause) for word in following)
    led = at > 0 and outline.sentence[at - 1].text in leads
    return is_an_hour and 0 < whole_number(token, "number") <= _HOURS and has_a_noun and not led


def _is_a_name(outline: Outline, at: int, domain: Domain) -> bool:
    if at not in outline.roles() or outline.uses[at]["test"] != "=":
        return False
    is_a_period = any(is_listed_range(meaning.value) for meaning in outline.sentence[at].meanings)
    return outline.uses[at]["label"] in domain.classes and not is_a_period


def _lost_superlatives(outline: Outline, places: Places, joints: Collection[str]) -> Iterator[Gap]:
    """Each needs a ranking of its own, unless it repeats one or stands in an aside, away from the values."""
    sentence, roles = outline.sentence, outline.roles()
    said: dict[object, range] = {}
    for at in range(len(sentence)):
        end, before = places.superlative_end(sentence, at), sentence[max(at - 1, 0)]
        if end is None or at in roles:
            continue
        if at and whole_number(before, "ordinal") > 1 and at - 1 not in roles:
            yield Claim.ORDINAL, range(at - 1, end)
        is_one_of_two = any(word.text in joints for word in (before, *sentence[end : end + 1]))
        is_near = any(abs(at - other) <= 2 * REACH for other in roles)
        if is_near and ("determiner" in before.kinds or is_one_of_two):
            said.setdefault(places.direction_of(sentence[at]), range(at, end))
    yield from ((Claim.SUPERLATIVE, words) for words in list(said.values())[outline.rankings() :])


def is_plain(sentence: Sentence, at: int) -> bool:
    """Whether there is a word at that place which is neither a value nor one of the language's."""
    return any(not (token.kinds or token.meanings) for token in sentence[at : at + 1])


def _is_one_total(outline: Outline) -> bool:
    """Such a frame does nothing with "each line". With a global condition it may: "every day"."""
    is_a_total = outline.whole.get("aggregate 1", NONE) != NONE
    return is_a_total and outline.whole.get("group 1", NONE) == NONE and not outline.conditions()
