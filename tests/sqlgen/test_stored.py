"""Values as people store them: the survey finds how, and each frame gives the same rows on every database."""

import datetime as dt
from decimal import Decimal

import pytest

from askaloud import Asker
from askaloud.core.frame import Attribute, Constraint, Frame, Not, Ranking
from askaloud.sqlgen import contents
from askaloud.sqlgen.agreeing import same_rows
from askaloud.sqlgen.from_sql import frame_from_sql, gives_rows_of

BOATS = """
    CREATE TABLE boat (
        id INTEGER PRIMARY KEY, name TEXT, harbour TEXT, length TEXT, price TEXT, tonnage TEXT,
        fee_cents INTEGER, licensed TEXT, launched TEXT, surveyed TEXT, seen_at BIGINT, docked_at TEXT,
        sailed_at TEXT, zip TEXT
    );
    INSERT INTO boat VALUES
        (1, 'Gull', 'Málaga', '9', '$1,200.50', '1.200,5', 950, 'Y', '25/12/2019', 'Mar 4, 2021',
            1592222400000, '2022-08-31T09:00:00', '2022-08-31 22:00:00-08:00', '01234'),
        (2, 'Tern', 'MALAGA', '10.5', '$80', '30,25', 1001, 'yes', '3/1/2020', 'November 30, 2020',
            1623758400000, '2022-08-31 17:30:00', '2022-09-01T03:00:00+03:00', '20500'),
        (3, 'Skua', 'malaga ', 'n/a', '($20)', '4', 12000, 'N', '01/02/2020', '',
            0, '2022-09-01', '2022-08-10T12:00Z', '01234'),
        (4, 'Auk', 'Cork', '100', '', NULL, NULL, '0', 'unknown', 'Jan 15, 2021 3:05 PM',
            1626350400000, NULL, '2022-08-09+01:00', NULL),
        (5, 'Émeu', 'Málaga', ' 22 ', '$3', '0,5', 0, NULL, NULL, NULL, NULL, 'n/a', NULL, '94016');
"""


def where(column, test, value=None):
    return Frame("boat", where=(Constraint(f"boat.{column}", test, value),))


def total(aggregate, column):
    return Frame("boat", (Attribute(f"boat.{column}", aggregate),))


def most(column, descending=True):
    return Frame("boat", best=(Ranking(Attribute(f"boat.{column}"), descending),))


def count_per(column):
    return Frame("boat", (Attribute("boat.*", "count"),), group=(f"boat.{column}",))


def year(number):
    return dt.date(number, 1, 1), dt.date(number, 12, 31)


CASES = [
    (where("harbour", "=", "Málaga"), [1, 2, 3, 5]),
    (where("harbour", "=", "malaga"), [1, 2, 3, 5]),
    (Frame("boat", where=(Not(Constraint("boat.harbour", "=", "Málaga")),)), [4]),
    (count_per("harbour"), [("Cork", 1), ("Málaga", 4)]),
    (total("count", "harbour"), [2]),
    (where("length", ">", 10), [2, 4, 5]),
    (where("length", "=", 10.5), [2]),
    (most("length"), [4]),
    (most("length", False), [1]),
    (total("avg", "length"), [35.375]),
    (total("sum", "price"), [1263.5]),
    (where("price", "<", 0), [3]),
    (total("sum", "tonnage"), [1235.25]),
    (where("fee_cents", "<", 10), [1, 5]),
    (where("fee_cents", "=", 10.01), [2]),
    (total("sum", "fee_cents"), [139.51]),
    (where("licensed", "=", 1), [1, 2]),
    (Frame("boat", where=(Not(Constraint("boat.licensed", "=", 1)),)), [3, 4, 5]),
    (where("launched", "between", year(2020)), [2, 3]),
    (where("launched", "=", dt.date(2020, 2, 1)), [3]),
    (most("launched"), [3]),
    (count_per("month"), [("2019-12", 1), ("2020-01", 1), ("2020-02", 1), (None, 2)]),
    (Frame("boat", (Attribute("boat.launched"),), (Constraint("boat.id", "=", 2),)), ["3/1/2020"]),
    (count_per("launched"), [("01/02/2020", 1), ("25/12/2019", 1), ("3/1/2020", 1), (None, 2)]),
    (where("surveyed", "between", year(2021)), [1, 4]),
    (where("surveyed", "=", dt.datetime(2021, 1, 15, 15, 5)), [4]),
    (most("surveyed", False), [2]),
    (where("seen_at", "between", year(2021)), [2, 4]),
    (most("seen_at", False), [1]),
    (where("docked_at", "=", dt.date(2022, 8, 31)), [1, 2]),
    (most("docked_at", False), [1]),
    (most("docked_at"), [3]),
    (most("sailed_at"), [1]),
    (where("zip", "=", "01234"), [1, 3]),
]


