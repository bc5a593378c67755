"""Gives each token every table, column, stored value and term that it may mean, with how well."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from askaloud.grammars.language import load_language
from askaloud.grammars.lexicon import Form, load_lexicon
from askaloud.parser.linking.catalog import ROWS, TERM, Catalog, Item
from askaloud.parser.linking.likeness import SAME_WORD, SHORTENED, Likeness, Scores, Usage, one_slip_apart
from askaloud.parser.linking.regrouping import as_one, regrouped
from askaloud.parser.linking.stored import Fit, Roll, Stored, StoredValues
from askaloud.parser.linking.units import units_of
from askaloud.parser.sentence import Meaning, Name, Sentence, Token

FUNCTION = "function"  # the cue of a word such as "the" or "of"
_NEARNESS = (1, 0.95, 0.85)  # what a name's other words count for, one to three tokens away
_ALONE = 0.4  # what is left of a link's strength when all the name's other words are missing
_PER_WORD = 0.05  # between two whole matches, the longer name wins
# What a word counts for in a name: "of"; "code" or the name of the column's own table; the last word.
_FUNCTION_WEIGHT, _LIGHT_WEIGHT, _HEAD_WEIGHT = 0.05, 0.45, 1.2
_LONGEST_NAME, _LONGEST_ACRONYM = 8, 4  # words
_SHORTEST_MENDED = 5  # letters
_NAMES_A_PERIOD = 0.5  # as "date" names a day, and "when" nothing
_NAMES_A_FLAG, _HINTS_AT_A_FLAG = 0.6, 0.3  # strengths of a link: a synonym's, and a related word's


@dataclass(frozen=True, slots=True)
class Linked:
    """A sentence with its links. Each array has a row for each token and a column for each item."""

    tokens: Sentence
    forms: Sequence[Form]
    cues: Sequence[frozenset[str]]  # the sets of cues.tsv that hold each token
    senses: Sequence[frozenset[str]]  # the sets of senses.tsv that hold it or a base of it
    values: Sequence[Mapping[Item, Stored]]
    strength: Scores  # how well the token, with its neighbours, says one of the item's names
    likeness: Scores  # how like it is to the closest word in them
    coverage: Scores  # how much of that name is said near it


class Linker:
    """Threads may share one."""

    def __init__(
        self, catalog: Catalog, names: Iterable[Name], usage: Usage, roll: Roll | None = None
    ) -> None:
        self.catalog = catalog
        language = load_language(catalog.domain.language)
        self.lexicon = load_lexicon(language.code)
        self._stored = StoredValues(catalog, names, roll)
        self._counts = {word: int(n) for n, words in language.lists("counts").items() for word in words}
        self._truths = {
            word: key == "yes" for key, words in language.lists("truths").items() for word in words
        }
        self._denying = language.setting("denying_prefixes")
        self._decade_endings = language.setting("decade_endings")
        self._units = units_of(language.code)
        self._cues: dict[str, frozenset[str]] = {}
        for cue, words in {**language.lists("cues"), FUNCTION: language.function_words}.items():
            self._cues |= {word: self._cues.get(word, frozenset()) | {cue} for word in words}
        self._senses = {sense: frozenset(words) for sense, words in language.lists("senses").items()}
        named = [(item, name[-_LONGEST_NAME:]) for item in catalog.items for name in item.names]
        words = sorted({word for _, name in named for word in name})
        self._likeness = Likeness(words, language.code, usage)
        self.known_words = frozenset((*words, *self._cues))  # never a slip in a name
        self._word_count = len(words)
        places = {word: at for at, word in enumerate(words)}
        # Each name is a column of word numbers, and one of weights. The padding is like no word.
        shape = max(len(name) for _, name in named), len(named)
        self._names, self._weights = np.full(shape, len(words)), np.zeros(shape, np.float32)
        light = set(language.lists("name_words")["light"])
        self._tables = {name for item, name in named if item.holds == ROWS}
        self._table_words = {base for name in self._tables for base in self.lexicon.form(name[-1]).bases}
        for at, (item, name) in enumerate(named):
            if item.holds != TERM:  # a term is said whole or not at all
                self._names[: len(name), at] = [places[word] for word in name]
            self._weights[: len(name), at] = self._weigh(name, item, light)
        self._anchoring = np.sqrt(np.minimum(self._weights / self._weights.max(axis=0) * _HEAD_WEIGHT, 1))
        self._weights /= self._weights.sum(axis=0)
        self._firsts = np.cumsum([0, *(len(item.names) for item in catalog.items[:-1])])
        self._periods: dict[int, list[int]] = {}  # by the place of the word for it
        for item in (item for item in catalog.items if item.holds == "period"):
            if (word := catalog.spec(item).period) in places:
                self._periods.setdefault(places[word], []).append(item.number)
        self._flags = [item for item in catalog.items if item.holds == "flag"]
        self._flag_words = {word for flag in self._flags for name in flag.names for word in name}
        pairs = ((one, other) for one, others in language.lists("opposites").items() for other in others)
        both_ways = (pair for one, other in pairs for pair in ((one, other), (other, one)))
        self._flag_denied_by = {word: flag for word, flag in both_ways if flag in self._flag_words}

    def link(self, sentence: Sentence) -> Linked:
        mended = tuple(piece for token in sentence for piece in self._unprefixed(self._mended(token)))
        mended = self._with_ones(mended)
        tokens, values = self._with_values(
            regrouped(mended, self._is_phrase, self._is_unlinked, self._counts, self._decade_endings)
        )
        alike = self._word_scores(tokens)
        near = alike.copy()
        for distance, share in enumerate(_NEARNESS, 1):
            np.maximum(near[distance:], alike[:-distance] * share, out=near[distance:])
            np.maximum(near[:-distance], alike[distance:] * share, out=near[:-distance])
        own, said = alike[:, self._names], near[:, self._names]
        coverage = (said * self._weights).sum(axis=1)
        extra = np.maximum((said * self._anchoring * (said > 0.7)).sum(axis=1) - 1, 0)
        strength = (own * self._anchoring).max(axis=1) * (
            _ALONE + (1 - _ALONE) * coverage + _PER_WORD * extra
        )
        strength, likeness, coverage = (
            np.maximum.reduceat(scores, self._firsts, axis=1)
            for scores in (strength, own.max(axis=1), coverage)
        )
        self._quieten_periods(tokens, alike, (strength, likeness))
        for flag in self._flags:
            for at in np.flatnonzero(strength[:, flag.number] >= _NAMES_A_FLAG).tolist():
                values[at].setdefault(flag, Stored(True, Fit.RESPELLED))
            # "Yes" and "no" are values only where the flag is spoken of.
            for at, token in enumerate(
                tokens if strength[:, flag.number].max(initial=0) >= _HINTS_AT_A_FLAG else ()
            ):
                if token.text in self._truths:
                    values[at][flag] = Stored(self._truths[token.text], Fit.PART)
        forms = [self.lexicon.form(token.text) for token in tokens]
        cues = list(map(self._cues_of, tokens))
        senses = [
            frozenset(
                s
                for s, words in self._senses.items()
                if not words.isdisjoint((*t.text.split()[-1:], *f.bases))
            )
            for t, f in zip(tokens, forms, strict=True)
        ]
        return Linked(tokens, forms, cues, senses, values, strength, likeness, coverage)

    def _quieten_periods(self, tokens: Sentence, alike: Scores, links: Sequence[Scores]) -> None:
        """The "month shipped" is meant only where some word says "month", other than in "last month"."""
        said = alike[[not _is_a_date(token) for token in tokens]].max(axis=0, initial=0)
        for place, numbers in self._periods.items():
            for scores in links if said[place] < _NAMES_A_PERIOD else ():
                scores[:, numbers] = 0

    def _with_values(self, sentence: Sentence) -> tuple[Sentence, list[dict[Item, Stored]]]:
        """Each token's stored values. A person's two names become one token."""
        tokens: list[Token] = []
        values: list[dict[Item, Stored]] = []
        for token in sentence:
            own = self._stored.of(token)
            is_next = (
                tokens and own and not token.after_pause and not any(v.given for v in values[-1].values())
            )
            if is_next and (person := self._stored.of_a_person(values[-1], own)):
                tokens[-1], values[-1] = as_one([tokens[-1], token]), person
            else:
                tokens.append(token)
                values.append(own)
        return tuple(tokens), values

    def _cues_of(self, token: Token) -> frozenset[str]:
        """A word in quotes is only a value, and so is a "may" that the parser took for the month."""
        is_a_value = token.quote or any(meaning.label == "dates" for meaning in token.meanings)
        return frozenset() if is_a_value else self._cues.get(token.text, frozenset())

    def _mended(self, token: Token) -> Token:
        """A slip in a word such as "maximum". Those in a schema's words are left to their likeness."""
        word = token.text
        if len(word) < _SHORTEST_MENDED or token.meanings or token.capitalised or token.quote:
            return token
        if word in self.known_words or self.lexicon.form(word).bases:
            return token
        near = [cue for cue in self._cues if cue[0] == word[0] and one_slip_apart(word, cue)]
        return replace(token, text=near[0]) if near else token

    def _with_ones(self, sentence: Sentence) -> Sentence:
        """The "a" of "more than a week" is a number."""
        tokens = list(sentence)
        for at in range(1, len(tokens) - 1):
            compares = not self._cues_of(tokens[at - 1]).isdisjoint(("than", "more", "less"))
            is_one = "one" in self.catalog.constructions.get(tokens[at].text, ())
            if compares and is_one and tokens[at + 1].text in self._units:
                tokens[at] = replace(tokens[at], text="1", meanings=(Meaning("number", 1),), kinds=())
        return tuple(tokens)

    def _unprefixed(self, token: Token) -> Sentence:
        """ "Unpaid" is "not paid", where the schema has only "paid", and "failed" is "not passed"."""
        denial, *prefixes = self._denying
        prefix = next(filter(token.text.startswith, prefixes), "")
        if token.meanings or token.quote or token.text in self.known_words:
            return (token,)
        if (flag := self._flag_denied_by.get(token.text)) and not self._stored.of(token):
            denied = replace(token, text=flag, written=token.written[1:], lead="")
            return replace(token, text=denial, written=token.written[:1]), denied
        if not prefix:
            return (token,)
        rest = token.text.removeprefix(prefix)
        plain, form = (
            replace(token, text=rest, written=token.written[len(prefix) :], lead=""),
            self.lexicon.form(rest),
        )
        is_undone = form.inflection == "past" and prefix == prefixes[0]
        if not (is_undone or form.part == "a") or self._stored.of(token):
            return (token,)
        is_known = self._likeness.of(rest).max() >= SAME_WORD if is_undone else rest in self._flag_words
        if not (is_known or self._stored.of(plain)):
            return (token,)
        return replace(token, text=denial, written=token.written[: len(prefix)]), plain

    def _word_scores(self, tokens: Sentence) -> Scores:
        """How like each token is to each word of the catalog, and to the padding."""
        scores = np.zeros((len(tokens), self._word_count + 1), np.float32)
        for at, token in enumerate(tokens):
            row = scores[at, :-1]
            # The words of a set phrase such as "to date" name nothing.
            for word in () if " " in token.text and token.text in self._cues else token.text.split():
                pieces = self.catalog.pieces_of(word) if word.isalpha() else ()
                for piece in {word, *(pieces if self.known_words.issuperset(pieces) else ())}:
                    np.maximum(row, self._likeness.of(piece), out=row)
            if _is_a_date(token):  # "May" is a little like every word for a time, and names none
                row *= row >= SAME_WORD
            if at and (pair := self._likeness.of_pair(tokens[at - 1].text, token.text)) is not None:
                np.maximum(scores[at - 1 : at + 1, :-1], pair, out=scores[at - 1 : at + 1, :-1])
            for start in range(max(at - _LONGEST_ACRONYM + 1, 0), at - 1):
                run = [n for n in range(start, at + 1) if FUNCTION not in self._cues.get(tokens[n].text, ())]
                if run[:1] == [start] and run[-1] == at:
                    initials = "".join(token.text[0] for token in tokens[start : at + 1])
                    for place in self._likeness.of_initials(initials):
                        scores[run, place] = np.maximum(scores[run, place], SHORTENED)
        return scores

    def _weigh(self, name: Sequence[str], item: Item, light: set[str]) -> list[float]:
        table = self.catalog.rows_of(item.table).names if item.table in self.catalog.domain.tables else ()
        own = {base for words in table for word in words for base in self.lexicon.form(word).bases}

        if item.holds == ROWS and tuple(word for word in name if word not in light) in self._tables:
            light = set()  # only "details" tells the order details from the orders

        def weight(at: int, word: str) -> float:
            if FUNCTION in self._cues.get(word, ()) or len(word) == 1:
                return _FUNCTION_WEIGHT
            if at == len(name) - 1 and word not in light:
                return _HEAD_WEIGHT
            repeats_table = item.holds != ROWS and not own.isdisjoint(self.lexicon.form(word).bases)
            if repeats_table and at < len(name) - 1 and not (len(name) == 2 and name[1] in light - {"id"}):
                return _LIGHT_WEIGHT
            return _LIGHT_WEIGHT if word in light and word != "id" else 1

        return [weight(at, word) for at, word in enumerate(name)]

    def _is_phrase(self, tokens: Sequence[Token]) -> bool:
        text = " ".join(token.text for token in tokens)
        if self._stored.is_phrase(text):
            return True
        if any(token.quote or token.after_pause for token in tokens[1:]):
            return False
        if text in self._cues:  # "members of" is only a set phrase where no table holds members
            return not any(self._table_words.intersection(self.lexicon.form(t.text).bases) for t in tokens)
        return self._stored.is_part_of_a_name(text) and all(
            self._is_unlinked(token) and not token.text[0].isdecimal() for token in tokens
        )

    def _is_unlinked(self, token: Token) -> bool:
        return token.text not in self._cues and self._likeness.of(token.text).max() < SHORTENED


def _is_a_date(token: Token) -> bool:
    return any(meaning.label in ("date", "dates") for meaning in token.meanings)
