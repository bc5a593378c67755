"""The outline: a question as a list of parts, each with the word that says it.

The forests fill an outline in, `framing` turns it into a frame, and training finds one for each example.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum

from askaloud.core.frame import Aggregate, Condition
from askaloud.parser.linking.catalog import Item

TOP = -1  # the scope of a part that belongs to no inner phrase


class Role(StrEnum):
    """What a word makes the query do with the part's target."""

    NONE = "none"
    SHOW = "show"  # "the NAMES of ..."
    WHOLE = "whole"  # "all INFORMATION on ...": every column of a table
    COUNT = "count"  # "how MANY ..."
    AGGREGATE = "aggregate"  # "the AVERAGE ..."
    SHARE = "share"  # "what PERCENTAGE of ...": the last test's rows among those of the others
    PER = "per"  # "the average spend per ORDER": the total is shared out among these
    BEST = "best"  # "the OLDEST ..."
    SORT = "sort"  # "ORDERED by ..."
    LIMIT = "limit"  # "the top THREE"
    TEST = "test"  # "... from FRANCE"
    HAS = "has"  # "... that have REVIEWS"
    LACKS = "lacks"  # "... with NO reviews"
    NEST = "nest"  # "older THAN ...", "in the TOWN that ...": the target is held against an inner phrase
    VERSUS = "versus"  # "... than its PRICE": a nest's inner phrase is another column of the same row


SHOWING = (Role.SHOW, Role.WHOLE, Role.COUNT, Role.AGGREGATE, Role.SHARE)
RANKING = (Role.BEST, Role.SORT)
TESTING = (Role.TEST, Role.HAS, Role.LACKS, Role.NEST)


class Mode(StrEnum):
    PLAIN = "plain"
    NOT = "not"
    NEVER = "never"  # no row with the same shown value meets the test


class Joint(StrEnum):
    """How a test joins the one before it."""

    AND = "and"
    OR = "or"
    WITH = "with"  # an "and" that stays inside the earlier test's "or" or "not"
    BOTH = "both"  # another row may meet it: "towns with both a zoo and a port"


class Grain(StrEnum):
    """What makes two answers the same one, when rows are grouped or matched up."""

    VALUES = "values"  # "which colour is the commonest"
    ROWS = "rows"  # "the colour of the plant with the most orders"


@dataclass(frozen=True, slots=True)
class Part:
    role: Role
    at: int | None  # the token that says it; None if it is kept from the last turn
    target: Item | None = None  # a limit has none
    aggregate: Aggregate | None = None
    descending: bool = False
    operator: str = "="
    condition: Condition | None = None  # a test's own, before its mode and joint
    count: int = 0  # a limit's, or the place of "the third highest"
    through: Item | None = None  # the role whose row holds what is shown
    factor: float = 1  # turns what is shown into the unit that is asked for
    mode: Mode = Mode.PLAIN
    joint: Joint = Joint.AND
    is_last_answer: bool = False  # a test for being among the last turn's rows, which it ranked or counted
    of_totals: bool = False  # a nest holds each group's total against the average one, or a named row's
    sets_apart: bool = False  # what is shown heads groups, within each of which the best is found
    implied: bool = False  # it follows from the wording, and no forest chose it
    scope: int = TOP  # the `at` of the nest whose inner phrase it is in


@dataclass(frozen=True, slots=True)
class Outline:
    parts: tuple[Part, ...]
    follows: bool = False  # it builds on the last turn
    distinct: bool = False
    grain: Grain = Grain.VALUES
    via: Mapping[int, tuple[str, ...]] = field(default_factory=dict)  # by scope, as `Frame.via`

    @property
    def shown(self) -> list[Part]:
        return [part for part in self.parts if part.role in SHOWING]

    def swapped(self, old: Part, new: Part) -> "Outline":
        return replace(self, parts=tuple(new if part is old else part for part in self.parts))
