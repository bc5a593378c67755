"""The answer in one sentence, to be read at a glance or aloud."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from askaloud.core.domain import Domain
from askaloud.core.frame import Frame
from askaloud.core.wording import attribute_words, conditions_words, noun, plural, shape_words
from askaloud.pipeline.replies.chips import condition_chip
from askaloud.pipeline.replies.presenting import cell_words

if TYPE_CHECKING:
    from askaloud.pipeline.answer import Answer

MOST_NAMED = 5  # more values than this are counted, not named
MOST_DETAILS = 7  # of a single row
LONGEST_VALUE = 60  # characters


def summarize(answer: Answer, domain: Domain) -> str:
    frame = answer.frame
    if answer.status != "answered" or frame is None:
        return answer.reason or ""
    if answer.sql is None:
        return f"{answer.understood}."
    counts_rows = [str(attribute) for attribute in frame.show] == [f"count({frame.subject}.*)"]
    if not answer.rows:
        return f"{_there_are(0, frame, domain)}."
    if counts_rows and not frame.group:
        return f"{_there_are(answer.rows[0][answer.asked[0]], frame, domain)}."
    if answer.truncated:
        return f"{answer.understood}: more than {len(answer.rows):,} rows."
    values = _asked_values(answer, domain)
    if frame.show:
        found = _listed(values) if 0 < len(values) <= MOST_NAMED else f"{len(answer.rows):,} rows"
        return f"{answer.understood}: {found}."
    count = len({tuple(str(row[n]) for n in answer.asked) for row in answer.rows})
    counted = _top(count, frame, domain) or _there_are(count, frame, domain)
    if len(answer.rows) == 1:
        headings, (cells,) = answer.table(domain)
        details = [f"{name} {_short(cell)}" for name, cell in zip(headings, cells, strict=True) if cell]
        return f"{counted}: {', '.join(details[:MOST_DETAILS])}."
    return f"{counted}: {_listed(values)}." if 0 < len(values) <= MOST_NAMED else f"{counted}."


def _top(count: int, frame: Frame, domain: Domain) -> str:
    """ "Top 5 shops by total sales", if that is all that the frame does with its rows."""
    if count < 2 or len(frame.order) != 1 or frame.group not in ((), domain.table(frame.subject).key):
        return ""
    ranked = frame.order[0]
    is_amount = (
        ranked.attribute.aggregate == "count" or domain.column(ranked.attribute.column).holds == "number"
    )
    plain = Frame(frame.subject, where=frame.where, group=frame.group, order=frame.order, limit=frame.limit)
    if not (is_amount and frame.limit and frame == plain):
        return ""
    top = f"{'Top' if ranked.descending else 'Bottom'} {count:,} {plural(noun(f'{frame.subject}.*', domain))}"
    conditions = conditions_words(frame.where, domain, frame, lambda c: condition_chip(c, domain, frame))
    return f"{top}{conditions and f' {conditions},'} by {attribute_words(ranked.attribute, domain, frame)}"


def _there_are(count: int, frame: Frame, domain: Domain) -> str:
    thing = noun(f"{frame.subject}.*", domain)
    things = f"is one {thing}" if count == 1 else f"are {f'{count:,}' if count else 'no'} {plural(thing)}"
    conditions = conditions_words(frame.where, domain, frame, lambda c: condition_chip(c, domain, frame))
    shape = ", ".join(shape_words(frame if count else replace(frame, best=(), order=(), limit=None), domain))
    return " ".join(filter(None, ("There", things, conditions, shape and f"({shape})")))


def _asked_values(answer: Answer, domain: Domain) -> list[str]:
    """The distinct answers as a person would write them, up to one more than are named. Row ids are none."""
    attributes = {n: answer.attributes[n] for n in answer.asked}
    shown = {
        n: a for n, a in attributes.items() if a.aggregate or a.formula or not domain.column(a.column).hidden
    }
    values: dict[str, None] = {}
    for row in answer.presented(domain).rows if shown else ():
        cells = [
            (attribute_words(a, domain) + " ") * (len(shown) > 1 and len(answer.rows) == 1)
            + _short(cell_words(row[n], a, domain) or "unknown")
            for n, a in shown.items()
        ]
        values[(", " if len(answer.rows) == 1 else " ").join(cells)] = None
        if len(values) > MOST_NAMED:
            break
    return list(values)


def _listed(values: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(values[:-1]), values[-1])))


def _short(text: str) -> str:
    return text if len(text) <= LONGEST_VALUE else text[: LONGEST_VALUE - 1] + "…"
