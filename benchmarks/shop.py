"""An invented shop, in each kind of file that askaloud reads."""

import csv
import datetime as dt
import sqlite3
from contextlib import closing
from itertools import cycle

import duckdb
import openpyxl
from names import invented

CUSTOMERS, ORDERS = 1000, 5000  # at scale 1
CITIES = ("Harrowmere", "Millbeck", "Oxcombe", "Stokewell")
SCHEMA = {
    "customers": "id INTEGER PRIMARY KEY, name TEXT, city TEXT, balance REAL",
    "orders": "id INTEGER PRIMARY KEY, customer_id INTEGER REFERENCES customers, placed DATE, amount REAL",
}


def tables(scale):
    """By name, each with its header first. Every customer has a name of their own."""
    count, cities = CUSTOMERS * scale, cycle(CITIES)
    first_day = dt.date(2023, 1, 1)
    rows = {
        "customers": [
            (n, name, next(cities), n * 7919 % 1000 + 0.5) for n, name in enumerate(invented(count), 1)
        ],
        "orders": [
            (n, n * 31 % count + 1, str(first_day + dt.timedelta(n % 730)), n * 613 % 400 + 0.25)
            for n in range(1, ORDERS * scale + 1)
        ],
    }
    return {name: [[part.split()[0] for part in SCHEMA[name].split(", ")], *rows[name]] for name in SCHEMA}


def as_sqlite(folder, scale):
    with closing(sqlite3.connect(path := folder / "shop.sqlite")) as database, database:
        for name, (header, *rows) in tables(scale).items():
            database.execute(f"CREATE TABLE {name} ({SCHEMA[name]})")
            database.executemany(f"INSERT INTO {name} VALUES ({', '.join('?' * len(header))})", rows)
    return path


def as_csv(folder, scale):
    for name, rows in tables(scale).items():
        with (folder / f"{name}.csv").open("w", newline="") as file:
            csv.writer(file).writerows(rows)
    return folder


def as_parquet(folder, scale):
    for path in list(as_csv(folder, scale).glob("*.csv")):
        duckdb.read_csv(str(path)).write_parquet(str(path.with_suffix(".parquet")))
        path.unlink()
    return folder


def as_duckdb(folder, scale):
    with duckdb.connect(path := folder / "shop.duckdb") as database:
        for table in as_csv(folder, scale).glob("*.csv"):
            database.read_csv(str(table)).create(table.stem)
    return path


def as_workbook(folder, scale):
    book = openpyxl.Workbook(write_only=True)
    for name, rows in tables(scale).items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path := folder / "shop.xlsx")
    return path


FORMATS = {
    "SQLite": as_sqlite,
    "CSV": as_csv,
    "Parquet": as_parquet,
    "DuckDB": as_duckdb,
    "Excel": as_workbook,
}
