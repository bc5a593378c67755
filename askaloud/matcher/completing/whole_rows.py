"""Where the words name a column or a heading, but rows are what is asked for."""

from dataclasses import replace

from askaloud.core.frame import table_of
from askaloud.core.joins import declared_way
from askaloud.matcher.framing.pieces import contents_of
from askaloud.matcher.outline import RANKING, TOP, Joint, Mode, Outline, Part, Role
from askaloud.matcher.symbols import SAYS, SUGGESTS, Question
from askaloud.parser.linking.catalog import FULL_NAME, ROWS
from askaloud.parser.linking.trade import BUYER, GOODS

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


def with_rows_listed(outline: Outline, question: Question) -> Outline:
    """ "LIST the yawls" asks for boats. Their names alone are no other reading, to share the confidence."""
    shown = outline.shown
    part = shown[0] if len(shown) == 1 and shown[0].role == Role.SHOW else None
    if not (part and part.target and part.at == 0 and "asking" in question.linked.cues[0]):
        return outline
    is_plain = not (outline.distinct or question.has_cue("label") or any(p.aggregate for p in outline.parts))
    if not is_plain or part.target.name != question.catalog.domain.table(part.target.table).name:
        return outline
    return outline.swapped(part, replace(part, target=question.catalog.rows_of(part.target.table)))


def with_the_ranked_shown(outline: Outline, question: Question) -> Outline:
    """ "Rank the yawls BY LENGTH" asks for the boats, and not for their lengths alone."""
    shown = outline.shown
    part = shown[0] if len(shown) == 1 and shown[0].role == Role.SHOW else None
    if not (part and part.at and part.target and part.target.holds == "number") or outline.follows:
        return outline
    is_the_key = any(p.role in RANKING and p.target is part.target and not p.aggregate for p in outline.parts)
    is_led = question.has_marked("by", part.at - _TO_ITS_KEY, part.at)
    # In "the three longest REELS" the noun is no word for their length, whatever else it may be.
    is_a_noun = question.linked.forms[part.at].inflection == "plural" and not question.linked.cues[part.at]
    is_led |= is_a_noun and question.strength[part.at, part.target.number] < SUGGESTS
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
        for role in (catalog.items[number] for number in catalog.own_roles):
            if any(item.name in hop.near for hop in declared_way(catalog.domain, role.name)):
                return replace(part, target=role)
        is_sure = catalog.original(item.name, alone=True) != item.name and catalog.domain.table(parent).name
        # Another part must keep the table in the question, or every row of the parent would be shown.
        tables = {other.target.table for other in outline.parts if other.target and other is not part}
        is_joined = item.table in tables and parent not in tables
        return replace(part, target=catalog.rows_of(parent)) if is_sure and is_joined else part

    return replace(outline, parts=tuple(map(named, outline.parts)))


def with_contents(outline: Outline, question: Question) -> Outline:
    """ "What is in the Alder range", "what was on order 7" and "list the yawls" ask for their contents."""
    catalog, shown = question.catalog, outline.shown
    item = shown[0].target if len(shown) == 1 and shown[0].role in (Role.SHOW, Role.WHOLE) else None
    if not item or outline.follows or not (item.holds in (ROWS, FULL_NAME) or catalog.names_its_rows(item)):
        return outline
    table = catalog.domain.table(item.table)
    picking = (
        *table.naming,
        *(table.key if item.table in catalog.deals and question.marks(0, "what") else ()),
    )
    tests = [part for part in outline.parts if part.role == Role.TEST and part.scope == TOP]
    named = [part for part in tests if part.target and part.target.name in picking]
    if len(named) != 1 or named[0].operator != "=" or named[0].mode != Mode.PLAIN:
        return outline
    lead, asking = (named[0].at or 0) - 1, shown[0].at or 0
    while lead > 0 and (question.best_table[lead] >= SAYS or "determiner" in question.tokens[lead].kinds):
        lead -= 1
    asks_for_details = "whole" in question.linked.cues[asking] and not question.marks(asking, "everything")
    is_a_heading = item.table in catalog.labels or question.marks(lead, "contents lead")
    contents = contents_of(item.table, catalog)
    if asks_for_details or not (is_a_heading and contents) or any(p.joint == Joint.OR for p in tests):
        return outline
    return outline.swapped(shown[0], Part(Role.SHOW, None, contents, implied=True))


def with_the_goods(outline: Outline, question: Question) -> Outline:
    """ "WHAT did Ada buy" and "EVERYTHING by Acme" ask for goods, and not for a table on the way to them."""
    catalog, shown = question.catalog, outline.shown
    part = shown[0] if len(shown) == 1 and shown[0].role in (Role.SHOW, Role.WHOLE) else None
    goods = [table for table, kind in catalog.part_in_trade.items() if kind == GOODS]
    if not (part and part.at is not None and part.target and part.target.holds == ROWS and len(goods) == 1):
        return outline
    tested = {other.target.table for other in outline.parts if other.target and other is not part}
    is_bought = (
        question.marks(part.at + 1, "what was done")
        and question.has_sense("acquiring")
        and part.target.table in catalog.dealings
        and BUYER in map(catalog.part_in_trade.get, tested)
        and all(other is part or other.role == Role.TEST for other in outline.parts)
    )
    is_on_the_way = (
        question.has_marked("everything", part.at, part.at + 2)
        and part.target.table not in {*tested, *goods}
        and question.anywhere[part.target.number] < SAYS
        and any(contents_of(table, catalog) is catalog.rows_of(goods[0]) for table in tested)
    )
    rows = Part(Role.SHOW, None, catalog.rows_of(goods[0]), implied=True)
    return outline.swapped(part, rows) if (is_bought or is_on_the_way) and not outline.via else outline
