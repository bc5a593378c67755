"""Frames in plain words, with the names and phrases that the domain gives.

Two frames that may give different rows never read the same, as long as the domain's own `say` and `phrases`
don't.
"""

import datetime as dt
from collections.abc import Callable, Sequence
from dataclasses import replace

from askaloud.core.conditions import attributes_of, is_totalled, negation_anchor, tables_in
from askaloud.core.domain import Domain
from askaloud.core.frame import (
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
from askaloud.core.nouns import AGGREGATE_WORDS, average_in, column_name, noun, owned, plural, share_in, thing
from askaloud.core.value_wording import exact_words, unit_of, value_words

__all__ = [
    "attribute_words",
    "condition_words",
    "conditions_words",
    "noun",
    "plural",
    "ranking_words",
    "restate",
    "shape_words",
    "subject_words",
    "value_words",
]

_AMOUNT_TESTS = {"=": "", "<": "under ", "<=": "at most ", ">": "over ", ">=": "at least "}
_MOMENT_TESTS = {"=": "on ", "<": "before ", "<=": "by ", ">": "after ", ">=": "from "}
_TEXT_TESTS = {"contains": "containing", "starts": "starting with", "ends": "ending in"}
_TEXT_VERBS = {
    "contains": ("contains", "contain"),
    "starts": ("starts with", "start with"),
    "ends": ("ends in", "end in"),
}
_SIGNS = {"+": "plus", "-": "minus", "*": "times", "/": "divided by", "or": "or else"}
_EMPTY_GROUPS = {True: "including those with none", False: "leaving out those with none"}


def restate(frame: Frame, domain: Domain) -> str:
    """The whole question, as it was understood."""
    words = _phrase(frame, domain)
    return words[0].upper() + words[1:]


def subject_words(frame: Frame, domain: Domain) -> str:
    things, rows = plural(thing(frame.subject, domain)), f"{frame.subject}.*"
    if not frame.show:
        return things
    shown = _listed([attribute_words(attribute, domain, frame) for attribute in frame.show])
    own = all(table_of(part.column) == frame.subject for whole in frame.show for part in whole.parts())
    if own and frame.show[-1] in (Attribute(rows), Attribute(rows, "count")):
        return shown
    link = "among" if all(map(share_in, frame.show)) else "of" if own and " of " not in shown else "for"
    return f"{shown} {link} {things}"


def shape_words(frame: Frame, domain: Domain) -> list[str]:
    """What the frame does with the rows that meet its conditions."""
    return [
        *(
            "with " * (str(best) not in domain.phrases) + ranking_words(best, domain, frame)
            for best in frame.best
        ),
        *(f"per {_group_words(column, frame, domain)}" for column in frame.group),
        *(
            _whose(
                attribute_words(tested, domain, frame),
                Constraint(unit_of(tested), test, value),
                "",
                frame,
                domain,
            )
            for tested, test, value in frame.having
        ),
        *(f"{ranking_words(ranking, domain, frame)} first" for ranking in frame.order),
        *(_join_words(join, domain) for join in frame.via),
        *([_places(frame.offset, frame.limit)] if frame.limit is not None else []),
        *(["without repeats"] if frame.distinct else []),
        *([] if frame.empty_groups is None else [_EMPTY_GROUPS[frame.empty_groups]]),
    ]


def conditions_words(
    conditions: Sequence[Condition],
    domain: Domain,
    frame: Frame | None,
    word: Callable[[Condition], str] | None = None,
) -> str:
    """Conditions that all hold. The domain's own phrases need no "and": "from Bonn to Rome on Friday"."""
    text, before = "", ""
    for condition in conditions:
        words = word(condition) if word else condition_words(condition, domain, frame)
        is_open = isinstance(condition, AnyOf) and not _is_one_phrase(condition, domain, frame)
        words = f"({words})" if is_open and len(conditions) > 1 else words
        text += (" and " if _is_clause(words) or _is_clause(before) else " ") * bool(text) + words
        before = words
    return text


def condition_words(condition: Condition, domain: Domain, frame: Frame | None = None) -> str:
    """Within a frame: "whose supplier's city is Bonn". On its own: "with city Bonn"."""
    if phrase := domain.phrases.get(str(condition)):
        return phrase
    if isinstance(condition, Not):
        return _denial_words(condition, domain, frame)
    if isinstance(condition, AllOf):
        return conditions_words(condition.conditions, domain, frame) or "in any case"
    if isinstance(condition, AnyOf):
        return _choice_words(condition, domain, frame)
    if said := _said(condition, domain, frame):
        return said
    if frame is None or _names_subject(condition, domain, frame):
        name = noun(condition.column, domain)
        known = condition.operator == "known"
        return f"with a known {name}" if known else f"with {name} {_test_words(condition, domain, frame)}"
    if other := _partner(condition, domain, frame):
        return f"with {'an' if other[0] in 'aeiou' else 'a'} {other}"
    return _whose(owned(condition.column, frame.subject, domain), condition, "", frame, domain)


def ranking_words(ranking: Ranking, domain: Domain, frame: Frame | None = None) -> str:
    attribute = ranking.attribute
    if phrase := domain.phrases.get(str(ranking)):
        return phrase
    name = attribute_words(attribute, domain, frame)
    ends = ("least", "greatest")
    if attribute.aggregate == "count":
        ends, name = ("fewest", "most"), name.removeprefix("number of ")
    elif not (attribute.aggregate or attribute.formula):
        timed = domain.column(attribute.column).holds in ("date", "time")
        ends = ("earliest", "latest") if timed else ends
    return f"the {_place_words(ranking.place)}{ends[ranking.descending]} {name}"


def _place_words(place: int) -> str:
    ending = "th" if place % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    return f"{place}{ending} " if place > 1 else ""


def attribute_words(attribute: Attribute, domain: Domain, frame: Frame | None = None) -> str:
    """Within a frame it says whose column it is. On its own it is a heading."""
    table, aggregate = table_of(attribute.column), attribute.aggregate
    things = plural(thing(table, domain))
    if share := share_in(attribute):
        part = attribute_words(share[0], domain, frame).removeprefix("number of ")
        return f"{'percentage' if share[1] else 'share'} of {part}"
    if average := average_in(attribute):
        total, per = average
        return f"average {attribute_words(total, domain, frame)} per {_group_name(per, domain)}"
    if formula := attribute.formula:
        left, right = (_operand_words(side, domain, frame) for side in (formula.left, formula.right))
        name = f"{left} {_SIGNS[formula.sign]} {right}"
        name = f"({name})" if aggregate else name
    elif attribute.column == f"{table}.*":
        name = things if aggregate else f"all details of {things}"
    elif frame is None:
        name = noun(attribute.column, domain)
    else:
        name = (
            column_name(attribute.column, domain)
            if aggregate
            else owned(attribute.column, frame.subject, domain)
        )
    if not aggregate:
        return name
    word = AGGREGATE_WORDS[aggregate]
    if attribute.column != f"{table}.*":
        if aggregate == "count":
            name = f"different {name if formula else plural(name)}"
        elif word in name.split():
            word = f"{word.replace('total', 'sum')} of the"
        name += f" of {things}" if frame and table != frame.subject else ""
    own = Frame(table, where=attribute.where)
    where = conditions_words(own.where, domain, own)
    return f"{word} {name}" + (f" ({where})" if where else "")


def _phrase(frame: Frame, domain: Domain) -> str:
    conditions = conditions_words(frame.where, domain, frame)
    return ", ".join([f"{subject_words(frame, domain)} {conditions}".rstrip(), *shape_words(frame, domain)])


def _places(offset: int, limit: int) -> str:
    if not offset:
        return f"only the first {limit}"
    return f"only place {offset + 1}" if limit == 1 else f"only places {offset + 1} to {offset + limit}"


def _listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))


