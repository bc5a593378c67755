"""Values, signs and dates as SQL writes them."""

import datetime as dt
import re
from typing import Any

from sqlglot import exp

from askaloud.core.frame import Scalar, Sign
from askaloud.support.errors import UnusableExample

SIGNS: dict[type, Sign] = {exp.Add: "+", exp.Sub: "-", exp.Mul: "*", exp.Div: "/"}
_MOMENTS: dict[str, Any] = {
    r"\d{4}-\d\d-\d\d": dt.date,
    r"\d{4}-\d\d-\d\d[ T]\d\d:\d\d(:\d\d)?": dt.datetime,
    r"\d\d:\d\d(:\d\d)?": dt.time,
}


def unsupported(node: exp.Expr) -> UnusableExample:
    return UnusableExample(f"A frame can't express this SQL: {node.sql()[:80] or node.key.upper()}")


def literal(node: exp.Expr) -> Scalar:
    node = node.unnest()
    if isinstance(node, exp.Cast) or is_plain_date(node):
        node = node.this
    if isinstance(node, exp.Boolean):
        return bool(node.this)
    if node.is_number:
        number = node.to_py()
        return int(number) if number == int(number) else float(number)
    # SQLite takes a double-quoted name that is no column for text.
    if not (node.is_string or (isinstance(node, exp.Column) and node.this.args.get("quoted"))):
        raise unsupported(node)
    for pattern, kind in _MOMENTS.items():
        if re.fullmatch(pattern, node.name):
            try:
                moment: Scalar = kind.fromisoformat(node.name)
            except ValueError:
                break
            return moment
    return node.name


def without_padding(node: exp.Expr) -> exp.Expr:
    """Rounding belongs to display, and a frame needs no cast to make a fraction."""
    node = node.unnest()
    to_fraction = isinstance(node, exp.Cast) and node.is_type(*exp.DataType.REAL_TYPES)
    return without_padding(node.this) if to_fraction or isinstance(node, exp.Round) else node


def is_plain_date(node: exp.Expr) -> bool:
    """DATE(x) with no modifiers, or a cast to DATE."""
    if isinstance(node, exp.Cast):
        return node.is_type("date")
    return isinstance(node, exp.Date) and not (node.args.get("zone") or node.expressions)


def period_taken(node: exp.Expr) -> str:
    """Whether the expression takes the "year", "quarter", "month" or "day" of a date."""
    if isinstance(node, exp.TimeToStr):
        return {"%Y": "year", "%Y-%m": "month", "%Y-%m-%d": "day"}.get(node.text("format"), "")
    if isinstance(node, exp.TimestampTrunc | exp.DateTrunc):
        return node.text("unit").lower()
    if _is_quarter(node):
        return "quarter"
    if isinstance(node, exp.Substring) and node.text("start") == "1":
        return {"4": "year", "7": "month", "10": "day"}.get(node.text("length"), "")
    if isinstance(node, exp.Cast) and node.is_type(*exp.DataType.INTEGER_TYPES):
        return "year" if period_taken(node.this) == "year" else ""
    if isinstance(node, exp.Year) or (isinstance(node, exp.Extract) and node.name.upper() == "YEAR"):
        return "year"
    return "day" if is_plain_date(node) else ""


def _is_quarter(node: exp.Expr) -> bool:
    if isinstance(node, exp.Div):  # SQLite has no word for it: (month + 2) / 3
        month, numbers = node.find(exp.TimeToStr), [n.name for n in node.find_all(exp.Literal) if n.is_number]
        return bool(month and month.text("format") == "%m" and node.find(exp.Add)) and numbers == ["3", "2"]
    return isinstance(node, exp.Quarter) or (isinstance(node, exp.Extract) and node.name.upper() == "QUARTER")


def days_of(node: exp.Expr) -> tuple[dt.date, dt.date]:
    """The first and last day of "2024" or "2024-03"."""
    found = re.fullmatch(r"([12]\d{3})(?:-(0[1-9]|1[0-2]))?", str(literal(node)))
    if found is None:
        raise unsupported(node)
    year, first, last = int(found[1]), int(found[2] or 1), int(found[2] or 12)
    return dt.date(year, first, 1), dt.date(year + last // 12, last % 12 + 1, 1) - dt.timedelta(days=1)
