"""A domain's trained model: one ZIP file of JSON and arrays, replaced whole or not at all."""

import json
import zipfile
import zlib
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from askaloud.domain import Domain
from askaloud.errors import DomainError
from askaloud.matcher.matcher import Matcher
from askaloud.storage import replacing

FORMAT = 1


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


def model_path(domain: Domain) -> Path:
    return domain.folder / "model.zip"


def save_model(model: Model, domain: Domain, path: Path | None = None) -> None:
    manifest = {"format": FORMAT, "sources": [asdict(source) for source in model.sources]}
    files = {
        "manifest.json": json.dumps(manifest).encode(),
        "ngrams.bin": model.ngrams,
    } | model.matcher.to_files()
    with replacing(path or model_path(domain)) as draft, zipfile.ZipFile(draft, "w") as archive:
        for name, content in files.items():
            archive.writestr(
                zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED
            )  # undated: same input, same bytes


def load_model(domain: Domain, path: Path | None = None) -> Model:
    path = path or model_path(domain)
    if not path.is_file():
        raise DomainError(f"{domain.folder} has no model yet. Run: askaloud train {domain.folder}")
    try:
        with zipfile.ZipFile(path) as archive:
            files = {name: archive.read(name) for name in archive.namelist()}
        manifest = json.loads(files["manifest.json"])
        if manifest["format"] != FORMAT:
            raise DomainError(
                f"{path} has format {manifest['format']}; this askaloud reads {FORMAT}. Upgrade it."
            )
        sources = [Source(**source) for source in manifest["sources"]]
        return Model(Matcher.from_files(files, domain), files["ngrams.bin"], sources)
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError) as error:
        raise DomainError(f"{path} is damaged ({error}). Delete it and train again.") from error
