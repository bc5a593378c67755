"""Words that call for a certain kind of part, and whether the outline has one that does what they say."""

from collections.abc import Sequence

from askaloud.core.conditions import columns_in, conjuncts
from askaloud.core.frame import Not, constraints_in
from askaloud.matcher.claims import Claim
from askaloud.matcher.outline import RANKING, SHOWING, TESTING, Joint, Mode, Outline, Part, Role
from askaloud.matcher.polarity import counts_back
from askaloud.matcher.symbols import A_SYNONYM, SAYS, SUGGESTS, Question
from askaloud.parser.linking.catalog import ROWS
from askaloud.parser.linking.trade import PARTIES

REACH = 3  # tokens between a word and the part that it qualifies: "most recently hired", "no more than 5"
_DIRECTIONS = {"more": ">", "less": "<"}
# These only shade what other words say, so they need no part of their own.
_SHADING = frozenset({"count", "sum", "both", "distinct", "whole", "pronoun", "correction"})


class Effects:
    def __init__(self, question: Question, outline: Outline, earlier: Sequence[Part]) -> None:
        self._question, self._cues, self._parts = question, question.linked.cues, outline.parts
        self._shown = outline.shown
        self._new = [(part.at, part) for part in outline.parts if part.at is not None]
        self._denials = sum(part.mode != Mode.PLAIN or part.role == Role.LACKS for _, part in self._new)
        dropped = [part for part in earlier if part not in outline.parts and not part.is_last_answer]
        self._only_drops = outline.follows and not self._new and bool(dropped)

    def of_negation(self, at: int) -> Claim:
        """Each negation needs a part of its own, unless it only goes on from another, as "nor" does."""
        if self._only_drops:  # "the colour doesn't matter"
            return Claim.CUE
        if "or" in self._cues[max(at - 1, 0)] and not any(other > at for other, _ in self._new):
            return Claim.CUE  # "whether or not"
        if any(self._is_turned(other) for other in range(at + 1, min(at + REACH, len(self._cues)))):
            return Claim.CUE
        if self._a_term_says_it(at):
            return Claim.CUE
        if self._question.is_a_prefix(at) and not self._denies_near(at):
            return Claim.NEGATION
        earlier = sum(
            "negation" in found and not self._a_term_says_it(other)
            for other, found in enumerate(self._cues[:at])
        )
        alternatives = any(part.joint == Joint.OR for part in self._parts)
        return Claim.CUE if self._denials > earlier or (self._denials and alternatives) else Claim.NEGATION

    def _a_term_says_it(self, negation: int) -> bool:
        """What is "overdue" is "not returned" already."""
        question = self._question
        terms = (p.target.condition for _, p in self._new if p.target and p.mode == Mode.PLAIN)
        lacking = (
            question.catalog.get(column)
            for term in terms
            for test in (conjuncts(term) if term else ())
            if isinstance(test, Not)
            for column in columns_in(test)
        )
        after = question.linked.likeness[negation + 1 : negation + REACH + 1]
        return any(item and after[:, item.number].max(initial=0) >= A_SYNONYM for item in lacking)

    def _denies_near(self, prefix: int) -> bool:
        """The "un" of "unpaid and late" denies no more than its own word."""
        return any(
            at in (prefix, prefix + 1)
            and (part.mode != Mode.PLAIN or part.role == Role.LACKS or part.joint == Joint.OR)
            for at, part in self._new
        )

    def denies_by_a_correction(self, at: int) -> bool:
        """Whether the "no" of "no, sorry" is the only word that could stand for a negated part."""
        if not (self._denials and "negation" in self._cues[at]):
            return False
        corrects = any("correction" in cues for cues in self._cues[at + 1 : at + 2])
        return corrects and sum("negation" in cues for cues in self._cues) == 1

    def of_discounts(self, at: int, kind: str) -> Claim:
        """ "After discounts" needs a measure of the kind "net", and "before discounts" a "gross" one."""
        question, words = self._question, {*self._question.words[at].split()[:-1]}
        is_said = any(
            question.catalog.is_the(kind, item) or any(words <= {*name} for name in item.names)
            for item in (part.target for part in self._parts if part.target)
        )
        return Claim.CUE if is_said else Claim.DESCRIPTION

    def loses_a_group(self, at: int) -> bool:
        """ "Above the average for their RANGE" is not above the average of all."""
        nests = (other for other, part in self._new if part.role == Role.NEST and part.aggregate)
        return self._question.marks(at - 1, "own group") and any(
            0 < at - other <= 2 * REACH for other in nests
        )

    def loses_a_deadline(self, at: int) -> bool:
        """What was "shipped LATE" is not all that was shipped, however like a date the word is."""
        question = self._question
        form = question.linked.forms[at]
        if "timely" not in question.linked.senses[at] or form.inflection or question.fit(at):
            return False
        targets = (part.target for part in self._parts if part.target)
        is_a_name = any(question.words[at] in name for item in targets for name in item.names)
        compares = any(part.role == Role.NEST or part.operator != "=" for part in self._parts)
        return not (is_a_name or compares or self._has(*RANKING))

    def is_measured_as_said(self, at: int, part: Part | None) -> bool:
        cues = self._cues[at]
        if "moment" in cues and at == 0:
            shown_items = (other.target for other in self._parts if other.role in SHOWING and other.target)
            return any(map(self._question.catalog.may_say_when, shown_items))
        if "person" in cues and at == 0 and not part:
            catalog = self._question.catalog
            tables = {p.target.table for p in self._shown if p.target and p.target.holds == ROWS}
            are_things = not any(
                catalog.part_in_trade.get(t) in PARTIES or catalog.holds_people(t) for t in tables
            )
            return not (catalog.dealings and len(tables) == len(self._shown) and are_things)
        if part and part.role == Role.AGGREGATE and part.aggregate in ("min", "max"):
            return cues.isdisjoint(("sum", "avg"))
        if "count" in cues and self._question.marks(at - 1, "how"):
            shown = (other for other in self._parts if other.role in SHOWING and other.target)
            return any(
                other.aggregate or (other.target and other.target.holds == "number") for other in shown
            )
        return True

    def of(self, at: int) -> Claim | None:
        """None for a word that calls for nothing, or whose call is only one of its senses."""
        kinds = (self._of_extreme, self._of_total, self._of_contrast, self._of_each, self._of_the_rest)
        return next(filter(None, (claim(at) for claim in kinds)), None)

    def _of_extreme(self, at: int) -> Claim | None:
        cues, inflection = self._cues[at], self._question.linked.forms[at].inflection
        if "extreme" in cues or inflection == "superlative" or self._is_the_height_of_a_period(at):
            is_a_bound = self._question.marks(at - 1, "at")
            sorts = self._has(Role.SORT, Role.LIMIT)
            return Claim.CUE if is_a_bound or sorts or self._picks_near(at) else Claim.SUPERLATIVE
        is_the_verb = inflection or any(found & {"more", "less"} for found in self._cues[at + 1 : at + 2])
        if "outermost" not in self._question.linked.senses[at] or is_the_verb:  # "they LAST longer"
            return None
        if self._is_the_first_of_none(at):
            return Claim.CUE
        if at + 1 == len(self._cues) and self._is_after_a_superlative(at):  # "the dearest FIRST"
            return Claim.CUE if self._has(Role.SORT, Role.LIMIT) else Claim.SUPERLATIVE
        return Claim.CUE if self._has(*RANKING, Role.LIMIT) or self._picks_near(at) else Claim.SUPERLATIVE

    def _of_total(self, at: int) -> Claim | None:
        cues = self._cues[at]
        if "sum" in cues and self._asks_for_a_total_too(at):
            return Claim.AMOUNT
        if "count" in cues and self._asks_for_a_count_too(at):
            return Claim.AMOUNT
        if "summing" in cues:
            return Claim.CUE if any(part.aggregate for part in self._parts) else Claim.AMOUNT
        if "avg" in cues:
            averages = [part for part in self._parts if part.aggregate == "avg"]
            # In "an average price above the average", a single one can't do for both words.
            is_shared = (
                len(averages) == 1 and averages[0].role == Role.NEST and at < (averages[0].at or 0) - 2
            )
            return Claim.CUE if (averages and not is_shared) or self._has(Role.PER) else Claim.AVERAGE
        if "hundredths" in self._question.linked.senses[at] and self._has(Role.SHARE):
            return Claim.CUE
        if "share" in cues:
            return Claim.CUE if self._has(Role.SHARE) else Claim.SHARE
        if self._question.marks(at, "all rows") and self._question.has_marked("cost of all", 0, at):
            return Claim.CUE if any(part.aggregate for part in self._shown) else Claim.AMOUNT
        return None

    def _of_contrast(self, at: int) -> Claim | None:
        question, cues, senses = self._question, self._cues[at], self._question.linked.senses[at]
        if (
            not cues.isdisjoint(("than", *_DIRECTIONS))
            or question.linked.forms[at].inflection == "comparative"
        ):
            return self._of_comparison(at)
        if "against" in senses and any(part.implied and part.role == Role.SHOW for part in self._parts):
            return Claim.CUE
        says_where = len(self._parts) <= 2 and question.marks(at, "beside")  # "NEXT TO the harbour"
        if "compare" in cues and not says_where:  # one total compares nothing
            totals = [part.aggregate for part in self._shown]
            return Claim.COMPARISON if len(totals) == 1 and totals[0] else Claim.CUE
        if "differing" in senses and question.marks(at + 1, "differing from"):
            return Claim.CUE if self._denials else Claim.NEGATION
        return None

    def _of_each(self, at: int) -> Claim | None:
        if "each" not in self._cues[at]:
            return Claim.EACH if "distinct" in self._cues[at] and self._sets_groups_apart(at) else None
        is_the_second = any("each" in found for found in self._cues[:at])  # "per visit for EACH shop"
        if (self._has(Role.PER) and not is_the_second) or any(part.sets_apart for part in self._parts):
            return Claim.CUE
        if self._is_per_unit(at) or self._is_per_row(at):
            return Claim.CUE
        picks = any(part.role == Role.BEST and not part.aggregate for part in self._parts)
        totals = [part.aggregate for part in self._shown]
        return Claim.EACH if (picks and not any(totals)) or (totals and all(totals)) else Claim.CUE

    def _of_the_rest(self, at: int) -> Claim | None:
        cues = self._cues[at]
        if "state" in cues:  # "still out"
            return Claim.CUE if self._has(*TESTING) else Claim.DESCRIPTION
        if "or" in cues:
            joined = any(part.joint == Joint.OR or part.operator in ("<=", ">=") for part in self._parts)
            tested = sum(part.role in TESTING for _, part in self._new) > 1  # else it joins two mere words
            return Claim.CUE if joined or self._denials > 1 or not tested else Claim.ALTERNATIVE
        if "sort" in cues or "direction" in cues:
            return Claim.CUE if self._has(*RANKING) else Claim.SORT
        done = (
            not cues.isdisjoint(_SHADING)
            or (
                not cues.isdisjoint(("max", "min", "often")) and (self._has(*RANKING) or self._picks_near(at))
            )
            or ("empty" in cues and self._has(Role.LACKS))
            or ("same" in cues and self._has(Role.NEST))
            or ("part" in cues and self._has(*TESTING))
        )
        return Claim.CUE if done else None

    def _is_the_first_of_none(self, at: int) -> bool:
        """Whoever is "yet to place a FIRST order" has placed none."""
        question = self._question
        lacking = (part.target for other, part in self._new if part.role == Role.LACKS and other < at)
        return question.marks(at, "first") and any(
            item
            and item.holds == ROWS
            and question.linked.likeness[at + 1 : at + 2, item.number].max(initial=0) >= SUGGESTS
            for item in lacking
        )

    def _is_the_height_of_a_period(self, at: int) -> bool:
        """As in "our RECORD month"."""
        return "height of a period" in self._question.linked.senses[at] and self._question.marks(
            at + 1, "period"
        )

    def _is_per_row(self, at: int) -> bool:
        """ "The average fee PER loan" is the plain average, if each loan has one fee."""
        question, shown = self._question, self._shown
        if not question.marks(at, "per") or at + 1 == len(self._cues) or len(shown) != 1:
            return False
        item = shown[0].target if shown[0].aggregate == "avg" else None
        return bool(
            item and question.linked.coverage[at + 1, question.catalog.rows_of(item.table).number] >= SAYS
        )

    def _sets_groups_apart(self, at: int) -> bool:
        """ "The number of loans for DIFFERENT branches" is one for each."""
        is_one_line = all(part.aggregate and (part.at or 0) < at - 2 for part in self._shown)
        return bool(self._shown) and is_one_line and self._question.marks(at - 1, "group lead")

    def _is_per_unit(self, at: int) -> bool:
        """In "the average price PER jar" nothing is grouped, if no table or column is of jars."""
        question = self._question
        if (
            not question.marks(at, "per")
            or not 0 < at < len(self._cues) - 1
            or question.best[at + 1] >= SUGGESTS
        ):
            return False
        return not question.unit_at(at + 1) and all(
            part.target
            and part.aggregate in ("avg", "min", "max")
            and question.catalog.is_a_price(part.target)
            for part in self._shown
        )

    def _asks_for_a_total_too(self, at: int) -> bool:
        """ "How many bills, and what do they TOTAL" asks for two figures."""
        first = self._shown[0].at if len(self._shown) == 1 and self._shown[0].role == Role.COUNT else None
        return first is not None and any(
            self._question.marks(other, "and") and self._question.has_marked("second question", other, at)
            for other in range(first, at)
        )

    def _asks_for_a_count_too(self, at: int) -> bool:
        """So does "the NUMBER and average age of the pupils"."""
        question = self._question
        is_listed = question.marks(at + 1, "and") or (
            question.marks(at - 1, "and") and question.marks(at + 1, "of")
        )
        aggregates = [part.aggregate for part in self._shown if part.aggregate]
        return is_listed and aggregates == ["avg"]

    def _of_comparison(self, at: int) -> Claim:
        if self._question.marks(at, "some") or self._question.marks(at, "tending"):
            return Claim.CUE  # no more than a join says
        negated = any("negation" in cues for cues in self._cues[max(at - REACH, 0) : at])
        if self._is_turned(at):
            return Claim.CUE if negated else Claim.COMPARISON
        compares = any(part.operator != "=" or part.mode != Mode.PLAIN for _, part in self._new)
        terms = (part.target.condition for _, part in self._new if part.target and part.target.condition)
        compares |= any(test.operator[0] in "<>" for term in terms for test in constraints_in(term))
        ranks = any(part.role in RANKING for _, part in self._new) and "than" not in self._cues[at]
        # "After THE latest one" and "under ITS minimum" hold one thing against another.
        ranks &= not self._question.marks(at + 1, "definite")
        return Claim.CUE if compares or ranks or self._is_only_a_preposition(at) else Claim.COMPARISON

    def _is_only_a_preposition(self, at: int) -> bool:
        """As in "never ordered BEFORE", "SINCE when", "OVER the past week" and "works UNDER Ada"."""
        question = self._question
        if "temporal" in question.linked.senses[at]:
            return at + 1 == len(self._cues) or "question" in self._cues[at + 1]
        if "under" in question.linked.senses[at] and any(
            "each" in cues for cues in self._cues[at + 1 : at + 2]
        ):
            return True
        if at + 1 == len(self._cues) and "under" in question.linked.senses[at]:  # "what is it filed UNDER"
            return "or" not in self._cues[at - 1] and not question.marks(at - 1, "and")
        tested = [part.target for other, part in self._new if other == at + 1 and part.target]
        if "spanning" in question.linked.senses[at]:
            return any(item.holds == "date" for item in tested)
        return "under" in question.linked.senses[at] and any(
            question.catalog.spec(role).via for role in tested
        )

    def _is_turned(self, at: int) -> bool:
        """Whether the word says "more" and the test after it has "less", or the other way round."""
        said = [sign for cue, sign in _DIRECTIONS.items() if cue in self._cues[at]]
        if not said or "or" in self._cues[max(at - 1, 0)]:  # "5 or more" speaks of the test before it
            return False
        tests = [(n, part) for n, part in self._new if at <= n <= at + REACH and part.role in TESTING]
        if "lasting" in self._question.linked.senses[at]:  # who has been here "LONGER than Ada" came earlier
            tests = [
                (n, p)
                for n, p in tests
                if not (p.role == Role.NEST and p.target and p.target.holds == "date")
            ]
        return any(
            part.operator[0] in "<>"
            and (part.operator[0] != said[0]) != counts_back(self._question, at, n, part.target)
            for n, part in tests[:1]
        )

    def lacks_a_period(self) -> bool:
        """ "Monthly sales" are a total for each month, though a "monthly rent" may be just the rent."""
        shown = [part for part in self._parts if part.role in SHOWING and part.target]
        is_timed = any(self._question.catalog.is_a_time(part.target) for part in shown if part.target)
        return not is_timed and any(part.aggregate in ("sum", "count") for part in shown)

    def _is_after_a_superlative(self, at: int) -> bool:
        forms = self._question.linked.forms
        return any(
            "extreme" in self._cues[other] or forms[other].inflection == "superlative"
            for other in range(max(at - REACH, 0), at)
        )

    def _picks_near(self, at: int) -> bool:
        """In "the fastest and SLOWEST" one pick can't do for both words."""
        is_a_second = self._question.marks(at - 1, "and")
        is_a_first = self._question.marks(at + 1, "and")
        near = (
            part
            for other, part in self._new
            if (abs(other - at) <= REACH and other != at + 2 * (is_a_first - is_a_second)) or other == at
        )
        return any(part.role == Role.BEST or part.aggregate in ("min", "max") for part in near)

    def _has(self, *roles: Role) -> bool:
        return any(part.role in roles for part in self._parts)
