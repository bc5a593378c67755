from askaloud.grammars.en.number import NumberGrammar
from askaloud.grammars.language import Language
from askaloud.grammars.notation import either, field, lookup, maybe, rule, say, within


class PriceGrammar:
    """Reads "$ 300", "two hundred bucks", "minus $ 50", "four dollars and ten cents"."""

    def __init__(self, language: Language, number: NumberGrammar) -> None:
        sign = field("currency", lookup(language.rows("currency_signs")))
        name = field("currency", lookup(language.rows("currencies")))
        in_cents = say("cents", "cent", "pence")
        cents = field("cents", within(number.count, 0, 99)) + in_cents
        millions = field("value", number.short) + say("m") + field("scale", "1000000")
        price = either(
            sign + either(maybe(number.minus) + number.amount + maybe(name), millions),
            number.amount + either(sign, name + maybe(maybe(say("and")) + cents)),
            field("value", "0") + field("cents", number.count) + in_cents,
        )
        self.fst = rule("price", maybe(number.minus) + price)
