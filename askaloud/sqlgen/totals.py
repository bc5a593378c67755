"""Aggregates that take each row once, however often a join repeats it."""

from collections.abc import Sequence

import sqlalchemy as sa

from askaloud.core.domain import Domain
from askaloud.core.frame import Attribute, bare, table_of
from askaloud.core.joins import row_identity
from askaloud.sqlgen.rows import JoinedRows
from askaloud.sqlgen.tables import ROW_NUMBER, Select
from askaloud.sqlgen.text import Expression

_ZERO: Expression = sa.literal_column("0")
_ONE: Expression = sa.literal_column("1")


def counts_rows(term: Attribute) -> bool:
    """Whether a row that came twice would change the aggregate."""
    return term.aggregate in ("sum", "avg") or (term.aggregate == "count" and bare(term.column) == "*")


def group_totals(
    rows: JoinedRows, groups: Sequence[Attribute], totals: Sequence[Attribute], domain: Domain, zeros: bool
) -> tuple[Select, dict[Attribute, Expression]]:
    """A grouped statement with no columns yet, and the value in it of each group and total.

    A sum of no rows is 0 if it has a condition of its own, or with `zeros`. Otherwise it is unknown.
    """
    keys = [rows.value(group) for group in groups]
    inputs = [_input(total, rows) for total in totals]
    distinct = [total.aggregate == "count" and not counts_rows(total) for total in totals]
    windowed = False
    for place, total in enumerate(totals):
        table = table_of(total.column)
        if not (counts_rows(total) and rows.repeats(table)):
            continue
        identity = [rows.stored(column) for column in row_identity(domain, table)]
        identity = identity or [rows.table(table).c[ROW_NUMBER]]
        value = inputs[place]
        if total.aggregate == "count" and len(identity) == 1:
            inputs[place] = sa.case((value.is_not(None), identity[0])) if total.where else identity[0]
            distinct[place] = True
            continue
        # A declared column, or a condition on another table, gives one row several values.
        varies = total.where or total.formula or domain.column(total.column).via
        appearance = sa.func.row_number().over(partition_by=[*keys, *identity, *([value] if varies else [])])
        inputs[place] = sa.case((appearance == _ONE, value))
        windowed = True

    select = rows.select()
    if windowed:  # a window can't stand inside an aggregate
        inner = rows.select(*(part.label(f"part {n}") for n, part in enumerate((*keys, *inputs)))).subquery()
        parts: list[Expression] = list(inner.c)
        keys, inputs = parts[: len(keys)], parts[len(keys) :]
        select = sa.select().select_from(inner)
    values = [
        sa.func.coalesce(value, _ZERO) if total.aggregate == "sum" and (zeros or total.where) else value
        for total, value in zip(totals, map(_aggregate, totals, inputs, distinct), strict=True)
    ]
    return select.group_by(*keys), dict(zip((*groups, *totals), (*keys, *values), strict=True))


def _input(total: Attribute, rows: JoinedRows) -> Expression:
    """What a line adds to the total, or NULL."""
    table = table_of(total.column)
    value = rows.presence(table) if bare(total.column) == "*" else rows.value(total)
    value = _ONE if value is None else value
    return sa.case((rows.meets(total.where, {table}), value)) if total.where else value


def _aggregate(total: Attribute, value: Expression, distinct: bool) -> Expression:
    if total.aggregate == "count":
        return sa.func.count() if value is _ONE else sa.func.count(value.distinct() if distinct else value)
    result: Expression = getattr(sa.func, str(total.aggregate))(value)
    return result
