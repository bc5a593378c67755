"""What it means to rule out a day, for rows that each have several."""

from dataclasses import replace

from askaloud.core.conditions import any_of
from askaloud.core.domain import WEEKDAYS, Domain
from askaloud.core.frame import Condition, Constraint, Frame, Not, constraints_in
from askaloud.parser.listed_words import listed_words
from askaloud.parser.sentence import Sentence


def with_other_days(frame: Frame, sentence: Sentence, domain: Domain) -> Frame:
    """ "Not on Monday" asks for the other days, so a daily service is still among the answers.

    Only "that do not run on Monday" asks for the rows that lack the day.
    """
    auxiliaries = listed_words(domain.language, "syntax").get("auxiliary", ())
    for before, verb, negation in zip(sentence, sentence[1:], sentence[2:], strict=False):
        if verb.text in auxiliaries and "negation" in negation.kinds and "speaker" not in before.kinds:
            return frame
    where = list(frame.where)
    for column in (name for name, spec in domain.columns.items() if spec.stored == "weekday" and spec.many):
        denials = [c for c in where if isinstance(c, Not) and _columns(c) == {column}]
        denied = {test.value for denial in denials for test in constraints_in(denial)}
        others = [c for c in where if column in _columns(c) and c not in denials]
        days = [Constraint(column, "=", day) for day in WEEKDAYS if day not in denied]
        if denials and days and not others:
            where = [any_of(days) if c == denials[0] else c for c in where if c not in denials[1:]]
        elif others and all(condition in days for condition in others):  # "Friday, not Saturday"
            where = [condition for condition in where if condition not in denials]
    return replace(frame, where=tuple(where))


def _columns(condition: Condition) -> set[str]:
    return {test.column for test in constraints_in(condition)}
