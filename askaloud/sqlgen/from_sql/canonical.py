"""Rules that give frames of one meaning one form. Nested frames have been through them already."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from askaloud.core.conditions import (
    all_of,
    any_of,
    attributes_of,
    columns_in,
    columns_of,
    conjuncts,
    is_filter,
    is_totalled,
    map_attributes,
    map_constraints,
    map_parts,
    negated,
    negation_anchor,
    tables_in,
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
    Ranking,
    table_of,
)
from askaloud.core.joins import Hop, Way, leads_to_one, row_identity, via_for, ways_from
from askaloud.core.measures import average_per, spelled_out
from askaloud.core.nouns import average_in
from askaloud.core.roles import given_name, reference_of
from askaloud.core.trips import as_one_day
from askaloud.core.written import NO, YES, YES_OR_NO
from askaloud.sqlgen.empty_groups import rules_out_empty_groups
from askaloud.sqlgen.from_sql.aliases import factored
from askaloud.sqlgen.schema import Schema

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


def _ways_taken(frame: Frame, domain: Domain) -> dict[str, Way]:
    ways = ways_from(domain, frame.subject, frame.via)
    return {table: ways[table] for table in map(table_of, columns_of(frame)) if table in ways}


def _via_with(frame: Frame, inner: Frame, start: Way, domain: Domain) -> tuple[str, ...] | None:
    """The `via` of a frame that also takes the ways of `inner`, whose subject lies at the end of `start`."""
    added = (start + hops for hops in _ways_taken(inner, domain).values())
    wanted = {*_ways_taken(frame, domain).values(), start, *added} - {()}
    if len({hops[-1].end for hops in wanted}) < len(wanted):  # two ways to one table
        return None
    return via_for(domain, frame.subject, wanted)


def measures_are_named(frame: Frame, domain: Domain, _schema: Schema) -> Frame:
    """Arithmetic that the domain declares as a measure is that measure."""
    measures = {
        _sorted_form(spelled_out(domain, name)): name for name, spec in domain.columns.items() if spec.formula
    }

    def named(part: Attribute) -> Attribute:
        if not (measures and part.formula) or any(operand.is_total for operand in part.operands):
            return part
        whole = map_parts(part, lambda p: spelled_out(domain, p.column) if _is_measure(p, domain) else p)
        name = measures.get(_sorted_form(whole))
        return replace(part, column=name, formula=None) if name else part

    return map_attributes(frame, named)


def _is_measure(part: Attribute, domain: Domain) -> bool:
    return not part.formula and bool(domain.column(part.column).formula)


def _sorted_form(value: Attribute | float) -> str:
    """The same text for formulas that differ only in the order of their factors or summands."""
    if not isinstance(value, Attribute):
        return str(float(value))
    if value.formula is None:
        return value.column
    sign = value.formula.sign

    def opened(side: Attribute | float) -> list[str]:
        if isinstance(side, Attribute) and side.formula and side.formula.sign == sign:
            return opened(side.formula.left) + opened(side.formula.right)
        return [_sorted_form(side)]

    sides = (
        sorted(opened(value))
        if sign in "+*"
        else map(_sorted_form, (value.formula.left, value.formula.right))
    )
    return "(" + f" {sign} ".join(sides) + ")"


def lone_conditions_are_the_frames(frame: Frame, _domain: Domain, _schema: Schema) -> Frame:
    """The condition of the only total is a condition of the question."""
    (only, *others) = attributes_of(frame) or (Attribute(""),)
    if others or not only.where or frame.show != (only,):
        return frame
    plain = map_attributes(frame, lambda part: replace(part, where=()))
    return replace(plain, where=conjuncts(*frame.where, *only.where))


def groups_with_no_total_are_distinct(frame: Frame, _domain: Domain, _schema: Schema) -> Frame:
    """GROUP BY with nothing to total only removes repeats."""
    if (
        frame.group
        and not is_totalled(replace(frame, group=()))
        and set(frame.show) == set(map(Attribute, frame.group))
    ):
        return replace(frame, group=(), distinct=True)
    return frame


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


def extremes_become_superlatives(frame: Frame, _domain: Domain, _schema: Schema) -> Frame:
    """MAX(x) alone is the x of the row with the greatest x, and so is the first row when sorted by x."""
    totals = [attribute for attribute in attributes_of(frame) if attribute.is_total]
    if (
        len(totals) == 1
        and totals[0].aggregate in ("min", "max")
        and totals[0] in frame.show
        and not frame.group
    ):
        plain = replace(totals[0], aggregate=None)  # beside it, SQLite gives the values of that very row
        show = tuple(plain if attribute.is_total else attribute for attribute in frame.show)
        return replace(frame, show=show, best=(*frame.best, Ranking(plain, totals[0].aggregate == "max")))
    if frame.limit == 1 and frame.order and not frame.offset:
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
            alike = ranked and not (inner.group or inner.having) and set(inner.via) <= set(frame.via)
            if alike and not _contradict(inner.where, _without(where, condition)):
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
            and not (inner.group or inner.limit or inner.having or inner.via)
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
    for condition in frame.where:
        denied = isinstance(condition, Not)
        nested = _nested(condition.condition if isinstance(condition, Not) else condition)
        if nested is None or not is_filter(nested[1]):
            continue
        column, inner = nested
        rest = _without(frame.where, condition)
        hop = Hop((column,), (_answer(inner, domain).column,))
        same_rows = (
            hop.near == hop.far == row_identity(domain, frame.subject) and inner.subject == frame.subject
        )
        start = (
            () if same_rows else (*ways_from(domain, frame.subject, frame.via).get(table_of(column), ()), hop)
        )
        via = _via_with(frame, inner, start, domain) if hop.end == inner.subject else None
        ways = ways_from(domain, frame.subject, frame.via if via is None else via)
        tables = tables_in(*inner.where) | {inner.subject}
        if same_rows:  # the subject's own columns have one value, so only the tables beyond it can clash
            firsts = {ways[table][:1] for table in tables & ways.keys()} - {()}
            beyond = {table for table, hops in ways.items() if hops[:1] in firsts}
        else:
            beyond = {table for table, hops in ways.items() if hop in hops} | tables
        rivals = {other for other in rest if tables_in(other) & beyond}
        shown = {table_of(name) for name in columns_of(replace(frame, where=()))}
        present = Constraint((*domain.table(inner.subject).key, hop.far[0])[0], "known")
        tests = inner.where or (present,)
        repeated = rivals & set(tests) and (rivals >= set(tests) or rivals <= set(tests))
        if repeated and not denied and (via == frame.via or (hop.near == hop.far and not inner.via)):
            frame = replace(frame, where=conjuncts(*rest, *tests))  # the same rows, asked for twice
        elif via is not None and not rivals and not beyond & shown - {frame.subject}:
            if not denied and not same_rows and not _speak_of(inner.subject, tests, frame.subject, ways):
                tests = (present, *tests)  # "a row that is not so", where NOT alone says "no row is so"
            if not any(isinstance(test, Not) for test in tests) or (
                not denied and not same_rows and _speak_of(inner.subject, tests, frame.subject, ways)
            ):
                flat = (Not(all_of(tests)),) if denied else tests
                frame = replace(frame, where=conjuncts(*rest, *flat), via=via)
    return frame


def _speak_of(table: str, tests: Sequence[Condition], subject: str, ways: Mapping[str, Way]) -> bool:
    """Whether each NOT among the tests, in a frame about `subject`, would speak of one row of the table."""
    denials = (test for test in tests if isinstance(test, Not))
    return all(negation_anchor(ways, subject, denial, tests, ()) == table for denial in denials)


def roles_stand_for_their_rows(frame: Frame, domain: Domain, _schema: Schema) -> Frame:
    """A role brings its given name along, and a group by it is a group by its reference."""
    roles = [a.column for a in frame.show if a == Attribute(a.column) and reference_of(domain, a.column)]
    given = {given_name(domain, role): role for role in roles}
    described = {table_of(attribute.column) for attribute in frame.show} - {frame.subject}
    alone = (role for role in roles if table_of(domain.column(role).target) not in described)
    parts = given | {column: role for role in alone for column in reference_of(domain, role)}
    return replace(
        frame,
        show=tuple(attribute for attribute in frame.show if attribute not in map(Attribute, given)),
        group=tuple(dict.fromkeys(parts.get(column, column) for column in frame.group)),
    )


def averages_are_per_row(frame: Frame, domain: Domain, schema: Schema) -> Frame:
    """An average per reference is one per row of the table that it refers to."""
    hops = (way[-1] for way in ways_from(domain, frame.subject, frame.via).values() if way)
    referred = {hop.near: hop for hop in hops if len(hop.near) == 1 and leads_to_one(domain, hop)}

    def per_row(part: Attribute) -> Attribute:
        total, group = average_in(part) or (part, "")
        hop = referred.get((group,))
        return average_per(total, f"{hop.end}.*") if hop and not schema.strays(group, hop.far[0]) else part

    return map_attributes(frame, per_row)


def groups_are_named_by_key(frame: Frame, domain: Domain, schema: Schema) -> Frame:
    """Group by a table's key, whether the SQL has its key, its name, both, or a reference to it."""
    ways = _ways_taken(frame, domain)
    hops = {turned for way in ways.values() for hop in way for turned in (hop, hop.reversed())}
    described = {table_of(a.column) for a in frame.show if not a.is_total and a.column not in frame.group}
    referred = {
        hop.near[0]: hop.far[0]
        for hop in sorted(hops, key=str)
        if hop.near[0] in frame.group
        and len(hop.near) == 1
        and hop.end in described
        and leads_to_one(domain, hop)
        and hop.near != row_identity(domain, hop.start)
    }

    def keyed(column: str) -> str:
        spec, identity = domain.table(table_of(column)), row_identity(domain, table_of(column))
        if column == spec.name and len(identity) == 1:
            grouped = identity[0] in (*frame.group, *referred.values())
            return identity[0] if grouped or schema.census(column).unique else column
        return referred.get(column, column)

    group = tuple(sorted(set(map(keyed, frame.group))))

    def shown(attribute: Attribute) -> Attribute:
        column = attribute.column
        if attribute.aggregate or attribute.formula or keyed(column) not in group:
            return attribute
        is_shared_name = column == domain.table(table_of(column)).name and not schema.census(column).unique
        return (
            attribute
            if is_shared_name and Attribute(keyed(column)) not in frame.show
            else Attribute(keyed(column))
        )

    show = tuple(map(shown, frame.show))
    rest = tuple(attribute for attribute in show if attribute not in map(Attribute, group))
    # Totals alone come with their groups anyway.
    only_totals = rest and all(attribute.is_total for attribute in rest) and not frame.best
    return replace(frame, group=group, show=rest if only_totals else show)


