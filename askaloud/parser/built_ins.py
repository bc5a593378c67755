"""Finds the built-in classes among words: numbers, times, dates and the like."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from askaloud.grammars.cache import WORDS_KEPT
from askaloud.grammars.grammar import GrammarPath
from askaloud.grammars.language import Language
from askaloud.parser.calendar import Calendar
from askaloud.parser.sentence import Meaning
from askaloud.parser.values import meanings_of
from askaloud.parser.words import Word

# "The first" and "the second" usually count things. From "the fourth" on they are usually days.
_LAST_COUNTING_ORDINAL = 3


@dataclass(frozen=True, slots=True)
class BuiltIn:
    length: int = 0  # in words
    meanings: tuple[Meaning, ...] = ()
    paths: tuple[GrammarPath, ...] = ()


NO_BUILT_IN = BuiltIn()


class BuiltIns:
    def __init__(self, language: Language, currency: str | None) -> None:
        self._grammar = language.grammar
        self._function_words = language.function_words
        self._unbroken = language.lists("unbroken")
        self._months = {word for words in language.lists("months").values() for word in words}
        self._pronouns, self._before_times = map(language.setting, ("number_pronouns", "before_times"))
        self._currency = currency
        self._phrase = lru_cache(WORDS_KEPT)(self._read)

    def longest(self, words: Sequence[Word], start: int, calendar: Calendar) -> BuiltIn:
        """The longest phrase from `start` that means something and takes no word from its neighbours."""
        for end, text in reversed(self._candidates(words, start)):
            phrase = self._phrase(text, end - start, calendar)
            if not phrase.meanings or self._takes_next_month(phrase, words, end, calendar):
                continue
            if phrase.length > 1 and phrase.meanings[0].label == "dates" and self._ends_in_a_time(words, end):
                continue
            if self._starts_with_a_pronoun(phrase, words, start):
                continue
            if not self._picks_a_thing(phrase, words, end, calendar):
                return phrase
            if phrase.length == 1:
                return BuiltIn(1, phrase.meanings[:1])
        return NO_BUILT_IN

    def figure(self, words: Sequence[Word], start: int) -> tuple[int, str]:
        """The longest plain number from `start`: its end, and its figures, whether it was said or written."""
        for end, text in reversed(self._candidates(words, start)):
            for path in self._grammar.paths(text):
                if path.rule == "number" and path.parts[0].keys() == {"value"}:
                    return end, path.parts[0]["value"]
        return start, ""

    def may_begin_with(self, word: str) -> bool:
        return self._grammar.step(self._grammar.start, word) is not None

    def reach(self, words: Sequence[Word], start: int) -> int:
        """Where the longest phrase of the grammars ends, whatever it means."""
        found = self._candidates(words, start)
        return found[-1][0] if found else start

    def _candidates(self, words: Sequence[Word], start: int) -> list[tuple[int, str]]:
        """The end and the text of each phrase that the grammars read from `start`, shortest first."""
        found = []
        state, text = self._grammar.start, ""
        for index in range(start, len(words)):
            word = words[index]
            if word.pause and index > start:  # only a comma, and only where a grammar has one
                if word.pause != "," or not (step := self._grammar.step(state, ",")):
                    break
                state, text = step[0], f"{text} ,"
            if not (step := self._grammar.step(state, word.text)):
                break
            state, text = step[0], f"{text} {word.text}"
            if step[1] and not self._breaks_a_pair(words, start, index + 1):
                found.append((index + 1, text[1:]))
        return found

    def _read(self, text: str, length: int, calendar: Calendar) -> BuiltIn:
        paths = self._grammar.paths(text)
        meanings = meanings_of(text.replace(" ,", ","), paths, calendar, self._currency)
        return BuiltIn(length, meanings, paths)

    def _breaks_a_pair(self, words: Sequence[Word], start: int, end: int) -> bool:
        """There is no 501 in "five hundred one way", and no month in "may i"."""
        if end == len(words) or words[end].pause:
            return False
        last, following = words[end - 1].text, words[end].text
        if end - start == 1:
            return following in self._unbroken.get(f"^{last}", ())
        return following in self._unbroken.get(last, ()) or following in self._unbroken["*"]

    def _picks_a_thing(self, phrase: BuiltIn, words: Sequence[Word], end: int, calendar: Calendar) -> bool:
        """There is no day in "the second one". Nor, looking ahead, a past one in "the last monday train"."""
        first, path = phrase.meanings[0], phrase.paths[0]
        if first.label == "ordinal" and isinstance(first.value, int):
            if first.value > _LAST_COUNTING_ORDINAL:
                return False
            if phrase.length == 1 and words[end - 1].text.isalpha():
                return True
        elif not (path.rule == "weekday" and path.parts[0].get("direction") == "-1" and calendar.lean > 0):
            return False
        if end == len(words) or words[end].pause:
            return False
        return words[end].text not in self._function_words or self.figure(words, end)[0] > end

    def _starts_with_a_pronoun(self, phrase: BuiltIn, words: Sequence[Word], start: int) -> bool:
        """There is a time in "by one in the morning", but none in "the first one in the morning"."""
        if (
            not start
            or words[start].text not in self._pronouns
            or words[start - 1].text in self._before_times
        ):
            return False
        return (
            phrase.meanings[0].label == "time"
            and phrase.length > 2
            and words[start + 1].text in self._before_times
        )

    def _ends_in_a_time(self, words: Sequence[Word], end: int) -> bool:
        """There is no year 2010 in "july twenty ten pm"."""
        found = self._candidates(words, end - 1)
        return any(at > end and self._grammar.paths(text)[0].rule == "time" for at, text in found)

    def _takes_next_month(self, phrase: BuiltIn, words: Sequence[Word], end: int, calendar: Calendar) -> bool:
        """In "number 21 march 5th" the month belongs to the day after it, but not in "21 march 5 pm"."""
        if phrase.length < 2 or words[end - 1].text not in self._months:
            return False
        for rival_end, text in self._candidates(words, end - 1)[-1:]:
            rival = self._phrase(text, rival_end - end + 1, calendar)
            if any(meaning.label == "date" for meaning in rival.meanings):
                return words[end - 2].text not in self._function_words and self.reach(words, end) <= rival_end
        return False
