from askaloud.grammars.it.number import NumberGrammar
from askaloud.grammars.language import Language
from askaloud.grammars.notation import either, field, lookup, maybe, rule, say, within


class PriceGrammar:
    """Reads "€ 300", "duecento euro", "un euro e cinquanta centesimi", "due milioni di dollari"."""

    def __init__(self, language: Language, number: NumberGrammar) -> None:
        sign = field("currency", lookup(language.rows("currency_signs")))
        name = field("currency", lookup(language.rows("currencies")))
        cents = field("cents", within(number.count, 0, 99)) + say("centesimi")
        amount = either(number.amount + maybe(say("di")), say("un") + field("value", "1"))
        price = either(
            sign + maybe(number.minus) + number.amount,
            amount + either(sign, name + maybe(say("e") + cents)),
            field("value", "0") + cents,
        )
        self.fst = rule("price", maybe(number.minus) + price)
