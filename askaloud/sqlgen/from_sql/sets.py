"""UNION, INTERSECT and EXCEPT of two drafts, as tests of the column that ties them."""

from dataclasses import replace

from askaloud.core.conditions import all_of, any_of, attributes_of, is_filter
from askaloud.core.domain import Domain, join_pairs
from askaloud.core.frame import Attribute, Constraint, Frame, Not, bare, table_of
from askaloud.core.joins import row_identity
from askaloud.sqlgen.from_sql.aliases import joins_both_ways, real, renamed


def restricted(left: Frame, right: Frame, domain: Domain, *, exclude: bool) -> Frame | None:
    """INTERSECT, or EXCEPT if `exclude`."""
    if left.limit or (tie := _tie(left, right, domain)) is None:
        return None
    test = Constraint(tie[0], "=", replace(right, show=(Attribute(tie[1]),), distinct=False))
    return replace(left, where=(*left.where, Not(test) if exclude else test), distinct=True)


def united(left: Frame, right: Frame, domain: Domain, number: int) -> Frame | None:
    """UNION. `number` is free for an alias of its own."""
    if _home(left) and _names(left) == _names(right) and is_filter(left) and is_filter(right):
        mine, theirs = _home(left), _home(right)
        right = renamed(right, lambda name: f"{mine}.{bare(name)}" if table_of(name) == theirs else name)
        return Frame("", left.show, (any_of(all_of(side.where) for side in (left, right)),), distinct=True)
    if (tie := _tie(left, right, domain)) is None:
        return None
    shared = [c for c in _referred(real(tie[0]), domain) if c in _referred(real(tie[1]), domain)]
    if not shared or (len(left.show) > 1 and real(_home(left)) != table_of(shared[0])):
        return None
    alias = f"{table_of(shared[0])}#{number}"
    shown = [attribute.column for attribute in left.show] if len(left.show) > 1 else shared[:1]
    either = any_of(
        Constraint(
            f"{alias}.{bare(shared[0])}", "=", replace(side, show=(Attribute(column),), distinct=False)
        )
        for side, column in zip((left, right), tie, strict=True)
    )
    return Frame("", tuple(Attribute(f"{alias}.{bare(name)}") for name in shown), (either,), distinct=True)


def _tie(left: Frame, right: Frame, domain: Domain) -> tuple[str, str] | None:
    """The column on each side that says whether two lines are the same.

    Several columns of one table are taken to speak of its rows, so that its key can stand for them.
    """
    if len(left.show) != len(right.show) or not left.show:
        return None
    if any(a.aggregate or a.formula for a in (*left.show, *right.show)):
        return None
    if len(left.show) == 1 and bare(left.show[0].column) != "*":
        return left.show[0].column, right.show[0].column
    mine, theirs = _home(left), _home(right)
    key = row_identity(domain, real(mine))
    if len(key) != 1 or real(mine) != real(theirs) or _names(left) != _names(right):
        return None
    return f"{mine}.{bare(key[0])}", f"{theirs}.{bare(key[0])}"


def _shown_at(draft: Frame, alias: str) -> list[str]:
    """The shown columns, each replaced by one of the alias's if a join makes them equal."""
    equal = {near: far for near, far in joins_both_ways(draft.where) if table_of(far) == alias}
    return [equal.get(attribute.column, attribute.column) for attribute in draft.show]


def _home(draft: Frame) -> str:
    """The one alias that has all that is shown, if there is one."""
    if any(attribute.formula for attribute in attributes_of(draft)):
        return ""
    aliases = (table_of(attribute.column) for attribute in draft.show)
    return next((alias for alias in aliases if set(map(table_of, _shown_at(draft, alias))) == {alias}), "")


def _names(draft: Frame) -> list[str]:
    return list(map(real, _shown_at(draft, _home(draft))))


def _referred(column: str, domain: Domain) -> list[str]:
    """The column, and each key that it refers to."""
    pairs = (ends for join in domain.joins for pair in join_pairs(join) for ends in (pair, pair[::-1]))
    keys = (far for near, far in pairs if near == column and (far,) == row_identity(domain, table_of(far)))
    return [column, *keys]
