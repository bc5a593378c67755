import datetime as dt

import pytest

from askaloud.parser.linking.identifiers import IdentifierReader
from askaloud.parser.linking.stored import Fit

IDENTIFIERS = (
    ("MooringFee", "mooring fee"),
    ("berth_qty", "berth quantity"),
    ("hoursafloat", "hours afloat"),
    ("boatid", "boat id"),
    ("FNAME", "first name"),
    ("draught2", "draught 2"),
)
LINKS = (
    ("vessels", "boat.*"),
    ("nationality", "owner.country"),
    ("oldest", "owner.age"),
    ("lenght", "boat.length"),
    ("gender", "owner.sex"),
)
VALUES = (
    ("Norwegian", "owner.country", "Norway", Fit.RESPELLED),
    ("men", "owner.sex", "M", Fit.RESPELLED),
    ("petrel", "boat.name", "Storm Petrel", Fit.PART),
    ("tern", "boat.name", "tern", Fit.INSIDE),
    ('"little tern"', "boat.name", "Little Tern", Fit.WHOLE),
)


def link(asker, text):
    return asker.matcher.linker.link(asker.parser.parse(text, dt.date(2025, 1, 1)))


@pytest.mark.parametrize(("identifier", "words"), IDENTIFIERS)
def test_words_of_an_identifier(identifier, words):
    reader = IdentifierReader("en", ["boat"])
    assert " ".join(reader.spelled_out(reader.words(identifier))) == words


@pytest.mark.parametrize(("word", "name"), LINKS)
def test_a_word_links_best_to_what_it_means(harbour, word, name):
    assert harbour.matcher.catalog.items[link(harbour, word).strength[0].argmax()].name == name


@pytest.mark.parametrize(("said", "column", "value", "fit"), VALUES)
def test_a_value_is_found_however_it_is_said(harbour, said, column, value, fit):
    (values,) = link(harbour, said).values
    stored = values[harbour.matcher.catalog.get(column)]
    assert (stored.value, stored.fit) == (value, fit)


@pytest.mark.parametrize("text", ["ann.lee@example.org", "555-010-2030", "XK-42", "2024-03-05 10:15:00"])
def test_an_address_a_code_or_a_moment_is_one_token(harbour, text):
    assert [token.written for token in link(harbour, f"boats with {text}").tokens] == ["boats", "with", text]
