"""Rules for what a frame tests."""

from collections.abc import Sequence
from dataclasses import replace

from askaloud.core.conditions import (
    all_of,
    any_of,
    attributes_of,
    columns_in,
    conjuncts,
    map_attributes,
    map_constraints,
    negated,
)
from askaloud.core.domain import Domain
from askaloud.core.frame import (
    AllOf,
    AnyOf,
    Attribute,
    Condition,
    Constraint,
    Frame,
    Not,
)
from askaloud.core.trips import as_one_day
from askaloud.core.written import NO, YES, YES_OR_NO
from askaloud.sqlgen.from_sql.aliases import factored
from askaloud.sqlgen.schema import Schema


def without(conditions: Sequence[Condition], dropped: Condition) -> tuple[Condition, ...]:
    return tuple(condition for condition in conditions if condition != dropped)


def lone_conditions_are_the_frames(frame: Frame, _domain: Domain, _schema: Schema) -> Frame:
    """The condition of the only total is a condition of the question."""
    (only, *others) = attributes_of(frame) or (Attribute(""),)
    if others or not only.where or frame.show != (only,):
        return frame
    plain = map_attributes(frame, lambda part: replace(part, where=()))
    return replace(plain, where=conjuncts(*frame.where, *only.where))


def overnight_pairs_become_one_day(frame: Frame, domain: Domain, _schema: Schema) -> Frame:
    """ "On that day, or on the day before and past midnight" is a constraint on the `overnight` column."""
    return replace(frame, where=conjuncts(as_one_day(factored(AllOf(frame.where), domain), domain)))


def implied_constraints_go(frame: Frame, domain: Domain, _schema: Schema) -> Frame:
    """sqlgen adds these itself. One that stands alone is read as the constraint that implies it."""
    tested = set(columns_in(*frame.where))

    def fold(constraint: Constraint) -> Condition:
        sources = [name for name, spec in domain.columns.items() if spec.implies == constraint.column]
        if not sources:
            return constraint
        return all_of(()) if tested.intersection(sources) else replace(constraint, column=sources[0])

    return replace(frame, where=conjuncts(factored(map_constraints(AllOf(frame.where), fold), domain)))


def flags_are_set_one_way(frame: Frame, domain: Domain, _schema: Schema) -> Frame:
    """SQLite takes both 1 and TRUE, and a flag that is stored as words is read as 1 or 0."""

    def usual(constraint: Constraint) -> Condition:
        spec, word = domain.column(constraint.column), str(constraint.value).lower()
        if spec.written == (YES_OR_NO,) and constraint.operator == "=" and word in (*YES, *NO):
            return replace(constraint, value=spec.yes if word in YES else 0)
        return (
            replace(constraint, value=spec.yes)
            if spec.holds == "flag" and constraint.value == spec.yes
            else constraint
        )

    return replace(frame, where=conjuncts(map_constraints(AllOf(frame.where), usual)))


def conditions_are_sorted(frame: Frame, _domain: Domain, _schema: Schema) -> Frame:
    """Sort every AND and OR, and make "between" of a pair of inclusive bounds."""

    def tidy(condition: Condition) -> Condition:
        if isinstance(condition, Constraint):
            return condition
        if isinstance(condition, Not):
            return negated(tidy(condition.condition))
        parts = [tidy(part) for part in condition.conditions]
        if isinstance(condition, AnyOf):
            either = any_of(parts)
            return AnyOf(tuple(sorted(either.conditions, key=str))) if isinstance(either, AnyOf) else either
        return all_of(sorted(_paired(conjuncts(*parts)), key=str))

    return replace(frame, where=conjuncts(tidy(AllOf(frame.where))))


def _paired(conditions: tuple[Condition, ...]) -> tuple[Condition, ...]:
    bounds = [c for c in conditions if isinstance(c, Constraint)]
    for low in bounds:
        for high in bounds:
            if (low.operator, high.operator, low.column) == (">=", "<=", high.column):
                first, last = low.value, high.value
                if not (
                    isinstance(first, Frame | Attribute | tuple | None)
                    or isinstance(last, Frame | Attribute | tuple | None)
                ):
                    rest = without(without(conditions, low), high)
                    return _paired((*rest, Constraint(low.column, "between", (first, last))))
    return conditions
