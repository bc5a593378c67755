"""Forms that are written in figures, much alike in every language: 1,000.5 and 19:30 and 2024-03-05."""

import pynini

from askaloud.grammars.notation import END, Fst, digits, either, field, maybe, skip, write

LONGEST_NUMBER = 18  # digits; more would not fit a database's integer

INTEGER = digits(1, LONGEST_NUMBER) + END
MARKED = field("marked", "yes")  # the words can only be a time, not a plain number


def decimal(point: str, thousands: str) -> Fst:
    grouped = (digits(1, 3) - ("0" + digits(0, 2))) + pynini.closure(skip(thousands) + digits(3), 1, 5)
    fraction = pynini.cross(point, ".") + digits(1, LONGEST_NUMBER)
    whole = either(digits(1, LONGEST_NUMBER), grouped)
    return either(whole + maybe(fraction), write("0") + fraction) + END


def clock(separator: str) -> Fst:
    seconds = maybe(skip(separator + "00"))
    return field("hour", digits(1, 2)) + skip(separator) + field("minute", digits(2)) + seconds + END


def compact_clock(integer: Fst) -> Fst:
    """A whole number read as a time: 5, 838, 1700."""
    return (integer @ (field("hour", digits(1, 2)) + maybe(field("minute", digits(2))))).optimize()


def date() -> Fst:
    """The locale decides which of `left` and `right` is the month."""
    small, year = digits(1, 2), field("year", either(digits(4), digits(2)))
    pair = field("left", small) + skip("/") + field("right", small)
    forms = [pair]
    for mark in map(skip, "/-."):
        forms.append(field("year", digits(4)) + mark + field("month", small) + mark + field("day", small))
        forms.append(field("left", small) + mark + field("right", small) + mark + year)
    return either(*forms) + END


def month() -> Fst:
    """3/2024 and 2024-03"""
    month, year = field("month", digits(1, 2)), field("year", digits(4))
    return either(month + skip("/") + year, year + skip("-") + month) + END
