"""Conditions and formulas written as text, in `domain.toml` and in templates.

shop.price > 5 or not shop.size = 'L'
line.price * line.quantity * (1 - line.discount)
"""

import datetime as dt
import re
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import product
from math import prod
from typing import cast, get_args

from askaloud.core.conditions import attributes_of, map_constraints
from askaloud.core.domain import Domain
from askaloud.core.frame import (
    Aggregate,
    AllOf,
    AnyOf,
    Attribute,
    Condition,
    Constraint,
    Formula,
    Frame,
    Not,
    Operator,
    Scalar,
    Sign,
    table_of,
)
from askaloud.support.errors import DomainError

_TEST = re.compile(
    r'(?P<column>"[^"]+"|.+?) '
    r"(?:known|(?P<test><=|>=|=|<|>|around|contains|starts|ends|between) (?P<value>.+))"
)
_OUTSIDE_QUOTES = r"(?=(?:[^']*'[^']*')*[^']*$)"
_NUMBER = re.compile(r"-?(\d+(\.\d*)?|\.\d+)")
_FORMULA_MARK = re.compile(r'("[^"]*"|[-+*/()]|(?<=[\s)])or(?=[\s(]))')
_LEVELS = (("or",), ("+", "-"), ("*", "/"))  # loosest first
TODAY = "today"  # as the value of a date
_MOST_TOKENS = 200  # far past any real formula, and short of Python's limit on recursion
_MOST_BRANCHES = 24  # of a written condition, which a person must still be able to read


def literal_test(column: str, test: str, value: str) -> Condition:
    operator = cast(Operator, test)
    if test == "between":
        low, _, high = value.partition("..")
        return Constraint(column, "between", (_literal(low), _literal(high)))
    if test == "around":
        raise DomainError(f"'around' needs a spoken value, not {value}.")
    if value == "average":
        return Constraint(column, operator, Frame(table_of(column), (Attribute(column, "avg"),)))
    if test[0] in "<=>" and "'" not in value and re.search(r"[^\W\d][^.]*\.", value):
        return Constraint(column, operator, read_formula(value, table_of(column)))
    return Constraint(column, operator, _literal(value))


def read_condition(text: str, make_test: Callable[[str, str, str], Condition] = literal_test) -> Condition:
    """ "not" binds tightest, then "and", then "or". There are no brackets."""
    for word, join in (("or", AnyOf), ("and", AllOf)):
        if len(parts := re.split(f" {word} {_OUTSIDE_QUOTES}", text)) > 1:
            return join(tuple(read_condition(part, make_test) for part in parts))
    if text.startswith("not "):
        return Not(read_condition(text.removeprefix("not "), make_test))
    if not (found := _TEST.fullmatch(text.strip())):
        raise DomainError(f'"{text}" is not a condition such as "table.column > 5".')
    column = found["column"].strip('"')  # for a name such as "visit.Days between visits"
    return make_test(column, found["test"], found["value"]) if found["test"] else Constraint(column, "known")


def on_the_day(condition: Condition, today: dt.date | None, domain: Domain) -> Condition:
    """With the date put in where it says "today"."""

    def dated(test: Constraint) -> Constraint:
        is_today = test.value == TODAY and domain.column(test.column).holds == "date"
        return replace(test, value=today or dt.date.today()) if is_today else test

    return map_constraints(condition, dated)


def write_condition(condition: Condition) -> str | None:
    """The text that `read_condition` reads as this, with brackets multiplied out. None if there is none."""
    if (branches := _branches(condition)) is None:
        return None
    text = " or ".join(" and ".join(map(_written_test, branch)) for branch in branches)
    with suppress(DomainError):
        if _branches(read_condition(text)) == branches:
            return text
    return None


def _branches(condition: Condition) -> list[tuple[Condition, ...]] | None:
    """The condition as alternatives, in each of which some tests all hold."""
    if isinstance(condition, Constraint | Not):
        return [(condition,)]
    parts = [branches for branches in map(_branches, condition.conditions) if branches]
    if len(parts) < len(condition.conditions) or prod(map(len, parts)) > _MOST_BRANCHES:
        return None
    if isinstance(condition, AnyOf):
        return [branch for branches in parts for branch in branches]
    return [sum(choice, ()) for choice in product(*parts)]


