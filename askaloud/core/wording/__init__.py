"""Frames in plain words, with the names and phrases that the domain gives and the sayings of its language.

Two frames that may give different rows never read the same, as long as the domain's own `say` and `phrases`
don't.
"""

from askaloud.core.domain import Domain
from askaloud.core.frame import Attribute, Condition, Frame, Ranking
from askaloud.core.wording.attributes import name_attribute, name_extreme
from askaloud.core.wording.conditions import name_condition
from askaloud.core.wording.frames import Restatement, restate, restatement, scope_of

__all__ = [
    "Restatement",
    "attribute_words",
    "condition_words",
    "ranking_words",
    "restate",
    "restatement",
]


def attribute_words(attribute: Attribute, domain: Domain, frame: Frame | None = None) -> str:
    """Within a frame it says whose column it is. On its own it is a heading."""
    return name_attribute(attribute, scope_of(domain, frame))


def condition_words(condition: Condition, domain: Domain, frame: Frame | None = None) -> str:
    """Within a frame: "whose supplier's city is Bonn". On its own: "with city Bonn"."""
    return name_condition(condition, scope_of(domain, frame))


def ranking_words(ranking: Ranking, domain: Domain, frame: Frame | None = None) -> str:
    return domain.phrases.get(str(ranking)) or name_extreme(ranking, scope_of(domain, frame))
