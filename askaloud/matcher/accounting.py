"""Accounting for every word, so that no rows come back for a question with a part left out or turned round.

A word is claimed by the part that it says, by a table or column that the frame uses, or by a part that has
the effect that the word calls for. What is left is a gap, unless it is a function word or the asking itself.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from askaloud.core.frame import constraints_in, table_of
from askaloud.core.joins import Way
from askaloud.matcher.claims import SETTLED, Claim
from askaloud.matcher.effects import REACH, Effects
from askaloud.matcher.outline import RANKING, Outline, Part, Role
from askaloud.matcher.symbols import HINTS, SAYS, SUGGESTS, Question, number_in
from askaloud.parser.linking.catalog import LEFT_OUT, ROWS
from askaloud.parser.linking.linker import FUNCTION
from askaloud.parser.linking.stored import Fit

_CLAIMS_A_WORD = 0.42  # how like a used name a word must be, to count as said of it
_SAYS_THE_SAME = 0.21  # a used name may be this much less like a word than the likest name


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
    for item in (part.target for part in parts if part.target):
        target = catalog.spec(item).target or item.name
        original = catalog.original(target)
        names.update(
            (item.name, f"{item.table}.*", target, original, f"{table_of(original)}.*", *item.columns)
        )
        if item.holds == ROWS:
            names.update(catalog.domain.table(item.table).naming)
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
        self._effects = Effects(question, outline, earlier)
        self._scrapped = {other for at, part in self._parts.items() for other in self._corrected(at, part)}

    def claim(self, at: int) -> Claim:
        question, cues, part = self._question, self._cues[at], self._parts.get(at)
        if not (part or question.is_telling[at]):
            return Claim.IDLE
        if self._effects.denies_by_a_correction(at):
            return Claim.NEGATION
        if at in self._scrapped:
            return Claim.CUE
        in_a_name = self._said[at] >= SAYS
        if not (in_a_name or (part and part.role == Role.TEST)) and (gap := self._beyond_any_part(at, part)):
            return gap
        if part:
            return Claim.PART
        if in_a_name and FUNCTION not in cues:
            return Claim.WITHHELD if self._is_withheld(at) else Claim.NAME
        return self._as_a_value(at) or self._effects.of(at) or self._as_a_word(at)

    def _beyond_any_part(self, at: int, part: Part | None) -> Claim | None:
        """Words that the forests may have taken for a part, though no such part does what they say."""
        cues = self._cues[at]
        if self._is_withheld(at):
            return Claim.WITHHELD
        if "unsupported" in cues:
            return Claim.UNSUPPORTED
        if any(m.label == "ordinal" and m.value != 1 for m in self._question.tokens[at].meanings):
            return Claim.ORDINAL
        if not self._effects.is_measured_as_said(at, part):
            return Claim.AMOUNT
        if "negation" in cues and not (part and part.role in (Role.LACKS, Role.NEST)):
            return self._effects.of_negation(at)
        return None

    def _as_a_value(self, at: int) -> Claim | None:
        question = self._question
        token, cues, fit = question.tokens[at], self._cues[at], question.fit(at)
        if any(question.tokens[other].text == token.text for other in self._parts):
            return Claim.CUE if token.meanings or fit else None
        if (number := number_in(token)) is not None:
            # "One" may be a pronoun, and "at least one" says no more than a join does.
            is_idle = (
                number == 1 and token.text.isalpha() and "than" not in question.words[max(at - 2, 0) : at]
            )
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

    def _as_a_word(self, at: int) -> Claim:
        question, cues = self._question, self._cues[at]
        if FUNCTION in cues or self._is_an_aside(at):
            return Claim.IDLE
        if self._said[at] >= max(_CLAIMS_A_WORD, question.likest[at] - _SAYS_THE_SAME):
            return Claim.NAME
        # "List" asks at a sentence's start, even where a table is called that.
        if "asking" in cues and (at == 0 or question.best_column[at] < SAYS):
            return Claim.IDLE
        if question.best[at] >= SAYS:
            return Claim.TABLE if question.best_table[at] >= SAYS else Claim.COLUMN
        form = question.linked.forms[at]
        is_verb = form.part == "v" or form.inflection in ("past", "gerund")
        if self._describes(at, is_verb) or (not is_verb and self._renames(at)):
            return Claim.DESCRIPTION
        if not is_verb and form.part != "r" and self._stands_for_a_measure(at):
            return Claim.MEASURE
        if form.part in ("a", "r") or self._stands_before_a_name(at):
            return Claim.MODIFIER
        return Claim.VERB if is_verb else Claim.HEAD if self._ends_a_name(at) else Claim.NOUN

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

    def _is_an_aside(self, at: int) -> bool:
        """As "great" is in "Great, thanks", and not in "great deals"."""
        return "aside" in self._cues[at] and not self._stands_before_a_name(at)

    def _describes(self, at: int, is_verb: bool) -> bool:
        """Whether the word itself says something of the rows, where others only lead on to a value."""
        question = self._question
        form = question.linked.forms[at]
        if self._stands_before_a_name(at):
            return (
                question.best_table[at + 1] >= SAYS
                and (form.part == "a" or form.inflection == "past")
                and at > 0
            )
        if not at or not all(FUNCTION in cues or "asking" in cues for cues in self._cues[at + 1 :]):
            return False
        before = question.tokens[at - 1]
        if is_verb or form.part in ("a", "r"):
            return "be" in before.kinds or ("relative" in self._cues[at - 1] and at > 1)
        return "preposition" in before.kinds and question.best[at] < SUGGESTS

    def _renames(self, at: int) -> bool:
        """Whether it makes another thing of a column's word, as in "web address" and "cost centre"."""
        after = self._parts.get(at + 1)
        if after and after.role == Role.SHOW and after.target and after.target.holds != ROWS:
            return self._question.linked.forms[at].part == "n" and self._stands_before_a_name(at)
        return (
            self._ends_a_name(at)
            and self._said[at - 1] < SAYS
            and self._question.best_table[at - 1] < SUGGESTS
        )

    def _stands_for_a_measure(self, at: int) -> bool:
        """Whether a part just before this noun is about a column that no word says."""
        for part in filter(None, map(self._parts.get, range(at - REACH - 1, at))):
            measures = part.role in (*RANKING, Role.AGGREGATE) and part.target and part.target.holds != ROWS
            if measures and part.target and self._question.anywhere[part.target.number] < HINTS:
                return True
        return False

    def _is_withheld(self, at: int) -> bool:
        question = self._question
        if question.best[at] < SAYS or not question.catalog.domain.left_out:
            return False
        strength = question.strength[at]
        if question.catalog.items[int(strength.argmax())].holds != LEFT_OUT:
            return False
        targets = (part.target for part in self._parts.values() if part.target)
        return not any(strength[item.number] >= question.best[at] - 0.01 for item in targets)

    def _stands_before_a_name(self, at: int) -> bool:
        if at + 1 == len(self._said) or self._question.tokens[at + 1].after_pause:
            return False
        leads = (
            at == 0
            or FUNCTION in self._cues[at - 1]
            or "asking" in self._cues[at - 1]
            or at - 1 in self._parts
        )
        return leads and self._said[at + 1] >= SUGGESTS and FUNCTION not in self._cues[at + 1]

    def _ends_a_name(self, at: int) -> bool:
        question = self._question
        if (
            not at
            or question.tokens[at].after_pause
            or self._cues[at - 1]
            or question.tokens[at - 1].meanings
        ):
            return False
        return self._said[at - 1] >= _CLAIMS_A_WORD and question.linked.forms[at - 1].inflection != "plural"
