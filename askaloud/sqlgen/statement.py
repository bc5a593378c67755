"""From the shape of a frame to an SQLAlchemy statement: what is listed, totalled, ranked and sorted."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

import sqlalchemy as sa

from askaloud.core.conditions import attributes_of, columns_of, is_totalled
from askaloud.core.domain import Domain
from askaloud.core.frame import Attribute, Constraint, Frame, Ranking, bare, table_of
from askaloud.core.joins import row_identity, ways_from
from askaloud.core.roles import given_name, reference_of
from askaloud.sqlgen.arithmetic import worked_out
from askaloud.sqlgen.context import asked_of, is_single, naming_of, with_context, with_given_names
from askaloud.sqlgen.rows import JoinedRows, extreme
from askaloud.sqlgen.semi_joins import with_semi_joins
from askaloud.sqlgen.tables import ROW_NUMBER, Select, TableSupply
from askaloud.sqlgen.text import Expression, numeral
from askaloud.sqlgen.totals import counts_rows, group_totals
from askaloud.support.errors import InputError

Values = Mapping[Attribute, Expression]


@dataclass(frozen=True, slots=True)
class Statement:
    select: Select
    columns: tuple[Attribute, ...]
    asked: tuple[int, ...]  # the columns that answer the question; the others are context


def build_statement(shape: Frame, domain: Domain, dialect: str) -> Statement:
    """`shape` is a frame with parameters' names for values, as `shape_and_values` makes it."""
    supply = TableSupply(shape, domain, dialect, _answers)
    asked = asked_of(shape, domain)
    columns = with_given_names(shape, with_context(shape, asked, domain), asked, domain)
    return Statement(_select(shape, columns, supply), columns, tuple(map(columns.index, asked)))


def _answers(frame: Frame, supply: TableSupply) -> Select:
    """The one column of a nested frame."""
    shown = tuple(attribute for attribute in frame.show[:1] if attribute.is_total)
    answer = shown or asked_of(frame, supply.domain)[:1]
    if frame.limit is None:
        return _select(frame, answer, supply, as_set=True)
    limited = _select(frame, with_context(frame, answer, supply.domain), supply).subquery()
    return sa.select(limited.c[with_context(frame, answer, supply.domain).index(answer[0])])


def _select(frame: Frame, columns: Sequence[Attribute], supply: TableSupply, as_set: bool = False) -> Select:
    domain, totalled = supply.domain, is_totalled(frame)
    usual = () if totalled or as_set or frame.distinct else domain.table(frame.subject).order
    needed = (*columns, *map(Attribute, usual))
    rows = _rows(frame, needed, supply)
    if totalled:
        terms = (term for attribute in attributes_of(frame) for term in attribute.terms())
        counted = {table_of(term.column) for term in terms if counts_rows(term)}
        if any(map(rows.repeats, counted)):
            frame = with_semi_joins(frame, domain)
            rows = _rows(frame, needed, supply)
        keyless = {table for table in counted if not row_identity(domain, table)}
    else:
        keyless = set() if as_set or frame.distinct or domain.table(frame.subject).key else {frame.subject}
    # Numbering rows is slow, so it is only for those that a join repeats and no key tells apart.
    if numbered := set(filter(rows.repeats, keyless)):
        rows = _rows(frame, needed, supply, numbered)

    if totalled:
        select = _totals(frame, columns, rows, supply, as_set)
    elif as_set:
        select = rows.select(rows.value(columns[0]))
    else:
        if not rows.repeats(frame.subject) and _joins_only_for_context(frame, columns, domain):
            rows = _rows(replace(frame, where=()), needed, supply, start=_first_rows(frame, supply))
        select = _listing(frame, columns, rows, domain, bool(numbered))
    return select.limit(frame.limit).offset(frame.offset or None)


def _joins_only_for_context(frame: Frame, columns: Sequence[Attribute], domain: Domain) -> bool:
    """Whether the subject's table alone decides a short list, so that only its few rows need joining."""

    def is_own(column: str) -> bool:
        return table_of(column) == frame.subject and not (
            domain.column(column).via or domain.column(column).formula
        )

    spec = domain.table(frame.subject)
    if not (frame.limit and frame.order) or frame.best or frame.having or frame.distinct or spec.shared_key:
        return False
    return all(map(is_own, (*columns_of(frame), *spec.order))) and not all(is_own(c.column) for c in columns)


