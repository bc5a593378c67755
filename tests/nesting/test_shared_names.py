"""Names and words that mean different things for different tables."""

from contextlib import closing
from sqlite3 import connect

import pytest

from askaloud.core.domain import load_domain
from askaloud.core.frame import Constraint, Frame
from askaloud.parser.sentence import Meaning, Name, Token
from askaloud.pipeline.names import read_names
from askaloud.sqlgen.database import Database
from askaloud.training.tailored.alignment import ColumnUsage, align


@pytest.fixture
def domain(tmp_path):
    with closing(connect(tmp_path / "town.sqlite")) as database:
        database.executescript("""
            CREATE TABLE road (name TEXT, length INTEGER);
            CREATE TABLE station (name TEXT, road TEXT, length INTEGER);
            INSERT INTO road VALUES ('Abbey', 5), ('Mill', 9);
            INSERT INTO station VALUES ('Abbey Road', 'Abbey', 1), ('Mill', 'Mill', 2);
        """)
    (tmp_path / "domain.toml").write_text("""
        database = "sqlite:///town.sqlite"
        joins = ["station.road = road.name"]
        tables.road = { key = ["name"], words = ["road"] }
        tables.station = { key = ["name"], words = ["station"] }
        classes.station = { column = "station.name" }
        classes.road = { column = "road.name" }
    """)
    return load_domain(tmp_path)


def test_a_longer_name_does_not_hide_a_name_with_its_noun(domain):
    with closing(Database(domain)) as database:
        names = read_names(domain, database)
    assert {name for name in names if name.phrase == "Abbey Road"} == {
        Name("Abbey Road", "station", "Abbey Road"),
        Name("Abbey Road", "road", "Abbey"),
    }


def test_a_foreign_key_takes_the_class_that_it_refers_to(domain):
    mill = Token("mill", "Mill", (Meaning("station", "Mill"), Meaning("road", "Mill")))
    frame = Frame("station", where=(Constraint("station.road", "=", "Mill"),))
    assert align(frame, (mill,), domain).uses[0]["label"] == "road"


def test_one_word_may_be_another_condition_for_each_subject(domain):
    def example(word, subject, least, meanings=()):
        frame = Frame(subject, where=(Constraint(f"{subject}.length", ">", least),))
        return align(frame, (Token(word, word, meanings), Token(subject, subject)), domain)

    measured = [example(str(n), "road", n, (Meaning("number", n),)) for n in range(5)]
    roads, stations = [example("long", "road", 7)] * 2, [example("long", "station", 1)] * 6
    outline, _ = ColumnUsage([*measured, *roads, *stations]).outline(roads[0], domain)
    assert outline.whole["global road.length"] == "road.length > 7"
