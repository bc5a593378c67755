"""What our SQL costs beside hand-written SQL, on ten everyday shapes of question.

    python benchmarks/sql_cost.py [--rows N] [--duckdb] [--postgresql URL]

It makes a database of invented sales, in a temporary folder or as a database of its own on the PostgreSQL
server, and removes it afterwards. Each time is the least of several, taken in turn on the same connection.
The hand-written SQL gives the columns that our answer has.
"""

import argparse
import math
import sqlite3
import tempfile
import time
import uuid
from contextlib import closing, contextmanager
from pathlib import Path

import sqlalchemy as sa

from askaloud.core.domain import Column, Domain, Table
from askaloud.core.frame import Attribute, Frame, Ranking
from askaloud.core.notation import read_condition
from askaloud.sqlgen.agreeing import same_rows
from askaloud.sqlgen.database import Database

DOMAIN = Domain(
    Path(),
    joins=("sale.shop_id = shop.id", "sale.product_id = product.id"),
    tables={
        "sale": Table(show=("sale.day", "shop.name", "sale.quantity", "sale.amount")),  # it has no key
        "shop": Table(key=("shop.id",), name="shop.name", show=("shop.city",)),
        "product": Table(key=("product.id",), name="product.name", show=("product.price",)),
    },
    columns={
        "sale.revenue": Column(formula="quantity * product.price"),
        "sale.month": Column(target="sale.day", period="month"),
    },
)
SALES, AMOUNT = Attribute("sale.*", "count"), Attribute("sale.amount", "sum")
REVENUE = Attribute("sale.revenue", "sum")
IN_SHOP = "sale JOIN shop ON shop.id = shop_id"
OF_PRODUCT = "sale JOIN product ON product.id = product_id"


def where(text):
    return (read_condition(text),)


SHAPES = {
    "a total per shop": (
        Frame("sale", (AMOUNT,), group=("shop.id",)),
        f"SELECT shop.id, name, sum(amount) FROM {IN_SHOP} GROUP BY shop.id, name",
    ),
    "a count per city": (
        Frame("sale", (SALES,), group=("shop.city",)),
        f"SELECT city, count(*) FROM {IN_SHOP} GROUP BY city",
    ),
    "a count with a filter on another table": (
        Frame("sale", (SALES,), where("shop.city = 'city 3'")),
        f"SELECT count(*) FROM {IN_SHOP} WHERE city = 'city 3'",
    ),
    "a total per month": (
        Frame("sale", (AMOUNT,), group=("sale.month",)),
        "SELECT substr(CAST(day AS TEXT), 1, 7), sum(amount) FROM sale GROUP BY 1",
    ),
    "the top five by revenue": (
        Frame("product", group=("product.id",), order=(Ranking(REVENUE, True),), limit=5),
        f"SELECT product.id, name, sum(quantity * price) FROM {OF_PRODUCT} "
        "GROUP BY 1, 2 ORDER BY 3 DESC LIMIT 5",
    ),
    "the shop with the greatest total": (
        Frame("shop", group=("shop.id",), best=(Ranking(AMOUNT, True),)),
        f"SELECT shop.id, name, sum(amount) FROM {IN_SHOP} GROUP BY 1, 2 ORDER BY 3 DESC LIMIT 1",
    ),
    "the ten largest sales": (
        Frame("sale", order=(Ranking(Attribute("sale.amount"), True),), limit=10),
        f"SELECT day, name, quantity, amount FROM {IN_SHOP} ORDER BY amount DESC LIMIT 10",
    ),
    "products with a sale of some kind": (
        Frame("product", where=where("sale.amount > 1980000")),
        f"SELECT id, name, max(amount), price FROM {OF_PRODUCT} WHERE amount > 1980000 GROUP BY 1, 2, 4",
    ),
    "an average over those products": (
        Frame("product", (Attribute("product.price", "avg"),), where("sale.quantity > 5")),
        "SELECT avg(price) FROM product WHERE id IN (SELECT product_id FROM sale WHERE quantity > 5)",
    ),
    "products never sold": (
        Frame("product", where=where("not sale.product_id known")),
        "SELECT id, name FROM product WHERE id NOT IN (SELECT product_id FROM sale)",
    ),
}