def keys_stand_for_rows(frame: Frame, domain: Domain, schema: Schema) -> Frame:
    """Showing the key is showing the subject, and counting distinct keys is counting rows."""
    spec = domain.table(frame.subject)

    def counted(attribute: Attribute) -> Attribute:
        table = table_of(attribute.column)
        whole = attribute.aggregate == "count" and (attribute.column,) == row_identity(domain, table)
        return replace(attribute, column=f"{table}.*") if whole and not attribute.formula else attribute

    def place(attribute: Attribute) -> tuple[bool, int, str]:
        usual = (*spec.naming, *spec.show, attribute.column)
        return bool(attribute.aggregate), usual.index(attribute.column), str(attribute)

    frame = map_attributes(frame, counted)
    show = tuple(sorted(set(frame.show), key=place))
    shown = set(map(str, show))
    by_name = shown == {spec.name} and schema.census(spec.name).unique
    if (by_name or shown in (set(spec.key), set(spec.naming))) and set(frame.group) <= set(spec.key):
        show = ()
    return replace(frame, show=show)


def distinct_goes_where_lines_differ_anyway(frame: Frame, domain: Domain, _schema: Schema) -> Frame:
    shown = {attribute.column for attribute in frame.show if not (attribute.aggregate or attribute.formula)}
    if is_totalled(frame):
        repeats = bool(shown) and not any(a.is_total for a in frame.show) and not set(frame.group) <= shown
    else:
        key = row_identity(domain, frame.subject)
        repeats = bool(frame.show) and f"{frame.subject}.*" not in shown and not (key and set(key) <= shown)
    return replace(frame, distinct=frame.distinct and repeats)


