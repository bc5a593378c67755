"""Propose the lengths of time between two dates of a row: a stay, a loan, the days until delivery."""

import re
from collections.abc import Iterator
from dataclasses import replace

from askaloud.core.domain import Column, Domain
from askaloud.core.frame import table_of
from askaloud.survey.columns import free_name
from askaloud.survey.measures import in_formula, trade_words
from askaloud.survey.wording import load_wording


def with_spans(domain: Domain) -> Domain:
    columns = dict(domain.columns)
    for table in domain.tables:
        for span in _spans(table, domain):
            own = {word for name, spec in columns.items() if table_of(name) == table for word in spec.words}
            if own.isdisjoint(span.words):  # else the table stores it, or has an earlier span of that name
                columns[free_name(table, span.words[0], columns)] = span
    return replace(domain, columns=columns)


def _spans(table: str, domain: Domain) -> Iterator[Column]:
    wording, spec = load_wording(domain.language), domain.table(table)
    dates = {
        name: wording.event(name)
        for name, column in domain.columns.items()
        if table_of(name) == table and column.holds == "date" and not column.target
    }

    def called(pattern: str) -> list[str]:
        return [name for name, event in dates.items() if re.fullmatch(pattern, event)]

    for span in trade_words(domain.language).get("spans", ()):
        starts, ends = called(span["from"]) if "from" in span else [spec.date], called(span["to"])
        if len(starts) == len(ends) == 1 and starts != ends and starts[0]:
            days = f"{in_formula(ends[0], table)} - {in_formula(starts[0], table)}"
            words = tuple(word.format(spec.words[0]) for word in span["words"])
            yield Column(words, stored="days", holds="number", formula=days)
