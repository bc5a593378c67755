"""The reply to "help": what can be asked, in a few sentences."""

from collections.abc import Iterable, Sequence

from askaloud.core.sayings import say
from askaloud.pipeline.replies.contents import Detail, Topic

# It may be read aloud, so it is short. The page's panel has the whole list.
_MOST_TABLES, _MOST_COLUMNS, _MOST_TERMS, _MOST_EXAMPLES = 8, 6, 4, 3


def overview(topics: Sequence[Topic], examples: Sequence[str], language: str) -> str:
    def first(words: Iterable[str], most: int, between: str) -> str:
        words = list(dict.fromkeys(words))
        named = between.join(words[:most])
        return say(language, "help.and_more", named, len(words) - most) if len(words) > most else named

    def with_a_value(detail: Detail) -> str:
        return say(language, "help.such_as", detail.name, detail.values[0]) if detail.values else detail.name

    tables = [
        f"{topic.name} ({first(map(with_a_value, (*topic.measures, *topic.columns)), _MOST_COLUMNS, ', ')})"
        for topic in topics
    ]
    terms = [f'"{term.name}"' for topic in topics for term in topic.terms]
    lines = [
        *[say(language, "help.tables", first(tables, _MOST_TABLES, "; "))] * bool(tables),
        *[say(language, "help.terms", first(terms, _MOST_TERMS, ", "))] * bool(terms),
        *(say(language, "help.example", example) for example in examples[:_MOST_EXAMPLES]),
    ]
    return " ".join(lines) or say(language, "help.nothing")
