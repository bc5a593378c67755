"""Conditions written as text, in `domain.toml` and in templates: "shop.price > 5 or not shop.size = 'L'"."""

import re
from collections.abc import Callable

from askaloud.core.frame import AllOf, AnyOf, Attribute, Condition, Constraint, Frame, Not, Scalar, table_of
from askaloud.support.errors import DomainError

_TEST = re.compile(r"(?P<column>.+?) (?:known|(?P<test><=|>=|=|<|>|around|contains|between) (?P<value>.+))")
_OUTSIDE_QUOTES = r"(?=(?:[^']*'[^']*')*[^']*$)"


def literal_test(column: str, test: str, value: str) -> Condition:
    if test == "between":
        low, _, high = value.partition("..")
        return Constraint(column, "between", (_literal(low), _literal(high)))
    if test == "around":
        raise DomainError(f"'around' needs a spoken value, not {value}.")
    if value == "average":
        return Constraint(column, test, Frame(table_of(column), (Attribute(column, "avg"),)))  # type: ignore[arg-type]
    return Constraint(column, test, _literal(value))  # type: ignore[arg-type]


def read_condition(text: str, make_test: Callable[[str, str, str], Condition] = literal_test) -> Condition:
    """ "not" binds tightest, then "and", then "or". There are no brackets."""
    for word, join in (("or", AnyOf), ("and", AllOf)):
        if len(parts := re.split(f" {word} {_OUTSIDE_QUOTES}", text)) > 1:
            return join(tuple(read_condition(part, make_test) for part in parts))
    if text.startswith("not "):
        return Not(read_condition(text.removeprefix("not "), make_test))
    if not (found := _TEST.fullmatch(text.strip())):
        raise DomainError(f'"{text}" is not a condition such as "table.column > 5".')
    if not found["test"]:
        return Constraint(found["column"], "known")
    return make_test(found["column"], found["test"], found["value"])


def _literal(text: str) -> Scalar:
    if len(text) > 1 and text[0] == text[-1] == "'":
        return text[1:-1].replace("''", "'")
    if text in ("true", "false"):
        return text == "true"
    if not re.fullmatch(r"-?\d+(\.\d+)?", text):
        raise DomainError(f"{text} is not a number, true, false or 'quoted text'.")
    return float(text) if "." in text else int(text)
