"""CSV, TSV, Excel and Parquet files, and folders of them, as people save them."""

import datetime as dt

import pytest

from askaloud.core.domain import Domain
from askaloud.core.frame import Attribute, Constraint, Frame
from askaloud.sqlgen.database import Database
from askaloud.support.errors import DatabaseError

duckdb = pytest.importorskip("duckdb")
openpyxl = pytest.importorskip("openpyxl")

CLEAN = 'Hive,Site,Kilos,Checked\nNorth,Orchard,12.5,2024-03-25\nSouth,"Field, low",8,2024-04-02\n'
ROWS = [("North", "Orchard", 12.5, dt.date(2024, 3, 25)), ("South", "Field, low", 8, dt.date(2024, 4, 2))]
HEADER, FIRST, SECOND = CLEAN.splitlines()


def hives(database):
    return database.values([f"hives.{name}" for name in HEADER.split(",")])


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        "Hive;Site;Kilos;Checked\nNorth;Orchard;12,5;25.03.2024\nSouth;Field, low;8;02.04.2024",
        "Hive\tSite\tKilos\tChecked\nNorth\tOrchard\t12.5\t3/25/2024\nSouth\tField, low\t8\t4/2/2024\n",
        f"Honey, by hive\n\n{CLEAN}",
        f"Honey,,,\nPrinted,Monday,,\n,,,\n{CLEAN}",
        f"\n{HEADER}\n\n{FIRST}\n,,,\n{HEADER}\n{SECOND}\n\n",
        f"{HEADER}\n,,(kg),\n{FIRST}\n{SECOND}\n",
        f"{CLEAN}Total,,20.5,\n",
        f"{CLEAN}\nWeighed before bottling\n",
        CLEAN.replace("\n", ",\n"),
        f"{HEADER.replace(',', ' , ')}\n{FIRST.replace(',', ', ')}\n{SECOND.replace('h,', 'h, ')}\n",
    ],
)
def test_a_text_file_gives_the_clean_rows(tmp_path, surveyed, text):
    (path := tmp_path / "hives.csv").write_bytes(text.encode())
    database = surveyed(path)
    assert hives(database) == ROWS
    assert database.run(Frame("hives", (Attribute("hives.*", "count"),))).rows == [(2,)]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (CLEAN.encode("utf-16"), "not UTF-8"),
        (CLEAN.replace("Orchard", "Pré").encode("cp1252"), "not UTF-8"),
        (b"Hive,hive\na,b\n", "two columns named hive"),
        (b"1,North\n2,South\n", "no header row"),
        (f"{CLEAN}East,Field, high,3,2024-01-01\n".encode(), "more cells than its header"),
        (f'{CLEAN}East,"Field,3,2024-01-01\n'.encode(), "quote"),
    ],
)
def test_what_cannot_be_read_is_named(tmp_path, surveyed, content, message):
    (path := tmp_path / "hives.csv").write_bytes(content)
    with pytest.raises(DatabaseError, match=message):
        surveyed(path)


def test_each_sheet_of_a_workbook_is_a_table(tmp_path, surveyed):
    book = openpyxl.Workbook()
    for row in (["Honey"], [], HEADER.split(","), *ROWS):
        book.active.append(row)
    sites = book.create_sheet("Sites")
    for row in (["Site", "Acres", "Lot #"], ["Orchard", 1.125, "007"], ["Field, low", 40, "010"]):
        sites.append(row)
    sites.append(["Roof", 3, None, None])
    sites["D1"], sites["D2"] = "Owner", "Ada"
    sites.merge_cells("D2:D3")
    book.create_sheet("Empty")
    book.save(tmp_path / "hives.xlsx")
    database = surveyed(tmp_path / "hives.xlsx", locale="de-DE")
    assert hives(database) == ROWS
    assert database.values(["Sites.Acres", "Sites.Lot no", "Sites.Owner"]) == [
        (1.125, "007", "Ada"),
        (3, None, None),
        (40, "010", "Ada"),
    ]
    assert database.domain.joins == ("hives.Site = Sites.Site",)


@pytest.mark.parametrize("name", ["bees", "Ada's bees [2024]"])
def test_a_folder_is_tables_with_their_joins(tmp_path, surveyed, name):
    (folder := tmp_path / name).mkdir()
    (folder / "hives.tsv").write_text("id\tname\tkeeper_id\n1\tNorth\t7\n2\tSouth\tNULL\n3\tEast\t8\n")
    (folder / "notes.txt").write_text("no table")
    keepers = "SELECT * FROM (VALUES (7, 'Ada'), (8, 'Ben')) t(id, name)"
    duckdb.sql(keepers).write_parquet(f"{folder}/keepers.parquet")
    database = surveyed(folder)
    result = database.run(Frame("hives", where=(Constraint("keepers.name", "=", "Ben"),)))
    assert result.rows == [(3, "East", "Ben")]
    for sql in (
        f"COPY (SELECT 1) TO $${folder}/keepers.parquet$$",
        f"FROM read_text($${folder}/notes.txt$$)",
    ):
        with pytest.raises(DatabaseError, match=r"read-only|disabled"), database.connect() as connection:
            connection.exec_driver_sql(sql)


def test_a_changed_file_is_read_again(tmp_path, surveyed):
    (path := tmp_path / "hives.csv").write_text(CLEAN)
    database = surveyed(path)
    assert hives(database) == ROWS
    path.write_text(f"{HEADER}\n{SECOND}\n")
    assert hives(database) == ROWS[1:]
    path.unlink()
    with pytest.raises(DatabaseError, match="no file"):
        hives(database)


def test_a_folder_with_no_table_and_a_damaged_workbook(tmp_path, surveyed):
    with pytest.raises(DatabaseError, match="no CSV, TSV, Excel or Parquet file"):
        Database(Domain(tmp_path), str(tmp_path))
    (tmp_path / "hives.xlsx").write_text("not a workbook")
    with pytest.raises(DatabaseError, match=r"Can't read .*hives\.xlsx"):
        surveyed(tmp_path)
