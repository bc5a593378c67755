"""One taught phrase, and the domain with or without it."""

import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import platformdirs

from askaloud.core.conditions import columns_in
from askaloud.core.domain import Domain
from askaloud.core.frame import table_of
from askaloud.core.notation import read_condition
from askaloud.core.nouns import noun, plural
from askaloud.core.sayings import say
from askaloud.core.settings import build
from askaloud.pipeline.replies.contents import term_words
from askaloud.support.errors import DomainError
from askaloud.support.storage import content_hash


@dataclass(frozen=True, slots=True)
class Definition:
    phrase: str
    column: str = ""  # the column, or "table.*", for which it is one more word
    condition: str = ""  # or else the condition that it stands for, as `[terms]` writes one

    @property
    def place(self) -> tuple[str, str]:
        """The section of domain.toml that lists the column's words, and its key there."""
        return ("tables", table_of(self.column)) if self.column.endswith(".*") else ("columns", self.column)

    def in_words(self, domain: Domain) -> str:
        if self.condition:
            return term_words(self.condition, domain)
        owner = plural(noun(f"{table_of(self.column)}.*", domain), domain.language)
        if self.column.endswith(".*"):
            return owner
        return say(domain.language, "help.column_of", noun(self.column, domain), owner)

    def added_to(self, domain: Domain) -> Domain:
        if self.condition:
            return replace(domain, terms={**domain.terms, self.phrase: self.condition})
        # The first word is the one that answers use, so the present name stays in front.
        return self._with_words(domain, (noun(self.column, domain), *self._words(domain), self.phrase))

    def taken_from(self, domain: Domain) -> Domain:
        if self.condition:
            return replace(domain, terms={k: v for k, v in domain.terms.items() if k != self.phrase})
        return self._with_words(domain, (word for word in self._words(domain) if word != self.phrase))

    def fits(self, domain: Domain) -> bool:
        """Whether the domain has all that it speaks of."""
        if self.condition:
            return all(column in domain.columns for column in columns_in(read_condition(self.condition)))
        return self.place[1] in getattr(domain, self.place[0])

    def _words(self, domain: Domain) -> tuple[str, ...]:
        section, key = self.place
        return (domain.table if section == "tables" else domain.column)(key).words

    def _with_words(self, domain: Domain, words: Iterable[str]) -> Domain:
        (section, key), listed = self.place, tuple(dict.fromkeys(words))
        if section == "tables":
            return replace(domain, tables={**domain.tables, key: replace(domain.table(key), words=listed)})
        return replace(domain, columns={**domain.columns, key: replace(domain.column(key), words=listed)})


def words_file(database_url: str) -> Path:
    """Where the definitions for a database with no domain folder are kept. They are no cache."""
    name = f"{Path(database_url).stem or 'database'}-{content_hash(database_url)[:12]}.toml"
    return platformdirs.user_data_path("askaloud") / "taught" / name


def saved_definitions(path: Path, domain: Domain) -> list[Definition]:
    """Those in a file of words whose columns the database still has."""
    if not path.is_file():
        return []
    try:
        saved = build(Domain, tomllib.loads(path.read_text(encoding="utf-8-sig")), folder=path.parent)
        return [definition for definition in _definitions_in(saved) if definition.fits(domain)]
    except (OSError, ValueError, DomainError) as error:
        raise DomainError(f"Can't read the taught words in {path}: {error}") from error


def with_saved_definitions(domain: Domain, database_url: str) -> Domain:
    for definition in saved_definitions(words_file(database_url), domain):
        domain = definition.added_to(domain)
    return domain


def _definitions_in(saved: Domain) -> Iterator[Definition]:
    """Each list of words begins with the name that the survey gave."""
    for table, table_spec in saved.tables.items():
        yield from (Definition(word, f"{table}.*") for word in table_spec.words[1:])
    for column, column_spec in saved.columns.items():
        yield from (Definition(word, column) for word in column_spec.words[1:])
    yield from (Definition(phrase, condition=meaning) for phrase, meaning in saved.terms.items())