def answer(database, frame):
    """The first column of a list, or all the columns of totals."""
    result = database.run(frame)
    asked = result.asked if frame.show else result.asked[:1]
    rows = [[row[n] for n in asked] for row in result.rows]
    rows = [[round(float(v), 9) if isinstance(v, Decimal | float) else v for v in row] for row in rows]
    return sorted((row[0] if len(row) == 1 else tuple(row) for row in rows), key=str)


@pytest.fixture(scope="module")
def boats_url(url, create):
    return create(url, BOATS)


@pytest.fixture(scope="module")
def boats(boats_url, surveyed):
    return surveyed(boats_url)


@pytest.mark.parametrize(("frame", "expected"), CASES, ids=[str(frame) for frame, _ in CASES])
def test_rows(boats, frame, expected):
    assert answer(boats, frame) == expected


QUESTIONS = {
    "how many boats are there": [(5,)],
    "how many boats are in Malaga": [(4,)],
    "which boat has the greatest length": [("Auk",)],
    "boats with a length over 10": [("Tern",), ("Auk",), ("Émeu",)],
    "what is the average length of boats": [(35.375,)],
    "what is the total fee of boats": [(139.51,)],
    "how many boats are licensed": [(2,)],
    "boats launched in 2020": [("Tern",), ("Skua",)],
}


def test_the_same_questions_give_the_same_rows_on_every_database(boats_url):
    with Asker(db=boats_url) as asker:
        answers = {question: asker.ask(question) for question in QUESTIONS}
    assert [q for q, rows in QUESTIONS.items() if not same_rows(answers[q], rows)] == []


def test_the_domain_gives_typed_ranges_and_one_spelling(boats):
    ranges = [boats.domain.column(f"boat.{name}").range for name in ("length", "price", "fee_cents")]
    assert ranges == [(9, 100), (-20, 1200.5), (0, 120)]
    assert boats.values(["boat.harbour"]) == [("Cork",), ("Málaga",)]


def test_a_large_table_is_judged_as_a_small_one(boats, boats_url, surveyed, monkeypatch):
    monkeypatch.setattr(contents, "_CELLS_AT_ONCE", 1)
    monkeypatch.setattr(contents, "_BATCH", 4)
    monkeypatch.setattr(contents, "_FEW", 2)
    monkeypatch.setattr(contents, "_ROWS_IN_A_PART", 3)
    large = surveyed(boats_url).domain

    def unordered(domain):
        return {
            name: (c.holds, set(c.written), c.range, c.spellings, c.unique)
            for name, c in domain.columns.items()
        }

    assert unordered(large) == unordered(boats.domain)


@pytest.mark.parametrize("kind", ["sqlite", "postgresql", "mysql"])  # DuckDB reads the zone only as it loads
def test_a_moment_in_unix_time_is_on_the_users_day(request, kind, create, surveyed, zone):
    url = request.getfixturevalue(f"{kind}_url")
    script = (
        "CREATE TABLE boat (id INTEGER PRIMARY KEY, seen_at BIGINT); INSERT INTO boat VALUES (1, 1609444800)"
    )
    database = surveyed(create(url, script))  # 20:00 on New Year's Eve in London
    assert answer(database, where("seen_at", "=", dt.date(2021, 1, 1))) == [1]


@pytest.mark.parametrize("days", [43831.75, 2458850.25])
def test_a_count_of_days_is_a_date(url, create, surveyed, days):
    script = f"CREATE TABLE boat (sale_date DECIMAL(12, 2)); INSERT INTO boat VALUES ({days})"
    assert str(surveyed(create(url, script)).values(["boat.sale_date"])[0][0]) == "2020-01-01 18:00:00"


def test_other_columns_settle_what_one_leaves_open(sqlite_url, create, surveyed):
    script = """
        CREATE TABLE t (sure_day TEXT, open_day TEXT, sure_sum TEXT, open_sum TEXT);
        INSERT INTO t VALUES ('30/01/2025', '03/04/2025', '2,5', '1.500');
    """
    assert surveyed(create(sqlite_url, script)).values(["t.open_day", "t.open_sum"]) == [("2025-04-03", 1500)]


