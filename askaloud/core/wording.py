"""Frames in plain words, with the names and phrases that the domain gives and the sayings of its language.

Two frames that may give different rows never read the same, as long as the domain's own `say` and `phrases`
don't.
"""

import datetime as dt
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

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
    Ranking,
    table_of,
)
from askaloud.core.joins import leads_to_one, parse_hop, row_identity, way_between, ways_from
from askaloud.core.nouns import average_in, column_name, noun, owned, plural, share_in, thing
from askaloud.core.sayings import listed, say, sayings
from askaloud.core.value_wording import exact_words, unit_of, value_words

__all__ = [
    "Restatement",
    "attribute_words",
    "condition_words",
    "noun",
    "plural",
    "ranking_words",
    "restate",
    "restatement",
    "value_words",
]

_MOST_DAYS_LEFT_OUT = 2  # with more, the days that are wanted are the shorter list


@dataclass(frozen=True, slots=True)
class Restatement:
    """A frame in words. An answer's `understood`, its chips and its summary are all made from one."""

    text: str  # the whole question
    subject: str
    conditions: tuple[str, ...]  # for the person who asked, to whom a picked row's id means nothing
    all_conditions: str  # those, joined
    shape: tuple[tuple[str, str], ...]  # each other part of the frame: its field and its words


def restatement(frame: Frame, domain: Domain) -> Restatement:
    subject, shape = _subject_words(frame, domain), _shape_words(frame, domain)
    exact = [condition_words(condition, domain, frame) for condition in frame.where]
    plain = [_pick_words(c, domain) or words for c, words in zip(frame.where, exact, strict=True)]
    text = _sentence(frame, domain, subject, _joined(frame.where, exact, domain, frame), shape)
    joined = _joined(frame.where, plain, domain, frame)
    return Restatement(text[0].upper() + text[1:], subject, tuple(plain), joined, tuple(shape))


def restate(frame: Frame, domain: Domain) -> str:
    """The whole question, as it was understood."""
    return restatement(frame, domain).text


def condition_words(condition: Condition, domain: Domain, frame: Frame | None = None) -> str:
    """Within a frame: "whose supplier's city is Bonn". On its own: "with city Bonn"."""
    language = domain.language
    if phrase := domain.phrases.get(str(condition)):
        return phrase
    if isinstance(condition, Not):
        return _denial_words(condition, domain, frame)
    if isinstance(condition, AllOf):
        return _all_words(condition.conditions, domain, frame) or say(language, "condition.always")
    if isinstance(condition, AnyOf):
        return _other_days(condition, domain, frame) or _choice_words(condition, domain, frame)
    if said := _said(condition, domain, frame):
        return said
    if frame is None or _names_subject(condition, domain, frame):
        name = noun(condition.column, domain)
        if condition.operator == "known":
            return say(language, "condition.known", name)
        return say(language, "condition.with", name, _test_words(condition, domain, frame))
    if other := _partner(condition, domain, frame):
        return say(language, "condition.partner" + "_with_a_vowel" * (other[0] in "aeiou"), other)
    return _whose(owned(condition.column, frame.subject, domain), condition, "", frame, domain)


def ranking_words(ranking: Ranking, domain: Domain, frame: Frame | None = None) -> str:
    return domain.phrases.get(str(ranking)) or _extreme_words(ranking, domain, frame)


def attribute_words(attribute: Attribute, domain: Domain, frame: Frame | None = None) -> str:
    """Within a frame it says whose column it is. On its own it is a heading."""
    language = domain.language
    if share := share_in(attribute):
        part = _totalled(share[0], domain, frame, counted=False)
        return say(language, "attribute.percentage" if share[1] else "attribute.share", part)
    if average := average_in(attribute):
        total, per = average
        group = thing(table_of(per), domain) if per.endswith(".*") else owned(per, "", domain)
        return say(language, "attribute.average_per", attribute_words(total, domain, frame), group)
    return _totalled(attribute, domain, frame) if attribute.aggregate else _name(attribute, domain, frame)


