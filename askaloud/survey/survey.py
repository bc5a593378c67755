"""Look a database over, and propose a domain for it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from askaloud.core.domain import Column, Domain, EntityClass, Table, Training
from askaloud.core.frame import table_of
from askaloud.parser.values import LABELS
from askaloud.sqlgen.database import Database
from askaloud.sqlgen.from_sql.usage import Usage
from askaloud.sqlgen.schema import Schema
from askaloud.support.errors import DatabaseError
from askaloud.survey.columns import column_words, describe, periods, roles
from askaloud.survey.links import Link, find_links
from askaloud.survey.measures import with_measures
from askaloud.survey.profile import Profile, profile
from askaloud.survey.wording import Wording, load_wording

MOST_COLUMNS_SHOWN = 7
MOST_NAMES = 500_000
_STARTERS_PER_COLUMN, _FEWEST_STARTERS, _MOST_STARTERS = 400, 4000, 24_000
_ROWS_TO_TRUST = 30
_ENOUGH_EXAMPLES = 100


@dataclass(frozen=True, slots=True)
class Survey:
    domain: Domain
    left_out: Mapping[str, str]  # a table or column, and why


def survey(database: Database, usage: Usage) -> Survey:
    schema, wording = database.schema, load_wording(database.domain.language)
    profiles, left_out = _profiles(schema, wording)
    by_table: dict[str, list[Profile]] = {}
    for column in profiles.values():
        by_table.setdefault(table_of(column.column), []).append(column)
    if not by_table:
        raise DatabaseError(f"The database {database.url} has no table that can be asked about.")
    tables = {name: _table(name, columns, schema, wording) for name, columns in by_table.items()}
    links = find_links(tables, profiles, schema, wording)
    declared = roles(links, tables, profiles, wording)
    shown = {name: _shown(name, tables, by_table[name], links, declared, schema) for name in tables}
    references = {near for link in links for near, _ in link if profiles[near].sort != "name"}
    spoken = (column for column in profiles.values() if column.column not in references)
    domain = replace(
        database.domain,
        database=database.url,
        dates="past",
        joins=_joins(links, usage, profiles),
        nested=usage.nested,
        training=_training(len(profiles), usage),
        tables={name: replace(table, show=shown[name]) for name, table in tables.items()},
        columns={
            column.column: describe(column, tables[table_of(column.column)], wording) for column in spoken
        }
        | declared
        | periods(profiles, wording),
        classes=_classes(profiles, tables, links, usage, schema, wording),
    )
    return Survey(with_measures(domain), left_out)


def _profiles(schema: Schema, wording: Wording) -> tuple[dict[str, Profile], dict[str, str]]:
    profiles, left_out = {}, {}
    for table in schema.tables:
        if wording.looks_like("internal", wording.words(table)):
            left_out[table] = "it looks like a tool's own bookkeeping"
            continue
        try:
            for column in schema.columns(table):
                if table_of(column) != table or re.search(r"[=*#;'\n]| (and|or) |^\s|\s$", column):
                    left_out[column] = (
                        "its name has a sign that domain.toml gives a meaning; a view can rename it"
                    )
                elif (found := profile(column, schema, wording)).sort == "secret":
                    left_out[column] = "it looks like a secret"
                elif found.sort == "other":
                    left_out[column] = "its values can't be compared or said"
                else:
                    profiles[column] = found
        except DatabaseError as error:  # such as a table that this user may not read
            left_out[table] = str(error).rstrip(".")
    return profiles, left_out


def _table(name: str, columns: Sequence[Profile], schema: Schema, wording: Wording) -> Table:
    words = wording.singular(wording.without("noise", wording.words(name)))

    def own(kind: str) -> list[Profile]:
        """The columns called just "id", say, or that after the table's name."""
        fitting = [column for column in columns if wording.looks_like(kind, column.words)]
        return [
            c
            for c in fitting
            if " " not in c.words or wording.singular(wording.without(kind, c.words)) in words
        ]

    names = [column for column in columns if column.sort == "name"]
    called = [column for column in names if wording.looks_like("name", column.words)]
    whole = [column for column in called if not wording.looks_like("part_of_name", column.words)]
    labels = [c for c in own("name") if c in whole] + [c for c in names if c.words == words]
    labels += [column for column in whole if column.census.unique]
    labels += [column for column in called[::-1] if column not in whole]  # the family name tends to come last
    unique = [column for column in (*own("identifier"), *labels[:1]) if column.census.unique]
    label = labels[0].column if labels else ""
    table = Table(words=(words, *wording.synonyms.get(words, ())))

    key = schema.primary_key(name)
    if not key or not set(key) <= {column.column for column in columns}:
        first = [column for column in columns[:1] if column.census.unique and column.sort in ("name", "text")]
        marked = [c for c in columns if c.census.unique and wording.looks_like("identifier", c.words)]
        # In a short table, any column may be unique by chance.
        guesses = [] if label or columns[0].census.rows < _ROWS_TO_TRUST else marked + first
        key = tuple(column.column for column in (unique or guesses)[:1])
    if key or not label:
        return replace(table, key=key, name="" if key == (label,) else label, order=(label,) if label else ())
    # Rows with one name are one thing if they agree in all that is measured.
    measures = [column.column for column in columns if column.sort == "number"]
    one_thing = measures and schema.combinations(label, *measures) == labels[0].census.distinct
    return replace(table, key=(label,), order=(label,), shared_key="parts" if one_thing else "namesakes")


