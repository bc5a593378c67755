"""What a word's part can't be about, by plain sense: "who" is no price, and "oldest" no count.

The forests would mostly find that out. Ruled out here, such a target never gets rows, nor a share of the
confidence.
"""

from askaloud.core.joins import owners_of
from askaloud.matcher.literals import TEXTS, value_for
from askaloud.matcher.outline import Role
from askaloud.matcher.people import People
from askaloud.matcher.polarity import DOWN, UP
from askaloud.matcher.symbols import A_SYNONYM, HINTS, SAYS, SUGGESTS, TIE, Question, is_possessive, number_in
from askaloud.matcher.traits import MEASURES, Traits
from askaloud.parser.linking.catalog import FULL_NAME, ROWS, TERM, Item
from askaloud.parser.linking.linker import FUNCTION

_REACH = 3  # tokens from a word to its noun or verb: "the oldest known vase"


class Suiting:
    def __init__(self, question: Question, traits: Traits) -> None:
        self._question, self._traits, catalog = question, traits, question.catalog
        self._given_names_of_roles = set(catalog.given_names.values()) - catalog.name_halves.keys()
        self._people = People(question, traits)

    def allows(self, at: int, role: Role, item: Item) -> bool:
        if role == Role.TEST and item.holds == TERM and self._describes_another(at, item):
            return False
        if role == Role.TEST:
            return (
                value_for(self._question, at, item) is not None
                and self._suits_what_is_counted(at, item)
                and self._suits_its_noun(at, item)
            )
        if not self._traits.allowed[role][item.number]:
            return False
        if item.name in self._given_names_of_roles and not self._is_said_whole(item):
            return False
        if not self._people.allows(at, role, item):
            return False
        if not self._suits_how(at, role, item) or (
            role == Role.BEST and not self._suits_the_quality(at, item)
        ):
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
        if role in (Role.COUNT, Role.BEST) and not self._suits_occasions(at, item):
            return False
        if role == Role.AGGREGATE and self._picks_a_thing(at):
            return False
        if role == Role.SHARE and item.holds == ROWS and self._is_a_share_of_a_sum(at):
            return False
        if role == Role.LACKS and not self._may_be_lacking(at, item):
            return False
        return role not in (Role.BEST, Role.AGGREGATE) or self._suits_the_degree(at, item)

    def _describes_another(self, at: int, term: Item) -> bool:
        """ "LATE bills" are not the bills of late deliveries."""
        question = self._question
        if at + 1 == len(question.tokens) or question.best_table[at + 1] < SAYS:
            return False
        table = question.table_named(at + 1)
        has_own_dates = any(item.table == table and item.holds == "date" for item in question.catalog.items)
        return has_own_dates and self._traits.relation(table, term.table)[1] == "one"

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
            return not question.catalog.deals
        return item.table not in question.catalog.part_in_trade and item.table not in question.catalog.labels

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
        if item.holds == ROWS and self._awaits_a_date(at, item):
            return False
        if item.holds not in (ROWS, "flag") and question.marks(at + 1, "definite"):
            return False  # a town that is "not THE buyer's" is not an unknown one
        if question.words[at] in item.names[0] and item.holds != ROWS:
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

    def _may_go_unsaid(self, role: Role, item: Item) -> bool:
        """Nobody counts dates, or asks for the greatest name, without a word for that column."""
        catalog = self._question.catalog
        if item.holds == ROWS or self._question.anywhere[item.number] >= HINTS:
            return item.holds != "flag"
        if role == Role.BEST:
            return item.holds in (*MEASURES, "id") or catalog.may_say_when(item)
        return item.holds in ("id", "name")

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
        if "lasting" in senses[word] and self._is_a_sum(item):
            return bool(question.anywhere[item.number] >= SAYS)  # the longest is not the one that sold most
        if "often" in question.linked.cues[word] and question.catalog.is_a_price(item):
            return bool(question.anywhere[item.number] >= SAYS)  # the commonest is not the dearest
        if "quality" not in senses[word] or any(
            "count" in cues for cues in question.linked.cues[at : at + _REACH]
        ):
            return True
        if "youth" in senses[word] and question.catalog.holds_people(item.table):
            return self._may_be_an_age(word, item)
        return item.holds != ROWS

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
            return item.holds != "number" or question.anywhere[item.number] >= A_SYNONYM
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
