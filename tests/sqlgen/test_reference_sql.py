"""The SQL of examples and benchmarks is the only SQL from a user that we run, so both databases are tried."""

import json
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest

from askaloud.core.domain import Column, Domain, Table
from askaloud.core.written import YES_OR_NO
from askaloud.sqlgen.database import Database
from askaloud.sqlgen.from_sql import run_reference, same_rows
from askaloud.support.errors import AskaloudError
from askaloud.training.examples import Example, read_examples

DATABASES = ("sqlite", "postgresql")


def test_percent_signs_colons_and_a_semicolon_are_plain_sql(library):
    assert run_reference("/* a */ SELECT '5% :of', 2.0;", library) == [("5% :of", "2")]


def test_no_second_statement_gets_out_of_the_read_only_transaction(library):
    with pytest.raises(AskaloudError, match=r"one statement|multiple commands"):
        run_reference("SELECT 1; COMMIT; CREATE TABLE written (n integer)", library)
    with pytest.raises(AskaloudError, match="written"):
        run_reference("SELECT * FROM written", library)


@pytest.mark.parametrize(
    ("wanted", "asked", "ordered", "same"),
    [
        ([("ASH",), ("elm",), ("elm",)], (1,), False, True),
        ([("elm", "2"), ("ash", 1.0)], (1,), False, True),
        ([("elm",), ("ash",)], (1,), True, False),
        ([("ash",)], (1,), False, False),
        ([("ash", 2), ("elm", 1)], (1,), False, False),
        ([("ash",), ("elm",)], (0,), False, False),
        ([("tree",)], (1, 2), False, False),
        ([], (1,), False, False),
    ],
)
def test_same_rows(wanted, asked, ordered, same):
    result = SimpleNamespace(rows=[(1, "Ash", "tree"), (2, "Elm", "tree")], asked=asked)
    assert same_rows(result, wanted, ordered) == same


def read(tmp_path, library, statements):
    path = tmp_path / "examples.jsonl"
    path.write_text("".join(json.dumps({"text": "a question", "sql": sql}) + "\n" for sql in statements))
    return list(read_examples(path, library.domain, library))


@pytest.mark.parametrize(
    ("sql", "learned"),
    [
        ('SELECT title FROM book WHERE id <> 4 ORDER BY "list price" DESC LIMIT 1', True),  # one of two ties
        ("SELECT title FROM book ORDER BY author_id, id DESC LIMIT 3", True),
        ("SELECT title FROM book ORDER BY author_id LIMIT 3", True),
        ("SELECT id / 2 FROM book", False),  # a frame never rounds a quotient
        ('SELECT sum("list price") FROM book JOIN "order" ON id = book_id', False),  # counts a book thrice
    ],
)
def test_an_example_is_learned_only_if_its_frame_gives_its_rows(tmp_path, library, sql, learned):
    (item,) = read(tmp_path, library, [sql])
    assert isinstance(item, Example) if learned else "other rows" in item.reason


def test_distinct_counts_only_where_it_is_no_habit(tmp_path, library):
    distinct = 'SELECT DISTINCT "group" FROM book'
    assert read(tmp_path, library, [distinct, "SELECT id FROM book"] * 15)[0].frame.distinct
    assert not read(tmp_path, library, [distinct] * 30)[0].frame.distinct


@pytest.mark.parametrize(
    ("sql", "learned"),
    [
        ("SELECT sum(fee) FROM visit", True),
        ("SELECT note FROM visit", True),
        ("SELECT id FROM visit WHERE paid = 'N'", True),
        ("SELECT id FROM visit WHERE day LIKE '03/%'", True),
        ("SELECT id FROM visit WHERE fee > 200", True),
        ("SELECT id FROM visit WHERE day > '03/26/2024'", False),  # the frame has a date, and the SQL text
    ],
)
def test_tidied_values_cost_no_example_unless_they_change_its_meaning(tmp_path, sql, learned):
    with closing(sqlite3.connect(tmp_path / "visits.sqlite")) as connection:
        connection.executescript("""
            CREATE TABLE visit (id, day, fee, paid, note);
            INSERT INTO visit VALUES (1, '03/25/2024', 150, 'Y', ''), (2, '04/01/2024', 900, 'N', 'late');
        """)
    columns = {
        "visit.day": Column(holds="date", written=("%m/%d/%Y",)),
        "visit.fee": Column(cents=True),
        "visit.paid": Column(holds="flag", written=(YES_OR_NO,), yes=1),
        "visit.note": Column(blanks=True),
    }
    domain = Domain(
        tmp_path, database="visits.sqlite", tables={"visit": Table(key=("visit.id",))}, columns=columns
    )
    with Database(domain) as database:
        (item,) = read(tmp_path, database, [sql])
    assert isinstance(item, Example) if learned else "other rows" in item.reason
