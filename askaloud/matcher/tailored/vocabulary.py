"""Tokens as the trees see them: each one a few symbols."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from askaloud.core.domain import Domain
from askaloud.matcher.tailored.outline import NONE, REJECT, STRAY, TailoredOutline
from askaloud.parser.sentence import Clock, ClockRange, Sentence, Token

UNKNOWN = "<unknown>"
PAUSE = "<pause>"
_APART = "(apart)"
# Words in these sets hint at small talk, but unlike the language's other sets they are not harmless.
_HINT = "hint_"
_IDLE_ONE_IN = 25  # uses of a span; if it has no role more seldom, that is put down to the references

Symbols = tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class Vocabulary:
    words: Mapping[str, Sequence[str]]  # every word of the domain, with the domain's sets that hold it
    idle: Sequence[str]  # spans that examples use as plain words, such as "one" or "first"
    kinds: Mapping[str, str]  # entity class -> the kind of thing that it shares with other classes
    endings: Sequence[str]  # inflections, which don't make a known word unknown
    # Words that give a condition only within a phrase. Outside it they are another symbol.
    fixed_phrases: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def of(
        cls,
        outlines: Sequence[TailoredOutline],
        sets: Mapping[str, Sequence[str]],
        endings: Sequence[str],
        domain: Domain,
    ) -> Vocabulary:
        tokens = [
            (token, use)
            for outline in outlines
            if outline.subject != REJECT
            for token, use in zip(outline.sentence, outline.uses, strict=True)
        ]
        words: dict[str, list[str]] = {token.text: [] for token, _ in tokens if not token.meanings}
        for name, members in sets.items():
            for word in members:
                words.setdefault(word, []).append(name)
        kinds = {label: spec.kind for label, spec in domain.classes.items() if spec.kind}
        return cls(dict(sorted(words.items())), idle_spans(outlines), kinds, endings)

    def known_form(self, token: Token) -> str | None:
        """The word as the trees know it, or None for a word whose meaning is unknown."""
        word = token.text
        harmless = any(not kind.startswith(_HINT) for kind in token.kinds)
        # With a capital, even a harmless word is a name: "to Nice".
        if word in self.words or (harmless and not token.capitalised):
            return word
        stems = [word, *(word.removesuffix(ending) for ending in self.endings if word.endswith(ending))]
        forms = (stem + ending for stem in stems if len(stem) > 3 for ending in ("", *self.endings[:1]))
        return None if token.capitalised else next((form for form in forms if form in self.words), None)

    def is_unknown(self, token: Token) -> bool:
        return not token.meanings and self.known_form(token) is None

    def is_own(self, token: Token) -> bool:
        """Whether it is a word of the domain, and not just of the language."""
        form = "" if token.meanings else self.known_form(token) or ""
        return form in self.words and (not token.kinds or bool(self.words[form]))

    def has_no_set(self, token: Token) -> bool:
        """Whether the examples have this very word, and the domain gives it no synonyms."""
        return token.text in self.words and not self.words[token.text]

    def is_idle_word(self, token: Token) -> bool:
        return token.text in self._idle

    def symbols(self, sentence: Sentence) -> Symbols:
        own = [self._symbols(token) for token in sentence]
        for at, token in enumerate(sentence):
            beside = " ".join(word.text for word in sentence[max(at - 1, 0) : at + 2])
            if f" {self.fixed_phrases.get(token.text, token.text)} " not in f" {beside} ":
                own[at] = (token.text + _APART, *own[at][1:])
        # A pair of neighbours is one more symbol, so that a single question can find "how many".
        pairs = [(), *((f"{before[0]} {after[0]}",) for before, after in pairwise(own))]
        return tuple(symbols + pair for symbols, pair in zip(own, pairs, strict=False))

    @cached_property
    def _idle(self) -> frozenset[str]:
        return frozenset(self.idle)

    def _symbols(self, token: Token) -> tuple[str, ...]:
        sets = [f"@{kind}" for kind in token.kinds]
        if token.meanings:
            symbols = self._span_symbols(token)
            if not self.is_idle_word(token):
                sets = []
        elif word := self.known_form(token):
            symbols = [word, *(f"@{name}" for name in self.words.get(word, ()))]
        else:
            symbols = [UNKNOWN, *(f"<-{ending}>" for ending in self.endings if token.text.endswith(ending))]
            symbols += ["<capital>"] * token.capitalised
        return tuple(dict.fromkeys(symbols + sets + [PAUSE] * token.after_pause))

    def _span_symbols(self, token: Token) -> list[str]:
        labels = sorted({meaning.label for meaning in token.meanings})
        symbols = [token.text, *(f"@{name}" for name in self.words.get(token.text, ()))] * self.is_idle_word(
            token
        )
        symbols += [f"<{self.kinds[label]}>" for label in labels if label in self.kinds]
        symbols += [f"<{label}>" for label in labels]
        for meaning in token.meanings:
            clock = meaning.value.start if isinstance(meaning.value, ClockRange) else meaning.value
            if isinstance(clock, Clock) and not clock.sure:
                symbols.append(
                    "<1 to 6>" if 1 <= clock.minutes // 60 % 12 <= 6 else f"<{clock.minutes // 60} h>"
                )
            elif meaning.label not in self.kinds and isinstance(meaning.value, str) and ".." in meaning.value:
                symbols.append(f"<{meaning.value}>")
        return [*symbols, "<span>"]


def idle_spans(outlines: Sequence[TailoredOutline]) -> list[str]:
    """Spans that examples often leave without a role, and not by a reference's oversight."""
    spans = [
        (token.text, use["role"] == NONE)
        for outline in outlines
        for token, use in zip(outline.sentence, outline.uses, strict=True)
        if "role" in use and STRAY not in use
    ]
    seen, idle = Counter(text for text, _ in spans), Counter(text for text, is_idle in spans if is_idle)
    return sorted(text for text, count in idle.items() if count >= max(2, seen[text] / _IDLE_ONE_IN))
