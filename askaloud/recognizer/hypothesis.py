"""An entry of an N-best list, and ranking such a list again."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace


@dataclass(frozen=True, slots=True)
class Hypothesis:
    """Scores are natural logarithms. Only their differences within one list mean anything."""

    text: str
    acoustic: float  # the engine's score without its n-gram's part
    language: float  # the probability of the words, by KenLM
    unknown: int = 0  # how many of the words are from outside the domain

    @property
    def score(self) -> float:
        return self.acoustic + self.language


def ranked(hypotheses: Iterable[Hypothesis]) -> tuple[Hypothesis, ...]:
    return tuple(sorted(hypotheses, key=lambda hypothesis: (-hypothesis.score, hypothesis.text)))


def rescore(
    hypotheses: Iterable[Hypothesis], log_probability: Callable[[str], float], share: float
) -> tuple[Hypothesis, ...]:
    """Rank by a mixture in which another language model has `share`, above 0 and below 1.

    Words that the other model does not expect lose no more than log(1 - share).
    """

    def mixed(hypothesis: Hypothesis) -> float:
        low, high = sorted(
            (hypothesis.language + math.log1p(-share), log_probability(hypothesis.text) + math.log(share))
        )
        return high + math.log1p(math.exp(low - high))

    return ranked(replace(hypothesis, language=mixed(hypothesis)) for hypothesis in hypotheses)
