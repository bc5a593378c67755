"""From a domain's examples and templates to its model, by whichever matcher the domain uses."""

from collections import Counter
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from askaloud.core.domain import Domain
from askaloud.matcher.tailored.matcher import TailoredMatcher
from askaloud.matcher.tailored.outline import REJECT
from askaloud.parser import Parser
from askaloud.parser.sentence import Name
from askaloud.pipeline.model import Model, TailoredModel
from askaloud.pipeline.names import make_parser, open_database, read_names
from askaloud.sqlgen.database import SURVEY_SECONDS
from askaloud.support.errors import DomainError
from askaloud.training import continuing
from askaloud.training.dialogue.teaching import teach_dialogue
from askaloud.training.examples import Example, Unusable, example_files, read_examples
from askaloud.training.growing import Progress, quietly
from askaloud.training.tailored.generating import check_templates, generate
from askaloud.training.tailored.hearing_lessons import count_lessons
from askaloud.training.tailored.lessons import Lessons, prepare_lessons, teach, word_sets
from askaloud.training.tailored.validation import cross_validate
from askaloud.training.templates import Templates
from askaloud.training.validation import Validation

FOLDS = 3  # each grows the trees once more, so they are few
VALIDATED_BY_DEFAULT = range(10, 2001)  # how many examples: fewer tell nothing, and more take long


@dataclass(frozen=True, slots=True)
class Material:
    """Everything that a domain's model is grown from."""

    domain: Domain
    db: str | None
    names: Sequence[Name]
    templates: Templates
    examples: Sequence[Example]  # from files, then from templates
    unreadable: Sequence[Unusable]


@dataclass(frozen=True, slots=True)
class Learned:
    model: Model | None  # None if the shipped forests serve as they are
    unusable: Sequence[Unusable]  # beside those that could not be read
    validation: Validation | None = None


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
        generated = (
            list(generate(templates, make_parser(domain, names), domain, domain.training.generated))
            if "question" in templates.rules
            else []
        )
        check_templates(generated, domain, database)
    examples = [item for item in read if isinstance(item, Example)] + generated
    return Material(
        domain, db, names, templates, examples, [item for item in read if isinstance(item, Unusable)]
    )


def learn(material: Material, folds: int | None, jobs: int, progress: Progress = quietly) -> Learned:
    """`folds` are for cross-validation: 0 skips it, and None leaves it to the number of examples."""
    domain = material.domain
    if not domain.training.starter:
        return _tailored(material, folds, jobs, progress)
    if not material.examples:
        return Learned(None, ())
    source = continuing.source_of(material.examples, domain, material.names, material.db, folds)
    continued = continuing.go_on(source, jobs, progress)
    return Learned(continued.model, continued.unusable, None if folds == 0 else continued.validation)


def unusable_examples(material: Material) -> Sequence[Unusable]:
    """Those that training would leave out, found without growing anything."""
    if not material.domain.training.starter:
        return tailored_lessons(material)[1].unusable
    return continuing.unusable_in(
        continuing.source_of(material.examples, material.domain, material.names, material.db, 0)
    )


def tailored_lessons(material: Material) -> tuple[Parser, Lessons]:
    # A word that the domain uses twice is a word, not a slip in a name.
    counts = Counter(word for example in material.examples for word in example.text.lower().split())
    known = {word for word, count in counts.items() if count > 1}.union(*word_sets(material.domain).values())
    parser = make_parser(material.domain, material.names, known)
    return parser, prepare_lessons(material.examples, parser, material.domain)


def _tailored(material: Material, folds: int | None, jobs: int, progress: Progress) -> Learned:
    domain, templates = material.domain, material.templates
    parser, lessons = tailored_lessons(material)
    if all(outline.subject == REJECT for _, outline in lessons.taught):
        why = "".join(
            f" The first, {bad.place}: {bad.reason}" for bad in (*material.unreadable, *lessons.unusable)[:1]
        )
        raise DomainError(f"{domain.folder} has no usable examples or templates.{why}")

    def grow(lessons: Lessons, step: str) -> TailoredMatcher:
        return teach(
            lessons, templates, parser, domain, jobs, lambda grown, total: progress(grown, total, step)
        )

    own = sum(bool(example.place) for example, _ in lessons.taught)
    folds = FOLDS * (own in VALIDATED_BY_DEFAULT) if folds is None else folds
    validation = (
        cross_validate(lessons, folds, partial(grow, step="Validating")) if folds > 1 and own > 1 else None
    )
    matcher = grow(lessons, "Growing")
    dialogue = teach_dialogue([outline for _, outline in lessons.taught], matcher, templates, parser)
    ngrams = count_lessons(lessons, templates, parser, domain, dialogue.followups)
    return Learned(TailoredModel(matcher, ngrams, (), dialogue.files), lessons.unusable, validation)
