"""Learning which symbols give rise to which parts of a frame."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

from askaloud.matcher.tailored.keywords import Keywords, can_vouch, links_of, parts_in_outline
from askaloud.matcher.tailored.outline import TailoredOutline
from askaloud.matcher.tailored.vocabulary import Symbols
from askaloud.parser.sentence import Token
from askaloud.training.tailored.word_links import links_in

_ROUNDS = 15  # by then a word that only keeps company with a keyword has lost its share
_DOUBT = 3  # unseen uses in which a symbol meant nothing
# A link counts if it is this much of what the symbol does, or this much of where the part comes from.
_SHARE_OF_SYMBOL, _SHARE_OF_PART = 0.02, 0.08
_USUAL_ROLE, _SHARE_FOR_A_USUAL_ROLE = 0.5, 0.15  # of all questions; of what the symbol does
_SHARE_DENIED = 0.1  # of its uses; any word follows a negation now and then


def find_keywords(examples: Sequence[tuple[TailoredOutline, Symbols]]) -> dict[str, dict[str, float]]:
    pairs = [
        (sorted({s for token in symbols for s in token if " " not in s}), sorted(parts_in_outline(outline)))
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
    for (symbol, part), strength in _denied_links(examples, keywords).items():
        keywords[symbol][part] = round(strength, 3)
    return dict(keywords)


def _denied_links(
    examples: Sequence[tuple[TailoredOutline, Symbols]], keywords: Keywords
) -> dict[tuple[str, str], float]:
    """Links for the word after a negation, where the negation took all the credit for their condition.

    "Without" explains "without stops" better than "stops" does, which has other uses. But it cannot vouch.
    """
    uses: Counter[str] = Counter()
    denials: Counter[tuple[str, str]] = Counter()
    for outline, symbols in examples:
        conditions = {f"{name}: {label}" for name, label in outline.conditions().items()}
        for at, (before, word) in enumerate(pairwise(outline.sentence), 1):
            uses[symbol := _widest(symbols[at], word)] += 1
            if "negation" in before.kinds and can_vouch(word) and not word.meanings:
                denials.update(
                    (symbol, part) for part in conditions & links_of(symbols[at - 1], keywords).keys()
                )
    shares = {link: times / (uses[link[0]] + _DOUBT) for link, times in sorted(denials.items())}
    return {
        (symbol, part): share
        for (symbol, part), share in shares.items()
        if share >= _SHARE_DENIED
        and not any(link.startswith(part.partition(": ")[0]) for link in keywords.get(symbol, ()))
    }


def _widest(symbols: Sequence[str], word: Token) -> str:
    """The domain's set for the word, or else the word itself."""
    sets = (s for s in symbols if s.startswith("@") and " " not in s and s[1:] not in word.kinds)
    return next(sets, symbols[0])
