"""What a part of a frame is worded within."""

from collections.abc import Callable
from dataclasses import dataclass

from askaloud.core.domain import Domain
from askaloud.core.frame import Frame


@dataclass(frozen=True, slots=True)
class Scope:
    domain: Domain
    frame: Frame | None  # none for a heading or a chip, which stands alone
    # A condition may hold a frame, and a total may hold conditions. These word such larger parts.
    nested_words: Callable[[Frame, Domain], str]
    filter_words: Callable[[Frame, Domain], str]
