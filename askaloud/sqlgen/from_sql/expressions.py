"""SQL's values and tests, as attributes and conditions on a draft's aliases."""

import re
from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal

from sqlglot import exp

from askaloud.core.conditions import all_of, any_of, conjuncts, negated, tables_in
from askaloud.core.domain import Domain
from askaloud.core.frame import (
    Aggregate,
    Attribute,
    Condition,
    Constraint,
    Formula,
    Frame,
    Not,
    Operator,
    Scalar,
    Sign,
    bare,
    table_of,
)
from askaloud.core.measures import average_per
from askaloud.core.notation import combined
from askaloud.sqlgen.from_sql.aliases import aliases_of, link_of, real
from askaloud.sqlgen.from_sql.literals import (
    SIGNS,
    days_of,
    is_plain_date,
    literal,
    period_taken,
    unsupported,
    without_padding,
)
from askaloud.sqlgen.from_sql.scope import AliasScope
from askaloud.support.errors import UnusableExample

OPERATORS: dict[type, Operator] = {
    exp.EQ: "=",
    exp.NEQ: "=",
    exp.LT: "<",
    exp.LTE: "<=",
    exp.GT: ">",
    exp.GTE: ">=",
}
MIRRORED: dict[Operator, Operator] = {"=": "=", "<": ">", "<=": ">=", ">": "<", ">=": "<="}
AGGREGATES: dict[type, Aggregate] = {
    exp.Count: "count",
    exp.Sum: "sum",
    exp.Avg: "avg",
    exp.Min: "min",
    exp.Max: "max",
}
_HUNDRED = ("100", "100.0", "100.00")
_PATTERNS: dict[str, Operator] = {r"%([^%_]+)%": "contains", r"([^%_]+)%": "starts", r"%([^%_]+)": "ends"}


