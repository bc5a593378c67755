"""What a value can be a value of."""

from askaloud.core.joins import owners_of
from askaloud.matcher.literals import TEXTS, value_for
from askaloud.matcher.symbols import A_SYNONYM, SAYS, SUGGESTS, Question, is_possessive, number_in
from askaloud.matcher.traits import Traits
from askaloud.parser.linking.catalog import ROWS, TERM, Item


class Tested:
    def __init__(self, question: Question, traits: Traits) -> None:
        self._question, self._traits = question, traits

    def allows(self, at: int, item: Item) -> bool:
        return (
            value_for(self._question, at, item) is not None
            and not (item.holds == TERM and (self._describes_another(at, item) or self._is_asked_when(at)))
            and self._suits_what_is_counted(at, item)
            and self._suits_its_noun(at, item)
            and not self._is_out_of_the_blue(at, item)
        )

    def _describes_another(self, at: int, term: Item) -> bool:
        """ "LATE bills" are not the bills of late deliveries."""
        question = self._question
        if at + 1 == len(question.tokens) or question.best_table[at + 1] < SAYS:
            return False
        table = question.table_named(at + 1)
        has_own_dates = any(item.table == table and item.holds == "date" for item in question.catalog.items)
        return has_own_dates and self._traits.relation(table, term.table)[1] == "one"

    def _is_out_of_the_blue(self, at: int, item: Item) -> bool:
        """Buyers "under 3" are not those who gave fewer stars, if no word speaks of stars or of reviews."""
        question, catalog = self._question, self._question.catalog
        is_bare = at + 1 == len(question.tokens) and any(
            b >= SAYS for b in question.best_table[at - 2 : at - 1]
        )
        if not (is_bare and item.holds == "number" and number_in(question.tokens[at]) is not None):
            return False
        said = max(question.anywhere[each.number] for each in (item, catalog.rows_of(item.table)))
        return said < SUGGESTS and not (catalog.is_money(item) or catalog.is_of_birth(item))

    def _is_asked_when(self, at: int) -> bool:
        """ "When does it EXPIRE" does not say that it has."""
        linked = self._question.linked
        is_a_verb = linked.forms[at].part == "v" and not linked.forms[at].inflection
        return is_a_verb and "moment" in linked.cues[0]

    def _suits_its_noun(self, at: int, item: Item) -> bool:
        """Of the columns that store a value, the words around it rule some out."""
        question, catalog = self._question, self._question.catalog
        stored = question.linked.values[at]
        holders = [other for other in stored if stored[other].fit == question.fit(at)]
        if item.holds == "flag" and question.marks(at + 1, "residence"):
            return False
        if item not in holders or len(holders) == 1:
            return True
        after = min(at + 1, len(question.tokens) - 1)
        if question.best_table[after] >= SAYS and question.linked.forms[after].inflection == "plural":
            # "LARK'S boats" are not the boat of that name.
            is_its_name = item.table == question.table_named(after) and catalog.names_its_rows(item)
            if is_its_name and is_possessive(question.tokens[at]):
                return False
        if table := question.table_described_by(at):  # "buyers in Peru" are not those whose goods went there
            owners = owners_of(catalog.domain, table)
            return item.table in owners or owners.isdisjoint(other.table for other in holders)
        return True

    def _suits_what_is_counted(self, at: int, item: Item) -> bool:
        """ "$40" counts nothing, "40 times" measures nothing, and "40 crates" are no sum of money."""
        question = self._question
        if item in question.linked.values[at]:
            return True
        is_timed = any(meaning.label == "duration" for meaning in question.tokens[at].meanings)
        unit = question.unit_at(at + 1)
        if (is_timed or (unit and unit.measures != "share")) and question.catalog.is_money(item):
            return False
        if number_in(question.tokens[at]) is None:
            return True
        if self._numbers_a_row(at):
            return item.holds in ("id", *TEXTS) or question.anywhere[item.number] >= SAYS
        if question.marks(at - 1, "all") and not question.catalog.may_say_when(item):
            # In "all 50 STALLS" the number only says how many there are.
            return item.holds != "number" or max(question.best_table[at + 1 : at + 2], default=0) < SAYS
        if any(meaning.label == "price" for meaning in question.tokens[at].meanings):
            return item.holds == "number" or (item.holds != ROWS and question.anywhere[item.number] >= SAYS)
        noun = next((n for n in range(at + 1, len(question.tokens)) if not self._only_compares(n)), None)
        if noun is None or question.tokens[noun].after_pause or question.strength[noun, item.number] >= SAYS:
            return True
        if question.marks(noun, "occasions"):
            is_a_key = item.name in question.catalog.refers_to and bool(question.catalog.dealings)
            return not is_a_key and (item.holds != "number" or question.anywhere[item.number] >= A_SYNONYM)
        is_a_thing = question.linked.forms[noun].inflection == "plural" and not question.linked.cues[noun]
        is_a_thing = is_a_thing and "currency" not in question.linked.senses[noun]
        return not (is_a_thing and question.catalog.is_money(item) and question.best[noun] < SAYS) or (
            question.anywhere[item.number] >= SAYS
        )

    def _numbers_a_row(self, at: int) -> bool:
        """As in "what was on order 112"."""
        question = self._question
        is_beside = (
            at > 0 and not question.tokens[at].after_pause and not question.linked.forms[at - 1].inflection
        )
        is_a_year = any(meaning.label == "dates" for meaning in question.tokens[at].meanings)
        is_a_table = is_beside and question.best_table[at - 1] >= max(SAYS, question.best_column[at - 1])
        return (
            is_a_table
            and not is_a_year
            and not question.linked.cues[at - 1] - {"sort"}
            and at + 1 == len(question.tokens)
        )

    def _only_compares(self, at: int) -> bool:
        return not self._question.linked.cues[at].isdisjoint(("or", "more", "less"))
