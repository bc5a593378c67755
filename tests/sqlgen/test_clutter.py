"""Schemas as programs write them: stamps on every table, idle references, copies, and names that mislead."""

import datetime as dt

import pytest

from askaloud import Asker
from askaloud.core.frame import Attribute, Constraint, Frame
from askaloud.core.measures import at_filter_grain
from askaloud.matcher.reading import Reading
from askaloud.survey.wording import load_wording

CINEMA = """
    CREATE TABLE tongue (id INTEGER PRIMARY KEY, name TEXT, last_update TEXT);
    CREATE TABLE movie (
        id INTEGER PRIMARY KEY, title TEXT, dubbed_tongue_id INT REFERENCES tongue,
        tongue_id INT REFERENCES tongue, length INT, rowguid TEXT, last_update TEXT
    );
    CREATE TABLE movie_text (id INTEGER PRIMARY KEY, title TEXT);
    CREATE TABLE hall (id INTEGER PRIMARY KEY, name TEXT, manager_id INT REFERENCES usher);
    CREATE TABLE usher (
        id INTEGER PRIMARY KEY, first_name TEXT, last_name TEXT, title TEXT, active INT,
        reports_to INT REFERENCES usher, hall_id INT REFERENCES hall
    );
    CREATE TABLE SalesOrderHeader (
        id INTEGER PRIMARY KEY, usher_id INT REFERENCES usher, sold_at TEXT, street TEXT, postal_code TEXT,
        remark TEXT, till TEXT, queue TEXT, door TEXT, contact_name TEXT, contact_title TEXT,
        tax_amount REAL, subtotal REAL, last_update TEXT
    );
    CREATE TABLE order_line (
        order_id INT REFERENCES SalesOrderHeader, movie_id INT REFERENCES movie, quantity INT, price REAL,
        last_update TEXT, PRIMARY KEY (order_id, movie_id)
    );
    CREATE TABLE hall_movie (
        hall_id INT REFERENCES hall, movie_id INT REFERENCES movie, PRIMARY KEY (hall_id, movie_id)
    );
    INSERT INTO hall_movie VALUES (1, 1), (1, 2), (2, 2);
    INSERT INTO tongue VALUES (1, 'Welsh', '2025-01-01'), (2, 'Basque', '2025-01-01');
    INSERT INTO movie VALUES
        (1, 'Slate', NULL, 1, 95, 'a', '2025-01-01'), (2, 'Tide', NULL, 2, 190, 'b', '2025-02-01');
    INSERT INTO hall VALUES (1, 'Upper', 1), (2, 'Lower', 1);
    INSERT INTO usher VALUES
        (1, 'Ada', 'Pugh', 'Head', 1, NULL, 1), (2, 'Ben', 'Rees', 'Junior', 1, 1, 2),
        (3, 'Cy', 'Vane', 'Junior', 1, 1, 2);
    INSERT INTO SalesOrderHeader VALUES
        (1, 2, '2023-05-01 19:30:00.000', '1 High St', 'LL1', NULL, 'A', 'fast', 'east', 'Di', 'Clerk', 2.5,
            26.0, '2025-01-01'),
        (2, 3, '2024-05-01 20:15:00.000', '2 Low St', 'LL2', NULL, 'B', 'slow', 'west', 'Ed', 'Cook', 1.0,
            10.0, '2025-03-01');
    INSERT INTO order_line VALUES
        (1, 1, 2, 8, '2025-01-01'), (1, 2, 1, 10, '2025-01-02'), (2, 2, 1, 10, '2025-03-01');
"""


@pytest.fixture(scope="module")
def cinema(sqlite_url, create):
    with Asker(db=create(sqlite_url, CINEMA)) as asker:
        yield asker


def test_what_only_software_needs_is_passed_over(cinema):
    domain = cinema.domain
    assert not [name for name in domain.columns if "update" in name or "guid" in name]
    assert "movie_text" not in domain.tables
    assert [join for join in domain.joins if "tongue" in join] == ["movie.tongue_id = tongue.id"]


def test_one_table_keeps_the_date_of_its_changes(sqlite_url, create, surveyed):
    script = "CREATE TABLE page (title TEXT, updated_at TEXT); INSERT INTO page VALUES ('Home', '2025-01-01')"
    assert surveyed(create(sqlite_url, script)).domain.table("page").date == "page.updated_at"


