"""What a word's part can't be about, by plain sense: "who" is no price, and "oldest" no count.

The forests would mostly find that out. Ruled out here, such a target never gets rows, nor a share of the
confidence.
"""

from askaloud.matcher.outline import Role
from askaloud.matcher.suiting.degrees import Degrees
from askaloud.matcher.suiting.lacking import Lacking
from askaloud.matcher.suiting.people import People
from askaloud.matcher.suiting.shown import Shown
from askaloud.matcher.suiting.tested import Tested
from askaloud.matcher.symbols import HINTS, SAYS, Question
from askaloud.matcher.traits import MEASURES, Traits
from askaloud.parser.linking.catalog import ROWS, Item

_REACH = 3  # tokens from a word to the one that it bears on


class Suiting:
    def __init__(self, question: Question, traits: Traits) -> None:
        self._question, self._traits, catalog = question, traits, question.catalog
        self._given_names_of_roles = set(catalog.given_names.values()) - catalog.name_halves.keys()
        self._people, self._tested = People(question, traits), Tested(question, traits)
        self._shown = Shown(question)
        self._degrees, self._lacking = Degrees(question, traits), Lacking(question)

    def allows(self, at: int, role: Role, item: Item) -> bool:
        if role == Role.TEST:
            return self._tested.allows(at, item)
        return bool(
            self._traits.allowed[role][item.number]
            and (item.name not in self._given_names_of_roles or self._is_said_whole(item))
            and self._people.allows(at, role, item)
            and self._degrees.allows(at, role, item)
            and self._suits_the_role(at, role, item)
        )

    def _suits_the_role(self, at: int, role: Role, item: Item) -> bool:
        is_a_stand_in = item.holds == "period" or item.name in self._question.catalog.name_halves
        if role in (Role.BEST, Role.VERSUS) and is_a_stand_in and not self._is_said_whole(item):
            return False
        match role:
            case Role.SHOW:
                return self._shown.allows(at, item)
            case Role.COUNT if item.holds == "date" and not self._question.has_cue("distinct"):
                return not self._question.catalog.dealings  # "late returns" are rows, and two may share a day
            case Role.BEST if self._starts_a_range(at):
                return False
            case Role.COUNT | Role.BEST:
                return self._may_go_unsaid(role, item) and self._suits_occasions(at, item)
            case Role.PER:
                return self._may_go_unsaid(role, item)
            case Role.SORT:
                return self._suits_the_alphabet(at, item)
            case Role.SHARE:
                return item.holds != ROWS or not self._is_a_share_of_a_sum(at)
            case Role.LACKS:
                return self._lacking.allows(at, item)
        return True

    def _is_a_share_of_a_sum(self, at: int) -> bool:
        """As in "what percentage of our REVENUE"."""
        question = self._question
        return any(
            question.best_table[noun] < SAYS
            and any(
                question.strength[noun, item.number] >= SAYS and question.catalog.is_the("takings", item)
                for item in self._traits.of_events
            )
            for noun in question.owner_of(at)[:2]
        )

    def _suits_occasions(self, at: int, item: Item) -> bool:
        """ "How many TIMES" counts events, and no things or people."""
        question = self._question
        if item.holds not in (ROWS, "id") or not question.marks(at + 1, "occasions"):
            return True
        if item.name in question.catalog.refers_to:
            return not question.catalog.dealings
        return item.table not in question.catalog.part_in_trade and item.table not in question.catalog.labels

    def _starts_a_range(self, at: int) -> bool:
        """ "From the CHEAPEST up" is an order of them all."""
        question = self._question
        return question.marks(at - 1, "range lead") and question.has_marked("range end", at + 1, at + _REACH)

    def _suits_the_alphabet(self, at: int, item: Item) -> bool:
        """Figures have no alphabetical order, though people say so of a column that they name."""
        question = self._question
        near = slice(max(at - _REACH, 0), at + _REACH + 1)
        if item.holds not in MEASURES or not any("alphabet" in word for word in question.linked.senses[near]):
            return True
        return bool(question.strength[at : near.stop + 1, item.number].max() >= SAYS)

    def _is_said_whole(self, item: Item) -> bool:
        return bool(self._question.linked.coverage[:, item.number].max() >= SAYS)

    def _may_go_unsaid(self, role: Role, item: Item) -> bool:
        """Nobody counts dates, or asks for the greatest name, without a word for that column."""
        catalog = self._question.catalog
        if item.holds == ROWS or self._question.anywhere[item.number] >= HINTS:
            return item.holds != "flag"
        if role == Role.BEST:
            return item.holds in (*MEASURES, "id") or catalog.may_say_when(item)
        return item.holds in ("id", "name")
