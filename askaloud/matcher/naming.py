"""A reference is a number in the database, but the person who asks for it wants a name."""

from dataclasses import replace

from askaloud.core.frame import table_of
from askaloud.matcher.outline import Outline, Part, Role
from askaloud.matcher.symbols import Question


def with_rows_named(outline: Outline, question: Question) -> Outline:
    """ "Trips per pilot" shows the pilots' own rows in place of `pilot_id`, unless an id is asked for."""
    catalog = question.catalog
    if any("identifier" in cues for cues in question.linked.cues) or outline.via:
        return outline

    def named(part: Part) -> Part:
        item = part.target
        if part.role != Role.SHOW or not item or item.holds != "id" or item.name not in catalog.refers_to:
            return part
        parent = table_of(catalog.refers_to[item.name])
        is_sure = catalog.original(item.name, alone=True) != item.name and catalog.domain.table(parent).name
        # Another part must keep the table in the question, or every row of the parent would be shown.
        tables = {other.target.table for other in outline.parts if other.target and other is not part}
        is_joined = item.table in tables and parent not in tables
        return replace(part, target=catalog.rows_of(parent)) if is_sure and is_joined else part

    return replace(outline, parts=tuple(map(named, outline.parts)))
