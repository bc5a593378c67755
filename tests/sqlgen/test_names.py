"""Tables and columns whose names have dots, colons, quotes and other signs."""

import csv

import pytest

from askaloud import Asker
from askaloud.core.frame import Attribute, Constraint, Frame
from askaloud.core.notation import read_condition, write_condition
from askaloud.core.roles import through
from askaloud.sqlgen.from_sql import frame_from_sql, gives_rows_of
from askaloud.sqlgen.sql_names import plain_names
from askaloud.training.checking import check
from askaloud.training.creating import init

HEADER = ["Kiln.Name", "Chamber.Width", "No. of shelves", "Fuel: main", "Owner's town", 'Door "height"']
HEADER += ["Gas and power cost", "Lit.On", "Waste %", "Permit #"]
KILNS = [
    ("Ember", 1.5, 4, "wood", "Totnes", 90, 120.5, "2024-03-02", 4, "P-11"),
    ("Cinder", 2.25, 9, "gas", "TOTNES", 140, 310.0, "2025-01-15", 12, "P-12"),
    ("Glow", 0.75, 2, "gas", "Totnes", 60, 45.25, "2025-06-30", 7, "P-19"),
    ("Dragon", 3.5, 14, "wood", "Ludlow", 180, 80.0, "2025-07-01", 9, "P-23"),
]
STUDIO = """
    CREATE TABLE "dbo.Potters" (
        "Potter.Id" INTEGER PRIMARY KEY, "Potter.Name" VARCHAR(20), "Rate: day" INTEGER, "Mentor.Id" INTEGER,
        FOREIGN KEY ("Mentor.Id") REFERENCES "dbo.Potters" ("Potter.Id")
    );
    CREATE TABLE "pots = 'fired'" (
        "Made.By" INTEGER, "a.b" INTEGER, "a b" INTEGER, "*" INTEGER, "Loss %?" INTEGER,
        FOREIGN KEY ("Made.By") REFERENCES "dbo.Potters" ("Potter.Id")
    );
    CREATE TABLE prizes (
        "Won.By" INTEGER, "Prize.Money" INTEGER, FOREIGN KEY ("Won.By") REFERENCES "dbo.Potters" ("Potter.Id")
    );
    INSERT INTO "dbo.Potters" VALUES (1, 'Ada', 200, NULL);
    INSERT INTO "dbo.Potters" VALUES (2, 'Ben', 90, 1);
    INSERT INTO "pots = 'fired'" VALUES (1, 1, 10, 100, 5), (2, 2, 20, 200, 6), (2, 2, 20, 200, 6);
    INSERT INTO prizes VALUES (2, 50), (2, 70);
"""


@pytest.mark.parametrize(
    ("names", "plain"),
    [
        (["Sepal.Length", "No. of items", "Invoice #"], ["Sepal Length", "No of items", "Invoice no"]),
        (["Owner's age", " padded ", "yes or no", "..."], ["Owners age", "padded", "yes_or_no", "unnamed"]),
        (["a.b", "A B", "a=b"], ["a b 2", "A B", "a b 3"]),
        (["Price (USD)", "time: start", "größe"], ["Price (USD)", "time: start", "größe"]),
    ],
)
def test_plain_names_stay_apart(names, plain):
    assert list(plain_names(names).values()) == plain


def test_keys_joins_roles_and_totals_on_each_database(url, create, surveyed):
    database = surveyed(create(url, STUDIO))
    domain = database.domain
    assert not domain.left_out
    assert "pots fired.Made By = dbo Potters.Potter Id" in domain.joins
    sums = tuple(Attribute(f"pots fired.{name}", "sum") for name in ("a b 2", "a b", "unnamed", "Loss %?"))
    bens = (Constraint("dbo Potters.Potter Name", "=", "Ben"),)
    assert database.run(Frame("pots fired", sums, bens)).rows == [(4, 40, 400, 12)]
    rate = Attribute(through(domain, "dbo Potters.mentor", "dbo Potters.Rate: day"))
    result = database.run(Frame("dbo Potters", (rate,), bens))
    assert [row[result.asked[0]] for row in result.rows] == [200]
    # The pots have no key, so they are numbered in a subquery to keep the join from repeating them.
    both = (sums[0], Attribute("prizes.Prize Money", "sum"))
    assert database.run(Frame("dbo Potters", both, bens)).rows == [(4, 120)]


@pytest.fixture(scope="module", params=["sqlite", "csv"])
def kilns(request, tmp_path_factory, change):
    path = tmp_path_factory.mktemp("kilns") / f"kilns.2025.{request.param}"
    if request.param == "csv":
        pytest.importorskip("duckdb")
        with path.open("w", newline="") as file:
            csv.writer(file).writerows([HEADER, *KILNS])
    else:
        columns, rows = ", ".join(f"[{name}]" for name in HEADER), ", ".join(map(repr, KILNS))
        script = f"CREATE TABLE [kilns.2025] ({columns}); INSERT INTO [kilns.2025] VALUES {rows}"
        change(f"sqlite:///{path}", script)
    init(path.with_name("domain"), str(path))
    with Asker(path.with_name("domain")) as asker:
        yield asker


@pytest.mark.parametrize(
    ("question", "values"),
    [
        ("average chamber width", {2}),
        ("total number of shelves", {29}),
        ("how many kilns use gas as their main fuel", {2}),
        ("how many kilns are in Totnes", {3}),
        ("which kilns have a door height over 100", {"Cinder", "Dragon"}),
        ("what is the gas and power cost of Glow", {45.25}),
        ("how many kilns were lit in 2025", {3}),
        ("which kiln has the highest waste", {"Cinder"}),
        ("what is the permit number of Ember", {"P-11"}),
    ],
)
def test_questions_are_answered_from_a_folder(kilns, question, values):
    answer = kilns.ask(question)
    assert answer.status == "answered", answer.reason
    assert {row[answer.asked[-1]] for row in answer.rows} == values


def test_examples_use_the_names_that_sql_has_and_check_finds_no_fault(kilns):
    sql = 'SELECT "Kiln.Name" FROM "kilns.2025" WHERE "no. of shelves" > 5'
    frame = frame_from_sql(sql, kilns.domain, kilns.database)
    assert frame.where == (Constraint("kilns 2025.No of shelves", ">", 5),)
    assert gives_rows_of(frame, sql, kilns.database)
    assert not check(kilns.domain.folder).mistakes


@pytest.mark.parametrize("column", ["visit.Days between visits", "visit.Age > 65", "not sold.price"])
def test_a_term_can_test_a_column_whose_name_reads_as_a_test(column):
    for test in (Constraint(column, "<", 3), Constraint(column, "known")):
        assert read_condition(write_condition(test)) == test