def test_no_course_of_time_is_suggested_where_there_is_no_date(sqlite_url, create):
    script = """
        CREATE TABLE herb (id INTEGER PRIMARY KEY, name TEXT, price REAL);
        INSERT INTO herb VALUES (1, 'Sage', 2), (2, 'Dill', 3), (3, 'Mint', 4);
    """
    with Asker(db=create(sqlite_url, script)) as asker:
        assert asker.examples
        assert not [question for question in asker.examples if "month" in question or "year" in question]


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("hiredate", "hire date"),
        ("ORDERQTY", "order quantity"),
        ("salesrepid", "sales rep id"),
        *((whole, whole) for whole in ("billable", "timestamp", "mailshot", "carpet", "xqzt")),
    ],
)
def test_a_glued_name_is_cut_only_into_whole_words(name, words):
    assert load_wording("en").words(name) == words


def test_names_folded_to_lower_case_give_the_same_dates_and_measures(sqlite_url, create, surveyed):
    script = """
        CREATE TABLE clerk (clerkid INTEGER PRIMARY KEY, birthdate DATE, hiredate DATE);
        CREATE TABLE bill (billid INTEGER PRIMARY KEY, total REAL);
        CREATE TABLE billline (billid INT REFERENCES bill, unitprice REAL, quantityordered INT);
    """
    domain = surveyed(create(sqlite_url, script)).domain
    assert domain.table("clerk").date == "clerk.hiredate"
    assert domain.column("billline.revenue").formula == "unitprice * quantityordered"


def test_names_units_and_flags(cinema):
    column = cinema.domain.column
    assert cinema.domain.table("SalesOrderHeader").words == ("sales order", "order")
    assert column("SalesOrderHeader.contact_title").words == ("contact title",)
    assert "job" in column("usher.title").words
    assert (column("movie.length").stored, column("usher.active").holds) == ("minutes", "flag")
    assert (column("hall.manager").target, column("usher.reports_to_").words[0]) == (
        "usher.last_name",
        "manager",
    )


def test_staff_belong_to_the_hall_where_they_work_and_not_to_the_one_they_manage(cinema):
    frame = Frame("usher", (Attribute("usher.*", "count"),), (Constraint("hall.name", "=", "Lower"),))
    assert cinema.database.run(frame).rows == [(2,)]


@pytest.mark.parametrize(
    ("question", "value"), [("total revenue in 2023", 26), ("how many movies are longer than 2 hours", 1)]
)
def test_questions_go_by_the_real_date_and_unit(cinema, question, value):
    assert cinema.ask(question, dt.date(2025, 6, 1)).rows == [(value,)]


def test_an_order_is_listed_with_its_amounts_and_says_whose_name_it_shows(cinema):
    headings, rows = cinema.ask("list the orders").table(cinema.domain)
    first = dict(zip(headings, rows[0], strict=True))
    assert {"usher's last name": "Rees", "sold": "2023-05-01 19:30:00", "subtotal": "26.00"}.items() <= (
        first.items()
    )
    assert first.keys().isdisjoint(("remark", "postal code", "last update"))
    assert "movie.title" in cinema.domain.table("order_line").show


@pytest.mark.parametrize(("column", "total"), [("subtotal", 16), ("tax_amount", 2.5)])
def test_only_an_orders_whole_amount_is_replaced_by_its_lines(cinema, column, total):
    added = Attribute(f"SalesOrderHeader.{column}", "sum")
    frame = Frame("SalesOrderHeader", (added,), (Constraint("movie.title", "=", "Slate"),))
    assert cinema.database.run(at_filter_grain(frame, cinema.domain)).rows == [(total,)]


def counted(asker, table, per, *where):
    frame = Frame(table, (Attribute(f"{table}.*", "count"),), where, group=(per,))
    return asker.answer(Reading((), frame, 1.0), 1.0, {})


def test_a_business_lists_the_groups_with_nothing_to_count_unless_the_question_narrows(cinema):
    assert cinema.domain.empty_groups
    every = counted(cinema, "SalesOrderHeader", "usher.id")
    assert {row[-2:] for row in every.rows} == {("Pugh", 0), ("Rees", 1), ("Vane", 1)}
    some = counted(cinema, "SalesOrderHeader", "usher.id", Constraint("SalesOrderHeader.till", "=", "A"))
    assert [row[-2:] for row in some.rows] == [("Rees", 1)]


def test_the_rows_of_a_link_table_are_counted_as_what_they_link_to(cinema):
    answer = counted(cinema, "hall_movie", "hall.id")
    assert answer.table(cinema.domain) == (
        ["hall name", "number of movies"],
        [["Upper", "2"], ["Lower", "1"]],
    )
