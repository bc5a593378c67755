"""Numbers that are stored as text: how they are written, and how far they range."""

import math
import re
from dataclasses import dataclass, field
from functools import lru_cache

from askaloud.core.written import NUMERAL, number_form

CURRENCIES = "$€£¥₹"
_SPACES = " \xa0\u202f"
_PADDING = f"{_SPACES}\t\r\n'"  # a spreadsheet writes an apostrophe before a number that is to stay text
_UNIT = rf"[{CURRENCIES}%]|[^\W\d_]{{1,10}}|°[CF]?"
_AROUND = re.compile(
    rf"(?P<before>(?:[-+−({_PADDING}]|{_UNIT})*+)(?P<body>[\d.].*?)(?P<after>(?:[-){_PADDING}]|{_UNIT})*+)",
    re.DOTALL,
)
_BODIES = {  # by the decimal mark. India groups digits in twos before the last three.
    ".": re.compile(rf"{NUMERAL}|9{{1,3}}([,'{_SPACES}])(?:99\1)*(?:999\1)*999(?:\.9+)?"),
    ",": re.compile(rf"[09]9*(?:,9+)?|9{{1,3}}([.'{_SPACES}])(?:999\1)*999(?:,9+)?"),
}
_NINES = str.maketrans("12345678", "9" * 8)
_INNER_ZERO = re.compile(r"(?<=[\d.,])0")
_EXACT_DIGITS = 16  # a double holds a Unix time in microseconds, and no longer number
_SHORTEST_PHONE = 7  # digits
_LONGEST = 40  # characters, of a number with its signs


@dataclass(frozen=True, slots=True)
class _Shape:
    signs: str  # all that stands among the digits, but for the decimal mark and a minus before them
    unit: str
    is_padded: bool  # with a leading zero
    is_code: bool  # a phone number, or too many digits for an amount

    def form(self, point: str) -> str:
        return f"{self.signs.replace('-', '')}1234{point}5" + "-" * ("-" in self.signs)


@dataclass(slots=True)
class NumberTexts:
    """The texts of a column that are numbers, if `point` is the decimal mark."""

    point: str
    rows: int = 0
    least: float = math.inf
    greatest: float = -math.inf
    signs: set[str] = field(default_factory=set)
    units: set[str] = field(default_factory=set)  # in lower case: "$", "kg"
    has_bare_numbers: bool = False  # with no unit
    has_leading_zeros: bool = False
    has_codes: bool = False

    def take(self, text: str, rows: int) -> bool:
        digits = _INNER_ZERO.sub("9", text).translate(_NINES)
        if len(text) > _LONGEST or not (shape := _read_shape(digits, self.point)):
            return False
        form = number_form(shape.form(self.point))
        number = float(form.plain(text) if form else text)
        if not math.isfinite(number):
            return False
        self.rows += rows
        self.least, self.greatest = min(self.least, number), max(self.greatest, number)
        self.signs.update(shape.signs)
        self.units.update(filter(None, [shape.unit]))
        self.has_bare_numbers |= not shape.unit
        self.has_leading_zeros |= shape.is_padded
        self.has_codes |= shape.is_code
        return True

    @property
    def word(self) -> str:
        """A unit that is no sign, if any. Only the column's name can tell "12 kg" from "12B"."""
        return max((unit for unit in self.units if unit not in f"{CURRENCIES}%"), default="")

    @property
    def has_one_unit(self) -> bool:
        """Dollars and euros can't be added up."""
        return len({unit.removesuffix("s") for unit in self.units}) < 2

    @property
    def form(self) -> str:
        """For `Column.written`."""
        group = next((sign for sign in ",.'" if sign in self.signs), "")
        rest = self.signs - {group}
        after = {sign for sign in rest if sign in "%)-°" or sign.isalpha()}
        letters = self.word * after.issuperset(self.word)  # in their own order, for people to read
        ending = letters + "".join(sorted(after - set(letters), key=lambda sign: (sign == "-", sign)))
        return f"{''.join(sorted(rest - after))}1{group}234{self.point}5{ending}"


@lru_cache(4096)
def _read_shape(shape: str, point: str) -> _Shape | None:
    """`shape` has 9 for each digit but a leading zero."""
    if not (around := _AROUND.fullmatch(shape)):
        return None
    before, body, after = around.groups()
    digits, units = (
        _BODIES[point].fullmatch(body[0] + body[1:].replace("0", "9")),
        re.findall(_UNIT, f"{before} {after}"),
    )
    minuses = len(re.findall("[-+−(]", before + after))
    if not digits or minuses > 1 or len(units) > 1 or before.count("(") != after.count(")"):
        return None
    if units and "e" in body.lower():  # taking the unit's letters out could take the exponent's too
        return None
    signs = {*before.replace("-", "").replace("+", ""), *after, *(digits[1] or "")}
    whole = body.partition(point)[0]
    is_phone = "+" in before and body.count("9") >= _SHORTEST_PHONE
    is_code = is_phone or whole.count("9") > _EXACT_DIGITS
    return _Shape("".join(sorted(signs)), "".join(units).lower(), body.startswith("09"), is_code)
