"""Which known words carry meaning, and which parts of a frame account for each.

Trees skip the words that they don't ask about. A keyword that nothing in the frame accounts for is a sign
that the frame answers some other question.
"""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from askaloud.matcher.tailored.outline import AND, NONE, OR, SCRAPPED, Outline
from askaloud.matcher.tailored.vocabulary import Symbols

Keywords = Mapping[str, Mapping[str, float]]  # symbol -> part of a frame -> how often it gives rise to that

_ROUNDS = 15
_DOUBT = 3  # unseen uses in which a symbol meant nothing, so that a rare one can't claim much
# A link counts if it is this much of what the symbol does, or this much of where the part comes from.
_SHARE_OF_SYMBOL, _SHARE_OF_PART = 0.02, 0.08
_MEANINGFUL = 0.3  # how many parts a word must give rise to, on average, to be a keyword
_NEED_WORDS = ("mode: ", "least ", "greatest ", "way back")
_SUPERLATIVES = {"greatest ": "@most", "least ": "@least"}  # each direction's word set in the language


def parts_of(outline: Outline) -> set[str]:
    """The outline's labels, freed of their positions."""
    parts = set()
    for name, label in outline.whole.items():
        kind = name.rstrip("0123456789 ")
        if kind.endswith(" direction"):
            parts.add(f"{label} {outline.whole[name.replace(' direction', '')]}")
        elif label != NONE and kind not in ("best", "order"):
            parts.add(f"{kind}: {label}")
            # Words such as "per" and "no" go with any column, so their link to each one is faint.
            parts |= {"grouped"} if kind == "group" else {"denied"} if label.startswith("not ") else set()
    for use in (outline.uses[at] for at in outline.roles()):
        parts |= {f"role: {use['role']}", f"test: {use['test']}", f"mode: {use['mode']}"}
    return parts - {"test: =", f"mode: {AND}"}


def find_keywords(examples: Sequence[tuple[Outline, Symbols]]) -> dict[str, dict[str, float]]:
    """Share out each part among its sentence's symbols by expectation maximisation, as IBM Model 1 does.

    The symbols compete, so a word that only keeps company with a keyword gets no share.
    """
    symbol_ids: dict[str, int] = {"": 0}  # the empty symbol takes the parts that need no word
    part_ids: dict[str, int] = {}
    sentences, events = [], []
    for outline, symbols in examples:
        present = {"", *(symbol for token in symbols for symbol in token if " " not in symbol)}
        sentences.append(
            np.array([symbol_ids.setdefault(symbol, len(symbol_ids)) for symbol in sorted(present)])
        )
        for part in sorted(parts_of(outline)):
            events.append(sentences[-1] + (part_ids.setdefault(part, len(part_ids)) << 32))
    if not events:
        return {}
    links, link_of = np.unique(np.concatenate(events), return_inverse=True)
    event_of = np.repeat(np.arange(len(events)), [len(event) for event in events])
    uses = np.bincount(np.concatenate(sentences))[links & 0xFFFFFFFF] + _DOUBT
    strength = np.ones(len(links))
    for _ in range(_ROUNDS):
        claims = strength[link_of]
        strength = np.bincount(link_of, claims / np.bincount(event_of, claims)[event_of]) / uses

    names, parts = list(symbol_ids), list(part_ids)
    keywords: dict[str, dict[str, float]] = {}
    counts = strength * uses
    real = (strength >= _SHARE_OF_SYMBOL) | (
        counts >= _SHARE_OF_PART * np.bincount(links >> 32, counts)[links >> 32]
    )
    for link, value in zip(links[real].tolist(), strength[real].tolist(), strict=True):
        keywords.setdefault(names[link & 0xFFFFFFFF], {})[parts[link >> 32]] = round(value, 3)
    return keywords


def keyword_positions(outline: Outline, symbols: Symbols, keywords: Keywords) -> Iterator[tuple[int, bool]]:
    """Each keyword's position, and whether the outline accounts for it."""
    parts, spans = parts_of(outline), outline.roles()
    for at, token in enumerate(symbols):
        links = [keywords[symbol] for symbol in token if symbol in keywords and symbol[0] != "<"]
        if at not in spans and sum(sum(found.values()) for found in links) >= _MEANINGFUL:
            yield at, any(_accounts(parts, found) for found in links)


def _accounts(parts: set[str], links: Mapping[str, float]) -> bool:
    """A column's word also hints at its table, but the subject alone is no use of that word."""
    others = {part: strength for part, strength in links.items() if not part.startswith("subject: ")}
    mainly_others = sum(others.values()) > max(sum(links.values()) / 2, _MEANINGFUL)
    return not parts.isdisjoint(others if mainly_others else links)


def wordless_parts(outline: Outline, symbols: Symbols, keywords: Keywords) -> set[str]:
    """The negations, alternatives and rankings in an outline that none of its words gives rise to."""

    def given(tokens: Symbols) -> set[str]:
        words = (symbol for token in tokens for symbol in token if symbol in keywords and symbol[0] != "<")
        return {part for word in words for part in keywords[word]}

    needed = {part for part in parts_of(outline) if part.startswith(_NEED_WORDS)}
    for direction, word_set in _SUPERLATIVES.items() if needed else ():
        if any(word_set in token for token in symbols):  # "the most" may rank by anything
            needed = {part for part in needed if not part.startswith(direction)}
    wordless = needed and needed - given(symbols) - keywords.get("", {}).keys()
    # An alternative or a correction is marked between the two values that it relates.
    earlier: dict[str, int] = {}
    for at in outline.roles():
        use = outline.uses[at]
        before, earlier[use["role"]] = earlier.get(use["role"]), at
        mode = SCRAPPED if before is not None and outline.uses[before]["mode"] == SCRAPPED else use["mode"]
        if before is not None and mode in (OR, SCRAPPED) and f"mode: {mode}" not in given(symbols[before:at]):
            listed = mode == OR and outline.sentence[at].after_pause  # "A, B or C"
            wordless |= set() if listed else {f"mode: {mode}"}
    return wordless
