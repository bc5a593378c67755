"""The domain's own words for the gaps in follow-up templates, cut from its examples and its names."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random

from askaloud.core.nouns import noun, plural
from askaloud.matcher.tailored.matcher import TailoredMatcher
from askaloud.matcher.tailored.outline import AND, NONE, NOT, TailoredOutline
from askaloud.parser.sentence import Sentence, Token

EXPECTED_SHARE = 0.6  # of a subject's questions; a question without such a slot is incomplete
LONGEST_PHRASE, LONGEST_ASKING = 5, 7  # tokens; longer ones are more than a follow-up would say
_RARE_SUBJECT = 50  # with fewer than one example in this many, nothing is expected of a subject
_FREAK = 2000  # a kind of piece that is rarer than one in this many is likely a slip of alignment
# Counts are raised to these powers, so that rare pieces are drawn often enough to be learned.
_FOR_NOUNS, _FOR_SLOT_NAMES, _FOR_KINDS = 0.5, 0.3, 0.6
# A phrase with a word from one of the language's sets of these names holds a piece of the request.
_REQUEST_SETS = frozenset(("request", "wish", "polite", "question", "speaker", "correction"))


@dataclass(frozen=True, slots=True)
class Piece:
    tokens: Sentence
    slot: str = ""  # the one that it fills or names
    label: str = ""  # the class of its value, which is its last token
    use: str = ""  # its test and mode


class Fillers:
    """Pieces by name, each as often as the examples have it. The templates call them "@name"."""

    def __init__(
        self, outlines: Sequence[TailoredOutline], matcher: TailoredMatcher, parse: Callable[[str], Sentence]
    ) -> None:
        self._domain, self._parse = matcher.domain, parse
        self.pieces: defaultdict[str, list[Piece]] = defaultdict(list)
        self.expected = _expected_slots(outlines)
        self._ends = {slot for slots in self.expected.values() for slot in slots}
        pairs = Counter((outline.subject, slot) for outline in outlines for slot in _all_slots(outline))
        self.slots_by_subject: dict[str, list[str]] = {}
        for subject, slot in sorted(pair for pair, count in pairs.items() if count > 2):
            self.slots_by_subject.setdefault(subject, []).append(slot)
        self._add_names(outlines)
        self.table_words = self._last_words("thing", "things")
        details = Counter(slot for o in outlines if self._is_complete(o) for slot in _all_slots(o))
        self.details = {slot for slot, count in details.items() if count > 2} - self._ends
        for outline in outlines:
            self._cut(outline)
        for name in ("value", "old", "kind", "old_kind", "phrase", "old_phrase", "detail"):
            self.pieces[name] = _levelled(self.pieces[name])
        self._add_slot_names(matcher.inventory.fillers)

    @property
    def column_words(self) -> list[str]:
        return self._last_words("column", "columns", "slot")

    def stands_alone(self, outline: TailoredOutline) -> bool:
        """False for an example that lacks so much that in a conversation it would be a follow-up."""
        slots = _slots(outline)
        if not self.expected or outline.subject not in self._domain.tables:
            return True
        return bool(slots) and not (outline.subject in self.expected and slots <= self.details)

    def _is_complete(self, outline: TailoredOutline) -> bool:
        return outline.subject in self.expected and _slots(outline) >= set(self.expected[outline.subject])

    def _add(self, names: str, tokens: Sentence, slot: str = "", label: str = "", use: str = "") -> None:
        if tokens and not _REQUEST_SETS.isdisjoint(kind for token in tokens for kind in token.kinds):
            return
        for name in names.split() if 0 < len(tokens) <= LONGEST_PHRASE else ():
            self.pieces[name].append(
                Piece((replace(tokens[0], after_pause=False), *tokens[1:]), slot, label, use)
            )

    def _add_names(self, outlines: Sequence[TailoredOutline]) -> None:
        """Tables and columns, the common ones more often."""
        for subject, count in sorted(Counter(outline.subject for outline in outlines).items()):
            for words in self._domain.table(subject).words or [noun(f"{subject}.*", self._domain)]:
                one, many = (
                    [Piece(self._parse(words))],
                    [Piece(self._parse(plural(words, self._domain.language)))],
                )
                for name, pieces in (("thing", one), ("things", many)):
                    self.pieces[name] += pieces * damped(count)
                if subject in self.expected:
                    self.pieces["anchored_thing"] += one * damped(count)
                    self.pieces["anchored"] += many * damped(count)
        shown = Counter(
            label
            for outline in outlines
            for name, label in outline.whole.items()
            if name[:-2] in ("show", "group") and label != NONE and not label.endswith("*")
        )
        for column, count in sorted(shown.items()):
            for words in self._domain.column(column).words or [noun(column, self._domain)]:
                several = plural(words, self._domain.language)
                self.pieces["column"] += [Piece(self._parse(words))] * damped(count)
                self.pieces["columns"] += [Piece(self._parse(several))] * damped(count)

    def _add_slot_names(self, fillers: Mapping[str, Mapping[str, str]]) -> None:
        for slot, count in sorted(Counter(piece.slot for piece in self.pieces["old"]).items()):
            column = next(iter(fillers.get(slot, {}).values()), slot)
            names = {*self._domain.column(column).words, noun(column, self._domain)}
            for words in sorted(names) if "." in column else ():
                for tokens in map(self._parse, (words, words, plural(words, self._domain.language))):
                    if not all("preposition" in token.kinds for token in tokens):
                        self.pieces["slot"] += [Piece(tokens, slot)] * round(count**_FOR_SLOT_NAMES)

    def _last_words(self, *names: str) -> list[str]:
        last = (piece.tokens[-1] for name in names for piece in self.pieces[name] if piece.tokens)
        return sorted({token.text for token in last if "function" not in token.kinds})

    def _cut(self, outline: TailoredOutline) -> None:
        sentence, roles = outline.sentence, outline.roles()
        named = next((at for at, token in enumerate(sentence) if token.text in self.table_words), -1)
        for at in roles:
            use = outline.uses[at]
            self._add("value old", sentence[at : at + 1], use["role"], use["label"])
            if at == named - 1:
                self._add("kind old_kind", sentence[at : at + 1], use["role"], use["label"])
        for start, end in _phrase_bounds(named, roles):
            use = outline.uses[end - 1]
            names = "phrase old_phrase" + " detail" * (use["role"] in self.details)
            if end - start > 1 and use["mode"] in (AND, NOT):
                self._add(names, sentence[start:end], use["role"], use["label"], use["test"] + use["mode"])
        later = [at for at in roles if at > named]
        if self._is_complete(outline) and len(later) == len(self.expected[outline.subject]) > 1:
            self._add("whole", sentence[named + 1 : later[-1] + 1])
        self._cut_spanless(outline, named, roles)
        if roles and roles[0] > named and not _decided(outline, "global", "best"):
            asking = sentence[: roles[0] - 1]
            if 1 < len(asking) <= LONGEST_ASKING and _decided(outline, "show"):
                self.pieces["asking"].append(Piece(_up_to_preposition(asking)))
            elif 1 < len(asking) <= LONGEST_ASKING and self._is_complete(outline):
                self.pieces["anchored_asking"].append(Piece(asking))

    def _cut_spanless(self, outline: TailoredOutline, named: int, roles: Sequence[int]) -> None:
        """A superlative or a condition with no value stands just before the table's name, or at the end."""
        found = _decided(outline, "global", "best 1")
        if len(found) != 1 or named < 0:
            return
        start = named
        while start and start - 1 not in roles and not _is_lead_in(outline.sentence[start - 1]):
            start -= 1
        before, after = outline.sentence[start:named], outline.sentence[max(named, *roles, 0) + 1 :]
        if bool(before) == bool(after):
            return
        if found[0].startswith("best"):
            self._add("best" if before else "best_phrase", before or after)
        else:
            names = "kind old_kind" if before else "phrase old_phrase" + " detail" * bool(self.expected)
            self._add(names, before or after, found[0].removeprefix("global "))


