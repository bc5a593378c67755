"""Reading a nested question: the likeliest ways to fold it, pooled by the frame that they give."""

from __future__ import annotations

import heapq
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import count, islice
from typing import TYPE_CHECKING

from askaloud.frame import Frame
from askaloud.matcher.nesting.brackets import brackets
from askaloud.matcher.nesting.phrase import answer_column, make_phrase, phrases_in, simplified
from askaloud.matcher.reading import Reading, Refusal
from askaloud.parser.sentence import Sentence

if TYPE_CHECKING:
    from askaloud.matcher.matcher import Matcher

MOST_PHRASES = 6
_MOST_STEPS = 60
_LEAST_LIKELY = 0.003

_TOO_NESTED = Refusal("nesting_is_limited", f"I can follow at most {MOST_PHRASES} phrases inside a question.")
_TANGLED = Refusal("phrases_are_clear", "I can't tell how the parts of that question fit together.")


def read_nested(sentence: Sentence, matcher: Matcher) -> Reading:
    pools: dict[Frame, list[Reading]] = {}
    refused = []
    for reading in islice(_foldings(sentence, matcher), _MOST_STEPS):
        if reading and reading.accepted and reading.frame:
            pools.setdefault(simplified(reading.frame, matcher.domain), []).append(reading)
        elif reading:
            refused.append(reading)
    if not pools:
        return max(refused, key=_probability, default=Reading(sentence, None, 0, _TANGLED))
    totals = {frame: sum(map(_probability, readings)) for frame, readings in pools.items()}
    frame = max(totals, key=totals.__getitem__)
    # Foldings that led nowhere no longer compete, but they did show that the trees were in doubt.
    probability = totals[frame] / sum(totals.values()) ** 0.5
    return replace(max(pools[frame], key=_probability), frame=frame, probability=min(probability, 1))


def _foldings(sentence: Sentence, matcher: Matcher) -> Iterator[Reading | None]:
    """A best-first search. Each step gives a reading of the whole question, a refusal, or None."""
    read = cache(matcher.read_flat)
    tie_break = count()
    waiting = [(-1.0, next(tie_break), sentence)]
    while waiting:
        promise, _, sentence = heapq.heappop(waiting)
        least = _LEAST_LIKELY / -promise
        for span, chance in brackets(matcher.vocabulary.symbols(sentence), matcher.forests, least):
            start, end = span or (0, len(sentence))
            if chance < least:
                continue
            reading = read(sentence[start:end])
            overall = replace(reading, probability=-promise * chance * reading.probability)
            if span is None or not reading.accepted or reading.frame is None:
                yield overall
            elif len(list(phrases_in(sentence))) >= MOST_PHRASES:
                yield replace(overall, refusal=_TOO_NESTED)
            else:
                column = answer_column(reading.frame, matcher.domain) or ""
                labels = matcher.inventory.phrases.get(column)
                if labels and overall.probability >= _LEAST_LIKELY:
                    phrase = make_phrase(sentence[start:end], reading.frame, column, labels, reading)
                    folded = (*sentence[:start], phrase, *sentence[end:])
                    heapq.heappush(waiting, (-overall.probability, next(tie_break), folded))
                yield None


def _probability(reading: Reading) -> float:
    return reading.probability
