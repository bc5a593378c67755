"""What an outline must do though no word is its part. These follow from the wording, and need no forest."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from askaloud.core.frame import Constraint, table_of
from askaloud.core.joins import leads_to_one, ways_from
from askaloud.matcher.contrasts import with_compared_shown, with_the_winner
from askaloud.matcher.effects import REACH
from askaloud.matcher.existence import with_existence
from askaloud.matcher.outline import SHOWING, TESTING, TOP, Mode, Outline, Part, Role
from askaloud.matcher.symbols import A_SYNONYM, SAYS, SUGGESTS, Question
from askaloud.matcher.whole_rows import with_contents, with_rows_named, with_the_ranked_shown
from askaloud.parser.linking.catalog import FULL_NAME, ROWS

_COUNTED_WITHIN = 3  # tokens from "number" to its noun: "number of different pupils"


def completed(outline: Outline, question: Question, earlier: Sequence[Part]) -> Outline:
    outline = _among_the_last_rows(outline, question, earlier)
    outline = _with_a_difference(_with_a_place(outline, question), question)
    outline = _through_a_role(_with_the_named_counted(outline, question), question)
    outline = with_compared_shown(with_rows_named(outline, question), question)
    outline = with_contents(with_the_winner(outline, question), question)
    outline = _by_the_shown_total(outline, question)
    outline = _with_its_own_name(_but_never(outline, question), question)
    outline = with_the_ranked_shown(_never_for_a_value(outline, question), question)
    outline = _per_parent(_with_none_for_zero(outline, question), question)
    outline = _with_a_period(_with_the_best_of_each(outline, question), question)
    return with_existence(_with_totals_compared(_with_a_count(outline, question), question), question)


def _with_a_place(outline: Outline, question: Question) -> Outline:
    """ "The second highest fee" is that of the row in that place, where "the highest" is a maximum."""
    shown = outline.shown
    part = shown[0] if len(shown) == 1 else None
    if not part or part.aggregate not in ("min", "max") or not (place := question.place_before(part.at or 0)):
        return outline
    ranked = replace(part, role=Role.BEST, aggregate=None, descending=part.aggregate == "max", count=place)
    others = (other for other in outline.parts if other is not part)
    return replace(outline, parts=(Part(Role.SHOW, None, part.target, implied=True), ranked, *others))


def _never_for_a_value(outline: Outline, question: Question) -> Outline:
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


def _but_never(outline: Outline, question: Question) -> Outline:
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
        is_many = not all(leads_to_one(catalog.domain, hop) for hop in hops)
        is_set_against = item.table in affirmed and question.has_marked("but", 0, part.at)
        return replace(part, mode=Mode.NEVER) if is_many and is_set_against else part

    return replace(outline, parts=tuple(map(denied, outline.parts)))


def _with_none_for_zero(outline: Outline, question: Question) -> Outline:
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


def _per_parent(outline: Outline, question: Question) -> Outline:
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


def _with_a_difference(outline: Outline, question: Question) -> Outline:
    """ "In a different town from Ada" denies the very test that "in the same town as Ada" makes."""
    nests = [part for part in outline.parts if part.role == Role.NEST and part.operator == "="]
    differs = question.has_sense("differing") and question.has_marked("differing from")
    if not differs or len(nests) != 1 or question.has_cue("same") or question.has_cue("negation"):
        return outline
    (nest,), senses = nests, question.linked.senses
    if not any("differing" in found for found in senses[max((nest.at or 0) - REACH, 0) : (nest.at or 0) + 2]):
        return outline
    return outline.swapped(nest, replace(nest, mode=Mode.NOT))


def _with_the_best_of_each(outline: Outline, question: Question) -> Outline:
    """ "The oldest boat in each harbour" is one for every harbour."""
    shown = outline.shown
    ranks = any(part.role == Role.BEST and part.scope == TOP for part in outline.parts)
    if not ranks or len(shown) < 2 or any(part.aggregate for part in shown):
        return outline
    for part in (part for part in shown if part.target and part.target.holds != "number"):
        start = question.modifiers_of(part.at).start if part.at else 0
        if any("each" in cues for cues in question.linked.cues[max(start - 1, 0) : part.at or 0]):
            return outline.swapped(part, replace(part, sets_apart=True))
    return outline


def _with_a_period(outline: Outline, question: Question) -> Outline:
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


def _with_a_count(outline: Outline, question: Question) -> Outline:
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


def _with_totals_compared(outline: Outline, question: Question) -> Outline:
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


def _with_the_named_counted(outline: Outline, question: Question) -> Outline:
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


def _through_a_role(outline: Outline, question: Question) -> Outline:
    """In "the age of Ada's coach" the age is the coach's."""
    catalog, taken = question.catalog, {part.at for part in outline.parts}
    said = [
        (at, catalog.items[role])
        for role in catalog.own_roles
        for at in range(len(question.tokens))
        if at not in taken and question.strength[at, role] >= SAYS
    ]
    tested = [part.target for part in outline.parts if part.role == Role.TEST and part.target]
    if len(said) != 1 or not tested or not all(map(catalog.names_its_rows, tested)):
        return outline
    ((at, role),) = said

    def through(part: Part) -> Part:
        item = part.target
        is_plain = item and item.table == role.table and item.holds not in (ROWS, FULL_NAME, "period")
        is_plain = is_plain and item and not (catalog.spec(item).via or catalog.spec(item).formula)
        is_its = part.role == Role.SHOW and part.at is not None and at in question.owner_of(part.at)
        return replace(part, through=role) if is_plain and is_its else part

    return replace(outline, parts=tuple(map(through, outline.parts)))


