"""Finds the word that says each part of an example. These rules only make labels; the forests do the rest."""

import datetime as dt
from collections.abc import Iterator, Sequence
from dataclasses import replace

from askaloud.core.frame import TEXT_TESTS, Condition, Constraint, Not, Operator, constraints_in
from askaloud.matcher.literals import COMPARING, condition_of, operators_for, value_for
from askaloud.matcher.outline import SHOWING, TESTING, TOP, Joint, Mode, Part, Role
from askaloud.matcher.symbols import HINTS, SAYS, SUGGESTS, Question, number_in
from askaloud.parser.linking.catalog import FULL_NAME, ROWS, Item
from askaloud.parser.linking.linker import FUNCTION
from askaloud.parser.linking.stored import Fit
from askaloud.support.errors import UnusableExample
from askaloud.training.needs import Need

SURE = 0.5  # a word that fits a part this well says it; below that, the part may come from the last turn
_FAINTEST = 0.1  # a word that fits a part less well is not considered for it
_ENDS: tuple[Operator, ...] = (">=", "<=")
_NEXT_COUNT = {">": (">=", 1), ">=": (">", -1), "<": ("<=", -1), "<=": ("<", 1)}  # "over 2" is "at least 3"

Placed = dict[Need, tuple[Part, float]]  # each with its word, and how well that fits


def placed(question: Question, needs: Sequence[Need]) -> Placed:
    """The best pairs first, one part to a word. A need that finds no word is left out."""
    fits = [
        (fit, n, part)
        for n, need in enumerate(needs)
        for part, fit in _Fitter(question, needs).fits(need)
        if fit >= _FAINTEST
    ]
    found: Placed = {}
    taken: set[int | None] = set()
    for fit, n, part in sorted(fits, key=lambda each: (-each[0], each[1])):
        if needs[n] not in found and part.at not in taken:
            found[needs[n]] = part, fit
            taken.add(part.at)
    return found


def adapted(question: Question, needs: Sequence[Need]) -> list[Need]:
    """The needs as this wording has them: a range by its two ends, a person's two names as one word."""
    needs = [_as_a_lack(question, end) for need in needs for end in _ends(question, need)]
    needs = _with_whole_names(question, needs)
    # "Sales" may add up the lines where the SQL adds up the invoices. The rows tell if that is the same.
    catalog = question.catalog
    said = [
        item for item in catalog.items if question.anywhere[item.number] >= SAYS and catalog.adds_up(item)
    ]
    for need in (need for need in needs if need.part.aggregate == "sum" and need.part.role != Role.TEST):
        need.others = tuple(item for item in said if item is not need.part.target)
    shown = [need for need in needs if need.part.role in SHOWING]
    best = [need for need in needs if need.part.role == Role.BEST and not need.nest]
    lone = len(shown) == len(best) == 1 and shown[0].part.target is best[0].part.target
    if (
        lone
        and not (shown[0].part.aggregate or best[0].part.aggregate)
        and not any(n.part.count for n in needs)
    ):
        extreme = Part(Role.AGGREGATE, None, best[0].part.target, "max" if best[0].part.descending else "min")
        needs = [Need(extreme), *(need for need in needs if need not in (*shown, *best))]
    for name in (item for item in question.catalog.items if item.holds == FULL_NAME):
        halves = [
            n
            for n in needs
            if n.part.role == Role.SHOW and n.part.target and n.part.target.name in name.columns
        ]
        if (
            len(halves) == 2
            and min(question.anywhere[n.part.target.number] for n in halves if n.part.target) < 0.8
        ):
            whole = Need(Part(Role.SHOW, None, name), (question.catalog.rows_of(name.table),))
            needs = [whole, *(need for need in needs if need not in halves)]
    return needs


def joined(needs: Sequence[Need], found: Placed, kept: Sequence[Need]) -> list[Part]:
    """The placed parts in the sentence's order, each test with its joint and scope. `kept` come first."""
    parts = []
    last: dict[Need | None, Need] = {}
    for need in sorted((need for need in needs if need in found), key=lambda need: found[need][0].at or 0):
        if need.nest and need.nest not in found:
            raise UnusableExample("no word opens its inner phrase")
        part = replace(found[need][0], scope=found[need.nest][0].at or 0 if need.nest else TOP)
        before = last.get(need.nest)
        if part.role in TESTING:
            last[need.nest] = need
            if not before and any(
                other.unit == need.unit and other.alternative != need.alternative for other in kept
            ):
                part = replace(part, joint=Joint.OR, mode=Mode.PLAIN)
            elif before and before.unit == need.unit:
                binds = (
                    need.apart
                    or need.part.mode != Mode.PLAIN
                    or any(other.unit == need.unit and other.alternative for other in needs)
                )
                if before.alternative != need.alternative:
                    part = replace(part, joint=Joint.OR, mode=Mode.PLAIN)
                elif binds:
                    part = replace(part, joint=Joint.WITH, mode=Mode.PLAIN)
            elif (
                before
                and before.unit != need.unit
                and (need.apart or (before.apart and _repeats(need, needs)))
            ):
                part = replace(part, joint=Joint.BOTH)
        parts.append(part)
    return parts


