"""Word lists, as editors and spreadsheets save them: a key, a tab, then phrases with commas between."""

import csv
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from askaloud.pipeline.records import read_text
from askaloud.support.errors import DomainError

_HEADING = re.compile(r"alias(es)?|phrases?|synonyms?|words|other names", re.IGNORECASE)
_OTHER_SEPARATOR = re.compile(r"[;,|]|  ")


def word_list(path: Path) -> Iterator[tuple[str, list[str]]]:
    """Each line's key and its phrases."""
    rows = list(_rows(path))
    if len(rows) > 1 and len(rows[0][1]) == 1 and _stands_apart([number for number, _ in rows]):
        raise DomainError(f"{path}, line {rows[0][0]} looks like a title. Put # before it.")
    listing = any("," in cell for _, cells in rows for cell in cells[1:2])
    for index, (number, (key, *cells)) in enumerate(rows):
        listed = unicodedata.normalize("NFC", ",".join(cells))
        phrases = [" ".join(phrase.split()) for phrase in re.split("[,;|\n]", listed)]
        if not key:
            raise DomainError(f"{path}, line {number}: the first field is empty.")
        if listing and any(cells[1:]):  # it may hold more phrases, or remarks
            raise DomainError(f"{path}, line {number} has a third column. Put all phrases in the second.")
        if index or not (len(phrases) == 1 and _HEADING.fullmatch(phrases[0])):
            yield key, [bare for phrase in phrases if (bare := phrase.strip('"“” '))]


def folded(value: object) -> str:
    """Makes a typed key equal the stored value, whatever their case, spaces and Unicode form."""
    return " ".join(unicodedata.normalize("NFKC", str(value)).replace("’", "'").casefold().split())


def _rows(path: Path) -> Iterator[tuple[int, list[str]]]:
    """The rows that are neither blank nor comments, with their line numbers."""
    # Comments go first: a quote in one opens nothing.
    lines = ["\n" if line.lstrip().startswith("#") else f"{line}\n" for line in read_text(path).split("\n")]
    reader = csv.reader(lines, delimiter="\t", skipinitialspace=True)
    end = 0
    try:
        for row in reader:
            number, end = end + 1, reader.line_num
            cells = [cell.strip() for cell in row]
            if any("\t" in cell for cell in cells) or (end > number and end == len(lines)):
                raise DomainError(f"{path}, line {number}: a quote is not closed, or has a tab inside it.")
            if not any(cell.strip(",;") for cell in cells) or cells[0].startswith("#"):
                continue
            if len(cells) == 1 and _OTHER_SEPARATOR.search(cells[0]):
                raise DomainError(f"{path}, line {number}: a tab must follow the first field.")
            yield number, cells if any(cells[1:]) else cells[:1]
    except csv.Error as error:
        raise DomainError(f"{path}, line {end + 1} can't be read; check its quotes ({error}).") from error


def _stands_apart(numbers: list[int]) -> bool:
    """Whether a gap follows the first of these lines, and no other."""
    return len(numbers) > 2 and numbers[1] - numbers[0] > 1 and numbers[-1] - numbers[1] == len(numbers) - 2
