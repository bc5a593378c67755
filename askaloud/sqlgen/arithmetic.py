"""Formulas as SQL that gives the same number in every database."""

import math
from collections.abc import Callable

import sqlalchemy as sa

from askaloud.core.domain import Domain
from askaloud.core.frame import Attribute, Formula
from askaloud.sqlgen.text import Expression, Quoted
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

    def sides(step: Formula) -> list[Expression]:
        return [
            worked_out(side, known, domain, dialect) if isinstance(side, Attribute) else _number(side)
            for side in (step.left, step.right)
        ]

    if span := _time_span(formula, domain):
        # Dividing last keeps two hours from becoming 1.9999999999999998.
        seconds = _seconds_between(*sides(span[0]), dialect=dialect)
        return sa.Grouping(seconds.op("*")(_number(span[1])).op("/")(sa.literal_column("86400e0")))
    left, right = sides(formula)
    if formula.sign == "or":
        return sa.func.coalesce(left, right)
    if formula.sign == "/":  # 1e0 is no integer anywhere, and in MySQL no short decimal either
        left, right = left.op("*")(sa.literal_column("1e0")), sa.func.nullif(right, _number(0))
    elif formula.sign not in ("+", "-", "*"):
        raise InputError(f"{formula.sign} is not a sign of arithmetic.")
    # Not Python's operators, with which SQLAlchemy would join text and cast quotients.
    return sa.Grouping(left.op(formula.sign)(right))


def _number(value: float) -> Expression:
    """Written out, since PostgreSQL can't tell that two parameters in SELECT and GROUP BY are one."""
    if type(value) not in (int, float) or abs(value) > 1e300 or math.isnan(value):
        raise InputError(f"{value} is not a number to calculate with.")
    return sa.literal_column(f"({value!r})" if value < 0 else repr(value))


def _time_span(formula: Formula, domain: Domain) -> tuple[Formula, float] | None:
    """If the formula is one date less another, or a multiple of that: the difference, and the factor."""
    left, right = formula.left, formula.right
    if formula.sign == "-":
        return (formula, 1) if _is_date(left, domain) and _is_date(right, domain) else None
    if formula.sign != "*" or not isinstance(left, Attribute) or isinstance(right, Attribute):
        return None
    span = left.formula and not left.is_total and _time_span(left.formula, domain)
    return (span[0], span[1] * right) if span else None


def _is_date(side: Attribute | float, domain: Domain) -> bool:
    if not isinstance(side, Attribute) or side.formula or side.aggregate not in (None, "min", "max"):
        return False
    spec = domain.column(side.column)
    return spec.holds == "date" or spec.period == "day"


def _seconds_between(*moments: Expression, dialect: str) -> Expression:
    if dialect == "sqlite":
        later, earlier = (sa.func.strftime(Quoted("%s"), moment) for moment in moments)
        return sa.Grouping(later.op("-")(earlier))
    end, start = (sa.cast(moment, sa.DateTime) for moment in moments)
    if dialect == "mysql":
        return sa.func.timestampdiff(sa.text("SECOND"), start, end)
    return sa.extract("epoch", sa.Grouping(end.op("-")(start)))
