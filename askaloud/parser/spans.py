"""Cuts a question into spans, each the longest name, built-in phrase or spelled code at its place."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from askaloud.grammars.cache import WORDS_KEPT
from askaloud.grammars.grammar import GrammarPath
from askaloud.grammars.language import Language
from askaloud.parser.built_ins import NO_BUILT_IN, BuiltIns
from askaloud.parser.calendar import Calendar
from askaloud.parser.gazetteer import Entry
from askaloud.parser.names import Names
from askaloud.parser.sentence import Meaning
from askaloud.parser.words import Word

_LONGEST_CODE = 12  # letters


@dataclass(slots=True)
class Span:
    words: Sequence[Word]
    meanings: tuple[Meaning, ...] = ()
    entries: tuple[Entry, ...] = ()  # the names behind the domain's meanings
    paths: tuple[GrammarPath, ...] = ()  # those behind the built-in ones

    @property
    def text(self) -> str:
        return " ".join([word.text for word in self.words])


class Tagger:
    def __init__(self, language: Language, built_ins: BuiltIns, names: Names) -> None:
        self._built_ins, self._names = built_ins, names
        self._function_words = language.function_words
        self._spelled_words = language.setting("spelled")
        self._starts_nothing = lru_cache(WORDS_KEPT)(self._is_plain)

    def spans(self, words: Sequence[Word], calendar: Calendar) -> list[Span]:
        words = self._with_spelled_words(words)
        spans, start = [], 0
        while start < len(words):
            spans.append(self._span(words, start, calendar))
            start += len(spans[-1].words)
            if spans[-1].entries:
                self._join_around_date(spans, calendar)
        return spans

    def _join_around_date(self, spans: list[Span], calendar: Calendar) -> None:
        """Reads "early (on) friday morning" as "(on) friday, early morning" if the last two are a name."""
        if len(spans) < 3 or not any(meaning.label == "date" for meaning in spans[-2].meanings):
            return
        at = -4 if len(spans) > 3 and spans[-3].text in self._function_words else -3
        if len(spans[at].words) > 1 or any(span.words[0].pause for span in spans[at + 1 :]):
            return
        words = [*spans[at].words, *spans[-1].words]
        if len((joined := self._span(words, 0, calendar)).words) == len(words) and joined.entries:
            spans[at:] = [*spans[at + 1 : -1], joined]

    def _span(self, words: Sequence[Word], start: int, calendar: Calendar) -> Span:
        if self._starts_nothing(words[start].text):
            return Span(words[start : start + 1])
        phrase = self._built_ins.longest(words, start, calendar)
        name_end, entries = self._names.longest(words, start)
        end = max(start + phrase.length, name_end, start + 1)
        if (code_end := self._code_end(words, start)) > end:
            letters = words[start:code_end]
            return Span(letters, (Meaning("code", "".join(word.text for word in letters).upper()),))
        if start + phrase.length < end:
            phrase = NO_BUILT_IN
        if name_end < end:
            return Span(words[start:end], phrase.meanings, (), phrase.paths)
        named = dict.fromkeys(entry.meaning for entry in entries)
        possible = (meaning for meaning in phrase.meanings if meaning.label != "impossible")
        return Span(words[start:end], (*named, *possible), entries, phrase.paths)

    def _is_plain(self, word: str) -> bool:
        """Whether no name, built-in phrase or code can begin with the word. Most words are such."""
        return (
            len(word) > 1
            and not self._built_ins.may_begin_with(word)
            and not self._names.may_begin_with(word)
        )

    def _code_end(self, words: Sequence[Word], start: int) -> int:
        """Where a run of single letters ends. A word such as "a" neither starts nor ends one."""
        end = start
        for index in range(start, min(len(words), start + _LONGEST_CODE)):
            word = words[index]
            if not _is_letter(word) or (index > start and (word.pause or word.joint)):
                break
            if word.text not in self._function_words or word.upper:
                end = index + 1
            elif index == start:
                break
        return end

    def _with_spelled_words(self, words: Sequence[Word]) -> list[Word]:
        """Makes one word of "p m", unless its letters are part of a name: "a p m", "a m 80"."""
        joined = list(words[:1])
        for index in range(1, len(words)):
            before, word = joined[-1], words[index]
            if (
                _is_letter(word)
                and before.text + word.text in self._spelled_words
                and not (word.pause or (index > 1 and _is_letter(words[index - 2])))
                and self._names.longest(words, index - 1)[0] <= index
                and self._names.longest(words, index)[0] <= index + 1
            ):
                joined[-1] = replace(before, text=before.text + word.text, end=word.end)
            else:
                joined.append(word)
        return joined


def _is_letter(word: Word) -> bool:
    return len(word.text) == 1 and "a" <= word.text <= "z"
