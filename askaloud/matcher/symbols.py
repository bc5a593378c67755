"""A linked sentence as the trees see it: each token's words and links, but no name from the schema."""

from __future__ import annotations

from functools import cached_property
from itertools import pairwise

import numpy as np

from askaloud.parser.linking.catalog import LEFT_OUT, ROWS, TERM, YEARS, Catalog
from askaloud.parser.linking.likeness import LISTED
from askaloud.parser.linking.linker import FUNCTION, Linked
from askaloud.parser.linking.regrouping import QUOTED
from askaloud.parser.linking.stored import Fit
from askaloud.parser.linking.units import Unit, units_of
from askaloud.parser.sentence import Token

Symbols = tuple[tuple[str, ...], ...]

# Levels of a link's strength: it says the name, it says much of it or a synonym, or it may be related.
SAYS, SUGGESTS, HINTS = 0.85, 0.55, 0.3
A_SYNONYM = LISTED - 0.01  # scores are float32, so a listed synonym may fall just short of its own
TIE = 0.06  # links this close in strength are equally good
NUMERIC = ("number", "price", "duration")
_LITERALS = (*NUMERIC, "ordinal", "date", "dates", "time", "interval", "code", QUOTED)
_LONGEST_LIST, _LONGEST_NOUN, _LONGEST_MARK = 8, 3, 3  # tokens
_GRAMMAR = frozenset(
    {FUNCTION, "question", "pronoun", "relative", "asking", "owner", "list"}
)  # these tell nothing of the rows
_SPEAKING_CUES = frozenset({"question", "negation", "more", "less", "than"})  # function words that say a part


