"""`check`: hold a domain folder against its database and the acoustic model."""

import difflib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from pathlib import Path

from askaloud.core.conditions import columns_behind
from askaloud.core.domain import Domain, join_pairs, load_domain
from askaloud.core.frame import constraints_in, table_of
from askaloud.core.joins import declared_way, row_identity, ways_from
from askaloud.core.measures import spelled_out
from askaloud.core.notation import read_condition
from askaloud.core.settings import key_path
from askaloud.parser.sentence import Name
from askaloud.pipeline.names import make_parser, open_database, read_names
from askaloud.pipeline.speech.hearing import respelled_names
from askaloud.pipeline.speech.hearing_classes import stranger_phrases
from askaloud.pipeline.word_lists import folded, word_list
from askaloud.sqlgen.database import SURVEY_SECONDS
from askaloud.sqlgen.schema import Schema
from askaloud.support.errors import DomainError, InputError
from askaloud.training.examples import example_files
from askaloud.training.learning import gather, unusable_examples
from askaloud.training.tailored.generating import check_templates, generate
from askaloud.training.tailored.lessons import word_sets
from askaloud.training.templates import Templates

_TEMPLATE_DRAWS = 500  # enough to meet most rules, and far quicker than training


@dataclass(frozen=True, slots=True)
class Findings:
    mistakes: Sequence[str]  # each starts with its key or its file
    respelled: Mapping[str, str]  # names that the acoustic model lacks: how to say each, or "" if one can't
    notes: Sequence[str] = ()  # what may be a mistake


def check(folder: str | Path, db: str | None = None) -> Findings:
    """A `domain.toml` that can't be loaded at all raises `DomainError`, which names the key."""
    domain = load_domain(folder)
    database = open_database(domain, db, SURVEY_SECONDS)
    with database or nullcontext():
        mistakes = list(_missing(domain, database.schema)) if database else []
        mistakes += _inconsistent(domain)
        if database and not mistakes:
            mistakes += _shared_keys(domain, database.schema)
        if mistakes:  # reading the names would only stumble over the same ones
            return Findings(mistakes, {})
        names = read_names(domain, database)
        parser = make_parser(domain, names)
        try:
            word_sets(domain)
            stranger_phrases(domain)
            examples = list(generate(Templates.of(domain, names), parser, domain, _TEMPLATE_DRAWS))
            check_templates(examples, domain, database)
            if not examples and (domain.folder / "templates.txt").is_file():
                mistakes.append("templates.txt: it gives no example. Sentences start at the rule [question].")
        except (DomainError, InputError) as error:
            mistakes.append(str(error))
    notes = [*_idle_aliases(domain, names), *(() if mistakes else _unusable(domain, db))]
    return Findings(mistakes, respelled_names(names, parser, domain), notes)


def _unusable(domain: Domain, db: str | None) -> Iterator[str]:
    if example_files(domain):
        material = gather(domain, db=db)
        material = replace(material, examples=[example for example in material.examples if example.place])
        for example in (*material.unreadable, *unusable_examples(material)):
            yield f"unusable: {example.place}: {example.reason}"


def _idle_aliases(domain: Domain, names: Sequence[Name]) -> Iterator[str]:
    """No mistake, as the value may yet arrive; but a slip, or a space for the tab, looks the same."""
    for label, spec in domain.classes.items():
        if spec.column and spec.aliases:
            values = {folded(name.value) for name in names if name.label == label}
            keys = (key for key, _ in word_list(domain.folder / spec.aliases) if folded(key) not in values)
            if listed := ", ".join(map(repr, dict.fromkeys(keys))):
                yield f"{spec.aliases}: not in {spec.column}, so unused: {listed}"