def is_said(question: Question, test: Constraint) -> bool:
    """Whether some word gives the test's value."""
    if (item := question.catalog.get(test.column)) is None:
        return True
    need = Need(Part(Role.TEST, None, item, operator=test.operator, condition=test))
    return any(any(_Fitter(question, ()).fits(end)) for end in _ends(question, need))


def _repeats(need: Need, needs: Sequence[Need]) -> bool:
    return need.part.mode == Mode.PLAIN and any(other.apart for other in needs)


def _with_whole_names(question: Question, needs: list[Need]) -> list[Need]:
    """Tests of a given and a family name as one, where one token says both."""
    for at, values in enumerate(question.linked.values):
        for item in (item for item, stored in values.items() if stored.given):
            whole = condition_of(question, at, item, "=")
            halves = [
                next((need for need in needs if _tests_as(need, half)), None)
                for half in (constraints_in(whole) if whole else ())
            ]
            given, family = halves
            if given and family:
                family.part = replace(family.part, condition=whole)
                needs = [need for need in needs if need is not given]
    return needs


def _tests_as(need: Need, test: Constraint) -> bool:
    own = need.part.condition
    return isinstance(own, Constraint) and own.column == test.column and _means_the_same(test, own)


def _as_a_lack(question: Question, need: Need) -> Need:
    """A test against zero that no word gives: "with no children", "with any children"."""
    test, part = need.part.condition, need.part
    if not isinstance(test, Constraint) or test.value != 0 or part.aggregate or part.mode != Mode.PLAIN:
        return need
    role = {"=": Role.LACKS, ">": Role.HAS}.get(test.operator)
    if role and not any(_Fitter(question, ()).fits(need)):
        need.part = Part(role, None, part.target)
    return need


def _ends(question: Question, need: Need) -> list[Need]:
    test = need.part.condition
    if (
        not isinstance(test, Constraint)
        or not isinstance(test.value, tuple)
        or any(_Fitter(question, ()).fits(need))
    ):
        return [need]
    return [
        replace(
            need,
            part=replace(need.part, operator=operator, condition=Constraint(test.column, operator, value)),
        )
        for operator, value in zip(_ENDS, test.value, strict=True)
    ]


