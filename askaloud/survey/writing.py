"""Write a proposed domain as a `domain.toml` that a person can go on editing."""

from collections.abc import Mapping
from dataclasses import fields, replace

from askaloud.core.domain import FORMAT, Column, Domain, EntityClass, Table
from askaloud.core.settings import as_toml, key_path

_TEMPLATE = """\
# Written by `askaloud init`, and yours to edit. Edits need no training. `askaloud check` finds mistakes.
format = {format}
language = {language}
locale = {locale}  # decides whether 3/5 is in March or in May
dates = {dates}  # "Monday" and "March 5" are the last ones; "future" makes them the next

# No password is kept here. It is read from PGPASSWORD or ~/.pgpass, or from MYSQL_PWD or ~/.my.cnf.
database = {database}

# Each question takes the shortest way between its tables. Among equal ways, the earlier join wins.
joins = [
{joins}]
{nested}
empty_groups = {empty_groups}  # whether "orders per customer" lists the customers with none

# Questions to try, which `serve`, `listen` and `chat` offer.
examples = [
{examples}]

[training]
starter = true  # start from the forests that ship with askaloud

# `key` and `name` answer "which ones?", `show` stands beside them, and `words` are what people call a row.
{tables}
# What people call each column. One that is not listed is never asked about, unless an example does so.
[columns]
{columns}
# Phrases with a meaning of their own, such as: "on sale" = "product.price < product.list_price"
[terms]
{terms}
# The values of these columns can be said in a question. `askaloud refresh` picks up new ones.
[classes]
{classes}{left_out}{sql_names}"""
_NESTED = (
    "nested = true  # the examples nest their phrases: a join that only filters is read as a nested frame\n"
)
_LEFT_OUT = """
# A question that names one of these is refused. To let one in, delete its line and list it under [columns].
[left_out]
"""
_SQL_NAMES = """
# The database's own names, where they have a sign that means something in this file.
[sql_names]
"""


def domain_toml(domain: Domain) -> str:
    return _TEMPLATE.format(
        format=FORMAT,
        **{
            key: as_toml(getattr(domain, key))
            for key in ("language", "locale", "dates", "database", "empty_groups")
        },
        joins="".join(f"    {as_toml(join)},\n" for join in domain.joins),
        examples="".join(f"    {as_toml(question)},\n" for question in domain.examples),
        nested=_NESTED if domain.nested else "",
        tables="\n".join(_section(name, table) for name, table in domain.tables.items()),
        columns=_inline(domain.columns),
        terms="".join(
            f"{as_toml(phrase)} = {as_toml(meaning)}\n" for phrase, meaning in domain.terms.items()
        ),
        classes=_inline(domain.classes),
        left_out=_texts(_LEFT_OUT, domain.left_out),
        sql_names=_texts(_SQL_NAMES, domain.sql_names),
    )


def _texts(heading: str, entries: Mapping[str, str]) -> str:
    lines = "".join(f"{key_path('', name)} = {as_toml(text)}\n" for name, text in entries.items())
    return lines and heading + lines


def _section(name: str, table: Table) -> str:
    def short(column: str) -> str:
        rest = column.removeprefix(f"{name}.")
        return column if "." in rest else rest

    lists = {key: tuple(map(short, getattr(table, key))) for key in ("key", "show", "order")}
    table = replace(table, key=lists["key"], show=lists["show"], order=lists["order"])
    table = replace(table, name=short(table.name), given=short(table.given), date=short(table.date))
    return f"[tables.{key_path('', name)}]\n" + "".join(f"{setting}\n" for setting in _settings(table))


def _inline(entries: Mapping[str, Column | EntityClass]) -> str:
    return "".join(
        f"{key_path('', name)} = {{ {', '.join(_settings(entry))} }}\n" for name, entry in entries.items()
    )


def _settings(entry: Table | Column | EntityClass) -> list[str]:
    values = ((spec, getattr(entry, spec.name)) for spec in fields(entry))
    return [f"{spec.name} = {as_toml(value)}" for spec, value in values if repr(value) != repr(spec.default)]
