"""From SQL text to a draft: a frame whose tables are aliases, "table#3", and whose joins are constraints."""

from __future__ import annotations

import itertools
import logging
import re
from dataclasses import replace

import sqlglot
from sqlglot import exp

from askaloud.core.conditions import any_of, columns_in, conjuncts, negated, tables_in
from askaloud.core.domain import Domain
from askaloud.core.frame import Attribute, Condition, Constraint, Frame, Not, Ranking, bare, table_of
from askaloud.core.notation import combined
from askaloud.core.nouns import average_in
from askaloud.sqlgen.from_sql.aliases import aliases_of, counts_lines, link_of, real
from askaloud.sqlgen.from_sql.expressions import AGGREGATES, MIRRORED, OPERATORS, Expressions, terms
from askaloud.sqlgen.from_sql.literals import unsupported
from askaloud.sqlgen.from_sql.scope import AliasScope
from askaloud.sqlgen.from_sql.sets import restricted, united
from askaloud.sqlgen.schema import Schema
from askaloud.support.errors import UnusableExample

MAX_SQL_LENGTH = 50_000  # characters; far past a real example, and still quick to parse
_CLAUSES = {
    "expressions",
    "from_",
    "joins",
    "where",
    "group",
    "having",
    "order",
    "limit",
    "offset",
    "distinct",
    "with_",
}

_DIALECTS = {"sqlite": "sqlite", "duckdb": "duckdb", "mysql": "mysql", "mariadb": "mysql"}
_UNREAD_OPTIONS = (("distinct", "on"), ("group", "all"))  # passing over them would change the meaning

logging.getLogger("sqlglot").setLevel(logging.ERROR)  # what it would warn of, we raise


def parse(sql: str, url: str) -> exp.Expr:
    if len(sql) > MAX_SQL_LENGTH:
        raise UnusableExample(f"The SQL is longer than {MAX_SQL_LENGTH:,} characters.")
    try:
        parsed = sqlglot.parse(sql, _DIALECTS.get(re.split(r"[+:]", url)[0], "postgres"))
    except sqlglot.errors.SqlglotError as error:
        raise UnusableExample(f"The SQL can't be parsed: {str(error).splitlines()[0]}") from None
    # To sqlglot, a comment after the last semicolon is one more statement.
    trees = [tree for tree in parsed if tree and not isinstance(tree, exp.Semicolon)]
    if len(trees) != 1:
        raise UnusableExample("The SQL should be one SELECT statement.")
    return trees[0]


