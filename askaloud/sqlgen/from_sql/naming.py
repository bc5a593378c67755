"""Replace a draft's joins by the domain's names for where they lead, or else by nested frames."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from itertools import combinations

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
    nested_frames,
    tables_in,
)
from askaloud.core.domain import Domain
from askaloud.core.frame import AllOf, AnyOf, Attribute, Condition, Constraint, Frame, Not, Scalar, table_of
from askaloud.core.joins import Hop, Way, declared_way, leads_to_one, parse_hop, row_identity, ways_from
from askaloud.core.roles import reference_of, roles_in, through
from askaloud.sqlgen.database import Database
from askaloud.sqlgen.from_sql.aliases import (
    aliases_of,
    counts_lines,
    factored,
    link_of,
    links_of,
    real,
    renamed,
    with_comparisons_apart,
    with_declared_joins,
    with_usual_columns,
    without_detours,
    without_twins,
)
from askaloud.sqlgen.from_sql.canonical import canonical
from askaloud.sqlgen.rows import bare
from askaloud.sqlgen.schema import Schema
from askaloud.support.errors import UnusableExample

Paths = dict[str, Way]  # how each alias is reached from the root, in hops between aliases
_MOST_JOINS_CHOSEN = 3


class _Unnamed(Exception):
    """No column of the frame can stand for what lies at this alias and beyond."""

    def __init__(self, alias: str) -> None:
        self.alias = alias


def resolve(draft: Frame, domain: Domain, database: Database, subject: str = "") -> Frame:
    """The draft's frame, about the table `subject` if the draft has it."""
    draft = with_usual_columns(draft, domain)
    draft = draft if domain.nested else with_declared_joins(draft, domain)
    draft = replace(draft, where=conjuncts(factored(AllOf(draft.where), domain)))
    draft = with_comparisons_apart(without_twins(draft, domain), domain)
    draft = _with_counted_tables(draft, domain, database.schema)
    roots = _roots(draft, domain, subject)
    # Any column of a role's row has a name, but only a join or a nested frame can be asked for in words.
    for through_roles in (False, True):
        frames: dict[str, Frame] = {}
        for root in roots:
            if frames and not _is_worth_trying(root, frames, domain):
                continue
            tidy = without_twins(without_detours(draft, root), domain)
            if found := _flattest(tidy, root, domain, database, through_roles):
                frames[root] = found
        if frames:
            return min(frames.values(), key=lambda frame: (_is_apart(frame, domain), _size(frame)))
    raise UnusableExample("The SQL joins its tables in a way that domain.toml doesn't list.")


def _size(frame: Frame) -> int:
    return len(list(nested_frames(frame)))


def _is_apart(frame: Frame, domain: Domain) -> bool:
    """Whether it needs nesting only because none of the domain's joins reaches its subject."""
    return not domain.nested and _size(frame) > 1 and len(ways_from(domain, frame.subject)) == 1


def _is_worth_trying(root: str, frames: Mapping[str, Frame], domain: Domain) -> bool:
    """Whether a less likely root may do better than these. With a table joined to itself, a role may."""
    if all(_is_apart(frame, domain) for frame in frames.values()):
        return True
    has_own_role = any(
        table_of(role) == real(root) == table_of(domain.column(role).target) for role in roles_in(domain)
    )
    return has_own_role and all(f.subject == real(root) and _size(f) > 1 for f in frames.values())


def _flattest(
    draft: Frame, root: str, domain: Domain, database: Database, through_roles: bool
) -> Frame | None:
    """The frame by the shortest ways, unless one that takes the SQL's own joins needs less nesting."""

    def named(via: tuple[str, ...]) -> Frame | None:
        try:
            frame = _Namer(draft, root, via, domain, database, through_roles).frame()
        except _Unnamed:
            return None
        return canonical(frame, domain, database.schema)

    usual = named(())
    if usual and (domain.nested or _size(usual) == 1):
        return usual
    via = _joins_taken(draft, root, domain)
    return min(filter(None, (usual, named(via) if via else None)), key=_size, default=None)


def _joins_taken(draft: Frame, root: str, domain: Domain) -> tuple[str, ...]:
    """The fewest of the domain's joins that put the most aliases on the frame's own ways."""
    paths = _extended({root: ()}, draft.where)
    linked = {real(near) for near, _ in links_of(draft.where)}
    # One end is enough: two columns that refer to one key may be joined without that key's table.
    joins = [
        j for j in domain.joins if any(linked.issuperset(e) for e in (parse_hop(j).near, parse_hop(j).far))
    ]

    def on_way(via: tuple[str, ...]) -> int:
        ways = ways_from(domain, real(root), via)
        return sum(_direct(ways.get(real(alias), ())) == _direct(path) for alias, path in paths.items())

    best: tuple[str, ...] = ()
    for size in range(1, _MOST_JOINS_CHOSEN + 1):
        if on_way(best) < len(set(map(real, paths))):
            best = max((best, *combinations(joins, size)), key=on_way)
    return best


