import pynini

from askaloud.grammars import figures
from askaloud.grammars.language import Language
from askaloud.grammars.notation import (
    END,
    Fst,
    digits,
    either,
    field,
    lookup,
    maybe,
    padded,
    rule,
    say,
    skip,
    within,
    write,
)


class NumberGrammar:
    """Reads "ventuno", "duemilatrecento", "due mila trecento", "un milione e mezzo", "meno 2,5", "1.000"."""

    def __init__(self, language: Language) -> None:
        # A number is written as one word, but recognizers and people often leave spaces between its parts.
        names = language.lists("numbers")
        part = pynini.string_map([(word, value) for value, words in names.items() for word in words])
        self._gap = maybe(END)
        unit = within(part, 1, 9)
        tens = part @ (either(*"23456789") + pynini.cross("0", ""))
        clipped = pynini.string_map([(names[str(10 * n)][0][:-1], str(n)) for n in range(2, 10)])
        before_vowel = clipped + either(within(part, 1, 1), within(part, 8, 8), pynini.cross("un", "1"))
        below_100 = either(within(part, 1, 99), tens + self._gap + unit, before_vowel)

        hundreds = either(write("1"), within(part, 2, 9) + self._gap)
        eighties = (skip("cent") + within(below_100, 80, 89)) | (skip("cent") + padded(within(part, 8, 8), 2))
        below_1000 = either(below_100, hundreds + (self._then("cento", below_100, 2) | eighties))
        several = (below_1000 @ (digits(1, 3) - "1")) + self._gap
        cardinal = below_1000
        for one, many, zeros in (
            ("mille", "mila", 3),
            ("un milione", "milioni", 6),
            ("un miliardo", "miliardi", 9),
        ):
            larger = write("1") + self._then(one, cardinal, zeros) | several + self._then(
                many, cardinal, zeros
            )
            cardinal = either(cardinal, larger)

        digit = within(part, 0, 9) + END
        self.integer = either(figures.INTEGER, cardinal + END, digit + pynini.closure(digit, 0, 11))
        self.count = either(figures.INTEGER, below_1000 + END, digit)
        fraction = say("virgola") + write(".") + either(below_100 + END, pynini.closure(digit, 1, 6))
        self.short = either(figures.decimal(",", "."), self.count + fraction)
        scale = field("scale", lookup(language.rows("scales")))
        self.amount = either(
            field("value", self.integer),
            field("value", self.short) + maybe(scale),
            field("value", (self.count | say("un") + write("1")) + write(".5")) + scale + say("e mezzo"),
            say("mezzo") + field("value", "0.5") + scale,
        )
        self.minus = say("meno") + field("sign", "-")
        self.fst = rule("number", maybe(self.minus) + self.amount)

    def _then(self, scale: str, rest: Fst, zeros: int) -> Fst:
        return skip(scale) + either(write("0" * zeros), self._gap + padded(rest, zeros))
