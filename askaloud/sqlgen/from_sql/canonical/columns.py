"""Rules for what a frame shows, totals and groups by."""

from dataclasses import replace

from askaloud.core.conditions import (
    attributes_of,
    is_totalled,
    map_attributes,
    map_parts,
)
from askaloud.core.domain import Domain
from askaloud.core.frame import (
    Attribute,
    Constraint,
    Frame,
    table_of,
)
from askaloud.core.joins import leads_to_one, row_identity, ways_from
from askaloud.core.measures import average_per, spelled_out
from askaloud.core.nouns import average_in
from askaloud.core.roles import given_name, reference_of
from askaloud.sqlgen.empty_groups import rules_out_empty_groups
from askaloud.sqlgen.from_sql.canonical.nesting import ways_taken
from askaloud.sqlgen.schema import Schema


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


def groups_with_no_total_are_distinct(frame: Frame, _domain: Domain, _schema: Schema) -> Frame:
    """GROUP BY with nothing to total only removes repeats."""
    if (
        frame.group
        and not is_totalled(replace(frame, group=()))
        and set(frame.show) == set(map(Attribute, frame.group))
    ):
        return replace(frame, group=(), distinct=True)
    return frame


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
    ways = ways_taken(frame, domain)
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
