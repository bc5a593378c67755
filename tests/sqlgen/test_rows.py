"""Frames give the rows that a person would expect, on both databases."""

import datetime as dt
from dataclasses import replace
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from askaloud.core.domain import Domain, Table
from askaloud.core.frame import AllOf, AnyOf, Attribute, Constraint, Formula, Frame, Not, Ranking
from askaloud.sqlgen.database import Database

PRICE, PLACED = "book.list price", "order.placed at"
MAY_DAY = dt.date(2024, 5, 1)
BOOKS, ORDERS, COPIES = (
    Attribute("book.*", "count"),
    Attribute("order.*", "count"),
    Attribute("order.copies", "sum"),
)


def equal(column, value):
    return Constraint(column, "=", value)


def authors(*where, **rest):
    return Frame("author", (Attribute("author.name"),), where, **rest)


def titles(*where, **rest):
    return Frame("book", (Attribute("book.title"),), where, **rest)


def answers(result):
    def plain(value):
        return round(float(value), 6) if isinstance(value, Decimal | float) else value

    rows = {tuple(plain(row[at]) for at in result.asked) for row in result.rows}
    return {row[0] if len(row) == 1 else row for row in rows}


CASES = {
    "a quote in a value": (titles(equal("author.name", "O'Hare")), {"Gate [2.5]", "100% Wool"}),
    "SQL in a value": (titles(equal("book.title", "x'; DROP TABLE book; --")), set()),
    "an accent in a name": (authors(equal("author.país", "Denmark")), {"Zoë Brandt"}),
    "a percent sign is no wildcard": (titles(Constraint("book.title", "contains", "%")), {"100% Wool"}),
    "contains ignores case": (titles(Constraint("book.title", "contains", "gate [")), {"Gate [2.5]"}),
    "a boolean": (titles(equal("book.in_print", False)), {"100% Wool"}),
    "a decimal": (titles(equal(PRICE, 7.25)), {"Embers"}),
    "a number past 64 bits": (titles(Constraint("book.id", ">", 10**30)), set()),
    "a date": (titles(Constraint("book.published", ">", dt.date(2021, 7, 1))), {"Tides", "Embers"}),
    "a date is its whole day": (Frame("order", (COPIES,), (equal(PLACED, MAY_DAY),)), {9}),
    "by a date includes its evening": (Frame("order", (COPIES,), (Constraint(PLACED, "<=", MAY_DAY),)), {9}),
    "after a date starts the next day": (Frame("order", (COPIES,), (Constraint(PLACED, ">", MAY_DAY),)), {5}),
    "a time of day": (Frame("order", (COPIES,), (Constraint(PLACED, ">", dt.time(9)),)), {9}),
    "not includes the unknown": (authors(Not(equal("author.país", "Ireland"))), {"Zoë Brandt", "Quill"}),
    "not means none of them": (authors(Not(equal("book.group", "plays"))), {"Quill", "Idle"}),
    "one but not the other": (
        authors(equal("book.group", "plays"), Not(equal("book.group", "poems"))),
        {"Zoë Brandt"},
    ),
    "not speaks of a row that is described": (
        authors(Constraint(PRICE, "<", 15), Not(equal("book.group", "plays"))),
        {"O'Hare", "Zoë Brandt"},
    ),
    "without any": (authors(Not(Constraint("book.id", "known"))), {"Idle"}),
    "or needs no partner row": (
        authors(AnyOf((equal("author.name", "Idle"), equal("book.group", "essays")))),
        {"Idle", "Zoë Brandt"},
    ),
    "constraints meet in one row": (authors(equal("book.group", "poems"), equal(PRICE, 20)), set()),
    "a declared column twice": (
        titles(equal("book.tagged", "sad"), equal("book.tagged", "short")),
        {"Gate [2.5]"},
    ),
    "a way back to the same table": (authors(equal("author.mentor", "O'Hare")), {"Zoë Brandt", "Quill"}),
    "a declared column shown": (
        Frame("author", (Attribute("author.mentor"),), (equal("author.id", 4),)),
        {"Zoë Brandt"},
    ),
    "a superlative keeps ties": (titles(best=(Ranking(Attribute(PRICE), True),)), {"100% Wool", "Tides"}),
    "a superlative follows the filters": (
        titles(equal("author.name", "O'Hare"), best=(Ranking(Attribute(PRICE)),)),
        {"Gate [2.5]"},
    ),
    "the top few put NULL last": (
        titles(order=(Ranking(Attribute("book.published"), True),), limit=2),
        {"Embers", "Tides"},
    ),
    "a sort key's place skips the top": (
        titles(order=(Ranking(Attribute("book.published"), True, place=2),), limit=1),
        {"Tides"},
    ),
    "a sum over a join": (
        Frame("book", (Attribute(PRICE, "sum"),), (Constraint("order.copies", ">", 0),)),
        {50.5},
    ),
    "rows that are alike all count": (
        Frame("order", (COPIES, ORDERS), (Constraint("tag.word", "known"),)),
        {(13, 4)},
    ),
    "totals of two tables": (
        Frame("author", (Attribute(PRICE, "sum"), COPIES), (equal("author.id", 1),)),
        {(30.5, 10)},
    ),
    "an empty group counts zero": (
        Frame("author", group=("author.id",), best=(Ranking(BOOKS),)),
        {(4, "Idle")},
    ),
    "having": (Frame("book", group=("book.id",), having=((ORDERS, ">", 1),)), {(1, "Gate [2.5]")}),
    "per month": (Frame("order", (COPIES,), group=("order.month",)), {("2024-05", 10), ("2024-06", 4)}),
    "a nested frame": (
        titles(equal("book.author_id", Frame("author", group=("author.id",), best=(Ranking(COPIES, True),)))),
        {"Gate [2.5]", "100% Wool"},
    ),
    "above the average": (
        titles(Constraint(PRICE, ">", Frame("book", (Attribute(PRICE, "avg"),)))),
        {"100% Wool", "Tides"},
    ),
    "a view": (Frame("bargain"), {(1, "Gate [2.5]"), (5, "Embers")}),
}


