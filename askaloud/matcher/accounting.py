"""Accounting for every word, so that no rows come back for a question with a part left out or turned round.

A word is claimed by the part that it says, by a table or column that the frame uses, or by a part that has
the effect that the word calls for. What is left is a gap, unless it is a function word or the asking itself.
"""

import datetime as dt
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from askaloud.core.frame import constraints_in, table_of
from askaloud.core.joins import Way
from askaloud.matcher.circles import Circles
from askaloud.matcher.claims import SETTLED, Claim
from askaloud.matcher.effects import REACH, Effects
from askaloud.matcher.literals import date_of_age
from askaloud.matcher.outline import SHOWING, Outline, Part, Role
from askaloud.matcher.spare_words import SpareWords
from askaloud.matcher.stand_ins import StandIns
from askaloud.matcher.symbols import A_SYNONYM, HINTS, SAYS, SUGGESTS, Question, number_in
from askaloud.parser.linking.catalog import LEFT_OUT, ROWS, TERM
from askaloud.parser.linking.linker import FUNCTION
from askaloud.parser.linking.stored import Fit


@dataclass(frozen=True, slots=True)
class Account:
    claims: Sequence[Claim]  # one for each token
    said: Sequence[float]  # how like each token is to the likest name that the frame uses

    def gaps(self) -> Iterator[tuple[int, Claim]]:
        return ((at, claim) for at, claim in enumerate(self.claims) if claim not in SETTLED)


def account(question: Question, outline: Outline, passed: Way, earlier: Sequence[Part] = ()) -> Account:
    """`passed` are the joins that the frame takes, and `earlier` the last turn's parts."""
    used = _used_items(question, [*outline.parts, *(earlier if outline.follows else ())], passed)
    said = question.linked.likeness[:, used].max(axis=1, initial=0).tolist()
    auditor = _Auditor(question, outline, said, earlier)
    return Account([auditor.claim(at) for at in range(len(question.tokens))], said)


def _used_items(question: Question, parts: Sequence[Part], passed: Way) -> list[int]:
    catalog = question.catalog
    names = {name for hop in passed for name in (*hop.near, *hop.far, f"{hop.end}.*")}
    for part, item in ((part, part.target) for part in parts if part.target):
        target = catalog.spec(item).target or item.name
        original = catalog.original(target)
        names.update(
            (item.name, f"{item.table}.*", target, original, f"{table_of(original)}.*", *item.columns)
        )
        if item.holds == ROWS:
            names.update(catalog.domain.table(item.table).naming)
        if item.holds == ROWS and part.role not in (Role.SHOW, Role.WHOLE):
            # The rows that link a pupil to a club stand for pupils and for clubs.
            parents = {
                table_of(far) for near, far in catalog.refers_to.items() if table_of(near) == item.table
            }
            is_a_link = len(parents) > 1 and not catalog.domain.table(item.table).name
            names.update(f"{parent}.*" for parent in parents if is_a_link)
        if part.through:
            names.add(part.through.name)
        if whole := catalog.name_halves.get(item.name):
            names.add(whole.name)
        if item.condition:
            names.update(test.column for test in constraints_in(item.condition))
    return [item.number for item in map(catalog.get, names) if item]


