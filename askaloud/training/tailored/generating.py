"""Examples drawn from a domain's templates."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from askaloud.core.domain import Domain
from askaloud.core.frame import AllOf, Condition, Frame, Ranking, table_of
from askaloud.core.notation import literal_test, read_attribute, read_condition
from askaloud.core.trips import out_or_back
from askaloud.matcher.tailored.framing import with_conditions
from askaloud.matcher.values import condition_for, with_ranges
from askaloud.parser import Parser
from askaloud.parser.sentence import Clock, Meaning
from askaloud.sqlgen.database import Database
from askaloud.support.errors import DomainError, UnusableExample
from askaloud.training.examples import DEFAULT_TODAY, Example
from askaloud.training.templates import Capture, Expansion, Templates


def generate(
    templates: Templates, parser: Parser, domain: Domain, count: int, rule: str = "question", seed: int = 0
) -> Iterator[Example]:
    """Up to `count` examples. A draw that gives one slot twice is thrown away."""
    random = Random(seed)
    for _ in range(3 * count if rule in templates.rules else 0):
        expansion = templates.expand(rule, random)
        try:
            yield Example(expansion.text, frame_of(expansion, parser, domain))
        except UnusableExample:
            continue
        if (count := count - 1) <= 0:
            return


def check_templates(examples: Sequence[Example], domain: Domain, database: Database | None) -> None:
    """Refuse templates that would train well and then give SQL that fails."""
    if database is None:
        return
    mentions = {column: e.text for e in examples if e.frame for column in _columns_in(e.frame)}
    for column, text in mentions.items():
        table = table_of(column)
        known = table in database.schema.tables and (
            column == f"{table}.*" or domain.column(column).target or column in database.schema.columns(table)
        )
        if not known:
            missing = column.removesuffix(".*")
            raise DomainError(f"The templates use '{missing}' for '{text}', but the database lacks it.")


def _columns_in(frame: Frame) -> Iterator[str]:
    yield f"{frame.subject}.*"
    yield from (attribute.column for attribute in frame.show)
    yield from (constraint.column for constraint in frame.constraints())
    yield from (ranking.attribute.column for ranking in (*frame.best, *frame.order))
    yield from frame.group


def frame_of(expansion: Expansion, parser: Parser, domain: Domain) -> Frame | None:
    """Apply the effects. The first `subject` to be applied holds, and inner rules come first."""
    frame = Frame("")
    where: list[Condition] = []
    back: list[Condition] | None = None
    for alternative, captures in expansion.effects:
        taken = domain.slots_in(*where)
        for effect in map(str.strip, alternative.effects.split(";")):
            verb, _, rest = effect.partition(" ")
            try:
                if verb == "reject":
                    return None
                if verb == "back":
                    back = [*(back or []), *(_conditions(rest, captures, parser, domain) if rest else [])]
                elif shaped := _shaped(frame, verb, rest):
                    frame = shaped
                elif taken & domain.slots_in(*(added := _conditions(effect, captures, parser, domain))):
                    raise UnusableExample("one slot is given twice")
                else:
                    where += added
            except DomainError as error:
                raise DomainError(f"{alternative.place}: {error}") from error
    if not frame.subject:
        raise DomainError(f"No template gives a subject to '{expansion.text}'.")
    most_in_one_line = max(
        len(re.findall(r"(?:least|greatest) ", line.effects)) for line, _ in expansion.effects
    )
    trip = where if back is None else out_or_back(where, back, domain)
    built = with_conditions(frame, with_ranges(trip)) if trip is not None else None
    if not isinstance(built, Frame) or len(built.best) > most_in_one_line:
        raise UnusableExample("the effects don't make one frame")
    return built


def _shaped(frame: Frame, verb: str, rest: str) -> Frame | None:
    ranking = Ranking(read_attribute(rest), verb in ("greatest", "descending"))
    match verb:
        case "subject":
            return replace(frame, subject=frame.subject or rest)
        case "show":
            return replace(frame, show=tuple(dict.fromkeys((*frame.show, ranking.attribute))))
        case "per":
            return replace(frame, group=(*frame.group, rest))
        case "least" | "greatest":
            return replace(frame, best=(*frame.best, ranking))
        case "ascending" | "descending":
            return replace(frame, order=(*frame.order, ranking))
    return None


def _conditions(text: str, captures: Sequence[Capture], parser: Parser, domain: Domain) -> list[Condition]:
    def make_test(column: str, test: str, value: str) -> Condition:
        if not (reference := re.fullmatch(r"\$(\d+)(am|pm)?", value)):
            return literal_test(column, test, value)
        if not 0 < int(reference[1]) <= len(captures):
            raise DomainError(f"The line has no {value}.")
        for meaning in _meanings(captures[int(reference[1]) - 1], parser):
            half = reference[2] or _usual_half(meaning)
            if condition := condition_for(column, domain.column(column), test, meaning.value, half):
                return condition
        raise UnusableExample(f"{value} does not suit {column}")

    condition = read_condition(text, make_test)
    return list(condition.conditions) if isinstance(condition, AllOf) else [condition]


def _meanings(capture: Capture, parser: Parser) -> list[Meaning]:
    """The capture's meanings. A rule such as "time" or "time_bare" puts the label "time" first."""
    if capture.name:
        return [Meaning(capture.name.label, capture.name.value)]
    meanings = [meaning for token in parser.parse(capture.words, DEFAULT_TODAY) for meaning in token.meanings]
    return sorted(meanings, key=lambda meaning: not f"{capture.rule}_".startswith(f"{meaning.label}_"))


def _usual_half(meaning: Meaning) -> str:
    clock = getattr(meaning.value, "start", meaning.value)
    return "pm" if isinstance(clock, Clock) and clock.minutes // 60 % 12 < 7 else "am"