class Drafter:
    def __init__(self, domain: Domain, schema: Schema, *, count_values: bool = False) -> None:
        self._domain = domain
        self._schema = schema
        self._count_values = count_values
        self._numbers = itertools.count(1)
        self.counted_values = False  # whether `count_values` made a difference

    def draft(self, node: exp.Expr, outer: AliasScope | None = None) -> Frame:
        return self._select(node, outer)[0]

    def _select(self, node: exp.Expr, outer: AliasScope | None) -> tuple[Frame, dict[str, Attribute]]:
        """A SELECT's draft, and its columns by name."""
        node = node.unnest()
        if isinstance(node, exp.Intersect | exp.Except | exp.Union):
            frame = self._combined(node, outer)
            return frame, dict(zip(map(str.casefold, node.named_selects), frame.show, strict=False))
        if not isinstance(node, exp.Select) or not node.args.get("from_"):
            raise unsupported(node)
        if any(value and key not in _CLAUSES for key, value in node.args.items()):
            raise unsupported(node)
        for clause, option in _UNREAD_OPTIONS:
            if (found := node.args.get(clause)) and found.args.get(option):
                raise unsupported(found)
        scope = AliasScope(self._schema, outer, common=dict(outer.common) if outer else {})
        scope.common |= {table.alias.casefold(): table.this for table in node.ctes}
        frame, optional = self._sources(node, scope)
        read = self._reader(scope, frame)
        # An inner join drops the empty groups, and an outer one keeps them even if its ON tests something.
        empty_groups = (not all(map(link_of, frame.where)) or None) if optional else False

        show = tuple(read.attribute(item.unalias()) for item in node.expressions)
        scope.labels = {
            item.alias_or_name.casefold(): a for item, a in zip(node.expressions, show, strict=True)
        }

        def key(term: exp.Expr) -> Attribute:
            """What GROUP BY or ORDER BY names: a position, a label or an expression."""
            if term.is_int and 0 < (position := int(term.to_py())) <= len(show):
                return show[position - 1]
            if isinstance(term, exp.Column) and not term.table and term.name.casefold() in scope.labels:
                return scope.labels[term.name.casefold()]
            return read.attribute(term)

        if where := node.args.get("where"):
            for test in terms(where.this, exp.And):
                frame = self._restricted(frame, test, read, scope)
        if group := node.args.get("group"):
            keys = list(map(key, group.expressions))
            if any(found.aggregate or found.formula for found in keys):
                raise unsupported(group)
            frame = replace(frame, group=tuple(found.column for found in keys), empty_groups=empty_groups)
        if having := node.args.get("having"):
            for test in terms(having.this, exp.And):
                frame = self._restricted(frame, test, read, scope)
        if order := node.args.get("order"):
            rankings = (Ranking(key(term.this), bool(term.args.get("desc"))) for term in order.expressions)
            frame = replace(frame, order=tuple(rankings))
        if limit := node.args.get("limit"):
            frame = replace(frame, limit=_row_count(limit))
        if offset := node.args.get("offset"):
            frame = _in_place(frame, offset)
        if (
            scope.derived
            and frame.group
            and not group
            and any(item.find(exp.Avg) for item in node.expressions)
        ):
            frame = _averaged(frame, show, node)
        for item, attribute in zip(node.expressions, show, strict=True):
            top = item.unalias()
            if isinstance(top, exp.Min | exp.Max) and attribute.aggregate != AGGREGATES[type(top)]:
                frame = replace(frame, best=(*frame.best, Ranking(attribute, isinstance(top, exp.Max))))
        if any(isinstance(item, exp.Star) for item in node.expressions):
            show += tuple(Attribute(f"{alias}.*") for alias in list(scope.tables.values())[1:])
        frame = replace(
            frame, show=show, where=conjuncts(*frame.where), distinct=bool(node.args.get("distinct"))
        )
        unused = sorted(set(scope.tables.values()) - aliases_of(frame))
        if unused and counts_lines(frame):
            raise UnusableExample(f"The SQL doesn't join the table {real(unused[0])}.")
        for alias in optional:
            frame = _without_match(frame, alias)
        # Only an outer join makes the first table special: its rows count even without a partner.
        return (frame if optional else replace(frame, subject="")), scope.labels

    def _reader(self, scope: AliasScope, sources: Frame) -> Expressions:
        return Expressions(scope, sources, self._domain, self.draft, self._count_of)

    def _count_of(self, column: str) -> Attribute:
        names_row = real(column) in self._domain.table(real(table_of(column))).naming
        self.counted_values |= not names_row
        census = self._schema.census(real(column))
        if names_row or (not self._count_values and census.known == census.rows):
            return Attribute(f"{table_of(column)}.*", "count")
        if not self._count_values and census.distinct < census.known:
            return Attribute(f"{table_of(column)}.*", "count", where=(Constraint(column, "known"),))
        return Attribute(column, "count")

    def _sources(self, node: exp.Select, scope: AliasScope) -> tuple[Frame, list[str]]:
        """The FROM clause as a draft, and the aliases that it joins with LEFT JOIN."""
        joins = node.args.get("joins") or []
        frame, optional = Frame(""), []
        for source in (node.args["from_"].this, *(join.this for join in joins)):
            written = source.alias_or_name.casefold()
            if isinstance(source, exp.Table) and source.name.casefold() not in scope.common:
                table = self._schema.find_table(source.db, source.name)
                if table is None and source.db in ("main", "public"):  # SQL written for another database
                    table = self._schema.find_table("", source.name)
                if table is None:
                    name = ".".join(filter(None, (source.db, source.name)))
                    raise UnusableExample(f"The database has no table {name}.")
                scope.tables[written] = f"{table}#{next(self._numbers)}"
                frame = replace(frame, subject=frame.subject or scope.tables[written])
                continue
            body = scope.common[source.name.casefold()] if isinstance(source, exp.Table) else source
            inner, scope.derived[written] = self._select(
                body, AliasScope(self._schema, None, common=scope.common)
            )
            if len(inner.group) == 1 and not joins and _only_counts(node):
                inner = self._groups_kept(inner)
            if inner.limit is not None or inner.best or (joins and inner.group):
                raise unsupported(source)
            subject = frame.subject or inner.subject or table_of(inner.show[0].column)
            frame = replace(inner, subject=subject, where=frame.where + inner.where)
        for join in joins:
            alias = scope.tables.get(join.this.alias_or_name.casefold(), "")
            if join.side not in ("", "LEFT") or join.method:
                raise unsupported(join)
            tests = [self._reader(scope, frame).condition(join.args["on"])] if join.args.get("on") else []
            for name in join.args.get("using") or ():
                ends = [found for a in scope.tables.values() if (found := scope.column_of(a, name.name))]
                if len(ends) < 2:
                    raise UnusableExample(f"The tables joined have no column {name.name} in common.")
                far = scope.column_of(alias, name.name) or ends[-1]
                tests.append(Constraint(ends[0], "=", Attribute(far)))
            frame = replace(frame, where=conjuncts(*frame.where, *tests))
            optional += [alias] if join.side else []
        return frame, optional

    def _fresh(self, column: str) -> str:
        """The column in a new alias of its table."""
        return f"{real(table_of(column))}#{next(self._numbers)}.{bare(column)}"

    def _groups_kept(self, grouped: Frame) -> Frame:
        """The groups that pass HAVING, as the distinct values of a column, so that they can be counted."""
        column = self._fresh(grouped.group[0])
        kept = Constraint(column, "=", replace(grouped, show=(Attribute(grouped.group[0]),)))
        return Frame("", (Attribute(column),), (kept,), distinct=True)

    def _combined(self, node: exp.SetOperation, outer: AliasScope | None) -> Frame:
        left, right = self.draft(node.this, outer), self.draft(node.expression, outer)
        if isinstance(node, exp.Union):
            frame = united(left, right, self._domain, next(self._numbers))
        else:
            frame = restricted(left, right, self._domain, exclude=isinstance(node, exp.Except))
        if frame is None or not node.args.get("distinct") or node.args.get("order") or node.args.get("limit"):
            raise unsupported(node)
        return frame

    def _restricted(self, frame: Frame, test: exp.Expr, read: Expressions, scope: AliasScope) -> Frame:
        """Add one test from WHERE or HAVING. A test of a total is a bound on it or a superlative."""
        if isinstance(test, exp.Between) and read.is_calculated(test.this) and not test.args.get("symmetric"):
            for kind, bound in ((exp.GTE, "low"), (exp.LTE, "high")):
                half = kind(this=test.this.copy(), expression=test.args[bound].copy())
                frame = self._restricted(frame, half, read, scope)
            return frame
        if isinstance(test, exp.Or | exp.NEQ) and len(frame.group) == 1 and _has_total(test):
            return replace(frame, where=(*frame.where, self._of_groups(frame, test, read, scope)))
        operator = OPERATORS.get(type(test))
        if operator is None or isinstance(test, exp.NEQ):
            return replace(frame, where=(*frame.where, read.condition(test)))
        left, right = test.this, test.expression
        if not read.is_calculated(left):
            left, right, operator = right, left, MIRRORED[operator]
        if not read.is_calculated(left):
            return replace(frame, where=(*frame.where, read.condition(test)))
        tested = read.attribute(left)
        value = read.attribute(right) if read.is_calculated(right) else read.value(right, beside=left)
        if isinstance(value, Attribute):
            if not (tested.is_total or value.aggregate or value.formula):
                return replace(
                    frame, where=(*frame.where, Constraint(value.column, MIRRORED[operator], tested))
                )
            difference = combined("-", tested, value)
            assert isinstance(difference, Attribute)
            tested, value = difference, 0
        if isinstance(value, Frame) and operator == "=":
            top = value.best or (value.order if value.limit == 1 else ())
            if (shown := value.show[0]).aggregate in ("min", "max") and not (tested.is_total or value.group):
                top = (Ranking(replace(shown, aggregate=None), shown.aggregate == "max"),)
            if top and _kind(top[0].attribute) == _kind(tested):
                return replace(frame, best=(*frame.best, replace(top[0], attribute=tested)))
        return replace(frame, having=(*frame.having, (tested, operator, value)))

    def _of_groups(self, frame: Frame, test: exp.Expr, read: Expressions, scope: AliasScope) -> Condition:
        """`having` has no OR and no NOT, so each branch becomes a frame that lists the groups it keeps."""
        if isinstance(test, exp.Or):
            return any_of(self._of_groups(frame, part, read, scope) for part in terms(test, exp.Or))
        if isinstance(test, exp.NEQ):
            equal = exp.EQ(this=test.this.copy(), expression=test.expression.copy())
            return negated(self._of_groups(frame, equal, read, scope))
        kept = Frame("", (Attribute(frame.group[0]),), frame.where, group=frame.group)
        for part in terms(test, exp.And):
            kept = self._restricted(kept, part, read, scope)
        return Constraint(frame.group[0], "=", kept)


