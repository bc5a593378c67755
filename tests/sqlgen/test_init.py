"""`init` and `check`, and the mistakes that `domain.toml` can have."""

import datetime as dt
import json
import re
import sqlite3
from contextlib import closing

import pytest
import sqlalchemy as sa

from askaloud import Asker, init
from askaloud.cli import main
from askaloud.core.domain import load_domain
from askaloud.core.frame import Attribute, Constraint, Frame, Not, Ranking
from askaloud.matcher.rules import sums_are_not_spread
from askaloud.sqlgen.database import Database
from askaloud.support.errors import DatabaseError, DomainError
from askaloud.survey.wording import load_wording
from askaloud.training.checking import check


def database_of(script, folder):
    with closing(sqlite3.connect(folder / "data.sqlite")) as connection:
        connection.executescript(script)
    return f"sqlite:///{folder}/data.sqlite"


def test_init_describes_an_awkward_database(url, tmp_path):
    created = init(tmp_path, url)
    domain = created.domain
    assert {"book.author_id = author.id", "order.book_id = book.id"} <= set(domain.joins)  # one is undeclared
    assert domain.table("book").naming == ("book.id", "book.title")
    assert domain.column("author.mentor").target == "author.name"
    holds = [domain.column(f"book.{name}").holds for name in ("group", "list price", "published", "in_print")]
    assert holds == ["name", "number", "date", "flag"]
    assert "author.password_hash" in created.left_out.keys() - domain.columns.keys()
    assert domain.examples
    assert check(tmp_path, url).mistakes == []


def test_init_reaches_other_schemas_and_keeps_no_password(postgresql_url, tmp_path, capsys, monkeypatch):
    password = sa.make_url(postgresql_url).password
    assert main(["init", str(tmp_path), "--db", postgresql_url]) == 0
    assert password not in "".join((*capsys.readouterr(), *(path.read_text() for path in tmp_path.iterdir())))
    monkeypatch.setenv("PGPASSWORD", password)
    with Database(load_domain(tmp_path)) as database:
        result = database.run(Frame("book", where=(Constraint("Back Room.shelf.aisle", "=", "north"),)))
    assert [row[1] for row in result.rows] == ["Tides"]


def test_empty_text_from_an_import_is_no_value(tmp_path):
    script = """
        CREATE TABLE lamp (id INTEGER PRIMARY KEY, name TEXT, price REAL, sold DATE, shade TEXT);
        INSERT INTO lamp VALUES
            (1, 'Arc', 30, '2024-03-01', 'silk'),
            (2, 'Bell', '', '', ''),
            (3, 'Cone', 60, '2024-06-01', 'tin');
    """
    with Database(init(tmp_path / "domain", database_of(script, tmp_path)).domain) as database:

        def first_column(**parts):
            return [row[0] for row in database.run(Frame("lamp", **parts)).rows]

        assert first_column(where=(Constraint("lamp.price", ">", 50),)) == [3]
        assert first_column(best=(Ranking(Attribute("lamp.price"), descending=True),)) == [3]
        assert first_column(show=(Attribute("lamp.price", "avg"),)) == [45]
        assert first_column(where=(Constraint("lamp.sold", "<", dt.date(2024, 5, 1)),)) == [1]
        assert first_column(where=(Not(Constraint("lamp.shade", "known")),)) == [2]


def test_secrets_are_known_by_name_or_by_value(tmp_path):
    script = f"""
        CREATE TABLE account (
            SessionToken TEXT PRIMARY KEY, name TEXT, apiKey TEXT, blob1 TEXT, passengers INTEGER
        );
        INSERT INTO account VALUES ('sesame', 'Ada', 'rhubarb', '{"9f" * 20}', 3);
    """
    created = init(tmp_path / "domain", database_of(script, tmp_path))
    assert set(created.left_out) == {"account.SessionToken", "account.apiKey", "account.blob1"}
    with Database(created.domain) as database:
        assert database.run(Frame("account")).rows == [(None, "Ada", 3)]


def test_small_numbers_make_no_join_without_a_name(tmp_path):
    script = """
        CREATE TABLE room (id INTEGER PRIMARY KEY, name TEXT, floor INTEGER);
        CREATE TABLE guests (id INTEGER PRIMARY KEY, name TEXT, nights INTEGER, room_id INTEGER);
        INSERT INTO room VALUES (1, 'Rose', 1), (2, 'Lily', 2), (3, 'Iris', 3);
        INSERT INTO guests VALUES (1, 'Ada', 1, 3), (2, 'Ben', 2, 3), (3, 'Cy', 3, 1);
    """
    assert init(tmp_path / "domain", database_of(script, tmp_path)).domain.joins == (
        "guests.room_id = room.id",
    )


def test_examples_give_joins_and_are_copied(sqlite_url, tmp_path):
    sql = "SELECT b.title FROM bargain b, tag WHERE tag.book_id = b.id AND word = 'sad'"
    examples = tmp_path / "mine.jsonl"
    examples.write_text(json.dumps({"text": "sad bargains", "sql": sql}) + "\n")
    assert init(tmp_path / "domain", sqlite_url, examples).domain.joins[0] == "bargain.id = tag.book_id"
    assert (tmp_path / "domain/examples.jsonl").read_text() == examples.read_text()


