"""Checking a frame that somebody wrote. msgspec can't, as it tells no untagged dataclasses apart."""

from dataclasses import is_dataclass
from functools import cache
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

_hints = cache(get_type_hints)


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