def _written_test(test: Condition) -> str:
    if isinstance(test, Not):
        return f"not {_written_test(test.condition)}"
    if not isinstance(test, Constraint):
        return str(test)
    if _TEST.fullmatch(f"{test.column} x") or test.column.startswith("not "):
        test = replace(test, column=f'"{test.column}"')
    if test.value is None:
        return str(test)
    values = test.value if isinstance(test.value, tuple) else (test.value,)
    return f"{test.column} {test.operator} {'..'.join(map(_written_value, values))}"


def _written_value(value: object) -> str:
    if isinstance(value, str):
        return "'" + value.replace("'", "''") + "'"
    return (
        "average"
        if isinstance(value, Frame)
        else str(value).lower()
        if isinstance(value, bool)
        else str(value)
    )


@lru_cache(1024)
def read_formula(text: str, table: str) -> Attribute:
    """Arithmetic on columns and numbers, with brackets. "discount or 0" is 0 where there is no discount.

    A column of `table` needs no "table." before it. A name with a sign in it goes in double quotes.
    """
    tokens = deque(filter(None, map(str.strip, _FORMULA_MARK.split(text))))

    def fault(problem: str) -> DomainError:
        return DomainError(f'The formula "{text}" {problem}.')

    def chain(level: int) -> Attribute | float:
        if level == len(_LEVELS):
            return operand()
        value = chain(level + 1)
        while tokens and tokens[0] in _LEVELS[level]:
            sign, right = cast(Sign, tokens.popleft()), chain(level + 1)
            try:
                value = combined(sign, value, right)
            except ZeroDivisionError:
                raise fault("divides by zero") from None
        return value

    def operand() -> Attribute | float:
        token = tokens.popleft() if tokens else ""
        if token == "(":
            inner = chain(0)
            if not tokens or tokens.popleft() != ")":
                raise fault('lacks a ")"')
            return inner
        if token == "-":
            return combined("-", 0, operand())
        if token in ("", ")", "+", "*", "/", "or"):
            raise fault("lacks a column or a number " + (f'before "{token}"' if token else "at its end"))
        if _NUMBER.fullmatch(token):
            return float(token) if "." in token else int(token)
        if tokens and tokens[0] == "(":
            raise fault(f'calls {token}(), but may only have + - * / and "or"')
        name = token.strip('"')
        return Attribute(name if "." in name else f"{table}.{name}")

    if len(tokens) > _MOST_TOKENS:
        raise fault("is too long")
    whole = chain(0)
    if tokens:
        raise fault(f'lacks a sign before "{tokens[0]}"' if tokens[0] != ")" else 'lacks a "("')
    if not isinstance(whole, Attribute):
        raise fault("names no column")
    own = (part.column for part in whole.parts() if table_of(part.column) == table)
    return replace(whole, column=next(own, whole.column))


def combined(sign: Sign, left: Attribute | float, right: Attribute | float) -> Attribute | float:
    """One step of arithmetic, which is worked out at once if both sides are numbers."""
    if isinstance(left, Attribute):
        return Attribute(left.column, formula=Formula(sign, left, right))
    if isinstance(right, Attribute):
        return Attribute(right.column, formula=Formula(sign, left, right))
    if sign == "/":
        return left / right
    return {"+": left + right, "-": left - right, "*": left * right, "or": left}[sign]


def labelled(labels: Iterable[str], frame: Frame | None) -> list[Attribute]:
    """The attributes that head the columns of the frame's result under these labels."""
    known = {str(part): part for whole in (attributes_of(frame) if frame else ()) for part in whole.parts()}
    return [known.get(label) or read_attribute(label) for label in labels]


def read_attribute(label: str) -> Attribute:
    """The inverse of `str(attribute)`, for a column or a plain aggregate of one."""
    aggregate, _, column = label.partition("(")
    if aggregate in get_args(Aggregate) and column.endswith(")"):
        return Attribute(column[:-1], cast(Aggregate, aggregate))
    return Attribute(label)


def _literal(text: str) -> Scalar:
    if len(text) > 1 and text[0] == text[-1] == "'":
        return text[1:-1].replace("''", "'")
    if text == TODAY:
        return text
    if text in ("true", "false"):
        return text == "true"
    if re.fullmatch(r"\d{4}-\d\d-\d\d", text):
        with suppress(ValueError):
            return dt.date.fromisoformat(text)
    if not re.fullmatch(r"-?\d+(\.\d+)?", text):
        raise DomainError(
            f"{text} is not a number, a date, today, true, false, 'quoted text' or a table.column."
        )
    return float(text) if "." in text else int(text)
