import random

import pytest

from askaloud.matcher.kct import Forest, Sample, Tree
from askaloud.matcher.kct.panel import Panel, Poll


def sentences(seed, count):
    chance = random.Random(seed)
    return [tuple((c,) for c in chance.choices("abcdef", k=chance.randint(1, 7))) for _ in range(count)]


def spelled(tokens):
    return "".join(letter for (letter,) in tokens)


@pytest.fixture(scope="module")
def forests():
    whole = [Sample(tokens, facts=frozenset({f"odd {len(tokens) % 2}"})) for tokens in sentences(0, 300)]
    marked = [Sample(tokens, len(tokens) // 2) for tokens in sentences(1, 300)]
    texts = [spelled(sample.tokens) for sample in whole]
    return {
        "pair": Forest().fit(whole, [str("ab" in text) for text in texts]),
        "end": Forest().fit(whole, [text[-1] if len(text) % 2 else "even" for text in texts]),
        "lone": Forest().fit(whole, ["same"] * len(whole)),
        "single": Tree().fit(whole, [str(text.count("c") > 1) for text in texts]).as_forest(),
        "before": Forest().fit(marked, [s.tokens[s.focus - 1][0] for s in marked]),
        "outside": Forest().fit(whole, [text[0] for text in texts]),
    }


@pytest.fixture(scope="module")
def panel(forests):
    return Panel(forests, ("pair", "lone", "end", "single", "missing"), ("before",))


def test_a_panel_votes_as_its_forests_do_alone(forests, panel):
    for tokens in sentences(2, 60):
        poll = Poll(panel)
        for focus in (None, *range(len(tokens))):
            for fact in ("odd 0", "odd 1"):
                sample = Sample(tokens, focus, frozenset({fact}))
                for name, forest in forests.items():
                    assert poll.probabilities(name, sample) == pytest.approx(forest.probabilities(sample))


def test_some_labels_keep_their_odds_without_the_others(forests, panel):
    for tokens in sentences(3, 30):
        sample = Sample(tokens, 0)
        every = forests["before"].probabilities(sample)
        some = Poll(panel).probabilities("before", sample, ["e", "b", "unheard of"])
        assert some == pytest.approx({label: every[label] / (every["b"] + every["e"]) for label in "be"})
        assert Poll(panel).probabilities("before", sample, ["unheard of"]) == {}
