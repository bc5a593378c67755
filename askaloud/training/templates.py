"""Templates: a weighted grammar whose sentences come with their effects on a frame.

    [question]
    3: (show|list) <ask>? products from $brand => subject product; product.brand = $1

A line is one alternative of the rule above it, and "3:" is its weight. `<rule>` expands another rule, and
`$name` does the same, or draws a member of that entity class, and keeps the words for an effect.
"""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from askaloud import grammars
from askaloud.core.domain import Domain
from askaloud.parser.sentence import Name
from askaloud.pipeline.records import read_text
from askaloud.support.errors import DomainError

_LINE = re.compile(r"(?:(?P<weight>\d*[.,]?\d+) ?:(?!\d) ?)?(?P<words>.*?)(?:\s*=>(?P<effects>.*))?")
_CHOICE = re.compile(r"\(([^()]*)\)")
_REFERENCE = re.compile(r"<(?P<rule>\w+)>(?P<optional>\?)?|\$(?P<capture>[^\W\d]\w*)")
_COMMENT = re.compile(r"^#.*| # [^']*$")
_STRAY = re.compile(r"[-=] ?>|[()|\[\]→⇒]|<\w+(?![\w{])|(?<![\w}])\w+>")
_DEEPEST = 30  # rules within rules; one that goes deeper is calling itself for ever
_MOST_STEPS = 2000  # rules expanded for one sentence


@dataclass(frozen=True, slots=True)
class Capture:
    rule: str
    words: str
    name: Name | None  # set when the words are a member of an entity class


@dataclass(frozen=True, slots=True)
class Alternative:
    weight: float
    words: str
    effects: str
    place: str


@dataclass(slots=True)
class Expansion:
    text: str = ""
    effects: list[tuple[Alternative, Sequence[Capture]]] = field(default_factory=list)
    steps: int = 0


class Templates:
    def __init__(self, paths: Iterable[Path], names: Iterable[Name]) -> None:
        """A later file's rule replaces an earlier file's rule of that name."""
        self.rules: dict[str, list[Alternative]] = {}
        for path in paths:
            self.rules |= read_rules(path)
        self._members: dict[str, list[Name]] = {}
        for name in names:
            self._members.setdefault(name.label, []).append(name)

    @classmethod
    def of(cls, domain: Domain, names: Iterable[Name]) -> Templates:
        """The language's common phrases, then the domain's own templates."""
        paths = (
            Path(grammars.__file__).parent / domain.language / "phrases.txt",
            domain.folder / "templates.txt",
        )
        return cls([path for path in paths if path.is_file()], names)

    def expand(self, rule: str, random: Random) -> Expansion:
        expansion = Expansion()
        expansion.text = " ".join(self._expand(rule, random, expansion, 0).split())
        return expansion

    def _expand(self, rule: str, random: Random, expansion: Expansion, depth: int) -> str:
        if not (alternatives := self.rules.get(rule)):
            raise DomainError(
                f"The templates use '{rule}', which is neither a rule nor a class with members."
            )
        weights = [alternative.weight for alternative in alternatives]
        if not 0 < sum(weights) < math.inf:
            raise DomainError(f"{alternatives[0].place}: the rule '{rule}' needs a weight above 0.")
        chosen = random.choices(alternatives, weights)[0]
        expansion.steps += 1
        if depth > _DEEPEST or expansion.steps > _MOST_STEPS:
            raise DomainError(f"{chosen.place}: the rule '{rule}' expands without end.")
        words, changed = chosen.words, 1
        while changed:
            words, changed = _CHOICE.subn(lambda found: random.choice(found[1].split("|")), words)
        captures: list[Capture] = []

        def fill(found: re.Match[str]) -> str:
            if found["optional"] and random.random() < 0.5:
                return ""
            if found["rule"]:
                return self._expand(found["rule"], random, expansion, depth + 1)
            label = found["capture"]
            name = random.choice(self._members[label]) if label in self._members else None
            said = _written(name) if name else self._expand(label, random, expansion, depth + 1)
            captures.append(Capture(label, said, name))
            return said

        words = _REFERENCE.sub(fill, words)
        if chosen.effects:
            expansion.effects.append((chosen, captures))
        return words


def _written(name: Name) -> str:
    return name.phrase if name.code else name.phrase.lower()


def read_rules(path: Path) -> Mapping[str, list[Alternative]]:
    rules: dict[str, list[Alternative]] = {}
    alternatives = None
    for number, written in enumerate(read_text(path).split("\n"), 1):
        line, place = _COMMENT.sub("", " ".join(written.split())), f"{path.name}:{number}"
        if heading := re.fullmatch(r"\[([^\[\]]+)]", line):
            name = heading[1].strip()
            alternatives = rules.setdefault("question" if name.lower() == "question" else name, [])
        elif line and (found := _LINE.fullmatch(line)):
            if alternatives is None:
                raise DomainError(f"{place}: a line such as [question] must come first.")
            _check_notation(found["words"], place)
            weight = float((found["weight"] or "1").replace(",", "."))
            alternatives.append(
                Alternative(weight, found["words"], (found["effects"] or "").strip("; "), place)
            )
    return rules


def _check_notation(words: str, place: str) -> None:
    """A mark that is left over would be learned as a word, and the line's meaning lost."""
    changed = 1
    while changed:
        words, changed = _CHOICE.subn(lambda found: found[1].replace("|", " "), words)
    if stray := _STRAY.search(_REFERENCE.sub("", words)):
        raise DomainError(
            f"{place}: '{stray[0]}' is out of place. The marks are [rule], (a|b), <rule> and =>."
        )
