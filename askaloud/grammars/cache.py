"""Compiled files, kept under the hash of all that went into them."""

import shutil
import zlib
from collections.abc import Callable
from pathlib import Path

from askaloud.storage import cached_folder

_SEPARATOR = b"\n"


def compiled(kind: str, key: str, build: Callable[[], list[bytes]]) -> list[bytes]:
    """What `build` returns, from the cache if it is there and whole."""

    def fill(folder: Path) -> None:
        parts = build()
        for index, part in enumerate(parts):
            (folder / f"{index}.bin").write_bytes(part)
        (folder / "checksums").write_bytes(_SEPARATOR.join(map(_checksum, parts)))

    for _ in range(2):
        try:
            folder = cached_folder(kind, key, fill)
        except OSError:  # a full disk costs time, not answers
            break
        if parts := _read(folder):
            return parts
        shutil.rmtree(folder, ignore_errors=True)
    return build()


def _read(folder: Path) -> list[bytes] | None:
    try:
        checksums = (folder / "checksums").read_bytes().split(_SEPARATOR)
        parts = [(folder / f"{index}.bin").read_bytes() for index in range(len(checksums))]
    except OSError:
        return None
    return parts if list(map(_checksum, parts)) == checksums else None


def _checksum(data: bytes) -> bytes:
    return b"%d" % zlib.crc32(data)
