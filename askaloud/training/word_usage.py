"""Which words people use for which words of a schema, counted over the examples."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from askaloud.core.conditions import columns_of, nested_frames
from askaloud.core.frame import Frame, table_of
from askaloud.grammars.language import load_language
from askaloud.grammars.lexicon import load_lexicon
from askaloud.matcher.symbols import Question
from askaloud.parser.linking.likeness import SHORTENED, Usage
from askaloud.parser.linking.linker import FUNCTION

Pair = tuple[str, str]  # a word and a name's word; or a word and "", for all its uses
# Words that the lexicon does not find akin must go together often, and in many databases.
_LEAST_DATABASES, _LEAST_SHARE_UNHINTED = 4, 0.35
_AKIN = 0.35  # the cosine of two words' vectors, which few unrelated words reach
_PRIOR_USES = 1.0  # a pair seen in few databases stays weak
_LEAST_SHARE = 0.12  # of a word's uses; a rarer pairing may be chance
_WEAKEST, _RANGE = 0.4, 0.6  # spread the shares over the strengths of a link, up to 1


@dataclass(frozen=True, slots=True)
class UsageCounts:
    """What one database's examples show."""

    shares: Mapping[Pair, float]  # of a word's uses, those in which the name's word went unsaid
    hinted: frozenset[Pair]  # those whose words the lexicon finds akin


def spare_and_unsaid(question: Question, frame: Frame, all_names: bool = False) -> tuple[list[str], set[str]]:
    """The question's words that spell no name in the frame, and the words of the names that none spells."""
    catalog, linked = question.catalog, question.linked
    columns = {
        column for inner in nested_frames(frame) for column in (*columns_of(inner), f"{inner.subject}.*")
    }
    items = [item for item in map(catalog.get, columns | {f"{table_of(c)}.*" for c in columns}) if item]
    spelled = linked.likeness[:, [item.number for item in items]] >= SHORTENED
    spare = [
        form.bases[0]
        for at, (token, form) in enumerate(zip(question.tokens, linked.forms, strict=True))
        if form.bases and not (spelled[at].any() or token.meanings or linked.cues[at] & {FUNCTION, "asking"})
    ]
    unsaid = (item for n, item in enumerate(items) if all_names or not spelled[:, n].any())
    return spare, {word for item in unsaid for word in item.names[0]}


def tally(examples: Iterable[tuple[Question, Frame]]) -> UsageCounts:
    counts: Counter[Pair] = Counter()
    hinted: set[Pair] = set()
    for question, frame in examples:
        spare, unsaid = spare_and_unsaid(question, frame)
        lexicon = load_lexicon(question.catalog.domain.language)
        unsaid -= _plain_words(question.catalog.domain.language)
        counts.update((word, other) for word in spare for other in ("", *unsaid))
        hinted.update(
            (word, other)
            for word in spare
            for other in unsaid
            if other in lexicon.related(word) or lexicon.vector(word) @ lexicon.vector(other) >= _AKIN
        )
    return UsageCounts(
        {pair: count / counts[pair[0], ""] for pair, count in counts.items()}, frozenset(hinted)
    )


@cache
def _plain_words(code: str) -> frozenset[str]:
    """Nearly every answer has a name or an id that no word asked for, so they would go with any word."""
    language = load_language(code)
    kinds = language.lists("name_words")
    names = (name for kind in ("light", "given", "family") for name in kinds[kind])
    return frozenset((*language.function_words, *(word for name in names for word in name.split())))


def usage_from(tallies: Sequence[UsageCounts]) -> Usage:
    """The pairs that hold in several databases, or in one if their words are akin, each with a likeness."""
    total: defaultdict[Pair, float] = defaultdict(float)
    for found in tallies:
        for pair, share in found.shares.items():
            total[pair] += share
    databases = Counter(pair for found in tallies for pair in found.shares)
    hinted = frozenset[Pair]().union(*(found.hinted for found in tallies))
    usage: dict[str, dict[str, float]] = {}
    for (word, other), share in sorted(total.items()):
        if other and ((word, other) in hinted or databases[word, other] >= _LEAST_DATABASES):
            share /= total[word, ""] + _PRIOR_USES
            if share >= (_LEAST_SHARE if (word, other) in hinted else _LEAST_SHARE_UNHINTED):
                usage.setdefault(word, {})[other] = round(_WEAKEST + _RANGE * share, 2)
    return usage
