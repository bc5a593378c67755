"""Finding which words of an example gave each of its nested frames. Nobody marks them.

Flat examples show which words go with which parts of a frame, and which words stand beside a name. A phrase
is the stretch that best accounts for the inner frame while the other words account for the outer one. The
pieces so found then count as flat examples, and the search is made again.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import log

from askaloud.core.domain import Domain
from askaloud.core.frame import Constraint, Frame, Not
from askaloud.matcher.tailored.nesting.phrase import InnerPhrase, answer_column, make_phrase, phrases_in
from askaloud.parser.sentence import Sentence, Token
from askaloud.training.tailored.word_links import NO_SOURCE, links_in

Framed = tuple[Frame, Sentence]
_ROUNDS = 3  # each learns from the phrases that the last one found
_ALIGNMENT_ROUNDS = 5  # of expectation maximisation, as is usual for Model 1
_EDGE, _VALUE = "<edge>", "<value>"
_UNSEEN_PAIR = 0.1  # added to each count of neighbours, so that no place for a phrase is ruled out
_RARE = 1e-3  # the probability of what was never seen


def fold_examples(
    frames: Sequence[Frame | None], sentences: Sequence[Sentence], domain: Domain
) -> list[Sentence]:
    """The sentences, with a phrase in place of the words of each nested frame."""
    pieces = {n: (frame, sentences[n]) for n, frame in enumerate(frames) if frame}
    nested = {n: piece for n, piece in pieces.items() if _inner_frames(piece[0])}
    if not nested:
        return list(sentences)
    flat = [piece for n, piece in pieces.items() if n not in nested]
    classes = _classes(pieces.values(), domain)
    folded: dict[int, Sentence] = {}
    for _ in range(_ROUNDS):
        found = [(pieces[n][0], sentence) for n, sentence in folded.items()]
        inner = [
            (phrase.frame, phrase.inner) for sentence in folded.values() for phrase in phrases_in(sentence)
        ]
        finder = _Finder([*flat, *found, *inner], classes, domain)
        folded = {n: finder.fold(*piece) for n, piece in nested.items()}
    return [folded.get(n, sentence) for n, sentence in enumerate(sentences)]


class _Finder:
    def __init__(
        self, pieces: Sequence[Framed], classes: Mapping[str, Sequence[str]], domain: Domain
    ) -> None:
        self._classes, self._domain = classes, domain
        # Many examples differ only in their names.
        pairs = list(
            dict.fromkeys((self._parts(frame), _words(frame, sentence)) for frame, sentence in pieces)
        )
        self._word_given_part = _translations(pairs)
        self._part_given_word = _translations([(words, parts) for parts, words in pairs])
        self._seen = Counter(word for _, words in pairs for word in (_EDGE, *words))
        self._neighbours = Counter(
            pair for _, words in pairs for pair in zip((_EDGE, *words), (*words, _EDGE), strict=True)
        )

    def fold(self, frame: Frame, sentence: Sentence) -> Sentence:
        waiting = _inner_frames(frame)
        while waiting:
            inner = waiting.pop()
            column = answer_column(inner, self._domain)
            outside = [frame, *(level for other in waiting for level in _levels(other))]
            if column and (span := self._best_span(sentence, _levels(inner), outside)):
                start, end = span
                phrase = make_phrase(
                    self.fold(inner, sentence[start:end]), inner, column, self._classes[column]
                )
                sentence = (*sentence[:start], phrase, *sentence[end:])
        return sentence

    def _best_span(
        self, sentence: Sentence, inside: list[Frame], outside: list[Frame]
    ) -> tuple[int, int] | None:
        words = [_word(token, [*inside, *outside]) for token in sentence]
        inner_parts, outer_parts = (
            [p for frame in side for p in self._parts(frame)] for side in (inside, outside)
        )
        must = [at for at, token in enumerate(sentence) if _gives(token, inside) > _gives(token, outside)]
        must_not = [at for at, token in enumerate(sentence) if _gives(token, outside) > _gives(token, inside)]
        fit = [log(self._fit(word, inner_parts) / self._fit(word, outer_parts)) for word in words]
        head = self._answer_part(inside[0])

        def score(span: tuple[int, int]) -> float:
            start, end = span
            within, around = words[start:end], [*words[:start], _VALUE, *words[end:]]
            before, after = [_EDGE, *words][start], [*words, _EDGE][end]
            return (
                sum(fit[start:end])
                + self._coverage([*inner_parts, head], within)
                + self._coverage(outer_parts, around)
                + log((self._neighbours[before, _VALUE] + _UNSEEN_PAIR) / (self._seen[before] + 1))
                + log((self._neighbours[_VALUE, after] + _UNSEEN_PAIR) / (self._seen[after] + 1))
            )

        spans = [
            (start, end)
            for start in range(min(must, default=len(words) - 1) + 1)
            for end in range(max([start, *must]) + 1, len(words) + 1)
            if end - start < len(words) and not any(start <= at < end for at in must_not)
        ]
        return max(spans, key=score, default=None)

    def _fit(self, word: str, parts: Sequence[str]) -> float:
        """How well the best of the parts explains a word."""
        return _RARE + max(self._word_given_part.get((part, word), 0) for part in (NO_SOURCE, *parts))

    def _coverage(self, parts: Sequence[str], words: Sequence[str]) -> float:
        """How well the words say all the parts. A part that is there twice needs two words."""
        total = 0.0
        for part, count in Counter(parts).items():
            chances = sorted((self._part_given_word.get((word, part), 0) for word in words), reverse=True)
            total += sum(log(10 * _RARE + chance) for chance in [*chances, *[0.0] * count][:count])
        return total

    def _parts(self, frame: Frame) -> tuple[str, ...]:
        """What one level of a frame says."""
        parts = [f"about {frame.subject}", self._answer_part(frame), *(f"per {name}" for name in frame.group)]
        for ranking in (*frame.best, *frame.order):
            parts += f"by {ranking.attribute}", f"descending {ranking.descending}"
        parts += (f"where {test.column} {test.operator}" for test in frame.constraints())
        parts += ("not" for condition in frame.where if isinstance(condition, Not))
        return tuple(parts)

    def _answer_part(self, frame: Frame) -> str:
        column = answer_column(frame, self._domain) or ""
        return f"gives {self._classes.get(column, [column])[0]}"


def _translations(pairs: Sequence[tuple[Sequence[str], Sequence[str]]]) -> dict[tuple[str, str], float]:
    """P(target | source) for each (source, target)."""
    links = links_in(pairs, _ALIGNMENT_ROUNDS, doubt=1, per_use=False)
    return {pair: link.strength for pair, link in links.items()}


def _classes(pieces: Iterable[Framed], domain: Domain) -> dict[str, list[str]]:
    """For each column that a phrase may give, the labels of the names that it can stand in for."""
    named: dict[str, Counter[str]] = defaultdict(Counter)
    links: dict[str, list[str]] = {}
    for frame, sentence in pieces:
        for test in (test for level in _levels(frame) for test in level.constraints()):
            if isinstance(test.value, Frame):
                column = answer_column(test.value, domain) or ""
                links.setdefault(column, [column]).append(test.column)
            meanings = (meaning for token in sentence for meaning in token.meanings)
            named[test.column].update(m.label for m in meanings if _same(m.value, test.value))
    overall = sum(named.values(), Counter())  # settles a tie, where every name of a column was ambiguous
    labels = {
        column: max(counts, key=lambda label: (counts[label], overall[label]))
        for column, counts in named.items()
        if counts
    }
    return {column: [label] for column, label in labels.items()} | {
        column: list(dict.fromkeys(labels[name] for name in linked if name in labels)) or [column]
        for column, linked in links.items()
    }


def _inner_frames(frame: Frame) -> list[Frame]:
    return list(dict.fromkeys(test.value for test in frame.constraints() if isinstance(test.value, Frame)))


def _levels(frame: Frame) -> list[Frame]:
    return [frame, *(level for inner in _inner_frames(frame) for level in _levels(inner))]


def _words(frame: Frame, sentence: Sentence) -> tuple[str, ...]:
    return tuple(_word(token, [frame]) for token in sentence)


def _word(token: Token, levels: Sequence[Frame]) -> str:
    return _VALUE if isinstance(token, InnerPhrase) or _gives(token, levels) else token.text


def _gives(token: Token, levels: Sequence[Frame]) -> bool:
    """Whether the token is the value of a constraint at one of these levels."""
    values = (value for frame in levels for test in frame.constraints() for value in _values(test))
    return any(_same(meaning.value, value) for value in values for meaning in token.meanings)


def _values(test: Constraint) -> Iterator[object]:
    yield from test.value if isinstance(test.value, tuple) else (test.value,)


def _same(said: object, stored: object) -> bool:
    return said == stored or (isinstance(stored, str) and str(said).casefold() == stored.casefold())
