"""The order in which the forests are asked. Growing and matching both follow it, so they can't differ."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import islice
from typing import Protocol, TypeVar

from askaloud.core.conditions import tables_in
from askaloud.core.frame import Not
from askaloud.matcher.framing import grain_matters, subject_of
from askaloud.matcher.kct import Sample
from askaloud.matcher.literals import COMPARING, condition_of, conversion_for, operators_for
from askaloud.matcher.outline import RANKING, SHOWING, TESTING, TOP, Grain, Joint, Mode, Outline, Part, Role
from askaloud.matcher.polarity import pointing, pointing_after, pointing_before
from askaloud.matcher.symbols import Question, number_in
from askaloud.matcher.targets import Candidate, Targets
from askaloud.matcher.traits import Traits
from askaloud.matcher.turn_facts import keeping_facts, move_facts
from askaloud.matcher.ways import Via, Ways
from askaloud.parser.linking.catalog import ROWS, Item

Option = TypeVar("Option", bound=Hashable)
Facts = tuple[frozenset[str], ...]  # in sets, so that what rivals share is looked up once

# The forests that label a word, or the sentence, and those that choose among candidates.
MOVE, ROLE, AGGREGATE, DIRECTION, OPERATOR = "move", "role", "aggregate", "direction", "operator"
KEEP, SCOPE, MODE, JOINT, GRAIN = "keep", "scope", "mode", "joint", "grain"
TARGET, WAY = "target", "way"
CHOOSING = (TARGET, WAY)

FRESH, FOLLOW = "fresh", "follow"
NO_AGGREGATE, GREATEST, LEAST, KEPT, DROPPED = "none", "greatest", "least", "kept", "dropped"
OUTSIDE, INSIDE_LAST, INSIDE_NEXT = "outside", "inside the last", "inside the next"
_LEADS_A_NEST = 3  # tokens by which a part may come before the head of its phrase: "the largest town"
_ALWAYS_ALLOWED = tuple(role for role in Role if role != Role.LIMIT)


def as_sample(facts: Facts) -> Sample:
    return Sample((), None, frozenset[str]().union(*facts))


class Judge(Protocol):
    """Answers for the forests: the forests themselves when matching, and an example when growing."""

    def label(self, forest: str, about: int | None, sample: Sample, allowed: Sequence[str]) -> str: ...

    def choice(
        self, forest: str, about: int, key: Hashable, rivals: Callable[[], Sequence[tuple[Option, Facts]]]
    ) -> Option | None:
        """One of the rivals, if there are any. Equal keys have the same rivals."""

    def hint(self, at: int) -> Item | None:
        """A target that must be among the candidates."""


class Decider:
    """Fills in outlines of one question."""

    def __init__(
        self,
        question: Question,
        targets: Targets,
        traits: Traits,
        ways: Ways,
        earlier: Sequence[Part],
        via: Via,
    ) -> None:
        """`earlier` are the last turn's parts, and `via` is the way that joined them."""
        self._earlier_via = via
        self.question, self.targets, self.earlier = question, targets, tuple(earlier)
        self._traits, self._ways = traits, ways
        self._speaking = [at for at in range(len(question.tokens)) if question.may_say_a_part(at)]

    def outline(self, judge: Judge) -> Outline:
        follows = (
            bool(self.earlier)
            and self._label(judge, MOVE, None, move_facts(self.question, self.earlier), (FRESH, FOLLOW))
            == FOLLOW
        )
        earlier = self.earlier if follows else ()
        roles = self._roles(judge, earlier)
        parts: list[Part] = []
        for at, role in roles.items():
            parts.append(self._part(judge, at, role, parts, roles, earlier))
        kept: list[Part] = []
        for n, old in enumerate(earlier):
            kept += [old] * self._keeps(judge, n, parts, kept)
        # A new test can only join the one before it, so a kept test of the same column comes last.
        kept.sort(key=lambda old: old.role == Role.TEST and any(new.target is old.target for new in parts))
        parts = self._joined(judge, [*kept, *self._scoped(judge, parts)])
        outline = Outline(tuple(parts), follows, self.question.has_cue("distinct"))
        if any(part.target is None and part.role != Role.LIMIT for part in parts):
            return outline
        if grain_matters(parts, self.question.catalog):
            outline = replace(outline, grain=self._grain(judge, parts))
        return replace(outline, via=self._vias(judge, parts))

    def _label(
        self, judge: Judge, forest: str, at: int | None, facts: Sequence[str], allowed: Sequence[str]
    ) -> str:
        if len(allowed) == 1:
            return allowed[0]
        return judge.label(forest, at, Sample(self.question.symbols, at, frozenset(facts)), allowed)

    def _roles(self, judge: Judge, earlier: Sequence[Part]) -> dict[int, Role]:
        roles: dict[int, Role] = {}
        known = ["follow-up", *(f"last turn had {part.role}" for part in earlier)] if earlier else []
        last: tuple[int, Role] | None = None
        for at in self._speaking:
            facts = known + ([f"just after {last[1]}"] if last else ["first part"])
            if last and at - last[0] <= 3:
                facts += [f"{at - last[0]} after {last[1]}", f"close after {last[1]}"]
            number = number_in(self.question.tokens[at])
            allowed = tuple(Role) if isinstance(number, int) and number > 0 else _ALWAYS_ALLOWED
            if (role := Role(self._label(judge, ROLE, at, facts, allowed))) != Role.NONE:
                roles[at], last = role, (at, role)
                known = [*known, f"after {role}"]
        return roles

    def _part(
        self,
        judge: Judge,
        at: int,
        role: Role,
        before: list[Part],
        roles: dict[int, Role],
        earlier: Sequence[Part],
    ) -> Part:
        if role == Role.LIMIT:
            return Part(role, at, count=int(number_in(self.question.tokens[at]) or 0))
        tables = tuple(sorted({part.target.table for part in earlier if part.target}))
        candidates = self.targets.of(at, role, judge.hint(at), tables)

        def rivals() -> list[tuple[Item, Facts]]:
            return [
                (
                    c.item,
                    (c.of_the_word, c.facts, frozenset(self.targets.beside(c, at, before, roles, earlier))),
                )
                for c in candidates
            ]

        mentioned = tuple(roles.get(candidate.mention or 0) for candidate in candidates)
        later = frozenset(other_role for other, other_role in roles.items() if other > at)
        key = (role, bool(earlier), mentioned, later, *((part.role, part.target) for part in before))
        if (item := judge.choice(TARGET, at, key, rivals)) is None:
            return Part(role, at)
        if role in (
            Role.SHOW,
            Role.WHOLE,
            Role.HAS,
            Role.LACKS,
            Role.VERSUS,
            Role.PER,
        ):  # nothing is left open
            return Part(
                role, at, item, factor=conversion_for(self.question, item) if role == Role.SHOW else 1
            )
        facts = self._facts_of(next(c for c in candidates if c.item is item), role, at, before)
        facts += [
            f"last turn tested {old.operator}"
            for old in earlier
            if old.role == Role.TEST and old.target is item
        ]
        facts += [f"last turn had {old.aggregate}" for old in earlier if old.target is item]
        aggregate = self._label(judge, AGGREGATE, at, facts, _aggregates(role, item, self.question, at))
        part = Part(role, at, item, None if aggregate == NO_AGGREGATE else aggregate)  # type: ignore[arg-type]
        facts.append(f"aggregate {aggregate}")
        if role in RANKING:
            descending = self._label(judge, DIRECTION, at, facts, (LEAST, GREATEST)) == GREATEST
            return replace(part, descending=descending, count=self.question.place_before(at))
        if role == Role.AGGREGATE:
            return replace(part, factor=conversion_for(self.question, item))
        if role == Role.NEST:
            allowed = COMPARING[:1] if item.holds == ROWS else COMPARING
            return replace(part, operator=self._label(judge, OPERATOR, at, facts, allowed))
        if role == Role.TEST:
            allowed = COMPARING if part.aggregate else operators_for(self.question, at, item)
            if ">=" in allowed and pointing_after(self.question, at, item):
                allowed = ("<=", ">=")
            operator = self._label(judge, OPERATOR, at, facts, allowed)
            counted = self.question.catalog.rows_of(item.table) if part.aggregate == "count" else item
            return replace(
                part, operator=operator, condition=condition_of(self.question, at, counted, operator)
            )
        return part

    def _facts_of(self, candidate: Candidate, role: Role, at: int, before: Sequence[Part]) -> list[str]:
        """What the forests that settle a part's details are told of its target."""
        item = candidate.item
        facts = [
            f"role {role}",
            *self._traits.of(item),
            *_passed_on(candidate.facts),
        ]
        facts += [f"after {part.role}" for part in before]
        facts += [f"word and name: {self.question.words[at]} {item.holds}"]
        for cue in ("descending", "ascending", "max", "min", "more", "less", "negation"):
            offsets = [other - at for other, cues in enumerate(self.question.linked.cues) if cue in cues]
            if role in (*RANKING, Role.TEST, Role.NEST) and offsets:
                nearest = min(offsets, key=abs)
                facts += [f"@{cue} within {reach}" for reach in (2, 4, 8, 99) if abs(nearest) <= reach]
        facts += self._facts_of_degree(role, at, item)
        ends = [cue for cues in self.question.linked.cues[at:] for cue in ("max", "min") if cue in cues]
        facts += [f"first end is {cue}" for cue in ends[:1]]
        for part in before:
            if part.target is item:
                facts += [f"already {part.role}", f"already {part.aggregate}", f"already {part.operator}"]
        for part in before[-1:]:
            facts += [
                f"last was {part.role}",
                f"last was {part.aggregate}",
                *["last was descending"] * part.descending,
            ]
        if before and (first := before[0].target):
            facts.append(f"to the first it is {self._traits.relation(first.table, item.table)[1]}")
            facts += ["first is unique"] * (first.holds == ROWS or self.question.catalog.spec(first).unique)
        return facts

    def _facts_of_degree(self, role: Role, at: int, item: Item) -> Iterator[str]:
        question = self.question
        if role in (Role.TEST, Role.NEST):
            if before := pointing_before(question, at + (role == Role.NEST), item):
                yield f"word before points {before[1]}"
            if after := pointing_after(question, at, item):
                yield f"word after points {after}"
        elif role != Role.SHOW:
            ways = ((other, pointing(question, other, item)) for other in range(at, len(question.tokens)))
            for other, way in islice(((other, way) for other, way in ways if way), 1):
                yield f"{'word' if other == at else 'later word'} points {way}"

    def _keeps(self, judge: Judge, n: int, parts: Sequence[Part], kept: Sequence[Part]) -> bool:
        facts = keeping_facts(self.question, self._traits, self.earlier[n], self.earlier, parts, kept)
        sample = Sample(self.question.symbols, None, frozenset(facts))
        return judge.label(KEEP, n, sample, (KEPT, DROPPED)) == KEPT

    def _scoped(self, judge: Judge, parts: Sequence[Part]) -> list[Part]:
        nests = [part for part in parts if part.role == Role.NEST]
        scoped: list[Part] = []
        for part in parts:
            at, scopes, facts = part.at or 0, {OUTSIDE: TOP}, [f"role {part.role}"]
            if nests and part.role not in SHOWING:
                around = {INSIDE_LAST: [n for n in nests if (n.at or 0) < at][-1:]}
                if part.role != Role.NEST:
                    around[INSIDE_NEXT] = [n for n in nests if 0 < (n.at or 0) - at <= _LEADS_A_NEST][:1]
                for label, nest in ((label, nest) for label, found in around.items() for nest in found):
                    scopes[label] = nest.at or 0
                    facts += [f"may be {label}", f"{label}: {nest.aggregate}", f"{label}: {nest.operator}"]
                    facts += [f"{label}: within {n}" for n in (1, 2, 4, 7) if abs((nest.at or 0) - at) <= n]
                    facts += [f"{label}: has a part"] * any(other.scope == nest.at for other in scoped)
                    if nest.target and part.target:
                        facts.append(
                            f"{label}: {self._traits.relation(nest.target.table, part.target.table)[1]}"
                        )
            scope = scopes[self._label(judge, SCOPE, at, facts, tuple(scopes))]
            scoped.append(part if scope == TOP else replace(part, scope=scope))
        return scoped

    def _joined(self, judge: Judge, parts: Sequence[Part]) -> list[Part]:
        """Each new test with its joint and mode."""
        shown = next((part.target for part in parts if part.role in SHOWING), None)
        last: dict[int, Part] = {}
        joined = []
        for part in parts:
            if part.role in TESTING and part.at is not None and part.target:
                facts = [f"role {part.role}", f"test {part.operator}", f"aggregate {part.aggregate}"]
                facts += self._traits.of(part.target)[:1]
                if shown:
                    facts.append(
                        f"to the shown it is {self._traits.relation(shown.table, part.target.table)[1]}"
                    )
                    facts += [
                        f"shown {trait}"
                        for trait in self._traits.of(shown)
                        if not trait.startswith("name has")
                    ]
                if before := last.get(part.scope):
                    facts += self._facts_between(before, part, parts)
                    part = replace(part, joint=Joint(self._label(judge, JOINT, part.at, facts, tuple(Joint))))
                if part.joint in (Joint.AND, Joint.BOTH) and part.role in (Role.TEST, Role.NEST):
                    start = before.at + 1 if before and before.at is not None else 0
                    since = self.question.linked.cues[start : part.at]
                    facts += ["negation since the last test"] * any("negation" in cues for cues in since)
                    olds = (old.condition for old in self.earlier if old.target is part.target)
                    facts += ["last turn denied it"] * any(isinstance(old, Not) for old in olds)
                    facts += ["a lack is said"] * any(other.role == Role.LACKS for other in parts)
                    part = replace(part, mode=Mode(self._label(judge, MODE, part.at, facts, tuple(Mode))))
            if part.role in TESTING:
                last[part.scope] = part
            joined.append(part)
        return joined

    def _facts_between(self, before: Part, part: Part, parts: Sequence[Part]) -> list[str]:
        facts = [f"last test {fact}" for fact in (before.role, before.operator, before.mode, before.joint)]
        facts += ["same column"] * (before.target is part.target) + ["last test is kept"] * (
            before.at is None
        )
        earlier = [other for other in parts[: parts.index(part)] if other.role == Role.TEST]
        facts += ["column was tested"] * any(other.target is part.target for other in earlier)
        later = [other for other in parts[parts.index(part) + 1 :] if other.role == Role.TEST]
        facts += ["column is tested again"] * any(other.target is part.target for other in later)
        if before.at is not None:
            facts += [f"between: {word}" for word in self.question.words[before.at + 1 : part.at]]
        low, high = (getattr(test.condition, "value", None) for test in (before, part))
        if before.target is part.target and isinstance(low, int | float) and isinstance(high, int | float):
            facts += ["no value meets both"] * (
                before.operator[0] + part.operator[0] == ("><" if low > high else "<>")
            )
        return facts

    def _grain(self, judge: Judge, parts: Sequence[Part]) -> Grain:
        first = next(part for part in parts if part.role == Role.SHOW)
        facts = [f"has {part.role}" for part in parts] + [f"has {part.joint}" for part in parts]
        facts += self._traits.of(first.target) if first.target else ()
        others = (part.target for part in parts if part.aggregate and part.target and first.target)
        facts += [f"totalled is {self._traits.relation(first.target.table, o.table)[1]}" for o in others]  # type: ignore[union-attr]
        facts += ["several are shown"] * (sum(part.role == Role.SHOW for part in parts) > 1)
        if first.target:
            number = self.question.catalog.rows_of(first.target.table).number
            facts += [
                f"its table is said at {at - (first.at or 0):+}"
                for at in (self.question.strength[:, number] > 0.7).nonzero()[0]
            ]
        sample = Sample(self.question.symbols, first.at or 0, frozenset(facts))
        return Grain(judge.label(GRAIN, None, sample, tuple(Grain)))

    def _vias(self, judge: Judge, parts: Sequence[Part]) -> dict[int, Via]:
        vias = {}
        for scope, subject, tables in clauses_of(parts):
            options = self._ways.options(subject, tables)
            if self._earlier_via and self._earlier_via in options and any(part.at is None for part in parts):
                vias[scope] = self._earlier_via
            elif len(options) > 1:
                rivals = partial(self._ways_as_rivals, subject, tables, options)
                vias[scope] = judge.choice(WAY, scope, (subject, tables), rivals) or ()
        return vias

    def _ways_as_rivals(
        self, subject: str, tables: Sequence[str], options: Sequence[Via]
    ) -> list[tuple[Via, Facts]]:
        own_names = self.targets.own_names
        return [
            (via, (frozenset(self._ways.facts(self.question, subject, tables, via, own_names)),))
            for via in options
        ]


