"""What a word's part can't be about, by plain sense: "who" is no price, and "oldest" no count.

The forests would mostly find that out. Ruled out here, such a target never gets rows, nor a share of the
confidence.
"""

from askaloud.matcher.literals import date_of_age, value_for
from askaloud.matcher.outline import Role
from askaloud.matcher.polarity import DOWN, UP
from askaloud.matcher.symbols import A_SYNONYM, HINTS, SAYS, SUGGESTS, TIE, Question, number_in
from askaloud.matcher.traits import MEASURES, Traits
from askaloud.parser.linking.catalog import FULL_NAME, ROWS, TERM, Item
from askaloud.parser.linking.linker import FUNCTION
from askaloud.parser.linking.trade import BUYER, GOODS, STAFF

_REACH = 3  # tokens from a word to its noun or verb: "the oldest known vase", "who has ever bought"
_NEVER_DONE_BY = {"paying": STAFF, "serving": BUYER}  # by the sense of a verb


class Suiting:
    def __init__(self, question: Question, traits: Traits) -> None:
        self._question, self._traits, catalog = question, traits, question.catalog
        self._given_names_of_roles = set(catalog.given_names.values()) - catalog.name_halves.keys()
        self._speaks_of_age = question.has_sense("age") or question.has_sense("birth")

    def allows(self, at: int, role: Role, item: Item) -> bool:
        if role == Role.TEST and item.holds == TERM and self._describes_another(at, item):
            return False
        if role == Role.TEST:
            return value_for(self._question, at, item) is not None and self._suits_what_is_counted(at, item)
        if not self._traits.allowed[role][item.number]:
            return False
        if item.name in self._given_names_of_roles and not self._is_said_whole(item):
            return False
        if (
            role == Role.SHOW
            and "person" in self._question.linked.cues[at]
            and not (self._may_be_who(item) and self._may_have_done_it(at, item))
        ):
            return False
        if not self._suits_how(at, role, item) or (
            role == Role.BEST and not self._suits_the_quality(at, item)
        ):
            return False
        if role == Role.SHOW and "place" in self._question.linked.cues[at] and self._names_a_person(item):
            return False
        if role == Role.SHOW and "moment" in self._question.linked.cues[at]:
            return self._question.catalog.may_say_when(item)
        if role in (Role.COUNT, Role.PER, Role.BEST) and not self._may_go_unsaid(role, item):
            return False
        is_a_stand_in = item.holds == "period" or item.name in self._question.catalog.name_halves
        if role in (Role.BEST, Role.VERSUS) and is_a_stand_in and not self._is_said_whole(item):
            return False
        if role == Role.SHOW and (self._only_leads_to_a_test(at) or self._is_no_answer_to_which(at, item)):
            return False
        if role == Role.SORT and not self._suits_the_alphabet(at, item):
            return False
        if role == Role.LACKS and not self._may_be_lacking(at, item):
            return False
        return role not in (Role.BEST, Role.AGGREGATE) or self._suits_the_degree(at, item)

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
        is_unsaid = (
            role == Role.TEST and item.holds == "date" and self._question.anywhere[item.number] < HINTS
        )
        return bool(
            is_unsaid
            and catalog.spec(item).gaps
            and not (catalog.is_usual_date(item) or catalog.is_of_birth(item))
        )

    def _describes_another(self, at: int, term: Item) -> bool:
        """ "LATE bills" are not the bills of late deliveries."""
        question = self._question
        if at + 1 == len(question.tokens) or question.best_table[at + 1] < SAYS:
            return False
        table = self._table_named(at + 1)
        has_own_dates = any(item.table == table and item.holds == "date" for item in question.catalog.items)
        return has_own_dates and self._traits.relation(table, term.table)[1] == "one"

    def _table_named(self, at: int) -> str:
        strengths = self._question.strength[at] * self._traits.is_table
        return self._question.catalog.items[int(strengths.argmax())].table

    def _is_no_answer_to_which(self, at: int, item: Item) -> bool:
        """ "Which ACCOUNTS" are no dates, though one is called "account opened"."""
        question = self._question
        is_which = question.marks(at - 1, "which") and question.linked.forms[at].inflection == "plural"
        is_timed = "time" in question.linked.senses[at] or question.linked.coverage[at, item.number] >= SAYS
        return is_which and item.holds == "date" and not is_timed

    def _only_leads_to_a_test(self, at: int) -> bool:
        """In "which boats COST more than 50" only the boats are asked for."""
        question = self._question
        compares = any(
            not cues.isdisjoint(("more", "less")) for cues in question.linked.cues[at + 1 : at + 2]
        )
        is_after_rows = at > 0 and question.linked.forms[at - 1].inflection == "plural"
        is_a_column = question.best_column[at] > question.best_table[at] and not question.linked.cues[at]
        return compares and is_a_column and is_after_rows and question.best_table[at - 1] >= SAYS

    def _suits_the_alphabet(self, at: int, item: Item) -> bool:
        """Figures have no alphabetical order, though people say so of a column that they name."""
        question = self._question
        near = slice(max(at - _REACH, 0), at + _REACH + 1)
        if item.holds not in MEASURES or not any("alphabet" in word for word in question.linked.senses[near]):
            return True
        return bool(question.strength[at : near.stop + 1, item.number].max() >= SAYS)

    def _is_said_whole(self, item: Item) -> bool:
        return bool(self._question.linked.coverage[:, item.number].max() >= SAYS)

    def _may_be_lacking(self, at: int, item: Item) -> bool:
        question, spec = self._question, self._question.catalog.spec(item)
        if question.is_a_prefix(at):  # "UNpaid bills" lack a payment, and not the bill
            if question.catalog.is_money(item):  # nor are they wages that are not known
                return question.words[at + 1] in item.names[0]
            least = SAYS if item.holds in ("name", "text", "number") else SUGGESTS
            return bool(question.linked.likeness[at + 1, item.number] >= least)
        if item.holds in (ROWS, "flag") or spec.gaps or spec.via or spec.range[:1] == (0,):
            return True
        refers = item.name in question.catalog.refers_to
        return refers or question.anywhere[item.number] >= (SAYS if item.holds == "number" else A_SYNONYM)

    def _suits_the_degree(self, at: int, item: Item) -> bool:
        """ "Latest" is about a time and "biggest" is not, unless the next words name the column."""
        question, senses = self._question, self._question.linked.senses
        own = senses[min(at + 1, len(senses) - 1)] if "grader" in senses[at] else senses[at]
        if "recency" in own:
            is_named = question.strength[at + 1 : at + 4, item.number].max(initial=0) >= SAYS
            is_a_column = item.holds != ROWS and is_named
            return bool(item.holds == "id" or is_a_column or question.catalog.may_say_when(item))
        if "extreme" in question.linked.cues[at] or own.isdisjoint((UP, DOWN)) or own & {"age", "lasting"}:
            return True
        return item.holds != "date" or any("time" in later for later in senses[at:])

    def _may_go_unsaid(self, role: Role, item: Item) -> bool:
        """Nobody counts dates, or asks for the greatest name, without a word for that column."""
        catalog = self._question.catalog
        if item.holds == ROWS or self._question.anywhere[item.number] >= HINTS:
            return item.holds != "flag"
        if role == Role.BEST:
            return item.holds in (*MEASURES, "id") or catalog.may_say_when(item)
        return item.holds in ("id", "name")

    def _names_a_person(self, item: Item) -> bool:
        catalog = self._question.catalog
        is_people = item.holds == ROWS and catalog.holds_people(item.table)
        return is_people or item.holds == FULL_NAME or item.name in catalog.name_halves

    def _may_be_who(self, item: Item) -> bool:
        """ "Who" asks for rows or their names, unless some word hints at a column."""
        catalog = self._question.catalog
        table = catalog.domain.table(item.table)
        if item.holds == ROWS:
            return bool(table.name or self._traits.is_a_party[item.number] or len(self._traits.parents) == 1)
        if item.holds in (*MEASURES, "period", "flag"):
            return False
        is_a_name = item.holds == FULL_NAME or bool(table.name and item.name in table.naming)
        is_a_name |= item.holds == "name" and bool(
            catalog.spec(item).via or not catalog.holds_people(item.table)
        )
        return is_a_name or item.name in catalog.refers_to or self._question.anywhere[item.number] >= SUGGESTS

    def _suits_how(self, at: int, role: Role, item: Item) -> bool:
        """After "how": "how many boxes" is no sum of money, and "how old" no date of hiring."""
        question, catalog = self._question, self._question.catalog
        if not question.marks(at - 1, "how") or role not in (Role.SHOW, Role.AGGREGATE):
            return True
        if "count" in question.linked.cues[at]:
            is_named = question.strength[at + 1 : at + _REACH, item.number].max(initial=0) >= SAYS
            is_in_money = any("currency" in senses for senses in question.linked.senses[at:])
            return item.holds != ROWS and (is_named or is_in_money or not catalog.is_money(item))
        if "size" in question.linked.senses[at]:
            return not catalog.is_a_time(item)
        if "age" in question.linked.senses[at]:
            return self._may_be_an_age(at, item)
        return "sum" not in question.linked.cues[at] or item.holds not in (ROWS, FULL_NAME, "date", "period")

    def _suits_the_quality(self, at: int, item: Item) -> bool:
        """ "Cheapest", "tallest" and "oldest" say what is measured, and it is never how many there are."""
        question, senses = self._question, self._question.linked.senses
        word = min(at + 1, len(senses) - 1) if "grader" in senses[at] else at
        if "size" in senses[word] and not self._may_be_its_size(word + 1, item):
            return False
        if "often" in question.linked.cues[word] and question.catalog.is_a_price(item):
            return bool(question.anywhere[item.number] >= SAYS)  # the commonest is not the dearest
        if "quality" not in senses[word] or any(
            "count" in cues for cues in question.linked.cues[at : at + _REACH]
        ):
            return True
        if "youth" in senses[word] and question.catalog.holds_people(item.table):
            return self._may_be_an_age(word, item)
        return item.holds != ROWS

    def _may_be_its_size(self, noun: int, item: Item) -> bool:
        """ "The largest TOWN" is not the commonest, nor the one in the largest county."""
        question = self._question
        is_last = all(FUNCTION in cues for cues in question.linked.cues[noun + 1 : noun + 2])
        if noun == len(question.tokens) or not is_last or question.linked.cues[noun]:
            return True
        if question.best_table[noun] < max(SAYS, question.best_column[noun] - TIE):
            return True
        relation = self._traits.relation(self._table_named(noun), item.table)[1]
        if item.holds == ROWS and relation == "itself":
            return bool(question.linked.forms[noun].inflection)
        return relation != "one" or question.anywhere[item.number] >= SAYS

    def _may_be_an_age(self, at: int, item: Item) -> bool:
        """A thing is as old as any of its dates, but a person only as the date of birth."""
        catalog = self._question.catalog
        if not (catalog.is_a_time(item) and catalog.holds_people(item.table)):
            return item.holds != ROWS and not catalog.is_money(item)
        return catalog.is_of_birth(item) or self._question.strength[at:, item.number].max() >= SAYS

    def _suits_what_is_counted(self, at: int, item: Item) -> bool:
        """ "$40" counts nothing, "40 times" measures nothing, and "40 crates" are no sum of money."""
        question = self._question
        if number_in(question.tokens[at]) is None or item in question.linked.values[at]:
            return True
        if question.marks(at - 1, "all") and not question.catalog.may_say_when(item):
            # In "all 50 STALLS" the number only says how many there are.
            return item.holds != "number" or max(question.best_table[at + 1 : at + 2], default=0) < SAYS
        if any(meaning.label == "price" for meaning in question.tokens[at].meanings):
            return item.holds == "number" or (item.holds != ROWS and question.anywhere[item.number] >= SAYS)
        noun = next((n for n in range(at + 1, len(question.tokens)) if not self._only_compares(n)), None)
        if noun is None or question.tokens[noun].after_pause or question.strength[noun, item.number] >= SAYS:
            return True
        if question.marks(noun, "occasions"):
            return item.holds != "number" or question.anywhere[item.number] >= A_SYNONYM
        is_a_thing = question.linked.forms[noun].inflection == "plural" and not question.linked.cues[noun]
        is_a_thing = is_a_thing and "currency" not in question.linked.senses[noun]
        return not (is_a_thing and question.catalog.is_money(item) and question.best[noun] < SAYS) or (
            question.anywhere[item.number] >= SAYS
        )

    def _only_compares(self, at: int) -> bool:
        return not self._question.linked.cues[at].isdisjoint(("or", "more", "less"))

    def _may_have_done_it(self, who: int, item: Item) -> bool:
        """Where a firm has both, staff do not buy from it, and buyers do not serve."""
        question, parts = self._question, self._question.catalog.part_in_trade
        own = parts.get(question.catalog.items[self._traits.origin[item.number]].table)
        if own == GOODS:
            return self._question.anywhere[item.number] >= SAYS
        for at in range(who + 1, min(who + _REACH + 1, len(question.tokens))):
            if "be" in question.tokens[at].kinds or question.marks(at, "auxiliary"):
                break
            if question.linked.cues[at].isdisjoint((FUNCTION, "negation")):
                unable = {
                    party for verb, party in _NEVER_DONE_BY.items() if verb in question.linked.senses[at]
                }
                return own not in unable or not {BUYER, STAFF} <= {*parts.values()}
        return True
