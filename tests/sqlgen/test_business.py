"""People, roles, places in a ranking, lengths of time and averages of totals: surveyed, read and run."""

import pytest

from askaloud import Asker
from askaloud.core.frame import Attribute, Frame, Ranking
from askaloud.core.notation import read_condition
from askaloud.core.wording import restate
from askaloud.sqlgen.from_sql import frame_from_sql, gives_rows_of

BAKERY = """
    CREATE TABLE bakers (
        id INTEGER PRIMARY KEY, first_name VARCHAR(20), last_name VARCHAR(20), born DATE, hired DATE,
        wage INTEGER, boss_id INTEGER, FOREIGN KEY (boss_id) REFERENCES bakers (id)
    );
    INSERT INTO bakers VALUES (1, 'Una', 'Rye', '1970-01-05', '2010-03-01', 30, NULL);
    INSERT INTO bakers VALUES (2, 'Otto', 'Rye', '1985-06-01', '2015-04-01', 22, 1);
    INSERT INTO bakers VALUES
        (3, 'Ines', 'Spelt', '1960-02-02', '2020-01-10', 25, 2),
        (4, 'Jon', 'Oat', '1999-09-09', '2021-05-05', 18, 2),
        (5, 'Kit', 'Bran', '2001-03-03', '2022-02-02', 25, 1),
        (6, 'Lev', 'Malt', '2002-04-04', '2023-02-02', 17, 1);
    CREATE TABLE vans (id INTEGER PRIMARY KEY, colour VARCHAR(9), plate VARCHAR(9), price_min INTEGER);
    INSERT INTO vans VALUES (1, 'red', 'KX 12', 900), (2, 'blue', 'LM 70', 700);
    CREATE TABLE drops (
        id INTEGER PRIMARY KEY, due DATE, sent_at TIMESTAMP NULL, delivered_at TIMESTAMP NULL,
        charge INTEGER, wait_ms INTEGER, van_id INTEGER, packer_id INTEGER, driver_id INTEGER,
        FOREIGN KEY (van_id) REFERENCES vans (id),
        FOREIGN KEY (packer_id) REFERENCES bakers (id), FOREIGN KEY (driver_id) REFERENCES bakers (id)
    );
    INSERT INTO drops VALUES
        (1, '2024-02-01', '2024-02-01 06:00:00', '2024-02-01 08:00:00', 10, 5, 1, 1, 3),
        (2, '2024-05-01', '2024-05-01 06:00:00', '2024-05-02 18:00:00', 20, 7, 1, 2, 3),
        (3, '2025-01-01', '2024-06-01 06:00:00', '2024-06-01 07:00:00', 60, 9, 2, 2, 4),
        (4, '2025-01-01', '2023-06-01 06:00:00', NULL, 30, 9, 1, 5, 4);
"""
WITH_BOSS = "FROM bakers e JOIN bakers m ON m.id = e.boss_id"


@pytest.fixture(scope="module")
def bakery(url, create, surveyed):
    return surveyed(create(url, BAKERY))


@pytest.fixture(scope="module")
def in_sqlite(sqlite_url, create, surveyed):
    return surveyed(create(sqlite_url, BAKERY))


def lines(database, frame, *columns):
    result = database.run(frame)
    return [tuple(row[result.columns.index(column)] for column in columns) for row in result.rows]


def test_the_survey_finds_names_dates_units_and_measures(bakery):
    tables, column = bakery.domain.tables, bakery.domain.column
    assert (tables["bakers"].given, tables["vans"].name) == ("bakers.first_name", "vans.plate")
    assert (tables["bakers"].date, tables["drops"].date) == ("bakers.hired", "drops.sent_at")
    assert column("drops.month").target == "drops.sent_at"
    assert (column("drops.wait_ms").stored, column("vans.price_min").stored) == ("milliseconds", "")
    assert "revenue" in column("drops.charge").words
    assert column("drops.days_to_deliver").formula == "delivered_at - sent_at"


def test_namesakes_in_a_role_stay_apart_and_have_their_whole_names(bakery):
    frame = Frame("bakers", (Attribute("bakers.*", "count"),), group=("bakers.boss",))
    found = lines(bakery, frame, "bakers.boss_first_name", "bakers.boss", "count(bakers.*)")
    assert found == [("Otto", "Rye", 2), ("Una", "Rye", 3)]
    frame = Frame("bakers", (Attribute("bakers.boss"),), distinct=True)
    assert sorted(bakery.run(frame).rows) == [("Otto", "Rye"), ("Una", "Rye")]