def filling(rows, day):
    def numbers(count):
        series = f"s(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM s WHERE n < {count})"
        return f"(WITH RECURSIVE {series} SELECT n FROM s)"

    wide = f"SELECT CAST(a.n * 1000 + b.n AS BIGINT) AS n FROM {numbers(rows // 1000)} a, {numbers(1000)} b"
    return [
        "CREATE TABLE shop (id INTEGER PRIMARY KEY, name TEXT, city TEXT)",
        "CREATE TABLE product (id INTEGER PRIMARY KEY, name TEXT, price INTEGER)",
        "CREATE TABLE sale (day DATE, shop_id INTEGER, product_id INTEGER, quantity INTEGER, amount INTEGER)",
        f"INSERT INTO shop SELECT n, 'shop ' || n, 'city ' || (n % 12) FROM {numbers(60)} x",
        f"INSERT INTO product SELECT n, 'product ' || n, 1 + n * 37 % 4999 FROM {numbers(2000)} x",
        f"INSERT INTO sale SELECT {day}, 1 + n * 7 % 59, 1 + n * 31 % 1987, 1 + n % 9, "
        f"n * 7919 % 2000003 FROM ({wide}) x",
        "ANALYZE",
    ]


DAY = "DATE '2023-01-01' + CAST(n % 730 AS INTEGER)"


@contextmanager
def on_postgresql(server_url, statements):
    """The URL of a new database that the statements fill, which is dropped afterwards."""
    import psycopg

    name = f"askaloud_cost_{uuid.uuid4().hex}"
    url = sa.make_url(server_url).set(database=name).render_as_string(hide_password=False)
    with psycopg.connect(server_url, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
        try:
            with psycopg.connect(url, autocommit=True) as connection:
                for statement in statements:
                    connection.execute(statement)
            yield url
        finally:
            server.execute(f"DROP DATABASE {name} WITH (FORCE)")


@contextmanager
def made(args):
    """The URL of a filled database."""
    if args.postgresql:
        with on_postgresql(args.postgresql, filling(args.rows, DAY)) as url:
            yield url
        return
    with tempfile.TemporaryDirectory() as folder:
        if args.duckdb:
            import duckdb

            path, connect, day = f"{folder}/sales.duckdb", duckdb.connect, DAY
        else:
            path, connect, day = (
                f"{folder}/sales.sqlite",
                sqlite3.connect,
                "date('2023-01-01', (n % 730) || ' days')",
            )
        with closing(connect(path)) as connection:
            for statement in filling(args.rows, day):
                connection.execute(statement)
            connection.commit()
        yield path


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--rows", type=int, default=2_000_000, help="how many sales")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--duckdb", action="store_true")
    parser.add_argument("--postgresql", metavar="URL", help="a server on which you may create a database")
    args = parser.parse_args()

    clock = time.perf_counter if args.postgresql else time.process_time  # the others run in this process

    def timed(work, *arguments):
        start = clock()
        result = work(*arguments)
        return clock() - start, result

    ratios = []
    with made(args) as url, Database(DOMAIN, url, seconds=600) as database:

        def by_hand(sql):
            with database.connect() as connection:
                return connection.exec_driver_sql(sql).all()

        for name, (frame, sql) in SHAPES.items():
            runs = [(*timed(database.run, frame), *timed(by_hand, sql)) for _ in range(args.repeats)]
            ours, theirs = min(run[0] for run in runs), min(run[2] for run in runs)
            if not same_rows(runs[0][1], runs[0][3]):
                raise SystemExit(f"{name}: the rows differ")
            ratios.append(ours / theirs)
            print(f"{ratios[-1]:5.2f} times  {1000 * ours:7.0f} ms against {1000 * theirs:7.0f} ms  {name}")
    print(f"geometric mean {math.prod(ratios) ** (1 / len(ratios)):.2f}, worst {max(ratios):.2f}")


if __name__ == "__main__":
    main()
