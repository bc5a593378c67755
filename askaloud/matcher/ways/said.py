"""How much a question says of a way."""

from askaloud.core.joins import Way
from askaloud.matcher.symbols import HINTS, SUGGESTS, Question
from askaloud.parser.linking.trade import PARTIES


def table_strength(question: Question, table: str) -> float:
    """A table that only joins others, and has no place in the domain, counts as said."""
    rows = question.catalog.get(f"{table}.*")
    return question.anywhere[rows.number] if rows else 1


def explained(question: Question, hops: Way) -> float:
    """How much of the sentence the tables and columns on the way could account for."""
    names = {name for hop in hops for name in (*hop.near, *hop.far, f"{hop.start}.*", f"{hop.end}.*")}
    numbers = [item.number for item in map(question.catalog.get, names) if item]
    said = question.linked.likeness[:, numbers].max(axis=1, initial=0)
    return float((said**2 * (said >= HINTS)).sum())


def unsaid_parties(question: Question, hops: Way) -> list[str]:
    """The buyers, staff and suppliers that these joins lead to, though no word speaks of them."""
    parts = question.catalog.part_in_trade
    passed = (hop.end for hop in hops if parts.get(hop.end) in PARTIES)
    return [parts[table] for table in passed if table_strength(question, table) < SUGGESTS]
