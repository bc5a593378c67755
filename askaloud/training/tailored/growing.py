"""Growing every forest of a matcher from outlines."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from random import Random

from askaloud.core.domain import Domain, Training
from askaloud.core.frame import Condition, Frame
from askaloud.matcher import kct
from askaloud.matcher.kct import Corpus, Forest, Sample, Tree
from askaloud.matcher.tailored.asking import Asks
from askaloud.matcher.tailored.clauses import word_in_context
from askaloud.matcher.tailored.decisions import decide_outline
from askaloud.matcher.tailored.framing import frame_from_labels
from askaloud.matcher.tailored.inventory import Inventory
from askaloud.matcher.tailored.keywords import claimed_words
from askaloud.matcher.tailored.matcher import TailoredMatcher
from askaloud.matcher.tailored.nesting.brackets import tally_brackets
from askaloud.matcher.tailored.outline import NONE, REJECT, UNKNOWN_WORD, TailoredOutline
from askaloud.matcher.tailored.vocabulary import Symbols, Vocabulary, idle_spans
from askaloud.support.forking import forked_map
from askaloud.training.tailored.finding_keywords import find_keywords
from askaloud.training.tailored.fixed_phrases import fixed_phrases
from askaloud.training.tailored.keyword_samples import tally_keywords
from askaloud.training.tailored.recombining import recombined
from askaloud.training.tailored.variations import DrawPhrase, Varier

Tally = Counter[tuple[Sample, str]]  # one forest's samples and labels, with their weights
Progress = Callable[[Iterable[tuple[str, bytes]], int], Iterable[tuple[str, bytes]]]

# Trees that each see a quarter of the symbols make a steadier forest. But with few examples, a tree that is
# denied the telling word finds a coincidence that does as well.
_SYMBOL_SHARE, _FEW_EXAMPLES = 0.25, 1000
_WHOLE_WAY, _LONGEST_STEP = 30, 0.5  # the trees' rates add up to the first, so more trees take smaller steps
_LEAST_GAIN = 0.04  # low, since a rare label has few examples to earn it with


def grow_matcher(
    outlines: Sequence[TailoredOutline],
    globals_: Mapping[str, Sequence[Condition]],
    vocabulary: Vocabulary,
    phrases: DrawPhrase,
    domain: Domain,
    jobs: int = 1,
    progress: Progress = lambda grown, total: grown,
) -> TailoredMatcher:
    symbol_share = 1.0 if len(outlines) < _FEW_EXAMPLES else _SYMBOL_SHARE
    outlines = [*outlines, *recombined(outlines, globals_, domain)]
    vocabulary = replace(vocabulary, fixed_phrases=fixed_phrases(outlines))
    asks = Asks(domain, vocabulary)
    answers = asks.answers(outline for outline in outlines if outline.subject != REJECT)
    varier = Varier(outlines, vocabulary, phrases, Random(0))
    outlines = [*outlines, *varier.variations(domain.training.variations)]
    answerable = [outline for outline in outlines if outline.subject not in (NONE, REJECT)]
    vocabulary = replace(vocabulary, idle=idle_spans(answerable))
    inventory = replace(Inventory.of(answerable, globals_), answers=answers)
    examples = [(outline, vocabulary.symbols(outline.sentence)) for outline in outlines]
    framed = [example for example in examples if example[0].subject not in (NONE, REJECT)]
    keywords = find_keywords(framed)

    def passes_over_a_noun(outline: TailoredOutline, symbols: Symbols) -> bool:
        """As does SQL that answers "trains and their prices" with the trains. Asking refuses such a frame."""
        frame = (
            frame_from_labels(outline, inventory, domain) if outline.subject not in (NONE, REJECT) else None
        )
        named = set(asks.nouns_left_out(outline.sentence, frame)) if isinstance(frame, Frame) else set()
        return bool(named and named - claimed_words(outline, symbols, keywords)[0])

    examples = [example for example in examples if not passes_over_a_noun(*example)]
    tallies: dict[str, Tally] = defaultdict(Counter)
    for outline, symbols in examples:
        _tally_decisions(outline, symbols, inventory, asks, tallies)
    tallies["keyword"] = tally_keywords(framed, keywords, vocabulary)
    if inventory.phrases:
        tallies |= tally_brackets([outline for outline, _ in framed], vocabulary)
    forests: dict[str, Forest] = {}
    tallies = {name: tally for name, tally in tallies.items() if any(label != NONE for _, label in tally)}
    for _, grown in progress(_grow_all(tallies, domain.training, symbol_share, jobs), len(tallies)):
        forests |= kct.load(grown)
    return TailoredMatcher(domain, vocabulary, inventory, keywords, dict(sorted(forests.items())))


def _tally_decisions(
    outline: TailoredOutline, symbols: Symbols, inventory: Inventory, asks: Asks, tallies: dict[str, Tally]
) -> None:
    def teach(name: str, sample: Sample, allowed: Collection[str] | None) -> str:
        label = (outline.whole if sample.focus is None else outline.uses[sample.focus]).get(name, NONE)
        if allowed is None or len(allowed) > 1:
            tallies[name][sample, label] += outline.weight  # type: ignore[assignment]
        return label

    if outline.subject != NONE:
        decide_outline(outline.sentence, symbols, inventory, teach, asks.facts(outline.sentence))
    for at, use in enumerate(outline.uses):
        if UNKNOWN_WORD in use:
            teach(UNKNOWN_WORD, word_in_context(outline.sentence, symbols, at), None)


def _grow_all(
    tallies: dict[str, Tally], training: Training, symbol_share: float, jobs: int
) -> Iterator[tuple[str, bytes]]:
    names = sorted(tallies, key=lambda name: (-len(tallies[name]), name))
    try:
        yield from forked_map(lambda name: _grow(name, tallies[name], training, symbol_share), names, jobs)
    finally:
        _corpus.cache_clear()


def _grow(name: str, tally: Tally, training: Training, symbol_share: float) -> tuple[str, bytes]:
    samples, labels = zip(*tally, strict=True)
    data = _corpus(samples), labels, list(tally.values())
    grown = (
        Tree().fit(*data).as_forest()
        if training.learner == "tree"
        else _forest(name, training.trees, symbol_share).fit(*data)
    )
    return name, kct.dump({name: grown})


def _forest(name: str, trees: int, symbol_share: float) -> Forest:
    # Examples disagree on a.m. and p.m., so that forest must go by the many and not learn each one.
    smoothing = 5 if name == "half" else 0.2
    return Forest(
        trees=trees,
        rate=min(_WHOLE_WAY / trees, _LONGEST_STEP),
        least_gain=_LEAST_GAIN,
        smoothing=smoothing,
        symbol_share=symbol_share,
    )


@lru_cache(maxsize=1)
def _corpus(samples: tuple[Sample, ...]) -> Corpus:
    """Most forests about the whole sentence have the same samples."""
    return Corpus(samples)
