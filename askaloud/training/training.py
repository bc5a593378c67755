"""Training a domain folder: its examples, templates and names in, its model out."""

import os
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from tqdm import tqdm

from askaloud.core.domain import Domain, load_domain
from askaloud.matcher.tailored.matcher import Matcher
from askaloud.matcher.tailored.outline import REJECT
from askaloud.parser import Parser
from askaloud.parser.sentence import Name
from askaloud.pipeline.model import Model, Source, model_path, recorded_sources, save_model
from askaloud.pipeline.names import keep_names, make_parser, open_database, read_names
from askaloud.pipeline.records import read_text
from askaloud.pipeline.speech import hearing
from askaloud.sqlgen.database import SURVEY_SECONDS
from askaloud.support.errors import DomainError
from askaloud.support.storage import content_hash, scratch_beside
from askaloud.training.dialogue.teaching import teach_dialogue
from askaloud.training.examples import Example, Unusable, example_files, read_examples
from askaloud.training.tailored.generating import check_templates, generate
from askaloud.training.tailored.hearing_lessons import count_lessons
from askaloud.training.tailored.lessons import Lessons, prepare_lessons, teach, word_sets
from askaloud.training.tailored.templates import Templates
from askaloud.training.validation import Validation, cross_validate

FOLDS = 3
VALIDATED_BY_DEFAULT = range(10, 2001)  # how many examples: fewer tell nothing, and more take long


@dataclass(frozen=True, slots=True)
class Report:
    model: Path
    examples: int  # usable ones, from files
    generated: int
    unusable: Sequence[tuple[str, str]]  # each one's file and line, and why
    respelled: Mapping[str, str]  # names that the acoustic model lacks, and how to say them
    validation: Validation | None


@dataclass(frozen=True, slots=True)
class Material:
    """Everything that a domain's matcher is grown from."""

    names: Sequence[Name]
    parser: Parser
    templates: Templates
    lessons: Lessons


def train(
    folder: str | Path,
    examples: Iterable[str | Path] = (),
    *,
    db: str | None = None,
    forget: Collection[str] = (),
    folds: int | None = None,
    jobs: int = 1,
    progress: bool = False,
) -> Report:
    """Grow the folder's model and put it in the old one's place. The same input gives the same bytes."""
    domain = load_domain(folder)
    with scratch_beside(model_path(domain)):  # a read-only folder is to fail now, not after the work
        pass
    given = [examples] if isinstance(examples, str | Path) else examples
    outside = _outside_files(domain, [Path(path) for path in given], forget)
    material = gather(domain, outside, db)
    lessons = material.lessons
    if all(outline.subject == REJECT for _, outline in lessons.taught):
        why = "".join(f" The first, {bad.place}: {bad.reason}" for bad in lessons.unusable[:1])
        raise DomainError(f"{domain.folder} has no usable examples or templates.{why}")

    def grow(lessons: Lessons, title: str) -> Matcher:
        bar = partial(tqdm, desc=title, unit="forest", disable=None if progress else True)
        return teach(
            lessons, material.templates, material.parser, domain, jobs, lambda it, n: bar(it, total=n)
        )

    own = sum(bool(example.place) for example, _ in lessons.taught)
    folds = FOLDS * (own in VALIDATED_BY_DEFAULT) if folds is None else folds
    validation = (
        cross_validate(lessons, folds, partial(grow, title="Validating")) if folds > 1 and own > 1 else None
    )
    model = complete_model(grow(lessons, "Growing"), material, domain)
    save_model(replace(model, sources=[_source(path, domain) for path in outside]), domain)
    if domain.database and not domain.is_shipped:
        keep_names(material.names, domain)
    return Report(
        model=model_path(domain),
        examples=own,
        generated=len(lessons.taught) - own,
        unusable=[(bad.place, bad.reason) for bad in lessons.unusable if bad.place],
        respelled=hearing.respelled_names(material.names, material.parser, domain),
        validation=validation,
    )


def complete_model(matcher: Matcher, material: Material, domain: Domain) -> Model:
    """Add the dialogue's trees and the recognizer's n-gram to a grown matcher."""
    lessons, templates, parser = material.lessons, material.templates, material.parser
    dialogue = teach_dialogue([outline for _, outline in lessons.taught], matcher, templates, parser)
    ngrams = count_lessons(lessons, templates, parser, domain, dialogue.followups)
    return Model(matcher, ngrams, (), dialogue.files)


def gather(domain: Domain, outside: Sequence[Path] = (), db: str | None = None) -> Material:
    database = open_database(domain, db, SURVEY_SECONDS)
    with database or nullcontext():
        names = read_names(domain, database)
        read = [
            item
            for path in (*example_files(domain), *outside)
            for item in read_examples(path, domain, database)
        ]
        templates = Templates.of(domain, names)
        generated = list(generate(templates, make_parser(domain, names), domain, domain.training.generated))
        check_templates(generated, domain, database)
    examples = [item for item in read if isinstance(item, Example)] + generated
    # A word that the domain uses twice is a word, not a slip in a name.
    counts = Counter(word for example in examples for word in example.text.lower().split())
    known = {word for word, count in counts.items() if count > 1}.union(*word_sets(domain).values())
    parser = make_parser(domain, names, known)
    lessons = prepare_lessons(examples, parser, domain)
    unusable = [*(item for item in read if isinstance(item, Unusable)), *lessons.unusable]
    return Material(names, parser, templates, replace(lessons, unusable=unusable))


def _outside_files(domain: Domain, given: Sequence[Path], forget: Collection[str]) -> list[Path]:
    """The files given now and those that the old model learned from, none of which may go missing."""
    inside = example_files(domain)
    files = [path for path in dict.fromkeys(path.resolve() for path in given) if path not in inside]
    present = [_source(path, domain) for path in files]
    for source in recorded_sources(domain):
        recorded = (domain.folder / source.path).resolve()
        if source.name in forget or recorded in files or any(source.digest == new.digest for new in present):
            continue
        if recorded.is_file():
            files.append(recorded)
        elif not any(source.name == new.name for new in present):
            raise DomainError(
                f"The present model learned from {source.name}, which is missing. Give it with --examples, "
                f"or train without it by --forget {source.name}."
            )
    return sorted(files, key=lambda path: path.name)


def _source(path: Path, domain: Domain) -> Source:
    way = "" if domain.is_shipped else os.path.relpath(path, domain.folder)
    return Source(path.name, content_hash(read_text(path)), way)
