"""Two values set against each other: "roses versus tulips", "which sold more, roses or tulips"."""

from dataclasses import replace
from itertools import pairwise

from askaloud.matcher.outline import SHOWING, TESTING, Joint, Outline, Part, Role
from askaloud.matcher.polarity import UP, pointing
from askaloud.matcher.symbols import Question
from askaloud.parser.calendar import MONTHS_IN
from askaloud.parser.linking.catalog import ROWS, Catalog, Item

_PERIODS = {months: period for period, months in MONTHS_IN.items()}


def with_compared_shown(outline: Outline, question: Question) -> Outline:
    """ "Sales of roses versus tulips" is a total for each, though no word says "per"."""
    cues = question.linked.cues
    # The forests may have hung any column on the word "compare" itself.
    guessed = [
        p for p in outline.shown if p.role == Role.SHOW and p.at is not None and "compare" in cues[p.at]
    ]
    shown = [part for part in outline.shown if part not in guessed]
    compares = question.has_cue("compare") or any("against" in senses for senses in question.linked.senses)
    compares |= sum(question.marks(at, "how many") for at in range(len(question.tokens))) > 1
    if not (compares and shown and all(part.aggregate for part in shown) and (pair := _pair(outline))):
        return outline
    if (item := _told_apart_by(pair[0], question.catalog)) is None:
        return outline
    either = outline.swapped(pair[1], replace(pair[1], joint=Joint.OR))
    kept = (part for part in either.parts if part not in guessed)
    return replace(either, parts=(*kept, Part(Role.SHOW, None, item, implied=True)))


def with_the_winner(outline: Outline, question: Question) -> Outline:
    """ "Which sold more, roses or tulips" asks for one of the two, whatever the forests would show."""
    catalog, at, pair = question.catalog, _bare_comparative(question), _pair(outline)
    if at is None or not pair or pair[1].joint != Joint.OR or outline.follows or question.has_cue("both"):
        return outline
    item, measure = _told_apart_by(pair[0], catalog), _measure(outline, at, catalog)
    if not (item and measure and measure.target and (way := pointing(question, at, measure.target))):
        return outline
    is_its_own = measure.target.table == item.table and item.holds == ROWS
    if is_its_own and measure.target.holds == ROWS:
        return outline
    aggregate = measure.aggregate or (
        "count" if measure.target.holds == ROWS else None if is_its_own else "sum"
    )
    best = Part(Role.BEST, at, measure.target, aggregate, descending=way == UP, implied=True)
    tests = (part for part in outline.parts if part.role in TESTING and part.at != at)
    return replace(outline, parts=(Part(Role.SHOW, None, item, implied=True), best, *tests))


def _bare_comparative(question: Question) -> int | None:
    """The one word that compares, if no "than" or figure says with what."""
    cues, linked = question.linked.cues, question.linked
    found = [
        at
        for at, form in enumerate(linked.forms)
        if form.inflection == "comparative" or ("grader" in linked.senses[at] and "extreme" not in cues[at])
    ]
    if len(found) != 1 or question.has_cue("than") or "or" in cues[max(found[0] - 1, 0)]:
        return None
    return found[0]


def _measure(outline: Outline, comparative: int, catalog: Catalog) -> Part | None:
    """The part that says what the two are weighed by: a ranking, a total, or what adds up or is counted."""

    def weighs(part: Part) -> bool:
        item = part.target
        if not item or part.role == Role.BEST or part.aggregate in ("sum", "count", "avg"):
            return bool(item)
        return catalog.adds_up(item) or (item.holds == ROWS and item.table in catalog.deals)

    parts = [part for role in (Role.BEST, *SHOWING) for part in outline.parts if part.role == role]
    # In "more RECORDINGS of the owl or the wren" the rows that come next are counted.
    counted = (
        part for part in parts if part.at == comparative + 1 and part.target and part.target.holds == ROWS
    )
    return next(filter(weighs, parts), None) or next(counted, None)


def _pair(outline: Outline) -> tuple[Part, Part] | None:
    """The first two tests in a row that each name a value of one column."""
    for first, second in pairwise(part for part in outline.parts if part.role == Role.TEST):
        if first.target and first.target is second.target and first.operator == second.operator == "=":
            return first, second
    return None


def _told_apart_by(test: Part, catalog: Catalog) -> Item | None:
    """The rows that the test names, its column, or for a date the year, quarter or month that it spans."""
    item, span = test.target, getattr(test.condition, "value", None)
    if item and catalog.names_its_rows(item):
        return catalog.rows_of(item.table)
    if not item or item.holds != "date":
        return item
    period = _PERIODS.get(round((span[1] - span[0]).days / 30)) if isinstance(span, tuple) else "day"
    periods = (other for other in catalog.items if catalog.spec(other).period == period)
    return next((other for other in periods if catalog.spec(other).target == item.name), None)
