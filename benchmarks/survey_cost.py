"""The CPU time and peak memory of a survey, on invented databases.

python benchmarks/survey_cost.py [--rows 10000000] [--kinds sqlite parquet csv] [--postgresql URL]
"""

import argparse
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from sql_cost import on_postgresql

from askaloud.core.domain import Domain
from askaloud.sqlgen.database import SURVEY_SECONDS, Database
from askaloud.survey.survey import survey

COUNTING = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {})"
SALE = """
    i AS id, i % 50 + 1 AS shop_id, 'Buyer ' || (i * 7919 % 200003) AS buyer, i * 31 % 9973 / 4.0 AS amount,
    {} AS sold_at, CASE WHEN i % 3 = 0 THEN 'Y' ELSE 'N' END AS paid
"""


def wide(path: Path) -> None:
    """60 tables of 10 columns and 1,000 rows, each referring to the one before, with no declared keys."""
    with closing(sqlite3.connect(path)) as database:
        for n in range(60):
            database.execute(f"""
                CREATE TABLE part{n} AS {COUNTING.format(1000)}
                SELECT i AS id, 'Part {n} ' || i AS name, i % 900 + 1 AS part{max(n - 1, 0)}_id,
                    i / 4.0 AS weight, 'Town ' || (i % 40) AS city, date(2459000 + i) AS made,
                    i % 2 AS active, '' || (i % 70) AS price, 'Kind ' || (i % 5) AS kind,
                    'A remark on the part, number ' || i AS remark FROM n
            """)


def long(path: Path, rows: int) -> None:
    """One table of sales with six columns."""
    if path.suffix == ".sqlite":
        columns = SALE.format("datetime(1600000000 + i * 7, 'unixepoch')")
        with closing(sqlite3.connect(path)) as database:
            database.execute(f"CREATE TABLE sale AS {COUNTING.format(rows)} SELECT {columns} FROM n")
    else:
        import duckdb

        columns = SALE.format("make_timestamp((1600000000 + i * 7) * 1000000)")
        duckdb.execute(f"COPY (SELECT {columns} FROM range(1, {rows + 1}) n(i)) TO '{path}'")


def measure(place: str) -> None:
    start = time.process_time()
    with Database(Domain(Path()), place, seconds=SURVEY_SECONDS) as database:
        domain = survey(database).domain
    peak = next(line for line in Path("/proc/self/status").read_text().splitlines() if "VmHWM" in line)
    print(
        f"{Path(database.url).name}: {len(domain.tables)} tables, {len(domain.joins)} joins; "
        f"{time.process_time() - start:.2f} CPU seconds, {int(peak.split()[1]) // 1024} MB"
    )


def measure_apart(place: str) -> None:
    """In a process with a peak of its own."""
    subprocess.run([sys.executable, __file__, "--measure", place], check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=10_000_000)
    parser.add_argument("--kinds", nargs="*", default=["sqlite", "parquet", "csv"])
    parser.add_argument("--postgresql", metavar="URL", help="a server on which you may create a database")
    parser.add_argument("--measure", help="survey just this database")
    arguments = parser.parse_args()
    if arguments.measure:
        measure(arguments.measure)
        return
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, "wide.sqlite"), *(Path(folder, f"sale.{kind}") for kind in arguments.kinds)]
        for path in paths:
            wide(path) if path is paths[0] else long(path, arguments.rows)
            measure_apart(str(path))
            path.unlink()
    if arguments.postgresql:
        columns = SALE.format("to_timestamp(1600000000 + i * 7)")
        numbers = f"generate_series(1::bigint, {arguments.rows}) i"
        filling = f"CREATE UNLOGGED TABLE sale AS SELECT {columns} FROM {numbers}"
        with on_postgresql(arguments.postgresql, [filling, "ANALYZE"]) as url:
            measure_apart(url)


if __name__ == "__main__":
    main()
