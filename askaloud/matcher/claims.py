"""What can become of a word of the question."""

from enum import StrEnum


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
    HEAD = "lost head"  # of a compound whose first word is known: "price INDEX"
    MODIFIER = "lost modifier"
    NOUN = "lost noun"
    VERB = "lost verb"


SETTLED = (Claim.PART, Claim.NAME, Claim.CUE, Claim.IDLE)