def _name(attribute: Attribute, domain: Domain, frame: Frame | None) -> str:
    """Of the attribute without its aggregate."""
    table, aggregate = table_of(attribute.column), attribute.aggregate
    if formula := attribute.formula:
        sides = (_operand_words(side, domain, frame) for side in (formula.left, formula.right))
        name = say(domain.language, f"sign.{formula.sign}", *sides)
        return f"({name})" if aggregate else name
    if attribute.column == f"{table}.*":
        things = _things(table, domain)
        return things if aggregate else say(domain.language, "attribute.everything", things)
    if frame is None:
        return noun(attribute.column, domain)
    return (
        column_name(attribute.column, domain) if aggregate else owned(attribute.column, frame.subject, domain)
    )


def _totalled(attribute: Attribute, domain: Domain, frame: Frame | None, counted: bool = True) -> str:
    """Without `counted`, a count is only what it counts: "the most BILLS"."""
    language, table, aggregate = domain.language, table_of(attribute.column), attribute.aggregate
    name, key = _name(attribute, domain, frame), f"aggregate.{aggregate}"
    if attribute.column != f"{table}.*":
        if aggregate == "count":
            name = say(language, "attribute.different", name if attribute.formula else plural(name, language))
        elif say(language, key, "").split()[0] in name.split():
            key = f"aggregate_again.{aggregate}"
        if frame and table != frame.subject:
            name = say(language, "attribute.of", name, _things(table, domain))
    where = _all_words(attribute.where, domain, Frame(table, where=attribute.where))
    name = say(language, "attribute.overall", name) if attribute.overall else name
    return (say(language, key, name) if counted or aggregate != "count" else name) + f" ({where})" * bool(
        where
    )


def _extreme_words(ranking: Ranking, domain: Domain, frame: Frame | None) -> str:
    attribute, language = ranking.attribute, domain.language
    name, kind = attribute_words(attribute, domain, frame), "amount"
    if attribute.aggregate == "count":
        name, kind = _totalled(attribute, domain, frame, counted=False), "count"
    elif not (attribute.aggregate or attribute.formula):
        spec = domain.column(attribute.column)
        is_timed = spec.holds in ("date", "time") or spec.stored == "hhmm"
        kind = "time" if is_timed else "count" if spec.counts else kind
    ordinals = sayings(language)["place"]["ordinals"]
    ordinal = next(form for ending, form in ordinals if re.search(ending, str(ranking.place)))
    place = ordinal.format(ranking.place) if ranking.place > 1 else ""
    return say(language, f"{'greatest' if ranking.descending else 'least'}.{kind}", place, name)


def _subject_words(frame: Frame, domain: Domain) -> str:
    things, rows, language = _things(frame.subject, domain), f"{frame.subject}.*", domain.language
    if not frame.show:
        return things
    shown = listed([attribute_words(attribute, domain, frame) for attribute in frame.show], language)
    own = all(table_of(part.column) == frame.subject for whole in frame.show for part in whole.parts())
    if own and frame.show[-1] in (Attribute(rows), Attribute(rows, "count")):
        return shown
    has_an_of = say(language, "attribute.of", "", "") in shown
    link = "among" if all(map(share_in, frame.show)) else "of" if own and not has_an_of else "for"
    return say(language, f"attribute.{link}", shown, things)


def _shape_words(frame: Frame, domain: Domain) -> list[tuple[str, str]]:
    """What the frame does with the rows that meet its conditions."""
    language = domain.language
    shape = []
    for best in frame.best:
        words = domain.phrases.get(str(best)) or say(
            language, "shape.best", _extreme_words(best, domain, frame)
        )
        if best.within:
            words = say(language, "shape.within", words, _group_words(best.within, frame, domain))
        shape.append(("best", words))
    shape += [("group", say(language, "shape.group", _group_words(c, frame, domain))) for c in frame.group]
    for tested, test, value in frame.having:
        name, constraint = attribute_words(tested, domain, frame), Constraint(unit_of(tested), test, value)
        shape.append(("having", _whose(name, constraint, "", frame, domain)))
    for ranking in frame.from_place(1).order:  # the limit's words give the place
        words = domain.phrases.get(str(ranking), "")
        if not words or not set(say(language, "shape.order_words").split()).isdisjoint(words.split()):
            words = _extreme_words(ranking, domain, frame)
        shape.append(("order", say(language, "shape.order", words)))
    shape += [("via", _join_words(join, domain)) for join in frame.via]
    if frame.limit is not None:
        shape.append(("limit", _limit_words(frame.offset, frame.limit, language)))
    if frame.distinct:
        shape.append(("distinct", say(language, "shape.distinct")))
    if frame.empty_groups is not None:
        key = "shape.with_empty_groups" if frame.empty_groups else "shape.without_empty_groups"
        shape.append(("empty_groups", say(language, key)))
    return shape


