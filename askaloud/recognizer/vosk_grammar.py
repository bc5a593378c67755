"""A class-based n-gram as the weighted transducer over a Vosk model's words."""

import math
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import count

import numpy as np

from askaloud.recognizer.counts import END, START, UNKNOWN, Ngram, is_class
from askaloud.recognizer.language_model import Members
from askaloud.recognizer.ngram import LEAST_BACKOFF, NgramModel
from askaloud.recognizer.transducer import EPSILON, Transducer, new_arcs
from askaloud.recognizer.vosk_lexicon import SENTENCES_PER_WORD
from askaloud.recognizer.worker.protocol import OTHER_TALK

WORD_BONUS = 0.5  # or in noise the search would rather pass over words than pay for them
ALIAS_COST = 0.7  # a listed spelling is to win over an alias that sounds the same
# Of a class's own probability. More than the truth: its members are few, so each is still far likelier than a
# strange name, and rows for another place are worse than none. At 5, sound questions begin to be refused.
STRANGE_NAME_SHARE = 2
OTHER_TALK_SHARE = 0.3  # how often what a microphone hears is no question, beside how often it is one


class SearchGrammar:
    """One state for each history, with epsilon arcs to back off and to enter a class.

    It reads the acoustic model's words and writes ours, so "nation air" comes out as "nationair".
    """

    def __init__(
        self,
        model: NgramModel,
        classes: Mapping[str, Members],
        labels_of: Callable[[str], Sequence[Sequence[int]]],
    ) -> None:
        self._new_state = count().__next__
        self._arcs = array("d")  # five numbers each: source, label, output, cost and target
        self._finals: dict[int, float] = {}
        self._labels_of = labels_of
        self._words = {"<eps>": EPSILON}
        self._states = {history: self._new_state() for history in ((), *model.backoffs)}
        self._start = self._state_after((START,))
        self._entries = {symbol: self._add_class(symbol, members) for symbol, members in classes.items()}
        for history, weight in model.backoffs.items():
            self._add_epsilon(self._states[history], weight, self._state_after(history[1:]))
        for ngram, probability in model.probabilities.items():
            source, symbol = self._states[ngram[:-1]], ngram[-1]
            if symbol == END:
                self._finals[source] = -math.log(probability)
            elif symbol in self._entries:
                self._add_epsilon(source, probability, self._entries[symbol])
            elif not is_class(symbol):
                self._add_word(source, symbol, probability, self._state_after(ngram))

    def add_strange_names(self, names: Members, symbols: Iterable[str]) -> None:
        """Any of these may stand for a member of these classes. The sentence goes on as after any unknown."""
        entry = self._add_class(UNKNOWN, names)
        for symbol in symbols:
            self._add_epsilon(self._entries[symbol], STRANGE_NAME_SHARE, entry)

    def add_other_talk(self, words: Mapping[str, float], pairs: Mapping[tuple[str, str], float]) -> None:
        """A second way from start to end: a bigram of the language at large, whose sentences are marked.

        Without it, talk that is not meant for us would be heard as the nearest question.
        """
        anything, start = self._new_state(), self._new_state()
        states = {first: self._new_state() for first in dict.fromkeys(first for first, _ in pairs)}
        left = dict.fromkeys(states, 1.0)
        for (first, second), probability in pairs.items():
            left[first] -= probability
            if second == END:
                self._finals[states[first]] = -math.log(probability)
            else:
                self._add_word(states[first], second, probability, states.get(second, anything))
        for first, state in states.items():
            self._add_epsilon(state, max(left[first], LEAST_BACKOFF), anything)
        for word, probability in words.items():
            self._add_word(anything, word, probability, states.get(word, anything))
        self._finals[anything] = -math.log(SENTENCES_PER_WORD)
        mark = self._words.setdefault(OTHER_TALK, len(self._words))
        self._arcs.extend((start, EPSILON, mark, -math.log(OTHER_TALK_SHARE), states.get(START, anything)))
        self._add_epsilon(start, 1, self._start)
        self._start = start

    def transducer(self) -> Transducer:
        """Each state's arcs are sorted by label."""
        rows = np.frombuffer(self._arcs).reshape(-1, 5)
        sources, *columns = rows[rows[:, 1].argsort(kind="stable")].T
        finals = np.full(self._new_state(), np.inf)
        finals[list(self._finals)] = list(self._finals.values())
        return Transducer.of(self._start, finals, (sources.astype(int), new_arcs(*columns)))

    def symbols(self) -> str:
        """The table of the words that it writes."""
        return "".join(f"{word} {label}\n" for word, label in self._words.items())

    def _state_after(self, ngram: Ngram) -> int:
        while ngram not in self._states:
            ngram = ngram[1:]
        return self._states[ngram]

    def _add_class(self, symbol: str, members: Members) -> int:
        """A prefix tree with its weights pushed to the front, so that the search can prune early."""
        mass: defaultdict[Ngram, float] = defaultdict(float)  # of the members that go on past each prefix
        phrases = {tuple(phrase.split()): probability for phrase, probability in members.items()}
        for words, probability in phrases.items():
            for length in range(1, len(words)):
                mass[words[:length]] += probability
        mass[()] = 1.0
        nodes, after = {prefix: self._new_state() for prefix in mass}, self._state_after((symbol,))
        for prefix, node in nodes.items():
            if prefix:
                self._add_word(nodes[prefix[:-1]], prefix[-1], mass[prefix] / mass[prefix[:-1]], node)
        for words, probability in phrases.items():
            self._add_word(nodes[words[:-1]], words[-1], probability / mass[words[:-1]], after)
        return nodes[()]

    def _add_epsilon(self, source: int, probability: float, target: int) -> None:
        self._arcs.extend((source, EPSILON, EPSILON, -math.log(probability), target))

    def _add_word(self, source: int, word: str, probability: float, target: int) -> None:
        output = self._words.setdefault(word, len(self._words))
        for labels in self._labels_of(word):
            cost = -math.log(probability) - WORD_BONUS + ALIAS_COST * (len(labels) > 1)
            state, written = source, output
            for position, label in enumerate(labels, 1):
                step = target if position == len(labels) else self._new_state()
                self._arcs.extend((state, label, written, cost, step))
                state, written, cost = step, EPSILON, 0.0
