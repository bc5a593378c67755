"""Where the words name a column, but the rows themselves are what is asked for."""

from dataclasses import replace

from askaloud.core.frame import table_of
from askaloud.matcher.outline import RANKING, Outline, Part, Role
from askaloud.matcher.symbols import Question
from askaloud.parser.linking.catalog import FULL_NAME

_TO_ITS_KEY = 2  # tokens from "by" to the column's last word: "by list price"


def with_whole_people(outline: Outline, question: Question) -> Outline:
    """ "Who" asks for people and not for their names, which two of them may share.

    This comes after the ranking: to the forests and the accounting, the name is what was said.
    """
    shown = outline.shown
    part = shown[0] if len(shown) == 1 and shown[0].role == Role.SHOW else None
    if not (part and part.target and part.target.holds == FULL_NAME and part.at is not None):
        return outline
    if question.has_cue("label") or part.through or question.catalog.spec(part.target).via:
        return outline
    rows = replace(part, target=question.catalog.rows_of(part.target.table))
    return outline.swapped(part, rows)


def with_the_ranked_shown(outline: Outline, question: Question) -> Outline:
    """ "Rank the yawls BY LENGTH" asks for the boats, and not for their lengths alone."""
    shown = outline.shown
    part = shown[0] if len(shown) == 1 and shown[0].role == Role.SHOW else None
    if not (part and part.at and part.target and part.target.holds == "number") or outline.follows:
        return outline
    is_the_key = any(p.role in RANKING and p.target is part.target and not p.aggregate for p in outline.parts)
    is_led = question.has_marked("by", part.at - _TO_ITS_KEY, part.at)
    if not (is_the_key and is_led) or not question.catalog.domain.table(part.target.table).name:
        return outline
    rows = Part(Role.SHOW, None, question.catalog.rows_of(part.target.table), implied=True)
    return outline.swapped(part, rows)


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
