"""From an outline to its frame."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count, takewhile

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
    constraints_in,
)
from askaloud.core.notation import read_attribute
from askaloud.core.trips import out_or_back
from askaloud.matcher.reading import Refusal
from askaloud.matcher.rules import exclusive
from askaloud.matcher.tailored.inventory import Inventory
from askaloud.matcher.tailored.outline import (
    AND,
    BACK,
    HAVING,
    LIMIT,
    NONE,
    NOT,
    OR,
    SCRAPPED,
    WAY_BACK,
    Labels,
    TailoredOutline,
)
from askaloud.matcher.values import AROUND, condition_for, is_listed_range, with_ranges

NO_WAY_BACK = Refusal("way_back_has_two_ends", "For a way back I need to know both ends of the trip.")


@dataclass(frozen=True, slots=True)
class _Filled:
    """One span's condition."""

    at: int
    role: str
    mode: str
    condition: Condition


def frame_from_labels(outline: TailoredOutline, inventory: Inventory, domain: Domain) -> Frame | Refusal:
    filled = []
    for at in outline.roles():
        use = outline.uses[at]
        if use["mode"] != SCRAPPED:
            condition = _span_condition(outline, at, inventory, domain)
            if isinstance(condition, Refusal):
                return condition
            filled.append(_Filled(at, use["role"], use["mode"], condition))
    filled = [span for span in filled if not _only_tells_the_half(span, filled, outline, domain)]
    where = _joined([span for span in filled if span.mode != BACK])
    for label in outline.conditions().values():
        where += inventory.globals[label]
    back = [span.condition for span in filled if span.mode == BACK]
    if back or outline.whole.get(WAY_BACK, NONE) != NONE:
        trip = out_or_back(where, back, domain)
        if trip is None:
            return NO_WAY_BACK
        where = trip
    return with_conditions(_head(outline.whole), with_ranges(where))


def _span_condition(
    outline: TailoredOutline, at: int, inventory: Inventory, domain: Domain
) -> Condition | Refusal:
    token, use = outline.sentence[at], outline.uses[at]
    label, name = inventory.filler_of(use["role"], token)
    values = [meaning.value for meaning in token.meanings if meaning.label == label]
    # A period is vague enough as it is: "around midday".
    test = "=" if use["test"] == AROUND and is_listed_range(values[0]) else use["test"]
    found = dict.fromkeys(
        condition_for(name, domain.column(name), test, value, use.get("half", "")) for value in values
    )
    if len(found) > 1:
        return Refusal(
            "value_is_clear", f"By '{token.written}', do you mean {' or '.join(map(str, values))}?"
        )
    condition = next(iter(found))
    if condition is None or test not in inventory.tests[label]:
        return Refusal("value_suits_role", f"I can't use '{token.written}' in that way.")
    if label == "date" and domain.column(name).stored != "weekday" and _recurs(outline, at):
        return Refusal(
            "value_suits_role", f"I can ask about one date or a range, not every '{token.written}'."
        )
    if label == "price" and values[0] < 0:  # type: ignore[operator]
        return Refusal("value_is_possible", f"A price can't be negative: '{token.written}'.")
    return Not(condition) if use["mode"] == NOT else condition


def _only_tells_the_half(
    period: _Filled, filled: Sequence[_Filled], outline: TailoredOutline, domain: Domain
) -> bool:
    """In "early in the morning, around eight", the period must not cut the hour short."""
    rivals = [span for span in filled if span.role == period.role]
    if len(rivals) != 2 or any(span.mode != AND for span in rivals):
        return False
    hour = next(span for span in rivals if span is not period)
    return (
        any(is_listed_range(meaning.value) for meaning in outline.sentence[period.at].meanings)
        and (outline.uses[hour.at]["label"], outline.uses[hour.at]["test"]) == ("time", AROUND)
        and not exclusive(period.condition, hour.condition, domain)
    )


def _recurs(outline: TailoredOutline, at: int) -> bool:
    """As in "on Mondays" or "every Monday"."""
    return "hint_recurring" in outline.sentence[at].kinds or (
        at > 0 and "each" in outline.sentence[at - 1].kinds
    )


def _joined(filled: Sequence[_Filled]) -> list[Condition]:
    """Join each alternative to the span before it in the same role."""
    groups: list[list[_Filled]] = []
    for span in filled:
        earlier = [group for group in groups if group[0].role == span.role]
        if span.mode == OR and earlier and earlier[-1][0].mode != NOT:
            earlier[-1].append(span)
        elif span.mode == OR and earlier:  # "not A or B" excludes both
            groups.append([replace(span, mode=NOT, condition=Not(span.condition))])
        else:
            groups.append([span])
    # "A to B or C to D" interleaves two roles' alternatives: they are two frames, not four.
    woven = [
        group
        for group in groups
        if any(
            other is not group
            and len(other) == len(group) > 1
            and max(group[0].at, other[0].at) < min(group[1].at, other[1].at)
            for other in groups
        )
    ]
    woven = [group for group in woven if len(group) == len(woven[0])]
    where = [_any_of([span.condition for span in group]) for group in groups if group not in woven]
    if woven:
        branches = zip(*woven, strict=True)
        where.append(_any_of([AllOf(tuple(span.condition for span in branch)) for branch in branches]))
    return where


def _any_of(conditions: Sequence[Condition]) -> Condition:
    distinct = tuple(dict.fromkeys(conditions))
    return AnyOf(distinct) if len(distinct) > 1 else distinct[0]


def _head(whole: Labels) -> Frame:
    def numbered(kind: str) -> Iterator[tuple[int, str]]:
        return takewhile(
            lambda item: item[1] != NONE, ((n, whole.get(f"{kind} {n}", NONE)) for n in count(1))
        )

    def shown(n: int, column: str) -> Attribute:
        aggregate = whole.get(f"aggregate {n}", NONE)
        return Attribute(column) if aggregate == NONE else read_attribute(f"{aggregate}({column})")

    def rankings(kind: str) -> tuple[Ranking, ...]:
        return tuple(
            Ranking(read_attribute(label), whole[f"{kind} direction {n}"] == "greatest")
            for n, label in numbered(kind)
        )

    return Frame(
        subject=whole["subject"],
        show=tuple(dict.fromkeys(shown(n, column) for n, column in numbered("show"))),
        best=rankings("best"),
        group=tuple(dict.fromkeys(column for _, column in numbered("group"))),
        order=rankings("order"),
    )


def with_conditions(frame: Frame, conditions: Sequence[Condition]) -> Frame | Refusal:
    for condition in conditions:
        column = next(constraints_in(condition)).column
        if column != LIMIT and not column.startswith(HAVING):
            frame = replace(frame, where=(*frame.where, condition))
        elif not isinstance(condition, Constraint) or not isinstance(condition.value, int | float):
            return Refusal("value_suits_role", "I can compare a count or a total with one number only.")
        elif column != LIMIT:
            test = read_attribute(column.removeprefix(HAVING)), condition.operator, condition.value
            frame = replace(frame, having=(*frame.having, test))
        elif isinstance(condition.value, int) and condition.value > 0 and frame.limit is None:
            frame = replace(frame, limit=condition.value)
        else:
            return Refusal("value_is_possible", f"I can't show {condition.value} rows.")
    return frame
