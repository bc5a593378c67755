"""The ways in which people write values into a column, as `Column.written` names them.

The survey reads values by these rules, and sqlgen says the same rules in SQL. So the regular expressions
keep to what Python and all four databases read alike: no backslashes, and no looking ahead.
"""

import datetime as dt
import re
import unicodedata
from dataclasses import dataclass
from functools import cache

MISSING = frozenset(
    {"", "-", "--", "–", "—", ".", "?", "n/a", "n.a.", "na", "nan", "null", "none", "nil", "\\n"}
    | {"unknown", "missing", "tbd", "tba", "0000-00-00", "0000-00-00 00:00:00"}
    | {"#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!"}  # a spreadsheet's failed formulas
)

YES_OR_NO = "yes or no"
YES = ("1", "1.0", "-1", "-1.0", "true", "t", "yes", "y")  # Access stores -1
NO = ("0", "0.0", "false", "f", "no", "n")

# A database's own types that need a step before they can be compared or shown.
PADDED, MONEY, INTERVAL, ARRAY, BIT = OWN_TYPES = ("padded", "money", "interval", "array", "bit")

ISO, ISO_WITH_OFFSETS = "iso", "iso with offsets"
DAY_COUNTS = {"julian days": 2_440_587.5, "spreadsheet days": 25_569}  # and what each makes of 1 January 1970
UNIX_UNITS = {"unix seconds": 1, "unix milliseconds": 10**3, "unix microseconds": 10**6}
UNIX_END = 10**11  # in seconds the year 5138, in milliseconds 1973: the size of a number tells its unit
ISO_CLOCK = "[1-9][0-9]{3}-[0-9]{2}-[0-9]{2}(?:[ T][0-9]{2}:[0-9]{2}(?::[0-9]{2}(?:[.][0-9]+)?)?)?"
ISO_OFFSET = "(?:Z| UTC| ?[-+][0-9]{2}(?::?[0-9]{2})?)"

NUMERAL = "[-+]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+)(?:[eE][-+]?[0-9]+)?"
_NUMBER_FORM = re.compile(r"(\D*)1(\D?)234([.,])5(\D*)")

_MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
_MONTH_NUMBERS = {name: number for number, month in enumerate(_MONTHS, 1) for name in (month, month[:3])}
_DIRECTIVES = {
    "Y": "[0-9]{4}",
    "y": "[0-9]{2}",
    **dict.fromkeys("mdHI", "[0-9]{1,2}"),
    **dict.fromkeys("MS", "[0-9]{2}"),
    "b": "[A-Za-z]{3}",
    "B": "[A-Za-z]{4,9}",
    "p": "[AaPp][Mm]",
}
_DATE_FORMAT = re.compile(rf"(?=.*%[Yy])(?=.*%[mbB])(?:%[{''.join(_DIRECTIVES)}]|[-/.,: ])+")
# Letters that Unicode does not take apart, and signs that take no room.
_PLAINER = str.maketrans("’øłđðıħ", "'olddih", "\u00ad\u200b\u200e\u200f\u2060\ufeff") | str.maketrans(
    {"æ": "ae", "œ": "oe"}
)
_CENTURY_TURN = 69  # as in POSIX: 68 is 2068, and 69 is 1969


@dataclass(frozen=True, slots=True)
class NumberForm:
    """Given by example: "1234.5", "$1,234.5", "1.234,5 €", "1234.5 kg", "(1,234.5)" or "1234.5-".

    The last two say how a negative number is written.
    """

    replacements: tuple[tuple[str, str], ...]  # in turn, they leave a plain numeral
    has_late_minus: bool

    def plain(self, text: str) -> str:
        for old, new in self.replacements:
            text = text.replace(old, new)
        return f"-{text[:-1]}" if self.has_late_minus and text.endswith("-") else text


@cache
def number_form(example: str) -> NumberForm | None:
    if not (match := _NUMBER_FORM.fullmatch(example)):
        return None
    before, group, point, after = match.groups()
    signs = {sign: {"(": "-", "−": "-"}.get(sign, "") for sign in before + group + after if sign != "-"}
    return NumberForm((*signs.items(), *([(",", ".")] if point == "," else [])), "-" in after)


def is_date_form(form: str) -> bool:
    return form in (ISO, ISO_WITH_OFFSETS, *DAY_COUNTS, *UNIX_UNITS) or bool(_DATE_FORMAT.fullmatch(form))


def is_known_form(form: str) -> bool:
    return form in (YES_OR_NO, *OWN_TYPES) or is_date_form(form) or bool(number_form(form))


def date_pattern(form: str) -> str:
    """A regular expression for a format such as "%d/%m/%Y", with a group for each directive."""
    fixed = {"m": "[0-9]{2}", "d": "[0-9]{2}"} if "%m%d" in form else {}
    return re.sub("%(.)", lambda key: f"({(_DIRECTIVES | fixed)[key[1]]})", form.replace(".", "[.]"))


@cache
def _date_reader(form: str) -> tuple[re.Pattern[str], list[str]]:
    return re.compile(date_pattern(form)), re.findall("%(.)", form)


def read_moment(text: str, form: str) -> dt.datetime | None:
    """Unlike `strptime`, this is as strict as the SQL's own test, and never depends on the C locale."""
    pattern, keys = _date_reader(form)
    if not (match := pattern.fullmatch(text)):
        return None
    part = dict(zip(keys, match.groups(), strict=True))
    year = int(part["Y"]) if "Y" in part else (int(part["y"]) - _CENTURY_TURN) % 100 + 1900 + _CENTURY_TURN
    month = int(part["m"]) if "m" in part else _MONTH_NUMBERS.get((part.get("b") or part["B"]).lower(), 0)
    hour = int(part["I"]) % 12 + 12 * (part.get("p", "").lower() == "pm") if "I" in part else part.get("H", 0)
    try:
        return dt.datetime(
            year, month, int(part.get("d", 1)), int(hour), int(part.get("M", 0)), int(part.get("S", 0))
        )
    except ValueError:
        return None


def spelling_key(name: str) -> str:
    """The same for all spellings of one name, whatever their case, accents and spaces."""
    if not name.isascii():
        # Only the marks of Latin, Greek and Cyrillic letters: in other scripts a mark makes another word.
        name = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name.casefold())).translate(
            _PLAINER
        )
    if "." in name:
        name = re.sub(r"(?<=[^\W\d]{2})\.(?= |$)", "", name)  # "St. Ives" is "St Ives"
    return " ".join(name.casefold().split())
