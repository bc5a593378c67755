"""What a domain's examples teach about its words: which stand for a condition, and which for a column."""

from collections import Counter
from collections.abc import Iterator

from askaloud.core.conditions import nested_frames
from askaloud.core.frame import Condition, Frame, constraints_in
from askaloud.matcher.symbols import SAYS, Question
from askaloud.parser.linking.likeness import BEST_GUESS, Usage
from askaloud.training.alignment import is_said
from askaloud.training.cases import Source
from askaloud.training.word_usage import spare_and_unsaid

_LEAST_SHARE = 0.7  # of a term's uses must have some condition that no value gives
# A word stands for a name's word if it often comes with it, and far more often than other words do.
_LEAST_USES, _LEAST_USAGE_SHARE, _LEAST_LIFT = 2, 0.3, 2.5


def learn_usage(source: Source) -> Usage:
    """The source's usage, with the words that its own examples use for its columns."""
    deciders = source.deciders(source.matcher(), lambda case: case.frame)
    examples = [
        spare_and_unsaid(decider.question, case.frame, all_names=True)
        for case, decider in deciders
        if case.frame
    ]
    uses = Counter(word for words, _ in examples for word in set(words))
    needed = Counter(other for _, unsaid in examples for other in unsaid)
    pairs = Counter((word, other) for words, unsaid in examples for word in set(words) for other in unsaid)
    usage = {word: dict(others) for word, others in source.usage.items()}
    for (word, other), count in sorted(pairs.items()):
        least = max(_LEAST_USAGE_SHARE, _LEAST_LIFT * needed[other] / len(examples))
        if count >= _LEAST_USES and count / uses[word] >= least:
            usage.setdefault(word, {})[other] = BEST_GUESS
    return usage


def learn_terms(source: Source) -> list[tuple[str, Condition]]:
    """Words that stand for a condition which no value in the sentence gives."""
    examples = [
        (set(_spare_words(decider.question)), set(_unsaid(decider.question, case.frame)))
        for case, decider in source.deciders(source.matcher(), lambda case: case.frame)
        if case.frame
    ]
    uses = Counter(word for words, _ in examples for word in words)
    with_any = Counter(word for words, unsaid in examples if unsaid for word in words)
    terms = []
    for condition in sorted({condition for _, unsaid in examples for condition in unsaid}, key=str):
        wordings = [words for words, unsaid in examples if condition in unsaid]
        # Each round takes the word that explains the most examples, so that two words may mean one thing.
        while counts := Counter(
            w for words in wordings for w in words if with_any[w] >= _LEAST_SHARE * uses[w]
        ):
            (word, count), *rest = sorted(counts.items(), key=lambda pair: (-pair[1], pair[0]))
            if (rest and rest[0][1] == count) or (count == 1 and uses[word] > 1):
                break  # the examples don't tell which word it is
            terms.append((word, condition))
            wordings = [words for words in wordings if word not in words]
    return terms


def _spare_words(question: Question) -> Iterator[str]:
    for at, token in enumerate(question.tokens):
        if not (question.linked.cues[at] or token.meanings or question.best[at] >= SAYS):
            yield (question.linked.forms[at].bases or (token.text,))[0]


def _unsaid(question: Question, frame: Frame) -> Iterator[Condition]:
    for condition in (condition for inner in nested_frames(frame) for condition in inner.where):
        tests = list(constraints_in(condition))
        plain = all(test.operator != "known" and not isinstance(test.value, Frame) for test in tests)
        if plain and not any(is_said(question, test) for test in tests):
            yield condition
