"""Small tools for trees of conditions."""

import operator
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from askaloud.core.frame import (
    AllOf,
    AnyOf,
    Attribute,
    Condition,
    Constraint,
    Frame,
    Not,
    constraints_in,
    table_of,
)

COMPARISONS = {"=": operator.eq, "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


def conjuncts(*conditions: Condition) -> tuple[Condition, ...]:
    """The conditions that must all hold, with nested ANDs opened and repeats dropped."""
    parts = (conjuncts(*part.conditions) if isinstance(part, AllOf) else (part,) for part in conditions)
    return tuple(dict.fromkeys(condition for part in parts for condition in part))


def all_of(conditions: Iterable[Condition]) -> Condition:
    parts = conjuncts(*conditions)
    return parts[0] if len(parts) == 1 else AllOf(parts)


def any_of(conditions: Iterable[Condition]) -> Condition:
    opened = (part.conditions if isinstance(part, AnyOf) else (part,) for part in conditions)
    parts = tuple(dict.fromkeys(condition for part in opened for condition in part))
    return parts[0] if len(parts) == 1 else AnyOf(parts)


def negated(condition: Condition) -> Condition:
    return condition.condition if isinstance(condition, Not) else Not(condition)


def map_constraints(condition: Condition, change: Callable[[Constraint], Condition]) -> Condition:
    if isinstance(condition, Constraint):
        return change(condition)
    if isinstance(condition, Not):
        return Not(map_constraints(condition.condition, change))
    return type(condition)(tuple(map_constraints(part, change) for part in condition.conditions))


def columns_in(*conditions: Condition) -> Iterator[str]:
    """The columns that the conditions test, leaving out those of nested frames."""
    for condition in conditions:
        for constraint in constraints_in(condition):
            yield constraint.column
            if isinstance(constraint.value, Attribute):
                yield constraint.value.column


def tables_in(*conditions: Condition) -> set[str]:
    return set(map(table_of, columns_in(*conditions)))


def attributes_of(frame: Frame) -> tuple[Attribute, ...]:
    """All that the frame shows, groups, ranks or sorts by."""
    ranked = (ranking.attribute for ranking in frame.best + frame.order)
    tested = (attribute for attribute, _, _ in frame.having)
    return tuple(dict.fromkeys((*frame.show, *map(Attribute, frame.group), *ranked, *tested)))


def columns_of(frame: Frame) -> list[str]:
    return [*(attribute.column for attribute in attributes_of(frame)), *columns_in(*frame.where)]


def is_filter(frame: Frame) -> bool:
    """Whether the frame only keeps some rows: it ranks, totals and limits nothing."""
    return not (
        frame.best or frame.group or frame.having or frame.limit or any(a.aggregate for a in frame.show)
    )


def nested_frames(frame: Frame) -> Iterator[Frame]:
    """The frame itself and all frames within it."""
    yield frame
    for constraint in frame.constraints():
        if isinstance(constraint.value, Frame):
            yield from nested_frames(constraint.value)


def rename_condition(condition: Condition, name: Callable[[str], str]) -> Condition:
    def rename(constraint: Constraint) -> Constraint:
        value = constraint.value
        if isinstance(value, Attribute):
            value = Attribute(name(value.column))
        return Constraint(name(constraint.column), constraint.operator, value)

    return map_constraints(condition, rename)


def rename_attributes(frame: Frame, name: Callable[[str], str]) -> Frame:
    def rename(attribute: Attribute) -> Attribute:
        return Attribute(name(attribute.column), attribute.aggregate)

    return replace(
        frame,
        show=tuple(map(rename, frame.show)),
        best=tuple(replace(ranking, attribute=rename(ranking.attribute)) for ranking in frame.best),
        group=tuple(map(name, frame.group)),
        having=tuple((rename(attribute), test, value) for attribute, test, value in frame.having),
        order=tuple(replace(ranking, attribute=rename(ranking.attribute)) for ranking in frame.order),
    )
