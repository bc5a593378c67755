"""Which things give rise to which, where examples only show that they came together (IBM Model 1)."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

NO_SOURCE = ""  # it is in every example, and takes the targets that need no source


class Link(NamedTuple):
    strength: float  # how often the source gives rise to the target
    times: float  # in how many examples it is thought to have done so


def links_in(
    examples: Sequence[tuple[Sequence[str], Sequence[str]]], rounds: int, doubt: float, *, per_use: bool
) -> dict[tuple[str, str], Link]:
    """Share out each target among its example's sources, by expectation maximisation.

    The sources compete, so one that only keeps company with the true source gets no share. A strength is a
    share of all that the source gives rise to, or `per_use` a share of its occurrences. `doubt` is added to
    that whole, so that a rare source can't claim much.
    """
    source_ids, target_ids = {NO_SOURCE: 0}, dict[str, int]()
    present, events = [], []
    for sources, targets in examples:
        present.append(np.array([source_ids.setdefault(s, len(source_ids)) for s in (NO_SOURCE, *sources)]))
        events += [present[-1] + (target_ids.setdefault(t, len(target_ids)) << 32) for t in targets]
    if not events:
        return {}
    links, link_of = np.unique(np.concatenate(events), return_inverse=True)
    source_of, target_of = links & 0xFFFFFFFF, links >> 32
    event_of = np.repeat(np.arange(len(events)), [len(event) for event in events])
    uses, strengths = np.bincount(np.concatenate(present)), np.ones(len(links))
    for _ in range(rounds):
        claims = strengths[link_of]
        counts = np.bincount(link_of, claims / np.bincount(event_of, claims)[event_of])
        strengths = counts / ((uses if per_use else np.bincount(source_of, counts))[source_of] + doubt)
    sources, targets = list(source_ids), list(target_ids)
    found = zip(source_of.tolist(), target_of.tolist(), strengths.tolist(), counts.tolist(), strict=True)
    return {(sources[s], targets[t]): Link(strength, count) for s, t, strength, count in found}