def test_a_name_joins_in_any_spelling(url, create, surveyed):
    script = """
        CREATE TABLE harbour (name VARCHAR(20) PRIMARY KEY, berths INTEGER);
        CREATE TABLE boat (id INTEGER PRIMARY KEY, harbour VARCHAR(20));
        INSERT INTO harbour VALUES ('Cork', 10), ('L''Estartit 100%', 90);
        INSERT INTO boat VALUES (1, 'CORK'), (2, 'l''estartit 100%'), (3, 'l''estartit 100%'), (4, 'Cork');
    """
    database = surveyed(create(url, script))
    assert answer(database, Frame("boat", where=(Constraint("harbour.berths", "<", 50),))) == [1, 4]
    assert answer(database, count_per("harbour")) == [("L'Estartit 100%", 2), ("Cork", 2)]


def test_a_spelling_that_arrives_later_is_found(sqlite_url, create, surveyed, change):
    url = create(sqlite_url, BOATS)
    database = surveyed(url)
    assert answer(database, where("harbour", "=", "Cork")) == [4]
    change(url, "INSERT INTO boat (id, harbour) VALUES (6, 'CORK'), (7, 'CORK')")
    assert answer(database, where("harbour", "=", "Cork")) == [4, 6, 7]


def test_rows_that_repeat_in_a_table_with_no_key_all_count(url, create, surveyed):
    script = """
        CREATE TABLE tip (name TEXT, amount INTEGER, jar TEXT);
        INSERT INTO tip VALUES ('Ann', 2, 'bar'), ('Ann', 2, 'bar'), ('Ann', 2, 'door'), ('Bo', 7, 'bar');
    """
    database = surveyed(create(url, script))
    assert answer(database, Frame("tip", (Attribute("tip.amount", "sum"),))) == [13]
    assert answer(database, Frame("tip")) == ["Ann", "Ann", "Ann", "Bo"]


def test_a_row_that_is_there_twice_joins_and_doubles_no_total(url, create, surveyed):
    script = """
        CREATE TABLE jars (jar_id INTEGER, name TEXT);
        CREATE TABLE tips (jar_id INTEGER, amount INTEGER);
        INSERT INTO jars VALUES (1, 'Bar'), (1, 'Bar'), (2, 'Door');
        INSERT INTO tips VALUES (1, 2), (1, 2), (2, 7);
    """
    per_jar = Frame("tips", (Attribute("tips.amount", "sum"),), group=("jars.name",))
    assert answer(surveyed(create(url, script)), per_jar) == [("Bar", 4), ("Door", 7)]


def test_a_key_of_two_columns_joins_though_it_is_not_declared(url, create, surveyed):
    script = """
        CREATE TABLE berth (pier VARCHAR(9), number INTEGER, depth INTEGER, PRIMARY KEY (pier, number));
        CREATE TABLE boat (id INTEGER PRIMARY KEY, pier VARCHAR(9), berth_number INTEGER);
        INSERT INTO berth VALUES ('East', 1, 2), ('East', 2, 8), ('West', 1, 9), ('West', 2, 3);
        INSERT INTO boat VALUES (1, 'East', 1), (2, 'West', 1), (3, 'West', 2);
    """
    database = surveyed(create(url, script))
    assert answer(database, Frame("boat", where=(Constraint("berth.depth", ">", 5),))) == [2]
    assert database.run(Frame("berth", where=(Not(Constraint("boat.id", "known")),))).rows == [("East", 2, 8)]


def test_an_offset_leaves_the_day_as_it_was_written(boats):
    assert answer(boats, where("sailed_at", "=", dt.date(2022, 8, 31))) == [1]
    assert answer(boats, count_per("sailed_month")) == [("2022-08", 3), ("2022-09", 1), (None, 1)]
    assert "2022-08-31 22:00:00-08:00" in boats.run(most("sailed_at")).rows[0]


def test_sqlite_ignores_letter_case_beyond_ascii(sqlite_url, create, surveyed):
    assert answer(surveyed(create(sqlite_url, BOATS)), where("name", "contains", "éM")) == [5]


