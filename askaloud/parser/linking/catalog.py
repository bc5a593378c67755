"""All that a question can speak of in one domain, each with the words of its names."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

from askaloud.core.domain import Column, Domain, join_pairs
from askaloud.core.frame import Condition, constraints_in, table_of
from askaloud.core.joins import all_lead_to_one, ways_from
from askaloud.core.notation import read_condition
from askaloud.core.roles import given_name, roles_in
from askaloud.grammars.language import load_language
from askaloud.grammars.lexicon import load_lexicon
from askaloud.parser.linking.identifiers import IdentifierReader
from askaloud.parser.linking.trade import Looks, parts_in_trade, tables_of_a_kind
from askaloud.parser.linking.units import Unit, unit_of_column

ROWS, TERM, FULL_NAME, LEFT_OUT = "rows", "term", "full name", "left out"
Words = tuple[str, ...]
YEARS = range(1500, 2101)  # a number outside these is no year


@dataclass(frozen=True, slots=True, eq=False)
class Item:
    """A table's rows, a column, a person's two name columns together, or a term."""

    number: int  # its place in the catalog
    name: str  # "table.*", "table.column", or a term's phrase
    table: str
    holds: str  # as `Column.holds`, or one of the four kinds above
    names: tuple[Words, ...]
    columns: tuple[str, ...] = ()  # those of a full name
    condition: Condition | None = None  # what a term means

    def __repr__(self) -> str:
        return self.name


class Catalog:
    def __init__(self, domain: Domain, terms: Sequence[tuple[str, Condition]] = ()) -> None:
        """`terms` are learned ones, beside those that the domain declares."""
        self.domain = domain
        joins = [*domain.joins, *(join for spec in domain.columns.values() for join in spec.via)]
        self.refers_to = {near: far for join in reversed(joins) for near, far in join_pairs(join)}
        between = Counter(frozenset(map(table_of, pair)) for pair in self.refers_to.items())
        self._siblings = {
            near
            for near, far in self.refers_to.items()
            if table_of(near) == table_of(far) or between[frozenset(map(table_of, (near, far)))] > 1
        }
        keys = (column for table in domain.tables.values() for column in table.key)
        columns = dict.fromkeys((*domain.columns, *self.refers_to, *self.refers_to.values(), *keys))
        columns = {
            column: None
            for column in columns
            if table_of(column) in domain.tables and not domain.column(column).secret
        }
        self._reader = IdentifierReader(domain.language, [*domain.tables, *columns])
        self.name_words = load_language(domain.language).lists("name_words")
        self.constructions = load_language(domain.language).holders("constructions")
        self._times = frozenset(load_language(domain.language).lists("senses")["time"])
        self.items: list[Item] = []
        for table, spec in domain.tables.items():
            self._add(f"{table}.*", table, ROWS, (table.rpartition(".")[2], *spec.words))
        for column in columns:
            self._add(column, table_of(column), self._holds(column), self._column_names(column))
        self._add_short_names()
        self._add_full_names()
        declared = [(phrase, read_condition(meaning)) for phrase, meaning in domain.terms.items()]
        for phrase, condition in (*declared, *(term for term in terms if term[0] not in domain.terms)):
            table = table_of(next(constraints_in(condition)).column)
            words = tuple(phrase.lower().split())
            self.items.append(Item(len(self.items), phrase, table, TERM, (words,), condition=condition))
        for name in domain.left_out:
            self._add(name, table_of(name) or name, LEFT_OUT, (name.rpartition(".")[2],))
        self.name_halves = {column: item for item in self.items for column in item.columns}
        self.given_names = {item.columns[1]: item.columns[0] for item in self.items if item.columns}
        self.given_names |= {role: name for role in roles_in(domain) if (name := given_name(domain, role))}
        # The numbers of the roles that lead to another row of their own table, as a manager does.
        roles = (role for role in roles_in(domain) if table_of(domain.column(role).target) == table_of(role))
        self.own_roles = [item.number for role in roles for item in self.items if item.name == role]
        self.holds_people, self.unit_of = cache(self._holds_people), cache(self._unit_of)
        self.dating = cache(self._dating)
        self._by_name = {item.name: item for item in self.items if item.holds not in (TERM, LEFT_OUT)}
        looks = self._looks()
        self.part_in_trade = parts_in_trade(looks, self.name_words)
        self.labels = frozenset(table for table in looks if looks[table].is_a_label)
        self.deals = frozenset(
            table
            for kind in ("deal", "loan")
            for table in tables_of_a_kind(kind, looks, self.part_in_trade, self.name_words)
        )
        self._add_common_names(looks)
        self.takings = [item for item in self.items if self.is_the("takings", item)]
        takings = {item.table for item in self.takings}
        self.dealings = self.deals | takings | set(map(self.dating, takings))  # with their lines and payments

    def get(self, name: str) -> Item | None:
        return self._by_name.get(name)

    def pieces_of(self, word: str) -> Words:
        """A word cut as the schema's names are, for one who types "unitprice"."""
        return self._reader.words(word)

    def head_of(self, name: Words) -> str:
        """A name's last word, without its inflection."""
        return (load_lexicon(self.domain.language).form(name[-1]).bases or name[-1:])[0]

    def rows_of(self, table: str) -> Item:
        return self._by_name[f"{table}.*"]

    def spec(self, item: Item) -> Column:
        return self.domain.column(item.name)

    def adds_up(self, item: Item) -> bool:
        """Whether people mean its total when they name it alone, as with sales but not with prices."""
        return item.holds == "number" and any(
            words[-1] in self.name_words["additive"] for words in item.names
        )

    def is_usual_date(self, item: Item) -> bool:
        """Whether it is, or is a part of, the date that a question means when it names none."""
        dates = [other for other in self.items if other.table == item.table and other.holds == "date"]
        usual = self.domain.table(item.table).date or (dates and min(dates, key=self.is_of_birth).name)
        return usual == (self.spec(item).target or item.name)

    def _dating(self, table: str) -> str:
        """The table that dates this one's rows: itself, or a parent, as an order dates its lines."""
        dated = {item.table for item in self.items if self.is_a_time(item) and not self.is_of_birth(item)}
        ways = ways_from(self.domain, table)
        ends = (end for end in ways if end in dated and all_lead_to_one(self.domain, ways[end]))
        return min(ends, key=lambda end: end != table and bool(self.domain.table(end).name), default="")

    def is_money(self, item: Item) -> bool:
        words = self.name_words["money"]
        return item.holds == "number" and any(self.head_of(name) in words for name in item.names)

    def is_no_money(self, item: Item) -> bool:
        """Whether it is known to measure something else."""
        is_a_tally = item.holds == "number" and item.names[0][-1] in self.name_words["tally"]
        return not self.is_money(item) and bool(is_a_tally or self.unit_of(item) or self.holds_years(item))

    def is_the(self, kind: str, item: Item) -> bool:
        """Whether the survey took it for a firm's "takings", or its "units" sold."""
        return self.name_words[kind][0] in self.spec(item).words

    def is_a_price(self, item: Item) -> bool:
        return item.holds == "number" and item.names[0][-1] in self.name_words["price"]

    def is_a_time(self, item: Item) -> bool:
        return item.holds in ("date", "period") or self.holds_years(item)

    def _unit_of(self, item: Item) -> Unit | None:
        if item.holds != "number" or self.holds_years(item):
            return None
        return unit_of_column(item.names[0], self.spec(item), self.domain.language)

    def may_say_when(self, item: Item) -> bool:
        """Dates are also kept as text that we can't read, under a name that tells."""
        is_named_so = not self._times.isdisjoint(item.names[0]) and item.holds != ROWS
        is_an_event = load_lexicon(self.domain.language).form(item.names[0][-1]).inflection == "past"
        may_be_one = (is_named_so or is_an_event) and not self.is_money(item)
        return self.is_a_time(item) or item.holds == "time" or may_be_one

    def holds_years(self, item: Item) -> bool:
        return bool(span := self.spec(item).range) and YEARS[0] < span[0] <= span[-1] < YEARS[-1]

    def is_of_birth(self, item: Item) -> bool:
        date = self._by_name.get(self.spec(item).target, item) if item.holds == "period" else item
        return not set(self.name_words["birth"]).isdisjoint(date.names[0])

    def names_its_rows(self, item: Item) -> bool:
        return item.name == self.domain.table(item.table).name or item.name in self.name_halves

    def _holds_people(self, table: str) -> bool:
        rows = self.rows_of(table)
        has_full_names = any(item.holds == FULL_NAME and item.table == table for item in self.items)
        lexicon = load_lexicon(self.domain.language)
        # A "guide" that has a price is a book.
        heads = (item.names[0][-1] for item in self.items if item.table == table)
        is_for_sale = self.name_words["price"][0] in heads
        return has_full_names or (
            not is_for_sale and any(lexicon.form(words[-1]).sort == "person" for words in rows.names)
        )

    def original(self, column: str, alone: bool = False) -> str:
        """The column that this one refers to in the end, or itself.

        With `alone` it follows no reference that has a sibling, as a sender has in a receiver.
        """
        seen = {column}
        while (
            (far := self.refers_to.get(column))
            and far not in seen
            and not (alone and column in self._siblings)
        ):
            seen.add(column := far)
        return column

    def _add(self, name: str, table: str, holds: str, names: Sequence[str], columns: Words = ()) -> None:
        read = [words for words in map(self._reader.words, names) if words]
        if holds != ROWS and (rows := next((item for item in self.items if item.table == table), None)):
            # A lone letter before a column's word is mostly its table's: "cname" in a table of cities.
            own = rows.names[0][-1]
            read = [
                (own, *words[1:]) if len(words) > 1 and own.startswith(words[0]) else words for words in read
            ]
        forms = tuple(dict.fromkeys((*map(self._reader.spelled_out, read), *read)))
        self.items.append(Item(len(self.items), name, table, holds, forms or ((name,),), columns))

    def _holds(self, column: str) -> str:
        spec = self.domain.column(column)
        if spec.period or spec.formula:
            return "period" if spec.period else "number"
        return spec.holds or ("id" if column not in self.domain.columns else "name")

    def _column_names(self, column: str) -> list[str]:
        spec, table = self.domain.column(column), self.domain.table(table_of(column))
        # A key goes by its table's name in answers, but a question that says that name means the rows.
        words = [word for word in spec.words if not (column in table.key and word in table.words)]
        original = self.original(column)
        owner = self.domain.table(table_of(original))
        if (original,) == owner.key and owner.name and owner.words:  # whatever a key is called, it is an id
            words.append(f"{owner.words[0]} {self.name_words['key'][0]}")
        if column == table.name and self.name_words["whole_name"][0] not in column.lower():
            words.append(f"{(*table.words, '')[0]} {self.name_words['whole_name'][0]}")
        for same in (self.name_words["given"], self.name_words["family"]):
            if " ".join(self._reader.words(column.rpartition(".")[2])) in same:
                words += [name for name in same if " " not in name]  # "surname" is no compound of "name"
        return words if spec.period else [column.rpartition(".")[2], *words]

    def _add_short_names(self) -> None:
        """Web orders are just "orders", unless another table or a column goes by that word."""
        lexicon, head = load_lexicon(self.domain.language), self.head_of
        owners = Counter(
            word
            for item in self.items
            if item.name not in self.refers_to
            for word in {head(words) for words in item.names if item.holds == ROWS or len(words) == 1}
        )
        function_words = load_language(self.domain.language).function_words
        for item in self.items[: len(self.domain.tables)]:
            *rest, last = item.names[0]
            is_plain = last not in self.name_words["light"] and function_words.isdisjoint(item.names[0])
            if rest and is_plain and owners[head((last,))] == 1 and lexicon.form(last).part == "n":
                self.items[item.number] = replace(item, names=tuple(dict.fromkeys((*item.names, (last,)))))

    def _looks(self) -> dict[str, Looks]:
        domain, kinds = self.domain, self.name_words
        takings = (
            table_of(name) for name, spec in domain.columns.items() if kinds["takings"][0] in spec.words
        )
        from_takings = {
            end: len(hops)
            for table in takings
            for end, hops in ways_from(domain, table).items()
            if all_lead_to_one(domain, hops)
        }
        columns: dict[str, list[Item]] = {table: [] for table in domain.tables}
        for item in (item for item in self._by_name.values() if item.holds != ROWS):
            columns[item.table].append(item)
        return {
            table: Looks(
                [self.head_of((word,)) for word in self.rows_of(table).names[0]],
                {self.head_of((word,)) for item in own for word in item.names[0]},
                self.holds_people(table),
                bool(domain.table(table).name) and any(map(self.is_a_price, own)),
                bool(domain.table(table).name)
                and all(item.holds in ("id", "text") or self.names_its_rows(item) for item in own)
                and not any(item.name in self.refers_to for item in own),
                from_takings.get(table),
            )
            for table, own in columns.items()
        }

    def _add_common_names(self, looks: Mapping[str, Looks]) -> None:
        """A firm's one table of buyers also goes by "customers", unless something else does."""
        taken = {
            self.head_of(name)
            for item in self.items
            for name in item.names
            if item.holds == ROWS or not name[1:]
        }
        for kind, names in load_language(self.domain.language).lists("trade_names").items():
            if len(tables := tables_of_a_kind(kind, looks, self.part_in_trade, self.name_words)) == 1:
                item = self.rows_of(tables[0])
                item = replace(item, names=(*item.names, *((word,) for word in names if word not in taken)))
                self.items[item.number] = self._by_name[item.name] = item

    def _add_full_names(self) -> None:
        kinds = self.name_words

        def called(kind: str) -> Iterator[Item]:
            for item in (item for item in self.items if not self.spec(item).via):
                if any(
                    f" {' '.join(words)}".endswith(f" {end}") for words in item.names for end in kinds[kind]
                ):
                    yield item

        # Where a table goes by another name, as a firm does, its contact's two names still belong together.
        family = {item.table: item.name for item in called("family") if item.holds == "name"}
        given = {item.table: item.name for item in reversed(list(called("given"))) if item.holds == "name"}
        for name, table in self.domain.tables.items():
            columns = (
                (table.given, table.name) if table.given else (given.get(name, ""), family.get(name, ""))
            )
            if all(columns):
                self._add(" + ".join(columns), name, FULL_NAME, kinds["whole_name"], columns)
