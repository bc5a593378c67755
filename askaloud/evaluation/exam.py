"""A worker's job: put one case under every condition, and judge what comes back."""

from __future__ import annotations

import datetime as dt
import re
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from typing import Any
from weakref import WeakSet

from askaloud.evaluation.acoustics import as_recording, is_altered, under_condition
from askaloud.evaluation.blame import blame_speech, blame_understanding, misuses
from askaloud.evaluation.corpus import CorpusCase
from askaloud.evaluation.outcome import DEPTHS, TYPED, Concept, Outcome, Trial, Verdict
from askaloud.evaluation.plan import RunPlan
from askaloud.evaluation.reference import ExpectedAnswer
from askaloud.pipeline.answer import Answer
from askaloud.pipeline.asker import Asker
from askaloud.pipeline.batch.executors.interface import reason_for
from askaloud.pipeline.batch.job import Job
from askaloud.recognizer.audio import RATE, read_audio
from askaloud.recognizer.counts import UNKNOWN
from askaloud.recognizer.hypothesis import Hypothesis
from askaloud.support.errors import AskaloudError, InputError

_SPOKEN_FORM = re.compile(r"(?:[^\W\d_]|['\s])*")
_warm: WeakSet[Asker] = WeakSet()


@dataclass(frozen=True, slots=True)
class _Thread:
    """How a dialogue stands under one condition."""

    state: Any = None
    astray: bool = False  # its last turn failed
    context: Sequence[Concept] = ()  # the last reference's frame


@dataclass(frozen=True, slots=True)
class Exam:
    number: int
    case: CorpusCase
    audio_digest: str
    plan: RunPlan
    question: Job

    @classmethod
    def of(cls, number: int, case: CorpusCase, audio_digest: str, plan: RunPlan) -> Exam:
        question = case.question(dt.date.fromisoformat(plan.today))
        return cls(
            number, case, audio_digest, plan, question if plan.spoken else replace(question, audio=None)
        )

    @property
    def dialogue(self) -> str | None:
        return self.case.dialogue

    def packed(self) -> Exam:
        return replace(self, question=self.question.packed())

    def failed(self, reason: str) -> Outcome:
        trial = Trial("error", self._error_verdict, blame="fault", reason=reason)
        trials = dict.fromkeys(self.plan.conditions_of(self.case), trial)
        said = (self.case.text or "").lower() if self.question.audio else ""
        return Outcome(self.number, self.case, trials, said or None, unfinished=not self.case.problem)

    def run(self, asker: Asker, state: Mapping[str, _Thread] | None) -> tuple[Outcome, Any]:
        if self.case.problem:
            raise InputError(self.case.problem)
        sitting = _Sitting(self, asker)
        threads, trials = dict(state or {}), {}
        # Speech goes first, so that its times owe nothing to what the typed question left in caches.
        for condition in sorted(self.plan.conditions_of(self.case), key=TYPED.__eq__):
            trials[condition], threads[condition] = sitting.put(condition, threads.get(condition, _Thread()))
        return sitting.outcome(trials), threads if self.dialogue else None

    @property
    def _error_verdict(self) -> Verdict | None:
        return "error" if self.case.has_reference or (self.case.problem and self.plan.scored) else None


