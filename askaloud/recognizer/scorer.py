"""Scores word strings with a class-based n-gram, through KenLM."""

import math
import os
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import kenlm

from askaloud.recognizer.counts import END, UNKNOWN
from askaloud.recognizer.language_model import Members

LN10 = math.log(10)
UNKNOWN_MEMBER = math.log(1 / 20_000)  # one word of the background vocabulary


@dataclass(frozen=True, slots=True)
class Parse:
    """The likeliest way to read a word string as words and classes."""

    symbols: tuple[str, ...]
    log_probability: float  # natural; of the words, the sentence's end included


class MemberFinder:
    """Finds the class members in a word string."""

    def __init__(self, classes: Mapping[str, Members]) -> None:
        self._classes: defaultdict[str, list[tuple[str, float]]] = defaultdict(list)
        for symbol, members in classes.items():
            for phrase, probability in members.items():
                self._classes[phrase].append((symbol, math.log(probability)))
        self._longest: dict[str, int] = {}  # by first word
        for phrase in self._classes:
            first, *rest = phrase.split()
            self._longest[first] = max(self._longest.get(first, 0), 1 + len(rest))

    def starting(self, words: Sequence[str], start: int) -> Iterator[tuple[int, str, float]]:
        """The end, class symbol and log probability of each member that starts there."""
        for end in range(start + 1, min(start + self._longest.get(words[start], 0), len(words)) + 1):
            for symbol, score in self._classes.get(" ".join(words[start:end]), ()):
                yield end, symbol, score


class Scorer:
    def __init__(self, arpa: Path, phrases: MemberFinder) -> None:
        config = kenlm.Config()
        config.show_progress = False
        config.arpa_complain = kenlm.ARPALoadComplain.NONE
        self._model = kenlm.Model(os.fsencode(arpa), config)
        self.phrases = phrases

    def score_symbols(self, symbols: Sequence[str]) -> float:
        """The natural log probability of a sentence of words and class symbols."""
        return float(self._model.score(" ".join(symbols))) * LN10

    def parse(self, text: str) -> Parse:
        """Viterbi search: "washington" may be in two classes, and "first" a word or in one."""
        words, model, start = text.split(), self._model, kenlm.State()
        model.BeginSentenceWrite(start)
        best: list[dict[kenlm.State, tuple[float, tuple[str, ...]]]] = [{} for _ in range(len(words) + 1)]
        best[0][start] = (0.0, ())
        for position, word in enumerate(words):
            alone = (position + 1, word, 0.0) if word in model else (position + 1, UNKNOWN, UNKNOWN_MEMBER)
            for end, symbol, member in (alone, *self.phrases.starting(words, position)):
                for state, (score, symbols) in best[position].items():
                    after = kenlm.State()
                    score += model.BaseScore(state, symbol, after) * LN10 + member
                    if after not in best[end] or score > best[end][after][0]:
                        best[end][after] = (score, (*symbols, symbol))
        score, symbols = max(
            (score + model.BaseScore(state, END, kenlm.State()) * LN10, symbols)
            for state, (score, symbols) in best[-1].items()
        )
        return Parse(symbols, score)
