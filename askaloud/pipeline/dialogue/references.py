"""Words that point back: "the 15th", "the day after", "there", "that one"."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import replace

from askaloud.core.conditions import all_of, any_of, conjuncts
from askaloud.core.frame import Constraint, Frame
from askaloud.core.trips import is_an_end, is_the_goal
from askaloud.matcher.reading import Reading, Refusal
from askaloud.matcher.tailored.matcher import TailoredMatcher
from askaloud.parser.sentence import Meaning, Sentence, Token
from askaloud.pipeline.dialogue.merging import Where
from askaloud.pipeline.dialogue.replying import reply_words
from askaloud.pipeline.dialogue.state import Rows

NO_DATE = Refusal("reference_is_clear", "Which day do you mean? We haven't spoken of one.")
NO_PLACE = Refusal("reference_is_clear", "Where do you mean? I have no one place from before.")
NO_ROW = Refusal("reference_is_clear", "Which one do you mean? Pick a row, or say which it is in the list.")


def date_said(reading: Reading) -> dt.date | None:
    """The last date in the sentence that has a role as a date."""
    outline = reading.outline
    dates = [
        meaning.value
        for at in (outline.roles() if outline else ())
        for meaning in outline.sentence[at].meanings  # type: ignore[union-attr]
        if meaning.label == outline.uses[at].get("label") and isinstance(meaning.value, dt.date)  # type: ignore[union-attr]
    ]
    return dates[-1] if dates else None


def in_earlier_month(token: Token, earlier: dt.date | None, today: dt.date) -> Token:
    """A day of the month alone lies in the month of the date before it, unless it is over by now."""
    day = token.whole_number("ordinal")
    if earlier is None or not day or all(m.label != "date" for m in token.meanings):
        return token
    try:
        date = earlier.replace(day=day)
    except ValueError:
        return replace(token, meanings=(Meaning("impossible", f"{earlier:%B %Y} has no day {day}."),))
    return token if date < today <= earlier else replace(token, meanings=(Meaning("date", date),))


def shifted_day(words: Sentence, earlier: dt.date | None, days: int) -> Token | Refusal:
    if earlier is None or not 0 < earlier.toordinal() + days <= dt.date.max.toordinal():
        return NO_DATE
    return _span(words, Meaning("date", earlier + dt.timedelta(days)))


def place_in_focus(frame: Frame, matcher: TailoredMatcher) -> Token | None:
    """Where the trip ends, or else the only name in the frame."""
    domain = matcher.domain
    names = [
        (condition, Meaning(label, condition.value))
        for condition in frame.where
        if isinstance(condition, Constraint)
        and condition.operator == "="
        and isinstance(condition.value, str)
        for label, column in matcher.inventory.fillers.get(domain.slot(condition.column), {}).items()
        if column == condition.column and label in domain.classes
    ]
    if any(is_an_end(condition, domain) for condition in frame.where):
        names = [name for name in names if is_the_goal(name[0], domain)]
    elif places := [name for name in names if domain.classes[name[1].label].kind]:
        names = places
    if len({meaning.value for _, meaning in names}) != 1:
        return None
    meaning = names[0][1]
    return Token(str(meaning.value).lower(), str(meaning.value), (meaning,))


def pointing_in(sentence: Sentence, language: str) -> slice | None:
    """Where "that one", "the second one", "the last row" or "the third to last one" stands."""
    words = reply_words(language)
    for at in range(1, len(sentence)):
        start, before = at - 1, sentence[at - 1]
        is_last = before.text.split()[-1] in words["last"]
        if sentence[at].text in words["row"] and (
            is_last or before.whole_number("ordinal") or before.text in words["pointer"]
        ):
            counted = (
                n for n in (at - 3, at - 2) if is_last and n >= 0 and sentence[n].whole_number("ordinal")
            )
            start = next(counted, start)
            return slice(start - (start > 0 and "determiner" in sentence[start - 1].kinds), at + 1)
    return None


def row_meant(words: Sentence, rows: Rows, frame: Frame, language: str) -> Where | Refusal:
    """The conditions that pick the row; none if the answer is down to one row or one superlative already."""
    nth = next(filter(None, (token.whole_number("ordinal") for token in words)), 0)
    is_last = any(word in reply_words(language)["last"] for token in words for word in token.text.split())
    if is_last or nth:
        return rows_counted(rows, max(nth - 1, 0), 1, is_last)
    if rows.selected is not None:
        return rows_at(rows, [rows.selected])
    return () if len(rows.keys) == 1 or frame.best else NO_ROW


def rows_counted(rows: Rows, skipped: int, count: int, from_the_end: bool) -> Where | Refusal:
    """The conditions that pick some places of the rows as the user sees them."""
    order = rows.order or range(len(rows.keys))
    # People count on the page before them, unless their number is too large for it.
    if rows.page and skipped + count <= len(rows.page):
        order = order[rows.page.start : rows.page.stop]
    if not 0 <= skipped < len(order):
        return Refusal("reference_is_clear", f"The last answer has no row number {skipped + 1}.")
    return rows_at(rows, (order[::-1] if from_the_end else order)[skipped : skipped + count])


def rows_at(rows: Rows, indices: Sequence[int]) -> Where | Refusal:
    keys = [rows.keys[index] for index in indices]
    if not all(key and None not in key for key in keys):
        return Refusal("rows_can_be_named", "That row is no one thing that I could look up.")
    tests = ((Constraint(c, "=", value) for c, value in zip(rows.columns, key, strict=True)) for key in keys)
    return conjuncts(any_of(map(all_of, tests)))


def _span(words: Sentence, meaning: Meaning) -> Token:
    return Token(" ".join(t.text for t in words), " ".join(t.written for t in words), (meaning,))