@pytest.mark.parametrize(("frame", "expected"), CASES.values(), ids=CASES)
def test_rows(library, frame, expected):
    assert answers(library.run(frame)) == expected


def test_context_neither_repeats_nor_drops_a_row(library):
    result = library.run(Frame("book", where=(Constraint("order.copies", ">", 0),)))
    assert result.columns == ("book.id", "book.title", "order.copies", "author.name", PRICE)
    assert sorted((row[0], row[2]) for row in result.rows) == [(1, 5), (2, 1), (3, 4)]


def test_rows_that_are_alike_are_all_listed(library):
    assert len(library.run(Frame("order")).rows) == 5


def test_values_of_a_declared_column(library):
    assert library.values(["author.mentor"]) == [("O'Hare",), ("Zoë Brandt",)]


def test_arrival_day_allows_for_midnight(flights):
    shown = tuple(Attribute(f"flight.{name}") for name in ("flight_days", "departure_time", "arrival_time"))
    rows = answers(flights.run(Frame("flight", shown, (equal("flight.arrival_day", "SUNDAY"),))))
    assert {lands < leaves for days, leaves, lands in rows if days == "NOT SU"} == {True}
    assert {lands < leaves for days, leaves, lands in rows if days == "NOT SA"} == {False}


def test_a_day_also_limits_the_fares(flights):
    def bases(day):
        return answers(
            flights.run(Frame("fare", (Attribute("fare.fare_basis_code"),), (equal("flight.day", day),)))
        )

    assert "QW" in bases("SUNDAY") - bases("MONDAY")


def test_a_declared_column_goes_through_the_row_that_is_spoken_of(library):
    assert answers(library.run(Frame("tag", where=(equal("book.tagged", "short"),)))) == {(1, "short")}


NUMBERS = ["author.id", "book.id", PRICE, "order.copies", "order.takings"]
TEXTS = ["author.name", "author.país", "author.mentor", "book.group", "book.tagged", "order.month"]
TABLES = ["author", "book", "order", "tag"]
comparisons = st.sampled_from(["=", "<", "<=", ">", ">="])
numbers, texts = st.sampled_from(NUMBERS), st.sampled_from(TEXTS)
dates = st.dates(dt.date(2020, 1, 1), dt.date(2025, 1, 1))
totals = st.builds(Attribute, numbers, st.sampled_from(["count", "sum", "avg", "min", "max"])) | st.builds(
    Attribute, st.sampled_from([f"{table}.*" for table in TABLES]), st.just("count")
)
own_tests = st.tuples(st.builds(Constraint, texts, st.sampled_from(["=", "starts"]), st.just("plays")))
totals |= st.builds(replace, totals, where=own_tests | own_tests.map(lambda tests: (Not(tests[0]),)))