class _Auditor:
    def __init__(
        self, question: Question, outline: Outline, said: Sequence[float], earlier: Sequence[Part]
    ) -> None:
        self._question, self._cues, self._said = question, question.linked.cues, said
        self._parts = {part.at: part for part in outline.parts if part.at is not None}
        self._tables = {part.target.table for part in outline.parts if part.target}
        tests = (test for part in outline.parts if part.condition for test in constraints_in(part.condition))
        self._tested = {(test.column, test.value) for test in tests if isinstance(test.value, str)}
        self._spare = SpareWords(question, outline, said)
        self._circles = Circles(question, self._parts, said)
        self._stand_ins = StandIns(question, outline)
        self._effects = Effects(question, outline, earlier)
        self._scrapped = {other for at, part in self._parts.items() for other in self._corrected(at, part)}

    def claim(self, at: int) -> Claim:
        question, cues, part = self._question, self._cues[at], self._parts.get(at)
        if not (part or question.is_telling[at]):
            return Claim.IDLE
        if self._effects.denies_by_a_correction(at):
            return Claim.NEGATION
        if at in self._scrapped or ("honorific" in cues and at + 1 in self._parts and not part):
            return Claim.CUE
        if "net" in cues or "gross" in cues:
            return self._effects.of_discounts(at, "net" if "net" in cues else "gross")
        if self._effects.loses_a_group(at):
            return Claim.EACH
        if self._effects.loses_a_deadline(at):
            return Claim.DESCRIPTION
        if self._stand_ins.displace(at, self._said[at]):
            return Claim.MEASURE
        if part and self._foretells(at, part):
            return Claim.UNSUPPORTED
        if self._multiplies(at) or (part and self._is_any_year(at, part)):
            return Claim.VALUE
        # "First" is like "first name", but only that column's word where "name" comes with it.
        in_a_name = self._said[at] >= (A_SYNONYM if "share" in cues else SAYS) and not (
            "outermost" in question.linked.senses[at] and question.best[at] < SAYS
        )
        if not (in_a_name or (part and part.role == Role.TEST)) and (gap := self._beyond_any_part(at, part)):
            return gap
        if part and self._takes_a_place_for_a_number(at, part):
            return Claim.ORDINAL
        if part and self._circles.shows_what_it_was_told(at, part):
            return Claim.CIRCLE
        if part:
            return Claim.PART
        if in_a_name and self._is_more_than_a_name(at):
            return Claim.VALUE
        if in_a_name and (FUNCTION not in cues or self._is_inside_a_name(at)):
            return Claim.WITHHELD if self._is_withheld(at) else Claim.NAME
        return self._as_a_value(at) or self._effects.of(at) or self._spare.claim(at)

    def _multiplies(self, at: int) -> bool:
        """No part does the sum in "TWICE the cost"."""
        before_a_figure = self._question.marks(at + 1, "definite") or self._question.marks(at + 1, "as")
        return before_a_figure and "multiple" in self._question.linked.senses[at]

    def _foretells(self, at: int, part: Part) -> bool:
        """No sale is on record for next year, and "none" is no answer to what they will be."""
        catalog, item, today = self._question.catalog, part.target, self._question.tokens[at].today
        span = getattr(part.condition, "value", None)
        start = span[0] if isinstance(span, tuple) else span
        if not (item and today and isinstance(start, dt.date) and self._question.has_marked("future")):
            return False
        is_ahead = start.toordinal() > today.toordinal() and part.operator == "="
        dates_trade = any(catalog.dating(other.table) == item.table for other in catalog.takings)
        return is_ahead and dates_trade and catalog.is_usual_date(item)

    def _is_any_year(self, at: int, part: Part) -> bool:
        """Who was "born in MAY" was not born in the last one."""
        token, item = self._question.tokens[at], part.target
        is_a_birth = part.role == Role.TEST and item and item.holds == "date"
        is_a_month = token.text.isalpha() and any(meaning.label == "dates" for meaning in token.meanings)
        return bool(is_a_month and is_a_birth and item and self._question.catalog.is_of_birth(item))

    def _is_more_than_a_name(self, at: int) -> bool:
        """A term such as "below the limit" is a condition, though one of its words names a column."""
        words = self._question.tokens[at].text.split()
        if len(words) < 2 or not any(item.holds == TERM for item in self._question.linked.values[at]):
            return False
        is_led = "holding" in self._question.catalog.constructions.get(words[0], ())
        said = set(words[is_led:])  # "units IN STOCK" only names the column
        targets = (part.target for part in self._parts.values() if part.target)
        return not any(said <= {*name} for item in targets for name in item.names)

    def _is_inside_a_name(self, at: int) -> bool:
        """As "per" is in "price per box" and "after" in "looks after", following a word of that same name."""
        if not at:
            return False
        likeness = self._question.linked.likeness[at - 1 : at + 1]
        return any(
            likeness[:, part.target.number].min() >= SAYS for part in self._parts.values() if part.target
        )

    def _beyond_any_part(self, at: int, part: Part | None) -> Claim | None:
        """Words that the forests may have taken for a part, though no such part does what they say."""
        cues = self._cues[at]
        if self._is_withheld(at):
            return Claim.WITHHELD
        if part and part.role == Role.SHOW and self._is_somebodys_name(at):
            return Claim.VALUE
        if self._is_a_lost_role(at):
            return Claim.COLUMN
        if (
            part
            and part.role in SHOWING
            and (lost := self._effects.of(at)) in (Claim.SUPERLATIVE, Claim.SHARE)
        ):
            return lost
        if "periodic" in cues and self._effects.lacks_a_period():
            return Claim.EACH
        if "unsupported" in cues and not self._is_no_command(at):
            return Claim.UNSUPPORTED
        if (place := self._question.tokens[at].whole_number("ordinal")) > 1:
            after = self._parts.get(at + 1)
            return Claim.CUE if after and after.role == Role.BEST and after.count == place else Claim.ORDINAL
        if not part and (unit := self._as_a_unit(at)):
            return unit
        if not self._effects.is_measured_as_said(at, part):
            return Claim.AMOUNT
        if part and self._denies_a_value(at, part):
            return Claim.NEGATION
        if "negation" in cues and not (part and part.role in (Role.LACKS, Role.NEST)):
            return self._effects.of_negation(at)
        return None

    def _is_no_command(self, at: int) -> bool:
        """As in "no UPDATE" and "when did Ada DROP it off". Whether it matters is then as for any word."""
        question = self._question
        if not at or "command" not in question.linked.senses[at]:
            return False
        is_counted = "count" in self._cues[at - 1] or question.marks(at - 1, "none")
        is_of_the_past = question.has_marked("auxiliary", 0, at)
        return is_counted or is_of_the_past or "determiner" in question.tokens[at - 1].kinds

    def _denies_a_value(self, at: int, part: Part) -> bool:
        """Of a column that always holds some word, "not urgent" can't mean that it is empty."""
        question, item = self._question, part.target
        if part.role != Role.LACKS or not item or item.holds != "name" or at + 1 == len(self._cues):
            return False
        form = question.linked.forms[at + 1]
        describes = form.part == "a" or form.inflection == "past"
        is_its_name = question.strength[at + 1, item.number] >= SAYS
        return bool(describes and is_its_name) and not question.catalog.spec(item).gaps

    def _takes_a_place_for_a_number(self, at: int, part: Part) -> bool:
        """ "The second FLOOR" is floor 2, but the second guest is not one whose id, age or day is 2."""
        question, item = self._question, part.target
        if part.role != Role.TEST or not item or not question.tokens[at].whole_number("ordinal"):
            return False
        if item.holds == "date":  # "on the second" is a day
            is_led = any("preposition" in token.kinds for token in question.tokens[max(at - 2, 0) : at])
            return not is_led or max(question.best_table[at + 1 : at + 2], default=0) >= SAYS
        if item.holds == "id":
            original = question.catalog.original(item.name)
            return original in question.catalog.domain.table(table_of(original)).key
        is_beside = question.strength[max(at - 1, 0) : at + 2, item.number].max() >= SUGGESTS
        is_of_a_row = max(question.best_table[at + 1 : at + 2], default=0) >= SAYS
        is_named = question.anywhere[item.number] >= SAYS and not is_of_a_row
        return item.holds == "number" and not (is_beside or is_named)

    def _is_somebodys_name(self, at: int) -> bool:
        """ "From Peru" does not ask for the country, though Peru is a little like that word."""
        question = self._question
        is_a_name = question.tokens[at].capitalised and not question.shouts and self._said[at] < SAYS
        return is_a_name and at > 0 and "preposition" in question.tokens[at - 1].kinds

    def _is_a_lost_role(self, at: int) -> bool:
        """Without "manager" or "reports to", the question is about another person."""
        question = self._question
        roles = question.catalog.own_roles
        if not (at and roles) or question.strength[at, roles].max() < HINTS:
            return False
        likeness = float(question.linked.likeness[at, roles].max())
        return likeness >= max(A_SYNONYM, question.likest[at]) and self._said[at] < likeness

    def _as_a_unit(self, at: int) -> Claim | None:
        """A unit must be the column's own, or one that the column's can be turned into."""
        question, before = self._question, self._parts.get(at - 1)
        if before and before.role == Role.TEST and before.target:
            if date_of_age(question, at - 1, before.target) and question.unit_at(at):
                return Claim.CUE
            measured = [before]
        elif at == question.unit_asked_at:
            measured = [part for part in self._parts.values() if part.role in (Role.SHOW, Role.AGGREGATE)]
        else:
            return None
        units = [unit for part in measured if part.target and (unit := question.catalog.unit_of(part.target))]
        if not units or not (said := question.unit_at(at)):
            return None
        return Claim.CUE if any(unit.per(said) for unit in units) else Claim.UNIT

    def _as_a_value(self, at: int) -> Claim | None:
        question = self._question
        token, cues, fit = question.tokens[at], self._cues[at], question.fit(at)
        if any(question.tokens[other].text == token.text for other in self._parts):
            return Claim.CUE if token.meanings or fit else None
        if any(
            (item.name, stored.value) in self._tested for item, stored in question.linked.values[at].items()
        ):
            return Claim.CUE  # it says a value again: "women (sex F)"
        if (number := number_in(token)) is not None:
            # "One" may be a pronoun, and "at least one" says no more than a join does.
            is_idle = number == 1 and token.text.isalpha() and not question.has_marked("than", at - 2, at)
            return Claim.IDLE if is_idle else Claim.VALUE
        if any(
            stored.everywhere and stored.fit >= Fit.RESPELLED
            for stored in question.linked.values[at].values()
        ):
            return Claim.CUE
        if cues and not (token.capitalised and fit):
            return None
        is_typed = any(meaning.label != "ordinal" for meaning in token.meanings) or token.text[0].isdecimal()
        is_plural = question.linked.forms[at].inflection == "plural"
        is_stored = fit == Fit.WHOLE or (fit == Fit.RESPELLED and is_plural)
        is_a_name = token.capitalised and self._said[at] < SAYS and (not question.shouts or fit)
        # "Yawls" is like "boats", but where it is a kind of boat it asks for those alone.
        is_a_kind = is_stored and any(item.table in self._tables for item in question.linked.values[at])
        is_lost = (is_typed or is_stored) and self._said[at] < (SAYS if is_a_kind else SUGGESTS)
        return Claim.VALUE if is_a_name or is_lost else None

    def _corrected(self, at: int, part: Part) -> range:
        """The words that a test's value takes back, as in "Rome, no sorry, Paris"."""
        question = self._question
        if part.role == Role.TEST and part.target and question.has_cue("correction"):
            for start in range(at - 2, max(at - 2 * REACH, -1), -1):
                alike = (
                    part.target in question.linked.values[start]
                    or question.words[start] == question.words[at]
                )
                if (
                    alike
                    and start not in self._parts
                    and any("correction" in c for c in self._cues[start:at])
                ):
                    return range(start, at)
        return range(0)

    def _is_withheld(self, at: int) -> bool:
        question = self._question
        if question.best[at] < SAYS or not question.catalog.domain.left_out:
            return False
        if question.linked.forms[at].inflection == "plural" and question.best_table[at] >= SAYS:
            return False  # "the number of cards" is no card number
        strength = question.strength[at]
        if question.catalog.items[int(strength.argmax())].holds != LEFT_OUT:
            return False
        targets = (part.target for part in self._parts.values() if part.target)
        return not any(strength[item.number] >= question.best[at] - 0.01 for item in targets)
