"""A given name and a family name may each be stored, and yet belong to two people."""

from askaloud.core.frame import Attribute, Constraint, Frame, table_of
from askaloud.sqlgen.database import Database


def is_somebody(database: Database, given: Constraint, family: Constraint) -> bool:
    """Whether one row has both names. The tests are of stored columns of one table."""
    return bool(
        database.run(Frame(table_of(family.column), (Attribute(family.column),), (given, family))).rows
    )
