"""How a model did on examples that it was grown without."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Validation:
    cases: int
    right: int
    wrong: int  # the rest were refused
