"""Cross-validation: how often a matcher gives the frame of an example that it has not seen."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from askaloud.core.conditions import in_any_order
from askaloud.core.frame import Frame
from askaloud.matcher.reading import LEAST_CONFIDENCE, Reading
from askaloud.matcher.tailored.framing import frame_from_labels
from askaloud.matcher.tailored.inventory import Inventory
from askaloud.matcher.tailored.matcher import TailoredMatcher
from askaloud.matcher.tailored.nesting.phrase import unfolded
from askaloud.matcher.tailored.outline import REJECT, TailoredOutline
from askaloud.training.tailored.lessons import Lessons
from askaloud.training.validation import Validation


def cross_validate(lessons: Lessons, folds: int, teach: Callable[[Lessons], TailoredMatcher]) -> Validation:
    """Only the user's examples are held out. Those from templates are in every fold's training."""
    inventory = Inventory.of([outline for _, outline in lessons.taught], lessons.globals)
    cases = right = wrong = 0
    for kept, held_out in in_folds(lessons, folds):
        matcher = teach(kept)
        for outline in held_out:
            reading = matcher.read(unfolded(outline.sentence))
            wanted = (
                None if outline.subject == REJECT else frame_from_labels(outline, inventory, matcher.domain)
            )
            is_right = _meaning(wanted) == _answered(reading)
            cases += 1
            right += is_right
            wrong += _is_answered(reading) and not is_right
    return Validation(cases, right, wrong)


def in_folds(lessons: Lessons, folds: int) -> Iterator[tuple[Lessons, Sequence[TailoredOutline]]]:
    texts = list(dict.fromkeys(example.text for example, _ in lessons.taught if example.place))
    for fold in range(folds):
        held = set(texts[fold::folds])  # by text, so that a repeated question is never on both sides
        kept = [lesson for lesson in lessons.taught if lesson[0].text not in held]
        held_out = [outline for example, outline in lessons.taught if example.place and example.text in held]
        if kept and held_out:
            yield replace(lessons, taught=kept), held_out


def _is_answered(reading: Reading) -> bool:
    return reading.accepted and reading.probability >= LEAST_CONFIDENCE


def _answered(reading: Reading) -> object:
    return _meaning(reading.frame) if _is_answered(reading) else None


def _meaning(frame: object) -> object:
    return in_any_order(frame) if isinstance(frame, Frame) else frame
