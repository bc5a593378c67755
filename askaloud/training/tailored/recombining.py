"""More nested examples, made by putting one example's phrase into another."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from random import Random

from askaloud.core.domain import Domain
from askaloud.core.frame import Condition, Frame
from askaloud.core.nouns import noun, plural
from askaloud.matcher.tailored.framing import frame_from_labels
from askaloud.matcher.tailored.inventory import Inventory
from askaloud.matcher.tailored.nesting.phrase import InnerPhrase, answer_column, make_phrase, phrases_in
from askaloud.matcher.tailored.outline import AND, NONE, REJECT, Labels, TailoredOutline

_PER_NESTED_EXAMPLE, _MOST = 20, 3000  # made-up ones must not drown the real ones
_WEIGHT = 0.3  # of a made example, beside one that it was made from

_Place = tuple[
    int, int, Labels, list[InnerPhrase]
]  # tokens to replace, the use of what replaces them, and choices


def recombined(
    outlines: Sequence[TailoredOutline], globals_: Mapping[str, Sequence[Condition]], domain: Domain
) -> Iterator[TailoredOutline]:
    nested = sum(any(phrases_in(outline.sentence)) for outline in outlines)
    if nested:
        inventory = Inventory.of(outlines, globals_)
        yield from _Recombiner(outlines, inventory, domain).outlines(min(_PER_NESTED_EXAMPLE * nested, _MOST))


class _Recombiner:
    def __init__(self, outlines: Sequence[TailoredOutline], inventory: Inventory, domain: Domain) -> None:
        self._domain, self._random = domain, Random(0)
        hosts = {_wording(outline): outline for outline in outlines if outline.subject not in (NONE, REJECT)}
        built = ((outline, frame_from_labels(outline, inventory, domain)) for outline in hosts.values())
        self._hosts = [(outline, frame) for outline, frame in built if isinstance(frame, Frame)]
        fills = Counter(
            (host.uses[at]["column"], host.uses[at]["label"])
            for host, _ in self._hosts
            for at in host.roles()
        )
        self._labels: dict[str, Sequence[str]] = {
            column: [label] for (column, label), _ in fills.most_common()[::-1]
        }
        self._labels |= inventory.phrases
        self._phrases: dict[str, list[InnerPhrase]] = defaultdict(list)
        for host, _ in self._hosts:
            for phrase in phrases_in(host.sentence):
                self._keep(phrase)

    def outlines(self, count: int) -> Iterator[TailoredOutline]:
        for host, frame in self._hosts:
            yield from self._as_phrase(host, frame)
        weights = [host.weight for host, _ in self._hosts]
        for host, frame in self._random.choices(self._hosts, weights, k=count):
            places = [*self._names(host), *self._nouns(host, frame)]
            if places:
                start, end, use, phrases = self._random.choice(places)
                sentence = (*host.sentence[:start], self._random.choice(phrases), *host.sentence[end:])
                yield TailoredOutline(
                    sentence, host.whole, (*host.uses[:start], use, *host.uses[end:]), _WEIGHT
                )

    def _keep(self, phrase: InnerPhrase) -> None:
        for meaning in phrase.meanings:
            self._phrases[meaning.label].append(phrase)

    def _as_phrase(self, host: TailoredOutline, frame: Frame) -> Iterator[TailoredOutline]:
        """The question "what is the oldest tower?" teaches the phrase "the oldest tower"."""
        column = answer_column(frame, self._domain) or ""
        labels = self._labels.get(column, ())
        own = (
            at for at, token in enumerate(host.sentence) if token.meanings or not _is_preamble(token.kinds)
        )
        start = next(own, 0)
        is_noun_phrase = start and "determiner" in host.sentence[start].kinds
        if is_noun_phrase and (frame.where or frame.best) and any(map(self._phrases.get, labels)):
            self._keep(make_phrase(host.sentence[start:], frame, column, labels))
            yield replace(host, sentence=host.sentence[start:], uses=host.uses[start:], weight=_WEIGHT)

    def _names(self, host: TailoredOutline) -> Iterator[_Place]:
        """A phrase may stand for a name, with the article and the noun that go with it."""
        words = [token.text for token in host.sentence]
        for at in host.roles():
            use = host.uses[at]
            nouns = self._nouns_for(use["label"])
            start = at - bool(at and "determiner" in host.sentence[at - 1].kinds)
            end = at + 1 + (not nouns.isdisjoint(words[at + 1 : at + 2]))
            phrases = self._phrases.get(use["label"])
            if phrases and nouns.isdisjoint(words[max(at - 1, 0) : at]):
                yield start, end, use, phrases

    def _nouns(self, host: TailoredOutline, frame: Frame) -> Iterator[_Place]:
        """A phrase may stand for a noun: "the oldest [tower in Rome]"."""
        key = self._domain.table(frame.subject).key
        column = answer_column(frame, self._domain) or ""
        column = column if any(map(self._phrases.get, self._labels.get(column, ()))) else "".join(key[:1])
        if host.roles() or not frame.best or frame.group:
            return
        for label in self._labels.get(column, ())[:1]:
            nouns = self._nouns_for(label)
            places = [at for at, token in enumerate(host.sentence) if token.text in nouns]
            phrases = [phrase for phrase in self._phrases.get(label, ()) if phrase.inner[0].text in nouns]
            if len(places) == 1 and phrases:
                use = {"role": self._domain.slot(column), "column": column, "label": label}
                yield places[0], places[0] + 1, use | {"test": "=", "mode": AND}, phrases

    def _nouns_for(self, label: str) -> set[str]:
        spec = self._domain.classes.get(label)
        table = spec.column.rpartition(".")[0] if spec else ""
        words = {noun(f"{table}.*", self._domain), *self._domain.table(table).words} if table else set()
        return words | {plural(word, self._domain.language) for word in words}


def _is_preamble(kinds: Sequence[str]) -> bool:
    return bool(kinds) and "determiner" not in kinds and "preposition" not in kinds


def _wording(outline: TailoredOutline) -> tuple[str, ...]:
    """The same for examples that differ only in their names."""
    return tuple(
        use["label"] if "label" in use and not isinstance(token, InnerPhrase) else token.text
        for token, use in zip(outline.sentence, outline.uses, strict=True)
    )
