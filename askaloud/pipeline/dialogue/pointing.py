"""Rows that a turn points at by their place, and the lifting of such a pick."""

from dataclasses import dataclass, replace

from askaloud.core.conditions import columns_in, conjuncts, is_pick
from askaloud.core.domain import Domain
from askaloud.core.frame import Condition, Constraint, Frame, table_of
from askaloud.core.nouns import noun
from askaloud.matcher.reading import Refusal
from askaloud.matcher.tailored.placing import Placing, usual_order
from askaloud.parser.listed_words import listed_words
from askaloud.parser.sentence import Sentence
from askaloud.pipeline.dialogue.merging import Where
from askaloud.pipeline.dialogue.references import rows_at, rows_counted
from askaloud.pipeline.dialogue.state import Context, Rows


@dataclass(frozen=True, slots=True)
class Pointing:
    words: slice
    picked: Where | Refusal


def rows_pointed_at(
    sentence: Sentence, placing: Placing | None, context: Context, rows: Rows, domain: Domain
) -> Pointing | None:
    """Where "that one", "the third", "the second to last train" or, as sorted, "the first two" stands."""
    lists, frame = listed_words(domain.language, "places"), context.frame
    nouns = {*lists["row"], noun(f"{frame.subject}.*", domain)}

    def found(start: int, end: int, picked: Where | Refusal) -> Pointing:
        start -= start > 0 and sentence[start - 1].text in lists["article"]
        return Pointing(slice(start, end + (end < len(sentence) and sentence[end].text in nouns)), picked)

    def is_qualified(end: int) -> bool:
        """As in "the last one to Bonn", which is no place in the list."""
        rest = sentence[end + (end < len(sentence) and sentence[end].text in nouns) :]
        return any(token.meanings or token.text in lists["whole day"] for token in rest)

    if placing:
        is_asked_about = any(word.text in lists["about a row"] for word in sentence[: placing.start])
        is_as_shown = placing.skipped or rows.order or frame.limit or is_asked_about
        if not (placing.end_counted and placing.count and is_as_shown) or is_qualified(placing.end):
            return None
        counted = rows_counted(rows, placing.skipped, placing.count, placing.end_counted == "last")
        return found(placing.start, placing.end, counted)
    for at, token in enumerate(sentence):
        before, names_a_row = (
            sentence[max(at - 1, 0)],
            at + 1 < len(sentence) and sentence[at + 1].text in nouns,
        )
        if token.text in lists["pointer"] and names_a_row and rows.selected is not None:
            return found(at, at + 1, rows_at(rows, [rows.selected]))
        nth, is_last = token.whole_number("ordinal"), token.text in lists["last"]
        has_an_article = not {before.text, token.text.split()[0]}.isdisjoint(lists["article"])
        if not (nth or is_last) or not has_an_article or is_qualified(at + 1):
            continue
        may_be_a_day = any(meaning.label == "date" for meaning in token.meanings) and (
            context.date
            or before.text in lists["lead of a day"]
            or not token.text[-3].isalpha()
            or nth > len(rows.keys)
        )
        # "How much is the last one" asks about one row, where "the last one" alone may keep its ties.
        is_asked_about = (
            not frame.best
            and len(sentence) - (at + 1 + names_a_row) <= names_a_row  # at most a verb follows
            and any(word.text in lists["about a row"] for word in sentence[:at])
        )
        if not may_be_a_day and (nth > 1 or is_asked_about or _ends_are_rows(frame, rows, domain)):
            return found(at, at + 1, rows_counted(rows, max(nth - 1, 0), 1, is_last))
    return None


def _ends_are_rows(frame: Frame, rows: Rows, domain: Domain) -> bool:
    """In a timetable "the first" is a superlative, with its ties, until somebody sorts it otherwise."""
    timed = any(domain.column(each.attribute.column).stored == "hhmm" for each in usual_order(frame, domain))
    return bool(rows.order or frame.order) or not (frame.best or timed)


def with_pick(frame: Frame, picked: Where) -> Frame:
    """A group's line keeps the conditions that its totals were taken under."""
    kept = (
        replace(frame, best=(), limit=None) if frame.group else Frame(frame.subject, frame.show, frame.where)
    )
    return replace(kept, where=conjuncts(*kept.where, *picked))


def picked_table(frame: Frame, domain: Domain) -> str | None:
    return next((table_of(next(columns_in(c))) for c in frame.where if is_pick(c, domain)), None)


def without_pick(frame: Frame, domain: Domain) -> Frame:
    """The rows among which the pick was made. What was asked about the pick goes with it."""
    if (table := picked_table(frame, domain)) is None:
        return frame
    where: list[Condition] = []
    for condition in frame.where:
        if not is_pick(condition, domain):
            where.append(condition)
        elif isinstance(condition, Constraint) and isinstance(condition.value, Frame):
            where += condition.value.where
    return Frame(table, where=conjuncts(*where))