def _sentence(
    frame: Frame, domain: Domain, subject: str, where: str, shape: Sequence[tuple[str, str]]
) -> str:
    """ "Firms with the most bills" needs no "per firm". It is the one total of them all that must be said."""
    language = domain.language
    if any(a.is_total for a in attributes_of(frame)) and not any(a.is_total for a in frame.show):
        if not frame.group:
            shape = [*shape, ("group", say(language, "shape.one_group"))]
        elif frame.group == row_identity(domain, frame.subject):
            shape = [part for part in shape if part[0] != "group"]
    parts = [f"{subject} {where}".rstrip(), *(words for _, words in shape)]
    is_attached = (
        bool(shape)
        and not where
        and not frame.show
        and (
            (shape[0][0] == "best" and str(frame.best[0]) not in domain.phrases)
            or (shape[0][0] == "having" and frame.having[0][0].is_total)
        )
    )
    return ", ".join([" ".join(parts[:2]), *parts[2:]] if is_attached else parts)


def _phrase(frame: Frame, domain: Domain) -> str:
    """A frame inside another."""
    subject, where = _subject_words(frame, domain), _all_words(frame.where, domain, frame)
    return _sentence(frame, domain, subject, where, _shape_words(frame, domain))


def _all_words(conditions: Sequence[Condition], domain: Domain, frame: Frame | None) -> str:
    return _joined(conditions, [condition_words(c, domain, frame) for c in conditions], domain, frame)


def _joined(
    conditions: Sequence[Condition], texts: Sequence[str], domain: Domain, frame: Frame | None
) -> str:
    """Conditions that all hold. The domain's own phrases need no "and": "from Bonn to Rome on Friday"."""
    text, before, clause = "", "", say(domain.language, "whose.begins")
    for condition, words in zip(conditions, texts, strict=True):
        is_open = isinstance(condition, AnyOf) and not _is_one_phrase(condition, domain, frame)
        words = f"({words})" if is_open and len(conditions) > 1 else words
        has_a_clause = any(each.lstrip("(").startswith(clause) for each in (before, words))
        text = (
            say(domain.language, "joint.and", text, words)
            if text and has_a_clause
            else f"{text} {words}".lstrip()
        )
        before = words
    return text


def _pick_words(condition: Condition, domain: Domain) -> str:
    if not is_pick(condition, domain) or isinstance(getattr(condition, "value", None), Frame):
        return ""
    name = getattr(condition, "said", "")
    return say(domain.language, "condition.picked_by_name" if name else "condition.picked", name)


def _limit_words(offset: int, limit: int, language: str) -> str:
    if not offset:
        return say(language, "shape.limit", limit)
    return say(language, "shape.place" if limit == 1 else "shape.places", offset + 1, offset + limit)


def _things(table: str, domain: Domain) -> str:
    return plural(thing(table, domain), domain.language)


def _either(texts: Sequence[str], language: str) -> str:
    return say(language, "joint.or", "", "").join(texts)


def _names_subject(constraint: Constraint, domain: Domain, frame: Frame) -> bool:
    """Whether it gives the key after which the subject is called: "codes with code X"."""
    is_key = (constraint.column,) == domain.table(frame.subject).key and constraint.operator == "="
    called_so = is_key and column_name(constraint.column, domain) == thing(frame.subject, domain)
    return called_so and isinstance(constraint.value, str)


