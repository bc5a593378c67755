"""Words that call for an effect on the frame. No tree may pass one over as filler."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import pairwise

from askaloud.core.domain import Domain
from askaloud.matcher.claims import Claim
from askaloud.matcher.tailored.clauses import clause_around
from askaloud.matcher.tailored.outline import AND, NONE, NOT, TailoredOutline
from askaloud.matcher.tailored.placing import Places
from askaloud.matcher.values import AROUND, is_listed_range
from askaloud.parser.listed_words import listed_words
from askaloud.parser.sentence import Sentence, Token

Gap = tuple[Claim, range]
Links = Callable[[int], Mapping[str, float]]  # the parts of a frame that the word at a position goes with
Lists = Mapping[str, Sequence[str]]  # the language's closed classes

REACH = 4  # words between one and the value that it governs: "not ON ONE OF THE late ones"
_HOURS = 12  # a greater number is seldom a bare hour, or a count of people
SIDES = {"before": "<", "less": "<", "after": ">", "more": ">"}  # the language's sets, with no negation
_COMPARATIVES = frozenset(SIDES)
_AMOUNTS = frozenset(("number", "price", "duration"))
_BOUNDS = _COMPARATIVES | {"most", "least", "negation"}
_LEADS_OF_A_DAY = frozenset(("preposition", "before", "after"))


def lost_effects(outline: TailoredOutline, places: Places, domain: Domain) -> Iterator[Gap]:
    lists, sentence = listed_words(domain.language, "syntax"), outline.sentence
    for at, token in enumerate(sentence):
        pair = " ".join(word.text for word in sentence[at : at + 2])
        if "each" in token.kinds and _is_one_total(outline) and is_plain(sentence, at + 1):
            yield Claim.EACH, range(at, at + 2)
        elif token.text in lists["time lead"] and _is_a_name(outline, at + 1, domain):
            yield Claim.VALUE, range(at, at + 2)  # "after lunch" does not ask for lunch
        elif token.text in lists["time lead"] and _is_no_bound(outline, at, lists):
            yield Claim.COMPARISON, range(at, at + 2)
        elif token.text in lists.get("degree", ()) and _is_a_period(outline, at + 1):
            yield Claim.VALUE, range(at, at + 2)  # "too late" and "how late" do not ask for late ones
        elif {token.text, pair} & {*lists.get("how many", ())} and outline.whole.get("show 1", NONE) == NONE:
            yield Claim.AMOUNT, range(at, at + 2)
        elif _counts_things(outline, at, lists):
            yield Claim.VALUE, range(at, at + 2)
        elif _is_an_ordinal(outline, at, lists):
            yield Claim.ORDINAL, range(at, at + 1)
        elif _compares_in_vain(outline, at, lists) or _loses_an_estimate(outline, at, lists):
            yield Claim.COMPARISON, range(at, at + 1)
        elif value := _compares_the_other_way(outline, at):
            yield Claim.COMPARISON, range(at, value + 1)
        elif _is_an_equative(outline, at, lists):
            yield Claim.COMPARISON, range(at, at + 4)
        elif _names_another_day(outline, at):
            yield Claim.VALUE, range(at, at + 1)
    # "I MEAN" is a correction.
    means = [
        at
        for at, token in enumerate(sentence)
        if "average" in token.kinds and "correction" not in token.kinds
    ]
    yield from ((Claim.AVERAGE, range(at, at + 1)) for at in means[[*outline.whole.values()].count("avg") :])
    yield from _lost_superlatives(outline, places, (*lists.get("and", ()), *lists["or"]))


def _counts_things(outline: TailoredOutline, at: int, lists: Lists) -> bool:
    """Whether the number in "for four seats" or "four of us" was taken for an hour, or what a row holds."""
    token, following = outline.sentence[at], outline.sentence[at + 1 : at + 2]
    use, lead = outline.uses[at], outline.sentence[at - 1].text if at else ""
    has_a_noun = any(
        not word.after_pause and (word.text in lists.get("of", ()) or not (word.kinds or word.meanings))
        for word in following
    )
    is_for = lead in lists.get("purpose", ())
    if use.get("test") != "=" or not (has_a_noun or is_for) or not 0 < token.whole_number("number") <= _HOURS:
        return False
    if use["label"] == "time":
        return lead not in lists["lead of an hour"]
    return use["label"] == "number" and is_for and has_a_noun


def _is_an_ordinal(outline: TailoredOutline, at: int, lists: Lists) -> bool:
    """Whether the trees took for a day the place in "the first and the last train"."""
    sentence = outline.sentence
    if outline.uses[at].get("label") != "date" or not sentence[at].whole_number("ordinal"):
        return False
    is_led = at > 0 and bool(
        sentence[at - 1].meanings or not _LEADS_OF_A_DAY.isdisjoint(sentence[at - 1].kinds)
    )
    is_first = all(outline.uses[other].get("label") != "date" for other in range(at))
    is_one_of_two = any(word.text in lists.get("and", ()) for word in sentence[at + 1 : at + 2])
    return is_first and not is_led and (is_one_of_two or outline.uses[at]["mode"] == NOT)


def _names_another_day(outline: TailoredOutline, at: int) -> bool:
    """In "tomorrow, Monday" the two are one day, or else a slip."""
    days = [n for n in outline.roles() if outline.uses[n]["label"] == "date"]
    if days != [at - 1, at] or outline.uses[at - 1] != outline.uses[at] or outline.uses[at]["mode"] != AND:
        return False
    first, second = ({m.value for m in outline.sentence[n].meanings if m.label == "date"} for n in days)
    return first != second


def _compares_in_vain(outline: TailoredOutline, at: int, lists: Lists) -> bool:
    """ "Cheaper trains" and "more trains than" need a bound or a ranking."""
    sentence, token = outline.sentence, outline.sentence[at]
    if _COMPARATIVES.isdisjoint(token.kinds) or "function" in token.kinds or token.meanings:
        return False
    before, earlier = sentence[max(at - 1, 0)], [other for other in outline.roles() if other < at]
    if earlier and before.text in lists["or"] and at + 1 not in outline.roles():  # "five or fewer"
        return outline.uses[earlier[-1]]["test"] == "="
    is_inflected = token.text.endswith(tuple(lists.get("comparative ending", ())))
    pairs = pairwise(sentence[at + 1 :])
    has_a_than = any(
        word.text in lists.get("than", ()) and "speaker" not in rest.kinds for word, rest in pairs
    )
    is_bounded = any(outline.uses[other]["test"] != "=" for other in outline.roles())
    is_an_adjective = is_inflected and (is_plain(sentence, at + 1) or "determiner" in before.kinds)
    return (has_a_than or is_an_adjective) and not (is_bounded or outline.rankings())


def _compares_the_other_way(outline: TailoredOutline, at: int) -> int | None:
    """The place of the value in "more than ten", if that was taken for less than ten."""
    sentence = outline.sentence
    sides = {SIDES[kind] for kind in sentence[at].kinds if kind in SIDES}
    if len(sides) != 1 or sentence[at].meanings:
        return None
    value = next((n for n in range(at + 1, len(sentence)) if not _only_leads(sentence[n])), None)
    is_denied = any("negation" in word.kinds for word in sentence[clause_around(sentence, at).start : at])
    if value not in outline.roles() or is_denied:
        return None
    return value if outline.uses[value]["test"][:1] in {"<", ">"} - sides else None


def _only_leads(word: Token) -> bool:
    """As "than" and "the" lead to a value."""
    is_idle = "function" in word.kinds and _BOUNDS.isdisjoint(word.kinds)
    return is_idle and not (word.meanings or word.after_pause)


def _is_an_equative(outline: TailoredOutline, at: int, lists: Lists) -> bool:
    """Whether "as few as ten" was taken for just ten."""
    sentence, words = outline.sentence, lists.get("equative", ())
    if sentence[at].text not in words or at + 3 not in outline.roles() or sentence[at + 2].text not in words:
        return False
    return outline.uses[at + 3]["test"] == "=" and outline.uses[at + 3]["label"] in (*_AMOUNTS, "time")


def _loses_an_estimate(outline: TailoredOutline, at: int, lists: Lists) -> bool:
    """Whether "about fifty" was taken for just fifty or a name, or for a bound with no word that compares."""
    sentence = outline.sentence
    if "about" not in sentence[at].kinds or at + 1 not in outline.roles():
        return False
    use, labels = outline.uses[at + 1], {meaning.label for meaning in sentence[at + 1].meanings}
    is_a_topic = use["label"] not in _AMOUNTS and sentence[at].text in lists.get("topic lead", ())
    if use["test"] == AROUND or use["label"] == "time" or _AMOUNTS.isdisjoint(labels) or is_a_topic:
        return False
    near = sentence[max(at - REACH, 0) : at + REACH + 1]
    return use["test"] == "=" or all(_BOUNDS.isdisjoint(token.kinds) for token in near)


def _is_no_bound(outline: TailoredOutline, at: int, lists: Lists) -> bool:
    """Whether "after Friday" was taken for Friday, or "the night before" for any night."""
    value = at + 1 if at + 1 < len(outline.sentence) else at - 1
    is_equal = value in outline.roles() and outline.uses[value]["test"] == "="
    lead = outline.sentence[at]
    return is_equal and (lead.text in lists.get("until", ()) or not _COMPARATIVES.isdisjoint(lead.kinds))


def _is_a_name(outline: TailoredOutline, at: int, domain: Domain) -> bool:
    if at not in outline.roles() or outline.uses[at]["test"] != "=":
        return False
    return outline.uses[at]["label"] in domain.classes and not _is_a_period(outline, at)


def _is_a_period(outline: TailoredOutline, at: int) -> bool:
    """Whether the frame asks for a listed range, such as the evening, by the word at that place."""
    is_wanted = at in outline.roles() and outline.uses[at]["mode"] != NOT
    return is_wanted and any(is_listed_range(meaning.value) for meaning in outline.sentence[at].meanings)


def _lost_superlatives(outline: TailoredOutline, places: Places, joints: Collection[str]) -> Iterator[Gap]:
    """Each needs a ranking of its own, unless it repeats one or stands in an aside, away from the values."""
    sentence, roles = outline.sentence, outline.roles()
    said: dict[object, range] = {}
    for at in range(len(sentence)):
        end, before = places.superlative_end(sentence, at), sentence[max(at - 1, 0)]
        if end is None or at in roles:
            continue
        if at and before.whole_number("ordinal") > 1 and at - 1 not in roles:
            yield Claim.ORDINAL, range(at - 1, end)
        is_one_of_two = any(word.text in joints for word in (before, *sentence[end : end + 1]))
        is_near = not roles or any(abs(at - other) <= 2 * REACH for other in roles)
        if is_near and ("determiner" in before.kinds or is_one_of_two):
            said.setdefault(places.direction_of(sentence[at]), range(at, end))
    yield from ((Claim.SUPERLATIVE, words) for words in list(said.values())[outline.rankings() :])


def is_plain(sentence: Sentence, at: int) -> bool:
    """Whether there is a word at that place which is neither a value nor one of the language's."""
    return any(not (token.kinds or token.meanings) for token in sentence[at : at + 1])


def _is_one_total(outline: TailoredOutline) -> bool:
    """Such a frame does nothing with "each line". With a global condition it may: "every day"."""
    is_a_total = outline.whole.get("aggregate 1", NONE) != NONE
    return is_a_total and outline.whole.get("group 1", NONE) == NONE and not outline.conditions()
