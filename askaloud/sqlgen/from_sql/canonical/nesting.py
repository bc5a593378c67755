"""Rules that take nested frames away, where a superlative or a join says the same."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from askaloud.core.conditions import (
    all_of,
    attributes_of,
    columns_of,
    conjuncts,
    is_filter,
    negated,
    negation_anchor,
    tables_in,
)
from askaloud.core.domain import Domain
from askaloud.core.frame import (
    Attribute,
    Condition,
    Constraint,
    Frame,
    Not,
    Ranking,
    table_of,
)
from askaloud.core.joins import Hop, Way, row_identity, via_for, ways_from
from askaloud.sqlgen.from_sql.canonical.conditions import without
from askaloud.sqlgen.schema import Schema


def _answer(frame: Frame, domain: Domain) -> Attribute:
    """The column that a nested frame hands to the frame around it."""
    return frame.show[0] if frame.show else Attribute((*domain.table(frame.subject).naming, "")[0])


def _nested(condition: Condition) -> tuple[str, Frame] | None:
    if isinstance(condition, Constraint) and condition.operator == "=" and isinstance(condition.value, Frame):
        return condition.column, condition.value
    return None


def ways_taken(frame: Frame, domain: Domain) -> dict[str, Way]:
    ways = ways_from(domain, frame.subject, frame.via)
    return {table: ways[table] for table in map(table_of, columns_of(frame)) if table in ways}


def _via_with(frame: Frame, inner: Frame, start: Way, domain: Domain) -> tuple[str, ...] | None:
    """The `via` of a frame that also takes the ways of `inner`, whose subject lies at the end of `start`."""
    added = (start + hops for hops in ways_taken(inner, domain).values())
    wanted = {*ways_taken(frame, domain).values(), start, *added} - {()}
    if len({hops[-1].end for hops in wanted}) < len(wanted):  # two ways to one table
        return None
    return via_for(domain, frame.subject, wanted)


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
            if alike and not _contradict(inner.where, without(where, condition)):
                where = conjuncts(*without(where, condition), *inner.where)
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
        rest = without(frame.where, condition)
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
    for condition in () if domain.nested else frame.where:
        nested = _nested(condition.condition if isinstance(condition, Not) else condition)
        if nested and is_filter(nested[1]):
            frame = _flattened(frame, condition, *nested, domain) or frame
    return frame


def _flattened(frame: Frame, condition: Condition, column: str, inner: Frame, domain: Domain) -> Frame | None:
    """The frame with the tests of `inner` in place of the condition, if that means the same."""
    denied, rest = isinstance(condition, Not), without(frame.where, condition)
    hop = Hop((column,), (_answer(inner, domain).column,))
    same_rows = hop.near == hop.far == row_identity(domain, frame.subject) and inner.subject == frame.subject
    start = () if same_rows else (*ways_from(domain, frame.subject, frame.via).get(table_of(column), ()), hop)
    via = _via_with(frame, inner, start, domain) if hop.end == inner.subject else None
    ways = ways_from(domain, frame.subject, frame.via if via is None else via)
    beyond = _tables_beyond(None if same_rows else hop, inner, ways)
    # A frame joins each table once, so the tests would have to meet these in one row.
    rivals = {other for other in rest if tables_in(other) & beyond}
    present = Constraint((*domain.table(inner.subject).key, hop.far[0])[0], "known")
    tests = inner.where or (present,)

    is_repeated = rivals & set(tests) and (rivals >= set(tests) or rivals <= set(tests))
    if is_repeated and not denied and (via == frame.via or (hop.near == hop.far and not inner.via)):
        return replace(frame, where=conjuncts(*rest, *tests))  # the same rows, asked for twice
    shown = {table_of(name) for name in columns_of(replace(frame, where=()))} - {frame.subject}
    if via is None or rivals or beyond & shown:
        return None
    if denied or same_rows:
        if any(isinstance(test, Not) for test in tests):
            return None
    elif not _speak_of(inner.subject, tests, frame.subject, ways):
        tests = (present, *tests)  # "a row that is not so", where NOT alone says "no row is so"
        if not _speak_of(inner.subject, tests, frame.subject, ways):
            return None
    return replace(frame, where=conjuncts(*rest, *((Not(all_of(tests)),) if denied else tests)), via=via)


def _tables_beyond(hop: Hop | None, inner: Frame, ways: Mapping[str, Way]) -> set[str]:
    """The tables that the nested frame would share with the outer one. With no hop, they have one subject."""
    tables = tables_in(*inner.where) | {inner.subject}
    if hop:
        return {table for table, hops in ways.items() if hop in hops} | tables
    firsts = {ways[table][:1] for table in tables & ways.keys()} - {()}  # its own columns have one value
    return {table for table, hops in ways.items() if hops[:1] in firsts}


def _speak_of(table: str, tests: Sequence[Condition], subject: str, ways: Mapping[str, Way]) -> bool:
    """Whether each NOT among the tests, in a frame about `subject`, would speak of one row of the table."""
    denials = (test for test in tests if isinstance(test, Not))
    return all(negation_anchor(ways, subject, denial, tests, ()) == table for denial in denials)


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


def via_is_minimal(frame: Frame, domain: Domain, _schema: Schema) -> Frame:
    return (
        replace(frame, via=via_for(domain, frame.subject, ways_taken(frame, domain).values()) or ())
        if frame.via
        else frame
    )