def damped(count: int) -> int:
    """How many copies to draw from, of a noun that the examples have `count` times."""
    return round(math.pow(count, _FOR_NOUNS))


def _expected_slots(outlines: Sequence[TailoredOutline]) -> dict[str, list[str]]:
    subjects = Counter(outline.subject for outline in outlines)
    filled = Counter((outline.subject, slot) for outline in outlines for slot in _slots(outline))
    expected: dict[str, list[str]] = {}
    for (subject, slot), count in sorted(filled.items()):
        if count >= EXPECTED_SHARE * subjects[subject] and subjects[subject] >= len(outlines) / _RARE_SUBJECT:
            expected.setdefault(subject, []).append(slot)
    return expected


def _levelled(pieces: Sequence[Piece]) -> list[Piece]:
    """Fewer of the kinds that questions always have and follow-ups seldom, and none of the freaks."""
    groups: defaultdict[tuple[str, str, str], list[Piece]] = defaultdict(list)
    for piece in pieces:
        groups[piece.slot, piece.label, piece.use].append(piece)
    random, fewest = Random(0), len(pieces) / _FREAK
    return [
        piece
        for group in groups.values()
        if len(group) > fewest
        for piece in random.choices(group, k=round(3 * len(group) ** _FOR_KINDS))
    ]


def _phrase_bounds(named: int, roles: Sequence[int]) -> Iterator[tuple[int, int]]:
    """After the table's name, each value with the words that lead up to it."""
    start = named + 1
    for at in roles:
        if at > named and (named >= 0 or at != roles[0]):
            yield start, at + 1
        start = max(start, at + 1)


def _slots(outline: TailoredOutline) -> set[str]:
    return {outline.uses[at]["role"] for at in outline.roles()}


def _all_slots(outline: TailoredOutline) -> set[str]:
    return _slots(outline) | {name.removeprefix("global ") for name in _decided(outline, "global")}


def _decided(outline: TailoredOutline, *prefixes: str) -> list[str]:
    return [name for name, label in outline.whole.items() if name.startswith(prefixes) and label != NONE]


def _is_lead_in(token: Token) -> bool:
    return not {"function", *_REQUEST_SETS}.isdisjoint(token.kinds) and not token.meanings


def _up_to_preposition(tokens: Sentence) -> Sentence:
    """From "what is the price of the", "what is the price"."""
    end = next((at for at, token in enumerate(tokens) if at > 2 and "preposition" in token.kinds), None)
    return tokens[:end]
