from askaloud.grammars.en.number import NumberGrammar
from askaloud.grammars.language import Language
from askaloud.grammars.notation import digits, either, field, lookup, maybe, padded, rule, say, within


class OrdinalGrammar:
    """Reads "first", "twenty second", "22nd", "one hundred and third"."""

    def __init__(self, language: Language, number: NumberGrammar) -> None:
        word = lookup(language.rows("ordinals"))
        below_100 = either(word, number.tens + within(word, 1, 9))
        hundreds = number.unit + either(
            say("hundred") + maybe(say("and")) + padded(below_100, 2), lookup([("00", "hundredth")])
        )
        self.value = either(below_100, hundreds, digits(1, 6) + say("st", "nd", "rd", "th"))
        self.fst = rule("ordinal", field("value", self.value))
