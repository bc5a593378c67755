"""What is left open once a part has its target: the choices, and what the forests are told for them."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice

from askaloud.matcher.literals import COMPARING, operators_for
from askaloud.matcher.outline import RANKING, SHOWING, Part, Role
from askaloud.matcher.polarity import contrary_operators, pointing, pointing_after, pointing_before
from askaloud.matcher.symbols import SUGGESTS, Question, number_in
from askaloud.matcher.targets import Candidate
from askaloud.matcher.traits import Traits
from askaloud.parser.linking.catalog import ROWS, Item

NO_AGGREGATE = "none"
_NEARBY_CUES = ("descending", "ascending", "max", "min", "more", "less", "negation", "sum", "avg", "each")


def aggregates_for(question: Question, at: int, role: Role, item: Item) -> tuple[str, ...]:
    """Those that the role allows, and that make sense of what the item holds."""
    if role == Role.SHARE:
        return ("count" if item.holds == ROWS else "sum",)
    if role == Role.COUNT or (item.holds == ROWS and role in (Role.TEST, *RANKING)):
        return ("count",)
    is_of_many = any(form.inflection == "plural" for form in question.linked.forms[at + 1 : at + 2])
    if role == Role.BEST and item.holds == "name" and "grader" in question.linked.senses[at] and is_of_many:
        return ("count",)  # "the most TOWNS" is not the last in the alphabet
    if role == Role.NEST and item.holds == ROWS and "avg" in question.linked.cues[at]:
        return ("avg",)  # "more visits than AVERAGE"
    if role not in (Role.AGGREGATE, Role.TEST, Role.NEST, *RANKING) or item.holds == ROWS or item.columns:
        return (NO_AGGREGATE,)
    if role == Role.TEST and (item.condition or number_in(question.tokens[at]) is None):
        return (NO_AGGREGATE,)
    totals = ("sum", "avg") if item.holds in ("number", "id", "time") else ()
    if role == Role.AGGREGATE:
        return (*totals, "min", "max")
    if role == Role.NEST:
        return (NO_AGGREGATE, *totals, "min", "max")
    return (NO_AGGREGATE, "count", *totals, *("min", "max") * (role == Role.TEST))


def operators_of(question: Question, at: int, part: Part, item: Item) -> tuple[str, ...]:
    """Those that suit the value, and that don't go against the words that lead up to it."""
    if part.role == Role.NEST:
        allowed = COMPARING[:1] if item.holds == ROWS and not part.aggregate else COMPARING
    else:
        allowed = COMPARING if part.aggregate else operators_for(question, at, item)
        if item.holds == "id" and not (part.aggregate or _speaks_of_an_id(question, item)):
            allowed = tuple(operator for operator in allowed if operator[0] not in "<>")
        if ">=" in allowed and pointing_after(question, at, item):
            return ("<=", ">=")
        if "=" in allowed and _is_a_plain_zero(question, at):
            return ("=",)
    contrary = contrary_operators(question, at, item, is_nest=part.role == Role.NEST)
    return tuple(operator for operator in allowed if operator not in contrary)


def _speaks_of_an_id(question: Question, item: Item) -> bool:
    """Pupils "under 12" are not those with the first ids."""
    return question.has_cue("identifier") or question.anywhere[item.number] >= SUGGESTS


def _is_a_plain_zero(question: Question, at: int) -> bool:
    """As in "with 0 sales", but not in "with 0 to 5"."""
    is_had = at > 0 and (question.marks(at - 1, "having") or "have" in question.tokens[at - 1].kinds)
    return is_had and number_in(question.tokens[at]) == 0 and "NUMBER" not in question.words[at + 1 : at + 3]


def facts_for_details(
    question: Question,
    traits: Traits,
    candidate: Candidate,
    at: int,
    parts: Sequence[Part],
    earlier: Sequence[Part],
) -> list[str]:
    """`parts` are all of the question's. Those before this one have their details."""
    item, place = candidate.item, [part.at for part in parts].index(at)
    role, before, after = parts[place].role, parts[:place], parts[place + 1 :]
    facts = [f"role {role}", *traits.of(item), *_passed_on(candidate.facts)]
    facts += [f"after {part.role}" for part in before] + [f"before {part.role}" for part in after]
    facts += [f"word and name: {question.words[at]} {item.holds}", *_of_degree(question, role, at, item)]
    if role in (*RANKING, Role.TEST, Role.NEST):
        facts += _of_cues(question, at)
    ends = [cue for cues in question.linked.cues[at:] for cue in ("max", "min") if cue in cues]
    facts += [f"first end is {cue}" for cue in ends[:1]]
    for part in (part for part in before if part.target is item):
        facts += [f"already {part.role}", f"already {part.aggregate}", f"already {part.operator}"]
    facts += [f"again as {part.role}" for part in after if part.target is item]
    for part in before[-1:]:
        facts += [f"last was {part.role}", f"last was {part.aggregate}"]
        facts += ["last was descending"] * part.descending
    others = sorted((*before, *after), key=lambda part: part.role not in SHOWING)
    if others and (first := others[0].target):
        facts += [f"to the first it is {traits.relation(first.table, item.table)[1]}"]
        facts += [f"first holds {first.holds}"]
        facts += ["first is unique"] * (first.holds == ROWS or question.catalog.spec(first).unique)
        facts += ["first names its rows"] * question.catalog.names_its_rows(first)
    for old in (old for old in earlier if old.target is item):
        facts += [f"last turn had {old.aggregate}"]
        facts += [f"last turn tested {old.operator}"] * (old.role == Role.TEST)
    return facts


def _of_cues(question: Question, at: int) -> Iterator[str]:
    for cue in filter(question.has_cue, _NEARBY_CUES):
        nearest = min(abs(other - at) for other, cues in enumerate(question.linked.cues) if cue in cues)
        yield from (f"@{cue} within {reach}" for reach in (2, 4, 8, 99) if nearest <= reach)


def _of_degree(question: Question, role: Role, at: int, item: Item) -> Iterator[str]:
    if role in (Role.TEST, Role.NEST):
        if before := pointing_before(question, at + (role == Role.NEST), item):
            yield f"word before points {before[1]}"
        if after := pointing_after(question, at, item):
            yield f"word after points {after}"
    else:
        ways = ((other, pointing(question, other, item)) for other in range(at, len(question.tokens)))
        for other, way in islice(((other, way) for other, way in ways if way), 1):
            yield f"{'word' if other == at else 'later word'} points {way}"


@lru_cache(256)  # each outline of a question asks about much the same candidates
def _passed_on(facts: frozenset[str]) -> list[str]:
    kinds = ("stored", "between:", "before mention:", "mention ≥", "is ", "in range", "out of range")
    return [fact for fact in facts if fact.startswith(kinds)]