def _is_clause(words: str) -> bool:
    return words.lstrip("(").startswith("whose ")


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
    own = (other for other in domain.columns if table_of(other) == frame.subject and other != column)
    return f"{name} record" if any(noun(other, domain) == name for other in own) else name


def _group_name(column: str, domain: Domain) -> str:
    return thing(table_of(column), domain) if column.endswith(".*") else owned(column, "", domain)


def _join_words(join: str, domain: Domain) -> str:
    hop = parse_hop(join)
    near = _listed([owned(column, "", domain) for column in hop.near])
    if any(other != join and parse_hop(other).near == hop.near for other in domain.joins):
        return f"matching the {near} to the {_listed([owned(column, '', domain) for column in hop.far])}"
    return f"going by the {near}"


def _said(constraint: Constraint, domain: Domain, frame: Frame | None) -> str:
    """The domain's own phrase, unless it would hide the value, or whose column it is."""
    spec, table = domain.column(constraint.column), table_of(constraint.column)
    if not spec.say or constraint.operator == "known":
        return ""
    if "{}" in spec.say:
        return spec.say.replace("{}", _test_words(constraint, domain, frame))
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
    """`denial` is "", "not" or "never"."""
    if verbs := _TEXT_VERBS.get(constraint.operator):
        verb = {"": verbs[0], "not": f"does not {verbs[1]}", "never": f"never {verbs[0]}"}[denial]
        return f"whose {name} {verb} {_value_words(constraint, domain, frame)}"
    test = "known" if constraint.operator == "known" else _test_words(constraint, domain, frame)
    return f"whose {name} is {denial + ' ' if denial else ''}{test}"


