"""The facts whose pairs tell which wording goes with which kind of table or column.

That "who ... bought" asks for a customer, and "how far" for a distance, is learned as a score for each pair
of one fact about the wording and one about the candidate.
"""

from collections.abc import Iterator

from askaloud.matcher.outline import Role
from askaloud.matcher.symbols import SAYS, Question
from askaloud.parser.linking.linker import FUNCTION

_WORDING = "the wording has "
_KINDS = (
    "holds ", "name has ", "table is called ", "rows of ", "table holds ", "is the ", "is of ", "is additive",
    "names its rows", "table has no name", "refers",
)  # fmt: skip
_NEAR = 3  # tokens on either side, which are mostly of the same phrase
_VAGUE = ("question", "count", "sum", "extreme")  # cues of words that leave it to a verb what is meant


def wording_facts(question: Question, at: int, role: Role) -> Iterator[str]:
    linked = question.linked
    stems = [
        word if word.isupper() else (*form.bases, word)[0]
        for word, form in zip(question.words, linked.forms, strict=True)
    ]
    own, padded = stems[at], ["^", *stems, "$"]
    free = [
        stem
        for stem, cues, best in zip(stems, linked.cues, question.best, strict=True)
        if FUNCTION not in cues and best < SAYS and not stem.isupper()
    ]
    found = [
        f"a word to {role}",
        f"“{own}” to {role}",
        f"“{padded[at]} {own}”",
        f"“{own} {padded[at + 2]}” here",
    ]
    found += (f"“{stem}” nearby" for stem in stems[max(at - _NEAR, 0) : at + _NEAR])
    found += (f"“{stem}” somewhere" for stem in free)
    if own == "DATE" or not linked.cues[at].isdisjoint(_VAGUE):
        found += (f"“{own}” with “{stem}”" for stem in stems if stem in free or stem in question.verbs)
    return (_WORDING + fact for fact in found)


def is_of_the_wording(fact: str) -> bool:
    return fact.startswith(_WORDING)


def is_of_a_kind(fact: str) -> bool:
    return fact.startswith(_KINDS)
