"""Which questions a forest's verdict rests on.

A question's weight is how far the verdict's lead would fall, over all trees, if its answer alone were turned.
"""

from typing import NamedTuple

import numpy as np

from askaloud.matcher.kct.corpus import Array
from askaloud.matcher.kct.packed import Packed
from askaloud.matcher.kct.pairs import pairs_in
from askaloud.matcher.kct.questions import FACTS, TreeQuestion
from askaloud.matcher.kct.sample import Sample

_NOTICEABLE = 0.05  # in log odds


class Reason(NamedTuple):
    question: TreeQuestion
    answer: bool
    weight: float  # in log odds; below zero, it spoke against the verdict


def reasons_for_label(packed: Packed, sample: Sample, label: int, rival: int) -> list[Reason]:
    """Each YES comes before any NO, of which most only say that some rare word is absent."""
    sides = (packed.label == label).astype(float) - (packed.label == rival)
    reasons = _heaviest_first(packed, sample, _weights(packed, sample, sides))
    return sorted(reasons, key=lambda reason: not reason.answer)


def reasons_for_choice(packed: Packed, sample: Sample, rival: Sample) -> list[Reason]:
    """Only a question that the two answer differently can set them apart."""
    sides = np.ones(len(packed.label))
    lead = (_weights(packed, sample, sides) - _weights(packed, rival, sides)) / 2
    reasons = _heaviest_first(packed, sample, lead * (packed.answers(sample) != packed.answers(rival)))
    own, theirs = (pairs_in(packed.pairs, each.facts) for each in (sample, rival))
    reasons += [
        Reason(TreeQuestion(FACTS, "M", (pair,)), pair in own, score if pair in own else -score)
        for pair, score in (own | theirs).items()
        if (pair in own) != (pair in theirs) and abs(score) >= _NOTICEABLE
    ]
    return sorted(reasons, key=lambda reason: -abs(reason.weight))


def _weights(packed: Packed, sample: Sample, sides: Array) -> Array:
    """By question id. `sides` says for each tree whether its score counts for the verdict or against it."""
    answers = packed.answers(sample)
    answered = answers.take(packed.question)
    following = leaves = packed.no_child + answered
    for _ in range(packed.depth):
        leaves = following[leaves]
    is_inner = following != np.arange(len(following))
    turned = np.where(is_inner, packed.no_child + 1 - answered, following)
    loss = packed.score[leaves] - packed.score[leaves[turned]]
    weights, nodes = np.zeros(len(answers)), np.arange(len(packed.label))
    for _ in range(packed.depth):
        np.add.at(weights, packed.question[nodes], sides * loss[nodes])
        nodes = following[nodes]
    return weights


def _heaviest_first(packed: Packed, sample: Sample, weights: Array) -> list[Reason]:
    questions, answers = packed.questions(), packed.answers(sample)
    heavy = sorted(np.flatnonzero(np.abs(weights) >= _NOTICEABLE).tolist(), key=lambda n: -abs(weights[n]))
    return [Reason(questions[n], bool(answers[n]), float(weights[n])) for n in heavy]
