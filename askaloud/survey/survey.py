"""Look a database over, and propose a domain for it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from askaloud.core.domain import Column, Domain, EntityClass, Table, Training
from askaloud.core.frame import table_of
from askaloud.core.usage import Usage
from askaloud.parser.locale import Locale
from askaloud.parser.values import LABELS
from askaloud.sqlgen.database import Database
from askaloud.sqlgen.schema import Schema
from askaloud.support.errors import DatabaseError
from askaloud.survey.bookkeeping import bookkeeping
from askaloud.survey.choosing import read_tables
from askaloud.survey.columns import as_stored, column_words, describe_column, periods, reference, roles
from askaloud.survey.links import (
    Link,
    declared_links,
    hidden_links,
    likeliest_first,
    shared_codes,
    strays,
    unused_links,
)
from askaloud.survey.measures import trade_words, with_measures
from askaloud.survey.privacy import is_secret, settings_masks, spread
from askaloud.survey.profile import Profile, Profiler
from askaloud.survey.secrets import are_jumbles, are_random
from askaloud.survey.showing import shown_columns
from askaloud.survey.spans import with_spans
from askaloud.survey.tables import describe_table
from askaloud.survey.tally import MOST_NAMES, Tally
from askaloud.survey.terms import with_terms
from askaloud.survey.wording import Wording, load_wording

__all__ = ["Survey", "Usage", "survey"]

_NO_EXAMPLES = Usage()
_SECRET = "it looks like a secret"
_MOST_NAMED = 5  # a note is one line, and counts the rest


@dataclass(frozen=True, slots=True)
class Survey:
    domain: Domain
    notes: Sequence[str]  # guesses and choices that the owner should know of

    @property
    def left_out(self) -> Mapping[str, str]:
        return self.domain.left_out


def survey(database: Database, usage: Usage = _NO_EXAMPLES, only: Sequence[str] = ()) -> Survey:
    """`only` chooses tables by patterns such as "orders" or "sales.*"."""
    schema, wording = database.schema, load_wording(database.domain.language)
    chosen = read_tables(schema, wording, only, usage.tables)
    profiles = _profiles(chosen.tallies, database.domain, schema, wording)
    left_out = chosen.left_out | {name: c.unreadable for name, c in profiles.items() if c.unreadable}
    named_secret = {name for name, column in profiles.items() if is_secret(column, wording)}

    by_table = _by_table(profiles)
    links = declared_links(by_table, profiles, schema)
    declared_keys = {column for table in by_table for column in schema.primary_key(table)}
    keys = declared_keys | _ends(links)
    for name in keys & profiles.keys():  # a key can be compared even where it can't be understood
        if profiles[name].unreadable:
            profiles[name] = replace(profiles[name], sort="text", unreadable="")
            del left_out[name]
    profiles = {name: column for name, column in profiles.items() if not column.unreadable}
    secret = spread(named_secret, links)
    idle = unused_links(links, profiles)
    links = [link for link in links if link not in idle]
    clerical = [name for name in bookkeeping(profiles, wording) if name not in keys]
    unwanted = {*clerical, *(_ends(idle) - _ends(links) - declared_keys)}
    profiles = {name: column for name, column in profiles.items() if name not in unwanted}
    originals = shared_codes(profiles, schema, wording)
    tables = {
        name: describe_table(name, columns, secret, originals, schema, wording)
        for name, columns in _by_table(profiles).items()
    }
    links += hidden_links(links, tables, profiles, schema, wording)
    keys |= {column for table in tables.values() for column in table.key} | _ends(links)
    samples = {name: column.sample for name, column in profiles.items() if name not in keys}
    named_secret |= {name for name, sample in samples.items() if are_random(sample) or are_jumbles(sample)}
    left_out |= dict.fromkeys(sorted(named_secret), _SECRET)
    secret = spread(named_secret, links)
    public = {name: column for name, column in profiles.items() if name not in secret}
    if not public:
        why = "".join(f" {name}: {why}." for name, why in list(left_out.items())[:1])
        raise DatabaseError(f"The database {database.url} has no table that can be asked about.{why}")

    by_table = _by_table(public)
    tables = {name: table for name, table in tables.items() if table.key or name in by_table}
    declared = roles(links, tables, public, wording)
    columns = _columns(public, tables, links, schema, wording)
    columns |= {name: Column(holds="id", hidden=True, secret=True) for name in sorted(secret & keys)}
    shown = {
        name: shown_columns(own, tables, links, declared, schema, wording) for name, own in by_table.items()
    }
    in_use = {*profiles, *tables, *map(table_of, tables)}
    domain = replace(
        database.domain,
        database=database.url,
        dates="past",
        joins=_joins(likeliest_first(links, tables, profiles, wording), usage, profiles, tables),
        nested=usage.nested,
        training=Training(starter=True),
        tables={name: replace(table, show=shown.get(name, ())) for name, table in tables.items()},
        columns=columns | declared | periods(tables, public, wording),
        classes=_classes(public, tables, links, usage, schema, wording),
        left_out=left_out,
        sql_names={name: own for name, own in schema.sql_names.items() if name in in_use},
    )
    notes = [f"{name}: {column.note}" for name, column in public.items() if column.note]
    clocked = {name for name, column in public.items() if column.sort == "date" and column.has_clock}
    notes += _passed_over(chosen.repeats, "other tables hold the same rows")
    notes += _passed_over(clerical, "only software needs them")
    domain = with_terms(with_spans(with_measures(domain)), clocked)
    # To a business, the customer who has ordered nothing is news.
    return Survey(replace(domain, empty_groups=_has_revenue(domain)), notes)


def _has_revenue(domain: Domain) -> bool:
    """Whether the survey has proposed one. A column that is only called so may list other firms' figures."""
    words = set(trade_words(domain.language).get("words", {}).get("revenue", ()))
    return any(not words.isdisjoint(spec.words[1:]) for spec in domain.columns.values())


