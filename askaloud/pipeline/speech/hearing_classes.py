"""The members of the n-gram's classes, in spoken words."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from askaloud.core.domain import Domain
from askaloud.grammars.language import load_language
from askaloud.parser import Parser
from askaloud.parser.name_file import decode_names, encode_names
from askaloud.parser.sentence import Name
from askaloud.pipeline.speech.kindred import kindred_words
from askaloud.pipeline.word_lists import word_list
from askaloud.recognizer.counts import Counts, class_symbol
from askaloud.recognizer.language_model import Members, normalised
from askaloud.support.storage import cached_folder, content_hash

FORMAT = 5  # part of the cache's key: raise it when the classes are built differently
CODE_WEIGHT = 0.2  # a name is said more often than its code is spelled
LONG_FORM_WEIGHT = 0.25  # and more often alone than with something after it
ABBREVIATED_WEIGHT = 0.001  # least of all with two letters that are only ever written: "columbus oh"
# Of a class's probability, what the examples may share out. A name that they lack keeps the rest of its own.
MOST_BY_EXAMPLES = 0.6


def word_class_symbol(name: str) -> str:
    return class_symbol(f"~{name}")  # apart from an entity class of the same name


def word_classes(parser: Parser) -> dict[str, Members]:
    return {
        word_class_symbol(name): dict.fromkeys(words, 1 / len(words))
        for name, words in parser.word_classes.items()
    }


def stranger_phrases(domain: Domain) -> tuple[str, ...]:
    """Names that people are likely to say, and that the database may lack."""
    if not domain.speech.strangers:
        return ()
    lists = word_list(domain.folder / domain.speech.strangers)
    phrases = (phrase.lower() for key, phrases in lists for phrase in phrases or [key])
    return tuple(" ".join(phrase.split()) for phrase in phrases)


def name_classes(
    names: Sequence[Name] | Path, counts: bytes, parser: Parser, domain: Domain
) -> tuple[dict[str, Members], list[str]]:
    """The domain's classes of names, and other words of their kinds."""
    listed = names.read_bytes() if isinstance(names, Path) else encode_names(names)

    def build(folder: Path) -> None:
        said = Counts.from_bytes(counts).members
        classes = {
            symbol: _as_often_as_said(members, said.get(symbol, {}))
            for symbol, members in _weighted(decode_names(listed), parser).items()
        }
        kindred = kindred_words(classes.values(), domain.language)
        (folder / "classes.json").write_text(json.dumps([classes, kindred]))

    grammars = load_language(domain.language).fingerprint  # they say how figures and abbreviations are spoken
    folder = cached_folder("spoken", content_hash(listed, counts, grammars, f"{FORMAT}"), build)
    classes, kindred = json.loads((folder / "classes.json").read_bytes())
    return classes, kindred


def _as_often_as_said(members: Members, said: Mapping[str, int]) -> Members:
    """A few examples move a large class little."""
    total = sum(said.get(phrase, 0) for phrase in members)
    each = MOST_BY_EXAMPLES / (total + len(members))
    return {
        phrase: (1 - each * total) * even + each * said.get(phrase, 0) for phrase, even in members.items()
    }


def _weighted(names: Iterable[Name], parser: Parser) -> dict[str, Members]:
    """Every name of a class is as likely as the next."""
    ways: defaultdict[tuple[str, object], dict[str, float]] = defaultdict(dict)  # to say each value
    for name in names:
        for phrase in parser.spoken_name(name):
            ways[name.label, name.value][phrase] = CODE_WEIGHT if name.code else 1
    weights: defaultdict[str, dict[str, float]] = defaultdict(dict)
    for (label, _), phrases in ways.items():
        for phrase, weight in phrases.items():
            words = phrase.split()
            if any(" ".join(words[:length]) in phrases for length in range(1, len(words))):
                weight *= ABBREVIATED_WEIGHT if len(words[-1]) == 2 else LONG_FORM_WEIGHT
            # Of two spellings that sound alike, "northwest" is to win over "north west".
            weights[class_symbol(label)][phrase] = weight / len(words) ** 0.5
    return {symbol: normalised(members) for symbol, members in weights.items()}
