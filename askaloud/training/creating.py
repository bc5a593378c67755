"""`init`: write a domain folder for a database."""

import shutil
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from askaloud.core.domain import Domain, checked_locale, load_domain
from askaloud.pipeline.asker import Asker
from askaloud.pipeline.definitions.definition import with_saved_definitions
from askaloud.pipeline.records import read_records
from askaloud.sqlgen.database import SURVEY_SECONDS, Database
from askaloud.sqlgen.from_sql.usage import usage_in
from askaloud.support.errors import DomainError, InputError
from askaloud.support.storage import replacing
from askaloud.survey.survey import survey
from askaloud.survey.writing import domain_toml


@dataclass(frozen=True, slots=True)
class Created:
    domain: Domain
    left_out: Mapping[str, str]  # a table or column, and why
    password_dropped: bool
    notes: Sequence[str] = ()  # guesses and choices that the owner should know of


def init(
    folder: str | Path,
    db: str,
    examples: str | Path | None = None,
    *,
    only: Sequence[str] = (),
    locale: str = "en-US",
) -> Created:
    """Describe the database in a new `domain.toml`, with the examples beside it. Overwrites nothing."""
    folder = Path(folder)
    if (folder / "domain.toml").exists():
        raise DomainError(f"{folder / 'domain.toml'} exists already. Delete it, or choose another folder.")
    records = [record for _, record in read_records(Path(examples), ("text", "question"))] if examples else []
    statements = [str(record["sql"]) for record in records if isinstance(record, dict) and record.get("sql")]
    with Database(Domain(folder, locale=checked_locale(locale)), db, seconds=SURVEY_SECONDS) as database:
        found = survey(database, usage_in(statements, database), only)
    found = replace(found, domain=with_saved_definitions(found.domain, database.url))
    with Asker(found.domain, db) as asker:
        suggestions = tuple(asker.examples)
    folder.mkdir(parents=True, exist_ok=True)
    if examples:
        _copy_examples(Path(examples), folder)
    with replacing(folder / "domain.toml", private=True) as draft:
        draft.write_text(
            domain_toml(replace(found.domain, database=database.url_from(folder), examples=suggestions)),
            encoding="utf-8",
        )
    return Created(load_domain(folder), found.left_out, database.has_password, found.notes)


def _copy_examples(source: Path, folder: Path) -> None:
    suffix = source.suffix.lower() if source.suffix.lower() in (".csv", ".tsv") else ".jsonl"
    target = folder / f"examples{suffix}"
    if source.resolve().parent == folder.resolve() and "examples" in source.name:
        return  # training finds it where it is
    if target.exists():
        raise InputError(f"{target} exists already, and would be overwritten by {source}.")
    with replacing(target, private=True) as draft:
        shutil.copyfile(source, draft)
