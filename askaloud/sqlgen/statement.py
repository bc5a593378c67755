"""From the shape of a frame to an SQLAlchemy statement: what is shown, totalled, ranked and sorted."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import sqlalchemy as sa

from askaloud.core.conditions import attributes_of, columns_of
from askaloud.core.domain import Domain
from askaloud.core.frame import Attribute, Constraint, Frame, Ranking, table_of
from askaloud.core.joins import leads_to_one, row_identity, way
from askaloud.sqlgen.rows import (
    ROW_NUMBER,
    Catalog,
    Expression,
    Rows,
    Select,
    bare,
    compare,
    extreme,
    parameter,
)
from askaloud.support.errors import DomainError


@dataclass(frozen=True, slots=True)
class Statement:
    select: Select
    columns: tuple[Attribute, ...]
    asked: tuple[int, ...]  # the columns that answer the question; the others are context


def build(shape: Frame, domain: Domain, dialect: str) -> Statement:
    """`shape` is a frame with parameters' names for values, as `shape.split` makes it."""
    catalog = Catalog(shape, domain, dialect, _answers)
    asked = _asked(shape, domain)
    columns = _with_context(shape, asked, domain)
    return Statement(_select(shape, columns, catalog), columns, tuple(map(columns.index, asked)))


def _answers(frame: Frame, catalog: Catalog) -> Select:
    """The one column of a nested frame."""
    answer = _asked(frame, catalog.domain)[:1]
    if frame.limit is None:
        return _select(frame, answer, catalog, as_set=True)
    limited = _select(frame, _with_context(frame, answer, catalog.domain), catalog).subquery()
    return sa.select(limited.c[_with_context(frame, answer, catalog.domain).index(answer[0])])


def _is_totalled(frame: Frame) -> bool:
    return bool(frame.group) or any(attribute.aggregate for attribute in attributes_of(frame))


def _naming(table: str, domain: Domain) -> tuple[Attribute, ...]:
    spec = domain.table(table)
    if not (spec.naming or spec.show):
        raise DomainError(f"domain.toml gives no key for the table {table}.")
    return tuple(map(Attribute, spec.naming or spec.show))


def _asked(frame: Frame, domain: Domain) -> tuple[Attribute, ...]:
    groups = tuple(map(Attribute, frame.group))
    shown = frame.show or groups or (Attribute(f"{frame.subject}.*"),)
    if all(attribute.aggregate for attribute in shown) and not frame.best:
        shown = groups + shown
    asked: list[Attribute] = []
    for attribute in shown:
        table = table_of(attribute.column)
        whole_row = bare(attribute.column) == "*" or (
            attribute in groups and (attribute.column,) == row_identity(domain, table)
        )
        asked += _naming(table, domain) if whole_row and not attribute.aggregate else (attribute,)
    return tuple(dict.fromkeys(asked))


def _with_context(frame: Frame, asked: Sequence[Attribute], domain: Domain) -> tuple[Attribute, ...]:
    """Add the columns that help a person to read the answer, and that can't change it."""
    ranked = [ranking.attribute for ranking in frame.best + frame.order]
    if _is_totalled(frame):
        totals = [attribute for attribute in attributes_of(frame) if attribute.aggregate]
        plain = [attribute for attribute in asked if not attribute.aggregate]
        return tuple(dict.fromkeys((*plain, *map(Attribute, frame.group), *asked, *totals)))
    spec = domain.table(frame.subject)
    context = [Attribute(column) for column in (*spec.naming, *spec.show)]
    bounded = (
        Attribute(condition.column)
        for condition in frame.where
        if isinstance(condition, Constraint) and condition.operator in ("<", "<=", ">", ">=", "between")
    )
    reasons = [attribute for attribute in (*ranked, *bounded) if not domain.column(attribute.column).via]
    return tuple(dict.fromkeys((*context, *asked, *reasons)))


def _select(frame: Frame, columns: Sequence[Attribute], catalog: Catalog, as_set: bool = False) -> Select:
    domain = catalog.domain
    rows = Rows(catalog, frame.subject, _numbered_tables(frame, domain, as_set))
    for attribute in attributes_of(frame):
        if bare(attribute.column) == "*" and not attribute.aggregate:
            rows.table(table_of(attribute.column), optional=False)
        elif not attribute.aggregate:
            rows.column(attribute.column, optional=False)
    rows.keep(frame.where, {table_of(attribute.column) for attribute in attributes_of(frame)})
    for ranking in frame.best:
        if not ranking.attribute.aggregate:
            rows.keep_extreme(rows.column(ranking.attribute.column), ranking.descending)

    if _is_totalled(frame):
        select = _totals(frame, columns, rows, domain)
    elif as_set:
        select = rows.select(rows.column(columns[0].column))
    else:
        select = _listing(frame, columns, rows, domain)
    return select.limit(frame.limit)


def _numbered_tables(frame: Frame, domain: Domain, as_set: bool) -> set[str]:
    """The tables whose rows must be told apart after a join, though no key does so."""
    if not _is_totalled(frame):
        return set() if as_set or domain.table(frame.subject).key else {frame.subject}
    attributes = attributes_of(frame)
    joined = set(map(table_of, columns_of(frame))) != {frame.subject}
    joined |= any(domain.column(column).via for column in columns_of(frame))
    counted = {table_of(a.column) for a in attributes if a.aggregate in ("count", "sum", "avg")}
    return {table for table in counted if joined and not row_identity(domain, table)}


