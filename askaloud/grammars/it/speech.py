"""How figures are said in Italian."""

from askaloud.grammars.language import load_language

_NUMBERS, _ORDINALS, _MONTHS = map(load_language("it").names, ("numbers", "ordinals", "months"))
_SCALES = ((10**9, "un miliardo", "miliardi"), (10**6, "un milione", "milioni"), (1000, "mille", "mila"))


def cardinal(number: int) -> str:
    """Hundreds and thousands stand apart, since no recognizer's vocabulary has every compound."""
    if number in _NUMBERS:
        return _NUMBERS[number]
    if number < 100:
        tens, unit = _NUMBERS[number - number % 10], _NUMBERS[number % 10]
        return (tens[:-1] if unit[0] in "ou" else tens) + unit.replace("tre", "tré")
    if number < 1000:
        count, rest = divmod(number, 100)
        head = "cento" if count == 1 else f"{_NUMBERS[count]}cento"
    else:
        size, one, many = next(scale for scale in _SCALES if number >= scale[0])
        count, rest = divmod(number, size)
        head = one if count == 1 else f"{cardinal(count)} {many}"
    return f"{head} {cardinal(rest)}" if rest else head


everyday = cardinal


def ordinal(number: int) -> str:
    if number in _ORDINALS:
        return _ORDINALS[number]
    word = cardinal(number).replace(" ", "").replace("é", "e")
    return (word if word.endswith(("tre", "sei")) else word[:-1]) + "esimo"


def label(digits: str) -> str:
    if digits[0] == "0" or len(digits) > 4:
        return " ".join(_NUMBERS[int(digit)] for digit in digits)
    return cardinal(int(digits))


def clock(hour: int, minute: int) -> str:
    return cardinal(hour) + (f" e {cardinal(minute)}" if minute else "")


def date(year: int | None, month: int, day: int) -> str:
    return f"{'primo' if day == 1 else cardinal(day)} {_MONTHS[month]}" + (
        f" {cardinal(year)}" if year else ""
    )
