"""Nested questions about an invented archipelago, from `init` to rows."""

import json
import sqlite3
from contextlib import closing

import pytest

from askaloud import Asker, train
from askaloud.core.domain import load_domain
from askaloud.core.frame import Attribute, Constraint, Frame, Ranking
from askaloud.matcher.tailored.folding import MOST_PHRASES
from askaloud.matcher.tailored.nesting.brackets import START
from askaloud.matcher.tailored.nesting.phrase import InnerPhrase, simplified
from askaloud.training.creating import init
from askaloud.training.learning import gather, tailored_lessons

ISLANDS = {"Arlo": (90, 400), "Brisk": (20, 900), "Corva": (55, 100), "Dunmere": (10, 300), "Elsk": (70, 50)}
VILLAGES = ["Fenwick", "Garrow", "Hollin", "Isca", "Jurby", "Kelby", "Lorton", "Marlow", "Norby", "Orwick"]

# Phrases that name islands, and questions with a place for one. Each has its words and its SQL.
PHRASES = {
    "largest": ("the largest island", "SELECT name FROM island WHERE area = (SELECT MAX(area) FROM island)"),
    "smallest": (
        "the smallest island",
        "SELECT name FROM island WHERE area = (SELECT MIN(area) FROM island)",
    ),
    "sheep": (
        "the island with the most sheep",
        "SELECT name FROM island WHERE sheep = (SELECT MAX(sheep) FROM island)",
    ),
    "after": ("the islands that follow {}", "SELECT next_island FROM ferry WHERE island {}"),
}
QUESTIONS = {
    "villages": ("which villages are on {}", "SELECT name FROM village WHERE island {}"),
    "count": ("how many villages does {} have", "SELECT COUNT(name) FROM village WHERE island {}"),
    "follow": ("which islands follow {}", "SELECT next_island FROM ferry WHERE island {}"),
    "area": ("what is the area of {}", "SELECT area FROM island WHERE name {}"),
}
TAUGHT = [
    ("villages", "largest"),
    ("villages", "after", "Arlo"),
    ("count", "smallest"),
    ("count", "after", "Elsk"),
    ("follow", "sheep"),
    ("follow", "after", "Brisk"),
    ("area", "after", "Corva"),
    ("villages", "after", "sheep"),
]


def compose(question, *inner, marks="{}"):
    """The words and SQL of a question, with each phrase or name inside the one before it."""
    text = test = ""
    for part in reversed(inner):
        if part in ISLANDS:
            text, test = part, f"= '{part}'"
        else:
            words, sql = PHRASES[part]
            text, test = marks.format(words.format(text)), f"IN ({sql.format(test)})"
    words, sql = QUESTIONS[question]
    return words.format(text), sql.format(test)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    root = tmp_path_factory.mktemp("islands")
    names = list(ISLANDS)
    with closing(sqlite3.connect(root / "islands.sqlite")) as database, database:
        database.executescript("""
            CREATE TABLE island (name TEXT PRIMARY KEY, area INTEGER, sheep INTEGER);
            CREATE TABLE village (name TEXT PRIMARY KEY, island TEXT REFERENCES island (name));
            CREATE TABLE ferry (
                island TEXT REFERENCES island (name), next_island TEXT REFERENCES island (name)
            );
        """)
        database.executemany("INSERT INTO island VALUES (?, ?, ?)", [(n, *ISLANDS[n]) for n in names])
        homes = [names[n] for n in (0, 1, 1, 2, 2, 2, 3, 3, 3, 3)]
        database.executemany("INSERT INTO village VALUES (?, ?)", zip(VILLAGES, homes, strict=True))
        database.executemany(
            "INSERT INTO ferry VALUES (?, ?)", zip(names, names[1:] + names[:1], strict=True)
        )
    pairs = [compose(question, name) for question in QUESTIONS for name in names]
    pairs += [(f"what is {words}", sql) for words, sql in PHRASES.values() if "{}" not in words]
    pairs += [compose(*parts) for parts in TAUGHT]
    examples = root / "questions.jsonl"
    examples.write_text("".join(json.dumps({"text": text, "sql": sql}) + "\n" for text, sql in pairs))
    init(root / "domain", f"sqlite:///{root / 'islands.sqlite'}", examples)
    settings = root / "domain/domain.toml"
    settings.write_text(settings.read_text().replace("starter = true", "variations = 600\nstarter = false"))
    train(root / "domain", folds=0)
    return root / "domain"


@pytest.fixture(scope="module")
def asker(folder):
    with Asker(folder) as asker:
        yield asker


def bracketed(sentence):
    return " ".join(f"[{bracketed(t.inner)}]" if isinstance(t, InnerPhrase) else t.written for t in sentence)


def test_the_phrases_of_examples_are_found_unaided(folder):
    _, lessons = tailored_lessons(gather(load_domain(folder)))
    found = {bracketed(outline.sentence) for _, outline in lessons.taught}
    assert {compose(*parts, marks="[{}]")[0] for parts in TAUGHT} <= found


@pytest.mark.parametrize(
    "parts",
    [
        ("villages", "Corva"),
        ("villages", "smallest"),
        ("count", "sheep"),
        ("follow", "largest"),
        ("area", "sheep"),
        ("count", "after", "largest"),
        ("area", "after", "after", "Arlo"),
        ("villages", "after", "after", "after", "smallest"),
    ],
    ids=" ".join,
)
def test_shapes_that_no_example_has_are_answered(asker, folder, parts):
    text, sql = compose(*parts)
    answer = asker.ask(text)
    assert answer.status == "answered", answer.reason
    with closing(sqlite3.connect(folder.parent / "islands.sqlite")) as database:
        wanted = {row[0] for row in database.execute(sql)}
    assert wanted
    assert {row[answer.asked[-1]] for row in answer.rows} == wanted


def test_an_unknown_name_inside_a_phrase_is_refused(asker):
    answer = asker.ask("which villages are on the islands that follow Zanzibar")
    assert answer.status == "rejected"
    assert "Zanzibar" in answer.reason


def test_nesting_past_the_limit_is_refused(asker):
    answer = asker.ask(compose("villages", *["after"] * (MOST_PHRASES + 1), "Arlo")[0])
    assert answer.status == "rejected"
    assert f"at most {MOST_PHRASES}" in answer.reason
    assert asker.ask(compose("villages", *["after"] * 40, "Arlo")[0]).status == "rejected"


def test_inner_decisions_are_explained(asker):
    titles = list(asker.explain(asker.ask("which villages are on the smallest island")))
    assert f"{START}: [the smallest island]" in titles
    assert any(title.startswith("[the smallest island] best 1: island.area") for title in titles)


def test_levels_about_the_same_rows_are_joined(asker):
    best, area = (Ranking(Attribute("island.sheep"), True),), (Attribute("island.area"),)
    inner = Frame("island", best=best)
    nested = Frame("island", area, (Constraint("island.name", "=", inner),))
    assert simplified(nested, asker.domain) == Frame("island", area, best=best)
    other = Frame("village", where=(Constraint("village.island", "=", inner),))
    assert simplified(other, asker.domain) == other


def test_a_domain_without_nested_examples_grows_no_trees_for_them(flights):
    assert START not in flights.matcher.forests
