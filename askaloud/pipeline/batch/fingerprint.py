"""Digests of all that decides an answer, to tell whether two runs, or two machines, would give the same."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

from askaloud.core.domain import Domain
from askaloud.pipeline.asker import Asker
from askaloud.pipeline.names import names_path
from askaloud.sqlgen.database import Database
from askaloud.support.errors import RecognizerError
from askaloud.support.storage import content_hash

_PACKAGE = Path(__file__).parents[2]
_CODE_SUFFIXES = (".py", ".tsv", ".toml", ".zip", ".npz")  # the shipped forests and lexicon among them
_DOMAIN_SUFFIXES = (".toml", ".tsv", ".zip")


def fingerprint(asker: Asker, engine: str | None) -> dict[str, str]:
    """The names are for messages: "the ... differs"."""
    code = (path for path in _PACKAGE.rglob("*") if path.suffix in _CODE_SUFFIXES)
    domain = [path for path in asker.domain.folder.glob("*") if path.suffix in _DOMAIN_SUFFIXES]
    domain.append(names_path(asker.domain))
    return {
        "askaloud code": _files_digest(path for path in code if _PACKAGE / "domains" not in path.parents),
        "domain or its model": content_hash(_files_digest(domain), _words(asker.domain)),
        "database": _database_digest(asker.database) if asker.database else "",
        "speech engine or its model": _engine_digest(engine, asker.domain.language),
    }


def file_digest(path: Path) -> str:
    """Empty for a file that can't be read."""
    try:
        if not path.is_file():
            return ""
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()[:24]
    except (OSError, ValueError):
        return ""


def _files_digest(paths: Iterable[Path]) -> str:
    return content_hash(*map(file_digest, sorted(paths)))


def _words(domain: Domain) -> str:
    """A database that is surveyed on the spot has no folder, but may have been taught words."""
    return repr((domain.tables, [column.words for column in domain.columns.values()], domain.terms))


def _database_digest(database: Database) -> str:
    """A server's rows can't be hashed, so it is known by its address alone."""
    return _files_digest(files) if (files := database.files) else content_hash(database.url)


def _engine_digest(name: str | None, language: str) -> str:
    from askaloud.recognizer.engine import find_engine

    try:
        engine = find_engine(name, language)
    except RecognizerError:  # typed questions need none
        return ""
    return content_hash(engine.name, _files_digest(engine.files()))
