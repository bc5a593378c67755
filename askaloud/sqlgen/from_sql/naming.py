"""Replace a draft's joins by the domain's names for where they lead, or else by nested frames."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from askaloud.core.conditions import (
    all_of,
    any_of,
    attributes_of,
    columns_behind,
    columns_in,
    conjuncts,
    map_attributes,
    map_parts,
    negated,
    negation_anchor,
    tables_in,
)
from askaloud.core.domain import Domain
from askaloud.core.frame import (
    AllOf,
    AnyOf,
    Attribute,
    Condition,
    Constraint,
    Frame,
    Not,
    Scalar,
    bare,
    table_of,
)
from askaloud.core.joins import Way, declared_way, leads_to_one, row_identity, ways_from
from askaloud.core.roles import reference_of, through
from askaloud.sqlgen.database import Database
from askaloud.sqlgen.from_sql.aliases import (
    aliases_of,
    link_of,
    real,
)
from askaloud.sqlgen.from_sql.paths import (
    Paths,
    direct_way,
    extended,
    real_hop,
)
from askaloud.support.errors import UnusableExample


class Unnamed(Exception):
    """No column of the frame can stand for what lies at this alias and beyond."""

    def __init__(self, alias: str) -> None:
        self.alias = alias


class Namer:
    """Names the draft's columns as seen from `root`. `resolve` makes the frame of a nested draft."""

    def __init__(
        self,
        draft: Frame,
        root: str,
        via: tuple[str, ...],
        domain: Domain,
        database: Database,
        resolve: Callable[[Frame, Domain, Database, str], Frame],
        through_roles: bool,
    ) -> None:
        self._through_roles = through_roles
        self._draft = replace(draft, via=via)
        self._root = root
        self._domain = domain
        self._resolve = resolve
        self._database = database
        self._ways = ways_from(domain, real(root), via)
        self._shown = {table_of(name) for shown in attributes_of(draft) for name in columns_behind(shown)}
        self._claims: dict[str, str] = {}  # a frame joins each table once: the alias that stands for it
        owners = list(self._ways)
        declared = [
            name for name, spec in domain.columns.items() if spec.via and table_of(name) in self._ways
        ]
        declared.sort(key=lambda name: (owners.index(table_of(name)), bool(domain.column(name).overnight)))
        self._declared = {
            name: direct_way(self._ways[table_of(name)] + declared_way(domain, name)) for name in declared
        }

    def frame(self) -> Frame:
        paths = extended({self._root: ()}, self._draft.where)

        def part_named(part: Attribute) -> Attribute:
            where = tuple(self._condition(condition, paths) for condition in part.where)
            return replace(part, column=self._name(part.column, paths), where=where)

        named = map_attributes(self._draft, part_named)
        group = tuple(self._name(column, paths) for column in named.group)
        having = tuple(
            (tested, test, self._nested(value) if isinstance(value, Frame) else value)
            for tested, test, value in named.having
        )
        where = self._conjunction(self._draft.where, {self._root: ()}, top=True)
        return replace(named, subject=real(self._root), where=where, group=group, having=having)

    def _nested(self, draft: Frame, subject: str = "") -> Frame:
        """A nested frame hands on the very column that the SQL selects, though a name stands for a row."""
        draft = replace(draft, distinct=draft.distinct and draft.limit is not None)
        frame = self._resolve(draft, self._domain, self._database, subject or real(draft.subject))
        wanted = real(draft.show[0].column)
        key = self._domain.table(table_of(wanted)).key
        handed = frame.show[0].column if frame.show else (*self._domain.table(frame.subject).key, "")[0]
        if draft.show[0].is_total or wanted != self._domain.table(table_of(wanted)).name or handed not in key:
            return frame
        return replace(frame, show=(Attribute(wanted),))

    def _by_key(self, constraint: Constraint) -> Constraint:
        """Where no two rows share a name, "its name is among their names" is "it is among them"."""
        inner, name = constraint.value, real(constraint.column)
        key = row_identity(self._domain, table_of(name))
        if constraint.operator != "=" or not isinstance(inner, Frame) or len(key) != 1:
            return constraint
        shown = inner.show[0]
        if (
            shown.aggregate
            or shown.formula
            or not real(shown.column) == name == self._domain.table(table_of(name)).name
        ):
            return constraint
        if not self._database.schema.census(name).unique:
            return constraint
        near, far = (f"{table_of(column)}.{bare(key[0])}" for column in (constraint.column, shown.column))
        return Constraint(near, "=", replace(inner, show=(Attribute(far),)))

    def _conjunction(
        self, conditions: tuple[Condition, ...], outer: Paths, top: bool = False
    ) -> tuple[Condition, ...]:
        """Name conditions that must all hold. The joins among them reach no further than they do."""
        claims = dict(self._claims)
        while True:
            paths = extended(outer, conditions)
            fresh = [alias for alias in paths if alias not in outer]
            try:
                self._claims = dict(claims)
                self._check_branches(conditions, paths, fresh)
                joins = {
                    frozenset(pair)
                    for path in paths.values()
                    for hop in path
                    for pair in zip(hop.near, hop.far, strict=True)
                }
                tests = [
                    condition for condition in conditions if frozenset(link_of(condition) or ()) not in joins
                ]
                named = conjuncts(*(self._condition(test, paths) for test in tests))
                self._check_negations(tests, paths)
            except Unnamed as unnamed:
                if unnamed.alias not in fresh:
                    raise
                conditions = self._cut(conditions, paths, unnamed.alias)
                continue
            if not top:
                self._claims = claims
            return named

    def _check_branches(self, conditions: tuple[Condition, ...], paths: Paths, fresh: list[str]) -> None:
        """Raise for an alias that must become a nested frame or a list of values, whatever its tests."""
        needed = {hop.end for alias in self._shown for hop in paths.get(alias, ())}
        tested = [table_of(column) for column in columns_in(*conditions)]
        for alias in fresh:
            hop = paths[alias][-1]
            if alias in needed or len(hop.far) > 1:
                continue
            untested = tested.count(alias) == 1
            if self._domain.nested or untested or self._domain.table(real(alias)).lookup:
                raise Unnamed(alias)
            # A superlative that knows nothing of the subject picks its row before the join, not after.
            for rivals in (_rivals_in(test) for test in conditions if alias in tables_in(test)):
                if rivals and real(self._root) not in map(real, aliases_of(rivals)):
                    raise Unnamed(alias)

    def _check_negations(self, tests: list[Condition], paths: Paths) -> None:
        """SQL's NOT speaks of one joined row. Raise where a frame's NOT would speak of them all."""
        for test in tests:
            if not isinstance(test, Not):
                continue
            for alias in tables_in(test) & paths.keys():
                many = [hop.end for hop in paths[alias] if not leads_to_one(self._domain, real_hop(hop))]
                named = self._condition(test, paths)
                if many and isinstance(named, Not) and real(alias) in tables_in(named):
                    siblings = [self._condition(other, paths) for other in tests]
                    shown = set(map(real, self._shown))
                    if negation_anchor(self._ways, real(self._root), named, siblings, shown) != real(alias):
                        raise Unnamed(many[-1])

    def _cut(self, conditions: tuple[Condition, ...], paths: Paths, alias: str) -> tuple[Condition, ...]:
        """Turn the alias and all that lies beyond it into a test of the column that leads there."""
        hop = paths[alias][-1]
        beyond = {other for other, path in paths.items() if hop in path}
        before = paths.keys() - beyond
        link = {hop.near[0], hop.far[0]}
        rest = [condition for condition in conditions if set(link_of(condition) or ()) != link]
        inside = tuple(condition for condition in rest if tables_in(condition) & beyond)
        if len(hop.far) > 1 or beyond & self._shown or tables_in(*inside) & before:
            raise Unnamed("")
        outside = tuple(condition for condition in rest if condition not in inside)
        near, far = hop.near[0], hop.far[0]
        if not inside and self._always_matches(real(near), real(far)):
            return outside
        inner = Frame(alias, (Attribute(far),), inside)
        if self._domain.table(real(alias)).lookup:
            values = self._look_up(self._resolve(inner, self._domain, self._database, real(alias)))
            return (*outside, any_of(Constraint(near, "=", value) for value in values))
        return (*outside, Constraint(near, "=", inner))

    def _always_matches(self, near: str, far: str) -> bool:
        census = self._database.schema.census(near)
        return census.known == census.rows and not self._database.schema.strays(near, far)

    def _look_up(self, frame: Frame) -> list[Scalar]:
        result = self._database.run(frame)
        if not result.rows:
            raise UnusableExample(f"The database has nothing for: {frame}.")
        return sorted({row[result.asked[0]] for row in result.rows})

    def _condition(self, condition: Condition, paths: Paths) -> Condition:
        if isinstance(condition, Not):
            return negated(all_of(self._conjunction(conjuncts(condition.condition), paths)))
        if isinstance(condition, AnyOf | AllOf):
            return any_of(all_of(self._conjunction(conjuncts(part), paths)) for part in condition.conditions)
        condition = self._by_key(condition)
        column, value = condition.column, condition.value
        if isinstance(value, Attribute):
            value = map_parts(value, lambda part: replace(part, column=self._name(part.column, paths)))
        elif isinstance(value, Frame):
            value = self._nested(value, real(self._root) if _rivals_in(condition) else "")
        elif condition.operator == "=" and (spelled := self._spelled_out(condition, paths)):
            return spelled
        return Constraint(self._name(column, paths), condition.operator, value)

    def _spelled_out(self, constraint: Constraint, paths: Paths) -> Condition | None:
        """A test of a code one join short of a declared column, as a test of that column."""
        path, column = direct_way(paths.get(table_of(constraint.column), ())), real(constraint.column)
        for name, hops in self._declared.items():
            last = hops[-1]
            if path and hops[:-1] == path and last.near == (column,) and leads_to_one(self._domain, last):
                if self._declared_name(path, column) or len(self._ways[table_of(name)]) >= len(path):
                    continue
                target = Attribute(self._domain.column(name).target)
                values = self._look_up(Frame(last.end, (target,), (replace(constraint, column=last.far[0]),)))
                return any_of(Constraint(name, "=", value) for value in values)
        return None

    def _declared_name(self, path: Way, column: str) -> str | None:
        fitting = (name for name, hops in self._declared.items() if hops == path)
        return next((name for name in fitting if self._domain.column(name).target == column), None)

    def _role_at(self, path: Way) -> str:
        fitting = (name for name, hops in self._declared.items() if hops == direct_way(path))
        return next((name for name in fitting if reference_of(self._domain, name)), "")

    def _shows_only_a_role(self, alias: str, path: Way) -> bool:
        """Whether all that is shown of the alias, its key apart, goes by the name of a role."""
        shown = {real(c) for a in self._draft.show for c in columns_behind(a) if table_of(c) == alias}
        shown -= set(map(real, path[-1].far))
        return bool(shown and self._role_at(path)) and all(
            self._declared_name(direct_way(path), c) for c in shown
        )

    def _name(self, column: str, paths: Paths) -> str:
        alias = table_of(column)
        if alias not in paths:
            raise UnusableExample(f"The SQL doesn't join the table {real(alias)}.")
        path = paths[alias]
        is_joined_by = bool(path) and path[-1].far == (column,)  # so it equals a nearer column
        if is_joined_by and (alias not in self._shown or self._shows_only_a_role(alias, path)):
            return self._name(path[-1].near[0], paths)
        name = self._declared_name(direct_way(path), real(column)) or real(column)
        if self._through_roles and bare(column) != "*" and (role := self._role_at(path)):
            name = through(self._domain, role, real(column))
        real_path = tuple(map(real_hop, path))
        met = {real(self._root), *(hop.end for hop in real_path)}
        # On the frame's own way a column needs no other name: not one from a table that the SQL never meets,
        # and not one for a join that `via` takes anyway.
        if self._ways.get(real(alias)) == real_path and (self._draft.via or table_of(name) not in met):
            name = real(column)
        passed = {hop.end for hop in self._ways.get(table_of(name), ())}
        for length, hop in enumerate(path, 1):
            table = real(hop.end)
            on_way = table in self._ways and direct_way(self._ways[table]) == direct_way(path[:length])
            if name == real(column) and not on_way:
                raise Unnamed(hop.end)
            if on_way and table in passed and self._claims.setdefault(table, hop.end) != hop.end:
                raise Unnamed(hop.end)
        return name


def _rivals_in(condition: Condition) -> Frame | None:
    """The nested draft, if the condition is x = (SELECT MAX(x) ...) or the like."""
    if not (
        isinstance(condition, Constraint) and condition.operator == "=" and isinstance(condition.value, Frame)
    ):
        return None
    shown = condition.value.show[0]
    is_extreme = shown.aggregate in ("min", "max") and real(shown.column) == real(condition.column)
    return condition.value if is_extreme else None
