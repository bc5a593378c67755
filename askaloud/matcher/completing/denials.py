"""How far a negation reaches, and the words that deny without one."""

from collections.abc import Sequence
from dataclasses import replace

from askaloud.core.joins import all_lead_to_one, ways_from
from askaloud.matcher.effects import REACH
from askaloud.matcher.outline import TESTING, TOP, Joint, Mode, Outline, Part, Role
from askaloud.matcher.symbols import SAYS, Question
from askaloud.parser.linking.catalog import FULL_NAME, ROWS


def never_for_a_value(outline: Outline, question: Question) -> Outline:
    """ "Towns that NEVER had a regatta" have no such row, and not just some other row as well."""
    catalog, shown = question.catalog, outline.shown
    item = shown[0].target if len(shown) == 1 and not shown[0].aggregate else None
    if not item or item.holds != "name" or catalog.spec(item).unique or catalog.names_its_rows(item):
        return outline

    def denied(part: Part) -> Part:
        if part.mode != Mode.NOT or part.at is None or part.target is item or part.scope != TOP:
            return part
        is_never = question.has_marked("not ever", shown[0].at or 0, part.at)
        return replace(part, mode=Mode.NEVER) if is_never else part

    return replace(outline, parts=tuple(map(denied, outline.parts)))


def but_never(outline: Outline, question: Question) -> Outline:
    """Those who bought "in May BUT NOT in June" did so in no sale of June, whatever their other sales."""
    catalog, shown = question.catalog, outline.shown
    subject = shown[0].target if len(shown) == 1 else None
    if not subject or not (subject.holds in (ROWS, FULL_NAME) or catalog.names_its_rows(subject)):
        return outline
    affirmed = {
        p.target.table for p in outline.parts if p.target and p.role in TESTING and p.mode == Mode.PLAIN
    }

    def denied(part: Part) -> Part:
        item = part.target
        if part.mode != Mode.NOT or part.scope != TOP or not item or item.holds != "date":
            return part
        hops = ways_from(catalog.domain, subject.table).get(item.table, ())
        is_many = not all_lead_to_one(catalog.domain, hops)
        is_set_against = item.table in affirmed and question.has_marked("but", 0, part.at)
        return replace(part, mode=Mode.NEVER) if is_many and is_set_against else part

    return replace(outline, parts=tuple(map(denied, outline.parts)))


def with_none_for_zero(outline: Outline, question: Question) -> Outline:
    """Goods "with zero sales" have no rows to add up."""

    def lacking(part: Part) -> Part:
        is_zero = part.operator == "=" and getattr(part.condition, "value", None) == 0
        if not (part.role == Role.TEST and part.aggregate == "sum" and is_zero and part.target):
            return part
        is_plain = part.mode == Mode.PLAIN and question.catalog.is_money(part.target)
        rows = question.catalog.rows_of(part.target.table)
        return (
            Part(Role.LACKS, part.at, rows, joint=part.joint, scope=part.scope, implied=True)
            if is_plain
            else part
        )

    return replace(outline, parts=tuple(map(lacking, outline.parts)))


def with_a_difference(outline: Outline, question: Question) -> Outline:
    """ "In a different town from Ada" denies the very test that "in the same town as Ada" makes."""
    nests = [part for part in outline.parts if part.role == Role.NEST and part.operator == "="]
    differs = question.has_sense("differing") and question.has_marked("differing from")
    if not differs or len(nests) != 1 or question.has_cue("same") or question.has_cue("negation"):
        return outline
    (nest,), senses = nests, question.linked.senses
    if not any("differing" in found for found in senses[max((nest.at or 0) - REACH, 0) : (nest.at or 0) + 2]):
        return outline
    return outline.swapped(nest, replace(nest, mode=Mode.NOT))


def with_the_lack_narrowed(outline: Outline, question: Question) -> Outline:
    """Those with "no boat built before 1950" lack such a boat, and may have others."""
    shown, parts = outline.shown, [part for part in outline.parts if part.scope == TOP]
    lacks = [part for part in parts if part.role == Role.LACKS and part.target]
    if len(lacks) != 1 or not (shown and shown[0].target and (lacking := lacks[0].target)):
        return outline
    domain = question.catalog.domain
    is_the_row = lacking.holds == ROWS or (lacking.name,) == domain.table(lacking.table).key
    ways = ways_from(domain, shown[0].target.table)
    beyond = [
        part
        for part in parts
        if part.role == Role.TEST
        and part.target
        and any(hop.end == lacking.table for hop in ways.get(part.target.table, ()))
    ]
    if not is_the_row or len(beyond) != 1 or outline.via or any(part.joint != Joint.AND for part in parts):
        return outline
    (test,) = beyond
    if test.mode != Mode.PLAIN or test.aggregate or (test.at or 0) < (lacks[0].at or 0):
        return outline
    rest = replace(outline, parts=tuple(part for part in outline.parts if part is not lacks[0]))
    return rest.swapped(test, replace(test, mode=Mode.NOT))


def without_a_lifted_test(outline: Outline, question: Question, earlier: Sequence[Part]) -> Outline:
    """After a question about red boats, "any colour" lifts that test, and asks for no colours."""
    named = range(1, len(question.tokens))
    if not (outline.follows and named and question.marks(0, "any")):
        return outline
    tested = (part.target for part in earlier if part.role == Role.TEST and part.target)
    lifted = {item for item in tested if question.strength[named, item.number].min() >= SAYS}
    if not lifted or any(question.fit(at) for at in named):
        return outline
    kept = (part for part in earlier if not (part.role == Role.TEST and part.target in lifted))
    return replace(outline, parts=tuple(part for part in kept if not part.is_last_answer))
