"""A trained model: one ZIP file of JSON and arrays, replaced whole or not at all."""

from __future__ import annotations

import io
import json
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from askaloud import grammars
from askaloud.core.domain import Domain
from askaloud.core.frame import Condition, from_json, to_json
from askaloud.matcher import kct
from askaloud.matcher.tailored.matcher import TailoredMatcher
from askaloud.support.errors import DomainError
from askaloud.support.storage import replacing

if TYPE_CHECKING:
    from askaloud.parser.linking.likeness import Usage

TAILORED_FORMAT, LINKED_FORMAT = 1, 2  # of model.zip, as its manifest gives them
_DIALOGUE = "dialogue/"


@dataclass(frozen=True, slots=True)
class RecordedFile:
    """An examples file from outside the domain folder."""

    name: str
    digest: str
    path: str  # from the domain folder; empty in shipped domains, whose sources lie elsewhere for everyone


@dataclass(frozen=True, slots=True)
class TailoredModel:
    """Trees whose labels are one domain's columns."""

    matcher: TailoredMatcher
    ngrams: bytes
    sources: Sequence[RecordedFile]
    dialogue: Mapping[str, bytes] = field(default_factory=dict)  # its files, which only a conversation reads


@dataclass(frozen=True, slots=True)
class LinkedModel:
    """The forests for any database, as they ship or as a domain's examples have grown them further."""

    forests: Mapping[str, kct.Forest]
    usage: Usage
    ngrams: bytes
    terms: Sequence[tuple[str, Condition]] = ()
    own_names: bool = False  # as `Matcher` takes it
    sources: Sequence[RecordedFile] = ()


Model = TailoredModel | LinkedModel


def model_path(domain: Domain) -> Path:
    return domain.folder / "model.zip"


def shipped_path(language: str) -> Path:
    return Path(grammars.__file__).parent / language / "model.zip"


def save_model(model: Model, path: Path, private: bool = True) -> None:
    """A user's model holds words from their database, so it is `private` to them."""
    manifest: dict[str, Any] = {
        "format": TAILORED_FORMAT,
        "sources": [asdict(source) for source in model.sources],
    }
    if isinstance(model, LinkedModel):
        manifest["format"] = LINKED_FORMAT
        tables = {"usage": model.usage, "terms": to_json(tuple(model.terms)), "own_names": model.own_names}
        own = {"links.json": json.dumps(tables).encode(), "trees.bin": kct.dump(model.forests)}
    else:
        own = model.matcher.to_files() | {
            _DIALOGUE + name: content for name, content in model.dialogue.items()
        }
    files = {"manifest.json": json.dumps(manifest).encode(), "ngrams.bin": model.ngrams} | own
    with replacing(path, private=private) as draft, zipfile.ZipFile(draft, "w") as archive:
        for name, content in files.items():
            # Undated, so that the same input gives the same bytes.
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)


def load_model(domain: Domain, path: Path | None = None) -> Model:
    """The folder's own, or the shipped one if the domain starts from that and has learned no more."""
    if path is None and domain.training.starter and not model_path(domain).exists():
        return shipped_model(domain.language)
    with _opened(path := path or model_path(domain)) as (archive, version, sources):
        files = _Files(archive, path)
        if version == LINKED_FORMAT:
            return _linked(files, sources)
        dialogue = _Files(archive, path, _DIALOGUE)
        return TailoredModel(
            TailoredMatcher.from_files(files, domain), files["ngrams.bin"], sources, dialogue
        )


@cache
def shipped_model(language: str) -> LinkedModel:
    if not shipped_path(language).is_file():
        raise DomainError(
            f"No forests ship for the language '{language}'. Give the domain templates, and set "
            "training.starter to false."
        )
    with _opened(shipped_path(language)) as (archive, _, sources):
        return _linked(_Files(archive, shipped_path(language)), sources)


def recorded(domain: Domain) -> tuple[int | None, list[RecordedFile]]:
    """The format of the folder's model, if it has one, and what that learned from."""
    if not model_path(domain).exists():
        return None, []
    with _opened(model_path(domain)) as (_, version, sources):
        return version, sources


def _linked(files: Mapping[str, bytes], sources: Sequence[RecordedFile]) -> LinkedModel:
    tables = json.loads(files["links.json"])
    forests, terms = kct.load(files["trees.bin"]), from_json(tables["terms"])
    return LinkedModel(forests, tables["usage"], files["ngrams.bin"], terms, tables["own_names"], sources)


class _Files(Mapping[str, bytes]):
    """The files in one folder of an archive. Each is unpacked when it is read, since a start needs few."""

    def __init__(self, archive: zipfile.ZipFile, path: Path, folder: str = "") -> None:
        self._archive, self._path = archive, path
        self._names = {n.removeprefix(folder): n for n in archive.namelist() if n.startswith(folder)}

    def __getitem__(self, name: str) -> bytes:
        whole_name = self._names[name]
        with _naming_faults(self._path):
            return self._archive.read(whole_name)

    def __contains__(self, name: object) -> bool:
        return name in self._names

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)


@contextmanager
def _opened(path: Path) -> Iterator[tuple[zipfile.ZipFile, int, list[RecordedFile]]]:
    if not path.is_file():
        raise DomainError(f"{path.parent} has no model yet. Run: askaloud train {path.parent}")
    with _naming_faults(path):
        archive = zipfile.ZipFile(io.BytesIO(path.read_bytes()))  # so that `train` may replace the file
        manifest = json.loads(archive.read("manifest.json"))
        if manifest["format"] not in (TAILORED_FORMAT, LINKED_FORMAT):
            raise DomainError(
                f"{path} has format {manifest['format']}; this askaloud reads up to {LINKED_FORMAT}. "
                "Upgrade askaloud."
            )
        yield archive, manifest["format"], [RecordedFile(**source) for source in manifest["sources"]]


@contextmanager
def _naming_faults(path: Path) -> Iterator[None]:
    try:
        yield
    except (DomainError, MemoryError):
        raise
    except PermissionError as error:
        raise DomainError(f"Can't read {path}: {error.strerror}.") from error
    except Exception as error:  # zipfile alone has eight kinds for a damaged archive
        raise DomainError(f"{path} is damaged ({error}). Delete it and train again.") from error
