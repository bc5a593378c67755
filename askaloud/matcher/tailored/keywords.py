"""Which known words carry meaning, and which parts of a frame account for each.

Trees skip the words that they don't ask about. A keyword that nothing in the frame accounts for is a sign
that the frame answers some other question.
"""

import re
from collections.abc import Iterator, Mapping, Sequence

from askaloud.matcher.tailored.outline import AND, NONE, NOT, OR, SCRAPPED, WAY_BACK, TailoredOutline
from askaloud.matcher.tailored.vocabulary import Symbols
from askaloud.parser.sentence import Token

Keywords = Mapping[str, Mapping[str, float]]  # symbol -> part of a frame -> how often it gives rise to that

_MEANINGFUL = 0.3  # how many parts a word must give rise to, on average, to be a keyword
_HAS_AN_EFFECT, _NAMES_A_TABLE = 0.1, 0.3  # how often a word must give rise to such parts
_COLUMN = re.compile(r"[^\W\d]\w*\.\w+")
_NEED_WORDS = ("mode: ", "least ", "greatest ", WAY_BACK)
# Parts that any word of one of the language's sets gives rise to, though no example has that word.
_GIVEN_BY_SETS = {"greatest ": "@most", "least ": "@least", f"mode: {NOT}": "@negation"}


def parts_in_outline(outline: TailoredOutline) -> set[str]:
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


def keyword_positions(
    outline: TailoredOutline, symbols: Symbols, keywords: Keywords
) -> Iterator[tuple[int, bool]]:
    """Each keyword's position, and whether the outline accounts for it."""
    parts, spans = parts_in_outline(outline), outline.roles()
    for at, token in enumerate(symbols):
        links = [keywords[symbol] for symbol in token if symbol in keywords and symbol[0] != "<"]
        if at not in spans and sum(sum(found.values()) for found in links) >= _MEANINGFUL:
            yield at, any(_accounts(parts, found) for found in links)


def links_of(token: Sequence[str], keywords: Keywords) -> dict[str, float]:
    """The parts that one token's words and word sets give rise to, each with its strongest link."""
    found = (keywords[symbol] for symbol in token if symbol in keywords and symbol[0] != "<")
    return dict(sorted((link for links in found for link in links.items()), key=lambda link: link[1]))


def claimed_words(
    outline: TailoredOutline, symbols: Symbols, keywords: Keywords
) -> tuple[set[int], set[int]]:
    """The positions that some part of the outline is owed to, and those that call for a part in vain.

    A word is held to the columns that it goes with: "return" is claimed by a test of the return price, or by
    the least of them. One that mostly names a table calls for no condition.
    """
    parts = parts_in_outline(outline)
    parts |= {column for part in parts for column in _COLUMN.findall(part)}
    parts |= {outline.uses[at]["column"] for at in outline.roles()}
    claimed, unused = set(outline.roles()), set()
    for at, token in enumerate(symbols):
        of_the_language = {f"@{kind}" for kind in outline.sentence[at].kinds}  # too wide to claim a word by
        links = links_of([symbol for symbol in token if symbol not in of_the_language], keywords)
        effects = {part: strength for part, strength in links.items() if not part.startswith("subject: ")}
        strongest = max(links, key=links.__getitem__, default="")
        if any(not parts.isdisjoint((part, *_COLUMN.findall(part))) for part in effects):
            claimed.add(at)
        elif sum(effects.values()) >= _HAS_AN_EFFECT and links[strongest] < _NAMES_A_TABLE + effects.get(
            strongest, 0
        ):
            unused.add(at)
        elif strongest in parts and not outline.sentence[at].kinds:
            claimed.add(at)
    return claimed, unused - claimed


def _accounts(parts: set[str], links: Mapping[str, float]) -> bool:
    """A column's word also hints at its table, but the subject alone is no use of that word."""
    others = {part: strength for part, strength in links.items() if not part.startswith("subject: ")}
    mainly_others = sum(others.values()) > max(sum(links.values()) / 2, _MEANINGFUL)
    return not parts.isdisjoint(others if mainly_others else links)


def wordless_parts(outline: TailoredOutline, symbols: Symbols, keywords: Keywords) -> set[str]:
    """The negations, alternatives and rankings in an outline that none of its words gives rise to."""

    def given(tokens: Symbols) -> set[str]:
        words = (symbol for token in tokens for symbol in token if symbol in keywords and symbol[0] != "<")
        return {part for word in words for part in keywords[word]}

    needed = {part for part in parts_in_outline(outline) if part.startswith(_NEED_WORDS)}
    for start, word_set in _GIVEN_BY_SETS.items() if needed else ():
        if any(word_set in token for token in symbols):  # "the most" may rank by anything
            needed = {part for part in needed if not part.startswith(start)}
    wordless = needed - given(symbols) - keywords.get("", {}).keys()
    wordless |= _wordless_conditions(outline, symbols, keywords)
    # An alternative or a correction is marked between the two values that it relates.
    earlier: dict[str, int] = {}
    for at in outline.roles():
        use = outline.uses[at]
        before, earlier[use["role"]] = earlier.get(use["role"]), at
        mode = SCRAPPED if before is not None and outline.uses[before]["mode"] == SCRAPPED else use["mode"]
        if before is not None and mode in (OR, SCRAPPED) and f"mode: {mode}" not in given(symbols[before:at]):
            # "A, B or C", or as it is spoken: "A B or C".
            goes_on = any(n > at and outline.uses[n]["role"] == use["role"] for n in outline.roles())
            listed = mode == OR and (
                any(t.after_pause for t in outline.sentence[before + 1 : at + 1])
                or (before == at - 1 and goes_on)
            )
            wordless |= set() if listed else {f"mode: {mode}"}
    return wordless


def can_vouch(word: Token) -> bool:
    """For a global condition. "Without" can't, whatever usually follows it."""
    return {"function", "negation"}.isdisjoint(word.kinds)


def _wordless_conditions(outline: TailoredOutline, symbols: Symbols, keywords: Keywords) -> set[str]:
    """Each global condition needs a word that goes with it or, after a negation, with one of its family."""
    telling = (token for token, word in zip(symbols, outline.sentence, strict=True) if can_vouch(word))
    given = {part for token in (*telling, ("",)) for symbol in token for part in keywords.get(symbol, ())}
    if any("negation" in word.kinds for word in outline.sentence):
        given |= {part.partition(": ")[0] for part in given}
    conditions = (part for part in parts_in_outline(outline) if part.startswith("global "))
    return {part for part in conditions if given.isdisjoint((part, part.partition(": ")[0]))}
