"""Words that call for an effect on the frame. No tree may pass one over as filler."""

from collections.abc import Collection, Iterator

from askaloud.core.domain import Domain
from askaloud.matcher.claims import Claim
from askaloud.matcher.tailored.outline import AND, BACK, NONE, OR, SCRAPPED, Outline
from askaloud.matcher.tailored.placing import Places, whole_number
from askaloud.matcher.values import is_listed_range
from askaloud.parser.listed_words import listed_words

Gap = tuple[Claim, range]

_REACH = 4  # words between a negation and what it rules out: "not ON ONE OF THE late ones"
_HOURS = 12
_COMPARING = frozenset(("before", "after", "about", "more", "less"))


def lost_effects(outline: Outline, places: Places, domain: Domain) -> Iterator[Gap]:
    lists, sentence = listed_words(domain.language, "syntax"), outline.sentence
    for at, token in enumerate(sentence):
        pair = " ".join(word.text for word in sentence[at : at + 2])
        if "negation" in token.kinds or pair in lists.get("exception", ()):
            yield from _lost_negation(outline, at, places)
        elif token.text in lists["or"] or (token.text in lists.get("and", ()) and len(outline.roles()) == 1):
            yield from _lost_choice(outline, at)
        elif token.text in lists["time lead"] and _is_a_name(outline, at + 1, domain):
            yield Claim.VALUE, range(at, at + 2)  # "after lunch" does not ask for lunch
        elif pair in lists.get("how many", ()) and outline.whole.get("show 1", NONE) == NONE:
            yield Claim.AMOUNT, range(at, at + 2)
        elif _counts_things(outline, at, lists["lead of an hour"]):
            yield Claim.VALUE, range(at, at + 2)
    yield from _lost_superlatives(outline, places)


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


def _lost_negation(outline: Outline, at: int, places: Places) -> Iterator[Gap]:
    """What comes next must be negated, or be a bound ("no later than"), or correct an earlier value."""
    sentence, uses, roles = outline.sentence, outline.uses, outline.roles()
    corrects = any(uses[other]["mode"] == SCRAPPED for other in roles if other < at)
    for next_ in range(at + 1, min(at + _REACH + 2, len(sentence))):
        token = sentence[next_]
        if token.after_pause or corrects or "correction" in token.kinds:
            return
        if next_ in roles:
            is_affirmed = uses[next_]["mode"] in (AND, BACK) and uses[next_]["test"] == "="
            if is_affirmed:
                yield Claim.NEGATION, range(at, next_ + 1)
            return
        if (end := places.superlative_end(sentence, next_)) and _rankings(outline):
            yield Claim.NEGATION, range(at, end)
        if not token.kinds:
            return  # it rules out a word of the domain, which the keywords hold to account


def _lost_choice(outline: Outline, at: int) -> Iterator[Gap]:
    """ "To or from Rome" is two conditions, as is "in and out of Rome", but "on or before Friday" is one."""
    before, after = outline.sentence[max(at - 1, 0)], outline.sentence[at + 1 : at + 2]
    joins_leads = "preposition" in before.kinds and after and _COMPARING.isdisjoint(after[0].kinds)
    values = [other for other in outline.roles() if at < other <= at + _REACH]
    if joins_leads and values and all(outline.uses[other]["mode"] != OR for other in outline.roles()):
        yield Claim.ALTERNATIVE, range(at, at + 2)


def _lost_superlatives(outline: Outline, places: Places) -> Iterator[Gap]:
    """Each needs a ranking of its own, unless it repeats one or stands in an aside, away from the values."""
    sentence, roles = outline.sentence, outline.roles()
    said: dict[object, range] = {}
    for at in range(1, len(sentence)):
        end, before = places.superlative_end(sentence, at), sentence[at - 1]
        if end is None or at in roles:
            continue
        if whole_number(before, "ordinal") > 1 and at - 1 not in roles:
            yield Claim.ORDINAL, range(at - 1, end)
        if "determiner" in before.kinds and any(abs(at - other) <= 2 * _REACH for other in roles):
            said.setdefault(places.direction_of(sentence[at]), range(at, end))
    yield from ((Claim.SUPERLATIVE, words) for words in list(said.values())[_rankings(outline) :])


def _rankings(outline: Outline) -> int:
    ranked = (label for name, label in outline.whole.items() if name[:-2] in ("best", "order"))
    return sum(label != NONE for label in ranked) + sum(x in ("min", "max") for x in outline.whole.values())
