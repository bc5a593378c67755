"""Arithmetic, shares, measures, distinct lines and chosen joins."""

import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from askaloud.core.domain import Column, Domain, Table
from askaloud.core.frame import Attribute, Constraint, Formula, Frame, Not, Ranking, from_json, to_json
from askaloud.core.joins import via_for, way
from askaloud.core.measures import spelled_out
from askaloud.core.notation import labelled, read_condition, read_formula
from askaloud.sqlgen.database import Database
from askaloud.support.errors import DomainError

from .test_rows import BOOKS, COPIES, ORDERS, PRICE, answers, equal, titles


def arithmetic(left, sign, right):
    return Attribute(left.column, formula=Formula(sign, left, right))


def share(total, *where):
    return arithmetic(replace(total, where=where), "/", total)


GROUP = Attribute("book.group")
TAKINGS = Attribute("order.takings", "sum")
PLAYS = equal("book.group", "plays")
DOUBLE = arithmetic(Attribute(PRICE), "*", 2)

CASES = {
    "starts": (titles(Constraint("book.title", "starts", "t")), {"Tides"}),
    "ends": (titles(Constraint("book.title", "ends", "ES")), {"Tides", "Ashes"}),
    "a quotient of integers": (
        Frame("book", (arithmetic(Attribute("book.id"), "/", 2),), (PLAYS,)),
        {1, 1.5},
    ),
    "over zero": (Frame("book", (arithmetic(Attribute("book.id"), "/", 0),)), {None}),
    "less a negative": (Frame("book", (arithmetic(Attribute("book.id"), "-", -1),), (PLAYS,)), {3, 4}),
    "a formula as a value": (titles(read_condition(f"{PRICE} < book.id * 7")), {"Tides", "Embers"}),
    "a formula tested": (titles(having=((DOUBLE, "<", 20),)), {"Embers"}),
    "a formula ranked": (titles(best=(Ranking(DOUBLE),)), {"Embers"}),
    "a total of a formula over a join": (
        Frame("book", (replace(DOUBLE, aggregate="sum"),), (Constraint("order.copies", ">", 0),)),
        {101},
    ),
    "a ratio of totals of two tables": (Frame("book", (arithmetic(COPIES, "/", BOOKS),)), {2.8}),
    "the best of each group": (
        titles(best=(Ranking(Attribute(PRICE), True, within="book.author_id"),)),
        {"100% Wool", "Tides"},
    ),
    "the best total of each group": (
        Frame(
            "book",
            (Attribute("book.title"),),
            best=(Ranking(COPIES, True, within="book.author_id"),),
            group=("book.title",),
            empty_groups=False,
        ),
        {"Gate [2.5]", "Tides"},
    ),
    "each group's share": (
        Frame(
            "book", (arithmetic(COPIES, "/", replace(COPIES, overall=True)),), (PLAYS,), group=("book.title",)
        ),
        {("100% Wool", 0.2), ("Tides", 0.8)},
    ),
    "a share": (Frame("book", (share(BOOKS, PLAYS),)), {0.4}),
    "a share with a denial": (Frame("book", (share(BOOKS, Not(PLAYS)),)), {0.6}),
    "a share by another table": (Frame("book", (share(BOOKS, equal("order.returning", "post")),)), {0.4}),
    "a share of a sum by another table": (
        Frame("order", (share(COPIES, equal("tag.word", "short")),)),
        {round(9 / 14, 6)},
    ),
    "a share ranked": (
        Frame("book", group=("book.author_id",), best=(Ranking(share(BOOKS, PLAYS)),)),
        {3},
    ),
    "a measure": (Frame("order", (TAKINGS,)), {194.5}),
    "a measure from afar": (Frame("author", (TAKINGS,), (Constraint("tag.word", "known"),)), {174.5}),
    "a measure of a measure": (Frame("order", (ORDERS,), (Constraint("order.tax", ">", 10),)), {2}),
    "having against a nested frame": (
        Frame(
            "book",
            group=("book.id",),
            having=((COPIES, ">", Frame("order", (Attribute("order.copies", "avg"),))),),
        ),
        {(1, "Gate [2.5]"), (3, "Tides")},
    ),
}


