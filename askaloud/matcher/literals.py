"""What a token says when it is the value in a test of some item."""

import datetime as dt
import re

from askaloud.core.frame import TEXT_TESTS, Condition, Constraint, Not, table_of
from askaloud.matcher.symbols import SAYS, Question, number_in
from askaloud.matcher.values import condition_for
from askaloud.parser.linking.catalog import FULL_NAME, LEFT_OUT, ROWS, TERM, Item
from askaloud.parser.linking.stored import Fit
from askaloud.parser.sentence import DateRange, Token, Value

COMPARING: tuple[str, ...] = ("=", "<", "<=", ">", ">=")
TEXTS = ("name", "text")
_YEARS_OFF = 100  # from all of a column's values, beyond which it holds no years
_LABELS = {"date": ("date", "dates"), "time": ("time", "interval")}


def value_for(question: Question, at: int, item: Item) -> Value | None:
    """The token as a value of the item, or None if it can't be one."""
    token = question.tokens[at]
    if _owns_the_role(question, at, item):
        return None
    if stored := question.linked.values[at].get(item):
        return stored.value  # type: ignore[return-value]
    if item.holds in (TERM, LEFT_OUT, FULL_NAME, "period"):
        return None
    if item.holds in _LABELS:
        return next((m.value for m in token.meanings if m.label in _LABELS[item.holds]), None)
    if _is_only_a_time(question, at, item) or (item.holds == ROWS and _follows_a_table(question, at)):
        return None
    number = number_in(token)
    if item.holds == ROWS:
        return number if isinstance(number, int) else None
    if item.holds == "flag":
        return None
    if item.holds in TEXTS:
        return token.written
    if number is None:  # "the fifth floor"
        number = next(
            (m.value for m in token.meanings if m.label == "ordinal" and isinstance(m.value, int)), None
        )
    return number if number is not None else _amount(token, question.catalog.spec(item).stored)


def _is_only_a_time(question: Question, at: int, item: Item) -> bool:
    """As "last May" is never a name, and "in 2021" is never a count or a price."""
    token, spec = question.tokens[at], question.catalog.spec(item)
    if not any(meaning.label in _LABELS["date"] for meaning in token.meanings):
        return False
    if (number := number_in(token)) is None:
        return item.holds == "name" and not token.quote and not token.text.isalpha()
    if spec.formula and not any(
        cues & {"more", "less", "than", "extreme"} for cues in question.linked.cues[:at]
    ):
        return True
    if not (at and "within" in question.linked.cues[at - 1]):
        return False
    is_far_off = bool(spec.range) and not spec.range[0] - _YEARS_OFF <= number <= spec.range[-1] + _YEARS_OFF
    return item.holds == ROWS or bool(spec.formula) or is_far_off


def _owns_the_role(question: Question, at: int, item: Item) -> bool:
    """In "the coach of Ada", Ada has the coach and is not it."""
    if at < 2 or "owner" not in question.linked.cues[at - 1] or not question.catalog.spec(item).via:
        return False
    is_of_its_own_kind = table_of(question.catalog.spec(item).target) == item.table
    return is_of_its_own_kind and bool(question.strength[at - 2, item.number] >= SAYS)


def _follows_a_table(question: Question, at: int) -> bool:
    """In "ticket 12" the number says which one, and not how many."""
    if not at or question.tokens[at].after_pause or question.linked.forms[at - 1].inflection:
        return False
    return question.best_table[at - 1] >= SAYS and "count" not in question.linked.cues[at - 1]


def operators_for(question: Question, at: int, item: Item) -> tuple[str, ...]:
    if item.holds in (TERM, "flag"):
        return ("=",)
    if item.holds not in TEXTS:
        return COMPARING
    ordered = any(sign.isdecimal() for sign in question.tokens[at].written)
    return (*(COMPARING if ordered else ("=",)), *TEXT_TESTS)


def condition_of(question: Question, at: int, item: Item, operator: str) -> Condition | None:
    if item.condition:
        return item.condition
    value, stored = value_for(question, at, item), question.linked.values[at].get(item)
    if item.holds == "flag":
        is_set = Constraint(item.name, "=", question.catalog.spec(item).yes)
        return is_set if value else Not(is_set)
    if operator in TEXT_TESTS:
        respelled = stored and stored.fit == Fit.RESPELLED
        return Constraint(item.name, operator, str(value) if respelled else question.tokens[at].written)  # type: ignore[arg-type]
    if isinstance(value, str):
        return Constraint(item.name, operator, value)  # type: ignore[arg-type]
    return None if value is None else condition_for(item.name, question.catalog.spec(item), operator, value)


def _amount(token: Token, unit: str) -> Value | None:
    """A duration in a column's own unit, or a whole year for a column of years."""
    for meaning in token.meanings:
        value = meaning.value
        if isinstance(value, dt.timedelta):
            figure = re.match(r"\d+(\.\d+)?(?= )", token.text)
            return value if unit else figure and (float(figure[0]) if figure[1] else int(figure[0]))
        if isinstance(value, DateRange) and (value.first.month, value.first.day) == (1, 1):
            whole_year = value.last == value.first.replace(month=12, day=31)
            return value.first.year if whole_year else None
    return None
