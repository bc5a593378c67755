"""Questions, asked one sample at a time and as arrays, against regular expressions.

A token here is a non-empty subset of the symbols a, b and c, written as one digit, so that a sample is a
string and a set of symbols is a character class. The oracle shares no code with the trees.
"""

import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from askaloud.matcher.kct import Corpus, Sample
from askaloud.matcher.kct.questions import FACTS, FOCUS, LEFT, SENTENCE, Region, TreeQuestion, describe, holds

BITS = {"a": 1, "b": 2, "c": 4}
PATTERNS = {
    "J": "(?P<match>X)",
    "L": "(?P<match>X)(?P<after>.*)",
    "R": "(?P<before>.*)(?P<match>X)",
    "U": "(?P<before>O*)(?P<match>X)(?P<after>O*)",
    "T": "(?P<before>O*)(?P<match>XX)(?P<after>O*)",
    "N": "(?P<before>O*)(?P<match>X(?P<between>.+)X)(?P<after>O*)",
    "M": "(?P<before>O*)(?P<match>X|X.*X)(?P<after>O*)",
    "P": "X|X.*X",
    "early": ".{0,K}X.*",
    "late": ".*X.{0,K}",
    "length": ".?.{0,K}",
}


def oracle(question, text, focus):
    part, opener = question.region
    if opener:
        if not (outer := oracle(opener, text, focus)):
            return None
        text = outer[part]
    else:
        text = {"sentence": text, "left": text[:focus], "focus": text[focus], "right": text[focus + 1 :]}[
            part
        ]
    digits = "".join(str(n) for n in range(8) if any(n & BITS[symbol] for symbol in question.symbols))
    pattern = PATTERNS[question.kind].replace("X", f"[{digits}]").replace("O", f"[^{digits}]")
    return re.fullmatch(pattern.replace("K", str(question.number - 1)), text)


def sample_of(text, focus):
    return Sample(tuple(tuple(s for s, bit in BITS.items() if int(digit) & bit) for digit in text), focus)


@st.composite
def chains(draw):
    """Questions that each ask about a region that the one before has opened."""
    regions = [Region(part) for part in ("sentence", "left", "focus", "right")]
    chain = []
    while regions and len(chain) < 4:
        kind = draw(st.sampled_from(sorted(PATTERNS)))
        symbols = () if kind == "length" else draw(st.sets(st.sampled_from("abc"), min_size=1, max_size=2))
        region = draw(st.sampled_from(regions))
        chain.append(TreeQuestion(region, kind, tuple(sorted(symbols)), draw(st.integers(1, 3))))
        regions = chain[-1].opened()
    return chain


texts = st.text("1122443567", min_size=1, max_size=9)
marked_texts = texts.flatmap(lambda text: st.tuples(st.just(text), st.integers(0, len(text) - 1)))


@settings(derandomize=True, deadline=None, max_examples=400)
@given(chains(), st.lists(marked_texts, min_size=4, max_size=12))
def test_answers_agree_with_regular_expressions(chain, cases):
    cases = [*cases, ("7", 0)]  # so that the corpus knows every symbol
    samples = [sample_of(*case) for case in cases]
    corpus = Corpus(samples)
    placements = {chain[0].region: corpus.root(chain[0].region)}
    for question in chain:
        expected = [bool(oracle(question, *case)) for case in cases]
        assert [holds(question, sample) for sample in samples] == expected
        rows, placements = corpus.answer(question, placements[question.region])
        assert np.isin(corpus.row_of_sample, rows).tolist() == expected


SOME_A = TreeQuestion(SENTENCE, "M", ("a",))
TWO_A = TreeQuestion(Region("match", SOME_A), "N", ("a",))
A_OR_B = TreeQuestion(SENTENCE, "U", ("a", "b"))


@pytest.mark.parametrize(
    ("question", "pattern"),
    [
        (TreeQuestion(SENTENCE, "J", ("a",)), "<a>"),
        (TreeQuestion(SENTENCE, "T", ("a",)), "<+ a a +>"),
        (TreeQuestion(Region("after", SOME_A), "L", ("b",)), "<+ M(a) b +>"),
        (TreeQuestion(Region("before", SOME_A), "length", (), 0), "<M(a) +>"),
        (TWO_A, "<+ a + a +>"),
        (TreeQuestion(Region("between", TWO_A), "J", ("b",)), "<+ a b a +>"),
        (A_OR_B, "<+ {a, b} +>"),
        (TreeQuestion(Region("match", A_OR_B), "P", ("b",)), "<+ b +>"),
        (TreeQuestion(LEFT, "late", ("a",), 3), "<+ a +{0,2} FOCUS +>"),
        (TreeQuestion(FOCUS, "P", ("a",)), "<+ FOCUS=a +>"),
        (TreeQuestion(FACTS, "P", ("a",)), "given a"),
    ],
)
def test_questions_read_as_patterns(question, pattern):
    assert describe(question) == pattern
