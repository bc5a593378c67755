"""Questions with their answers, and the database that they are about."""

from __future__ import annotations

import datetime as dt
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random

from askaloud.core.domain import Domain
from askaloud.core.frame import Condition, Frame
from askaloud.matcher.decisions import Decider
from askaloud.matcher.kct import Forest
from askaloud.matcher.matcher import Matcher
from askaloud.parser.linking.catalog import Catalog
from askaloud.parser.linking.likeness import Usage
from askaloud.parser.linking.linker import Linker
from askaloud.parser.sentence import Name
from askaloud.pipeline.names import make_parser
from askaloud.sqlgen.database import QUESTION_SECONDS, Database
from askaloud.training.examples import DEFAULT_TODAY
from askaloud.training.judging import Reference


@dataclass(frozen=True, slots=True)
class Case:
    text: str
    kind: str  # the file or the rule that it comes from
    frame: Frame | None  # None if no frame means the same, or the question is one to refuse
    reference: Reference | None  # None for one to refuse
    earlier: Frame | None = None  # the last turn's
    scored: bool = True  # whether the reference tells right from wrong; one with no rows does not
    weight: float = 1.0
    today: dt.date = DEFAULT_TODAY
    place: str = ""  # its file and line, for a user's own example
    fold: int = 0


@dataclass(frozen=True, slots=True)
class Source:
    name: str  # sources of one database share it
    domain: Domain
    names: Sequence[Name]
    cases: Sequence[Case]
    usage: Usage = field(default_factory=dict)
    terms: Sequence[tuple[str, Condition]] = ()
    own_names: bool = False  # as `Matcher` takes it
    url: str | None = field(default=None, repr=False)  # in place of the domain's own; it may hold a password
    seconds: float = QUESTION_SECONDS

    def open(self) -> Database:
        return Database(self.domain, self.url, seconds=self.seconds)

    def matcher(self, forests: Mapping[str, Forest] = {}) -> Matcher:
        return Matcher(
            Linker(Catalog(self.domain, self.terms), self.names, self.usage), forests, self.own_names
        )

    def deciders(self, matcher: Matcher, wanted: Callable[[Case], object]) -> Iterator[tuple[Case, Decider]]:
        parser = make_parser(self.domain, self.names, matcher.linker.known_words)
        for case in filter(wanted, self.cases):
            yield case, matcher.decider(parser.parse(case.text, case.today), case.earlier)


def as_spoken(text: str, random: Random) -> str:
    """Examples are written with care. Speech, and most typing, has no capitals, quotes or full stops."""
    text = re.sub(r"""["?]|(?<!\w)'|'(?!\w)|\.(?!\S)""", "", text.lower())
    return text if random.random() < 0.3 else text.replace(", ", " ")
