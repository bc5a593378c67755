"""Labelled turns, drawn from the language's follow-up templates and filled with the domain's words."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from copy import copy
from dataclasses import dataclass, replace
from itertools import islice, pairwise
from pathlib import Path
from random import Random

from askaloud import grammars
from askaloud.core.domain import Domain
from askaloud.parser.sentence import Sentence, Token
from askaloud.pipeline.dialogue import labels
from askaloud.pipeline.dialogue.tagging import kinds_of_turn
from askaloud.support.errors import DomainError
from askaloud.training.dialogue.fillers import Fillers, Piece, damped
from askaloud.training.templates import Expansion, Templates, read_rules

FILE = "followups.txt"
_MARK = re.compile(r"(\{=?\w+|\}|@\w+)")
_PART = re.compile(r"\{(=?\w+)")
_WORD = re.compile(r"@\w+|(?<![{=\w])[^\W\d]+")
_MADE_UP = ("zorb", "quib")  # how the templates begin a word that stands for any unknown one
_PAUSES = tuple(",.:")
_SPOKEN = 0.4  # the share of turns that lose their pauses, as speech does
_SELDOM = 4  # with fewer turns of a wording, what the trees make of it depends on the draw
_DRAWS_PER_LINE = 25  # of a rule that adds to the fillers
# A rule of one of these names adds its words to the fillers of that name.
_FILLED_RULES = ("slot", "slot_also", "best", "best_phrase", "kind", "phrase")
_OWN_SHARE = 0.3  # how much of those fillers such a rule makes up


@dataclass(frozen=True, slots=True)
class Drawn:
    sentence: Sentence
    parts: tuple[str, ...]
    labels: dict[str, str]  # by forest
    pieces: tuple[Piece | None, ...]  # for each token, the piece that ends there

    def device(self) -> str:
        meant = [part for part in self.parts if part.startswith(labels.MEANS)]
        return next((part for part in (*meant, *labels.DEVICES) if part in self.parts), labels.GLUE)

    def kinds(self) -> list[str]:
        """The labels that set it apart from a plain follow-up."""
        if self.labels.get(labels.REPLY, labels.NO_REPLY) != labels.NO_REPLY:
            return [labels.REPLY]
        if self.labels[labels.MOVE] != labels.FOLLOW:
            return [self.labels[labels.MOVE]]
        return kinds_of_turn(self.labels[labels.MANNER], self.labels[labels.TARGET], self.device())


def is_made_up(token: Token) -> bool:
    return token.text.startswith(_MADE_UP)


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
    common = {name: lines for name, lines in templates.rules.items() if name not in _FILLED_RULES}
    followups.rules = common | rules
    return followups


class Drawer:
    def __init__(
        self, templates: Templates, fillers: Fillers, parse: Callable[[str], Sentence], domain: Domain
    ) -> None:
        self._templates, self._fillers, self._parse, self._domain = templates, fillers, parse, domain
        self._random = Random(0)
        self._seen: Counter[tuple[object, ...]] = Counter()
        self._add_names_by_label()
        for rule in _FILLED_RULES:
            self._add_to_fillers(rule)

    def draw(self, rule: str, count: int) -> Iterator[Drawn]:
        """Turns as often as the weights say. One that needs something which this domain lacks is left out."""
        draws = (self._keep(self._templates.expand(rule, self._random)) for _ in range(4 * count))
        return islice(filter(None, draws), count)

    def draw_rare(self, rule: str, tries: int) -> Iterator[Drawn]:
        """Only those with a pair of words that turns of their meaning have seldom had so far."""
        for _ in range(tries):
            expansion = self._templates.expand(rule, self._random)
            if min(self._seen[pair] for pair in _pairs(expansion)) < _SELDOM and (
                drawn := self._keep(expansion)
            ):
                yield drawn

    def _keep(self, expansion: Expansion) -> Drawn | None:
        drawn = self._fill(expansion)
        if not (drawn and drawn.sentence) or (labels.BACK in drawn.parts and not self._domain.opposites):
            return None
        self._seen.update(_pairs(expansion))
        return _as_spoken(drawn) if self._random.random() < _SPOKEN else drawn

    def words(self, rule: str) -> list[str]:
        return [line.words for line in self._templates.rules.get(rule, ())]

    def _add_names_by_label(self) -> None:
        """A word such as "day" names any slot that dates fill, and the common ones more often."""
        pieces = self._fillers.pieces
        for (slot, label), count in sorted(Counter((p.slot, p.label) for p in pieces["value"]).items()):
            if (rule := f"name_of_{label}") in self._templates.rules:
                pieces["slot"] += [Piece(d.sentence, slot) for d in self.draw(rule, 3 * damped(count))]

    def _add_to_fillers(self, rule: str) -> None:
        if lines := self._templates.rules.get(rule):
            pieces = self._fillers.pieces[rule]
            count = max(_DRAWS_PER_LINE * len(lines), round(len(pieces) * _OWN_SHARE))
            drawn = list(self.draw(rule, _DRAWS_PER_LINE * len(lines)))
            chosen = self._random.choices(drawn, k=count) if drawn else []
            pieces += [Piece(d.sentence, d.labels.get(labels.SLOT, "")) for d in chosen]

    def _fill(self, expansion: Expansion) -> Drawn | None:
        tokens: list[Token] = []
        parts: list[str] = []
        pieces: list[Piece | None] = []
        part, paused = "", False
        for text in filter(None, map(str.strip, _MARK.split(expansion.text))):
            if text.startswith(("{", "}")):
                part = text[1:]
                if part and part not in labels.PARTS and not part.startswith(labels.MEANS):
                    raise DomainError(f"{FILE}: '{part}' is not one of {', '.join(labels.PARTS)}.")
                continue
            piece = None
            if text.startswith("@"):
                if not self._fillers.pieces.get(text[1:]):
                    return None
                piece = self._random.choice(self._fillers.pieces[text[1:]])
            words = piece.tokens if piece else self._parse(text)
            if words and tokens and (paused or text.startswith(_PAUSES)):
                words = (replace(words[0], after_pause=True), *words[1:])
            paused = text.endswith(_PAUSES)
            tokens += words
            parts += [part or (labels.CONTENT if piece else labels.GLUE)] * len(words)
            pieces += [*[None] * (len(words) - 1), piece][: len(words)]
        return Drawn(tuple(tokens), tuple(parts), _labels(expansion), tuple(pieces))


def _pairs(expansion: Expansion) -> Iterator[tuple[object, ...]]:
    """Of words and unfilled gaps, each with what the turn means. Numbers make nothing rare."""
    effects = {*_PART.findall(expansion.text)} - {labels.CONTENT, labels.THEM, labels.IT}
    meaning = frozenset((*_labels(expansion).items(), *effects))
    return ((meaning, *pair) for pair in pairwise(["", *_WORD.findall(expansion.text), ""]))


def _labels(expansion: Expansion) -> dict[str, str]:
    """Inner rules come first, and the first label that a forest is given holds."""
    given: dict[str, str] = {}
    for line, _ in expansion.effects:
        for effect in line.effects.split(";") if line.place.startswith(FILE) else ():
            forest, _, label = effect.strip().partition(" ")
            if forest != labels.SLOT and label not in labels.CHOICES.get(forest, ()):
                raise DomainError(f"{line.place}: '{effect.strip()}' is no effect of a follow-up.")
            given.setdefault(forest, label)
    return labels.DEFAULTS | given


def _as_spoken(drawn: Drawn) -> Drawn:
    return replace(drawn, sentence=tuple(replace(token, after_pause=False) for token in drawn.sentence))