def _first_rows(frame: Frame, supply: TableSupply) -> sa.FromClause:
    order = frame.order + tuple(Ranking(Attribute(name)) for name in supply.domain.table(frame.subject).order)
    rows = _rows(frame, (), supply)
    keys = _sort_keys(order, {ranking.attribute: rows.value(ranking.attribute) for ranking in order})
    return (
        rows.select(*rows.table(frame.subject).c)
        .order_by(*keys)
        .limit((frame.limit or 0) + frame.offset)
        .subquery()
    )


def _rows(
    frame: Frame,
    columns: Sequence[Attribute],
    supply: TableSupply,
    numbered: Collection[str] = (),
    start: sa.FromClause | None = None,
) -> JoinedRows:
    """The rows that the frame keeps, joined to every table that `columns` need."""
    domain, attributes = supply.domain, attributes_of(frame)
    rows = JoinedRows(supply, frame.subject, ways_from(domain, frame.subject, frame.via), numbered, start)
    terms = [term for attribute in attributes for term in attribute.terms()]
    roles = [shown for shown in frame.show if reference_of(domain, shown.column)]
    # A list of people with their managers has those who have none, too.
    is_aside = not is_totalled(frame) and len(roles) < len(frame.show)
    for term in terms:
        if frame.empty_groups is False if term.aggregate else bare(term.column) == "*":
            rows.table(table_of(term.column), optional=False)
        elif not term.aggregate:
            rows.value(term, optional=is_aside and term in roles)
    rows.keep(frame.where, {table_of(term.column) for term in terms})
    for tested, test, value in frame.having:
        if not tested.is_total:
            rows.keep_where(rows.compare(rows.value(tested), Constraint(tested.column, test, value)))
    for ranking in (ranking for ranking in frame.best if not ranking.attribute.is_total):
        if not ranking.within:
            rows.keep_extreme(rows.value(ranking.attribute), ranking.descending, ranking.place)
        elif ranking.place == 1:
            rows.keep_extreme_within(
                rows.column(ranking.within), rows.value(ranking.attribute), ranking.descending
            )
        else:
            raise InputError("Of the rows of each group, only the first can be found.")

    for term in (*terms, *(c for c in columns if not c.is_total)):
        rows.table(table_of(term.column))
        if bare(term.column) != "*":
            rows.value(term)
        if term.where:
            rows.meets(term.where, {table_of(term.column)})
    return rows


def _listing(
    frame: Frame, columns: Sequence[Attribute], rows: JoinedRows, domain: Domain, numbered: bool
) -> Select:
    """One line for each answer. Of the many values that a context column may have for it, one is shown."""
    spec, asked = domain.table(frame.subject), asked_of(frame, domain)
    usual = asked if frame.distinct else tuple(map(Attribute, spec.order))
    # The usual order backwards has its ties backwards too, so that "the last three" end the usual list.
    backwards = frame.order == tuple(Ranking(attribute, True) for attribute in usual[:1])
    order = frame.order + tuple(Ranking(attribute, backwards) for attribute in usual)
    greatest = {ranking.attribute for ranking in frame.order if ranking.descending}
    greatest |= {Attribute(c.column) for c in frame.constraints() if c.operator.startswith(">")} - {
        ranking.attribute for ranking in frame.order
    }
    values: dict[Attribute, Expression] = {}
    lines = []
    asked += tuple(Attribute(given_name(domain, attribute.column)) for attribute in asked)
    for attribute in dict.fromkeys((*columns, *(ranking.attribute for ranking in order))):
        value = rows.value(attribute)
        if attribute in asked or (not frame.distinct and is_single(attribute, frame, domain)):
            lines.append(value)
        else:
            value = extreme(value, attribute in greatest)
        values[attribute] = value
    select = rows.select(*(values[attribute] for attribute in columns))
    if numbered:
        lines.append(rows.table(frame.subject).c[ROW_NUMBER])
    if frame.distinct or spec.shared_key or rows.repeats(frame.subject):
        select = select.group_by(*lines)
    return select.order_by(*_sort_keys(order, values))


