"""Which side of a role somebody is on: Ada owns it in "Ada's coach", and holds it in "coached by Ada"."""

from enum import Enum, auto

from askaloud.matcher.symbols import A_SYNONYM, SAYS, Question, is_possessive
from askaloud.parser.linking.linker import FUNCTION

_ARTICLES = frozenset({"determiner", "possessive"})  # rows of word_sets.tsv


class Side(Enum):
    OWNER = auto()
    HOLDER = auto()


def side_of(question: Question, at: int, table: str) -> Side | None:
    """For the roles that lead from a table to itself. None if the wording leaves it open."""
    if (word := _word_for_a_role(question, at, table)) is None:
        return None
    if _is_a_noun(question, word):
        side = _beside_a_noun(question, at, word)
    else:
        is_passive = question.marks(word + 1, "by")
        side = Side.HOLDER if (at < word) != is_passive else Side.OWNER
    # To report to somebody is to be managed by them.
    if side and "upward" in question.linked.senses[word]:
        return Side.OWNER if side == Side.HOLDER else Side.HOLDER
    return side


def _word_for_a_role(question: Question, name: int, table: str) -> int | None:
    """The last word of the one phrase that names such a role."""
    roles = [number for number in question.catalog.own_roles if question.catalog.items[number].table == table]
    likeness = question.linked.likeness[:, roles].max(axis=1, initial=0)
    words = [
        at
        for at, token in enumerate(question.tokens)
        if at != name
        and likeness[at] >= A_SYNONYM
        and FUNCTION not in question.linked.cues[at]
        and question.best_table[at] < SAYS
        and " " not in token.text  # a job's title
    ]
    return words[-1] if words and words[-1] - words[0] < len(words) else None


def _is_a_noun(question: Question, word: int) -> bool:
    form, start = question.linked.forms[word], question.modifiers_of(word).start
    if form.inflection in ("past", "gerund"):
        return False
    if (form.sort == "person" and not form.inflection) or question.marks(word + 1, "of"):
        return True
    first = max(start - 1, word - 2, 0)
    return question.has_marked("whose", first, word) or any(
        is_possessive(token) or not _ARTICLES.isdisjoint(token.kinds) for token in question.tokens[first:word]
    )


def _beside_a_noun(question: Question, at: int, word: int) -> Side | None:
    low, high = sorted((at, word))
    between = question.tokens[low + 1 : high]
    if at < word:
        if is_possessive(question.tokens[at]):
            return Side.OWNER
        return (
            Side.HOLDER if between and ("be" in between[0].kinds or question.marks(low + 1, "as")) else None
        )
    if between and "owner" in question.linked.cues[word + 1]:
        return Side.OWNER
    # "Whose coach is Ada", but not "which coach is Ada under".
    is_owned = question.has_marked("whose", word - 2, word)
    return Side.HOLDER if not between or (is_owned and "be" in between[0].kinds) else None
