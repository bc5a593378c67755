"""Tell secrets by their shape."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from askaloud.core.secrets import CARD, DIGEST, IBAN, SECRET_VALUE

_SECRET, _CARD, _IBAN, _DIGEST = map(re.compile, (SECRET_VALUE, CARD, IBAN, DIGEST))
_RANDOM = re.compile(rf"{DIGEST}|(?=.*\d)(?=.*[A-Z])(?=.*[a-z])[A-Za-z0-9+/]{{32,}}=*")
_JUMBLE = re.compile(r"(?=.*[A-Z])(?=.*[a-z])[A-Za-z0-9+/_-]{20,}=*")
_RUN = re.compile(r"[A-Z]?[a-z]+|[A-Z]+|\d+")  # as a word in "QuarterlyReport2024" is one
_LONGEST_RANDOM_RUNS = 3  # on average; those of random letters and digits are about two long
_LONG_NUMBER = re.compile(r"(?:\D{0,6}\d){8,}\D?")
_TOKEN = re.compile(r"(?=.*\d)(?=.*[A-Za-z])\S{12,}|[A-Z2-7]{16,}|\d(?:[ -]?\d){12,}")
_SHORTEST = 8  # of any secret that its shape gives away


@dataclass(slots=True)
class SecretCount:
    """How many of a column's distinct values look like secrets."""

    certain: int = 0
    checked: int = 0  # card and bank numbers whose check digits are right
    unchecked: int = 0  # those whose check digits are wrong

    def take(self, texts: Iterable[str]) -> None:
        for match in filter(None, map(_SECRET.search, (text for text in texts if len(text) >= _SHORTEST))):
            text = match[0]
            if not _DIGEST.fullmatch(text) and (number := _IBAN.search(text) or _CARD.search(text)):
                is_right = _has_right_check_digits(re.sub("[ -]", "", number[0]))
                self.checked += is_right
                self.unchecked += not is_right
            else:
                self.certain += 1

    @property
    def total(self) -> int:
        """One long serial number in ten passes a card's check by chance."""
        return self.certain + (self.checked if self.checked > self.unchecked else 0)


def _has_right_check_digits(number: str) -> bool:
    if not number.isdigit():  # ISO 13616
        return int("".join(str(int(sign, 36)) for sign in number[4:] + number[:4])) % 97 == 1
    digits = [int(digit) for digit in reversed(number)]  # Luhn's check
    return (sum(digits[::2]) + sum(sum(divmod(2 * digit, 10)) for digit in digits[1::2])) % 10 == 0


def are_random(sample: Iterable[object]) -> bool:
    """Digests and random keys. Row ids look the same, so this alone makes no secret of a key."""
    return _mostly(_RANDOM.fullmatch, sample)


def are_jumbles(sample: Iterable[object]) -> bool:
    """Long runs of letters and digits that no person would have chosen."""

    def is_jumble(text: str) -> bool:
        return bool(_JUMBLE.fullmatch(text)) and len(_RUN.findall(text)) * _LONGEST_RANDOM_RUNS > len(text)

    return _mostly(is_jumble, sample)


def are_long_numbers(sample: Iterable[object]) -> bool:
    return _mostly(_LONG_NUMBER.fullmatch, sample)


def are_tokens(sample: Iterable[object]) -> bool:
    """Long, with no words in them: secrets, if their column's name hints at it."""
    return _mostly(_TOKEN.fullmatch, sample)


def _mostly(is_so: Callable[[str], object], sample: Iterable[object]) -> bool:
    fits = [bool(is_so(str(value))) for value in sample if value != ""]
    return any(fits) and 2 * sum(fits) >= len(fits)
