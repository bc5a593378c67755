"""The members of the three classes that the n-gram for any database is grown over."""

from collections import Counter
from collections.abc import Container, Iterator, Mapping, Sequence

from askaloud.grammars.language import load_language
from askaloud.grammars.lexicon import Lexicon, load_lexicon
from askaloud.parser import Parser
from askaloud.parser.linking.catalog import ROWS, TERM, Catalog
from askaloud.recognizer.counts import class_symbol
from askaloud.recognizer.language_model import Members, normalised
from askaloud.survey.wording import Wording, load_wording

TABLE, COLUMN, VALUE = "~table", "~column", "~value"
_PART_OF_A_NAME = 0.3  # people say "price" for unit_price, though less often than the whole
_OTHER_WORDS = 0.3  # all the synonyms and derived forms of a word together, where the word itself has 1
_AS_A_VERB = 0.3  # "rated" for rating and "supplied" for supplier, all together


def schema_classes(catalog: Catalog, named: Mapping[str, Members], parser: Parser) -> dict[str, Members]:
    """`named` are the domain's classes of names. Each is as likely as the next, whatever its size."""
    wording, lexicon = load_wording(catalog.domain.language), load_lexicon(catalog.domain.language)
    light = load_language(catalog.domain.language).lists("name_words")["light"]
    weights: dict[str, Counter[str]] = {TABLE: Counter(), COLUMN: Counter(), VALUE: Counter()}
    for item in catalog.items:
        members = weights[{ROWS: TABLE, TERM: VALUE}.get(item.holds, COLUMN)]
        for words, weight in (way for name in item.names for way in _ways_to_say(name, light, lexicon)):
            for form in _in_both_numbers(" ".join(words), wording, lexicon):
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


def _ways_to_say(
    name: Sequence[str], light: Container[str], lexicon: Lexicon
) -> Iterator[tuple[Sequence[str], float]]:
    """`light` words, such as "id", have no synonyms worth hearing: nobody says "Idaho" for it."""
    yield name, 1
    if name[1:]:
        yield from ((part, _PART_OF_A_NAME) for part in (name[:1], name[1:], name[-1:]))
    for word in (word for word in name if word not in light):
        related = lexicon.related(word)
        others = [other for other, how in related.items() if how in ("same", "derived")]
        kin = (*lexicon.form(word).bases, *(other for other in others if related[other] == "derived"))
        verbs = [past for base in dict.fromkeys(kin) for past in lexicon.past_forms(base)]
        for ways, weight in ((others, _OTHER_WORDS), (verbs, _AS_A_VERB)):
            yield from ((way.split("_"), weight / len(ways) / len(name)) for way in ways)


def _in_both_numbers(phrase: str, wording: Wording, lexicon: Lexicon) -> list[str]:
    singular = wording.singular(phrase)
    plural = wording.plural(singular)
    # "Delegate" is a verb first, and yet has a plural.
    one, many = (lexicon.form(form.split()[-1]) for form in (phrase, plural))
    is_counted = one.part in ("n", "") or many.inflection
    return list(dict.fromkeys((phrase, singular, plural) if is_counted else [phrase]))
