"""What a token says when it is the value in a test of some item."""

import datetime as dt
import re

from askaloud.core.frame import TEXT_TESTS, AllOf, Condition, Constraint, Not, table_of
from askaloud.core.notation import on_the_day
from askaloud.matcher.sides import Side, side_of
from askaloud.matcher.symbols import SAYS, SUGGESTS, Question, number_in
from askaloud.matcher.values import condition_for, is_listed_range
from askaloud.parser.calendar import months_later
from askaloud.parser.linking.catalog import FULL_NAME, LEFT_OUT, ROWS, TERM, Item
from askaloud.parser.linking.stored import Fit
from askaloud.parser.linking.units import MONTH, SECOND, YEAR
from askaloud.parser.sentence import DateRange, Token, Value

COMPARING: tuple[str, ...] = ("=", "<", "<=", ">", ">=")
TEXTS = ("name", "text")
_LEAD_IN = 6  # tokens from a column's name to its value: "a weight of between 1500 and 2000"
_OLDEST = 120  # years
_LABELS = {"date": ("date", "dates"), "time": ("time", "interval")}


def value_for(question: Question, at: int, item: Item) -> Value | None:
    """The token as a value of the item, or None if it can't be one."""
    token = question.tokens[at]
    if _is_on_the_other_side(question, at, item):
        return None
    if stored := question.linked.values[at].get(item):
        return stored.value  # type: ignore[return-value]
    if item.holds in (TERM, LEFT_OUT, FULL_NAME, "period"):
        return None
    if item.holds in _LABELS:
        said = (meaning.value for meaning in token.meanings if meaning.label in _LABELS[item.holds])
        return next(said, None) or date_of_age(question, at, item)
    if _is_only_a_time(question, at, item) or (item.holds == ROWS and _follows_a_table(question, at)):
        return None
    number = number_in(token)
    if item.holds == ROWS:
        return number if isinstance(number, int) else None
    if item.holds == "flag":
        return None
    if item.holds in TEXTS:
        is_grammar = "light" in question.linked.senses[at] and not (token.quote or token.capitalised)
        return None if is_grammar and not question.has_cue("part") else token.written
    if number is None:  # "the fifth floor"
        number = token.whole_number("ordinal") or None
    if number is None:
        return _amount(question, token, item)
    unit = question.unit_at(at + 1)
    return _times(number, (unit and unit.per(question.catalog.unit_of(item))) or 1)


def date_of_age(question: Question, at: int, item: Item) -> dt.date | None:
    """The date that lies so long before today: "older than 90 DAYS", "over 50" of a date of birth."""
    token, number = question.tokens[at], number_in(question.tokens[at])
    if item.holds != "date" or not token.today or any(m.label in _LABELS["date"] for m in token.meanings):
        return None
    for meaning in token.meanings:
        if isinstance(meaning.value, dt.timedelta) and 0 < meaning.value.days < 366 * _OLDEST:
            return token.today - meaning.value
    unit = question.unit_at(at + 1) or (YEAR if question.catalog.is_of_birth(item) else None)
    months = unit and unit.per(MONTH)
    if not (
        months and isinstance(number, int) and 0 < number * months <= 12 * _OLDEST < 12 * token.today.year
    ):
        return None
    return months_later(token.today, -number * int(months))


def conversion_for(question: Question, item: Item) -> float:
    """What the item's values must be multiplied by, to be in the unit that is asked for."""
    own, at = question.catalog.unit_of(item), question.unit_asked_at
    return (own and at is not None and own.per(question.unit_at(at))) or 1


def _times(number: float, factor: float) -> int | float:
    product = float(f"{number * factor:.12g}")
    return number if factor == 1 else int(product) if product.is_integer() else product


def _is_only_a_time(question: Question, at: int, item: Item) -> bool:
    """As "last May" is never a name, and "in 2021" is never a count or a price."""
    token, catalog = question.tokens[at], question.catalog
    if not any(meaning.label in _LABELS["date"] for meaning in token.meanings):
        return False
    if item.holds in TEXTS:
        is_a_phrase = number_in(token) is None and not token.quote and not token.text.isalpha()
        return item.holds == "name" and is_a_phrase
    if catalog.may_say_when(item):
        return False
    return number_in(token) is None or not _is_said_as_an_amount(question, at, item)


