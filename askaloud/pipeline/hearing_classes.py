"""The members of the n-gram's classes, in spoken words."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from askaloud.domain import Domain
from askaloud.errors import RecognizerError
from askaloud.parser import Parser
from askaloud.parser.name_file import decode_names, encode_names
from askaloud.parser.sentence import Name
from askaloud.recognizer.counts import class_symbol
from askaloud.recognizer.language import Members
from askaloud.storage import cached_folder, content_hash

FORMAT = 1


def word_class_symbol(name: str) -> str:
    return class_symbol(f"~{name}")  # apart from an entity class of the same name


def word_classes(parser: Parser) -> dict[str, Members]:
    return {
        word_class_symbol(name): dict.fromkeys(words, 1 / len(words))
        for name, words in parser.word_classes.items()
    }


def name_classes(names: Sequence[Name] | Path, parser: Parser, domain: Domain) -> dict[str, Members]:
    listed = names.read_bytes() if isinstance(names, Path) else encode_names(names)

    def build(folder: Path) -> None:
        (folder / "classes.json").write_text(json.dumps(_weighted(decode_names(listed), parser)))

    folder = cached_folder("spoken", content_hash(listed, domain.language, f"{FORMAT}"), build)
    try:
        return dict(json.loads((folder / "classes.json").read_bytes()))
    except (OSError, ValueError) as error:
        raise RecognizerError(f"The cached names are damaged: remove {folder}.") from error


def _weighted(names: Iterable[Name], parser: Parser) -> dict[str, Members]:
    """Every value of a class is as likely as the next, whether or not an example has it.

    Among the ways to say one value, short ones are the likelier: a name before its spelled code.
    """
    ways: defaultdict[str, defaultdict[object, dict[str, float]]] = defaultdict(lambda: defaultdict(dict))
    for name in names:
        for phrase in parser.spoken_name(name):
            ways[name.label][name.value][phrase] = len(phrase.split()) ** -2
    classes: dict[str, Members] = {}
    for label, values in ways.items():
        members: defaultdict[str, float] = defaultdict(float)
        for weights in values.values():
            total = sum(weights.values()) * len(values)
            for phrase, weight in weights.items():
                members[phrase] += weight / total
        classes[class_symbol(label)] = members
    return classes
