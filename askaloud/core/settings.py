"""Dataclasses from TOML data, with each mistake named by its key."""

import json
import re
from collections.abc import Mapping
from dataclasses import is_dataclass
from difflib import get_close_matches
from functools import cache
from typing import Any, TypeVar, cast, get_args, get_origin, get_type_hints

import msgspec
from msgspec import inspect

from askaloud.support.errors import DomainError

_Spec = TypeVar("_Spec")
_WANTED: Mapping[type, str] = {
    inspect.StrType: "text in quotes",
    inspect.IntType: "a whole number",
    inspect.FloatType: "a number",
    inspect.BoolType: "true or false",
    inspect.DictType: "a table of keys",
}
_BOUNDS = {"ge": "at least", "gt": "above", "le": "at most"}


def build(kind: type[_Spec], entry: object, path: str = "", **given: object) -> _Spec:
    """`entry` holds the fields of `kind` that are not `given`. Its annotations say what each may be.

    msgspec is handed one key at a time, since it names no key of a mapping, and passes over an unknown field.
    """
    hints = {name: hint for name, hint in _hints(cast(type, kind)).items() if name not in given}
    for key, value in _converted(dict, entry, path).items():
        if key not in hints:
            close = "".join(f" Did you mean {near}?" for near in get_close_matches(key.lower(), hints, 1))
            raise DomainError(f"domain.toml has an unknown key: {key_path(path, key)}.{close}")
        given[key] = _converted(hints[key], value, key_path(path, key))
    return kind(**given)


def key_path(path: str, key: str) -> str:
    """A key as TOML writes it, after the keys that lead to it."""
    key = key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else as_toml(key)
    return f"{path}.{key}" if path else key


def as_toml(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)  # for text, numbers and lists, JSON is TOML


def mistake(path: str, wanted: str, value: object) -> DomainError:
    return DomainError(f"domain.toml: {path} must be {wanted}, not {as_toml(value)[:60]}.")


@cache
def _hints(kind: type) -> dict[str, Any]:
    return get_type_hints(kind, include_extras=True)


def _converted(hint: Any, value: object, path: str) -> Any:
    if isinstance(hint, type) and is_dataclass(hint):
        return build(hint, value, path)
    if get_origin(hint) is Mapping:
        items = _converted(dict, value, path).items()
        return {key: _converted(get_args(hint)[1], item, key_path(path, key)) for key, item in items}
    try:
        return msgspec.convert(value, hint)
    except msgspec.ValidationError:
        raise mistake(path, _in_words(inspect.type_info(hint)), value) from None


def _in_words(wanted: inspect.Type) -> str:
    if isinstance(wanted, inspect.UnionType):
        return " or ".join(map(_in_words, wanted.types))
    if isinstance(wanted, inspect.LiteralType):
        return " or ".join(map(as_toml, filter(None, wanted.values)))
    if isinstance(wanted, inspect.VarTupleType):
        return f"a list in [brackets], each item {_in_words(wanted.item_type)}"
    bounds = ((words, getattr(wanted, name, None)) for name, words in _BOUNDS.items())
    within = " and ".join(f"{words} {bound:,}" for words, bound in bounds if bound is not None)
    return _WANTED[type(wanted)] + f" that is {within}" * bool(within)
