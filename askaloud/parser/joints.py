"""Says the marks between spans in words."""

from collections.abc import Iterable

from askaloud.grammars.language import Language
from askaloud.parser.spans import Span
from askaloud.parser.words import Word

_LONGEST_UNKNOWN_CODE = 4  # letters


def with_joints(spans: Iterable[Span], language: Language) -> list[Span]:
    """The mark in "BOS-DEN", "BOS > DEN" and "Mon-Fri" is "to". A slash that joins other words is "or"."""
    to, either = language.settings["to"], language.settings["or"]
    said: list[Span] = []
    for span in spans:
        first = span.words[0]
        if said and first.joint:
            if _alike(said[-1], span) and (first.joint == "-" or _is_name(span)):
                said.append(_word(to, first.joint, first.start))
            elif first.joint == "/" and either not in (said[-1].text, span.text):
                said.append(_word(either, first.joint, first.start))
        elif span.entries and len(said) > 1 and said[-1].words[0].written == ">" and said[-2].entries:
            said[-1] = _word(to, ">", first.start) if _alike(said[-2], span) else said[-1]
        said.append(span)
    return said


def _alike(left: Span, right: Span) -> bool:
    if {meaning.label for meaning in left.meanings} & {meaning.label for meaning in right.meanings}:
        return not (left.paths and left.text.isalpha() and left.meanings[0].label in ("number", "ordinal"))
    return _is_name(left) and _is_name(right) and (_is_code(left) or _is_code(right))


def _is_name(span: Span) -> bool:
    return bool(span.entries) or _is_code(span)


def _is_code(span: Span) -> bool:
    if not span.meanings:
        return span.words[0].written.isupper() and 1 < len(span.text) <= _LONGEST_UNKNOWN_CODE
    return span.meanings[0].label == "code" or any(entry.code for entry in span.entries)


def _word(text: str, written: str, at: int) -> Span:
    return Span([Word(text, written, at, at)])
