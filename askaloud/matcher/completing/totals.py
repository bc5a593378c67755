"""What is counted or added up, and for each of what."""

from dataclasses import replace

from askaloud.core.frame import Constraint, table_of
from askaloud.core.joins import all_lead_to_one, ways_from
from askaloud.matcher.outline import SHOWING, TESTING, Joint, Mode, Outline, Part, Role
from askaloud.matcher.symbols import SAYS, Question
from askaloud.parser.linking.catalog import FULL_NAME, ROWS, TERM, Item
from askaloud.parser.linking.trade import GOODS

_COUNTED_WITHIN = 3  # tokens from "number" to its noun: "number of different pupils"


def before_discounts(outline: Outline, question: Question) -> Outline:
    """The firm's gross sales stand in for its takings."""
    catalog = question.catalog
    gross = (item for item in catalog.items if catalog.is_the("gross", item))
    if not question.has_cue("gross") or (item := next(gross, None)) is None:
        return outline
    parts = (
        replace(part, target=item, implied=True)
        if part.target and catalog.is_the("net", part.target) and not part.condition
        else part
        for part in outline.parts
    )
    return replace(outline, parts=tuple(parts))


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


def with_the_occasions_counted(outline: Outline, question: Question) -> Outline:
    """ "How many boats were returned in May" counts each return, unless "different" boats are asked for."""
    catalog, shown = question.catalog, outline.shown
    part = shown[0] if len(shown) == 1 and shown[0].role == Role.COUNT else None
    tests = [other.target for other in outline.parts if other.role in TESTING and other.mode == Mode.PLAIN]
    if not (part and part.target and part.target.holds == ROWS) or question.has_cue("distinct"):
        return outline
    if catalog.part_in_trade.get(part.target.table) != GOODS or len(tests) != len(outline.parts) - 1:
        return outline
    loans = {item.table for item in tests if item and item.holds == "date" and item.table in catalog.deals}
    if len(loans) != 1 or any(catalog.is_the("units", item) for item in catalog.items):
        return outline
    (loan,) = loans
    hops = ways_from(catalog.domain, loan).get(part.target.table, ())
    if not (hops and all_lead_to_one(catalog.domain, hops)):
        return outline
    return outline.swapped(part, replace(part, target=catalog.rows_of(loan), implied=True))


def without_an_idle_stock_test(outline: Outline, question: Question) -> Outline:
    """ "How many units are in stock" may well be none: the words name the figure, and test nothing."""
    shown = outline.shown
    item = shown[0].target if len(shown) == 1 and shown[0].aggregate in (None, "sum") else None
    is_of_one = any(part.target and question.catalog.names_its_rows(part.target) for part in outline.parts)
    if not item or item.holds != "number" or not (shown[0].aggregate or is_of_one):
        return outline
    for part in outline.parts:
        test = part.condition
        is_a_term = part.target and part.target.holds == TERM and part.mode == Mode.PLAIN
        if is_a_term and test == Constraint(item.name, ">", 0) and part.joint == Joint.AND:
            return replace(outline, parts=tuple(other for other in outline.parts if other is not part))
    return outline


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
    """Guests who "spend more than average", or "than Ada", do so in all, and not just on some one bill."""
    catalog = question.catalog
    shown = next((part.target for part in outline.parts if part.role in SHOWING), None)

    def compared(part: Part) -> Part:
        item = part.target
        if part.role != Role.NEST or not (item and shown) or part.aggregate in ("min", "max"):
            return part
        if part.aggregate != "avg" and not _is_against_a_peer(part, shown, outline, question):
            return part
        hops = ways_from(catalog.domain, shown.table).get(item.table, ())
        is_many = not all_lead_to_one(catalog.domain, hops)
        is_of_one_row = any(
            (question.strength[:, catalog.rows_of(hop.end).number] >= SAYS)[at] and not form.inflection
            for hop in hops
            for at, form in enumerate(question.linked.forms)
            if question.strength[at, item.number] < SAYS
        )
        is_a_total = item.holds == ROWS or (is_many and catalog.adds_up(item) and not is_of_one_row)
        return replace(part, of_totals=is_a_total)

    return replace(outline, parts=tuple(map(compared, outline.parts)))


def _is_against_a_peer(nest: Part, shown: Item, outline: Outline, question: Question) -> bool:
    """Whether the inner phrase only names another row of the table that is shown."""
    inside = [part for part in outline.parts if part.scope == nest.at]
    return (
        nest.operator != "="
        and len(inside) == 1
        and (name := inside[0].target) is not None
        and name.table == shown.table
        and question.catalog.names_its_rows(name)
    )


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
