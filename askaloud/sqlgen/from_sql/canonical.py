"""Rules that give frames of one meaning one form. Nested frames have been through them already."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from askaloud.core.conditions import (
    all_of,
    any_of,
    attributes_of,
    columns_in,
    columns_of,
    conjuncts,
    is_filter,
    map_constraints,
    negated,
    tables_in,
)
from askaloud.core.domain import WEEKDAYS, Column, Domain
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
from askaloud.core.joins import Hop, row_identity, ways_from
from askaloud.sqlgen.from_sql.aliases import factored
from askaloud.sqlgen.schema import Schema
from askaloud.sqlgen.shape import day_before

Rule = Callable[[Frame, Domain, Schema], Frame]


def canonical(frame: Frame, domain: Domain, schema: Schema) -> Frame:
    for rule in RULES:
        frame = rule(frame, domain, schema)
    return frame


def _answer(frame: Frame, domain: Domain) -> Attribute:
    """The column that a nested frame hands to the frame around it."""
    return frame.show[0] if frame.show else Attribute((*domain.table(frame.subject).naming, "")[0])


def _nested(condition: Condition) -> tuple[str, Frame] | None:
    if isinstance(condition, Constraint) and condition.operator == "=" and isinstance(condition.value, Frame):
        return condition.column, condition.value
    return None


def _without(conditions: Sequence[Condition], dropped: Condition) -> tuple[Condition, ...]:
    return tuple(condition for condition in conditions if condition != dropped)


def overnight_pairs_become_one_day(frame: Frame, domain: Domain, _schema: Schema) -> Frame:
    """ "On that day, or on the day before and past midnight" is a constraint on the `overnight` column."""

    def fold(condition: Condition) -> Condition:
        if isinstance(condition, AllOf):
            return all_of(map(fold, condition.conditions))
        if not isinstance(condition, AnyOf):
            return condition
        for name, spec in domain.columns.items():
            if spec.overnight and (days := _days_around_midnight(condition, spec, domain)) is not None:
                if not days:  # the same day on both sides of midnight
                    return all_of(())
                for day in days:
                    if day.upper() in WEEKDAYS and days == {day, day_before(day)}:
                        return Constraint(name, "=", day)
        return any_of(map(fold, condition.conditions))

    return replace(frame, where=conjuncts(fold(factored(AllOf(frame.where), domain))))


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
    """SQLite takes both 1 and TRUE."""

    def usual(constraint: Constraint) -> Condition:
        spec = domain.column(constraint.column)
        return (
            replace(constraint, value=spec.yes)
            if spec.holds == "flag" and constraint.value == spec.yes
            else constraint
        )

    return replace(frame, where=conjuncts(map_constraints(AllOf(frame.where), usual)))


def extremes_become_superlatives(frame: Frame, _domain: Domain, _schema: Schema) -> Frame:
    """MAX(x) alone is the x of the row with the greatest x, and so is the first row when sorted by x."""
    if len(frame.show) == 1 and frame.show[0].aggregate in ("min", "max") and not frame.group:
        plain = Attribute(frame.show[0].column)
        return replace(
            frame, show=(plain,), best=(*frame.best, Ranking(plain, frame.show[0].aggregate == "max"))
        )
    if frame.limit == 1 and frame.order:
        return replace(frame, best=frame.best + frame.order, order=(), limit=None)
    return frame


def equal_to_extreme_is_superlative(frame: Frame, domain: Domain, _schema: Schema) -> Frame:
    """x = (SELECT MAX(x) ...). SQL needs the filters both inside and outside, and people forget some."""
    best: list[Ranking] = []
    where = frame.where
    for condition in frame.where:
        if nested := _nested(condition):
            column, inner = nested
            ranked = inner.best and inner.best[-1].attribute == Attribute(column) == _answer(inner, domain)
            if ranked and not inner.group and not _contradict(inner.where, _without(where, condition)):
                where = conjuncts(*_without(where, condition), *inner.where)
                best = [*inner.best, *best] if len(inner.best) > len(best) else [*best, *inner.best]
    return replace(frame, where=where, best=tuple(dict.fromkeys((*best, *frame.best))))


def _contradict(these: Sequence[Condition], those: Sequence[Condition]) -> bool:
    def fixed(conditions: Sequence[Condition], others: Sequence[Condition]) -> set[str]:
        own = (condition for condition in conditions if condition not in others)
        return {c.column for c in own if isinstance(c, Constraint) and c.operator == "=" and not _nested(c)}

    return bool(fixed(these, those) & fixed(those, these))


def own_rows_need_no_nesting(frame: Frame, domain: Domain, _schema: Schema) -> Frame:
    """ "The x of the thing that is the thing with y" is the x of the thing with y."""
    spec = domain.table(frame.subject)

    def own(condition: Condition) -> Frame | None:
        column, inner = _nested(condition) or ("", frame)
        same = (
            (column,) == spec.key
            and inner.subject == frame.subject
            and _answer(inner, domain).column == column
        )
        return inner if same and not _answer(inner, domain).aggregate else None

    for condition in frame.where:
        rest = _without(frame.where, condition)
        if isinstance(condition, Not) and (inner := own(condition.condition)):
            if (
                is_filter(inner)
                and inner.where
                and spec.shared_key != "namesakes"
                and tables_in(*inner.where) == {frame.subject}
            ):
                frame = replace(frame, where=(*rest, negated(all_of(inner.where))))
        elif (
            (inner := own(condition))
            and not (inner.group or inner.limit)
            and tables_in(*inner.where, *rest) <= {frame.subject}
        ):
            unchanged = not spec.shared_key and (not inner.best or not rest)
            if unchanged:
                frame = replace(frame, where=conjuncts(*rest, *inner.where), best=inner.best + frame.best)
    return frame


def filters_along_joins_are_flat(frame: Frame, domain: Domain, _schema: Schema) -> Frame:
    """IN (SELECT ...) along the domain's own way is a join. In a `nested` domain it stays as it is."""
    if domain.nested:
        return frame
    ways = ways_from(domain, frame.subject)
    for condition in frame.where:
        denied = isinstance(condition, Not)
        column, inner = _nested(condition.condition if isinstance(condition, Not) else condition) or (
            "",
            frame,
        )
        if not column or not is_filter(inner):
            continue
        rest = _without(frame.where, condition)
        hop = Hop((column,), (_answer(inner, domain).column,))
        inner_ways = ways_from(domain, inner.subject)
        tables = tables_in(*inner.where) | {inner.subject}
        start = (*ways.get(table_of(column), ()), hop)
        on_way = all(ways.get(table) == start + inner_ways[table] for table in tables)
        on_way = on_way or (hop.near == hop.far == row_identity(domain, frame.subject))
        beyond = {table for table, hops in ways.items() if hop in hops} | tables
        rivals = {other for other in rest if tables_in(other) & beyond}
        spoken_of = beyond & {table_of(attribute.column) for attribute in attributes_of(frame)} - {
            frame.subject
        }
        tests = inner.where or tuple(
            Constraint(key, "known") for key in (*domain.table(inner.subject).key, hop.far[0])[:1]
        )
        if not denied and rivals & set(tests) and (rivals >= set(tests) or rivals <= set(tests)):
            frame = replace(frame, where=conjuncts(*rest, *tests))  # the same rows, asked for twice
        elif on_way and not rivals and not spoken_of and not any(isinstance(test, Not) for test in tests):
            frame = replace(frame, where=conjuncts(*rest, *((Not(all_of(tests)),) if denied else tests)))
    return frame