def test_someone_without_a_boss_is_still_listed(bakery):
    frame = Frame("bakers", (Attribute("bakers.*"), Attribute("bakers.boss")))
    assert ("Una", None) in lines(bakery, frame, "bakers.first_name", "bakers.boss")


def test_a_total_per_person_has_the_given_name_and_one_per_family_name_has_not(bakery):
    count = (Attribute("drops.*", "count"),)
    per_person = Frame("drops", count, group=("bakers.id",), via=("drops.driver_id = bakers.id",))
    assert lines(bakery, per_person, "bakers.first_name", "bakers.last_name") == [
        ("Ines", "Spelt"),
        ("Jon", "Oat"),
    ]
    per_family = Frame("bakers", (Attribute("bakers.*", "count"),), group=("bakers.last_name",))
    assert ("Rye", 2) in bakery.run(per_family).rows


def test_any_column_of_a_role_can_be_compared(bakery):
    frame = Frame("bakers", where=(read_condition("bakers.wage > bakers.boss:wage"),))
    assert lines(bakery, frame, "bakers.first_name", "bakers.boss:wage") == [("Ines", 22)]
    assert restate(frame, bakery.domain) == "Bakers whose wage is over its boss's wage"


def test_what_is_missing_is_not_different(bakery):
    frame = Frame("bakers", where=(read_condition("not bakers.last_name = bakers.boss"),))
    assert {key for (key,) in lines(bakery, frame, "bakers.id")} == {3, 4, 5, 6}


def test_a_place_in_a_ranking_keeps_its_ties(bakery):
    second = Frame("bakers", best=(Ranking(Attribute("bakers.wage"), True, 2),))
    assert lines(bakery, second, "bakers.last_name") == [("Bran",), ("Spelt",)]
    assert "the 2nd highest wage" in restate(second, bakery.domain)
    takings = Attribute("drops.charge", "sum")
    frame = Frame(
        "drops", (Attribute("drops.driver"),), best=(Ranking(takings, True, 2),), group=("drops.driver",)
    )
    assert lines(bakery, frame, "drops.driver", str(takings)) == [("Spelt", 30)]


def test_a_length_of_time_is_exact(bakery):
    frame = Frame("drops", (Attribute("drops.days_to_deliver"),), (read_condition("drops.id = 2"),))
    assert lines(bakery, frame, "drops.days_to_deliver") == [(1.5,)]


def test_any_hour_of_the_due_day_is_on_time(bakery):
    late = Frame("drops", where=(read_condition(bakery.domain.terms["late"]),))
    assert lines(bakery, late, "drops.id") == [(2,)]


