"""From an example's frame to its outline: which span gave each constraint, and which had no span."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from askaloud.core.domain import Domain, join_pairs
from askaloud.core.frame import (
    AllOf,
    AnyOf,
    Attribute,
    Condition,
    Constraint,
    Frame,
    Not,
    constraints_in,
    table_of,
)
from askaloud.core.trips import is_an_end, is_the_start
from askaloud.matcher.tailored.outline import (
    AND,
    BACK,
    HAVING,
    LIMIT,
    NONE,
    NOT,
    OR,
    WAY_BACK,
    TailoredOutline,
    direction_label,
)
from askaloud.matcher.values import AROUND, condition_for, is_listed_range, is_unsure
from askaloud.parser.sentence import Meaning, Sentence, Token
from askaloud.support.errors import UnusableExample

_RECURRING = 3  # examples; fewer may be a reference's slip
_SLIPS = 0.03  # so may this share of them


@dataclass(slots=True)
class Alignment:
    """One example's spans with their uses, and the conditions that no span gave."""

    sentence: Sentence
    whole: dict[str, str]
    uses: list[dict[str, str]]  # beside the trees' labels, each span's "label" and "column"
    left_over: list[Condition] = field(default_factory=list)

    def words(self) -> set[str]:
        return {token.text for token in self.sentence if not token.meanings}

    def idle_spans(self) -> list[int]:
        return [at for at, token in enumerate(self.sentence) if token.meanings and not self.uses[at]]


def align(frame: Frame, sentence: Sentence, domain: Domain) -> Alignment:
    measured = (
        *frame.show,
        *(each.attribute for each in frame.best + frame.order),
        *(t[0] for t in frame.having),
    )
    if frame.via or any(attribute.formula or attribute.where for attribute in measured):
        raise UnusableExample("tailored trees have no label for arithmetic or for a chosen join")
    alignment = Alignment(sentence, _head_labels(frame, domain), [{} for _ in sentence])
    conditions = _closed_date_ranges(frame.where)
    conditions += [Constraint(f"{HAVING}{tested}", test, value) for tested, test, value in frame.having]
    if frame.limit is not None:
        conditions.append(Constraint(LIMIT, "=", frame.limit))
    for condition in conditions:
        before = [dict(use) for use in alignment.uses], dict(alignment.whole)
        if not _claim(condition, AND, alignment, domain):
            alignment.uses, alignment.whole = before
            alignment.left_over.append(condition)
    _claim_vague_periods(alignment, domain)
    _drop_qualifiers(alignment, domain)
    _share_with_repeats(alignment)
    return alignment


