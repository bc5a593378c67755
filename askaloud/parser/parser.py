"""The parser: text to words, words to spans, spans to tokens."""

import datetime as dt
import re
from collections.abc import Collection, Iterable, Mapping
from functools import cached_property
from pathlib import Path

from askaloud.grammars.language import load_language
from askaloud.parser.built_ins import BuiltIns
from askaloud.parser.calendar import Calendar
from askaloud.parser.date_context import complete_dates
from askaloud.parser.gazetteer import Gazetteer
from askaloud.parser.joints import with_joints
from askaloud.parser.locale import Locale
from askaloud.parser.name_file import encode_names
from askaloud.parser.names import Names
from askaloud.parser.ranges import share_scales
from askaloud.parser.sentence import Name, Sentence, Token
from askaloud.parser.spans import Span, Tagger
from askaloud.parser.spoken import Speaker
from askaloud.parser.words import Splitter, Word, plain_text
from askaloud.support.errors import DomainError

_QUOTED = re.compile(r""""([^"]{1,200})"|(?<![\w'])'+([^'"]{1,200}?)'+(?!\w)""")
_LEANS = {"future": 1, "past": -1}  # the way from today in which a bare "Monday" is looked for
_ANY_DAY = dt.date(2000, 1, 1)  # for saying dates, which needs no calendar


class Parser:
    """Tags the names, numbers, times, dates and prices in a question. Threads may share one.

    `names` may be a file from `save_names`. `known_words` are never taken for a slip in a name.
    """

    def __init__(
        self,
        names: Iterable[Name] | Path,
        *,
        language: str = "en",
        locale: str = "en-US",
        dates: str = "future",
        known_words: Collection[str] = (),
    ) -> None:
        if dates not in _LEANS:
            raise DomainError(f"dates must be 'future' or 'past', not '{dates}'.")
        self._lean, self._locale = _LEANS[dates], Locale.named(locale)
        self._language = load_language(language)
        self._splitter = Splitter(self._language)
        built_ins = BuiltIns(self._language, self._locale.currency)
        listed = names.read_bytes() if isinstance(names, Path) else encode_names(names)
        self._gazetteer = Gazetteer(listed, self._language, self._splitter, built_ins)
        finder = Names(self._language, self._gazetteer, built_ins, frozenset(known_words))
        self._tagger = Tagger(self._language, built_ins, finder)

    def parse(self, text: str, today: dt.date) -> Sentence:
        text = plain_text(text)
        spans = self._spans(self._splitter.words(text), today)
        quotes = [found.span(found.lastindex or 0) for found in _QUOTED.finditer(text)]
        ends = [0, *(span.words[-1].end for span in spans)]
        return tuple(
            [self._token(span, text, end, quotes, today) for span, end in zip(spans, ends, strict=False)]
        )

    def spoken(self, text: str) -> list[str]:
        """The words as a recognizer writes them: "St. Louis 5:30pm" is saint louis five thirty p m."""
        words = self._splitter.split(plain_text(text))
        return self._speaker.sentence(self._spans(words, _ANY_DAY))

    def spoken_name(self, name: Name) -> list[str]:
        """The ways to say a name, the most usual first."""
        return self._speaker.name(name)

    @property
    def word_classes(self) -> Mapping[str, tuple[str, ...]]:
        """Digits, teens, tens, ordinals, weekdays and months, for a class-based n-gram."""
        return self._language.word_classes

    @cached_property
    def _speaker(self) -> Speaker:
        return Speaker(self._language, self._splitter, self._gazetteer)

    def _spans(self, words: list[Word], today: dt.date) -> list[Span]:
        calendar = Calendar(today, self._lean, self._locale.month_first)
        spans = with_joints(self._tagger.spans(words, calendar), self._language)
        complete_dates(spans, calendar, self._language)
        share_scales(spans, self._language)
        return spans

    def _token(
        self, span: Span, text: str, last_end: int, quotes: list[tuple[int, int]], today: dt.date
    ) -> Token:
        first, said = span.words[0], span.text
        written = text[first.start : span.words[-1].end] or first.written
        kinds = self._language.kinds.get(said, ())
        lead = text[last_end : first.start]
        quote = next((text[start:end] for start, end in quotes if start <= first.start < end), "")
        capitalised, paused = first.capitalised, bool(first.pause)
        return Token(
            said, written, span.meanings, kinds, capitalised, paused, lead=lead, quote=quote, today=today
        )
