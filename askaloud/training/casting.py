"""Fills the slots of `any_database.txt` with one database's tables, columns and values."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from random import Random

from askaloud.core.domain import Column, Domain
from askaloud.core.frame import Scalar, table_of
from askaloud.core.joins import all_lead_to_one, ways_from
from askaloud.core.roles import roles_in
from askaloud.grammars.language import load_language
from askaloud.grammars.lexicon import load_lexicon
from askaloud.parser.linking.catalog import FULL_NAME, ROWS, TERM, Catalog, Item
from askaloud.parser.linking.trade import BUYER, GOODS, STAFF, SUPPLIER
from askaloud.parser.sentence import Name
from askaloud.survey.wording import load_wording

_LONGEST_VALUE = 4  # words
_FEW_HOLDERS = 6  # of the names that a role may have; most of the others never have it
_FURTHER_SHARE = 0.35  # of casts take a parent's parent, as an order's line has a customer
_FEWEST_KINDS, _MOST_KINDS = 2, 40  # values in a column that sorts rows into categories
_TRADE_SLOTS = {BUYER: "buyer", STAFF: "seller", SUPPLIER: "supplier", GOODS: "good"}


@dataclass(slots=True)
class Cast:
    """A slot that the database can't fill is missing."""

    words: dict[str, str] = field(default_factory=dict)
    items: dict[str, Item] = field(default_factory=dict)
    values: dict[str, Scalar] = field(default_factory=dict)


def with_drawn_measures(domain: Domain) -> Domain:
    """The domain as if each table of events recorded sales, since few of the databases are a trader's."""
    kinds, columns = load_language(domain.language).lists("name_words"), dict(domain.columns)
    if any(kinds["takings"][0] in spec.words for spec in columns.values()):
        return domain
    terms = dict(domain.terms)
    catalog, random = Catalog(domain), Random(len(columns))
    events = sorted({table_of(near) for near in catalog.refers_to} & domain.tables.keys())
    for table in random.sample(events, len(events)):
        numbers = [
            name
            for name, spec in domain.columns.items()
            if table_of(name) == table and spec.holds == "number"
        ]
        if numbers:
            for kind in ("takings", "units"):
                name = f"{table}.{kinds[kind][0].replace(' ', '_')}_"
                formula = f"{random.choice(numbers)} * {random.randint(2, 9)}"
                columns[name] = Column(kinds[kind], holds="number", formula=formula)
            phrases = random.sample(kinds["term"], 3)
            terms |= {phrase: f"{name} {random.choice('<>')} {random.randint(5, 50)}" for phrase in phrases}
            break
    return replace(domain, columns=columns, terms=terms)


