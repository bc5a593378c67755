"""Editing the last frame: what a follow-up's conditions and superlatives do to the earlier ones."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from askaloud.core.conditions import any_of
from askaloud.core.domain import WEEKDAYS, Domain
from askaloud.core.frame import (
    AllOf,
    AnyOf,
    Attribute,
    Condition,
    Constraint,
    Frame,
    Not,
    Operator,
    constraints_in,
)
from askaloud.core.nouns import noun
from askaloud.core.trips import has_both_ends, timed_slots, turned_round
from askaloud.core.wording import condition_words
from askaloud.matcher.reading import Refusal
from askaloud.matcher.rules import exclusive
from askaloud.matcher.tailored.framing import NO_WAY_BACK
from askaloud.pipeline.dialogue.labels import ALSO, INCLUDE, INSTEAD, REMOVE, WITHIN, WITHOUT

Where = tuple[Condition, ...]

_OPPOSITE: dict[str, Operator] = {"<": ">=", "<=": ">", ">": "<=", ">=": "<"}


def with_rivals(slots: Collection[str], domain: Domain) -> set[str]:
    """The slots, and those that say the same thing in another way."""
    return set(slots).union(*(group for group in domain.rivals if not set(group).isdisjoint(slots)))


def ranked_by_a_rival(frame: Frame, new: Where, domain: Domain) -> bool:
    """Whether the new conditions rule out what a superlative measures: "one way", for a return price."""
    slots = domain.slots_in(*new)
    return any(
        domain.slot(best.attribute.column) in with_rivals(slots, domain) - slots for best in frame.best
    )


def shape_of(condition: Condition) -> str:
    """One of "<" or ">" for a bound, "between" for a range, "not", "known", and "=" for the rest."""
    if isinstance(condition, Not):
        return "not"
    operators = {constraint.operator for constraint in constraints_in(condition)}
    if operators == {"known"}:
        return "known"
    if len(operators) > 1 or "between" in operators:  # a range may run past midnight
        return "between"
    return next((bound for bound in "<>" if next(iter(operators)).startswith(bound)), "=")


def without_slots(where: Where, slots: Collection[str], domain: Domain) -> Where:
    kept = (_pruned(condition, slots, domain) for condition in where)
    return tuple(condition for condition in kept if condition)


def without_condition(where: Where, gone: Condition) -> Where:
    """Lift one condition, or take one from among its alternatives."""
    kept: list[Condition] = []
    for condition in where:
        if isinstance(condition, AnyOf) and gone in condition.conditions:
            kept.append(any_of([other for other in condition.conditions if other != gone]))
        elif condition != gone:
            kept.append(condition)
    return tuple(kept)


def way_back(where: Where, domain: Domain) -> Where | Refusal:
    """The ends change places. Days and times belong to the trip out; the rest stays."""
    if not has_both_ends(where, domain):
        return NO_WAY_BACK
    return turned_round(without_slots(where, timed_slots(domain), domain), domain)


def merged(old: Where, new: Where, manner: str, domain: Domain) -> Where | Refusal:
    if manner in (ALSO, INCLUDE):
        return _widened(old, new, manner, domain)
    if manner in (WITHOUT, REMOVE) and new and not any(isinstance(condition, Not) for condition in new):
        gone = new[0] if len(new) == 1 else AllOf(new)
        if manner == REMOVE and gone in old:
            return without_condition(old, gone)
        new = tuple(
            _negated(part, domain) for part in (gone.conditions if isinstance(gone, AnyOf) else (gone,))
        )
    where = list(old)
    for condition in new:
        if isinstance(condition, Not) and (
            fewer := without_condition(tuple(where), condition.condition)
        ) != tuple(where):
            was_one_of_several = len(fewer) == len(where)
            where = list(fewer if was_one_of_several else (*fewer, condition))
            continue
        slots = with_rivals(domain.slots_in(condition), domain)
        earlier = [c for c in where if c in old and c not in new and domain.slots_in(c) & slots]
        if any(not domain.slots_in(c) <= slots for c in earlier) and manner != WITHIN:
            return _tangled(condition, domain)
        displaced = _displaced(earlier, condition, manner, domain)
        at = where.index(displaced[0]) if displaced else len(where)
        where = [c for c in (*where[:at], condition, *where[at:]) if c not in displaced]
    return tuple(dict.fromkeys(where))


def as_a_set(frame: Frame, domain: Domain) -> Frame | Refusal:
    """A frame for the same rows, of which something else can be asked.

    A limit or a test of groups picks rows after all else, so it has to move into a frame of its own.
    """
    picks = frame.limit or frame.having or (frame.group and frame.best)
    if not picks:
        return replace(frame, group=(), order=() if frame.group else frame.order)
    return as_picked(frame, domain)


def as_picked(frame: Frame, domain: Domain) -> Frame | Refusal:
    """The frame's rows by their keys, so that no later condition changes which they are."""
    key = domain.table(frame.subject).key
    if len(key) != 1 or any(attribute.aggregate for attribute in frame.show) or set(frame.group) - set(key):
        return Refusal("rows_can_be_named", "I can't go on from those rows. Please ask the whole question.")
    return Frame(frame.subject, where=(Constraint(key[0], "=", replace(frame, show=(Attribute(key[0]),))),))


