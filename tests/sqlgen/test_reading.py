"""SQL of one meaning reads as one frame, and that frame gives the SQL's rows."""

from dataclasses import replace

import pytest

from askaloud.core.conditions import nested_frames
from askaloud.sqlgen.database import Database
from askaloud.sqlgen.from_sql import frame_from_sql, run_reference, same_rows
from askaloud.support.errors import UnusableExample

DATABASES = ("sqlite", "postgresql")
WRITTEN = "author a JOIN book b ON b.author_id = a.id"
PRICE = '"list price"'
PLAYS = "\"group\" = 'plays'"

EQUIVALENTS = {
    "show book": [
        "select TITLE from BOOK;",
        "SELECT b.id, b.title FROM book b",
        "SELECT title FROM book; -- all of them",
    ],
    "show tag.*": ["SELECT * FROM tag", "SELECT DISTINCT t.* FROM tag t"],
    "show distinct book.group": ['SELECT DISTINCT "group" FROM book', 'SELECT "group" FROM book GROUP BY 1'],
    "show book; book.title starts T": ["SELECT title FROM book WHERE title LIKE 'T%'"],
    "show book; book.title ends es": ["SELECT title FROM book WHERE title LIKE '%es'"],
    "show book; not book.group = plays": [
        f"SELECT title FROM book EXCEPT SELECT title FROM book WHERE {PLAYS}"
    ],
    "show book; book.author_id = 2, book.group = plays": [
        f"SELECT title FROM book WHERE author_id = 2 INTERSECT SELECT title FROM book WHERE {PLAYS}",
        f"SELECT id, title FROM book WHERE {PLAYS} INTERSECT SELECT id, title FROM book WHERE author_id = 2",
    ],
    "show distinct book.group; book.author_id = 1, book.group = (show book.group; book.author_id = 2)": [
        'SELECT "group" FROM book WHERE author_id = 1 INTERSECT SELECT "group" FROM book WHERE author_id = 2'
    ],
    "show author; (author.país = Ireland or book.group = essays)": [
        f"SELECT name FROM author WHERE \"país\" = 'Ireland' "
        f"UNION SELECT name FROM {WRITTEN} WHERE \"group\" = 'essays'"
    ],
    "show book; book.list price < book.id * 7": [
        f"SELECT title FROM book WHERE {PRICE} < id * 7",
        f"SELECT title FROM book WHERE (id * 7) > {PRICE}",
    ],
    "show book; book.id + book.author_id > 5": ["SELECT title FROM book WHERE id + author_id > 5"],
    "show book; greatest book.id - book.author_id": [
        "SELECT title FROM book ORDER BY id - author_id DESC LIMIT 1",
        "SELECT title FROM book WHERE id - author_id = (SELECT max(id - author_id) FROM book)",
    ],
    "show sum(order.takings)": [
        f'SELECT sum({product}) FROM "order" JOIN book ON id = book_id'
        for product in (f"copies * {PRICE}", f"{PRICE} * copies")
    ],
    "show count(book.* where book.group = plays) / count(book.*)": [
        f"SELECT sum(CASE WHEN {PLAYS} THEN 1 ELSE 0 END) * 1.0 / count(*) FROM book",
        f"SELECT CAST(count(*) FILTER (WHERE {PLAYS}) AS FLOAT) / nullif(count(*), 0) FROM book",
        f"SELECT avg(CASE WHEN {PLAYS} THEN 1.0 ELSE 0 END) FROM book",
    ],
    "show book.author_id; per book.author_id; avg(book.list price) > (show avg(book.list price))": [
        f"SELECT author_id FROM book GROUP BY 1 HAVING avg({PRICE}) > (SELECT avg({PRICE}) FROM book)"
    ],
    "show author; per author.id; count(book.*) < 2; without empty groups": [
        f"SELECT name FROM {WRITTEN} GROUP BY name HAVING 2 > count(*)"
    ],
    "show count(book.*); book.group = plays; per author.id; with empty groups": [
        f"SELECT count(b.id), name FROM author a LEFT JOIN book b ON author_id = a.id AND {PLAYS} GROUP BY 2"
    ],
    "show book; book.author_id = 2": [
        "SELECT title FROM book WHERE 2 = author_id",
        f"SELECT title FROM {WRITTEN} WHERE a.id = 2",
    ],
    "show author; book.group = plays": [
        f"SELECT name FROM {WRITTEN} WHERE {PLAYS}",
        f"SELECT name FROM author WHERE id IN (SELECT author_id FROM book WHERE {PLAYS})",
        f"SELECT name FROM author a WHERE EXISTS (SELECT 1 FROM book b WHERE b.author_id = a.id AND {PLAYS})",
    ],
    "show author; not book.group = plays": [
        f"SELECT name FROM author WHERE id NOT IN (SELECT author_id FROM book WHERE {PLAYS})",
        f"SELECT name FROM author EXCEPT SELECT name FROM {WRITTEN} WHERE {PLAYS}",
    ],
    "show author; book.id known, not book.title = Ashes": [
        f"SELECT name FROM {WRITTEN} WHERE title <> 'Ashes'"
    ],
    "show author; author.id = (show book.author_id; not book.id = 1)": [
        f"SELECT name FROM {WRITTEN} WHERE b.id <> 1"
    ],
    "show author; not book.id known": [
        "SELECT name FROM author WHERE id NOT IN (SELECT author_id FROM book)",
        "SELECT name FROM author a LEFT JOIN book b ON b.author_id = a.id WHERE b.id IS NULL",
        "SELECT name FROM author a WHERE NOT EXISTS (SELECT * FROM book WHERE author_id = a.id)",
    ],
    "show book; (book.id = 1 or book.id = 3)": [
        "SELECT title FROM book WHERE id IN (3, 1)",
        "SELECT title FROM book WHERE id = 1 UNION SELECT title FROM book WHERE id = 3",
        "SELECT title FROM book WHERE (id = 1) OR id = 3.0",
    ],
    "show book; book.list price between 8 and 20": [
        f"SELECT title FROM book WHERE {PRICE} BETWEEN 8 AND 20",
        f"SELECT title FROM book WHERE {PRICE} <= 20 AND {PRICE} >= 8",
    ],
    "show book; book.in_print = True": [
        "SELECT title FROM book WHERE in_print",
        "SELECT title FROM book WHERE in_print IS TRUE",
    ],
    "show book; book.title contains ide": ["SELECT title FROM book WHERE title LIKE '%ide%'"],
    "show book; author.país = Denmark; least book.list price": [
        f"SELECT title FROM {WRITTEN} WHERE \"país\" = 'Denmark' ORDER BY {PRICE} LIMIT 1",
        f"SELECT title FROM {WRITTEN} WHERE \"país\" = 'Denmark' AND {PRICE} = "
        f"(SELECT min({PRICE}) FROM {WRITTEN} WHERE \"país\" = 'Denmark')",
    ],
    "show book.author_id; greatest book.author_id": ["SELECT max(author_id) FROM book"],
    "show count(book.*); author.name = Quill": [
        f"SELECT count({what}) FROM {WRITTEN} WHERE name = 'Quill'"
        for what in ("*", "1", "b.id", "DISTINCT b.id")
    ],
    "show count(book.*); per author.id": [
        f"SELECT name, count(*) FROM {WRITTEN} GROUP BY name",
        f"SELECT a.name, count(b.id) AS n FROM {WRITTEN} GROUP BY a.id, 1",
    ],
    "show order.book_id; greatest count(order.*); per order.book_id": [
        'SELECT book_id FROM "order" GROUP BY book_id ORDER BY count(*) DESC LIMIT 1',
        'SELECT book_id FROM "order" GROUP BY book_id HAVING count(*) = '
        '(SELECT max(n) FROM (SELECT count(*) AS n FROM "order" GROUP BY book_id) t)',
        'WITH t AS (SELECT book_id, count(*) AS n FROM "order" GROUP BY book_id) '
        "SELECT book_id FROM t WHERE n = (SELECT max(n) FROM t)",
    ],
    "show author; per author.id; count(book.*) > 1": [
        f"SELECT name FROM {WRITTEN} GROUP BY name HAVING count(*) > 1"
    ],
    "show author; author.mentor = O'Hare": [
        "SELECT a.name FROM author a, author m WHERE a.mentor_id = m.id AND m.name = 'O''Hare'"
    ],
    "show book; book.list price > (show avg(book.list price))": [
        f"SELECT title FROM book WHERE {PRICE} > (SELECT avg({PRICE}) FROM book)"
    ],
}