def groups_are_named_by_key(frame: Frame, domain: Domain, schema: Schema) -> Frame:
    """Group by a table's key, whether the SQL has its key, its name or both."""

    def keyed(column: str) -> str:
        spec, identity = domain.table(table_of(column)), row_identity(domain, table_of(column))
        by_name = column == spec.name and len(identity) == 1
        return (
            identity[0]
            if by_name and (identity[0] in frame.group or schema.census(column).unique)
            else column
        )

    group = tuple(sorted(set(map(keyed, frame.group))))
    show = (
        Attribute(keyed(a.column)) if not a.aggregate and keyed(a.column) in group else a for a in frame.show
    )
    frame = replace(frame, group=group, show=tuple(show))
    if frame.best or not any(attribute.aggregate for attribute in frame.show):
        return frame
    # Totals come with their groups anyway.
    return replace(frame, show=tuple(a for a in frame.show if a.aggregate or a.column not in group))


def keys_stand_for_rows(frame: Frame, domain: Domain, schema: Schema) -> Frame:
    """Showing the key is showing the subject, and counting distinct keys is counting rows."""
    spec = domain.table(frame.subject)

    def counted(attribute: Attribute) -> Attribute:
        table = table_of(attribute.column)
        whole = attribute.aggregate == "count" and (attribute.column,) == row_identity(domain, table)
        return Attribute(f"{table}.*", "count") if whole else attribute

    def place(attribute: Attribute) -> tuple[bool, int, str]:
        usual = (*spec.naming, *spec.show, attribute.column)
        return bool(attribute.aggregate), usual.index(attribute.column), str(attribute)

    show = tuple(sorted(set(map(counted, frame.show)), key=place))
    shown = set(map(str, show))
    by_name = shown == {spec.name} and schema.census(spec.name).unique
    if (by_name or shown in ({f"{frame.subject}.*"}, set(spec.key), set(spec.naming))) and set(
        frame.group
    ) <= set(spec.key):
        show = ()
    return replace(
        frame,
        show=show,
        best=tuple(replace(ranking, attribute=counted(ranking.attribute)) for ranking in frame.best),
        order=tuple(replace(ranking, attribute=counted(ranking.attribute)) for ranking in frame.order),
        having=tuple((counted(attribute), operator, value) for attribute, operator, value in frame.having),
    )


def bare_wrappers_go(frame: Frame, domain: Domain, schema: Schema) -> Frame:
    """ "The things that are among those" are just those."""
    nested = _nested(frame.where[0]) if len(frame.where) == 1 else None
    if nested and is_filter(frame) and not frame.order and set(columns_of(frame)) == {nested[0]}:
        column, inner = nested
        answer = _answer(inner, domain)
        if (
            _answer(frame, domain).column == column
            and not answer.aggregate
            and not domain.column(answer.column).via
        ):
            return inner if domain.nested and not schema.strays(answer.column, column) else frame
    return frame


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
                    rest = _without(_without(conditions, low), high)
                    return _paired((*rest, Constraint(low.column, "between", (first, last))))
    return conditions


RULES: tuple[Rule, ...] = (
    implied_constraints_go,
    overnight_pairs_become_one_day,
    flags_are_set_one_way,
    conditions_are_sorted,
    equal_to_extreme_is_superlative,
    extremes_become_superlatives,
    own_rows_need_no_nesting,
    filters_along_joins_are_flat,
    groups_are_named_by_key,
    keys_stand_for_rows,
    bare_wrappers_go,
    conditions_are_sorted,
)
