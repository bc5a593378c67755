"""Example SQL back to a frame. Only this package imports sqlglot.

1. `syntax`, with `expressions` and `sets`, makes a draft: a frame that still has table aliases and joins.
2. `aliases` removes the aliases that say nothing.
3. `resolving` chooses a subject, and `naming` replaces the joins by the domain's names or by nested frames.
4. `canonical` gives equivalent frames one form.

`judging` runs the SQL itself, to see whether the frame gives its rows.
"""

from sqlglot import exp

from askaloud.core.domain import Domain
from askaloud.core.frame import Frame
from askaloud.sqlgen.agreeing import same_rows
from askaloud.sqlgen.database import Database
from askaloud.sqlgen.from_sql.comparisons import compared, shows_subqueries
from askaloud.sqlgen.from_sql.judging import gives_rows_of, run_reference
from askaloud.sqlgen.from_sql.resolving import resolve
from askaloud.sqlgen.from_sql.syntax import Drafter, parse
from askaloud.support.errors import DomainError, UnusableExample

__all__ = ["frame_from_sql", "gives_rows_of", "run_reference", "same_rows"]


def frame_from_sql(sql: str, domain: Domain, database: Database) -> Frame:
    """Raises `UnusableExample` if no frame fits. The SQL is not run: `gives_rows_of` checks the frame."""
    try:
        tree = parse(sql, database.url)
        if shows_subqueries(tree):
            return compared(tree, lambda select: _frame_of(select, domain, database))
        return _frame_of(tree, domain, database)
    except RecursionError:
        raise UnusableExample("The SQL is nested too deeply.") from None
    except DomainError as error:
        raise UnusableExample(str(error)) from None


def _frame_of(tree: exp.Expr, domain: Domain, database: Database) -> Frame:
    drafter = Drafter(domain, database.schema)
    frame = resolve(drafter.draft(tree), domain, database)
    if not drafter.counted_values:
        return frame
    # COUNT(column) counts rows, but its author often means the column's values. That reading
    # says more about the question, so it is preferred where it gives the same number.
    values = resolve(Drafter(domain, database.schema, count_values=True).draft(tree), domain, database)
    return values if database.run(values).rows == database.run(frame).rows else frame
