"""Tidy a draft's aliases, so that SQL which takes a detour reads like SQL which doesn't."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise

from askaloud.core.conditions import (
    all_of,
    any_of,
    columns_of,
    conjuncts,
    is_filter,
    map_constraints,
    rename_attributes,
    rename_condition,
    tables_in,
)
from askaloud.core.domain import Domain, join_pairs
from askaloud.core.frame import AllOf, AnyOf, Attribute, Condition, Constraint, Frame, Not, bare, table_of
from askaloud.core.joins import Hop, declared_way, row_identity, way


def real(name: str) -> str:
    """An alias's table, or a column of it: "t#2.c" is "t.c"."""
    table, mark, rest = name.rpartition("#")
    return table + rest.lstrip("0123456789abcdef") if mark else name


def aliases_of(draft: Frame) -> set[str]:
    return set(map(table_of, columns_of(draft))) - {""}


def counts_lines(draft: Frame) -> bool:
    """Whether it has a COUNT(*) over several tables, which doesn't yet say whose rows are counted."""
    return ".*" in columns_of(draft)


def link_of(condition: Condition) -> tuple[str, str] | None:
    """The two columns, if the condition joins two aliases."""
    if (
        isinstance(condition, Constraint)
        and condition.operator == "="
        and isinstance(condition.value, Attribute)
        and not condition.value.formula
    ):
        pair = condition.column, condition.value.column
        return pair if table_of(pair[0]) != table_of(pair[1]) else None
    return None


def joins_both_ways(conditions: tuple[Condition, ...]) -> list[tuple[str, str]]:
    """Every join among the conditions, once in each direction."""
    return [pair for link in map(link_of, conditions) if link for pair in (link, link[::-1])]


def factored(condition: Condition, domain: Domain) -> Condition:
    """Take what all branches of an OR have in common out of it. A look-up stays whole in its branch."""
    if isinstance(condition, Constraint):
        return condition
    if isinstance(condition, Not):
        return Not(factored(condition.condition, domain))
    parts = [factored(part, domain) for part in condition.conditions]
    if isinstance(condition, AllOf):
        return all_of(parts)
    branches = [conjuncts(part) for part in parts]
    common = [part for part in branches[0] if all(part in branch for branch in branches)] if branches else []
    common = [
        part for part in common if not any(domain.table(real(alias)).lookup for alias in tables_in(part))
    ]
    rests = [[part for part in branch if part not in common] for branch in branches]
    return all_of((*common, any_of(map(all_of, rests)))) if all(rests) else all_of(common)


def renamed(draft: Frame, name: Callable[[str], str]) -> Frame:
    where = conjuncts(*(rename_condition(condition, name) for condition in draft.where))
    where = tuple(
        c
        for c in where
        if not (isinstance(c, Constraint) and c.operator == "=" and c.value == Attribute(c.column))
    )
    subject = draft.subject and table_of(name(f"{draft.subject}.*"))
    return replace(rename_attributes(draft, name), subject=subject, where=where)


def with_declared_joins(draft: Frame, domain: Domain) -> Frame:
    """Write IN (SELECT ...) as a join where it is a step towards a declared column."""

    def joined(constraint: Constraint) -> Condition:
        inner = constraint.value
        if constraint.operator != "=" or not isinstance(inner, Frame) or not is_filter(inner):
            return constraint
        step = Hop((real(constraint.column),), (real(inner.show[0].column),))
        if not any(step in declared_way(domain, name) for name in domain.columns):
            return constraint
        return all_of((replace(constraint, value=inner.show[0]), map_constraints(AllOf(inner.where), joined)))

    return replace(draft, where=conjuncts(map_constraints(AllOf(draft.where), joined)))


def with_usual_columns(draft: Frame, domain: Domain) -> Frame:
    """Put each tested column that the domain calls the same as another in that other's place."""
    shown = {attribute.column for attribute in draft.show}
    swaps, joins = {}, []
    for column in dict.fromkeys(columns_of(draft)):
        usual = domain.column(real(column)).same_as
        if not usual or column in shown:
            continue
        alias = table_of(column)
        fresh = f"#{alias.rpartition('#')[2]}a"
        for hop in way(domain, real(alias), table_of(usual)):
            pairs = zip(hop.near, hop.far, strict=True)
            joins += [
                Constraint(f"{alias}.{bare(a)}", "=", Attribute(f"{hop.end}{fresh}.{bare(b)}"))
                for a, b in pairs
            ]
            alias = hop.end + fresh
        swaps[column] = f"{alias}.{bare(usual)}"
    if not swaps:
        return draft
    return renamed(replace(draft, where=(*draft.where, *joins)), lambda column: swaps.get(column, column))


def with_comparisons_apart(draft: Frame, domain: Domain) -> Frame:
    """Between two aliases that the domain's own join links, any other equality is a test and no join."""
    known = {frozenset(pair) for join in domain.joins for pair in join_pairs(join)}
    links = {condition: link for condition in draft.where if (link := link_of(condition))}
    others = {condition for condition, link in links.items() if frozenset(map(real, link)) not in known}
    joined = [set(map(table_of, link)) for condition, link in links.items() if condition not in others]
    tests = {condition for condition in others if set(map(table_of, links[condition])) in joined}
    # An OR of one condition means the same, and is no longer taken for a link.
    return replace(draft, where=tuple(AnyOf((c,)) if c in tests else c for c in draft.where))


def without_twins(draft: Frame, domain: Domain) -> Frame:
    """Merge two aliases whose keys are equal: they stand for the same row."""
    equal: dict[str, set[str]] = defaultdict(set)
    for near, far in joins_both_ways(draft.where):
        equal[near] |= {near, far}
    for columns in equal.values():
        keys = sorted(
            column for column in columns if (real(column),) == row_identity(domain, real(table_of(column)))
        )
        for kept, twin in pairwise(keys):
            if real(kept) == real(twin):
                return without_twins(_merged(draft, table_of(twin), table_of(kept)), domain)
    return draft


def _merged(draft: Frame, twin: str, kept: str) -> Frame:
    return renamed(draft, lambda column: f"{kept}.{bare(column)}" if table_of(column) == twin else column)


def without_detours(draft: Frame, root: str) -> Frame:
    """Remove each alias that only passes a value on: it is joined and tested by one and the same column."""
    uses: dict[str, list[str]] = defaultdict(list)
    for column in columns_of(draft):
        uses[table_of(column)].append(column)
    shown = {table_of(column) for column in columns_of(replace(draft, where=()))}
    for near, far in joins_both_ways(draft.where):
        alias = table_of(far)
        if alias != root and alias not in shown and len(uses[alias]) > 1 and set(uses[alias]) == {far}:
            return without_detours(renamed(draft, lambda column: near if column == far else column), root)  # noqa: B023
    return draft
