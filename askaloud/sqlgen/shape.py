"""Split a frame into its shape and its values, so that one compiled statement serves many questions.

On the way, what `domain.toml` declares about a column is spelled out in plain constraints.
"""

import datetime as dt
from dataclasses import dataclass, replace

from askaloud.core.conditions import all_of, columns_of, conjuncts, map_attributes, map_constraints
from askaloud.core.domain import Domain
from askaloud.core.frame import (
    TEXT_TESTS,
    AllOf,
    AnyOf,
    Attribute,
    Condition,
    Constraint,
    Frame,
    Scalar,
    table_of,
)
from askaloud.core.joins import way
from askaloud.core.trips import around_midnight
from askaloud.sqlgen.empty_groups import from_the_groups, rules_out_empty_groups
from askaloud.support.errors import InputError

MAX_NESTING = 8  # deeper than people ask, and it bounds the size of the SQL
LIKE_ESCAPE = "/"


@dataclass(frozen=True, slots=True)
class _Labelled(Attribute):
    """An aggregate whose own conditions have lost their values, which its heading must still give."""

    label: str = ""

    def __str__(self) -> str:
        return self.label


def shape_and_values(frame: Frame, domain: Domain) -> tuple[Frame, dict[str, Scalar]]:
    """The frame with a parameter's name in place of each value, and those parameters."""
    parameters: dict[str, Scalar] = {}

    def bind(value: Scalar) -> str:
        # The name carries the kind, since times and fractions each need a comparison of their own.
        kind = type(value).__name__ if isinstance(value, dt.time | dt.datetime | float) else "value"
        name = f"{kind}_{len(parameters) + 1}"
        if isinstance(value, int) and abs(value) >= 2**63:  # more than a database's integer holds
            value = float(value)
        # Both databases read ISO text as whatever date or time type the column has.
        parameters[name] = str(value) if isinstance(value, dt.date | dt.time) else value
        return name

    def shape(frame: Frame, depth: int) -> Frame:
        if depth > MAX_NESTING:
            raise InputError(f"The question is nested more than {MAX_NESTING} deep.")

        def blank(constraint: Constraint) -> Constraint:
            value = constraint.value
            if isinstance(value, Attribute) and value.is_total:  # a total of all rows, as one row has none
                value = Frame(table_of(value.column), (value,))
            if isinstance(value, Frame):
                value = shape(value, depth + 1)
            elif isinstance(value, tuple):
                value = (bind(value[0]), bind(value[1]))
            elif value is not None and not isinstance(value, Attribute):
                value = bind(_pattern(constraint) if constraint.operator in TEXT_TESTS else value)
            return Constraint(constraint.column, constraint.operator, value)

        def blanked(conditions: tuple[Condition, ...]) -> tuple[Condition, ...]:
            condition = _with_implied(AllOf(conditions), domain, passed)
            condition = map_constraints(condition, lambda constraint: around_midnight(constraint, domain))
            return conjuncts(map_constraints(map_constraints(condition, _whole_days), blank))

        def blank_part(part: Attribute) -> Attribute:
            if (
                part.aggregate and (part.where or moved) and part not in parts
            ):  # one that is both shown and ranked must stay one
                parts[part] = _Labelled(
                    part.column,
                    part.aggregate,
                    part.formula,
                    blanked(part.where + moved),
                    part.overall,
                    str(part),
                )
            return parts.get(part, part)

        passed = _tables_passed(frame, domain)
        frame, moved = from_the_groups(frame, domain)
        if frame.empty_groups is None and rules_out_empty_groups(frame):
            frame = replace(
                frame, empty_groups=False
            )  # an inner join lets the database choose where to start
        parts: dict[Attribute, Attribute] = {}
        where = blanked(frame.where)
        having = tuple(
            (attribute, test, shape(value, depth + 1) if isinstance(value, Frame) else bind(value))
            for attribute, test, value in frame.having
        )
        return map_attributes(replace(frame, where=where, having=having), blank_part)

    return shape(frame, 0), parameters


def _pattern(constraint: Constraint) -> str:
    text = "".join(LIKE_ESCAPE * (char in "%_" + LIKE_ESCAPE) + char for char in str(constraint.value))
    return "%" * (constraint.operator != "starts") + text + "%" * (constraint.operator != "ends")


def _tables_passed(frame: Frame, domain: Domain) -> set[str]:
    ends = set(map(table_of, columns_of(frame)))
    return {frame.subject, *(hop.end for end in ends for hop in way(domain, frame.subject, end, frame.via))}


def _with_implied(condition: Condition, domain: Domain, tables: set[str]) -> Condition:
    """Repeat a constraint on the column that it implies, if that column's table takes part."""
    if isinstance(condition, AllOf | AnyOf):
        return type(condition)(tuple(_with_implied(part, domain, tables) for part in condition.conditions))
    if (
        isinstance(condition, Constraint)
        and table_of(implied := domain.column(condition.column).implies) in tables
    ):
        return AllOf((condition, replace(condition, column=implied)))
    return condition


def _whole_days(constraint: Constraint) -> Condition:
    """A date stands for the whole day, so it also fits a column of timestamps."""
    column, operator, value = constraint.column, constraint.operator, constraint.value
    first, last = value if isinstance(value, tuple) else (value, value)
    if type(first) is not dt.date or type(last) is not dt.date or operator in TEXT_TESTS:
        return constraint
    if operator in ("<", ">=") or last == dt.date.max:
        return constraint
    after = last + dt.timedelta(days=1)
    if operator == ">":
        return Constraint(column, ">=", after)
    start = () if operator == "<=" else (Constraint(column, ">=", first),)
    return all_of((*start, Constraint(column, "<", after)))
