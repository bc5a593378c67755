"""Spoken aliases for words that an acoustic model has no pronunciation for."""

import unicodedata
from collections.abc import Container

SHORTEST_PART = 3  # a lexicon's two-letter entries are mostly abbreviations, said letter by letter
LONGEST_SPELLED = 4  # longer words are seldom spelled out
LONGEST_WORD = 40


def respell(word: str, lexicon: Container[str]) -> tuple[str, ...]:
    """Known words that sound like `word`: itself, its parts ("nation air") or its letters.

    Empty if the lexicon does not even have its letters.
    """
    if word in lexicon:
        return (word,)
    plain = "".join(filter(str.isalnum, unicodedata.normalize("NFKD", word)))
    if plain in lexicon:
        return (plain,)
    if len(plain) > LONGEST_WORD:
        return ()
    if len(plain) <= LONGEST_SPELLED:
        return tuple(plain) if all(letter in lexicon for letter in plain) else ()
    # For each prefix, its cheapest split. A stray letter costs most, then a short part.
    best: dict[int, tuple[float, tuple[str, ...]]] = {0: (0, ())}
    for end in range(1, len(plain) + 1):
        splits = [
            (cost + (1 + 1 / len(part) if len(part) >= SHORTEST_PART else 4 - len(part)), (*parts, part))
            for start, (cost, parts) in best.items()
            if (part := plain[start:end]) in lexicon
        ]
        if splits:
            best[end] = min(splits)
    return best.get(len(plain), (0, ()))[1]
