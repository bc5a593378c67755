"""What can become of a word of the question, and the refusal for each word that is lost."""

from enum import StrEnum

from askaloud.matcher.reading import NO_PLACE, Refusal


class Claim(StrEnum):
    """The first four leave no gap."""

    PART = "part"
    NAME = "name"  # of a table or column in the frame
    CUE = "cue"  # it calls for something that the frame does
    IDLE = "idle"  # a function word, or the asking itself

    WITHHELD = "withheld"  # it names something that the survey left out
    UNSUPPORTED = "unsupported"
    NEGATION = "lost negation"
    ORDINAL = "lost ordinal"
    VALUE = "lost value"
    SUPERLATIVE = "lost superlative"
    COMPARISON = "lost comparison"
    AVERAGE = "lost average"
    AMOUNT = "lost amount"  # "how MANY" answered by no number, or a "TOTAL" by the least or greatest
    UNIT = "lost unit"  # "in WEEKS", of a column of days
    SHARE = "lost share"
    EACH = "lost each"
    ALTERNATIVE = "lost or"
    SORT = "lost sort"
    COLUMN = "lost column"
    TABLE = "lost table"
    DESCRIPTION = "lost description"  # of the rows, by a word that means nothing here: "OVERDUE bills"
    KIND = "lost kind"  # "SEASIDE customers"
    STATE = "lost state"  # "were STOLEN in May"
    CIRCLE = "lost attribute"  # the name that was given comes back in its place
    MEASURE = "lost measure"  # another stands in its place: "top five by CHARM"
    PARENT = "lost parent"  # a table that each row has one of anyway: "what Ada spent on GOODS"
    HEAD = "lost head"  # of a compound whose first word is known: "price INDEX"
    MODIFIER = "lost modifier"
    NOUN = "lost noun"
    VERB = "lost verb"


SETTLED = (Claim.PART, Claim.NAME, Claim.CUE, Claim.IDLE)
LEAVES_OUT = "words_are_claimed"  # the frame is sound, but for a phrase that it does nothing about
_UNKNOWN = "This database has nothing that I know of about '{}'."
# The gaps that always change the answer. The forests weigh the others, such as a verb between two tables.
GAP_REASONS = {
    Claim.WITHHELD: "'{}' is left out of this domain; its domain.toml says why.",
    Claim.UNSUPPORTED: "I can only look things up, count and total them, so I can't do '{}'.",
    Claim.NEGATION: "I can't tell what '{}' rules out.",
    Claim.ORDINAL: "I can find the first, the second highest or the top few, but not that '{}'.",
    Claim.VALUE: NO_PLACE,
    Claim.SUPERLATIVE: NO_PLACE,
    Claim.COMPARISON: NO_PLACE,
    Claim.AVERAGE: NO_PLACE,
    Claim.AMOUNT: NO_PLACE,
    Claim.UNIT: "I can't measure that in {}.",
    Claim.EACH: NO_PLACE,
    Claim.ALTERNATIVE: NO_PLACE,
    Claim.SHARE: NO_PLACE,
    Claim.COLUMN: NO_PLACE,
    Claim.TABLE: NO_PLACE,
    Claim.DESCRIPTION: _UNKNOWN,
    Claim.KIND: _UNKNOWN,
    Claim.STATE: _UNKNOWN,
    Claim.CIRCLE: _UNKNOWN,
    Claim.MEASURE: _UNKNOWN,
}
TURN_IT_ROUND = (Claim.WITHHELD, Claim.UNSUPPORTED, Claim.NEGATION, Claim.ORDINAL)


def gap_refusal(claim: Claim, phrase: str) -> Refusal:
    rule = f"{claim.name.lower()}_is_claimed" if claim in TURN_IT_ROUND else LEAVES_OUT
    return Refusal(rule, GAP_REASONS[claim].format(phrase))
