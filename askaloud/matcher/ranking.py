"""The last two forests: one ranks whole frames, and one says how far to trust the first."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace

from askaloud.core.conditions import map_constraints
from askaloud.core.frame import Attribute, Constraint, Frame, table_of
from askaloud.matcher.facts import Scale
from askaloud.matcher.kct import Forest, Sample
from askaloud.matcher.reading import Agreement, Doubt
from askaloud.parser.linking.catalog import Catalog

RANK, TRUST = "rank", "trust"
RIGHT, WRONG = "right", "wrong"
TREES_SHARE = 0.6  # of a frame's log probability that counts towards its rank, beside the forest's score

# Steps that a tree may ask about, closer where the threshold for answering lies.
_SHARES = (0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.87, 0.93, 0.96, 0.98, 0.99, 0.997)
_SHARE, _AGREED = Scale("share", *_SHARES), Scale("share with the same rows", *_SHARES)
_OPPOSED = Scale("share with other rows", 0.01, 0.05, 0.1, 0.2, 0.3, 0.4)
_SCORE = Scale("ranked", -4, -3, -2, -1, -0.5, 0, 0.5, 1, 1.5, 2, 3)
_LEAD = Scale("lead", 0.3, 0.7, 1.2, 2, 3, 4, 6)
# Each rival costs a query, so only a few are run, and only where they could change the outcome.
_MOST_RIVALS, _LEAST_RIVAL = 3, 0.04
_UNDECIDED = (0.25, 0.8)  # outside this range of trust, the rivals' rows seldom change the outcome


@dataclass(frozen=True, slots=True)
class Ranked:
    """The proposals' standing, by the forest that sees whole frames."""

    order: Sequence[int]  # the best proposal of each sense, the likeliest sense first
    shares: Sequence[float]  # of those senses
    trust: Sample  # what the last forest is asked about the first

    def doubt(self, frames: Sequence[Frame]) -> Doubt | None:
        others = list(zip(self.order, self.shares, strict=True))[1 : _MOST_RIVALS + 1]
        rivals = tuple((frames[n], share) for n, share in others if share >= _LEAST_RIVAL)
        return Doubt(self.trust, self.shares[0], rivals) if rivals else None


def rank(
    forest: Forest,
    samples: Sequence[Sample],
    log_probabilities: Sequence[float],
    senses: Sequence[tuple[Hashable, ...]],
) -> Ranked:
    own = forest.scores(samples)[:, 0].tolist()
    scores = [score + TREES_SHARE * known for score, known in zip(own, log_probabilities, strict=True)]
    shares = _shares(scores, senses)
    best = {senses[n]: n for n in sorted(range(len(scores)), key=scores.__getitem__)}
    order = sorted(best.values(), key=lambda n: -shares[senses[n]])
    first, *rest = order
    lead = math.log(shares[senses[first]] / max(shares[senses[rest[0]]], 1e-9)) if rest else math.inf
    differences = _differences(senses[first], senses[rest[0]]) if rest else []
    facts = (
        *_SHARE(shares[senses[first]]),
        *_SCORE(scores[first]),
        *_LEAD(lead),
        *(f"rival has another {difference}" for difference in differences),
    )
    return Ranked(
        order, [shares[senses[n]] for n in order], Sample((), None, samples[first].facts.union(facts))
    )


def is_undecided(trust: float) -> bool:
    return _UNDECIDED[0] <= trust < _UNDECIDED[1]


def with_agreement(frame: Frame, doubt: Doubt, agreed: Agreement) -> Sample:
    """What the last forest is asked once the rivals have been run."""
    opposed = sum(share for _, share in doubt.rivals) - agreed.share
    facts = ["rivals were run", *_AGREED(doubt.share + agreed.share), *_OPPOSED(opposed)]
    facts += ["a rival agrees"] * (agreed.share > 0) + ["a column was added"] * (agreed.frame != frame)
    return Sample((), None, doubt.trust.facts.union(facts))


def _shares(scores: Sequence[float], keys: Sequence[Hashable]) -> dict[Hashable, float]:
    """The probability of each key, from the scores of the frames that have it."""
    best = max(scores)
    odds: Counter[Hashable] = Counter()
    for score, key in zip(scores, keys, strict=True):
        odds[key] += math.exp(score - best)  # type: ignore[assignment]
    return {key: share / odds.total() for key, share in odds.items()}


def sense_of(frame: Frame, catalog: Catalog) -> tuple[Hashable, ...]:
    """Equal for frames that give the same answer. A key, its references and a name all say which row."""

    def column(name: str) -> str:
        original = catalog.original(name, alone=True)
        table = table_of(original)
        return f"{table}.*" if original in catalog.domain.table(table).naming else original

    def attribute(shown: Attribute) -> Attribute:
        return shown if shown.aggregate or shown.formula else Attribute(column(shown.column))

    def test(constraint: Constraint) -> Constraint:
        return Constraint(
            catalog.original(constraint.column, alone=True), constraint.operator, constraint.value
        )

    shown = frame.show or (() if frame.group else (Attribute(f"{frame.subject}.*"),))
    return (
        frozenset(map(attribute, shown)) | {Attribute(column(name)) for name in frame.group},
        frozenset(map_constraints(condition, test) for condition in frame.where),
        (
            frame.best,
            tuple(replace(r, attribute=attribute(r.attribute)) for r in frame.order),
            frame.limit,
        ),
        (frozenset(frame.having), bool(frame.group)),
        frame.via,
    )


def _differences(sense: tuple[Hashable, ...], other: tuple[Hashable, ...]) -> list[str]:
    names = ("show", "test", "ranking", "grouping", "way")
    return [name for name, mine, theirs in zip(names, sense, other, strict=True) if mine != theirs]
