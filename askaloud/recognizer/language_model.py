"""The class-based language model: n-grams over words and classes, and the members of each class."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from askaloud.recognizer.counts import END, UNKNOWN, Counts, is_class
from askaloud.recognizer.ngram import NgramModel, estimate
from askaloud.support.storage import content_hash

Members: TypeAlias = Mapping[str, float]  # each phrase of a class, and its probability within the class

# Where a name can stand, so can one that the database lacks: this often for each time that it is known.
UNKNOWN_NAME_SHARE = 0.08
# Where a rare word stood, the next speaker may well use a new one.
RARE_COUNT, UNKNOWN_WORD_SHARE = 2, 0.5
# The words that matter in the background are names, which are rare in general text.
FLATTENING = 0.5
STRANGERS_WEIGHT = 0.8  # of all the listed strangers together, where the common words weigh 1


@dataclass(frozen=True, slots=True)
class LanguageModel:
    """What a recognizer should expect to hear."""

    counts: bytes  # from `Counts.to_bytes`
    classes: Mapping[str, Members]  # by class symbol
    open_classes: frozenset[str] = frozenset()  # those for which a speaker may say an unlisted name
    order: int = 3  # of the n-gram that guides the search
    rescoring_order: int = 3  # of the one that ranks what the search found
    background: int = 20_000  # how many common words outside the domain can be heard for what they are
    strangers: tuple[str, ...] = ()  # phrases outside the domain that are likelier than common words
    # Ways to say a word that Vosk's lexicon lacks, in words that it has: "i d's" for "ids".
    sounds: Mapping[str, Sequence[str]] = field(default_factory=dict)
    likeness_to_a_name: Callable[[str], float] | None = None  # of a word, from 0 to 1

    def key(self) -> str:
        settings = (
            sorted(self.open_classes),
            self.order,
            self.rescoring_order,
            self.background,
            self.strangers,
            self.sounds,
            bool(self.likeness_to_a_name),  # what it says follows from the language
        )
        return content_hash(self.counts, repr(self.classes), repr(settings))

    def models(self) -> tuple[NgramModel, NgramModel]:
        """The n-grams for the search and for rescoring.

        In the first, no history reaches back past a class. The search graph then needs each class's members
        just once, however many there are and wherever they can stand.
        """
        counts = Counts.from_bytes(self.counts).shortened(max(self.order, self.rescoring_order))
        rare = [word for word, n in counts.totals().items() if n <= RARE_COUNT and not is_class(word)]
        shares = dict.fromkeys(set(rare) - {END}, UNKNOWN_WORD_SHARE)
        counts = counts.with_unknowns(shares | dict.fromkeys(self.open_classes, UNKNOWN_NAME_SHARE))
        search = counts.shortened(self.order, stop_at_classes=True)
        return estimate(search, self.classes), estimate(counts.shortened(self.rescoring_order), self.classes)

    def vocabulary(self, model: NgramModel) -> set[str]:
        """The domain's own words and names."""
        return {ngram[0] for ngram in model.probabilities if len(ngram) == 1}.union(*self.classes.values())

    def with_background(self, model: NgramModel, frequencies: Mapping[str, float]) -> dict[str, Members]:
        """The classes, and UNKNOWN as one more: the commonest words that the domain does not have."""
        known = self.vocabulary(model)
        others = sorted((word for word in frequencies if word not in known), key=lambda w: -frequencies[w])
        common = normalised({word: frequencies[word] ** FLATTENING for word in others[: self.background]})
        strangers = [phrase for phrase in self.strangers if phrase not in known]
        for phrase in strangers:
            common[phrase] = common.get(phrase, 0) + STRANGERS_WEIGHT / len(strangers)
        return {**self.classes, UNKNOWN: normalised(common)}


def normalised(weights: Mapping[str, float]) -> dict[str, float]:
    total = sum(weights.values())
    return {phrase: weight / total for phrase, weight in weights.items()}
