"""An entry of an N-best list, and ranking such a list again."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

LATTICE_BEAM = 7  # how far behind the best an entry may be, and still be found
FULL_LIST = 9  # an engine gives ten at most, of which one may be empty or said twice
LACKING = 2  # how much further behind than that an entry is taken to be
# Near 0, one list that lacks an entry would veto it. At 1, one list that is sure would outvote the rest.
POOLING_POWER = 0.3


@dataclass(frozen=True, slots=True)
class Hypothesis:
    """Scores are natural logarithms. Only their differences within one list mean anything."""

    text: str
    acoustic: float  # the engine's score without its n-gram's part
    language: float  # the probability of the words, by KenLM
    unknown: int = 0  # how many of the words are from outside the domain
    other_talk: bool = False  # it fits the language at large better than it fits the domain
    breaks_off: bool = False  # the recording ends in the middle of a sound

    @property
    def score(self) -> float:
        return self.acoustic + self.language


def ranked(hypotheses: Iterable[Hypothesis]) -> tuple[Hypothesis, ...]:
    return tuple(sorted(hypotheses, key=lambda hypothesis: (-hypothesis.score, hypothesis.text)))


def masses(hypotheses: Sequence[Hypothesis]) -> list[float]:
    """How likely each of a ranked list is, where the first has 1."""
    return [math.exp(hypothesis.score - hypotheses[0].score) for hypothesis in hypotheses]


def pooled(lists: Sequence[Sequence[Hypothesis]]) -> tuple[Hypothesis, ...]:
    """One list from several for the same audio, by a power mean of how likely each entry is in each."""
    lists = [hypotheses for hypotheses in lists if hypotheses]
    behind = [{entry.text: hypotheses[0].score - entry.score for entry in hypotheses} for hypotheses in lists]
    # What a list lacks was pruned, or else came after its last entry.
    lacking = [(max(gaps.values()) if len(gaps) >= FULL_LIST else LATTICE_BEAM) + LACKING for gaps in behind]

    def mean_behind(text: str) -> float:
        each = (gaps.get(text, gap) for gaps, gap in zip(behind, lacking, strict=True))
        return -math.log(fmean(math.exp(-POOLING_POWER * gap) for gap in each)) / POOLING_POWER

    entries = {entry.text: entry for hypotheses in lists for entry in hypotheses}.values()
    return ranked(replace(entry, acoustic=-mean_behind(entry.text) - entry.language) for entry in entries)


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
