"""What a negation can say is missing."""

from askaloud.matcher.symbols import A_SYNONYM, SAYS, SUGGESTS, Question
from askaloud.parser.linking.catalog import ROWS, Item

_REACH = 3  # tokens from a negation to its verb: "not yet been sent"


class Lacking:
    def __init__(self, question: Question) -> None:
        self._question = question

    def allows(self, at: int, item: Item) -> bool:
        question, spec = self._question, self._question.catalog.spec(item)
        if question.is_a_prefix(at):  # "UNpaid bills" lack a payment, and not the bill
            if question.catalog.is_money(item):  # nor are they wages that are not known
                return question.words[at + 1] in item.names[0]
            least = SAYS if item.holds in ("name", "text", "number") else SUGGESTS
            return bool(question.linked.likeness[at + 1, item.number] >= least)
        if item.holds == ROWS and self._awaits_a_date(at, item):
            return False
        if item.holds not in (ROWS, "flag") and question.marks(at + 1, "definite"):
            return False  # a town that is "not THE buyer's" is not an unknown one
        if question.best_column[at] >= SAYS:
            return False  # those with "MISSING parts" have some
        if item.holds in (ROWS, "flag") or spec.gaps or spec.via or spec.range[:1] == (0,):
            return True
        refers = item.name in question.catalog.refers_to
        return refers or question.anywhere[item.number] >= (SAYS if item.holds == "number" else A_SYNONYM)

    def _awaits_a_date(self, at: int, rows: Item) -> bool:
        """Orders "not yet SENT" are there, and only lack that date."""
        question, catalog = self._question, self._question.catalog
        later = range(at + 1, min(at + _REACH + 1, len(question.tokens)))
        verb = next((n for n in later if not question.linked.cues[n]), None)
        if verb is None or question.linked.forms[verb].inflection != "past":
            return False
        likeness = question.linked.likeness[verb]
        return likeness[rows.number] < SUGGESTS and any(
            item.table == rows.table and catalog.spec(item).gaps and likeness[item.number] >= A_SYNONYM
            for item in catalog.items
            if item.holds == "date"
        )
