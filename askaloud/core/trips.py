"""All that the engine knows of travel: a trip has two ends and a way back, and may run past midnight.

A domain names the two ends in `opposites`, and the clocks of a trip in a column's `overnight`.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from askaloud.core.conditions import all_of, any_of, columns_in, conjuncts, map_constraints
from askaloud.core.domain import WEEKDAYS, Column, Domain
from askaloud.core.frame import AllOf, AnyOf, Attribute, Condition, Constraint, constraints_in

_Row = Sequence[Any]


def is_an_end(condition: Condition, domain: Domain) -> bool:
    return not domain.slots_in(condition).isdisjoint(domain.opposites)


def has_both_ends(where: Sequence[Condition], domain: Domain) -> bool:
    return bool(domain.opposites) and domain.slots_in(*where) >= set(domain.opposites)


def is_the_start(condition: Condition, domain: Domain) -> bool:
    return domain.slots_in(condition) == set(domain.opposites[:1])


def is_the_goal(condition: Condition, domain: Domain) -> bool:
    return domain.slots_in(condition) == set(domain.opposites[1:])


def timed_slots(domain: Domain) -> set[str]:
    """Days and times, which hold for one way only."""
    return {domain.slot(name) for name, spec in domain.columns.items() if spec.stored in ("hhmm", "weekday")}


def turned_round(where: Sequence[Condition], domain: Domain) -> tuple[Condition, ...]:
    """The conditions with the two ends exchanged, and the start first."""
    # The two slots list their columns in the same order.
    starts, goals = (
        [name for name in domain.columns if domain.slot(name) == end] for end in domain.opposites
    )
    other = dict(zip(starts, goals, strict=False)) | dict(zip(goals, starts, strict=False))
    turned = (map_constraints(c, lambda t: replace(t, column=other.get(t.column, t.column))) for c in where)
    return tuple(sorted(turned, key=lambda c: [end not in domain.slots_in(c) for end in domain.opposites]))


def out_or_back(
    where: Sequence[Condition], back: Sequence[Condition], domain: Domain
) -> list[Condition] | None:
    """The trip out or the trip back, or None without both ends. `back` holds for the trip back alone."""
    if not has_both_ends(where, domain):
        return None
    ends = [condition for condition in where if is_an_end(condition, domain)]
    one_way = timed_slots(domain) | domain.slots_in(*back) if back else set()
    outward = [c for c in where if c not in ends and not one_way.isdisjoint(domain.slots_in(c))]
    shared = [c for c in where if c not in ends and c not in outward]
    return [*shared, AnyOf((AllOf((*ends, *outward)), AllOf((*turned_round(ends, domain), *back))))]


def around_midnight(constraint: Constraint, domain: Domain) -> Condition:
    """A trip that ends on a weekday began on that day, or on the one before if it passes midnight."""
    clocks, day = domain.column(constraint.column).overnight, constraint.value
    if not clocks or not isinstance(day, str) or day.upper() not in WEEKDAYS:
        return constraint
    start, end = clocks
    same_day = AllOf((constraint, Constraint(end, ">=", Attribute(start))))
    next_day = AllOf((replace(constraint, value=_day_before(day)), Constraint(end, "<", Attribute(start))))
    return AnyOf((same_day, next_day))


def next_days(attributes: Sequence[Attribute], domain: Domain) -> dict[int, Callable[[_Row], bool]]:
    """For each column of end times that has its start beside it: whether a row ends on the next day."""

    def ends_earlier(start: int, end: int, row: _Row) -> bool:
        return isinstance(row[start], int) and isinstance(row[end], int) and row[end] < row[start]

    places = {str(attribute): at for at, attribute in enumerate(attributes)}
    return {
        places[spec.overnight[1]]: partial(ends_earlier, places[spec.overnight[0]], places[spec.overnight[1]])
        for spec in domain.columns.values()
        if spec.overnight and places.keys() >= set(spec.overnight)
    }


def as_one_day(condition: Condition, domain: Domain) -> Condition:
    """The inverse of `around_midnight`, however example SQL has spelled it out."""
    if isinstance(condition, AllOf):
        return all_of(as_one_day(part, domain) for part in condition.conditions)
    if not isinstance(condition, AnyOf):
        return condition
    for name, spec in domain.columns.items():
        if spec.overnight and (days := _days_around_midnight(condition, spec, domain)) is not None:
            if not days:  # the same day on both sides of midnight
                return all_of(())
            for day in days:
                if day.upper() in WEEKDAYS and days == {day, _day_before(day)}:
                    return Constraint(name, "=", day)
    return any_of(as_one_day(part, domain) for part in condition.conditions)


def _days_around_midnight(either: AnyOf, spec: Column, domain: Domain) -> set[str] | None:
    """The days in an OR that tests nothing but the day and whether midnight is passed."""

    def compares_clocks(condition: Condition) -> bool:
        return any(set(columns_in(test)) == set(spec.overnight) for test in constraints_in(condition))

    days = set()
    for branch in either.conditions:
        for part in conjuncts(branch):
            if isinstance(part, Constraint) and domain.column(part.column).via == spec.via:
                days.add(str(part.value))
            # An OR beside the comparison is taken to refine it, as for a change of time zone.
            elif not (compares_clocks(part) or (isinstance(part, AnyOf) and compares_clocks(branch))):
                return None
    return days if compares_clocks(either) else None


def _day_before(weekday: str) -> str:
    """The weekday before, in the same letter case."""
    before = WEEKDAYS[WEEKDAYS.index(weekday.upper()) - 1]
    return before if weekday.isupper() else before.title() if weekday.istitle() else before.lower()
