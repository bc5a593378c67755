"""Definitions: what they do to questions, and to the owner's file."""

import datetime as dt
import tomllib

import pytest

from askaloud import Asker
from askaloud.core.domain import load_domain
from askaloud.core.frame import AllOf, AnyOf, Attribute, Constraint, Frame, Not
from askaloud.core.notation import write_condition
from askaloud.pipeline.batch.fingerprint import fingerprint
from askaloud.pipeline.definitions.definition import Definition
from askaloud.pipeline.definitions.saving import remove, save
from askaloud.pipeline.teacher import Teacher
from askaloud.support.errors import DomainError, InputError
from askaloud.training.creating import init
from askaloud.web.guard import Access

TOKEN = "a-token-for-these-tests"
TERM, WORD = Definition("big", condition="t.a > 5"), Definition("bulk", "t.a")
LAYOUTS = {
    "inline": '# my\n[columns]\n"t.a" = { words = ["a"],  gaps=true }  # why\n[terms]\n\n# next\n[classes]\n',
    "sections": "[terms]\nold = 't.a < 1'  # kept\n\n[columns.'t.a']\nwords = [\n    'a',  # first\n]\n",
    "windows": '\ufeff[terms]\r\n# none yet\r\n\r\n[columns."t.a"]\r\nwords = ["a"]\r\n',
    "split": '[columns."t.b"]\n[terms]\n[columns."t.a"]\nwords = ["a"]\n',
}
A, B, C = (Constraint(f"t.{name}", "=", 1) for name in "abc")


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_file_gains_a_word_and_loses_nothing(layout, tmp_path):
    path, text = tmp_path / "domain.toml", LAYOUTS[layout]
    path.write_bytes(text.encode())
    path.chmod(0o640)
    for definition in (TERM, WORD):
        save(definition, "a", path)
    domain = load_domain(tmp_path)
    assert (domain.terms["big"], domain.column("t.a").words) == ("t.a > 5", ("a", "bulk"))
    assert not path.read_text().partition("# next")[2].count("big")
    for definition in (TERM, WORD):
        remove(definition, path)
    assert path.read_bytes() == text.encode() and path.stat().st_mode & 0o777 == 0o640


@pytest.mark.parametrize(
    "text", ["format = 1", 'terms = { old = "t.a < 1" }\n', 'terms.old = "t.a < 1"\n[columns]']
)
def test_sections_are_made_as_needed_and_a_column_keeps_its_name(text, tmp_path):
    (path := tmp_path / "domain.toml").write_text(text)
    for definition in (TERM, WORD):
        save(definition, "a", path)
    domain = load_domain(tmp_path)
    assert (domain.terms["big"], domain.column("t.a").words) == ("t.a > 5", ("a", "bulk"))


def test_a_file_that_is_being_edited_is_left_alone(tmp_path):
    (path := tmp_path / "domain.toml").write_text("[terms\n")
    with pytest.raises(DomainError, match="left as it is"):
        save(TERM, "", path)
    assert path.read_text() == "[terms\n"


@pytest.mark.parametrize(
    ("condition", "text"),
    [
        (AllOf((AnyOf((A, B)), Not(C))), "t.a = 1 and not t.c = 1 or t.b = 1 and not t.c = 1"),
        (Constraint("t.a", "=", "O'Hara and Sons"), "t.a = 'O''Hara and Sons'"),
        (
            Constraint("t.a", "between", (dt.date(2024, 1, 1), dt.date(2024, 3, 31))),
            "t.a between 2024-01-01..2024-03-31",
        ),
        (Constraint("t.a", ">", Frame("t", (Attribute("t.a", "avg"),))), "t.a > average"),
        (Constraint("t.a", ">", Frame("t", (Attribute("t.a", "max"),))), None),
        (Not(AnyOf((A, B))), None),
    ],
)
def test_a_condition_is_written_exactly_or_not_at_all(condition, text):
    assert write_condition(condition) == text


def test_words_work_at_once_and_are_refused_when_they_would_change_others(pupil):
    teacher, conversation = Teacher(pupil), pupil.conversation()
    teacher.teach_column("Dosh", "sale.amount")
    teacher.teach_value("codlin", "sale.fruit", "apple")
    assert conversation.ask("what is the total dosh of sales").rows == [(5960.75,)]
    assert pupil.ask("how many codlin sales are there").rows == [(5,)]
    for phrase, column, cause in [
        ("not", "sale.amount", "every question"),
        ("Ludlow", "sale.amount", "already"),
        ("customer", "sale.amount", "already"),
        ("dosh", "customer.city", "already"),
        ('x" = "y', "sale.amount", "words"),
        ("key", "customer.password", "no column"),
    ]:
        with pytest.raises(InputError, match=cause):
            teacher.teach_column(phrase, column)
    with pytest.raises(InputError, match="no value"):
        teacher.teach_value("guess", "customer.password", "hunter-a")


def test_a_bare_database_keeps_its_words_and_hands_them_to_init(orchard_file, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    with Asker(db=orchard_file) as asker:
        untaught = fingerprint(asker, "sphinx")
        (teacher := Teacher(asker)).teach_value("codlin", "sale.fruit", "apple")
        teacher.teach_column("stockist", "customer.*")
        assert fingerprint(asker, "sphinx") != untaught  # so no saved run is resumed with other words
    assert teacher.path.is_relative_to(tmp_path) and teacher.path.stat().st_mode & 0o777 == 0o600
    domain = init(tmp_path / "folder", str(orchard_file)).domain
    assert "codlin" in domain.terms and domain.table("customer").words[-1] == "stockist"
    with teacher.path.open("a") as file:
        file.write('[columns."sale.dropped"]\nwords = ["dropped", "gone"]\n')
    with Asker(db=orchard_file) as asker:
        assert asker.ask("how many stockists are there").rows == [(6,)]
        assert "sale.dropped" not in asker.domain.columns
        Teacher(asker).forget("codlin")
    assert not tomllib.loads(teacher.path.read_text())["terms"]


def test_a_taught_word_is_heard(pupil, speak, wav):
    recording = wav(speak("how many seaside customers are there"))
    assert pupil.ask_audio(recording).rows != [(3,)]
    Teacher(pupil).teach_value("seaside", "customer.city", "Ludlow")
    assert pupil.ask_audio(recording).rows == [(3,)]


def test_teaching_needs_a_token_and_a_domain_of_ones_own(serve, orchard):
    lesson = {"phrase": "dosh", "column": "sale.amount"}
    headers = {"authorization": f"Bearer {TOKEN}"}
    for client, cause in ((serve(asker=orchard), "token"), (serve(Access(token=TOKEN)), "ships")):
        response = client.post("/api/teach", json=lesson, headers=headers)
        assert response.status_code == 403 and cause in response.json()["reason"]
        assert client.get("/api/contents", headers=headers).json()["teaching"] is None
    assert serve(Access(token=TOKEN), asker=orchard).post("/api/teach", json=lesson).status_code == 401
