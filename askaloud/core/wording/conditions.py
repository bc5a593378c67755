"""Conditions in words."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import replace

from askaloud.core.conditions import attributes_of, is_pick, is_totalled, negation_anchor, tables_in
from askaloud.core.domain import WEEKDAYS, Domain
from askaloud.core.frame import (
    TEXT_TESTS,
    AllOf,
    AnyOf,
    Attribute,
    Condition,
    Constraint,
    Frame,
    Not,
    table_of,
)
from askaloud.core.joins import all_lead_to_one, way_between, ways_from
from askaloud.core.nouns import column_name, noun, owned, thing
from askaloud.core.sayings import listed, say
from askaloud.core.value_wording import exact_words, value_words
from askaloud.core.wording.attributes import name_attribute
from askaloud.core.wording.scope import Scope

_MOST_DAYS_LEFT_OUT = 2  # with more, the days that are wanted are the shorter list


def name_condition(condition: Condition, scope: Scope) -> str:
    domain, frame = scope.domain, scope.frame
    language = domain.language
    if phrase := domain.phrases.get(str(condition)):
        return phrase
    if isinstance(condition, Not):
        return _denial_words(condition, scope)
    if isinstance(condition, AllOf):
        return name_all(condition.conditions, scope) or say(language, "condition.always")
    if isinstance(condition, AnyOf):
        return _other_days(condition, scope) or _choice_words(condition, scope)
    if said := _said(condition, scope):
        return said
    if frame is None or _names_subject(condition, domain, frame):
        name = noun(condition.column, domain)
        if condition.operator == "known":
            return say(language, "condition.known", name)
        return say(language, "condition.with", name, _test_words(condition, scope))
    if other := _partner(condition, domain, frame):
        return say(language, "condition.partner" + "_with_a_vowel" * (other[0] in "aeiou"), other)
    return whose(owned(condition.column, frame.subject, domain), condition, "", scope)


def name_all(conditions: Sequence[Condition], scope: Scope) -> str:
    return join_conditions(conditions, [name_condition(c, scope) for c in conditions], scope)


def join_conditions(conditions: Sequence[Condition], texts: Sequence[str], scope: Scope) -> str:
    """Conditions that all hold. The domain's own phrases need no "and": "from Bonn to Rome on Friday"."""
    domain = scope.domain
    text, before, clause = "", "", say(domain.language, "whose.begins")
    for condition, words in zip(conditions, texts, strict=True):
        is_open = isinstance(condition, AnyOf) and not _is_one_phrase(condition, scope)
        words = f"({words})" if is_open and len(conditions) > 1 else words
        has_a_clause = any(each.lstrip("(").startswith(clause) for each in (before, words))
        text = (
            say(domain.language, "joint.and", text, words)
            if text and has_a_clause
            else f"{text} {words}".lstrip()
        )
        before = words
    return text


def name_pick(condition: Condition, domain: Domain) -> str:
    if not is_pick(condition, domain) or isinstance(getattr(condition, "value", None), Frame):
        return ""
    name = getattr(condition, "said", "")
    return say(domain.language, "condition.picked_by_name" if name else "condition.picked", name)


def _either(texts: Sequence[str], language: str) -> str:
    return say(language, "joint.or", "", "").join(texts)


def _names_subject(constraint: Constraint, domain: Domain, frame: Frame) -> bool:
    """Whether it gives the key after which the subject is called: "codes with code X"."""
    is_key = (constraint.column,) == domain.table(frame.subject).key and constraint.operator == "="
    called_so = is_key and column_name(constraint.column, domain) == thing(frame.subject, domain)
    return called_so and isinstance(constraint.value, str)


def _said(constraint: Constraint, scope: Scope) -> str:
    """The domain's own phrase, unless it would hide the value, or whose column it is."""
    domain, frame = scope.domain, scope.frame
    spec, table = domain.column(constraint.column), table_of(constraint.column)
    if not spec.say or constraint.operator == "known":
        return ""
    if "{}" in spec.say:
        phrase = spec.say.replace("(s)", "" if constraint.value == 1 else "s")
        return phrase.replace("{}", _test_words(constraint, scope))
    shared = frame and table != frame.subject and sum(c.say == spec.say for c in domain.columns.values()) > 1
    return spec.say if (constraint.operator, constraint.value) == ("=", spec.yes) and not shared else ""


def _partner(constraint: Constraint, domain: Domain, frame: Frame) -> str:
    """The other table's noun, if the constraint only asks that it has a row."""
    table = table_of(constraint.column)
    hops = ways_from(domain, frame.subject, frame.via).get(table)
    if constraint.operator != "known" or not hops:
        return ""
    return thing(table, domain) if constraint.column in (*hops[-1].far, *domain.table(table).key) else ""


def whose(name: str, constraint: Constraint, denial: str, scope: Scope) -> str:
    """`denial` is "", "_not" or "_never"."""
    language, operator = scope.domain.language, constraint.operator
    if operator in TEXT_TESTS:
        return say(language, f"whose.{operator}{denial}", name, _value_words(constraint, scope))
    test = say(language, "test.known") if operator == "known" else _test_words(constraint, scope)
    return say(language, f"whose.is{denial}", name, test)


