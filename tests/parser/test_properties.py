import datetime as dt
import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from askaloud.parser.sentence import Clock, Meaning, Name

seeded = settings(derandomize=True, deadline=None, max_examples=int(os.environ.get("ASKALOUD_FUZZ", 150)))
both = pytest.mark.parametrize("language", [{}, {"language": "it", "locale": "it-IT"}], ids=["en", "it"])
TODAY = dt.date(2024, 3, 13)
FRAGMENTS = """
0 1 5 12 29 31 00 99 2024 9999 1e9 one twenty hundred thousand point oh half a an the of to and or
between from last next first 2nd day days week years ago may feb monday noon pm p m o'clock hours $
- / : . , ' 's n't > boston bos us d [ ] \\ um slash uno mila le alle l' e meno marzo scorso ultimi
giorni ° ٣ ² ́ İ ß
"""
pieces = st.tuples(st.sampled_from(FRAGMENTS.split()), st.sampled_from(["", " ", " ", " "])).map("".join)
texts = st.text(st.characters(exclude_categories=())) | st.lists(pieces, max_size=12).map("".join)


def values(parser, text):
    """The meanings that the text has both as written and as spoken."""
    (written,), (spoken,) = parser.parse(text, TODAY), parser.parse(" ".join(parser.spoken(text)), TODAY)
    return set(written.meanings) & set(spoken.meanings)


@both
@seeded
@given(texts, st.dates() | st.just(TODAY))
def test_any_text_parses_and_can_be_said(parser_for, language, text, today):
    parser = parser_for(**language)
    assert all(token.text and token.written for token in parser.parse(text, today))
    said = parser.spoken(text) + parser.spoken_name(Name(text, "x", 1))
    assert not any(sign in "0123456789" for word in said for sign in word)


@both
@seeded
@given(st.integers(-9999, 9999) | st.integers(0, 10**12 - 1))
def test_numbers_survive_the_trip(parser_for, language, number):
    assert Meaning("number", number) in values(parser_for(**language), str(number))


@both
@seeded
@given(st.integers(2, 10**12 - 1))
def test_prices_survive_the_trip(parser_for, language, amount):
    assert Meaning("price", amount) in values(parser_for(**language), f"{'€' if language else '$'}{amount}")


@seeded
@given(st.times())
def test_english_times_survive_the_trip(parser_for, time):
    text = f"{time.hour % 12 or 12}:{time.minute:02}{'am' if time.hour < 12 else 'pm'}"
    assert values(parser_for(), text) == {Meaning("time", Clock(time.hour * 60 + time.minute))}


@seeded
@given(st.times(dt.time(13)))
def test_italian_times_survive_the_trip(parser_for, time):
    parser = parser_for(language="it", locale="it-IT")
    assert Meaning("time", Clock(time.hour * 60 + time.minute)) in values(parser, f"le {time:%H:%M}")


@both
@seeded
@given(st.dates(dt.date(1900, 1, 1), dt.date(2099, 12, 31)))
def test_dates_survive_the_trip(parser_for, language, day):
    assert values(parser_for(**language), day.isoformat()) == {Meaning("date", day)}
