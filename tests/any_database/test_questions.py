"""A database that nobody described or trained on."""

import datetime as dt
import json
import shutil
import subprocess

import pytest

from askaloud import Asker
from askaloud.cli import main

OWNED = "FROM boat JOIN owner ON owner.id = owner_id"
REPAIRED = "FROM boat JOIN repair ON boat.id = boat_id"
ANSWERED = (
    ("How many boats are there?", "SELECT 8"),
    ("steel boats", "SELECT name FROM boat WHERE hull_type = 'steel'"),
    ("what is the price of the Skua", "SELECT 52000"),
    ("Which boats are longer than 10?", "SELECT name FROM boat WHERE length > 10"),
    ("boats with a price between 9000 and 21000", "SELECT name FROM boat WHERE price BETWEEN 9000 AND 21000"),
    ("the cheapest boat", "SELECT 'Little Tern'"),
    ("the second cheapest boat", "SELECT 'Sandwich Tern'"),
    ("What is the last name of the oldest owner?", "SELECT 'Tissot'"),
    ("top 3 boats by price", "SELECT name FROM boat ORDER BY price DESC LIMIT 3"),
    ("List the boat names in descending order of length.", "SELECT name FROM boat ORDER BY length DESC"),
    ("average and maximum age of the owners", "SELECT avg(age), max(age) FROM owner"),
    ("number of boats per hull type", "SELECT hull_type, count(*) FROM boat GROUP BY 1"),
    ("Which hull type is the most common?", "SELECT 'wood'"),
    ("how many French owners are there", "SELECT 3"),
    ("How many owners are women?", "SELECT 3"),
    ("owners from Norway or Sweden", "SELECT id FROM owner WHERE country <> 'France'"),
    ("owners who are not from France", "SELECT id FROM owner WHERE country <> 'France'"),
    ("which boats are not insured", "SELECT name FROM boat WHERE NOT insured"),
    ("Which boats have no repairs?", "SELECT name FROM boat WHERE id NOT IN (SELECT boat_id FROM repair)"),
    ("Which boat has the most repairs?", "SELECT 'Kittiwake'"),
    ("names of boats with at least 2 repairs", f"SELECT name {REPAIRED} GROUP BY 1 HAVING count(*) >= 2"),
    ("What are the names of the boats of Colette Brunel?", f"SELECT name {OWNED} WHERE owner.id = 3"),
    ("total amount of repairs in 2023", "SELECT 5100"),
    ("how many repairs per year", "SELECT substr(repair_date, 1, 4), count(*) FROM repair GROUP BY 1"),
    ("boats with a price above the average", "SELECT name FROM boat WHERE price > 35812"),
    ("which boats are longer than the Skua", "SELECT name FROM boat WHERE length > 11.6"),
    ('Find the boats whose name contains "Tern".', "SELECT name FROM boat WHERE name LIKE '%Tern%'"),
    ("What are the surnames of the owners from Sweden?", "SELECT 'Aulin'"),
    ("Show the different countries of the owners.", "SELECT country FROM owner"),
    ("how many repairs were there in May 2023", "SELECT 2"),
    ("how many steel boats are there", "SELECT count(*) FROM boat WHERE hull_type = 'steel'"),
)
REFUSED = (
    ("owners from Portugal", "Portugal"),
    ("the second steel boat", "second"),
    ("what is the median price of the boats", "median"),
    ("delete the steel boats", "delete"),
    ("which boats are haunted", "haunted"),
    ("top 3 boats by horsepower", ""),
    ("sing me a lullaby", ""),
    ("", ""),
    ("boats " * 101, "at most 100 words"),
)


@pytest.mark.parametrize(("question", "sql"), ANSWERED)
def test_question_gets_its_rows(harbour, gives, question, sql):
    gives(harbour.ask(question), sql)


@pytest.mark.parametrize(("question", "cause"), REFUSED, ids=lambda text: text[:30])
def test_question_is_refused_with_its_cause(harbour, question, cause):
    answer = harbour.ask(question)
    assert (answer.status, answer.rows) == ("rejected", ())
    assert answer.reason
    assert cause in answer.reason


def test_a_phrase_in_the_way_is_named_and_the_rest_is_offered(harbour, harbour_file, gives):
    question = "list the steel boats that are haunted"
    answer = harbour.ask(question)
    assert "'haunted'" in answer.reason
    assert answer.options[0] == harbour.ask("list the steel boats").understood
    with Asker(db=harbour_file, guess=True) as guesser:
        gives(guesser.ask(question), "SELECT name FROM boat WHERE hull_type = 'steel'")
        assert guesser.ask("the second steel boat").status == "rejected"


def test_each_decision_is_explained(harbour):
    paths = harbour.explain(harbour.ask("the cheapest steel boat"))
    assert any(title.startswith("target of 'cheapest': boat.price") for title in paths)
    assert any(title.startswith("role of 'steel': test") for title in paths)
    assert all(paths.values())


def test_suggested_questions_have_answers(harbour):
    assert len(harbour.examples) >= 4
    answers = list(map(harbour.ask, harbour.examples))
    assert all(answer.rows for answer in answers)
    periods = [harbour.domain.column(column).period for answer in answers for column in answer.frame.group]
    assert "month" in periods and "" in periods
    assert any(answer.frame.limit == 5 for answer in answers)


def test_the_commands_need_only_a_path(harbour_file, tmp_path, capsys):
    assert main(["ask", "--db", str(harbour_file), "the longest boat"]) == 0
    assert "Storm Petrel" in capsys.readouterr().out
    lines = tmp_path / "in.jsonl"
    lines.write_text(
        '{"id": 1, "text": "how many owners are there"}\n{"id": 2, "text": "how many repairs"}\n'
    )
    assert main(["batch", str(lines), "--db", str(harbour_file), "--jobs", "2", "--guess"]) == 0
    assert [json.loads(line)["rows"] for line in capsys.readouterr().out.splitlines()] == [[[6]], [[8]]]


def test_a_database_with_the_demo_s_tables_gets_the_demo_s_domain(flights):
    with Asker(db=flights.domain.folder / "demo.sqlite") as asker:
        assert asker.domain == flights.domain


@pytest.mark.skipif(not shutil.which("flite"), reason="flite is not installed")
def test_a_spoken_question_needs_no_training(harbour, gives, tmp_path):
    clip = tmp_path / "question.wav"
    subprocess.run(
        ["flite", "-voice", "slt", "-t", "how many owners are from norway", "-o", clip], check=True
    )
    gives(harbour.ask_audio(clip), "SELECT 2")


def test_may_is_a_month_after_in(harbour, gives):
    gives(harbour.ask("how many repairs in may", dt.date(2023, 12, 1)), "SELECT 2")


def test_a_file_is_benchmarked_with_no_domain_folder(harbour_file, tmp_path, capsys):
    case = {"id": 1, "text": "how many owners are there", "sql": "SELECT count(*) FROM owner"}
    (tmp_path / "cases.jsonl").write_text(json.dumps(case))
    assert main(["bench", str(tmp_path / "cases.jsonl"), "--db", str(harbour_file)]) == 0
    assert "100" in capsys.readouterr().out


def test_a_corrected_value_is_the_first_reading(harbour_file, gives):
    with Asker(db=harbour_file, guess=True) as guesser:
        answer = guesser.ask("owners from Sweden no sorry from Norway")
    gives(answer, "SELECT id FROM owner WHERE country = 'Norway'")
