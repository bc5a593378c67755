"""Words that look as if they were lost, though the frame says as much."""

from collections.abc import Sequence

from askaloud.matcher.claims import Claim
from askaloud.matcher.outline import Outline, Role
from askaloud.matcher.symbols import SAYS, Question
from askaloud.parser.linking.catalog import Item


class ImpliedWords:
    def __init__(self, question: Question, outline: Outline, said: Sequence[float]) -> None:
        """`said` is how like each token is to the likest name that the frame uses."""
        self._question, self._catalog, self._said = question, question.catalog, said
        self._used = [part.target for part in outline.parts if part.target]
        self._dated = {
            part.target.table
            for part in outline.parts
            if part.role == Role.TEST and part.target and part.target.holds == "date"
        }
        self._dealings = [item for item in self._used if item.table in self._catalog.dealings]

    def claim(self, at: int, likest: Item) -> Claim | None:
        """`likest` is what the word would name, taken alone."""
        if self._names_the_sale(at, likest) or self._is_the_currency(at) or self._is_new_by_its_date(at):
            return Claim.NAME
        if self._said[at] < SAYS and (
            self._tells_of_dealing(at, likest) or self._is_a_light_verb(at, likest)
        ):
            return Claim.VERB
        return None

    def _names_the_sale(self, at: int, likest: Item) -> bool:
        """ "The date of the last SALE" asks for no takings, and a bill's total is "SALES" too."""
        question, catalog = self._question, self._catalog
        form = question.linked.forms[at]
        if question.best[at] < SAYS or not catalog.is_the("takings", likest):
            return False
        own = [item for item in self._dealings if item.table in (likest.table, catalog.dating(likest.table))]
        if form.inflection == "plural":
            return any(map(self._is_the_whole_amount, own))
        return bool(own) and "deal" in question.linked.senses[at]

    def _is_the_whole_amount(self, item: Item) -> bool:
        """A bill's "total" or "bill amount", but not its "tax amount"."""
        catalog = self._catalog
        of_the_table = {catalog.head_of(name) for name in catalog.rows_of(item.table).names}
        return (
            catalog.is_money(item) and catalog.adds_up(item) and of_the_table.issuperset(item.names[0][:-1])
        )

    def _is_the_currency(self, at: int) -> bool:
        """ "In MONEY", of a sum of it. A named currency may not be the one that is stored."""
        question = self._question
        is_a_unit = "any currency" in question.linked.senses[at] and question.marks(at - 1, "unit lead")
        return is_a_unit and any(map(self._catalog.is_money, self._used))

    def _is_new_by_its_date(self, at: int) -> bool:
        """Those who joined this year are the "NEW" ones."""
        question = self._question
        if (
            not question.marks(at, "new")
            or question.fit(at)
            or max(question.best_table[at + 1 : at + 2], default=0) < SAYS
        ):
            return False
        table = question.table_named(at + 1)
        return self._dated == {table} and table not in self._catalog.dealings

    def _tells_of_dealing(self, at: int, likest: Item) -> bool:
        """ "Never HIRED out" speaks of the loans, though the staff have a date of hiring."""
        question, form = self._question, self._question.linked.forms[at]
        is_a_verb = "dealing" in question.linked.senses[at] and form.inflection == "past"
        if not (is_a_verb and self._dealings) or question.best_table[at] >= SAYS or question.fit(at):
            return False
        is_in_question = likest.table in {item.table for item in self._used}
        is_a_state = likest.holds in ("flag", "date", "period") and is_in_question
        return not (is_a_state and question.best[at] >= SAYS)

    def _is_a_light_verb(self, at: int, likest: Item) -> bool:
        """Who "MADE a booking" made no make of car."""
        question = self._question
        if "light" not in question.linked.senses[at] or likest.holds not in ("name", "text"):
            return False
        if question.linked.forms[at].inflection == "past":
            return question.words[at] not in likest.names[0]
        is_a_noun = at > 0 and "determiner" in question.tokens[at - 1].kinds
        leads_on = any("determiner" in token.kinds for token in question.tokens[at + 1 : at + 2])
        return not is_a_noun and (leads_on or question.marks(at + 1, "verb end"))
