import shutil
from dataclasses import replace

import pytest

from askaloud import Answer
from askaloud.core.domain import SHIPPED, Domain
from askaloud.evaluation.blame import blame_speech, blame_understanding, misuses
from askaloud.evaluation.corpus import CorpusCase, loosened
from askaloud.evaluation.reference import ExpectedAnswer, concept_errors, run_reference
from askaloud.sqlgen.database import Database
from askaloud.support.errors import AskaloudError

PLAIN = Domain(SHIPPED)
TWO_ROWS = ExpectedAnswer(
    CorpusCase("a", "pears with prices", sql="given"), PLAIN, frozenset({("1",), ("2",)})
)


@pytest.mark.parametrize(
    ("rows", "asked", "verdict", "leaves_out"),
    [
        ([[2], [1], [1]], [0], "right", False),
        ([["1"], [2.0]], [0], "right", False),
        ([["x", 1], ["y", 2]], [1], "right", False),
        ([["x", 1], ["y", 2]], [0, 1], "right", False),
        ([["x", 1], ["y", 2]], [0], "wrong", False),  # the answer is there, but only as context
        ([["x", 1], ["y", 1], ["y", 2]], [0, 1], "wrong", False),  # the extra column makes more answers
        ([["x", "x", 1], ["y", "y", 2]], [0, 1, 2], "wrong", False),
        ([[1], [2], [3]], [0], "wrong", False),
        ([[1]], [0], "wrong", True),
        ([], [0], "wrong", True),
    ],
)
def test_rows(rows, asked, verdict, leaves_out):
    answer = Answer("answered", rows=rows, asked=asked)
    assert (TWO_ROWS.judge(answer), TWO_ROWS.is_left_out_of(answer)) == (verdict, leaves_out)


def test_columns_must_pair_up_as_in_the_reference():
    reference = replace(TWO_ROWS, rows=frozenset({("1", "a"), ("2", "b")}))
    assert reference.judge(Answer("answered", rows=[["A", 1], ["B", 2]], asked=[0, 1])) == "right"
    assert reference.judge(Answer("answered", rows=[["B", 1], ["A", 2]], asked=[0, 1])) == "wrong"


def test_a_corpus_may_score_some_questions_loosely():
    pears, plums = loosened([TWO_ROWS.case, CorpusCase("b", "plums")], "WITH prices")
    assert not plums.loosely
    loose = replace(TWO_ROWS, case=pears)
    assert loose.judge(Answer("answered", rows=[[5, 1], [6, 1], [6, 2]], asked=[0, 1])) == "right"


def test_refusals_slots_and_no_reference():
    statuses = ("answered", "rejected", "error")
    refuse, nothing = (
        ExpectedAnswer(CorpusCase("a", reject=True), PLAIN),
        ExpectedAnswer(CorpusCase("a"), PLAIN),
    )
    assert [refuse.judge(Answer(status)) for status in statuses] == ["wrong", "right", "error"]
    assert [nothing.judge(Answer(status)) for status in statuses] == [None] * 3
    assert TWO_ROWS.judge(Answer("rejected")) == "no_answer"
    order = ExpectedAnswer(CorpusCase("a", slots={"size": "big", "milk": "oat"}), PLAIN)
    wider, other = Answer("answered", slots={"size": "big"}), Answer("answered", slots={"size": "small"})
    assert (order.judge(wider), order.is_left_out_of(wider), order.is_left_out_of(other)) == (
        "wrong",
        False,
        True,
    )


def test_a_wrong_value_is_one_concept_error():
    wanted = [("size", "size = big"), ("milk", "milk = oat")]
    assert concept_errors(wanted, [("size", "size = small"), ("milk", "milk = oat")]) == 1
    assert concept_errors(wanted, [("size", "size = big"), ("roast", "roast = dark")]) == 2


@pytest.mark.parametrize(
    ("sql", "cause"),
    [
        ("DELETE FROM flight", "not a SELECT"),
        ("-- select\nVACUUM INTO 'FOLDER/copy'", "not a SELECT"),
        ("WITH t AS (SELECT 1) DELETE FROM flight", "readonly"),
        ("SELECT 1; DELETE FROM flight", "one statement"),
        ("WITH RECURSIVE t(n) AS (SELECT 1 UNION ALL SELECT n FROM t) SELECT max(n) FROM t", "stopped"),
    ],
)
def test_reference_sql_neither_writes_nor_runs_for_ever(flights, tmp_path, sql, cause):
    original = SHIPPED / "flights/demo.sqlite"
    path = shutil.copy(original, tmp_path / "db")
    database = Database(flights.domain, f"sqlite:///{path}", seconds=0.05)
    with database, pytest.raises(AskaloudError, match=cause):
        run_reference(sql.replace("FOLDER", str(tmp_path)), database)
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_bytes() == original.read_bytes()


def reference_for(asker, origin="SEATTLE", destination="MIAMI", more=""):
    sql = f"""SELECT flight_id FROM flight
        JOIN airport_service s ON s.airport_code = from_airport JOIN city a ON a.city_code = s.city_code
        JOIN airport_service t ON t.airport_code = to_airport JOIN city b ON b.city_code = t.city_code
        WHERE a.city_name = '{origin}' AND b.city_name = '{destination}' {more}"""
    return ExpectedAnswer.of(CorpusCase("a", sql=sql), asker)


def test_blame(flights):
    answer = flights.ask("flights from seattle to miami")
    wanted = reference_for(flights)
    assert wanted.judge(answer) == "right"

    def blame(reference, given=answer):
        assert reference.judge(given) != "right"
        return blame_understanding(given, reference, flights)

    assert blame(reference_for(flights, "MIAMI", "SEATTLE")) == "matcher"  # both names were found
    assert blame(reference_for(flights, "SEATTLE", "DENVER")) == "parser"
    assert blame(reference_for(flights, more="AND flight_id % 2 = 0")) == "sql"
    assert blame(wanted, replace(answer, status="rejected")) == "meta-rule"
    assert blame(ExpectedAnswer.of(CorpusCase("a", reject=True), flights)) == "meta-rule"
    misheard = flights.ask("flights from seattle to denver")
    assert blame_speech(misheard, answer, wanted, flights) == "recognizer"
    assert blame_speech(misheard, answer, reference_for(flights, "MIAMI", "SEATTLE"), flights) == "matcher"
    assert misuses(wanted.concepts, misheard, wanted)
    assert not misuses(wanted.concepts, answer, wanted)
