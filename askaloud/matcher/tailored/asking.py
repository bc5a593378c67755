"""What a sentence asks for: the noun in "which LINES", "list the late TRAINS" or "and what are the PRICES".

The trees are told of it, and the frame should show what examples with that noun show. So a question is not
answered with another table's rows, and the second of two questions is not lost.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise, takewhile

from askaloud.core.conditions import columns_of
from askaloud.core.domain import Domain, join_pairs
from askaloud.core.frame import Frame, table_of
from askaloud.core.nouns import noun, plural
from askaloud.matcher.reading import Refusal
from askaloud.matcher.tailored.outline import NONE, TailoredOutline
from askaloud.matcher.tailored.vocabulary import Vocabulary
from askaloud.parser.listed_words import listed_words
from askaloud.parser.sentence import Sentence, Token, as_written

# A noun that is asked for -> what its examples show (a column, or a table for its rows) -> their share.
Answers = Mapping[str, Mapping[str, float]]

_LEAST_EXAMPLES = 10  # with fewer, a noun may mean more than they show, and an answer may be a slip
_SLIPS = 0.05  # a greater share of a noun's examples is no slip, however few they are
_MOSTLY = 0.5  # a noun with this share for one table's rows is that table's


@dataclass(frozen=True, slots=True)
class Ask:
    clause: range
    nouns: tuple[str, ...]  # of tables and columns, the head last; "how long" and its like count as nouns
    is_explicit: bool  # a question or a request, where a wish or a bare phrase may only set the scene
    counts: bool = False  # "how many"


class Asks:
    """Finds them in a sentence."""

    def __init__(self, domain: Domain, vocabulary: Vocabulary) -> None:
        self._domain, self._vocabulary = domain, vocabulary
        self._lists = listed_words(domain.language, "syntax")
        tables = table_names(domain)
        self._named = {word: {table} for word, table in tables.items()}  # noun -> its tables and columns
        for word, sets in vocabulary.words.items():
            for name in tables.keys() & sets:  # a set with a table's noun for its name holds its synonyms
                self._named.setdefault(word, set()).add(tables[name])
        for column, spec in domain.columns.items():
            for name in spec.words or [noun(column, domain)]:
                for word in (name, plural(name, domain.language)):
                    self._named.setdefault(word, set()).add(column)

    def find(self, sentence: Sentence) -> list[Ask]:
        starts = [0, *(at for at in range(1, len(sentence)) if self._opens(sentence, at))]
        return [self._ask(sentence, range(*ends)) for ends in pairwise([*starts, len(sentence)])]

    def facts(self, sentence: Sentence) -> frozenset[str]:
        asks = [ask for ask in self.find(sentence) if ask.nouns]
        heads = [ask.nouns[-1] for ask in [ask for ask in asks if ask.is_explicit] or asks]
        sets = [f"@{name}" for word in heads for name in self._vocabulary.words.get(word, ())]
        return frozenset(f"asks for {symbol}" for symbol in (*heads, *sets))

    def answers(self, outlines: Iterable[TailoredOutline]) -> dict[str, dict[str, float]]:
        counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
        examples: Counter[str] = Counter()
        for outline in outlines:
            for word in {word for ask in self._explicit(outline.sentence) for word in ask.nouns}:
                counts[word].update(_shown(outline) or [outline.subject])
                examples[word] += 1
        return {
            word: {
                shown: round(count / total, 3)
                for shown, count in sorted(counts[word].items())
                if count >= min(_LEAST_EXAMPLES, _SLIPS * total)
            }
            for word, total in sorted(examples.items())
            if total >= _LEAST_EXAMPLES
        }

    def are_answered(self, outline: TailoredOutline, answers: Answers) -> bool:
        """Whether the outline shows what each clause asks for."""
        asks = self._explicit(outline.sentence)
        is_a_count = outline.whole.get("aggregate 1") == "count" and any(ask.counts for ask in asks)

        def is_answered(ask: Ask) -> bool:
            if is_a_count and not ask.counts:  # "tell me how many", but not "how many, and which"
                return ask is asks[0] and not ask.nouns
            known = [word for word in ask.nouns if word in answers]
            return not known or any(self._is_given(word, answers[word], outline) for word in known)

        counts_twice = is_a_count and sum(ask.counts for ask in asks) > max(len(_shown(outline)), 1)
        return not counts_twice and all(map(is_answered, asks))

    def second_question(self, sentence: Sentence) -> Refusal | None:
        """The refusal that names the last of several questions."""
        asks = [ask for n, ask in enumerate(self._explicit(sentence)) if n or ask.nouns]
        if len(asks) < 2:
            return None
        start = asks[-1].clause.start
        reason = f"I can answer one question at a time. Ask '{as_written(sentence[start:])}' next."
        return Refusal(
            "one_question_at_a_time", reason, sentence[start - self._follows_and(sentence, start) :]
        )

    def asks_on_for_more(self, sentence: Sentence, subject: str) -> bool:
        """Whether it goes on with a question about another table: "only those, and which DRIVERS"."""
        later = (ask for ask in self._explicit(sentence) if ask.clause.start > 1 and ask.nouns)
        return any(
            self._follows_and(sentence, ask.clause.start)
            and subject not in self._named.get(ask.nouns[-1], ())
            for ask in later
        )

    def nouns_left_out(self, sentence: Sentence, frame: Frame) -> Iterator[int]:
        """Where "with their DRIVERS" or "FARES and times" names something that the answer has nothing of."""
        for at in (at for at, token in enumerate(sentence) if self.is_a_noun(token)):
            start = at - (at > 1 and "determiner" in sentence[at - 2].kinds)  # "the GROUND transport"
            before = [word for word in sentence[max(start - 3, 0) : start] if "determiner" not in word.kinds]
            is_had = any(word.text in self._lists.get("having", ()) for word in before[-1:])
            is_the_speakers = any("speaker" in word.kinds for word in before)
            is_first_of_two = self._follows_and(sentence, at + 2) and self.is_a_noun(sentence[at + 2])
            is_wanted = (is_had and not is_the_speakers) or is_first_of_two
            is_lost = is_wanted and self._named[sentence[at].text].isdisjoint(self._touched_by(frame))
            if is_lost or self._is_listed_in_vain(sentence, at, frame):
                yield at

    def is_a_noun(self, token: Token) -> bool:
        return token.text in self._named and not token.meanings and "function" not in token.kinds

    def named_by(self, token: Token) -> set[str]:
        """The tables and columns that it is a noun for."""
        return self._named[token.text] if self.is_a_noun(token) else set()

    def _explicit(self, sentence: Sentence) -> list[Ask]:
        return [ask for ask in self.find(sentence) if ask.is_explicit]

    def _is_listed_in_vain(self, sentence: Sentence, at: int, frame: Frame) -> bool:
        """Whether it is an early one of several columns that are asked for: "START, end and length of"."""
        rest = takewhile(
            lambda n: not (sentence[n - 1].meanings or "preposition" in sentence[n - 1].kinds),
            range(at + 1, len(sentence)),
        )
        named = self._named[sentence[at].text]
        is_lost = any("." in name for name in named) and named.isdisjoint(columns_of(frame))
        return bool(frame.show) and is_lost and any(self._follows_and(sentence, n) for n in rest)

    def _touched_by(self, frame: Frame) -> set[str]:
        """The columns that the answer tests or shows, those that they refer to, and the tables of all."""
        domain, subject = self._domain, self._domain.table(frame.subject)
        columns = {*columns_of(frame), *subject.show, *subject.key}
        columns |= {domain.column(name).target for name in columns}
        pairs = [pair for join in domain.joins for pair in join_pairs(join) if not columns.isdisjoint(pair)]
        columns = columns.union(*pairs)
        return {frame.subject, *columns, *map(table_of, columns)}

    def _is_given(self, word: str, shares: Mapping[str, float], outline: TailoredOutline) -> bool:
        if shares.get(outline.subject, 0) >= _MOSTLY:  # any column comes with the rows that it belongs to
            return True
        named = self._named.get(word, set())
        if shown := _shown(outline):
            return any(column in shares or column.removesuffix(".*") in named for column in shown)
        beside = map(table_of, self._domain.table(outline.subject).show)
        return outline.subject in shares or not named.isdisjoint((outline.subject, *beside))

    def _opens(self, sentence: Sentence, at: int) -> bool:
        token = sentence[at]
        is_joined = token.after_pause or self._follows_and(sentence, at)
        if token.text in self._lists.get("relative", ()):  # "and which cost under ten" describes the rows
            return is_joined and "question" in token.kinds and not any(t.meanings for t in sentence[at:])
        if token.text in self._lists.get("asking alone", ()):  # "my aunt who ..."
            return is_joined
        return "question" in token.kinds or (is_joined and "request" in token.kinds)

    def _follows_and(self, sentence: Sentence, at: int) -> bool:
        return 0 < at < len(sentence) and sentence[at - 1].text in self._lists.get("and", ())

    def _ask(self, sentence: Sentence, clause: range) -> Ask:
        """Its nouns are among the first words that are not just the language's."""
        words = sentence[clause.start : clause.stop]
        opening = " ".join(token.text for token in words[:2])
        if opening in self._lists.get("asking for more", ()):
            return Ask(clause, (opening,), True)
        lead = list(takewhile(lambda token: token.kinds and not self.is_a_noun(token), words))
        phrase = list(takewhile(lambda t: "function" not in t.kinds or t.meanings, words[len(lead) :]))
        nouns: list[str] = []
        for token in phrase:
            if self.is_a_noun(token):
                nouns.append(token.text)
            elif token.meanings:  # the nouns so far only said what kind of value it is: "class C"
                nouns = []
            elif nouns:
                break
        nouns = [token.text for token in lead if token.text in self._lists.get("asking alone", ())] or nouns
        is_asked = any({"question", "request"} & set(token.kinds) for token in lead)
        is_one_of_two = not lead and self._follows_and(sentence, clause.stop)  # "trains to Bonn and what ..."
        counts = any("count" in token.kinds for token in (*lead, *phrase))
        return Ask(clause, tuple(nouns), is_asked or is_one_of_two, counts)


def table_names(domain: Domain) -> dict[str, str]:
    """Each table by its noun, for one row and for several."""
    names = {table: noun(f"{table}.*", domain) for table in domain.tables}
    return {word: table for table, name in names.items() for word in (name, plural(name, domain.language))}


def _shown(outline: TailoredOutline) -> list[str]:
    return [label for name, label in outline.whole.items() if name.startswith("show ") and label != NONE]
