"""Choose the tables that are worth asking about, and read them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase

from askaloud.core.frame import bare, table_of
from askaloud.sqlgen.contents import one_column, whole_columns
from askaloud.sqlgen.schema import Schema
from askaloud.support.errors import DatabaseError
from askaloud.survey.tally import Tally
from askaloud.survey.wording import Wording


@dataclass(slots=True)
class ChosenTables:
    tallies: dict[str, Tally] = field(default_factory=dict)  # by column
    left_out: dict[str, str] = field(default_factory=dict)  # a table or column that can't be asked, and why
    repeats: list[str] = field(default_factory=list)  # views and the like, whose rows other tables have


def read_tables(schema: Schema, wording: Wording, only: Sequence[str], used: Collection[str]) -> ChosenTables:
    """`only` holds patterns for the tables to take. Those that are `used` by examples are always taken."""
    found, tables = ChosenTables(), _chosen(schema, only)
    named = {*used, *(table for table in tables if table.casefold() in map(str.casefold, only))}
    # Views come last: one is wanted only if we don't have its tables, as when the user may read no others.
    for table in sorted(dict.fromkeys((*tables, *sorted(used))), key=schema.tables.__getitem__):
        try:
            if table in named:
                _read(table, schema, found)
            elif wording.looks_like("internal", wording.words(table)):
                found.left_out[table] = "it looks like a tool's own bookkeeping"
            elif (
                table in schema.copies
                or _is_backup(table, tables, wording)
                or _is_search_copy(table, tables, schema, wording)
                or _is_view_of(found, table, schema)
            ):
                found.repeats.append(table)
            else:
                _read(table, schema, found)
        except DatabaseError as error:  # such as a table that this user may not read
            found.left_out[table] = str(error).rstrip(".")
    return found


def _is_backup(table: str, tables: Sequence[str], wording: Wording) -> bool:
    words = wording.words(table)
    original = wording.without("backup", words)
    return original != words and original in map(wording.words, tables)


def _is_search_copy(table: str, tables: Sequence[str], schema: Schema, wording: Wording) -> bool:
    """Such as book_text, which repeats some columns of book for a full-text index."""
    words = wording.words(table)
    if (original := wording.without("search_copy", words)) == words:
        return False
    own = set(map(bare, schema.columns(table)))
    originals = (
        other for other in tables if wording.singular(wording.words(other)) == wording.singular(original)
    )
    return any(own <= set(map(bare, schema.columns(other))) for other in originals)


def _is_view_of(found: ChosenTables, view: str, schema: Schema) -> bool:
    if not schema.tables[view]:
        return False
    views = (table for table, is_view in schema.tables.items() if is_view and table != view)
    have = set(map(table_of, found.tallies))
    has_tables = not all(map(schema.tables.__getitem__, have))
    return has_tables and schema.draws_on(view, {*have, *views, *found.repeats})


def _chosen(schema: Schema, only: Sequence[str]) -> list[str]:
    full = {table: table if "." in table else f"{schema.default_schema}.{table}" for table in schema.tables}
    chosen: dict[str, None] = {}
    for pattern in only:
        names = ((table, name) for table in full for name in (table, full[table]))
        fitting = [table for table, name in names if fnmatchcase(name.casefold(), pattern.casefold())]
        if not fitting:
            raise DatabaseError(f"The database has no table that fits '{pattern}'.")
        chosen |= dict.fromkeys(fitting)
    if only or not schema.usual_schemas:
        return list(chosen or full)
    visible: dict[str, str] = {}  # as in SQL, a table hides its namesakes in later schemas
    for name in schema.usual_schemas:
        for table in full:
            if table_of(full[table]) == name:
                visible.setdefault(bare(table), table)
    return list(visible.values())


def _read(table: str, schema: Schema, found: ChosenTables) -> None:
    columns, rows = [], schema.row_count(table)
    for column, kind in schema.columns(table).items():
        if kind == "other":
            found.left_out[column] = "its values can't be compared or said"
        else:
            columns.append(column)
    tallies = {column: Tally(contents, rows) for column, contents in whole_columns(schema, table, columns)}
    for column in columns:
        try:
            found.tallies[column] = tallies.get(column) or Tally(one_column(schema, column), rows)
        except DatabaseError as error:
            found.left_out[column] = str(error).rstrip(".")