class Caster:
    def __init__(self, catalog: Catalog, names: Sequence[Name]) -> None:
        domain = catalog.domain
        self._catalog, self._wording = catalog, load_wording(domain.language)
        self._language = load_language(domain.language)
        lists = ("scales_of_columns", "verbs_of_columns", "name_words")
        self._scales, self._verbs, self._kinds = map(self._language.lists, lists)
        self._people = {item.table for item in catalog.items if item.holds == FULL_NAME}
        self._roles = roles_in(domain)
        self._stored: dict[str, list[str]] = {}
        for name in names:
            if (
                isinstance(name.value, str)
                and name.phrase == name.value
                and 0 < len(name.value.split()) <= _LONGEST_VALUE
                and name.value[0].isalnum()
            ):
                self._stored.setdefault(domain.classes[name.label].column, []).append(name.value)
        self._columns = {
            table: [
                item
                for item in catalog.items
                if item.table == table
                and item.holds != ROWS
                and catalog.get(item.name) is item
                and not item.columns
            ]
            for table in domain.tables
        }
        # Wide tables are asked about more, and so is the one with the takings.
        self._lots = [table for table, columns in self._columns.items() for _ in columns[:6]]
        takings = (name for name, spec in domain.columns.items() if self._kinds["takings"][0] in spec.words)
        self.selling = [table_of(name) for name in takings]
        self._lots += self.selling * 4 + list(map(table_of, self._roles)) * 2

    def cast(self, random: Random, tables: Sequence[str] = ()) -> Cast:
        """About one of these tables, or any."""
        cast, catalog = Cast(), self._catalog
        table = random.choice(tables or self._lots)
        own = [item for item in self._columns[table] if item.name not in catalog.refers_to]
        own = random.sample(own, len(own))
        self._put(cast, ("thing", "things"), [catalog.rows_of(table)], random)
        plain = [
            item for item in own if not catalog.spec(item).formula and item.holds not in ("period", "id")
        ]
        for slot, found in (
            ("column", plain),
            ("measure", [item for item in plain if item.holds == "number"]),
            ("date", [item for item in plain if item.holds == "date"]),
        ):
            self._put(cast, (slot,), found, random)
            self._put(cast, (f"other_{slot}",), found[1:], random)
        states = [item for item in catalog.items if item.table == table and item.holds in ("flag", TERM)]
        self._put(cast, ("flag",), random.sample(states, len(states)), random)
        self._put_amounts(cast, own, random)
        births = filter(catalog.is_of_birth, plain)
        key = catalog.domain.table(table).key
        self._put(
            cast, ("key",), [item for item in own if (item.name,) == key and item.holds == "id"], random
        )
        self._put(cast, ("birth",), [item for item in births if item.holds == "date"], random)
        self._put_names(cast, table, "category", ("value", "other_value"), "name", "name_value", random)
        if (value := cast.words.get("value", "")).isalpha() and self._is_a_noun(value):
            cast.words["values"] = self._wording.plural(value.lower())
        if table in self._people:
            cast.words["person"] = ""
        self._put_a_role(cast, table, random)
        if parents := self._parents(table):
            parent = random.choice(parents)
            if "date" not in cast.items:  # an order's line is dated by its order
                own = [*own, *(item for other in parents for item in self._columns[other])]
                self._put(cast, ("date",), [item for item in own if item.holds == "date"], random)
            if random.random() < _FURTHER_SHARE:
                parent = random.choice(self._parents(parent) or [parent])
            if parent in self._people:
                cast.words["parent_person"] = ""
            self._put(cast, ("parent", "parents"), [catalog.rows_of(parent)], random)
            self._put_names(
                cast, parent, "parent_category", ("parent_kind",), "parent_name", "parent_value", random
            )
        self._put_dates(cast, own, random)
        if table in self.selling:
            self._put_the_trade(cast, table, random)
        if len(words := cast.words.get("name_value", "").split()) > 1:
            parts = {"part": random.choice(words), "start": words[0], "end": words[-1]}
            cast.words |= parts
            cast.values |= parts
        return cast

    def _parents(self, table: str) -> list[str]:
        ends = (table_of(far) for near, far in self._catalog.refers_to.items() if table_of(near) == table)
        return [end for end in ends if end != table and end in self._columns]

    def _is_a_noun(self, word: str) -> bool:
        form = load_lexicon(self._language.code).form(word.lower())
        return form.part == "n" and not form.inflection

    def _put(self, cast: Cast, slots: Sequence[str], found: Sequence[Item], random: Random) -> None:
        """The first that was found, under its name and, in a second slot, that name's plural."""
        for item in found[:1]:
            said = " ".join(random.choice(item.names[:3]))
            if item.holds == "flag":
                said = self._wording.without("noise", said)
            said = self._wording.singular(said) if slots[1:] else said
            cast.words |= dict(zip(slots, (said, self._wording.plural(said)), strict=False))
            cast.items[slots[0]] = item

    def _put_a_role(self, cast: Cast, table: str, random: Random) -> None:
        roles = [item for item in self._columns[table] if item.name in self._roles]
        self._put(cast, ("role",), random.sample(roles, len(roles)), random)
        if (role := cast.items.get("role")) and (names := self._stored.get(self._catalog.spec(role).target)):
            cast.words["role_value"] = cast.values["role_value"] = random.choice(names[:_FEW_HOLDERS])

    def _put_the_trade(self, cast: Cast, table: str, random: Random) -> None:
        """The one buyer, member of staff, supplier and good that each row of the takings has."""
        catalog, domain = self._catalog, self._catalog.domain
        ways = ways_from(domain, table)
        for part, slot in _TRADE_SLOTS.items():
            found = [
                other
                for other, its_part in catalog.part_in_trade.items()
                if its_part == part and ways.get(other) and all_lead_to_one(domain, ways[other])
            ]
            if len(found) == 1:
                self._put(cast, (slot, f"{slot}s"), [catalog.rows_of(found[0])], random)
                slots = (f"{slot}_category", (f"{slot}_kind",), f"{slot}_name", f"{slot}_value")
                self._put_names(cast, found[0], *slots, random)
        if dated := catalog.dating(table):
            self._put(cast, ("deal", "deals"), [catalog.rows_of(dated)], random)
            dates = (item for item in self._columns[dated] if item.holds == "date")
            self._put(cast, ("day_of_sale",), [item for item in dates if catalog.is_usual_date(item)], random)

    def _put_dates(self, cast: Cast, own: Sequence[Item], random: Random) -> None:
        spec = self._catalog.spec
        date = cast.items.get("date")
        if date and (done := self._wording.participle(" ".join(date.names[0]))):
            cast.words["done"] = done
        if date and self._catalog.is_usual_date(date):
            cast.words["usual"] = ""  # a line with this slot does not say which date it means
        periods = [item for item in own if date and spec(item).period and spec(item).target == date.name]
        for item in periods:
            cast.items[spec(item).period] = item
        for item in [item for item in periods if spec(item).period != "day"][:1]:
            cast.items["period"], cast.words["period"] = item, spec(item).period

    def _put_amounts(self, cast: Cast, own: Sequence[Item], random: Random) -> None:
        for item in (item for item in own if item.holds == "number"):
            words = self._catalog.spec(item).words
            head = next((name[-1] for name in item.names if name[-1] in self._scales), "")
            if adjectives := self._scales.get(head):
                cast.items["scale"] = item
                cast.words.pop("verb", None)
                cast.words |= zip(("verb",), self._verbs.get(head, ()), strict=False)
                cast.words |= dict(zip(("plain", "more", "less", "most", "fewest"), adjectives, strict=True))
            if item.names[0][-1] in self._kinds["price"]:
                cast.items["price"], cast.words["price"] = item, ""
            for slot, usual in (("takings", 4), ("units", 2)):
                if self._kinds[slot][0] in words:
                    cast.items[slot], cast.words[slot] = item, random.choice(self._kinds[slot][:usual])

    def _put_names(
        self,
        cast: Cast,
        table: str,
        category: str,
        kinds: Sequence[str],
        name: str,
        name_value: str,
        random: Random,
    ) -> None:
        naming = self._catalog.domain.table(table).naming[-1:]
        named = [item for item in self._columns[table] if item.name in self._stored]
        sorting = [
            item
            for item in named
            if item.name not in naming
            and not self._catalog.spec(item).unique
            and _FEWEST_KINDS <= len(self._stored[item.name]) <= _MOST_KINDS
        ]
        plural = "categories" if category == "category" else f"{category}s"
        self._put(cast, (category, plural), random.sample(sorting, len(sorting)), random)
        self._put(cast, (name,), [item for item in named if item.name in naming], random)
        for slot, fillers in ((category, kinds), (name, (name_value,))):
            if slot in cast.items:
                values = self._stored[cast.items[slot].name]
                drawn = dict(zip(fillers, random.sample(values, min(len(values), 2)), strict=False))
                cast.values |= drawn
                cast.words |= drawn
