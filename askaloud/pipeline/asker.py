"""The way of a question: hear it, parse it, match it, run it."""

from __future__ import annotations

import datetime as dt
import threading
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Self, cast

from askaloud.core.domain import Domain
from askaloud.core.nouns import noun
from askaloud.core.ordering import UNORDERED, ordered_in_vain
from askaloud.core.sayings import in_language
from askaloud.core.wording import restate, restatement
from askaloud.matcher.reading import LEAST_CONFIDENCE, Reading, Refusal
from askaloud.matcher.tailored.matcher import TailoredMatcher
from askaloud.parser.name_file import decode_names
from askaloud.parser.sentence import Name, Sentence
from askaloud.pipeline.answer import Answer, slots_of
from askaloud.pipeline.comparing import agreement_in
from askaloud.pipeline.model import TailoredModel, load_model
from askaloud.pipeline.names import current_names, make_parser, open_database
from askaloud.pipeline.opening import open_domain
from askaloud.pipeline.people import is_somebody
from askaloud.pipeline.replies.chips import chips_of
from askaloud.pipeline.replies.offering import asking_back, offered
from askaloud.pipeline.replies.summary import summarize
from askaloud.sqlgen.empty_groups import with_every_group
from askaloud.support.errors import DatabaseError, InputError
from askaloud.support.timing import timed, timed_each

if TYPE_CHECKING:
    from askaloud.core.frame import Frame
    from askaloud.matcher.matcher import Matcher
    from askaloud.parser import Parser
    from askaloud.pipeline.dialogue.conversation import Conversation
    from askaloud.pipeline.dialogue.linked_reader import LinkedTurnReader
    from askaloud.pipeline.dialogue.predictions import Predictor
    from askaloud.pipeline.dialogue.reader import TurnReader
    from askaloud.pipeline.dialogue.state import State
    from askaloud.pipeline.replies.contents import Topic
    from askaloud.pipeline.replies.phrasebook import Phrasebook
    from askaloud.pipeline.speech.hearing import Hearing
    from askaloud.recognizer.audio import Audio
    from askaloud.recognizer.hypothesis import Hypothesis
    from askaloud.sqlgen.database import Result

LONGEST_QUESTION = 2000  # characters
_LONGEST_TURN_WAIT = 120  # seconds for which a server keeps a stream open


