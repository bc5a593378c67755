"""The reply to "help": what the database has, in plain words."""

from collections.abc import Sequence

from askaloud.core.domain import Domain
from askaloud.core.frame import table_of
from askaloud.core.wording import noun, plural

_MOST_TABLES, _MOST_COLUMNS, _MOST_EXAMPLES = 12, 8, 3


def overview(domain: Domain, examples: Sequence[str]) -> str:
    columns: dict[str, list[str]] = {table: [] for table in domain.tables}
    # Measures first: nobody would guess that they exist.
    for name, spec in sorted(domain.columns.items(), key=lambda pair: not pair[1].formula):
        if spec.words and not (spec.hidden or spec.secret or spec.period) and table_of(name) in columns:
            columns[table_of(name)].append(noun(name, domain))
    tables = [
        f"{plural(noun(f'{table}.*', domain))} ({_first(found, _MOST_COLUMNS, ', ')})"
        for table, found in sorted(columns.items(), key=lambda pair: -len(pair[1]))
        if found
    ]
    tries = " ".join(f'Try "{example}".' for example in examples[:_MOST_EXAMPLES])
    return f"You can ask about {_first(tables, _MOST_TABLES, '; ') or domain.folder.name}. {tries}".strip()


def _first(words: Sequence[str], most: int, between: str) -> str:
    words = list(dict.fromkeys(words))
    return between.join(words[:most]) + (f" and {len(words) - most} more" if len(words) > most else "")