def test_init_overwrites_nothing_and_leaves_nothing_when_it_fails(sqlite_url, tmp_path):
    (tmp_path / "domain.toml").write_text("# mine")
    with pytest.raises(DomainError, match="exists already"):
        init(tmp_path, sqlite_url)
    assert (tmp_path / "domain.toml").read_text() == "# mine"
    with pytest.raises(DatabaseError, match="no table"):
        init(tmp_path / "new", database_of("CREATE TABLE t (x); DROP TABLE t", tmp_path))
    assert not (tmp_path / "new").exists()


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("OrderItems", "order item"),
        ("sales.CATEGORIES", "category"),
        ("addresses", "address"),
        ("people", "person"),
        ("status", "status"),
        ("cust_qty", "customer quantity"),
    ],
)
def test_spoken_names(name, words):
    wording = load_wording("en")
    assert wording.singular(wording.words(name)) == words


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("joins = 'a.x = b.y'", "joins must be a list"),
        ("joins = ['a = b']", "each item of joins must be a join"),
        ("dates = 'soon'", 'dates must be "future" or "past", not "soon"'),
        ("Language = 'en'", "unknown key: Language. Did you mean language?"),
        ("folder = '/'", "unknown key: folder"),
        ("tables = 3", "tables must be a table of keys"),
        ("tables.t.key = [1]", "tables.t.key must be a list in [brackets], each item text"),
        ("columns.'t.c'.hidden = 'yes'", 'columns."t.c".hidden must be true or false'),
        ("columns.'t.c'.target = 'u.d'", 'columns."t.c" needs target together with via'),
        ("training.generated = -1", "training.generated must be a whole number that is at least 0"),
        ("speech.order = 6", "speech.order must be a whole number that is at least 1 and at most 5, not 6"),
        ("time_limit = nan", "time_limit must be a number"),
        ("columns.'t.c'.yes = 1.5", "yes must be text in quotes or a whole number or true or false"),
        ("training.trees = true", "training.trees must be a whole number"),
    ],
)
def test_a_malformed_setting_is_named_by_its_key(tmp_path, text, message):
    (tmp_path / "domain.toml").write_text(text)
    with pytest.raises(DomainError, match=re.escape(message)):
        load_domain(tmp_path)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "tables.book.show = ['titel']",
            "tables.book.show: the database has no column 'book.titel'. Did you mean 'book.title'?",
        ),
        (
            "classes.c.column = 'books.title'",
            "classes.c.column: the database has no table 'books'. Did you mean 'book'?",
        ),
        ("tables.book.show = ['author.name']", "tables.book.show: no joins lead from book to author."),
        ("tables.book.key = ['author_id']", "tables.book.key: some rows share it."),
        (
            "columns.'book.x' = {via = ['book.id = tag.book_id'], target = 'author.name'}",
            'columns."book.x": via must lead',
        ),
        ("classes.c.aliases = 'absent.tsv'", "classes.c.aliases: there is no file"),
    ],
)
def test_check_names_what_the_database_contradicts(sqlite_url, tmp_path, capsys, text, message):
    (tmp_path / "domain.toml").write_text(text)
    assert main(["check", str(tmp_path), "--db", sqlite_url]) == 2
    assert capsys.readouterr().out.startswith(message)


def test_check_lists_names_that_cannot_be_spoken(tmp_path):
    script = "CREATE TABLE pet (name TEXT); INSERT INTO pet VALUES ('Daisy'), ('Xqzzlthorp')"
    init(tmp_path, database_of(script, tmp_path))
    assert list(check(tmp_path).respelled) == ["Xqzzlthorp"]


@pytest.mark.parametrize("name", ["flights", "voli", "coffee"])
def test_the_shipped_domains_have_no_mistakes(name):
    assert check(name).mistakes == []


def test_a_total_is_not_shared_out_over_its_items(tmp_path):
    script = """
        CREATE TABLE bill (id INTEGER PRIMARY KEY, tip REAL, waiter TEXT);
        CREATE TABLE dish (id INTEGER PRIMARY KEY, name TEXT);
        CREATE TABLE serving (bill_id INTEGER, dish_id INTEGER, portions INTEGER);
    """
    domain = init(tmp_path, database_of(script, tmp_path)).domain

    def objection(summed, group):
        return sums_are_not_spread(Frame("bill", (Attribute(summed, "sum"),), group=(group,)), domain)

    assert objection("bill.tip", "dish.id") == "I can't share out the tip per dish."
    assert objection("bill.tip", "bill.waiter") is None
    assert objection("serving.portions", "dish.id") is None


def test_two_references_to_one_table_are_told_apart(tmp_path):
    script = """
        CREATE TABLE depot (id INTEGER PRIMARY KEY, name TEXT);
        CREATE TABLE haul (from_id INTEGER REFERENCES depot, to_id INTEGER REFERENCES depot, tons REAL);
        INSERT INTO depot VALUES (1, 'Harbor'), (2, 'Quarry');
        INSERT INTO haul VALUES (1, 2, 4.5), (2, 1, 3);
    """
    init(tmp_path, database_of(script, tmp_path))
    with Asker(tmp_path) as asker:
        assert asker.ask("total tons of the hauls to Quarry").rows == [(4.5,)]
        assert asker.ask("total tons of the hauls from Quarry").rows == [(3,)]


def test_a_folder_with_a_setting_that_has_moved_still_opens(tmp_path):
    (tmp_path / "domain.toml").write_text('locale = "en-GB"\nscored_loosely = "fare"')
    assert load_domain(tmp_path).locale == "en-GB"
