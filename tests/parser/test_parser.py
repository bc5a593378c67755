import datetime as dt
from concurrent.futures import ThreadPoolExecutor

import pytest

from askaloud.grammars.cache import compiled
from askaloud.parser import Parser, save_names
from askaloud.parser.sentence import Meaning, Name
from askaloud.support.errors import DomainError

TODAY = dt.date(2024, 3, 13)


def test_tokens_keep_how_they_were_written(parser_for):
    tokens = parser_for().parse("Go to Lisbon, then St. Louis at 5:30 P.M. if I can", TODAY)
    assert [t.written for t in tokens if t.meanings] == ["St. Louis", "5:30 P.M"]
    assert [t.text for t in tokens if t.capitalised] == ["lisbon", "st louis"]
    assert [t.text for t in tokens if t.after_pause] == ["then"]
    assert "function" in tokens[1].kinds
    assert not any(t.capitalised for t in parser_for().parse("GO TO LISBON", TODAY))


def test_an_impossible_date_says_why(parser_for):
    (token,) = parser_for().parse("June 31", TODAY)
    assert token.meanings == (
        Meaning("impossible", "'june 31' is not a possible date: that month has no day 31."),
    )


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("St. Louis 5:30pm $300", "saint louis five thirty p m three hundred dollars"),
        ("DL 838 AP/57 dl 106", "d l eight thirty eight a p fifty seven d l one oh six"),
        ("I'd go by US Air, I am sure", "i'd go by u s air i am sure"),
        ("Tue, Mar 5th 1991 or 3/22", "tuesday march fifth nineteen ninety one or march twenty second"),
        (
            "1,250.75 & 125 minutes",
            "one thousand two hundred fifty point seven five and one hundred twenty five minutes",
        ),
        ("BOS-DEN at 17:00", "b o s to d e n at seventeen hundred"),
    ],
)
def test_spoken(parser_for, text, words):
    assert parser_for().spoken(text) == words.split()


def test_spoken_italian_keeps_its_accents(parser_for):
    said = parser_for(language="it", locale="it-IT").spoken("Lunedì 23 alle 8:30, più di 1.200 €")
    assert " ".join(said) == "lunedì ventitré alle otto e trenta più di mille duecento euro"


@pytest.mark.parametrize(
    ("name", "ways"),
    [
        (Name("ST. PAUL", "x", 1), ["saint paul"]),
        (Name("Elm St", "x", 1), ["elm street"]),
        (Name("AP/57", "x", 1, code=True), ["a p fifty seven", "a p five seven", "a p slash fifty seven"]),
        (
            Name("747", "x", 1, code=True),
            ["seven forty seven", "seven hundred forty seven", "seven four seven"],
        ),
    ],
)
def test_each_way_to_say_a_name_is_understood(name, ways):
    parser = Parser([name])
    assert parser.spoken_name(name) == ways
    assert all(parser.parse(way, TODAY)[0].meanings[0] == Meaning("x", 1) for way in ways)


def test_word_classes(parser_for):
    classes = parser_for().word_classes
    assert classes["teens"][3] == "thirteen"
    assert len(classes["weekdays"]) == 7


def test_names_from_a_file_follow_the_file(tmp_path):
    path = tmp_path / "names.json"
    for value in (1, "one\ttab"):
        save_names([Name("Zürich", "city", value)], path)
        assert Parser(path).parse("zurich", TODAY)[0].meanings == (Meaning("city", value),)
    path.write_bytes(path.read_bytes()[:-9])
    with pytest.raises(DomainError, match="damaged"):
        Parser(path)


@pytest.mark.parametrize("damage", [lambda path: path.write_bytes(b"junk"), lambda path: path.unlink()])
@pytest.mark.parametrize("file", ["0.bin", "checksums.json"])
def test_a_corrupt_cache_is_built_again(tmp_path, monkeypatch, damage, file):
    monkeypatch.setenv("ASKALOUD_CACHE", str(tmp_path))
    builds = []

    def build():
        builds.append(1)
        return [b"whole"]

    assert compiled("kind", "key", build) == compiled("kind", "key", build) == [b"whole"]
    damage(next(tmp_path.glob("kind-*-key")) / file)
    assert compiled("kind", "key", build) == compiled("kind", "key", build) == [b"whole"]
    assert len(builds) == 2


def test_an_unknown_language_is_named():
    with pytest.raises(DomainError, match="'xx', only: en, it"):
        Parser([], language="xx")


def test_threads_share_a_parser():
    parser = Parser([])
    with ThreadPoolExecutor(4) as pool:
        sentences = pool.map(lambda n: parser.parse(f"under ${n}.50", TODAY), range(400))
    assert [sentence[1].meanings[0].value for sentence in sentences] == [n + 0.5 for n in range(400)]
