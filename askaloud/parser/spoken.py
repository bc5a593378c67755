"""Written words to the words that a recognizer would write for them."""

import datetime as dt
import re
from collections.abc import Iterator, Sequence

from askaloud.grammars.language import Language
from askaloud.parser.gazetteer import Gazetteer
from askaloud.parser.sentence import Name
from askaloud.parser.spans import Span
from askaloud.parser.words import Splitter, Word, fold, plain_text

_LONGEST_SPELLED = 3  # letters; longer capitals, such as NASA, are mostly said as a word
_LONGEST_CARDINAL = 12  # digits
_VOWEL = re.compile("[aeiouy]")
_AMOUNTS = {"price", "duration"}


class Speaker:
    def __init__(self, language: Language, splitter: Splitter, gazetteer: Gazetteer) -> None:
        self._language, self._splitter, self._settings = language, splitter, language.settings
        self._abbreviations = language.lists("abbreviations")
        self._gazetteer = gazetteer
        names = language.lists("currencies")
        signs = language.lists("currency_signs")
        self._currencies = {sign: names[currency][0] for currency in signs for sign in signs[currency]}

    def sentence(self, spans: Sequence[Span]) -> list[str]:
        return " ".join(said for span in spans for said in self._span(span)).split()

    def name(self, name: Name) -> list[str]:
        words = self._splitter.split(plain_text(name.phrase))
        ways = []
        for style in ("label", "cardinal", "digits"):
            said = [
                " ".join(word.text) if name.code and word.text.isalpha() else self._word(words, at, style)
                for at, word in enumerate(words)
            ]
            ways.append(said)
        if name.code and any(word.joint == "/" for word in words):
            slash = self._language.setting("spoken_marks")[0]
            ways.append(
                [f"{slash} {s}" if w.joint == "/" else s for w, s in zip(words, ways[0], strict=True)]
            )
        return [way for way in dict.fromkeys(" ".join(" ".join(way).split()) for way in ways) if way]

    def _span(self, span: Span) -> Iterator[str]:
        values = {meaning.label: meaning.value for meaning in span.meanings}
        style = "cardinal" if values.keys() & _AMOUNTS and "time" not in values else "label"
        currency = ""
        for at, word in enumerate(span.words):
            text, day = word.text, values.get("date")
            if "price" in values and text in self._currencies:
                currency = self._currencies[text]
            elif isinstance(day, dt.date) and re.fullmatch(r"\d+([-/.]\d+)+", text):
                has_year = len(re.findall(r"\d+", text)) == 3
                yield self._language.speech.date(day.year if has_year else None, day.month, day.day)
            elif values.keys() & {"date", "dates"} and text in self._language.calendar_abbreviations:
                yield self._language.calendar_abbreviations[text]
            elif text.isalpha() and self._is_spelled(word, span):
                yield " ".join(text)
            else:
                yield self._word(span.words, at, style)
        if currency and span.words[-1].text not in (currency, currency[:-1]):
            yield currency

    def _is_spelled(self, word: Word, span: Span) -> bool:
        if any(entry.code for entry in span.entries):
            return word.text in {piece for entry in span.entries for piece in entry.pieces}
        if word.text in self._language.setting("spelled"):  # but not the "am" of "i am"
            plain = word.text in self._language.function_words and word.written.lower() == word.text
            return bool(span.meanings) or word.upper or not plain
        if span.entries and word.text in self._language.function_words:  # "us air"
            return any(entry.code for entry in self._gazetteer.entries(word.text))
        return word.upper and len(word.text) <= _LONGEST_SPELLED and word.text not in self._abbreviations

    def _word(self, words: Sequence[Word], at: int, style: str) -> str:
        text = words[at].text
        if text[-1].isdecimal() or text[0].isdecimal():
            return self._figure(text, style)
        if forms := self._abbreviations.get(text):
            return forms[-1] if 0 < at == len(words) - 1 else forms[0]
        if not text[0].isalpha() or "/" in text:
            return " ".join(word.text for word in self._splitter.words(text) if word.text.isalpha())
        unsayable = text.isascii() and text.isalpha() and not _VOWEL.search(text)
        if unsayable:
            return " ".join(text)
        written = words[at].written
        return written.lower() if self._settings["accents"] == "kept" and fold(written) == text else text

    def _figure(self, text: str, style: str) -> str:
        speech, mark = self._language.speech, self._settings["decimal_mark"]
        if time := re.fullmatch(r"(\d\d?):(\d\d)(:00)?", text):
            return speech.clock(int(time[1]), int(time[2]))
        if nth := re.fullmatch(r"([1-9]\d{0,5})[^\d.,:/-]+", text):
            return speech.ordinal(int(nth[1]))
        if text.isdecimal():
            if style == "digits" or len(text) > _LONGEST_CARDINAL:
                return " ".join(speech.cardinal(int(digit)) for digit in text)
            return speech.label(text) if style == "label" else speech.cardinal(int(text))
        whole, point, fraction = text.partition(mark)
        if re.fullmatch(r"\d*|\d{1,3}([.,]\d{3})+", whole) and (fraction.isdecimal() or not point):
            said = self._figure(re.sub(r"\D", "", whole) or "0", "cardinal")
            return f"{said} {self._settings['point']} {self._figure(fraction, 'digits')}" if point else said
        return " ".join(self._figure(digits, style) for digits in re.findall(r"\d+", text))
