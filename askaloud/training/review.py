"""Active learning (De Mori et al.): a person's time goes to the questions that the trees doubt most."""

import datetime as dt
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from askaloud.core.frame import Frame, to_json
from askaloud.matcher.reading import Reading
from askaloud.matcher.tailored.matcher import TailoredMatcher
from askaloud.pipeline.asker import LONGEST_QUESTION, Asker
from askaloud.pipeline.question_log import read_log
from askaloud.pipeline.records import append_record
from askaloud.sqlgen.from_sql import frame_from_sql
from askaloud.support.errors import InputError, UnusableExample
from askaloud.training.examples import Example, example_files
from askaloud.training.learning import gather, unusable_examples
from askaloud.training.tailored.lessons import prepare_lessons

REVIEWED = "reviewed-examples.jsonl"
_NEW = "the new example"
MOST_CHOICES = 3  # as many as a question back offers
# However sure a refusal is, it may only show a word that the examples lack. It ranks with a doubtful answer.
REFUSAL_CERTAINTY = 0.5


@dataclass(frozen=True, slots=True)
class LoggedQuestion:
    text: str
    today: dt.date
    reading: Reading
    times: int  # how often the log has these words, with whatever values

    @property
    def certainty(self) -> float:
        return self.reading.probability * (1 if self.reading.accepted else REFUSAL_CERTAINTY)


class Review:
    """Picks questions for a person to judge, and keeps each verdict as an example."""

    def __init__(self, asker: Asker, into: Path | None = None) -> None:
        if into is None and asker.domain.is_shipped:
            raise InputError("That domain ships with askaloud, so name a file for the examples with --into.")
        if into is not None and into.suffix.lower() != ".jsonl":
            raise InputError(f"Examples are added as JSON lines, so the name {into} must end in .jsonl.")
        self._asker = asker
        self.path = into or asker.domain.folder / REVIEWED

    def doubts(self, questions: Iterable[tuple[str, dt.date]]) -> list[LoggedQuestion]:
        """The least certain first, by the present model. Each wording comes once, unless it is an example."""
        files = [path for path in {*example_files(self._asker.domain), self.path} if path.is_file()]
        examples = (item for path in files for item in read_log(path) if not isinstance(item, InputError))
        taught = {self._wording(*example) for example in examples}
        times: Counter[object] = Counter()
        first: dict[object, tuple[str, dt.date]] = {}
        for text, today in questions:
            if len(text) <= LONGEST_QUESTION and (wording := self._wording(text, today)) not in taught:
                times[wording] += 1
                first.setdefault(wording, (text, today))
        doubts = (
            LoggedQuestion(*said, self._asker.understand(*said), times[key]) for key, said in first.items()
        )
        return sorted(doubts, key=lambda doubt: (round(doubt.certainty, 2), -doubt.times))

    def choices(self, doubt: LoggedQuestion) -> list[Frame]:
        """What the question may mean, the likeliest first."""
        matcher, reading = self._asker.matcher, doubt.reading
        readings = (
            reading,
            *(matcher.readings(reading.sentence) if isinstance(matcher, TailoredMatcher) else reading.offers),
        )
        frames = dict.fromkeys(reading.frame for reading in readings if reading.accepted and reading.frame)
        return list(islice(frames, MOST_CHOICES))

    def meaning_of(self, correction: str, today: dt.date) -> Frame:
        """The frame of an SQL query, or of the question put in words that the model does understand."""
        asker = self._asker
        if asker.database and _is_sql(correction):
            return frame_from_sql(correction, asker.domain, asker.database)
        reading = asker.understand(correction, today)
        if reading.refusal or reading.frame is None:
            raise UnusableExample(reading.refusal.reason if reading.refusal else "I don't understand that.")
        return reading.frame

    def keep(self, doubt: LoggedQuestion, frame: Frame | None) -> None:
        """Add the example at once, if training can use it. With no frame, it is a question to refuse."""
        example = Example(doubt.text, frame, doubt.today, self.path.name)
        if fault := self._fault_of(example):
            raise UnusableExample(f"Training could not use that, because {fault}")
        verdict = {"frame": to_json(frame)} if frame else {"reject": True}
        append_record(self.path, {"text": doubt.text, "today": doubt.today.isoformat(), **verdict})

    def _fault_of(self, example: Example) -> str | None:
        asker, matcher = self._asker, self._asker.matcher
        if not isinstance(matcher, TailoredMatcher):
            # Beside the folder's other examples, since it takes several to tell which word is a term.
            material = gather(asker.domain, db=asker.database_given)
            example = replace(example, place=_NEW)
            faults = unusable_examples(replace(material, examples=[*material.examples, example]))
            return next((fault.reason for fault in faults if fault.place == _NEW), None)
        lessons = prepare_lessons([example], asker.parser, asker.domain)
        if lessons.unusable or not lessons.globals:
            return next((unusable.reason for unusable in lessons.unusable), None)
        # Beside a condition that no words give, a value without a role shows a mistake in the verdict.
        outline = lessons.taught[0][1]
        spans = (
            token for at, token in enumerate(outline.sentence) if token.meanings and at not in outline.roles()
        )
        return next(
            (f"it leaves out '{t.written}'." for t in spans if not matcher.vocabulary.is_idle_word(t)), None
        )

    def _wording(self, text: str, today: dt.date) -> object:
        """The words, with each value's classes in its place."""
        sentence = self._asker.parser.parse(text, today)
        return tuple(
            frozenset(meaning.label for meaning in token.meanings) or token.text for token in sentence
        )


def _is_sql(text: str) -> bool:
    words = text.lower().split()
    return words[0] in ("select", "with") and "select" in words and "from" in words
