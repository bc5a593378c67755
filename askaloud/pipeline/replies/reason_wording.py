"""A tree's question in words. "It" is the word, or the candidate, that the forest was asked about."""

import re
from collections.abc import Sequence
from functools import cache

from askaloud.grammars.language import load_language
from askaloud.matcher.kct.pairs import AND
from askaloud.matcher.kct.questions import FACTS, FOCUS, LEFT, LENGTH, RIGHT, Region, TreeQuestion
from askaloud.matcher.kct.weighing import Reason

MOST_REASONS = 3  # for each decision, of which a question has a dozen
_ORDINAL = re.compile(r"FOCUS is (.+) no\. (\d+)( from the end)?")
_WHOLE_SYMBOLS = re.compile(r"<[^>]+>|\S+")
_AMOUNTS = {"U": "once ", "T": "twice in a row ", "N": "twice "}


def reasons_in_words(reasons: Sequence[Reason]) -> list[str]:
    """The first few, each with its weight. Of several steps on one scale, only the heaviest is told."""
    lines: dict[str, str] = {}
    for question, answer, weight in reasons:
        if len(lines) == MOST_REASONS:
            break
        if lines and weight > 0 and not answer and question.region != FACTS:
            continue  # the absence of a word is worth telling only if nothing else is
        words = question_words(question)
        line = f"{'' if answer else 'not so: '}{words} ({weight:+.1f})"
        lines.setdefault(re.sub(r"[\d.-]+", "", words), line)
    return list(lines.values()) or ["no one question weighed much"]


def question_words(question: TreeQuestion) -> str:
    region, kind, symbols, number = question
    if region == FACTS:
        return " or ".join(map(_fact_words, symbols))
    side, anchor = _place(region)
    place = f"{side} {anchor}" if side else "in the question"
    if kind == LENGTH:
        return f"at most {number} word{'s' * (number != 1)} stand{'s' * (number == 1)} {place}"
    found = " or ".join(map(_symbol_words, symbols))
    if region == FOCUS or region.part == "match":
        return f"it is {found}" if region == FOCUS else f"{anchor} is also {found}"
    touching = {"before": ("R", "late"), "after": ("L", "early")}.get(side, ())
    if kind in touching:
        return f"{found} comes {f'within {number} words' if number > 1 else 'just'} {place}"
    if kind in ("L", "early", "R", "late", "J"):
        end = (
            "is all that stands" if kind == "J" else "comes early" if kind in ("L", "early") else "comes late"
        )
        return (
            f"{found} {end if number > 1 else end.replace('early', 'first').replace('late', 'last')} {place}"
        )
    return f"{found} {'comes' if side else 'is'} {_AMOUNTS.get(kind, '')}{place}"


def _place(region: Region) -> tuple[str, str]:
    """On which side of what the region lies."""
    if region.opener is None:
        return {LEFT: ("before", "it"), RIGHT: ("after", "it")}.get(region, ("", "it"))
    anchor = " or ".join(map(_symbol_words, region.opener.symbols))
    return ("between two of" if region.part == "between" else region.part), anchor


def _fact_words(fact: str) -> str:
    """A fact that reasons.tsv has no wording for stands as it is, since most are named in plain words."""
    if AND in fact:
        return ", and ".join(map(_fact_words, fact.split(AND)))
    if found := _ORDINAL.fullmatch(fact):
        return f"it is number {found[2]}{found[3] or ''} of the words that are {_symbol_words(found[1])}"
    name, sign, step = fact.partition(" ≥ ")
    if not (found := next(filter(None, (pattern.fullmatch(name) for pattern in _wordings("fact"))), None)):
        return f"{name} is at least {step}" if sign else fact
    parts = {key: _symbol_words(text) if key == "symbol" else text for key, text in found.groupdict().items()}
    return _wordings("fact")[found.re].format(**parts, step=step)


def _symbol_words(symbol: str) -> str:
    for pattern, wording in _wordings("symbol").items():
        if found := pattern.fullmatch(symbol):
            return wording.format(**found.groupdict())
    pair = _WHOLE_SYMBOLS.findall(symbol)
    if len(pair) == 2 and not all(word.isalpha() and word.islower() for word in pair):
        return " then ".join(map(_symbol_words, pair))
    return f"“{symbol}”"


@cache
def _wordings(kind: str) -> dict[re.Pattern[str], str]:
    """The trees' symbols and facts have English names in every language."""
    rows = (row for row in load_language("en").rows("reasons") if row[0] == kind)
    return {re.compile(re.sub(r"\{(\w+)\}", r"(?P<\1>.+)", pattern)): words for _, pattern, words in rows}