class _Fitter:
    def __init__(self, question: Question, needs: Sequence[Need]) -> None:
        self._question, self._needs = question, needs
        self._places = [at for at in range(len(question.tokens)) if question.may_say_a_part(at)]

    def fits(self, need: Need) -> Iterator[tuple[Part, float]]:
        part = need.part
        for at in self._places:
            if part.target is None:
                yield replace(part, at=at), 1.5 * (number_in(self._question.tokens[at]) == part.count)
            elif part.role == Role.TEST:
                for item in (part.target, *need.others):
                    yield from self._as_a_test(replace(part, target=item), item, at)
            else:
                for item in (part.target, *need.others):
                    fit = self._fit(need, item, at) - 0.03 * (item is not part.target)
                    fit = max(fit, self._as_a_last_resort(part, item, at))
                    # Of words that fit alike, the outer phrase takes the earlier and an inner one the later.
                    yield replace(part, at=at, target=item), fit + (0.004 if need.nest else -0.004) * at

    def _as_a_last_resort(self, part: Part, item: Item, at: int) -> float:
        """Everyday wording often has no word for what it asks: "what is it made of", "members by town"."""
        question = self._question
        cues, shown = question.linked.cues[at], sum(need.part.role in SHOWING for need in self._needs)
        if part.role not in (*SHOWING, Role.BEST) or part.role == Role.SHARE or shown > 2:
            return 0
        if part.role == Role.SHOW and "compare" in cues and any(n.part.condition for n in self._needs):
            return 0.3
        is_free = not (cues or question.tokens[at].meanings or question.best[at] >= SAYS)
        if not is_free and not (part.role in (Role.SHOW, Role.AGGREGATE) and "question" in cues):
            return 0
        # This undoes the preference for early words, which would else take so small a fit below the least.
        return _FAINTEST + 0.004 * at + 0.01 + 0.1 * float(question.linked.likeness[at, item.number])

    def _as_a_test(self, part: Part, item: Item, at: int) -> Iterator[tuple[Part, float]]:
        question, wanted = self._question, part.condition
        tested = question.catalog.rows_of(item.table) if part.aggregate == "count" else item
        if value_for(question, at, item) is None or wanted is None:
            return
        if item.condition:
            yield replace(part, at=at), 2
            return
        stored = question.linked.values[at].get(item)
        for operator in COMPARING if part.aggregate else operators_for(question, at, item):
            said = condition_of(question, at, tested, operator)
            if part.mode == Mode.NOT and said == Not(wanted):  # a flag's "no"
                yield replace(part, at=at, condition=said, mode=Mode.PLAIN), 1.9
            elif (
                said
                and not isinstance(said, Not)
                and _means_the_same(said, wanted, counts=part.aggregate == "count")
            ):
                loose = 0.4 * bool(stored and stored.fit < Fit.WHOLE) + 0.3 * (
                    FUNCTION in question.linked.cues[at]
                )
                fit = 2 - loose + 0.2 * self._nearness(item, at)
                yield replace(part, at=at, operator=operator, condition=said), fit
                return

    def _fit(self, need: Need, item: Item, at: int) -> float:
        question, part = self._question, need.part
        cues, form = question.linked.cues[at], question.linked.forms[at]
        strength, near = float(question.strength[at, item.number]), self._nearness(item, at)
        extreme = "extreme" in cues or form.inflection == "superlative"
        inside_a_name = self._is_inside_a_name(at)
        if part.role == Role.SHOW:
            return self._as_shown(item, at, strength)
        if part.role == Role.VERSUS:
            return self._as_shown(item, at, strength) + 0.01 * at if strength >= SUGGESTS else 0
        if part.role == Role.PER:
            return strength + 0.1 * (at > 0 and not question.linked.cues[at - 1].isdisjoint(("each", "avg")))
        if part.role == Role.SHARE:
            return 1.3 * ("share" in cues or "hundredths" in question.linked.senses[at])
        if part.role == Role.WHOLE:
            return 1.2 if "whole" in cues else 0.5 * strength
        if part.role == Role.COUNT:
            return (
                (1.3 + 0.2 * near - 0.5 * inside_a_name)
                if "count" in cues
                else 0.6 * ("sum" in cues) or 0.3 * strength
            )
        if part.role == Role.AGGREGATE:
            own = part.aggregate in cues or (
                part.aggregate in ("min", "max") and extreme and cues.isdisjoint(("min", "max"))
            )
            if own:
                return 1.3 + 0.3 * near - 0.5 * inside_a_name
            return (
                0.8
                if extreme and part.aggregate in ("min", "max")
                else 0.7 * ("count" in cues) or 0.45 * strength
            )
        if part.role == Role.BEST:
            if extreme and not question.marks(at - 1, "at"):
                return 1.3 + 0.3 * near - 0.5 * inside_a_name - 0.2 * question.marks(at, "limit lead")
            faint = not cues.isdisjoint(("max", "min", "often", "sort")) or form.inflection == "comparative"
            return 0.8 + 0.2 * near - 0.4 * inside_a_name if faint else 0.3 * strength
        if part.role == Role.SORT:
            if "sort" in cues:
                return 1.5 + 0.05 * near - 0.5 * inside_a_name - 0.01 * at
            return 1 if "direction" in cues else 0.7 * extreme or 0.35 * strength
        if part.role == Role.LACKS:
            return 1.3 + 0.2 * near if "negation" in cues or "empty" in cues else 0
        if part.role == Role.HAS:
            parents = (
                question.catalog.original(near)
                for near in question.catalog.refers_to
                if near.startswith(f"{item.table}.")
            )
            rows = [question.catalog.get(f"{column.rpartition('.')[0]}.*") for column in parents]
            inherited = max(
                (float(question.strength[at, other.number]) for other in rows if other), default=0
            )
            return 0.8 * max(strength, 0.45 * inherited + 0.01 * at * (inherited > HINTS))
        return self._as_a_nest(need, item, at, strength)

    def _as_shown(self, item: Item, at: int, strength: float) -> float:
        question = self._question
        likeness, cues = question.linked.likeness[:, item.number], question.linked.cues[at]
        # Of the words of one name, the last says it. A word that names something else better does not.
        goes_on = at + 1 < len(likeness) and likeness[at + 1] >= SUGGESTS
        goes_on = (
            goes_on
            and not question.tokens[at + 1].after_pause
            and FUNCTION not in question.linked.cues[at + 1]
        )
        outdone = 0.3 * (question.best[at] - strength)
        if likeness[at] >= SUGGESTS:
            before = question.modifiers_of(at)
            strength = max(
                [strength, *(float(question.strength[other, item.number]) for other in before[-1:])]
            )
        own = strength * (0.75 if goes_on else 1) - outdone + 0.1 * (strength > SUGGESTS)
        # In "the names of the colours" the first word says the column, as in "the names of the boats".
        kinds = {"label": ("name", "text"), "identifier": ("id", "name")}
        if any(cue in cues and item.holds in holds for cue, holds in kinds.items()):
            around = (*question.owner_of(at), *question.modifiers_of(at)[-1:])
            said = max((float(question.strength[other, item.number]) for other in around), default=0)
            own = own + 0.15 if strength >= SAYS else max(own, (said + 0.12) * (said >= HINTS))
        # In "the X of the TABLE", X is what is shown, however little it looks like the column's name.
        owns = any("owner" in cues for cues in question.linked.cues[max(at - 3, 1) : at])
        rows = question.catalog.rows_of(item.table)
        if item.holds == ROWS:
            own -= 0.45 * (owns and not all(cues.isdisjoint(kinds) for cues in question.linked.cues[:at]))
        by_table = (0.2 if owns else 0.35) * float(question.strength[at, rows.number])
        wh = 0.35 * question.marks(at, "asking alone") * (at < 3)
        wh = max(wh, 0.35 * (question.marks(at, "much") and item.holds == "number"))
        is_noun = question.linked.forms[at].part in ("n", "") and not question.tokens[at].meanings
        is_noun = (
            is_noun and cues <= {"whole", "asking", "count"} and at > 0 and question.best_table[at] < SUGGESTS
        )
        listed = question.marks(at + 1, "after a listed noun")
        unlinked = is_noun * (0.12 + 0.1 * listed + 0.4 * float(likeness[at]))
        asks = 0.15 * (item.holds == ROWS and not cues.isdisjoint(("asking", "question")))  # "list them"
        return max(own, by_table, wh, unlinked, asks)

    def _as_a_nest(self, need: Need, item: Item, at: int, strength: float) -> float:
        cues, part = self._question.linked.cues[at], need.part
        if part.aggregate in cues:
            return 1.25 + 0.01 * at
        if part.operator != "=":
            return 1.2 if "than" in cues else 0.9 * (not cues.isdisjoint(("more", "less")))
        if "same" in cues:
            return 1.2
        rows = self._question.catalog.rows_of(item.table)
        inner = (
            max(self.fits(other), key=lambda each: each[1], default=None)
            for other in self._needs
            if other.nest is need
        )
        first = min((best[0].at or 0 for best in inner if best and best[1] > SURE), default=at)
        head = max(strength, 0.8 * float(self._question.strength[at, rows.number]), 0.15)
        return 0.8 * head * max(1 - 0.06 * abs(first - at), 0.3) * (at <= first + 3)

    def _nearness(self, item: Item, at: int) -> float:
        strengths: list[float] = self._question.strength[:, item.number].tolist()
        return max(
            s * max(1 - (0.08 if other >= at else 0.12) * abs(other - at), 0)
            for other, s in enumerate(strengths)
        )

    def _is_inside_a_name(self, at: int) -> bool:
        """As "number" is in "phone number", where that column is among the needs."""
        targets = (need.part.target for need in self._needs if need.part.target)
        return any(
            self._question.strength[at, item.number] >= 0.85 and item.holds != ROWS for item in targets
        )


