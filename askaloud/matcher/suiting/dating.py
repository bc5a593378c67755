"""The dates that a question means only if some word says so."""

from askaloud.matcher.literals import date_of_age
from askaloud.matcher.outline import Role
from askaloud.matcher.symbols import A_SYNONYM, HINTS, SAYS, SUGGESTS, Question
from askaloud.matcher.traits import Traits
from askaloud.parser.linking.catalog import Item
from askaloud.parser.linking.trade import BUYER, GOODS


class Dating:
    def __init__(self, question: Question, traits: Traits) -> None:
        self._question, self._traits, catalog = question, traits, question.catalog
        self._speaks_of_age = question.has_sense("age") or question.has_sense("birth")
        self._plain_words = [
            at for at, cues in enumerate(question.linked.cues) if not (cues or question.is_a_figure(at))
        ]
        parties = {
            catalog.part_in_trade.get(item.table) for found in question.linked.values for item in found
        }
        self._speaks_of_a_buyers_deal = (
            BUYER in parties and question.has_sense("paying") and not self._speaks_of_age
        )
        self._events = {
            catalog.dating(item.table)
            for item in traits.of_events
            if question.anywhere[item.number] >= A_SYNONYM
        }

    def needs_a_word(self, at: int, role: Role, item: Item) -> bool:
        """ "In May" alone never means a date that only some rows have, such as the day of a return.

        Nor is a date of birth meant without a word for it, unless there is no other.
        """
        catalog = self._question.catalog
        if catalog.is_of_birth(item) and catalog.is_a_time(item) and self._traits.dates_an_affair:
            is_an_age = (
                role == Role.TEST
                and date_of_age(self._question, at, item)
                and not self._question.unit_at(at + 1)
            )
            return not (self._speaks_of_age or is_an_age)
        if item.holds == "date" and self._is_of_the_goods_dealt_in(item):
            return True
        if role == Role.TEST and item.holds == "date" and self._is_beside_the_event(item):
            return True
        is_unsaid = (
            role == Role.TEST and item.holds == "date" and self._question.anywhere[item.number] < HINTS
        )
        return bool(
            is_unsaid
            and catalog.spec(item).gaps
            and not (catalog.is_usual_date(item) or catalog.is_of_birth(item))
        )

    def _is_of_the_goods_dealt_in(self, date: Item) -> bool:
        """ "When did Ada last RENT a boat" does not ask when the firm got it."""
        question, catalog = self._question, self._question.catalog
        if not (self._speaks_of_a_buyers_deal and catalog.part_in_trade.get(date.table) == GOODS):
            return False
        return bool(question.linked.likeness[self._plain_words, date.number].max(initial=0) < SAYS)

    def _is_beside_the_event(self, date: Item) -> bool:
        """In "what boats earned in May", May is when they were hired, and not when they were built."""
        is_of_a_parent = any(self._traits.relation(event, date.table)[1] == "one" for event in self._events)
        is_said = self._question.linked.likeness[self._plain_words, date.number].max(initial=0) >= SUGGESTS
        return is_of_a_parent and date.table not in self._events and not is_said
