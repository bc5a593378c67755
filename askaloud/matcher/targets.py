"""The tables and columns that a part may be about, each described by facts that name none of them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from askaloud.core.frame import table_of
from askaloud.core.joins import leads_to_one, ways_from
from askaloud.matcher.facts import Scale
from askaloud.matcher.literals import TEXTS, value_for
from askaloud.matcher.outline import RANKING, SHOWING, Part, Role
from askaloud.matcher.symbols import HINTS, SUGGESTS, TIE, Question, number_in
from askaloud.parser.linking.catalog import FULL_NAME, LEFT_OUT, ROWS, TERM, Catalog, Item
from askaloud.parser.linking.linker import FUNCTION

MOST_CANDIDATES = 11
_LEVELS = (0.15, 0.3, 0.45, 0.6, 0.75, 0.9, 1.02)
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
_JOINS, _FIT = Scale("joins away", 1, 2, 3, 9), Scale("stored", 1, 2, 3, 4)
_PARENT = Scale("parent mention", 0.3, 0.55, 0.85)
_AROUND = {
    phrase: [Scale(f"{phrase} says {what}", 0.3, 0.55, 0.85) for what in ("it", "its table", "its origin")]
    for phrase in ("owner", "modifier")
}
_NOT_FOR = {
    Role.SHOW: (TERM,),
    Role.COUNT: (TERM, FULL_NAME),
    Role.AGGREGATE: (TERM, FULL_NAME, ROWS, "flag"),
    Role.SHARE: (TERM, FULL_NAME, "name", "text", "flag", "date", "time", "period", "id"),
    Role.BEST: (TERM, FULL_NAME),
    Role.SORT: (TERM,),
    Role.HAS: (TERM, FULL_NAME),
    Role.LACKS: (TERM, FULL_NAME),
    Role.NEST: (TERM, FULL_NAME),
    Role.VERSUS: (TERM, FULL_NAME, ROWS),
}
_MEASURES = ("number", "date", "time")


@dataclass(frozen=True, slots=True)
class Candidate:
    item: Item
    mention: int | None  # the token that names it best for this part
    strength: float  # of that mention
    facts: frozenset[str]


class Traits:
    """What the facts need of a catalog, worked out once."""

    def __init__(self, catalog: Catalog) -> None:
        domain, items = catalog.domain, catalog.items
        tables = {table: catalog.rows_of(table).number for table in domain.tables}
        self.table = np.array([tables.get(item.table, item.number) for item in items])
        origins = (table_of(catalog.original(catalog.spec(item).target or item.name)) for item in items)
        self.origin = np.array(
            [tables.get(table, own) for table, own in zip(origins, self.table, strict=True)]
        )
        self.is_table = np.array([item.holds == ROWS for item in items])
        self.is_measure = np.array([item.holds in _MEASURES for item in items])
        self.is_date = np.array([item.holds == "date" for item in items])
        self.allowed = {
            role: np.array([item.holds not in (LEFT_OUT, *kinds) for item in items])
            for role, kinds in _NOT_FOR.items()
        } | {Role.WHOLE: self.is_table}
        self.parents: dict[str, list[int]] = {table: [] for table in tables}
        for near, far in catalog.refers_to.items():
            if table_of(near) in tables and table_of(far) in tables:
                self.parents[table_of(near)].append(tables[table_of(far)])
        self._catalog = catalog
        self.of = cache(self._of)
        self.relation = cache(self._relation)

    def _of(self, item: Item) -> tuple[str, ...]:
        catalog = self._catalog
        table, spec = catalog.domain.table(item.table), catalog.spec(item)
        holds = {
            "is the key": (item.name,) == table.key,
            "names its rows": item.name == table.naming[-1] if table.naming else False,
            "refers": item.name in catalog.refers_to,
            "is declared": bool(spec.target),
            "is unique": spec.unique,
            "has gaps": spec.gaps,
            "is the first date": catalog.is_usual_date(item),
            "is additive": catalog.adds_up(item),
            "is a formula": bool(spec.formula),
            "holds years": bool(spec.range) and 1500 < spec.range[0] <= spec.range[1] < 2100,
            "table has a parent": bool(self.parents.get(item.table)),
            "table has parents": len(self.parents.get(item.table, ())) > 1,
            "table has no name": not table.name,
            "table holds people": catalog.holds_people(catalog.items[self.origin[item.number]].table),
        }
        words = (f"name has {word}" for word in item.names[0] if item.holds != ROWS)
        return (f"holds {item.holds}", *words, *(trait for trait, true in holds.items() if true))

    def _relation(self, start: str, end: str) -> tuple[int, str]:
        """How many joins lie between two tables, and what one row of the first has of the second."""
        hops = ways_from(self._catalog.domain, start).get(end)
        if not hops:
            return (9, "apart") if hops is None else (0, "itself")
        return len(hops), "one" if all(leads_to_one(self._catalog.domain, hop) for hop in hops) else "many"


class Targets:
    """The candidates in one question."""

    def __init__(self, question: Question, traits: Traits, own_names: bool = False) -> None:
        """With `own_names`, the facts also name the item, for forests that go on learning in one domain."""
        self._question, self._traits, self.own_names = question, traits, own_names
        self._items = question.catalog.items
        self._anywhere = np.array(question.anywhere)
        self._mentions = [at for at, best in enumerate(question.best) if best >= SUGGESTS]
        self._tables_said = [
            at for at in self._mentions if question.best_table[at] >= question.best[at] - 0.2
        ]
        # How much of the sentence each table and its columns could account for.
        by_table = np.zeros((len(self._items), len(question.tokens)), np.float32)
        np.maximum.at(by_table, traits.table, question.strength.T * (question.strength.T >= HINTS))
        for at, values in enumerate(question.linked.values):
            for item, stored in values.items():
                row = traits.table[item.number]
                by_table[row, at] = max(by_table[row, at], (stored.fit / 4) ** 2)
        explained = (by_table**2).sum(axis=1)[traits.table]
        self._explains_less = explained.max() - explained
        self._relevance = 0.2 * self._anywhere[traits.table] + 0.15 * explained / max(explained.max(), 1)
        self.of, self._around = cache(self._of), cache(self._strengths_around)

    def _of(
        self, at: int, role: Role, needed: Item | None = None, earlier: tuple[str, ...] = ()
    ) -> list[Candidate]:
        """The likeliest few by a rough score. `earlier` are the tables of the last turn."""
        question, traits = self._question, self._traits
        weighed = question.strength * _closeness(role, at, len(question.tokens))[:, None]
        mention, prior = weighed.argmax(axis=0), weighed.max(axis=0) + self._relevance
        around = self._around(at)
        if role == Role.SHOW:
            prior += 0.35 * np.maximum(around["owner"], around["owner"][traits.table])
        if role in (Role.TEST, Role.COUNT, Role.LACKS, Role.HAS, *RANKING):  # it may mean rows that join them
            for table, parents in traits.parents.items():
                number = question.catalog.rows_of(table).number
                prior[number] = max([prior[number], *(0.8 * weighed[:, parent].max() for parent in parents)])
        if role in (Role.AGGREGATE, Role.NEST, *RANKING) or number_in(question.tokens[at]) is not None:
            prior += 0.15 * traits.is_measure
        for table in earlier:
            prior += 0.2 * (traits.table == question.catalog.rows_of(table).number)
        if role == Role.TEST:
            for item, stored in question.linked.values[at].items():
                prior[item.number] += stored.fit / 4
            if any(meaning.label in ("date", "dates") for meaning in question.tokens[at].meanings):
                prior += 0.3 * traits.is_date
        chosen: list[int] = []
        for number in np.argsort(-prior, kind="stable").tolist():
            if self._allows(at, role, self._items[number]):
                chosen.append(number)
                if len(chosen) == MOST_CANDIDATES:
                    break
        if needed and needed.number not in chosen and self._allows(at, role, needed):
            chosen.append(needed.number)
        shared = self._facts_of_the_word(at, role)
        return [
            self._candidate(at, role, self._items[n], int(mention[n]), prior[chosen[0]] - prior[n], shared)
            for n in chosen
        ]

    def _strengths_around(self, at: int) -> dict[str, np.ndarray]:
        """How well the phrases that a token is said of name each item."""
        places = {"owner": self._question.owner_of(at), "modifier": self._question.modifiers_of(at)}
        return {
            name: self._question.strength[found.start : found.stop].max(axis=0, initial=0)
            for name, found in places.items()
        }

    def _facts_around(self, at: int, item: Item, table: int) -> Iterator[str]:
        origin = int(self._traits.origin[item.number])
        for name, strengths in self._around(at).items():
            own, of_table, of_origin = _AROUND[name]
            yield from (*own(strengths[item.number]), *of_table(strengths[table]))
            if origin != table:
                yield from of_origin(strengths[origin])
            if (
                max(strengths[item.number], strengths[table], strengths[origin])
                < min(strengths.max(), 1) - 0.25
            ):
                yield f"{name} is something else"

    def _allows(self, at: int, role: Role, item: Item) -> bool:
        if role == Role.TEST:
            return value_for(self._question, at, item) is not None
        if role == Role.SHOW and "person" in self._question.linked.cues[at] and not self._may_be_who(item):
            return False
        return bool(self._traits.allowed[role][item.number])

    def _may_be_who(self, item: Item) -> bool:
        """ "Who" asks for rows or their names, unless some word hints at a column."""
        catalog = self._question.catalog
        table = catalog.domain.table(item.table)
        is_a_name = item.holds in (ROWS, FULL_NAME) or bool(table.name and item.name in table.naming)
        return is_a_name or item.name in catalog.refers_to or self._anywhere[item.number] >= SUGGESTS

    def _facts_of_the_word(self, at: int, role: Role) -> list[str]:
        question = self._question
        words = ["^", "^", *question.words, "$"]
        facts = [f"role {role}", f"before: {words[at + 1]}", f"after: {words[at + 3]}"]
        facts += [f"two before: {words[at]}", *["shown or counted"] * (role in SHOWING)]
        facts += [f"after: @{cue}" for cues in question.linked.cues[at + 1 : at + 2] for cue in cues]
        return facts + [f"word: {symbol}" for symbol in question.symbols[at]]

    def _candidate(
        self, at: int, role: Role, item: Item, mention: int, less_likely: float, shared: list[str]
    ) -> Candidate:
        question, number = self._question, item.number
        strength = float(question.strength[mention, number])
        table = int(self._traits.table[number])
        facts = [
            *shared,
            *self._traits.of(item),
            *_STRENGTH(strength),
            *_AT_WORD(question.linked.likeness[at, number]),
            *_ANYWHERE(question.anywhere[number]),
            *_TABLE(question.anywhere[table]),
            *_PRIOR_BEHIND(less_likely),
            *_EXPLAINS(self._explains_less[number]),
            *self._facts_of_its_table(at, mention if strength >= HINTS else at, item, table),
        ]
        if strength >= HINTS / 2:
            facts += self._facts_of_the_mention(at, mention, item, strength)
        if role == Role.SHOW or strength >= HINTS:
            facts += self._facts_around(at if role == Role.SHOW else mention, item, table)
        if role == Role.TEST:
            facts += self._facts_of_the_value(at, item)
        if self.own_names:
            facts += (f"is {item.name}", f"is of {item.table}", f"{question.words[at]} for {item.name}")
            facts += (f"{word} with {item.name}" for word in question.words)
        return Candidate(item, mention if strength >= HINTS else None, strength, frozenset(facts))

    def _facts_of_the_mention(self, at: int, mention: int, item: Item, strength: float) -> Iterator[str]:
        question, number = self._question, item.number
        likeness, row = question.linked.likeness[:, number], question.strength[mention]
        yield from _LIKENESS(likeness[mention])
        yield from _COVERAGE(question.linked.coverage[mention, number])
        yield from _BEHIND(question.best[mention] - strength)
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
            yield from _FIT(stored.fit)
        if (stored.fit if stored else 0) < question.fit(at):
            yield "stored elsewhere"
        number, span = number_in(question.tokens[at]), question.catalog.spec(item).range
        if number is not None and span:
            low, high = span
            near = low - (high - low) - abs(low) / 4 <= number <= high + (high - low) + abs(high) / 4
            yield "in range" if low <= number <= high else "near range" if near else "out of range"
            if "<year>" in question.symbols[at] and "holds years" not in self._traits.of(item):
                yield "year for an amount"
        elif number is not None and item.holds in TEXTS:
            yield "number for text"

    def beside(
        self,
        candidate: Candidate,
        at: int,
        before: Sequence[Part],
        roles: dict[int, Role],
        earlier: Sequence[Part],
    ) -> list[str]:
        """The facts that depend on the parts decided `before` it, and on the last turn's."""
        item, facts = candidate.item, []
        if candidate.mention != at and candidate.mention in roles:
            facts.append(f"mention is {roles[candidate.mention]}")
        targets = [(part.role, part.target) for part in before if part.target]
        if targets:
            facts += _JOINS(min(self._traits.relation(other.table, item.table)[0] for _, other in targets))
            facts.append(f"to the first it is {self._traits.relation(targets[0][1].table, item.table)[1]}")
            role, last = targets[-1]
            facts += [f"last was {role}", *["table of the last"] * (last.table == item.table)]
            facts += [f"same as the last {role}"] * (last is item)
            facts += [f"already {role}" for role, other in targets if other is item]
        else:
            facts.append("first target")
        for part in earlier:
            if part.target and part.target.table == item.table:
                facts += ["table of the last turn", f"table was {part.role}"]
                facts += [f"was {part.role}"] * (part.target is item)
        return facts + ["follow-up"] * bool(earlier)


@cache
def _closeness(role: Role, at: int, length: int) -> np.ndarray:
    """What a mention at each place counts for. A value's column mostly comes before it, and others' after."""
    offset = np.arange(length) - at
    if role in (Role.SHOW, Role.HAS, Role.VERSUS):
        return np.where(offset, 0.3 - 0.005 * np.abs(offset), 1).astype(np.float32)
    if role == Role.TEST:
        near = np.where(offset < 0, 1 + 0.025 * offset, 1.02 - 0.07 * offset) * np.where(offset, 1, 0.9)
    else:
        near = np.where(offset >= 0, 1 - 0.03 * offset, 0.85 + 0.04 * offset)
    return np.array(np.maximum(near, 0.4), np.float32)
