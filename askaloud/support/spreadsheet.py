"""CSV in which a spreadsheet finds no formula."""

import csv
import io
import re
from collections.abc import Iterable

# A spreadsheet set to split at semicolons or tabs ignores our quotes, so a cell can begin there too.
_FORMULA = re.compile(r"\A(?=\s*[=+\-@＝＋－＠]|[\t\r])|(?<=[;\t\r\n])(?=[ \"]*(?:[=@]|[+\-]\S))")


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """Text that would be run as a formula gets an apostrophe before it. Numbers stay numbers."""
    text = io.StringIO()
    csv.writer(text).writerows(
        [_FORMULA.sub("'", cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return text.getvalue()