class ColumnUsage:
    """What all the examples show about each column, which tells a global constraint from a missed value."""

    def __init__(self, alignments: Sequence[Alignment]) -> None:
        uses = [use for alignment in alignments for use in alignment.uses if use]
        self._fills = {(use["column"], use["label"]) for use in uses}
        self._filled = Counter(use["column"] for use in uses)
        self._unfilled = Counter(_column(found) for alignment in alignments for found in alignment.left_over)
        self._words = Counter(word for alignment in alignments for word in alignment.words())
        self._words_beside: dict[Condition, Counter[str]] = defaultdict(Counter)
        for alignment in alignments:
            for found in alignment.left_over:
                self._words_beside[found].update(alignment.words())
        self._explained = Counter(word for a in alignments if not a.left_over for word in a.words())
        idle = Counter(a.sentence[at].text for a in alignments if not a.left_over for at in a.idle_spans())
        self._often_idle = {text for text, count in idle.items() if count >= _RECURRING}
        self._said = Counter(key for a in alignments for at in range(len(a.uses)) for key in _kinds_of(a, at))
        self._passed = Counter(key for a in alignments for at in a.idle_spans() for key in _kinds_of(a, at))

    def outline(
        self, alignment: Alignment, domain: Domain
    ) -> tuple[TailoredOutline, dict[str, list[Condition]]]:
        """The example's outline, and the conditions behind each of its global labels."""
        self._check_spans(alignment)
        families: dict[str, list[Condition]] = {}
        for condition in alignment.left_over:
            self._check_global(condition, alignment)
            families.setdefault(f"global {domain.slot(_column(condition))}", []).append(condition)
        labels = {name: " and ".join(sorted(map(str, found))) for name, found in families.items()}
        uses = tuple(
            use or ({"role": NONE} if token.meanings else {})
            for token, use in zip(alignment.sentence, alignment.uses, strict=True)
        )
        outline = TailoredOutline(alignment.sentence, alignment.whole | labels, uses)
        return outline, {labels[name]: found for name, found in families.items()}

    def _check_spans(self, alignment: Alignment) -> None:
        """A value that nearly always counts is left out by a slip, which the trees must not learn."""
        for at in alignment.idle_spans():
            token, kinds = alignment.sentence[at], _kinds_of(alignment, at)
            used = (other for other, use in zip(alignment.sentence, alignment.uses, strict=True) if use)
            is_repeated = any(other.meanings == token.meanings for other in used)
            is_rarely_idle = all(self._passed[kind] < _SLIPS * self._said[kind] for kind in kinds)
            is_corrected = any("correction" in word.kinds for word in alignment.sentence[at:])
            if kinds and is_rarely_idle and not (is_repeated or is_corrected):
                raise UnusableExample(f"its SQL does nothing with '{token.written}'")

    def _check_global(self, condition: Condition, alignment: Alignment) -> None:
        if all(map(_holds_no_value, constraints_in(condition))):
            return
        columns = {constraint.column for constraint in constraints_in(condition)}
        for token in (alignment.sentence[at] for at in alignment.idle_spans()):
            suits = any((column, m.label) in self._fills for column in columns for m in token.meanings)
            if token.text not in self._often_idle and (suits or token.text in str(condition).lower()):
                raise UnusableExample(f"'{token.written}' does not give {condition}")
        usually_filled = any(self._filled[column] > self._unfilled[column] for column in columns)
        intricate = any(
            isinstance(c.value, Frame) or c.operator == "contains" for c in constraints_in(condition)
        )
        if (usually_filled or intricate) and not self._has_a_word(condition, alignment):
            raise UnusableExample(f"no words give {condition}")

    def _has_a_word(self, condition: Condition, alignment: Alignment) -> bool:
        """Whether one of the example's words goes with this condition wherever it is said."""
        beside = self._words_beside[condition]
        return any(
            beside[word] >= max(_RECURRING, self._words[word] / 3)
            # "Big" means another condition for each subject, but it always means one.
            or (beside[word] == max(beside.values()) > 1 and self._explained[word] < self._words[word] / 10)
            for word in alignment.words()
        )


def _kinds_of(alignment: Alignment, at: int) -> list[tuple[str, str]]:
    """The subject with each of a span's labels. None for a number or a period, which may be a plain word."""
    token = alignment.sentence[at]
    if token.kinds or any(
        m.label in ("number", "ordinal") or is_listed_range(m.value) for m in token.meanings
    ):
        return []
    return [(alignment.whole["subject"], meaning.label) for meaning in token.meanings]


def _head_labels(frame: Frame, domain: Domain) -> dict[str, str]:
    labels = {"subject": frame.subject}
    show = sorted(frame.show, key=str)
    if table := domain.tables.get(frame.subject):
        shown = set(map(str, show))
        if table.key and set(table.key) <= shown <= {*table.key, *table.show} and len(shown) > 2:
            show = []  # a description of the subject, which every answer about it gives
    for n, attribute in enumerate(show, 1):
        labels |= {f"show {n}": attribute.column, f"aggregate {n}": attribute.aggregate or NONE}
    for n, column in enumerate(frame.group, 1):
        labels[f"group {n}"] = column
    for kind, rankings in (("best", frame.best), ("order", frame.order)):
        for n, ranking in enumerate(rankings, 1):
            labels[f"{kind} {n}"] = str(ranking.attribute)
            labels[f"{kind} direction {n}"] = direction_label(ranking)
    return labels


