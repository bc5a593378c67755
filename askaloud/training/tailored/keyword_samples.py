"""Samples for the forest that tells where a keyword may be passed over."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from askaloud.matcher.kct import Sample
from askaloud.matcher.tailored.clauses import word_in_context
from askaloud.matcher.tailored.keywords import Keywords, keyword_positions
from askaloud.matcher.tailored.outline import FILLER, TailoredOutline
from askaloud.matcher.tailored.vocabulary import Symbols, Vocabulary

MEANING = "meaning"
_MOST_PER_KEYWORD = 60  # samples of each kind; more teach nothing new
_RELIABLE = 0.9  # a keyword that means something this often is taken to do so in new places too

_Use = tuple[TailoredOutline, Symbols, int]


def tally_keywords(
    examples: Sequence[tuple[TailoredOutline, Symbols]], keywords: Keywords, vocabulary: Vocabulary
) -> Counter[tuple[Sample, str]]:
    """Where a keyword meant something, and where the example's own frame passed over it."""
    uses: dict[str, dict[bool, list[_Use]]] = defaultdict(lambda: {True: [], False: []})
    for outline, symbols in examples:
        for at, accounted in keyword_positions(outline, symbols, keywords):
            uses[symbols[at][0]][accounted].append((outline, symbols, at))
    random = Random(0)
    tally: Counter[tuple[Sample, str]] = Counter()
    for found in uses.values():
        meant, passed = found[True], found[False]
        for outline, symbols, at in passed:
            tally[word_in_context(outline.sentence, symbols, at), FILLER] += 1
        kept = random.sample(meant, min(len(meant), _MOST_PER_KEYWORD))
        for outline, symbols, at in kept:
            tally[word_in_context(outline.sentence, symbols, at), MEANING] += len(meant) // len(kept)
            token = outline.sentence[at]
            if "negation" in token.kinds or len(meant) >= _RELIABLE * (len(meant) + len(passed)):
                host = random.choice(examples)[0]
                if spans := host.roles():
                    place = random.choice(spans) + random.randrange(2)
                    moved = (
                        *host.sentence[:place],
                        replace(token, after_pause=False),
                        *host.sentence[place:],
                    )
                    tally[word_in_context(moved, vocabulary.symbols(moved), place), MEANING] += 1
    return tally
