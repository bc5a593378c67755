"""Places, groups and keys of a ranking."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from askaloud.matcher.outline import TESTING, TOP, Outline, Part, Role
from askaloud.matcher.symbols import SAYS, Question


def with_a_place(outline: Outline, question: Question) -> Outline:
    """ "The second highest fee" is that of the row in that place, where "the highest" is a maximum."""
    shown = outline.shown
    part = shown[0] if len(shown) == 1 else None
    if not part or part.aggregate not in ("min", "max") or not (place := question.place_before(part.at or 0)):
        return outline
    ranked = replace(part, role=Role.BEST, aggregate=None, descending=part.aggregate == "max", count=place)
    others = (other for other in outline.parts if other is not part)
    return replace(outline, parts=(Part(Role.SHOW, None, part.target, implied=True), ranked, *others))


def with_the_best_of_each(outline: Outline, question: Question) -> Outline:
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


def by_the_shown_total(outline: Outline, question: Question) -> Outline:
    """ "Sales by town, biggest first" are sorted by those sales, and not by a bill's own total."""
    catalog, totals = question.catalog, [part for part in outline.shown if part.aggregate]
    sorts = [part for part in outline.parts if part.role == Role.SORT and part.at is not None]
    if len(totals) != 1 or len(sorts) != 1 or not ((total := totals[0].target) and (key := sorts[0].target)):
        return outline
    at, aggregate = sorts[0].at or 0, totals[0].aggregate
    is_unsaid = question.strength[at:, key.number].max() < SAYS
    is_other_money = aggregate == "sum" and catalog.is_money(key) and catalog.is_money(total)
    is_of_any_scale = question.marks(at, "any extreme") and question.marks(at + 1, "first")
    if totals[0].role == Role.SHARE or not (
        is_of_any_scale or (is_unsaid and is_other_money and key is not total)
    ):
        return outline
    if (key, sorts[0].aggregate) == (total, aggregate):
        return outline
    return outline.swapped(sorts[0], replace(sorts[0], target=total, aggregate=aggregate, implied=True))


def among_the_last_rows(outline: Outline, question: Question, earlier: Sequence[Part]) -> Outline:
    """ "Which of those" chooses among the rows that were ranked, and does not rank again."""
    last_rows = [part for part in earlier if part.is_last_answer]
    chooses = any(part.at is not None and part.role in (*TESTING, Role.BEST) for part in outline.parts)
    senses = question.linked.senses
    points_back = any("among" in word and "those" in after for word, after in pairwise(senses))
    if not (last_rows and outline.follows and chooses and points_back):
        return outline
    stale = [p for p in earlier if p.role in (Role.BEST, Role.LIMIT) or p.is_last_answer]
    return replace(outline, parts=(*last_rows, *(part for part in outline.parts if part not in stale)))
