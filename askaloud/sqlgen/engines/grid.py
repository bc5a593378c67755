"""Find the table among a spreadsheet's cells, between its title and its totals."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from askaloud.core.written import MISSING
from askaloud.support.errors import DatabaseError

Row = Sequence[str]

TOP = 50  # rows, among which the header must be
_TOTAL = re.compile(r"(?i)\s*((grand |sub-? ?)?totals?|sum):?\s*")
_REMARK = re.compile(r"(?i)[#*(`]|(source|notes?)\b|\S+ \S+ \S")
_FIGURE = re.compile(r"(?!(19|20)\d\d$)[-\d.,/: ]*\d")  # years are names, in a table with a column for each
_UNIT = re.compile(r"\D{1,12}")
_LETTER = re.compile(r"[^\W\d]")


def table_in(rows: Iterable[Row], source: str) -> tuple[list[str], Iterator[Row]]:
    """The columns' names, of which some may be empty, and the rows, all as wide."""
    rows = iter(rows)
    top = list(islice(rows, TOP))
    place = _header_place(top, source)
    header = [cell.strip() for cell in top[place]]
    while not header[-1]:
        header.pop()
    if not any(map(_LETTER.search, header)) or any(map(_FIGURE.fullmatch, header[:2])):
        raise DatabaseError(f"{source} has no header row. Put the columns' names above the first row.")
    start = place + 1 + _has_units(top[place + 1 :])
    return header, _records(enumerate(chain(top[start:], rows), start + 1), header, source)


def _has_units(rows: Sequence[Row]) -> bool:
    """Whether the first row gives units: it has only signs and short words, and only above figures."""
    if len(rows) < 2 or all(cell.strip().lower() in MISSING for cell in rows[0]):
        return False
    cells = ((unit.strip(), below.strip()) for unit, below in zip(rows[0], rows[1], strict=False))
    return all(_UNIT.fullmatch(unit) and _FIGURE.fullmatch(below) for unit, below in cells if unit)


def _filled(row: Row) -> list[str]:
    return [text for cell in row if (text := cell.strip())]


def _header_place(rows: Sequence[Row], source: str) -> int:
    """A title or a remark fills fewer cells than the header below it, or stands apart from the table."""
    counts = [len(_filled(row)) for row in rows]
    if not (most := max(counts, default=0)):
        raise DatabaseError(f"{source} is empty.")
    first, *later = (
        place for place, count in enumerate(counts) if 3 * count >= 2 * most and count >= min(most, 2)
    )
    is_apart = counts[first] < most and counts[first + 1] == 0
    return later[0] if is_apart else first


def _records(rows: Iterable[tuple[int, Row]], header: list[str], source: str) -> Iterator[Row]:
    """Without blank rows, repeats of the header, remarks at the end, and totals, which would count twice."""
    width, names = len(header), _filled(header)
    held: list[Row] = []  # rows that are records only if a sure one follows
    after_gap = False
    for number, row in rows:
        if len(row) != width:
            if _filled(row[width:]):
                raise DatabaseError(f"{source}, row {number} has more cells than its header.")
            row = [*row[:width], *[""] * (width - len(row))]
        cells = _filled(row)
        if not cells or cells == names:
            after_gap = not cells
            continue
        # A company may be called Total, but then its row has other words, or is full and not the last.
        is_total = _TOTAL.fullmatch(cells[0]) and not any(map(_LETTER.search, cells[1:]))
        if is_total and len(cells) < len(names):
            continue
        is_alone = len(cells) == 1 < len(names) and bool(row[0].strip())
        if is_total or (is_alone and (after_gap or held or _REMARK.match(cells[0]))):
            held.append(row)
        else:
            yield from held
            held.clear()
            yield row
        after_gap = False
