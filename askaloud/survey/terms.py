"""Propose the phrases that stand for a condition in any trade: out of stock, low on stock, late."""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace

from askaloud.core.domain import Domain
from askaloud.core.frame import Constraint, Not, table_of
from askaloud.core.notation import write_condition
from askaloud.survey.measures import trade_words
from askaloud.survey.wording import load_wording


def with_terms(domain: Domain, clocked: Collection[str]) -> Domain:
    """A phrase that could mean two things in this database is left for its owner to declare.

    `clocked` are the dates that have a time of day.
    """
    meanings: dict[str, list[str]] = {}
    for phrase, condition in _proposals(domain, clocked) if trade_words(domain.language) else ():
        meanings.setdefault(phrase, []).append(condition)
    return replace(domain, terms={phrase: found[0] for phrase, found in meanings.items() if len(found) == 1})


def _proposals(domain: Domain, clocked: Collection[str]) -> Iterator[tuple[str, str]]:
    trade, wording = trade_words(domain.language), load_wording(domain.language)
    stored = {name: spec for name, spec in domain.columns.items() if not (spec.target or spec.formula)}

    def columns(kind: str, holds: str, table: str | None = None) -> list[str]:
        return [
            name
            for name, spec in stored.items()
            if spec.holds == holds
            and table in (None, table_of(name))
            and re.fullmatch(trade["columns"][kind], wording.words(name))
        ]

    phrases = trade["terms"]
    for stock in columns("stock", "number"):
        yield from ((phrase, f"{stock} <= 0") for phrase in phrases["none_left"])
        yield from ((phrase, f"{stock} > 0") for phrase in phrases["some_left"])
        for level in columns("reorder_level", "number", table_of(stock)):
            said = dict.fromkeys(phrase.format(wording.words(level)) for phrase in phrases["too_few"])
            yield from ((phrase, f"{stock} < {level}") for phrase in said)
    days = {spec.target: name for name, spec in domain.columns.items() if spec.period == "day"}
    for due in columns("due", "date"):
        for done in columns("done", "date", table_of(due)):
            verb = wording.participle(wording.without("noise", wording.words(done)))
            by_day = done in clocked and due not in clocked  # any hour of the due day is on time
            left, right = (days[done], days[due]) if by_day else (done, due)
            for kind, test in (("late", ">"), ("on_time", "<=")):
                said = dict.fromkeys(phrase.format(verb).strip() for phrase in phrases[kind])
                yield from ((phrase, f"{left} {test} {right}") for phrase in said)
        if still_open := [done for done in columns("done", "date", table_of(due)) if stored[done].gaps]:
            undone = " and ".join(f"not {done} known" for done in still_open)
            yield from ((phrase, f"{due} < today and {undone}") for phrase in phrases["overdue"])
    for kind, words in trade["unfinished"].items():
        for done in (done for done in columns("done", "date") if stored[done].gaps):
            if re.search(kind, wording.words(done)):
                yield from ((phrase, f"not {done} known") for phrase in words)
    for flag in columns("withdrawn", "flag"):
        if kept := write_condition(Not(Constraint(flag, "=", stored[flag].yes))):
            yield from ((phrase, kept) for phrase in phrases["current"])
    for end in columns("expiry", "date"):
        yield from ((phrase, f"{end} < today") for phrase in phrases["expired"])
