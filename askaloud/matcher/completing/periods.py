"""Which date's months or years a total is for."""

from dataclasses import replace

from askaloud.matcher.outline import SHOWING, Outline, Part, Role
from askaloud.matcher.symbols import A_SYNONYM, SUGGESTS, Question
from askaloud.parser.linking.catalog import Catalog, Item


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


def by_the_date_in_question(outline: Outline, question: Question) -> Outline:
    """ "Boats sold per year" go by the year of the sale, and not of the boat, unless a word says so."""
    catalog = question.catalog
    periods = [(part, part.target) for part in outline.shown if part.target and part.target.holds == "period"]
    if len(periods) != 1 or outline.follows or not (date := _date_in_question(outline, catalog)):
        return outline
    part, spec = periods[0][0], catalog.spec(periods[0][1])
    if (other := catalog.get(spec.target)) is None or other is date:
        return outline
    plain = [at for at, cues in enumerate(question.linked.cues) if not cues and at != part.at]
    likeness = question.linked.likeness[plain]
    if ((likeness[:, other.number] >= A_SYNONYM) & (likeness[:, date.number] < A_SYNONYM)).any():
        return outline
    for item in catalog.items:
        if (catalog.spec(item).period, catalog.spec(item).target) == (spec.period, date.name):
            return outline.swapped(part, replace(part, target=item, implied=True))
    return outline


def _date_in_question(outline: Outline, catalog: Catalog) -> Item | None:
    """The one that is tested, or else the usual date of the firm's dealings that are added up."""
    targets = [(part, part.target) for part in outline.parts if part.target]
    if tested := {item for part, item in targets if part.role == Role.TEST and item.holds == "date"}:
        return tested.pop() if len(tested) == 1 else None
    tables = {catalog.dating(item.table) for part, item in targets if part.aggregate} & catalog.dealings
    if len(tables) != 1 or any(item.holds == "period" and item.table in tables for _, item in targets):
        return None
    dates = (item for item in catalog.items if item.table in tables and item.holds == "date")
    return next(filter(catalog.is_usual_date, dates), None)
