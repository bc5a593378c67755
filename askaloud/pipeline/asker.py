"""The way of a question: hear it, parse it, match it, run it."""

from __future__ import annotations

import datetime as dt
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Self

from askaloud.core.domain import load_domain
from askaloud.core.wording import restate
from askaloud.matcher.reading import LEAST_CONFIDENCE, Reading
from askaloud.parser.sentence import Sentence
from askaloud.pipeline.answer import Answer, slots_of
from askaloud.pipeline.model import load_model
from askaloud.pipeline.names import current_names, make_parser, open_database
from askaloud.pipeline.replies.chips import chips_of
from askaloud.pipeline.replies.explaining import tree_paths
from askaloud.pipeline.replies.summary import summarize
from askaloud.support.errors import InputError

if TYPE_CHECKING:
    from askaloud.pipeline.dialogue.conversation import Conversation
    from askaloud.pipeline.dialogue.predictions import Predictor
    from askaloud.pipeline.dialogue.reader import TurnReader
    from askaloud.pipeline.dialogue.state import State
    from askaloud.pipeline.speech.hearing import Hearing
    from askaloud.recognizer.audio import Audio
    from askaloud.recognizer.hypothesis import Hypothesis

LONGEST_QUESTION = 2000  # characters


class Asker:
    """Answers questions about one domain. Threads may share it. Speech is loaded on first use."""

    def __init__(
        self,
        domain: str | Path = "flights",
        db: str | None = None,
        *,
        engine: str | None = None,
        model: Path | None = None,  # in place of the domain's own, as in cross-validation
    ) -> None:
        self.domain = load_domain(domain)
        self._model = load_model(self.domain, model)
        self.matcher = self._model.matcher
        self.database = open_database(self.domain, db)
        self._names = current_names(self.domain, self.database, chosen=db is not None)
        self.parser = make_parser(self.domain, self._names, self.matcher.vocabulary.words)
        self._engine = engine
        self._hearing: Hearing | None = None
        self._starting = threading.Lock()

    def ask(self, text: str, today: dt.date | None = None) -> Answer:
        """Answer a typed question. A refusal is an answer; a fault raises an `AskaloudError`."""
        seconds: dict[str, float] = {}
        reading = self.understand(text, today, seconds)
        answer = self.answer(reading, reading.probability, seconds)
        return replace(answer, transcript=" ".join(self.parser.spoken(text)))

    def ask_audio(self, audio: Audio, today: dt.date | None = None) -> Answer:
        """Answer a recording in any common format: a path, its bytes or an open file."""
        seconds: dict[str, float] = {}
        hearing = self.hearing
        with timed(seconds, "recognizer"):
            hypotheses = hearing.hear(audio)
        return self.answer_heard(hypotheses, lambda text: self.understand(text, today, seconds), seconds)

    def conversation(self, state: State | None = None) -> Conversation:
        """Begin a conversation, in which a question may build on the last answer."""
        from askaloud.pipeline.dialogue.conversation import Conversation

        return Conversation(self, state)

    def understand(
        self, text: str, today: dt.date | None = None, seconds: dict[str, float] | None = None
    ) -> Reading:
        """Parse and match, without touching the database."""
        sentence = self.parse(text, today or dt.date.today(), seconds)
        with timed(seconds, "matcher"):
            return self.matcher.read(sentence)

    def parse(self, text: str, today: dt.date, seconds: dict[str, float] | None = None) -> Sentence:
        if not isinstance(text, str):
            raise InputError(f"The question must be a str, not {type(text).__name__}.")
        if not isinstance(today, dt.date):
            raise InputError(f"today must be a datetime.date, not {type(today).__name__}.")
        if isinstance(today, dt.datetime):  # it passes for a date, but can't be compared with one
            today = today.date()
        if len(text) > LONGEST_QUESTION:
            raise InputError(f"The question has {len(text):,} characters; the limit is {LONGEST_QUESTION:,}.")
        with timed(seconds, "parser"):
            return self.parser.parse(text, today)

    def answer_heard(
        self,
        hypotheses: Sequence[Hypothesis],
        understand: Callable[[str], Reading],
        seconds: dict[str, float],
    ) -> Answer:
        from askaloud.pipeline.speech.choosing import choose
        from askaloud.pipeline.speech.choosing_sense import SENSE

        engine = self.hearing.engine
        if not hypotheses:
            reason = "I heard no speech."
            return Answer("rejected", "", engine, summary=reason, reason=reason, seconds=seconds)
        choice = choose(hypotheses, understand, engine, self.matcher.forests.get(SENSE))
        answer = self.answer(choice.reading, choice.confidence, seconds)
        return replace(answer, transcript=choice.hypothesis.text, engine=engine, hypotheses=hypotheses)

    def answer(self, reading: Reading, confidence: float, seconds: dict[str, float]) -> Answer:
        """Run the reading's frame, unless a rule or too little confidence forbids it."""
        answer = self._run(reading, confidence, seconds)
        chips = chips_of(answer.frame, self.domain) if answer.frame and answer.status == "answered" else ()
        return replace(answer, chips=chips, summary=summarize(answer, self.domain))

    def _run(self, reading: Reading, confidence: float, seconds: dict[str, float]) -> Answer:
        frame = reading.frame
        answer = Answer("rejected", frame=frame, reading=reading, seconds=seconds)
        if reading.refusal or frame is None:
            return replace(answer, reason=reading.refusal.reason if reading.refusal else None)
        understood = restate(frame, self.domain)
        answer = replace(answer, understood=understood, confidence=confidence)
        if confidence < LEAST_CONFIDENCE:
            return replace(
                answer, reason=f"I'm not sure enough that you mean: {understood}. Please rephrase it."
            )
        answer = replace(answer, status="answered", slots=slots_of(frame, self.domain))
        if self.database is None:
            return answer
        with timed(seconds, "sql"):
            result = self.database.run(frame)
        return replace(answer, **{name: getattr(result, name) for name in result.__dataclass_fields__})

    def explain(self, answer: Answer) -> dict[str, list[str]]:
        """Each decision that shaped the answer, with the path through the tree that spoke loudest for it."""
        if answer.reading is None:
            return {}
        # A lambda, so that a question outside a conversation does not load the dialogue's forests.
        return tree_paths(answer.reading, self.matcher.forests, lambda name: self.turn_reader.forest(name))

    @cached_property
    def turn_reader(self) -> TurnReader:
        from askaloud.pipeline.dialogue.reader import TurnReader

        return TurnReader(self._model.dialogue, self.matcher, self.parser)

    @cached_property
    def predictor(self) -> Predictor:
        from askaloud.pipeline.dialogue.predictions import Predictor

        return Predictor(self._model.dialogue, self.hearing.scorer, self.parser, self.domain)

    @property
    def hearing(self) -> Hearing:
        with self._starting:
            if self._hearing is None:
                from askaloud.pipeline.speech.hearing import Hearing

                self._hearing = Hearing(
                    self.domain, self._model.ngrams, self._names, self.parser, self._engine
                )
            return self._hearing

    def close(self) -> None:
        for resource in (self._hearing, self.database):
            if resource:
                resource.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


@contextmanager
def timed(seconds: dict[str, float] | None, stage: str) -> Iterator[None]:
    start = time.perf_counter()
    yield
    if seconds is not None:
        seconds[stage] = seconds.get(stage, 0) + time.perf_counter() - start