@pytest.mark.parametrize(
    ("name", "values", "expected"),
    [
        ("cost", ["12.50", "3.00-", "0.5"], [-3, 0.5, 12.5]),
        ("cost", ["EUR 1,200", "EUR 9"], [9, 1200]),
        ("cost", ["1 200,50 kr", "9,00 kr"], [9, 1200.5]),
        ("cost", ["$ 1,200.50", "$ (30.00)", "$ -"], [-30, 1200.5]),
        ("cost", ["0120", "0009"], [9, 120]),
        ("cost", ["120", "on request", "9", "free"], [9, 120]),
        ("cost", ["120\t", "9\r"], [9, 120]),
        ("weight", ["120 kg", "9.5KG"], [9.5, 120]),
        ("cost_cents_usd", ["120", "9"], [0.09, 1.2]),
        ("month", ["2024-11", "2023-02"], ["2023-02-01", "2024-11-01"]),
        ("sold_on", ["Nov 2024", "February 2023"], ["2023-02-01", "2024-11-01"]),
        ("sold_on", ["45356", "44940"], ["2023-01-14", "2024-03-05"]),
        ("sold", ["2024-03-05 10:00:00 UTC"], ["2024-03-05"]),
        ("sold", ["2024-03-05 10:00:00 UTC", "2024-01-05 12:00:00+01:00"], ["2024-01-05", "2024-03-05"]),
    ],
)
def test_more_ways_to_write_a_value(url, create, surveyed, name, values, expected):
    rows = ", ".join(f"('{value}')" for value in values)
    database = surveyed(create(url, f"CREATE TABLE t ({name} TEXT); INSERT INTO t VALUES {rows}"))
    is_date = database.domain.column(f"t.{name}").holds == "date"
    assert [str(v)[:10] if is_date else float(v) for (v,) in database.values([f"t.{name}"])] == expected


def test_letters_and_signs_that_only_spell_a_name_differently(sqlite_url, create, surveyed):
    towns = ["Tromsø", "TROMSO", "Łódź", "lodz", "St. Ives", "St Ives\u200b"]
    rows = ", ".join(f"('{town}')" for town in towns)
    database = surveyed(create(sqlite_url, f"CREATE TABLE t (town TEXT); INSERT INTO t VALUES {rows}"))
    assert len(database.values(["t.town"])) == 3


def test_figures_that_cannot_be_read_are_listed_but_never_ranked(sqlite_url, create):
    script = """
        CREATE TABLE crates (id INTEGER PRIMARY KEY, name TEXT, weight TEXT);
        INSERT INTO crates VALUES (1, 'Alder', '9 lb'), (2, 'Beech', '12 kg');
    """
    with Asker(db=create(sqlite_url, script)) as asker:
        assert "9 lb" in asker.ask("what is the weight of Alder").rows[0]
        refused = asker.ask("which crate has the highest weight")
    assert refused.status == "rejected" and "can't compare by weight" in refused.reason


@pytest.mark.parametrize(
    ("sql", "frame"),
    [
        ("SELECT id FROM boat WHERE fee_cents > 1000", "show boat; boat.fee_cents > 10"),
        ("SELECT id FROM boat WHERE fee_cents / 100.0 > 10", "show boat; boat.fee_cents > 10"),
        ("SELECT id FROM boat WHERE fee_cents IN (950)", "show boat; boat.fee_cents = 9.5"),
        ("SELECT sum(fee_cents) / 100.0 FROM boat", "show sum(boat.fee_cents)"),
        ("SELECT sum(fee_cents) FROM boat", "show sum(boat.fee_cents)"),
        (
            "SELECT zip FROM boat GROUP BY zip HAVING sum(fee_cents) > 2000",
            "show boat.zip; per boat.zip; sum(boat.fee_cents) > 20",
        ),
    ],
)
def test_an_examples_sql_may_count_in_cents(sqlite_url, create, surveyed, sql, frame):
    database = surveyed(create(sqlite_url, BOATS))
    found = frame_from_sql(sql, database.domain, database)
    assert str(found) == frame
    assert gives_rows_of(found, sql, database)


def one_column(sqlite_url, create, surveyed, declared, values, **options):
    name, rows = declared.split()[0], ", ".join(f"({value!r})" for value in values)
    script = f"CREATE TABLE t (id INTEGER PRIMARY KEY, {declared}); INSERT INTO t ({name}) VALUES {rows}"
    return surveyed(create(sqlite_url, script), **options), f"t.{name}"


