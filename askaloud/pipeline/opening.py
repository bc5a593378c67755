"""Which domain a question is put to, when a person names a domain, a database, both or neither."""

from dataclasses import replace
from pathlib import Path

from askaloud.core.domain import Domain, load_domain
from askaloud.sqlgen.database import SURVEY_SECONDS, Database
from askaloud.support.storage import cache_root

DEMO = "flights"


def open_domain(name: str | Path | None, db: str | None) -> Domain:
    """A database alone is surveyed on the spot, and gets the words taught for it, unless it is the demo's."""
    if name is not None or db is None:
        return load_domain(DEMO if name is None else name)
    demo = load_domain(DEMO)
    with Database(Domain(Path()), db, seconds=SURVEY_SECONDS) as database:
        if demo.tables.keys() <= database.schema.tables.keys():
            return demo
        from askaloud.pipeline.definitions.definition import with_saved_definitions
        from askaloud.survey.survey import survey

        # The folder only gives the domain a name. It is never made, so it holds no stale file.
        return replace(
            with_saved_definitions(survey(database).domain, database.url),
            folder=cache_root() / "surveyed" / (Path(database.url).stem or "database"),
        )
