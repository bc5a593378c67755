import datetime as dt
import random
import sqlite3
from contextlib import closing
from dataclasses import replace
from decimal import Decimal
from pathlib import Path

import pytest

from askaloud.core.domain import Column, Domain, Table
from askaloud.core.frame import AllOf, AnyOf, Attribute, Constraint, Formula, Frame, Not, Ranking
from askaloud.core.notation import read_condition, read_formula
from askaloud.core.value_wording import value_words
from askaloud.core.wording import restate, restatement
from askaloud.pipeline.answer import Answer
from askaloud.pipeline.replies.chips import chips_of, without_chip
from askaloud.sqlgen.database import Database
from askaloud.web.table import ShownTable

# Awkward on purpose: columns that share a word, or that sound like totals or like tables.
BILLED, PAID = "bill.buyer_id = firm.id", "bill.payer_id = firm.id"
SHOP = Domain(
    Path(),
    joins=(BILLED, PAID, "item.bill_id = bill.id"),
    tables={name: Table(key=(f"{name}.id",)) for name in ("firm", "bill", "item")},
    columns={
        "firm.id": Column(("firm",), hidden=True),
        "firm.city": Column(),
        "firm.number_of_bills": Column(),
        "firm.closed": Column(say="marked closed", yes=1),
        "bill.city": Column(),
        "bill.bill_city": Column(),
        "bill.number": Column(),
        "bill.total": Column(),
        "bill.closed": Column(say="marked closed", yes=1),
        "bill.sent": Column(holds="date"),
        "item.price": Column(),
        "item.total_price": Column(),
    },
)
BILLS, TOTAL = Attribute("bill.*", "count"), Attribute("bill.total", "sum")
BONN = read_condition("firm.city = 'Bonn'")


def bills(*conditions, **rest):
    return Frame("bill", where=tuple(map(read_condition, conditions)), **rest)


def ratio(left, right):
    return Attribute(left.column, formula=Formula("/", left, right))


@pytest.mark.parametrize(
    ("value", "words"),
    [
        (7.355, "7.355"),
        (-122.3088165, "-122.3088165"),
        (0.00125, "0.00125"),
        (120.0, "120"),
        (0.1 + 2.2, "2.3"),
        (100 / 3, "33.33"),
        (12_345_678_901.25, "12345678901.25"),
        (1e15, "1000000000000000"),
        (Decimal("12.50"), "12.50"),
        (Decimal("33.3333333333333333"), "33.33"),
    ],
)
def test_a_number_is_shown_as_stored_unless_it_runs_on(value, words):
    assert value_words(value, "sample.reading", Domain(Path())) == words


RESTATEMENTS = {
    "Number of bills": bills(show=(BILLS,)),
    "Bill number of bills": bills(show=(Attribute("bill.number"),)),
    "Sum of the bill total for bills, per firm": bills(show=(TOTAL,), group=("firm.id",)),
    "Bills whose firm's city is Bonn and whose bill total is over 5": bills(
        "firm.city = 'Bonn'", "bill.total > 5"
    ),
    "Bills whose firm's city is Bonn or Ulm": bills("firm.city = 'Bonn' or firm.city = 'Ulm'"),
    'Bills whose firm\'s city is "Bonn or Ulm"': bills("firm.city = 'Bonn or Ulm'"),
    "Bills whose firm's city does not start with B": bills("not firm.city starts 'B'"),
    "Bills whose item's price is never over 5": bills("not item.price > 5"),
    "Bills with no item": bills("not item.id known"),
    "Bills marked closed": bills("bill.closed = 1"),
    "Bills whose closed is 0": bills("bill.closed = 0"),
    "Bills whose firm's city is Bonn, going by the bill's payer id": Frame(
        "bill", where=(BONN,), via=(PAID,)
    ),
    "City of firms, without repeats": Frame("firm", (Attribute("firm.city"),), distinct=True),
    "Firms with the most bills": Frame("firm", group=("firm.id",), best=(Ranking(BILLS, True),)),
    "Items whose price is over the average price of items": Frame(
        "item", where=(read_condition("item.price > average"),)
    ),
    "Items whose price is under its recorded total price divided by 2": Frame(
        "item", where=(read_condition("item.price < item.total_price / 2"),)
    ),
    "Share of bills (whose firm's city is Bonn)": bills(show=(ratio(replace(BILLS, where=(BONN,)), BILLS),)),
}


@pytest.mark.parametrize(("words", "frame"), RESTATEMENTS.items(), ids=RESTATEMENTS)
def test_restatement(words, frame):
    assert restate(frame, SHOP) == words


def test_each_part_has_a_chip_that_takes_just_it_away():
    whole = Frame(
        "bill", (BILLS,), (BONN,), group=("firm.id",), limit=3, distinct=True, via=(PAID,), empty_groups=False
    )
    texts = [chip.text for chip in chips_of(restatement(whole, SHOP))]
    assert len(texts) == 7
    for index in range(1, 7):
        left = [chip.text for chip in chips_of(restatement(without_chip(whole, index), SHOP))]
        assert left == texts[:index] + texts[index + 1 :]


NUMBERS = [
    "firm.id",
    "firm.number_of_bills",
    "firm.closed",
    "bill.number",
    "bill.total",
    "bill.closed",
    "item.price",
    "item.total_price",
]
TEXTS = ["firm.city", "bill.city", "bill.bill_city"]
WORDS = ["Bonn", "Ulm", "Bonn or Ulm", "not Bonn", "known", "", "over Bonn"]