@pytest.mark.parametrize(
    ("declared", "values", "holds", "written"),
    [
        ("sold DATE", ["2020-01-05", "2020-02-01 10:00:00"], "date", ()),
        ("sold DATE", [2459000.5, 2459100.25], "date", ("julian days",)),
        ("sold DATE", [1600000000, "2020-02-01"], "date", ("iso", "unix seconds")),
        ("sold_at INT", [1600000000, 1600000000000], "date", ("unix seconds", "unix milliseconds")),
        ("sale_date INT", [20200105, 20211231], "date", ("%Y%m%d",)),
        ("sale_date TEXT", ["5-Jan-20", "17-Feb-99"], "date", ("%d-%b-%y",)),
        ("birth_date INT", [-300000000, 500000000], "date", ("unix seconds",)),
        ("founded DATE", [1901, 1987], "number", ()),
        ("logged INT", [1600000000123, 1700000000456], "date", ("unix milliseconds",)),
        ("raised INT", [1400000000, 1380000000], "number", ()),
        ("heat TEXT", ["1200", "950", "pending"], "number", ("1234.5",)),
        ("population INT", [1400000000, 1380000000], "number", ()),
        ("lap_time INT", [95000, 1700000000], "number", ()),
        ("release TEXT", ["1.2.10", "2.1.11"], "text", ()),
        ("year TEXT", ["1999", "2004"], "number", ("1234.5",)),
        ("share TEXT", ["12%", "7.5%"], "number", ("1234.5%",)),
        ("reading REAL", [1.5, 2.5, "pending"], "number", ("1234.5",)),
        ("part TEXT", ["007", "120"], "text", ()),
        ("postal_code TEXT", ["90210", "10001"], "text", ()),
        ("zip INT", [90210, 10001], "id", ()),
        ("room TEXT", ["1", "2", "3", "4", "5", "5B"], "text", ()),
        ("vote INT", [1, -1], "number", ()),
        ("paid TEXT", ["1", "-1", "no"], "flag", ("yes or no",)),
        ("season TEXT", ["2009-10", "2010-11"], "text", ()),
        ("seat TEXT", ["12A", "3A"], "name", ()),
        ("revenue TEXT", ["1.2m", "30m"], "name", ()),
        ("sex TEXT", ["F"], "name", ()),
        ("paid TEXT", ["Yes", "No"], "flag", ()),
        ("paid INT", [-1, 0], "flag", ("yes or no",)),
        ("is_open INT", [0, 0], "flag", ()),
    ],
)
def test_what_a_column_holds(sqlite_url, create, surveyed, declared, values, holds, written):
    database, name = one_column(sqlite_url, create, surveyed, declared, values)
    assert (database.domain.column(name).holds, database.domain.column(name).written) == (holds, written)
    assert len(database.values([name])) == len(set(values) - {"pending", "-1"}) - ("sold_at" in name)


@pytest.mark.parametrize(
    ("declared", "values", "reason"),
    [
        ("sold TEXT", ["25/12/2020", "12/25/2020"], "some the month"),
        ("sold DATE", ["2020-01-05", "2020-01-06", "spring 2020"], "can't be read as dates"),
        ("sold DATE", [743831, 743900], "form that I don't know"),
        ("sale_date TEXT", ["5th May 2020", "21st June 2020"], "form that I don't know"),
        ("birth_date TEXT", ["5/13/55", "1/20/80"], "either century"),
        ("price TEXT", ["$5", "€6"], "one unit"),
        ("weight REAL", [1, 2, "3 lb"], "one unit"),
    ],
)
def test_a_column_that_cannot_be_read_is_left_out_by_name(
    sqlite_url, create, surveyed, declared, values, reason
):
    database, name = one_column(sqlite_url, create, surveyed, declared, values)
    assert reason in database.domain.left_out[name]
    assert name not in database.domain.columns


@pytest.mark.parametrize(
    ("text", "locale", "value"),
    [
        ("03/04/2025", "en-US", "2025-03-04"),
        ("03/04/2025", "en-GB", "2025-04-03"),
        ("1,250", "en-US", 1250),
        ("1,250", "de-DE", 1.25),
    ],
)
def test_what_is_ambiguous_follows_the_locale_and_is_said(sqlite_url, create, surveyed, text, locale, value):
    database, name = one_column(sqlite_url, create, surveyed, "x TEXT", [text], locale=locale)
    assert database.values([name]) == [(value,)]
    assert "by the locale" in database.notes[0]


def test_one_stray_among_many_is_found(sqlite_url, create, surveyed):
    database, name = one_column(sqlite_url, create, surveyed, "load REAL", [*range(2, 900), "tbc"])
    assert database.run(Frame("t", (Attribute(name, "max"),))).rows == [(899,)]
    assert database.domain.column(name).range == (2, 899)
