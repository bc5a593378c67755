"""What examples seldom show, made from them: small talk, corrections, alternatives and unknown words."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from random import Random

from askaloud.matcher.tailored.outline import (
    ACTION,
    AND,
    FILLER,
    NAME,
    NONE,
    OR,
    REJECT,
    SCRAPPED,
    STRAY,
    THING,
    UNKNOWN_WORD,
    Labels,
    TailoredOutline,
)
from askaloud.matcher.tailored.vocabulary import Vocabulary
from askaloud.parser.sentence import Sentence, Token

# Gives one phrase of a kind that the language lists, such as "opening"; empty if it lists none.
DrawPhrase = Callable[[str], Sentence]

# How often a variation takes each turn. The trees need only see enough of each.
_SPOKEN = 0.5  # with no capitals or pauses to lean on
_UNKNOWN_AMID_TALK = 0.2  # so that small talk is no sign that every unknown word is filler
_STORY_INSIDE = 0.3  # at a pause, and not at either end
_NOTICED_LATE = 0.25  # a slip is corrected only at the end of the question


class Varier:
    def __init__(
        self, outlines: Sequence[TailoredOutline], vocabulary: Vocabulary, phrases: DrawPhrase, random: Random
    ):
        self._outlines = [outline for outline in outlines if outline.subject != REJECT and outline.sentence]
        self._vocabulary, self._phrases, self._random = vocabulary, phrases, random
        self._spans: dict[str, list[Token]] = {}
        for outline in self._outlines:
            for at in outline.roles():
                self._spans.setdefault(outline.uses[at]["label"], []).append(outline.sentence[at])

    def variations(self, count: int) -> Iterator[TailoredOutline]:
        """About `count` outlines. Those with no subject teach only which unknown words count."""
        kinds = {  # by weight: most go to what is hardest, telling small talk from an unknown demand
            self._small_talk: 32,
            self._padded: 14,
            self._correction: 9,
            self._alternative: 3,
            self._stray_number: 2,
            self._no_question: 2,
            self._cut_short: 2,
            self._command: 5,
            self._unknown_name: 18,
            self._unknown_demand: 14,
            self._demand_apart: 4,
            self._unknown_word: 12,
            self._unknown_request: 10,
        }
        for vary in self._random.choices(list(kinds), list(kinds.values()), k=count if self._outlines else 0):
            outline = vary(self._random.choice(self._outlines))
            if outline and outline.subject == NONE and self._random.random() < _UNKNOWN_AMID_TALK:
                outline = self._small_talk(outline)
            if outline:
                yield _as_spoken(outline) if self._random.random() < _SPOKEN else outline

    def _small_talk(self, outline: TailoredOutline) -> TailoredOutline:
        pauses = [at for at, token in enumerate(outline.sentence) if at and token.after_pause]
        if pauses and self._random.random() < _STORY_INSIDE:
            return self._splice(outline, self._random.choice(pauses), _paused(self._phrases("story")), FILLER)
        where = self._random.choice(("opening", "opening", "closing", "both"))
        if where != "opening":
            outline = self._splice(outline, len(outline.sentence), _paused(self._phrases("closing")), FILLER)
        if where != "closing":
            outline = replace(outline, sentence=_paused(outline.sentence))
            outline = self._splice(outline, 0, self._phrases("opening"), FILLER)
        return outline

    def _padded(self, outline: TailoredOutline) -> TailoredOutline:
        """Harmless words put in anywhere, so that no tree leans on a template's exact wording."""
        for _ in range(self._random.randint(1, 3)):
            at = self._random.randrange(len(outline.sentence) + 1)
            outline = self._splice(outline, at, self._phrases("padding"), FILLER)
        return outline

    def _correction(self, outline: TailoredOutline) -> TailoredOutline | None:
        """Say "to A, no sorry, to B" for "to B"."""
        at, wrong = self._span_and_rival(outline)
        if wrong is None or not (apology := self._phrases("correction")):
            return None
        right, use = outline.sentence[at], outline.uses[at]
        lead = outline.sentence[at - 1 : at] if at and not outline.uses[at - 1] else ()
        repair = (*_paused(apology), *lead[: self._random.randrange(2)], right)
        label = use["label"]
        last_of_its_kind = all(
            other <= at or outline.uses[other]["label"] != label for other in outline.roles()
        )
        late = last_of_its_kind and self._random.random() < _NOTICED_LATE
        end = len(outline.sentence) if late else at + 1
        outline = _put(outline, at, wrong, {**use, "mode": SCRAPPED})
        outline = self._splice(outline, end, repair, FILLER)
        return _put(outline, end + len(repair) - 1, right, use)

    def _alternative(self, outline: TailoredOutline) -> TailoredOutline | None:
        at, other = self._span_and_rival(outline)
        if other is None or outline.uses[at]["test"] != "=" or not (link := self._phrases("alternative")):
            return None
        varied = self._splice(outline, at + 1, (*link, other), FILLER)
        return _put(varied, at + 1 + len(link), other, {**outline.uses[at], "mode": OR})

    def _stray_number(self, outline: TailoredOutline) -> TailoredOutline:
        at = self._random.choice((0, len(outline.sentence)))
        varied = self._splice(outline, at, _paused(self._phrases("stray_number")), FILLER)
        uses = tuple({**use, STRAY: ""} if use.get("role") == NONE else use for use in varied.uses)
        return replace(varied, uses=uses)

    def _no_question(self, outline: TailoredOutline) -> TailoredOutline | None:
        words = self._random.choice((outline.sentence[: self._preamble(outline)], self._phrases("closing")))
        return TailoredOutline(words, {"subject": REJECT}, ({},) * len(words)) if words else None

    def _cut_short(self, outline: TailoredOutline) -> TailoredOutline | None:
        """A question that stops where a value should follow."""
        ends = [at for at in outline.roles() if at and "preposition" in outline.sentence[at - 1].kinds]
        words = outline.sentence[: self._random.choice(ends)] if ends else ()
        return TailoredOutline(words, {"subject": REJECT}, ({},) * len(words)) if words else None

    def _command(self, outline: TailoredOutline) -> TailoredOutline | None:
        """An order to do something, though in words that the domain knows."""
        if not (command := self._phrases("command")):
            return None
        words = (*command, *outline.sentence[self._preamble(outline) :])
        return TailoredOutline(words, {"subject": REJECT}, ({},) * len(words))

    def _unknown_name(self, outline: TailoredOutline) -> TailoredOutline | None:
        names = [at for at in outline.roles() if isinstance(outline.sentence[at].meanings[0].value, str)]
        if not names:
            return None
        at = self._random.choice(names)
        label, words = outline.uses[at]["label"], self._phrases("unknown_name")
        words = _paused(words) if outline.sentence[at].after_pause else words
        return self._splice(outline, at, words, NAME + self._vocabulary.kinds.get(label, label), replacing=1)

    def _unknown_demand(self, outline: TailoredOutline) -> TailoredOutline:
        places = (
            [len(outline.sentence)] * 2 + [at + 1 for at in outline.roles()] + [self._preamble(outline) + 1]
        )
        return self._splice(outline, self._random.choice(places), self._phrases("demand"), THING)

    def _demand_apart(self, outline: TailoredOutline) -> TailoredOutline:
        """A demand in a sentence of its own, where small talk would stand."""
        at = self._random.choice((0, len(outline.sentence)))
        outline = replace(outline, sentence=_paused(outline.sentence)) if at == 0 else outline
        words = self._phrases("demand_sentence")
        return self._splice(outline, at, _paused(words) if at else words, THING)

    def _unknown_word(self, outline: TailoredOutline) -> TailoredOutline:
        """One more word, or another in place of one, somewhere in the question proper."""
        start = min(self._preamble(outline), len(outline.sentence) - 1)
        at = self._random.choice((start, self._random.randrange(start, len(outline.sentence))))
        replacing = self._random.randrange(2)
        return self._splice(outline, at, self._phrases("unknown_word"), THING, replacing)

    def _unknown_request(self, outline: TailoredOutline) -> TailoredOutline:
        kind, label = self._random.choice((("action", ACTION), ("inquiry", THING), ("off_topic", THING)))
        replacing = len(outline.sentence) if kind == "off_topic" else self._preamble(outline)
        return self._splice(outline, 0, self._phrases(kind), label, replacing)

    def _preamble(self, outline: TailoredOutline) -> int:
        """How many words come before the first that is the domain's own."""
        own = (at for at, token in enumerate(outline.sentence) if token.meanings or not token.kinds)
        return next(own, len(outline.sentence))

    def _span_and_rival(self, outline: TailoredOutline) -> tuple[int, Token | None]:
        roles = [outline.uses[at]["role"] for at in outline.roles()]
        plain = [
            at
            for at in outline.roles()
            if outline.uses[at]["mode"] == AND and roles.count(outline.uses[at]["role"]) == 1
        ]
        if not plain:
            return 0, None
        at = self._random.choice(plain)
        rival = replace(self._random.choice(self._spans[outline.uses[at]["label"]]), after_pause=False)
        return at, None if any(rival.text == token.text for token in outline.sentence) else rival

    def _splice(
        self, outline: TailoredOutline, at: int, words: Sentence, kind: str, replacing: int = 0
    ) -> TailoredOutline:
        """Put `words` in, labelling the unknown ones. If those matter, the frame no longer holds."""
        uses = tuple(
            {"role": NONE}
            if token.meanings
            else {UNKNOWN_WORD: kind}
            if self._vocabulary.is_unknown(token)
            else {}
            for token in words
        )
        return TailoredOutline(
            (*outline.sentence[:at], *words, *outline.sentence[at + replacing :]),
            outline.whole if kind == FILLER else {},
            (*outline.uses[:at], *uses, *outline.uses[at + replacing :]),
        )


def _put(outline: TailoredOutline, at: int, token: Token, use: Labels) -> TailoredOutline:
    sentence = (*outline.sentence[:at], token, *outline.sentence[at + 1 :])
    return replace(outline, sentence=sentence, uses=(*outline.uses[:at], use, *outline.uses[at + 1 :]))


def _paused(words: Sentence) -> Sentence:
    return (replace(words[0], after_pause=True), *words[1:]) if words else ()


def _as_spoken(outline: TailoredOutline) -> TailoredOutline:
    """Speech has neither capitals nor punctuation."""
    words = tuple(replace(token, capitalised=False, after_pause=False) for token in outline.sentence)
    return replace(outline, sentence=words)
