"""Stored values as a person would write them."""

import re
from decimal import Decimal
from functools import cache

from askaloud.core.domain import WEEKDAYS, Domain
from askaloud.core.frame import Attribute
from askaloud.core.sayings import say, sayings


@cache
def _sentence_parts(language: str) -> re.Pattern[str]:
    """Text that has one of these could be taken for part of the sentence around it."""
    first, inner = ("|".join(say(language, f"value.{key}_words").split()) for key in ("first", "inner"))
    return re.compile(rf"""^(?:$|\s|(?:{first})(?: |$))|[,()"]|\s$|\s\s|\b(?:{inner})\b""")


def unit_of(attribute: Attribute) -> str:
    """The column whose unit the attribute's values have, if any."""
    return "" if attribute.aggregate == "count" or attribute.formula else attribute.column


def value_words(value: object, column: str, domain: Domain) -> str:
    """A stored value as a person would write it."""
    stored = domain.column(column).stored
    if stored == "hhmm" and isinstance(value, int):
        return f"{value // 100:02}:{value % 100:02}"
    if stored == "weekday" and value in WEEKDAYS:
        return str(sayings(domain.language)["nouns"]["weekdays"][WEEKDAYS.index(value)])
    if stored == "minutes" and isinstance(value, int):
        return f"{value // 60} h {value % 60:02} min" if value >= 60 else f"{value} min"
    if isinstance(value, float) or (isinstance(value, Decimal) and len(str(value).partition(".")[2]) > 10):
        return _fraction_words(float(value))
    return "" if value is None else str(value)


def exact_words(value: object, column: str, domain: Domain) -> str:
    """A value in a restatement, where no digit may be lost and no text may blend in with the sentence."""
    if isinstance(value, bool):
        return say(domain.language, "value.true" if value else "value.false")
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    if isinstance(value, str) and _sentence_parts(domain.language).search(value):
        return '"' + value.replace('"', '""') + '"'
    return value_words(value, column, domain)


def _fraction_words(value: float) -> str:
    """A measurement keeps all its digits. Only a quotient that runs on, as an average may, is rounded."""
    short = f"{value:.10g}"
    if abs(value) < 1 or (short == f"{value:.14g}" and "e" not in short):
        return short
    return f"{value:.2f}".rstrip("0").rstrip(".")
