"""From SQL text to a draft: a frame whose tables are aliases, "table#3", and whose joins are constraints."""

from __future__ import annotations

import itertools
import logging
import re
from dataclasses import dataclass, field, replace

import sqlglot
from sqlglot import exp

from askaloud.core.conditions import (
    all_of,
    any_of,
    attributes_of,
    columns_in,
    conjuncts,
    negated,
    tables_in,
)
from askaloud.core.domain import Domain
from askaloud.core.frame import (
    Aggregate,
    Attribute,
    Condition,
    Constraint,
    Frame,
    Not,
    Operator,
    Ranking,
    Scalar,
    table_of,
)
from askaloud.sqlgen.from_sql.aliases import aliases_of, link_of, real
from askaloud.sqlgen.from_sql.literals import days_of, is_plain_date, literal, period_taken, unsupported
from askaloud.sqlgen.rows import bare
from askaloud.sqlgen.schema import Schema
from askaloud.support.errors import UnusableExample

MAX_SQL_LENGTH = 50_000
_OPERATORS: dict[type, Operator] = {
    exp.EQ: "=",
    exp.NEQ: "=",
    exp.LT: "<",
    exp.LTE: "<=",
    exp.GT: ">",
    exp.GTE: ">=",
}
_MIRRORED: dict[Operator, Operator] = {"=": "=", "<": ">", "<=": ">=", ">": "<", ">=": "<="}
_AGGREGATES: dict[type, Aggregate] = {
    exp.Count: "count",
    exp.Sum: "sum",
    exp.Avg: "avg",
    exp.Min: "min",
    exp.Max: "max",
}
_CLAUSES = {
    "expressions",
    "from_",
    "joins",
    "where",
    "group",
    "having",
    "order",
    "limit",
    "distinct",
    "with_",
}

_UNREAD_OPTIONS = (("distinct", "on"), ("group", "all"))  # passing over them would change the meaning

logging.getLogger("sqlglot").setLevel(logging.ERROR)  # what it would warn of, we raise


def parse(sql: str, url: str) -> exp.Expr:
    if len(sql) > MAX_SQL_LENGTH:
        raise UnusableExample(f"The SQL is longer than {MAX_SQL_LENGTH:,} characters.")
    try:
        parsed = sqlglot.parse(sql, "sqlite" if url.startswith("sqlite") else "postgres")
    except sqlglot.errors.SqlglotError as error:
        raise UnusableExample(f"The SQL can't be parsed: {str(error).splitlines()[0]}") from None
    # To sqlglot, a comment after the last semicolon is one more statement.
    trees = [tree for tree in parsed if tree and not isinstance(tree, exp.Semicolon)]
    if len(trees) != 1:
        raise UnusableExample("The SQL should be one SELECT statement.")
    return trees[0]


@dataclass
class _Scope:
    """The names that one SELECT can use."""

    outer: _Scope | None
    tables: dict[str, str] = field(default_factory=dict)  # as written -> alias
    derived: dict[str, dict[str, Attribute]] = field(
        default_factory=dict
    )  # a subquery in FROM -> its columns
    labels: dict[str, Attribute] = field(default_factory=dict)  # given with AS
    common: dict[str, exp.Expr] = field(default_factory=dict)  # given with WITH