def _displaced(earlier: Sequence[Condition], new: Condition, manner: str, domain: Domain) -> list[Condition]:
    """Those of the slot's earlier conditions that give way."""
    if manner == WITHIN:
        return []
    shape = shape_of(new)
    if shape == "not":
        return [c for c in earlier if manner == INSTEAD and shape_of(c) == "not"]
    same_slot = [c for c in earlier if domain.slots_in(c) == domain.slots_in(new)]
    if shape == "known":
        return [c for c in earlier if c not in same_slot]
    earlier = [c for c in earlier if c not in same_slot or shape_of(c) != "known"]
    alike = [c for c in same_slot if shape_of(c) == shape]
    if shape == "=" or (manner == INSTEAD and not alike):
        return list(earlier)
    return [
        c
        for c in earlier
        if c in alike
        or (shape_of(c) == "=" if c in same_slot else shape_of(c) != "=")
        or exclusive(c, new, domain)
    ]


def _widened(old: Where, new: Where, manner: str, domain: Domain) -> Where | Refusal:
    where = list(old)
    widened = 0
    for condition in new:
        slots = with_rivals(domain.slots_in(condition), domain)
        earlier = [c for c in where if domain.slots_in(c) & slots]
        wanted = [c for c in earlier if not isinstance(c, Not)]
        if Not(condition) in where:
            where.remove(Not(condition))
        elif wanted and not isinstance(condition, Not):
            widened += 1
            if widened > 1 or any(not domain.slots_in(c) <= slots for c in wanted):
                return _tangled(condition, domain)
            either = any_of([wanted[0] if len(wanted) == 1 else AllOf(tuple(wanted)), condition])
            where = [either if c == wanted[0] else c for c in where if c not in wanted[1:]]
            if {test.value for test in constraints_in(either)} == set(WEEKDAYS):
                where.remove(either)
        elif earlier and manner == ALSO and not isinstance(condition, Not):
            return _tangled(condition, domain)  # after "not A", "B too" may allow B or rule it out
        elif manner == ALSO or isinstance(condition, Not):
            where.append(condition)
    return tuple(dict.fromkeys(where))


def _negated(condition: Condition, domain: Domain) -> Condition:
    """Nothing over five means five at most. `Not` would ask that no joined row at all be over five."""
    if isinstance(condition, Constraint) and condition.operator in _OPPOSITE:
        if (condition.operator, condition.value) == (">", 0) and domain.column(condition.column).counts:
            return replace(condition, operator="=")
        return replace(condition, operator=_OPPOSITE[condition.operator])
    return Not(condition)


def _pruned(condition: Condition, slots: Collection[str], domain: Domain) -> Condition | None:
    """The condition with no test of these slots; None if it then always holds."""
    if domain.slots_in(condition).isdisjoint(slots):
        return condition
    if isinstance(condition, Constraint | Not):
        return None
    parts = [_pruned(part, slots, domain) for part in condition.conditions]
    kept = tuple(part for part in parts if part)
    if not kept or (isinstance(condition, AnyOf) and None in parts):
        return None
    return kept[0] if len(kept) == 1 else type(condition)(kept)


def _tangled(condition: Condition, domain: Domain) -> Refusal:
    name = noun(next(constraints_in(condition)).column, domain)
    return Refusal(
        "change_is_clear",
        f"I can't tell how '{condition_words(condition, domain)}' goes with the earlier {name}. "
        "Please ask the whole question.",
    )