@pytest.mark.parametrize(
    ("expected", "sql"), [(frame, sql) for frame, sqls in EQUIVALENTS.items() for sql in sqls]
)
def test_equivalent_sql(library, expected, sql):
    frame = frame_from_sql(sql, library.domain, library)
    assert str(frame) == expected
    assert same_rows(library.run(frame), run_reference(sql, library))


def test_a_star_brings_every_column_that_the_domain_knows_and_no_secret(domain, sqlite_url):
    with Database(domain, sqlite_url) as database:
        result = database.run(frame_from_sql("SELECT * FROM author", domain, database))
    assert result.columns == ("author.id", "author.name", "author.país", "author.mentor_id")


def test_years_and_months_in_each_dialect(library):
    sqlite = library.url.startswith("sqlite")
    year = "strftime('%Y', published) = '2021'" if sqlite else "extract(year FROM published) = 2021"
    month = "strftime('%Y-%m', \"placed at\")" if sqlite else "date_trunc('month', \"placed at\")"
    in_year = frame_from_sql(f"SELECT title FROM book WHERE {year}", library.domain, library)
    monthly = frame_from_sql(f'SELECT {month}, sum(copies) FROM "order" GROUP BY 1', library.domain, library)
    assert str(in_year) == "show book; book.published between 2021-01-01 and 2021-12-31"
    assert str(monthly) == "show sum(order.copies); per order.month"


