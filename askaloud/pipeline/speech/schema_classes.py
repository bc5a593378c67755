"""The members of the three classes that the n-gram for any database is grown over."""

from collections import Counter
from collections.abc import Mapping

from askaloud.parser import Parser
from askaloud.parser.linking.catalog import ROWS, TERM, Catalog
from askaloud.recognizer.counts import class_symbol
from askaloud.recognizer.language_model import Members, normalised
from askaloud.survey.wording import load_wording

TABLE, COLUMN, VALUE = "~table", "~column", "~value"
_PART_OF_A_NAME = 0.3  # people say "price" for unit_price, though less often than the whole


def schema_classes(catalog: Catalog, named: Mapping[str, Members], parser: Parser) -> dict[str, Members]:
    """`named` are the domain's classes of names. Each is as likely as the next, whatever its size."""
    wording = load_wording(catalog.domain.language)
    weights: dict[str, Counter[str]] = {TABLE: Counter(), COLUMN: Counter(), VALUE: Counter()}
    for item in catalog.items:
        members = weights[{ROWS: TABLE, TERM: VALUE}.get(item.holds, COLUMN)]
        for name in item.names:
            parts = [
                (name[start:end], _PART_OF_A_NAME)
                for start, end in ((0, 1), (1, None), (-1, None))
                if name[1:]
            ]
            for words, weight in ((name, 1), *parts):
                singular = wording.singular(" ".join(words))
                for form in dict.fromkeys((" ".join(words), singular, wording.plural(singular))):
                    if spoken := " ".join(parser.spoken(form)):
                        members[spoken] += weight / len(item.names)  # type: ignore[assignment]
    for phrases in named.values():
        weights[VALUE].update(phrases)
    # A class needs a member, and a database of numbers alone has no value to say.
    return {class_symbol(name): normalised(members or weights[TABLE]) for name, members in weights.items()}
