"""Formulas as SQL that gives the same number in every database."""

import math
from collections.abc import Callable

import sqlalchemy as sa

from askaloud.core.domain import Domain
from askaloud.core.frame import Attribute
from askaloud.sqlgen.typed import Expression
from askaloud.support.errors import InputError


def worked_out(
    attribute: Attribute, known: Callable[[Attribute], Expression | None], domain: Domain, dialect: str
) -> Expression:
    """`known` gives the value of each part that is not to be worked out from its formula."""
    if (value := known(attribute)) is not None:
        return value
    formula = attribute.formula
    if formula is None:
        raise InputError(f"{attribute} has no value here.")
    left, right = (
        worked_out(side, known, domain, dialect) if isinstance(side, Attribute) else _number(side)
        for side in (formula.left, formula.right)
    )
    if formula.sign == "or":
        return sa.func.coalesce(left, right)
    if formula.sign == "/":  # 1e0 is no integer anywhere, and in MySQL no short decimal either
        left, right = left.op("*")(sa.literal_column("1e0")), sa.func.nullif(right, _number(0))
    elif formula.sign == "-" and _is_date(formula.left, domain) and _is_date(formula.right, domain):
        return _days_between(left, right, dialect)
    elif formula.sign not in ("+", "-", "*"):
        raise InputError(f"{formula.sign} is not a sign of arithmetic.")
    # Not Python's operators, with which SQLAlchemy would join text and cast quotients.
    return sa.Grouping(left.op(formula.sign)(right))


def _number(value: float) -> Expression:
    """Written out, since PostgreSQL can't tell that two parameters in SELECT and GROUP BY are one."""
    if type(value) not in (int, float) or abs(value) > 1e300 or math.isnan(value):
        raise InputError(f"{value} is not a number to calculate with.")
    return sa.literal_column(f"({value!r})" if value < 0 else repr(value))


def _is_date(side: Attribute | float, domain: Domain) -> bool:
    if not isinstance(side, Attribute) or side.formula or side.aggregate not in (None, "min", "max"):
        return False
    return domain.column(side.column).holds == "date"


def _days_between(later: Expression, earlier: Expression, dialect: str) -> Expression:
    if dialect == "sqlite":
        later, earlier = (sa.func.julianday(sa.func.date(side)) for side in (later, earlier))
    elif dialect in ("mysql", "mariadb"):
        return sa.func.datediff(later, earlier)
    else:
        later, earlier = (sa.cast(side, sa.Date) for side in (later, earlier))
    return sa.Grouping(later.op("-")(earlier))
