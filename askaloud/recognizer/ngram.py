"""Interpolated Kneser-Ney smoothing of weighted counts, and the ARPA format."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from askaloud.recognizer.counts import END, START, UNKNOWN, Counts, Ngram

# Fixed, because counts of counts say nothing about four sentences, or about sentences from templates.
DISCOUNT = 0.75
# Templates repeat themselves, and people don't keep to them: every history leaves this much to the next.
LEAST_BACKOFF = 0.05
UNKNOWN_UNIGRAM = 0.1  # the share kept for words from outside the domain, so that they can be heard


@dataclass(frozen=True, slots=True)
class NgramModel:
    order: int
    probabilities: Mapping[Ngram, float]  # of the last symbol, after the others
    backoffs: Mapping[Ngram, float]  # for each history, the weight of the next shorter one

    def arpa(self) -> str:
        # KenLM reads nothing below a bigram model.
        sections: list[list[str]] = [[] for _ in range(max(2, self.order))]
        for ngram, probability in sorted({(START,): 1e-99, **self.probabilities}.items()):
            backoff = f"\t{math.log10(self.backoffs[ngram]):.6f}" if ngram in self.backoffs else ""
            sections[len(ngram) - 1].append(f"{math.log10(probability):.6f}\t{' '.join(ngram)}{backoff}")
        lines = ["\\data\\", *(f"ngram {n}={len(section)}" for n, section in enumerate(sections, 1))]
        for n, section in enumerate(sections, 1):
            lines += ["", f"\\{n}-grams:", *section]
        return "\n".join([*lines, "", "\\end\\", ""])


def estimate(counts: Counts, vocabulary: Iterable[str] = ()) -> NgramModel:
    """Smooth the counts. Symbols of `vocabulary` that were never counted still get a probability."""
    levels = _kneser_ney_counts(counts)
    unigrams = dict.fromkeys(sorted({END, UNKNOWN, *vocabulary}), 0.0) | levels[0].get((), {})
    total = sum(unigrams.values()) + len(unigrams) / 2
    probabilities: dict[Ngram, float] = {
        (symbol,): (1 - UNKNOWN_UNIGRAM) * (count + 0.5) / total for symbol, count in unigrams.items()
    }
    probabilities[(UNKNOWN,)] += UNKNOWN_UNIGRAM
    backoffs = {}
    for level in levels[1:]:
        for history, followers in level.items():
            # A count below one is the chance that the n-gram occurred at all, and is discounted as such.
            kept = {symbol: count - DISCOUNT * min(count, 1) for symbol, count in followers.items()}
            mass = sum(kept.values())
            backoff = backoffs[history] = max(1 - mass / sum(followers.values()), LEAST_BACKOFF)
            for symbol, count in kept.items():
                shorter = probabilities[(*history[1:], symbol)]
                probabilities[(*history, symbol)] = (1 - backoff) * count / mass + backoff * shorter
    return NgramModel(max(map(len, probabilities)), probabilities, backoffs)


def _kneser_ney_counts(counts: Counts) -> list[dict[Ngram, dict[str, float]]]:
    """Followers by history, by its length. An n-gram counts once for each longer one that ends in it."""
    levels: list[dict[Ngram, dict[str, float]]] = [
        defaultdict(lambda: defaultdict(float)) for _ in range(counts.order)
    ]
    for ngram, count in counts.ngrams.items():
        levels[len(ngram) - 1][ngram[:-1]][ngram[-1]] += count
    for length in range(counts.order - 1, 0, -1):
        for history, followers in levels[length].items():
            shorter = levels[length - 1][history[1:]]
            for symbol, count in followers.items():
                shorter[symbol] += min(count, 1)
    return levels
