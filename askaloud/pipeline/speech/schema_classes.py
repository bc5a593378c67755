"""The members of the three classes that the n-gram for any database is grown over."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from askaloud.grammars.lexicon import Lexicon, load_lexicon
from askaloud.parser import Parser
from askaloud.parser.linking.catalog import ROWS, TERM, Catalog
from askaloud.recognizer.counts import class_symbol
from askaloud.recognizer.language_model import Members, normalised
from askaloud.survey.wording import load_wording

TABLE, COLUMN, VALUE = "~table", "~column", "~value"
_PART_OF_A_NAME = 0.3  # people say "price" for unit_price, though less often than the whole
_OTHER_WORDS = 0.3  # all the synonyms and derived forms of a word together, where the word itself has 1


def schema_classes(catalog: Catalog, named: Mapping[str, Members], parser: Parser) -> dict[str, Members]:
    """`named` are the domain's classes of names. Each is as likely as the next, whatever its size."""
    wording, lexicon = load_wording(catalog.domain.language), load_lexicon(catalog.domain.language)
    weights: dict[str, Counter[str]] = {TABLE: Counter(), COLUMN: Counter(), VALUE: Counter()}
    for item in catalog.items:
        members = weights[{ROWS: TABLE, TERM: VALUE}.get(item.holds, COLUMN)]
        for words, weight in (way for name in item.names for way in _ways_to_say(name, lexicon)):
            singular = wording.singular(phrase := " ".join(words))
            counted = lexicon.form(words[-1]).part in ("n", "")
            for form in dict.fromkeys((phrase, singular, wording.plural(singular)) if counted else [phrase]):
                # "mpg" is to come back as the linker knows it. The engine finds how it sounds.
                spoken = " ".join(
                    word if word.isalpha() else " ".join(parser.spoken(word)) for word in form.split()
                )
                if spoken := " ".join(spoken.split()):
                    members[spoken] += weight / len(item.names)  # type: ignore[assignment]
    for phrases in named.values():
        weights[VALUE].update(phrases)
    # A class needs a member, and a database of numbers alone has no value to say.
    return {class_symbol(name): normalised(members or weights[TABLE]) for name, members in weights.items()}


def _ways_to_say(name: Sequence[str], lexicon: Lexicon) -> Iterator[tuple[Sequence[str], float]]:
    yield name, 1
    if name[1:]:
        yield from ((part, _PART_OF_A_NAME) for part in (name[:1], name[1:], name[-1:]))
    for word in name:
        others = [other for other, how in lexicon.related(word).items() if how in ("same", "derived")]
        yield from ((other.split("_"), _OTHER_WORDS / len(others) / len(name)) for other in others)
