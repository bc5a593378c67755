"""Training a domain folder: its examples, templates and names in, its model out."""

import os
import shutil
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, get_args

from tqdm import tqdm

from askaloud.core.domain import Domain, Learner, load_domain
from askaloud.pipeline.model import TAILORED_FORMAT, RecordedFile, model_path, recorded, save_model
from askaloud.pipeline.names import keep_names, make_parser
from askaloud.pipeline.records import read_text
from askaloud.pipeline.speech import hearing
from askaloud.support.errors import DomainError, InputError
from askaloud.support.storage import content_hash, replacing, scratch_beside
from askaloud.training.examples import example_files
from askaloud.training.growing import quietly
from askaloud.training.learning import gather, learn
from askaloud.training.validation import Validation

KEPT_MODEL = "model-format-1.zip"


@dataclass(frozen=True, slots=True)
class Report:
    model: Path | None  # None if there was nothing to learn, and the shipped forests serve
    examples: int  # usable ones, from files
    generated: int
    unusable: Sequence[tuple[str, str]]  # each one's file and line, and why
    respelled: Mapping[str, str]  # names that the acoustic model lacks, and how to say them
    validation: Validation | None
    kept: Path | None = None  # where a model of the earlier kind was put aside


def train(
    folder: str | Path,
    examples: Iterable[str | Path] = (),
    *,
    db: str | None = None,
    forget: Collection[str] = (),
    folds: int | None = None,
    learner: Learner | None = None,  # in place of the domain's own
    jobs: int = 1,
    progress: bool = False,
) -> Report:
    """Grow the folder's model and put it in the old one's place. The same input gives the same bytes."""
    domain = _with_learner(load_domain(folder), learner)
    with scratch_beside(model_path(domain)):  # a read-only folder is to fail now, not after the work
        pass
    given = [examples] if isinstance(examples, str | Path) else examples
    outside = _outside_files(domain, [Path(path) for path in given], forget)
    material = gather(domain, outside, db)
    learned = learn(material, folds, jobs, show_progress if progress else quietly)
    path, kept = model_path(domain), None
    if domain.training.starter and recorded(domain)[0] == TAILORED_FORMAT:
        with replacing(kept := domain.folder / KEPT_MODEL, private=True) as draft:
            shutil.copyfile(path, draft)
    if learned.model:
        save_model(
            replace(learned.model, sources=[_source(file, domain) for file in outside]),
            path,
            not domain.is_shipped,
        )
    else:
        path.unlink(missing_ok=True)
    if domain.database and not domain.is_shipped:
        keep_names(material.names, domain)
    own = sum(bool(example.place) for example in material.examples)
    unusable = [bad for bad in learned.unusable if bad.place]
    return Report(
        model=path if learned.model else None,
        examples=own - len(unusable),
        generated=len(material.examples) - own - len(learned.unusable) + len(unusable),
        unusable=[(bad.place, bad.reason) for bad in (*material.unreadable, *unusable)],
        respelled=hearing.respelled_names(material.names, make_parser(domain, material.names), domain),
        validation=learned.validation,
        kept=kept,
    )


def _with_learner(domain: Domain, learner: Learner | None) -> Domain:
    training = replace(domain.training, learner=learner or domain.training.learner)
    if training.learner not in get_args(Learner):
        raise InputError(f"The learner must be {' or '.join(get_args(Learner))}, not {learner!r}.")
    if training.learner == "tree" and training.starter:
        raise DomainError("Single trees can't go on from the shipped forests. Set training.starter to false.")
    return replace(domain, training=training)


def show_progress(results: Iterable[Any], total: int, step: str) -> Iterable[Any]:
    """A bar, on a terminal."""
    yield from tqdm(results, step, total, disable=None)


def _outside_files(domain: Domain, given: Sequence[Path], forget: Collection[str]) -> list[Path]:
    """The files given now and those that the old model learned from, none of which may go missing."""
    inside = example_files(domain)
    files = [path for path in dict.fromkeys(path.resolve() for path in given) if path not in inside]
    present = [_source(path, domain) for path in files]
    for source in recorded(domain)[1]:
        place = (domain.folder / source.path).resolve()
        if source.name in forget or place in files or any(source.digest == new.digest for new in present):
            continue
        if place.is_file():
            files.append(place)
        elif not any(source.name == new.name for new in present):
            raise DomainError(
                f"The present model learned from {source.name}, which is missing. Give it with --examples, "
                f"or train without it by --forget {source.name}."
            )
    return sorted(files, key=lambda path: path.name)


def _source(path: Path, domain: Domain) -> RecordedFile:
    way = "" if domain.is_shipped else os.path.relpath(path, domain.folder)
    return RecordedFile(path.name, content_hash(read_text(path)), way)