def _among_the_last_rows(outline: Outline, question: Question, earlier: Sequence[Part]) -> Outline:
    """ "Which of those" chooses among the rows that were ranked, and does not rank again."""
    last_rows = [part for part in earlier if part.is_last_answer]
    chooses = any(part.at is not None and part.role in (*TESTING, Role.BEST) for part in outline.parts)
    senses = question.linked.senses
    points_back = any("among" in word and "those" in after for word, after in pairwise(senses))
    if not (last_rows and outline.follows and chooses and points_back):
        return outline
    stale = [p for p in earlier if p.role in (Role.BEST, Role.LIMIT) or p.is_last_answer]
    return replace(outline, parts=(*last_rows, *(part for part in outline.parts if part not in stale)))


def _with_its_own_name(outline: Outline, question: Question) -> Outline:
    """Boats "with Bay in the name" have it in their own, and not in their harbour's."""
    catalog, shown = question.catalog, outline.shown
    if not (shown and shown[0].target and question.has_marked("in the name")):
        return outline
    name = catalog.get(catalog.domain.table(shown[0].target.table).name)

    def own(part: Part) -> Part:
        item = part.target
        if not (name and item and part.operator == "contains" and isinstance(part.condition, Constraint)):
            return part
        is_said = question.linked.coverage[:, catalog.rows_of(item.table).number].max() >= SAYS
        if item.table == name.table or is_said or not catalog.names_its_rows(item):
            return part
        return replace(part, target=name, condition=replace(part.condition, column=name.name), implied=True)

    return replace(outline, parts=tuple(map(own, outline.parts)))


def _by_the_shown_total(outline: Outline, question: Question) -> Outline:
    """ "Sales by town, biggest first" are sorted by those sales, and not by a bill's own total."""
    catalog, totals = question.catalog, [part for part in outline.shown if part.aggregate == "sum"]
    sorts = [part for part in outline.parts if part.role == Role.SORT]
    if len(totals) != 1 or len(sorts) != 1 or not ((total := totals[0].target) and (key := sorts[0].target)):
        return outline
    is_unsaid = question.strength[sorts[0].at or 0 :, key.number].max() < SAYS
    if key is total or not (is_unsaid and catalog.is_money(key) and catalog.is_money(total)):
        return outline
    return outline.swapped(sorts[0], replace(sorts[0], target=total, aggregate="sum", implied=True))
