"""Make DuckDB tables of CSV, TSV, Excel and Parquet files.

Only plain numbers get a type. Dates, flags and formatted amounts stay text, so that the survey decides from
all their values, as it does for any database.
"""

import csv
import datetime as dt
import re
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path

import duckdb
from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from askaloud.core.written import MISSING, NUMERAL
from askaloud.sqlgen.connection import PARQUET, WORKBOOKS
from askaloud.sqlgen.engines.grid import TOP, Row, table_in
from askaloud.support.errors import DatabaseError

_SEPARATORS = ",;\t|"
# For loading one table, or DuckDB would keep all that it has read. It needs about 4 MB for each column.
_MEGABYTES, _MEGABYTES_A_COLUMN = 200, 8
_WHOLE = "-?(0|[1-9][0-9]{0,17})"
_FRACTION = "-?(0|[1-9][0-9]{0,14})?([.][0-9]+)?([eE][-+][0-9]+)?"
_MAY_BE_THOUSANDS = "-?[1-9][0-9]{0,2}([.][0-9]{3})?"  # 1.234
_UNNAMED_SHEET = re.compile(r"(?i)(sheet|foglio|tabelle|feuil|hoja|blad) ?\d*")


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def text_literal(text: object) -> str:
    return "'" + str(text).replace("'", "''") + "'"


def load_tables(database: duckdb.DuckDBPyConnection, files: Sequence[Path]) -> None:
    sources: dict[str, Path] = {}

    def claim(name: str, file: Path) -> str:
        name = _tidy_name(name) or "data"
        if name.casefold() in sources:
            raise DatabaseError(
                f"Both {sources[name.casefold()]} and {file} give a table {name}. Rename one."
            )
        sources[name.casefold()] = file
        return name

    for file in files:
        try:
            if file.suffix.lower() in PARQUET:
                # A view reads the file at each question, so it may be larger than memory. But to find a path
                # that looks like a pattern, DuckDB must list folders, which it soon may not.
                kind = "VIEW" if _only(file) == text_literal(file) else "TABLE"
                database.execute(
                    f"CREATE {kind} {quoted(claim(file.stem, file))} AS FROM read_parquet({_only(file)})"
                )
            elif file.suffix.lower() in WORKBOOKS:
                for name, rows in _sheets(file):
                    _load(database, claim(name, file), rows, f"{file}, sheet {name}")
            else:
                _load(database, claim(file.stem, file), _text_rows(file), str(file))
        except UnicodeDecodeError:
            raise DatabaseError(f"{file} is not UTF-8 text. Save it as UTF-8.") from None
        except (duckdb.Error, CalamineError, OSError, csv.Error) as error:
            cause = getattr(error, "strerror", None) or str(error).partition("\n")[0].rstrip(".")
            raise DatabaseError(f"Can't read {file}: {cause}.") from None
    if not sources:
        raise DatabaseError(f"{files[0]} has no table: all its sheets are empty.")


def _only(file: Path) -> str:
    """DuckDB takes a path for a pattern."""
    return text_literal(re.sub(r"([\[*?])", r"[\1]", str(file)))


def _sheets(file: Path) -> Iterator[tuple[str, Iterable[Row]]]:
    """Each sheet that has a table, by its name. One that is still called Sheet1 takes the file's."""
    has_merges = file.suffix.lower() != ".ods"
    with CalamineWorkbook.from_path(str(file)) as workbook:
        names = [
            sheet.name for sheet in workbook.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible
        ]
        sheets = [workbook.get_sheet_by_name(name, load_merged_cells=has_merges) for name in names]
        sheets = [sheet for sheet in sheets if sheet.height > 1 and sheet.width > 1] or [
            sheet for sheet in sheets if sheet.height > 1
        ]
        for sheet in sheets:
            rows = [[_cell_text(cell) for cell in row] for row in sheet.to_python(skip_empty_area=False)]
            # A label that is merged down its column speaks for each of those rows. An amount counts once.
            for (top, left), (bottom, right) in sheet.merged_cell_ranges if has_merges else ():
                for row in rows[top + 1 : bottom + 1] if left == right < len(rows[0]) else ():
                    row[left] = "" if re.fullmatch(NUMERAL, rows[top][left]) else rows[top][left]
            yield (
                file.stem if sheet is sheets[0] and _UNNAMED_SHEET.fullmatch(sheet.name) else sheet.name,
                rows,
            )


