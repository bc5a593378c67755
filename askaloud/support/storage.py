"""Writing files so that a kill, a full disk or a second process never leaves half of one."""

import atexit
import errno
import hashlib
import json
import os
import shutil
import stat
import tempfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path

import platformdirs

from askaloud.support.errors import StorageError

_CACHE_FORMAT = 2  # in each folder's name: raise it to outdate all that is cached
_CHECKSUMS = "checksums.json"
_SCRATCH = ".askaloud-draft-"
_UNWRITABLE = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS, errno.EACCES, errno.EPERM)


def content_hash(*parts: bytes | str) -> str:
    digest = hashlib.sha256()
    for part in parts:
        data = part.encode() if isinstance(part, str) else part
        digest.update(len(data).to_bytes(8) + data)
    return digest.hexdigest()[:24]


@contextmanager
def replacing(path: Path, *, private: bool = False) -> Iterator[Path]:
    """Yield a scratch path that takes the place of `path` once the block has succeeded.

    A `private` file is for its owner alone, or for the group that the owner has opened it to.
    """
    with scratch_beside(path) as scratch:
        draft = scratch / path.name
        yield draft
        if draft.is_file():
            with draft.open("rb+") as file:  # or a power cut could leave the new name with no content
                os.fsync(file.fileno())
            if path.is_file():  # what was kept from other users stays so
                shutil.copymode(path, draft)
            if private and (not path.is_file() or path.stat().st_mode & stat.S_IROTH):
                draft.chmod(0o600)
        draft.replace(path)


@contextmanager
def scratch_beside(path: Path) -> Iterator[Path]:
    """A folder on `path`'s disk. Its lock lets the next writer tell, and remove, one left by a kill."""
    from filelock import FileLock

    for abandoned in path.parent.glob(f"{_SCRATCH}*/work"):
        with suppress(OSError), FileLock(abandoned.with_name("lock"), blocking=False):
            shutil.rmtree(abandoned.parent)
    try:
        with (
            tempfile.TemporaryDirectory(dir=path.parent, prefix=_SCRATCH, ignore_cleanup_errors=True) as top,
            FileLock(Path(top, "lock")),
        ):
            (work := Path(top, "work")).mkdir()  # only now, so that none is seen before it is locked
            yield work
    except OSError as error:
        if error.errno not in _UNWRITABLE:
            raise
        raise StorageError(error.errno, error.strerror, str(path)) from error


def cached_folder(kind: str, key: str, build: Callable[[Path], None]) -> Path:
    """The cache's folder for `key`, which `build` fills on first use, and again if it has been damaged."""
    name = f"{kind}-{_CACHE_FORMAT}-{key}"
    try:
        return _filled(cache_root() / name, build)
    except StorageError:  # a full disk costs time, not answers
        return _filled(_passing_cache() / name, build)


def cache_root() -> Path:
    return _writable_cache(os.environ.get("ASKALOUD_CACHE"))


def _filled(folder: Path, build: Callable[[Path], None]) -> Path:
    if _is_whole(folder):
        return folder
    folder.parent.mkdir(0o700, parents=True, exist_ok=True)  # it may have been deleted since we started
    with scratch_beside(folder) as scratch:
        (draft := scratch / "new").mkdir()
        build(draft)
        (draft / _CHECKSUMS).write_text(json.dumps(_checksums(draft)))
        # Another process may be doing the same, with the same content. Whichever is whole stays.
        with suppress(FileNotFoundError):
            if folder.exists() and not _is_whole(folder):
                folder.rename(scratch / "damaged")
        try:
            draft.rename(folder)
        except OSError:
            if not _is_whole(folder):
                raise
    return folder


def _is_whole(folder: Path) -> bool:
    """Native code reads these files, and may crash on a damaged one, or silently mishear."""
    try:
        return bool(json.loads((folder / _CHECKSUMS).read_bytes()) == _checksums(folder))
    except (OSError, ValueError):
        return False


def _checksums(folder: Path) -> dict[str, object]:
    sums: dict[str, object] = {}
    for path in folder.iterdir():
        if path.is_symlink():
            sums[path.name] = str(path.readlink())
        elif path.name != _CHECKSUMS:
            sums[path.name] = _checksums(path) if path.is_dir() else zlib.crc32(path.read_bytes())
    return sums


@cache
def _writable_cache(chosen: str | None) -> Path:
    root = Path(chosen).absolute() if chosen else platformdirs.user_cache_path("askaloud")
    try:
        root.mkdir(0o700, parents=True, exist_ok=True)  # it holds names from the user's databases
        tempfile.TemporaryFile(dir=root).close()
    except OSError:
        return _passing_cache()
    return root


@cache
def _passing_cache() -> Path:
    """For this process alone, where the home is read-only or full."""
    lifetime = ExitStack()
    atexit.register(lifetime.close)
    return lifetime.enter_context(scratch_beside(Path(tempfile.gettempdir(), "askaloud")))