def _operand_words(side: Attribute | float, domain: Domain, frame: Frame | None) -> str:
    if not isinstance(side, Attribute):
        return exact_words(side, "", domain)
    words = attribute_words(side, domain, frame)
    return f"({words})" if side.formula and not side.aggregate else words


def _group_words(column: str, frame: Frame, domain: Domain) -> str:
    table = table_of(column)
    if (column,) != row_identity(domain, table):
        return owned(column, frame.subject, domain)
    name = thing(table, domain)
    label = domain.table(table).name
    alike = (column, label) if domain.column(label).unique else (column,)  # either makes the same groups
    others = (other for other in domain.columns if other not in alike)
    is_taken = any(
        noun(other, domain) == name for other in others if table_of(other) in (frame.subject, table)
    )
    return say(domain.language, "nouns.record", name) if is_taken else name


def _join_words(join: str, domain: Domain) -> str:
    hop, language = parse_hop(join), domain.language
    near, far = (listed([owned(c, "", domain) for c in end], language) for end in (hop.near, hop.far))
    has_a_twin = any(other != join and parse_hop(other).near == hop.near for other in domain.joins)
    return say(language, "shape.join_to" if has_a_twin else "shape.join", near, far)


def _said(constraint: Constraint, domain: Domain, frame: Frame | None) -> str:
    """The domain's own phrase, unless it would hide the value, or whose column it is."""
    spec, table = domain.column(constraint.column), table_of(constraint.column)
    if not spec.say or constraint.operator == "known":
        return ""
    if "{}" in spec.say:
        phrase = spec.say.replace("(s)", "" if constraint.value == 1 else "s")
        return phrase.replace("{}", _test_words(constraint, domain, frame))
    shared = frame and table != frame.subject and sum(c.say == spec.say for c in domain.columns.values()) > 1
    return spec.say if (constraint.operator, constraint.value) == ("=", spec.yes) and not shared else ""


def _partner(constraint: Constraint, domain: Domain, frame: Frame) -> str:
    """The other table's noun, if the constraint only asks that it has a row."""
    table = table_of(constraint.column)
    hops = ways_from(domain, frame.subject, frame.via).get(table)
    if constraint.operator != "known" or not hops:
        return ""
    return thing(table, domain) if constraint.column in (*hops[-1].far, *domain.table(table).key) else ""


def _whose(name: str, constraint: Constraint, denial: str, frame: Frame, domain: Domain) -> str:
    """`denial` is "", "_not" or "_never"."""
    language, operator = domain.language, constraint.operator
    if operator in TEXT_TESTS:
        return say(language, f"whose.{operator}{denial}", name, _value_words(constraint, domain, frame))
    test = say(language, "test.known") if operator == "known" else _test_words(constraint, domain, frame)
    return say(language, f"whose.is{denial}", name, test)


def _denial_words(denial: Not, domain: Domain, frame: Frame | None) -> str:
    denied, language = denial.condition, domain.language
    if not isinstance(denied, Constraint):
        words = condition_words(denied, domain, frame)
        return (
            say(language, "condition.excluding", words)
            if frame
            else say(language, "condition.not", f"({words})")
        )
    if frame is None or str(denied) in domain.phrases or _said(denied, domain, frame):
        words, having = condition_words(denied, domain, frame), say(language, "condition.partner", "")
        if denied.operator == "known" and str(denied) not in domain.phrases:
            return say(language, "condition.unknown", noun(denied.column, domain))
        if denied.operator == "known" and words.startswith(having):
            return say(language, "condition.no_partner", words.removeprefix(having))
        return say(language, "condition.not", words)
    if other := _partner(denied, domain, frame):
        return say(language, "condition.no_partner", other)
    word = "_never" if _is_of_several(denial, domain, frame) else "_not"
    return _whose(owned(denied.column, frame.subject, domain), denied, word, frame, domain)


def _is_of_several(denial: Not, domain: Domain, frame: Frame) -> bool:
    """Whether the NOT says that none of several rows is so."""
    ways = ways_from(domain, frame.subject, frame.via)
    if not tables_in(denial) <= ways.keys():
        return False
    shown = {table_of(term.column) for attribute in attributes_of(frame) for term in attribute.terms()}
    anchor = negation_anchor(ways, frame.subject, denial, frame.where, shown)
    hops = (hop for table in tables_in(denial) for hop in way_between(ways, anchor, table))
    return not all(leads_to_one(domain, hop) for hop in hops)


