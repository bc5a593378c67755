import math
import zlib
from itertools import product

import kenlm
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from askaloud.recognizer.counts import END, START, UNKNOWN, Counts
from askaloud.recognizer.hypothesis import Hypothesis, rescore
from askaloud.recognizer.ngram import estimate
from askaloud.recognizer.respelling import respell, respellings
from askaloud.recognizer.scorer import MemberFinder, Scorer
from askaloud.support.errors import DomainError

SYMBOLS = ["a", "b", "c", "@x"]
CORPORA = st.lists(
    st.tuples(
        st.lists(st.sampled_from(SYMBOLS), min_size=1, max_size=6), st.sampled_from([0.01, 0.5, 1, 400])
    ),
    min_size=1,
    max_size=6,
)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(sentences=CORPORA, order=st.integers(1, 4), stop=st.booleans())
def test_by_kenlm_the_probabilities_after_any_history_sum_to_one(tmp_path_factory, sentences, order, stop):
    counts = Counts.of(sentences, order).with_unknowns({"@x": 0.05}).shortened(order, stop_at_classes=stop)
    arpa = tmp_path_factory.mktemp("arpa") / "model.arpa"
    arpa.write_text(estimate(counts, SYMBOLS).arpa())
    model = kenlm.Model(str(arpa))
    for history in (h for length in range(4) for h in product([*SYMBOLS, UNKNOWN], repeat=length)):
        before = model.score(" ".join(history), eos=False)
        after = [model.score(" ".join([*history, word]), eos=False) for word in [*SYMBOLS, UNKNOWN, END]]
        assert sum(10 ** (score - before) for score in after) == pytest.approx(1, abs=1e-3)


def test_kneser_ney_by_hand():
    model = estimate(Counts.of([(["a", "b"], 1), (["a", "c"], 1), (["a", "b"], 1)], order=2))
    # Four symbols follow five distinct words in all, and half a count is added to each and to <unk>.
    assert model.probabilities[("b",)] == pytest.approx(0.9 * 1.5 / 7.5)
    assert model.backoffs[("a",)] == pytest.approx(2 * 0.75 / 3)
    assert model.probabilities[("a", "b")] == pytest.approx((2 - 0.75) / 3 + 0.5 * 0.18)


@pytest.fixture
def scorer(language, tmp_path):
    (arpa := tmp_path / "model.arpa").write_text(language.models()[1].arpa(), encoding="utf-8")
    return Scorer(arpa, MemberFinder(language.classes))


def test_a_score_is_that_of_the_ngram_and_the_class_members(language, scorer):
    _, model = language.models()
    symbols = (START, "which", "trains", "does", "@company", "run", END)
    chance = math.prod(model.probabilities[symbols[max(0, n - 3) : n]] for n in range(2, 8)) * 0.5
    parse = scorer.parse("which trains does amtrak run")
    assert parse.log_probability == pytest.approx(math.log(chance), rel=1e-5)


def test_every_member_of_a_class_is_as_likely_and_a_stranger_less(scorer):
    one, several, stranger = (
        scorer.parse(f"show me trains from denver to {town}")
        for town in ("boston", "salt lake city", "lisbon")
    )
    assert one.symbols[-2:] == several.symbols[-2:] == ("to", "@town")
    assert one.log_probability == pytest.approx(several.log_probability)
    assert stranger.symbols[-1] == UNKNOWN
    assert stranger.log_probability < one.log_probability


def test_counts_are_stored_without_regard_to_the_order_of_sentences():
    sentences = [(["to", "@town"], 1.0), (["from", "@town"], 0.5)]
    stored = Counts.of(sentences, 2).to_bytes()
    assert stored == Counts.of(sentences[::-1], 2).to_bytes()
    assert Counts.from_bytes(stored).ngrams[("@town", END)] == 1.5


@pytest.mark.parametrize("data", [b"", b"junk", zlib.compress(b"[]"), zlib.compress(b'{"format": 99}')])
def test_damaged_or_newer_counts_are_refused(data):
    with pytest.raises(DomainError, match="train again"):
        Counts.from_bytes(data)


def test_a_prediction_lifts_what_it_expects_and_costs_the_rest_little():
    heard = [Hypothesis("only the boring ones", 0, -20), Hypothesis("only the morning ones", -2, -20)]
    first, second = rescore(heard, lambda text: -5 if "morning" in text else -900, share=0.5)
    assert first.text == "only the morning ones"
    assert second.language == pytest.approx(-20 + math.log(0.5))


@pytest.mark.parametrize(
    ("word", "alias"),
    [
        ("air", "air"),
        ("nationair", "nation air"),
        ("café", "cafe"),
        ("o'hare", "ohare"),
        ("nair", "n a i r"),
        ("airxnation", "air x nation"),
        ("東京", ""),
    ],
)
def test_respelling(word, alias):
    lexicon = {"air", "nation", "nat", "ion", "cafe", "ohare", *"abcdefghijklmnopqrstuvwxyz"}
    assert " ".join(respell(word, lexicon)) == alias


def test_a_name_gets_several_guesses_with_its_own_spelling_first():
    assert respellings("ludie", {"lu", "die", "dee", "x"}) == [("lu", "die"), ("lu", "dee")]
