"""A phrase folded into one token, whose value is the phrase's frame."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from askaloud.core.domain import Domain
from askaloud.core.frame import Constraint, Frame
from askaloud.matcher.kct import Sample
from askaloud.matcher.reading import Reading
from askaloud.matcher.tailored.outline import TailoredOutline
from askaloud.parser.sentence import Meaning, Sentence, Token


@dataclass(frozen=True, slots=True)
class InnerPhrase(Token):
    inner: Sentence = ()  # which may hold phrases in turn
    frame: Frame = field(default=Frame(""))
    column: str = ""  # the one that the frame gives values of
    # When asking: how the frame was found, and the sample in which the trees saw a phrase start.
    reading: Reading | None = field(default=None, compare=False)
    start: Sample | None = field(default=None, compare=False)


def make_phrase(inner: Sentence, frame: Frame, column: str, labels: Sequence[str]) -> InnerPhrase:
    return InnerPhrase(
        text=" ".join(token.text for token in inner),
        written=" ".join(token.written for token in inner),
        meanings=tuple(Meaning(label, frame) for label in labels),  # type: ignore[arg-type]
        inner=inner,
        frame=frame,
        column=column,
    )


def phrases_in(sentence: Sentence) -> Iterator[InnerPhrase]:
    """The phrases at every depth, each before those inside it."""
    for token in sentence:
        if isinstance(token, InnerPhrase):
            yield token
            yield from phrases_in(token.inner)


def phrase_labels(outlines: Sequence[TailoredOutline]) -> dict[str, list[str]]:
    """For each column that the examples' phrases give, the classes of name that such a phrase stands for."""
    phrases = (phrase for outline in outlines for phrase in phrases_in(outline.sentence))
    return {phrase.column: [meaning.label for meaning in phrase.meanings] for phrase in phrases}


def unfolded(sentence: Sentence) -> Sentence:
    """The sentence as the parser gave it."""
    nested = (unfolded(token.inner) if isinstance(token, InnerPhrase) else (token,) for token in sentence)
    return tuple(token for tokens in nested for token in tokens)


def answer_column(frame: Frame, domain: Domain) -> str | None:
    """The one column that a frame gives values of, if it can stand for a value at all."""
    columns = [str(attribute) for attribute in frame.show] or domain.table(frame.subject).key
    return columns[0] if len(columns) == 1 else None


def simplified(frame: Frame, domain: Domain) -> Frame:
    """Join levels that are about the same rows, as in "the height of [the oldest tower]"."""
    where = tuple(
        replace(test, value=simplified(test.value, domain))
        if isinstance(test, Constraint) and isinstance(test.value, Frame)
        else test
        for test in frame.where
    )
    match where:
        case (Constraint(column, "=", Frame() as inner),) if (
            inner.subject == frame.subject
            and domain.table(frame.subject).key == (column,)
            and not (inner.show or inner.group or inner.limit or frame.group)
            # Where rows share a key, the nested form also takes in the rows that the inner frame left out.
            and not domain.table(frame.subject).shared_key
        ):
            return replace(frame, where=inner.where, best=(*inner.best, *frame.best))
    return replace(frame, where=where)
