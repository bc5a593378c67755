"""Accounting for "not": a frame that passes over one answers the opposite question."""

import re
from collections.abc import Callable, Iterator, Mapping

from askaloud.matcher.claims import Claim
from askaloud.matcher.tailored.clauses import clause_around
from askaloud.matcher.tailored.effects import REACH, SIDES, Gap, Links
from askaloud.matcher.tailored.outline import AND, BACK, NOT, SCRAPPED, TailoredOutline
from askaloud.matcher.tailored.placing import Places
from askaloud.parser.listed_words import listed_words
from askaloud.parser.sentence import Sentence, Token

_BY_ITSELF = 0.4  # a word that gives a condition this often needs no negation for it
_ALL_THE_SAME = 0.7  # a condition as likely as this with the negation left out does not depend on it
_ANOTHER = 0.05  # and one that is less likely than this without the negation is owed to it
_HAS_SOME = re.compile(r"\S+ (> 0|known)")  # a global label that says that there is such a thing
_PERSONAL = frozenset(("speaker", "possessive"))


class Negations:
    """Those of one outline. Each must negate a value, turn a bound round, correct, or stand in an aside."""

    def __init__(
        self,
        outline: TailoredOutline,
        places: Places,
        language: str,
        links: Links,
        is_own: Callable[[Token], bool],
    ) -> None:
        self._outline, self._places, self._links, self._is_own = outline, places, links, is_own
        self._sentence, self._uses, self._roles = outline.sentence, outline.uses, outline.roles()
        self._lists = listed_words(language, "syntax")

    def lost(self) -> Iterator[Gap]:
        for at, token in enumerate(self._sentence):
            is_one = "negation" in token.kinds or self._opens_an_exception(at)
            if is_one and not self._denies_nothing(at) and (words := self._lost_with(at)):
                yield Claim.NEGATION, words

    def _opens_an_exception(self, at: int) -> bool:
        """ "Other than", or the "but" of "any line but X". Not so "leave out OF"."""
        words = [token.text for token in self._sentence]
        if self._is(at, "but"):
            follows_any = any(word.startswith(tuple(self._lists["any"])) for word in words[:at])
            has_an_article = at + 2 in self._roles and "determiner" in self._sentence[at + 1].kinds
            is_wanted = self._is(at + 2 + has_an_article, "after a wish")  # "but mornings ONLY"
            return (has_an_article or (follows_any and at + 1 in self._roles)) and not is_wanted
        return " ".join(words[at : at + 2]) in self._lists.get("exception", ()) and not self._is(at + 2, "of")

    def _denies_nothing(self, at: int) -> bool:
        """As in "isn't there", "I don't care" and "Rome, no, Bonn". After "no A", "no B" corrects nothing."""
        scrapped = (n for n in self._roles if n < at and self._uses[n]["mode"] == SCRAPPED)
        corrects = any(not (n and "negation" in self._sentence[n - 1].kinds) for n in scrapped)
        corrects = corrects and "negation" in self._sentence[at].kinds  # "A rather than B" scraps B
        is_a_question = self._is(at + 1, "inverted") and at > 0 and "function" in self._sentence[at - 1].kinds
        return corrects or is_a_question or self._is(at + 1, "indifference")

    def _lost_with(self, at: int) -> range | None:
        """The negation with what it is about, unless the frame denies that."""
        sentence, end = self._sentence, clause_around(self._sentence, at).stop
        for next_ in range(at + 1, min(at + REACH + 2, end)):
            if "correction" in sentence[next_].kinds:
                return None
            if next_ in self._roles:
                return range(at, next_ + 1) if self._is_affirmed(next_, at) else None
            if (last := self._places.superlative_end(sentence, next_)) and self._outline.rankings():
                return range(at, last)
            if self._is_global(next_):
                return None  # `idle_negations` holds it to account
            if not sentence[next_].kinds and self._is_own(sentence[next_]):
                return self._lost_with_verb(at, next_)
            if not sentence[next_].kinds:
                break
        return self._lost_afterwards(at)

    def _lost_with_verb(self, at: int, verb: int) -> range | None:
        """In "does not leave X before ten", any value of the clause may be the one that is denied."""
        clause = clause_around(self._sentence, at)
        end = next((n for n in range(verb, clause.stop) if self._is(n, "new clause")), clause.stop)
        values = [n for n in self._roles if verb < n < end]
        is_personal = any(_PERSONAL & set(token.kinds) for token in self._sentence[clause.start : at])
        may_be_global = any(part.startswith("global ") for part in self._links(verb))
        is_an_aside = is_personal and not (values or may_be_global)
        until = next((n for n in range(verb, end) if self._is(n, "until")), 0)
        if any(n < until and self._uses[n]["mode"] == NOT for n in values):
            return range(at, until + 1)  # it is about the time alone
        is_denied = any(not self._is_affirmed(n, at) for n in values)
        has_a_condition = any(map(self._is_global, range(verb, min(verb + REACH, end))))
        return None if is_denied or has_a_condition or is_an_aside else range(at, verb + 1)

    def _lost_afterwards(self, at: int) -> range | None:
        """With nothing after it to deny, it is about what stands before: "Monday is no good"."""
        start = at - 1
        while start > 0 and not self._sentence[start].after_pause and self._is(start, "before a verdict"):
            start -= 1
        if start < 0 or self._sentence[at].after_pause:
            return None
        is_wanted = self._uses[start]["mode"] == AND if start in self._roles else self._is_global(start)
        return range(start, at + 1) if is_wanted else None

    def _is_affirmed(self, value: int, negation: int) -> bool:
        """Whether its condition is the one that the words would give with no negation."""
        use, between = self._uses[value], range(negation + 1, value)
        if use["mode"] in (NOT, SCRAPPED):
            return False
        if any(self._is(n, "until") for n in between):
            return not use["test"].startswith(">")
        if use["test"] == "=":
            return use["mode"] in (AND, BACK)
        sides = [SIDES[kind] for n in between for kind in self._sentence[n].kinds if kind in SIDES]
        return use["test"][:1] in sides[-1:]

    def _is_global(self, at: int) -> bool:
        families = {part.partition(": ")[0] for part in self._links(at)}
        return not (self._sentence[at].kinds or families.isdisjoint(self._outline.conditions()))

    def _is(self, at: int, kind: str) -> bool:
        return at < len(self._sentence) and self._sentence[at].text in self._lists.get(kind, ())