class Expressions:
    """Reads the expressions of one SELECT, whose FROM clause is `sources`."""

    def __init__(
        self,
        scope: AliasScope,
        sources: Frame,
        domain: Domain,
        draft: Callable[[exp.Expr, AliasScope], Frame],
        count_of: Callable[[str], Attribute],
    ) -> None:
        self._scope = scope
        self._sources = sources
        self._domain = domain
        self._draft = draft  # of a subquery
        self._count_of = count_of  # what COUNT(column) is taken for

    def condition(self, node: exp.Expr) -> Condition:
        node = node.unnest()
        if isinstance(node, exp.And):
            return all_of([self.condition(part) for part in terms(node, exp.And)])
        if isinstance(node, exp.Or):
            return any_of([self.condition(part) for part in terms(node, exp.Or)])
        if isinstance(node, exp.Not):
            return negated(self.condition(node.this))
        test = self._test(node)
        return negated(test) if isinstance(node, exp.NEQ) or node.args.get("negate") else test

    def value(self, node: exp.Expr, beside: exp.Expr) -> Scalar | Attribute | Frame:
        """What `beside` is compared with."""
        if node.is_number and self._is_in_cents(beside):
            return literal(exp.Literal.number(Decimal(node.to_py()) / 100))
        if isinstance(node, exp.Subquery | exp.All):
            inner = self._draft(node.this, self._scope)
            if len(inner.show) != 1 or aliases_of(inner) & set(self._scope.tables.values()):
                raise unsupported(node)
            return inner
        if isinstance(node, exp.Column) and (self._scope.find(node) or not node.this.args.get("quoted")):
            return self.attribute(node)
        return self._operand(node) if type(node.unnest()) in SIGNS else literal(node)

    def attribute(self, node: exp.Expr) -> Attribute:
        found = self._operand(node)
        if not isinstance(found, Attribute):
            raise unsupported(node)
        return found

    def is_calculated(self, node: exp.Expr) -> bool:
        """Whether the expression is a total or a formula, which no constraint can test."""
        if isinstance(node := without_padding(node), exp.Column):
            found = self._scope.find(node)
            return bool(found and (found.aggregate or found.formula))
        calculates = isinstance(node, (*AGGREGATES, *SIGNS, exp.Filter, exp.Coalesce))
        return calculates and isinstance(self._operand(node), Attribute)

    def _is_in_cents(self, node: exp.Expr) -> bool:
        """Whether SQL has the value in hundredths, where a frame has whole units."""
        node = without_padding(node)
        if isinstance(node, exp.Column):
            found = self._scope.find(node)
            return bool(
                found and found.aggregate != "count" and self._domain.column(real(found.column)).cents
            )
        if isinstance(node, exp.Div):
            return (
                self._is_in_cents(node.this)
                and node.expression.name not in _HUNDRED
                and not self._is_in_cents(node.expression)
            )
        keeps_unit = isinstance(node, (*SIGNS, *AGGREGATES, exp.Coalesce)) and not isinstance(node, exp.Count)
        return keeps_unit and any(map(self._is_in_cents, node.iter_expressions()))

    def _test(self, node: exp.Expr) -> Condition:
        if isinstance(node, exp.Exists):
            return self._exists(node)
        if isinstance(node, exp.Column):
            return Constraint(self._column(node), "=", True)
        if node == exp.true() or (
            isinstance(node, exp.EQ) and node.this.is_number and node.this == node.expression
        ):
            return all_of(())
        if operator := OPERATORS.get(type(node)):
            return self._comparison(node, operator)
        if not isinstance(node, exp.Between | exp.In | exp.Is | exp.Like | exp.ILike):
            raise unsupported(node)
        if node.args.get("symmetric"):
            raise unsupported(node)
        if date := self._date_of_period(node.this):
            return _within_periods(date, node)
        column = self._column(node.this)
        if isinstance(node, exp.Between):
            low, high = (self.value(node.args[end], node.this) for end in ("low", "high"))
            if isinstance(low, Attribute | Frame) or isinstance(high, Attribute | Frame):
                return all_of((Constraint(column, ">=", low), Constraint(column, "<=", high)))
            return Constraint(column, "between", (low, high))
        if isinstance(node, exp.In):
            values = [node.args["query"]] if node.args.get("query") else node.expressions
            if not values:
                raise unsupported(node)
            return any_of(Constraint(column, "=", self.value(value, node.this)) for value in values)
        if isinstance(node.expression, exp.Null):
            return Not(Constraint(column, "known"))
        value = literal(node.expression)
        if isinstance(node, exp.Is) or "%" not in str(value):
            return Constraint(column, "=", value)
        return self._pattern(column, str(value), node)

    def _comparison(self, node: exp.Expr, operator: Operator) -> Condition:
        left, right = node.this, node.expression
        if isinstance(node, exp.EQ) and isinstance(right, exp.All):  # "=" with a frame means any of them
            raise unsupported(node)
        if isinstance(left, exp.Literal | exp.Subquery) or type(left.unnest()) in SIGNS:
            left, right, operator = right, left, MIRRORED[operator]
        if date := self._date_of_period(left):
            first, last = days_of(right)
            if operator == "=":
                return Constraint(date, "between", (first, last))
            return Constraint(date, operator, first if operator in ("<", ">=") else last)
        value = self.value(right, left)
        if isinstance(value, Attribute) and value.is_total:
            raise unsupported(node)
        return Constraint(self._column(left), operator, value)

    def _date_of_period(self, node: exp.Expr) -> str:
        """The column, if the expression takes the year or month of a date."""
        inner = node.find(exp.Column) if period_taken(node) in ("year", "month") else None
        if inner is None or (isinstance(node, exp.Substring) and not self._is_date(self._column(inner))):
            return ""
        return self._column(inner)

    def _is_date(self, column: str) -> bool:
        return (self._domain.column(real(column)).holds or self._scope.schema.kind(real(column))) == "date"

    def _pattern(self, column: str, pattern: str, node: exp.Expr) -> Condition:
        if self._is_date(column) and re.fullmatch(r"[12]\d{3}(-\d\d)?-?%", pattern):
            return Constraint(column, "between", days_of(exp.Literal.string(pattern.rstrip("-%"))))
        for form, operator in _PATTERNS.items():
            if found := re.fullmatch(form, pattern):
                return Constraint(column, operator, found[1])
        raise unsupported(node)

    def _exists(self, node: exp.Exists) -> Condition:
        """EXISTS with one equality to the outer row is IN."""
        select = node.this.unnest().copy()
        select.set("expressions", [])
        inner = self._draft(select, self._scope)
        outside = set(self._scope.tables.values())
        ties = [condition for condition in inner.where if tables_in(condition) & outside]
        if len(ties) != 1 or not (link := link_of(ties[0])):
            raise unsupported(node)
        near, far = link if table_of(link[0]) in outside else link[::-1]
        rest = tuple(condition for condition in inner.where if condition != ties[0])
        return Constraint(near, "=", replace(inner, subject="", show=(Attribute(far),), where=rest))

    def _operand(self, node: exp.Expr) -> Attribute | float:
        node = without_padding(node)
        if node.is_number and isinstance(number := literal(node), int | float):
            return number
        if of_dates := self._period_column(node) or self._days_between(node):
            return of_dates
        if sign := SIGNS.get(type(node)):
            return self._step(sign, node.this, node.expression)
        if isinstance(node, exp.Coalesce) and len(node.expressions) == 1:
            return self._step("or", node.this, node.expressions[0])
        if node.is_star:
            return Attribute(
                f"{self._scope.tables.get(node.text('table').casefold(), self._sources.subject)}.*"
            )
        if isinstance(node, exp.Column):
            return self._scope.find(node) or Attribute(self._column(node))
        if isinstance(node, exp.Filter):
            return self._total(node.this, conjuncts(self.condition(node.expression.this)))
        return self._total(node, ())

    def _days_between(self, node: exp.Expr) -> Attribute | None:
        """In a frame one date less another is days, for which SQLite needs JULIANDAY."""
        if not isinstance(node, exp.Sub):
            return None
        sides = [side.unnest() for side in (node.this, node.expression)]
        if not all(isinstance(side, exp.Anonymous) and side.name.upper() == "JULIANDAY" for side in sides):
            return None
        later, earlier = (self.attribute(side.expressions[0]) for side in sides if side.expressions)
        return Attribute(later.column, formula=Formula("-", later, earlier))

    def _step(self, sign: Sign, left: exp.Expr, right: exp.Expr) -> Attribute | float:
        if sign == "/" and isinstance(guard := right.unnest(), exp.Nullif) and guard.expression.name == "0":
            right = guard.this
        first, second = self._operand(left), self._operand(right)
        if sign == "/" and right.name in _HUNDRED and self._is_in_cents(left):
            return first
        if sign == "*" and 1 in (first, second):  # only there to keep a quotient from being rounded
            return second if first == 1 else first
        if sign == "/" and second == 0:
            raise unsupported(right.parent or right)
        return combined(sign, first, second)

    def _total(self, node: exp.Expr, where: tuple[Condition, ...]) -> Attribute:
        aggregate = AGGREGATES.get(type(node))
        if aggregate is None or node.this is None or node.expressions:
            raise unsupported(node)
        distinct = isinstance(node.this, exp.Distinct)
        if distinct and (len(node.this.expressions) != 1 or aggregate in ("sum", "avg")):
            raise unsupported(node)
        argument = (node.this.expressions[0] if distinct else node.this).unnest()
        if isinstance(argument, exp.Predicate | exp.Connector | exp.Not):  # true is 1, and false is 0
            argument = exp.case().when(argument, "1").else_("0")
        if isinstance(argument, exp.Case):
            return self._by_case(aggregate, argument, where, distinct)
        return self._total_of(aggregate, argument, where, distinct)

    def _by_case(
        self, aggregate: Aggregate, case: exp.Case, where: tuple[Condition, ...], distinct: bool
    ) -> Attribute:
        """CASE WHEN inside an aggregate gives the aggregate a condition of its own."""
        branches, default = case.args["ifs"], case.args.get("default") or exp.null()
        zero = default.is_number and literal(default) == 0 and aggregate in ("sum", "avg")
        if case.this or len(branches) != 1 or not (zero or isinstance(default, exp.Null)):
            raise unsupported(case)
        value, own = branches[0].args["true"], conjuncts(*where, self.condition(branches[0].this))
        is_one = value.is_number and literal(value) == 1
        if aggregate == "avg" and zero:
            if not is_one:
                raise unsupported(case)
            counts = (self._total_of("count", value, tests, False) for tests in (own, where))
            share = combined("/", *counts)
            assert isinstance(share, Attribute)
            return share
        return self._total_of("count" if aggregate == "sum" and is_one else aggregate, value, own, distinct)

    def _total_of(
        self, aggregate: Aggregate, argument: exp.Expr, where: tuple[Condition, ...], distinct: bool
    ) -> Attribute:
        scope, sources = self._scope, self._sources
        if aggregate == "count" and scope.derived and sources.group:
            raise unsupported(argument.parent or argument)
        if aggregate == "count" and isinstance(argument, exp.Star | exp.Literal):
            if scope.derived and sources.distinct:
                if len(sources.show) != 1:
                    raise unsupported(argument.parent or argument)
                return replace(sources.show[0], aggregate="count", where=where)
            only = next(iter(scope.tables.values())) if len(scope.tables) == 1 else ""
            return Attribute(f"{only}.*", "count", where=where)
        inner = self.attribute(argument)
        if aggregate == "avg" and inner.aggregate in ("sum", "count") and not where:
            if len(sources.group) != 1 or sources.having:
                raise unsupported(argument.parent or argument)
            return average_per(inner, sources.group[0])
        if inner.is_total:  # the greatest of some totals is the total of the best group
            if aggregate not in ("min", "max") or where:
                raise unsupported(argument.parent or argument)
            return inner
        if aggregate == "count" and not distinct:
            if inner.formula:
                raise unsupported(argument.parent or argument)
            counted = self._count_of(inner.column)
            return replace(counted, where=conjuncts(*counted.where, *where))
        return replace(inner, aggregate=aggregate, where=where)

    def _period_column(self, node: exp.Expr) -> Attribute | None:
        """The declared column that holds this year, month or day of a date."""
        if (period := period_taken(node)) and (inner := node.find(exp.Column)):
            date = self._column(inner)
            for name, spec in self._domain.columns.items():
                if (spec.target, spec.period) == (real(date), period):
                    return Attribute(f"{table_of(date)}.{bare(name)}")
        return None

    def _column(self, node: exp.Expr) -> str:
        node = node.unnest()
        if is_plain_date(node):  # a date always means its whole day
            node = node.this
        if not isinstance(node, exp.Column):
            raise unsupported(node)
        found = self._scope.find(node)
        if found is None:
            raise UnusableExample(f"The database has no column {node.sql()}.")
        if found.aggregate or found.formula:
            raise unsupported(node.parent or node)
        return found.column


def _within_periods(date: str, test: exp.Expr) -> Condition:
    """BETWEEN or IN, for the year or month of a date."""
    if isinstance(test, exp.Between):
        return Constraint(date, "between", (days_of(test.args["low"])[0], days_of(test.args["high"])[1]))
    if not (isinstance(test, exp.In) and test.expressions):
        raise unsupported(test)
    return any_of(Constraint(date, "between", days_of(period)) for period in test.expressions)


def terms(node: exp.Expr, kind: type[exp.Connector]) -> list[exp.Expr]:
    """The operands of a chain of ANDs or of ORs, through any parentheses."""
    found, waiting = [], [node]
    while waiting:
        node = waiting.pop().unnest()
        if isinstance(node, kind):
            waiting += (node.expression, node.this)
        else:
            found.append(node)
    return found
