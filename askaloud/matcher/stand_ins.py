"""Whether a frame measures something other than a word says: money for "heaviest", revenue for "tax".

All sums of money are much alike by their names, and so are all amounts. So likeness can't tell them apart.
"""

from collections.abc import Sequence

from askaloud.matcher.outline import RANKING, Outline, Role
from askaloud.matcher.symbols import A_SYNONYM, HINTS, SAYS, Question
from askaloud.parser.linking.catalog import ROWS, Item


class StandIns:
    def __init__(self, question: Question, outline: Outline) -> None:
        self._question, self._catalog = question, question.catalog
        self._parts = {part.at: part for part in outline.parts}
        self._used = [part.target for part in outline.parts if part.target]
        self._measures = [
            part.target
            for part in outline.parts
            if part.target
            and part.role in (Role.SHOW, Role.COUNT, Role.AGGREGATE, *RANKING)
            and (part.aggregate or part.target.holds == "number")
        ]
        self._is_all_money = bool(self._measures) and all(map(self._catalog.is_money, self._measures))

    def displace(self, at: int, said: float) -> bool:
        """`said` is how like the word is to the likest name that the frame uses."""
        question, senses = self._question, self._question.linked.senses[at]
        if not self._measures or question.fit(at) or question.best_table[at] >= SAYS:
            return False
        if "dimension" in senses and said < A_SYNONYM and "asking" not in question.linked.cues[at]:
            return self._is_all_money or self._ranks_by_the_unsaid(at)
        if "money apart" in senses:
            return said < A_SYNONYM and any(map(self._catalog.is_money, self._measures))
        if "pieces" in senses and question.linked.forms[at].inflection == "plural":
            is_a_test = any(item.holds == "number" and item not in self._measures for item in self._used)
            return self._is_all_money and not is_a_test
        if "worth" in senses and not question.linked.forms[at].inflection:
            return said < A_SYNONYM and self._only_counts()
        return "outlay" in senses and self._is_our_own(at) and self._has_takings(self._measures)

    def _ranks_by_the_unsaid(self, at: int) -> bool:
        """ "The heaviest crate", where no column is at all like a weight."""
        question, part = self._question, self._parts.get(at)
        if not (part and part.role == Role.BEST and part.target and part.target.holds == "number"):
            return False
        is_a_figure_of_something = self._catalog.unit_of(part.target) or self._catalog.is_a_time(part.target)
        return question.anywhere[part.target.number] < HINTS and not is_a_figure_of_something

    def _only_counts(self) -> bool:
        """Of rows or pieces, in a firm that could have told their worth."""
        counts = all(item.holds == ROWS or self._catalog.is_the("units", item) for item in self._measures)
        is_priced = any(map(self._catalog.is_money, self._used))
        return counts and not is_priced and bool(self._catalog.takings)

    def _has_takings(self, items: Sequence[Item]) -> bool:
        return any(self._catalog.is_the("takings", item) for item in items)

    def _is_our_own(self, verb: int) -> bool:
        """What "WE spend" goes out of the firm."""
        return self._question.marks(verb - 1, "we")
