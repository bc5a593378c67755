"""Asking one short question in place of guessing, and understanding the reply."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from askaloud.core.domain import Domain
from askaloud.core.frame import Frame
from askaloud.core.nouns import noun
from askaloud.core.sayings import say
from askaloud.core.wording import condition_words, restatement
from askaloud.matcher.reading import Reading, Refusal
from askaloud.matcher.tailored.matcher import AnyReading, TailoredMatcher
from askaloud.parser.sentence import Sentence, Token
from askaloud.pipeline.dialogue.labels import NTH
from askaloud.pipeline.dialogue.state import Option, TurnReading
from askaloud.pipeline.replies.chips import chips_of, with_inherited

ASKS_WHICH = "asks_which"


def asking_which(
    readings: Sequence[TurnReading], domain: Domain, earlier: Frame | None = None
) -> TurnReading:
    """A question that names each reading by what the others lack."""
    readings = readings[: len(NTH)]
    texts = [_new_chips(reading.frame, domain, earlier) if reading.frame else [] for reading in readings]
    shared = set(texts[0]).intersection(*texts)
    options = []
    for reading, own in zip(readings, texts, strict=True):
        words = (
            " ".join(text for text in own if text not in shared)
            or " ".join(own)
            or say(domain.language, "reply.the_same")
        )
        options.append(Option(words, replace(reading, decisions=())))
    return offering(options, readings[0].sentence)


def _new_chips(frame: Frame, domain: Domain, earlier: Frame | None) -> list[str]:
    chips = chips_of(restatement(frame, domain))
    return [
        chip.text
        for chip in (with_inherited(chips, frame, earlier) if earlier else chips)
        if not chip.inherited
    ]


def offering(options: Sequence[Option], sentence: Sentence) -> TurnReading:
    question = f"Do you mean {', or '.join(option.words for option in options)}?"
    return TurnReading(sentence, None, 1.0, Refusal(ASKS_WHICH, question), options=tuple(options))


def each_value(
    refused: Reading, sentence: Sentence, read: Callable[[Sentence], AnyReading]
) -> list[AnyReading]:
    """If a name with several values is the cause of the refusal, the sound readings that give it one each."""
    if not (refused.refusal and refused.refusal.rule == "value_is_clear"):
        return []
    for at, token in enumerate(sentence):
        labels = [meaning.label for meaning in token.meanings]
        rivals = [meaning for meaning in token.meanings if labels.count(meaning.label) > 1]
        narrowed = (replace(token, meanings=(meaning,)) for meaning in rivals[: len(NTH) + 1])
        readings = [read((*sentence[:at], one, *sentence[at + 1 :])) for one in narrowed]
        sound = list({reading.frame: reading for reading in readings if reading.accepted}.values())
        if sound:
            return sound if len(sound) <= len(NTH) else []
    return []


def named_by(
    reply: Sentence, options: Sequence[Option], parse: Callable[[str], Sentence], matcher: TailoredMatcher
) -> Option | None:
    """The option that the reply repeats a part of, such as "to" or "the destination", if it adds nothing."""
    said = [(token, _senses(token, matcher)) for token in reply]
    offered = [_option_senses(option, parse, matcher) for option in options]
    anywhere = set().union(*offered)
    if any(
        senses.isdisjoint(anywhere) and (token.meanings or not _is_filler(token)) for token, senses in said
    ):
        return None
    telling = [senses for _, senses in said if not senses.isdisjoint(anywhere)]
    fitting = [o for o, own in zip(options, offered, strict=True) if all(senses & own for senses in telling)]
    return fitting[0] if len(fitting) == 1 else None


def _option_senses(option: Option, parse: Callable[[str], Sentence], matcher: TailoredMatcher) -> set[object]:
    domain, frame = matcher.domain, option.reading.frame
    offered = (
        [c for c in frame.constraints() if condition_words(c, domain, frame) in option.words] if frame else []
    )
    words = [option.words, *(noun(constraint.column, domain) for constraint in offered)]
    return {sense for token in parse(" ".join(words)) for sense in _senses(token, matcher)}


def _senses(token: Token, matcher: TailoredMatcher) -> set[object]:
    """A word, its values, and the domain's sets of words that mean much the same."""
    return {
        token.text,
        *token.meanings,
        *(f"@{name}" for name in matcher.vocabulary.words.get(token.text, ())),
    }


def _is_filler(token: Token) -> bool:
    return bool(token.kinds) and "negation" not in token.kinds
