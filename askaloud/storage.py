"""Writing files so that a kill, a full disk or a second process never leaves half of one."""

import atexit
import hashlib
import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import platformdirs


def content_hash(*parts: bytes | str) -> str:
    digest = hashlib.sha256()
    for part in parts:
        data = part.encode() if isinstance(part, str) else part
        digest.update(len(data).to_bytes(8) + data)
    return digest.hexdigest()[:24]


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path that takes the place of `path` once the block has succeeded."""
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=f".{path.name}.") as scratch:
        draft = Path(scratch, path.name)
        yield draft
        draft.replace(path)


def cached_folder(kind: str, key: str, build: Callable[[Path], None]) -> Path:
    """The cache's folder for `key`, which `build` fills on first use."""
    folder = _writable_cache(os.environ.get("ASKALOUD_CACHE")) / f"{kind}-{key}"
    if not folder.is_dir():
        try:
            with replacing(folder) as draft:
                draft.mkdir()
                build(draft)
        except OSError:
            if not folder.is_dir():  # otherwise another process won the race, with the same content
                raise
    return folder


@cache
def _writable_cache(chosen: str | None) -> Path:
    root = Path(chosen).absolute() if chosen else platformdirs.user_cache_path("askaloud")
    try:
        root.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=root).close()
    except OSError:  # a read-only home costs time, not answers
        root = Path(tempfile.mkdtemp(prefix="askaloud-"))
        atexit.register(shutil.rmtree, root, ignore_errors=True)
    return root
