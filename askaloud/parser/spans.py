"""Cuts a question into spans, each the longest name, built-in phrase or spelled code at its place."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from askaloud.grammars.language import Language
from askaloud.parser.calendar import Calendar
from askaloud.parser.gazetteer import Entry
from askaloud.parser.names import Names
from askaloud.parser.phrases import Phrases
from askaloud.parser.sentence import Meaning
from askaloud.parser.words import Word

_LONGEST_CODE = 12  # letters


@dataclass(frozen=True, slots=True)
class Span:
    words: Sequence[Word]
    meanings: tuple[Meaning, ...] = ()
    entries: tuple[Entry, ...] = ()  # the names behind those meanings that are the domain's

    @property
    def text(self) -> str:
        return " ".join([word.text for word in self.words])


class Tagger:
    def __init__(self, language: Language, phrases: Phrases, names: Names) -> None:
        self._phrases, self._names = phrases, names
        self._function_words = language.function_words

    def spans(self, words: Sequence[Word], calendar: Calendar) -> Iterator[Span]:
        start = 0
        while start < len(words):
            phrase_end, meanings = self._phrases.longest(words, start, calendar)
            name_end, entries = self._names.longest(words, start)
            end = max(phrase_end, name_end, start + 1)
            if (code_end := self._spelled(words, start)) > end:
                end, letters = code_end, "".join(word.text for word in words[start:code_end])
                yield Span(words[start:end], (Meaning("code", letters.upper()),))
            else:
                entries = entries if name_end == end else ()
                named = dict.fromkeys(entry.meaning for entry in entries)
                yield Span(words[start:end], (*named, *(meanings if phrase_end == end else ())), entries)
            start = end

    def _spelled(self, words: Sequence[Word], start: int) -> int:
        """Where a run of single letters ends. A word such as "a" neither starts nor ends one."""
        end = start
        for index in range(start, min(len(words), start + _LONGEST_CODE)):
            word = words[index]
            if len(word.text) > 1 or not "a" <= word.text <= "z":
                break
            if index > start and (word.pause or word.joint):
                break
            if word.text not in self._function_words or word.upper:
                end = index + 1
            elif index == start:
                break
        return end
