"""Questions to try on a database that came with none: a total, a course of time, a top five, a group."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain, islice, product
from string import Formatter

from askaloud.core.frame import Frame
from askaloud.core.joins import all_lead_to_one, ways_from
from askaloud.core.nouns import noun, plural
from askaloud.grammars.language import load_language
from askaloud.parser.linking.catalog import Catalog, Item
from askaloud.pipeline.answer import Answer
from askaloud.pipeline.replies.contents import Topic

MOST_SUGGESTIONS = 6  # they must fit on the page's first screen
_TABLES_TRIED, _TRIES = 3, 8  # for each kind of question; every try costs a reading and perhaps a query
_MOST_GROUPS = 15  # more make a list, where a glance was wanted

# What an answer must be like for its question to have been read as it was meant.
_FITS: Mapping[str, Callable[[Frame, int], object]] = {
    "total": lambda frame, rows: not (frame.where or frame.group) and any(a.is_total for a in frame.show),
    "date": lambda frame, rows: frame.group and rows > 1,
    "group": lambda frame, rows: frame.group and 1 < rows <= _MOST_GROUPS,
    "top": lambda frame, rows: frame.limit and rows > 1,
    "value": lambda frame, rows: frame.where,
    "best": lambda frame, rows: frame.best,
}

Slots = Mapping[str, Sequence[str]]  # the words that may fill each, the best first


def suggestions(catalog: Catalog, topics: Sequence[Topic], ask: Callable[[str], Answer | None]) -> list[str]:
    """One of each kind in suggestions.tsv that the database can fill and that gets rows."""
    words = _Words(catalog, topics)
    fillings = [words.around(table) for table in words.central_tables()[:_TABLES_TRIED]]
    if fillings and fillings[0]["parents"]:  # those of a lesser table are such as "addresses"
        fillings[1:] = ({**slots, "parents": ()} for slots in fillings[1:])
    found: list[str] = []
    for kind, patterns in load_language(catalog.domain.language).lists("suggestions").items():
        suited = [slots for slots in fillings if kind != "date" or slots["times"]]
        questions = chain.from_iterable(_filled(pattern, slots) for pattern in patterns for slots in suited)
        for question in islice(dict.fromkeys(questions), _TRIES):
            answer, fits = ask(question), _FITS.get(kind, lambda *_: True)
            if answer and answer.frame and answer.rows and fits(answer.frame, len(answer.rows)):
                found.append(question[0].upper() + question[1:])
                break
        if len(found) == MOST_SUGGESTIONS:
            break
    return found


class _Words:
    def __init__(self, catalog: Catalog, topics: Sequence[Topic]) -> None:
        self._catalog, self._domain = catalog, catalog.domain
        self._kinds = load_language(self._domain.language).lists("name_words")
        self._details = {detail.column: detail for topic in topics for detail in topic.columns}
        self._own: dict[str, list[Item]] = {table: [] for table in self._domain.tables}
        for item in catalog.items:
            if item.name in self._domain.columns and item.name not in catalog.refers_to:
                self._own[item.table].append(item)

    def central_tables(self) -> list[str]:
        """Those with takings first, then with other amounts that add up, then by how much they hold."""

        def interest(table: str) -> tuple[bool, bool, int]:
            amounts = self._amounts(table)
            return (
                any(map(self._is_takings, amounts)),
                bool(amounts),
                len({i.holds for i in self._own[table]}),
            )

        return sorted(self._own, key=interest, reverse=True)

    def around(self, table: str) -> Slots:
        """The table's words, and those of the tables of which each of its rows has one."""
        domain = self._domain
        near = [
            other
            for other, way in ways_from(domain, table).items()
            if other in self._own and all_lead_to_one(domain, way)
        ]
        # People count orders and not their lines, and it is the order that has the date.
        has_takings = any(map(self._is_takings, self._amounts(table)))
        counted = (has_takings and self._catalog.dating(table)) or table
        parents = [other for other in near if other not in (table, counted) and domain.table(other).name]
        parents.sort(key=lambda other: self._thing(other).split()[-1] not in self._kinds["buyer"])
        categories = [item for other in dict.fromkeys((counted, *near)) for item in self._categories(other)]
        own_kinds = [noun(item.name, domain) for item in categories if item.table == counted]
        kinds = [self._thing(other) for other in parents if self._is_a_short_list(other)]
        sizes = (i for i in self._own[counted] if i.holds == "number" and not self._catalog.spec(i).formula)
        return {
            "thing": [self._thing(counted)],
            "things": [plural(self._thing(counted), domain.language)],
            "times": [i.name for other in near for i in self._own[other] if self._catalog.is_a_time(i)],
            "parent": [self._thing(parent) for parent in parents[:2]],
            "parents": [plural(self._thing(parent), domain.language) for parent in parents[:2]],
            "takings": [name for item in self._amounts(table)[:1] for name in self._amount_names(item)],
            "measure": [noun(item.name, domain) for item in sizes][:2],
            "category": [*own_kinds, *kinds, *(noun(item.name, domain) for item in categories)][:3],
            "described": [
                f"{self._details[item.name].values[0]} {plural(self._thing(item.table), domain.language)}"
                for item in categories[:3]
            ],
        }

    def _thing(self, table: str) -> str:
        return noun(f"{table}.*", self._domain)

    def _is_a_short_list(self, table: str) -> bool:
        detail = self._details.get(self._domain.table(table).name)
        return detail is not None and 1 < len(detail.values) + detail.more_values <= _MOST_GROUPS

    def _is_takings(self, item: Item) -> bool:
        return bool(self._takings_words(item))

    def _takings_words(self, item: Item) -> list[str]:
        return [word for word in self._catalog.spec(item).words if word in self._kinds["takings"]]

    def _amount_names(self, item: Item) -> list[str]:
        """ "Revenue" is clear by itself, but "amount" is better as "payment amount"."""
        name, thing = noun(item.name, self._domain), self._thing(item.table)
        own = [name] if " " in name or name == thing else [f"{thing} {name}", name]
        return self._takings_words(item)[:1] or own

    def _amounts(self, table: str) -> list[Item]:
        return sorted(filter(self._catalog.adds_up, self._own[table]), key=self._is_takings, reverse=True)

    def _categories(self, table: str) -> Iterator[Item]:
        """Columns with a few values that many rows share, and that no row lacks."""
        for item in self._own[table]:
            detail, spec = self._details.get(item.name), self._catalog.spec(item)
            is_shared = (
                not (spec.unique or spec.target or spec.gaps)
                and item.name not in self._domain.table(table).naming
            )
            is_given_name = noun(item.name, self._domain) in self._kinds["given"]
            count = len(detail.values) + detail.more_values if detail else 0
            if item.holds == "name" and is_shared and not is_given_name and 1 < count <= _MOST_GROUPS:
                yield item


def _filled(pattern: str, slots: Slots) -> Iterator[str]:
    names = [name for _, name, _, _ in Formatter().parse(pattern) if name]
    for words in product(*(slots[name] for name in names)):
        yield pattern.format_map(dict(zip(names, words, strict=True)))
