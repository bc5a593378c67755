"""Frames that go in a circle: they give back the very row that the question named, and not what it asked."""

from collections.abc import Mapping, Sequence

from askaloud.matcher.outline import Mode, Part, Role
from askaloud.matcher.symbols import SAYS, SUGGESTS, Question
from askaloud.parser.linking.catalog import FULL_NAME, ROWS, Item


class Circles:
    def __init__(self, question: Question, parts: Mapping[int, Part], said: Sequence[float]) -> None:
        """`parts` are by the token that says each, and `said` is as in `Account`."""
        self._question, self._cues, self._parts, self._said = question, question.linked.cues, parts, said

    def shows_what_it_was_told(self, at: int, part: Part) -> bool:
        """As when "what BROWSER does Ada use" comes to Ada's own name."""
        catalog, item = self._question.catalog, part.target
        if item and item.holds == ROWS and part.role == Role.SHOW and self._asks_what_is_in(item):
            return True
        if not item or not self._asks_for_something_else(at, part, item):
            return False
        if not (item.holds in (ROWS, FULL_NAME) or catalog.names_its_rows(item)):
            return False
        tests = (other for other in self._parts.values() if other.role == Role.TEST and other.operator == "=")
        named = (
            test.target
            for test in tests
            if test.target and test.scope == part.scope and test.mode == Mode.PLAIN
        )
        return any(other.table == item.table and catalog.names_its_rows(other) for other in named)

    def _asks_what_is_in(self, rows: Item) -> bool:
        """ "What is in crate 7" asks for its contents, and "whose crate is 7" for its owner."""
        question, domain = self._question, self._question.catalog.domain
        if question.marks(0, "whose"):
            return bool(question.strength[1:2, rows.number].max(initial=0) >= SAYS)
        is_linked = any("be" in token.kinds for token in question.tokens[1:2])
        if not (question.marks(0, "what") and question.marks(1 + is_linked, "holding")):
            return False
        table, others = domain.table(rows.table), [p for p in self._parts.values() if p.target is not rows]
        is_picked = bool(others) and all(
            part.role == Role.TEST
            and part.operator == "="
            and part.target
            and part.target.name in (table.name, *table.key)
            for part in others
        )
        return is_picked and not question.catalog.holds_people(rows.table)

    def _asks_for_something_else(self, at: int, part: Part, item: Item) -> bool:
        if part.role == Role.COUNT:
            return self._question.anywhere[item.number] < SUGGESTS and self._question.catalog.holds_people(
                item.table
            )
        if part.role == Role.SHOW and "question" in self._cues[at]:  # "what DOES Ada teach", but "who is Ada"
            after = self._question.tokens[at + 1 : at + 3]
            return (
                len(after) == 2
                and "be" not in after[0].kinds
                and not self._question.marks(at + 2, "impersonal")
            )
        return part.role == Role.SHOW and not self._cues[at] and self._said[at] < SUGGESTS