def _with_counted_tables(draft: Frame, domain: Domain, schema: Schema) -> Frame:
    """COUNT(*) over a join counts the rows of the table that has the most of them. So does a formula."""
    # A table that a declared column passes through belongs to that column, and isn't what is counted.
    ways = (declared_way(domain, name) for name in domain.columns)
    passed = {
        hop.end
        for hops in ways
        if len(hops) > 1 or not all(leads_to_one(domain, h) for h in hops)
        for hop in hops
    }

    def fan_out(alias: str) -> tuple[int, int]:
        last_hops = [_real_hop(path[-1]) for path in _extended({alias: ()}, draft.where).values() if path]
        many = [hop for hop in last_hops if not leads_to_one(domain, hop)]
        return sum(len(hop.far) > 1 or not schema.census(hop.far[0]).unique for hop in many), len(many)

    def at_finest(part: Attribute) -> Attribute:
        columns = [operand.column for operand in part.operands]
        return replace(part, column=min(columns, key=lambda c: fan_out(table_of(c)))) if columns else part

    if counts_lines(draft):
        grouped = set(map(table_of, draft.group))
        counted = min(
            _in_order(aliases_of(draft)), key=lambda a: (real(a) in passed, fan_out(a), a in grouped)
        )
        draft = renamed(draft, lambda column: f"{counted}.*" if column == ".*" else column)
    return map_attributes(draft, at_finest)


def _in_order(aliases: Iterable[str]) -> list[str]:
    return sorted(aliases, key=lambda alias: (alias.rpartition("#")[2].rjust(5), alias))


def _roots(draft: Frame, domain: Domain, subject: str) -> list[str]:
    """The aliases that the question may be about, likeliest first."""
    everything = _in_order(aliases_of(draft))
    totalled = [
        part.column
        for shown in draft.show
        for part in shown.parts()
        if part.aggregate in ("count", "sum", "avg")
    ]
    shown = [attribute.column for attribute in draft.show]
    named = [column for column in shown if real(column) in domain.table(real(table_of(column))).naming]
    wanted = [alias for alias in everything if real(alias) == subject]
    kept = [draft.subject] if draft.subject and draft.group else []
    return list(dict.fromkeys((*wanted, *kept, *map(table_of, totalled + named + shown), *everything)))


def _extended(paths: Paths, conditions: tuple[Condition, ...]) -> Paths:
    """Add the aliases that the joins among `conditions` reach."""
    links: dict[str, dict[str, list[tuple[str, str]]]] = defaultdict(lambda: defaultdict(list))
    for near, far in links_of(conditions):
        links[table_of(near)][table_of(far)].append((near, far))
    paths = dict(paths)
    waiting = list(paths)
    for here in waiting:
        for there, pairs in links[here].items():
            if there not in paths:
                paths[there] = (*paths[here], Hop(*zip(*sorted(set(pairs)), strict=True)))
                waiting.append(there)
    return paths


def _real_hop(hop: Hop) -> Hop:
    return Hop(tuple(map(real, hop.near)), tuple(map(real, hop.far)))


@lru_cache(4096)
def _direct(hops: Way) -> Way:
    """The same way between real tables, without those that it enters and leaves by one column."""
    direct: list[Hop] = []
    for hop in map(_real_hop, hops):
        hop = Hop(*zip(*sorted(zip(hop.near, hop.far, strict=True)), strict=True))
        if direct and direct[-1].far == hop.near:
            hop = Hop(direct.pop().near, hop.far)
        direct.append(hop)
    return tuple(direct)


