"""The substring KCTs that mark where the next phrase to fold starts and ends."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from askaloud.matcher.kct import Forest, Sample
from askaloud.matcher.tailored.nesting.phrase import InnerPhrase
from askaloud.matcher.tailored.outline import NONE, TailoredOutline
from askaloud.matcher.tailored.vocabulary import Symbols, Vocabulary
from askaloud.parser.sentence import Sentence

START, END = "phrase start", "phrase end"
HERE, _MARK = "here", "<start>"

Span = tuple[int, int]


def tally_brackets(
    outlines: Sequence[TailoredOutline], vocabulary: Vocabulary
) -> dict[str, Counter[tuple[Sample, str]]]:
    """The two forests' samples, from every stage of folding each example."""
    starts: dict[tuple[Sample, str], float] = defaultdict(float)
    ends: dict[tuple[Sample, str], float] = defaultdict(float)
    for outline in outlines:
        for sentence, span in _stages(outline.sentence):
            symbols = vocabulary.symbols(sentence)
            start, end = span or (-1, -1)
            # Earlier tokens are left out: some of them start the phrases that hold this one.
            for at in range(max(start, 0), len(symbols)):
                starts[Sample(symbols, at), HERE if at == start else NONE] += outline.weight
            for sample in _end_samples(symbols, start) if span else ():
                ends[sample, HERE if sample.focus == end - 1 else NONE] += outline.weight
    return {START: Counter(starts), END: Counter(ends)}


def brackets(
    symbols: Symbols, forests: Mapping[str, Forest], least: float
) -> Iterator[tuple[Span | None, float]]:
    """Where the last phrase may lie, or None for no phrase, each with its probability."""
    none_later = 1.0
    for start in reversed(range(len(symbols))):
        here = none_later * forests[START].probabilities(Sample(symbols, start))[HERE]
        none_later -= here
        if here >= least:
            votes = [forests[END].probabilities(sample)[HERE] for sample in _end_samples(symbols, start)]
            odds = [vote / (1.001 - vote) for vote in votes]  # finite even for a vote of 1
            for end, chance in enumerate((here * each / sum(odds) for each in odds), start + 1):
                if chance >= least and end - start < len(symbols):
                    yield (start, end), chance
    if none_later >= least:
        yield None, none_later


def _end_samples(symbols: Symbols, start: int) -> list[Sample]:
    marked = (*symbols[:start], (*symbols[start], _MARK), *symbols[start + 1 :])
    return [Sample(marked, at) for at in range(start, len(symbols))]


def _stages(sentence: Sentence) -> Iterator[tuple[Sentence, Span | None]]:
    """Undo the folds, outermost and leftmost first: the reverse of the order in which they are made."""
    yield sentence, None
    while phrases := [(at, token) for at, token in enumerate(sentence) if isinstance(token, InnerPhrase)]:
        at, phrase = phrases[0]
        sentence = (*sentence[:at], *phrase.inner, *sentence[at + 1 :])
        yield sentence, (at, at + len(phrase.inner))
