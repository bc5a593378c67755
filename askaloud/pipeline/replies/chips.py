"""A frame as a row of chips: short phrases that a person can check, and take away one by one."""

from dataclasses import dataclass, replace
from typing import Any

from askaloud.core.domain import Domain
from askaloud.core.frame import Attribute, Condition, Constraint, Frame
from askaloud.core.wording import condition_words, shape_words, subject_words

_LISTS = ("where", "best", "group", "having", "order", "via")  # in the order in which they are worded
_SETTINGS = ("limit", "distinct", "empty_groups")
_PLAIN = Frame("")


@dataclass(frozen=True, slots=True)
class Chip:
    text: str
    inherited: bool = False  # it comes from an earlier turn
    removable: bool = True


def chips_of(frame: Frame, domain: Domain, earlier: Frame | None = None) -> tuple[Chip, ...]:
    """First what is shown, which can't be removed, then each condition, superlative and so on."""
    same_head = earlier is not None and (earlier.subject, earlier.show) == (frame.subject, frame.show)
    texts = [
        *(condition_chip(condition, domain, frame) for condition in frame.where),
        *shape_words(frame, domain),
    ]
    inherited = _parts(earlier) if earlier else []
    return (
        Chip(subject_words(frame, domain), same_head, removable=False),
        *(Chip(text, part in inherited) for text, part in zip(texts, _parts(frame), strict=True)),
    )


def condition_chip(condition: Condition, domain: Domain, frame: Frame) -> str:
    """A row's id means nothing to the person who picked the row."""
    if (
        isinstance(condition, Constraint)
        and domain.column(condition.column).hidden
        and condition.operator == "="
        and not isinstance(condition.value, Frame | Attribute)
    ):
        return f"for {condition.said}" if condition.said else "as picked"
    return condition_words(condition, domain, frame)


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
