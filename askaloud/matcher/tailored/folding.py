"""Reading a nested question: the likeliest ways to fold it, pooled by the frame that they give."""

import heapq
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, partial
from itertools import count

from askaloud.core.frame import Frame
from askaloud.matcher.kct import Sample
from askaloud.matcher.reading import Reading, Refusal
from askaloud.matcher.tailored.knowledge import Knowledge
from askaloud.matcher.tailored.nesting.brackets import brackets
from askaloud.matcher.tailored.nesting.phrase import (
    InnerPhrase,
    answer_column,
    make_phrase,
    phrases_in,
    simplified,
)
from askaloud.parser.sentence import Sentence

Readings = Callable[[Sentence], Iterator[Reading]]  # of a sentence as it stands, with no more folding

MOST_PHRASES = 6  # each is matched on its own, so this bounds the time
_MOST_TOKENS = 1500  # read in one search, over all its foldings
_LEAST_LIKELY = 0.002  # a folding that is less likely is dropped,
_NEGLIGIBLE = 0.02  # and so is one with less than this share of the best reading's probability
# The decisions about one question are far from independent, so their product is too low without this power.
_CALIBRATION = 0.8

_TOO_NESTED = Refusal("nesting_is_limited", f"I can follow at most {MOST_PHRASES} phrases inside a question.")
_TANGLED = Refusal("phrases_are_clear", "I can't tell how the parts of that question fit together.")
# These fault the question, not one way of folding it, so a less likely folding is no way round them.
_GRAVE = ("words_are_known", "value_is_possible", _TOO_NESTED.rule)


def read_nested(sentence: Sentence, known: Knowledge, flat: Readings) -> Reading:
    pools: dict[Frame, list[Reading]] = {}
    refused = []
    for reading in _foldings(sentence, known, flat):
        if reading.accepted and reading.frame:
            pools.setdefault(simplified(reading.frame, known.domain), []).append(reading)
        else:
            refused.append(reading)
    if not pools:
        return max(refused, key=_probability, default=Reading(sentence, None, 0, _TANGLED))
    totals = {frame: sum(map(_probability, readings)) for frame, readings in pools.items()}
    frame = max(totals, key=totals.__getitem__)
    grave = [reading for reading in refused if reading.refusal and reading.refusal.rule in _GRAVE]
    if grave and (worst := max(grave, key=_probability)).probability > totals[frame]:
        return worst
    # Foldings that led nowhere no longer compete, but they did show that the trees were in doubt.
    probability = (totals[frame] / sum(totals.values()) ** 0.5) ** _CALIBRATION
    return replace(max(pools[frame], key=_probability), frame=frame, probability=min(probability, 1))


def _foldings(sentence: Sentence, known: Knowledge, flat: Readings) -> Iterator[Reading]:
    """Readings of the whole question, and refusals of any part of it, by a best-first search."""
    read = cache(partial(_flat_readings, flat=flat))
    tie_break = count()
    waiting = [(-1.0, next(tie_break), sentence)]
    least, budget = _LEAST_LIKELY, _MOST_TOKENS
    while waiting and -waiting[0][0] >= least and budget > 0:
        promise, _, sentence = heapq.heappop(waiting)
        budget -= len(sentence)
        symbols = known.vocabulary.symbols(sentence)
        for span, chance in brackets(symbols, known.forests, least / -promise):
            start, end = span or (0, len(sentence))
            for reading in read(sentence[start:end]):
                overall = replace(reading, probability=-promise * chance * reading.probability)
                if span is None or not reading.accepted or reading.frame is None:
                    least = max(least, overall.probability * reading.accepted * _NEGLIGIBLE)
                    yield overall
                elif len(list(phrases_in(sentence))) >= MOST_PHRASES:
                    yield replace(overall, refusal=_TOO_NESTED)
                elif phrase := _phrase(reading, reading.frame, Sample(symbols, start), known):
                    folded = (*sentence[:start], phrase, *sentence[end:])
                    heapq.heappush(waiting, (-overall.probability, next(tie_break), folded))


def _flat_readings(sentence: Sentence, flat: Readings) -> list[Reading]:
    """The accepted readings; or else the likeliest, with its refusal."""
    readings = list(flat(sentence))
    return [replace(r, probability=r.probability * r.fit) for r in readings if r.accepted] or readings[:1]


def _phrase(reading: Reading, frame: Frame, start: Sample, known: Knowledge) -> InnerPhrase | None:
    column = answer_column(frame, known.domain) or ""
    labels = known.inventory.phrases.get(column)
    if not labels:
        return None
    return replace(make_phrase(reading.sentence, frame, column, labels), reading=reading, start=start)


def _probability(reading: Reading) -> float:
    return reading.probability