def _cell_text(cell: object) -> str:
    if isinstance(cell, float):  # Excel has no other kind of number, and shows 15 digits of one
        return re.sub(
            r"\.\d{3}$", r"\g<0>0", f"{cell:.15g}"
        )  # a fourth decimal says that 1.234 is no thousand
    return str(cell.total_seconds() if isinstance(cell, dt.timedelta) else cell)


def _text_rows(file: Path) -> Iterator[Row]:
    """DuckDB's own reader either rejects a short row, or silently drops all after a quote that stays open."""

    def merit(separator: str) -> tuple[int, int]:
        """How many rows it cuts into the same number of cells."""
        text.seek(0)
        widths = [len(row) for row in csv.reader(islice(text, TOP), delimiter=separator) if len(row) > 1]
        return max(((widths.count(width), width) for width in widths), default=(0, 0))

    with file.open(encoding="utf-8-sig", newline="") as text:
        separator = max(_SEPARATORS, key=merit)
        text.seek(0)
        rows = csv.reader(text, delimiter=separator, skipinitialspace=True, strict=True)
        start = 1
        try:
            for row in rows:
                yield row
                start = rows.line_num + 1
        except csv.Error as error:
            raise DatabaseError(f"{file}, line {start} can't be read; check its quotes ({error}).") from None


def _load(database: duckdb.DuckDBPyConnection, table: str, rows: Iterable[Row], source: str) -> None:
    header, records = table_in(rows, source)
    cells = [f"c{number}" for number in range(len(header))]
    types = ", ".join(f"{cell}: 'VARCHAR'" for cell in cells)
    with tempfile.TemporaryDirectory() as folder:  # a file is by far the quickest way into DuckDB
        with Path(folder, "rows.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(records)
        database.execute(f"""
            SET memory_limit = '{_MEGABYTES + _MEGABYTES_A_COLUMN * len(cells)}MB';
            CREATE TEMPORARY VIEW cells AS
            SELECT {", ".join(f"nullif(trim({cell}), '') AS {cell}" for cell in cells)}
            FROM read_csv({_only(Path(file.name))}, auto_detect = false, header = false, new_line = '\\r\\n',
                delim = ',', quote = '"', escape = '"', columns = {{{types}}})
        """)
        columns = ", ".join(_columns(database, [_tidy_name(name) for name in header], source))
        database.execute(f"CREATE TABLE {quoted(table)} AS SELECT {columns} FROM temp.cells")
        database.execute("DROP VIEW temp.cells; RESET memory_limit")


def _columns(database: duckdb.DuckDBPyConnection, header: Sequence[str], source: str) -> Iterator[str]:
    missing = ", ".join(map(text_literal, sorted(MISSING)))
    values = [
        f"CASE WHEN lower(c{number}) NOT IN ({missing}) THEN c{number} END" for number in range(len(header))
    ]
    shapes = (_WHOLE, _FRACTION, _MAY_BE_THOUSANDS)
    tests = (
        ", ".join(f"bool_and(regexp_full_match(v{n}, '{shape}'))" for shape in shapes)
        for n in range(len(values))
    )
    named = ", ".join(f"{value} AS v{number}" for number, value in enumerate(values))
    (fits,) = database.execute(
        f"SELECT [{'], ['.join(tests)}] FROM (SELECT {named} FROM temp.cells)"
    ).fetchall()
    seen = set()
    for number, (name, (whole, fraction, doubtful)) in enumerate(zip(header, fits, strict=True)):
        if not name and whole is None:
            continue
        name = name or f"column {number + 1}"  # as the index that pandas writes
        if name.casefold() in seen:
            raise DatabaseError(f"{source} has two columns named {name}. Rename one.")
        seen.add(name.casefold())
        kind = "BIGINT" if whole else "DOUBLE" if fraction and not doubtful else ""
        yield f"({values[number]})::{kind} AS {quoted(name)}" if kind else f"c{number} AS {quoted(name)}"


def _tidy_name(name: str) -> str:
    """On one line, and without a byte order mark."""
    return " ".join(name.replace("\ufeff", " ").split())
