"""Words that give a condition only as part of a phrase, as "way" does in "one way"."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

from askaloud.matcher.tailored.outline import TailoredOutline

_LEAST_EXAMPLES = 20  # with fewer, the word may do without the phrase as well
_NEARLY_ALWAYS = 0.9  # leaves room for a slip in the examples


def fixed_phrases(outlines: Sequence[TailoredOutline]) -> dict[str, str]:
    """Each such word, with its phrase.

    The phrase mostly comes with one global condition, and the word hardly ever does without the phrase.
    """
    seen: Counter[str] = Counter()
    beside: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for outline in outlines:
        words = [token.text for token in outline.sentence]
        said = {*words, *map(" ".join, pairwise(words))}
        seen.update(said)
        for name in outline.conditions():
            beside[name].update(said)
    plain = {
        t.text for outline in outlines for t in outline.sentence if not (t.meanings or "function" in t.kinds)
    }
    found: dict[str, str] = {}
    for counts in beside.values():
        for phrase, count in sorted(counts.items()):
            if phrase.count(" ") == 1 and count >= max(_LEAST_EXAMPLES, seen[phrase] / 2):
                words = [word for word in phrase.split() if word in plain]
                found |= {word: phrase for word in words if count >= _NEARLY_ALWAYS * counts[word]}
    return dict(sorted(found.items()))
