"""Finding a domain's names, columns and terms from a part of one, or from a slip."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import islice, takewhile
from typing import Literal

from askaloud.core.domain import Domain
from askaloud.core.frame import Scalar, table_of
from askaloud.core.nouns import noun, plural
from askaloud.core.sayings import say
from askaloud.grammars.language import load_language
from askaloud.parser.sentence import Name
from askaloud.parser.words import fold
from askaloud.pipeline.replies.contents import Topic, term_words

MOST_FOUND = 8  # a longer list is slower to read than typing on
_WORD = re.compile(r"[^\W_]+")
_LONGEST_PHRASE = 5  # words at the end of a question that may be the start of one name
_SHORTEST_START = 2  # letters; one alone fits too much to be of help
_MOST_SCANNED = 200  # of the phrases that begin alike
_MOST_COMPARED = 1500  # phrases that a slip is held against: about 10 ms
_MOST_BY_EVERY_WORD = 50_000  # names; in a longer list only a name's start is looked for, to save memory
_ALIKE = 0.72  # difflib's ratio; two swapped letters in a word of four give 0.75


@dataclass(frozen=True, slots=True)
class Headword:
    phrase: str
    kind: Literal["table", "measure", "column", "term", "value"]
    about: str = ""  # whose it is, or what it means
    column: str = ""  # as domain.toml writes it, or "table.*"; a term has none
    value: Scalar | None = None


@dataclass(frozen=True, slots=True)
class Completion:
    question: str  # the whole of it, with the entry's phrase in place
    entry: Headword


class Phrasebook:
    """Threads may share it."""

    def __init__(self, domain: Domain, topics: Sequence[Topic], names: Sequence[Name]) -> None:
        self._domain = domain
        self._function_words = load_language(domain.language).function_words
        self._schema = _Index(sorted(_schema_entries(domain, topics), key=lambda entry: len(entry.phrase)))
        self._values = _Index(names)

    def completions(self, text: str) -> list[Completion]:
        """Ways to finish the name that the text ends in. Those that fit more of its words come first."""
        found: dict[tuple[str, str], Completion] = {}
        for word in list(_WORD.finditer(text))[-_LONGEST_PHRASE:]:
            begun = _key(text[word.start() :])
            if len(begun) < _SHORTEST_START or self._function_words.issuperset(begun.split()):
                continue
            entries = self.starting(begun + " " * text[-1].isspace())
            for entry in entries:
                if _key(entry.phrase) != begun:
                    completion = Completion(f"{text[: word.start()]}{entry.phrase} ", entry)
                    found.setdefault((_key(entry.phrase), entry.kind), completion)
            if entries:  # its last word alone would only be finished wrongly: "New Yo" as "New Yonkers"
                break
        return list(found.values())[:MOST_FOUND]

    def starting(self, key: str) -> list[Headword]:
        """Those with a word that starts so: tables and columns, then values."""
        return self._entries([*self._schema.starting(key), *self._values.starting(key)])

    def search(self, text: str) -> list[Headword]:
        """The few entries that hold these words, or else are spelled much like them."""
        if not (key := _key(text)):
            return []
        found = self.starting(key) or self._entries([*self._schema.alike(key), *self._values.alike(key)])
        return found[:MOST_FOUND]

    def called(self, phrase: str) -> list[Headword]:
        key = _key(phrase)
        return self._entries([*self._schema.called(key), *self._values.called(key)])

    def _entries(self, found: Iterable[Headword | Name]) -> list[Headword]:
        """Of the phrases for one value, only the first."""
        entries: dict[object, Headword] = {}
        for each in found:
            entry = each if isinstance(each, Headword) else self._value_entry(each)
            entries.setdefault(
                (entry.column or entry.about, entry.value, entry.column or entry.phrase), entry
            )
        return list(entries.values())

    def _value_entry(self, name: Name) -> Headword:
        spec = self._domain.classes.get(name.label)
        column = spec.column if spec else ""
        return Headword(name.phrase, "value", name.label.replace("_", " "), column, name.value)


class _Index:
    """Phrases in alphabetical order, each under every one of its words."""

    def __init__(self, things: Sequence[Headword] | Sequence[Name]) -> None:
        self._things = things
        most_words = _LONGEST_PHRASE if len(things) <= _MOST_BY_EVERY_WORD else 1
        keys = (_key(thing.phrase).split() for thing in things)
        self._places = sorted(
            (" ".join(words[at:]), at, number)
            for number, words in enumerate(keys)
            for at in range(min(len(words), most_words))
        )

    def starting(self, key: str) -> list[Headword | Name]:
        """Whole phrases before those that only hold such a word. Else as listed, so names before aliases."""
        places = sorted(self._from(key), key=lambda place: (place[1] > 0, place[2]))
        return [self._things[number] for _, _, number in places]

    def called(self, key: str) -> list[Headword | Name]:
        return [self._things[number] for found, at, number in self._from(key) if found == key and not at]

    def alike(self, key: str) -> list[Headword | Name]:
        """In a long list, only the neighbours in the alphabet are compared."""
        start = max(bisect_left(self._places, (key,)) - _MOST_COMPARED // 2, 0)
        start = min(start, max(len(self._places) - _MOST_COMPARED, 0))
        length = key.count(" ") + 1
        near: dict[str, int] = {}
        for found, _, number in sorted(self._places[start : start + _MOST_COMPARED], key=lambda p: p[1]):
            near.setdefault(" ".join(found.split()[:length]), number)
        return [self._things[near[found]] for found in get_close_matches(key, near, MOST_FOUND, _ALIKE)]

    def _from(self, key: str) -> Iterator[tuple[str, int, int]]:
        later = map(self._places.__getitem__, range(bisect_left(self._places, (key,)), len(self._places)))
        return islice(takewhile(lambda place: place[0].startswith(key), later), _MOST_SCANNED)


def _schema_entries(domain: Domain, topics: Sequence[Topic]) -> Iterator[Headword]:
    for topic in topics:
        for word in domain.table(topic.table).words or (noun(f"{topic.table}.*", domain),):
            yield Headword(plural(word, domain.language), "table", "", f"{topic.table}.*")
        for detail in (*topic.measures, *topic.columns):
            spec = domain.column(detail.column)
            for word in spec.words or (noun(detail.column, domain),):
                yield Headword(
                    word,
                    "measure" if spec.formula else "column",
                    say(domain.language, "help.of", topic.name),
                    detail.column,
                )
    yield from (Headword(term, "term", term_words(meaning, domain)) for term, meaning in domain.terms.items())
    for column, spec in domain.columns.items():
        if spec.period:
            owner = plural(noun(f"{table_of(column)}.*", domain), domain.language)
            owned = say(domain.language, "help.of", owner)
            yield from (Headword(word, "column", owned, column) for word in spec.words)


def _key(text: str) -> str:
    return " ".join(map(fold, _WORD.findall(text.lower())))