def _mentions(domain: Domain) -> Iterator[tuple[str, str]]:
    """Every column that `domain.toml` names, after the key that does."""
    yield from (("joins", column) for join in domain.joins for pair in join_pairs(join) for column in pair)
    for name, table in domain.tables.items():
        lists = {"key": table.key, "show": table.show, "order": table.order}
        lists |= {key: (getattr(table, key),) for key in ("name", "given", "date")}
        yield from _under(key_path("tables", name), lists)
    for name, column in domain.columns.items():
        yield key_path("columns", name), name
        lists = {key: (getattr(column, key),) for key in ("target", "implies", "same_as")}
        lists["via"] = tuple(end for join in column.via for pair in join_pairs(join) for end in pair)
        lists["overnight"] = column.overnight
        if column.formula:
            lists["formula"] = tuple(columns_behind(spelled_out(domain, name)))
        if column.requires:
            lists["requires"] = tuple(test.column for test in constraints_in(read_condition(column.requires)))
        yield from _under(key_path("columns", name), lists)
    for name, spec in domain.classes.items():
        lists = {"column": (spec.column,), "names": spec.names, "qualifiers": spec.qualifiers}
        yield from _under(key_path("classes", name), lists)


def _under(path: str, lists: Mapping[str, Sequence[str]]) -> Iterator[tuple[str, str]]:
    return ((f"{path}.{key}", column) for key, columns in lists.items() for column in columns if column)


def _missing(domain: Domain, schema: Schema) -> Iterator[str]:
    tables = [(key_path("tables", name), name) for name in domain.tables]
    tables += [(path, table_of(column)) for path, column in _mentions(domain)]
    for path, table in {table: (path, table) for path, table in reversed(tables)}.values():
        if table not in schema.tables:
            yield f"{path}: the database has no table '{table}'.{_hint(table, schema.tables)}"
    for path, column in dict.fromkeys(_mentions(domain)):
        if table_of(column) in schema.tables and not (
            domain.column(column).target or domain.column(column).formula
        ):
            columns = schema.columns(table_of(column))
            if column not in columns:
                yield f"{path}: the database has no column '{column}'.{_hint(column, columns)}"


def _hint(name: str, names: Mapping[str, object]) -> str:
    folded = {known.casefold(): known for known in names}
    close = difflib.get_close_matches(name.casefold(), folded, n=1, cutoff=0.8)
    return f" Did you mean '{folded[close[0]]}'?" if close else ""


def _inconsistent(domain: Domain) -> Iterator[str]:
    for name, table in domain.tables.items():
        for path, column in _under(key_path("tables", name), {"show": table.show, "order": table.order}):
            if table_of(column) not in ways_from(domain, name):
                yield f"{path}: no joins lead from {name} to {table_of(column)}."
    for name, spec in domain.columns.items():
        hops = declared_way(domain, name)
        starts = [table_of(name), *(hop.end for hop in hops)]
        ends = [*(hop.start for hop in hops), table_of(spec.target)]
        if spec.target and starts != ends:
            yield f"{key_path('columns', name)}: via must lead from {table_of(name)} to {spec.target}."
    slots = {domain.slot(name) for name in domain.columns}
    for key in ("opposites", "distinct"):
        yield from (
            f"{key}: no column has the slot '{slot}'." for slot in getattr(domain, key) if slot not in slots
        )
    for name, members in domain.classes.items():
        path = key_path("classes", name)
        if not (members.column or members.aliases):
            yield f"{path}: it needs a column or aliases."
        if members.aliases and not (domain.folder / members.aliases).is_file():
            yield f"{path}.aliases: there is no file {domain.folder / members.aliases}."


def _shared_keys(domain: Domain, schema: Schema) -> Iterator[str]:
    """A key that is wrongly taken for unique would make counts and sums too small."""
    for name in domain.tables:
        key = row_identity(domain, name)
        real = (
            key and key != schema.primary_key(name) and all(column in schema.columns(name) for column in key)
        )
        if real and schema.combinations(*key) < schema.census(key[0]).rows:
            yield f"{key_path('tables', name)}.key: some rows share it. Add a column, or set shared_key."
