"""One frame that the search found, with all that is known of it."""

from __future__ import annotations

from dataclasses import dataclass

from askaloud.core.frame import Frame
from askaloud.core.joins import Way
from askaloud.matcher.accounting import Account
from askaloud.matcher.reading import Refusal
from askaloud.matcher.search import Derivation


@dataclass(frozen=True, slots=True)
class Proposal:
    frame: Frame
    derivation: Derivation  # the likeliest that gives it
    log_probability: float  # of all that do
    passed: Way
    account: Account
    broken: Refusal | None  # a meta-rule
