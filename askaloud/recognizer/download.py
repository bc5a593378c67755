"""Fetching a Vosk model."""

import errno
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import IO

from askaloud.recognizer.vosk_models import holds_model
from askaloud.support.errors import RecognizerError
from askaloud.support.storage import replacing

MAX_BYTES = 1 << 30  # packed or unpacked; the default model is 41 MB and 71 MB
TIMEOUT_SECONDS = 20  # of silence from the server, not for the whole download


def download_model(
    folder: Path,
    url: str,
    sha256: str | None = None,
    progress: Callable[[int, int | None], object] = lambda done, total: None,
    overwrite: bool = False,
    language: str = "en",
) -> None:
    """Fetch and unpack a zipped model. `folder` appears whole or not at all.

    With `overwrite`, what it held goes once the new model is complete.
    """
    import http.client
    import zipfile
    import zlib

    from askaloud.recognizer.vosk_lexicon import is_foreign

    try:
        if not overwrite and folder.exists() and any(folder.iterdir()):
            raise RecognizerError(f"{folder} already holds other files: remove it, or choose another folder.")
        folder.parent.mkdir(parents=True, exist_ok=True)
        with replacing(folder) as draft, tempfile.TemporaryFile(dir=draft.parent) as archive:
            _fetch(url, archive, sha256, progress)
            _unpack(archive, draft)
            if is_foreign(draft, language):
                raise ValueError(f"it is not for the language '{language}'")
            if overwrite and folder.exists():
                folder.rename(draft.with_name("outdated"))
    except (
        OSError,
        ValueError,
        EOFError,
        http.client.HTTPException,
        zipfile.BadZipFile,
        zlib.error,
    ) as error:
        if getattr(error, "errno", None) == errno.ENOTEMPTY and holds_model(folder):
            return  # another process was quicker
        cause = " ".join(str(getattr(error, "reason", error)).split()).rstrip(".")
        raise RecognizerError(f"Could not get the Vosk model from {url}: {cause}.") from error


def _fetch(
    url: str, file: IO[bytes], sha256: str | None, progress: Callable[[int, int | None], object]
) -> None:
    import hashlib
    import urllib.request

    digest, done = hashlib.sha256(), 0
    with urllib.request.urlopen(url, timeout=TIMEOUT_SECONDS) as response:
        if url.startswith("https:") and not response.url.startswith("https:"):
            raise ValueError("it redirects to an unencrypted address")
        total = int(response.headers.get("Content-Length", 0)) or None
        while chunk := response.read(1 << 16):
            done += len(chunk)
            if max(done, total or 0) > MAX_BYTES:
                raise ValueError("it is too large")
            file.write(chunk)
            digest.update(chunk)
            progress(done, total)
    if total and done < total:
        raise ValueError("the connection closed early")
    if sha256 and digest.hexdigest() != sha256.lower():
        raise ValueError(f"its SHA-256 is {digest.hexdigest()}, not the one given")


def _unpack(file: IO[bytes], folder: Path) -> None:
    import zipfile

    with zipfile.ZipFile(file) as archive, tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
            raise ValueError("it is too large")
        archive.extractall(scratch)  # keeps every path inside, makes no links and checks each CRC
        for root in (Path(scratch), *Path(scratch).iterdir()):
            if holds_model(root):
                root.rename(folder)
                return
    raise ValueError("it does not hold a small Vosk model")