@pytest.mark.parametrize(("frame", "expected"), CASES.values(), ids=CASES)
def test_rows(library, frame, expected):
    result = library.run(frame)
    assert answers(result) == expected
    assert from_json(to_json(frame)) == frame
    assert set(frame.show) <= set(labelled(result.columns, frame))


def test_distinct_lines_are_not_split_by_what_sorts_them(library):
    frame = Frame("book", (GROUP,), order=(Ranking(Attribute("book.id"), True),), distinct=True)
    assert library.run(frame).rows == [("essays",), (None,), ("plays",), ("poems",)]
    per_book = replace(frame, group=("book.id",), order=(Ranking(ORDERS, True),), limit=2)
    assert library.run(per_book).rows == [("poems",), ("plays",)]


def test_one_date_less_another_is_days(domain, url):
    dated = {name: Column(holds="date") for name in ("order.placed at", "book.published")}
    wait = read_formula("placed at - book.published", "order")
    with Database(replace(domain, columns=dated), url) as database:
        (days,) = answers(database.run(Frame("order", (wait,), (equal("book.id", 3),))))
    assert float(days) == pytest.approx(892 + 9.25 / 24)


def test_via_chooses_between_two_keys_to_one_table(tmp_path):
    home, away = "game.home = team.id", "game.away = team.id"
    tables = {name: Table(key=(f"{name}.id",)) for name in ("game", "team", "town")}
    domain = Domain(tmp_path, joins=(home, away, "team.town = town.id"), tables=tables)
    with closing(sqlite3.connect(tmp_path / "league.sqlite")) as connection:
        connection.executescript("""
            CREATE TABLE town (id, name); INSERT INTO town VALUES (1, 'Ely'), (2, 'Rye');
            CREATE TABLE team (id, town); INSERT INTO team VALUES (1, 1), (2, 2);
            CREATE TABLE game (id, home, away); INSERT INTO game VALUES (7, 1, 2), (8, 2, 1);
        """)
    ely = equal("town.name", "Ely")
    with Database(domain, f"sqlite:///{tmp_path}/league.sqlite") as database:
        assert answers(database.run(Frame("game", where=(ely,)))) == {7}
        assert answers(database.run(Frame("game", where=(ely,), via=(away,)))) == {8}
        assert answers(database.run(Frame("game", where=(Not(ely),), via=(away,)))) == {7}
        with pytest.raises(DomainError, match="does not list"):
            database.run(Frame("game", via=("game.id = team.id",)))
    assert via_for(domain, "game", [way(domain, "game", "town", (away,))]) == (away,)
    assert via_for(domain, "game", [way(domain, "game", "town", (home,))]) == ()


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("a - b - c.d*2", "(t.a - t.b) - (c.d * 2)"),
        ("list price * (1 - (cut or 0))", "t.list price * (1 - (t.cut or 0))"),
        ('"t.mass (kg)" / (2 * .5)', "t.mass (kg) / 1.0"),
        ("-floor", "0 - t.floor"),
    ],
)
def test_formula_is_read(text, read):
    assert str(read_formula(text, "t")) == read


@pytest.mark.parametrize(
    ("formula", "why"),
    [
        ("id *", "at its end"),
        ("id * * 2", 'before "\\*"'),
        ("(id + 1", 'lacks a "\\)"'),
        ("id + 1)", 'lacks a "\\("'),
        ("sum(id)", "calls sum"),
        ("2 + 2", "names no column"),
        ("id + 1 / 0", "divides by zero"),
        ("odd + 1", "depends on itself"),
        ("order.copies * 2", "may have several"),
        ("bargain.id * 2", "No joins"),
    ],
)
def test_a_bad_formula_is_explained(domain, formula, why):
    with pytest.raises(DomainError, match=why):
        spelled_out(replace(domain, columns={"book.odd": Column(formula=formula)}), "book.odd")


def test_an_offset_that_an_earlier_version_wrote_becomes_a_place():
    dearest = Ranking(Attribute("sale.price"), True)
    written = to_json(Frame("sale", order=(dearest,), limit=2)) | {"offset": 3}
    assert from_json(written) == Frame("sale", order=(Ranking(dearest.attribute, True, place=4),), limit=2)