def _profiles(
    tallies: Mapping[str, Tally], domain: Domain, schema: Schema, wording: Wording
) -> dict[str, Profile]:
    clean = [tally for tally in tallies.values() if not tally.strays]
    orders = {order for tally in clean for order in tally.dates.orders}
    commas = {t.with_comma.rows > t.with_point.rows for t in clean if t.with_comma.rows != t.with_point.rows}
    agreed = (found.pop() if len(found) == 1 else None for found in (orders, commas))
    profiler = Profiler(schema, wording, Locale.named(domain.locale), *agreed)
    return {column: profiler.profile(column, tally) for column, tally in tallies.items()}


def _by_table(profiles: Mapping[str, Profile]) -> dict[str, list[Profile]]:
    return {table: list(own) for table, own in groupby(profiles.values(), lambda c: table_of(c.column))}


def _ends(links: Sequence[Link]) -> set[str]:
    return {column for link in links for pair in link for column in pair}


def _columns(
    profiles: Mapping[str, Profile],
    tables: Mapping[str, Table],
    links: Sequence[Link],
    schema: Schema,
    wording: Wording,
) -> dict[str, Column]:
    refers_to = {near: far for link in links for near, far in link}
    referred_to = set(refers_to.values())
    # In a key of several columns, such as a building and a room number, each part means something.
    parts = {near for link in links if len(link) > 1 for near, _ in link}
    parts -= {link[0][0] for link in links if len(link) == 1}
    columns = {}
    for table, own in _by_table(profiles).items():
        masks = settings_masks(own, schema, wording)
        for column in own:
            name = column.column
            is_key = (name,) == tables[table].key and not tables[table].shared_key
            if is_key or name in refers_to or name in referred_to:
                column = as_stored(column, schema.dialect)
            if name in refers_to and name not in parts and column.sort not in ("name", "date"):
                if spec := reference(column):
                    columns[name] = spec
                continue
            spec = describe_column(column, tables[table], wording, is_key=is_key or name in referred_to)
            if name in refers_to and column.sort == "name":
                far = profiles[refers_to[name]]
                is_respelled = strays(column, far, schema) < strays(column, far, schema, exactly=True)
                spec = replace(spec, spellings=spec.spellings or is_respelled)
            columns[name] = replace(spec, masked_by=masks[name], range=()) if name in masks else spec
    return columns


def _passed_over(names: Sequence[str], why: str) -> list[str]:
    more = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
    return [f"{', '.join(names[:_MOST_NAMED])}{more}: passed over, as {why}"] if names else []


def _joins(
    links: Sequence[Link], usage: Usage, profiles: Mapping[str, Profile], tables: Mapping[str, Table]
) -> tuple[str, ...]:
    """The joins that the examples use come first, so that they win among equally short ways."""
    known = {frozenset(pair) for link in links for pair in link}
    used = [(near, far) for near, far in usage.joins if near in profiles and far in profiles]
    extra: list[Link] = [] if usage.nested else [(pair,) for pair in used if frozenset(pair) not in known]
    for far, near in sorted({pair[::step] for pair in usage.matched for step in (1, -1)}):
        is_key = far in profiles and (far,) == tables[table_of(far)].key
        if is_key and near in profiles and {near, far}.isdisjoint(_ends([*links, *extra])):
            extra.append(((near, far),))
    ranked = sorted(
        [*links, *extra], key=lambda link: 0 if usage.nested else -usage.joins[tuple(sorted(link[0]))]
    )
    between_two = (link for link in ranked if table_of(link[0][0]) != table_of(link[0][1]))
    return tuple(" and ".join(f"{near} = {far}" for near, far in link) for link in between_two)


def _classes(
    profiles: Mapping[str, Profile],
    tables: Mapping[str, Table],
    links: Sequence[Link],
    usage: Usage,
    schema: Schema,
    wording: Wording,
) -> dict[str, EntityClass]:
    """A class for each column of names, unless the column that it refers to has them all."""
    referring = {near: far for link in links for near, far in link}
    wanted = [
        column
        for column in profiles.values()
        if column.census.distinct <= MOST_NAMES
        and (column.sort == "name" or (column.sort == "text" and column.column in usage.named))
    ]
    wanted.sort(key=lambda column: (column.column in referring, -column.census.distinct))
    classes: dict[str, EntityClass] = {}
    for column in wanted:
        original = referring.get(column.column)
        if any(other.column == original for other in classes.values()) and not strays(
            column, profiles[original or ""], schema, exactly=True
        ):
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