def idle_negations(
    outline: TailoredOutline,
    links: Links,
    votes: Callable[[str, Sentence], Mapping[str, float]],
) -> Iterator[Gap]:
    """Those before a word whose global condition would be the same without them: "no weekends".

    `votes` gives a forest's votes on a sentence.
    """
    sentence = outline.sentence
    for at in (at for at, token in enumerate(sentence) if "negation" in token.kinds):
        denied, affirmed = _denied_words(sentence, at), (*sentence[:at], *sentence[at + 1 :])
        linked = [(strength, part) for word in denied for part, strength in links(word).items()]
        for name, label in outline.conditions().items():
            strength, own = max((link for link in linked if link[1].startswith(f"{name}: ")), default=(0, ""))
            if strength > _BY_ITSELF:  # "not nonstop" does ask for stops
                is_idle = own == f"{name}: {label}" and votes(name, affirmed).get(label, 0) > _ANOTHER
            else:  # but "no layover" can't
                is_idle = bool(own) and bool(
                    _HAS_SOME.fullmatch(label) or votes(name, affirmed).get(label, 0) > _ALL_THE_SAME
                )
            if is_idle:
                yield Claim.NEGATION, range(at, denied.stop)


def _denied_words(sentence: Sentence, at: int) -> range:
    """What the negation at `at` is about, up to the first word that is not the language's: "want a meal"."""
    end = at + 1
    for token in sentence[at + 1 : at + REACH + 1]:
        if token.after_pause or not {"correction", "negation"}.isdisjoint(token.kinds):
            break
        end += 1
        if not token.kinds:
            break
    return range(at + 1, end)
