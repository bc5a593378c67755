"""Which words people use for which words of a schema, counted over the examples."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from askaloud.core.conditions import columns_of, nested_frames
from askaloud.core.frame import Frame, table_of
from askaloud.matcher.symbols import Question
from askaloud.parser.linking.likeness import SHORTENED, Usage
from askaloud.parser.linking.linker import FUNCTION

Tally = Mapping[tuple[str, str], float]  # a word and a name's word; or a word and "", for all its uses
_LEAST_DATABASES = 2
_PRIOR_USES = 1.0  # a pair seen in few databases stays weak
_LEAST_SHARE, _WEAKEST, _RANGE = 0.12, 0.4, 0.6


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


def tally(examples: Iterable[tuple[Question, Frame]]) -> Tally:
    """For one database: the share of each word's uses in which some name's word went unsaid."""
    counts: Counter[tuple[str, str]] = Counter()
    for question, frame in examples:
        spare, unsaid = spare_and_unsaid(question, frame)
        counts.update((word, other) for word in spare for other in ("", *unsaid))
    return {pair: count / counts[pair[0], ""] for pair, count in counts.items()}


def usage_from(tallies: Sequence[Tally]) -> Usage:
    """The pairs that hold in several databases, each with a likeness."""
    total: defaultdict[tuple[str, str], float] = defaultdict(float)
    for found in tallies:
        for pair, share in found.items():
            total[pair] += share
    databases = Counter(pair for found in tallies for pair in found)
    usage: dict[str, dict[str, float]] = {}
    for (word, other), share in sorted(total.items()):
        if other and databases[word, other] >= _LEAST_DATABASES:
            share /= total[word, ""] + _PRIOR_USES
            if share >= _LEAST_SHARE:
                usage.setdefault(word, {})[other] = round(_WEAKEST + _RANGE * share, 2)
    return usage
