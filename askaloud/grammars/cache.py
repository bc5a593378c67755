"""Compiled files, kept under the hash of all that went into them."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

from askaloud.support.storage import cached_folder

WORDS_KEPT = 20_000  # in each cache in memory: more than people use, and a bound for a server


def compiled(kind: str, key: str, build: Callable[[], list[bytes]]) -> list[bytes]:
    """What `build` returns, from the cache if it is there."""
    built = cache(build)

    def fill(folder: Path) -> None:
        for index, part in enumerate(built()):
            (folder / f"{index}.bin").write_bytes(part)

    try:
        paths = sorted(cached_folder(kind, key, fill).glob("*.bin"), key=lambda path: int(path.stem))
        parts = [path.read_bytes() for path in paths]
    except OSError:  # typed questions need no disk at all
        return built()
    return parts or built()
