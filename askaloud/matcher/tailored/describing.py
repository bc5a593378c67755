"""The phrases that describe the rows asked for. None is filler, however harmless its words are elsewhere.

A phrase describes the rows if it hangs on a word that the frame claims: it follows one ("trains WITH A VIEW")
or stands before one ("a HANDY train"). Small talk hangs on nothing.
"""

from collections.abc import Collection, Iterator

from askaloud.parser.listed_words import listed_words
from askaloud.parser.sentence import Sentence, Token

_ASKING = frozenset(("request", "wish"))
_GRAMMATICAL = frozenset(
    ("function", "be", "have", "negation", "correction", "most", "least", "more", "less", "about")
)
_OF_SMALL_TALK = frozenset(("possessive", "hint_person", "hint_occasion"))


class Descriptions:
    """`claimed` are the positions of the words that the frame does something about.

    `own` are those of the domain's words, some of which examples use with no effect ("ride" for "trip").
    The `unused` among them mostly have an effect, but not in this frame. The `bare` ones name no table or
    column and have no synonyms, so before a noun or after "with" they describe the rows.
    """

    def __init__(
        self,
        sentence: Sentence,
        language: str,
        claimed: Collection[int],
        own: Collection[int] = (),
        unused: Collection[int] = (),
        bare: Collection[int] = (),
    ) -> None:
        self._sentence, self._claimed, self._own, self._unused = sentence, claimed, own, unused
        self._lists = listed_words(language, "syntax")
        self._bare = [at for at in bare if at not in claimed and not self._is(sentence[at], "empty")]

    def unclaimed(self) -> Iterator[range]:
        """Each describing phrase, or word of one, that the frame does nothing about."""
        sentence, at = self._sentence, 0
        hangs = bool(sentence) and self._is(sentence[0], "time lead")
        while at < len(sentence):
            token, end = sentence[at], at + 1
            if at in self._claimed:
                hangs = True
            elif hangs and self._leads(at):
                end = self._end_of(at)
                yield from self._unclaimed_in(range(at, end))
            elif (
                (hangs and self._is_one_more(at))
                or self._is_first_of_two(at)
                or (at in self._bare and self._qualifies(at))
                or self._is_half_of_day(at)
                or (self._is_loose(at) and (self._qualifies(at) or (hangs and self._trails(at))))
            ):
                yield range(at, end)
            elif self._is_loose(at) or (self._is(token, "break") and not self._is(token, "joint")):
                hangs = False
            at = end

    def around(self, words: range) -> range:
        """The words with the lead and the article before them, so that what is left is still a question."""
        start = words.start
        while start and not self._sentence[start].after_pause and start - 1 not in self._claimed:
            before = self._sentence[start - 1]
            if self._is(before, "break") and "preposition" not in before.kinds:
                break
            start -= 1
            if self._leads(start) or "preposition" in before.kinds:
                return range(start, max(words.stop, self._end_of(start, self._claimed)))
        return words

    def _unclaimed_in(self, phrase: range) -> Iterator[range]:
        tokens = self._sentence[phrase.start : phrase.stop]
        loose = [at for at in phrase[1:] if self._is_loose(at) or self._is_half_of_day(at)]
        is_had = self._is(tokens[0], "having") and not any(at in self._claimed for at in phrase)
        loose += [at for at in phrase[1:] if at in self._bare and (is_had or self._qualifies(at))]
        if any(at in self._claimed for at in phrase):
            described = (at for at in loose if self._qualifies(at) or self._trails(at))
            yield from (range(at, at + 1) for at in described)
            return
        gives_a_reason = self._is(tokens[0], "purpose") and any(_OF_SMALL_TALK & set(t.kinds) for t in tokens)
        # "At any time" and "on any day of the week", but not "on any cheap line".
        has_one_noun = len(tokens) == 3 or any("preposition" in token.kinds for token in tokens[3:4])
        lifts_a_limit = has_one_noun and "negation" not in tokens[0].kinds and self._is(tokens[1], "any")
        lacks_a_value = self._is(tokens[0], "time lead") and len(phrase) > 1
        # In "that arrive in Rome" the verb only leads on to the value.
        leads_on = self._is(tokens[0], "relative") and self._goes_on_at(phrase.stop)
        says_something = loose or (any(at in self._unused for at in phrase[1:]) and not leads_on)
        # "On a different line" compares with something that the question doesn't give.
        words = " ".join(token.text for token in tokens[1:])
        lacks_a_value = lacks_a_value or words.startswith(self._lists.get("another", ()))
        if lacks_a_value or (says_something and not gives_a_reason and not lifts_a_limit):
            yield phrase

    def _leads(self, at: int) -> bool:
        token = self._sentence[at]
        is_demanded = "be" in token.kinds and at > 0 and self._is(self._sentence[at - 1], "joint")
        return self._is(token, "lead") or self._is(token, "time lead") or is_demanded

    def _end_of(self, start: int, stops: Collection[int] = ()) -> int:
        for at in range(start + 1, len(self._sentence)):
            token = self._sentence[at]
            if token.after_pause or self._is(token, "break") or self._leads(at) or at in stops:
                return at
        return len(self._sentence)

    def _is_loose(self, at: int) -> bool:
        token = self._sentence[at]
        is_empty = at in self._own or self._is(token, "empty") or self._is(token, "break")
        return not (at in self._claimed or is_empty or token.meanings or _GRAMMATICAL & set(token.kinds))

    def _qualifies(self, at: int) -> bool:
        """Whether it stands where an adjective would."""
        sentence, token = self._sentence, self._sentence[at]
        if not (at + 1 in self._claimed or at + 1 in self._own) or sentence[at + 1].after_pause:
            return False
        if sentence[at + 1].kinds and not sentence[at + 1].meanings:  # "from", which is no noun
            return False
        if at == 0 or token.after_pause:
            is_praise = self._is(token, "praise") and not sentence[at + 1].meanings  # not "good morning"
            return is_praise or not {*_ASKING, "polite"} & set(token.kinds)
        before = sentence[at - 1]
        is_asking = not _ASKING.isdisjoint(token.kinds)
        return "determiner" in before.kinds or (
            not is_asking and (self._leads(at - 1) or at - 1 in self._claimed)
        )

    def _trails(self, at: int) -> bool:
        """Whether it closes a clause straight after a claimed word: "leaving SOON"."""
        token, closes = self._sentence[at], self._end_of(at) == at + 1
        is_polite = not {*_ASKING, "polite"}.isdisjoint(token.kinds)
        follows = at - 1 in self._claimed or at - 1 in self._own
        return closes and follows and not (token.after_pause or is_polite)

    def _is_one_more(self, at: int) -> bool:
        """Whether it is a second thing asked for, and lost: "departures and the DURATIONS"."""
        before = [token for token in self._sentence[max(at - 2, 0) : at] if "determiner" not in token.kinds]
        is_a_noun = (
            not self._sentence[at].kinds and self._end_of(at) == at + 1 and not self._goes_on_at(at + 1)
        )
        return at in self._unused and is_a_noun and any(self._is(token, "and") for token in before[-1:])

    def _is_first_of_two(self, at: int) -> bool:
        """As in "DEPARTURE and arrival times"."""
        words = [n for n in range(at + 1, len(self._sentence)) if "determiner" not in self._sentence[n].kinds]
        if at not in self._unused or len(words) < 2 or not self._is(self._sentence[words[0]], "and"):
            return False
        return words[1] in self._claimed and not self._sentence[words[1]].meanings

    def _goes_on_at(self, at: int) -> bool:
        following = self._sentence[at : at + 1]
        return any(not t.after_pause and ("preposition" in t.kinds or self._leads(at)) for t in following)

    def _is_half_of_day(self, at: int) -> bool:
        beside = self._sentence[max(at - 1, 0) : at + 2]
        return self._is(self._sentence[at], "half of day") and all("speaker" not in t.kinds for t in beside)

    def _is(self, token: Token, kind: str) -> bool:
        return token.text in self._lists.get(kind, ())
