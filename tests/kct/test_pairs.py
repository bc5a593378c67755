"""Scores for pairs of facts, beside a forest's trees."""

import numpy as np

from askaloud.matcher.kct import Forest, Sample
from askaloud.matcher.kct.pairs import Contest, PairFitter, PairScorer

KINDS = ("a cook", "a driver")


def rivals(verb):
    return [Sample((), None, frozenset({verb, kind})) for kind in KINDS]


def fitted(contests, weights=None):
    fitter = PairFitter(contests, lambda fact: fact not in KINDS, KINDS.__contains__, least_sources=3)
    return fitter.fit(weights or [1] * len(contests))


def contests(verb, kind, sources):
    return [Contest(rivals(verb), [own == kind for own in KINDS], np.zeros(2), n) for n in sources] * 5


def test_a_verb_is_learned_to_go_with_a_kind():
    pairs = PairScorer(
        fitted(contests("bakes", "a cook", range(3)) + contests("steers", "a driver", range(3)))
    )
    bakes, steers = ([pairs.score([rival.facts]) for rival in rivals(verb)] for verb in ("bakes", "steers"))
    assert bakes[0] > 0 > bakes[1]
    assert steers[0] < 0 < steers[1]


def test_nothing_is_learned_from_too_few_sources_or_without_weight():
    common, rare = contests("bakes", "a cook", range(3)), contests("steers", "a driver", range(2))
    assert fitted(common + rare).keys() == {"bakes"}
    assert fitted(common + rare, [0] * len(common) + [1] * len(rare)) == {}


def test_a_forest_keeps_its_pairs_when_stored_and_when_it_goes_on_learning():
    samples, right = rivals("waits") * 2, [[True, False], [False, True]]
    paired = Forest().fit_choices(samples, right).with_pairs({"bakes": {"a cook": 1.5}})
    for forest in (Forest.from_bytes(paired.to_bytes()), Forest().fit_choices(samples, right, after=paired)):
        cook, driver = forest.scores(rivals("bakes"))[:, 0]
        assert np.isclose(cook - driver, 1.5)
