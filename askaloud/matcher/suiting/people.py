"""What "who" and "people" can be about."""

from askaloud.matcher.outline import Role
from askaloud.matcher.symbols import SAYS, SUGGESTS, Question
from askaloud.matcher.traits import MEASURES, Traits
from askaloud.parser.linking.catalog import FULL_NAME, ROWS, Item
from askaloud.parser.linking.linker import FUNCTION
from askaloud.parser.linking.trade import BUYER, GOODS, STAFF

_REACH = 3  # tokens from a word to its noun or verb: "who has ever bought", "many different people"


class People:
    def __init__(self, question: Question, traits: Traits) -> None:
        self._question, self._traits = question, traits
        self._has_buyers = BUYER in question.catalog.part_in_trade.values()

    def allows(self, at: int, role: Role, item: Item) -> bool:
        catalog, cues = self._question.catalog, self._question.linked.cues[at]
        if role == Role.SHOW and "person" in cues:
            if contacts := self._contacts_asked_for(at):
                return item in contacts
            return self._may_be_who(item) and self._may_have_done_it(at, item)
        if role == Role.SHOW and "place" in cues:
            return not self._names_a_person(item)
        if role == Role.SHOW and self._has_buyers and self._names_a_person(item):
            return not self._is_a_thing(at) or self._question.linked.likeness[at, item.number] >= SUGGESTS
        if role == Role.COUNT and self._has_buyers and (noun := self._people_after(at)):
            is_a_bystander = (
                "paying" in self._deed(noun) and item.holds != ROWS and item.table not in catalog.deals
            )
            return self._is_of_a_party(item) and self._may_have_done_it(noun, item) and not is_a_bystander
        return True

    def _contacts_asked_for(self, who: int) -> list[Item]:
        """ "Who do we speak to at Acme" is somebody of Acme's, and none of our own staff."""
        question, catalog = self._question, self._question.catalog
        verbs = (at for at in range(who, len(question.tokens)) if question.marks(at, "contact verb"))
        if not any(question.marks(at + 1, "at") for at in verbs):
            return []
        firms = {item.table for values in question.linked.values for item in values}
        return [
            item
            for item in catalog.items
            if item.table in firms
            and (item.holds == FULL_NAME or " ".join(item.names[0]) in catalog.name_words["contact"])
        ]

    def _is_a_thing(self, at: int) -> bool:
        """A noun for no person, that names nothing here."""
        question, form = self._question, self._question.linked.forms[at]
        is_a_noun = form.part == "n" and form.inflection == "plural" and not question.linked.cues[at]
        return (
            is_a_noun
            and form.sort != "person"
            and "people" not in question.linked.senses[at]
            and question.best[at] < SAYS
        )

    def _people_after(self, at: int) -> int | None:
        linked = self._question.linked
        later = range(at + 1, min(at + _REACH, len(linked.tokens)))
        noun = next((n for n in later if linked.cues[n].isdisjoint((FUNCTION, "distinct"))), None)
        is_vague = noun and "people" in linked.senses[noun] and self._question.best[noun] < SAYS
        return noun if is_vague else None

    def _is_of_a_party(self, item: Item) -> bool:
        """Its rows, or a reference to them."""
        return item.holds in (ROWS, "id") and bool(self._traits.is_a_party[self._traits.origin[item.number]])

    def _names_a_person(self, item: Item) -> bool:
        catalog = self._question.catalog
        is_people = item.holds == ROWS and catalog.holds_people(item.table)
        return is_people or item.holds == FULL_NAME or item.name in catalog.name_halves

    def _may_be_who(self, item: Item) -> bool:
        """ "Who" asks for rows or their names, unless some word hints at a column."""
        catalog = self._question.catalog
        table = catalog.domain.table(item.table)
        origin = self._traits.origin[item.number]
        is_hinted = max(self._question.anywhere[n] for n in (origin, item.number)) >= SUGGESTS
        if self._has_buyers and not (self._traits.is_a_party[origin] or is_hinted):
            return False
        if item.holds == ROWS:
            return bool(table.name or self._traits.is_a_party[item.number] or len(self._traits.parents) == 1)
        if item.holds in (*MEASURES, "period", "flag") or (
            item.name in catalog.name_halves and item.name not in table.naming
        ):
            return False
        is_a_name = item.holds == FULL_NAME or bool(table.name and item.name in table.naming)
        is_a_name |= item.holds == "name" and bool(
            catalog.spec(item).via or not catalog.holds_people(item.table)
        )
        return is_a_name or item.name in catalog.refers_to or self._question.anywhere[item.number] >= SUGGESTS

    def _may_have_done_it(self, who: int, item: Item) -> bool:
        """In a firm it is buyers who buy, unless others are named, and they never serve."""
        question, parts = self._question, self._question.catalog.part_in_trade
        origin = self._traits.origin[item.number]
        own = parts.get(question.catalog.items[origin].table)
        if own == GOODS:
            return self._question.anywhere[item.number] >= SAYS
        senses = self._deed(who)
        if "paying" in senses and self._has_buyers and own != BUYER:
            return own != STAFF and question.anywhere[origin] >= SAYS
        return not ("serving" in senses and own == BUYER and STAFF in parts.values())

    def _deed(self, who: int) -> frozenset[str]:
        """The senses of the verb after "who", or of the noun in "who are the big SPENDERS"."""
        question, linked = self._question, self._question.linked
        for at in range(who + 1, min(who + _REACH + 1, len(question.tokens))):
            if "be" in question.tokens[at].kinds or question.marks(at, "auxiliary"):
                doers = (n for n in range(at, len(question.tokens)) if linked.forms[n].sort == "person")
                return next((linked.senses[n] for n in doers), frozenset())
            if linked.cues[at].isdisjoint((FUNCTION, "negation")):
                return linked.senses[at]
        return frozenset()