@pytest.mark.parametrize(
    ("sql", "expected"),
    [
        ("SELECT title FROM book JOIN author a ON a.id = author_id WHERE name = 'Quill'", ()),
        (
            "SELECT title FROM book b JOIN author a ON a.id = b.id WHERE name = 'Quill'",
            ("book.id = author.id",),
        ),
        (
            "SELECT name FROM author WHERE id NOT IN (SELECT id FROM book WHERE id > 2)",
            ("book.id = author.id",),
        ),
    ],
)
def test_a_second_join_is_chosen_by_via_and_stays_flat(domain, sqlite_url, sql, expected):
    with Database(replace(domain, joins=(*domain.joins, "book.id = author.id")), sqlite_url) as database:
        frame = frame_from_sql(sql, database.domain, database)
        assert (frame.via, list(nested_frames(frame))) == (expected, [frame])
        assert same_rows(database.run(frame), run_reference(sql, database))


def test_a_nested_domain_reads_joins_as_phrases(domain, sqlite_url):
    with Database(replace(domain, nested=True), sqlite_url) as database:
        phrase, joined, nested = (
            frame_from_sql(sql, database.domain, database)
            for sql in (
                "SELECT id FROM author WHERE \"país\" = 'Ireland'",
                f"SELECT title FROM {WRITTEN} WHERE \"país\" = 'Ireland'",
                "SELECT id FROM book WHERE author_id IN (SELECT id FROM author WHERE \"país\" = 'Ireland')",
            )
        )
    assert joined == nested
    assert joined.where[0].value == phrase


