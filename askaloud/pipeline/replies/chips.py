"""A frame as a row of chips: short phrases that a person can check, and take away one by one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from askaloud.core.frame import Frame
from askaloud.core.wording import Restatement

_LISTS = ("where", "best", "group", "having", "order", "via")  # in the order in which they are worded
_SETTINGS = ("limit", "distinct", "empty_groups")
_PLAIN = Frame("")


@dataclass(frozen=True, slots=True)
class Chip:
    text: str
    inherited: bool = False  # it comes from an earlier turn
    removable: bool = True


def chips_of(worded: Restatement) -> tuple[Chip, ...]:
    """First what is shown, which can't be removed, then each condition, superlative and so on."""
    texts = (*worded.conditions, *(words for _, words in worded.shape))
    return (Chip(worded.subject, removable=False), *map(Chip, texts))


def with_inherited(chips: Sequence[Chip], frame: Frame, earlier: Frame) -> tuple[Chip, ...]:
    """The frame's chips, with those marked that the earlier frame had too."""
    kept = [(earlier.subject, earlier.show) == (frame.subject, frame.show)]
    kept += [part in _parts(earlier) for part in _parts(frame)]
    return tuple(replace(chip, inherited=was_there) for chip, was_there in zip(chips, kept, strict=True))


def count_chips(frame: Frame) -> int:
    return 1 + len(_parts(frame))


def without_chip(frame: Frame, index: int) -> Frame:
    name, part = _parts(frame)[index - 1]
    rest: Any = (
        getattr(_PLAIN, name) if name in _SETTINGS else tuple(p for p in getattr(frame, name) if p != part)
    )
    return replace(frame, **{name: rest})


def _parts(frame: Frame) -> list[tuple[str, object]]:
    listed = [(name, part) for name in _LISTS for part in getattr(frame, name)]
    chosen = (name for name in _SETTINGS if getattr(frame, name) != getattr(_PLAIN, name))
    return [*listed, *((name, getattr(frame, name)) for name in chosen)]
