"""The stored values that a token may stand for, and the columns that hold them."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from enum import IntEnum

from askaloud.core.frame import Constraint, Scalar
from askaloud.grammars.language import load_language
from askaloud.grammars.lexicon import load_lexicon
from askaloud.parser.linking.catalog import TERM, Catalog, Item
from askaloud.parser.sentence import Name, Token
from askaloud.parser.words import fold

_MOST_INDEXED = 20_000  # values of one column; a longer list is only matched whole, by the gazetteer
_MOST_STATES = 20  # values of a column that says what became of a row
_SHORTEST_STEM = 4  # letters that a noun must share with its verb
_LONGEST_CODE = 3  # letters
_WORD = re.compile(r"[^\W\d_]+|\d+")
Roll = Callable[[Constraint, Constraint], bool]  # whether one row has this given name and this family name


class Fit(IntEnum):
    """How a token says a value, the loosest first."""

    INSIDE = 1  # it is a part of several values
    PART = 2  # of just this one
    RESPELLED = 3  # "French" for France, "women" for F
    WHOLE = 4


@dataclass(frozen=True, slots=True)
class Stored:
    value: Scalar
    fit: Fit
    everywhere: bool = False  # the column has no other value, so a test of it changes nothing
    given: Constraint | None = None  # for a family name: the test of the given name that was said with it
    is_nobody: bool = False  # each of the two names is stored, but no row has both


class StoredValues:
    def __init__(self, catalog: Catalog, names: Iterable[Name], roll: Roll | None) -> None:
        domain, self._catalog, self._roll = catalog.domain, catalog, roll
        language = load_language(domain.language)
        self._lexicon, self._function_words = load_lexicon(domain.language), language.function_words
        self._articles = {
            word for kind in ("determiner", "possessive") for word in language.lists("word_sets")[kind]
        }
        self._holders = {label: _holders(catalog, spec.column) for label, spec in domain.classes.items()}
        self._whole: dict[str, list[Name]] = {}
        self._by_word: dict[str, list[tuple[str, Name]]] = {}
        self._by_initials: dict[str, list[Name]] = {}
        self._by_verb: dict[str, list[Name]] = {}  # "cancellations" are those marked "cancelled"
        by_label: dict[str, list[Name]] = {}
        for name in names:
            by_label.setdefault(name.label, []).append(name)
        for listed in (listed for listed in by_label.values() if len(listed) <= _MOST_INDEXED):
            for name in listed:
                self._index(name, is_a_state=len(listed) <= _MOST_STATES)
        self._constant = {
            label
            for label, listed in by_label.items()
            if label in domain.classes
            and all(name.value == listed[0].value for name in listed)
            and not domain.column(domain.classes[label].column).gaps
        }
        self._spellings: dict[str, list[str]] = {}
        for stored, others in language.lists("spellings").items():
            for other in others:
                self._spellings.setdefault(other, []).append(stored)
        self._terms: dict[str, list[Item]] = {}
        for item in (item for item in catalog.items if item.holds == TERM):
            self._terms.setdefault(self._base_key(item.name), []).append(item)

    def _index(self, name: Name, is_a_state: bool) -> None:
        self._whole.setdefault(key := _key(name.phrase), []).append(name)
        if is_a_state and (form := self._lexicon.form(key)).inflection == "past":
            self._by_verb.setdefault(form.bases[-1], []).append(name)
        for word in dict.fromkeys(key.split()) if " " in key else ():
            self._by_word.setdefault(word, []).append((f" {key} ", name))
        if " " in key and name.phrase.istitle():
            self._by_initials.setdefault("".join(word[0] for word in key.split()), []).append(name)

    def is_phrase(self, text: str) -> bool:
        """Whether these words together are a term, or another way to say a value."""
        respelled = any(stored in self._whole for stored in self._spellings.get(text, ()))
        return respelled or (bool(self._terms) and self._base_key(text) in self._terms)

    def is_part_of_a_name(self, text: str) -> bool:
        """As "great lakes" is of the Great Lakes Ferry Company."""
        first, *_, last = (key := _key(text) or " ").split(" ") * 2
        inside = (padded for padded, _ in self._by_word.get(first, ()) if f" {key} " in padded)
        return self._function_words.isdisjoint((first, last)) and any(inside)

    def of(self, token: Token) -> dict[Item, Stored]:
        found: dict[Item, Stored] = {}
        for label, value, fit in self._candidates(token):
            for item in self._holders.get(label, ()):
                if item not in found or found[item].fit < fit:
                    found[item] = Stored(value, fit, label in self._constant)
        for term in self._terms.get(self._base_key(token.text), ()) if self._terms else ():
            found[term] = Stored(True, Fit.WHOLE)
        return found

    def of_a_person(self, first: Mapping[Item, Stored], second: Mapping[Item, Stored]) -> dict[Item, Stored]:
        """What two neighbouring tokens say as a given and a family name, in either order."""
        found = {}
        for given_names, family_names in ((second, first), (first, second)):
            for item, family in family_names.items():
                column = self._catalog.given_names.get(item.name, "")
                given = given_names.get(half) if (half := self._catalog.get(column)) else None
                if given and min(given.fit, family.fit) == Fit.WHOLE:
                    found[item] = replace(family, given=Constraint(column, "=", given.value))
        known = {item: person for item, person in found.items() if self._is_somebody(item, person)}
        return known or {item: replace(person, is_nobody=True) for item, person in found.items()}

    def _is_somebody(self, item: Item, person: Stored) -> bool:
        if not (self._roll and person.given):
            return True
        family = self._catalog.spec(item).target or item.name  # a role's names are those of its table
        given = replace(person.given, column=self._catalog.given_names[family])
        return self._roll(given, Constraint(family, "=", person.value))

    def _candidates(self, token: Token) -> Iterator[tuple[str, Scalar, Fit]]:
        for meaning in token.meanings:
            if meaning.label in self._holders:
                yield meaning.label, meaning.value, Fit.WHOLE  # type: ignore[misc]
        key = _key(token.written if token.quote else token.text)
        if not key or (key in self._function_words and not (token.quote or token.capitalised)):
            return
        yield from ((name.label, name.value, Fit.WHOLE) for name in self._whole.get(key, ()))
        bases = self._lexicon.form(key).bases
        # "Runs" is no way to say the code RUN.
        inflected = (name for base in bases for name in self._whole.get(base, ()) if not _is_a_code(name))
        yield from ((name.label, name.value, Fit.RESPELLED) for name in inflected)
        if token.written.isupper() or not bases or len(key) == 2:
            short_for = self._by_initials.get(key, ())
            labels = Counter(name.label for name in short_for)
            yield from ((name.label, name.value, Fit.PART) for name in short_for if labels[name.label] == 1)
        others = [stored for base in (key, *bases) for stored in self._spellings.get(base, ())]
        related = self._lexicon.related(key).items()
        is_a_people = self._lexicon.form(key).sort == "person"  # a Norwegian is derived from Norway
        pertaining = ("pertains", "derived") if is_a_people else ("pertains",)
        others += [other.replace("_", " ") for other, how in related if how in pertaining]
        if token.capitalised:  # another name for the same place or people
            others += [other.replace("_", " ") for other, how in related if how == "same"]
        for other in others:
            yield from ((name.label, name.value, Fit.RESPELLED) for name in self._whole.get(other, ()))
        # The longest name wins in the parser, so "Lake View" the road would hide View among the lakes.
        shorter = (
            (key.partition(" ")[2], key.rpartition(" ")[0]) if token.meanings and not token.quote else ()
        )
        for other in (*shorter, *(other for other, how in related if how == "derived")):
            yield from ((name.label, name.value, Fit.PART) for name in self._whole.get(other, ()))
        for verb, names in self._by_verb.items() if bases else ():
            if verb in bases or (
                len(verb) > _SHORTEST_STEM
                and key.startswith(verb[:-1])
                and self._lexicon.form(key).sort != "person"
            ):
                yield from ((name.label, name.value, Fit.PART) for name in names)
        for part in dict.fromkeys((key, *bases[:1])):
            around: dict[str, list[Name]] = {}
            for padded, name in self._by_word.get(part.partition(" ")[0], ()):
                if f" {part} " in padded:
                    around.setdefault(name.label, []).append(name)
            for label, names in around.items():
                alone = len({name.value for name in names}) == 1
                yield (label, names[0].value, Fit.PART) if alone else (label, token.written, Fit.INSIDE)

    def _base_key(self, text: str) -> str:
        """Inflections don't count in a term, nor does a "the" or "their" inside it."""
        words = _key(text).split()
        words = [
            word for n, word in enumerate(words) if word not in self._articles or n in (0, len(words) - 1)
        ]
        return " ".join((self._lexicon.form(word).bases or (word,))[0] for word in words)


def _is_a_code(name: Name) -> bool:
    return name.phrase.isupper() and len(name.phrase) <= _LONGEST_CODE


def _key(text: str) -> str:
    return " ".join(map(fold, _WORD.findall(text)))


def _holders(catalog: Catalog, column: str) -> list[Item]:
    """The class's own column, and those that refer to it or are declared as it."""
    return [
        item
        for item in catalog.items
        if catalog.get(item.name) is item
        and not catalog.spec(item).period
        and column in (item.name, catalog.original(item.name), catalog.spec(item).target)
    ]
