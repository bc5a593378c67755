"""The order in which the forests are asked. Growing and matching both follow it, so they can't differ."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import Protocol, TypeVar

from askaloud.core.conditions import tables_in
from askaloud.core.frame import Not
from askaloud.matcher.details import NO_AGGREGATE, aggregates_for, facts_for_details, operators_of
from askaloud.matcher.framing.grouping import grain_matters
from askaloud.matcher.framing.pieces import subject_of
from askaloud.matcher.kct import Sample
from askaloud.matcher.literals import condition_of, conversion_for
from askaloud.matcher.neighbours import Neighbours
from askaloud.matcher.outline import RANKING, SHOWING, TESTING, TOP, Grain, Joint, Mode, Outline, Part, Role
from askaloud.matcher.polarity import DOWN, UP, order_said
from askaloud.matcher.symbols import SUGGESTS, Question, number_in
from askaloud.matcher.targets import Candidate, Targets
from askaloud.matcher.traits import Traits
from askaloud.matcher.turn_facts import keeping_facts, move_facts
from askaloud.matcher.ways import Ways
from askaloud.matcher.ways.walks import Via
from askaloud.parser.linking.catalog import Item

Option = TypeVar("Option", bound=Hashable)
Facts = tuple[frozenset[str], ...]  # in sets, so that what rivals share is looked up once

# The forests that label a word, or the sentence, and those that choose among candidates.
MOVE, ROLE, AGGREGATE, DIRECTION, OPERATOR = "move", "role", "aggregate", "direction", "operator"
KEEP, SCOPE, MODE, JOINT, GRAIN = "keep", "scope", "mode", "joint", "grain"
TARGET, WAY = "target", "way"
CHOOSING = (TARGET, WAY)

FRESH, FOLLOW = "fresh", "follow"
GREATEST, LEAST, KEPT, DROPPED = "greatest", "least", "kept", "dropped"
_DIRECTIONS = {UP: (GREATEST,), DOWN: (LEAST,), "": (LEAST, GREATEST)}
OUTSIDE, INSIDE_LAST, INSIDE_NEXT = "outside", "inside the last", "inside the next"
_LEADS_A_NEST = 3  # tokens by which a part may come before the head of its phrase: "the largest town"
_FIRST_YEAR = 1900  # "the 2020 models" are never so many rows
_CLEAR_LEAD = 0.12  # of the first candidate over the second, at first sight
_WITHOUT_DETAILS = (Role.SHOW, Role.WHOLE, Role.HAS, Role.LACKS, Role.VERSUS, Role.PER)
_ALWAYS_ALLOWED = tuple(role for role in Role if role != Role.LIMIT)


def sample_of_facts(facts: Facts) -> Sample:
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
        self.traits, self._ways = traits, ways
        self._options = cache(partial(ways.options, question))
        self._speaking = [at for at in range(len(question.tokens)) if question.may_say_a_part(at)]

    def outline(self, judge: Judge) -> Outline:
        follows = (
            bool(self.earlier)
            and self._label(judge, MOVE, None, move_facts(self.question, self.earlier), (FRESH, FOLLOW))
            == FOLLOW
        )
        earlier = self.earlier if follows else ()
        roles = self._roles(judge, earlier)
        chosen = self._chosen(judge, roles, earlier)
        parts = [Part(role, at, chosen[at].item if at in chosen else None) for at, role in roles.items()]
        for n, at in enumerate(roles):
            parts[n] = self._detailed(judge, at, parts[n], chosen.get(at), parts, earlier)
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
        known += self.traits.of_the_database
        last: tuple[int, Role] | None = None
        for at in self._speaking:
            facts = known + ([f"just after {last[1]}"] if last else ["first part"])
            if last and at - last[0] <= 3:
                facts += [f"{at - last[0]} after {last[1]}", f"close after {last[1]}"]
            number = number_in(self.question.tokens[at])
            allowed = tuple(Role) if isinstance(number, int) and 0 < number < _FIRST_YEAR else _ALWAYS_ALLOWED
            if (role := Role(self._label(judge, ROLE, at, facts, allowed))) != Role.NONE:
                roles[at], last = role, (at, role)
                known = [*known, f"after {role}"]
        return roles

    def _chosen(self, judge: Judge, roles: dict[int, Role], earlier: Sequence[Part]) -> dict[int, Candidate]:
        """Each part's target. The clear ones come first, so that a "who" or an "in May" can go by them."""
        tables = tuple(sorted({part.target.table for part in earlier if part.target}))
        listed = {
            at: candidates
            for at, role in roles.items()
            if role != Role.LIMIT and (candidates := self.targets.of(at, role, judge.hint(at), tables))
        }
        chosen: dict[int, Candidate] = {}
        for at in sorted(listed, key=lambda at: self._turn_of(roles[at], listed[at])):
            placed = {other: candidate.item for other, candidate in chosen.items()}
            key = (bool(earlier), *roles.items(), *placed.items())
            item = judge.choice(
                TARGET, at, key, partial(self._as_rivals, listed[at], at, roles, placed, earlier)
            )
            chosen[at] = next(candidate for candidate in listed[at] if candidate.item is item)
        return chosen

    def _turn_of(self, role: Role, candidates: Sequence[Candidate]) -> int:
        first, *others = candidates
        if first.item.holds == "period" or (
            role == Role.TEST and self.question.catalog.is_a_time(first.item)
        ):
            return 2
        is_named = first.strength >= SUGGESTS or role == Role.TEST
        return 0 if is_named and all(other.less_likely >= _CLEAR_LEAD for other in others[:1]) else 1

    def _as_rivals(
        self,
        candidates: Sequence[Candidate],
        at: int,
        roles: dict[int, Role],
        placed: dict[int, Item],
        earlier: Sequence[Part],
    ) -> list[tuple[Item, Facts]]:
        neighbours = Neighbours(self.question.catalog, self.traits, at, roles, placed, earlier)
        return [(each.item, (each.of_the_word, each.facts, neighbours.facts(each))) for each in candidates]

    def _detailed(
        self,
        judge: Judge,
        at: int,
        part: Part,
        chosen: Candidate | None,
        parts: Sequence[Part],
        earlier: Sequence[Part],
    ) -> Part:
        question, role = self.question, part.role
        if chosen is None:
            return (
                replace(part, count=int(number_in(question.tokens[at]) or 0)) if role == Role.LIMIT else part
            )
        item = chosen.item
        if role in (Role.SHOW, Role.AGGREGATE) and (factor := conversion_for(question, item)) != 1:
            part = replace(part, factor=factor)
        if role in _WITHOUT_DETAILS:
            return part
        facts = facts_for_details(question, self.traits, chosen, at, parts, earlier)
        aggregate = self._label(judge, AGGREGATE, at, facts, aggregates_for(question, at, role, item))
        if aggregate != NO_AGGREGATE:
            part = replace(part, aggregate=aggregate)  # type: ignore[arg-type]
        facts.append(f"aggregate {aggregate}")
        if role in RANKING:
            is_alone = sum(other.role in RANKING for other in parts) == 1
            allowed = _DIRECTIONS[order_said(question, item) if is_alone and role == Role.SORT else ""]
            descending = self._label(judge, DIRECTION, at, facts, allowed) == GREATEST
            return replace(part, descending=descending, count=question.place_before(at))
        if role not in (Role.TEST, Role.NEST):
            return part
        operator = self._label(judge, OPERATOR, at, facts, operators_of(question, at, part, item))
        tested = question.catalog.rows_of(item.table) if part.aggregate == "count" else item
        condition = condition_of(question, at, tested, operator) if role == Role.TEST else None
        return replace(part, operator=operator, condition=condition)

    def _keeps(self, judge: Judge, n: int, parts: Sequence[Part], kept: Sequence[Part]) -> bool:
        facts = keeping_facts(self.question, self.traits, self.earlier[n], self.earlier, parts, kept)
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
                            f"{label}: {self.traits.relation(nest.target.table, part.target.table)[1]}"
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
                facts += self.traits.of(part.target)[:1]
                if shown:
                    facts.append(
                        f"to the shown it is {self.traits.relation(shown.table, part.target.table)[1]}"
                    )
                    facts += [
                        f"shown {trait}"
                        for trait in self.traits.of(shown)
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
        facts += self.traits.of(first.target) if first.target else ()
        others = (part.target for part in parts if part.aggregate and part.target and first.target)
        facts += [f"totalled is {self.traits.relation(first.target.table, o.table)[1]}" for o in others]  # type: ignore[union-attr]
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
            options = self._options(subject, tables)
            if self._earlier_via and self._earlier_via in options and any(part.at is None for part in parts):
                vias[scope] = self._earlier_via
            elif len(options) > 1:
                rivals = partial(self._ways_as_rivals, subject, tables, options)
                vias[scope] = judge.choice(WAY, scope, (subject, tables), rivals) or ()
            elif options[0]:
                vias[scope] = options[0]
        return vias

    def _ways_as_rivals(
        self, subject: str, tables: Sequence[str], options: Sequence[Via]
    ) -> list[tuple[Via, Facts]]:
        own_names = self.targets.own_names
        return [
            (via, (frozenset(self._ways.facts(self.question, subject, tables, via, own_names)),))
            for via in options
        ]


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
