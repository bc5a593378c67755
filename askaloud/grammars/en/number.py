import pynini

from askaloud.grammars import figures
from askaloud.grammars.language import Language
from askaloud.grammars.notation import Fst, either, field, lookup, maybe, padded, rule, say, within, write


class NumberGrammar:
    """Reads "two hundred and six", "twelve hundred", "eight thirty eight", "four one five", "-2.5", "5k"."""

    def __init__(self, language: Language) -> None:
        word = lookup(language.rows("numbers"))
        self.unit = unit = within(word, 1, 9)
        self.tens = (word @ (either(*"23456789") + pynini.cross("0", ""))).optimize()  # writes one digit
        two_digits = either(within(word, 10, 99), self.tens + unit)
        self.below_100 = either(unit, two_digits)
        zero = say("zero", "oh", "o") + write("0")

        cardinal = either(within(word, 0, 0), self._cardinal())
        in_pairs = self.below_100 + either(two_digits, zero + unit)
        one_by_one = within(word, 0, 9) + pynini.closure(either(unit, zero), 1, 11)
        after_zero = zero + unit + either(two_digits, zero + unit, say("hundred") + write("00"))
        self.integer = either(figures.INTEGER, cardinal, in_pairs, one_by_one, after_zero)
        self.count = either(figures.INTEGER, self.below_1000)

        fraction = say("point") + write(".") + either(pynini.closure(either(unit, zero), 1, 6), two_digits)
        half = say("and a half") + write(".5")
        short = either(self.below_1000, within(word, 0, 0))
        self.short = either(figures.decimal(".", ","), short + maybe(fraction | half), write("0") + fraction)

        scale = field("scale", lookup(language.rows("scales")))
        self.amount = either(
            field("value", either(self.integer, cardinal + fraction)),
            field("value", self.short) + maybe(scale),
            say("half a") + field("value", "0.5") + scale,
        )
        self.minus = say("minus", "negative") + field("sign", "-")
        self.fst = rule("number", maybe(self.minus) + self.amount)

    def _cardinal(self) -> Fst:
        def times(count: Fst, scale: str, rest: Fst, zeros: int) -> Fst:
            return count + say(scale) + either(write("0" * zeros), maybe(say("and")) + padded(rest, zeros))

        one = say("a") + write("1")
        self.below_1000 = either(self.below_100, times(self.unit | one, "hundred", self.below_100, 2))
        number = self.below_1000
        for scale, zeros in (("thousand", 3), ("million", 6), ("billion", 9)):
            number = either(number, times(self.below_1000 | one, scale, number, zeros))
        return either(number, times(self.below_100, "hundred", self.below_100, 2))
