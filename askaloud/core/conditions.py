"""Small tools for trees of conditions."""

import operator
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from askaloud.core.domain import Domain
from askaloud.core.frame import (
    AllOf,
    AnyOf,
    Attribute,
    Condition,
    Constraint,
    Frame,
    Not,
    Ranking,
    constraints_in,
    table_of,
)
from askaloud.core.joins import Way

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
                yield from columns_behind(constraint.value)


def columns_behind(attribute: Attribute) -> Iterator[str]:
    """The columns that it takes to work the attribute out."""
    for part in attribute.parts():
        yield part.column
        yield from columns_in(*part.where)


def tables_in(*conditions: Condition) -> set[str]:
    return set(map(table_of, columns_in(*conditions)))


def negation_anchor(
    ways: Mapping[str, Way],
    subject: str,
    negation: Not,
    siblings: Sequence[Condition],
    spoken_of: Collection[str],
) -> str:
    """The table whose row a NOT speaks of: the last on the way to it that the question mentions otherwise.

    In "authors with no poems" that is the author. In "authors of long works that are not poems" it is the
    work. In "authors of plays but not of poems" the same column is tested twice, so it is the author again.
    """
    denied = set(columns_in(negation))
    affirmed = (sibling for sibling in siblings if not isinstance(sibling, Not | AllOf))
    affirmed = (sibling for sibling in affirmed if denied.isdisjoint(columns_in(sibling)))
    mentioned = {*spoken_of, *tables_in(*affirmed)}
    anchor = subject
    for hops in zip(*(ways[table_of(column)] for column in denied), strict=False):
        if len(set(hops)) == 1 and hops[0].end in mentioned:
            anchor = hops[0].end
    return anchor


def attributes_of(frame: Frame) -> tuple[Attribute, ...]:
    """All that the frame shows, groups, ranks or sorts by."""
    ranked = (ranking.attribute for ranking in frame.best + frame.order)
    tested = (attribute for attribute, _, _ in frame.having)
    groups = (*frame.group, *(ranking.within for ranking in frame.best if ranking.within))
    return tuple(dict.fromkeys((*frame.show, *map(Attribute, groups), *ranked, *tested)))


def columns_of(frame: Frame) -> list[str]:
    behind = (column for attribute in attributes_of(frame) for column in columns_behind(attribute))
    return [*behind, *columns_in(*frame.where)]


def in_any_order(frame: Frame) -> Hashable:
    """The same for frames that differ only in the order of their conditions or columns."""
    where = (frozenset(part.conditions) if isinstance(part, AnyOf) else part for part in frame.where)
    return replace(frame, where=(), show=()), frozenset(where), frozenset(frame.show)


def is_totalled(frame: Frame) -> bool:
    """Whether the frame's lines are groups of rows, or one total of them all."""
    return bool(frame.group) or any(attribute.is_total for attribute in attributes_of(frame))


def is_filter(frame: Frame) -> bool:
    """Whether the frame only keeps some rows: it ranks, totals and limits nothing."""
    return not (
        frame.best or frame.group or frame.having or frame.limit or any(a.is_total for a in frame.show)
    )


def is_pick(condition: Condition, domain: Domain) -> bool:
    """Whether it names rows by their ids, as only pointing at them does."""
    tests = list(constraints_in(condition))
    by_id = all(test.operator == "=" and domain.column(test.column).hidden for test in tests)
    compares_columns = any(isinstance(test.value, Attribute) for test in tests)
    return bool(tests) and by_id and not compares_columns and not isinstance(condition, Not)


def nested_frames(frame: Frame) -> Iterator[Frame]:
    """The frame itself and all frames within it."""
    yield frame
    own = (test for attribute in attributes_of(frame) for part in attribute.parts() for test in part.where)
    values = [constraint.value for constraint in constraints_in(AllOf((*frame.where, *own)))]
    for value in (*values, *(value for _, _, value in frame.having)):
        if isinstance(value, Frame):
            yield from nested_frames(value)


def map_parts(attribute: Attribute, change: Callable[[Attribute], Attribute]) -> Attribute:
    """Change each attribute within the formula, and then the whole."""
    if formula := attribute.formula:
        left, right = (
            map_parts(side, change) if isinstance(side, Attribute) else side
            for side in (formula.left, formula.right)
        )
        attribute = replace(attribute, formula=replace(formula, left=left, right=right))
    return change(attribute)


def map_attributes(frame: Frame, change: Callable[[Attribute], Attribute]) -> Frame:
    """Change each part of all that the frame shows, ranks, sorts by or tests in `having`."""

    def ranked(rankings: tuple[Ranking, ...]) -> tuple[Ranking, ...]:
        return tuple(replace(each, attribute=map_parts(each.attribute, change)) for each in rankings)

    return replace(
        frame,
        show=tuple(map_parts(attribute, change) for attribute in frame.show),
        best=ranked(frame.best),
        having=tuple((map_parts(tested, change), test, value) for tested, test, value in frame.having),
        order=ranked(frame.order),
    )


def rename_condition(condition: Condition, name: Callable[[str], str]) -> Condition:
    def rename(constraint: Constraint) -> Constraint:
        value = constraint.value
        if isinstance(value, Attribute):
            value = map_parts(value, lambda part: _renamed(part, name))
        return Constraint(name(constraint.column), constraint.operator, value)

    return map_constraints(condition, rename)


def rename_attributes(frame: Frame, name: Callable[[str], str]) -> Frame:
    frame = map_attributes(frame, lambda part: _renamed(part, name))
    return replace(frame, group=tuple(map(name, frame.group)))


def _renamed(part: Attribute, name: Callable[[str], str]) -> Attribute:
    where = tuple(rename_condition(condition, name) for condition in part.where)
    return replace(part, column=name(part.column), where=where)
