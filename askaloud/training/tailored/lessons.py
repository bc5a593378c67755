"""From examples to a matcher: parse, align and grow."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from askaloud.core.domain import Domain
from askaloud.core.frame import Condition
from askaloud.matcher.tailored.matcher import TailoredMatcher
from askaloud.matcher.tailored.nesting.phrase import phrases_in
from askaloud.matcher.tailored.outline import REJECT, TailoredOutline
from askaloud.matcher.tailored.vocabulary import Vocabulary
from askaloud.parser import Parser
from askaloud.parser.sentence import Sentence
from askaloud.pipeline.word_lists import word_list
from askaloud.support.errors import DomainError, UnusableExample
from askaloud.training.examples import DEFAULT_TODAY, Example, Unusable
from askaloud.training.tailored.alignment import ColumnUsage, align
from askaloud.training.tailored.discovery import fold_examples
from askaloud.training.tailored.growing import Progress, grow_matcher
from askaloud.training.tailored.variations import DrawPhrase
from askaloud.training.templates import Templates


@dataclass(frozen=True, slots=True)
class Lessons:
    taught: Sequence[tuple[Example, TailoredOutline]]
    globals: dict[str, list[Condition]]
    unusable: Sequence[Unusable]


def prepare_lessons(examples: Sequence[Example], parser: Parser, domain: Domain) -> Lessons:
    sentences = [parser.parse(example.text, example.today) for example in examples]
    if domain.nested:
        examples, sentences = _with_phrases(examples, sentences, domain)
    alignments = [
        align(e.frame, s, domain) if e.frame else None for e, s in zip(examples, sentences, strict=True)
    ]
    usage = ColumnUsage([alignment for alignment in alignments if alignment])
    globals_: dict[str, list[Condition]] = {}
    taught, unusable = [], []
    for example, sentence, alignment in zip(examples, sentences, alignments, strict=True):
        try:
            if alignment is None:
                outline = TailoredOutline(sentence, {"subject": REJECT}, ({},) * len(sentence))
            else:
                outline, found = usage.outline(alignment, domain)
                globals_ |= found
            taught.append(
                (example, outline if example.place else replace(outline, weight=domain.training.weight))
            )
        except UnusableExample as error:
            unusable.append(Unusable(example.place, f"{error}: {example.text}"))
    return Lessons(taught, globals_, unusable)


def _with_phrases(
    examples: Sequence[Example], sentences: Sequence[Sentence], domain: Domain
) -> tuple[list[Example], list[Sentence]]:
    """Fold the nested examples, and add each inner phrase as an example that is held out with its parent."""
    folded = fold_examples([example.frame for example in examples], sentences, domain)
    inner = [
        (e, phrase) for e, sentence in zip(examples, folded, strict=True) for phrase in phrases_in(sentence)
    ]
    return (
        [*examples, *(replace(example, frame=phrase.frame, place="") for example, phrase in inner)],
        [*folded, *(phrase.inner for _, phrase in inner)],
    )


def teach(
    lessons: Lessons,
    templates: Templates,
    parser: Parser,
    domain: Domain,
    jobs: int = 1,
    progress: Progress = lambda grown, total: grown,
) -> TailoredMatcher:
    outlines = [outline for _, outline in lessons.taught]
    vocabulary, phrases = vocabulary_of(outlines, templates, domain), phrases_of(templates, parser)
    return grow_matcher(outlines, lessons.globals, vocabulary, phrases, domain, jobs, progress)


def vocabulary_of(outlines: Sequence[TailoredOutline], templates: Templates, domain: Domain) -> Vocabulary:
    endings = [alternative.words for alternative in templates.rules.get("ending", ())]
    return Vocabulary.of(outlines, word_sets(domain), endings, domain)


def phrases_of(templates: Templates, parser: Parser) -> DrawPhrase:
    random = Random(0)

    def phrases(rule: str) -> Sentence:
        return (
            parser.parse(templates.expand(rule, random).text, DEFAULT_TODAY)
            if rule in templates.rules
            else ()
        )

    return phrases


def word_sets(domain: Domain) -> dict[str, list[str]]:
    """The domain's own sets of words that mean much the same."""
    sets: dict[str, list[str]] = {}
    path = domain.folder / "word_sets.tsv"
    for name, words in word_list(path) if path.is_file() else ():
        if "," in name or not words:
            raise DomainError(f"{path}: '{name}' should be a set's name, with a tab and its words after it.")
        sets.setdefault(name, []).extend(word.lower() for word in words)
    return sets
