"""The n-gram for any database: sentences with TABLE, COLUMN and VALUE in place of a schema's words."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from random import Random

from askaloud.core.domain import Domain, Speech
from askaloud.grammars.language import Language, load_language
from askaloud.matcher.symbols import SAYS, Question, number_in
from askaloud.parser.linking.stored import Fit
from askaloud.parser.sentence import Token
from askaloud.pipeline.names import make_parser
from askaloud.pipeline.speech.hearing import symbol_sentences
from askaloud.pipeline.speech.schema_classes import COLUMN, TABLE, VALUE
from askaloud.recognizer.counts import UNKNOWN, Counts, is_class
from askaloud.training.cases import Case

Spoken = Sequence[tuple[list[str], float]]  # one database's sentences, each with its weight
_LEAST_DATABASES = 3  # a word from fewer stands for any word that the model lacks
_OWN_SHARE = 0.3  # what a domain's own examples weigh together, beside the shipped sentences
_OTHER_NUMBERS = 0.4  # of a sentence's weight goes to a copy with other numbers, said in other ways


def spoken_lessons(linked: Iterable[tuple[Question, Case]], domain: Domain) -> Spoken:
    language, random = load_language(domain.language), Random(0)
    sentences: list[tuple[list[Token | str], float]] = []
    for question, case in linked:
        sentence = _with_classes(question)
        other = [_another_number(item, language, random) for item in sentence]
        share = _OTHER_NUMBERS * (other != sentence)
        sentences += [(sentence, case.weight * (1 - share)), *[(other, case.weight * share)] * bool(share)]
    return list(symbol_sentences(sentences, make_parser(domain, [])))


def count_spoken(databases: Sequence[Spoken]) -> bytes:
    seen = Counter(word for spoken in databases for word in {word for words, _ in spoken for word in words})
    sentences = (
        ([word if is_class(word) or seen[word] >= _LEAST_DATABASES else UNKNOWN for word in words], weight)
        for spoken in databases
        for words, weight in spoken
    )
    return Counts.of(sentences, Speech().order).to_bytes()


def with_own_sentences(shipped: bytes, spoken: Spoken) -> bytes:
    counts = Counts.from_bytes(shipped)
    own = Counts.of(spoken, counts.order).ngrams
    # A handful of examples must not drown the rest, so none counts as more than a common sentence does.
    scale = min(_OWN_SHARE * sum(counts.ngrams.values()) / max(sum(own.values()), 1), 20)
    merged = {
        ngram: counts.ngrams.get(ngram, 0) + scale * own.get(ngram, 0) for ngram in {**counts.ngrams, **own}
    }
    return Counts(counts.order, merged).to_bytes()


def _another_number(item: Token | str, language: Language, random: Random) -> Token | str:
    """Written examples have few kinds of number, and don't show how any is said."""
    if isinstance(item, str) or not item.written[0].isdecimal() or (number := number_in(item)) is None:
        return item
    speech = language.speech
    if number < 10 and random.random() < 0.7:  # mostly a count, as in "top 3"
        return item
    if number < 10 or random.random() < 0.1:
        mark = language.settings["decimal_mark"]
        return replace(
            item, written=f"{random.randrange(20)}{mark}{random.randrange(1, random.choice((10, 100)))}"
        )
    if 1900 < number < 2100 and random.random() < 0.7:
        drawn = random.randrange(1950, 2035)
    else:  # round, as people's limits are
        drawn = random.randrange(1, random.choice((10, 100, 1000))) * 10 ** random.choice(
            (0, 0, 1, 2, 3, 4, 6)
        )
    said = (
        speech.cardinal(drawn),
        speech.everyday(drawn),
        *[speech.label(str(drawn))] * 2 * (drawn < 10_000),
    )
    return replace(item, written=random.choice(said))


def _with_classes(question: Question) -> list[Token | str]:
    def symbol(at: int) -> Token | str:
        token, cues = question.tokens[at], question.linked.cues[at]
        if number_in(token) is not None or (cues and not token.capitalised):
            return token
        if question.best[at] >= SAYS:
            return TABLE if question.best_table[at] >= question.best_column[at] else COLUMN
        return VALUE if question.fit(at) == Fit.WHOLE else token

    def goes_on_a_name(at: int) -> bool:
        """The words of one name are one member of its class, but "height, weight" are two."""
        if not at or symbols[at] not in (TABLE, COLUMN) or symbols[at] != symbols[at - 1]:
            return False
        return not question.tokens[at].after_pause and question.strength[at - 1 : at + 1].min(0).max() >= SAYS

    symbols = [symbol(at) for at in range(len(question.tokens))]
    return [item for at, item in enumerate(symbols) if not goes_on_a_name(at)]
