"""Spoken aliases for words that an acoustic model has no pronunciation for."""

import re
import unicodedata
from collections.abc import Container

SHORTEST_PART = 3  # a lexicon's two-letter entries are mostly abbreviations, said letter by letter
LONGEST_SPELLED = 4  # longer words are seldom spelled out
LONGEST_WORD = 40  # letters; a longer one is no spoken name, and slow to cut up
MOST_GUESSES = 4  # each is one more path for the decoder to follow
SOUND_ALIKE = 0.3  # the cost of another spelling, so that the word's own comes first
WORST_GUESS = 1.0  # how much more than the best a guess may cost: less than one more part


def respell(word: str, lexicon: Container[str]) -> tuple[str, ...]:
    """The likeliest of `respellings`; empty if there is none."""
    return next(iter(respellings(word, lexicon, thorough=False)), ())


def respellings(word: str, lexicon: Container[str], thorough: bool = True) -> list[tuple[str, ...]]:
    """Known words that may sound like `word`: itself, or else its parts ("nation air") or its letters.

    Spelling is a poor guide to sound, so a `thorough` search gives several guesses, the likeliest first.
    """
    if word in lexicon:
        return [(word,)]
    plain = "".join(filter(str.isalnum, unicodedata.normalize("NFKD", word)))
    if plain in lexicon:
        return [(plain,)]
    if len(plain) > LONGEST_WORD:
        return []
    most = MOST_GUESSES if thorough else 1
    guesses = sorted(
        (cost + SOUND_ALIKE * (variant != plain), parts)
        for variant in (_sound_alikes(plain) if thorough else [plain])
        for cost, parts in _splits(variant, lexicon, most)
    )
    found = [parts for cost, parts in guesses if cost <= guesses[0][0] + WORST_GUESS]
    if len(plain) <= LONGEST_SPELLED and all(letter in lexicon for letter in plain):
        found.insert(0, tuple(plain))
    return list(dict.fromkeys(found))[:most]


def _sound_alikes(word: str) -> set[str]:
    """The word, and the same with a letter doubled or undoubled, or with another sign for a final "ee"."""
    single = re.sub(r"([^aeiou])\1", r"\1", word)
    doubled = (
        word[:at] + word[at - 1 :]
        for at in range(2, len(word))
        if re.match("[aeiou][^aeiou][aeiou]", word[at - 2 :])
    )
    endings = (re.sub(r"(?<=[^aeiou])(ie|ey|ee|y|i)$", ending, word) for ending in ("y", "ie", "ee", "i"))
    return {word, single, *doubled, *endings}


def _splits(word: str, lexicon: Container[str], most: int) -> list[tuple[float, tuple[str, ...]]]:
    """The cheapest ways to cut it into known words. A stray letter costs most, then a short part."""
    best: dict[int, list[tuple[float, tuple[str, ...]]]] = {0: [(0, ())]}
    for end in range(1, len(word) + 1):
        splits = [
            (cost + (1 + 1 / len(part) if len(part) >= SHORTEST_PART else 4 - len(part)), (*parts, part))
            for start, before in best.items()
            if (part := word[start:end]) in lexicon
            for cost, parts in before
        ]
        best[end] = sorted(splits)[:most]
    return best[len(word)]