def _joins(links: Sequence[Link], usage: Usage, profiles: Mapping[str, Profile]) -> tuple[str, ...]:
    """The joins that the examples use come first, so that they win among equally short ways."""
    known = {frozenset(pair) for link in links for pair in link}
    used = [(near, far) for near, far in usage.joins if near in profiles and far in profiles]
    extra: list[Link] = [] if usage.nested else [(pair,) for pair in used if frozenset(pair) not in known]
    ranked = sorted(
        [*links, *extra], key=lambda link: 0 if usage.nested else -usage.joins[tuple(sorted(link[0]))]
    )
    between_two = (link for link in ranked if table_of(link[0][0]) != table_of(link[0][1]))
    return tuple(" and ".join(f"{near} = {far}" for near, far in link) for link in between_two)


def _shown(
    name: str,
    tables: Mapping[str, Table],
    columns: Sequence[Profile],
    links: Sequence[Link],
    declared: Mapping[str, Column],
    schema: Schema,
) -> tuple[str, ...]:
    """The first few columns, with a name in place of each number that refers to another table."""
    table = tables[name]
    stand_ins = {link[0][0]: tables[table_of(link[0][1])].name for link in links if len(link) == 1}
    stand_ins |= {role.via[0].partition(" = ")[0]: column for column, role in declared.items()}
    shown = [
        stand_ins.get(column.column) or column.column
        for column in columns
        if column.column not in table.naming
    ]
    if table.shared_key == "parts":
        things = schema.combinations(*table.key)
        shown = [
            c for c in shown if c in schema.columns(name) and schema.combinations(*table.key, c) == things
        ]
    return tuple(dict.fromkeys(shown))[:MOST_COLUMNS_SHOWN]


def _training(columns: int, usage: Usage) -> Training:
    """Enough starter examples for every column, yet never so many that they outvote the user's own."""
    generated = min(max(_STARTERS_PER_COLUMN * columns, _FEWEST_STARTERS), _MOST_STARTERS)
    if usage.examples < _ENOUGH_EXAMPLES:
        return Training(starter=True, generated=generated, weight=0.5)
    return Training(starter=True, generated=generated // 6, weight=0.2)


def _classes(
    profiles: Mapping[str, Profile],
    tables: Mapping[str, Table],
    links: Sequence[Link],
    usage: Usage,
    schema: Schema,
    wording: Wording,
) -> dict[str, EntityClass]:
    """A class for each column of names, unless an earlier class already has those names."""
    referring = {near: far for link in links for near, far in link}
    wanted = [
        column
        for column in profiles.values()
        if column.census.distinct <= MOST_NAMES
        and (column.sort == "name" or (column.sort == "text" and column.column in usage.named))
        and (column.census.distinct != 1 or not usage.nested or column.column in usage.named)
    ]
    wanted.sort(key=lambda column: (column.column in referring, -column.census.distinct))
    classes: dict[str, EntityClass] = {}
    for column in wanted:
        alike = (
            other.column
            for other in classes.values()
            if other.column == referring.get(column.column)
            or (
                usage.nested
                and profiles[other.column].words == column.words
                and column.column not in tables[table_of(column.column)].naming
            )
        )
        if any(not schema.strays(column.column, other) for other in alike):
            continue
        table = tables[table_of(column.column)]
        label = (
            table.words[0] if column.column in table.naming[-1:] else column_words(column, table, wording)[0]
        )
        label = next(
            name
            for name in (label, f"{table.words[0]} {column.words}", f"{label} {len(classes)}")
            if name.replace(" ", "_") not in (*classes, *LABELS)
        )
        code = bool(column.sample) and all(
            re.fullmatch(r"[A-Z]{1,3}|(?=.*\d)[A-Z\d-]{2,12}", str(value)) for value in column.sample
        )
        classes[label.replace(" ", "_")] = EntityClass(column.column, code=code)
    return dict(sorted(classes.items()))
