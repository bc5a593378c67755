"""Finds the built-in classes among words: numbers, times, dates and the like."""

from collections.abc import Sequence
from functools import lru_cache

from askaloud.grammars.grammar import Reading
from askaloud.grammars.language import Language
from askaloud.parser.calendar import Calendar
from askaloud.parser.sentence import Meaning
from askaloud.parser.values import meanings_of
from askaloud.parser.words import Word

# "The first" and "the second" usually count things. From "the fourth" on they are usually days.
_LAST_COUNTING_ORDINAL = 3


class Phrases:
    def __init__(self, language: Language, currency: str | None) -> None:
        self._grammar = language.grammar
        self._function_words = language.function_words
        self._unbroken = language.lists("unbroken")
        self._currency = currency
        self._meanings = lru_cache(20_000)(self._read)

    def longest(
        self, words: Sequence[Word], start: int, calendar: Calendar
    ) -> tuple[int, tuple[Meaning, ...]]:
        """Where the longest phrase from `start` ends, and its meanings. With none, it ends at `start`."""
        for end, phrase in reversed(self._candidates(words, start)):
            meanings = self._meanings(phrase, calendar)
            if not meanings:
                continue
            if self._counts_things(meanings, words, start, end):
                if end - start == 1:
                    return end, meanings[:1]
            elif not self._takes_next_month(meanings, words, start, end, calendar):
                return end, meanings
        return start, ()

    def figure(self, words: Sequence[Word], start: int) -> tuple[int, str]:
        """The longest plain number from `start`, in figures. It is the same for "737" and for its words."""
        for end, phrase in reversed(self._candidates(words, start)):
            for reading in self._grammar.readings(phrase):
                if reading.rule == "number" and reading.parts[0].keys() == {"value"}:
                    return end, reading.parts[0]["value"]
        return start, ""

    def _candidates(self, words: Sequence[Word], start: int) -> list[tuple[int, str]]:
        found = []
        state, phrase = self._grammar.start, ""
        for index in range(start, len(words)):
            word = words[index]
            if word.pause and index > start:  # only a comma, and only where a grammar has one
                if word.pause != "," or not (step := self._grammar.step(state, ",")):
                    break
                state, phrase = step[0], f"{phrase} ,"
            if not (step := self._grammar.step(state, word.text)):
                break
            state, phrase = step[0], f"{phrase} {word.text}"
            if step[1] and not self._breaks_a_pair(words, start, index + 1):
                found.append((index + 1, phrase[1:]))
        return found

    def _read(self, phrase: str, calendar: Calendar) -> tuple[Meaning, ...]:
        return meanings_of(
            phrase.replace(" ,", ","), self._grammar.readings(phrase), calendar, self._currency
        )

    def _breaks_a_pair(self, words: Sequence[Word], start: int, end: int) -> bool:
        """The words "five hundred one way" hold no 501, and "may i" no month."""
        if end == len(words) or words[end].pause:
            return False
        last, following = words[end - 1].text, words[end].text
        if end - start == 1:
            return following in self._unbroken.get(f"^{last}", ())
        return following in self._unbroken.get(last, ()) or following in self._unbroken["*"]

    def _counts_things(
        self, meanings: Sequence[Meaning], words: Sequence[Word], start: int, end: int
    ) -> bool:
        """The words "first" and "the second one" are no days of the month."""
        first = meanings[0]
        if (
            first.label != "ordinal"
            or not isinstance(first.value, int)
            or first.value > _LAST_COUNTING_ORDINAL
        ):
            return False
        if end - start == 1:
            return not words[start].text[0].isdecimal() or self._noun_follows(words, end)
        return self._noun_follows(words, end)

    def _noun_follows(self, words: Sequence[Word], end: int) -> bool:
        if end == len(words) or words[end].pause:
            return False
        return words[end].text not in self._function_words or self.figure(words, end)[0] > end

    def _takes_next_month(
        self, meanings: Sequence[Meaning], words: Sequence[Word], start: int, end: int, calendar: Calendar
    ) -> bool:
        """In "number 21 march 5th" the month belongs to the day after it, but not in "21 march 5 pm"."""
        if end - start < 2 or end == len(words) or meanings[0].label not in ("date", "impossible"):
            return False
        if not any("month" in reading.parts[0] for reading in self._readings_of(words, end - 1)):
            return False
        rivals, others = self._candidates(words, end - 1), self._candidates(words, end)
        rival_end, rival = rivals[-1]
        is_date = any(meaning.label == "date" for meaning in self._meanings(rival, calendar))
        return is_date and rival_end > end and (not others or others[-1][0] <= rival_end)

    def _readings_of(self, words: Sequence[Word], index: int) -> tuple[Reading, ...]:
        found = self._candidates(words, index)
        return self._grammar.readings(found[0][1]) if found else ()
