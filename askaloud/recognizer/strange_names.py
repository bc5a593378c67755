"""Names that the database lacks, to be listened for wherever one of its own names can stand.

Among the common words a name is too unlikely to win against a known one that sounds much the same. Making all
those words likelier would turn "Tampa" into "tamper", so names are a class of their own.
"""

from collections.abc import Container

from askaloud.recognizer.language_model import FLATTENING, LanguageModel, Members, normalised
from askaloud.recognizer.vosk_lexicon import VoskLexicon

WORDS_SIFTED = 3  # times the background: most towns are not among the 20,000 commonest words
MOST_PHRASES = 3000  # each makes the graph larger, and the rest are seldom names
# Where all the single words weigh 1.
PHRASES_WEIGHT, STRANGERS_WEIGHT = 0.5, 0.8
PLAIN_WORDS = 0.2  # the likeness of a phrase or a listed stranger that has only ordinary words: "long island"
LEAST_PROPER = 0.1  # the mean likeness of a class's members. So low, since many firms have ordinary words.
MOST_SAMPLED = 500  # members of a class, which are enough to tell its kind


def proper_classes(language: LanguageModel) -> list[str]:
    """Those whose members are proper names."""

    def is_proper(members: Members) -> bool:
        sample = list(members)[:: len(members) // MOST_SAMPLED + 1]
        return sum(_likeness(language, name) for name in sample) > LEAST_PROPER * len(sample)

    return [symbol for symbol in sorted(language.open_classes) if is_proper(language.classes[symbol])]


def strange_names(language: LanguageModel, lexicon: VoskLexicon, known: Container[str]) -> Members:
    """`known` has the domain's own words and names."""
    ours = [name for symbol in proper_classes(language) for name in language.classes[symbol]]
    if not ours or not language.background:
        return {}
    in_names = {word for name in ours for word in name.split()}
    alike = lexicon.phrases_like(ours)
    phrases = [
        phrase
        for phrase in sorted(alike, key=lambda phrase: -alike[phrase])
        if not all(word in known or word in in_names for word in phrase.split())
    ]
    names: dict[str, float] = {}
    for frequencies, least_likeness, weight in (
        (lexicon.commonest(WORDS_SIFTED * language.background), 0, 1),
        ({phrase: alike[phrase] for phrase in phrases[:MOST_PHRASES]}, PLAIN_WORDS, PHRASES_WEIGHT),
        (dict.fromkeys(language.strangers, 1.0), PLAIN_WORDS, STRANGERS_WEIGHT),
    ):
        weights = {
            name: likeness * frequency**FLATTENING
            for name, frequency in frequencies.items()
            if name not in known and (likeness := max(_likeness(language, name), least_likeness))
        }
        for name, share in normalised(weights).items():
            names[name] = names.get(name, 0) + weight * share
    return normalised(names)


def _likeness(language: LanguageModel, phrase: str) -> float:
    likeness = language.likeness_to_a_name
    return max(map(likeness, phrase.split())) if likeness else 0