class Drafter:
    def __init__(self, domain: Domain, schema: Schema, *, count_values: bool = False) -> None:
        self._domain = domain
        self._schema = schema
        self._count_values = count_values
        self._numbers = itertools.count(1)
        self.counted_values = False  # whether `count_values` made a difference

    def draft(self, node: exp.Expr, outer: _Scope | None = None) -> Frame:
        return self._select(node, outer)[0]

    def _select(self, node: exp.Expr, outer: _Scope | None) -> tuple[Frame, dict[str, Attribute]]:
        """A SELECT's draft, and its columns by name."""
        node = node.unnest()
        if isinstance(node, exp.Intersect | exp.Except | exp.Union):
            return self._combined(node, outer), {}
        if not isinstance(node, exp.Select) or not node.args.get("from_"):
            raise unsupported(node)
        if any(value and key not in _CLAUSES for key, value in node.args.items()):
            raise unsupported(node)
        for clause, option in _UNREAD_OPTIONS:
            if (found := node.args.get(clause)) and found.args.get(option):
                raise unsupported(found)
        scope = _Scope(outer, common=dict(outer.common) if outer else {})
        scope.common |= {table.alias.casefold(): table.this for table in node.ctes}
        frame, optional = self._sources(node, scope)

        show = tuple(self._attribute(item.unalias(), scope, frame) for item in node.expressions)
        scope.labels = {
            item.alias_or_name.casefold(): a for item, a in zip(node.expressions, show, strict=True)
        }
        for clause in filter(None, (node.args.get("where"), node.args.get("having"))):
            for test in _terms(clause.this, exp.And):
                frame = self._restricted(frame, test, scope)
        if group := node.args.get("group"):
            frame = replace(
                frame, group=tuple(self._key(key, scope, frame, show).column for key in group.expressions)
            )
        if order := node.args.get("order"):
            keys = (
                (self._key(key.this, scope, frame, show), bool(key.args.get("desc")))
                for key in order.expressions
            )
            frame = replace(frame, order=tuple(Ranking(*key) for key in keys))
        if limit := node.args.get("limit"):
            frame = replace(frame, limit=_row_count(limit))
        for item, attribute in zip(node.expressions, show, strict=True):
            if (
                isinstance(top := item.unalias(), exp.Min | exp.Max)
                and attribute.aggregate != _AGGREGATES[type(top)]
            ):
                frame = replace(frame, best=(*frame.best, Ranking(attribute, isinstance(top, exp.Max))))
        frame = replace(frame, show=show, where=conjuncts(*frame.where))
        unused = sorted(set(scope.tables.values()) - aliases_of(frame))
        if unused and Attribute(".*", "count") in attributes_of(frame):
            raise UnusableExample(f"The SQL doesn't join the table {real(unused[0])}.")
        for alias in optional:
            frame = _without_match(frame, alias)
        # Only an outer join makes the first table special: its rows count even without a partner.
        return (frame if optional else replace(frame, subject="")), scope.labels

    def _sources(self, node: exp.Select, scope: _Scope) -> tuple[Frame, list[str]]:
        """The FROM clause as a draft, and the aliases that it joins with LEFT JOIN."""
        joins = node.args.get("joins") or []
        frame, optional = Frame(""), []
        for source in (node.args["from_"].this, *(join.this for join in joins)):
            written = source.alias_or_name.casefold()
            if isinstance(source, exp.Table) and source.name.casefold() not in scope.common:
                name = ".".join(filter(None, (source.db, source.name)))
                table = self._schema.find_table(name) or self._schema.find_table(
                    re.sub(r"^(main|public)\.", "", name)
                )
                if table is None:
                    raise UnusableExample(f"The database has no table {name}.")
                scope.tables[written] = f"{table}#{next(self._numbers)}"
                frame = replace(frame, subject=frame.subject or scope.tables[written])
                continue
            body = scope.common[source.name.casefold()] if isinstance(source, exp.Table) else source
            inner, scope.derived[written] = self._select(body, _Scope(None, common=scope.common))
            if inner.limit is not None or inner.best or (joins and inner.group):
                raise unsupported(source)
            subject = frame.subject or inner.subject or table_of(inner.show[0].column)
            frame = replace(inner, subject=subject, where=frame.where + inner.where)
        for join in joins:
            alias = scope.tables.get(join.this.alias_or_name.casefold(), "")
            if join.side not in ("", "LEFT") or join.method:
                raise unsupported(join)
            tests = [self._condition(join.args["on"], scope)] if join.args.get("on") else []
            for name in join.args.get("using") or ():
                ends = [found for a in scope.tables.values() if (found := self._column_of(a, name.name))]
                if len(ends) < 2:
                    raise UnusableExample(f"The tables joined have no column {name.name} in common.")
                far = self._column_of(alias, name.name) or ends[-1]
                tests.append(Constraint(ends[0], "=", Attribute(far)))
            frame = replace(frame, where=conjuncts(*frame.where, *tests))
            optional += [alias] if join.side else []
        return frame, optional

    def _combined(self, node: exp.SetOperation, outer: _Scope | None) -> Frame:
        left, right = self.draft(node.this, outer), self.draft(node.expression, outer)
        one_column = len(left.show) == len(right.show) == 1 and not left.show[0].aggregate
        if not one_column or node.args.get("order") or node.args.get("limit"):
            raise unsupported(node)
        column = left.show[0].column
        if isinstance(node, exp.Union):
            if real(column) != real(right.show[0].column):
                raise unsupported(node)
            column = f"{real(table_of(column))}#{next(self._numbers)}.{bare(column)}"
            either = any_of(Constraint(column, "=", side) for side in (left, right))
            return Frame("", (Attribute(column),), (either,))
        test = Constraint(column, "=", right)
        return replace(left, where=(*left.where, Not(test) if isinstance(node, exp.Except) else test))

    def _restricted(self, frame: Frame, test: exp.Expr, scope: _Scope) -> Frame:
        """Add one test from WHERE or HAVING. A test of an aggregate is a bound on it or a superlative."""
        operator = _OPERATORS.get(type(test))
        if operator and isinstance(test.this, exp.AggFunc | exp.Column):
            total = (
                self._find(test.this, scope)
                if isinstance(test.this, exp.Column)
                else self._attribute(test.this, scope, frame)
            )
            if total and total.aggregate and not isinstance(test, exp.NEQ):
                if not isinstance(test.expression, exp.Subquery):
                    return replace(frame, having=(*frame.having, (total, operator, literal(test.expression))))
                rival = self.draft(test.expression, scope)
                top = rival.best or (rival.order if rival.limit == 1 else ())
                if operator != "=" or not top or top[0].attribute.aggregate != total.aggregate:
                    raise unsupported(test)
                return replace(frame, best=(*frame.best, Ranking(total, top[0].descending)))
        return replace(frame, where=(*frame.where, self._condition(test, scope)))

    def _condition(self, node: exp.Expr, scope: _Scope) -> Condition:
        node = node.unnest()
        if isinstance(node, exp.And):
            return all_of([self._condition(part, scope) for part in _terms(node, exp.And)])
        if isinstance(node, exp.Or):
            return any_of([self._condition(part, scope) for part in _terms(node, exp.Or)])
        if isinstance(node, exp.Not):
            return negated(self._condition(node.this, scope))
        test = self._test(node, scope)
        return negated(test) if isinstance(node, exp.NEQ) or node.args.get("negate") else test

    def _test(self, node: exp.Expr, scope: _Scope) -> Condition:
        if isinstance(node, exp.Exists):
            return self._exists(node, scope)
        if isinstance(node, exp.Column):
            return Constraint(self._column(node, scope), "=", True)
        if node == exp.true() or (
            isinstance(node, exp.EQ) and node.this.is_number and node.this == node.expression
        ):
            return all_of(())
        if operator := _OPERATORS.get(type(node)):
            left, right = node.this, node.expression
            if isinstance(node, exp.EQ) and isinstance(right, exp.All):  # "=" with a frame means any of them
                raise unsupported(node)
            if isinstance(left, exp.Literal | exp.Subquery):
                left, right, operator = right, left, _MIRRORED[operator]
            if (
                period_taken(left) in ("year", "month")
                and operator == "="
                and (date := left.find(exp.Column))
            ):
                return Constraint(self._column(date, scope), "between", days_of(str(literal(right)), node))
            return Constraint(self._column(left, scope), operator, self._value(right, scope))
        if not isinstance(node, exp.Between | exp.In | exp.Is | exp.Like | exp.ILike):
            raise unsupported(node)
        column = self._column(node.this, scope)
        if isinstance(node, exp.Between):
            if node.args.get("symmetric"):
                raise unsupported(node)
            return Constraint(column, "between", (literal(node.args["low"]), literal(node.args["high"])))
        if isinstance(node, exp.In):
            values = [node.args["query"]] if node.args.get("query") else node.expressions
            if not values:
                raise unsupported(node)
            return any_of(Constraint(column, "=", self._value(value, scope)) for value in values)
        if isinstance(node.expression, exp.Null):
            return Not(Constraint(column, "known"))
        value = literal(node.expression)
        if isinstance(node, exp.Is) or "%" not in str(value):
            return Constraint(column, "=", value)
        if found := re.fullmatch(r"%([^%_]+)%", str(value)):
            return Constraint(column, "contains", found[1])
        return Constraint(column, "between", days_of(str(value).rstrip("-%"), node))

    def _exists(self, node: exp.Exists, scope: _Scope) -> Condition:
        """EXISTS with one equality to the outer row is IN."""
        select = node.this.unnest().copy()
        select.set("expressions", [])
        inner = self.draft(select, scope)
        outside = set(scope.tables.values())
        ties = [condition for condition in inner.where if tables_in(condition) & outside]
        if len(ties) != 1 or not (link := link_of(ties[0])):
            raise unsupported(node)
        near, far = link if table_of(link[0]) in outside else link[::-1]
        rest = tuple(condition for condition in inner.where if condition != ties[0])
        return Constraint(near, "=", replace(inner, subject="", show=(Attribute(far),), where=rest))

    def _value(self, node: exp.Expr, scope: _Scope) -> Scalar | Attribute | Frame:
        if isinstance(node, exp.Subquery | exp.All):
            inner = self.draft(node.this, scope)
            if len(inner.show) != 1 or aliases_of(inner) & set(scope.tables.values()):
                raise unsupported(node)
            return inner
        if isinstance(node, exp.Column) and (self._find(node, scope) or not node.this.args.get("quoted")):
            return Attribute(self._column(node, scope))
        return literal(node)

    def _key(self, node: exp.Expr, scope: _Scope, frame: Frame, show: tuple[Attribute, ...]) -> Attribute:
        """What GROUP BY or ORDER BY names: a position, a label or an expression."""
        if node.is_int and 0 < (position := int(node.to_py())) <= len(show):
            return show[position - 1]
        if isinstance(node, exp.Column) and not node.table and node.name.casefold() in scope.labels:
            return scope.labels[node.name.casefold()]
        return self._attribute(node, scope, frame)

    def _attribute(self, node: exp.Expr, scope: _Scope, frame: Frame) -> Attribute:
        node = node.unnest()
        if isinstance(node, exp.Round):  # rounding belongs to display
            return self._attribute(node.this, scope, frame)
        if period := self._period_column(node, scope):
            return period
        if node.is_star:
            return Attribute(f"{scope.tables.get(node.text('table').casefold(), frame.subject)}.*")
        if isinstance(node, exp.Column):
            return self._find(node, scope) or Attribute(self._column(node, scope))
        aggregate = _AGGREGATES.get(type(node))
        if aggregate is None or node.this is None or node.expressions:
            raise unsupported(node)
        distinct = isinstance(node.this, exp.Distinct)
        if distinct and (len(node.this.expressions) != 1 or aggregate in ("sum", "avg")):
            raise unsupported(node)
        argument = node.this.expressions[0] if distinct else node.this
        if aggregate == "count" and scope.derived and frame.group:
            raise unsupported(node)
        if aggregate == "count" and isinstance(argument, exp.Star | exp.Literal):
            if scope.derived and len(frame.show) == 1:
                return Attribute(frame.show[0].column, "count")
            return Attribute(
                f"{next(iter(scope.tables.values())) if len(scope.tables) == 1 else ''}.*", "count"
            )
        inner = self._attribute(argument, scope, frame)
        if inner.aggregate:  # the greatest of some totals is the total of the best group
            if aggregate not in ("min", "max"):
                raise unsupported(node)
            return inner
        if aggregate == "count" and not distinct:
            names_row = real(inner.column) in self._domain.table(real(table_of(inner.column))).naming
            self.counted_values |= not names_row
            census = self._schema.census(real(inner.column))
            if names_row or (not self._count_values and census.known == census.rows):
                return Attribute(f"{table_of(inner.column)}.*", "count")
            if not self._count_values and census.distinct < census.known:
                raise unsupported(node)
        return Attribute(inner.column, aggregate)

    def _period_column(self, node: exp.Expr, scope: _Scope) -> Attribute | None:
        """The declared column that holds this year, month or day of a date."""
        if (period := period_taken(node)) and (inner := node.find(exp.Column)):
            date = self._column(inner, scope)
            for name, spec in self._domain.columns.items():
                if (spec.target, spec.period) == (real(date), period):
                    return Attribute(f"{table_of(date)}.{bare(name)}")
        return None

    def _column(self, node: exp.Expr, scope: _Scope) -> str:
        node = node.unnest()
        if is_plain_date(node):  # a date always means its whole day
            node = node.this
        if not isinstance(node, exp.Column):
            raise unsupported(node)
        found = self._find(node, scope)
        if found is None:
            raise UnusableExample(f"The database has no column {node.sql()}.")
        if found.aggregate:
            raise unsupported(node.parent or node)
        return found.column

    def _find(self, node: exp.Column, scope: _Scope | None) -> Attribute | None:
        table, name = node.table.casefold(), node.name
        while scope is not None:
            for alias in (
                [scope.tables[table]] if table in scope.tables else [] if table else scope.tables.values()
            ):
                if column := self._column_of(alias, name):
                    return Attribute(column)
            for written, columns in scope.derived.items():
                if table in ("", written) and name.casefold() in columns:
                    return columns[name.casefold()]
            if not table and name.casefold() in scope.labels:
                return scope.labels[name.casefold()]
            scope = scope.outer
        return None

    def _column_of(self, alias: str, name: str) -> str | None:
        column = self._schema.find_column(real(alias), name)
        return column and f"{alias}.{bare(column)}"