def _kind(attribute: Attribute) -> object:
    """What is the same in an attribute and in a subquery's copy of it, whatever the aliases."""
    return attribute.aggregate or [real(part.column) for part in attribute.parts()]


def _has_total(test: exp.Expr) -> bool:
    return any(total.parent_select is test.parent_select for total in test.find_all(exp.AggFunc))


def _only_counts(node: exp.Select) -> bool:
    """Whether the SELECT does nothing but count the lines of its FROM clause."""
    items = [item.unalias() for item in node.expressions]
    clauses = {key for key, value in node.args.items() if value} - {"expressions", "from_", "with_"}
    return not clauses and len(items) == 1 and isinstance(items[0], exp.Count) and items[0].this.is_star


def _row_count(limit: exp.Expr) -> int:
    """The number in LIMIT or FETCH FIRST. SQLite reads a negative one as no limit at all."""
    count, options = limit.args.get("expression") or limit.args.get("count"), limit.args.get("limit_options")
    qualified = options and (options.args.get("percent") or options.args.get("with_ties"))
    if count is None or not count.is_int or int(count.to_py()) < 1 or qualified:
        raise unsupported(limit)
    return int(count.to_py())


def _in_place(frame: Frame, offset: exp.Expr) -> Frame:
    """LIMIT 1 OFFSET 2 asks for the third best."""
    if not (frame.limit and frame.order):
        raise unsupported(offset)
    if frame.limit > 1 or len(frame.order) > 1:
        return frame.from_place(_row_count(offset) + 1)
    ranking = replace(frame.order[0], place=_row_count(offset) + 1)
    return replace(frame, best=(*frame.best, ranking), order=(), limit=None)


def _averaged(frame: Frame, show: tuple[Attribute, ...], node: exp.Select) -> Frame:
    """An average of the totals in FROM is one line, and the groups live on in its formula."""
    if not all(map(average_in, show)) or frame.having:
        raise unsupported(node)
    return replace(frame, group=(), empty_groups=None)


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
