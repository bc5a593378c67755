"""Places in an order: "the second earliest", "the last three", "latest first".

The trees know superlatives. So such a phrase is cut down to its superlative for them, and what was cut is
then claimed by the frame's order and limit.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from askaloud.core.conditions import is_totalled
from askaloud.core.domain import Domain
from askaloud.core.frame import Attribute, Constraint, Frame, Ranking, table_of
from askaloud.matcher.claims import Claim, gap_refusal
from askaloud.matcher.reading import NO_PLACE, Refusal
from askaloud.matcher.tailored.asking import table_names
from askaloud.matcher.tailored.keywords import Keywords, links_of
from askaloud.matcher.tailored.vocabulary import Vocabulary
from askaloud.parser.listed_words import listed_words
from askaloud.parser.sentence import Meaning, Sentence, Token, as_written

_LARGEST_COUNT = 100  # a greater number beside a superlative names a model or a route
_RANKINGS = ("least ", "greatest ")
_DIRECTIONS = ("descending", "ascending", "reversed")
_PHRASES = (*_DIRECTIONS, "second to last")  # the lists that hold phrases, not words
_MOST_MODIFIERS = 3  # between a place and its noun: "the second nonstop morning train"


@dataclass(frozen=True, slots=True)
class Placing:
    start: int
    end: int
    superlative: Sentence = ()  # what stands in the phrase's place; none for a bare direction
    count: int | None = None  # None keeps every row, and only sorts
    skipped: int = 0
    direction: str = ""  # "ascending", "descending" or "reversed"
    end_counted: str = ""  # "first" or "last", where the words name no measure
    table: str = ""  # whose rows are counted, if a noun says so

    def reduced(self, sentence: Sentence) -> Sentence:
        kept = [replace(word, after_pause=sentence[self.start].after_pause) for word in self.superlative[:1]]
        return (*sentence[: self.start], *kept, *self.superlative[1:], *sentence[self.end :])

    def applied_alone(self, frame: Frame, sentence: Sentence, domain: Domain) -> Frame | Refusal:
        """In a whole question, where a sort key is no earlier turn's: "the top three by price"."""
        leads = listed_words(domain.language, "syntax").get("key lead", ())
        has_a_key = any(token.text in leads for token in sentence[max(self.start - 2, 0) : self.start - 1])
        has_two_orders = self.superlative and frame.order and frame.order[:1] != frame.best[-1:]
        if has_two_orders or (self.direction and has_a_key and not (frame.order or self.superlative)):
            return gap_refusal(Claim.VALUE, as_written(sentence[self.start : self.end]))
        return self.applied(frame, sentence, domain)

    def applied(self, frame: Frame, sentence: Sentence, domain: Domain) -> Frame | Refusal:
        """`frame` is what the reduced sentence gave."""
        words = as_written(sentence[self.start : self.end])
        order, best = frame.order, frame.best
        if self.superlative:
            order, best = best[-1:], best[:-1]
        elif not order:
            order = usual_order(frame, domain)
        # "The top three lines" are not those of the first three trains.
        ranked = {table_of(key.attribute.column) for key in order[:1]}
        is_foreign = self.end_counted and self.table and self.table not in ranked
        is_one_line = is_totalled(frame) and not frame.group
        if is_foreign or is_one_line or not order or (frame.limit and self.count):
            return gap_refusal(Claim.ORDINAL if self.skipped else Claim.VALUE, words)
        if self.direction:
            turned = {"ascending": False, "descending": True}.get(self.direction, not order[0].descending)
            if frame.limit and turned != order[0].descending:  # that would be other rows
                return Refusal("limit_has_an_order", NO_PLACE.format(words))
            order = (Ranking(order[0].attribute, turned), *order[1:])
        if self.count is None:
            return replace(frame, best=best, order=order)
        placed = replace(frame, best=best, order=order, limit=self.count).from_place(self.skipped + 1)
        is_usual = any(order[0].attribute == each.attribute for each in usual_order(frame, domain))
        if self.skipped and not is_usual:  # many may share the least price, and none of them is second
            placed = replace(frame, best=(*best, replace(order[0], place=self.skipped + 1)))
        if self.table in ("", frame.subject):
            return placed
        # "Prices of the first three trains" counts trains.
        key = domain.table(self.table).key
        if len(key) != 1 or frame.group:
            return gap_refusal(Claim.VALUE, words)
        counted = Constraint(key[0], "=", replace(placed, subject=self.table, show=(Attribute(key[0]),)))
        return replace(frame, where=(*frame.where, counted), best=(), order=())


