"""Which known words carry meaning, and which parts of a frame account for each.

Trees skip the words that they don't ask about. A keyword that nothing in the frame accounts for is a sign
that the frame answers some other question.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from askaloud.matcher.outline import AND, NONE, Outline
from askaloud.matcher.vocabulary import Symbols

Keywords = Mapping[str, Sequence[str]]  # symbol -> the parts, any one of which accounts for it

_FEWEST_EXAMPLES = 4
_LIFT = 3  # how much likelier a part must be with the word than without it
_COVERAGE = 0.7  # the share of the word's examples that those parts must explain


def parts_of(outline: Outline) -> set[str]:
    """The outline's labels, freed of their positions."""
    parts = {
        f"{name.rstrip('0123456789')}: {label}" for name, label in outline.whole.items() if label != NONE
    }
    for use in (outline.uses[at] for at in outline.roles()):
        parts |= {f"role: {use['role']}", f"test: {use['test']}", f"mode: {use['mode']}"}
    return parts - {"test: =", f"mode: {AND}"}


def find_keywords(examples: Sequence[tuple[Outline, Symbols]]) -> dict[str, list[str]]:
    parts = [parts_of(outline) for outline, _ in examples]
    overall = Counter(part for found in parts for part in found)
    holders: dict[str, list[set[str]]] = defaultdict(list)
    for (_, symbols), found in zip(examples, parts, strict=True):
        for symbol in {symbol for token in symbols for symbol in _word_symbols(token)}:
            holders[symbol].append(found)
    keywords = {}
    for symbol, held in sorted(holders.items()):
        together = Counter(part for found in held for part in found)
        others = max(len(examples) - len(held), 1)
        drawn = {
            part
            for part, count in together.items()
            if count / len(held) > _LIFT * (overall[part] - count) / others
        }
        if len(held) >= _FEWEST_EXAMPLES and sum(bool(found & drawn) for found in held) >= _COVERAGE * len(
            held
        ):
            keywords[symbol] = _cover(drawn, held, together, overall)
    return keywords


def keyword_positions(outline: Outline, symbols: Symbols, keywords: Keywords) -> Iterator[tuple[int, bool]]:
    """Each keyword's position, and whether the outline accounts for it."""
    parts, spans = parts_of(outline), outline.roles()
    for at, token in enumerate(symbols):
        wanted = [keywords[symbol] for symbol in _word_symbols(token) if symbol in keywords]
        if wanted and at not in spans:
            yield at, any(not parts.isdisjoint(accounts) for accounts in wanted)


def _cover(drawn: set[str], held: list[set[str]], together: Counter[str], overall: Counter[str]) -> list[str]:
    """Few parts that explain the word's examples, so that a part which merely goes with it is no excuse."""
    chosen = []
    while True:
        gains = Counter(part for found in held for part in found & drawn)
        if not gains:
            return chosen
        chosen.append(max(sorted(gains), key=lambda part: gains[part] * together[part] / overall[part]))
        held = [found for found in held if chosen[-1] not in found]


def _word_symbols(token: Sequence[str]) -> list[str]:
    return [symbol for symbol in token if not symbol.startswith("<") and " " not in symbol]