@lru_cache(256)  # each outline of a question asks about much the same candidates
def _passed_on(facts: frozenset[str]) -> list[str]:
    kinds = ("stored", "between:", "before mention:", "mention ≥", "is ", "in range", "out of range")
    return [fact for fact in facts if fact.startswith(kinds)]


def clauses_of(parts: Sequence[Part]) -> list[tuple[int, str, tuple[str, ...]]]:
    """The scope, the subject and the other tables of the question and of each phrase inside it."""
    shown = [part for part in parts if part.role in SHOWING and part.target]
    subjects = {TOP: subject_of(shown)} if shown else {}
    subjects |= {part.at or 0: part.target.table for part in parts if part.role == Role.NEST and part.target}
    clauses = []
    for scope, subject in subjects.items():
        own = [part for part in parts if part.scope == scope and part.target]
        tables = {part.target.table for part in own if part.target} | tables_in(
            *(p.condition for p in own if p.condition)
        )
        clauses.append((scope, subject, tuple(sorted(tables - {subject}))))
    return clauses


def _aggregates(role: Role, item: Item, question: Question, at: int) -> tuple[str, ...]:
    """Those that the role allows, and that make sense of what the item holds."""
    if role == Role.SHARE:
        return ("count" if item.holds == ROWS else "sum",)
    if role == Role.COUNT or (item.holds == ROWS and role in (Role.TEST, *RANKING)):
        return ("count",)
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
