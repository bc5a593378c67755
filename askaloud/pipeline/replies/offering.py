"""Asking back, in place of a dead end."""

from collections.abc import Sequence

from askaloud.core.domain import Domain
from askaloud.core.sayings import in_language, say
from askaloud.core.wording import restate
from askaloud.matcher.reading import Reading

MOST_OPTIONS = 3  # a listener can't hold more in mind


def offered(reading: Reading, domain: Domain) -> dict[str, Reading]:
    """What a refused or doubted reading may mean, by its words, the likeliest first."""
    found: dict[str, Reading] = {}
    for offer in reading.offers or ([reading] if reading.accepted else []):
        if offer.frame and len(found) < MOST_OPTIONS:
            found.setdefault(restate(offer.frame, domain), offer)
    return found


def asking_back(reading: Reading, options: Sequence[str], language: str) -> str:
    if reading.refusal:
        cause = in_language(reading.refusal.reason, language)
    else:
        cause = say(
            language, "reply.unsure_of" if reading.passed_over else "reply.unsure", reading.passed_over
        )
    numbered = [f"({n}) {words}" for n, words in enumerate(options, 1)] if options[1:] else options
    question = say(language, "reply.do_you_mean", say(language, "reply.or_option").join(numbered))
    return f"{cause} {question}" if options else cause
