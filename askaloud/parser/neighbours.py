"""What a span takes from those beside it."""

from collections.abc import Iterable, Iterator

from askaloud.grammars.language import Language
from askaloud.parser.spans import Span
from askaloud.parser.words import Word


def with_joints(spans: Iterable[Span], language: Language) -> Iterator[Span]:
    """Says the dash of "BOS-DEN" and "Mon-Fri" as "to". A slash that joins other words is "or"."""
    before = None
    for span in spans:
        first = span.words[0]
        if before and first.joint:
            if _alike(before, span) and (first.joint == "-" or span.entries or _is_code(span)):
                yield _said(language.settings["to"], first)
            elif first.joint == "/" and language.settings["or"] not in (before.text, span.text):
                yield _said(language.settings["or"], first)
        yield (before := span)


def _alike(left: Span, right: Span) -> bool:
    if {meaning.label for meaning in left.meanings} & {meaning.label for meaning in right.meanings}:
        return True
    return all(span.entries or _is_code(span) for span in (left, right)) and (
        _is_code(left) or _is_code(right)
    )


def _is_code(span: Span) -> bool:
    unknown = not span.meanings and span.words[0].upper
    return (
        unknown or any(entry.code for entry in span.entries) or any(m.label == "code" for m in span.meanings)
    )


def _said(text: str, following: Word) -> Span:
    return Span([Word(text, following.joint, following.start, following.start)])
