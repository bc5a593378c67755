"""What example SQL reveals about a database before there is any domain for it."""

from collections import Counter
from collections.abc import Collection

from askaloud.core.conditions import columns_of, nested_frames
from askaloud.core.frame import Frame, table_of
from askaloud.core.usage import Usage
from askaloud.sqlgen.database import Database
from askaloud.sqlgen.from_sql.aliases import link_of, real
from askaloud.sqlgen.from_sql.syntax import Drafter, parse
from askaloud.support.errors import UnusableExample


def usage_in(statements: Collection[str], database: Database) -> Usage:
    joins: Counter[tuple[str, ...]] = Counter()
    named, tables, matched = set(), set(), set()
    subqueries = 0
    for sql in dict.fromkeys(statements):
        try:
            draft = Drafter(database.domain, database.schema, count_values=True).draft(
                parse(sql, database.url)
            )
        except (UnusableExample, RecursionError):
            continue  # training names it
        for frame in nested_frames(draft):
            tables |= {real(frame.subject), *(table_of(real(column)) for column in columns_of(frame))}
        for constraint in (
            constraint for frame in nested_frames(draft) for constraint in frame.constraints()
        ):
            if link := link_of(constraint):
                joins[tuple(sorted(map(real, link)))] += 1
            elif isinstance(constraint.value, str):
                named.add(real(constraint.column))
            elif isinstance(constraint.value, Frame) and not constraint.value.show[0].aggregate:
                subqueries += 1
                matched.add((real(constraint.column), real(constraint.value.show[0].column)))
    return Usage(
        len(statements),
        joins,
        named,
        subqueries > joins.total(),
        tables & database.schema.tables.keys(),
        matched,
    )
