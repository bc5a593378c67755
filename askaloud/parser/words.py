"""Text to plain words, in one way for questions, transcripts and names."""

import re
import unicodedata
from dataclasses import dataclass, replace
from functools import lru_cache

from askaloud.grammars.cache import WORDS_KEPT
from askaloud.grammars.language import Language

_PLAIN_FORMS = (
    {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}  # full-width ASCII
    | dict.fromkeys(map(ord, "‘’‛ʼ`´′"), ord("'"))
    | dict.fromkeys(map(ord, "“”„«»″"), ord('"'))
    | dict.fromkeys(map(ord, "‐‑‒–−"), ord("-"))
)
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufe0e\ufe0f\ufeff]")
_ACCENTS = re.compile("[\u0300-\u036f]")
_LETTER = r"(?:[^\W\d_]|[\u0300-\u036f\u0900-\u0963\u0e31-\u0e4e])"  # with the marks that sit on letters
_PIECES = r"""
    (?P<figure> \d{{1,4}}-\d\d?-\d{{1,4}}(?![\d:]) | \d+(?:{endings})(?!{letter})
              | (?:19|20)\d\d-(?:0[1-9]|1[0-2])(?![\d:])
              | (?<!\w)'\d\d(?![\w'.,:]?\d|['\w]) | (?:(?<![\w.])\.)?\d+(?:[.,:/]\d+)* )
  | (?P<word> \b(?:w/o|b/w)\b | \bw/ | {letter}+(?:'{letter}+)*(?:'(?=\d))? | (?<=\d)'s\b )
  | (?P<arrow> <?-{{1,2}}> | => | [<>!=]= | <> )
  | (?P<joint> (?<=\w)—(?=\w) | -(?!-) | / )
  | (?P<pause> [,;:?!.()\[\]{{}}…—―¿¡|\n] | --+ )
  | (?P<symbol> [^\s"'_\x00-\x1f\x7f] )
"""
_LONGEST_ENDING = 2  # letters after a figure that still belong to it, as in "9am-5pm"


@dataclass(slots=True)
class Word:
    text: str  # lower case, without accents
    written: str
    start: int  # in the tidied text
    end: int
    pause: str = ""  # the punctuation before it
    joint: str = ""  # a dash or a slash before it
    capitalised: bool = False  # see Token
    upper: bool = False  # all in capitals, in a text that is not


def plain_text(text: str) -> str:
    """The text with one form for each quote, dash and accented letter."""
    if text.isascii():
        return text
    return _INVISIBLE.sub("", unicodedata.normalize("NFC", text)).translate(_PLAIN_FORMS)


def fold(written: str) -> str:
    if written.isascii():
        return written.lower()
    if written[0].isdecimal():
        return "".join(str(unicodedata.decimal(sign, sign)) for sign in written.lower())
    if not written[0].isalpha() or any(sign.isnumeric() for sign in written):  # "½" must not turn into digits
        return written.casefold()
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", written).casefold()).replace(" ", "")
    return unicodedata.normalize("NFC", bare).translate(_PLAIN_LETTERS) or written


