"""Word lists, as editors and spreadsheets save them: a key, a tab, then phrases with commas between."""

import csv
import re
import unicodedata
from collections.abc import Collection, Iterator
from pathlib import Path

from askaloud.pipeline.records import read_text
from askaloud.support.errors import DomainError

_HEADING = re.compile(r"alias(es)?|phrases?|synonyms?|words|other names", re.IGNORECASE)
_KEY_HEADING = re.compile(r"(stored )?(values?|keys?|names?|codes?|sets?|terms?)", re.IGNORECASE)
_OTHER_SEPARATOR = re.compile(r"[;,|]|  ")
_TITLE_ROWS = 1  # above a header; any more are likelier to be entries


def word_list(path: Path, stored: Collection[str] = ()) -> Iterator[tuple[str, list[str]]]:
    """Each line's key and its phrases. `stored` are the values, folded, that the keys should be among."""
    rows = _without_header(list(_rows(path, stored)))
    if _is_swapped([cells for _, cells in rows], stored):
        raise DomainError(
            f"{path} has its columns the wrong way round. Put the value first, then its phrases."
        )
    if len(rows) > 1 and len(rows[0][1]) == 1 and _stands_apart([number for number, _ in rows]):
        raise DomainError(f"{path}, line {rows[0][0]} looks like a title. Put # before it.")
    listing = any("," in cell for _, cells in rows for cell in cells[1:2])
    for number, (key, *cells) in rows:
        listed = unicodedata.normalize("NFC", ",".join(cells))
        phrases = [" ".join(phrase.split()) for phrase in re.split("[,;|\n]", listed)]
        if not key:
            raise DomainError(f"{path}, line {number}: the first field is empty.")
        if listing and any(cells[1:]):  # it may hold more phrases, or remarks
            raise DomainError(f"{path}, line {number} has a third column. Put all phrases in the second.")
        yield key, [bare for phrase in phrases if (bare := phrase.strip('"“” '))]


def _without_header(rows: list[tuple[int, list[str]]]) -> list[tuple[int, list[str]]]:
    """A header may be repeated, and a title or a row of groups may stand above it."""

    def is_header(place: int, cells: list[str]) -> bool:
        has_heading = len(cells) > 1 and _HEADING.fullmatch(cells[1]) and not any(cells[2:])
        return bool(has_heading and (place == 0 or _KEY_HEADING.fullmatch(cells[0])))

    headers = [place for place, (_, cells) in enumerate(rows) if is_header(place, cells)]
    start = headers[0] if headers and headers[0] <= _TITLE_ROWS else 0
    return [row for place, row in enumerate(rows) if place >= start and place not in headers]


def _is_swapped(rows: list[list[str]], stored: Collection[str]) -> bool:
    pairs = [cells for cells in rows if len(cells) > 1]
    if any(_HEADING.fullmatch(cells[0]) and _KEY_HEADING.fullmatch(cells[1]) for cells in pairs[:1]):
        return True
    firsts, seconds = ([folded(cells[place]) in stored for cells in pairs] for place in (0, 1))
    return not any(firsts) and 2 * sum(seconds) > len(pairs) > 1


def folded(value: object) -> str:
    """Makes a typed key equal the stored value, whatever their case, spaces and Unicode form."""
    return " ".join(unicodedata.normalize("NFKC", str(value)).replace("’", "'").casefold().split())


def _rows(path: Path, stored: Collection[str]) -> Iterator[tuple[int, list[str]]]:
    """The rows that are neither blank nor comments, with their line numbers."""

    def is_comment(text: str) -> bool:
        """ "#2 pencil" is a value, and so is any that the database holds."""
        return bool(re.match(r"\s*#(?!\d)", text)) and folded(text.partition("\t")[0]) not in stored

    # Comments go first: a quote in one opens nothing.
    lines = ["\n" if is_comment(line) else f"{line}\n" for line in read_text(path).split("\n")]
    reader = csv.reader(lines, delimiter="\t", skipinitialspace=True)
    end = 0
    try:
        for row in reader:
            number, end = end + 1, reader.line_num
            cells = [cell.strip() for cell in row]
            if any("\t" in cell for cell in cells) or (end > number and end == len(lines)):
                raise DomainError(f"{path}, line {number}: a quote is not closed, or has a tab inside it.")
            if not any(cell.strip(",;") for cell in cells) or is_comment(cells[0]):
                continue
            if len(cells) == 1 and _OTHER_SEPARATOR.search(cells[0]):
                raise DomainError(f"{path}, line {number}: a tab must follow the first field.")
            yield number, cells if any(cells[1:]) else cells[:1]
    except csv.Error as error:
        raise DomainError(f"{path}, line {end + 1} can't be read; check its quotes ({error}).") from error


def _stands_apart(numbers: list[int]) -> bool:
    """Whether a gap follows the first of these lines, and no other."""
    return len(numbers) > 2 and numbers[1] - numbers[0] > 1 and numbers[-1] - numbers[1] == len(numbers) - 2