def _denial_words(denial: Not, scope: Scope) -> str:
    domain, frame = scope.domain, scope.frame
    denied, language = denial.condition, domain.language
    if not isinstance(denied, Constraint):
        words = name_condition(denied, scope)
        return (
            say(language, "condition.excluding", words)
            if frame
            else say(language, "condition.not", f"({words})")
        )
    if frame is None or str(denied) in domain.phrases or _said(denied, scope):
        words, having = name_condition(denied, scope), say(language, "condition.partner", "")
        if denied.operator == "known" and str(denied) not in domain.phrases:
            return say(language, "condition.unknown", noun(denied.column, domain))
        if denied.operator == "known" and words.startswith(having):
            return say(language, "condition.no_partner", words.removeprefix(having))
        return say(language, "condition.not", words)
    if other := _partner(denied, domain, frame):
        return say(language, "condition.no_partner", other)
    word = "_never" if _is_of_several(denial, domain, frame) else "_not"
    return whose(owned(denied.column, frame.subject, domain), denied, word, scope)


def _is_of_several(denial: Not, domain: Domain, frame: Frame) -> bool:
    """Whether the NOT says that none of several rows is so."""
    ways = ways_from(domain, frame.subject, frame.via)
    if not tables_in(denial) <= ways.keys():
        return False
    shown = {table_of(term.column) for attribute in attributes_of(frame) for term in attribute.terms()}
    anchor = negation_anchor(ways, frame.subject, denial, frame.where, shown)
    hops = (hop for table in tables_in(denial) for hop in way_between(ways, anchor, table))
    return not all_lead_to_one(domain, hops)


def _other_days(choice: AnyOf, scope: Scope) -> str:
    """ "On any day but Monday", where that is shorter than the days themselves."""
    domain = scope.domain
    tests = [part for part in choice.conditions if isinstance(part, Constraint) and part.operator == "="]
    if len(tests) < len(choice.conditions) or len({test.column for test in tests}) != 1:
        return ""
    column, language = tests[0].column, domain.language
    missing = [value_words(day, column, domain) for day in WEEKDAYS if all(t.value != day for t in tests)]
    if domain.column(column).stored != "weekday" or len(missing) > _MOST_DAYS_LEFT_OUT:
        return ""
    days = say(
        language, "condition.other_days" if missing else "condition.any_day", _either(missing, language)
    )
    return name_condition(Constraint(column, "=", "", said=days), scope)


def _choice_words(choice: AnyOf, scope: Scope) -> str:
    domain = scope.domain
    parallel = len({frozenset(domain.slots_in(part)) for part in choice.conditions}) == 1
    parts, language = [], domain.language
    for part in choice.conditions:
        words = name_condition(part, scope)
        is_clear = parallel and say(language, "whose.begins") not in words  # "from A to B or from C to D"
        parts.append(f"({words})" if isinstance(part, AllOf) and not is_clear else words)
    return _one_column_words(choice, scope) or _either(parts, language) or say(language, "condition.never")


def _is_one_phrase(choice: AnyOf, scope: Scope) -> bool:
    """Whether it needs no brackets beside other conditions: "to Bonn or to Ulm"."""
    domain = scope.domain
    said = all(isinstance(p, Constraint) and _said(p, scope) for p in choice.conditions)
    return (said and len(domain.slots_in(choice)) == 1) or bool(_one_column_words(choice, scope))


def _one_column_words(choice: AnyOf, scope: Scope) -> str:
    """ "Whose city is Bonn or Ulm", if each branch compares the same column with a value."""
    domain, frame = scope.domain, scope.frame
    tests = [part for part in choice.conditions if isinstance(part, Constraint)]
    if frame is None or len(tests) < len(choice.conditions) or len({test.column for test in tests}) != 1:
        return ""
    for test in tests:
        is_plain = test.operator not in (*TEXT_TESTS, "known") and not isinstance(test.value, Attribute)
        if not is_plain or str(test) in domain.phrases or _said(test, scope):
            return ""
    values = _either([_test_words(test, scope) for test in tests], domain.language)
    return say(domain.language, "whose.is", owned(tests[0].column, frame.subject, domain), values)


def _test_words(constraint: Constraint, scope: Scope) -> str:
    domain = scope.domain
    value, operator, spec = constraint.value, constraint.operator, domain.column(constraint.column)
    is_a_day = isinstance(value, dt.date) or (spec.holds == "date" and operator != "=")
    kind = "clock" if spec.stored == "hhmm" or isinstance(value, dt.time) else "day" if is_a_day else "amount"
    if operator in ("between", *TEXT_TESTS):
        kind = "test"
    elif isinstance(value, Frame) and operator == "=":
        kind = "amount"
    return say(domain.language, f"{kind}.{operator}", _value_words(constraint, scope))


def _value_words(constraint: Constraint, scope: Scope) -> str:
    domain = scope.domain
    value, column, language = constraint.value, constraint.column, domain.language
    if isinstance(value, Attribute) and value.is_total:
        value = Frame(table_of(value.column), (value,))
    if isinstance(value, tuple):
        return listed([exact_words(end, column, domain) for end in value], language)
    if isinstance(value, Attribute):
        return say(language, "value.own", name_attribute(value, scope))
    if not isinstance(value, Frame):
        return constraint.said or exact_words(value, column, domain)
    is_first = [ranking.place for ranking in value.best] == [1]
    if is_first and value.show == (value.best[0].attribute,) and not is_totalled(value):
        # The x of the row with the greatest x is just the greatest x.
        extreme = replace(value.show[0], aggregate="max" if value.best[0].descending else "min")
        value = replace(value, show=(extreme,), best=())
    if len(value.show) == 1 and value.show[0].is_total and not value.group:
        words = say(language, "value.one_total", scope.nested_words(value, domain))
        return words if value == Frame(value.subject, value.show) else f"({words})"
    return say(
        language,
        "value.among" if constraint.operator == "=" else "value.each_of",
        scope.nested_words(value, domain),
    )
