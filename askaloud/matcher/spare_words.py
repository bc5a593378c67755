"""What becomes of a word that is no part, no value and no cue: it names something used, or it is lost."""

from collections.abc import Sequence

from askaloud.core.joins import leads_to_one, ways_from
from askaloud.core.measures import spelled_out
from askaloud.matcher.claims import Claim
from askaloud.matcher.effects import REACH
from askaloud.matcher.implied_words import ImpliedWords
from askaloud.matcher.outline import RANKING, SHOWING, Outline, Role
from askaloud.matcher.symbols import A_SYNONYM, HINTS, SAYS, SUGGESTS, Question, is_possessive
from askaloud.parser.linking.catalog import ROWS, Item
from askaloud.parser.linking.linker import FUNCTION

_CLAIMS_A_WORD = 0.42  # how like a used name a word must be, to count as said of it
_SAYS_A_KIND, _FAINTLY = 0.65, 0.2  # the same for a word before a table's name, and for a participle
_SINGLING_OUT = frozenset({"each", "question", "count", "negation", "extreme", "avg"})
_SAYS_THE_SAME = 0.21  # a used name may be this much less like a word than the likest name


class SpareWords:
    def __init__(self, question: Question, outline: Outline, said: Sequence[float]) -> None:
        """`said` is how like each token is to the likest name that the frame uses."""
        self._question, self._cues, self._said = question, question.linked.cues, said
        self._parts = {part.at: part for part in outline.parts if part.at is not None}
        self._tables = {part.target.table for part in outline.parts if part.target}
        shown = outline.shown
        self._is_one_line = bool(shown) and all(part.aggregate for part in shown)
        self._implied = ImpliedWords(question, outline, said)
        self._has_a_test = any(part.condition for part in outline.parts)

    def claim(self, at: int) -> Claim:
        question, cues = self._question, self._cues[at]
        if question.marks(at, "splitting") and self._is_one_line:
            return Claim.EACH
        if FUNCTION in cues or self._is_an_aside(at) or question.marks(at + 1, "residence"):
            return Claim.IDLE
        if "spelling" in question.linked.senses[at] and not self._has_a_test:
            return Claim.VALUE
        likest = question.catalog.items[int(question.strength[at].argmax())]
        if self._is_a_dates_name(at, likest) or self._says_when(at) or self._names_an_operand(at):
            return Claim.NAME
        if implied := self._implied.claim(at, likest):
            return implied
        if "worth" in question.linked.senses[at] and self._is_just_the_money(at):
            return Claim.NAME
        if "remaining" in question.linked.senses[at] and self._shows_a_stock():
            return Claim.NAME
        # A word for a flag restricts the rows, however much it is like some name that is used.
        if likest.holds == "flag" and question.best[at] >= SAYS > self._said[at]:
            return Claim.COLUMN
        # "Height and width" are two columns, however alike their names.
        is_listed = at > 1 and (question.marks(at - 1, "and") or question.tokens[at].lead.startswith(","))
        if (
            is_listed
            and not cues
            and question.best_column[at] >= SAYS > self._said[at]
            and likest.table in self._tables
        ):
            return Claim.COLUMN
        if "extent" in question.linked.senses[at] and self._said[at] < SAYS:
            return Claim.DESCRIPTION
        if self._is_a_kind(at) or ("sex" in question.linked.senses[at] and self._said[at] < SAYS):
            return Claim.KIND
        if self._names_a_lost_event(at):
            return Claim.COLUMN
        if self._is_a_lost_key(at):
            return Claim.EACH
        if self._said[at] >= max(_CLAIMS_A_WORD, question.likest[at] - _SAYS_THE_SAME):
            return Claim.NAME
        # "List" asks at a sentence's start, even where a table is called that.
        if "asking" in cues and (at == 0 or question.best_column[at] < SAYS):
            return Claim.IDLE
        form = question.linked.forms[at]
        if question.best[at] >= SAYS and self._is_only_a_verb(at, likest):
            return Claim.VERB
        if question.best_table[at] >= SAYS:
            return Claim.PARENT if self._is_there_anyway(at) else Claim.TABLE
        if question.best[at] >= SAYS:
            return Claim.MODIFIER if self._only_leads_a_measure(at, likest) else Claim.COLUMN
        is_verb = form.part == "v" or form.inflection in ("past", "gerund")
        if "light" in question.linked.senses[at] and form.part != "n":
            return Claim.VERB
        if not is_verb and self._is_asked_for(at):
            return Claim.DESCRIPTION
        if self._describes(at, is_verb) or (not is_verb and self._renames(at)):
            return Claim.DESCRIPTION
        if not is_verb and form.part != "r" and self._stands_for_a_measure(at):
            return Claim.MEASURE
        if self._is_a_state(at):
            return Claim.STATE
        if form.part in ("a", "r") or self._stands_before_a_name(at):
            return Claim.MODIFIER
        return Claim.VERB if is_verb else Claim.HEAD if self._ends_a_name(at) else Claim.NOUN

    def _names_a_lost_event(self, at: int) -> bool:
        """What somebody "has COMPLETED" is less than what they began, if only some rows have that date."""
        question, catalog = self._question, self._question.catalog
        if question.linked.forms[at].inflection != "past" or self._said[at] >= A_SYNONYM:
            return False
        return "have" in {kind for token in question.tokens[:at] for kind in token.kinds} and any(
            item.holds == "date" and catalog.spec(item).gaps and question.words[at] in item.names[0]
            for item in catalog.items
        )

    def _is_a_lost_key(self, at: int) -> bool:
        """One figure is no answer to "the average fare by DESTINATION"."""
        question = self._question
        if (
            at < 2
            or not question.marks(at - 1, "by")
            or question.linked.forms[at].part != "n"
            or self._cues[at]
        ):
            return False
        is_an_agent = question.linked.forms[at - 2].inflection == "past"
        is_a_modifier = at + 1 in self._parts
        return self._is_one_line and not (is_an_agent or is_a_modifier) and self._said[at] < SAYS

    def _only_leads_a_measure(self, at: int, likest: Item) -> bool:
        """ "TRAFFIC density" may be just the density, though the table has a column of traffic too."""
        question = self._question
        if at + 1 == len(self._cues) or question.tokens[at + 1].after_pause or self._cues[at + 1]:
            return False
        heads = (part.target for part in self._parts.values() if part.target)
        return not question.linked.forms[at].inflection and any(
            head.holds == likest.holds == "number" and head.names[0] == (question.words[at + 1],)
            for head in heads
        )

    def _is_only_a_verb(self, at: int, likest: Item) -> bool:
        """ "SOLD to Ada" does not ask for the units sold, nor "hours SPENT" for the spending."""
        question, form = self._question, self._question.linked.forms[at]
        if likest.holds == ROWS and form.inflection == "gerund" and "light" in question.linked.senses[at]:
            return True
        if likest.holds != "number" or not (
            form.inflection == "past" or (form.part == "v" and not form.inflection)
        ):
            return False
        leads_on = question.marks(at + 1, "to")
        is_in_other_units = question.unit_asked_at is not None and question.catalog.is_money(likest)
        return (form.inflection == "past" and (leads_on or len(likest.names[0]) > 1)) or is_in_other_units

    def _is_just_the_money(self, at: int) -> bool:
        """An order's "VALUE" is its total, unless some column goes by that very word."""
        question, catalog = self._question, self._question.catalog
        is_a_name = any(item.names[0] == (question.words[at],) for item in catalog.items)
        used = (part.target for part in self._parts.values() if part.target)
        return not is_a_name and self._said[at] >= A_SYNONYM and any(map(catalog.is_money, used))

    def _shows_a_stock(self) -> bool:
        """What is in stock is what is "LEFT"."""
        shown = (part.target for part in self._parts.values() if part.role in SHOWING and part.target)
        names = (name for item in shown if item.holds == "number" for name in item.names)
        return any(word in name for name in names for word in self._question.catalog.name_words["held"])

    def _names_an_operand(self, at: int) -> bool:
        """As in "the stock's worth at list PRICE", where that is the price in the measure's formula."""
        question, catalog = self._question, self._question.catalog
        if not question.has_marked("at", at - 2, at):
            return False
        measures = (p.target for p in self._parts.values() if p.target and catalog.spec(p.target).formula)
        operands = (
            part.column for item in measures for part in spelled_out(catalog.domain, item.name).parts()
        )
        return any(item and question.strength[at, item.number] >= SAYS for item in map(catalog.get, operands))

    def _says_when(self, at: int) -> bool:
        """ "What DATE" and "the first TIME" say no more than the date that is shown."""
        question = self._question
        shown = (
            part.target
            for part in self._parts.values()
            if part.role in (Role.SHOW, Role.AGGREGATE, Role.BEST)
        )
        is_led = at > 0 and (
            "question" in self._cues[at - 1] or "outermost" in question.linked.senses[at - 1]
        )
        return is_led and question.marks(at, "moment") and any(i and i.holds == "date" for i in shown)

    def _is_there_anyway(self, at: int) -> bool:
        """Whether each row in question has one row of this table, and nothing is asked of that."""
        question, domain = self._question, self._question.catalog.domain
        if any(cues & _SINGLING_OUT for cues in self._cues[max(at - 2, 0) : at]):
            return False
        is_listed = question.has_marked("by", at - 2, at) or question.has_marked("and", at - 2, at)
        return not is_listed and any(
            question.strength[at, rows.number] >= question.best_table[at]
            and all(leads_to_one(domain, hop) and not domain.column(hop.near[0]).gaps for hop in hops)
            for start in self._tables
            for table, hops in ways_from(domain, start).items()
            if (rows := question.catalog.get(f"{table}.*"))
        )

    def _is_a_dates_name(self, at: int, likest: Item) -> bool:
        """As "day" is in "day of birth", or "booked" where all were booked and no date is in question."""
        catalog = self._question.catalog
        if likest.holds == "period":
            if at + 1 < len(self._cues) and "owner" in self._cues[at + 1] and self._said[at] >= SUGGESTS:
                return True
            likest = catalog.get(catalog.spec(likest).target) or likest
        is_a_verb = self._question.linked.forms[at].inflection == "past" and self._question.best[at] >= SAYS
        is_timed = any(catalog.is_a_time(part.target) for part in self._parts.values() if part.target)
        is_sure = likest.holds == "date" and likest.table in self._tables and not catalog.spec(likest).gaps
        return is_a_verb and is_sure and not is_timed

    def _is_an_aside(self, at: int) -> bool:
        """As "great" is in "Great, thanks", and not in "great deals"."""
        return "aside" in self._cues[at] and not self._stands_before_a_name(at)

    def _describes(self, at: int, is_verb: bool) -> bool:
        """Whether the word itself says something of the rows, where others only lead on to a value."""
        question = self._question
        form = question.linked.forms[at]
        if "light" in question.linked.senses[at] and is_verb:
            return False
        if self._stands_before_a_name(at):
            describes = form.part == "a" or form.inflection == "past" or (at == 0 and form.sort == "person")
            return question.best_table[at + 1] >= SAYS and describes and not self._follows_its_subject(at)
        if not at or not all(FUNCTION in cues or "asking" in cues for cues in self._cues[at + 1 :]):
            return False
        before = question.tokens[at - 1]
        if is_verb or form.part in ("a", "r"):
            return (
                "be" in before.kinds
                or question.marks(at - 1, "passive")
                or ("relative" in self._cues[at - 1] and at > 1)
            )
        is_counted = at > 1 and "count" in self._cues[at - 2]  # "the number of sightings" are the rows
        return "preposition" in before.kinds and question.best[at] < SUGGESTS and not is_counted

    def _is_asked_for(self, at: int) -> bool:
        """Whether an unknown noun stands for an attribute: "and their COLOUR", "Ada's AGE"."""
        question = self._question
        if not at or self._said[at] >= HINTS or self._stands_before_a_name(at):
            return False
        before = question.tokens[at - 1]
        return is_possessive(before) or ("pronoun" in self._cues[at - 1] and "list" in self._cues[at - 1])

    def _is_a_kind(self, at: int) -> bool:
        """ "SEASIDE customers" are some of the customers, even if the word is a little like "customers"."""
        question, form = self._question, self._question.linked.forms[at]
        if self._cues[at] or self._said[at] >= _SAYS_A_KIND or not self._stands_before_a_name(at):
            return False
        is_a_verb = (form.part == "v" and form.inflection != "past") or self._follows_its_subject(at)
        names_rows = question.best_table[at + 1] >= max(SAYS, question.best_column[at + 1])
        return names_rows and not is_a_verb and "light" not in question.linked.senses[at]

    def _is_a_state(self, at: int) -> bool:
        """As in "were STOLEN in May", where nothing in the frame is at all like the word."""
        question = self._question
        is_passive = at > 0 and question.linked.forms[at].inflection == "past"
        is_passive = is_passive and (
            "be" in question.tokens[at - 1].kinds or question.marks(at - 1, "passive")
        )
        is_dated = any(self._is_a_date(other) for other in range(at + 1, min(at + 3, len(self._cues))))
        return (
            is_passive
            and is_dated
            and self._said[at] < _FAINTLY
            and "light" not in question.linked.senses[at]
        )

    def _is_a_date(self, at: int) -> bool:
        return any(meaning.label in ("date", "dates") for meaning in self._question.tokens[at].meanings)

    def _follows_its_subject(self, at: int) -> bool:
        """In "the clerk who PACKED order 9" the word is a verb, though a table's name comes next."""
        is_past = at > 0 and self._question.linked.forms[at].inflection == "past"
        return is_past and ("relative" in self._cues[at - 1] or self._question.best_table[at - 1] >= SAYS)

    def _renames(self, at: int) -> bool:
        """Whether it makes another thing of a column's word, as in "web address" and "cost centre"."""
        after = self._parts.get(at + 1)
        if after and after.role == Role.SHOW and after.target and after.target.holds != ROWS:
            return self._question.linked.forms[at].part == "n" and self._stands_before_a_name(at)
        before = self._parts.get(at - 1)
        # In "water TEMPERATURE" the first word is only half of the "water type" that it was taken for.
        is_half = (
            before and before.target and self._question.linked.coverage[at - 1, before.target.number] < SAYS
        )
        return (
            self._ends_a_name(at)
            and bool(self._said[at - 1] < SAYS or (is_half and self._said[at] < HINTS))
            and self._question.best_table[at - 1] < SUGGESTS
        )

    def _stands_for_a_measure(self, at: int) -> bool:
        """Whether a part just before this noun is about a column that no word says."""
        for other in range(at - REACH - 1, at):
            part = self._parts.get(other)
            if not (
                part and part.role in (*RANKING, Role.AGGREGATE) and part.target and part.target.holds != ROWS
            ):
                continue
            strengths = self._question.strength[:, part.target.number].tolist()
            if other == at - 1 and not self._cues[other].isdisjoint(("sum", "avg")):
                del strengths[other]  # the "total" of "total tax" is no word for a column of totals
            # Every word for a figure is a little like "revenue".
            is_the_default = self._question.catalog.is_the("takings", part.target) and not self._cues[at]
            if max(strengths) < (SUGGESTS if is_the_default and other == at - 1 else HINTS):
                return True
        return False

    def _stands_before_a_name(self, at: int) -> bool:
        if at + 1 == len(self._said) or self._question.tokens[at + 1].after_pause:
            return False
        leads = (
            at == 0
            or FUNCTION in self._cues[at - 1]
            or "asking" in self._cues[at - 1]
            or at - 1 in self._parts
        )
        return leads and self._said[at + 1] >= SUGGESTS and FUNCTION not in self._cues[at + 1]

    def _ends_a_name(self, at: int) -> bool:
        question = self._question
        if (
            not at
            or question.tokens[at].after_pause
            or self._cues[at - 1]
            or question.tokens[at - 1].meanings
        ):
            return False
        return self._said[at - 1] >= _CLAIMS_A_WORD and question.linked.forms[at - 1].inflection != "plural"