def _is_said_as_an_amount(question: Question, at: int, item: Item) -> bool:
    """For a number that could be a year. It takes a word such as "over", or the column's name beside it."""
    cues, senses = question.linked.cues, question.linked.senses
    if at and (
        question.marks(at - 1, "period lead") or "within" in cues[at - 1] or "temporal" in senses[at - 1]
    ):
        return False
    if at and not cues[at - 1].isdisjoint(("more", "less", "than", "extreme")):
        return True
    if question.unit_at(at + 1) or any("or" in found for found in cues[at + 1 : at + 2]):
        return True
    if item.holds == ROWS or question.catalog.adds_up(item):  # "the 2021 sales", "sales for 2021"
        return False
    named = question.strength[max(at - _LEAD_IN, 0) : at + 2, item.number].max()
    if item.holds == "id":
        return bool(named >= SAYS or (at and not question.marks(at - 1, "of")))
    return bool(named >= SUGGESTS)


def _is_on_the_other_side(question: Question, at: int, item: Item) -> bool:
    """In "the coach of Ada", Ada has the coach and is not it."""
    catalog, spec = question.catalog, question.catalog.spec(item)
    if spec.via and table_of(spec.target) == item.table:
        return side_of(question, at, item.table) == Side.OWNER
    is_a_name = catalog.own_roles and item in question.linked.values[at] and catalog.names_its_rows(item)
    return bool(is_a_name) and side_of(question, at, item.table) == Side.HOLDER


def _follows_a_table(question: Question, at: int) -> bool:
    """In "ticket 12" the number says which one, and not how many."""
    if not at or question.tokens[at].after_pause or question.linked.forms[at - 1].inflection:
        return False
    return question.best_table[at - 1] >= SAYS and "count" not in question.linked.cues[at - 1]


def operators_for(question: Question, at: int, item: Item) -> tuple[str, ...]:
    stored = question.linked.values[at].get(item)
    if item.holds in (TERM, "flag") or (stored and stored.given):
        return ("=",)
    if date_of_age(question, at, item):  # nobody asks for those of exactly that age to the day
        return COMPARING[1:]
    if item.holds == "date" and at and "spanning" in question.linked.senses[at - 1]:
        return ("<",) if "ago" in question.linked.senses[at] else ("=",)  # "over a year ago", "over 2021"
    if item.holds not in TEXTS:
        return COMPARING
    if question.marks(at - 1, "word lead"):
        return TEXT_TESTS
    is_said_inside = any("inside" in senses for senses in question.linked.senses[max(at - 2, 0) : at])
    if is_said_inside and stored and stored.fit <= Fit.PART and question.best_column[max(at - 2, 0)] >= SAYS:
        return TEXT_TESTS  # "whose name contains Bay" is not just the one name that has it now
    ordered = any(sign.isdecimal() for sign in question.tokens[at].written)
    return (*(COMPARING if ordered else ("=",)), *TEXT_TESTS)


def condition_of(question: Question, at: int, item: Item, operator: str) -> Condition | None:
    if item.condition:
        return on_the_day(item.condition, question.tokens[at].today, question.catalog.domain)
    value, stored = value_for(question, at, item), question.linked.values[at].get(item)
    if item.holds == "flag":
        is_set = Constraint(item.name, "=", question.catalog.spec(item).yes)
        return is_set if value else Not(is_set)
    if stored and stored.given:
        return AllOf((stored.given, Constraint(item.name, "=", stored.value)))
    if operator in TEXT_TESTS:
        respelled = stored and stored.fit == Fit.RESPELLED
        return Constraint(item.name, operator, str(value) if respelled else question.tokens[at].written)  # type: ignore[arg-type]
    if isinstance(value, str) and (item.holds in TEXTS or not is_listed_range(value)):
        return Constraint(item.name, operator, value)  # type: ignore[arg-type]
    return None if value is None else condition_for(item.name, question.catalog.spec(item), operator, value)


def _amount(question: Question, token: Token, item: Item) -> Value | None:
    """A duration in a column's own unit, or whole years for a column of years."""
    catalog = question.catalog
    for meaning in token.meanings:
        value = meaning.value
        if isinstance(value, dt.timedelta):
            if catalog.spec(item).stored:
                return value
            if unit := catalog.unit_of(item):
                return (factor := SECOND.per(unit)) and _times(value.total_seconds(), factor)
            if catalog.adds_up(item) and catalog.spec(item).formula:
                return None
            figure = re.match(r"\d+(\.\d+)?(?= )", token.text)
            return figure and (float(figure[0]) if figure[1] else int(figure[0]))
        if isinstance(value, DateRange):
            first, last = value.first, value.last
            if (first.month, first.day, last.month, last.day) == (1, 1, 12, 31):
                return first.year if first.year == last.year else f"{first.year}..{last.year}"
    return None