class Question:
    """One linked sentence, with what all decisions about it share."""

    def __init__(self, linked: Linked, catalog: Catalog) -> None:
        self.linked, self.catalog, self.tokens = linked, catalog, linked.tokens
        # A function word links only as part of a longer name, so it is no mention by itself.
        content = np.array([FUNCTION not in cues for cues in linked.cues], np.float32).reshape(-1, 1)
        self.strength = linked.strength * (0.5 + 0.5 * content)
        self._is_table = is_table = np.array([item.holds == ROWS for item in catalog.items])
        self.best: list[float] = self.strength.max(axis=1).tolist()
        self.best_table: list[float] = (self.strength * is_table).max(axis=1).tolist()
        self.best_column: list[float] = (self.strength * ~is_table).max(axis=1).tolist()
        self.anywhere: list[float] = self.strength.max(axis=0, initial=0).tolist()
        self.likest: list[float] = linked.likeness.max(axis=1).tolist()
        self._all_cues = frozenset[str]().union(*linked.cues)
        self._fits = [max((stored.fit for stored in values.values()), default=0) for values in linked.values]
        # Where most words have a capital, one more tells of no name.
        self.shouts = 2 * sum(token.capitalised for token in self.tokens) > len(self.tokens)
        self.is_telling = [
            bool(token.meanings or fit or (cues - _GRAMMAR if FUNCTION in cues else token.text[0].isalnum()))
            for token, cues, fit in zip(self.tokens, linked.cues, self._fits, strict=True)
        ]

    def may_say_a_part(self, at: int) -> bool:
        if at + 1 < len(self.tokens) and self.place_before(at + 1):
            return False
        cues = self.linked.cues[at]
        speaks = FUNCTION not in cues or not cues.isdisjoint(_SPEAKING_CUES)
        return speaks or bool(self.linked.values[at]) or number_in(self.tokens[at]) is not None

    def owner_of(self, at: int) -> range:
        """The noun phrase after a token's "of": "the NAMES and ages of all [young owners]"."""
        end, cues = len(self.tokens), self.linked.cues
        if at and is_possessive(self.tokens[at - 1]):
            return range(at - 1, at)
        start = at + 1
        while start < end and "owner" not in cues[start]:
            if start - at > _LONGEST_LIST or not (FUNCTION not in cues[start] or "list" in cues[start]):
                return range(0)
            start += 1
        while start < end and (FUNCTION in cues[start] or "distinct" in cues[start]):
            start += 1
        stop = start
        while stop < min(end, start + _LONGEST_NOUN) and FUNCTION not in cues[stop]:
            stop += 1
        return range(start, stop)

    def modifiers_of(self, at: int) -> range:
        """The words that make a compound with a token: "the [boat owner] NAME"."""
        start = at
        while start > max(at - _LONGEST_NOUN + 1, 0) and not self.tokens[start].after_pause:
            if not self.linked.cues[start - 1].isdisjoint((FUNCTION, "asking")):
                break
            start -= 1
        return range(start, at)

    def table_named(self, at: int) -> str:
        strengths = self.strength[at] * self._is_table
        return self.catalog.items[int(strengths.argmax())].table

    def table_described_by(self, value: int) -> str | None:
        """The table of those whom a value describes: "BUYERS based in Peru", "Peruvian BUYERS"."""
        lead = value - 1 - (value > 1 and "determiner" in self.tokens[value - 1].kinds)
        before = [lead - 1 - self.marks(lead, "residence")] if self.marks(lead, "origin lead") else []
        nouns = (
            at for at in (*before, value + 1) if 0 <= at < len(self.tokens) and self.best_table[at] >= SAYS
        )
        tables = (self.table_named(at) for at in nouns if self.linked.forms[at].inflection != "past")
        return next((table for table in tables if table not in self.catalog.deals), None)

    def unit_at(self, at: int) -> Unit | None:
        units = units_of(self.catalog.domain.language)
        return units.get(self.tokens[at].text) if at < len(self.tokens) else None

    @cached_property
    def unit_asked_at(self) -> int | None:
        """The place of the unit in "how many HOURS", "total HOURS" or "its weight in KILOS"."""
        for at in filter(self.unit_at, range(len(self.tokens))):
            is_plural = self.linked.forms[at].inflection == "plural"
            is_counted = is_plural and (not at or self.marks(at - 1, "counted unit lead"))
            if (is_counted or self.marks(at - 1, "unit lead")) and not self.is_a_figure(at + 1):
                return at
        return None

    def is_a_figure(self, at: int) -> bool:
        return at < len(self.tokens) and self.words[at] in ("NUMBER", "DATE")

    def place_before(self, at: int) -> int:
        """The 2 of "second LARGEST" and "second MOST costly"; else 0."""
        place = self.tokens[at - 1].whole_number("ordinal") if at and not self.tokens[at].after_pause else 0
        is_extreme = "extreme" in self.linked.cues[at] or self.linked.forms[at].inflection == "superlative"
        return place if place > 1 and is_extreme else 0

    def is_a_prefix(self, at: int) -> bool:
        """Whether the token is a negation that was cut off the next, as "un" is off "unpaid"."""
        return (
            at + 1 < len(self.tokens) and "negation" in self.linked.cues[at] and not self.tokens[at + 1].lead
        )

    def has_cue(self, cue: str) -> bool:
        return cue in self._all_cues

    def has_sense(self, sense: str) -> bool:
        return any(sense in senses for senses in self.linked.senses)

    def marks(self, at: int, construction: str) -> bool:
        """Whether the words that end at a token are in this row of constructions.tsv."""
        return construction in self._constructions.get(at, ())

    def has_marked(self, construction: str, start: int = 0, stop: int | None = None) -> bool:
        places = range(start, len(self.tokens) if stop is None else stop)
        return any(self.marks(at, construction) for at in places)

    @cached_property
    def _constructions(self) -> dict[int, set[str]]:
        listed, found = self.catalog.constructions, {}
        for at in range(len(self.tokens)):
            starts = range(max(at + 1 - _LONGEST_MARK, 0), at + 1)
            phrases = (" ".join(self.words[start : at + 1]) for start in starts)
            found[at] = {name for phrase in phrases for name in listed.get(phrase, ())}
        return found

    @cached_property
    def words(self) -> list[str]:
        """One symbol for each token: its word, or the kind of value that it is."""
        return [self._word(at) for at in range(len(self.tokens))]

    @cached_property
    def verbs(self) -> frozenset[str]:
        """The base forms of the words that may be verbs, and are no function words."""
        return frozenset(
            form.bases[0]
            for form, cues in zip(self.linked.forms, self.linked.cues, strict=True)
            if FUNCTION not in cues and (form.part == "v" or form.inflection == "past")
        )

    @cached_property
    def symbols(self) -> Symbols:
        links = [self._links(at) for at in range(len(self.tokens))]
        # A pair of neighbours is one more symbol, so that a single question can find "how many".
        pairs = [f"{before} {after}" for before, after in pairwise(["^", *self.words])]
        return tuple(
            tuple(dict.fromkeys((word, pair, *self._kinds(at), *links[at])))
            for at, (word, pair) in enumerate(zip(self.words, pairs, strict=True))
        )

    def _word(self, at: int) -> str:
        token, fit = self.tokens[at], self.fit(at)
        if (number := number_in(token)) is not None and not (number == 1 and token.text.isalpha()):
            return "NUMBER"
        if any(meaning.label in ("date", "dates") for meaning in token.meanings):
            return "DATE"
        if token.quote or (fit == Fit.WHOLE and self.best[at] < SAYS and not self.linked.cues[at]):
            return "VALUE"
        return token.text

    def fit(self, at: int) -> int:
        """How well the token says any stored value; 0 for not at all."""
        return self._fits[at]

    def _kinds(self, at: int) -> list[str]:
        token, form = self.tokens[at], self.linked.forms[at]
        kinds = [f"@{cue}" for cue in sorted(self.linked.cues[at] | self.linked.senses[at])]
        kinds += [f"@{kind}" for kind in token.kinds if kind in ("preposition", "determiner", "be", "have")]
        kinds += [f"<{meaning.label}>" for meaning in token.meanings if meaning.label in _LITERALS]
        if (number := number_in(token)) is not None:
            kinds += ["<year>"] * (number in YEARS) + ["<few>"] * (number in range(11))
        elif FUNCTION not in self.linked.cues[at]:
            kinds += [f"<{name}>" for name in (form.part or "unknown", form.inflection, form.sort) if name]
            kinds += [f"a form of {base}" for base in form.bases[:1]]
        kinds += ["<unit>"] * bool(self.unit_at(at)) + ["<possessive>"] * is_possessive(token)
        kinds += ["<capital>"] * token.capitalised + ["<pause>"] * token.after_pause
        return kinds + ["<new sentence>"] * any(mark in token.lead for mark in ".?")

    def _links(self, at: int) -> list[str]:
        found = []
        if fit := self.fit(at):
            found += ["VALUE?", *["VALUE~"] * (fit >= Fit.RESPELLED), *["VALUE!"] * (fit == Fit.WHOLE)]
        for item, stored in self.linked.values[at].items():
            if stored.fit == fit and self.catalog.names_its_rows(item):
                found += [
                    "VALUE names a row",
                    *["VALUE names a person"] * self.catalog.holds_people(item.table),
                ]
            found += ["VALUE is a term"] * (item.holds == TERM)
        if self.best[at] < HINTS:
            return found
        for name, strength in (("TABLE", self.best_table[at]), ("COLUMN", self.best_column[at])):
            levels = zip("?~!", (HINTS, SUGGESTS, SAYS), strict=True)
            found += [name + mark for mark, least in levels if strength >= least]
            found += [name] * (strength >= max(self.best[at] - TIE, HINTS))
        row = self.strength[at]
        for number in np.flatnonzero(row >= max(self.best_column[at] - TIE, HINTS)).tolist():
            if (item := self.catalog.items[number]).holds not in (ROWS, TERM, LEFT_OUT):
                spec = self.catalog.spec(item)
                found.append(f"COLUMN of {item.holds}")
                found += ["COLUMN adds up"] * self.catalog.adds_up(item)
                found += ["COLUMN worked out"] * bool(spec.formula)
                found += ["COLUMN of names"] * (item.name == self.catalog.domain.table(item.table).name)
                found += ["COLUMN refers"] * bool(item.name in self.catalog.refers_to or spec.via)
        for number in np.flatnonzero(row >= max(self.best_table[at] - TIE, SUGGESTS)).tolist():
            if (item := self.catalog.items[number]).holds == ROWS:
                found += ["TABLE of people"] * self.catalog.holds_people(item.table)
                found += ["TABLE with no names"] * (not self.catalog.domain.table(item.table).name)
        # Whether a neighbour says the same name, as each word of "unit price" does.
        for side, other in (("GOES ON", at + 1), ("CONTINUED", at - 1)):
            if 0 <= other < len(self.tokens):
                shared = float(np.minimum(row, self.linked.likeness[other]).max())
                found += [side] * (shared >= max(min(self.best[at], 1) - 2 * TIE, SUGGESTS))
        return found


def is_possessive(token: Token) -> bool:
    return "'" in token.written[-2:] and "'" not in token.text


def number_in(token: Token) -> int | float | None:
    for meaning in token.meanings:
        if meaning.label in ("number", "price") and isinstance(meaning.value, int | float):
            return meaning.value
    return None
