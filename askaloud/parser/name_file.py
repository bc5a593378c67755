"""Names in a file, so that a long list is hashed as bytes and read only when it has changed."""

import json
from collections.abc import Iterable
from pathlib import Path

from askaloud.errors import DomainError
from askaloud.parser.sentence import Name
from askaloud.storage import replacing

_HEADER = b'{"format": 1}\n'


def save_names(names: Iterable[Name], path: Path) -> None:
    """Write a file that `Parser` takes in place of the names."""
    with replacing(path) as draft:
        draft.write_bytes(encode_names(names))


def encode_names(names: Iterable[Name]) -> bytes:
    """Two lines of JSON: a header, and the names."""
    rows = json.dumps([(n.phrase, n.label, n.value, n.code) for n in names], separators=(",", ":"))
    return _HEADER + rows.encode() + b"\n"


def decode_names(data: bytes) -> list[Name]:
    try:
        if data.startswith(_HEADER):
            return [Name(*row) for row in json.loads(data[len(_HEADER) :])]
    except (ValueError, TypeError):
        pass
    raise DomainError("The list of names is damaged, or from another version of askaloud: train again.")
