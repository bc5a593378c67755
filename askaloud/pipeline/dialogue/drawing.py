"""Labelled turns, drawn from the language's follow-up templates and filled with the domain's words."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from copy import copy
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

from askaloud import grammars
from askaloud.domain import Domain
from askaloud.errors import DomainError
from askaloud.parser.sentence import Sentence, Token
from askaloud.pipeline.dialogue.labels import BACK, CHOICES, CONTENT, DEFAULTS, GLUE, MEANS, PARTS, SLOT
from askaloud.pipeline.dialogue.stock import Piece, Stock
from askaloud.pipeline.templates import Expansion, Templates, read_rules

FILE = "followups.txt"
_MARK = re.compile(r"(\{=?\w+|\}|@\w+)")
_PAUSES = tuple(",.:")
_DRAWS_PER_LINE = 25  # of a rule that adds to the stock
# A rule of one of these names adds its words to the stock of that name.
_STOCK_RULES = ("slot", "slot_also", "best", "best_phrase", "kind", "phrase")
_OWN_SHARE = 0.3  # how much of a stock such a rule makes up


@dataclass(frozen=True, slots=True)
class Drawn:
    sentence: Sentence
    parts: tuple[str, ...]
    labels: dict[str, str]  # by forest
    pieces: tuple[Piece | None, ...]  # for each token, the piece that ends there


def followup_templates(templates: Templates, domain: Domain) -> Templates | None:
    """The same names and phrases with the rules for follow-ups, or None if the language has no such rules."""
    shared = Path(grammars.__file__).parent / domain.language / FILE
    if not shared.is_file():
        return None
    rules = dict(read_rules(shared))
    if (domain.folder / FILE).is_file():
        rules |= {
            name: rules.get(name, []) + added for name, added in read_rules(domain.folder / FILE).items()
        }
    followups = copy(templates)
    common = {name: lines for name, lines in templates.rules.items() if name not in _STOCK_RULES}
    followups.rules = common | rules
    return followups


class Drawer:
    def __init__(
        self, templates: Templates, stock: Stock, parse: Callable[[str], Sentence], domain: Domain
    ) -> None:
        self._templates, self._stock, self._parse, self._domain = templates, stock, parse, domain
        self._random = Random(0)
        self._add_names_by_label()
        for rule in _STOCK_RULES:
            self._add_to_stock(rule)

    def draw(self, rule: str, count: int) -> Iterator[Drawn]:
        """A draw is thrown away if it needs something that this domain lacks."""
        for _ in range(4 * count):
            expansion = self._templates.expand(rule, self._random)
            drawn = self._fill(expansion)
            if drawn and drawn.sentence and (self._domain.opposites or BACK not in drawn.parts):
                yield _as_spoken(drawn) if self._random.random() < 0.4 else drawn
                if (count := count - 1) <= 0:
                    return

    def words(self, rule: str) -> list[str]:
        return [line.words for line in self._templates.rules.get(rule, ())]

    def _add_names_by_label(self) -> None:
        """A word such as "day" names any slot that dates fill, and the common ones more often."""
        pieces = self._stock.pieces
        for (slot, label), count in sorted(Counter((p.slot, p.label) for p in pieces["value"]).items()):
            if (rule := f"name_of_{label}") in self._templates.rules:
                pieces["slot"] += [Piece(d.sentence, slot) for d in self.draw(rule, 3 * round(count**0.5))]

    def _add_to_stock(self, rule: str) -> None:
        if lines := self._templates.rules.get(rule):
            pieces = self._stock.pieces[rule]
            count = max(_DRAWS_PER_LINE * len(lines), round(len(pieces) * _OWN_SHARE))
            drawn = list(self.draw(rule, _DRAWS_PER_LINE * len(lines)))
            chosen = self._random.choices(drawn, k=count) if drawn else []
            pieces += [Piece(d.sentence, d.labels.get(SLOT, "")) for d in chosen]

    def _fill(self, expansion: Expansion) -> Drawn | None:
        tokens: list[Token] = []
        parts: list[str] = []
        pieces: list[Piece | None] = []
        part, paused = "", False
        for text in filter(None, map(str.strip, _MARK.split(expansion.text))):
            if text.startswith(("{", "}")):
                part = text[1:]
                if part and part not in PARTS and not part.startswith(MEANS):
                    raise DomainError(f"{FILE}: '{part}' is not one of {', '.join(PARTS)}.")
                continue
            piece = None
            if text.startswith("@"):
                if not self._stock.pieces.get(text[1:]):
                    return None
                piece = self._random.choice(self._stock.pieces[text[1:]])
            words = piece.tokens if piece else self._parse(text)
            if words and tokens and (paused or text.startswith(_PAUSES)):
                words = (replace(words[0], after_pause=True), *words[1:])
            paused = text.endswith(_PAUSES)
            tokens += words
            parts += [part or (CONTENT if piece else GLUE)] * len(words)
            pieces += [*[None] * (len(words) - 1), piece][: len(words)]
        return Drawn(tuple(tokens), tuple(parts), _labels(expansion), tuple(pieces))


def _labels(expansion: Expansion) -> dict[str, str]:
    """Inner rules come first, and the first label that a forest is given holds."""
    labels: dict[str, str] = {}
    for line, _ in expansion.effects:
        for effect in line.effects.split(";") if line.place.startswith(FILE) else ():
            forest, _, label = effect.strip().partition(" ")
            if forest != SLOT and label not in CHOICES.get(forest, ()):
                raise DomainError(f"{line.place}: '{effect.strip()}' is no effect of a follow-up.")
            labels.setdefault(forest, label)
    return DEFAULTS | labels


def _as_spoken(drawn: Drawn) -> Drawn:
    return replace(drawn, sentence=tuple(replace(token, after_pause=False) for token in drawn.sentence))
