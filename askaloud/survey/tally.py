"""One pass over a column's distinct values, which keeps only what the survey's decisions need."""

import math
from collections.abc import Mapping
from decimal import Decimal
from heapq import nlargest
from typing import Any

import numpy as np
from numpy.typing import NDArray

from askaloud.core.written import MISSING, spelling_key
from askaloud.sqlgen.contents import Contents
from askaloud.sqlgen.schema import Census
from askaloud.survey.dates import DateTexts
from askaloud.survey.numbers import CURRENCIES, NumberTexts
from askaloud.survey.secrets import SecretCount

Hashes = NDArray[np.int64]  # sorted
SAMPLE_SIZE = 200  # values, which are enough to tell what most of a column looks like
MOST_NAMES = 500_000  # in one column; indexing more would take too much memory
_STRAYS_TO_GIVE_UP = 30  # distinct texts that are neither number nor date, if they are also the majority


class Tally:
    """Counts are of rows, unless they say otherwise."""

    def __init__(self, contents: Contents, rows: int) -> None:
        self.sample: list[Any] = []  # the commonest values first
        self.is_binary = False
        self.numbers = 0  # stored as numbers
        self.least, self.greatest = math.inf, -math.inf  # of those
        self.has_infinities = False  # or NaN
        self.texts = 0  # but for those that stand for no value
        self.missing = 0  # "n/a", empty text and the like
        self.is_padded = False
        self.dates = DateTexts()
        self.with_point, self.with_comma = NumberTexts("."), NumberTexts(",")
        self.wordy = 0  # texts with no digit in them
        self.strays = 0  # distinct texts that are neither number nor date
        self.secrets = SecretCount()
        self._known = self._distinct = self._blank = self._read = 0
        self._exact: list[Hashes] = []
        self._folded: list[Hashes] = []
        for batch in contents.batches:
            self._take(batch)
        self.census = contents.census or Census(rows, self._known, self._distinct, self._blank)
        self.is_whole = contents.census is None
        is_hashed = self.is_whole and self._distinct <= MOST_NAMES
        # Hashes stand for the values in the search for joins, which then needs no query.
        self.exact: Hashes | None = _sorted(self._exact) if is_hashed else None
        self.folded: Hashes | None = _sorted(self._folded) if is_hashed else None
        del self._exact, self._folded

    @property
    def is_words(self) -> bool:
        """It is plain already that the column holds neither numbers nor dates."""
        return self.strays > max(_STRAYS_TO_GIVE_UP, self._read // 2)

    @property
    def has_spellings(self) -> bool:
        return self.folded is not None and self.exact is not None and len(self.folded) < len(self.exact)

    def _take(self, batch: Mapping[Any, int]) -> None:
        self.sample += nlargest(SAMPLE_SIZE - len(self.sample), batch, key=batch.__getitem__)
        self._known += sum(batch.values())
        self._distinct += len(batch)
        self._blank += batch.get("", 0)
        self.is_binary |= any(type(value) is bytes for value in batch)
        numbers = [value for value in batch if type(value) in (int, float, Decimal)]
        finite = [number for number in numbers if math.isfinite(number)]
        self.numbers += sum(map(batch.__getitem__, numbers))
        self.has_infinities |= len(finite) < len(numbers)
        if finite:
            self.least, self.greatest = min(self.least, min(finite)), max(self.greatest, max(finite))
            self.secrets.take(str(number) for number in finite[:SAMPLE_SIZE] if type(number) is int)
        texts = [value for value in batch if type(value) is str]
        self.secrets.take([text for text in texts if not self._take_text(text, batch[text])])
        if self._distinct <= MOST_NAMES:
            keys = [str(int(number)) if number == int(number) else str(number) for number in finite]
            keys += [str(value) for value in batch if type(value) not in (int, float, Decimal, str)]
            texts = [text for text in texts if text.strip()]
            self._exact.append(np.fromiter(map(hash, keys + texts), np.int64))
            self._folded.append(np.fromiter(map(hash, [*keys, *map(_folded, texts)]), np.int64))

    def _take_text(self, stored: str, rows: int) -> bool:
        """Whether it is a date or no value at all, and so surely no secret."""
        text = stored.strip(" ")
        if text.lower().strip().lstrip(CURRENCIES).lstrip() in MISSING and text not in set(
            CURRENCIES
        ):  # "$ -" too
            self.missing += rows
            return True
        self.texts += rows
        if self.is_words:
            return False
        self._read += 1
        self.is_padded |= text != stored
        if self.dates.take(text, rows):
            return True
        has_digits = any(map(str.isdigit, text))
        if not (has_digits and self.with_point.take(text, rows) | self.with_comma.take(text, rows)):
            self.strays += 1
            self.wordy += 0 if has_digits else rows
        return False


def _folded(text: str) -> str:
    return spelling_key(text.removesuffix(".0"))  # as a spreadsheet writes a whole number


def _sorted(parts: list[Hashes]) -> Hashes:
    """Each once. `np.unique` would do, but takes long to load."""
    hashes = np.sort(np.concatenate([np.empty(0, np.int64), *parts]))
    return hashes.compress(np.diff(hashes, prepend=hashes[:1] - 1) != 0)
