"""Where a word stands in a question: small talk keeps to clauses of its own, away from the values."""

from askaloud.matcher.kct import Sample
from askaloud.matcher.tailored.vocabulary import UNKNOWN, Symbols
from askaloud.parser.sentence import Sentence


def clause_around(sentence: Sentence, at: int) -> range:
    start = next((n for n in range(at, 0, -1) if sentence[n].after_pause), 0)
    end = next((n for n in range(at + 1, len(sentence)) if sentence[n].after_pause), len(sentence))
    return range(start, end)


def word_in_context(sentence: Sentence, symbols: Symbols, at: int) -> Sample:
    """A sample about one word, with facts about its clause."""
    clause = clause_around(sentence, at)
    start, end = clause.start, clause.stop
    values = [
        n for n, token in enumerate(symbols) if n != at and token[0].startswith("<") and "<span>" in token
    ]
    facts = {f"clause starts with {symbol}" for symbol in symbols[start] if " " not in symbol}
    for n in clause:
        if n in values:
            facts.add("clause has a value")
        elif n != at and sentence[n].kinds:
            facts.update(f"clause has @{kind}" for kind in sentence[n].kinds)
        elif n != at:
            facts.add(
                "clause has more unknown words" if UNKNOWN in symbols[n] else "clause has a domain word"
            )
    if values:
        facts.add(
            "before the values"
            if at < values[0]
            else "after the values"
            if at > values[-1]
            else "amid values"
        )
    if start or end < len(sentence):
        facts.add("first clause" if not start else "last clause" if end == len(sentence) else "middle clause")
    if end - start == 1:
        facts.add("alone in its clause")
    return Sample(symbols, at, frozenset(facts))
