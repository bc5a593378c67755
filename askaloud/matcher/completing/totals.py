"""What is counted or added up, and for each of what."""

from dataclasses import replace

from askaloud.core.frame import table_of
from askaloud.core.joins import leads_to_one, ways_from
from askaloud.matcher.outline import SHOWING, TESTING, Outline, Part, Role
from askaloud.matcher.symbols import A_SYNONYM, SAYS, SUGGESTS, Question
from askaloud.parser.linking.catalog import FULL_NAME, ROWS

_COUNTED_WITHIN = 3  # tokens from "number" to its noun: "number of different pupils"


def per_parent(outline: Outline, question: Question) -> Outline:
    """ "The average sale" is a whole sale's worth, though the money is in its lines."""
    catalog, totals = question.catalog, [part for part in outline.shown if part.aggregate]
    item = totals[0].target if len(totals) == 1 and totals[0].aggregate == "avg" else None
    if not (item and catalog.spec(item).formula and catalog.adds_up(item)):
        return outline
    is_of_lines = question.linked.coverage[:, catalog.rows_of(item.table).number].max() >= SAYS
    if is_of_lines or any(part.role == Role.PER for part in outline.parts):
        return outline
    whole = catalog.rows_of(catalog.dating(item.table) or item.table)
    is_named = any(
        question.strength[at, whole.number] >= SAYS and not form.inflection
        for at, form in enumerate(question.linked.forms)
    ) and all(part.target is not whole for part in outline.shown)
    per = Part(Role.PER, None, whole, implied=True)
    return (
        replace(outline, parts=(*outline.parts, per)) if is_named and whole.table != item.table else outline
    )


def with_a_period(outline: Outline, question: Question) -> Outline:
    """ "Monthly sales" are a total for each month of the date that is tested, or else of the usual one."""
    catalog, targets = question.catalog, [part.target for part in outline.parts if part.target]
    shown = [(part, part.target) for part in outline.parts if part.role in SHOWING and part.target]
    totalled = next((item for part, item in shown if part.aggregate in ("sum", "count")), None)
    at = next((at for at, cues in enumerate(question.linked.cues) if "periodic" in cues), None)
    if at is None or not totalled or any(catalog.is_a_time(item) for _, item in shown):
        return outline
    if (
        any(part.at == at for part in outline.parts)
        or question.linked.likeness[at, totalled.number] >= SUGGESTS
    ):
        return outline  # "the total of the monthly rents"
    tested = [item.name for item in targets if item.holds == "date"]
    periods = [
        item
        for item in catalog.items
        if item.holds == "period" and question.linked.likeness[at, item.number] >= A_SYNONYM
    ]
    meant = [
        item
        for item in periods
        if (
            catalog.spec(item).target in tested
            if tested
            else item.table == catalog.dating(totalled.table) and catalog.is_usual_date(item)
        )
    ]
    if len(meant) != 1:
        return outline
    return replace(outline, parts=(*outline.parts, Part(Role.SHOW, at, meant[0], implied=True)))


def with_a_count(outline: Outline, question: Question) -> Outline:
    """ "Refunds per month" asks how many, where "refund" is only a value."""
    others = [part for part in outline.parts if part.role not in TESTING or part.aggregate]
    if outline.follows or len(others) != 1 or others[0].role != Role.SHOW:
        return outline
    at, item = others[0].at, others[0].target
    if at is None or not item:
        return outline
    # Of rows or their names, what is counted is in the table that is tested: "no-shows per shop".
    is_a_row = item.holds in (ROWS, FULL_NAME) or question.catalog.spec(item).unique
    tested = (part.target.table for part in outline.parts if part.target and part.target.table != item.table)
    table = next(tested, None) if is_a_row else item.table if item.holds in ("period", "name") else None
    if table is None:
        return outline
    before = question.modifiers_of(at).start - 1 if at > 1 else -1
    is_timed = item.holds == "period" and (
        question.marks(before, "key lead") or "periodic" in question.linked.cues[at]
    )
    if not (question.marks(before, "per") or is_timed or question.has_cue("breakdown")):
        return outline
    count = Part(Role.COUNT, None, question.catalog.rows_of(table), "count", implied=True)
    return replace(outline, parts=(*outline.parts, count))


def with_totals_compared(outline: Outline, question: Question) -> Outline:
    """Guests who "spend more than average" do so in all, and not just on some one bill."""
    catalog = question.catalog
    shown = next((part.target for part in outline.parts if part.role in SHOWING), None)

    def compared(part: Part) -> Part:
        item = part.target
        if part.role != Role.NEST or part.aggregate != "avg" or not (item and shown):
            return part
        hops = ways_from(catalog.domain, shown.table).get(item.table, ())
        is_many = not all(leads_to_one(catalog.domain, hop) for hop in hops)
        is_of_one_row = any(
            (question.strength[:, catalog.rows_of(hop.end).number] >= SAYS)[at] and not form.inflection
            for hop in hops
            for at, form in enumerate(question.linked.forms)
            if question.strength[at, item.number] < SAYS
        )
        is_a_total = item.holds == ROWS or (is_many and catalog.adds_up(item) and not is_of_one_row)
        return replace(part, of_totals=is_a_total)

    return replace(outline, parts=tuple(map(compared, outline.parts)))


def with_the_named_counted(outline: Outline, question: Question) -> Outline:
    """ "How many pupils are in clubs" counts each pupil once, however many clubs they are in."""
    catalog = question.catalog

    def named(part: Part) -> Part:
        item = part.target
        if part.role != Role.COUNT or part.at is None or not item or item.holds != ROWS:
            return part
        after = range(part.at + 1, min(part.at + _COUNTED_WITHIN + 1, len(question.tokens)))
        noun = next((at for at in after if question.linked.forms[at].inflection == "plural"), None)
        if (
            noun is None
            or question.strength[noun, item.number] >= SAYS
            or question.marks(part.at + 1, "occasions")
        ):
            return part
        references = [
            catalog.get(near)
            for near, far in catalog.refers_to.items()
            if table_of(near) == item.table != table_of(far)
            and (far,) == catalog.domain.table(table_of(far)).key  # half of a key tells no rows apart
            and (rows := catalog.get(f"{table_of(far)}.*"))
            and question.strength[noun, rows.number] >= SAYS
        ]
        return replace(part, target=references[0]) if len(references) == 1 and references[0] else part

    return replace(outline, parts=tuple(map(named, outline.parts)))
