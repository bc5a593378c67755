"""Asking back, in place of a dead end."""

from collections.abc import Sequence

from askaloud.core.domain import Domain
from askaloud.core.wording import restate
from askaloud.matcher.reading import Reading

MOST_OPTIONS = 3


def offered(reading: Reading, domain: Domain) -> dict[str, Reading]:
    """What a refused or doubted reading may mean, by its words, the likeliest first."""
    found: dict[str, Reading] = {}
    for offer in reading.offers or ([reading] if reading.accepted else []):
        if offer.frame and len(found) < MOST_OPTIONS:
            found.setdefault(restate(offer.frame, domain), offer)
    return found


def asking_back(reading: Reading, options: Sequence[str]) -> str:
    if reading.refusal:
        cause = reading.refusal.reason
    elif reading.passed_over:
        cause = f"I'm not sure what to do with '{reading.passed_over}'."
    else:
        cause = "I'm not sure enough of that."
    if len(options) < 2:
        return " ".join([cause, *(f"Do you mean: {words}?" for words in options)])
    return (
        f"{cause} Do you mean: " + "; or ".join(f"({n}) {words}" for n, words in enumerate(options, 1)) + "?"
    )
