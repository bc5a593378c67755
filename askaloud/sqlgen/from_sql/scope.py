"""The names that one SELECT can use. Tables are known by aliases such as "table#3"."""

from __future__ import annotations

from dataclasses import dataclass, field

from sqlglot import exp

from askaloud.core.frame import Attribute, bare
from askaloud.sqlgen.from_sql.aliases import real
from askaloud.sqlgen.schema import Schema


@dataclass
class AliasScope:
    schema: Schema
    outer: AliasScope | None
    tables: dict[str, str] = field(default_factory=dict)  # as written -> alias
    derived: dict[str, dict[str, Attribute]] = field(
        default_factory=dict
    )  # a subquery in FROM -> its columns
    labels: dict[str, Attribute] = field(default_factory=dict)  # given with AS
    common: dict[str, exp.Expr] = field(default_factory=dict)  # given with WITH

    def find(self, node: exp.Column) -> Attribute | None:
        table, name = node.table.casefold(), node.name
        for written, alias in self.tables.items():
            if table in ("", written) and (column := self.column_of(alias, name)):
                return Attribute(column)
        for written, columns in self.derived.items():
            if table in ("", written) and name.casefold() in columns:
                return columns[name.casefold()]
        if not table and name.casefold() in self.labels:
            return self.labels[name.casefold()]
        return self.outer.find(node) if self.outer else None

    def column_of(self, alias: str, name: str) -> str | None:
        column = self.schema.find_column(real(alias), name)
        return column and f"{alias}.{bare(column)}"
