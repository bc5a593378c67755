"""A language's word lists, for the stages that see the grammars only through the parser."""

from collections.abc import Mapping
from functools import cache

from askaloud.grammars.language import load_language


@cache
def listed_words(language: str, table: str) -> Mapping[str, tuple[str, ...]]:
    return load_language(language).lists(table)
