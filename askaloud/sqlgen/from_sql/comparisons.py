"""Arithmetic on subqueries, as in a difference or a share: each becomes a total with its own conditions."""

from collections.abc import Callable
from dataclasses import replace

from sqlglot import exp

from askaloud.core.conditions import conjuncts, map_parts
from askaloud.core.frame import Attribute, Frame
from askaloud.core.notation import combined
from askaloud.sqlgen.from_sql.literals import SIGNS, literal, unsupported, without_padding


def shows_subqueries(tree: exp.Expr) -> bool:
    return isinstance(tree, exp.Select) and any(item.find(exp.Subquery) for item in tree.expressions)


def compared(select: exp.Expr, frame_of: Callable[[exp.Expr], Frame]) -> Frame:
    """The frame of a SELECT that `shows_subqueries`."""
    frames: list[Frame] = []

    def value(node: exp.Expr) -> Attribute | float:
        node = without_padding(node)
        if node.is_number and isinstance(number := literal(node), int | float):
            return number
        if (sign := SIGNS.get(type(node))) and node.find(exp.Subquery):
            left, right = value(node.this), value(node.expression)
            if sign == "/" and right == 0:
                raise unsupported(node)
            return right if sign == "*" and left == 1 else combined(sign, left, right)
        if not isinstance(node, exp.Select):
            item, node = node.copy(), select.copy()
            node.set("expressions", [item])
        frame = frame_of(node)
        if len(frame.show) != 1 or frame != Frame(frame.subject, frame.show, frame.where, via=frame.via):
            raise unsupported(select)
        frames.append(frame)
        return _as_total(frame)

    show = tuple(value(item.unalias()) for item in select.expressions)
    totals = tuple(shown for shown in show if isinstance(shown, Attribute))
    if len(totals) < len(show) or len({(frame.subject, frame.via) for frame in frames}) > 1:
        raise unsupported(select)
    common = tuple(test for test in frames[0].where if all(test in frame.where for frame in frames))

    def without_common(part: Attribute) -> Attribute:
        return replace(part, where=tuple(test for test in part.where if test not in common))

    return replace(frames[0], show=tuple(map_parts(total, without_common) for total in totals), where=common)


def _as_total(frame: Frame) -> Attribute:
    """The value of a single row is also the average of that row."""
    (shown,) = frame.show

    def restricted(part: Attribute) -> Attribute:
        return replace(part, where=conjuncts(*part.where, *frame.where)) if part.aggregate else part

    return map_parts(shown if shown.is_total else replace(shown, aggregate="avg"), restricted)
