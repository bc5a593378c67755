"""Learning which symbols give rise to which parts of a frame."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from askaloud.matcher.tailored.keywords import parts_of
from askaloud.matcher.tailored.outline import Outline
from askaloud.matcher.tailored.vocabulary import Symbols
from askaloud.training.tailored.word_links import links_in

_ROUNDS = 15  # by then a word that only keeps company with a keyword has lost its share
_DOUBT = 3  # unseen uses in which a symbol meant nothing
# A link counts if it is this much of what the symbol does, or this much of where the part comes from.
_SHARE_OF_SYMBOL, _SHARE_OF_PART = 0.02, 0.08
_USUAL_ROLE, _SHARE_FOR_A_USUAL_ROLE = 0.5, 0.15  # of all questions; of what the symbol does


def find_keywords(examples: Sequence[tuple[Outline, Symbols]]) -> dict[str, dict[str, float]]:
    pairs = [
        (sorted({s for token in symbols for s in token if " " not in s}), sorted(parts_of(outline)))
        for outline, symbols in examples
    ]
    seen = Counter(part for _, parts in pairs for part in parts)
    keywords: dict[str, dict[str, float]] = defaultdict(dict)
    for (symbol, part), link in links_in(pairs, _ROUNDS, _DOUBT, per_use=True).items():
        # Any word keeps company with a role that most questions fill, so there only a strong link counts.
        if part.startswith("role: ") and seen[part] > _USUAL_ROLE * len(pairs):
            is_real = link.strength >= _SHARE_FOR_A_USUAL_ROLE
        else:
            is_real = link.strength >= _SHARE_OF_SYMBOL or link.times >= _SHARE_OF_PART * seen[part]
        if is_real:
            keywords[symbol][part] = round(link.strength, 3)
    return dict(keywords)
