"""Whole turns that steer a conversation: "yes", "the second", "undo"."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache

from askaloud.grammars.language import load_language
from askaloud.matcher.reading import Refusal
from askaloud.parser.sentence import Sentence
from askaloud.pipeline.dialogue.state import Option, TurnReading

NEITHER = Refusal("neither_was_meant", "Then please put it in other words.")


@cache
def reply_words(language: str) -> Mapping[str, tuple[str, ...]]:
    return load_language(language).lists("replies")


def says(sentence: Sentence, kind: str, language: str) -> bool:
    """Whether the turn is one of these phrases, with nothing but padding around it."""
    words = reply_words(language)
    said = f" {' '.join(token.text for token in sentence)} "
    return any(
        f" {phrase} " in said
        and set(said.replace(f" {phrase} ", " ", 1).split()) <= {*words["padding"], *words[kind]}
        for phrase in words[kind]
    )


def taken_option(sentence: Sentence, options: Sequence[Option], language: str) -> TurnReading | None:
    """None if the turn is no plain reply. The person has confirmed what it gives, so no doubt is left."""
    padding = reply_words(language)["padding"]
    content = [token for token in sentence if token.text not in padding] or [
        t for t in sentence if t.meanings
    ]
    numbers = [m.value for token in content for m in token.meanings if m.label in ("ordinal", "number")]
    if len(content) == 1 and numbers and numbers[0] in range(1, len(options) + 1):
        return replace(options[int(numbers[0]) - 1].reading, probability=1.0)  # type: ignore[arg-type]
    if says(sentence, "no", language):
        return TurnReading(sentence, None, 1.0, NEITHER)
    if says(sentence, "yes", language) and options[0].is_proposed:
        return replace(options[0].reading, probability=1.0)
    return None
