"""Meta-rules: each looks at a whole frame and gives the reason why it makes no sense, or None."""

from collections.abc import Callable, Iterator
from itertools import combinations
from typing import Any

from askaloud.core.conditions import COMPARISONS, conjuncts
from askaloud.core.domain import Domain, join_pairs
from askaloud.core.frame import AnyOf, Attribute, Condition, Constraint, Frame, Not, constraints_in, table_of
from askaloud.core.joins import leads_to_one, ways_from
from askaloud.core.notation import read_condition
from askaloud.core.nouns import noun
from askaloud.core.wording import condition_words, ranking_words
from askaloud.matcher.reading import Refusal

Rule = Callable[[Frame, Domain], str | None]


def ends_differ(frame: Frame, domain: Domain) -> str | None:
    for first, second in _pairs(frame):
        if isinstance(first, Constraint) and isinstance(second, Constraint) and first.value == second.value:
            slots = {domain.slot(first.column), domain.slot(second.column)}
            if len(slots) == 2 and slots <= set(domain.distinct):
                return _clash(first, second, domain)
    return None


def constraints_can_all_hold(frame: Frame, domain: Domain) -> str | None:
    """Catches clashing roles, clashing global constraints and empty ranges alike."""
    for condition in conjuncts(*frame.where):
        if isinstance(condition, Constraint) and exclusive(condition, condition, domain):
            return f"Nothing can be {condition_words(condition, domain)}: the range is empty."
    for first, second in _pairs(frame):
        if any(exclusive(a, b, domain) for a in _implied(first, domain) for b in _implied(second, domain)):
            return _clash(first, second, domain)
    return None


def counts_are_whole(frame: Frame, domain: Domain) -> str | None:
    for test in (test for test in frame.constraints() if domain.column(test.column).counts):
        for value in test.value if isinstance(test.value, tuple) else (test.value,):
            if isinstance(value, int | float) and (value < 0 or value % 1):
                return f"There can't be {value} {noun(test.column, domain)}."
    return None


def one_superlative_per_column(frame: Frame, domain: Domain) -> str | None:
    for first, second in combinations(frame.best, 2):
        if first.attribute == second.attribute and first.descending != second.descending:
            return f"It can't be both {ranking_words(first, domain)} and {ranking_words(second, domain)}."
    return None


def groups_have_an_aggregate(frame: Frame, domain: Domain) -> str | None:
    if frame.group and not frame.having and not any(attribute.is_total for attribute in measured(frame)):
        return f"What should I count or add up for each {noun(frame.group[0], domain)}?"
    return None


def limit_has_an_order(frame: Frame, domain: Domain) -> str | None:
    if frame.limit and not frame.order:
        return f"Which {frame.limit} do you want? Say how to rank them."
    return None


def sums_are_not_spread(frame: Frame, domain: Domain) -> str | None:
    """A bill's total has no share per kind of item: it would count in full under each of its kinds."""
    for column in (attribute.column for attribute in measured(frame) if attribute.aggregate == "sum"):
        for group in frame.group:
            hops = ways_from(domain, table_of(column)).get(table_of(group), ())
            # A table with amounts of its own lies between, so the share that is meant would be there.
            itemised = {table_of(name) for name, spec in domain.columns.items() if spec.holds == "number"}
            if any(hop.end in itemised and not leads_to_one(domain, hop) for hop in hops[:-1]):
                return f"I can't share out the {noun(column, domain)} per {noun(group, domain)}."
    return None


def pairs_are_not_negated(frame: Frame, domain: Domain) -> str | None:
    """In a table of pairs, "paired with something other than X" is not "never paired with X"."""
    if domain.table(frame.subject).key or not frame.show:
        return None
    for condition in (condition for condition in frame.where if isinstance(condition, Not)):
        column = next(constraints_in(condition)).column
        linked = any(column in pair for join in domain.joins for pair in join_pairs(join))
        if table_of(column) == frame.subject and linked and Attribute(column) not in frame.show:
            return f"I can't tell what should be {condition_words(condition, domain)}. Please rephrase it."
    return None


META_RULES: tuple[Rule, ...] = (
    ends_differ,
    constraints_can_all_hold,
    counts_are_whole,
    one_superlative_per_column,
    groups_have_an_aggregate,
    limit_has_an_order,
    sums_are_not_spread,
    pairs_are_not_negated,
)


def broken_rule(frame: Frame, domain: Domain) -> Refusal | None:
    for rule in META_RULES:
        if reason := rule(frame, domain):
            return Refusal(rule.__name__, reason)
    return None


def measured(frame: Frame) -> list[Attribute]:
    """What the frame shows or ranks by."""
    return [*frame.show, *(ranking.attribute for ranking in (*frame.best, *frame.order))]


def _clash(first: Condition, second: Condition, domain: Domain) -> str:
    return f"It can't be both {condition_words(first, domain)} and {condition_words(second, domain)}."


def _pairs(frame: Frame) -> Iterator[tuple[Condition, Condition]]:
    """Every two conditions that must hold together, within each branch of an alternative too."""
    yield from combinations(conjuncts(*frame.where), 2)
    for condition in frame.where:
        for branch in condition.conditions if isinstance(condition, AnyOf) else ():
            yield from combinations(conjuncts(branch), 2)


def _implied(condition: Condition, domain: Domain) -> list[Condition]:
    required = domain.column(condition.column).requires if isinstance(condition, Constraint) else ""
    return [condition, read_condition(required)] if required else [condition]


def exclusive(first: Condition, second: Condition, domain: Domain) -> bool:
    """Whether no row can meet both conditions."""
    for one, other in ((first, second), (second, first)):
        if isinstance(one, AnyOf):
            return all(exclusive(branch, other, domain) for branch in one.conditions)
        if isinstance(one, Not):
            return one.condition == other
    if not isinstance(first, Constraint) or not isinstance(second, Constraint):
        return False
    if first.column != second.column or domain.column(first.column).many:
        return False
    try:
        return not all(_meet(a, b) for a in _bounds(first) for b in _bounds(second))
    except TypeError:  # values of two types, which only the database can compare
        return False


def _bounds(constraint: Constraint) -> list[tuple[str, Any]]:
    if isinstance(constraint.value, tuple):
        return [(">=", constraint.value[0]), ("<=", constraint.value[1])]
    comparable = constraint.operator in COMPARISONS and not isinstance(constraint.value, Attribute | Frame)
    return [(constraint.operator, constraint.value)] if comparable else []


def _meet(first: tuple[str, Any], second: tuple[str, Any]) -> bool:
    (test, value), (other_test, other) = sorted((first, second), key=lambda bound: bound[0] != "=")
    if test == "=":
        return bool(COMPARISONS[other_test](value, other))
    return test[0] == other_test[0] or bool(
        COMPARISONS[test](other, value) and COMPARISONS[other_test](value, other)
    )