def _row_count(limit: exp.Expr) -> int:
    """The number in LIMIT or FETCH FIRST. SQLite reads a negative one as no limit at all."""
    count, options = limit.args.get("expression") or limit.args.get("count"), limit.args.get("limit_options")
    qualified = options and (options.args.get("percent") or options.args.get("with_ties"))
    if count is None or not count.is_int or int(count.to_py()) < 1 or qualified:
        raise unsupported(limit)
    return int(count.to_py())


def _terms(node: exp.Expr, kind: type[exp.Connector]) -> list[exp.Expr]:
    """The operands of a chain of ANDs or of ORs, through any parentheses."""
    terms, waiting = [], [node]
    while waiting:
        node = waiting.pop().unnest()
        if isinstance(node, kind):
            waiting += (node.expression, node.this)
        else:
            terms.append(node)
    return terms


def _without_match(frame: Frame, alias: str) -> Frame:
    """LEFT JOIN with a test for NULL asks for the rows that have no partner."""
    own = [condition for condition in frame.where if alias in tables_in(condition)]
    links = [link for condition in own if (link := link_of(condition))]
    missing = [
        c
        for c in own
        if isinstance(c, Not) and isinstance(c.condition, Constraint) and c.condition.operator == "known"
    ]
    if len(links) != 1 or not missing:
        return frame
    far, near = links[0] if table_of(links[0][0]) == alias else links[0][::-1]
    tests = tuple(c for c in own if c not in missing and near not in columns_in(c))
    unmatched = Not(Constraint(near, "=", Frame("", (Attribute(far),), tests)))
    return replace(
        frame, where=(*(condition for condition in frame.where if condition not in own), unmatched)
    )
