"""The answer in one sentence, to be read at a glance or aloud."""

from __future__ import annotations

from operator import itemgetter
from typing import TYPE_CHECKING

from askaloud.core.domain import Domain
from askaloud.core.frame import Attribute, Frame
from askaloud.core.joins import row_identity
from askaloud.core.nouns import noun, plural
from askaloud.core.sayings import listed, say
from askaloud.core.wording import Restatement, attribute_words
from askaloud.pipeline.replies.presenting import cell_words, shortened

if TYPE_CHECKING:
    from askaloud.pipeline.answer import Answer

MOST_NAMED = 5  # more values than this are counted, not named
MOST_DETAILS = 7  # of a single row
LONGEST_VALUE = 60  # characters


def summarize(answer: Answer, worded: Restatement, domain: Domain) -> str:
    return _summary(answer, worded, domain).removesuffix(".") + "."  # a name may bring its own full stop


def _summary(answer: Answer, worded: Restatement, domain: Domain) -> str:
    frame, language = answer.frame, domain.language
    if frame is None or answer.sql is None:
        return worded.text
    counts_rows = [str(attribute) for attribute in frame.show] == [f"count({frame.subject}.*)"]
    if not answer.rows:
        return _there_are(0, frame, worded, domain)
    if counts_rows and not frame.group:
        return _there_are(answer.rows[0][answer.asked[0]], frame, worded, domain)
    row_count = f"{len(answer.rows):,}"
    if answer.truncated:
        return f"{worded.text}: {say(language, 'reply.more_rows', row_count)}"
    values = _asked_values(answer, domain)
    named = listed(values, language) if 0 < len(values) <= MOST_NAMED else ""
    if frame.show:
        return f"{worded.text}: {named or say(language, 'reply.rows', row_count)}"
    count = len(set(map(str, map(itemgetter(*answer.asked), answer.rows))))  # a list can't go in a set
    if domain.table(frame.subject).shared_key == "namesakes":  # rows with one key are different things
        count = len(answer.rows)
    counted = _top(count, frame, worded, domain) or _there_are(count, frame, worded, domain)
    if len(answer.rows) == 1:
        headings, (cells,) = answer.table(domain)
        details = [
            f"{name} {shortened(cell, LONGEST_VALUE)}"
            for name, cell in zip(headings, cells, strict=True)
            if cell
        ]
        return f"{counted}: {', '.join(details[:MOST_DETAILS])}"
    return f"{counted}: {named}" if named else counted


def _top(count: int, frame: Frame, worded: Restatement, domain: Domain) -> str:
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
    things = plural(noun(f"{frame.subject}.*", domain), domain.language)
    conditions = worded.all_conditions and f" {worded.all_conditions},"
    key, measure = (
        "reply.top" if ranked.descending else "reply.bottom",
        attribute_words(ranked.attribute, domain, frame),
    )
    return say(domain.language, key, f"{count:,}", things, conditions, measure)


def _there_are(count: int, frame: Frame, worded: Restatement, domain: Domain) -> str:
    thing, language = noun(f"{frame.subject}.*", domain), domain.language
    key = {0: "reply.no_rows", 1: "reply.one"}.get(count, "reply.many")
    unsaid: tuple[str, ...] = () if count else ("best", "order", "limit")
    if frame.group == row_identity(domain, frame.subject):  # "the firm with the most bills", not "per firm"
        unsaid += ("group",)
    shape = ", ".join(words for part, words in worded.shape if part not in unsaid)
    found = say(language, key, thing, plural(thing, language), f"{count:,}")
    return " ".join(filter(None, (found, worded.all_conditions, shape and f"({shape})")))


def _blank(attribute: Attribute, domain: Domain) -> str:
    """A sum has no value when there was nothing to add up."""
    return say(domain.language, "reply.no_value" if attribute.aggregate == "sum" else "value.unknown")


def _asked_values(answer: Answer, domain: Domain) -> list[str]:
    """The distinct answers as a person would write them, up to one more than are named. Row ids are none."""
    attributes = {n: answer.attributes[n] for n in answer.naming_columns(domain)}
    shown = {
        n: a for n, a in attributes.items() if a.aggregate or a.formula or not domain.column(a.column).hidden
    }
    values: dict[str, None] = {}
    for row in answer.presented(domain).rows if shown else ():
        cells = [
            (attribute_words(a, domain) + " ") * (len(shown) > 1 and len(answer.rows) == 1)
            + shortened(cell_words(row[n], a, domain) or _blank(a, domain), LONGEST_VALUE)
            for n, a in shown.items()
        ]
        values[(", " if len(answer.rows) == 1 else " ").join(cells)] = None
        if len(values) > MOST_NAMED:
            break
    return list(values)
