"""Names in a file, so that a long list is hashed as bytes and read only when it has changed."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path

from askaloud.parser.sentence import Name
from askaloud.support.errors import DomainError
from askaloud.support.storage import replacing

FORMAT = 1  # of names.jsonl


def save_names(names: Iterable[Name], path: Path, columns: Mapping[str, str] | None = None) -> None:
    """Write a file that `Parser` takes in place of the names. `columns` are where each class came from."""
    with replacing(path, private=True) as draft:
        draft.write_bytes(encode_names(names, columns))


def saved_columns(path: Path) -> dict[str, str]:
    """The `columns` that the file was saved with, if it can tell."""
    try:
        with path.open("rb") as file:
            return dict(json.loads(file.readline())["columns"])
    except (OSError, KeyError, TypeError, ValueError):
        return {}


def encode_names(names: Iterable[Name], columns: Mapping[str, str] | None = None) -> bytes:
    """Two lines of JSON: a header, and the names."""
    rows = json.dumps([(n.phrase, n.label, n.value, n.code) for n in names], separators=(",", ":"))
    header = {"format": FORMAT} | ({"columns": columns} if columns else {})
    return f"{json.dumps(header)}\n{rows}\n".encode()


def decode_names(data: bytes) -> list[Name]:
    try:
        header, _, rows = data.partition(b"\n")
        if json.loads(header)["format"] == FORMAT:
            names = [Name(*row) for row in json.loads(rows)]
            if all(map(_is_sound, names)):
                return names
    except (KeyError, ValueError, TypeError, RecursionError):
        pass
    raise DomainError("The domain's names file is damaged, or from a newer askaloud: run `askaloud refresh`.")


def _is_sound(name: Name) -> bool:
    return type(name.phrase) is type(name.label) is str and isinstance(name.value, str | int | float)
