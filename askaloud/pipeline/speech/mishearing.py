"""Asking back when the doubt is about what was said, not about what it means."""

from dataclasses import replace
from itertools import takewhile

from askaloud.matcher.reading import Reading, Refusal
from askaloud.pipeline.speech.choosing import Choice

LEAST_HEARD = 0.65  # a wrong answer costs twice as much as none, so the odds must be about two to one
CLOSE = 0.3  # of the chosen meaning's weight: a refused question that is so near to a sound one may be that
WORTH_OFFERING = 0.1  # of the same
MOST_QUOTED = 4  # words; a longer difference is no help to the listener
MOSTLY_OTHER = 0.5  # of the list, so that no question is offered to somebody who has asked none

BREAKS_OFF = Refusal("recording_is_whole", "The recording breaks off, so I may have missed the end.")
NOT_FOR_US = Refusal("heard_clearly", "That didn't sound like a question for me.")


def as_heard(choice: Choice) -> Reading:
    """The chosen reading, or a refusal that offers what may have been said."""
    best, *rivals = choice.meanings
    reading = best.reading
    offers = tuple(
        meaning.reading
        for meaning in choice.meanings
        if meaning.reading.accepted and meaning.weight >= WORTH_OFFERING * best.weight
    )
    if not reading.accepted:
        is_disputed = any(rival.weight >= CLOSE * best.weight for rival in rivals)
        is_worth_asking = is_disputed and not reading.offers and choice.other_talk < MOSTLY_OTHER
        return replace(reading, offers=offers) if is_worth_asking else reading
    if best.hypothesis.breaks_off:
        return replace(reading, refusal=BREAKS_OFF, offers=offers)
    if choice.heard >= LEAST_HEARD:
        return reading
    if choice.other_talk >= MOSTLY_OTHER:
        return replace(reading, refusal=NOT_FOR_US, offers=())
    doubt = _doubt(best.hypothesis.text, rivals[0].hypothesis.text if rivals else "")
    return replace(reading, refusal=Refusal("heard_clearly", doubt), offers=offers)


def _doubt(chosen: str, rival: str) -> str:
    """Names the stretch in which the two differ."""
    both = [chosen.split(), rival.split()]
    for _ in range(2):  # from the front, and then from the back
        shared = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(*both, strict=False))))
        both = [words[shared:][::-1] for words in both]
    if not rival or max(map(len, both)) > MOST_QUOTED:
        return "I'm not sure that I heard that right."
    quoted = [f"'{' '.join(words)}'" for words in both if words]
    return f"I'm not sure whether I heard {' or '.join(quoted)}."
