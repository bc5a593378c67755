"""How a candidate for one part stands to the parts that have their targets already."""

from collections.abc import Iterator, Mapping, Sequence

from askaloud.core.joins import ways_from
from askaloud.matcher.facts import Scale
from askaloud.matcher.outline import SHOWING, Part, Role
from askaloud.matcher.targets import Candidate
from askaloud.matcher.traits import Traits
from askaloud.parser.linking.catalog import Catalog, Item

_JOINS = Scale("joins away", 1, 2, 3, 9)


class Neighbours:
    def __init__(
        self,
        catalog: Catalog,
        traits: Traits,
        at: int,
        roles: Mapping[int, Role],
        placed: Mapping[int, Item],
        earlier: Sequence[Part],
    ) -> None:
        """`placed` are the targets so far, each by its word, and `earlier` the last turn's parts."""
        self._catalog, self._traits, self._at, self._roles = catalog, traits, at, roles
        self._earlier = earlier
        self._placed = [(other, roles[other], placed[other]) for other in sorted(placed)]
        self._shown = next((item for _, role, item in self._placed if role in SHOWING), None)
        self._beside = {
            "last": [each for each in self._placed if each[0] < at][-1:],
            "next": [each for each in self._placed if each[0] > at][:1],
        }
        tables = [item.table for _, _, item in self._placed]
        ways = ways_from(catalog.domain, tables[0]) if tables else {}
        self._joined = {*tables, *(hop.end for table in tables for hop in ways.get(table, ()))}
        self._shared = [f"a later word is {role}" for other, role in roles.items() if other > at]
        self._shared += ["first target"] * (not placed) + ["follow-up"] * bool(earlier)
        self._shared += ["nothing is shown before it"] * all(
            role not in SHOWING for other, role in roles.items() if other < at
        )
        self._of_tables: dict[str, list[str]] = {}

    def facts(self, candidate: Candidate) -> frozenset[str]:
        item = candidate.item
        if item.table not in self._of_tables:
            self._of_tables[item.table] = [*self._shared, *self._of_a_table(item.table)]
        facts = self._of_tables[item.table].copy()
        if candidate.mention not in (None, self._at) and (role := self._roles.get(candidate.mention or 0)):
            facts.append(f"mention is {role}")
        for side, found in self._beside.items():
            facts += [f"same as the {side} {role}" for _, role, other in found if other is item]
        facts += [f"already {role}" for _, role, other in self._placed if other is item]
        facts += ["is the first shown"] * (item is self._shown)
        facts += [f"was {part.role}" for part in self._earlier if part.target is item]
        if self._catalog.is_a_time(item):
            facts += self._of_a_time(item)
        return frozenset(facts)

    def _of_a_table(self, table: str) -> Iterator[str]:
        relation = self._traits.relation
        if self._placed:
            yield from _JOINS(min(relation(other.table, table)[0] for _, _, other in self._placed))
            yield f"to the first it is {relation((self._shown or self._placed[0][2]).table, table)[1]}"
            yield from ["its table is joined already"] * (table in self._joined)
        for side, found in self._beside.items():
            for _, role, other in found:
                yield from (f"{side} is {role}", *[f"table of the {side}"] * (other.table == table))
        for _, role, other in self._placed:
            if other.table == table:
                yield f"table is already {role}"
                yield from ["a row of it is named"] * (
                    role == Role.TEST and self._catalog.names_its_rows(other)
                )
            else:
                yield f"to the {role} it is {relation(other.table, table)[1]}"
                yield f"the {role} is {relation(table, other.table)[1]}"
        for part in self._earlier:
            if part.target and part.target.table == table:
                yield from ("table of the last turn", f"table was {part.role}")

    def _of_a_time(self, item: Item) -> Iterator[str]:
        """ "In May" mostly speaks of the event that is counted, or that joins the other parts."""
        dating, domain = self._catalog.dating, self._catalog.domain
        yield from (
            f"dates the {role}" for _, role, other in self._placed if dating(other.table) == item.table
        )
        events = (table for table in self._joined if not domain.table(table).name)
        if item.table in map(dating, events):
            yield "dates an event that is joined"
        date = self._catalog.spec(item).target or item.name
        for _, role, other in self._placed:
            yield from [f"its date is {role}"] * (date in (other.name, self._catalog.spec(other).target))
