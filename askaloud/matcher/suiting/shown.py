"""What a word can ask to be shown."""

from askaloud.core.frame import table_of
from askaloud.matcher.symbols import A_SYNONYM, SAYS, SUGGESTS, Question, is_possessive
from askaloud.parser.linking.catalog import FULL_NAME, ROWS, Item
from askaloud.parser.linking.stored import Fit

_REACH = 3  # tokens from a negation to its noun: "not have a coach"


class Shown:
    def __init__(self, question: Question) -> None:
        self._question = question

    def allows(self, at: int, item: Item) -> bool:
        question = self._question
        if "moment" in question.linked.cues[at]:
            return question.catalog.may_say_when(item)
        if question.marks(at, "thing"):
            return self._is_a_row(item)
        if tables := self._tables_of_a_kind(at):
            return self._is_a_row(item) and item.table in tables
        return not (
            self._only_leads_to_a_test(at)
            or self._is_no_answer_to_which(at, item)
            or self._is_only_owned(at)
            or self._is_a_lacking_role(item)
            or self._is_a_length_of_time(at, item)
        )

    def _is_a_row(self, item: Item) -> bool:
        return item.holds in (ROWS, FULL_NAME) or self._question.catalog.names_its_rows(item)

    def _tables_of_a_kind(self, at: int) -> set[str]:
        """ "WHICH roofers bought it" asks for rows that are marked so, and not for what they bought."""
        question, catalog, noun = self._question, self._question.catalog, at + 1
        if (
            not question.marks(at, "which")
            or noun + 1 >= len(question.tokens)
            or question.fit(noun) < Fit.RESPELLED
        ):
            return set()
        if question.linked.forms[noun].inflection != "plural" or question.best_table[noun + 1] >= SUGGESTS:
            return set()
        tables = {item.table for item in question.linked.values[noun]}
        labelled = (
            near for near, far in catalog.refers_to.items() if table_of(far) in tables & catalog.labels
        )
        tables.update(map(table_of, labelled))
        return tables if not tables.isdisjoint(catalog.part_in_trade) else set()

    def _is_no_answer_to_which(self, at: int, item: Item) -> bool:
        """ "Which ACCOUNTS" are no dates, though one is called "account opened"."""
        question = self._question
        is_which = question.marks(at - 1, "which") and question.linked.forms[at].inflection == "plural"
        is_timed = "time" in question.linked.senses[at] or question.linked.coverage[at, item.number] >= SAYS
        return is_which and item.holds == "date" and not is_timed

    def _is_a_lacking_role(self, item: Item) -> bool:
        """ "Who has no COACH" does not ask for the coach."""
        question = self._question
        if item.number not in question.catalog.own_roles:
            return False
        said = (question.strength[:, item.number] >= A_SYNONYM).nonzero()[0].tolist()
        cues = question.linked.cues
        return bool(said) and all(any("negation" in c for c in cues[max(at - _REACH, 0) : at]) for at in said)

    def _is_only_owned(self, at: int) -> bool:
        """ "Which coach's CLASSES are the fullest" asks for the coach."""
        question = self._question
        is_owned = question.marks(at - 2, "which") and is_possessive(question.tokens[at - 1])
        return is_owned and question.best[at - 1] >= SAYS and question.best_table[at] >= SAYS

    def _is_a_length_of_time(self, at: int, item: Item) -> bool:
        """ "What does it cost a DAY" asks for no day."""
        return item.holds == "period" and self._question.marks(at - 1, "one")

    def _only_leads_to_a_test(self, at: int) -> bool:
        """In "which boats COST more than 50" only the boats are asked for."""
        question = self._question
        compares = any(
            not cues.isdisjoint(("more", "less")) for cues in question.linked.cues[at + 1 : at + 2]
        )
        is_after_rows = at > 0 and question.linked.forms[at - 1].inflection == "plural"
        is_a_column = question.best_column[at] > question.best_table[at] and not question.linked.cues[at]
        return compares and is_a_column and is_after_rows and question.best_table[at - 1] >= SAYS
