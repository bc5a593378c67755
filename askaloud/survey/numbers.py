"""Numbers that are stored as text: how they are written, and how far they range."""

import math
import re
from dataclasses import dataclass, field
from functools import lru_cache

from askaloud.core.written import NUMERAL, number_form

_CURRENCIES = "$€£¥₹"
_SPACES = " \xa0\u202f"
_AROUND = re.compile(
    rf"(\(?)([-+−]?)([{_CURRENCIES}]?)([{_SPACES}]?)([-+−]?)(.*?)([{_SPACES}]?)([{_CURRENCIES}%]?)(\)?)"
)
_BODIES = {  # by the decimal mark. India groups digits in twos before the last three.
    ".": re.compile(rf"{NUMERAL}|9{{1,3}}([,'{_SPACES}])(?:99\1)*(?:999\1)*999(?:\.9+)?"),
    ",": re.compile(rf"[09]9*(?:,9+)?|9{{1,3}}([.'{_SPACES}])(?:999\1)*999(?:,9+)?"),
}
_NINES = str.maketrans("012345678", "9" * 9)
_EXACT_DIGITS = 16  # a double holds a Unix time in microseconds, and no longer number


@dataclass(slots=True)
class NumberReading:
    """The texts of a column that are numbers, if `point` is the decimal mark."""

    point: str
    rows: int = 0
    least: float = math.inf
    greatest: float = -math.inf
    signs: set[str] = field(default_factory=set)  # all that stands among the digits, but for the decimal mark
    has_codes: bool = False  # a leading zero, or too many digits for an amount

    def take(self, text: str, rows: int) -> bool:
        shape = text[0] + text[1:].translate(_NINES) if text[0] == "0" else text.translate(_NINES)
        if not (found := _read_shape(shape, self.point)):
            return False
        signs, is_code = found
        form = number_form(f"{signs}1234{self.point}5")
        number = float(form.plain(text) if form else text)
        if not math.isfinite(number):
            return False
        self.rows += rows
        self.least, self.greatest = min(self.least, number), max(self.greatest, number)
        self.signs.update(signs)
        self.has_codes |= is_code
        return True

    @property
    def has_one_unit(self) -> bool:
        """Dollars and euros can't be added up."""
        return len(self.signs & {*_CURRENCIES, "%"}) < 2

    @property
    def form(self) -> str:
        """For `Column.written`."""
        group = next((sign for sign in ",.'" if sign in self.signs), "")
        after = {sign for sign in self.signs if sign in "%)"}
        before = self.signs - after - {group}
        return f"{''.join(sorted(before))}1{group}234{self.point}5{''.join(sorted(after))}"


@lru_cache(4096)
def _read_shape(shape: str, point: str) -> tuple[str, bool] | None:
    """The signs to take out of a number, and whether it is a code. Its digits are 9, but a leading zero."""
    if not (around := _AROUND.fullmatch(shape)):
        return None
    opening, sign, currency, space, late_sign, body, late_space, unit, closing = around.groups()
    digits = _BODIES[point].fullmatch(body)
    if not digits or body[0] in "+-" or bool(opening) != bool(closing) or len(opening + sign + late_sign) > 1:
        return None
    signs = {
        opening,
        currency,
        space,
        late_space,
        unit,
        closing,
        digits[1] or "",
        *({sign, late_sign} & {"−"}),
    }
    is_phone = sign == "+" and body.count("9") > 6
    is_code = body.startswith("09") or is_phone or body.partition(point)[0].count("9") > _EXACT_DIGITS
    return "".join(sorted(signs)), is_code
