"""Which way a word of degree points: "taller" up, "cheapest" down, and "oldest" down on a date."""

from askaloud.matcher.literals import date_of_age
from askaloud.matcher.symbols import Question
from askaloud.parser.linking.catalog import Item
from askaloud.parser.linking.units import SECOND

UP, DOWN = "up", "down"
_OPPOSITE = {UP: DOWN, DOWN: UP, "": ""}
_TEXT_ENDS = ("starts", "ends")
_CLAUSE = 6  # tokens back to a word that still bears on a test
_REACH = 4  # tokens from the word to its value: "more expensive than the 5"


def pointing(question: Question, at: int, item: Item) -> str:
    """Empty for a word that points nowhere."""
    senses = question.linked.senses
    if "grader" in senses[at] and at + 1 < len(senses) and (graded := _alone(question, at + 1, item)):
        return graded if UP in senses[at] else _OPPOSITE[graded]
    return _alone(question, at, item)


def pointing_before(question: Question, at: int, item: Item) -> tuple[int, str] | None:
    """The comparing word that leads up to a value, and its way."""
    for other in range(at - 1, max(at - _REACH, 0) - 1, -1):
        if question.is_a_figure(other):
            return None
        if _compares(question, other) and (way := pointing(question, other, item)):
            return other, _OPPOSITE[way] if counts_back(question, other, at, item) else way
    return None


def order_said(question: Question, item: Item) -> str:
    """The way of "from TALL to short" and "TALLEST first". None for "best": rank 1 is least."""
    words = question.words
    for at in range(len(words) - 1):
        if "merit" in question.linked.senses[at] or not (way := _alone(question, at, item)):
            continue
        if "grader" in question.linked.senses[max(at - 1, 0)] and at:
            way = pointing(question, at - 1, item)
        runs_on = (
            question.marks(at + 1, "to")
            and at + 2 < len(words)
            and pointing(question, at + 2, item) == _OPPOSITE[way]
        )
        if runs_on or (at + 2 == len(words) and question.marks(at + 1, "first")):
            return way
    return ""


def contrary_operators(question: Question, at: int, item: Item, is_nest: bool) -> tuple[str, ...]:
    """Those that would go against a test's own words: "taller than" as less, or "ends with" as a start."""
    cues = question.linked.cues
    if is_nest:  # it sits on "than", or on a word soon after
        at = next((other + 1 for other in range(at, max(at - _REACH, 0), -1) if "than" in cues[other]), at)
    senses = frozenset[str]().union(*question.linked.senses[max(at - _CLAUSE, 0) : at])
    ends = () if senses.isdisjoint(_TEXT_ENDS) else tuple(end for end in _TEXT_ENDS if end not in senses)
    if any(
        question.marks(word + 1, "with") and not question.linked.senses[word].isdisjoint(_TEXT_ENDS)
        for word in range(max(at - _CLAUSE, 0), at - 1)
    ):
        ends += ("contains",)
    if at == len(cues) or not (before := pointing_before(question, at, item)):
        return ends
    word, way = before
    is_direct = "than" in cues[at - 1] or word == at - 1 or date_of_age(question, at, item)
    if not is_direct or any("negation" in found for found in cues[max(word - _CLAUSE, 0) : at]):
        return ends
    return (*ends, "<", "<=") if way == UP else (*ends, ">", ">=")


def counts_back(question: Question, word: int, value: int, item: Item | None) -> bool:
    """Whether "MORE than a year AGO" makes the date less. "Before" and "older" speak of dates already."""
    senses = question.linked.senses
    if value >= len(senses) or not senses[word].isdisjoint(("temporal", "age")):
        return False
    return "ago" in senses[value] or bool(item and date_of_age(question, value, item))


def pointing_after(question: Question, at: int, item: Item) -> str:
    """The way of "30 or younger", "30 and up" and "30+"."""
    cues, last = question.linked.cues, len(question.tokens) - 1
    if at < last and "onwards" in question.linked.senses[at + 1] and not question.tokens[at + 1].lead:
        return UP
    for other in range(at + 1, min(at + _REACH, last)):
        leads_on = any(question.is_a_figure(n) or question.marks(n, "than") for n in (other + 2, other + 3))
        if question.marks(other + 1, "and upwards") and not leads_on:
            return DOWN if date_of_age(question, at, item) else UP
        if "or" in cues[other] and not leads_on and _compares(question, other + 1):
            way = pointing(question, other + 1, item)
            return _OPPOSITE[way] if counts_back(question, other + 1, at, item) else way
    return ""


def _compares(question: Question, at: int) -> bool:
    is_comparative = question.linked.forms[at].inflection == "comparative"
    return is_comparative or not question.linked.cues[at].isdisjoint(("more", "less"))


def _alone(question: Question, at: int, item: Item) -> str:
    senses = question.linked.senses[at]
    way = UP if UP in senses else DOWN if DOWN in senses else ""
    # The older a thing is, the less is its date, and the faster it is, the less time it takes.
    is_turned = not senses.isdisjoint(("age", "lasting")) and question.catalog.is_a_time(item)
    is_turned |= "pace" in senses and bool(SECOND.per(question.catalog.unit_of(item)))
    return _OPPOSITE[way] if is_turned else way
