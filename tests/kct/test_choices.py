"""Forests that choose among samples, go on from other forests, and score many samples at once."""

from random import Random

import numpy as np
import pytest

from askaloud.matcher.kct import Corpus, Forest, Sample


def facts(*names):
    return Sample((), None, frozenset(names))


def noisy_samples(count):
    random = Random(0)
    for _ in range(count):
        tokens = tuple((random.choice("abcde"),) for _ in range(6))
        yield Sample(tokens, random.randrange(6), frozenset(random.sample("wxyz", 2)))


@pytest.mark.parametrize("leaves", [4, 16, 32])
def test_scoring_many_at_once_agrees_with_walking_the_trees(leaves):
    samples = list(noisy_samples(700))
    labels = [s.tokens[s.focus - 1][0] if "w" in s.facts else s.tokens[0][0] for s in samples]
    forest = Forest(trees=6, leaves=leaves, least_gain=0.01).fit(samples, labels)
    odds = np.exp(forest.scores(samples))
    walked = [list(forest.probabilities(sample).values()) for sample in samples]
    assert np.allclose(odds / odds.sum(axis=1, keepdims=True), walked, atol=1e-4)


def test_a_choice_is_learned_against_its_rivals():
    # "Warm" wins whenever "hot" is not there, so no sample is right or wrong by itself.
    runs = [["hot", "warm", "cold"], ["cold", "warm"]] * 20
    right = [[True, False, False], [False, True]] * 20
    forest = Forest().fit_choices([facts(name) for run in runs for name in run], right)
    hot, warm, cold = forest.scores([facts(name) for name in runs[0]])[:, 0]
    assert hot > warm + 1 > cold + 2


def test_a_run_needs_a_right_sample():
    with pytest.raises(ValueError, match="right sample"):
        Forest().fit_choices([facts("a"), facts("b")], [[False, False]])


def test_going_on_keeps_what_was_learned_and_adds_to_it():
    first = Forest().fit([facts("red"), facts("green")] * 30, ["stop", "go"] * 30)
    second = Forest().fit([facts("amber"), facts("green")] * 30, ["stop", "go"] * 30, after=first)
    assert [second.predict(facts(colour)) for colour in ("red", "amber", "green")] == ["stop", "stop", "go"]


def test_a_symbol_of_one_source_can_be_left_out():
    samples = [facts("local", "x"), facts("y", "shared"), facts("z", "shared"), facts("w")] * 10
    corpus = Corpus(samples, [0, 0, 1, 1] * 10, least=2)
    text = Forest().fit(corpus, ["yes", "yes", "yes", "no"] * 10).to_text()
    assert "shared" in text
    assert "local" not in text
