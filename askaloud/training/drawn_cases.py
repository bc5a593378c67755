"""Cases drawn from the language's `any_database.txt`.

An effect is a role, a slot and details: "sum measure", "best thing greatest", "test measure > $1 or",
"nest measure > avg", "limit $1". "then" ends the first turn, and "drop" takes a slot or a role from it.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random

from askaloud import grammars
from askaloud.core.frame import Condition, Constraint, Frame
from askaloud.core.notation import on_the_day
from askaloud.matcher.framing.building import build_frame
from askaloud.matcher.literals import condition_of
from askaloud.matcher.outline import SHOWING, TOP, Grain, Joint, Mode, Outline, Part, Role
from askaloud.matcher.rules import broken_rule
from askaloud.matcher.symbols import SUGGESTS
from askaloud.parser.linking.catalog import ROWS, Catalog, Item
from askaloud.pipeline.names import make_parser
from askaloud.training.cases import Case, Source, as_spoken
from askaloud.training.casting import Cast, Caster
from askaloud.training.examples import DEFAULT_TODAY
from askaloud.training.judging import RowJudge
from askaloud.training.templates import Capture, Expansion, Templates

TRADE = "trade"  # the rule whose questions are all about the takings
WEIGHT = 0.6  # beside a question that a person wrote
_CASES_A_CAST, _CASTS_TRIED = 2, 16  # few casts can fill any one template
_AGGREGATES = ("count", "sum", "avg", "min", "max")


class _Unfit(Exception):
    """The draw makes no sound question of this database."""


def drawn_cases(source: Source, counts: Mapping[str, int], lenders: Sequence[Source] = ()) -> list[Case]:
    """Up to so many cases from each rule. `lenders` lend the words that the database lacks."""
    with source.open() as database:
        casts = max(sum(counts.values()) // _CASES_A_CAST, _CASTS_TRIED)
        drawer = _Drawer(source, lenders, RowJudge(database), Random(len(source.names)), casts)
        return [case for rule, count in counts.items() for case in drawer.draw(rule, count)]


class _Drawer:
    def __init__(
        self, source: Source, lenders: Sequence[Source], judge: RowJudge, random: Random, casts: int
    ) -> None:
        self._judge, self._random = judge, random
        self._matcher = source.matcher()
        self._parser = make_parser(source.domain, source.names)
        self._templates = Templates(
            [Path(grammars.__file__).parent / source.domain.language / "any_database.txt"], ()
        )
        self._caster = Caster(self._matcher.catalog, source.names)
        self._lenders = [Caster(Catalog(other.domain), other.names) for other in lenders]
        self._casts_of = cache(lambda tables: [self._cast(tables) for _ in range(casts)])

    def draw(self, rule: str, count: int) -> Iterator[Case]:
        casts = self._casts_of(tuple(self._caster.selling) if rule == TRADE else ())
        for _ in range(3 * count):
            expansion = self._templates.expand(rule, self._random)
            for cast in self._random.sample(casts, _CASTS_TRIED):
                try:
                    yield self._case(rule, expansion, cast)
                except (KeyError, _Unfit):
                    continue
                count -= 1
                break
            if not count:
                return

    def _cast(self, tables: Sequence[str]) -> Cast:
        cast = self._caster.cast(self._random, tables)
        foreign = self._random.choice(self._lenders).cast(self._random) if self._lenders else Cast()
        for slot in sorted({"column", "value", "things"} & foreign.words.keys()):
            question = self._matcher.decider(self._parser.parse(foreign.words[slot], DEFAULT_TODAY)).question
            if question.tokens and max(question.best) < SUGGESTS and not any(question.linked.values):
                cast.words[f"foreign_{slot}"] = foreign.words[slot]
        return cast

    def _case(self, rule: str, expansion: Expansion, cast: Cast) -> Case:
        text = expansion.text.format_map(cast.words).rpartition("//")[2]
        text = " ".join(text.split())
        text = (
            as_spoken(text, self._random)
            if self._random.random() < 0.5
            else text[:1].upper() + text[1:] + "?"
        )
        effects = [(e.split(), found) for line, found in expansion.effects for e in line.effects.split(";")]
        if any(words == ["reject"] for words, _ in effects):
            return Case(text, rule, None, None, weight=WEIGHT)
        parts: list[Part] = []
        earlier = None
        for words, captures in effects:
            if words[0] == "then":
                earlier = self._frame(parts)
            elif words[0] == "drop":
                parts = [part for part in parts if not _is_meant(words[1], part, cast)]
            else:
                parts.append(self._part(words, captures, cast, parts))
        frame = self._frame(parts)
        if frame == earlier or (reference := self._judge.reference_of(frame)) is None:
            raise _Unfit
        # An answer with no rows, or just a zero, would make many a wrong frame look right.
        scored = any(any(row) for row in reference.rows)
        return Case(text, rule, frame, reference, earlier, scored, WEIGHT)

    def _frame(self, parts: Sequence[Part]) -> Frame:
        tested = [
            part.target
            for part in parts
            if part.role == Role.TEST and part.operator == "=" and part.joint != Joint.OR
        ]
        frame = build_frame(Outline(tuple(parts), grain=Grain.VALUES), self._matcher.catalog)
        if (
            len(set(tested)) < len(tested)
            or not isinstance(frame, Frame)
            or broken_rule(frame, self._matcher.domain)
        ):
            raise _Unfit
        return frame

    def _part(
        self, words: Sequence[str], captures: Sequence[Capture], cast: Cast, before: Sequence[Part]
    ) -> Part:
        verb, slot, *details = words
        at = len(before)  # only to tell nests apart
        if verb == "limit":
            return Part(Role.LIMIT, at, count=int(self._said(captures[0].words)[0]))
        item = cast.items[slot]
        role = Role.AGGREGATE if verb in _AGGREGATES[1:] else Role(verb)
        aggregate = next((word for word in (verb, *details) if word in _AGGREGATES), None)
        if item.holds == ROWS and role in (Role.TEST, Role.BEST, Role.SORT, Role.SHARE):
            aggregate = "count"
        elif role == Role.SHARE:
            aggregate = "sum"
        part = Part(
            role,
            at,
            item,
            aggregate,  # type: ignore[arg-type]
            descending="greatest" in details,
            operator=details[0]
            if role in (Role.TEST, Role.NEST) and details[:1] not in ([], ["not"])
            else "=",
            mode=Mode.NOT if "not" in details else Mode.PLAIN,
            sets_apart="apart" in details,
            of_totals="totals" in details,
            joint=Joint.OR if "or" in details else Joint.AND,
            scope=before[-1].at or 0 if "inside" in details else TOP,
        )
        if role != Role.TEST:
            return part
        return replace(part, condition=self._condition(item, part.operator, details[1:2], captures, cast))

    def _condition(
        self, item: Item, operator: str, value: Sequence[str], captures: Sequence[Capture], cast: Cast
    ) -> Condition:
        if item.condition:
            return on_the_day(item.condition, DEFAULT_TODAY, self._matcher.domain)
        if item.holds == "flag":
            return Constraint(item.name, "=", self._matcher.catalog.spec(item).yes)
        if not value[0].startswith("$"):
            return Constraint(item.name, operator, cast.values[value[0]])  # type: ignore[arg-type]
        sentence = self._parser.parse(captures[int(value[0][1:]) - 1].words, DEFAULT_TODAY)
        question = self._matcher.decider(sentence).question
        if len(question.tokens) != 1 or not (condition := condition_of(question, 0, item, operator)):
            raise _Unfit
        return condition

    def _said(self, number: str) -> list[int]:
        (token,) = self._parser.parse(number, DEFAULT_TODAY)
        return [meaning.value for meaning in token.meanings if isinstance(meaning.value, int)]


def _is_meant(name: str, part: Part, cast: Cast) -> bool:
    if name in ("all", part.role) or (name == "show" and part.role in SHOWING):
        return True
    return part.target is not None and part.target is cast.items.get(name) and part.role != Role.AGGREGATE
