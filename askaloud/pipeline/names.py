"""The members of a domain's entity classes, from its database and its word lists."""

from collections.abc import Collection, Iterator, Sequence
from decimal import Decimal
from pathlib import Path

from askaloud.core.domain import Domain, EntityClass, load_domain
from askaloud.core.frame import table_of
from askaloud.grammars.cache import compiled
from askaloud.parser import Parser, save_names
from askaloud.parser.name_file import decode_names, encode_names, saved_columns
from askaloud.parser.sentence import Name
from askaloud.pipeline.word_lists import folded, word_list
from askaloud.sqlgen.database import SURVEY_SECONDS, Database
from askaloud.support.errors import DomainError
from askaloud.support.storage import content_hash


def names_path(domain: Domain) -> Path:
    """Where `train` and `refresh` keep the names, so that a start need not read a large database."""
    return domain.folder / "names.jsonl"


def open_database(domain: Domain, url: str | None, seconds: float | None = None) -> Database | None:
    return Database(domain, url, seconds=seconds) if url or domain.database else None


def make_parser(domain: Domain, names: Sequence[Name] | Path, known_words: Collection[str] = ()) -> Parser:
    return Parser(
        names, language=domain.language, locale=domain.locale, dates=domain.dates, known_words=known_words
    )


def current_names(domain: Domain, database: Database | None, *, chosen: bool) -> Sequence[Name] | Path:
    """The saved names, unless the user has `chosen` a database that may hold others."""
    check_classes(domain)
    if domain.is_shipped and not chosen:
        return _shipped_names(domain, database)
    # The domain's own server is named again only to give its password.
    is_own = database and database.url == domain.database and not database.files
    saved = names_path(domain)
    return saved if (is_own or not chosen) and saved.is_file() else read_names(domain, database)


def _shipped_names(domain: Domain, database: Database | None) -> list[Name]:
    """A shipped folder is never written to, so the cache keeps its names until one of its files changes."""
    files = sorted((*domain.folder.glob("*.*"), Path(__file__)))
    key = content_hash(repr(domain), *(f"{s.st_size} {s.st_mtime_ns}" for s in map(Path.stat, files)))
    (listed,) = compiled("shipped-names", key, lambda: [encode_names(read_names(domain, database))])
    return decode_names(listed)


def refresh_names(folder: str | Path, url: str | None = None) -> list[Name]:
    domain = load_domain(folder)
    check_classes(domain)
    with Database(domain, url, seconds=SURVEY_SECONDS) as database:
        names = read_names(domain, database)
    keep_names(names, domain)
    return names


def keep_names(names: Sequence[Name], domain: Domain) -> None:
    save_names(names, names_path(domain), {label: spec.column for label, spec in domain.classes.items()})


def check_classes(domain: Domain) -> None:
    """An old model would look for a moved class's names in the old column, and say that there are none."""
    for label, column in saved_columns(names_path(domain)).items():
        if label in domain.classes and domain.classes[label].column != column:
            raise DomainError(f"The class {label} has a new column. Run: askaloud train {domain.folder}")


def read_names(domain: Domain, database: Database | None) -> list[Name]:
    names: list[Name] = []
    for label, spec in domain.classes.items():
        rows = (
            database.values([spec.column, *spec.names, *spec.qualifiers]) if spec.column and database else []
        )
        stored = [name for row in rows for name in _names_in(row, label, spec)]
        aliases = list(_aliases(domain, label, spec, stored))
        endings = {_plain(row[0]): row[1 + len(spec.names) :] for row in rows if spec.qualifiers}
        names += stored + aliases
        names += [
            Name(f"{name.phrase} {ending}", label, name.value)
            for name in stored + aliases
            for ending in endings.get(name.value, ())
            if ending and not name.code
        ]
    return list(dict.fromkeys([*names, *_hidden_names(names, domain)]))


def _hidden_names(names: Sequence[Name], domain: Domain) -> Iterator[Name]:
    """The longest name wins, so a station called "Abbey Road" would hide "the Abbey road" among the roads."""
    nouns: dict[str, list[str]] = {}
    for label, spec in domain.classes.items():
        if (table := domain.table(table_of(spec.column))).naming[-1:] == (spec.column,):
            for word in table.words:
                nouns.setdefault(word, []).append(label)
    longer = {}
    for name in names if nouns else ():
        phrase = name.phrase.lower()
        (first, _, tail), (head, _, last) = phrase.partition(" "), phrase.rpartition(" ")
        for word, rest in ((first, tail), (last, head)):
            for label in nouns.get(word, ()):
                if label != name.label:
                    longer[label, rest] = name.phrase
    for name in names if longer else ():
        if phrase := longer.get((name.label, name.phrase.lower()), ""):
            yield Name(phrase, name.label, name.value)


def _names_in(row: Sequence[object], label: str, spec: EntityClass) -> Iterator[Name]:
    if row[0] not in (None, ""):
        value = _plain(row[0])
        # A number that merely identifies a row with a name is not itself a name.
        if isinstance(value, str) or not spec.names:
            yield Name(str(value), label, value, spec.code)
        yield from (Name(str(phrase), label, value) for phrase in row[1 : 1 + len(spec.names)] if phrase)


def _aliases(domain: Domain, label: str, spec: EntityClass, stored: Sequence[Name]) -> Iterator[Name]:
    values = {folded(name.value): name.value for name in stored} if spec.aliases else {}
    for key, phrases in word_list(domain.folder / spec.aliases, values) if spec.aliases else ():
        # An alias of a value that this database lacks names nothing.
        if (value := values.get(folded(key)) if spec.column else key) is not None:
            yield from (Name(phrase, label, value, phrase.isupper()) for phrase in phrases or [key])


def _plain(value: object) -> str | int | float:
    if isinstance(value, Decimal):
        return int(value) if value.is_finite() and value == int(value) else float(value)
    return value if isinstance(value, str | int | float) else str(value)