def empty_groups_go_unsaid_where_none_could_show(frame: Frame, domain: Domain, _schema: Schema) -> Frame:
    if frame.empty_groups is not False:
        return frame
    ways = ways_from(domain, frame.subject, frame.via)
    terms = [term for attribute in attributes_of(frame) for term in attribute.terms()]
    tested = (c.column for c in frame.where if isinstance(c, Constraint))
    needed = {*tested, *(term.column for term in terms if not term.aggregate)}
    joined = {frame.subject, *(hop.end for column in needed for hop in ways[table_of(column)])}
    may_be_empty = any(table_of(term.column) not in joined for term in terms)
    return frame if may_be_empty and not rules_out_empty_groups(frame) else replace(frame, empty_groups=None)


def via_is_minimal(frame: Frame, domain: Domain, _schema: Schema) -> Frame:
    return (
        replace(frame, via=via_for(domain, frame.subject, _ways_taken(frame, domain).values()) or ())
        if frame.via
        else frame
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
    measures_are_named,
    lone_conditions_are_the_frames,
    groups_with_no_total_are_distinct,
    implied_constraints_go,
    overnight_pairs_become_one_day,
    flags_are_set_one_way,
    conditions_are_sorted,
    equal_to_extreme_is_superlative,
    extremes_become_superlatives,
    own_rows_need_no_nesting,
    filters_along_joins_are_flat,
    roles_stand_for_their_rows,
    averages_are_per_row,
    groups_are_named_by_key,
    keys_stand_for_rows,
    bare_wrappers_go,
    distinct_goes_where_lines_differ_anyway,
    empty_groups_go_unsaid_where_none_could_show,
    via_is_minimal,
    conditions_are_sorted,
)