def _closed_date_ranges(where: Sequence[Condition]) -> list[Condition]:
    """SQL usually bounds a month or a year as ">= first day" and "< the day after the last"."""
    conditions = list(where)
    dated = [c for c in where if isinstance(c, Constraint) and type(c.value) is dt.date]
    for low, high in ((low, high) for low in dated for high in dated if low.column == high.column):
        if (low.operator, high.operator) == (">=", "<") and low in conditions and high in conditions:
            conditions = [condition for condition in conditions if condition not in (low, high)]
            last = high.value - dt.timedelta(days=1)  # type: ignore[operator]
            conditions.append(Constraint(low.column, "between", (low.value, last)))  # type: ignore[arg-type]
    return conditions


def _claim(condition: Condition, mode: str, alignment: Alignment, domain: Domain) -> bool:
    """Give a use to the spans behind `condition`; False if some part of it has no span."""
    if _claim_one_span(condition, mode, alignment, domain):
        return True
    if isinstance(condition, Constraint):
        if not isinstance(condition.value, tuple):
            return False
        low, high = condition.value
        ends = Constraint(condition.column, ">=", low), Constraint(condition.column, "<=", high)
        return mode == AND and all(_claim_one_span(end, mode, alignment, domain) for end in ends)
    if isinstance(condition, Not):
        inner = condition.condition
        parts = inner.conditions if isinstance(inner, AnyOf) else (inner,)
        return mode == AND and all(_claim_one_span(part, NOT, alignment, domain) for part in parts)
    if isinstance(condition, AllOf):
        return all(_claim(part, mode, alignment, domain) for part in condition.conditions)
    return mode == AND and _claim_alternatives(condition, alignment, domain)


def _claim_alternatives(condition: AnyOf, alignment: Alignment, domain: Domain) -> bool:
    branches = [part.conditions if isinstance(part, AllOf) else (part,) for part in condition.conditions]
    if len(branches) == 2 and _claim_return_trip(branches, alignment, domain):
        return True
    idle = alignment.idle_spans()
    if not all(_claim(part, OR, alignment, domain) for branch in branches for part in branch):
        return False
    seen = Counter[str]()
    for use in (alignment.uses[at] for at in idle if alignment.uses[at]):
        use["mode"] = OR if seen[use["role"]] else AND
        seen[use["role"]] += 1
    return min(seen.values()) > 1  # an outline can only offer other values for the same roles


def _claim_return_trip(branches: list[tuple[Condition, ...]], alignment: Alignment, domain: Domain) -> bool:
    """Two branches with their ends exchanged, where the ends are said only once."""
    ends = [[part for part in branch if is_an_end(part, domain)] for branch in branches]
    values = [{_plain(c.value) for part in found for c in constraints_in(part)} for found in ends]
    if len(ends[0]) != 2 or values[0] != values[1] or set(ends[0]) == set(ends[1]):
        return False
    spans = [next(_spans_giving(end, alignment, domain), None) for end in ends[0]]
    if None in spans or sum(1 for end in ends[0] for _ in _spans_giving(end, alignment, domain)) > 3:
        return False
    first_said = min(zip(spans, ends[0], strict=True), key=lambda pair: pair[0][0])[1]  # type: ignore[index]
    out = 0 if is_the_start(first_said, domain) else 1
    alignment.whole[WAY_BACK] = "yes"
    back = [part for part in branches[1 - out] if part not in ends[1 - out]]
    return all(_claim(part, AND, alignment, domain) for part in branches[out]) and all(
        _claim_one_span(part, BACK, alignment, domain) for part in back
    )


def _claim_one_span(condition: Condition, mode: str, alignment: Alignment, domain: Domain) -> bool:
    for at, use in _spans_giving(condition, alignment, domain):
        alignment.uses[at] = use | {"mode": mode}
        return True
    return False


def _spans_giving(
    condition: Condition, alignment: Alignment, domain: Domain
) -> Iterator[tuple[int, dict[str, str]]]:
    name, wanted = _column(condition), _comparable(condition)
    column = domain.column(name)
    simple = isinstance(condition, Constraint) and condition.operator != "between"
    tests = (condition.operator,) if simple else ("=", AROUND)  # type: ignore[union-attr]
    for at in alignment.idle_spans():
        found = (
            {"role": domain.slot(name), "test": test, "label": meaning.label, "column": name}
            | ({"half": half} if half else {})
            for meaning in _suitable(alignment.sentence[at], condition, domain)
            for half in (("am", "pm") if is_unsure(meaning.value) else ("",))
            for test in tests
            if (given := condition_for(name, column, test, meaning.value, half))
            and _comparable(given) == wanted
        )
        if use := next(found, None):
            yield at, use