class Splitter:
    def __init__(self, language: Language) -> None:
        self._settings = language.settings
        self._always_capital = language.setting("always_capital")
        endings = "|".join(language.setting("ordinal_endings"))
        self._pieces = re.compile(_PIECES.format(letter=_LETTER, endings=endings), re.VERBOSE | re.IGNORECASE)
        rewrites = {read: words for words, forms in language.lists("rewrites").items() for read in forms}
        self._whole = {read: words for read, words in rewrites.items() if "*" not in read}
        self._affixes = [(*read.split("*"), words) for read, words in rewrites.items() if "*" in read]
        self._pair_starts = {read.split()[0] for read in self._whole if " " in read}
        self._abbreviations = {*language.lists("abbreviations"), *language.calendar_abbreviations}
        self._rewrite = lru_cache(WORDS_KEPT)(self._rewritten)

    def words(self, text: str) -> list[Word]:
        """The words of a tidied text, with contractions and symbols written out."""
        return self.expand(self.split(text))

    def split(self, text: str) -> list[Word]:
        """The words, figures and symbols of a tidied text, as they stand."""
        words: list[Word] = []
        shouting = text.isupper()
        pause = joint = ""
        for match in self._pieces.finditer(text):
            kind, written = match.lastgroup, match[0]
            start, end = match.span()
            if kind == "pause":
                if not (written == "." and words and self._is_abbreviation(words[-1], start)):
                    pause = written
            elif kind == "joint" and not (written == "-" and (sense := self._dash(text, start, words))):
                joint = written
            else:
                word = Word(sense if kind == "joint" else fold(written), written, start, end, pause, joint)
                if not shouting and written[0].isupper():
                    opens = not words or pause in (".", "?", "!", "\n")
                    word.upper = written.isupper() and (len(written) > 1 or not opens)
                    word.upper = word.upper and word.text not in self._always_capital
                    is_due = opens or word.text.partition("'")[0] in self._always_capital
                    word.capitalised = word.upper or not is_due
                words.append(word)
                pause = joint = ""
        return words

    def expand(self, words: list[Word]) -> list[Word]:
        """Applies the language's rewrites."""
        expanded: list[Word] = []
        index, pause = 0, ""
        while index < len(words):
            word = words[index]
            texts, length = self._rewrite_at(words, index)
            index += length
            pause = word.pause or pause  # a dropped word hands its pause on
            if texts is None or (word.upper and not texts):  # "ER" is a code, not a hesitation
                word.pause, pause = pause, ""
                expanded += words[index - length : index]
            elif texts:
                end, upper = words[index - 1].end, word.upper and len(texts) == 1
                expanded.append(replace(word, text=texts[0], end=end, pause=pause, upper=upper))
                expanded += (Word(text, word.written, word.start, end) for text in texts[1:])
                pause = ""
        return expanded

    def _rewrite_at(self, words: list[Word], index: int) -> tuple[tuple[str, ...] | None, int]:
        """What the one or two words at `index` stand for (None: themselves), and how many they are."""
        text = words[index].text
        if text in self._pair_starts and index + 1 < len(words) and not words[index + 1].pause:
            pair = f"{text} {words[index + 1].text}"
            if pair in self._whole:
                return None if self._whole[pair] == pair else self._rewrite(pair), 2
        return self._rewrite(text), 1

    def _rewritten(self, text: str) -> tuple[str, ...] | None:
        if text in self._whole:
            return tuple(self._whole[text].split())
        for head, tail, words in self._affixes:
            if text.startswith(head) and text.endswith(tail):
                return tuple(words.replace("*", text[len(head) : len(text) - len(tail)]).split())
        return None

    def _is_abbreviation(self, word: Word, dot: int) -> bool:
        initial = len(word.text) == 1 and word.text.isalpha()
        return word.end == dot and (initial or word.text in self._abbreviations)

    def _dash(self, text: str, at: int, before: list[Word]) -> str:
        """What a dash before a figure stands for, if anything: "9-11" is a range, and "-5" is negative."""
        following = text[at + 1 : at + 4]
        if not following.lstrip(" $€£.")[:1].isdecimal():
            return ""
        attached, leads = bool(before) and before[-1].end == at, following[0] != " "
        if leads and not attached and (not at or (not text[at - 1].isalnum() and text[at - 1] != ".")):
            return self._settings["minus"]
        if before and before[-1].text in "$€£" and attached:
            return self._settings["minus"]
        ending = 0
        for word in reversed(before[-1 - _LONGEST_ENDING :]):
            if word.text[0].isdecimal():
                return self._settings["to"]
            if (ending := ending + len(word.text)) > _LONGEST_ENDING:
                break
        return ""
