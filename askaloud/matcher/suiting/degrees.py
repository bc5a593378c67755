"""What "how old", "cheapest" and "latest" can measure."""

from askaloud.matcher.outline import Role
from askaloud.matcher.polarity import DOWN, UP
from askaloud.matcher.symbols import HINTS, SAYS, TIE, Question
from askaloud.matcher.traits import Traits
from askaloud.parser.linking.catalog import FULL_NAME, ROWS, Item
from askaloud.parser.linking.linker import FUNCTION

_REACH = 3  # tokens from a word to its noun: "the oldest known vase"


class Degrees:
    def __init__(self, question: Question, traits: Traits) -> None:
        self._question, self._traits = question, traits

    def allows(self, at: int, role: Role, item: Item) -> bool:
        if role == Role.BEST:
            is_a_bound = self._question.marks(at - 1, "at") and self._question.is_a_figure(at + 1)
            return not is_a_bound and self._suits_the_quality(at, item) and self._suits_the_degree(at, item)
        if role == Role.AGGREGATE and (self._picks_a_thing(at) or not self._suits_the_degree(at, item)):
            return False
        return self._suits_how(at, role, item)

    def _suits_how(self, at: int, role: Role, item: Item) -> bool:
        """After "how": "how many boxes" is no sum of money, and "how old" no date of hiring."""
        question, catalog = self._question, self._question.catalog
        if not question.marks(at - 1, "how") or role not in (Role.SHOW, Role.AGGREGATE):
            return True
        if "remaining" in question.linked.senses[-1] and catalog.is_the("units", item):
            return False  # what is "left" was not sold
        if "count" in question.linked.cues[at]:
            is_named = question.strength[at + 1 : at + _REACH, item.number].max(initial=0) >= SAYS
            is_in_money = any("currency" in senses for senses in question.linked.senses[at:])
            return item.holds != ROWS and (is_named or is_in_money or not catalog.is_money(item))
        if "size" in question.linked.senses[at]:
            return not catalog.is_a_time(item)
        if "age" in question.linked.senses[at]:
            return self._may_be_an_age(at, item)
        return "sum" not in question.linked.cues[at] or item.holds not in (ROWS, FULL_NAME, "date", "period")

    def _suits_the_degree(self, at: int, item: Item) -> bool:
        """ "Latest" is about a time and "biggest" is not, unless the next words name the column."""
        question, senses = self._question, self._question.linked.senses
        own = senses[min(at + 1, len(senses) - 1)] if "grader" in senses[at] else senses[at]
        if "recency" in own:
            is_named = question.strength[at + 1 : at + 4, item.number].max(initial=0) >= SAYS
            is_a_column = item.holds != ROWS and is_named and not question.catalog.is_the("takings", item)
            return bool(item.holds == "id" or is_a_column or question.catalog.may_say_when(item))
        if "extreme" in question.linked.cues[at] or own.isdisjoint((UP, DOWN)) or own & {"age", "lasting"}:
            return True
        return item.holds != "date" or any("time" in later for later in senses[at:])

    def _suits_the_quality(self, at: int, item: Item) -> bool:
        """ "Cheapest", "tallest" and "oldest" say what is measured, and it is never how many there are."""
        question, senses = self._question, self._question.linked.senses
        word = min(at + 1, len(senses) - 1) if "grader" in senses[at] else at
        if "size" in senses[word] and not self._may_be_its_size(word + 1, item):
            return False
        if "lasting" in senses[word] and self._is_a_sum(item):
            return bool(question.anywhere[item.number] >= SAYS)  # the longest is not the one that sold most
        if "often" in question.linked.cues[word] and question.catalog.is_a_price(item):
            return bool(question.anywhere[item.number] >= SAYS)  # the commonest is not the dearest
        if "quality" not in senses[word] or any(
            "count" in cues for cues in question.linked.cues[at : at + _REACH]
        ):
            return True
        if "youth" in senses[word] and item.holds == "number" and not question.catalog.is_a_time(item):
            return bool(question.anywhere[item.number] >= HINTS) and self._may_be_an_age(word, item)
        if "youth" in senses[word] and question.catalog.holds_people(item.table):
            return self._may_be_an_age(word, item)
        return item.holds != ROWS

    def _picks_a_thing(self, at: int) -> bool:
        """ "Our LIGHTEST yawl" asks for a boat, and not for a weight."""
        question = self._question
        is_last = at + 2 == len(question.tokens) and question.linked.forms[at].inflection == "superlative"
        return (
            is_last
            and not question.linked.cues[at]
            and question.words[at + 1] == "VALUE"
            and not question.has_cue("owner")
        )

    def _is_a_sum(self, item: Item) -> bool:
        catalog = self._question.catalog
        return catalog.is_money(item) or catalog.is_the("units", item)

    def _may_be_its_size(self, noun: int, item: Item) -> bool:
        """ "The largest TOWN" is not the commonest, nor the one in the largest county."""
        question = self._question
        is_last = all(FUNCTION in cues for cues in question.linked.cues[noun + 1 : noun + 2])
        if noun == len(question.tokens) or not is_last or question.linked.cues[noun]:
            return True
        if question.best_table[noun] < max(SAYS, question.best_column[noun] - TIE):
            return True
        relation = self._traits.relation(question.table_named(noun), item.table)[1]
        if item.holds == ROWS and relation == "itself":
            return bool(question.linked.forms[noun].inflection)
        return relation != "one" or question.anywhere[item.number] >= SAYS

    def _may_be_an_age(self, at: int, item: Item) -> bool:
        """A thing is as old as any of its dates, but a person only as the date of birth."""
        catalog = self._question.catalog
        if not (catalog.is_a_time(item) and catalog.holds_people(item.table)):
            return item.holds != ROWS and not catalog.is_money(item)
        return catalog.is_of_birth(item) or self._question.strength[at:, item.number].max() >= SAYS
