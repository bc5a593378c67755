"""Dataclasses from TOML data, with each mistake named by its key."""

import difflib
import json
import re
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from functools import cache
from types import UnionType
from typing import Any, Literal, TypeVar, Union, cast, get_args, get_origin, get_type_hints

from askaloud.support.errors import DomainError

_Spec = TypeVar("_Spec")
_WANTED = {str: "text in quotes", int: "a whole number", float: "a number", bool: "true or false"}


def build(kind: type[_Spec], entry: object, path: str = "", **given: object) -> _Spec:
    """`entry` holds the fields of `kind` that are not `given`. Its annotations say what each may be."""
    if not isinstance(entry, dict):
        raise mistake(path, "a table of keys", entry)
    hints = {name: hint for name, hint in _hints(cast(type, kind)).items() if name not in given}
    for key in entry.keys() - hints.keys():
        close = "".join(f" Did you mean {name}?" for name in difflib.get_close_matches(key.lower(), hints, 1))
        raise DomainError(f"domain.toml has an unknown key: {key_path(path, key)}.{close}")
    return kind(
        **given, **{key: _checked(hints[key], value, key_path(path, key)) for key, value in entry.items()}
    )


def is_of_type(value: object, hint: Any) -> bool:
    """Whether a value, and all that is inside its tuples and dataclasses, is as annotated."""
    origin, arguments = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):
        return any(is_of_type(value, argument) for argument in arguments)
    if origin is Literal:
        return value in arguments
    if not isinstance(value, origin or hint):
        return False
    if isinstance(value, tuple):
        hints = arguments[:1] * len(value) if arguments[-1] is ... else arguments
        return len(hints) == len(value) and all(map(is_of_type, value, hints))
    inside = _hints(hint) if isinstance(hint, type) and is_dataclass(hint) else {}
    return all(is_of_type(getattr(value, name), inner) for name, inner in inside.items())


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
    hints = get_type_hints(kind)
    return {spec.name: hints[spec.name] for spec in fields(kind)}


def _checked(hint: Any, value: object, path: str) -> object:
    origin, arguments = get_origin(hint), get_args(hint)
    if isinstance(hint, type) and is_dataclass(hint):
        return build(hint, value, path)
    if origin is Mapping:
        if not isinstance(value, dict):
            raise mistake(path, "a table of keys", value)
        return {key: _checked(arguments[1], item, key_path(path, key)) for key, item in value.items()}
    if origin is tuple:
        if not isinstance(value, list):
            raise mistake(path, "a list in [brackets]", value)
        return tuple(_checked(arguments[0], item, f"each item of {path}") for item in value)
    if origin is Literal:
        if value not in arguments:
            raise mistake(path, " or ".join(map(as_toml, filter(None, arguments))), value)
        return value
    kinds = arguments if origin is UnionType else (hint,)
    if type(value) not in kinds and not (float in kinds and type(value) is int):
        raise mistake(path, " or ".join(_WANTED[kind] for kind in kinds if kind in _WANTED), value)
    if type(value) in (int, float) and not value >= 0 and not path.endswith(".range"):  # type: ignore[operator]
        raise mistake(path, "zero or more", value)
    return value
