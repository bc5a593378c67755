"""Which tables the survey takes, what it calls their rows, and the joins that it finds."""

import subprocess
import sys

import pytest

from askaloud.core.frame import Constraint, Frame


def test_views_and_search_indexes_do_not_compete(sqlite_url, create, surveyed):
    script = """
        CREATE TABLE recipe (id INTEGER PRIMARY KEY, title TEXT);
        CREATE VIEW menu AS SELECT title FROM "recipe";
        CREATE VIEW a_la_carte AS SELECT * FROM menu;
        CREATE VIRTUAL TABLE finder USING fts5(title, content=recipe);
        CREATE VIRTUAL TABLE diary USING fts5(entry);
    """
    url = create(sqlite_url, script)
    database = surveyed(url)
    assert (set(database.domain.tables), database.domain.left_out) == ({"recipe", "diary"}, {})
    assert "passed over" in database.notes[0]
    assert set(surveyed(url, only=["*", "menu"]).domain.tables) == {"recipe", "diary", "menu"}


def test_views_serve_a_user_who_may_read_no_table(postgresql_url, create, surveyed):
    script = """
        CREATE TABLE recipe (id INTEGER PRIMARY KEY, title TEXT);
        CREATE VIEW menu AS SELECT title FROM recipe;
        CREATE USER diner PASSWORD 'fork';
        GRANT SELECT ON menu TO diner;
    """
    domain = surveyed("postgresql://diner:fork@" + create(postgresql_url, script).partition("@")[2]).domain
    assert set(domain.tables) == {"menu"}
    assert "permission denied" in domain.left_out["recipe"]


@pytest.mark.parametrize(
    ("columns", "name", "first_shown"),
    [
        ("title, surname, city, forename", "surname", "forename"),
        ("login_name, job_title, FirstName, LastName", "LastName", "FirstName"),
        ("first_name, last_name, full_name, city", "full_name", "first_name"),
        ("firm_name, contact_first_name, contact_last_name, city", "firm_name", "contact_first_name"),
        ("title, author_last_name, city, shelf", "title", "author_last_name"),
    ],
)
def test_what_a_row_is_called(sqlite_url, create, surveyed, columns, name, first_shown):
    script = f"CREATE TABLE row (id INT, {columns}); INSERT INTO row VALUES (1, 'a', 'b', 'c', 'd')"
    table = surveyed(create(sqlite_url, script)).domain.table("row")
    assert (table.name, table.show[0]) == (f"row.{name}", f"row.{first_shown}")


@pytest.mark.parametrize(
    ("column", "values", "key"),
    [
        ("gardenerid INT", (1, 2, 2), "gid"),
        ("gid INT", (1, 2, 2), "gid"),
        ("head_gardener INT", (1, 2, 2), "gid"),
        ("gard_no INT", (1, 2, 2), "gid"),
        ("gardener_id TEXT", ("1", "2", "2"), "gid"),
        ("keeper TEXT REFERENCES gardener", ("1", "2", "2"), "gid"),
        ("gardener TEXT", ("Ada", "Ben", "Ben"), "name"),
        ("gardener_id INT", (1, 7, 8), None),
        ("gardeners INT", (1, 2, 2), None),
        ("rows INT", (1, 2, 3), None),
    ],
)
def test_joins_that_names_and_values_give_away(sqlite_url, create, surveyed, column, values, key):
    script = f"""
        CREATE TABLE gardener (gid INTEGER, name TEXT);
        CREATE TABLE plot (id INTEGER PRIMARY KEY, {column});
        INSERT INTO gardener VALUES (1, 'Ada'), (2, 'Ben'), (3, 'Cy');
        INSERT INTO plot VALUES {", ".join(map(str, enumerate(values)))};
    """.replace("gid INTEGER,", "gid INTEGER PRIMARY KEY," if "REFERENCES" in column else "gid INTEGER,")
    database = surveyed(create(sqlite_url, script))
    assert database.domain.joins == ((f"plot.{column.split()[0]} = gardener.{key}",) if key else ())
    if key:
        assert len(database.run(Frame("plot", where=(Constraint("gardener.name", "=", "Ben"),))).rows) == 2


def test_a_table_refers_to_itself_with_no_declared_key(sqlite_url, create, surveyed):
    script = """
        CREATE TABLE cook (id INTEGER, name TEXT, boss_id INTEGER);
        INSERT INTO cook VALUES (1, 'Ada', NULL), (2, 'Ben', 1), (3, 'Cy', 2);
    """
    database = surveyed(create(sqlite_url, script))
    assert database.run(Frame("cook", where=(Constraint("cook.boss", "=", "Ben"),))).rows[0][:2] == (3, "Cy")


def test_the_survey_does_not_load_sqlglot():
    code = "import sys, askaloud.survey.survey; sys.exit('sqlglot' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
