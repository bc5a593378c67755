"""How figures are said in English."""

import re

from askaloud.grammars.language import load_language

_NUMBERS, _ORDINALS, _MONTHS = map(load_language("en").names, ("numbers", "ordinals", "months"))
_SCALES = ((10**9, "billion"), (10**6, "million"), (1000, "thousand"), (100, "hundred"))


def cardinal(number: int) -> str:
    if number in _NUMBERS:
        return _NUMBERS[number]
    for size, name in _SCALES:
        if number >= size:
            count, rest = divmod(number, size)
            return f"{cardinal(count)} {name}" + (f" {cardinal(rest)}" if rest else "")
    return f"{_NUMBERS[number - number % 10]} {_NUMBERS[number % 10]}"


def everyday(number: int) -> str:
    """As in talk: "a hundred and twenty", "fifteen hundred"."""
    if 1100 <= number < 2000:
        return f"{cardinal(number // 100)} hundred" + (
            f" and {cardinal(number % 100)}" if number % 100 else ""
        )
    joined = re.sub(r"(hundred|thousand(?!.* hundred)) (?!thousand|[mb]illion)", r"\1 and ", cardinal(number))
    return re.sub(r"^one (?=hundred|thousand|[mb]illion)", "a ", joined)


def ordinal(number: int) -> str:
    *head, last = cardinal(number).split()
    endings = {_NUMBERS[value]: word for value, word in _ORDINALS.items()}
    return " ".join([*head, endings.get(last, f"{last}th")])


def label(digits: str) -> str:
    """A number that names something, or a year, is said in pairs: "eight thirty eight"."""
    number = int(digits)
    if len(digits) == 4 and digits[0] == "0" != digits[1]:
        return f"oh {label(digits[1:])}"
    if (number % 1000 and len(digits) > 4) or digits[0] == "0":
        return " ".join(_NUMBERS[int(digit)] for digit in digits)
    if number < 100 or number % 1000 == 0 or 2000 < number < 2010:
        return cardinal(number)
    return clock(*divmod(number, 100)) if number % 100 else f"{cardinal(number // 100)} hundred"


def clock(hour: int, minute: int) -> str:
    if not minute:
        return cardinal(hour) + (" hundred" if hour > 12 else "")
    return f"{cardinal(hour)} {'oh ' * (minute < 10)}{cardinal(minute)}"


def date(year: int | None, month: int, day: int) -> str:
    return f"{_MONTHS[month]} {ordinal(day)}" + (f" {label(str(year))}" if year else "")
