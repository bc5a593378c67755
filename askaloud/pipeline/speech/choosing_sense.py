"""Kuhn's learned meta-rule (section 10.3.2): trees that tell a sensible frame from a strange one.

A misheard word typically brings in a part that has nothing to do with the rest, such as a price in a question
that asks what a code means. The trees learn from the examples' frames, and from copies that have gained a
part in that way, so they need no recordings.
"""

from collections import Counter
from collections.abc import Sequence
from random import Random

from askaloud.core.frame import Frame
from askaloud.matcher.kct import Forest, Sample

SENSE = "sense"  # the forest's name among the matcher's
SENSIBLE, STRANGE = "sensible", "strange"


def grow_sense(frames: Sequence[Frame]) -> Forest | None:
    """None if the frames are too much alike for any to be strange."""
    random, examples = Random(0), [_parts(frame) for frame in frames]
    parts = sorted(set().union(*examples))
    tally = Counter((example, SENSIBLE) for example in examples)
    for example in examples:
        if absent := [part for part in parts if part not in example]:
            tally[tuple(sorted((*example, random.choice(absent)))), STRANGE] += 1
    labels = [label for _, label in tally]
    if STRANGE not in labels:
        return None
    # Each part can be strange in its own way, which takes larger trees than words do.
    forest = Forest(trees=60, leaves=16, rate=1.0, symbol_share=1.0)
    return forest.fit([_sample(example) for example, _ in tally], labels, list(tally.values()))


def sensible(frame: Frame, forest: Forest) -> float:
    """The probability that somebody meant this frame, if half of all frames were misheard."""
    return forest.probabilities(_sample(_parts(frame)))[SENSIBLE]


def _parts(frame: Frame) -> tuple[str, ...]:
    """What the frame shows, tests and ranks. Values don't matter, and neither does order."""
    shown = [f"show {attribute}" for attribute in frame.show or [frame.subject]]
    tested = [f"{constraint.column} {constraint.operator}" for constraint in frame.constraints()]
    return tuple(sorted({*shown, *tested, *map(str, frame.best)}))


def _sample(parts: Sequence[str]) -> Sample:
    return Sample((), None, frozenset(parts))
