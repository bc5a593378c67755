"""Where the Vosk model lives, and fetching it from its makers."""

import errno
import os
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import IO

import platformdirs

from askaloud.support.errors import RecognizerError
from askaloud.support.storage import replacing

MODEL_VARIABLE = "ASKALOUD_VOSK_MODEL"
VOSK_MODEL = "vosk-model-small-en-us-0.15"
VOSK_URL = f"https://alphacephei.com/vosk/models/{VOSK_MODEL}.zip"
VOSK_FILES = (
    "am/final.mdl",
    "conf/mfcc.conf",
    "conf/model.conf",
    "graph/Gr.fst",
    "graph/HCLr.fst",
    "graph/disambig_tid.int",
)
MAX_BYTES = 1 << 30  # packed or unpacked; the default model is 41 MB and 71 MB
TIMEOUT_SECONDS = 20


def vosk_model_folder() -> Path:
    chosen = os.environ.get(MODEL_VARIABLE)
    return Path(chosen).expanduser() if chosen else platformdirs.user_data_path("askaloud") / VOSK_MODEL


def vosk_model_is_there() -> bool:
    return _holds_model(vosk_model_folder())


def _holds_model(folder: Path) -> bool:
    return all((folder / name).is_file() for name in VOSK_FILES)


def download_model(
    folder: Path,
    url: str = VOSK_URL,
    sha256: str | None = None,
    progress: Callable[[int, int | None], object] = lambda done, total: None,
) -> None:
    """Fetch and unpack a zipped model. `folder` appears whole or not at all, and is never overwritten."""
    import http.client
    import zipfile
    import zlib

    try:
        if folder.exists() and any(folder.iterdir()):
            raise RecognizerError(f"{folder} already holds other files: remove it, or choose another folder.")
        folder.parent.mkdir(parents=True, exist_ok=True)
        with replacing(folder) as draft, tempfile.TemporaryFile(dir=draft.parent) as archive:
            _fetch(url, archive, sha256, progress)
            _unpack(archive, draft)
    except (
        OSError,
        ValueError,
        EOFError,
        http.client.HTTPException,
        zipfile.BadZipFile,
        zlib.error,
    ) as error:
        if getattr(error, "errno", None) == errno.ENOTEMPTY and _holds_model(folder):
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
            if _holds_model(root):
                root.rename(folder)
                return
    raise ValueError("it does not hold a small Vosk model")