class _Sitting:
    def __init__(self, exam: Exam, asker: Asker) -> None:
        self._exam, self._asker = exam, asker
        self._unfinished = False
        self._understand = cache(lambda text: asker.understand(text, exam.question.today))
        self._samples = cache(lambda: read_audio(exam.question.audio or b""))
        self._reference_fault: str | None = None
        try:
            self._reference = ExpectedAnswer.of(exam.case, asker)
        except AskaloudError as error:  # its recording can still be scored for words
            self._reference = ExpectedAnswer(CorpusCase(exam.case.id), asker.domain)
            self._reference_fault = self._note(error)

    def put(self, condition: str, thread: _Thread) -> tuple[Trial, _Thread]:
        answer, state, seconds = self._ask(condition, thread.state)
        reference = self._reference
        verdict = reference.judge(answer)
        trial = Trial(
            answer.status,
            verdict,
            dangerous=verdict == "wrong" and reference.is_left_out_of(answer),
            reason=answer.reason,
            transcript=answer.transcript,
            confidence=round(answer.confidence, 4),
            concepts=reference.concepts_of(answer.frame),
            sql=answer.sql and f"{answer.sql}\n-- {answer.parameters}",
            rows=len(answer.rows) if answer.sql else None,
            hypotheses=[hypothesis.text for hypothesis in answer.hypotheses],
            seconds={stage: round(spent, 6) for stage, spent in seconds.items()},
        )
        if self._reference_fault:
            trial = replace(
                trial, status="error", verdict="error", blame="fault", reason=self._reference_fault
            )
        elif trial.failed:
            trial = self._blamed(trial, answer, thread)
        if verdict and answer.engine:
            trial = self._by_depth(trial, answer.hypotheses, thread.state)
        return trial, _Thread(state, trial.failed, reference.concepts or thread.context)

    def outcome(self, trials: Mapping[str, Trial]) -> Outcome:
        exam, reference = self._exam, self._reference
        outcome = Outcome(
            exam.number,
            exam.case,
            trials,
            audio_digest=exam.audio_digest,
            concepts=reference.concepts,
            rows=None if reference.rows is None else len(reference.rows),
            unfinished=self._unfinished,
        )
        if exam.question.audio is None:
            return outcome
        if exam.case.text:
            outcome = replace(outcome, said=self._spoken(exam.case.text) or None)
        with suppress(AskaloudError):  # its trials say what is wrong with the recording or the engine
            outcome = replace(outcome, audio_seconds=len(self._samples()) / RATE)
            if outcome.said:
                parse = self._asker.hearing.scorer.parse(outcome.said)
                outcome = replace(
                    outcome, log_probability=parse.log_probability, unknown_words=parse.symbols.count(UNKNOWN)
                )
        return outcome

    def _ask(self, condition: str, state: Any) -> tuple[Answer, Any, dict[str, float]]:
        try:
            question = self._question(condition)
            if question.audio and self._asker not in _warm:  # loading models is no part of an answer's time
                self._asker.hearing.hear(question.audio)
                _warm.add(self._asker)
            start = time.perf_counter()
            answer, state = question.ask(self._asker, state)
            return answer, state, {**answer.seconds, "total": time.perf_counter() - start}
        except Exception as error:
            return Answer("error", reason=self._note(error)), state, {}

    def _question(self, condition: str) -> Job:
        exam, plan = self._exam, self._exam.plan
        if condition == TYPED or exam.question.audio is None:
            if not exam.case.text:
                raise InputError("The case has no transcript.")
            return replace(exam.question, audio=None)
        if not is_altered(plan, condition):
            return exam.question
        return replace(
            exam.question, audio=as_recording(under_condition(self._samples(), plan, condition, exam.number))
        )

    def _note(self, error: Exception) -> str:
        self._unfinished |= not isinstance(error, InputError)
        return reason_for(error)

    def _blamed(self, trial: Trial, answer: Answer, thread: _Thread) -> Trial:
        if answer.engine is None:
            stage = blame_understanding(answer, self._reference, self._asker)
        else:
            typed = self._ask(TYPED, thread.state)[0] if self._exam.case.text else None
            stage = blame_speech(answer, typed, self._reference, self._asker)
        if stage not in ("fault", "recognizer") and thread.astray:
            return replace(trial, blame="dialogue")
        lost_thread = stage in ("parser", "matcher") and misuses(thread.context, answer, self._reference)
        return replace(trial, blame="dialogue" if lost_thread else stage)

    def _by_depth(self, trial: Trial, hypotheses: Sequence[Hypothesis], state: Any) -> Trial:
        """Choose again from shorter lists, and find the first hypothesis that would have done."""

        def choose(some: Sequence[Hypothesis]) -> Answer:
            if self._exam.dialogue:
                return self._asker.conversation(state).ask_heard(some, self._exam.question.today)
            return self._asker.answer_listening([some], self._understand, {})

        @cache
        def is_right(some: tuple[Hypothesis, ...]) -> bool:
            if len(some) == len(hypotheses):
                return trial.verdict == "right"
            try:
                return self._reference.judge(choose(some)) == "right"
            except AskaloudError:
                return False

        ranks = (rank for rank, one in enumerate(hypotheses[: DEPTHS[-1]], 1) if is_right((one,)))
        right_at = [is_right(tuple(hypotheses[:depth])) for depth in DEPTHS]
        return replace(trial, right_at=right_at, first_right=next(ranks, None))

    def _spoken(self, text: str) -> str:
        """Figures and punctuation are written out as they are said. Plain words stay as they are."""
        if _SPOKEN_FORM.fullmatch(text) and text in (text.lower(), text.upper()):
            return " ".join(text.lower().split())
        return " ".join(self._asker.parser.spoken(text))