def _suitable(token: Token, condition: Condition, domain: Domain) -> list[Meaning]:
    """The span's meanings that may fill the condition's column, the most fitting first."""
    first = next(constraints_in(condition))
    pairs = (pair for join in domain.joins if join.startswith(first.column) for pair in join_pairs(join))
    columns = {first.column, *(far for near, far in pairs if near == first.column)}
    own = [
        m for m in token.meanings if m.label in domain.classes and domain.classes[m.label].column in columns
    ]
    others = [meaning for meaning in token.meanings if meaning.label not in ("ordinal", "impossible")]
    # "100" may be an amount or a name.
    return own or sorted(others, key=lambda m: isinstance(m.value, str) != isinstance(first.value, str))


def _claim_vague_periods(alignment: Alignment, domain: Domain) -> None:
    """Examples disagree on when "night" starts. The word list's bounds win; the example gives the role."""
    for at in alignment.idle_spans():
        meaning = next((m for m in alignment.sentence[at].meanings if is_listed_range(m.value)), None)
        clocked = [
            condition
            for condition in alignment.left_over
            if all(domain.column(c.column).stored == "hhmm" for c in constraints_in(condition))
        ]
        if meaning and clocked:
            name = _column(clocked[0])
            use = {"role": domain.slot(name), "test": "=", "mode": AND, "label": meaning.label}
            alignment.uses[at] = use | {"column": name}
            alignment.left_over = [c for c in alignment.left_over if c not in clocked or _column(c) != name]


def _drop_qualifiers(alignment: Alignment, domain: Domain) -> None:
    """A constraint that only repeats a span's name or a part of it (a town, then its state) adds nothing."""
    spans = [token for token, use in zip(alignment.sentence, alignment.uses, strict=True) if use]
    filled = {use["role"]: use["column"] for use in alignment.uses if use}
    idle = [at for at in alignment.idle_spans() if not alignment.sentence[at].kinds]

    def qualifies(condition: Condition) -> bool:
        if not isinstance(condition, Constraint) or not isinstance(condition.value, str):
            return False
        value = condition.value.lower()
        # "Lyon, Fr." says the country too, though not in the words that the reference has for it.
        is_abbreviated = filled.get(domain.slot(condition.column), condition.column) != condition.column
        return (is_abbreviated and not idle) or any(
            span.text.endswith((f" {value}", " " + " ".join(value)))
            or f"{span.text} ".startswith(f"{value} ")
            for span in spans
        )

    alignment.left_over = [condition for condition in alignment.left_over if not qualifies(condition)]


def _share_with_repeats(alignment: Alignment) -> None:
    """A name said twice plays the same role both times."""
    for at in alignment.idle_spans():
        token = alignment.sentence[at]
        twins = [
            use
            for other, use in zip(alignment.sentence, alignment.uses, strict=True)
            if use and other.meanings == token.meanings and use["label"] != "number"
        ]
        if len({use["role"] for use in twins}) == 1:
            alignment.uses[at] = dict(twins[0])


def _holds_no_value(constraint: Constraint) -> bool:
    """Whether no span could have given it, as with "is known" and "is above the average"."""
    average = Frame(table_of(constraint.column), (Attribute(constraint.column, "avg"),))
    return constraint.operator == "known" or constraint.value == average


def _column(condition: Condition) -> str:
    return next(constraints_in(condition)).column


def _comparable(condition: Condition) -> object:
    if isinstance(condition, Constraint):
        return condition.column, condition.operator, _plain(condition.value)
    if isinstance(condition, Not):
        return NOT, _comparable(condition.condition)
    return type(condition), frozenset(map(_comparable, condition.conditions))


def _plain(value: object) -> object:
    """Make 3, 3.0 and "3" one value, and a date the same as its ISO text."""
    if isinstance(value, tuple):
        return tuple(map(_plain, value))
    if isinstance(value, Frame):
        return value
    return f"{value:.12g}" if type(value) in (int, float) else str(value).casefold()
