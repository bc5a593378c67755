"""Finds the domain's names among words, by longest match."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from askaloud.grammars.cache import WORDS_KEPT
from askaloud.grammars.language import Language
from askaloud.parser.built_ins import BuiltIns
from askaloud.parser.gazetteer import Entry, Gazetteer
from askaloud.parser.slips import Slips
from askaloud.parser.words import Word

_SHORTEST_MENDED = 5  # letters in the whole name
_SHORTEST_STEM = 3  # letters; with fewer, taking off a plural ending would turn words into codes
_MOST_PIECES = 40  # of one name, so that the search from each word stays short
_EXACT, _INFLECTED, _MENDED = range(3)  # how freely a name was matched; the least free wins


@dataclass(frozen=True, slots=True)
class _Match:
    end: int
    liberty: int  # how far the words are from the name as listed
    entry: Entry


class Names:
    def __init__(
        self, language: Language, gazetteer: Gazetteer, built_ins: BuiltIns, known_words: Collection[str]
    ) -> None:
        self._gazetteer, self._built_ins, self._known = gazetteer, built_ins, known_words
        self._before_numbers = language.setting("before_numbers")
        self._before_codes, self._after_codes = map(language.setting, ("before_codes", "after_codes"))
        self._before_last_codes = language.setting("before_last_codes")
        self._closing_words = language.setting("closing_words")
        self._slips = Slips(language, gazetteer, known_words)
        self._function_words = language.function_words
        self._marks = language.setting("spoken_marks")
        self._plurals = [pair.split(">") for pair in language.setting("plurals")]
        self._continuations = lru_cache(WORDS_KEPT)(self._listed_forms)

    def longest(self, words: Sequence[Word], start: int) -> tuple[int, tuple[Entry, ...]]:
        """Where the longest name from `start` ends, and all that it names. With none, it ends at `start`."""
        matches = list(self._matches(words, start, start, (), _EXACT))
        while matches:
            end, liberty = max((match.end, -match.liberty) for match in matches)
            best = tuple(match.entry for match in matches if (match.end, -match.liberty) == (end, liberty))
            if -liberty != _MENDED or len({entry.pieces for entry in best}) == 1 or _one_value(best):
                return end, best
            matches = [match for match in matches if match.end < end]
        return start, ()

    def may_begin_with(self, word: str) -> bool:
        """For a word that is no part of a number."""
        return bool(self._continuations("", self._gazetteer.piece_for(word), _EXACT))

    def _matches(
        self, words: Sequence[Word], start: int, at: int, said: tuple[str, ...], liberty: int
    ) -> Iterator[_Match]:
        """The names that begin with the pieces `said` and go on with the word at `at`."""
        if at == len(words) or len(said) == _MOST_PIECES:
            return
        if said and words[at].text in self._marks and words[at - 1].text not in self._marks:
            yield from self._matches(words, start, at + 1, said, liberty)
        end, piece = self._gazetteer.piece(words, at)
        head = "".join(said)
        for form, taken in self._continuations(head, piece, liberty):
            pieces = (*said, form)
            for entry in self._gazetteer.entries(head + form):
                if self._fits(entry, pieces, taken, words, start, end):
                    yield _Match(end, taken, entry)
                    if form[-1].isdecimal() and _plural_mark(words, end):
                        yield _Match(end + 1, _INFLECTED, entry)
            if taken != _INFLECTED:
                yield from self._matches(words, start, end, pieces, taken)

    def _listed_forms(self, head: str, piece: str, liberty: int) -> list[tuple[str, int]]:
        """The forms of a piece with which some name goes on after `head`. Most words have none."""
        forms = self._forms(piece, bool(head), liberty)
        return [(form, taken) for form, taken in forms if self._gazetteer.has_prefix(head + form)]

    def _forms(self, piece: str, continues: bool, liberty: int) -> Iterator[tuple[str, int]]:
        yield piece, liberty
        if liberty != _EXACT or len(piece) < _SHORTEST_STEM or piece in self._function_words:
            return
        for plural, singular in self._plurals:
            if piece.endswith(plural):
                if len(stem := piece.removesuffix(plural) + singular) >= _SHORTEST_STEM:
                    yield stem, _INFLECTED
            elif piece.endswith(singular) and (continues or piece not in self._known):
                yield piece.removesuffix(singular) + plural, _INFLECTED
        for mended in self._slips.mended(piece):
            yield mended, _MENDED

    def _fits(
        self, entry: Entry, pieces: tuple[str, ...], liberty: int, words: Sequence[Word], start: int, end: int
    ) -> bool:
        """Whether words that have a name's key really say that name."""
        if liberty != _EXACT and (entry.code or (pieces != entry.pieces and liberty == _MENDED)):
            return False
        if liberty == _MENDED and sum(map(len, pieces)) < _SHORTEST_MENDED:
            return False
        said = words[start:end]
        spelled = len(said) > 1 and all(len(piece) == 1 or not piece.isalpha() for piece in pieces)
        if pieces != entry.pieces:
            if any(word.pause for word in said[1:]):
                return False
            if any(a[-1].isdecimal() and b[0].isdecimal() for a, b in pairwise(pieces)):
                return False  # "7 47" is not "747"
            if not self._may_join(entry, spelled, words, start, end):
                return False
        if len(said) > 1 or said[0].text not in self._function_words:
            return True
        if entry.code:
            return (
                said[0].upper or self._before_number(words, end) or self._is_asked_about(entry, words, start)
            )
        return said[0].capitalised or not entry.proper

    def _may_join(self, entry: Entry, spelled: bool, words: Sequence[Word], start: int, end: int) -> bool:
        """Whether words may be spaced otherwise than the name: "la guardia", but not "show us a" for USA."""
        said = words[start:end]
        common = [word.text in self._function_words and not word.upper for word in said]
        if spelled:  # Italian's "e a" is no code, though a doubled letter is
            return not all(common) or said[0].text == said[1].text or self._before_number(words, end)
        if entry.code or all(common):
            return False
        ends_in_a_value = said[-1].text.isalpha() and self._built_ins.reach(words, end - 1) >= end
        return not (common[0] and ends_in_a_value)  # "after noon"

    def _is_asked_about(self, entry: Entry, words: Sequence[Word], at: int) -> bool:
        """As in "what does us mean" and "explain the code as", or with the name of its class for "code"."""
        if at and at + 1 == len(words) and words[at - 1].text in self._before_last_codes:
            return words[at].text not in self._closing_words  # "which line is as", but not "where is it"
        if not at or words[at - 1].text not in (*self._before_codes, entry.meaning.label):
            return False
        return at + 1 == len(words) or words[at + 1].text in self._after_codes

    def _before_number(self, words: Sequence[Word], end: int) -> bool:
        """There is a code in "us 201", but none in "give us 2", "on 816" or "as low as 300 dollars"."""
        if end == len(words) or words[end].pause:
            return False
        word, (figure_end, figure) = words[end - 1], self._built_ins.figure(words, end)
        if not figure.isdecimal() or self._built_ins.reach(words, end) > figure_end:
            return False
        return word.end == words[end].start or (len(figure) > 1 and word.text not in self._before_numbers)


def _one_value(entries: Sequence[Entry]) -> bool:
    return len({entry.meaning.value for entry in entries}) == 1


def _plural_mark(words: Sequence[Word], at: int) -> bool:
    """The "s" of "737s"."""
    return at < len(words) and words[at].text == "s" and words[at].start == words[at - 1].end