@pytest.mark.parametrize(
    ("sql", "why"),
    [
        ("", "one SELECT"),
        ("SELECT 1; SELECT 2", "one SELECT"),
        ("SELECT FROM WHERE (", "can't be parsed"),
        ("DELETE FROM book", "can't express"),
        ("SELECT title FROM shelves", "no table shelves"),
        ("SELECT colour FROM book", "no column colour"),
        ("SELECT upper(title) FROM book", "can't express"),
        ("SELECT title FROM book UNION SELECT name FROM author", "can't express"),
        ("SELECT id FROM book UNION ALL SELECT id FROM book", "can't express"),
        ("SELECT title FROM book LIMIT 2 OFFSET 1", "can't express"),
        ("SELECT title FROM book WHERE title LIKE 'A%s'", "can't express"),
        ("SELECT title FROM book, author WHERE name = 'Quill'", "doesn't join"),
        ("SELECT count(*) FROM book, author", "doesn't join"),
        (
            "SELECT name FROM author a WHERE 1 < (SELECT count(*) FROM book WHERE author_id = a.id)",
            "can't express",
        ),
        ("SELECT title FROM book WHERE " + "(" * 2000 + "id = 1" + ")" * 2000, "nested too deeply|recursion"),
    ],
    ids=lambda text: text[:40],
)
def test_unusable_sql(library, sql, why):
    with pytest.raises(UnusableExample, match=why):
        frame_from_sql(sql, library.domain, library)


@pytest.mark.parametrize(
    "sql",
    [
        "SELECT title FROM book ORDER BY id LIMIT -1",
        "SELECT title FROM book ORDER BY id FETCH FIRST 2 ROWS WITH TIES",
        "SELECT title FROM book ORDER BY -1",
        "SELECT DISTINCT ON (author_id) title FROM book ORDER BY author_id, id",
        "SELECT author_id, count(*) FROM book GROUP BY ALL",
        "SELECT title FROM book JOIN author USING (shelf)",
        "SELECT title FROM book WHERE id IN ()",
        "SELECT title FROM book WHERE id = ALL (SELECT id FROM author)",
        "SELECT title FROM book WHERE id BETWEEN SYMMETRIC 4 AND 2",
        "SELECT title FROM book UNION SELECT FROM book",
    ],
)
def test_no_part_of_the_sql_is_passed_over(library, sql):
    with pytest.raises(UnusableExample):
        frame_from_sql(sql, library.domain, library)


def on_day(day):
    return f"f.flight_days = d.days_code AND d.day_name = '{day}'"


@pytest.mark.parametrize(
    ("sql", "expected"),
    [
        (
            "SELECT fare_id FROM fare JOIN airport_service s ON from_airport = s.airport_code "
            "JOIN city USING (city_code) WHERE city_name = 'MIAMI' AND state_code = 'FL'",
            "show fare; flight.origin_city = MIAMI, flight.origin_state = FLORIDA",
        ),
        (
            "SELECT flight_id FROM flight WHERE to_airport NOT IN (SELECT airport_code FROM airport_service "
            "WHERE city_code IN (SELECT city_code FROM city WHERE city_name = 'MIAMI'))",
            "show flight; not flight.destination_city = MIAMI",
        ),
        (
            "SELECT flight_id FROM flight JOIN days ON flight_days = days_code "
            "JOIN date_day USING (day_name) WHERE year = 1993 AND month_number = 7 AND day_number = 4",
            "show flight; flight.day = SUNDAY",
        ),
        (
            "SELECT flight_id FROM flight f, days d "
            f"WHERE ({on_day('MONDAY')} AND NOT arrival_time < departure_time) "
            f"OR ({on_day('SUNDAY')} AND arrival_time < departure_time)",
            "show flight; flight.arrival_day = MONDAY",
        ),
    ],
)
def test_declarations_are_folded_away(flights, sql, expected):
    assert str(frame_from_sql(sql, flights.domain, flights)) == expected


def test_an_or_that_says_more_is_not_taken_for_an_overnight_pair(flights):
    sql = (
        f"SELECT flight_id FROM flight f, days d WHERE ({on_day('MONDAY')} AND stops = 0) "
        f"OR ({on_day('SUNDAY')} AND arrival_time < departure_time)"
    )
    assert "flight.stops = 0" in str(frame_from_sql(sql, flights.domain, flights))