def arithmetic(operands):
    formulas = st.builds(
        Formula, st.sampled_from(["+", "-", "*", "/", "or"]), operands, operands | st.just(2)
    )
    return formulas.map(lambda formula: Attribute(formula.left.column, formula=formula))


row_formulas = arithmetic(st.builds(Attribute, numbers))
totals |= st.builds(replace, row_formulas, aggregate=st.just("sum")) | arithmetic(totals)
attributes = st.builds(Attribute, numbers | texts) | row_formulas | totals


def some(strategy, most):
    return st.lists(strategy, max_size=most, unique=True).map(tuple)


def frames(inner):
    constraints = st.one_of(
        st.builds(
            Constraint, numbers, comparisons, st.integers(0, 20) | st.builds(Attribute, numbers) | inner
        ),
        st.builds(
            Constraint,
            texts,
            st.sampled_from(["=", "contains"]),
            st.sampled_from(["plays", "sad", "O'Hare", "_"]),
        ),
        st.builds(
            Constraint,
            st.sampled_from([PLACED, "book.published"]),
            st.just("between"),
            st.tuples(dates, dates),
        ),
        st.builds(Constraint, numbers | texts, st.just("known")),
    )
    conditions = st.recursive(
        constraints,
        lambda parts: (
            st.builds(Not, parts) | st.builds(AnyOf, some(parts, 2)) | st.builds(AllOf, some(parts, 2))
        ),
        max_leaves=3,
    )
    rankings = some(st.builds(Ranking, attributes, st.booleans()), 1)
    having = some(st.tuples(totals, comparisons, st.integers(0, 3)), 1)
    subjects = st.sampled_from(TABLES)
    return st.builds(
        Frame,
        subjects,
        some(attributes, 2),
        some(conditions, 2),
        rankings,
        some(numbers | texts, 1),
        having,
        rankings,
        distinct=st.booleans(),
        empty_groups=st.sampled_from([None, True, False]),
    )


def test_any_frame_gives_the_same_answers_on_both_databases(domain, sqlite_url, postgresql_url):
    nested = st.builds(Frame, st.sampled_from(TABLES), st.tuples(st.builds(Attribute, numbers) | totals))
    with Database(domain, sqlite_url) as sqlite, Database(domain, postgresql_url) as postgresql:

        @settings(max_examples=300, derandomize=True, deadline=None, database=None)
        @given(frames(nested))
        def agree(frame):
            ours, theirs = sqlite.run(frame), postgresql.run(frame)
            assert len(ours.rows) == len(theirs.rows)
            if PLACED not in (ours.columns[at] for at in ours.asked):  # SQLite's timestamps are text
                assert answers(ours) == answers(theirs)

        agree()


@pytest.mark.parametrize("kind", ["REAL", "DOUBLE PRECISION", "NUMERIC(7, 2)"])
def test_a_fraction_equals_itself_in_any_postgresql_type(postgresql_url, tmp_path, kind):
    psycopg = pytest.importorskip("psycopg")
    domain = Domain(tmp_path, tables={"dose": Table(key=("dose.id",))})

    def ids(test, value):
        return [
            row[0] for row in database.run(Frame("dose", where=(Constraint("dose.mg", test, value),))).rows
        ]

    with (
        psycopg.connect(postgresql_url, autocommit=True) as owner,
        Database(domain, postgresql_url) as database,
    ):
        owner.execute(
            f"CREATE TABLE dose (id INTEGER, mg {kind}); INSERT INTO dose VALUES (1, 4.1), (2, 4.3)"
        )
        try:
            assert (ids("=", 4.1), ids(">", 4.3), ids("between", (4, 4.3))) == ([1], [], [1, 2])
        finally:
            owner.execute("DROP TABLE dose")