def any_frame(draw, depth=0):
    """Most have only a part or two, since those are the ones that could come to read alike."""
    pick = draw.choice

    def some(make, chance):
        return tuple(make() for _ in range(2) if draw.random() < chance)

    def total():
        counted = Attribute(pick(list(SHOP.tables)) + ".*", "count")
        plain = pick([Attribute(pick(NUMBERS))] * 3 + [formula()])
        return replace(
            pick([counted, replace(plain, aggregate=pick(["count", "sum", "avg", "max"]))]),
            where=some(test, 0.08),
        )

    def formula():
        return read_formula(
            f"{pick(NUMBERS)} {pick('+-*/')} {pick(['2', pick(NUMBERS), '(item.price - 1)'])}", "bill"
        )

    def attribute():
        return pick(
            [lambda: Attribute(pick(NUMBERS + TEXTS))] * 3
            + [total, total, formula, lambda: ratio(total(), total())]
        )()

    def test():
        kind = draw.random()
        if kind < 0.15:
            return Constraint(pick([*NUMBERS, "item.id", "item.bill_id"]), "known")
        if kind < 0.5:
            return Constraint(pick(TEXTS), pick(["=", "=", "contains", "starts", "ends"]), pick(WORDS))
        value = pick([0, 1, 1.999, 2.001, 2, Attribute(pick(NUMBERS)), *([] if depth else [None])])
        if value is None:
            value = replace(any_frame(draw, 1), show=(pick([total(), Attribute(pick(NUMBERS))]),))
        return Constraint(pick(NUMBERS), pick(["=", "=", "<", "<=", ">"]), value)

    def condition():
        def pair():
            return condition(), condition()

        return pick(
            [test] * 6 + [lambda: Not(condition())] * 2 + [lambda: AnyOf(pair()), lambda: AllOf(pair())]
        )()

    return Frame(
        pick(list(SHOP.tables)),
        some(attribute, 0.25),
        some(condition, 0.3),
        some(lambda: Ranking(attribute(), pick([True, False])), 0.05),
        some(lambda: pick(NUMBERS + TEXTS), 0.05),
        some(lambda: (pick([total, formula])(), pick("<=>"), pick([1, 2])), 0.03),
        some(lambda: Ranking(attribute(), pick([True, False])), 0.05),
        pick([None] * 9 + [2]),
        draw.random() < 0.05,
        some(lambda: PAID, 0.04)[:1],
        pick([None] * 18 + [True, False]),
    ).from_place(pick([1, 1, 2]))


def test_frames_that_read_the_same_give_the_same_rows(tmp_path):
    draw = random.Random(5)
    with closing(sqlite3.connect(tmp_path / "shop.sqlite")) as connection, connection:
        for table, size, links in (
            ("firm", 12, ()),
            ("bill", 30, ("buyer_id", "payer_id")),
            ("item", 50, ("bill_id",)),
        ):
            own = [name for name in NUMBERS + TEXTS if name.startswith(table) and name != "firm.id"]
            connection.execute(
                f"CREATE TABLE {table} (id, {', '.join([*(n.split('.')[1] for n in own), *links])})"
            )
            for key in range(size):
                values = [draw.choice([*(WORDS if name in TEXTS else range(4)), None]) for name in own]
                row = [key, *values, *(draw.randrange(10) for _ in links)]
                connection.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row)
    readings = {}
    for frame in (any_frame(draw) for _ in range(20_000)):
        readings.setdefault(restate(frame, SHOP), set()).add(frame)
    assert len(readings) > 10_000
    alike = {words: frames for words, frames in readings.items() if len(frames) > 1}
    assert alike  # "with an item" is either of its columns, so the comparison below is no empty one
    with Database(SHOP, f"sqlite:///{tmp_path}/shop.sqlite") as database:
        for words, frames in alike.items():
            answers = {
                frozenset(tuple(row[n] for n in r.asked) for row in r.rows) for r in map(database.run, frames)
            }
            assert len(answers) == 1, (words, list(map(str, frames)))


@pytest.mark.parametrize(
    ("column", "values", "cells"),
    [
        ("item.price", [18, 18.5, 0.0035, None], ["18.00", "18.50", "0.0035", ""]),
        ("item.price", [18, 19], ["18", "19"]),
        ("sum(item.price)", [1234.5649, 7.0], ["1,234.56", "7.00"]),
        ("bill.number", [20240], ["20240"]),
        ("count(item.price)", [3], ["3"]),
        ("bill.number", [18.5], ["18.5"]),
        (
            "bill.sent",
            ["2024-05-01 00:00:00", dt.datetime(2024, 5, 2), None],
            ["2024-05-01", "2024-05-02", ""],
        ),
    ],
)
def test_money_and_dates_on_screen_and_in_exports(column, values, cells):
    answer = Answer(
        "answered", sql="", columns=(column, "bill.city"), rows=[(value, "Ulm") for value in values]
    )
    assert [row[0] for row in answer.table(SHOP)[1]] == cells
    exported = [line.split(",")[0] for line in ShownTable(answer, SHOP).csv().splitlines()[1:]]
    assert exported == [cell.replace(",", "") for cell in cells]


def test_one_time_of_day_keeps_the_midnights_and_headings_say_whose():
    rows = [("2024-05-01 00:00:00", "Ulm", "Bonn"), ("2024-05-01 09:30:00", "Ulm", "Bonn")]
    answer = Answer(
        "answered", frame=Frame("firm"), columns=("bill.sent", "firm.city", "bill.city"), rows=rows
    )
    assert answer.table(SHOP) == (["sent", "city", "bill's city"], list(map(list, rows)))
