"""A domain's own examples, on top of the shipped forests."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from askaloud.core.domain import Domain
from askaloud.matcher.matcher import Matcher
from askaloud.parser.sentence import Name
from askaloud.pipeline.model import LinkedModel, shipped_model
from askaloud.sqlgen.database import Database
from askaloud.training.cases import Case, Source
from askaloud.training.drawn_cases import drawn_cases
from askaloud.training.examples import Example, Unusable
from askaloud.training.forests import going_on_from
from askaloud.training.growing import Grower, HeldOutResult, Progress
from askaloud.training.judging import RowJudge
from askaloud.training.spoken_lessons import spoken_lessons, with_own_sentences
from askaloud.training.terms import learn_terms, learn_usage
from askaloud.training.validation import Validation

# Ordinary questions are learned again beside the examples, or a few examples would bend every decision.
REHEARSED = {"question": 150, "turn": 40, "refusal": 30}
OWN = "own"
_FOLDS = 3  # each grows the trees once more, so they are few
_LEAST_FOR_FOLDS = 100  # with fewer examples most wordings occur once, so a fold only shows them as new
_FEW_EXAMPLES_WEIGHT = 3.0  # someone who writes a few examples expects each to be learned


@dataclass(frozen=True, slots=True)
class Continued:
    model: LinkedModel
    unusable: Sequence[Unusable]
    validation: Validation | None


def source_of(
    examples: Sequence[Example], domain: Domain, names: Sequence[Name], url: str | None, folds: int | None
) -> Source:
    """The examples as cases, with the terms that they teach. A repeated question stays in one fold."""
    texts = {text: n for n, text in enumerate(dict.fromkeys(example.text for example in examples))}
    many = len(examples) >= _LEAST_FOR_FOLDS
    weight, folds = 1.0 if many else _FEW_EXAMPLES_WEIGHT, max(folds or 0, _FOLDS) if many else 1
    with Database(domain, url) as database:
        judge = RowJudge(database)
        references = [judge.reference_of(example.frame) if example.frame else None for example in examples]
    cases = [
        Case(
            example.text,
            OWN,
            example.frame,
            reference,
            weight=weight if example.place else domain.training.weight,
            today=example.today,
            place=example.place,
            fold=texts[example.text] % folds,
        )
        for example, reference in zip(examples, references, strict=True)
    ]
    usage = shipped_model(domain.language).usage
    source = Source(domain.folder.name, domain, names, cases, usage, own_names=True, url=url)
    source = replace(source, terms=learn_terms(source))
    return replace(source, usage=learn_usage(source))


def unusable_in(source: Source) -> list[Unusable]:
    return _named(Grower(going_on_from({}, 0), 1, 1).teach([source])[1])


def go_on(source: Source, jobs: int, progress: Progress) -> Continued:
    folds = 1 + max(case.fold for case in source.cases)
    shipped = shipped_model(source.domain.language)
    drawn = [replace(case, fold=n % folds) for n, case in enumerate(drawn_cases(source, REHEARSED))]
    grower = Grower(going_on_from(shipped.forests, source.domain.training.trees), folds, jobs, progress)
    grown = grower.grow([source, replace(source, cases=drawn)])
    linked = [(decider.question, case) for case, decider in source.deciders(source.matcher(), bool)]
    ngrams = with_own_sentences(shipped.ngrams, spoken_lessons(linked, source.domain))
    return Continued(
        LinkedModel(grown.forests, source.usage, ngrams, source.terms, own_names=True),
        _named(grown.unusable),
        _validation([outcome for outcome in grown.outcomes if outcome.trial.case.place]),
    )


def _named(unusable: Sequence[tuple[Case, str]]) -> list[Unusable]:
    return [Unusable(case.place, f"{reason}: {case.text}") for case, reason in unusable if case.kind == OWN]


def _validation(outcomes: Sequence[HeldOutResult]) -> Validation | None:
    answered = [outcome for outcome in outcomes if outcome.is_answered(Matcher.least_confidence)]
    refused = (outcome for outcome in outcomes if not outcome.is_answered(Matcher.least_confidence))
    to_refuse = sum(outcome.trial.case.reference is None for outcome in refused)
    right = sum(outcome.is_right for outcome in answered)
    return Validation(len(outcomes), right + to_refuse, len(answered) - right) if outcomes else None
