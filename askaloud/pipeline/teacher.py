"""Taking definitions from an owner: checking them, saving them, and putting them to use at once."""

import re
import threading
from collections.abc import Sequence

from askaloud.core.conditions import all_of
from askaloud.core.frame import Condition, Constraint, Frame, Scalar
from askaloud.core.notation import write_condition
from askaloud.core.nouns import noun
from askaloud.grammars.language import load_language
from askaloud.matcher.tailored.matcher import TailoredMatcher
from askaloud.pipeline.asker import Asker
from askaloud.pipeline.definitions.definition import Definition, saved_definitions, words_file
from askaloud.support.errors import InputError

_PHRASE = re.compile(r"[^\W\d_][^\W_]{0,29}(?:[ '-][^\W_]{1,30}){0,5}")  # the linker joins up to six words


class Teacher:
    """Threads may share it. `definitions` are those that can be undone."""

    def __init__(self, asker: Asker) -> None:
        self._asker, self._lock = asker, threading.Lock()
        self.path = asker.domain.folder / "domain.toml"
        self.definitions: Sequence[Definition] = ()
        if asker.database and not self.path.is_file():  # it was surveyed on the spot
            self.path = words_file(asker.database.url)
            self.definitions = saved_definitions(self.path, asker.domain)

    @property
    def obstacle(self) -> str | None:
        """Why this domain can't be taught, if it can't."""
        if self._asker.domain.is_shipped:
            return "A domain that ships with askaloud is never changed."
        if isinstance(self._asker.matcher, TailoredMatcher):
            return "This domain has tailored trees, which learn from examples: see `askaloud review`."
        return None

    def teach_column(self, phrase: str, column: str) -> Definition:
        """`column` may be "table.*"."""
        domain = self._asker.domain
        if not Definition(phrase, column).fits(domain) or domain.column(column).secret:
            raise InputError(f"This domain has no column {column}.")
        return self._teach(Definition(self._checked(phrase), column))

    def teach_value(self, phrase: str, column: str, value: Scalar) -> Definition:
        labels = [label for label, spec in self._asker.domain.classes.items() if spec.column == column]
        if not any(name.label in labels and name.value == value for name in self._asker.names):
            raise InputError(f"{column} has no value '{value}' that can be said.")
        return self._teach_condition(phrase, Constraint(column, "=", value))

    def teach_filter(self, phrase: str, frame: Frame) -> Definition:
        """The phrase comes to mean the frame's conditions."""
        if not frame.where:
            raise InputError("The last answer has no conditions for a word to stand for.")
        if frame.via:
            raise InputError("These conditions depend on a choice of joins, which a term can't hold.")
        return self._teach_condition(phrase, all_of(frame.where))

    def forget(self, phrase: str) -> None:
        from askaloud.pipeline.definitions.saving import remove

        with self._lock:
            if not (definition := next((d for d in self.definitions if d.phrase == phrase), None)):
                raise InputError(f"'{phrase}' was not taught here.")
            remove(definition, self.path)
            self._asker.take_words(definition.taken_from(self._asker.domain))
            self.definitions = [other for other in self.definitions if other != definition]

    def _teach_condition(self, phrase: str, condition: Condition) -> Definition:
        if (written := write_condition(condition)) is None:
            raise InputError("These conditions are too involved for a term. Remove one, and try again.")
        return self._teach(Definition(self._checked(phrase), condition=written))

    def _teach(self, definition: Definition) -> Definition:
        from askaloud.pipeline.definitions.saving import save

        if self.obstacle:
            raise InputError(self.obstacle)
        with self._lock:
            domain = self._asker.domain
            if any(other.phrase == definition.phrase for other in self.definitions):
                raise InputError(f"'{definition.phrase}' has been taught already. Undo that first.")
            save(definition, definition.column and noun(definition.column, domain), self.path)
            self._asker.take_words(definition.added_to(domain))
            self.definitions = [*self.definitions, definition]
        return definition

    def _checked(self, phrase: str) -> str:
        """A word that has a meaning keeps it, or questions that were right would turn wrong."""
        phrase, asker = " ".join(phrase.lower().split()), self._asker
        if not _PHRASE.fullmatch(phrase):
            raise InputError("What is taught must be one to six words, and begin with a letter.")
        language = load_language(asker.domain.language)
        grammar = {word for words in language.lists("cues").values() for word in words}
        if language.function_words.issuperset(phrase.split()) or phrase in grammar:
            raise InputError(f"'{phrase}' has a meaning in every question, so it can't be given another.")
        tables = (word for table in asker.domain.tables.values() for word in table.words)
        if phrase in (*asker.domain.terms, *tables) or asker.phrasebook.called(phrase):
            raise InputError(f"'{phrase}' has a meaning in this domain already.")
        return phrase
