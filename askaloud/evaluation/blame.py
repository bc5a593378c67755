"""Which stage a failure is put down to: the first that made the right answer impossible."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from askaloud.core.frame import Attribute, Condition, Constraint, Frame, constraints_in
from askaloud.evaluation.outcome import Concept, Stage
from askaloud.evaluation.reference import ExpectedAnswer, concept_errors
from askaloud.matcher.reading import Reading
from askaloud.matcher.tailored.matcher import TailoredMatcher
from askaloud.matcher.tailored.nesting.phrase import unfolded
from askaloud.pipeline.answer import Answer
from askaloud.pipeline.asker import Asker
from askaloud.support.errors import AskaloudError
from askaloud.training.alignment import is_said
from askaloud.training.tailored.alignment import align


def blame_speech(spoken: Answer, typed: Answer | None, reference: ExpectedAnswer, asker: Asker) -> Stage:
    """`typed` is the answer to the recording's transcript, if it has one."""
    if spoken.status == "error":
        return "fault"
    if typed is None:  # a value that is not among the heard words was most likely misheard
        stage = blame_understanding(spoken, reference, asker)
        return "recognizer" if stage == "parser" or spoken.reading is None else stage
    if reference.judge(typed) == "right":
        return "recognizer"
    return blame_understanding(typed, reference, asker)


def blame_understanding(answer: Answer, reference: ExpectedAnswer, asker: Asker) -> Stage:
    if answer.status == "error":
        return "fault"
    if reference.case.reject:
        return "meta-rule"  # none of them stopped it
    if answer.status == "rejected" and answer.frame and _is_right(answer.frame, reference, asker):
        return "meta-rule"  # a rule, or the confidence threshold, stopped a good frame
    if reference.frame is None:
        return "matcher" if reference.rows is None else "sql"  # no frame expresses the reference
    if reference.rows is not None:
        is_same = not concept_errors(reference.concepts or (), reference.concepts_of(answer.frame))
        if is_same or not _is_right(reference.frame, reference, asker):
            return "sql"  # even the reference's own frame gives other rows
    if answer.reading and _lacks_a_value(answer, answer.reading, reference.frame, asker):
        return "parser"
    stopped_early = (
        answer.reading
        and answer.reading.refusal
        and answer.reading.frame is None
        and not answer.reading.outline
    )
    return "meta-rule" if stopped_early else "matcher"


def misuses(context: Sequence[Concept], answer: Answer, reference: ExpectedAnswer) -> bool:
    """Whether a part of the last turn's frame was wrongly dropped, or wrongly kept."""
    wanted, given = set(reference.concepts or ()), set(reference.concepts_of(answer.frame))
    return not (wanted ^ given).isdisjoint(context)


def _is_right(frame: Frame, reference: ExpectedAnswer, asker: Asker) -> bool:
    try:
        return reference.judge(asker.answer(Reading((), frame, 1.0), 1.0, {})) == "right"
    except AskaloudError:
        return False


def _lacks_a_value(answer: Answer, reading: Reading, wanted: Frame, asker: Asker) -> bool:
    """Whether the reference needs a value that no span holds, and that the matcher can't supply itself."""
    if not isinstance(asker.matcher, TailoredMatcher):
        question = asker.matcher.decider(reading.sentence).question
        inherited = set(_values(answer.frame.where if answer.frame else ()))
        return not all(is_said(question, test) for test in set(_values(wanted.where)) - inherited)
    supplied = [found for conditions in asker.matcher.inventory.globals.values() for found in conditions]
    supplied += answer.frame.where if answer.frame else ()  # inherited from an earlier turn, perhaps
    sentence = unfolded(reading.sentence)

    def left_over(*conditions: Condition) -> list[Condition]:
        return align(Frame(wanted.subject, where=conditions), sentence, asker.domain).left_over

    # The parser knows nothing of AND, OR or nesting, so what fails as a whole is tried value by value.
    lacking = set(_values(left_over(*wanted.where))) - set(_values(supplied))
    return any(map(left_over, lacking))


def _values(conditions: Iterable[Condition]) -> Iterator[Constraint]:
    for constraint in chain.from_iterable(map(constraints_in, conditions)):
        if isinstance(constraint.value, Frame):
            yield from _values(constraint.value.where)
        elif constraint.value is not None and not isinstance(constraint.value, Attribute):
            yield constraint