class Asker:
    """Answers questions about one domain. Threads may share it. Speech is loaded on first use."""

    def __init__(
        self,
        domain: str | Path | Domain | None = None,
        db: str | Path | None = None,
        *,
        engine: str | None = None,
        guess: bool = False,  # for benchmarks: answer with the likeliest reading, in place of asking back
        model: Path | None = None,  # in place of the domain's own, as in cross-validation
    ) -> None:
        self.database_given = url = None if db is None else str(db)  # it may hold a password
        self.domain = domain if isinstance(domain, Domain) else open_domain(domain, url)
        self._model = load_model(self.domain, model)
        self.database = open_database(self.domain, url)
        self._names = current_names(self.domain, self.database, chosen=db is not None)
        self.matcher, self.parser = self._readers(self.domain)
        self._guess = guess
        self._engine = engine
        self._hearing: Hearing | None = None
        self._outdated_hearings: list[Hearing] = []
        self._starting = threading.Lock()

    def _readers(self, domain: Domain) -> tuple[Matcher | TailoredMatcher, Parser]:
        if isinstance(self._model, TailoredModel):
            return self._model.matcher, make_parser(domain, self._names, self._model.matcher.vocabulary.words)
        from askaloud.matcher.matcher import Matcher
        from askaloud.parser.linking.catalog import Catalog
        from askaloud.parser.linking.linker import Linker

        roll = partial(is_somebody, self.database) if self.database else None
        linker = Linker(Catalog(domain, self._model.terms), self.names, self._model.usage, roll)
        matcher = Matcher(linker, self._model.forests, self._model.own_names)
        return matcher, make_parser(domain, self._names, linker.known_words)

    def take_words(self, domain: Domain) -> None:
        """Go on with a domain that differs only in its words and terms. Conversations keep their context."""
        matcher, parser = self._readers(domain)
        with self._starting:
            self.domain, self.matcher, self.parser = domain, matcher, parser
            for stale in ("turn_reader", "topics", "phrasebook"):
                vars(self).pop(stale, None)
            if hearing := self._hearing:  # its n-gram lacks the new words, but a turn may still be using it
                self._outdated_hearings.append(hearing)
                closing = threading.Timer(_LONGEST_TURN_WAIT, hearing.close)
                closing.daemon = True
                closing.start()
            self._hearing = None

    def ask(self, text: str, today: dt.date | None = None) -> Answer:
        """Answer a typed question. A refusal is an answer; a fault raises an `AskaloudError`."""
        seconds: dict[str, float] = {}
        reading = self.understand(text, today, seconds)
        answer = self.answer(reading, reading.probability, seconds)
        return replace(answer, transcript=" ".join(self.parser.spoken(text)))

    def ask_audio(self, audio: Audio, today: dt.date | None = None) -> Answer:
        """Answer a recording in any common format: a path, its bytes or an open file."""
        seconds: dict[str, float] = {}
        lists = self.hearing.listen(audio)
        return self.answer_listening(lists, lambda text: self.understand(text, today, seconds), seconds)

    def conversation(self, state: State | None = None) -> Conversation:
        """Begin a conversation, in which a question may build on the last answer."""
        from askaloud.pipeline.dialogue.conversation import Conversation

        return Conversation(self, state)

    def understand(
        self, text: str, today: dt.date | None = None, seconds: dict[str, float] | None = None
    ) -> Reading:
        """Parse and match. The database is only asked whether a first and a last name are one person's."""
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

    def answer_listening(
        self,
        lists: Iterable[Sequence[Hypothesis]],
        understand: Callable[[str], Reading],
        seconds: dict[str, float],
    ) -> Answer:
        """`lists` are ever better ones for one recording. No more are drawn than the doubt calls for."""
        from askaloud.pipeline.speech.choosing import choose_listening
        from askaloud.pipeline.speech.mishearing import as_heard

        engine = self.hearing.engine
        choice = choose_listening(timed_each(seconds, "recognizer", lists), understand, engine)
        if choice is None:
            reason = in_language("I heard no speech.", self.domain.language)
            return Answer("rejected", "", engine, summary=reason, reason=reason, seconds=seconds)
        answer = self.answer(as_heard(choice), choice.confidence, seconds)
        return replace(answer, transcript=choice.hypothesis.text, engine=engine, hypotheses=choice.hypotheses)

    def answer(self, reading: Reading, confidence: float, seconds: dict[str, float]) -> Answer:
        """Run the reading's frame, unless a rule or too little confidence forbids it."""
        results: dict[Frame, Result] = {}
        if reading.doubt and self.database:
            with timed(seconds, "sql"):
                compared = self.matcher.reconsidered(reading, partial(agreement_in, self.database, results))
            reading, confidence = compared, min(confidence * compared.probability / reading.probability, 1)
        frame = reading.frame
        is_doubted = reading.probability < self.matcher.least_confidence or confidence < LEAST_CONFIDENCE
        if frame is None or reading.refusal or is_doubted:
            offers = offered(reading, self.domain)
            guessed = next(iter(offers.values()), None) if self._guess else None
            if guessed is None or guessed.frame is None:
                return self._refusal(reading, confidence, list(offers), seconds)
            frame, confidence = guessed.frame, min(confidence, guessed.probability)
        if column := ordered_in_vain(frame, self.domain):
            refusal = Refusal("order_means_something", UNORDERED.format(noun(column, self.domain)))
            return self._refusal(replace(reading, refusal=refusal), confidence, (), seconds)
        worded = restatement(frame, self.domain)
        answer = Answer("answered", frame=frame, reading=reading, seconds=seconds, confidence=confidence)
        answer = replace(
            answer, understood=worded.text, chips=chips_of(worded), slots=slots_of(frame, self.domain)
        )
        if self.database is not None:
            with timed(seconds, "sql"):
                complete = with_every_group(frame, self.domain)
                result = results.get(complete) or self.database.run(complete)
            answer = replace(answer, **{name: getattr(result, name) for name in result.__dataclass_fields__})
        return replace(answer, summary=summarize(answer, worded, self.domain))

    def _refusal(
        self, reading: Reading, confidence: float, options: Sequence[str], seconds: dict[str, float]
    ) -> Answer:
        reason = asking_back(reading, options, self.domain.language)
        answer = Answer(
            "rejected", frame=reading.frame, reading=reading, seconds=seconds, options=tuple(options)
        )
        if reading.frame is not None and reading.accepted:
            answer = replace(answer, understood=restate(reading.frame, self.domain), confidence=confidence)
        return replace(answer, reason=reason, summary=reason)

    def explain(self, answer: Answer) -> dict[str, list[str]]:
        """Each decision that shaped the answer, with the tree questions that weighed most in it, in words."""
        from askaloud.pipeline.replies.explaining import explained

        if answer.reading is None:
            return {}
        # A lambda, so that a question outside a conversation does not load the dialogue's forests.
        return explained(answer.reading, self.matcher.forests, lambda name: self.turn_reader.forest(name))  # type: ignore[union-attr]

    @cached_property
    def examples(self) -> Sequence[str]:
        """Questions to try: the domain's own, or else some that are made up for its database."""
        if self.domain.examples or isinstance(self.matcher, TailoredMatcher):
            return self.domain.examples
        from askaloud.pipeline.suggesting import suggestions

        def tried(question: str) -> Answer | None:
            with suppress(DatabaseError):
                return self.ask(question)
            return None

        return suggestions(self.matcher.catalog, self.topics, tried)

    @property
    def names(self) -> Sequence[Name]:
        """The values that can be said. They are not kept, since a long list takes much memory."""
        return decode_names(self._names.read_bytes()) if isinstance(self._names, Path) else self._names

    @cached_property
    def topics(self) -> Sequence[Topic]:
        """What can be asked about: each table with its measures, columns, terms and a few values."""
        from askaloud.pipeline.replies.contents import topics_of

        return topics_of(self.domain, self.names)

    @cached_property
    def phrasebook(self) -> Phrasebook:
        from askaloud.pipeline.replies.phrasebook import Phrasebook

        return Phrasebook(self.domain, self.topics, self.names)

    @cached_property
    def turn_reader(self) -> TurnReader | LinkedTurnReader:
        if isinstance(self._model, TailoredModel):
            from askaloud.pipeline.dialogue.reader import TurnReader

            return TurnReader(self._model.dialogue, self._model.matcher, self.parser)
        from askaloud.pipeline.dialogue.linked_reader import LinkedTurnReader

        return LinkedTurnReader(cast("Matcher", self.matcher))

    @cached_property
    def predictor(self) -> Predictor | None:
        from askaloud.pipeline.dialogue.predictions import Predictor

        if not isinstance(self._model, TailoredModel):
            return None
        return Predictor(self._model.dialogue, self.hearing.scorer, self.parser, self.domain)

    @property
    def hearing(self) -> Hearing:
        with self._starting:
            if self._hearing is None:
                from askaloud.pipeline.speech.hearing import Hearing

                catalog = None if isinstance(self.matcher, TailoredMatcher) else self.matcher.catalog
                self._hearing = Hearing(
                    self.domain, self._model.ngrams, self._names, self.parser, self._engine, catalog
                )
            return self._hearing

    def close(self) -> None:
        for resource in (self._hearing, *self._outdated_hearings, self.database):
            if resource:
                resource.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
