"""The survey proposes measures, and totals are taken at the grain of their filter."""

import sqlite3
from contextlib import closing

import pytest

from askaloud import init
from askaloud.core.frame import Attribute, Frame
from askaloud.core.measures import at_filter_grain
from askaloud.core.notation import read_condition
from askaloud.sqlgen.database import Database

GOODS = """
    CREATE TABLE goods (id INTEGER PRIMARY KEY, name TEXT, price REAL, units_in_stock INTEGER);
    INSERT INTO goods VALUES (1, 'Twine', 2.5, 40), (2, 'Shears', 20, 3);
    CREATE TABLE invoices (id INTEGER PRIMARY KEY, total REAL);
    INSERT INTO invoices VALUES (1, 30), (2, 5.5);
"""


def surveyed(folder, columns="", first="", second=""):
    lines = f"""
        CREATE TABLE invoice_lines (
            invoice_id INTEGER REFERENCES invoices, goods_id INTEGER REFERENCES goods, {columns}
        );
        INSERT INTO invoice_lines VALUES (1, 1, {first}), (1, 2, {second}), (2, 1, {first});
    """
    with closing(sqlite3.connect(folder / "shop.sqlite")) as connection:
        connection.executescript(GOODS + (lines if columns else ""))
    return init(folder / "domain", str(folder / "shop.sqlite")).domain


def called(domain, word):
    return [name for name, spec in domain.columns.items() if word in spec.words]


def total(domain, column):
    with Database(domain) as database:
        return database.run(Frame("goods", (Attribute(column, "sum"),))).rows[0][0]


@pytest.mark.parametrize(
    ("columns", "first", "second", "revenue"),
    [
        ("qty INTEGER", "4", "2", 60),
        ("qty INTEGER, unit_price REAL", "4, 3.5", "2, 10", 48),
        ("qty INTEGER, discount REAL", "4, NULL", "2, 0.25", 50),
        ("qty INTEGER, discount_pct INTEGER", "4, 10", "2, 50", 38),
        ("qty INTEGER, discount_amount REAL", "4, 1.5", "2, 7", 50),
        ("reels INTEGER, price_per_reel REAL", "4, 3.5", "2, 10", 48),
        ("qty INTEGER, line_total REAL", "4, 9", "2, 33", 51),
    ],
)
def test_revenue_is_that_of_the_lines(tmp_path, columns, first, second, revenue):
    domain = surveyed(tmp_path, columns, first, second)
    (measure,) = called(domain, "revenue")
    assert total(domain, measure) == pytest.approx(revenue)
    assert called(domain, "units sold") == [f"invoice_lines.{columns.split()[0]}"]


def test_lines_with_no_quantity_are_still_the_finest_place(tmp_path):
    assert called(surveyed(tmp_path, "amount REAL", "4", "2"), "line total") == ["invoice_lines.amount"]


def test_gross_sales_discounts_and_profit(tmp_path):
    domain = surveyed(tmp_path, "qty INTEGER, discount REAL, unit_cost REAL", "4, NULL, 1", "2, 0.25, 11")
    found = [total(domain, *called(domain, word)) for word in ("gross sales", "discount given", "profit")]
    assert found == pytest.approx([60, 10, 20])


def test_stock_is_valued_at_its_price_unless_its_cost_is_asked_for(tmp_path):
    with closing(sqlite3.connect(tmp_path / "shop.sqlite")) as connection:
        connection.executescript(f"{GOODS}; ALTER TABLE goods ADD cost REAL DEFAULT 2")
    domain = init(tmp_path / "domain", str(tmp_path / "shop.sqlite")).domain
    assert [total(domain, *called(domain, word)) for word in ("stock value", "stock at cost")] == [160, 86]


def test_a_discount_that_may_be_a_sum_or_a_rate_makes_no_formula(tmp_path):
    domain = surveyed(tmp_path, "qty INTEGER, discount REAL", "4, 5", "2, 15")
    assert called(domain, "revenue") == ["invoices.total"]


def test_stock_value_and_an_amount_with_no_lines(tmp_path):
    domain = surveyed(tmp_path)
    assert called(domain, "sales") == ["invoices.total"]
    assert total(domain, *called(domain, "stock value")) == 160


def test_a_total_is_taken_at_the_grain_of_its_filter(tmp_path):
    domain = surveyed(tmp_path, "qty INTEGER", "4", "2")
    show = (Attribute("invoices.total", "sum"),)
    twine = Frame("invoices", show, (read_condition("goods.name = 'Twine'"),))
    whole = Frame("invoices", show, (read_condition("invoices.id = 1"),))
    with Database(domain) as database:
        assert database.run(twine).rows == [(35.5,)]
        assert database.run(at_filter_grain(twine, domain)).rows == [(20,)]
        per_goods = at_filter_grain(Frame("invoices", show, group=("goods.name",)), domain)
        assert database.run(per_goods).rows == [("Shears", 40), ("Twine", 20)]
    assert at_filter_grain(whole, domain) == whole


@pytest.mark.parametrize(("job", "proposed"), [("lessons", ["lesson_items.revenue"]), ("refunds", [])])
def test_priced_lines_are_revenue_whatever_the_job_is_called(tmp_path, job, proposed):
    with closing(sqlite3.connect(tmp_path / "school.sqlite")) as connection:
        connection.executescript(f"""
            CREATE TABLE {job} (id INTEGER PRIMARY KEY, room TEXT);
            CREATE TABLE lesson_items (job_id INTEGER REFERENCES {job}, qty INTEGER, price REAL);
            INSERT INTO {job} VALUES (1, 'attic');
            INSERT INTO lesson_items VALUES (1, 2, 7.5), (1, 3, 4.25);
        """)
    assert called(init(tmp_path / "domain", str(tmp_path / "school.sqlite")).domain, "revenue") == proposed
