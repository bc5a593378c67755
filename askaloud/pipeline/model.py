"""A domain's trained model: one ZIP file of JSON and arrays, replaced whole or not at all."""

import json
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path

from askaloud.core.domain import Domain
from askaloud.matcher.tailored.matcher import Matcher
from askaloud.support.errors import DomainError
from askaloud.support.storage import replacing

FORMAT = 1
_DIALOGUE = "dialogue/"


@dataclass(frozen=True, slots=True)
class Source:
    """An examples file from outside the domain folder."""

    name: str
    digest: str
    path: str  # from the domain folder; empty in shipped domains, whose sources lie elsewhere for everyone


@dataclass(frozen=True, slots=True)
class Model:
    matcher: Matcher
    ngrams: bytes
    sources: Sequence[Source]
    dialogue: Mapping[str, bytes] = field(default_factory=dict)  # its files, which only a conversation reads


def model_path(domain: Domain) -> Path:
    return domain.folder / "model.zip"


def save_model(model: Model, domain: Domain, path: Path | None = None) -> None:
    manifest = {"format": FORMAT, "sources": [asdict(source) for source in model.sources]}
    files = {
        "manifest.json": json.dumps(manifest).encode(),
        "ngrams.bin": model.ngrams,
    } | model.matcher.to_files()
    files |= {_DIALOGUE + name: content for name, content in model.dialogue.items()}
    with (
        replacing(path or model_path(domain), private=not domain.is_shipped) as draft,
        zipfile.ZipFile(draft, "w") as archive,
    ):
        for name, content in files.items():
            # Undated, so that the same input gives the same bytes.
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)


def load_model(domain: Domain, path: Path | None = None) -> Model:
    with _opened(path or model_path(domain)) as (archive, sources):
        files = {name: archive.read(name) for name in archive.namelist()}
        dialogue = {name.removeprefix(_DIALOGUE): files[name] for name in files if name.startswith(_DIALOGUE)}
        return Model(Matcher.from_files(files, domain), files["ngrams.bin"], sources, dialogue)


def recorded_sources(domain: Domain) -> list[Source]:
    """What the present model, if there is one, learned from."""
    if not model_path(domain).exists():
        return []
    with _opened(model_path(domain)) as (_, sources):
        return sources


@contextmanager
def _opened(path: Path) -> Iterator[tuple[zipfile.ZipFile, list[Source]]]:
    if not path.is_file():
        raise DomainError(f"{path.parent} has no model yet. Run: askaloud train {path.parent}")
    try:
        with zipfile.ZipFile(path) as archive:
            manifest = json.loads(archive.read("manifest.json"))
            if manifest["format"] != FORMAT:
                raise DomainError(
                    f"{path} has format {manifest['format']}; this askaloud reads {FORMAT}. Upgrade askaloud."
                )
            yield archive, [Source(**source) for source in manifest["sources"]]
    except (DomainError, MemoryError):
        raise
    except PermissionError as error:
        raise DomainError(f"Can't read {path}: {error.strerror}.") from error
    except Exception as error:  # zipfile alone has eight kinds for a damaged archive
        raise DomainError(f"{path} is damaged ({error}). Delete it and train again.") from error