def _listing(frame: Frame, columns: Sequence[Attribute], rows: Rows, domain: Domain) -> Select:
    """One line for each answer. Of the many values that a context column may have for it, one is shown."""
    usual = tuple(Ranking(Attribute(column)) for column in domain.table(frame.subject).order)
    order = frame.order + usual
    asked = _asked(frame, domain)
    greatest = {ranking.attribute for ranking in frame.order if ranking.descending}
    greatest |= {Attribute(c.column) for c in frame.constraints() if c.operator.startswith(">")} - {
        ranking.attribute for ranking in frame.order
    }
    values: dict[Attribute, Expression] = {}
    lines = []
    for attribute in dict.fromkeys((*columns, *(ranking.attribute for ranking in order))):
        value = rows.column(attribute.column)
        hops = way(domain, frame.subject, table_of(attribute.column))
        single = not domain.column(attribute.column).via and all(leads_to_one(domain, hop) for hop in hops)
        if attribute in asked or single:
            lines.append(value)
        else:
            value = extreme(value, attribute in greatest)
        values[attribute] = value
    select = rows.select(*(values[attribute] for attribute in columns))
    if not domain.table(frame.subject).key:
        lines.append(rows.table(frame.subject).c[ROW_NUMBER])
    if rows.is_joined or not row_identity(domain, frame.subject):
        select = select.group_by(*lines)
    return select.order_by(*_sort_keys(order, values))


def _totals(frame: Frame, columns: Sequence[Attribute], rows: Rows, domain: Domain) -> Select:
    totals = [attribute for attribute in attributes_of(frame) if attribute.aggregate]
    plain = [a for a in (*columns, *map(Attribute, frame.group)) if not a.aggregate]
    if not (plain or any(attribute.aggregate for attribute in frame.show)):
        plain = list(_naming(frame.subject, domain))
    plain += [ranking.attribute for ranking in frame.order if frame.group and not ranking.attribute.aggregate]
    groups = {attribute: rows.column(attribute.column) for attribute in plain}
    select = _each_row_once(groups, totals, rows, domain)
    values: dict[Attribute, Expression] = dict(zip((*groups, *totals), select.selected_columns, strict=True))

    for attribute, test, name in frame.having:
        select = select.having(compare(values[attribute], test, parameter(str(name))))
    for ranking in frame.best:
        if ranking.attribute.aggregate:
            rivals = select.with_only_columns(values[ranking.attribute]).subquery()
            top = sa.select(extreme(rivals.c[0], ranking.descending)).scalar_subquery()
            select = select.having(values[ranking.attribute] == top)
    order = [ranking for ranking in frame.order if ranking.attribute in values] + list(map(Ranking, groups))
    select = select.with_only_columns(*(values[attribute] for attribute in columns))
    return select.order_by(*_sort_keys(order, values))


def _each_row_once(
    groups: Mapping[Attribute, Expression], totals: Sequence[Attribute], rows: Rows, domain: Domain
) -> Select:
    """Select the groups and their totals. A join repeats rows, so only a row's first appearance counts."""
    keys = list(groups.values())
    for total in totals:
        rows.table(table_of(total.column))
    inputs = [None if bare(total.column) == "*" else rows.column(total.column) for total in totals]
    repeats = False
    for place, total in enumerate(totals):
        value, table = inputs[place], table_of(total.column)
        if not rows.is_joined or (value is not None and total.aggregate not in ("sum", "avg")):
            continue
        identity = [rows.column(column) for column in row_identity(domain, table)]
        identity = identity or [rows.table(table).c[ROW_NUMBER]]
        if value is None and len(identity) == 1:
            inputs[place] = identity[0]
            continue
        if domain.column(total.column).via and value is not None:
            identity.append(value)
        appearance = sa.func.row_number().over(partition_by=[*keys, *identity])
        if value is None:
            value = sa.case((identity[0].is_not(None), sa.func.row_number().over()))
        inputs[place] = sa.case((appearance == sa.literal_column("1"), value))
        repeats = True

    select = rows.select()
    if repeats:  # a window can't stand inside an aggregate
        found = [*keys, *(value for value in inputs if value is not None)]
        inner = rows.select(*(value.label(f"part {place}") for place, value in enumerate(found))).subquery()
        parts: list[Expression] = list(inner.c)
        keys, inputs = parts[: len(keys)], [*parts[len(keys) :]]
        select = sa.select().select_from(inner)
    values = [_aggregate(total, value) for total, value in zip(totals, inputs, strict=True)]
    return select.add_columns(*keys, *values).group_by(*keys)


def _aggregate(total: Attribute, value: Expression | None) -> Expression:
    if value is None:
        return sa.func.count()
    return (
        sa.func.count(value.distinct())
        if total.aggregate == "count"
        else getattr(sa.func, str(total.aggregate))(value)
    )


def _sort_keys(order: Sequence[Ranking], values: Mapping[Attribute, Expression]) -> list[Expression]:
    directions: dict[Attribute, bool] = {}
    for ranking in order:
        directions.setdefault(ranking.attribute, ranking.descending)
    return [
        (values[a].desc() if descending else values[a].asc()).nulls_last()
        for a, descending in directions.items()
    ]


def distinct_values(columns: Sequence[str], domain: Domain, dialect: str) -> Select:
    frame = Frame(table_of(columns[0]), tuple(map(Attribute, columns)))
    rows = Rows(Catalog(frame, domain, dialect, _answers), frame.subject)
    values = [rows.column(column) for column in columns]
    return rows.select(*values).where(values[0].is_not(None)).distinct().order_by(*values)