def _totals(
    frame: Frame, columns: Sequence[Attribute], rows: JoinedRows, supply: TableSupply, as_set: bool
) -> Select:
    domain = supply.domain
    totals = [attribute for attribute in attributes_of(frame) if attribute.is_total]
    terms = dict.fromkeys(term for total in totals for term in total.terms())
    plain = [a for a in (*columns, *map(Attribute, frame.group), *terms) if not a.is_total]
    if not (plain or any(attribute.is_total for attribute in frame.show)):
        plain = list(naming_of(frame.subject, domain))
    plain += [ranking.attribute for ranking in frame.order if frame.group and not ranking.attribute.is_total]
    apart = [
        Attribute(ranking.within) for ranking in frame.best if ranking.within and ranking.attribute.is_total
    ]
    plain += apart
    plain += [Attribute(key) for role in frame.group for key in reference_of(domain, role)]  # of namesakes
    plain = list(dict.fromkeys(plain))
    select, values = group_totals(
        rows, plain, [term for term in terms if term.aggregate], domain, bool(frame.empty_groups)
    )
    for term in (term for term in terms if term.overall):
        whole = Frame(frame.subject, (replace(term, overall=False),), frame.where, via=frame.via)
        values[term] = _answers(whole, supply).scalar_subquery()
    values |= {total: worked_out(total, values.get, domain, supply.dialect) for total in totals}

    for tested, test, value in frame.having:
        if tested.is_total:
            select = select.having(rows.compare(values[tested], Constraint(tested.column, test, value)))
    if best := [ranking for ranking in frame.best if ranking.attribute.is_total]:
        place = sa.func.dense_rank().over(
            partition_by=[values[group] for group in apart] or None, order_by=_sort_keys(best, values)
        )
        select, values, (place_found,) = _wrapped(select, values, place)
        known = (values[ranking.attribute].is_not(None) for ranking in best)
        select = select.where(place_found == numeral(max(ranking.place for ranking in best)), *known)
    order = [ranking for ranking in frame.order if ranking.attribute in values] + list(map(Ranking, plain))
    if frame.distinct and not as_set and not set(plain) <= set(columns):
        select, values, _ = _wrapped(select, values)
        select = select.group_by(*(values[attribute] for attribute in columns))
        hidden = (ranking for ranking in reversed(order) if ranking.attribute not in columns)
        values |= {key.attribute: extreme(values[key.attribute], key.descending) for key in hidden}
    select = select.with_only_columns(*(values[attribute] for attribute in columns))
    return select if as_set else select.order_by(*_sort_keys(order, values))


def _wrapped(
    select: Select, values: Values, *extras: Expression
) -> tuple[Select, dict[Attribute, Expression], list[Expression]]:
    """The statement as a subquery, with the values and the extras as they are called outside it."""
    labelled = (value.label(f"value {place}") for place, value in enumerate((*values.values(), *extras)))
    inner = select.with_only_columns(*labelled).subquery()
    outside: list[Expression] = list(inner.c)
    return sa.select().select_from(inner), dict(zip(values, outside, strict=False)), outside[len(values) :]


def _sort_keys(order: Sequence[Ranking], values: Values) -> list[Expression]:
    directions: dict[Attribute, bool] = {}
    for ranking in order:
        directions.setdefault(ranking.attribute, ranking.descending)
    return [
        (values[a].desc() if descending else values[a].asc()).nulls_last()
        for a, descending in directions.items()
    ]


def distinct_values(columns: Sequence[str], domain: Domain, dialect: str) -> Select:
    frame = Frame(table_of(columns[0]), tuple(map(Attribute, columns)))
    rows = JoinedRows(
        TableSupply(frame, domain, dialect, _answers), frame.subject, ways_from(domain, frame.subject)
    )
    values = [rows.column(column) for column in columns]
    return rows.select(*values).where(values[0].is_not(None)).distinct().order_by(*values)
