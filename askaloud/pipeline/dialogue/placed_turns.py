"""Follow-ups that sort the last answer, or take some places of its order."""

from collections.abc import Callable
from dataclasses import replace

from askaloud.core.domain import Domain
from askaloud.core.frame import Frame, Ranking
from askaloud.core.nouns import noun, plural
from askaloud.matcher.reading import Refusal
from askaloud.matcher.tailored.placing import Placing, usual_order
from askaloud.parser.listed_words import listed_words
from askaloud.parser.sentence import Sentence
from askaloud.pipeline.dialogue.labels import FOLLOW
from askaloud.pipeline.dialogue.lexicon import is_harmless
from askaloud.pipeline.dialogue.merging import as_a_set
from askaloud.pipeline.dialogue.pointing import without_pick
from askaloud.pipeline.dialogue.state import Context, TurnReading


def only_asks_for(words: slice, sentence: Sentence, frame: Frame, domain: Domain) -> bool:
    """Whether the turn has nothing beside these words but the asking itself."""
    lists, name = listed_words(domain.language, "places"), noun(f"{frame.subject}.*", domain)
    idle = {*lists["row"], *lists["sorting"], *lists["asking"], name, plural(name, domain.language)}
    rest = (*sentence[: words.start], *sentence[words.stop :])
    asking = {"determiner", "request", "wish", "polite", "speaker"}
    return all(t.text in idle or (is_harmless(t) and not asking.isdisjoint(t.kinds)) for t in rest)


def with_every_row(sentence: Sentence, context: Context, domain: Domain) -> TurnReading | None:
    """ "All of them", after a pick."""
    every = listed_words(domain.language, "places")["every row"]
    frame = without_pick(context.frame, domain)
    for at, token in enumerate(sentence if frame != context.frame else ()):
        if token.text in every and only_asks_for(slice(at, at + 1), sentence, frame, domain):
            return TurnReading(sentence, frame, context.confidence, move=FOLLOW, date=context.date)
    return None


def read_placed(
    placing: Placing,
    sentence: Sentence,
    context: Context,
    domain: Domain,
    read: Callable[[Sentence, Context], TurnReading],
) -> TurnReading:
    """`read` gives the follow-up that has the plain superlative in the phrase's place."""
    earlier = context.frame
    is_bare = only_asks_for(slice(placing.start, placing.end), sentence, earlier, domain)
    if placing.count is None and earlier.limit:  # sorting keeps the rows
        kept = as_a_set(earlier, domain)
        earlier = replace(kept, order=earlier.order) if isinstance(kept, Frame) else earlier
    if is_bare and (placing.end_counted or not placing.superlative):
        if placing.end_counted:
            earlier = without_pick(earlier, domain)
            order = earlier.order or earlier.best[-1:] or usual_order(earlier, domain)
            ends = (
                Ranking(each.attribute, each.descending != (placing.end_counted == "last"))
                for each in order[:1]
            )
            earlier = replace(earlier, best=(*earlier.best[: -1 if not earlier.order else None], *ends))
        reading = TurnReading(sentence, earlier, context.confidence, move=FOLLOW, date=context.date)
    else:
        words = placing.superlative if is_bare else placing.reduced(sentence)
        reading = read(words, replace(context, frame=earlier))
    if not (reading.accepted and reading.frame):
        return reading
    frame = placing.applied(reading.frame, sentence, domain)
    if isinstance(frame, Refusal):
        return replace(reading, refusal=frame)
    if placing.count is None and is_bare:
        frame = replace(earlier, order=frame.order)
    return replace(reading, frame=frame)