def _other_days(choice: AnyOf, domain: Domain, frame: Frame | None) -> str:
    """ "On any day but Monday", where that is shorter than the days themselves."""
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
    return condition_words(Constraint(column, "=", "", said=days), domain, frame)


def _choice_words(choice: AnyOf, domain: Domain, frame: Frame | None) -> str:
    parallel = len({frozenset(domain.slots_in(part)) for part in choice.conditions}) == 1
    parts, language = [], domain.language
    for part in choice.conditions:
        words = condition_words(part, domain, frame)
        is_clear = parallel and say(language, "whose.begins") not in words  # "from A to B or from C to D"
        parts.append(f"({words})" if isinstance(part, AllOf) and not is_clear else words)
    return (
        _one_column_words(choice, domain, frame)
        or _either(parts, language)
        or say(language, "condition.never")
    )


def _is_one_phrase(choice: AnyOf, domain: Domain, frame: Frame | None) -> bool:
    """Whether it needs no brackets beside other conditions: "to Bonn or to Ulm"."""
    said = all(isinstance(p, Constraint) and _said(p, domain, frame) for p in choice.conditions)
    return (said and len(domain.slots_in(choice)) == 1) or bool(_one_column_words(choice, domain, frame))


def _one_column_words(choice: AnyOf, domain: Domain, frame: Frame | None) -> str:
    """ "Whose city is Bonn or Ulm", if each branch compares the same column with a value."""
    tests = [part for part in choice.conditions if isinstance(part, Constraint)]
    if frame is None or len(tests) < len(choice.conditions) or len({test.column for test in tests}) != 1:
        return ""
    for test in tests:
        is_plain = test.operator not in (*TEXT_TESTS, "known") and not isinstance(test.value, Attribute)
        if not is_plain or str(test) in domain.phrases or _said(test, domain, frame):
            return ""
    values = _either([_test_words(test, domain, frame) for test in tests], domain.language)
    return say(domain.language, "whose.is", owned(tests[0].column, frame.subject, domain), values)


def _test_words(constraint: Constraint, domain: Domain, frame: Frame | None) -> str:
    value, operator, spec = constraint.value, constraint.operator, domain.column(constraint.column)
    is_a_day = isinstance(value, dt.date) or (spec.holds == "date" and operator != "=")
    kind = "clock" if spec.stored == "hhmm" or isinstance(value, dt.time) else "day" if is_a_day else "amount"
    if operator in ("between", *TEXT_TESTS):
        kind = "test"
    elif isinstance(value, Frame) and operator == "=":
        kind = "amount"
    return say(domain.language, f"{kind}.{operator}", _value_words(constraint, domain, frame))


def _value_words(constraint: Constraint, domain: Domain, frame: Frame | None) -> str:
    value, column, language = constraint.value, constraint.column, domain.language
    if isinstance(value, Attribute) and value.is_total:
        value = Frame(table_of(value.column), (value,))
    if isinstance(value, tuple):
        return listed([exact_words(end, column, domain) for end in value], language)
    if isinstance(value, Attribute):
        return say(language, "value.own", attribute_words(value, domain, frame))
    if not isinstance(value, Frame):
        return constraint.said or exact_words(value, column, domain)
    is_first = [ranking.place for ranking in value.best] == [1]
    if is_first and value.show == (value.best[0].attribute,) and not is_totalled(value):
        # The x of the row with the greatest x is just the greatest x.
        extreme = replace(value.show[0], aggregate="max" if value.best[0].descending else "min")
        value = replace(value, show=(extreme,), best=())
    if len(value.show) == 1 and value.show[0].is_total and not value.group:
        words = say(language, "value.one_total", _phrase(value, domain))
        return words if value == Frame(value.subject, value.show) else f"({words})"
    return say(
        language, "value.among" if constraint.operator == "=" else "value.each_of", _phrase(value, domain)
    )
