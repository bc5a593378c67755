"""What can be asked of a domain: each table, and each column or table as seen from another."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from askaloud.core.domain import Domain
from askaloud.core.frame import table_of
from askaloud.core.joins import Way, leads_to_one, parse_hop, ways_from
from askaloud.survey.wording import Wording

_FARTHEST = 3  # joins between a question's subject and a column
_FADING = 0.6  # how much less is asked about a column for each join


@dataclass(frozen=True, slots=True)
class Topic:
    """Its tags are the names of its placeholders, so a placeholder that is a mere tag has no words."""

    words: Mapping[str, str]
    weight: float = 1.0

    def has(self, tags: Iterable[str]) -> bool:
        return all((tag.removeprefix("-") in self.words) != tag.startswith("-") for tag in tags)


def topics(domain: Domain, classes: Collection[str], wording: Wording) -> Iterator[Topic]:
    lister = _Lister(domain, classes, wording)
    for subject in lister.tables:
        yield from lister.seen_from(subject)


def _choice(words: Iterable[str]) -> str:
    """One of the words, as a template says it."""
    return "(" + "|".join(filter(None, words)) + ")"


def _spoken(words: Sequence[str], name: str) -> list[str]:
    """The first word is the likeliest. Signs that mean something in a template are dropped."""
    plain = [
        re.sub(r"[^\w' -]", " ", word).lower()
        for word in words or [name.rpartition(".")[2].replace("_", " ")]
    ]
    return plain[:1] * len(plain[1:]) + plain


def _tags(**tags: object) -> dict[str, str]:
    return {tag: "" for tag, holds in tags.items() if holds}


class _Lister:
    def __init__(self, domain: Domain, classes: Collection[str], wording: Wording) -> None:
        self._domain = domain
        self._wording = wording
        self._classes = {domain.classes[label].column: label for label in classes if label in domain.classes}
        self._joins_between = Counter(frozenset((hop.start, hop.end)) for hop in map(parse_hop, domain.joins))
        self._columns: dict[str, list[str]] = {}
        for name, column in domain.columns.items():
            if column.holds or column.period:
                self._columns.setdefault(table_of(name), []).append(name)
        # A table with nothing of its own to ask about only joins others.
        referring = {column for join in domain.joins for column in parse_hop(join).near}
        self.tables = [name for name in domain.tables if set(self._columns.get(name, ())) - referring]

    def seen_from(self, subject: str) -> Iterator[Topic]:
        base = self._table_words(subject) | _tags(flat=not self._domain.nested)
        yield Topic(base | _tags(table=True), len(self._columns[subject]) ** 0.5)
        taken: set[str] = set()
        for table, way in ways_from(self._domain, subject).items():
            distance = sum(hop.end in self.tables for hop in way)
            # The examples of a nested domain say what lies beyond a join in their own way.
            if table not in self.tables or distance > (0 if self._domain.nested else _FARTHEST):
                continue
            if any(self._joins_between[frozenset((hop.start, hop.end))] > 1 for hop in way):
                continue  # only the words of a declared column can tell which join is meant
            around = base | self._way_words(table, way, distance)
            # However many joins a purchase takes, it is one step to a speaker.
            weight = _FADING ** min(distance, 1 if "through_do" in around else distance)
            if way:
                yield Topic(around | _tags(other=True), weight)
            for place, column in enumerate(self._columns[table]):
                if words := self._column_words(column, taken):
                    yield Topic(around | words | {"n": f"{base['t']}_{around['its_t']}_{place}"}, weight)

    def _associations(self, name: str, holds: str, prefix: str = "") -> dict[str, str]:
        spec = self._domain.table(name) if holds == "table" else self._domain.column(name)
        found = self._wording.associations(_spoken(spec.words, name), holds)
        return {prefix + key: _choice(words) for key, words in found.items()}

    def _table_words(self, name: str, prefix: str = "") -> dict[str, str]:
        table = self._domain.table(name)
        nouns = _spoken(table.words, name)
        words = {
            "t": str(self.tables.index(name)),
            "source": name,
            "thing": _choice(nouns),
            "things": _choice(map(self._wording.plural, nouns)),
            "thing_1": nouns[0],
            "things_1": self._wording.plural(nouns[0]),
            "rows": table.key[0] if table.shared_key == "parts" else f"{name}.*",
        }
        if table.name:
            labels = _spoken(self._domain.column(table.name).words[1:], table.name)
            words["label_words"] = _choice((*labels, *map(self._wording.plural, labels)))
        words |= {"first_key": table.key[0]} if table.key else {}
        words |= {"key": table.key[0]} if len(table.key) == 1 else {}
        return {prefix + key: value for key, value in words.items()} | self._associations(
            name, "table", prefix
        )

    def _way_words(self, table: str, way: Way, distance: int) -> dict[str, str]:
        single = all(leads_to_one(self._domain, hop) for hop in way)
        owned = all(leads_to_one(self._domain, hop.reversed()) for hop in way)
        words = self._table_words(table, "its_")
        for passed in [hop.start for hop in way] + [table]:
            through = self._associations(passed, "table")
            words |= {key: value for key, value in through.items() if key.startswith("through_")}
            # A table between two others is an event, and the verb of its date says what happened.
            dates = [
                column
                for column in self._columns.get(passed, ())
                if self._domain.column(column).holds == "date"
            ]
            if (
                way
                and passed != way[0].start
                and dates
                and (done := self._associations(dates[0], "date").get("done"))
            ):
                words["through_done"] = _choice((words.get("through_done", ""), done))
        linked = distance == 1 < len(way)  # many to many, so each is both parent and child of the other
        return words | _tags(
            own=not way,
            near=distance == 1,
            single=single,
            parent=linked or (way and single),
            child=linked or (owned and not single),
        )

    def _column_words(self, name: str, taken: set[str]) -> dict[str, str]:
        """`taken` holds the words and classes that a nearer column has a better claim to."""
        column, table = self._domain.column(name), self._domain.table(table_of(name))
        nouns = _spoken(column.words, name)
        holds: str = column.holds or "period"
        if holds == "number" and self._wording.looks_like("year", nouns[0]):
            holds = "year"
        words = {
            holds: "",
            "units": "",
            "column": name,
            "word": _choice(nouns),
            "words": _choice(map(self._wording.plural, nouns)),
            "word_1": nouns[0],
            "yes": _literal(column.yes),
        }
        if holds == "name":
            if not (label := self._class_of(name)):
                return {}
            words["class"] = label
            words |= self._given_name(name)
        said = self._associations(name, column.holds or "period")
        words |= {f"c_{key}" if key in ("done", "do") else key: value for key, value in said.items()}
        if column.stored:
            words.pop("unit", None)
        elif unit := self._wording.unit(name) or words.get("unit"):
            words["units"] = f"({unit}||)"
        # Of two columns that could be "the cheapest", or that hold the same names, the first is meant.
        claims: dict[str, str] = {
            key: f"{key} {words[key]}"
            for key in ("most", "least", "more", "less", "how", "verb", "unit", "where")
            if key in words
        }
        claims |= {"main": "main"} if "main" in words else {}
        first = {"first": words.get("class", "date" if holds == "year" else holds), "unique": nouns[0]}
        words |= dict.fromkeys(first, "")
        for key, claim in (claims | {key: f"{key} {value}" for key, value in first.items()}).items():
            if claim in taken:
                del words[key]
            taken.add(claim)
        own = [other for other in self._columns[table_of(name)] if other not in table.naming]
        if "class" in words and name in own and [*map(self._class_of, own)].count(words["class"]) > 1:
            words.pop("first", None)  # a bare name would fit either column
        rivals = [c for c in self._domain.columns.values() if c.holds and c.words[:1] == column.words[:1]]
        return words | _tags(
            label=name in table.naming[-1:],
            identifying=name in table.key,
            gaps=column.gaps,
            duration=column.stored in ("seconds", "minutes", "hours"),
            sole=len(rivals) == 1,
            moment=holds in ("date", "year", "time"),
        )

    def _given_name(self, name: str) -> dict[str, str]:
        """The column and class of the first name that goes before a row's family name."""
        for other in self._columns[table_of(name)] if name == self._domain.table(table_of(name)).name else ():
            words = _spoken(self._domain.column(other).words, other)
            if other != name and self._wording.looks_like("given_name", words[0]) and self._class_of(other):
                return {"given_column": other, "given_class": self._class_of(other)}
        return {}

    def _class_of(self, name: str) -> str:
        """The class of the column's names: its own, or that of a column which it joins or is called like."""
        column = self._domain.column(name)
        hops = map(parse_hop, self._domain.joins)
        joined = [end.far[0] for hop in hops for end in (hop, hop.reversed()) if end.near == (name,)]
        alike = [other for other in self._classes if self._domain.column(other).words[:1] == column.words[:1]]
        return next(
            (self._classes[c] for c in (column.target or name, *joined, *alike) if c in self._classes), ""
        )


def _literal(value: str | int | bool) -> str:
    return "'" + value.replace("'", "''") + "'" if isinstance(value, str) else str(value).lower()