def _means_the_same(said: Condition, wanted: Condition, counts: bool = False) -> bool:
    mine, theirs = list(constraints_in(said)), list(constraints_in(wanted))
    if said == wanted or isinstance(wanted, Not) or len(mine) != 1 or len(theirs) != 1:
        return said == wanted
    (one,), (other,) = mine, theirs
    if one.operator == other.operator or (other.operator == "=" and one.operator == "between"):
        same = _plain(one.value) == _plain(other.value)
        return same or (one.operator in TEXT_TESTS and _plain(one.value) == _plain(other.value) + "s")
    if other.operator in (">=", ">") and isinstance(one.value, tuple) and isinstance(one.value[0], dt.date):
        # "The last 30 days" has an end, which SQL may leave out. The rows tell whether that is the same.
        first = one.value[0]
        is_near = isinstance(other.value, dt.date) and abs(first.toordinal() - other.value.toordinal()) < 3
        return is_near and first.day != 1
    operator, step = _NEXT_COUNT.get(other.operator, ("", 0))
    if isinstance(one.value, dt.date) and isinstance(other.value, dt.date):
        return one.operator == operator and one.value.toordinal() == other.value.toordinal() + step
    return (
        counts
        and one.operator == operator
        and isinstance(other.value, int)
        and one.value == other.value + step
    )


def _plain(value: object) -> str:
    if isinstance(value, tuple):
        return " ".join(map(_plain, value))
    return str(value).casefold().strip().removesuffix(".0")
