"""One spelling for a name that a column holds in several: "Paris", "PARIS" and "paris ".

The spellings are looked up when they are needed, so `domain.toml` holds none and can't fall behind the rows.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, fields, is_dataclass, replace
from functools import cache, partial
from typing import Any

from askaloud.core.domain import Column, Domain, join_pairs
from askaloud.core.frame import Constraint, Frame
from askaloud.core.written import spelling_key

Counts = Iterable[tuple[Any, int]]  # each stored value, and how many rows have it


@dataclass(frozen=True, slots=True)
class Spellings:
    usual: Mapping[str, str]  # by `spelling_key`
    others: Mapping[str, str]  # each stored spelling that is not the usual one, and the usual one

    @classmethod
    def among(cls, counts: Counts, referred_to: Counts = ()) -> Spellings:
        """The commonest spelling wins, unless the column refers to another that has one of its own."""
        names = [(name, rows) for name, rows in counts if isinstance(name, str) and name.strip()]
        usual: dict[str, str] = {}
        for name, _ in sorted(names, key=_merit, reverse=True):
            key = spelling_key(name)
            usual[key] = " ".join(usual[key].split()) if key in usual else name
        usual |= {spelling_key(name): name for name, _ in referred_to if isinstance(name, str)}
        pairs = ((name, usual[spelling_key(name)]) for name, _ in sorted(names))
        return cls(usual, {name: better for name, better in pairs if name != better})


def _merit(counted: tuple[str, int]) -> tuple[object, ...]:
    name, rows = counted
    return rows, name not in (name.lower(), name.upper()), not name.isascii(), -len(name), name


@dataclass(frozen=True, slots=True)
class SpelledColumn(Column):
    look_up: Callable[[], Spellings] = field(kw_only=True)


def with_spellings(domain: Domain, counts: Callable[[str], Counts]) -> Domain:
    """The domain in which each column with several spellings can look them up, once."""
    refers_to = {near: far for join in reversed(domain.joins) for near, far in join_pairs(join)}
    refers_to |= {near: far for spec in domain.columns.values() for near, far in map(_ends, spec.via[:1])}

    def look_up(name: str) -> Spellings:
        return Spellings.among(counts(name), counts(refers_to[name]) if name in refers_to else ())

    spelled = {
        name: SpelledColumn(**_fields(spec), look_up=cache(partial(look_up, name)))
        for name, spec in domain.columns.items()
        if spec.spellings
    }
    return replace(domain, columns={**domain.columns, **spelled}) if spelled else domain


def _ends(join: str) -> tuple[str, str]:
    return join_pairs(join)[0]


def respelled(frame: Frame, domain: Domain) -> Frame:
    """The frame with the usual spelling of each name that it tests for."""

    def visit(part: Any) -> Any:
        if isinstance(part, tuple):
            return tuple(map(visit, part))
        if isinstance(part, Constraint) and part.operator == "=" and isinstance(part.value, str):
            spec = domain.column(domain.column(part.column).target or part.column)
            if isinstance(spec, SpelledColumn):
                return replace(part, value=spec.look_up().usual.get(spelling_key(part.value), part.value))
        if is_dataclass(part):
            return replace(part, **{key: visit(value) for key, value in _fields(part).items()})  # type: ignore[type-var]
        return part

    changed: Frame = visit(frame)
    return changed


def _fields(instance: Any) -> dict[str, Any]:
    return {spec.name: getattr(instance, spec.name) for spec in fields(instance)}