@pytest.mark.parametrize(
    ("sql", "frame"),
    [
        (
            f"SELECT m.first_name, m.last_name {WITH_BOSS} WHERE e.last_name = 'Oat'",
            "show bakers.boss; bakers.last_name = Oat",
        ),
        (
            f"SELECT e.id {WITH_BOSS} WHERE m.first_name = 'Otto' AND m.last_name = 'Rye'",
            "show bakers; bakers.boss = Rye, bakers.boss_first_name = Otto",
        ),
        (
            f"SELECT m.first_name, m.last_name, count(*) {WITH_BOSS} GROUP BY m.id",
            "show count(bakers.*); per bakers.boss",
        ),
        (f"SELECT e.id {WITH_BOSS} WHERE e.born < m.born", "show bakers; bakers.born < bakers.boss:born"),
        (
            "SELECT b.first_name, b.last_name, sum(charge) FROM drops JOIN bakers b ON b.id = driver_id "
            "GROUP BY b.id",
            "show sum(drops.charge); per drops.driver",
        ),
        (
            "SELECT avg(t) FROM (SELECT sum(charge) AS t FROM drops GROUP BY van_id)",
            "show sum(drops.charge) / count(vans.*)",
        ),
        (
            "SELECT avg(n) FROM (SELECT count(*) AS n FROM bakers GROUP BY last_name)",
            "show count(bakers.*) / count(bakers.last_name)",
        ),
        (
            "SELECT DISTINCT wage FROM bakers ORDER BY wage DESC LIMIT 1 OFFSET 2",
            "show distinct bakers.wage; greatest bakers.wage in place 3",
        ),
        (
            "SELECT max(julianday(delivered_at) - julianday(sent_at)) FROM drops",
            "show drops.days_to_deliver; greatest drops.days_to_deliver",
        ),
        (
            "SELECT (strftime('%m', sent_at) + 2) / 3, count(*) FROM drops "
            "WHERE strftime('%Y', sent_at) > '2023' GROUP BY 1",
            "show count(drops.*); drops.sent_at > 2023-12-31; per drops.quarter",
        ),
        (
            "SELECT id FROM drops WHERE substr(sent_at, 1, 7) BETWEEN '2024-02' AND '2024-05'",
            "show drops; drops.sent_at between 2024-02-01 and 2024-05-31",
        ),
        (
            "SELECT (SELECT wage FROM bakers WHERE id = 1) - (SELECT wage FROM bakers WHERE id = 4)",
            "show avg(bakers.wage where bakers.id = 1) - avg(bakers.wage where bakers.id = 4)",
        ),
        (
            "SELECT 100.0 * sum(charge) / (SELECT sum(charge) FROM drops) FROM drops WHERE van_id = 2",
            "show (100 * sum(drops.charge where drops.van_id = 2)) / sum(drops.charge)",
        ),
        (
            "SELECT count(*) FROM drops d JOIN vans v ON v.id = d.van_id WHERE d.charge = v.price_min",
            "show count(drops.*); drops.charge = vans.price_min",
        ),
        ("SELECT sum(wage > 20) FROM bakers", "show count(bakers.*); bakers.wage > 20"),
    ],
)
def test_a_managers_sql_becomes_a_small_frame(in_sqlite, sql, frame):
    found = frame_from_sql(sql, in_sqlite.domain, in_sqlite)
    assert str(found) == frame
    assert gives_rows_of(found, sql, in_sqlite)


def test_the_average_of_a_total_is_restated_as_one(in_sqlite):
    sql = "SELECT avg(t) FROM (SELECT sum(charge) AS t FROM drops GROUP BY van_id)"
    words = restate(frame_from_sql(sql, in_sqlite.domain, in_sqlite), in_sqlite.domain)
    assert words == "Average total charge per van for drops"


def test_a_sentence_names_people_in_full(sqlite_url, create):
    with Asker(db=create(sqlite_url, BAKERY)) as asker:
        assert asker.ask("bakers with a wage over 24").summary.endswith("Kit Bran, Una Rye and Ines Spelt.")


def test_a_backup_does_not_compete_with_its_table(sqlite_url, create, surveyed):
    script = f"{BAKERY} CREATE TABLE vans_bak_2024 AS SELECT * FROM vans; CREATE TABLE ovens_old (name TEXT);"
    assert set(surveyed(create(sqlite_url, script)).domain.tables) == {"bakers", "drops", "ovens_old", "vans"}


def test_a_short_list_has_the_same_rows_when_it_is_cut_before_its_joins(bakery):
    dearest = Frame("drops", order=(Ranking(Attribute("drops.charge"), True, place=2),), limit=2)
    assert lines(bakery, dearest, "drops.id", "vans.plate", "drops.packer") == [
        (4, "KX 12", "Bran"),
        (2, "KX 12", "Rye"),
    ]


def test_a_code_that_two_tables_share_is_a_key_and_a_join(sqlite_url, create, surveyed):
    script = """
        CREATE TABLE pond_lkp (loc_cd TEXT, loc_nm TEXT);
        INSERT INTO pond_lkp VALUES ('N1', 'Mill Pond'), ('S4', 'Long Water');
        CREATE TABLE counts_export (loc_cd TEXT, frogs INTEGER);
        INSERT INTO counts_export VALUES ('N1', 4), ('N1', 6), ('S4', 1);
    """
    domain = surveyed(create(sqlite_url, script)).domain
    assert domain.joins == ("counts_export.loc_cd = pond_lkp.loc_cd",)
    assert (domain.tables["pond_lkp"].name, domain.tables["pond_lkp"].words) == ("pond_lkp.loc_nm", ("pond",))