class _Namer:
    def __init__(
        self,
        draft: Frame,
        root: str,
        via: tuple[str, ...],
        domain: Domain,
        database: Database,
        through_roles: bool,
    ) -> None:
        self._through_roles = through_roles
        self._draft = replace(draft, via=via)
        self._root = root
        self._domain = domain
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
            name: _direct(self._ways[table_of(name)] + declared_way(domain, name)) for name in declared
        }

    def frame(self) -> Frame:
        paths = _extended({self._root: ()}, self._draft.where)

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
        frame = resolve(draft, self._domain, self._database, subject or real(draft.subject))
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
            paths = _extended(outer, conditions)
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
            except _Unnamed as unnamed:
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
                raise _Unnamed(alias)
            # A superlative that knows nothing of the subject picks its row before the join, not after.
            for condition in conditions:
                if _is_superlative(condition) and alias in tables_in(condition):
                    rivals = getattr(condition, "value")  # noqa: B009
                    if real(self._root) not in map(real, aliases_of(rivals)):
                        raise _Unnamed(alias)

    def _check_negations(self, tests: list[Condition], paths: Paths) -> None:
        """SQL's NOT speaks of one joined row. Raise where a frame's NOT would speak of them all."""
        for test in tests:
            if not isinstance(test, Not):
                continue
            for alias in tables_in(test) & paths.keys():
                many = [hop.end for hop in paths[alias] if not leads_to_one(self._domain, _real_hop(hop))]
                named = self._condition(test, paths)
                if many and isinstance(named, Not) and real(alias) in tables_in(named):
                    siblings = [self._condition(other, paths) for other in tests]
                    shown = set(map(real, self._shown))
                    if negation_anchor(self._ways, real(self._root), named, siblings, shown) != real(alias):
                        raise _Unnamed(many[-1])

    def _cut(self, conditions: tuple[Condition, ...], paths: Paths, alias: str) -> tuple[Condition, ...]:
        """Turn the alias and all that lies beyond it into a test of the column that leads there."""
        hop = paths[alias][-1]
        beyond = {other for other, path in paths.items() if hop in path}
        before = paths.keys() - beyond
        link = {hop.near[0], hop.far[0]}
        rest = [condition for condition in conditions if set(link_of(condition) or ()) != link]
        inside = tuple(condition for condition in rest if tables_in(condition) & beyond)
        if len(hop.far) > 1 or beyond & self._shown or tables_in(*inside) & before:
            raise _Unnamed("")
        outside = tuple(condition for condition in rest if condition not in inside)
        near, far = hop.near[0], hop.far[0]
        if not inside and self._always_matches(real(near), real(far)):
            return outside
        inner = Frame(alias, (Attribute(far),), inside)
        if self._domain.table(real(alias)).lookup:
            values = self._look_up(resolve(inner, self._domain, self._database, real(alias)))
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
            value = self._nested(value, real(self._root) if _is_superlative(condition) else "")
        elif condition.operator == "=" and (spelled := self._spelled_out(condition, paths)):
            return spelled
        return Constraint(self._name(column, paths), condition.operator, value)

    def _spelled_out(self, constraint: Constraint, paths: Paths) -> Condition | None:
        """A test of a code one join short of a declared column, as a test of that column."""
        path, column = _direct(paths.get(table_of(constraint.column), ())), real(constraint.column)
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
        fitting = (name for name, hops in self._declared.items() if hops == _direct(path))
        return next((name for name in fitting if reference_of(self._domain, name)), "")

    def _shows_only_a_role(self, alias: str, path: Way) -> bool:
        """Whether all that is shown of the alias, its key apart, goes by the name of a role."""
        shown = {real(c) for a in self._draft.show for c in columns_behind(a) if table_of(c) == alias}
        shown -= set(map(real, path[-1].far))
        return bool(shown and self._role_at(path)) and all(
            self._declared_name(_direct(path), c) for c in shown
        )

    def _name(self, column: str, paths: Paths) -> str:
        alias = table_of(column)
        if alias not in paths:
            raise UnusableExample(f"The SQL doesn't join the table {real(alias)}.")
        path = paths[alias]
        is_joined_by = bool(path) and path[-1].far == (column,)  # so it equals a nearer column
        if is_joined_by and (alias not in self._shown or self._shows_only_a_role(alias, path)):
            return self._name(path[-1].near[0], paths)
        name = self._declared_name(_direct(path), real(column)) or real(column)
        if self._through_roles and bare(column) != "*" and (role := self._role_at(path)):
            name = through(self._domain, role, real(column))
        real_path = tuple(map(_real_hop, path))
        met = {real(self._root), *(hop.end for hop in real_path)}
        # On the frame's own way a column needs no other name: not one from a table that the SQL never meets,
        # and not one for a join that `via` takes anyway.
        if self._ways.get(real(alias)) == real_path and (self._draft.via or table_of(name) not in met):
            name = real(column)
        passed = {hop.end for hop in self._ways.get(table_of(name), ())}
        for length, hop in enumerate(path, 1):
            table = real(hop.end)
            on_way = table in self._ways and _direct(self._ways[table]) == _direct(path[:length])
            if name == real(column) and not on_way:
                raise _Unnamed(hop.end)
            if on_way and table in passed and self._claims.setdefault(table, hop.end) != hop.end:
                raise _Unnamed(hop.end)
        return name


def _is_superlative(condition: Condition) -> bool:
    if not (
        isinstance(condition, Constraint) and condition.operator == "=" and isinstance(condition.value, Frame)
    ):
        return False
    shown = condition.value.show[0]
    return shown.aggregate in ("min", "max") and real(shown.column) == real(condition.column)
