"""What kind of thing each column holds, judged by its type, its name and its values."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from askaloud.sqlgen.schema import Census, Schema
from askaloud.survey.wording import Wording

# "name" is text that can be said; "text" is any other, such as prose or an address on the web.
Sort = Literal["secret", "name", "text", "number", "flag", "date", "time", "other"]

SAMPLE_SIZE = 200
_LONGEST_NAME = 8  # words
_SHAPES: dict[Sort, str] = {
    "secret": (  # password hashes, digests, web tokens, random keys and PEM
        r"\$\w+\$\S{20,}|pbkdf2\S+|[0-9a-fA-F]{32,}|eyJ[\w-]+\.[\w.-]+"
        r"|(?=.*\d)(?=.*[A-Z])(?=.*[a-z])[\w+/=]{32,}|-----BEGIN(?s:.*)"
    ),
    "date": r"\d{4}-\d\d-\d\d([ T]\d\d:\d\d.*)?",
    "time": r"\d\d:\d\d(:\d\d)?",
    "text": r"\S+@\S+|\w+://\S+|[-+()\d\s./:,]*|[0-9a-fA-F-]{36}|[\[{].*[\]}]",
}
_UNCOUNTED = Census(0, 0, 0)
YES = {"1", "true", "t", "yes", "y"}
_NO = {"0", "false", "f", "no", "n"}


@dataclass(frozen=True, slots=True)
class Profile:
    column: str
    words: str
    sort: Sort
    census: Census = _UNCOUNTED
    sample: Sequence[Any] = ()  # the commonest values first


def profile(column: str, schema: Schema, wording: Wording) -> Profile:
    words = wording.words(column)
    kind = schema.kind(column)
    if wording.looks_like("secret", words):
        return Profile(column, words, "secret")
    if kind == "other":
        return Profile(column, words, "other")
    sample = schema.sample(column, SAMPLE_SIZE)
    sort = _sort(kind, sample, wording.looks_like("identifier", words))
    return Profile(column, words, sort, schema.census(column), () if sort == "secret" else sample)


def _sort(kind: str, sample: Sequence[Any], identifier: bool) -> Sort:
    texts = {str(value).lower() for value in sample}
    if kind == "boolean" or (not identifier and texts & YES and texts & _NO and len(texts) == 2):
        return "flag"
    if any(isinstance(value, bytes) for value in sample):
        return "other"
    # SQLite's declared types bind nobody, so the values have the last word.
    strings = [value for value in sample if isinstance(value, str) and value]
    if not strings:
        declared: dict[str, Sort] = {"date": "date", "time": "time", "text": "name", "identifier": "text"}
        numeric = any(isinstance(value, int | float) for value in sample)
        return "number" if numeric else declared.get(kind, "number")
    for sort, shape in _SHAPES.items():
        fitting = sum(re.fullmatch(shape, value) is not None for value in strings)
        if fitting >= len(strings) * (0.5 if sort in ("secret", "text") else 1):
            return "text" if sort == "secret" and identifier else sort
    lengths = sorted(len(value.split()) for value in strings)
    return "name" if lengths[len(lengths) * 3 // 4] <= _LONGEST_NAME else "text"
