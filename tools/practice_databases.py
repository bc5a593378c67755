"""Builds the invented databases that practice_databases.toml describes."""

import datetime as dt
import sqlite3
import tomllib
from contextlib import closing
from pathlib import Path
from random import Random

from askaloud.training.examples import DEFAULT_TODAY

GIVEN = "Amara Bertil Celia Dmitri Esme Farid Greta Hugo Ines Jonas Keiko Lionel Mirela Nadia Oskar Petra"
FAMILY = (
    "Abara Brandt Castell Dunne Eklund Farrow Gallo Hinds Iqbal Jansen Kovac Lorne Moreau Novak Okafor Pryce"
)
TOWNS = "Leeds Porto Ghent Tartu Cork Malmo"
FIRMS = "Alder Birch Cobalt Dovetail Ember Flint Granite Harrow Indigo Juniper Kestrel Larch Marlin Nimbus"
FIRST_DAY, LAST_DAY = dt.date(2019, 1, 1), DEFAULT_TODAY
EMPTY_SHARE = 0.2


def build_all(root: Path) -> list[Path]:
    """A folder for each database."""
    firms = tomllib.loads(Path(__file__).with_suffix(".toml").read_text())
    for firm, tables in firms.items():
        (root / firm).mkdir(parents=True)
        with closing(sqlite3.connect(root / firm / "data.sqlite")) as database, database:
            fill(database, tables, Random(firm))
    return [root / firm for firm in firms]


def fill(database: sqlite3.Connection, tables: dict[str, str], random: Random) -> None:
    sizes = {table: int(line.partition(";")[0]) for table, line in tables.items()}
    for table, line in tables.items():
        columns = dict(column.split(" ", 1) for column in line.split("; ")[1:])
        declared = (f"{name} {declaration(kind.removesuffix('?'))}" for name, kind in columns.items())
        database.execute(f"CREATE TABLE {table} ({', '.join(declared)})")
        rows = ([value(kind, n, sizes, random) for kind in columns.values()] for n in range(sizes[table]))
        database.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(columns))})", rows)


def declaration(kind: str) -> str:
    if kind.startswith(">"):
        return f"INTEGER REFERENCES {kind[1:]}"
    plain = {"id": "INTEGER PRIMARY KEY", "date": "DATE", "born": "DATE", "flag": "BOOLEAN"}
    return plain.get(kind, "NUMERIC" if ".." in kind else "TEXT")


def value(kind: str, row: int, sizes: dict[str, int], random: Random) -> object:
    if kind.endswith("?"):
        return None if random.random() < EMPTY_SHARE else value(kind[:-1], row, sizes, random)
    if kind.startswith(">"):  # unevenly, and never the last row, so that "most" and "none" have answers
        return int(random.triangular(1, sizes[kind[1:]], 1))
    if kind.startswith("="):
        return kind[1:].split("|")[row]
    if ".." in kind:
        low, high = kind.split("..")
        return round(random.uniform(float(low), float(high)), 2 if "." in low else None)
    values = {
        "id": row + 1,
        "flag": random.random() < 0.3,
        "date": str(FIRST_DAY + (LAST_DAY - FIRST_DAY) * random.random()),
        "born": str(dt.date(1958, 1, 1) + dt.timedelta(random.randrange(16_000))),
        "@given": random.choice(GIVEN.split()),
        "@family": random.choice(FAMILY.split()),
        "@town": random.choice(TOWNS.split()),
        "@firm": f"{FIRMS.split()[row % 14]} {random.choice(('Works', 'Group', 'Brothers'))}",
    }
    return values.get(kind, random.choice(kind.split("|")))
