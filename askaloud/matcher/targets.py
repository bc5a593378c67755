"""The tables and columns that a part may be about, each described by facts that name none of them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np

from askaloud.matcher.facts import Scale
from askaloud.matcher.literals import TEXTS, date_of_age, value_for
from askaloud.matcher.outline import SHOWING, Role
from askaloud.matcher.shortlist import Shortlist
from askaloud.matcher.symbols import A_SYNONYM, HINTS, SUGGESTS, TIE, Question, number_in
from askaloud.matcher.traits import Traits
from askaloud.matcher.usual_words import wording_facts
from askaloud.parser.linking.catalog import ROWS, Item
from askaloud.parser.linking.linker import FUNCTION
from askaloud.parser.linking.stored import Fit
from askaloud.parser.linking.trade import PARTIES
from askaloud.parser.linking.units import SECOND

_LEVELS = (0.15, 0.3, 0.45, 0.6, 0.75, 0.9, 1.02)  # steps of a link's strength that a tree may ask about
_STRENGTH, _AT_WORD = Scale("mention", *_LEVELS), Scale("own word", 0.1, 0.2, 0.3, 0.45, 0.6, 0.8)
_LIKENESS, _COVERAGE = Scale("likeness", 0.5, 0.7, 0.95), Scale("coverage", 0.4, 0.6, 0.8, 0.95)
_ANYWHERE, _TABLE = Scale("anywhere", 0.3, 0.55, 0.85), Scale("its table", 0.3, 0.55, 0.85, 1)
_BEHIND, _PRIOR_BEHIND = (
    Scale("behind", 0.01, 0.07, 0.2, 0.4),
    Scale("less likely", 0.01, 0.05, 0.12, 0.25, 0.5),
)
_AFTER, _BEFORE = Scale("words after", 1, 2, 3, 5, 8), Scale("words before", 1, 2, 3, 5, 8)
_BETWEEN, _RIVALS = Scale("mentions between", 1, 2, 3), Scale("rivals", 1, 2, 4)
_EXPLAINS = Scale("table explains less", 0.01, 0.15, 0.5, 1, 2)
_FIT = Scale("stored", 1, 2, 3, 4)
_PARENT, _TO_A_VALUE = Scale("parent mention", 0.3, 0.55, 0.85), Scale("joins to a value", 2, 3)
_AROUND = {
    phrase: [Scale(f"{phrase} says {what}", 0.3, 0.55, 0.85) for what in ("it", "its table", "its origin")]
    for phrase in ("owner", "modifier")
}


@dataclass(frozen=True, slots=True)
class Candidate:
    item: Item
    mention: int | None  # the token that names it best for this part
    strength: float  # of that mention
    less_likely: float  # at first sight, than the first candidate
    facts: frozenset[str]
    of_the_word: frozenset[str]  # the facts that it shares with its rivals


class Targets:
    """The candidates in one question."""

    def __init__(self, question: Question, traits: Traits, own_names: bool = False) -> None:
        """With `own_names`, the facts also name the item, for forests that go on learning in one domain."""
        self._question, self._traits, self.own_names = question, traits, own_names
        self._items = question.catalog.items
        self._shortlist = Shortlist(question, traits)
        self._mentions = [at for at, best in enumerate(question.best) if best >= SUGGESTS]
        self._tables_said = [
            at for at in self._mentions if question.best_table[at] >= question.best[at] - 0.2
        ]
        self._valued = {
            item: at
            for at, values in enumerate(question.linked.values)
            for item, stored in values.items()
            if stored.fit >= max(Fit.RESPELLED, question.fit(at)) and item.holds != "flag"
        }
        verbs = (
            senses
            for senses, form in zip(question.linked.senses, question.linked.forms, strict=True)
            if form.inflection != "plural"
        )
        self._parties_said = frozenset[str]().union(*verbs).intersection(PARTIES)
        self._valued_tables = {item.table for item in self._valued}
        self._first_said = next(
            (
                self._items[int((question.strength[at] * traits.is_table).argmax())]
                for at in self._tables_said
            ),
            None,
        )
        self.of = cache(self._of)

    def _of(
        self, at: int, role: Role, needed: Item | None = None, earlier: tuple[str, ...] = ()
    ) -> list[Candidate]:
        shared = frozenset(self._facts_of_the_word(at, role))
        return [
            self._candidate(at, role, listed.item, listed.mention, listed.less_likely, shared)
            for listed in self._shortlist.of(at, role, needed, earlier)
        ]

    def _facts_around(self, at: int, item: Item, table: int) -> Iterator[str]:
        origin = int(self._traits.origin[item.number])
        for name, strengths in self._shortlist.around(at).items():
            own, of_table, of_origin = _AROUND[name]
            yield from (*own(strengths[item.number]), *of_table(strengths[table]))
            if strengths[table] >= max((strengths * self._traits.is_table).max(), _LEVELS[0]):
                yield f"{name} is likest its table"
            if origin != table:
                yield from of_origin(strengths[origin])
            if (
                max(strengths[item.number], strengths[table], strengths[origin])
                < min(strengths.max(), 1) - 0.25
            ):
                yield f"{name} is something else"

    def _facts_of_the_word(self, at: int, role: Role) -> list[str]:
        question = self._question
        words = ["^", "^", *question.words, "$", "$"]
        facts = [f"role {role}", f"before: {words[at + 1]}", f"after: {words[at + 3]}"]
        facts += [
            f"opens with: {words[2]}",
            f"opens with: {words[2]} {words[3]}",
            f"two after: {words[at + 4]}",
        ]
        facts += (*self._traits.of_the_database, *wording_facts(question, at, role))
        facts += [f"two before: {words[at]}", *["shown or counted"] * (role in SHOWING)]
        facts += [
            f"after: {base}" for form in question.linked.forms[at + 1 : at + 2] for base in form.bases[:1]
        ]
        facts += [f"after: @{cue}" for cues in question.linked.cues[at + 1 : at + 2] for cue in cues]
        return facts + [f"word: {symbol}" for symbol in question.symbols[at]]

    def _candidate(
        self, at: int, role: Role, item: Item, mention: int, less_likely: float, shared: frozenset[str]
    ) -> Candidate:
        question, number = self._question, item.number
        strength = float(question.strength[mention, number])
        table = int(self._traits.table[number])
        facts = [
            *self._traits.of(item),
            *_STRENGTH(strength),
            *_AT_WORD(question.linked.likeness[at, number]),
            *_ANYWHERE(question.anywhere[number]),
            *_TABLE(question.anywhere[table]),
            *_PRIOR_BEHIND(less_likely),
            *_EXPLAINS(self._shortlist.explains_less[number]),
            *self._facts_of_its_table(at, mention if strength >= HINTS else at, item, table),
        ]
        facts += self._facts_of_the_rest(at, item)
        if strength >= HINTS / 2:
            facts += self._facts_of_the_mention(at, mention, item, strength)
        if role == Role.SHOW or strength >= HINTS:
            facts += self._facts_around(at if role == Role.SHOW else mention, item, table)
        if role == Role.TEST:
            facts += self._facts_of_the_value(at, item)
        if self.own_names:
            facts += (f"is {item.name}", f"is of {item.table}", f"{question.words[at]} for {item.name}")
            facts += (f"{word} with {item.name}" for word in question.words)
        return Candidate(
            item, mention if strength >= HINTS else None, strength, less_likely, frozenset(facts), shared
        )

    def _facts_of_the_rest(self, at: int, item: Item) -> Iterator[str]:
        """How it stands to what the question says elsewhere, whether or not that is decided yet."""
        own, asked = self._question.catalog.unit_of(item), self._question.unit_asked_at
        if own and asked is not None and own.per(self._question.unit_at(asked)):
            yield "its unit is asked for"
        origin = self._items[self._traits.origin[item.number]]
        if (
            self._parties_said
            and origin.holds == ROWS
            and (party := self._question.catalog.part_in_trade.get(origin.table)) in PARTIES
        ):
            yield f"a verb suits {'its' if party in self._parties_said else 'another'} party"
        if self._valued.get(item, at) != at:
            yield "another word is its value"
        if self._valued_tables:
            nearest = min(self._traits.relation(item.table, table) for table in self._valued_tables)
            yield f"a value's table is {nearest[1]}"
            yield from _TO_A_VALUE(nearest[0])
        if self._first_said:
            yield f"to the first said it is {self._traits.relation(self._first_said.table, item.table)[1]}"
            yield f"the first said is {self._traits.relation(item.table, self._first_said.table)[1]}"

    def _facts_of_the_mention(self, at: int, mention: int, item: Item, strength: float) -> Iterator[str]:
        question, number = self._question, item.number
        likeness, row = question.linked.likeness[:, number], question.strength[mention]
        yield from _LIKENESS(likeness[mention])
        yield from _COVERAGE(question.linked.coverage[mention, number])
        yield from _BEHIND(question.best[mention] - strength)
        if item.holds == ROWS and strength >= question.best_table[mention]:
            yield "likest table of its mention"
        yield from _RIVALS(int(np.count_nonzero(row >= strength - TIE)) - 1)
        yield from _AFTER(mention - at) if mention > at else _BEFORE(at - mention)
        low, high = sorted((at, mention))
        yield from _BETWEEN(
            sum(low < other < high and likeness[other] < SUGGESTS for other in self._mentions)
        )
        if high - low <= 6:
            yield from (f"between: {word}" for word in question.words[low + 1 : high])
        if any(token.after_pause for token in question.tokens[low + 1 : high + 1]):
            yield "pause between"
        start, end = mention, mention + 1
        while start and likeness[start - 1] >= SUGGESTS:
            start -= 1
        while end < len(likeness) and likeness[end] >= SUGGESTS:
            end += 1
        if mention != at and start:
            yield f"before mention: {question.words[start - 1]}"
        for side, other in (("ahead of", start - 1), ("behind", end)):
            beside = 0 <= other < len(likeness) and not question.tokens[max(other, start)].after_pause
            if beside and FUNCTION not in question.linked.cues[other]:
                yield f"{'another mention' if other in self._mentions else 'a word'} {side} the mention"
        if question.linked.forms[mention].inflection == "plural":
            yield "mention is plural"

    def _facts_of_its_table(self, at: int, mention: int, item: Item, table: int) -> Iterator[str]:
        question, said = self._question, self._tables_said
        places = {
            "first": said[:1],
            "next": [other for other in said if other > mention][:1],
            "last": [other for other in said if other < min(mention, at)][-1:],
            "here": [other for other in said if other == mention],
        }
        for place, found in places.items():
            for other in found:
                least = question.best_table[other] - TIE
                if question.strength[other, table] >= least:
                    yield f"table said {place}"
                    if abs(other - mention) <= 3:
                        yield f"table said {other - mention:+} from it"
                elif any(
                    question.strength[other, n] >= least for n in self._traits.parents.get(item.table, ())
                ):
                    yield f"parent said {place}"
        parents = sorted(question.anywhere[n] for n in self._traits.parents.get(item.table, ()))
        if item.holds == ROWS and parents:
            yield from _PARENT(parents[-1])
            if len(parents) > 1 and parents[-2] >= SUGGESTS:
                yield "two parents said"

    def _facts_of_the_value(self, at: int, item: Item) -> Iterator[str]:
        question = self._question
        if stored := question.linked.values[at].get(item):
            yield from (*_FIT(stored.fit), *["whole name"] * bool(stored.given))
        if (numbered := self._shortlist.table_numbered(at)) is not None and item.holds == "id":
            is_its_own = self._traits.origin[item.number] == numbered
            yield f"number names a row of {'it' if is_its_own else 'another table'}"
        before = at - 1 - (at > 1 and "determiner" in question.tokens[at - 1].kinds)
        if at and question.linked.likeness[before, item.number] >= A_SYNONYM:
            yield "the word before says it"
        if (stored.fit if stored else 0) < question.fit(at):
            yield "stored elsewhere"
        if stored and str(stored.value).isupper() and question.tokens[at].written.islower():
            yield "stored in capitals"
        for other in (other for other in (at - 1, at + 1) if 0 <= other < len(question.tokens)):
            if tables := {near.table for near in question.linked.values[other] if near is not item}:
                yield f"value beside it is {'in' if item.table in tables else 'not in'} its table"
        value, span = value_for(question, at, item), question.catalog.spec(item).range
        number = value if isinstance(value, int | float) else number_in(question.tokens[at])
        yield from ["an age for a date"] * bool(date_of_age(question, at, item))
        if own := question.catalog.unit_of(item):
            is_timed = any(meaning.label == "duration" for meaning in question.tokens[at].meanings)
            yield "unit fits" if own.per(SECOND if is_timed else question.unit_at(at + 1)) else "has a unit"
        if number is not None and span:
            low, high = span
            near = low - (high - low) - abs(low) / 4 <= number <= high + (high - low) + abs(high) / 4
            yield "in range" if low <= number <= high else "near range" if near else "out of range"
            yield from ["in range only as a total"] * (number > high > 0)
            if "<year>" in question.symbols[at] and "holds years" not in self._traits.of(item):
                yield "year for an amount"
        elif number is not None and item.holds in TEXTS:
            yield "number for text"