def _denial_words(denial: Not, domain: Domain, frame: Frame | None) -> str:
    denied = denial.condition
    if not isinstance(denied, Constraint):
        words = condition_words(denied, domain, frame)
        return f"not ({words})" if frame is None else f"excluding those ({words})"
    if frame is None or str(denied) in domain.phrases or _said(denied, domain, frame):
        words = condition_words(denied, domain, frame)
        is_known = denied.operator == "known" and words.startswith("with a ")
        return words.replace("with a ", "with no ", 1) if is_known else f"not {words}"
    if other := _partner(denied, domain, frame):
        return f"with no {other}"
    word = "never" if _is_of_several(denial, domain, frame) else "not"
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


def _choice_words(choice: AnyOf, domain: Domain, frame: Frame | None) -> str:
    parallel = len({frozenset(domain.slots_in(part)) for part in choice.conditions}) == 1
    parts = []
    for part in choice.conditions:
        words = condition_words(part, domain, frame)
        is_clear = parallel and "whose " not in words  # "from A to B or from C to D"
        parts.append(f"({words})" if isinstance(part, AllOf) and not is_clear else words)
    return _one_column_words(choice, domain, frame) or " or ".join(parts) or "in no case"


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
        is_plain = test.operator not in (*_TEXT_TESTS, "known") and not isinstance(test.value, Attribute)
        if not is_plain or str(test) in domain.phrases or _said(test, domain, frame):
            return ""
    values = " or ".join(_test_words(test, domain, frame) for test in tests)
    return f"whose {owned(tests[0].column, frame.subject, domain)} is {values}"


def _test_words(constraint: Constraint, domain: Domain, frame: Frame | None) -> str:
    value, spec, said = (
        constraint.value,
        domain.column(constraint.column),
        _value_words(constraint, domain, frame),
    )
    if constraint.operator == "between":
        return f"between {said}"
    if constraint.operator in _TEXT_TESTS:
        return f"{_TEXT_TESTS[constraint.operator]} {said}"
    if isinstance(value, Frame) and constraint.operator == "=":
        return said
    if spec.stored == "hhmm" or isinstance(value, dt.time):
        return (_MOMENT_TESTS | {"=": "at "})[constraint.operator] + said
    is_moment = isinstance(value, dt.date) or (spec.holds == "date" and constraint.operator != "=")
    return (_MOMENT_TESTS if is_moment else _AMOUNT_TESTS)[constraint.operator] + said


def _value_words(constraint: Constraint, domain: Domain, frame: Frame | None) -> str:
    value, column = constraint.value, constraint.column
    if isinstance(value, Attribute) and value.is_total:
        value = Frame(table_of(value.column), (value,))
    if isinstance(value, tuple):
        return " and ".join(exact_words(end, column, domain) for end in value)
    if isinstance(value, Attribute):
        return f"its {attribute_words(value, domain, frame)}"
    if not isinstance(value, Frame):
        return constraint.said or exact_words(value, column, domain)
    is_first = [ranking.place for ranking in value.best] == [1]
    if is_first and value.show == (value.best[0].attribute,) and not is_totalled(value):
        # The x of the row with the greatest x is just the greatest x.
        extreme = replace(value.show[0], aggregate="max" if value.best[0].descending else "min")
        value = replace(value, show=(extreme,), best=())
    is_one_total = len(value.show) == 1 and value.show[0].is_total and not value.group
    if is_one_total:
        is_bare = value == Frame(value.subject, value.show)
        return f"the {_phrase(value, domain)}" if is_bare else f"(the {_phrase(value, domain)})"
    return f"{'among' if constraint.operator == '=' else 'each of'} ({_phrase(value, domain)})"
