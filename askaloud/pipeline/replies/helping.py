"""The reply to "help": what can be asked, in a few sentences."""

from collections.abc import Iterable, Sequence

from askaloud.pipeline.replies.contents import Detail, Topic

# It may be read aloud, so it is short. The page's panel has the whole list.
_MOST_TABLES, _MOST_COLUMNS, _MOST_TERMS, _MOST_EXAMPLES = 8, 6, 4, 3


def overview(topics: Sequence[Topic], examples: Sequence[str]) -> str:
    tables = [
        f"{topic.name} ({_first(map(_with_a_value, (*topic.measures, *topic.columns)), _MOST_COLUMNS, ', ')})"
        for topic in topics
    ]
    terms = [f'"{term.name}"' for topic in topics for term in topic.terms]
    lines = [
        *[f"You can ask about {_first(tables, _MOST_TABLES, '; ')}."] * bool(tables),
        *[f"I also know {_first(terms, _MOST_TERMS, ', ')}."] * bool(terms),
        *(f'Try "{example}".' for example in examples[:_MOST_EXAMPLES]),
    ]
    return " ".join(lines) or "Ask a question about this database."


def _with_a_value(detail: Detail) -> str:
    return f"{detail.name} such as {detail.values[0]}" if detail.values else detail.name


def _first(words: Iterable[str], most: int, between: str) -> str:
    words = list(dict.fromkeys(words))
    return between.join(words[:most]) + (f" and {len(words) - most} more" if len(words) > most else "")
