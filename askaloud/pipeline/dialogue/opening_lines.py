"""From one line of a grouped answer to the rows that it totals."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from askaloud.core.conditions import attributes_of, conjuncts, tables_in
from askaloud.core.domain import Domain
from askaloud.core.frame import Attribute, Condition, Constraint, Frame, Not, Ranking, Scalar, table_of
from askaloud.core.joins import via_for, way_between, ways_from
from askaloud.matcher.reading import Refusal
from askaloud.pipeline.dialogue.state import Rows
from askaloud.pipeline.replies.presenting import with_real_date

_Run = Callable[[Frame], Sequence[Any]]

NO_ROWS_BEHIND = Refusal("rows_can_be_named", "I can't list exactly the rows behind that line.")


def rows_behind(frame: Frame, rows: Rows, index: int, domain: Domain, run: _Run) -> Frame | Refusal:
    """The frame for the rows that one line stands for. `run` gives the values of what a frame shows."""
    if not rows.columns:
        return NO_ROWS_BEHIND
    line = zip(rows.columns, rows.keys[index], strict=True)
    where = conjuncts(*frame.where, *(_test_of(column, value, domain, run) for column, value in line))
    terms = (term for attribute in attributes_of(frame) for term in attribute.terms() if term.aggregate)
    if (total := next(terms, None)) is None or not frame.group:
        return Frame(frame.subject, where=where, via=frame.via)
    total, subject = replace(total, where=()), table_of(total.column)
    ways = ways_from(domain, frame.subject, frame.via)
    via = via_for(domain, subject, [way_between(ways, subject, table) for table in tables_in(*where)])
    if via is None:
        return NO_ROWS_BEHIND
    # The tests must find this line and no other. Under another subject a "not" may also speak of other rows.
    alone = Frame(
        frame.subject, (total,), where, group=frame.group, via=frame.via, empty_groups=frame.empty_groups
    )
    if not _same(run(alone), run(Frame(subject, (total,), where, via=via))):
        return NO_ROWS_BEHIND
    measured = Attribute(total.column, formula=total.formula)
    order = () if total.aggregate == "count" else (Ranking(measured, total.aggregate != "min"),)
    return Frame(subject, where=where, order=order, via=via)


def _test_of(column: str, value: Scalar | None, domain: Domain, run: _Run) -> Condition:
    """A row's id goes by the row's name, which is what the person saw."""
    if value is None:
        return Not(Constraint(column, "known"))
    test, table = (
        Constraint(column, "=", with_real_date(value, column, domain)),
        domain.table(table_of(column)),
    )
    if not (domain.column(column).hidden and table.key == (column,) and table.name):
        return test
    names = run(Frame(table_of(column), (Attribute(table.name),), (test,), distinct=True))
    return replace(test, said=str(names[0])) if names and names[0] else test


def _same(values: Sequence[Any], others: Sequence[Any]) -> bool:
    """A sum of floats depends on the order in which they are added."""
    return len(values) == len(others) and all(
        math.isclose(one, other) if isinstance(one, float) and isinstance(other, float) else one == other
        for one, other in zip(values, others, strict=True)
    )
