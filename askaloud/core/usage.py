"""What a domain's example SQL reveals about its database."""

from collections import Counter
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Usage:
    examples: int = 0
    joins: Counter[tuple[str, ...]] = field(default_factory=Counter)  # sorted pairs of columns
    named: set[str] = field(default_factory=set)  # columns that are compared with text
    nested: bool = False  # whether tables meet in subqueries more often than in joins
    tables: set[str] = field(default_factory=set)  # all that the examples select from
    # Pairs of a column and the one that a subquery holds it against.
    matched: set[tuple[str, str]] = field(default_factory=set)
