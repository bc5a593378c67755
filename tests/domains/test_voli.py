import ast
import datetime as dt
from pathlib import Path

import pytest

import askaloud
from askaloud import Asker
from askaloud.core.frame import Constraint, Frame
from askaloud.core.sayings import in_language, sayings
from askaloud.matcher.tailored.outline import NONE
from askaloud.matcher.tailored.vocabulary import Vocabulary
from askaloud.parser.sentence import as_written
from askaloud.training.examples import Example
from askaloud.training.tailored.finding_keywords import find_keywords
from askaloud.training.tailored.lessons import prepare_lessons, word_sets

MONDAY = dt.date(2026, 3, 2)


@pytest.fixture(scope="module")
def voli():
    with Asker("voli") as asker:
        yield asker


def test_a_question_gives_its_rows(voli):
    answer = voli.ask("Domani devo andare a Filadelfia da Denver dopo le tre del pomeriggio", MONDAY)
    wanted = {"origin": "DENVER", "destination": "PHILADELPHIA", "day": "TUESDAY", "departure >": 1500}
    assert answer.slots == wanted
    departures = [row[answer.columns.index("flight.departure_time")] for row in answer.rows]
    assert min(departures) > 1500


def test_the_answer_is_in_italian(voli):
    answer = voli.ask("voli senza scali da Boston a Denver domani dopo le tre del pomeriggio", MONDAY)
    assert answer.understood == "Voli da BOSTON a DENVER per martedì in partenza dopo le 15:00 senza scali"
    assert answer.summary.startswith(("Ci sono", "C'è"))


def test_italian_has_every_saying_and_its_reasons_are_real():
    english, italian = sayings("en"), dict(sayings("it"))
    reasons = dict(italian.pop("reasons"))
    assert {name: set(keys) for name, keys in italian.items()} == {
        name: set(keys) for name, keys in english.items()
    }
    source = "".join(path.read_text() for path in Path(askaloud.__file__).parent.rglob("*.py"))
    del reasons["I don't know the place '{}'."]  # one case of the next
    assert [
        text
        for text in reasons
        if max(text.split("{}"), key=len).strip("' ").removesuffix("date:").removesuffix("time:")
        not in source
    ] == []


def sentences_in(node):
    """The string literals that are whole sentences, with something in each gap. Docstrings are none."""
    if isinstance(node, ast.JoinedStr | ast.Constant):
        pieces = getattr(node, "values", [node])
        text = "".join(str(piece.value) if isinstance(piece, ast.Constant) else "x" for piece in pieces)
        yield from [text] * (" " in text and text.endswith((".", "?")))
    elif not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):
        for child in ast.iter_child_nodes(node):
            yield from sentences_in(child)


def test_every_refusal_of_tailored_trees_can_be_given_in_italian():
    files = (Path(askaloud.__file__).parent / "matcher" / "tailored").rglob("*.py")
    reasons = [text for path in files for text in sentences_in(ast.parse(path.read_text()))]
    assert reasons
    assert [text for text in reasons if in_language(text, "it") == text] == []


def test_the_questions_to_try_have_rows(voli):
    assert all(voli.ask(text, MONDAY).rows for text in voli.domain.examples)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("voli da Miami a Lisbona", "Non conosco la località 'Lisbona'"),
        ("voli da Miami a Boston il 30 febbraio", "quel mese non ha il giorno 30"),
        ("voli da Miami a Boston sotto i 200 euro", "euro"),
    ],
)
def test_a_refusal_names_its_cause(voli, text, cause):
    answer = voli.ask(text, MONDAY)
    assert answer.status == "rejected"
    assert cause in answer.reason


def test_help_is_in_italian(voli):
    assert voli.conversation().ask("aiuto").reason.startswith("Puoi chiedere di voli (origine come ")


def test_a_refusal_quotes_a_split_word_once(voli):
    assert as_written(voli.parse("dopo delle 9", MONDAY)) == "dopo delle 9"


@pytest.mark.parametrize(
    ("text", "forest", "label"),
    [
        ("quanti voli da Miami a Boston", "show 1", NONE),
        ("voli da Miami a Boston dopo le 15", "test", "<"),
        ("tariffe da Miami a Boston sotto i 300 dollari", "test", ">="),
    ],
)
def test_trees_that_lose_a_count_or_turn_a_bound_round_are_overruled(voli, text, forest, label):
    def mistaken(name, sample, ask):
        votes = ask(sample)
        is_a_plain_name = name == "test" and max(votes, key=votes.get) == "="
        return {label: 1.0} if name == forest and not is_a_plain_name else votes

    sentence = voli.parse(text, MONDAY)
    assert voli.matcher.read(sentence).accepted
    assert not voli.matcher.steered(mistaken).read(sentence).accepted


def test_a_denied_word_is_linked_to_its_condition_unless_that_is_chance(voli):
    def example(text, *more):
        route = (Constraint("flight.origin_city", "=", "MIAMI"), *more)
        return Example(text, Frame("flight", where=route), place="here")

    nonstop = Constraint("flight.stops", "=", 0)
    examples = [example(f"voli da Miami senza {word}", nonstop) for word in ("scali", "fermate", "soste")]
    examples += [
        example("voli diretti da Miami", nonstop),
        *[example("voli da Miami, anche con molte soste")] * 8,
    ]
    once = example("voli da Miami senza molte soste", nonstop)
    lessons = prepare_lessons([*examples * 2, once], voli.parser, voli.domain)
    outlines = [outline for _, outline in lessons.taught]
    vocabulary = Vocabulary.of(outlines, word_sets(voli.domain), (), voli.domain)
    keywords = find_keywords([(outline, vocabulary.symbols(outline.sentence)) for outline in outlines])
    assert any(part.startswith("global ") for part in keywords["@scalo"])
    assert not any(part.startswith("global ") for part in keywords.get("molte", ()))