def usual_order(frame: Frame, domain: Domain) -> tuple[Ranking, ...]:
    columns = () if is_totalled(frame) else domain.table(frame.subject).order[:1]
    return tuple(Ranking(Attribute(column)) for column in columns)


class Places:
    """Finds the phrase in a sentence."""

    def __init__(self, domain: Domain, vocabulary: Vocabulary, keywords: Keywords) -> None:
        self._vocabulary, self._keywords = vocabulary, keywords
        self._lists = listed_words(domain.language, "places")
        self._tables = table_names(domain)
        self._ends = {word: end for end in ("last", "first") for word in self._lists.get(end, ())}
        self._phrase_starts = {phrase.split()[0] for kind in _PHRASES for phrase in self._lists.get(kind, ())}

    def find(self, sentence: Sentence) -> Placing | None:
        placing = next((found for at in range(len(sentence)) for found in self._at(sentence, at)), None)
        if placing is None or placing.count is None:
            return placing
        return replace(placing, table=self._tables.get(self._noun_after(sentence, placing.end), ""))

    def superlative_end(self, sentence: Sentence, at: int) -> int | None:
        """Where the superlative ends that begins here, if one does."""
        if at >= len(sentence) or (at and self._is(sentence[at - 1], "lead of a bound")):
            return None
        token = sentence[at]
        if self._is(token, "degree"):
            return at + 2 if at + 1 < len(sentence) and not sentence[at + 1].meanings else None
        is_inflected = token.text.endswith(self._lists.get("superlative ending", ())) and self.direction_of(
            token
        )
        return at + 1 if is_inflected or self._end_named(token) else None

    def direction_of(self, token: Token) -> str:
        """ "Least" or "greatest", whichever the superlative mostly asks for."""
        links = links_of(self._vocabulary.symbols((token,))[0], self._keywords)
        ranked = {part: strength for part, strength in links.items() if part.startswith(_RANKINGS)}
        return max(ranked, key=ranked.__getitem__, default="").partition(" ")[0]

    def _at(self, sentence: Sentence, at: int) -> Iterator[Placing]:
        if sentence[at].text in self._phrase_starts:
            yield from self._listed(sentence, at)
        if sentence[at].meanings:
            yield from self._numbered(sentence, at)
        if end := self.superlative_end(sentence, at):
            if (count := self._count(sentence, end)) and not sentence[end].after_pause:
                yield self._placing(at, end + 1, sentence[at:end], count)
            yield from self._sorting(sentence, at, end)

    def _numbered(self, sentence: Sentence, at: int) -> Iterator[Placing]:
        yield from self._nth(sentence, at)
        if (count := self._count(sentence, at)) and (end := self.superlative_end(sentence, at + 1)):
            is_a_value = at and not {"determiner", "speaker", "request"} & set(sentence[at - 1].kinds)
            if not (is_a_value or sentence[at + 1].after_pause):
                yield self._placing(at, end, sentence[at + 1 : end], count)

    def _listed(self, sentence: Sentence, at: int) -> Iterator[Placing]:
        for direction in _DIRECTIONS:
            if end := self._phrase_end(sentence, at, direction):
                yield Placing(at, end, direction=direction)
        if end := self._phrase_end(sentence, at, "second to last"):
            yield Placing(at, end, (self._word("last"),), 1, 1, end_counted="last")

    def _nth(self, sentence: Sentence, at: int) -> Iterator[Placing]:
        token, before = sentence[at], sentence[max(at - 1, 0)]
        nth = token.whole_number("ordinal")
        is_a_date = "preposition" in before.kinds and any(m.label == "date" for m in token.meanings)
        if nth < 2 or is_a_date or (at + 1 < len(sentence) and sentence[at + 1].after_pause):
            return
        article = tuple(_plain(word) for word in token.text.split()[:1] if word in self._lists["article"])
        start = at + 1
        while start < len(sentence) and self._is(sentence[start], "from an end"):
            start += 1
        if (end := self.superlative_end(sentence, start)) and (
            start == at + 1 or self._end_named(sentence[start])
        ):
            placing = self._placing(at, end, sentence[start:end], 1)
            yield replace(placing, superlative=article + placing.superlative, skipped=nth - 1)
        elif (article or self._is(before, "article")) and self._noun_after(sentence, at + 1):
            yield Placing(at, at + 1, (*article, self._word("first")), 1, nth - 1, end_counted="first")

    def _sorting(self, sentence: Sentence, at: int, end: int) -> Iterator[Placing]:
        """ "Latest first", "the cheapest ones last", "from latest to earliest"."""
        start = at - (at > 0 and self._is(sentence[at - 1], "range"))
        joined = end < len(sentence) and self._is(sentence[end], "range")
        if joined and (other := self.superlative_end(sentence, end + 1)):
            yield Placing(start, other, sentence[at:end])
        last = end + bool(self._noun_after(sentence[: end + 1], end))
        closes = last + 1 == len(sentence) or (
            last + 1 < len(sentence)
            and (sentence[last + 1].after_pause or "polite" in sentence[last + 1].kinds)
        )
        if closes and not sentence[last].after_pause and (which := self._end_named(sentence[last])):
            yield Placing(at, last + 1, sentence[at:last], direction="reversed" * (which == "last"))

    def _placing(self, start: int, end: int, superlative: Sentence, count: int) -> Placing:
        which = self._end_named(superlative[0])
        return Placing(start, end, (self._word(which),) if which else superlative, count, end_counted=which)

    def _count(self, sentence: Sentence, at: int) -> int:
        """A number of rows. One that the next word gives a role is none: "the cheapest two stop train"."""
        count = sentence[at].whole_number("number") if at < len(sentence) else 0
        unit = [t for t in sentence[at + 1 : at + 2] if not (t.kinds or t.meanings or t.text in self._tables)]
        has_a_role = any(part.startswith("role: ") for token in unit for part in self._links(token))
        return count if 1 < count <= _LARGEST_COUNT and not has_a_role else 0

    def _noun_after(self, sentence: Sentence, at: int) -> str:
        for token in sentence[at : at + _MOST_MODIFIERS + 1]:
            if token.after_pause:
                break
            if token.text in self._tables or self._is(token, "row"):
                return token.text
            if "function" in token.kinds:
                break
        return ""

    def _phrase_end(self, sentence: Sentence, at: int, kind: str) -> int | None:
        for phrase in map(str.split, self._lists.get(kind, ())):
            if [token.text for token in sentence[at : at + len(phrase)]] == phrase:
                return at + len(phrase)
        return None

    def _links(self, token: Token) -> list[str]:
        return list(links_of(self._vocabulary.symbols((token,))[0], self._keywords))

    def _end_named(self, token: Token) -> str:
        return self._ends.get(token.text, "")

    def _word(self, end: str) -> Token:
        text = self._lists[end][0]
        return Token(text, text, (Meaning("ordinal", 1),) * (end == "first"))

    def _is(self, token: Token, kind: str) -> bool:
        return token.text in self._lists.get(kind, ())


def _plain(article: str) -> Token:
    return Token(article, article, kinds=("function", "determiner"))
