"""A domain's recognizer: its n-gram counts from training, and its names from the database as it is now."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from askaloud.core.domain import Domain
from askaloud.grammars.language import load_language
from askaloud.grammars.lexicon import has_lexicon
from askaloud.parser import Parser
from askaloud.parser.linking.catalog import Catalog
from askaloud.parser.sentence import Name, Token
from askaloud.pipeline.speech.hearing_classes import (
    name_classes,
    stranger_phrases,
    word_class_symbol,
    word_classes,
)
from askaloud.pipeline.speech.kindred import likeness_to_a_name
from askaloud.pipeline.speech.schema_classes import schema_classes
from askaloud.recognizer.audio import RATE, Audio
from askaloud.recognizer.counts import Counts, class_symbol
from askaloud.recognizer.engine import find_engine
from askaloud.recognizer.hypothesis import Hypothesis
from askaloud.recognizer.language_model import LanguageModel
from askaloud.recognizer.recognizer import Recognizer
from askaloud.recognizer.respelling import respell
from askaloud.recognizer.stream import Stream
from askaloud.support.errors import RecognizerError


class Hearing:
    """Threads may share it. With no `engine`, Vosk serves if its model is there."""

    def __init__(
        self,
        domain: Domain,
        counts: bytes,
        names: Sequence[Name] | Path,
        parser: Parser,
        engine: str | None = None,
        catalog: Catalog | None = None,
    ) -> None:
        """With a `catalog`, the counts are over the classes that any database has."""
        chosen, speech = find_engine(engine, domain.language), domain.speech
        named, kindred = name_classes(names, counts, parser, domain)
        named = schema_classes(catalog, named, parser) if catalog else named
        classes = named | word_classes(parser)
        language = LanguageModel(
            counts,
            classes,
            frozenset(named),
            speech.order,
            speech.rescoring_order,
            speech.background,
            tuple(dict.fromkeys((*stranger_phrases(domain), *kindred))),
            load_language(domain.language).lists("sounds"),
            partial(likeness_to_a_name, language=domain.language) if has_lexicon(domain.language) else None,
        )
        self.recognizer = Recognizer(language, chosen)
        self.engine, self.scorer = chosen.name, self.recognizer.scorer

    def hear(self, audio: Audio) -> tuple[Hypothesis, ...]:
        """The N-best list for a whole recording, best first; empty if nothing was said."""
        return self.recognizer.hear(audio)

    def listen(self, audio: Audio) -> Iterator[tuple[Hypothesis, ...]]:
        """The list of `hear`, then better ones, each of which costs another pass over the recording."""
        return self.recognizer.listen(audio)

    def stream(self, rate: int = RATE, channels: int = 1) -> Stream:
        """Begin one turn of live audio."""
        return self.recognizer.stream(rate, channels)

    def close(self) -> None:
        self.recognizer.close()


def count_ngrams(
    sentences: Iterable[tuple[Sequence[Token | str], float]],
    parser: Parser,
    domain: Domain,
    names: Iterable[tuple[str, Token]] = (),
) -> bytes:
    """Count weighted sentences, in which a `str` is the label of the entity class that stood there.

    `names` are those that people said, each after its class's label.
    """
    members: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for label, token in names:
        members[class_symbol(label)][" ".join(parser.spoken(token.written))] += 1
    order = max(domain.speech.order, domain.speech.rescoring_order)
    return replace(Counts.of(symbol_sentences(sentences, parser), order), members=members).to_bytes()


def symbol_sentences(
    sentences: Iterable[tuple[Sequence[Token | str], float]], parser: Parser
) -> Iterable[tuple[list[str], float]]:
    """Each sentence in spoken words, twice at half its weight: as it is, and with word classes in its values.

    The second teaches that any month can stand where one did. The first keeps "first class" likelier than
    "ninth class".
    """
    symbols = {word: word_class_symbol(name) for name, words in parser.word_classes.items() for word in words}
    spoken = cache(parser.spoken)
    for sentence, weight in sentences:
        literal, general = [], []
        for item in _as_written(sentence):
            words = [class_symbol(item)] if isinstance(item, str) else spoken(item.written)
            literal += words
            general += (
                [symbols.get(w, w) for w in words] if isinstance(item, Token) and item.meanings else words
            )
        yield from ((literal, weight / 2), (general, weight / 2))


def respelled_names(names: Sequence[Name], parser: Parser, domain: Domain) -> dict[str, str]:
    """The names that the acoustic model can't pronounce, each with the words that it listens for instead."""
    try:
        lexicon = find_engine(None, domain.language).lexicon()
    except RecognizerError:  # no acoustic model for this language, so the domain is typed only
        return {}
    alias = cache(lambda word: " ".join(respell(word, lexicon)))
    respelled = {}
    for name in names:
        words = next(iter(parser.spoken_name(name)), "").split()
        if not words or not all(word in lexicon for word in words):
            aliases = list(map(alias, words))
            respelled[name.phrase] = " ".join(aliases) if aliases and all(aliases) else ""
    return respelled


def _as_written(sentence: Sequence[Token | str]) -> Iterator[Token | str]:
    """The parser makes "i would" of "i'd", and both tokens hold what was written: keep one."""
    for before, item in zip((None, *sentence), sentence, strict=False):
        if (
            isinstance(before, Token)
            and isinstance(item, Token)
            and before.written == item.written
            and before.text != item.text
        ):
            continue
        yield item
