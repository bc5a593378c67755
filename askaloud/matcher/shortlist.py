"""The few tables and columns that a word's part may be about. The forest only chooses among these."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from askaloud.matcher.outline import RANKING, Role
from askaloud.matcher.suiting import Suiting
from askaloud.matcher.suiting.dating import Dating
from askaloud.matcher.symbols import HINTS, SAYS, Question, number_in
from askaloud.matcher.traits import Traits
from askaloud.parser.linking.catalog import Item

MOST_CANDIDATES = 11  # the right one is seldom further down, and each costs a walk through the forest
_ABOUT_ROWS = (Role.SHOW, Role.COUNT, Role.SHARE, Role.TEST, *RANKING)


@dataclass(frozen=True, slots=True)
class Listed:
    item: Item
    mention: int  # the token that names it best for this part
    less_likely: float  # than the first on the list


class Shortlist:
    """Its weights only decide who gets on the list; the forest is told them as one fact among many."""

    def __init__(self, question: Question, traits: Traits) -> None:
        self._question, self._traits, self._items = question, traits, question.catalog.items
        self._anywhere = np.array(question.anywhere)
        # How much of the sentence each table and its columns could account for.
        by_table = np.zeros((len(self._items), len(question.tokens)), np.float32)
        np.maximum.at(by_table, traits.table, question.strength.T * (question.strength.T >= HINTS))
        for at, values in enumerate(question.linked.values):
            for item, stored in values.items():
                row = traits.table[item.number]
                by_table[row, at] = max(by_table[row, at], (stored.fit / 4) ** 2)
        explained = (by_table**2).sum(axis=1)[traits.table]
        self.explains_less = explained.max() - explained
        self._relevance = 0.2 * self._anywhere[traits.table] + 0.15 * explained / max(explained.max(), 1)
        self._suiting, self._dating = Suiting(question, traits), Dating(question, traits)
        self.around = cache(self._strengths_around)

    def of(self, at: int, role: Role, needed: Item | None, earlier: Sequence[str]) -> list[Listed]:
        """`earlier` are the tables of the last turn."""
        question, traits = self._question, self._traits
        weighed = question.strength * _closeness(role, at, len(question.tokens))[:, None]
        mention, prior = weighed.argmax(axis=0), self._prior(at, role, weighed, earlier)
        chosen: list[int] = []
        for number in np.argsort(-prior, kind="stable").tolist():
            item = self._items[number]
            if self._suiting.allows(at, role, item) and (
                item.table in earlier or not self._dating.needs_a_word(at, role, item)
            ):
                chosen.append(number)
                if len(chosen) == MOST_CANDIDATES:
                    break
        if role in _ABOUT_ROWS and not traits.is_table[chosen].any():  # they often go without a name
            likeliest = int(np.where(traits.is_table, prior, -1).argmax())
            chosen += [likeliest] * self._suiting.allows(at, role, self._items[likeliest])
        if needed and needed.number not in chosen and self._suiting.allows(at, role, needed):
            chosen.append(needed.number)
        return [Listed(self._items[n], int(mention[n]), float(prior[chosen[0]] - prior[n])) for n in chosen]

    def _prior(self, at: int, role: Role, weighed: np.ndarray, earlier: Sequence[str]) -> np.ndarray:
        question, traits = self._question, self._traits
        prior: np.ndarray = weighed.max(axis=0) + self._relevance
        around = self.around(at)
        if role == Role.SHOW:
            prior += 0.35 * np.maximum(around["owner"], around["owner"][traits.table])
        if (
            role == Role.SHOW and "question" in question.linked.cues[at]
        ):  # no word says which rows it asks for
            prior += 0.25 * (
                traits.is_a_party if "person" in question.linked.cues[at] else traits.is_named_table
            )
        if role in (Role.TEST, Role.COUNT, Role.LACKS, Role.HAS, *RANKING):  # it may mean rows that join them
            for table, parents in traits.parents.items():
                number = question.catalog.rows_of(table).number
                prior[number] = max([prior[number], *(0.8 * weighed[:, parent].max() for parent in parents)])
        if role in (Role.AGGREGATE, Role.NEST, *RANKING) or number_in(question.tokens[at]) is not None:
            prior += 0.15 * traits.is_measure
        if role in (Role.SHOW, Role.AGGREGATE, Role.BEST):  # with no word for it, a measure is mostly money
            prior += 0.12 * traits.adds_up
        senses = question.linked.senses[at] | question.linked.senses[min(at + 1, len(question.tokens) - 1)]
        if "moment" in question.linked.cues[at] or (
            role in RANKING and senses & {"outermost", "age", "temporal"}
        ):
            prior += 0.2 * traits.is_date
        if role == Role.TEST and (numbered := self.table_numbered(at)) is not None:
            prior += 0.3 * (traits.origin == numbered) * traits.is_id
        for table in earlier:
            prior += 0.2 * (traits.table == question.catalog.rows_of(table).number)
        if role == Role.TEST:
            for item, stored in question.linked.values[at].items():
                prior[item.number] += stored.fit / 4
            if any(meaning.label in ("date", "dates") for meaning in question.tokens[at].meanings):
                prior += 0.3 * traits.is_date + 0.1 * traits.dates_an_event
        return prior

    def table_numbered(self, at: int) -> int | None:
        """The rows of the table whose name stands just before a number, as in "order 12"."""
        question = self._question
        before = at - 1 - (at > 1 and not question.linked.cues[at - 1].isdisjoint(("count", "identifier")))
        if before < 0 or number_in(question.tokens[at]) is None or question.best_table[before] < SAYS:
            return None
        is_one = not question.linked.forms[before].inflection
        return int((question.strength[before] * self._traits.is_table).argmax()) if is_one else None

    def _strengths_around(self, at: int) -> dict[str, np.ndarray]:
        """How well the phrases that a token is said of name each item."""
        places = {"owner": self._question.owner_of(at), "modifier": self._question.modifiers_of(at)}
        return {
            name: self._question.strength[found.start : found.stop].max(axis=0, initial=0)
            for name, found in places.items()
        }


@cache
def _closeness(role: Role, at: int, length: int) -> np.ndarray:
    """What a mention at each place counts for. A value's column mostly comes before it, and others' after."""
    offset = np.arange(length) - at
    if role in (Role.SHOW, Role.HAS, Role.VERSUS, Role.PER):
        return np.where(offset, 0.3 - 0.005 * np.abs(offset), 1).astype(np.float32)
    if role == Role.TEST:
        near = np.where(offset < 0, 1 + 0.025 * offset, 1.02 - 0.07 * offset) * np.where(offset, 1, 0.9)
    else:
        near = np.where(offset >= 0, 1 - 0.03 * offset, 0.85 + 0.04 * offset)
    return np.array(np.maximum(near, 0.4), np.float32)
